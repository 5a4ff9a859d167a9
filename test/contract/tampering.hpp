// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#ifndef XFACE_TEST_CONTRACT_TAMPERING_HPP
#define XFACE_TEST_CONTRACT_TAMPERING_HPP

#include "storage/record.hpp"

#include <opencv2/xface/gallery_recognizer.hpp>

#include <cstdint>
#include <functional>

// Models that are wrong although their checksum is right, for the tests and the fuzzer.

namespace contract {

/// Returns a number from 0 to count - 1.
using Choose = std::function<int(int count)>;

std::string encoded(const cv::xface::Record& record);
cv::xface::Record decoded(const std::string& bytes);

cv::xface::Record toRecord(const cv::face::GalleryRecognizer& model);

/// Counts the fields at every depth.
int countFields(const cv::xface::Record& record);

/// Returns the record with one field, counted as countFields() does, dropped or given another value.
cv::xface::Record alterField(const cv::xface::Record& record, int field, const Choose& choose);

/// Reads the record as a model of the algorithm, and uses it in every way if it is accepted.
/// Returns false if it was refused. Throws std::logic_error if an accepted model breaks its contract.
bool readAndUse(const std::string& algorithm, const cv::xface::Record& record, const cv::Mat& face);

} // namespace contract

#endif
