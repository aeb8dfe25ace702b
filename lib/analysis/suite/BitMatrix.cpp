#include "analysis/suite/BitMatrix.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/xxhash.h"

namespace fep {

using llvm::BitVector;

constexpr size_t Side = 64;
using Square = std::array<uint64_t, Side>;

/// Transposes a square of bits: swaps the two quarters off the diagonal, and
/// then does the same within each quarter.
static void mirror(Square &Words) {
  uint64_t Low = UINT32_MAX;
  for (size_t Half = Side / 2; Half > 0; Half /= 2, Low ^= Low << Half)
    for (size_t Top = 0; Top < Side; Top += 2 * Half)
      for (size_t Row = Top; Row < Top + Half; ++Row) {
        const uint64_t Differing =
            (Words[Row] >> Half ^ Words[Row + Half]) & Low;
        Words[Row] ^= Differing << Half;
        Words[Row + Half] ^= Differing;
      }
}

// Kill matrices have billions of bits, so this moves a square at a time.
void forEachColumn(size_t Height, size_t Width, RowGetter RowAt,
                   ColumnVisitor Visit) {
  const size_t Depth = llvm::divideCeil(Height, Side);
  std::vector<const uint64_t *> Rows;
  for (size_t Row = 0; Row < Height; ++Row)
    Rows.push_back(RowAt(Row).getData().data());
  BitVector Bits(Height);
  std::vector<uint32_t> Strip(Side * 2 * Depth);
  for (size_t Left = 0; Left < Width; Left += Side) {
    for (size_t Top = 0; Top < Height; Top += Side) {
      Square Words = {};
      for (size_t Row = Top; Row < std::min(Top + Side, Height); ++Row)
        Words[Row - Top] = Rows[Row][Left / Side];
      mirror(Words);
      for (size_t Column = 0; Column < Side; ++Column) {
        const size_t At = 2 * (Column * Depth + Top / Side);
        Strip[At] = Words[Column];
        Strip[At + 1] = Words[Column] >> Side / 2;
      }
    }
    for (size_t Column = Left; Column < std::min(Left + Side, Width);
         ++Column) {
      Bits.reset().setBitsInMask(Strip.data() + 2 * (Column - Left) * Depth);
      Visit(Column, Bits);
    }
  }
}

std::vector<BitVector> transpose(size_t Height, size_t Width, RowGetter RowAt) {
  std::vector<BitVector> Columns;
  Columns.reserve(Width);
  forEachColumn(Height, Width, RowAt, [&](size_t, const BitVector &Column) {
    Columns.push_back(Column);
  });
  return Columns;
}

uint64_t digest(const BitVector &Bits) {
  const llvm::ArrayRef<uint64_t> Words = Bits.getData();
  return llvm::xxh3_64bits({reinterpret_cast<const uint8_t *>(Words.data()),
                            Words.size() * sizeof(uint64_t)});
}

// Every x86-64 processor since 2008 has this instruction, but compilers do not
// assume it.
#ifdef __x86_64__
[[gnu::target("popcnt")]]
#endif
unsigned countCommon(const BitVector &A, const BitVector &B) {
  unsigned Count = 0;
  for (const auto [Left, Right] : llvm::zip(A.getData(), B.getData()))
    Count += std::popcount(Left & Right);
  return Count;
}

BitVector bitsAt(llvm::ArrayRef<unsigned> Positions, size_t Size) {
  BitVector Bits(Size);
  for (const unsigned Position : Positions)
    Bits.set(Position);
  return Bits;
}

std::vector<unsigned> positionsOf(const BitVector &Bits) {
  std::vector<unsigned> Positions;
  forEachBit(Bits, [&](unsigned Position) { Positions.push_back(Position); });
  return Positions;
}

BitVector cellsFrom(Verdict Least, llvm::ArrayRef<Verdict> Row) {
  constexpr size_t Width = 32;
  std::vector<uint32_t> Words(llvm::divideCeil(Row.size(), Width));
  const auto Pack = [&](size_t Word, size_t Cells) {
    uint32_t Bits = 0;
    for (size_t Cell = 0; Cell < Cells; ++Cell)
      Bits |= uint32_t{Row[Word * Width + Cell] >= Least} << Cell;
    Words[Word] = Bits;
  };
  // With a constant length this vectorizes, and it sees billions of cells.
  for (size_t Word = 0; Word < Row.size() / Width; ++Word)
    Pack(Word, Width);
  if (Row.size() % Width != 0)
    Pack(Words.size() - 1, Row.size() % Width);
  BitVector Bits(Row.size());
  Bits.setBitsInMask(Words.data());
  return Bits;
}

} // namespace fep
