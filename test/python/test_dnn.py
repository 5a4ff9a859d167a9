# This file is part of xface. It is subject to the license terms in the LICENSE file found in the
# top-level directory of this distribution.

"""DnnRecognizer, on a network that only shrinks and scrambles a face."""

import pickle

import pytest

import xface
from xface.sklearn import FaceClassifier


def message(*fields):
    """Encodes (number, value) pairs as a protocol buffer."""

    def varint(number):
        return bytes([number]) if number < 128 else bytes([number & 127 | 128]) + varint(number >> 7)

    def field(key, value):
        if isinstance(value, int):
            return varint(key << 3) + varint(value)
        return varint(key << 3 | 2) + varint(len(value)) + value

    return b"".join(field(key, value) for key, value in fields)


@pytest.fixture
def network(tmp_path):
    def tensor(name, *shape):
        sides = message(*((1, message((1, side))) for side in shape))
        return message((1, name), (2, message((1, message((1, 1), (2, sides))))))

    window = [(5, message((1, name), (8, 8), (8, 8), (20, 7))) for name in (b"kernel_shape", b"strides")]
    shrink = message((1, b"face"), (2, b"small"), (4, b"AveragePool"), *window)
    scramble = message((1, b"small"), (2, b"noise"), (4, b"Sin"))
    flatten = message((1, b"noise"), (2, b"row"), (4, b"Flatten"))
    nodes = [(1, node) for node in (shrink, scramble, flatten)]
    graph = message(*nodes, (11, tensor(b"face", 1, 3, 112, 112)), (12, tensor(b"row", 1, 588)))
    (tmp_path / "shrink.onnx").write_bytes(message((1, 6), (8, message((2, 11))), (7, graph)))
    return tmp_path / "shrink.onnx"


def test_a_network_is_a_recognizer(network, faces, tmp_path):
    model = xface.DnnRecognizer_create(network, threshold=1e6)
    model.train(faces.images[::6], faces.labels[::6])
    model.write(tmp_path / "model.yml")
    for twin in (xface.loadRecognizer(tmp_path / "model.yml"), pickle.loads(pickle.dumps(model))):
        assert (twin.getNetworkFile(), twin.getThreshold()) == (str(network), 1e6)
        assert twin.predictBatch(faces.images[::6])[0].tolist() == [0, 1, 2, 3]
    with pytest.raises(xface.error, match="gone.onnx"):
        xface.DnnRecognizer.create(tmp_path / "gone.onnx")


def test_a_network_is_an_estimator(network, faces):
    classifier = FaceClassifier("DnnRecognizer", {"networkFile": network})
    assert classifier.fit(faces.images[::6], list("abcd")).predict(faces.images[::6]).tolist() == list("abcd")


def test_a_model_of_photos_finds_its_network_again(network, faces, tmp_path):
    model = xface.PhotoRecognizer(network=network, cropped=True)
    model.enrol(faces.images[0], name="Ann")
    model.save(tmp_path / "model.yml")
    assert pickle.loads(pickle.dumps(model)).identify(faces.images[0])[0].name == "Ann"
    moved = network.rename(tmp_path / "moved.onnx")
    with pytest.raises(xface.error, match="shrink.onnx"):
        xface.PhotoRecognizer.load(tmp_path / "model.yml")
    assert xface.PhotoRecognizer.load(tmp_path / "model.yml", network=moved).verify(faces.images[0], "Ann")
    assert xface.PhotoRecognizer.changeFile(tmp_path / "model.yml", xface.PhotoRecognizer.people, network=moved)
    with pytest.raises(xface.error, match="takes cropped faces"):  # So it was loaded
        xface.watch(tmp_path / "model.yml", "gone.mkv", network=moved)
    with pytest.raises(TypeError, match="not both"):
        xface.PhotoRecognizer("DCI", network=moved)
