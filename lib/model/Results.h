// What one run found, apart from its verdicts, which are too many to hold.

#ifndef FEP_MODEL_RESULTS_H
#define FEP_MODEL_RESULTS_H

#include "model/Origin.h"
#include "model/Program.h"
#include "model/Test.h"

namespace fep {

struct Results {
  Origin From;
  Program Subject;
  std::vector<Test> Tests;
  /// One for each of `Tests`.
  std::vector<History> Histories;
  /// Every cell was run, apart from those of tests that were set aside.
  bool Complete = true;

  bool takesPart(size_t TestIndex) const {
    return Histories[TestIndex].SetAside.empty();
  }

  bool operator==(const Results &) const = default;
};

/// The criterion whose `name` is \p Name.
std::optional<Criterion> criterionNamed(llvm::StringRef Name);

/// A digest of what \p T does, whatever its name and place in the pool.
uint64_t contentDigest(const Test &T);

} // namespace fep

#endif
