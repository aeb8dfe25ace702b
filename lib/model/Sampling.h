// Seeded samples of mutants.
//
// Each mutant has a rank that depends on the seed and on its own key alone, and
// a sample takes the lowest. So every tool and unit takes the same ones, a
// larger sample holds every smaller one, and an edit does not reshuffle it.

#ifndef FEP_MODEL_SAMPLING_H
#define FEP_MODEL_SAMPLING_H

#include "llvm/Support/xxhash.h"
#include <algorithm>
#include <cstdint>
#include <vector>

namespace fep {

/// Each has ranks of its own, or a later one would undo an earlier one's
/// proportions.
enum class Draw : uint8_t { Percentage, PerStatement, Count };

inline uint64_t rankOf(uint64_t Key, uint64_t Seed, Draw For) {
  const uint64_t Words[] = {Key, Seed, static_cast<uint64_t>(For)};
  return llvm::xxh3_64bits(
      {reinterpret_cast<const uint8_t *>(Words), sizeof Words});
}

inline bool isInPercentage(uint64_t Key, uint64_t Seed, double Percent) {
  const uint64_t Rank = rankOf(Key, Seed, Draw::Percentage);
  return static_cast<double>(Rank >> 11) * 0x1p-53 < Percent / 100;
}

/// Keeps the lowest ranked of a stream, in memory for those alone.
template <typename T> class Lowest {
public:
  struct Entry {
    uint64_t Rank;
    /// Breaks ties, and orders the result.
    uint64_t Position;
    T Item;

    bool operator<(const Entry &Other) const {
      return Rank != Other.Rank ? Rank < Other.Rank : Position < Other.Position;
    }
  };

  /// \p Room is at least 1.
  explicit Lowest(uint64_t Room) : Room(Room) {}

  /// \p Make gives the item, and is called only if that is kept for now.
  void offer(uint64_t Rank, uint64_t Position, auto Make) {
    if (++Offered <= Room) {
      Kept.push_back({Rank, Position, Make()});
      return;
    }
    if (Offered == Room + 1)
      std::make_heap(Kept.begin(), Kept.end());
    if (!(Entry{Rank, Position, {}} < Kept.front()))
      return;
    std::pop_heap(Kept.begin(), Kept.end());
    Kept.back() = {Rank, Position, Make()};
    std::push_heap(Kept.begin(), Kept.end());
  }

  uint64_t leftOut() const { return Offered - std::min(Offered, Room); }
  /// The highest rank that is kept, once any was left out.
  uint64_t cutoff() const { return Kept.front().Rank; }

  /// By position.
  std::vector<Entry> take() {
    std::ranges::sort(Kept, {}, &Entry::Position);
    return std::move(Kept);
  }

private:
  uint64_t Room;
  uint64_t Offered = 0;
  std::vector<Entry> Kept;
};

} // namespace fep

#endif
