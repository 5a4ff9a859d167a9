# This file is part of xface. It is subject to the license terms in the LICENSE file found in the
# top-level directory of this distribution.

"""Scripts that were written for cv2.face."""

import pickle

import cv2
import numpy as np
import pytest

import xface


@pytest.mark.parametrize("algorithm", xface.getRecognizerNames())
def test_a_tutorial_script_changes_one_line(algorithm, faces, tmp_path):
    def script(create):
        recognizer = create()
        recognizer.train(faces.images[:18], np.array(faces.labels[:18]))
        recognizer.update(faces.images[18:], np.array(faces.labels[18:]))
        recognizer.setLabelInfo(3, "Ann")
        recognizer.write(str(tmp_path / "trainer.yml"))
        recognizer = create()
        recognizer.read(str(tmp_path / "trainer.yml"))
        label, confidence = recognizer.predict(faces.images[20])
        found = list(recognizer.getLabelsByString("An"))
        return label, type(confidence), recognizer.getLabelInfo(label), found, recognizer.empty()

    assert script(cv2.face.LBPHFaceRecognizer_create) == script(getattr(xface, algorithm + "_create"))
    assert type(xface.loadRecognizer(tmp_path / "trainer.yml")) is getattr(xface, algorithm)


def test_every_method_of_cv2_face_exists():
    assert {name for name in dir(cv2.face.FaceRecognizer) if name[0] != "_"} <= set(dir(xface.DCI))


@pytest.mark.parametrize("create", [cv2.face.LBPHFaceRecognizer_create, xface.L12D2PCANet_create])
def test_keywords_umats_and_errors_are_those_of_cv2(create, faces, tmp_path):
    recognizer = create(threshold=1e6)
    assert recognizer.getLabels() is None
    recognizer.train(src=faces.images, labels=faces.labels)
    assert recognizer.getLabels().tolist() == faces.labels[:, None].tolist()
    recognizer.setThreshold(val=500)
    recognizer.setLabelInfo(label=1, strInfo="Bo")
    recognizer.write(filename=str(tmp_path / "a.yml"))
    assert recognizer.predict(src=cv2.UMat(faces.images[6]))[0] == 1
    for call in (
        lambda: recognizer.read(filename=str(tmp_path / "missing.yml")),
        lambda: recognizer.predict("face.png"),
        lambda: recognizer.train(faces.images, faces.labels[1:]),
        lambda: recognizer.train(faces.images, faces.labels / 2),
    ):
        with pytest.raises(cv2.error):
            call()


def test_an_error_has_the_fields_of_cv2s():
    with pytest.raises(xface.error) as raised:
        xface.DCI_create().predict(np.eye(20))
    error = pickle.loads(pickle.dumps(raised.value))
    assert isinstance(error, cv2.error) and (error.code, error.msg) == (cv2.Error.StsBadArg, str(raised.value))


def test_a_umat_and_an_encoded_array_are_photos(faces):
    recognizer = xface.DCI_create()
    recognizer.train([cv2.UMat(image) for image in faces.images], cv2.UMat(faces.labels))
    assert recognizer.predict(faces.images[6])[0] == 1
    model = xface.PhotoRecognizer(cropped=True)
    assert model.enrol(cv2.UMat(faces.images[0]), name="Ann").photos == 1
    assert model.identify(cv2.imencode(".png", faces.images[0])[1]) == model.identify(faces.images[0])
