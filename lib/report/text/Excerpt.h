// The few lines of code that go with a finding.

#ifndef FEP_REPORT_TEXT_EXCERPT_H
#define FEP_REPORT_TEXT_EXCERPT_H

#include "report/text/Advice.h"

namespace fep {

struct ExcerptLine {
  /// The line's number in the source. A line that the mutant adds has none.
  std::optional<unsigned> Number;
  /// `-` and `+` as in a diff, or `|` where nothing changes.
  char Mark;
  std::string Text;
};

/// The excerpt for \p Given. Long lines are cut so that the change stays in
/// view, and a change of many lines is abridged.
std::vector<ExcerptLine> excerptOf(const Advice &Given);

} // namespace fep

#endif
