# This file is part of xface. It is subject to the license terms in the LICENSE file found in the
# top-level directory of this distribution.

"""What Python and the command add to a batch of crops and to whole photos. doc/speed.md has the results."""

import argparse
import os
import resource
import subprocess
import tempfile
from collections.abc import Callable
from pathlib import Path

import cv2
import numpy as np
import xface

PHOTOS_EACH = 2
PROBES = 3000
RUNS = 3
LFW_SIDE = 250

Job = Callable[[], object]


def cpu_seconds() -> float:
    """Of this process and of the commands that it has run."""
    return sum(sum(resource.getrusage(who)[:2]) for who in (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN))


def least_seconds(jobs: list[Job]) -> list[float]:
    """The jobs take turns, so that a busy host slows all alike."""
    least = [float("inf")] * len(jobs)
    for _ in range(RUNS):
        for index, job in enumerate(jobs):
            start = cpu_seconds()
            job()
            least[index] = min(least[index], cpu_seconds() - start)
    return least


def identify_by_command(model: Path, photos: Path) -> Job:
    one_thread = {**os.environ, "OPENCV_FOR_THREADS_NUM": "1"}
    return lambda: subprocess.run(["xface", "identify", model, photos], env=one_thread, check=True, capture_output=True)


def write_photos(folder: Path, photos: list[np.ndarray], ending: str) -> list[Path]:
    folder.mkdir()
    files = [folder / f"{index}{ending}" for index in range(len(photos))]
    for file, photo in zip(files, photos):
        cv2.imwrite(str(file), photo)
    return files


def print_row(*cells: object) -> None:
    print("|", " | ".join(f"{cell:.3f}" if isinstance(cell, float) else str(cell) for cell in cells), "|", flush=True)


def time_crops(people: int, folder: Path) -> None:
    faces = xface.syntheticFaces(people, PHOTOS_EACH + 1)
    images, labels = np.stack(faces.images), np.array(faces.labels)
    is_probe = np.arange(len(labels)) % (PHOTOS_EACH + 1) == PHOTOS_EACH
    model = xface.PhotoRecognizer(cropped=True)
    model.recognizer.train(images[~is_probe], labels[~is_probe])
    model.save(folder / "model.yml")
    probes = list(images[is_probe][np.arange(PROBES) % people])
    files = write_photos(folder / "crops", probes, ".pgm")

    batch, python, command, start = least_seconds([
        lambda: model.recognizer.predictBatch(probes),
        lambda: model.identifyFiles(folder / "crops"),
        identify_by_command(folder / "model.yml", folder / "crops"),
        identify_by_command(folder / "model.yml", files[0]),
    ])
    print_row(people, *(1000 * seconds / PROBES for seconds in (batch, python, command - start)), 1000 * start)


def time_photos(lfw: list[Path], across: int, down: int, folder: Path) -> None:
    """Each photo is a mosaic of LFW's, so that the faces grow in number with the pixels."""
    model = xface.PhotoRecognizer()
    for person in sorted({file.parent for file in lfw})[:10]:
        model.enrol(sorted(person.iterdir())[:5], name=person.name, twins=True)
    model.save(folder / "model.yml")
    tiles = (cv2.imread(str(file)) for file in lfw[::5])
    photos = [cv2.vconcat([cv2.hconcat([next(tiles) for _ in range(across)]) for _ in range(down)])
              for _ in range(192 // (across * down))]
    files = write_photos(folder / "photos", photos, ".jpg")
    blank = write_photos(folder / "blank", [np.zeros((32, 32), np.uint8)], ".jpg")[0]

    arrays, python, command, start = least_seconds([
        lambda: [model.identify(photo) for photo in photos],
        lambda: model.identifyFiles(files),
        identify_by_command(folder / "model.yml", folder / "photos"),
        identify_by_command(folder / "model.yml", blank),
    ])
    times = (1000 * seconds / len(photos) for seconds in (arrays, python, command - start))
    print_row(f"{across * LFW_SIDE}x{down * LFW_SIDE}", *times, 1000 * start)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder of face sets")
    lfw = sorted((parser.parse_args().data / "lfw").glob("*/*"))
    xface.setNumThreads(1)

    print("Milliseconds of CPU time for each crop or photo, and once for the command's start.\n")
    print_row("People", "predictBatch", "identifyFiles", "xface identify", "Start")
    for people in (400, 3000, 10000):
        with tempfile.TemporaryDirectory() as folder:
            time_crops(people, Path(folder))
    print_row("Photo", "identify, on an array", "identifyFiles", "xface identify", "Start")
    for across, down in ((1, 1), (4, 3), (16, 12)):
        with tempfile.TemporaryDirectory() as folder:
            time_photos(lfw, across, down, Path(folder))


if __name__ == "__main__":
    main()
