// Seeded samples of mutants.
//
// Each mutant has a rank that depends only on the seed and on the mutant's own
// key, and a sample takes the lowest ranks. So every tool and every unit takes
// the same mutants, a larger sample holds every smaller one, and an edit of the
// source does not reshuffle the sample.

#ifndef FEP_MODEL_SAMPLING_H
#define FEP_MODEL_SAMPLING_H

#include "llvm/Support/xxhash.h"
#include <algorithm>
#include <cstdint>
#include <vector>

namespace fep {

/// The stages of sampling. Each has ranks of its own; otherwise a later stage
/// would undo the proportions of an earlier one.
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

/// Keeps the lowest-ranked items of a stream, and needs memory only for those.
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

  /// \p Room is how many items to keep, and is at least 1.
  explicit Lowest(uint64_t Room) : Room(Room) {}

  /// \p Make builds the item. It is called only if the item ranks among the
  /// lowest so far.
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
  /// The highest rank that is kept. Valid only once an item has been left out.
  uint64_t cutoff() const { return Kept.front().Rank; }

  /// Returns the kept entries, sorted by position.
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
