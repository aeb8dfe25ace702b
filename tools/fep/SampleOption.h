// An option whose value is the size of a sample.

#ifndef FEP_FEP_SAMPLEOPTION_H
#define FEP_FEP_SAMPLEOPTION_H

#include "common/Options.h"
#include "model/SampleSize.h"

namespace fep {

inline void declareSample(Options &Line, const Options::Spelling &S,
                          std::optional<SampleSize> &Target) {
  Line.custom(S, [&Target](const std::string &Text) {
    Target = SampleSize::parse(Text);
    return Target ? "" : "a count such as 200, or a share such as 10%";
  });
}

} // namespace fep

#endif
