// The few lines of code that go with a finding.

#ifndef FEP_REPORT_TEXT_EXCERPT_H
#define FEP_REPORT_TEXT_EXCERPT_H

#include "report/text/Advice.h"

namespace fep {

struct ExcerptLine {
  /// In the source, if it is there.
  std::optional<unsigned> Number;
  /// `-` and `+` as in a diff, or `|` where nothing changes.
  char Mark;
  std::string Text;
};

/// Long and many lines are cut so that the change stays in view.
std::vector<ExcerptLine> excerptOf(const Advice &Given);

} // namespace fep

#endif
