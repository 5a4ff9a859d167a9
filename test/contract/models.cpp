// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#include "models.hpp"

#include "tiny_network.hpp"

#include <opencv2/xface.hpp>

#include <filesystem>
#include <fstream>
#include <sstream>

namespace contract {

const std::map<std::string, std::function<Recognizer()>>& everyKindOfModel()
{
    using namespace cv::face;
    static const auto kinds = [] {
        NetworkParams nearest;
        nearest.classifier = CLASSIFIER_NEAREST;
        std::map<std::string, std::function<Recognizer()>> table = {
            {"L12D2PCANet_nearest", [nearest] { return L12D2PCANet::create(nearest); }},
            {"L12D2PCANet_paper", [] { return L12D2PCANet::create(NetworkParams::paper({32, 32}, 8)); }},
            {"L1PCA_paper", [] { return L1PCA::create(SubspaceParams::paper({32, 32})); }},
            {"DCI_paper", [] { return DCI::create(DCIParams::paper({32, 32})); }}};
        for (const std::string& name : getRecognizerNames())
            table[name] = [name] { return createRecognizer(name); };
#ifdef HAVE_OPENCV_DNN
        table["DnnRecognizer"] = [] { return DnnRecognizer::create(tinyNetworkFile()); };
#endif
        return table;
    }();
    return kinds;
}

std::string readFile(const std::string& file)
{
    std::ostringstream bytes;
    bytes << std::ifstream(file, std::ios::binary).rdbuf();
    return bytes.str();
}

void writeFile(const std::string& file, const std::string& bytes)
{
    // Some file systems go to the disk when a file is emptied and written again.
    std::filesystem::remove(file);
    std::ofstream(file, std::ios::binary) << bytes;
}

} // namespace contract
