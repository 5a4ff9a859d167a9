# This file is part of xface. It is subject to the license terms in the LICENSE file found in the
# top-level directory of this distribution.

"""The error and the results that the extension module hands back."""

from __future__ import annotations

import functools
import sys
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

__all__ = [
    "Attendance", "AttendanceRow", "Calibration", "Enrolment", "Face", "FaceSet", "Frame", "IdentifiedFile", "Match",
    "Person", "SkippedFile", "Visit", "error",
]


class error(Exception):
    """What xface raises. Once cv2 is imported, `except cv2.error` catches it too. `code` is OpenCV's."""

    _kind: type[Exception] = Exception

    def __init__(self, err: str, code: int = -2) -> None:
        super().__init__(err)
        self.err = self.msg = err
        self.code = code

    def __reduce__(self) -> tuple[object, ...]:
        return make_error, (self.err, self.code, self._kind)


def make_error(err: str, code: int, kind: Any) -> error:
    """Returns an error that is also of that kind, and a cv2.error if the program has imported cv2."""
    return _error_class(kind, getattr(sys.modules.get("cv2"), "error", Exception))(err, code)


@functools.cache
def _error_class(kind: type[Exception], cv2_error: type[Exception]) -> type[error]:
    others = [base for base in (cv2_error, kind) if base is not Exception]
    return type("error", (error, *others), {"__module__": "xface", "_kind": kind})


class Face(NamedTuple):
    """A face's box (x, y, width, height) in the upright photo, and the crop that a recognizer takes."""

    box: tuple[int, int, int, int]
    crop: NDArray[np.uint8]


class Match(NamedTuple):
    """A face in a photo. `name` is None for a stranger, who is still `nearest` to somebody."""

    name: str | None
    nearest: str
    distance: float
    box: tuple[int, int, int, int]

    def __bool__(self) -> bool:
        """False for a stranger, so that `if model.verify(photo, name)` admits only that person."""
        return self.name is not None


class IdentifiedFile(NamedTuple):
    """The faces of one file, or why it could not be read."""

    file: str
    faces: list[Match]
    error: str | None


class Person(NamedTuple):
    name: str
    label: int
    photos: int


class SkippedFile(NamedTuple):
    file: str
    reason: str


class Enrolment(NamedTuple):
    """How many photos one call enrolled, of how many people, and the files that it left out."""

    photos: int
    people: int
    skipped: list[SkippedFile]
    lookAlikes: list[tuple[str, str]]  # New names, both enrolled, that may be one person


class Calibration(NamedTuple):
    """How many strangers' faces were found, and the files that gave none."""

    faces: int
    skipped: list[SkippedFile]


class FaceSet(NamedTuple):
    """Cropped faces. `images` and `labels` go straight into train(), and `names` is indexed by label."""

    images: list[NDArray[np.uint8]]
    labels: NDArray[np.int32]
    names: list[str]
    files: list[str]
    skipped: list[SkippedFile]


class Frame(NamedTuple):
    """An upright frame of a video. `seconds` counts from a recording's start, or from 1970 for a live source."""

    image: NDArray[np.uint8]
    seconds: float


class Visit(NamedTuple):
    """A stretch of video with one person in view. With `clockTime`, its times are seconds since 1970."""

    name: str | None
    firstSeen: float
    lastSeen: float
    distance: float
    pictures: list[NDArray[np.uint8]]
    folder: str | None
    source: str
    clockTime: bool


class AttendanceRow(NamedTuple):
    """One person on one day. Somebody absent has no visits, and empty times."""

    date: str
    name: str
    firstSeen: str
    lastSeen: str
    visits: int


class Attendance(NamedTuple):
    """The sheet, the lines of the logs that could not be read, and the sheet as the command writes it."""

    rows: list[AttendanceRow]
    skipped: list[SkippedFile]
    csv: str
