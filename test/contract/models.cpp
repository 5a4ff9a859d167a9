// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#include "models.hpp"

#include <opencv2/xface/networks.hpp>

#include <filesystem>
#include <fstream>
#include <sstream>

namespace contract {

std::map<std::string, Recognizer> everyKindOfModel()
{
    std::map<std::string, Recognizer> models;
    for (const std::string& name : cv::face::getRecognizerNames())
        models[name] = cv::face::createRecognizer(name);
    return models;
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
