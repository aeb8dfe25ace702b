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

/// A hash of \p Bits. Two different vectors have the same hash once in 2^64
/// times.
uint64_t digest(const llvm::BitVector &Bits);

/// Removes each row that equals an earlier one. Returns, for each row that is
/// left, how many rows had its value.
std::vector<unsigned> makeDistinct(std::vector<llvm::BitVector> &Rows);

/// Calls \p Visit with the position of each set bit. This is several times as
/// fast as `set_bits`.
void forEachBit(const llvm::BitVector &Bits, auto Visit) {
  unsigned First = 0;
  for (uint64_t Word : Bits.getData()) {
    for (; Word != 0; Word &= Word - 1)
      Visit(First + std::countr_zero(Word));
    First += std::numeric_limits<uint64_t>::digits;
  }
}

/// How many bits are set in both \p A and \p B.
unsigned countCommon(const llvm::BitVector &A, const llvm::BitVector &B);

llvm::BitVector bitsAt(llvm::ArrayRef<unsigned> Positions, size_t Size);
std::vector<unsigned> positionsOf(const llvm::BitVector &Bits);

/// A bit for each cell of \p Row, set if its verdict is \p Least or higher.
llvm::BitVector cellsFrom(Verdict Least, llvm::ArrayRef<Verdict> Row);

} // namespace fep

#endif
