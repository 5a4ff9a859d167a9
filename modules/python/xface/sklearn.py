# This file is part of xface. It is subject to the license terms in the LICENSE file found in the
# top-level directory of this distribution.

"""An xface recognizer as a scikit-learn estimator."""

from __future__ import annotations

import functools
from collections.abc import Callable, Iterable, Mapping, ValuesView
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike, NDArray
from sklearn.base import BaseEstimator, ClassifierMixin, ClassNamePrefixFeaturesOutMixin, TransformerMixin
from sklearn.utils import validation
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_consistent_length, check_is_fitted, column_or_1d

from . import _xface

if TYPE_CHECKING:
    from ._xface import _Image

__all__ = ["FaceClassifier"]


class FaceClassifier(ClassNamePrefixFeaturesOutMixin, ClassifierMixin, TransformerMixin, BaseEstimator):
    """Names cropped faces, or turns them into features. Labels may be of any type.

    algorithm: one of xface.getRecognizerNames(), or "DnnRecognizer" with the setting networkFile.
    settings: fields of that algorithm's params, such as {"mirror": False}.
    image_shape: (height, width) or (height, width, channels), if each sample is a flat row of pixels.
    """

    def __init__(
        self,
        algorithm: str = "L12D2PCANet",
        settings: Mapping[str, Any] | None = None,
        image_shape: tuple[int, ...] | None = None,
    ) -> None:
        self.algorithm = algorithm
        self.settings = settings
        self.image_shape = image_shape

    def fit(self, X: Iterable[_Image], y: ArrayLike) -> FaceClassifier:
        if y is None:
            raise ValueError("FaceClassifier requires y to be passed, but the target y is None")
        images = self._images(X, reset=True)
        names = column_or_1d(y, warn=True)
        check_consistent_length(images, names)
        check_classification_targets(names)
        classes, labels = np.unique(names, return_inverse=True)
        is_network = self.algorithm == "DnnRecognizer"
        recognizer_class: Any = _xface.DnnRecognizer if is_network else type(_xface.createRecognizer(self.algorithm))
        recognizer: _xface.GalleryRecognizer = recognizer_class.create(**(self.settings or {}))
        recognizer.train(images, labels)
        self.classes_: NDArray[Any] = classes
        self.recognizer_ = recognizer
        self._n_features_out = recognizer.getFeatures(images[0]).size
        return self

    def predict(self, X: Iterable[_Image]) -> NDArray[Any]:
        """Returns the nearest person to each face. A face that matches nobody is an error."""
        check_is_fitted(self)
        labels, _ = self.recognizer_.predictBatch(self._images(X))
        if (labels < 0).any():
            raise ValueError(f"Image {labels.argmin()} is blank, or beyond the recognizer's threshold")
        return self.classes_.take(labels)

    def decision_function(self, X: Iterable[_Image]) -> NDArray[np.float64]:
        """Returns minus the distance to each of classes_ or, for two people, the margin of the second."""
        check_is_fitted(self)
        count = len(self.classes_)
        ranked = (self.recognizer_.predictTop(image, count) for image in self._images(X))
        rows = [-distances[labels.argsort()] for labels, distances in ranked]
        scores: NDArray[np.float64] = np.array(rows).reshape(-1, count)
        return scores[:, 1] - scores[:, 0] if count == 2 else scores

    def transform(self, X: Iterable[_Image]) -> NDArray[np.float32]:
        """Returns one row of features for each face."""
        check_is_fitted(self)
        return np.concatenate([self.recognizer_.getFeatures(image) for image in self._images(X)])

    def _images(self, X: Iterable[_Image], reset: bool = False) -> list[_Image]:
        if self.image_shape is None:
            if getattr(X, "ndim", None) == 2:
                raise ValueError("X has a flat row for each face, so FaceClassifier needs image_shape")
            return list(X)
        validate = getattr(validation, "validate_data", None) or BaseEstimator._validate_data  # Before 1.6
        rows = validate(self, list(X) if isinstance(X, ValuesView) else X, reset=reset, allow_nd=True)
        return self._unflatten(rows)

    def _unflatten(self, rows: NDArray[Any]) -> list[_Image]:
        return list(rows.reshape(len(rows), *(self.image_shape or ())))

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.two_d_array = self.image_shape is not None
        tags.input_tags.three_d_array = self.image_shape is None
        tags.transformer_tags.preserves_dtype = ["float32"]
        return tags

    def _more_tags(self) -> dict[str, Any]:
        """The same for scikit-learn before 1.6."""
        return {"X_types": ["3darray" if self.image_shape is None else "2darray"], "preserves_dtype": [np.float32]}


def _taking_lists(method: Callable[..., Any]) -> Callable[..., Any]:
    """Under set_output(), scikit-learn 1.2 takes a list's method `index` for the index of a table."""

    @functools.wraps(method)
    def call(self: FaceClassifier, X: Any, *arguments: Any, **options: Any) -> Any:
        if isinstance(X, (list, tuple)):
            X = dict(enumerate(X)).values()  # The same items, without that method
        return method(self, X, *arguments, **options)

    return call


for _name in ("transform", "fit_transform"):
    setattr(FaceClassifier, _name, _taking_lists(getattr(FaceClassifier, _name)))
