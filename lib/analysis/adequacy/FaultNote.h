// What a user tells a study of each real fault.

#ifndef FEP_ANALYSIS_ADEQUACY_FAULTNOTE_H
#define FEP_ANALYSIS_ADEQUACY_FAULTNOTE_H

#include <map>
#include <optional>
#include <string>

namespace fep {

struct FaultNote {
  std::string Class;
  double Cost = 1;
  /// An index into the statements that the notes were read for.
  std::optional<unsigned> Statement = {};
};

/// By the names of the faults.
using FaultNotes = std::map<std::string, FaultNote>;

} // namespace fep

#endif
