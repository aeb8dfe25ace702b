// A vector of bits whose copies share their memory. Most mutants of a large
// program have the same killers as some other mutant.

#ifndef FEP_ANALYSIS_SUITE_SHAREDBITS_H
#define FEP_ANALYSIS_SUITE_SHAREDBITS_H

#include "llvm/ADT/BitVector.h"
#include <memory>

namespace fep {

/// The members mean what those of `llvm::BitVector` do. A change to one copy
/// leaves the others as they are.
class SharedBits {
public:
  SharedBits(llvm::BitVector Own)
      : Bits(std::make_shared<const llvm::BitVector>(std::move(Own))) {}

  operator const llvm::BitVector &() const { return *Bits; }

  bool any() const { return Bits->any(); }
  bool none() const { return Bits->none(); }
  unsigned count() const { return Bits->count(); }
  bool anyCommon(const llvm::BitVector &Other) const {
    return Bits->anyCommon(Other);
  }

  void operator&=(const llvm::BitVector &Kept) {
    if (Bits->test(Kept))
      *this = llvm::BitVector(*Bits) &= Kept;
  }

  void resize(unsigned Size) {
    if (Size == Bits->size())
      return;
    llvm::BitVector Own = *Bits;
    Own.resize(Size);
    *this = std::move(Own);
  }

private:
  std::shared_ptr<const llvm::BitVector> Bits;
};

} // namespace fep

#endif
