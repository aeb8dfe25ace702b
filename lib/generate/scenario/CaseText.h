// Writes a take as C: as a new case, or as assertions within the old one.

#ifndef FEP_GENERATE_SCENARIO_CASETEXT_H
#define FEP_GENERATE_SCENARIO_CASETEXT_H

#include "generate/scenario/Take.h"

namespace fep {

/// What a patch adds for one take.
struct Addition {
  Take Own;
  /// The bytes of each observation that is the same in every build.
  std::map<ObservationId, std::string> Values;
  /// The observations that must be asserted.
  std::set<ObservationId> Asserted = {};
  /// The assertions go into the case itself, and no copy is made.
  bool IsInPlace = false;
  /// Sorted indices of the stored run's mutants.
  std::vector<unsigned> Kills = {};

  void serialize(auto &Archive) {
    Archive(Own, Values, Asserted, IsInPlace, Kills);
  }
};

/// Whether an assertion can give \p Bytes as the value of \p Seen.
bool canExpect(const Observable &Seen, llvm::StringRef Bytes);
/// Whether the case of \p Own has a place for an assertion of \p Id.
bool hasPlaceFor(const Scenario &Own, ObservationId Id);

/// \p Bytes as a string literal of C.
std::string quotedForC(llvm::StringRef Bytes);

/// The insertions that make \p Added, in no order. A new case gets \p Name, and
/// stands under the \p Comment.
std::vector<TextEdit> insertionsFor(const Repertoire &All,
                                    const Addition &Added,
                                    const std::string &Name,
                                    const std::string &Comment);

} // namespace fep

#endif
