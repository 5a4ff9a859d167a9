// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

// Enrols a folder of whole photos, then names the faces in a video file or before the camera.

#include <opencv2/highgui.hpp>
#include <opencv2/imgproc.hpp>
#include <opencv2/videoio.hpp>
#include <xfacekit/face_tracker.hpp>

#include <iostream>

int main(int argc, char** argv)
{
    const cv::CommandLineParser parser(argc, argv,
                                       "{@folder   | | a sub-folder of photos for each person}"
                                       "{@video    | | a video file, in place of the camera}"
                                       "{no_window | | only print who was seen}");
    if (!parser.has("@folder"))
    {
        parser.printMessage();
        return 2;
    }
    xfacekit::PhotoRecognizer model;
    for (const auto& [file, reason] :
         model.enrol(xfacekit::listPhotos(parser.get<std::string>("@folder"))).skipped)
        std::cerr << "Skipped " << file << ": " << reason << '\n';

    cv::VideoCapture capture;
    if (!(parser.has("@video") ? capture.open(parser.get<std::string>("@video")) : capture.open(0)))
    {
        std::cerr << "Cannot open the video\n";
        return 1;
    }

    xfacekit::FaceTracker tracker(model);
    const double frameRate = capture.get(cv::CAP_PROP_FPS) > 0 ? capture.get(cv::CAP_PROP_FPS) : 25;
    cv::Mat frame;
    for (int index = 0; capture.read(frame); ++index)
    {
        for (const xfacekit::Match& face : tracker.track(frame, index / frameRate))
        {
            const cv::Scalar green(0, 255, 0);
            cv::rectangle(frame, face.box, green);
            cv::putText(frame, face.accepted ? face.nearest : "unknown", face.box.tl(),
                        cv::FONT_HERSHEY_PLAIN, 1, green);
        }
        if (parser.has("no_window"))
            continue;
        cv::imshow("Press Escape to stop", frame);
        if (cv::waitKey(1) == 27)
            break;
    }

    tracker.finish();
    for (const xfacekit::Visit& visit : tracker.takeVisits())
        std::cout << visit.name.value_or("unknown") << " from " << visit.firstSeen << " to " << visit.lastSeen
                  << " s\n";
    return 0;
}
