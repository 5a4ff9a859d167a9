# This file is part of xface. It is subject to the license terms in the LICENSE file found in the
# top-level directory of this distribution.

"""Turns the objects in which programs hold photos and labels into what the extension module reads.

Neither cv2 nor Pillow is imported: a program that has one of their objects has imported them.
"""

from __future__ import annotations

import io
import os
import sys
from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ._types import make_error

_BAD_ARGUMENT = -5  # cv2.Error.StsBadArg
_ORIENTATION_TAG = 0x0112
_TRANSPOSES = {
    2: "FLIP_LEFT_RIGHT", 3: "ROTATE_180", 4: "FLIP_TOP_BOTTOM", 5: "TRANSPOSE", 6: "ROTATE_270", 7: "TRANSVERSE",
    8: "ROTATE_90",
}


def pixels_or_bytes(photo: Any) -> NDArray[Any] | bytes:
    """Returns a photo file's bytes, or pixels in packed rows of a type that OpenCV has."""
    if isinstance(photo, (bytes, bytearray)):
        return bytes(photo)
    if hasattr(photo, "read"):
        return _whole_file(photo)
    array = _pillow_pixels(photo) if _is_instance(photo, "PIL.Image", "Image") else np.asarray(_from_umat(photo))
    if array.ndim == 0:
        raise _type_error(f"An image must be an array, a Pillow image, bytes or a file, not {type(photo).__name__}")
    if array.dtype == np.uint8 and array.shape[1:] in ((), (1,)):
        return array.tobytes()
    if array.dtype.kind not in "iuf":
        raise _type_error(f"An image must hold integers or floats, not {array.dtype}")
    if array.dtype.kind != "f" and array.itemsize >= 4:
        limits = np.iinfo(np.int32)
        array = array.clip(limits.min if array.dtype.kind == "i" else 0, limits.max).astype(np.int32)
    dtype = np.dtype(f"{array.dtype.kind}{min(array.itemsize, 8)}")
    return np.array(array, dtype, order="C")


def each_photo(photos: Any) -> Iterable[Any]:
    """Tells one photo from many. A number stands for that camera."""
    if isinstance(photos, np.ndarray) and photos.dtype.kind in "iuf":
        is_stack = photos.ndim == 4 or (photos.ndim == 3 and photos.shape[2] > 4)
        return list(photos) if is_stack else [photos]
    if isinstance(photos, int):
        return [str(photos)]
    is_one = isinstance(photos, (str, os.PathLike, bytes, bytearray, memoryview)) or hasattr(photos, "read")
    return photos if isinstance(photos, Iterable) and not is_one else [photos]


def each_label(labels: Any) -> Iterable[Any]:
    # As objects, each label keeps its own type, so that an error shows the one at fault.
    array = np.asarray(_from_umat(labels), object)
    if array.squeeze().ndim > 1:
        raise make_error("Labels must be in one row or one column", _BAD_ARGUMENT, ValueError)
    return array.ravel()


def _type_error(message: str) -> Exception:
    return make_error(message, _BAD_ARGUMENT, TypeError)


def _is_instance(value: object, module: str, name: str) -> bool:
    return isinstance(value, getattr(sys.modules.get(module), name, ()))


def _from_umat(value: Any) -> Any:
    return value.get() if _is_instance(value, "cv2", "UMat") else value


def _whole_file(file: Any) -> bytes:
    """Reads from the start, as Pillow does: a file that was just written or read stands at its end."""
    if isinstance(file, io.TextIOBase):
        raise _type_error('A photo\'s file must be opened as binary, with "rb"')
    seekable = getattr(file, "seekable", lambda: False)()
    if seekable:
        position = file.tell()
        file.seek(0)
    content = file.read()
    if seekable:
        file.seek(position)
    if not isinstance(content, (bytes, bytearray)):
        raise _type_error(f"read() of {type(file).__name__} must return bytes, not {type(content).__name__}")
    return bytes(content)


def _pillow_pixels(image: Any) -> NDArray[Any]:
    """Returns what the image shows: upright, over white, and grey or BGR."""
    pillow = sys.modules["PIL.Image"]
    image.load()
    transpose = _TRANSPOSES.get(image.getexif().get(_ORIENTATION_TAG))
    if transpose and image.format != "TIFF":  # Pillow turns a TIFF as it loads it
        image = image.transpose(getattr(pillow, transpose))
    if image.mode[0] in "IF":
        return np.asarray(image)
    if image.mode == "La":
        image = image.convert("LA")
    if image.mode in ("LA", "PA", "RGBA", "RGBa") or "transparency" in image.info:
        image = pillow.alpha_composite(pillow.new("RGBA", image.size, "white"), image.convert("RGBA"))
    if image.mode in ("1", "L"):
        return np.asarray(image.convert("L"))
    return np.asarray(image.convert("RGB"))[..., ::-1]
