// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

// A pretrained network's features, matched with the nearest photo.

#include "opencv2/xface/dnn_recognizer.hpp"

#include "extract/dnn_extractor.hpp"
#include "pipeline/design.hpp"
#include "pipeline/model.hpp"
#include "score/linear/linear_scorer.hpp"

#ifdef HAVE_OPENCV_DNN
namespace cv::xface {
namespace {

class DnnDesign final : public Design
{
public:
    /// Without a network, it can only read a model that names one.
    explicit DnnDesign(std::shared_ptr<const DnnExtractor> network) : network_(std::move(network)) {}

    const DnnExtractor& network() const { return *network_; }

    Stages untrained() const override
    {
        if (!network_)
            return {};
        return {network_, std::make_shared<LinearScorer>(
                              LinearSettings{network_->space(), face::CLASSIFIER_NEAREST, false})};
    }

    const char* ruleName(bool /*learnedByUser*/) const override { return "dnn"; }

    void checkGallery(const Gallery& gallery) const override
    {
        constexpr int kFewestPeople = 4;
        constexpr int kMostPeople = 16;
        const int count = std::min(gallery.size(), kMostPeople);
        Mat samples;
        for (int i = 0; i < count; ++i)
            samples.push_back(gallery.people()[spreadEvenly(i, count, gallery.size())].samples.row(0));
        if (count >= kFewestPeople)
            network_->checkSamplesDiffer(samples);
    }

    void write(Record& record) const override
    {
        record.putBytes("network_file", network_->file());
        record.putBytes("network_checksum", network_->checksum());
    }

    DesignPtr read(const Record& record) const override
    {
        const std::string checksum = record.getBytes("network_checksum");
        if (checksum.empty())
            refuseField("network_checksum", "is empty");
        if (network_ && network_->checksum() == checksum)
            return std::make_shared<DnnDesign>(network_);
        try
        {
            return std::make_shared<DnnDesign>(
                std::make_shared<DnnExtractor>(record.getBytes("network_file"), checksum));
        }
        catch (const Exception& error)
        {
            CV_Error(error.code,
                     error.err + (network_ ? ", and '" + network_->file() + "' is another network" : ""));
        }
    }

private:
    std::shared_ptr<const DnnExtractor> network_;
};

} // namespace
} // namespace cv::xface

namespace cv::face {

using xface::DnnDesign;

DnnRecognizer::DnnRecognizer(const xface::DesignPtr& design) : GalleryRecognizer("DnnRecognizer", design) {}

Ptr<DnnRecognizer> DnnRecognizer::create(const String& networkFile)
{
    return Ptr<DnnRecognizer>(
        new DnnRecognizer(std::make_shared<DnnDesign>(std::make_shared<xface::DnnExtractor>(networkFile))));
}

Ptr<DnnRecognizer> DnnRecognizer::load(const String& filename)
{
    Ptr<DnnRecognizer> recognizer(new DnnRecognizer(std::make_shared<DnnDesign>(nullptr)));
    recognizer->read(filename);
    return recognizer;
}

String DnnRecognizer::getNetworkFile() const
{
    return static_cast<const DnnDesign&>(*model()->design()).network().file();
}

} // namespace cv::face

#else

namespace cv::face {

Ptr<DnnRecognizer> DnnRecognizer::create(const String& /*networkFile*/)
{
    CV_Error(Error::StsNotImplemented,
             "DnnRecognizer needs OpenCV's dnn module, and xface was built without it");
}

Ptr<DnnRecognizer> DnnRecognizer::load(const String& filename)
{
    return create(filename);
}

String DnnRecognizer::getNetworkFile() const
{
    return {};
}

} // namespace cv::face

#endif
