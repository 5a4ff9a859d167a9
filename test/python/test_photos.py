# This file is part of xface. It is subject to the license terms in the LICENSE file found in the
# top-level directory of this distribution.

"""From folders of photos to names. install.sh also runs these, where there is no cv2."""

import pickle
import shutil
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import xface


@pytest.fixture
def folder(faces, tmp_path):
    for index, (image, label) in enumerate(zip(faces.images, faces.labels)):
        file = tmp_path / "photos" / ["Ann", "Bo", "Zoë", "李"][label] / f"{index % 6}.pgm"
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(b"P5 92 112 255\n" + image.tobytes())
    (tmp_path / "photos/Bo/broken.jpg").write_text("not a photo")
    return tmp_path / "photos"


def test_a_folder_loads_as_arrays(folder, faces):
    shares = []
    loaded = xface.loadFaces(folder, cropped=True, progress=shares.append)
    assert loaded.names == ["Ann", "Bo", "Zoë", "李"]
    assert np.array_equal(loaded.images, faces.images) and np.array_equal(loaded.labels, faces.labels)
    assert [skipped.file for skipped in loaded.skipped] == [str(folder / "Bo/broken.jpg")]
    assert shares[-1] == 1
    with pytest.raises(xface.error, match="Cancelled"):
        xface.loadFaces(folder, cropped=True, progress=lambda share: False)


def test_cropped_photos_are_enrolled_saved_and_named(folder, faces, tmp_path):
    model = xface.PhotoRecognizer(cropped=True)
    assert model.enrol(folder)[:2] == (24, 4)
    assert model.remove("Ann") == xface.Person("Ann", 0, 6)
    assert model.enrol([folder / "Ann/0.pgm", folder / "Ann/1.pgm"], name="Anna").photos == 2
    model.save(tmp_path / "model.yml")
    assert (tmp_path / "model.yml").stat().st_mode & 0o077 == 0
    with pytest.raises(xface.error, match="exists"):
        model.save(tmp_path / "model.yml")
    model.save(tmp_path / "model.yml", replace=True)

    for twin in (xface.PhotoRecognizer.load(tmp_path / "model.yml"), pickle.loads(pickle.dumps(model))):
        assert twin.people() == model.people()
        assert twin.identify(folder / "Zoë/0.pgm") == model.identify(faces.images[12])
    assert [(face.name, face.box) for face in model.identify(faces.images[12])] == [("Zoë", (0, 0, 92, 112))]
    assert model.verify(faces.images[0], "Anna").name == "Anna"
    assert model.verify(faces.images[0], "Anna") and not model.verify(faces.images[12], "Anna")

    *named, broken = model.identifyFiles(folder / "Bo")
    assert [file.faces[0].name for file in named] == ["Bo"] * 6
    assert broken.error and not broken.faces
    with pytest.raises(xface.error, match="broken.jpg"):
        model.identify(broken.file)
    model.recognizer.setThreshold(0)
    assert model.identify(faces.images[12])[0][:2] == (None, "Zoë")


def test_changes_to_one_file_at_once_all_last(folder, tmp_path):
    file = tmp_path / "model.yml"
    model = xface.PhotoRecognizer(cropped=True)
    model.enrol(folder)
    model.save(file)

    def remove(name):
        return xface.PhotoRecognizer.changeFile(file, lambda loaded: loaded.remove(name))

    with ThreadPoolExecutor() as pool:
        assert [person.label for person in pool.map(remove, ["Ann", "Bo", "Zoë"])] == [0, 1, 2]
    with pytest.raises(xface.error, match="saves it at the end"):
        xface.PhotoRecognizer.changeFile(file, lambda loaded: loaded.save(file, replace=True))
    with pytest.raises(ZeroDivisionError):
        xface.PhotoRecognizer.changeFile(file, lambda loaded: (loaded.remove("李"), 1 / 0))
    assert [person.name for person in xface.PhotoRecognizer.load(file).people()] == ["李"]


