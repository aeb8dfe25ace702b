#include "model/LateChoice.h"

#include "model/Perturbation.h"
#include "model/PlaceFilter.h"
#include "model/UnitSample.h"
#include "llvm/ADT/StringMap.h"

namespace fep {
namespace {

class LateChooser {
public:
  LateChooser(Unit &U, const Choice &Wanted)
      : U(U), Wanted(Wanted), Filter(Wanted), Sample(Wanted),
        Withheld(U.Chosen.Withheld) {
    for (const Operator Op : Wanted.Operators)
      Operators[name(Op)] = Op;
  }

  void run() {
    // A definition's offers that were excluded come first in the list, and
    // those that could not be placed after those of all definitions.
    std::ranges::stable_sort(U.Chosen.Withheld, {}, &WithheldOffer::Definition);
    for (unsigned Each = 0; Each < U.Chosen.Functions.size(); ++Each)
      offerDefinition(Each);
    keepSample();
    U.Chosen.Unmatched = Filter.unmatched();
  }

private:
  struct Offered {
    unsigned Definition = 0;
    /// The mutant's index, unless it could not be placed.
    std::optional<unsigned> Index;
  };

  void offerDefinition(unsigned Definition) {
    FunctionCounts &Counts = U.Chosen.Functions[Definition];
    const uint64_t End = Next + std::exchange(Counts.Eligible, 0);
    Counts.Excluded = {};
    for (;; ++Next) {
      for (; !Withheld.empty() && Withheld.front().Definition == Definition &&
             Withheld.front().Before <= Next;
           Withheld = Withheld.drop_front())
        offerWithheld(Withheld.front());
      if (Next == End)
        break;
      offer(U.Mutants[Next], {Definition, Next});
    }
    Sample.endFunction(Counts);
  }

  void offerWithheld(const WithheldOffer &Each) {
    if (!Each.Why)
      return offer(Each.What, {Each.Definition, std::nullopt});
    U.Chosen.Functions[Each.Definition]
        .Excluded[Filter.excludes(Each.What.Where, Each.What.Function)
                      .value_or(*Each.Why)] += Each.Count;
  }

  void offer(const Mutant &M, Offered Which) {
    FunctionCounts &Counts = U.Chosen.Functions[Which.Definition];
    if (const auto Why = Filter.excludes(M.Where, M.Function))
      ++Counts.Excluded[*Why];
    else if (Wanted.ExcludedKinds.contains(M.Kind))
      ++Counts.Excluded[Exclusion::Kind];
    else
      Sample.offer(Operators.lookup(M.Operator), keyOf(M.Id), M.Owner, Counts,
                   [&] { return Which; });
  }

  void keepSample() {
    std::vector<Mutant> All = std::exchange(U.Mutants, {});
    std::vector<unsigned> Places(All.size(), Assembly::Dropped);
    for (const auto &Kept : Sample.take(U.Chosen)) {
      const auto [Definition, Index] = Kept.Item;
      if (!Index) {
        --U.Chosen.Functions[Definition].Eligible;
        continue;
      }
      Places[*Index] = U.Mutants.size();
      U.Mutants.push_back(std::move(All[*Index]));
    }
    for (unsigned &Index : U.VariantMutants)
      Index = std::min<size_t>(Places[Index], U.Mutants.size());
  }

  Unit &U;
  const Choice &Wanted;
  PlaceFilter Filter;
  UnitSample<Offered> Sample;
  llvm::StringMap<Operator> Operators;
  /// The withheld offers that are still to come, and the next mutant.
  llvm::ArrayRef<WithheldOffer> Withheld;
  unsigned Next = 0;
};

} // namespace

/// The settings of \p Wanted that leave mutants out and need no compiler.
static Settings lateSettings(const Choice &Wanted) {
  Settings Late = Wanted.Given;
  std::erase_if(Late, [&](const auto &Setting) {
    // Only the syntax tree shows calls. A mutant in a call counts under its
    // kind if that is excluded too, so the compiler must then know both.
    if (Setting.first == "exclude-kinds")
      return !Wanted.ExcludedCalls.empty();
    return !llvm::is_contained({"files", "exclude-files", "functions",
                                "exclude-functions", "lines", "exclude-lines",
                                "sample", "per-statement"},
                               Setting.first);
  });
  return Late;
}

Settings compiledSettings(const Choice &Wanted) {
  Settings Compiled = Wanted.Given;
  for (const auto &Setting : lateSettings(Wanted))
    Compiled.erase(Setting.first);
  // Apart from the samples, only the values of perturbations use the seed.
  if (llvm::none_of(Wanted.Operators, [](Operator Op) {
        return name(Op) == PerturbationOperator;
      }))
    Compiled.erase("seed");
  return Compiled;
}

bool narrowsLate(const Choice &Wanted) { return !lateSettings(Wanted).empty(); }

void chooseLate(Unit &U, const Choice &Wanted) { LateChooser(U, Wanted).run(); }

} // namespace fep
