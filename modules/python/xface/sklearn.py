# This file is part of xface. It is subject to the license terms in the LICENSE file found in the
# top-level directory of this distribution.

"""An xface recognizer as a scikit-learn estimator."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray
from sklearn.base import BaseEstimator, ClassifierMixin, TransformerMixin
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_is_fitted, column_or_1d

from . import _xface

__all__ = ["FaceClassifier"]


class FaceClassifier(ClassifierMixin, TransformerMixin, BaseEstimator):
    """Names cropped faces, or turns them into features. Labels may be of any type.

    algorithm: one of xface.getRecognizerNames().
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

    def fit(self, X: Iterable[ArrayLike], y: ArrayLike) -> FaceClassifier:
        names = column_or_1d(y, warn=True)
        check_classification_targets(names)
        classes, labels = np.unique(names, return_inverse=True)
        recognizer_class: Any = type(_xface.createRecognizer(self.algorithm))
        recognizer: _xface.GalleryRecognizer = recognizer_class.create(**(self.settings or {}))
        recognizer.train(self._images(X), labels)
        self.classes_: NDArray[Any] = classes
        self.recognizer_ = recognizer
        return self

    def predict(self, X: Iterable[ArrayLike]) -> NDArray[Any]:
        """Returns the nearest person to each face. A face that matches nobody is an error."""
        check_is_fitted(self)
        labels, _ = self.recognizer_.predictBatch(self._images(X))
        if (labels < 0).any():
            raise ValueError(f"Image {labels.argmin()} is blank, or beyond the recognizer's threshold")
        return self.classes_.take(labels)

    def decision_function(self, X: Iterable[ArrayLike]) -> NDArray[np.float64]:
        """Returns minus the distance to each of classes_ or, for two people, the margin of the second."""
        check_is_fitted(self)
        count = len(self.classes_)
        ranked = (self.recognizer_.predictTop(image, count) for image in self._images(X))
        rows = [-distances[labels.argsort()] for labels, distances in ranked]
        scores: NDArray[np.float64] = np.array(rows).reshape(-1, count)
        return scores[:, 1] - scores[:, 0] if count == 2 else scores

    def transform(self, X: Iterable[ArrayLike]) -> NDArray[np.float32]:
        """Returns one row of features for each face."""
        check_is_fitted(self)
        return np.concatenate([self.recognizer_.getFeatures(image) for image in self._images(X)])

    def _images(self, X: Iterable[ArrayLike]) -> Iterable[ArrayLike]:
        if self.image_shape is not None:
            rows = np.asarray(X)
            return rows.reshape(len(rows), *self.image_shape)
        if getattr(X, "ndim", None) == 2:
            raise ValueError("X has a flat row for each face, so FaceClassifier needs image_shape")
        return X
