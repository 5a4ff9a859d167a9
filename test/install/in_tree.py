# This file is part of xface. It is subject to the license terms in the LICENSE file found in the
# top-level directory of this distribution.

"""Trains and predicts through the cv2 of an OpenCV that was built with the module in its tree."""

import cv2
import numpy as np

random = np.random.default_rng(0)
patterns = random.integers(0, 240, (5, 112, 92), np.uint8)


def photo_of(person):
    return patterns[person] + random.integers(0, 16, patterns[person].shape, np.uint8)


labels = np.arange(15, dtype=np.int32) % 5
faces = [photo_of(label) for label in labels]
for name in cv2.face.getRecognizerNames():
    model = getattr(cv2.face, f"{name}_create")()
    model.train(faces, labels)
    model.write("model.yml")
    for recognizer in model, cv2.face.loadRecognizer("model.yml"):
        assert [recognizer.predict(photo_of(person))[0] for person in range(5)] == list(range(5)), name

params = cv2.face.NetworkParams()
params.classifier = cv2.face.CLASSIFIER_NEAREST
assert cv2.face.L12D2PCANet_create(params).getParams().classifier == cv2.face.CLASSIFIER_NEAREST
print(f"cv2.face names everybody rightly, on {cv2.face.getInstructionSet()}")
