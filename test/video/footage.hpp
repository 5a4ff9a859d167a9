// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#ifndef XFACE_TEST_FOOTAGE_HPP
#define XFACE_TEST_FOOTAGE_HPP

#include "kit/scenes.hpp"
#include "xfacekit/face_tracker.hpp"
#include "xfacekit/video_recorder.hpp"

/// Videos of synthetic people.
namespace scenes {

using Footage = std::vector<cv::Mat>;

constexpr int kNobody = -1;

/// One person stands still for so many frames. Photos 0 to 2 are the enrolled ones.
inline Footage standing(int person, int frames, int photo = 5)
{
    return Footage(frames, person == kNobody ? draw({}) : portrait(person, photo));
}

inline Footage joined(const std::vector<Footage>& parts)
{
    Footage all;
    for (const Footage& part : parts)
        all.insert(all.end(), part.begin(), part.end());
    return all;
}

inline std::string writeVideo(const std::string& file, const Footage& footage, double rate = 10)
{
    xfacekit::VideoRecorder recorder(file, true);
    for (size_t i = 0; i < footage.size(); ++i)
    {
        xfacekit::Frame frame{{}, i / rate};
        cv::cvtColor(footage[i], frame.image, cv::COLOR_GRAY2BGR);
        recorder.write(frame, rate);
    }
    recorder.close();
    return file;
}

/// Persons 0, 1 and 2, as Ann, Bo and Cy.
inline xfacekit::PhotoRecognizer annBoAndCy()
{
    xfacekit::PhotoRecognizer model;
    std::vector<cv::Mat> crops;
    std::vector<int> labels;
    for (int i = 0; i < 9; ++i)
    {
        crops.push_back(model.finder().find(portrait(i / 3, i % 3)).at(0).crop);
        labels.push_back(i / 3);
    }
    model.recognizer()->train(crops, labels);
    for (const auto& [label, name] : {std::pair(0, "Ann"), {1, "Bo"}, {2, "Cy"}})
        model.recognizer()->setLabelInfo(label, name);
    return model;
}

} // namespace scenes

#endif
