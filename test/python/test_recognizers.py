# This file is part of xface. It is subject to the license terms in the LICENSE file found in the
# top-level directory of this distribution.

"""The recognizers as Python sees them. What they compute is tested in C++."""

import ast
import copy
import os
import pickle
import signal
import sys
import threading
from pathlib import Path

import numpy as np
import pytest

import xface

every_algorithm = pytest.mark.parametrize("algorithm", xface.getRecognizerNames())


@every_algorithm
def test_pickles_and_copies_give_the_same_answers(algorithm, faces):
    recognizer_class = getattr(xface, algorithm)
    model = recognizer_class.create(recognizer_class.create().getParams().paper((30, 36)), threshold=1e6)
    model.train(faces.images[1::2], faces.labels[1::2])
    model.setLabelInfo(1, "Zoë")
    empty = model.cloneEmpty()
    assert isinstance(empty, recognizer_class) and empty.empty() and empty.getParams().workingSize == (30, 36)
    for twin in [copy.deepcopy(model)] + [pickle.loads(pickle.dumps(model, protocol)) for protocol in (0, 5)]:
        assert type(twin) is type(model)
        assert twin.predict(faces.images[0]) == model.predict(faces.images[0])
        assert (twin.getLabelInfo(1), twin.getThreshold(), twin.getParams().workingSize) == ("Zoë", 1e6, (30, 36))


def test_every_layout_and_type_of_an_image_gives_the_same_answer(model, faces):
    face = faces.images[0]
    forms = [
        face.tolist(),
        np.asfortranarray(face),
        np.pad(face, 3)[3:-3, 3:-3],
        face[::-1].copy()[::-1],
        face.repeat(2, axis=1)[:, ::2],
        face[..., None],
        np.dstack([face] * 3)[..., ::-1],
        np.broadcast_to(face[..., None], (*face.shape, 4)),
        face / 255,
        (face.astype(int) * 257).astype(">u2"),
        *(face.astype(dtype) for dtype in ("int16", "int32", "int64", "uint32", "uint64", "float16", "float32")),
    ]
    assert [model.predict(form) for form in forms] == [model.predict(face)] * len(forms)


@pytest.mark.parametrize(
    "image, error, words",
    [
        (None, xface.error, "check that the file was read"),
        (np.zeros((8, 8), np.uint8), xface.error, "8x8"),
        (np.full((20, 20), np.nan), xface.error, "NaN"),
        (np.full((20, 20), 2**32), xface.error, "has values from"),
        (np.zeros(400), ValueError, r"\(400,\)"),
        (np.zeros((3, 20, 20)), ValueError, r"\(3, 20, 20\)"),
        (np.zeros((20, 20), bool), TypeError, "bool"),
        ("face.png", TypeError, "not str"),
    ],
)
def test_a_bad_image_is_explained(model, image, error, words):
    with pytest.raises(error, match=words):
        model.predict(image)


def test_images_and_labels_come_in_any_container(model, faces):
    expected = model.predict(faces.images[0])
    for images, labels in [
        (np.stack(faces.images), faces.labels.astype(np.int64)),
        ((image.astype(float) for image in faces.images), faces.labels.tolist()),
        (tuple(faces.images), faces.labels.astype(np.uint8).reshape(-1, 1)),
    ]:
        model.train(images, labels)
        assert model.predict(faces.images[0]) == expected
    model.update([], [])
    assert model.predict(faces.images[0]) == expected


@pytest.mark.parametrize(
    "label, error", [(20230012345, OverflowError), (-(2**70), OverflowError), (1.5, TypeError), ("Ann", TypeError)]
)
def test_a_label_that_is_no_int32_is_refused(model, faces, label, error):
    for call in (
        lambda: model.update(faces.images[:2], [1, label]),
        lambda: model.train(faces.images[:1], np.array([label])),
        lambda: model.setLabelInfo(label, "Ann"),
        lambda: model.verify(faces.images[0], label),
        lambda: model.remove(label),
    ):
        with pytest.raises(error, match=str(label)):
            call()
    assert model.getPeople()[1].tolist() == [6] * 4


def test_the_gallery_calls(model, faces):
    face = faces.images[6]
    label, distance = model.predict(face)
    labels, distances = model.predictTop(face, 3)
    assert (len(labels), labels[0], distances[0]) == (3, 1, distance)
    assert model.verify(face, labels[1]) == distances[1]
    assert model.predict_label(face) == label
    assert model.compare(face, face) < model.compare(face, faces.images[0])
    assert model.predictBatch(faces.images)[0].tolist() == faces.labels.tolist()

    collector = xface.StandardCollector_create()
    model.predict_collect(face, collector)
    assert (collector.getMinLabel(), collector.getMinDist()) == (label, distance)
    assert collector.getResults(sorted=True)[:3] == list(zip(labels, distances))

    assert model.predictPooled(faces.images[6:9], 2)[0][0] == 1
    model.setThreshold(0)
    assert model.predictNearest(faces.images)[0].tolist() == faces.labels.tolist()
    model.remove(1)
    assert model.getPeople()[0].tolist() == [0, 2, 3]
    model.learn(faces.images, faces.labels)
    model.learn(faces.images)
    assert model.empty() and model.getFeatures(face).dtype == np.float32
    model.clear()
    with pytest.raises(xface.error, match="Nobody is enrolled"):
        model.predict(face)


