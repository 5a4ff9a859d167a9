# This file is part of xface. It is subject to the license terms in the LICENSE file found in the
# top-level directory of this distribution.

import os
from pathlib import Path

import pytest

import xface


@pytest.fixture(scope="session")
def faces():
    """Six synthetic photos each of the people 0 to 3."""
    return xface.syntheticFaces(4, 6)


@pytest.fixture
def model(faces):
    recognizer = xface.L12D2PCANet_create()
    recognizer.train(faces.images, faces.labels)
    return recognizer


@pytest.fixture(scope="session")
def real_faces():
    if "XFACE_TEST_DATA" not in os.environ:
        pytest.skip("XFACE_TEST_DATA does not name a folder of real faces")
    return Path(os.environ["XFACE_TEST_DATA"])
