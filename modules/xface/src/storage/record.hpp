// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#ifndef OPENCV_XFACE_STORAGE_RECORD_HPP
#define OPENCV_XFACE_STORAGE_RECORD_HPP

#include <opencv2/core.hpp>

#include <map>
#include <string>
#include <variant>
#include <vector>

namespace cv::xface {

/// The named fields of a saved model. Names are lower-case identifiers.
/// A getter throws StsParseError, naming the field, if it is missing or not what was asked for.
class Record
{
public:
    using Value = std::variant<int, double, std::string, Mat, std::vector<Record>>;

    /// Stands for any number of rows or columns in getMat().
    static constexpr int kAnySize = -1;

    void putInt(const std::string& name, int value) { put(name, value); }
    void putReal(const std::string& name, double value) { put(name, value); }
    void putBytes(const std::string& name, const std::string& value) { put(name, value); }
    /// Shares the data of a one-channel CV_8U, CV_8S, CV_16S, CV_32S, CV_32F or CV_64F matrix. May be empty.
    void putMat(const std::string& name, const Mat& value) { put(name, value); }
    void putRecords(const std::string& name, std::vector<Record> value) { put(name, std::move(value)); }

    int getInt(const std::string& name, int lowest, int highest) const;
    double getReal(const std::string& name, double lowest, double highest) const;
    std::string getBytes(const std::string& name) const;
    /// Continuous. Floating-point values are finite. An empty matrix fits wherever a size may be 0, and
    /// then has 0 for kAnySize.
    Mat getMat(const std::string& name, int depth, int rows, int cols) const;
    const std::vector<Record>& getRecords(const std::string& name) const;

    void put(const std::string& name, Value value);
    const std::map<std::string, Value>& fields() const { return fields_; }

private:
    template <typename T>
    const T& get(const std::string& name, const char* kind) const;

    std::map<std::string, Value> fields_;
};

/// Throws the StsParseError of a field that breaks a rule, which reads on from its name: "is not sorted".
[[noreturn]] void refuseField(const std::string& name, const std::string& problem);

} // namespace cv::xface

#endif
