// A store's results with their tally, which is where most commands start.

#ifndef FEP_FEP_MEASURED_H
#define FEP_FEP_MEASURED_H

#include "adequacy/Equivalents.h"
#include "adequacy/Tally.h"
#include "common/CommonOptions.h"
#include "store/Store.h"

namespace fep {

struct Measured {
  std::unique_ptr<StoreReader> Store;
  Tally Counts;
  Equivalents Alike;

  /// Tallies the tests that the file \p Suite names, or all if it is "".
  /// Applies the marks, and warns of those that a test refutes.
  static llvm::Expected<Measured> open(const CommonOptions &Common,
                                       const std::string &Suite = "");
  /// The same for a store that the caller has opened.
  static llvm::Expected<Measured>
  of(llvm::Expected<std::unique_ptr<StoreReader>> Opened,
     const CommonOptions &Common, const std::string &Suite = "");

  const Results &run() const { return Store->results(); }
  const Program &subject() const { return run().Subject; }
};

/// Opens the store, and warns if its run is not complete.
llvm::Expected<std::unique_ptr<StoreReader>>
openStore(const CommonOptions &Common);

/// Each test's verdict on the mutant at \p Index.
llvm::Expected<std::vector<Verdict>> readColumn(StoreReader &Store,
                                                size_t Index);

/// The one mutant or mark whose id starts with \p Prefix, of four digits or
/// more, if any does.
template <typename Item>
llvm::Expected<std::optional<size_t>> findById(const std::vector<Item> &Items,
                                               const std::string &Prefix) {
  constexpr size_t Shortest = 4;
  std::vector<size_t> Found;
  for (size_t Index = 0; Index < Items.size(); ++Index)
    if (Prefix.size() >= Shortest && Items[Index].Id.starts_with(Prefix))
      Found.push_back(Index);
  if (Found.size() > 1)
    return badInput(std::to_string(Found.size()) +
                        " mutants' ids start with '" + Prefix + "'",
                    {"give more of the id"});
  return Found.empty() ? std::nullopt : std::optional(Found.front());
}

/// The names of the criteria that histories record.
std::vector<std::string> coverageNames();

} // namespace fep

#endif
