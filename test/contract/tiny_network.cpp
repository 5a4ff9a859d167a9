// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#include "tiny_network.hpp"

#include "models.hpp"

#include <cstdio>

namespace contract {
namespace {

// ONNX is a protocol buffer. The numbers below are those of the fields in onnx.proto.

std::string varint(size_t value)
{
    std::string bytes;
    for (; value >= 128; value >>= 7)
        bytes += static_cast<char>(value % 128 + 128);
    return bytes + static_cast<char>(value);
}

std::string field(size_t number, size_t value)
{
    return varint(number << 3) + varint(value);
}

std::string field(size_t number, const std::string& bytes)
{
    return varint(number << 3 | 2) + varint(bytes.size()) + bytes;
}

std::string pairAttribute(const std::string& name, size_t value)
{
    return field(5, field(1, name) + field(8, value) + field(8, value) + field(20, 7));
}

std::string node(const std::string& operation, const std::vector<std::string>& inputs,
                 const std::string& output, const std::string& attributes = {})
{
    std::string bytes;
    for (const std::string& input : inputs)
        bytes += field(1, input);
    return field(1, bytes + field(2, output) + field(3, output + "_node") + field(4, operation) + attributes);
}

std::string constant(const std::string& name, const std::vector<size_t>& shape,
                     const std::vector<float>& values)
{
    std::string bytes;
    for (const size_t length : shape)
        bytes += field(1, length);
    const std::string data(reinterpret_cast<const char*>(values.data()), values.size() * sizeof(float));
    return field(5, bytes + field(2, 1) + field(8, name) + field(9, data));
}

std::string floatTensor(const std::string& name, const std::vector<size_t>& shape)
{
    std::string dimensions;
    for (const size_t length : shape)
        dimensions += field(1, field(1, length));
    return field(1, name) + field(2, field(1, field(1, 1) + field(2, dimensions)));
}

} // namespace

std::string tinyNetwork(int square, const std::vector<float>& kernels, float bias)
{
    const size_t side = 112 / square - 2;
    const std::string graph =
        node("AveragePool", {"face"}, "small",
             pairAttribute("kernel_shape", square) + pairAttribute("strides", square)) +
        node("Conv", {"small", "kernels", "bias"}, "map", pairAttribute("kernel_shape", 3)) +
        node("Flatten", {"map"}, "features") + field(2, "tiny") + constant("kernels", {1, 3, 3, 3}, kernels) +
        constant("bias", {1}, {bias}) + field(11, floatTensor("face", {1, 3, 112, 112})) +
        field(12, floatTensor("features", {1, side * side}));
    return field(1, 6) + field(7, graph) + field(8, field(2, 11));
}

const std::string& tinyNetworkFile()
{
    struct File
    {
        File()
        {
            std::vector<float> kernels;
            for (const float weight : {0.299F, 0.587F, 0.114F})
                for (int tap = 0; tap < 9; ++tap)
                    kernels.push_back(tap == 4 ? 8 * weight : -weight);
            writeFile(name, tinyNetwork(4, kernels));
        }
        ~File() { std::remove(name.c_str()); }

        std::string name = cv::tempfile(".onnx");
    };
    static const File kFile;
    return kFile.name;
}

} // namespace contract
