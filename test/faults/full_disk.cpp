// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

// Saves over a model on a disk that is too small for the new one. full_disk.sh provides the disk.

#include "contract/models.hpp"

#include <xfacekit/synthetic.hpp>

#include <gtest/gtest.h>

#include <filesystem>

TEST(FullDisk, SavingThrowsAndLeavesTheOldModel)
{
    ASSERT_LT(std::filesystem::space(".").capacity, 1U << 20) << "Run this through full_disk.sh";
    const auto model = cv::face::createRecognizer("DCI");
    const xfacekit::FaceSet faces = xfacekit::syntheticFaces(100, 2);
    for (const char* name : {"m.yml", "m.xml", "m.json.gz"})
    {
        model->clear();
        model->save(name);
        const std::string old = contract::readFile(name);
        model->train(faces.images, faces.labels);
        EXPECT_THROW(model->save(name), cv::Exception);
        EXPECT_EQ(contract::readFile(name), old);
        std::filesystem::remove(name);
        EXPECT_TRUE(std::filesystem::is_empty("."));
    }
}
