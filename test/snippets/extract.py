# This file is part of xface. It is subject to the license terms in the LICENSE file found in the
# top-level directory of this distribution.

"""Writes each C++ snippet of the documentation as a program. Usage: extract.py FOLDER

A snippet is a program, a function or some statements. The last two get their inputs, by name, from INPUTS.
"""

import re
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("doc/*.md")])

HEADERS = """#include <opencv2/xface.hpp>
#include <xfacekit/synthetic.hpp>
"""

INPUTS = """const xfacekit::FaceSet synthetic = xfacekit::syntheticFaces(6, 4);
std::vector<cv::Mat> faces = synthetic.images, images = faces;
std::vector<int> labels = synthetic.labels;
cv::Mat probe = xfacekit::syntheticFace(1, 9), face = probe;
"""


def program(snippet):
    if "int main(" in snippet:
        return snippet
    if function := re.search(r"^\w[^\n(]* (\w+)\(([^)]*)\)\n\{", snippet, re.MULTILINE):
        arguments = ", ".join(re.findall(r"(\w+)(?:,|$)", function[2]))
        definitions, statements = snippet, f"{function[1]}({arguments});\n"
    else:
        definitions, statements = re.fullmatch(r"((?:#include.*\n|\n)*)((?s:.*))", snippet).groups()
    return f"{definitions}{HEADERS}int main()\n{{\n{INPUTS}{{\n{statements}}}\n}}\n"


def snippets(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text(encoding="utf-8"), re.MULTILINE | re.DOTALL)


if __name__ == "__main__":
    folder = Path(sys.argv[1])
    for page in PAGES:
        for number, snippet in enumerate(snippets(page, "cpp"), 1):
            (folder / f"{page.stem}_{number}.cpp").write_text(program(snippet), encoding="utf-8")
