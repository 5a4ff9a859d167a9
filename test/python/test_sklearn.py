# This file is part of xface. It is subject to the license terms in the LICENSE file found in the
# top-level directory of this distribution.

import pickle

import numpy as np
import pytest
from sklearn.exceptions import NotFittedError
from sklearn.model_selection import GridSearchCV
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import Pipeline, make_pipeline
from sklearn.preprocessing import FunctionTransformer
from sklearn.utils.estimator_checks import parametrize_with_checks

from xface.sklearn import FaceClassifier


@pytest.fixture
def names(faces):
    return np.array(["Di", "Cy", "Bo", "Al"])[faces.labels]


def test_a_grid_search_over_a_pipeline(faces, names):
    pipeline = Pipeline([("root", FunctionTransformer(np.sqrt)), ("faces", FaceClassifier())])
    grid = [{"faces__algorithm": ["L1PCANet", "DCI"]}, {"faces__settings": [None, {"mirror": False}]}]
    images = np.stack(faces.images) / 255
    search = GridSearchCV(pipeline, grid, cv=3, error_score="raise").fit(images, names)
    assert search.best_score_ > 0.9
    assert pickle.loads(pickle.dumps(search)).predict(images).tolist() == names.tolist()


def test_features_feed_another_classifier(faces, names):
    pipeline = make_pipeline(FaceClassifier(), KNeighborsClassifier(1)).fit(faces.images[::2], names[::2])
    assert pipeline.score(faces.images[1::2], names[1::2]) > 0.7


def test_flat_rows_need_their_shape(faces, names):
    rows = np.stack(faces.images).reshape(len(names), -1)
    assert FaceClassifier(image_shape=(112, 92)).fit(rows, names).score(rows, names) == 1
    with pytest.raises(ValueError, match="image_shape"):
        FaceClassifier().fit(rows, names)


def test_scores_follow_the_order_of_the_classes(faces, names):
    classifier = FaceClassifier().fit(faces.images, names)
    assert classifier.classes_[classifier.decision_function(faces.images).argmax(axis=1)].tolist() == names.tolist()
    classifier.fit(faces.images[:12], names[:12])
    assert (classifier.decision_function(faces.images[:12]) > 0).tolist() == (names[:12] == "Di").tolist()


def test_no_answer_is_made_up(faces, names):
    with pytest.raises(NotFittedError):
        FaceClassifier().predict(faces.images)
    with pytest.raises(ValueError, match="Image 1 is blank"):
        FaceClassifier().fit(faces.images, names).predict([faces.images[0], np.zeros((20, 20))])


def test_features_come_as_a_table(faces, names):
    classifier = FaceClassifier().set_output(transform="pandas")
    for images in (faces.images, np.stack(faces.images)):
        table = classifier.fit_transform(images, names)
        assert list(table.columns) == list(classifier.get_feature_names_out())
        assert np.array_equal(table.iloc[:1], classifier.recognizer_.getFeatures(images[0]))
        assert table.equals(classifier.transform(images))


class RowPainter(FaceClassifier):
    """scikit-learn checks estimators on rows of a few numbers, which are no images. This paints each as one."""

    def _unflatten(self, rows):
        patterns = np.random.RandomState(0).randn(rows.shape[1] + 1, 16, 16)
        return [128 + 100 * np.tanh(patterns[0] + np.tensordot(np.arcsinh(row), patterns[1:], 1) / 3) for row in rows]


@parametrize_with_checks([RowPainter(image_shape=(16, 16))])
def test_the_estimator_checks_of_scikit_learn(estimator, check):
    check(estimator)
