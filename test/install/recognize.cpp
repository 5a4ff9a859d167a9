// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

// A user's program: trains, saves, loads and predicts. It is C++11, as the public headers are.

#include <opencv2/xface.hpp>

#include <iostream>

namespace {

const int kPeople = 5;

/// The person's own random pattern under fresh noise.
cv::Mat photoOf(int person)
{
    cv::Mat pattern(112, 92, CV_8U);
    cv::RNG(person + 1).fill(pattern, cv::RNG::UNIFORM, 0, 240);
    cv::Mat noise(pattern.size(), CV_8U);
    cv::randu(noise, 0, 16);
    return pattern + noise;
}

} // namespace

int main()
{
    std::vector<cv::Mat> faces;
    std::vector<int> labels;
    for (int photo = 0; photo < 3 * kPeople; ++photo)
    {
        labels.push_back(photo % kPeople);
        faces.push_back(photoOf(labels.back()));
    }
    const cv::Ptr<cv::face::FaceRecognizer> model = cv::face::L12D2PCANet::create();
    model->train(faces, labels);
    model->save("model.yml");

    const auto loaded = cv::face::loadRecognizer("model.yml").dynamicCast<cv::face::L12D2PCANet>();
    int right = 0;
    for (int person = 0; person < kPeople; ++person)
        right += loaded->predict(photoOf(person)) == person ? 1 : 0;
    std::cout << right << " of " << kPeople << " named rightly, on " << cv::face::getInstructionSet() << '\n';
    return right == kPeople ? 0 : 1;
}
