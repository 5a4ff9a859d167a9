// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#include "xfacekit/contenders.hpp"
#include "xfacekit/utf8_path.hpp"

#include <opencv2/xface/dnn_recognizer.hpp>

#include <algorithm>
#include <filesystem>

namespace xfacekit {
namespace {

std::vector<Contender> allContenders()
{
    std::vector<Contender> all;
    for (const std::string& name : cv::face::getRecognizerNames())
        all.push_back({name, [name] { return cv::face::createRecognizer(name); }});
    all.push_back({"LBPH", [] { return cv::face::LBPHFaceRecognizer::create(); }});
    all.push_back({"Eigen", [] { return cv::face::EigenFaceRecognizer::create(); }, 1, true});
    all.push_back({"Fisher", [] { return cv::face::FisherFaceRecognizer::create(); }, 2, true});
    return all;
}

Contender contenderNamed(const std::string& name)
{
    std::string known;
    for (const Contender& contender : allContenders())
    {
        if (cv::toLowerCase(contender.name) == cv::toLowerCase(name))
            return contender;
        known += (known.empty() ? "" : ", ") + contender.name;
    }
    CV_Error(cv::Error::StsBadArg, "There is no algorithm \"" + name + "\". Choose from " + known);
}

} // namespace

std::vector<Contender> contendersNamed(const std::vector<std::string>& names)
{
    std::vector<Contender> chosen(names.size());
    std::ranges::transform(names, chosen.begin(), contenderNamed);
    return chosen;
}

Contender networkContender(const std::string& networkFile)
{
    Contender contender{utf8Path(networkFile).stem().string(),
                        [=] { return cv::face::DnnRecognizer::create(networkFile); }};
    contender.create();
    return contender;
}

std::vector<std::string> usualContenderNames()
{
    return {"L12D2PCANet", "L1PCANet", "DCI", "LBPH", "Eigen", "Fisher"};
}

} // namespace xfacekit
