// A store's results with their tally, which is where most commands start.

#ifndef FEP_FEP_MEASURED_H
#define FEP_FEP_MEASURED_H

#include "adequacy/Tally.h"
#include "common/CommonOptions.h"
#include "store/Store.h"

namespace fep {

struct Measured {
  std::unique_ptr<StoreReader> Store;
  Tally Counts;

  /// Tallies the tests that the file \p Suite names, or all if it is "".
  static llvm::Expected<Measured> open(const CommonOptions &Common,
                                       const std::string &Suite = "");

  const Results &run() const { return Store->results(); }
  const Program &subject() const { return run().Subject; }
};

/// Opens the store, and warns if its run is not complete.
llvm::Expected<std::unique_ptr<StoreReader>>
openStore(const CommonOptions &Common);

/// The names of the criteria that histories record.
std::vector<std::string> coverageNames();

} // namespace fep

#endif
