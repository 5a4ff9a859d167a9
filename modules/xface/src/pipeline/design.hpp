// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#ifndef OPENCV_XFACE_PIPELINE_DESIGN_HPP
#define OPENCV_XFACE_PIPELINE_DESIGN_HPP

#include "extract/extractor.hpp"
#include "score/scorer.hpp"

namespace cv::xface {

class Design;
using DesignPtr = std::shared_ptr<const Design>;

/// One recognizer with its settings: the choice of an extractor, a scorer and a rule.
class Design
{
public:
    struct Stages
    {
        ExtractorPtr extractor;
        ScorerPtr scorer;
    };

    virtual ~Design() = default;

    /// The stages before they have learned anything.
    virtual Stages untrained() const = 0;

    /// What the stages start from, as they would write it. Null if they learn all from the user's photos.
    virtual const Record* builtIn() const { return nullptr; }

    /// The name of the rule that was fitted for these stages, or null if none was.
    /// @param learnedByUser They hold what learn() found, in place of builtIn().
    virtual const char* ruleName(bool learnedByUser) const = 0;

    /// Throws if the gallery shows that the stages cannot work.
    virtual void checkGallery(const Gallery& /*gallery*/) const {}

    virtual void write(Record& record) const = 0;

    /// This recognizer with the settings of a record. Trusts nothing in it.
    virtual DesignPtr read(const Record& record) const = 0;
};

} // namespace cv::xface

#endif
