// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

// Enrols a folder of whole photos, then names the faces in a video file, in a stream or before the camera.

#include <opencv2/highgui.hpp>
#include <opencv2/imgproc.hpp>
#include <xfacekit/face_tracker.hpp>
#include <xfacekit/video_source.hpp>

#include <iostream>

int main(int argc, char** argv)
try
{
    const cv::CommandLineParser parser(argc, argv,
                                       "{@folder   |   | a sub-folder of photos for each person}"
                                       "{@video    | 0 | a video file, an address or a camera's number}"
                                       "{no_window |   | only print who was seen}");
    if (!parser.has("@folder"))
    {
        parser.printMessage();
        return 2;
    }
    xfacekit::PhotoRecognizer model;
    for (const auto& [file, reason] :
         model.enrol(xfacekit::listPhotos(parser.get<std::string>("@folder"))).skipped)
        std::cerr << "Skipped " << file << ": " << reason << '\n';

    xfacekit::VideoSource video(parser.get<std::string>("@video"));
    xfacekit::FaceTracker tracker(model);
    std::optional<double> start;
    while (std::optional<xfacekit::Frame> frame = video.read())
    {
        start = start.value_or(frame->seconds);
        for (const xfacekit::Match& face : tracker.track(frame->image, frame->seconds - *start))
        {
            const cv::Scalar green(0, 255, 0);
            cv::rectangle(frame->image, face.box, green);
            cv::putText(frame->image, face.accepted ? face.nearest : "unknown", face.box.tl(),
                        cv::FONT_HERSHEY_PLAIN, 1, green);
        }
        if (parser.has("no_window"))
            continue;
        cv::imshow("Press Escape to stop", frame->image);
        if (cv::waitKey(1) == 27)
            break;
    }

    tracker.finish();
    for (const xfacekit::Visit& visit : tracker.takeVisits())
        std::cout << visit.name.value_or("unknown") << " from " << visit.firstSeen << " to " << visit.lastSeen
                  << " s\n";
    return 0;
}
catch (const cv::Exception& error)
{
    std::cerr << error.err << '\n';
    return 1;
}
