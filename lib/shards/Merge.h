// Joins the stores of a run's shards.

#ifndef FEP_SHARDS_MERGE_H
#define FEP_SHARDS_MERGE_H

#include "store/Store.h"

namespace fep {

class Shards {
public:
  /// Fails unless \p Stores are all the shards of one run, each once.
  static llvm::Expected<Shards> check(llvm::ArrayRef<std::string> Stores);

  /// One shard is in memory at a time.
  llvm::Error mergeInto(StoreWriter &Out) const;

private:
  std::vector<std::string> Stores;
  /// The first shard's, made that of the whole.
  Results Whole;
};

} // namespace fep

#endif
