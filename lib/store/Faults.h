// What becomes of a store's faults when more are added, or when a new run
// replaces the run that they belong to. No fault is dropped without a warning.

#ifndef FEP_STORE_FAULTS_H
#define FEP_STORE_FAULTS_H

#include "store/Store.h"
#include <map>

namespace fep {

/// The label under which a `Provenance::Basis` is sealed. Change the label
/// whenever the fields of a basis change.
inline constexpr llvm::StringLiteral BasisLabel = "b3";

/// The digests of the files that tests read. This is the first field of a
/// basis, so that the store can read it without the rest. See
/// lib/reuse/Inputs.h.
struct InputDigests {
  /// For every test, fep could see which files it reads.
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

/// Adds \p New to \p Faults. They replace any faults that came from the same
/// folder or matrix. Fails if two faults would have the same name.
llvm::Error addFaults(std::vector<Fault> &Faults, llvm::ArrayRef<Fault> New);

/// Returns the faults of \p Last, with the tests that reveal them numbered as
/// in \p Next. That needs the same program, the same input files, and that each
/// test ran as it did before. Otherwise it warns, and returns no faults.
std::vector<Fault> carryFaults(const Results &Last, const Results &Next);

} // namespace fep

#endif
