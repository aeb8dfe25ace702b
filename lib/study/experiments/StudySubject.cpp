#include "study/experiments/StudySubject.h"

#include "llvm/Support/xxhash.h"
#include <fmt/core.h>

namespace fep {

Draws StudySubject::drawsFor(llvm::ArrayRef<unsigned> Items) const {
  std::vector<Requirement> Requirements;
  for (const unsigned Index : Items)
    Requirements.push_back({Known.Items[Index].Tests});
  return {Requirements, Among};
}

Draws::Random randomFor(uint64_t Seed, llvm::StringRef Purpose,
                        uint64_t Round) {
  return Draws::Random(
      llvm::xxh3_64bits(fmt::format("{} {} {}", Seed, Round, Purpose.str())));
}

} // namespace fep
