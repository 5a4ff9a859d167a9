# This file is part of xface. It is subject to the license terms in the LICENSE file found in the
# top-level directory of this distribution.

"""Uses the self-contained wheel, in a folder that has "people" and "new.jpg", which shows Ann.

Usage: use_wheel.py [MODULE...], which are imported first, in that order and with their symbols open to each other.
"""

import importlib
import os
import sys

sys.setdlopenflags(os.RTLD_NOW | os.RTLD_GLOBAL)
modules = {name: importlib.import_module(name) for name in [*sys.argv[1:], "xface"]}
xface = modules["xface"]

for yunet in (None, "yunet.onnx"):
    people = xface.PhotoRecognizer(yunet=yunet)
    people.enrol("people")
    assert [face.name for face in people.identify("new.jpg")] == ["Ann"]

if cv2 := modules.get("cv2"):
    assert [face.name for face in people.identify(cv2.imread("new.jpg"))] == ["Ann"]
    assert not cv2.dnn.readNetFromONNX("yunet.onnx").empty()
    assert cv2.VideoCapture("door.mp4").read()[0]
