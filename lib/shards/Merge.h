// Joins the stores of a run's shards.

#ifndef FEP_SHARDS_MERGE_H
#define FEP_SHARDS_MERGE_H

#include "store/Store.h"

namespace fep {

class Shards {
public:
  /// Fails unless \p Stores are all the shards of one run, each once.
  static llvm::Expected<Shards> check(llvm::ArrayRef<std::string> Stores);

  /// Writes the whole run to \p Out. Only one shard is in memory at a time.
  llvm::Error mergeInto(StoreWriter &Out) const;

private:
  std::vector<std::string> Stores;
  /// The results of the first shard, changed to describe the whole run.
  Results Whole;
};

} // namespace fep

#endif
