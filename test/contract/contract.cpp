// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#include "contract.hpp"

#include <xfacekit/synthetic.hpp>

#include <algorithm>
#include <sstream>

namespace contract {
namespace {

/// Mild enough for the weakest baseline to name everybody.
const xfacekit::FaceSet& easyFaces()
{
    static const xfacekit::FaceSet faces =
        xfacekit::syntheticFaces(6, 4, {cv::Size(92, 112), 0, 0.2F, 0.2F, 1});
    return faces;
}

std::vector<std::string> kindNames()
{
    std::vector<std::string> names;
    for (const auto& kind : everyKindOfModel())
        names.push_back(kind.first);
    return names;
}

} // namespace

const xfacekit::FaceSet& gallery()
{
    static const xfacekit::FaceSet faces = easyFaces().people(0, 4).photos(0, 3);
    return faces;
}

const xfacekit::FaceSet& probes()
{
    static const xfacekit::FaceSet faces = easyFaces().people(0, 4).photos(3, 4);
    return faces;
}

const xfacekit::FaceSet& newcomers()
{
    static const xfacekit::FaceSet faces = easyFaces().people(4, 6).photos(0, 3);
    return faces;
}

std::map<int, double> distancesTo(const Recognizer& model, cv::InputArray face)
{
    const auto collector = cv::face::StandardCollector::create(std::numeric_limits<double>::infinity());
    model->predict(face, collector);
    return collector->getResultsMap();
}

std::map<int, int> peopleOf(const Recognizer& model)
{
    std::vector<int> labels;
    std::vector<int> photos;
    model->getPeople(labels, photos);
    std::map<int, int> people;
    for (size_t index = 0; index < labels.size(); ++index)
        people[labels[index]] = photos.at(index);
    return people;
}

std::string describe(const Recognizer& model)
{
    std::ostringstream text;
    text.precision(17);
    text << "threshold " << model->getThreshold() << "\nnote " << model->getMetadata("note") << '\n';
    for (const int label : model->getLabelsByString(""))
        text << "info " << label << ' ' << model->getLabelInfo(label) << '\n';
    for (const auto& [label, photos] : peopleOf(model))
        text << "person " << label << ' ' << photos << '\n';
    if (!model->empty())
        for (const cv::Mat& face : {probes().images[0], newcomers().images[0]})
            for (const auto& [label, distance] : distancesTo(model, face))
                text << "distance " << label << ' ' << distance << '\n';
    return text.str();
}

testing::AssertionResult isRefused(const std::function<void()>& call, int code, const std::string& words)
{
    try
    {
        call();
    }
    catch (const cv::Exception& error)
    {
        if (error.code == code && error.err.contains(words))
            return testing::AssertionSuccess();
        return testing::AssertionFailure() << "it threw another error: " << error.what();
    }
    return testing::AssertionFailure() << "it threw nothing";
}

FolderTest::FolderTest() : folder_(cv::tempfile())
{
    std::filesystem::create_directory(folder_);
}

FolderTest::~FolderTest()
{
    std::error_code ignored;
    std::filesystem::remove_all(folder_, ignored);
}

std::vector<std::string> FolderTest::filesInFolder() const
{
    std::vector<std::string> names;
    for (const auto& entry : std::filesystem::directory_iterator(folder_))
        names.push_back(entry.path().filename().string());
    std::ranges::sort(names);
    return names;
}

Recognizer Contract::trainedOn(const xfacekit::FaceSet& faces)
{
    Recognizer model = create();
    model->train(faces.images, faces.labels);
    return model;
}

Recognizer Contract::reloaded(const Recognizer& model, const std::string& name) const
{
    model->write(path(name));
    Recognizer copy = create();
    copy->read(path(name));
    return copy;
}

INSTANTIATE_TEST_SUITE_P(, Contract, testing::ValuesIn(kindNames()),
                         [](const auto& test) { return test.param; });

} // namespace contract
