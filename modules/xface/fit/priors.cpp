// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#include "priors.hpp"

#include "model_access.hpp"
#include "storage/record_codec.hpp"

#include <opencv2/xface/detail/base64.hpp>
#include <xfacekit/random.hpp>
#include <xfacekit/scenes.hpp>

namespace fit {
namespace {

using xfacekit::PublicSet;

/// Every second face is also there blurred, so that blur is among what faces in general vary in.
xfacekit::FaceSet openFaces(xfacekit::DataFolder& data)
{
    cv::RNG random = xfacekit::seededRng({0});
    xfacekit::FaceSet faces;
    int label = 0;
    for (const PublicSet set : {PublicSet::kGenerated, PublicSet::kFairFaceTraining})
    {
        for (const xfacekit::Subject& subject : xfacekit::subjectsOf(data, set))
        {
            const cv::Mat& crop = subject.takes.front().front();
            faces.add(crop, ++label, {});
            if (label % 2 == 0)
                faces.add(xfacekit::blurredBy(random.uniform(0.8, 3.0))(crop), label, {});
        }
    }
    constexpr int kFewestPeople = 1000;
    CV_CheckGE(label, kFewestPeople, "A built-in prior must not tell of single people");
    return faces;
}

} // namespace

void writePriors(xfacekit::DataFolder& data, std::ostream& out)
{
    const xfacekit::FaceSet faces = openFaces(data);
    out << "// Written by `xface_fit priors`: filters and principal directions, and no image. They are "
           "learned from\n"
           "// FairFace (Karkkainen and Joo, 2019; CC BY 4.0) and faker-js/assets-person-portrait (CC0).\n";
    for (const char* algorithm : {"L12D2PCANet", "L1PCANet", "TwoDPCANet", "PCANet"})
    {
        const cv::Ptr<cv::face::GalleryRecognizer> recognizer = cv::face::createRecognizer(algorithm);
        recognizer->learn(faces.images, faces.labels);
        const cv::xface::Model model = modelOf(*recognizer);
        cv::xface::Record record;
        model.extractor().write(record);
        model.scorer().write(record);
        std::vector<uint8_t> bytes;
        cv::xface::encodeRecord(record, [&](const void* start, size_t count) {
            bytes.insert(bytes.end(), static_cast<const uint8_t*>(start),
                         static_cast<const uint8_t*>(start) + count);
        });

        constexpr int kLineBytes = 1500;
        out << "{" << bytes.size() << ", { // " << algorithm << '\n';
        bytes.resize(static_cast<size_t>(cv::divUp(bytes.size(), kLineBytes)) * kLineBytes);
        for (size_t start = 0; start < bytes.size(); start += kLineBytes)
            out << '"' << cv::face::detail::encodeBase64(&bytes[start], kLineBytes) << "\",\n";
        out << "}},\n";
    }
}

} // namespace fit
