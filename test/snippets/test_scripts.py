# This file is part of xface. It is subject to the license terms in the LICENSE file found in the
# top-level directory of this distribution.

"""Runs the Python snippets and the xface commands of the documentation, on synthetic photos.

Needs the package on PYTHONPATH and the command on PATH. The commands that take DATA run on the smallest public sets.
"""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import cv2
import pytest
from extract import PAGES, snippets

COMMAND = re.compile(r"^(?:build/bin/)?(xface .*)", re.MULTILINE)


def cases(language, pattern=""):
    return [
        pytest.param(snippet, id=f"{page.stem}_{number}")
        for page in PAGES
        for number, snippet in enumerate(snippets(page, language), 1)
        if re.search(pattern, snippet)
    ]


@pytest.fixture(autouse=True)
def files_that_the_docs_name(tmp_path, monkeypatch, request):
    monkeypatch.chdir(tmp_path)
    subprocess.run("xface synthesize photos --people 4 --photos 4".split(), check=True)
    ann, bo, cy, _ = sorted(Path("photos").iterdir())
    for name, photos in (("ann", ann), ("cy", cy)):
        for number, photo in enumerate(sorted(photos.iterdir())[:2], 1):
            cv2.imwrite(f"{name}{number}.jpg", cv2.imread(str(photo)))
    shutil.rmtree(cy)
    ann.rename("photos/Ann")
    bo.rename("photos/Bo")
    party = cv2.hconcat([cv2.imread("ann1.jpg"), cv2.imread("cy1.jpg")])
    cv2.imwrite("party.jpg", party)
    options = "-t 1 -vf pad=200:200:54:44 -metadata creation_time=2025-03-31T08:30:00Z"
    for video, still in (("door.mp4", "ann1.jpg"), ("bo.mp4", min(Path("photos/Bo").iterdir()))):
        subprocess.run(f"ffmpeg -nostdin -v error -loop 1 -i {still} {options} {video}".split(), check=True)
    Path("DATA").mkdir()
    for name in ("orl", "lfw") if "scenes" in request.node.callspec.params["snippet"] else ("orl",):
        Path("DATA", name).symlink_to(Path(os.environ["XFACE_TEST_DATA"], name))


@pytest.mark.parametrize("snippet", cases("python"))
def test_python(snippet):
    assert subprocess.run([sys.executable, "-c", snippet]).returncode == 0


@pytest.mark.parametrize("snippet", cases("sh", COMMAND))
def test_commands(snippet):
    script = "\n".join(COMMAND.findall(snippet)).replace("PHOTOS", "photos").replace(".yml 0 ", ".yml door.mp4 ")
    assert subprocess.run(["sh", "-ex", "-c", script]).returncode == 0
