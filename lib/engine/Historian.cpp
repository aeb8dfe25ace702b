#include "engine/Historian.h"

#include "support/Secrets.h"

namespace fep {

Historian::Historian(const Survey &Surveyed, const Assembly &Whole)
    : Subject(Whole.Subject) {
  for (const auto &[U, Key, Indices] :
       llvm::zip_equal(Surveyed.Units, Surveyed.Keys, Whole.Units)) {
    auto &OfProbes = Meanings[Key];
    for (const ComponentKind Kind : AllKinds)
      for (const auto [Probe, Local] : U.Witnesses[Kind]) {
        const ComponentRef Covered = {Kind, Indices.Components[Kind][Local]};
        OfProbes.resize(std::max<size_t>(OfProbes.size(), Probe + 1));
        OfProbes[Probe].push_back(Covered);
        if (llvm::is_contained(PairKinds, Kind) ||
            Kind == ComponentKind::Condition)
          OfProbes[Probe].push_back(Subject[Covered].Needs.front());
      }
  }
}

History Historian::of(const ReferenceRun &Reference) const {
  History Past;
  Past.Status = Reference.Run.Status;
  Past.OutputSize = Reference.Run.Output.size();
  Past.OutputDigest = digestOfOutput(Reference.Run.Output.view());
  Past.Steps = Reference.Steps;
  Past.Seconds = Reference.Run.WallSeconds;
  Past.SetAside = Reference.SetAside;
  Past.ByRunner = Reference.ByRunner;
  Past.Covered = Subject.noComponents();
  for (const auto &[Key, OfProbes] : Meanings) {
    const auto Probes = Reference.Probes.find(Key);
    if (Probes == Reference.Probes.end() || !Reference.SetAside.empty())
      continue;
    for (const unsigned Probe : Probes->second.set_bits())
      if (Probe < OfProbes.size())
        for (const auto [Kind, Index] : OfProbes[Probe])
          Past.Covered[Kind].set(Index);
  }
  return Past;
}

} // namespace fep
