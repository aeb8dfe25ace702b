// What becomes of a store's faults when more are added, or a run replaces
// theirs. None is lost without a word.

#ifndef FEP_STORE_FAULTS_H
#define FEP_STORE_FAULTS_H

#include "store/Store.h"
#include <map>

namespace fep {

/// The label of a sealed `Provenance::Basis`. It changes with any field of
/// that.
inline constexpr llvm::StringLiteral BasisLabel = "b3";

/// The first field of a basis. See lib/reuse/Inputs.h.
struct InputDigests {
  /// What every test reads was seen.
  bool AreKnown = false;
  /// By portable path.
  std::map<std::string, uint64_t> ByPath = {};

  void serialize(auto &Archive) { Archive(AreKnown, ByPath); }
};

/// A finished run that no other process can replace.
struct LockedStore {
  std::unique_ptr<StoreWriter> Writer;
  std::unique_ptr<StoreReader> Reader;

  static llvm::Expected<LockedStore> open(const std::string &Folder);
};

/// Adds \p New to \p Faults, in place of those from the same sources. Fails if
/// two would have one name.
llvm::Error addFaults(std::vector<Fault> &Faults, llvm::ArrayRef<Fault> New);

/// The faults of \p Last over the tests of \p Next, if the program and the
/// files that they read are the same, and each ran as it did before. Otherwise
/// none, and a warning.
std::vector<Fault> carryFaults(const Results &Last, const Results &Next);

} // namespace fep

#endif
