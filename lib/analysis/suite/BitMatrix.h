// Matrices of bits, as a vector of rows.

#ifndef FEP_ANALYSIS_SUITE_BITMATRIX_H
#define FEP_ANALYSIS_SUITE_BITMATRIX_H

#include "model/Test.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/BitVector.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include <bit>
#include <vector>

namespace fep {

using RowGetter = llvm::function_ref<const llvm::BitVector &(size_t Row)>;

/// The columns of \p Height rows, each of which has \p Width bits.
std::vector<llvm::BitVector> transpose(size_t Height, size_t Width,
                                       RowGetter RowAt);

inline std::vector<llvm::BitVector>
transpose(llvm::ArrayRef<llvm::BitVector> Rows, size_t Width) {
  return transpose(Rows.size(), Width,
                   [&](size_t Row) -> auto & { return Rows[Row]; });
}

/// Two that differ share one once in 2^64 times.
uint64_t digest(const llvm::BitVector &Bits);

/// Leaves the first row of each value, and returns how many rows had each.
std::vector<unsigned> makeDistinct(std::vector<llvm::BitVector> &Rows);

/// Several times as fast as `set_bits`.
void forEachBit(const llvm::BitVector &Bits, auto Visit) {
  unsigned First = 0;
  for (uint64_t Word : Bits.getData()) {
    for (; Word != 0; Word &= Word - 1)
      Visit(First + std::countr_zero(Word));
    First += std::numeric_limits<uint64_t>::digits;
  }
}

/// How many bits both have.
unsigned countCommon(const llvm::BitVector &A, const llvm::BitVector &B);

llvm::BitVector bitsAt(llvm::ArrayRef<unsigned> Positions, size_t Size);
std::vector<unsigned> positionsOf(const llvm::BitVector &Bits);

/// A bit for each cell, set if it is \p Least or nearer to a kill.
llvm::BitVector cellsFrom(Verdict Least, llvm::ArrayRef<Verdict> Row);

} // namespace fep

#endif
