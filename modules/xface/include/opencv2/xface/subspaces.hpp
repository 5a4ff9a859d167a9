// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#ifndef OPENCV_XFACE_SUBSPACES_HPP
#define OPENCV_XFACE_SUBSPACES_HPP

#include "opencv2/xface/gallery_recognizer.hpp"

#endif
