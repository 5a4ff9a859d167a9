// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#ifndef XFACE_TEST_CONTRACT_TINY_NETWORK_HPP
#define XFACE_TEST_CONTRACT_TINY_NETWORK_HPP

#include <string>
#include <vector>

namespace contract {

/// The bytes of an ONNX network that averages a 112x112 colour image in squares, filters it with one 3x3 kernel
/// for each of red, green and blue, and gives all the responses.
std::string tinyNetwork(int square, const std::vector<float>& kernels, float bias = 0);

/// A file with such a network that finds spots, which tells synthetic people apart. It lasts until the program ends.
const std::string& tinyNetworkFile();

} // namespace contract

#endif
