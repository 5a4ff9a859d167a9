# This file is part of xface. It is subject to the license terms in the LICENSE file found in the
# top-level directory of this distribution.

"""The objects in which programs hold a photo."""

import io
import os
import pickle

import numpy as np
import pytest
from PIL import Image, ImageOps

import xface


@pytest.fixture
def photos(faces):
    model = xface.PhotoRecognizer(cropped=True)
    for label, name in enumerate(["Ann", "Bo", "Cy"]):
        model.enrol(faces.images[6 * label:6 * label + 6], name=name, twins=True)
    return model


def forms_of(face, folder):
    """Each stands for exactly these pixels."""
    image, file = Image.fromarray(face), io.BytesIO()
    image.save(file, "PNG")
    content = file.getvalue()
    exif = Image.Exif()
    exif[0x0112] = 6
    turned = [folder / f"turned.{ending}" for ending in ("png", "tif")]
    for path in turned:
        image.convert("RGB").rotate(90, expand=True).save(path, exif=exif)
    return [
        content, bytearray(content), memoryview(content), file,
        np.frombuffer(content, np.uint8), np.frombuffer(content, np.uint8)[:, None],
        *(Image.open(path) for path in turned),
        *(image.convert(mode) for mode in ("L", "LA", "P", "RGB", "RGBA", "RGBX", "CMYK", "YCbCr", "I", "F")),
        image.convert("RGB").convert("HSV"), image.convert("LA").convert("La"), image.convert("RGBA").convert("RGBa"),
        Image.fromarray(face.astype(np.uint16) * 257),
    ]


def test_every_form_of_a_photo_gives_the_same_answer(model, photos, faces, tmp_path):
    face = faces.images[6]
    for form in forms_of(face, tmp_path):
        assert model.predict(form) == model.predict(face), form
        assert photos.identify(form) == photos.identify(face), form
    with open(tmp_path / "turned.png", "rb") as file:
        assert photos.verify(file, "Bo") and file.tell() == 0


def test_every_form_of_a_photo_can_be_enrolled(faces, tmp_path):
    forms = [*forms_of(faces.images[0], tmp_path), faces.images[0], np.dstack([faces.images[0]] * 3)]
    model = xface.PhotoRecognizer(cropped=True)
    assert [model.enrol(form, name="Ann").photos for form in forms] == [1] * len(forms)
    assert model.enrol(np.stack(faces.images[6:12]), name="Bo", twins=True).photos == 6
    report = model.enrol(iter([tmp_path / "turned.png", b"no photo", *forms]), name="Ann")
    assert (report.photos, [skipped.file for skipped in report.skipped]) == (len(forms) + 1, ["photo 2"])
    assert model.verify(faces.images[0], "Ann") and model.verify(faces.images[6], "Bo")


def test_a_pillow_image_means_what_it_shows(model, faces):
    face = Image.fromarray(faces.images[0])
    red = ImageOps.colorize(face, "black", "red")
    assert model.predict(red) == model.predict(np.asarray(red)[..., ::-1])
    assert model.predict(face.convert("1")) == model.predict(np.asarray(face.convert("1")) * 255)
    alpha = np.full_like(faces.images[0], 255)
    alpha[:40] = 0
    hidden = Image.merge("LA", [face, Image.fromarray(alpha)])
    assert model.predict(hidden) == model.predict(np.where(alpha, faces.images[0], 255))


def test_an_upload_cannot_name_a_file(photos, faces, tmp_path):
    Image.fromarray(faces.images[0]).save(tmp_path / "ann.png")
    with pytest.raises(xface.error, match="not an image"):
        photos.verify(os.fsencode(tmp_path / "ann.png"), "Ann")


def test_what_is_no_photo_is_explained(photos):
    for photo, words in [(b"", "empty"), (io.StringIO("x"), '"rb"'), ({}, "not dict"), (None, "empty")]:
        with pytest.raises(xface.error, match=words) as raised:
            photos.identify(photo)
        assert isinstance(pickle.loads(pickle.dumps(raised.value)), raised.type)


def test_each_element_of_a_returned_array_is_its_own(model, faces):
    expected = [label for label in range(4) for _ in range(6)]
    assert faces.labels.tolist() == model.predictBatch(faces.images)[0].tolist() == expected
    assert model.predictBatch(faces.images)[1].tolist() == [model.predict(face)[1] for face in faces.images]
    assert [array.shape for array in model.predictBatch([])] == [(0,), (0,)]
