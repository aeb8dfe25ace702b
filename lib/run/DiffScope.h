// The mutants that `--diff` is about: those on changed lines, and those whose
// killers in the store's last whole run have all changed or gone.

#ifndef FEP_RUN_DIFFSCOPE_H
#define FEP_RUN_DIFFSCOPE_H

#include "change/Definitions.h"
#include "store/Store.h"
#include "llvm/ADT/StringSet.h"
#include <map>
#include <set>

namespace fep {

class DiffScope {
public:
  static llvm::Expected<DiffScope> since(const std::string &Revision,
                                         llvm::ArrayRef<std::string> Stores);

  /// A value for `--lines` that holds all of them, unless it would be too long.
  std::optional<std::string> lines() const;
  /// Learns which of the earlier tests are gone.
  llvm::Error learnTests(llvm::ArrayRef<Test> Today);

  bool contains(const Mutant &M) const;

private:
  llvm::Error findOrphans();

  /// By file.
  std::map<std::string, std::vector<LineRange>> Changed;
  std::unique_ptr<StoreReader> Earlier;
  /// Of that run's tests.
  llvm::BitVector IsDoubtful;
  /// The ids of the mutants that only those kill, and where they may be today.
  llvm::StringSet<> Orphans;
  std::map<std::string, std::set<unsigned>> OrphanLines;
};

} // namespace fep

#endif
