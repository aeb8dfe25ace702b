#include "run/SparedFunctions.h"

#include "llvm/ADT/DenseSet.h"

namespace fep {

static bool callsSpared(const Survey &Surveyed, const ReferenceRun &Reference) {
  llvm::DenseSet<std::pair<llvm::StringRef, llvm::StringRef>> Called, Spared;
  for (const auto &[U, Key] : llvm::zip_equal(Surveyed.Units, Surveyed.Keys)) {
    const auto Probes = Reference.Probes.find(Key);
    if (Probes == Reference.Probes.end())
      continue;
    const std::vector<Component> &All = U.Components[ComponentKind::Function];
    for (const unsigned Index : U.Spared)
      Spared.insert({All[Index].Where.File, All[Index].Function});
    for (const auto [Probe, Index] : U.Witnesses[ComponentKind::Function])
      if (Probes->second[Probe])
        Called.insert({All[Index].Where.File, All[Index].Function});
  }
  return llvm::any_of(Called,
                      [&](const auto &Name) { return Spared.contains(Name); });
}

bool needsSparedFunction(const Survey &Surveyed) {
  return llvm::any_of(Surveyed.References, [&](const ReferenceRun &Reference) {
    return callsSpared(Surveyed, Reference);
  });
}

} // namespace fep
