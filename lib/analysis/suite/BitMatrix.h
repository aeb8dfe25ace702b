// Matrices of bits, as a vector of rows.

#ifndef FEP_ANALYSIS_SUITE_BITMATRIX_H
#define FEP_ANALYSIS_SUITE_BITMATRIX_H

#include "model/Test.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/BitVector.h"
#include "llvm/ADT/STLExtras.h"
#include <bit>
#include <vector>

namespace fep {

using RowGetter = llvm::function_ref<const llvm::BitVector &(size_t Row)>;

using ColumnVisitor =
    llvm::function_ref<void(size_t Index, const llvm::BitVector &Column)>;

/// Visits the columns of \p Height rows, each of which has \p Width bits.
void forEachColumn(size_t Height, size_t Width, RowGetter RowAt,
                   ColumnVisitor Visit);

/// The columns that `forEachColumn` visits.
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

/// Calls \p Visit with the position of each bit that is set in both \p A and \p
/// B.
void forEachCommonBit(const llvm::BitVector &A, const llvm::BitVector &B,
                      auto Visit) {
  unsigned First = 0;
  for (const auto [Left, Right] : llvm::zip(A.getData(), B.getData())) {
    for (uint64_t Word = Left & Right; Word != 0; Word &= Word - 1)
      Visit(First + std::countr_zero(Word));
    First += std::numeric_limits<uint64_t>::digits;
  }
}

/// Calls \p Visit with the position of each set bit. This is several times as
/// fast as `set_bits`.
void forEachBit(const llvm::BitVector &Bits, auto Visit) {
  forEachCommonBit(Bits, Bits, Visit);
}

/// How many bits are set in both \p A and \p B.
unsigned countCommon(const llvm::BitVector &A, const llvm::BitVector &B);

llvm::BitVector bitsAt(llvm::ArrayRef<unsigned> Positions, size_t Size);
std::vector<unsigned> positionsOf(const llvm::BitVector &Bits);

/// A bit for each cell of \p Row, set if its verdict is \p Least or higher.
llvm::BitVector cellsFrom(Verdict Least, llvm::ArrayRef<Verdict> Row);

} // namespace fep

#endif
