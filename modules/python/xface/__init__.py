# This file is part of xface. It is subject to the license terms in the LICENSE file found in the
# top-level directory of this distribution.

"""Face recognizers with nothing to download, with the methods of cv2.face.

    model = xface.L12D2PCANet_create()
    model.train(faces, labels)
    label, distance = model.predict(face)

PhotoRecognizer starts from whole photos, and xface.sklearn has an estimator.
"""

from ._types import *
from ._xface import *
from ._xface import __version__ as __version__