def test_calibration_gives_a_scale_and_can_be_undone(faces, tmp_path):
    model = xface.DCV_create(threshold=50)
    model.train(faces.images, faces.labels)
    assert not model.hasScale()
    strangers = xface.syntheticFaces(100, 1, seed=1).images
    model.calibrate(strangers, rate=0.1)
    model.savePrivate(tmp_path / "model.yml")
    assert (tmp_path / "model.yml").stat().st_mode & 0o077 == 0
    model.read(tmp_path / "model.yml")
    assert model.hasScale() and np.count_nonzero(model.predictBatch(strangers)[0] != -1) <= 10
    model.clearBackground()
    assert (model.hasScale(), model.getBackgroundSize()) == (False, 0)


def test_settings_and_what_was_learned(faces):
    params = xface.NetworkParams(filterSize=3, firstFilters=2)
    network = xface.PCANet.create(pickle.loads(pickle.dumps(params)), secondFilters=4)
    network.train(faces.images, faces.labels)
    assert [kernel.shape for kernel in network.getFilters(2)] == [(3, 3)] * 4
    assert len(network.getStageMaps(faces.images[0], 1)) == len(network.getCodeMaps(faces.images[0])) == 2
    assert "'filterSize': 3" in repr(network.getParams())
    with pytest.raises(TypeError, match="radius"):
        xface.PCANet_create(radius=1)
    with pytest.raises(xface.error, match="filterSize"):
        xface.PCANet_create(filterSize=4)

    dci = xface.DCI.create(xface.DCIParams.paper((20, 24)), rank=3)
    dci.train(faces.images, faces.labels)
    assert dci.getRank() == 3 and [image.shape for image in dci.getCommonImages()] == [(24, 20)] * 4
    dci.getProjection().fill(0)
    assert dci.getProjection().any()


def test_names_and_paths_may_hold_any_bytes(model, tmp_path):
    text = os.fsdecode(b"caf\xe9 \xe6\x9d\x8e")
    model.setLabelInfo(0, text)
    model.setMetadata(text, "a\0b")
    model.save(tmp_path / text)
    loaded = xface.loadRecognizer(os.fsencode(tmp_path / text))
    assert (loaded.getLabelInfo(0), loaded.getMetadata(text)) == (text, "a\0b")
    with pytest.raises(xface.error, match=text):
        model.read(tmp_path / text / "missing")


def test_a_callback_follows_and_stops_training(model, faces):
    shares = []
    model.setProgressCallback(shares.append)
    model.train(faces.images, faces.labels)
    assert (shares[0], shares[-1], model.getProgress()) == (0, 1, 1)
    for callback, error in [(lambda share: share < 1, xface.error), (lambda share: 1 / 0, ZeroDivisionError)]:
        model.setProgressCallback(callback)
        with pytest.raises(error):
            model.train(faces.images[:1], [9])
    assert len(model.getPeople()[0]) == 4


def test_another_thread_runs_during_training_and_ctrl_c_stops_it(faces):
    model = xface.L12D2PCANet_create()

    def interrupt():
        while model.getProgress() == 0:
            pass
        signal.raise_signal(signal.SIGINT)

    handler = signal.signal(signal.SIGINT, signal.default_int_handler)
    threading.Thread(target=interrupt, daemon=True).start()
    with pytest.raises(KeyboardInterrupt):
        model.train(faces.images * 400, np.arange(9600) // 5)
    signal.signal(signal.SIGINT, handler)
    assert model.empty()


def test_the_stubs_name_all_that_the_extension_has():
    def declared(body):
        targets = (getattr(node, "targets", [getattr(node, "target", node)])[0] for node in body)
        return public(getattr(target, "id", getattr(target, "name", "_")) for target in targets)

    def public(names):
        return {name for name in names if not name.startswith("_")}

    extension = sys.modules["xface._xface"]
    stubs = ast.parse(Path(xface.__file__).with_name("_xface.pyi").read_text())
    assert declared(stubs.body) == public(vars(extension))
    for node in stubs.body:
        if isinstance(node, ast.ClassDef) and public([node.name]):
            assert declared(node.body) == public(vars(getattr(extension, node.name)))
