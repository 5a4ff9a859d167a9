// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

// The other process of files_test.cpp. It prints a line once it has begun.
// Usage: windows_writer copy FILE MODEL... | append FILE | hold FILE

#include <opencv2/xface.hpp>
#include <opencv2/xface/detail/files.hpp>

#include <fstream>
#include <iostream>
#include <thread>

int main(int argc, char** argv)
{
    using namespace cv::face::detail;
    CV_Assert(argc >= 3);
    const std::string job = argv[1];
    const std::string file = argv[2];
    if (job == "copy") // Saves the models in turn, for ever
    {
        std::vector<cv::Ptr<cv::face::GalleryRecognizer>> models;
        for (int model = 3; model < argc; ++model)
            models.push_back(cv::face::loadRecognizer(argv[model]));
        std::cout << "begun" << std::endl;
        for (size_t turn = 0;; ++turn)
            models[turn % models.size()]->save(file);
    }
    else if (job == "append") // Adds twenty letters, one at a time
    {
        std::cout << "begun" << std::endl;
        for (int turn = 0; turn < 20; ++turn)
        {
            const FileLock lock(file);
            std::string text;
            std::ifstream(file) >> text;
            writePrivateFile(file, text + 'x', true);
        }
    }
    else // Stops in the middle of a change
    {
        const FileLock lock(file);
        AtomicFile draft(file, SaveMode::kKeepAccess);
        draft.write("new", 3);
        std::cout << "begun" << std::endl;
        std::this_thread::sleep_for(std::chrono::minutes(10));
    }
}
