// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

// libFuzzer's entry to the model reader. fuzz.sh builds and runs it.

#include "contract/models.hpp"
#include "contract/tampering.hpp"

#include "storage/model_file.hpp"

#include <fuzzer/FuzzedDataProvider.h>
#include <xfacekit/synthetic.hpp>

#include <filesystem>

namespace {

using cv::xface::Record;

struct Sample
{
    std::string algorithm;
    Record record;
};

const xfacekit::FaceSet& faces()
{
    static const xfacekit::FaceSet set = xfacekit::syntheticFaces(3, 2, {cv::Size(32, 32)});
    return set;
}

std::vector<Sample> makeSamples()
{
    cv::setNumThreads(0);
    std::vector<Sample> samples;
    for (const auto& [name, create] : contract::everyKindOfModel())
    {
        const contract::Recognizer model = create();
        model->train(faces().images, faces().labels);
        model->setLabelInfo(1, "name");
        model->setMetadata("key", "value");
        samples.push_back({model->getAlgorithm(), contract::toRecord(*model)});
    }
    return samples;
}

/// Overwrites, inserts and deletes where the input says.
std::string splice(std::string bytes, FuzzedDataProvider& input)
{
    do
    {
        const auto at = input.ConsumeIntegralInRange<size_t>(0, bytes.size());
        const std::string added = input.ConsumeRandomLengthString();
        bytes.replace(at, input.ConsumeBool() ? input.ConsumeIntegral<uint16_t>() : added.size(), added);
    } while (input.remaining_bytes() > 0);
    return bytes;
}

Record alterFields(Record record, FuzzedDataProvider& input)
{
    const contract::Choose choose = [&](int count) { return input.ConsumeIntegralInRange(0, count - 1); };
    for (int edits = 1 + choose(3); edits > 0; --edits)
        record = contract::alterField(record, choose(contract::countFields(record)), choose);
    return record;
}

Record alterFile(const Sample& sample, FuzzedDataProvider& input)
{
    const std::string file = cv::tempfile(input.PickValueInArray({".yml", ".xml", ".json", ".yml.gz"}));
    cv::xface::writeModelFile(file, sample.algorithm, sample.record);
    contract::writeFile(file, splice(contract::readFile(file), input));
    const std::shared_ptr<void> removal(nullptr, [&](void*) { std::filesystem::remove(file); });
    return cv::xface::readModelFile(file, sample.algorithm);
}

/// The first two ways get past the checksum, as the record is sealed again afterwards.
Record alter(const Sample& sample, FuzzedDataProvider& input)
{
    switch (input.ConsumeIntegralInRange(0, 2))
    {
    case 0:
        return alterFields(sample.record, input);
    case 1:
        return contract::decoded(splice(contract::encoded(sample.record), input));
    default:
        return alterFile(sample, input);
    }
}

} // namespace

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size)
{
    static const std::vector<Sample> samples = makeSamples();
    FuzzedDataProvider input(data, size);
    const Sample& sample = samples[input.ConsumeIntegralInRange<size_t>(0, samples.size() - 1)];
    try
    {
        contract::readAndUse(sample.algorithm, alter(sample, input), faces().images[0]);
    }
    catch (const cv::Exception&)
    {
        // A refusal is the right answer to most inputs.
    }
    return 0;
}
