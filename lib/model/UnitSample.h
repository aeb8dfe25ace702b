// Samples a unit's mutants while they are being made, so that memory is needed
// only for those that are kept.

#ifndef FEP_MODEL_UNITSAMPLE_H
#define FEP_MODEL_UNITSAMPLE_H

#include "model/Choice.h"
#include "model/Sampling.h"
#include "model/Unit.h"

namespace fep {

template <typename T> class UnitSample {
public:
  explicit UnitSample(const Choice &Wanted)
      : Wanted(Wanted),
        IsBoundByLimit(Wanted.Count == 0 || Wanted.Count > Wanted.Limit),
        Kept(IsBoundByLimit ? Wanted.Limit : Wanted.Count) {}

  /// Offers one mutant. \p Make builds the item that stands for the mutant, and
  /// is called only if the mutant may be kept.
  void offer(Operator Op, uint64_t Key, std::optional<unsigned> Owner,
             FunctionCounts &Counts, auto Make) {
    const auto Own = Wanted.PercentByOperator.find(Op);
    const double Percent =
        Own == Wanted.PercentByOperator.end() ? Wanted.Percent : Own->second;
    if (!isInPercentage(Key, Wanted.Seed, Percent))
      ++Counts.Excluded[Exclusion::Sample];
    else if (Wanted.PerStatement == 0)
      admit(Key, Position++, Counts, Make);
    else
      ByStatement.try_emplace(Owner, Wanted.PerStatement)
          .first->second.offer(rankOf(Key, Wanted.Seed, Draw::PerStatement),
                               Position++,
                               [&] { return std::pair(Key, Make()); });
  }

  void endFunction(FunctionCounts &Counts) {
    for (auto &[Owner, Members] : std::exchange(ByStatement, {})) {
      Counts.Excluded[Exclusion::PerStatement] += Members.leftOut();
      for (auto &Member : Members.take())
        admit(Member.Item.first, Member.Position, Counts,
              [&] { return std::move(Member.Item.second); });
    }
  }

  bool passedLimit() const { return IsBoundByLimit && Kept.leftOut() > 0; }

  /// Returns the kept mutants, in the order in which they were offered. Notes
  /// in \p How what the sample of the whole program needs to know.
  std::vector<typename Lowest<T>::Entry> take(Selection &How) {
    How.Options = Wanted.options();
    How.Seed = Wanted.Seed;
    How.Count = Wanted.Count;
    How.PerStatement = Wanted.PerStatement;
    How.PassedLimit = passedLimit();
    if (Kept.leftOut() > 0)
      How.Cutoff = Kept.cutoff();
    return Kept.take();
  }

private:
  void admit(uint64_t Key, uint64_t At, FunctionCounts &Counts, auto Make) {
    ++Counts.Eligible;
    Kept.offer(rankOf(Key, Wanted.Seed, Draw::Count), At, Make);
  }

  const Choice &Wanted;
  bool IsBoundByLimit;
  Lowest<T> Kept;
  std::map<std::optional<unsigned>, Lowest<std::pair<uint64_t, T>>> ByStatement;
  uint64_t Position = 0;
};

} // namespace fep

#endif
