// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

// What the options that several verbs share stand for.

#include "verbs.hpp"

#include <iostream>

namespace cli {

xfacekit::FinderOptions chooseFinder(const FramingOptions& framing, const xfacekit::PhotoList& list)
{
    return framing.guessCropped && xfacekit::looksCropped(list) ? xfacekit::FinderOptions{true, {}}
                                                                : framing.finder;
}

xfacekit::PhotoRecognizer loadModel(const ModelOptions& options)
{
    auto model = xfacekit::PhotoRecognizer::load(options.file, options.yunet);
    // DBL_MAX itself stands for no threshold, and would bring the default back.
    if (options.threshold)
        model.recognizer()->setThreshold(std::min(*options.threshold, DBL_MAX / 2));
    else if (xfacekit::thresholdOf(*model.recognizer()) == DBL_MAX)
        std::cerr << model.recognizer()->getAlgorithm() << " cannot tell a stranger without --threshold.\n";
    return model;
}

} // namespace cli
