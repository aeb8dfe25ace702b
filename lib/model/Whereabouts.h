// What tells a statement from identical ones in its function.
//
// Ids number identical statements by their order, so one that is added or
// removed renames the others. A mark or a baseline's entry therefore also has
// its statement's whereabouts, by which it finds that statement again.

#ifndef FEP_MODEL_WHEREABOUTS_H
#define FEP_MODEL_WHEREABOUTS_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include <optional>
#include <string>
#include <vector>

namespace fep {

struct Whereabouts {
  enum class Distinction : uint8_t { None, ByNeighbours, ByGuard };

  /// Like an id, but the same in all of the identical statements.
  uint32_t Family = 0;
  /// How many of those there are. Zero if nothing is known.
  uint16_t Members = 0;
  /// Digests of the conditions that the statement is under, and of the
  /// statements before and after it.
  uint16_t Guard = 0, Before = 0, After = 0;
  /// What none of the others shares with it.
  Distinction Unique = Distinction::None;

  bool isKnown() const { return Members > 0; }
  /// The same place, with \p Part added to the family's name.
  Whereabouts with(llvm::StringRef Part) const;

  /// One word, which is `-` if nothing is known.
  std::string text() const;
  static std::optional<Whereabouts> parse(llvm::StringRef Word);

  void serialize(auto &Archive) {
    Archive(Family, Members, Guard, Before, After, Unique);
  }
  bool operator==(const Whereabouts &) const = default;
};

/// A mutant or a component, as one run knows it.
struct Identity {
  llvm::StringRef Id;
  Whereabouts Place;
};

struct Recognition {
  /// An index among today's.
  std::optional<size_t> Found;
  /// There are identical statements, and any of them could be meant.
  bool IsInDoubt = false;
};

/// Finds each of \p Earlier among \p Today, which may be only part of the
/// program's. One whose whereabouts are not known goes by its id.
std::vector<Recognition> recognize(llvm::ArrayRef<Identity> Earlier,
                                   llvm::ArrayRef<Identity> Today);

} // namespace fep

#endif
