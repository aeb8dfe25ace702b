#include "analysis/adequacy/Coverage.h"

#include "llvm/ADT/STLExtras.h"
#include <queue>
#include <set>

namespace fep {

std::vector<ComponentRef> requirementsOf(const Criterion &Wanted,
                                         const Program &Subject,
                                         const Infeasibles &Excluded) {
  std::vector<ComponentRef> All = Subject.components(Wanted.Kinds);
  if (Wanted.WantsSomeUse) {
    std::set<ComponentRef> Served;
    for (const ComponentRef Pair : All)
      if (!Excluded.contains(Pair))
        Served.insert(Subject[Pair].Needs.front());
    // A definition with no feasible pair of the wanted kind must have some
    // other use covered. The definition itself stands for that, since it is
    // covered when any of its pairs is.
    std::set<ComponentRef> Unserved;
    for (const ComponentRef Pair : Subject.components(PairKinds))
      if (const ComponentRef Source = Subject[Pair].Needs.front();
          Pair.Kind != Wanted.Kinds.front() && !Served.contains(Source))
        Unserved.insert(Source);
    llvm::append_range(All, Unserved);
  }
  if (Wanted.WantsSomeUse || Wanted.Kinds.size() > 1)
    llvm::stable_sort(All, [&](ComponentRef A, ComponentRef B) {
      return Subject[A].Where < Subject[B].Where;
    });
  return All;
}

Score scoreOf(llvm::ArrayRef<ComponentRef> Requirements, const Tally &Counts,
              const Infeasibles &Excluded) {
  Score Result = {Requirements.size()};
  for (const ComponentRef Which : Requirements) {
    Result.Covered += Counts.covers(Which) ? 1 : 0;
    Result.Excluded += Excluded.contains(Which) ? 1 : 0;
  }
  return Result;
}

llvm::StringRef requirementStatus(ComponentRef Which, const Tally &Counts,
                                  const Infeasibles &Excluded) {
  if (Counts.covers(Which))
    return "covered";
  if (!Excluded.contains(Which))
    return "uncovered";
  return Excluded.markOn(Which) ? "infeasible" : "unreachable";
}

namespace {

/// Works out what else a test must cover if it covers one component. A
/// component is *settled* once it is covered, or is implied by a gap that was
/// chosen.
class Implications {
public:
  Implications(const Program &Subject, const Tally &Counts)
      : Subject(Subject), IsSettled(Subject.noComponents()) {
    for (const ComponentRef Which : Subject.components(AllKinds)) {
      const std::optional<ComponentRef> Guard = Subject[Which].guard();
      if (Counts.covers(Which))
        settled(Which) = true;
      else if (Guard && Subject[Which].IsCertain)
        Certain[*Guard].push_back(Which);
    }
  }

  llvm::BitVector::reference settled(ComponentRef Which) {
    return IsSettled[Which.Kind][Which.Index];
  }

  /// Settles \p First and all that it implies. Returns the components that were
  /// not settled before.
  std::vector<ComponentRef> settle(ComponentRef First) {
    std::vector<ComponentRef> Found;
    const auto Reach = [&](llvm::ArrayRef<ComponentRef> Some) {
      for (const ComponentRef Which : Some)
        if (!settled(Which)) {
          settled(Which) = true;
          Found.push_back(Which);
        }
    };
    Reach(First);
    for (size_t Done = 0; Done < Found.size();) {
      const ComponentRef Which = Found[Done++];
      Reach(Subject[Which].Needs);
      if (const auto Behind = Certain.find(Which); Behind != Certain.end())
        Reach(Behind->second);
    }
    return Found;
  }

  void undo(llvm::ArrayRef<ComponentRef> Settled) {
    for (const ComponentRef Which : Settled)
      settled(Which) = false;
  }

private:
  const Program &Subject;
  PerKind<llvm::BitVector> IsSettled;
  /// By a guard, the components that are covered whenever that guard is.
  std::map<ComponentRef, std::vector<ComponentRef>> Certain;
};

} // namespace

std::vector<Gap> rankGaps(llvm::ArrayRef<ComponentRef> Requirements,
                          const Program &Subject, const Tally &Counts,
                          const Infeasibles &Excluded) {
  PerKind<llvm::BitVector> IsGap = Subject.noComponents();
  // A gain never grows, so the last one worked out is a bound on it.
  std::priority_queue<std::pair<size_t, ptrdiff_t>> Bounds;
  for (const auto [Index, Which] : llvm::enumerate(Requirements))
    if (!Counts.covers(Which) && !Excluded.contains(Which)) {
      IsGap[Which.Kind].set(Which.Index);
      Bounds.emplace(SIZE_MAX, -static_cast<ptrdiff_t>(Index));
    }
  const auto Closes = [&](ComponentRef R) {
    return IsGap[R.Kind].test(R.Index);
  };

  Implications Given(Subject, Counts);
  std::vector<Gap> Leaders, Followers;
  while (!Bounds.empty()) {
    const auto [Bound, Earliness] = Bounds.top();
    Bounds.pop();
    const ComponentRef Which = Requirements[-Earliness];
    const std::vector<ComponentRef> Settled = Given.settle(Which);
    if (Settled.empty())
      continue;
    if (const size_t Gain = llvm::count_if(Settled, Closes); Gain < Bound) {
      Given.undo(Settled);
      Bounds.emplace(Gain, Earliness);
      continue;
    }
    Leaders.push_back({Which, Bound - 1});
    for (const ComponentRef Other : llvm::drop_begin(Settled))
      if (Closes(Other))
        Followers.push_back({Other, 0, Which});
  }
  llvm::append_range(Leaders, Followers);
  return Leaders;
}

} // namespace fep
