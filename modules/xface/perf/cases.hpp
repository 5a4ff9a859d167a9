// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#ifndef OPENCV_XFACE_PERF_CASES_HPP
#define OPENCV_XFACE_PERF_CASES_HPP

// Cases are named OPERATION/SIZE/CONTENDER. Those that differ only in the contender are compared.

namespace perf {

void registerRecognizers();
void registerFeatures();
void registerKernels();

} // namespace perf

#endif