def test_a_blank_image_shows_no_face(folder):
    model = xface.PhotoRecognizer(cropped=True)
    model.enrol(folder)
    image = np.zeros((112, 92), np.uint8)
    for shade in (0, 9):
        image[:56] = shade
        assert model.identify(image) == []
        with pytest.raises(xface.error, match="no face found"):
            model.verify(image, "Ann")


def test_photos_of_one_person_need_a_name(folder):
    model = xface.PhotoRecognizer(cropped=True)
    for photos in (folder / "Ann", folder / "Ann/0.pgm"):
        with pytest.raises(xface.error, match="name="):
            model.enrol(photos)
    with pytest.raises(TypeError, match="unless a name is given"):
        model.enrol([folder / "Ann/0.pgm"])


def test_whole_photos_of_real_people(real_faces, tmp_path):
    *enrolled, newcomer = sorted((real_faces / "lfw").iterdir())[:10]
    for person in enrolled:
        (tmp_path / person.name).mkdir()
        for photo in sorted(person.iterdir())[:5]:
            shutil.copy(photo, tmp_path / person.name)
    model = xface.PhotoRecognizer()
    assert model.enrol(tmp_path).people == 9
    model.enrol(sorted(newcomer.iterdir())[:5], name=newcomer.name)
    model.remove(enrolled[0].name)

    probes = [photo for person in [*enrolled[1:], newcomer] for photo in sorted(person.iterdir())[5:10]]
    results = zip(probes, model.identifyFiles(probes))
    right = [any(face.nearest == photo.parent.name for face in result.faces) for photo, result in results]
    assert np.mean(right) > 0.8
    assert [face.box for face in xface.FaceFinder().find(probes[0])] == [face.box for face in model.identify(probes[0])]


def test_a_finder_takes_its_options(faces):
    photo = np.pad(faces.images[0], 60, constant_values=35)
    assert [face.crop.shape for face in xface.FaceFinder(networkCrops=True).find(photo)] == [(112, 112, 3)]
    assert xface.FaceFinder(smallestFace=200).find(photo) == []


def test_a_second_name_for_one_face_must_be_allowed(folder):
    model = xface.PhotoRecognizer(cropped=True)
    assert model.enrol(folder).lookAlikes == []
    with pytest.raises(xface.error, match="Ann"):
        model.enrol(folder / "Ann", name="Anna")
    assert model.enrol(folder / "Ann", name="Anna", twins=True).photos == 6


def test_a_model_without_a_scale_names_nobody_until_it_has_one(folder, faces):
    model = xface.PhotoRecognizer("DCV", cropped=True)
    model.enrol(folder)
    with pytest.warns(UserWarning, match="calibrate"):
        assert (model.threshold, model.identify(faces.images[0])[0].name) == (None, None)
    assert model.calibrate(xface.syntheticFaces(100, 1, seed=1).images) == xface.Calibration(100, [])
    assert (model.threshold, model.identify(faces.images[0])[0].name) == (50, "Ann")
    model.setThreshold(20)
    assert pickle.loads(pickle.dumps(model)).threshold == 20


def test_the_tutorials_tight_crops_make_a_model_for_whole_photos(faces, tmp_path):
    photos = [np.pad(image, 60, constant_values=35) for image in faces.images]
    for index, (photo, label) in enumerate(zip(photos, faces.labels)):
        for x, y, width, height in (face.box for face in xface.FaceFinder().find(photo)):
            content = f"P5 {width} {height} 255\n".encode() + photo[y:y + height, x:x + width].tobytes()
            (tmp_path / f"User.{label + 7}.{index}.pgm").write_bytes(content)
    model = xface.PhotoRecognizer()
    model.enrol(tmp_path)
    assert [(person.name, person.label) for person in model.people()] == [("7", 7), ("8", 8), ("9", 9), ("10", 10)]
    assert [model.identify(photo)[0].name for photo in photos[::6]] == ["7", "8", "9", "10"]
