// Whereabouts tell a statement from the identical ones in its function.
//
// Ids number identical statements by their order, so adding or removing one
// renames the others. A mark or a baseline's entry therefore also stores its
// statement's whereabouts, and uses them to find that statement again.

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

  /// Identical statements form a *family*. This digest is like an id, but all
  /// members of the family share it.
  uint32_t Family = 0;
  /// The size of the family. Zero if the whereabouts are not known.
  uint16_t Members = 0;
  /// Digests of the conditions that the statement is under, and of the
  /// statements before and after it.
  uint16_t Guard = 0, Before = 0, After = 0;
  /// What tells this statement from every other member of its family.
  Distinction Unique = Distinction::None;

  bool isKnown() const { return Members > 0; }
  /// Returns these whereabouts with \p Part mixed into `Family`.
  Whereabouts with(llvm::StringRef Part) const;

  /// The whereabouts as one word, which is `-` if they are not known.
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
  /// The index of the match in `Today`, if there is one.
  std::optional<size_t> Found;
  /// There is no match because any of several identical statements could be
  /// meant.
  bool IsInDoubt = false;
};

/// Finds each of \p Earlier among \p Today, which may hold only some of the
/// program's mutants or components. An identity whose whereabouts are not known
/// is matched by its id.
std::vector<Recognition> recognize(llvm::ArrayRef<Identity> Earlier,
                                   llvm::ArrayRef<Identity> Today);

} // namespace fep

#endif
