// Makes a file of tests play takes, and speaks with the result. contract/take.h
// has the formats, and player.h the code that is added.

#ifndef FEP_GENERATE_SCENARIO_PLAYING_H
#define FEP_GENERATE_SCENARIO_PLAYING_H

#include "generate/scenario/Take.h"
#include "llvm/Support/Error.h"

namespace fep {

/// Removes the scenarios of \p File that do not compile apart from their cases.
llvm::Error dropUnplayable(TestFile &File);

/// The file at \p Index, with the code that plays its scenarios.
llvm::Expected<SourceFile> withPlayer(const Repertoire &All, size_t Index);
/// Text that only a program with that file's player holds.
std::string signOfPlayer(size_t Index);

/// \p Flags are `fep_take_flag`s.
Input inputOf(const Repertoire &All, const Take &Own, unsigned Flags = 0);
Take takeOf(const Repertoire &All, const Input &Encoded);

struct Observations {
  /// The bytes of each, in the order in which they were made.
  std::vector<std::pair<ObservationId, std::string>> Made;
  /// The take came to its end.
  bool IsWhole = false;
};

/// A mutant may have garbled \p Output.
Observations readObservations(llvm::StringRef Output);

/// The number in the \p Bytes of an observation or a value.
template <typename Number> Number numberIn(llvm::StringRef Bytes) {
  Number Value = 0;
  std::memcpy(&Value, Bytes.data(), std::min(sizeof Value, Bytes.size()));
  return Value;
}

} // namespace fep

#endif
