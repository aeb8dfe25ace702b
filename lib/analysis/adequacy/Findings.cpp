#include "analysis/adequacy/Findings.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/Sequence.h"
#include <map>
#include <set>
#include <tuple>

namespace fep {

static ComponentRef statementAt(size_t Index) {
  return {ComponentKind::Statement, static_cast<unsigned>(Index)};
}

llvm::StringRef name(Weakness W) {
  return WeaknessNames[static_cast<size_t>(W)];
}

static bool isInMacro(const Mutant &M) {
  return M.Written && !M.Written->Macro.empty();
}

std::string foldingKey(const Mutant &M) {
  if (!M.Written || M.Through)
    return M.Id;
  std::string Key = M.Written->Where.File;
  for (const TextEdit &Edit : M.Written->Edits)
    Key += '\0' + std::to_string(Edit.Offset) + ' ' +
           std::to_string(Edit.Length) + ' ' + Edit.Text;
  return Key;
}

llvm::BitVector livingMutants(const Program &Subject, const Tally &Counts,
                              const Infeasibles &Excluded) {
  llvm::BitVector Living;
  for (const auto &[Index, M] : llvm::enumerate(Subject.Mutants))
    Living.push_back(isAlive(Counts.fate(Index)) &&
                     !(M.Owner && Excluded.contains(statementAt(*M.Owner))));
  return Living;
}

static void chooseSurvivor(Finding &Found, llvm::ArrayRef<size_t> Living,
                           const Estimate &E, const Program &Subject,
                           const Tally &Counts) {
  // Ranks the survivors. The nearer a mutant came to a kill, and the more
  // often, the less likely it is to be equivalent. A deletion, or else a short
  // change, is the easiest to grasp. Two deletions mislead, though: an emptied
  // block is about other statements too, and C does not say what a function
  // gives that has lost its `return`.
  const auto Interest = [&](size_t Index) {
    const Mutant &M = Subject.Mutants[Index];
    const bool Deletes = M.Replacement == ";";
    const bool Misleads =
        M.Replacement == "{}" || (Deletes && M.Original.starts_with("return") &&
                                  M.Original != "return;");
    return std::tuple(
        M.Kind == MutantKind::None, !isInMacro(M), !Misleads,
        remedyFor(Index, Counts) == E.Lacks, Counts.furthest(Index), Deletes,
        Counts.trials(Index).Infections, -std::ssize(M.Replacement));
  };
  for (const size_t Index : Living) {
    if (Counts.fate(Index) != Fate::Survived)
      continue;
    Found.Folded += Found.Survivor ? 1 : 0;
    if (!Found.Survivor || Interest(Index) > Interest(*Found.Survivor))
      Found.Survivor = Index;
  }
  if (!Living.empty() && llvm::none_of(Living, [&](size_t Index) {
        return Subject.Mutants[Index].Kind == MutantKind::None;
      }))
    Found.Kind = Subject.Mutants[Found.Survivor.value_or(Living.front())].Kind;
}

static std::optional<ComponentRef>
barrierOf(size_t Statement, const Program &Subject, const Tally &Counts) {
  std::optional<ComponentRef> Barrier;
  for (std::optional<ComponentRef> Guard =
           Subject.statements()[Statement].guard();
       Guard && !Counts.covers(*Guard); Guard = Subject[*Guard].guard())
    Barrier = Guard;
  // If the barrier's decision is uncovered too, several ways lead to it and the
  // tests take none. No single barrier is to blame.
  if (Barrier)
    if (const auto Decision =
            Subject[*Barrier].needed(ComponentKind::Statement);
        Decision && !Counts.covers(statementAt(*Decision)))
      return std::nullopt;
  return Barrier;
}

/// Joins uncovered statements, in source order, into gaps. Returns how many
/// mutants each finding stands for.
static std::map<size_t, size_t> joinGaps(std::vector<Finding> &Findings,
                                         const Program &Subject,
                                         const Tally &Counts) {
  std::map<size_t, size_t> Mutants;
  std::map<ComponentRef, Finding *> ByBarrier;
  Finding *FirstAdjacent = nullptr;
  // Uncovered statements are adjacent if no covered one lies between them.
  // Those with no living mutant make no difference.
  const auto Continues = [&](size_t First, size_t Last) {
    return Subject.statements()[First].Function ==
               Subject.statements()[Last].Function &&
           llvm::none_of(llvm::seq(First, Last), [&](size_t Each) {
             return Counts.covers(statementAt(Each));
           });
  };
  size_t LastAdjacent = 0;
  for (Finding &Found : Findings) {
    Mutants[Found.Statement] = Found.Living;
    if (Found.Is != Weakness::Uncovered)
      continue;
    Found.Barrier = barrierOf(Found.Statement, Subject, Counts);
    if (!Found.Barrier &&
        !Continues(std::exchange(LastAdjacent, Found.Statement),
                   Found.Statement))
      FirstAdjacent = nullptr;
    Finding *&First = Found.Barrier ? ByBarrier[*Found.Barrier] : FirstAdjacent;
    if (!First) {
      First = &Found;
      continue;
    }
    Found.Follows = true;
    ++First->Followers;
    Mutants[First->Statement] += Found.Living;
    if (Found.Kind == MutantKind::None)
      First->Kind = MutantKind::None;
  }
  return Mutants;
}

/// Joins the findings whose survivors are the same change to a macro. The worst
/// of them leads the others.
static void foldExpansions(std::vector<Finding> &Findings,
                           const Program &Subject) {
  std::map<std::string, Finding *> Leaders;
  for (Finding &Found : Findings) {
    if (!Found.Survivor || Found.Is == Weakness::Uncovered)
      continue;
    const auto [Leader, IsNew] = Leaders.try_emplace(
        foldingKey(Subject.Mutants[*Found.Survivor]), &Found);
    Found.Follows = !IsNew;
    Leader->second->Followers += !IsNew;
  }
}

static Weakness weaknessOf(const Estimate &E, size_t Living) {
  if (E.State == Status::Uncovered)
    return Weakness::Uncovered;
  if (Living == 0)
    return Weakness::Short;
  return E.Survivors == E.Mutants && E.State != Status::NotRun
             ? Weakness::Unobserved
             : Weakness::Survivors;
}

std::vector<Finding> rankFindings(const Program &Subject, const Tally &Counts,
                                  llvm::ArrayRef<Estimate> Estimates,
                                  const llvm::BitVector &Living,
                                  const llvm::BitVector &Others) {
  std::vector<Finding> Findings;
  for (auto [Statement, E, Owned] :
       llvm::enumerate(Estimates, mutantsByOwner(Subject))) {
    std::vector<size_t> Own;
    llvm::copy_if(Owned, std::back_inserter(Own),
                  [&](size_t Index) { return Living[Index]; });
    if (!Own.empty() || (!Others.empty() && Others[Statement]))
      chooseSurvivor(Findings.emplace_back(Finding{
                         Statement, weaknessOf(E, Own.size()), Own.size()}),
                     Own, E, Subject, Counts);
  }
  const std::map<size_t, size_t> Mutants = joinGaps(Findings, Subject, Counts);
  const auto Rank = [&](const Finding &Found) {
    const Estimate &E = Estimates[Found.Statement];
    // A run that stops at the first kill has no FEP.
    const Fraction Share =
        Found.Is == Weakness::Short
            ? Fraction{E.Tests, E.HitNumber.value_or(1)}
            : E.Fep.value_or(Fraction{E.Mutants - E.Survivors,
                                      std::max<size_t>(E.Mutants, 1)});
    return std::tuple(Found.Kind != MutantKind::None, Found.Is, Found.Follows,
                      Share.value(),
                      -static_cast<int64_t>(Mutants.at(Found.Statement)));
  };
  std::ranges::stable_sort(Findings, std::less(), Rank);
  foldExpansions(Findings, Subject);
  std::ranges::stable_sort(Findings, std::less(), Rank);
  return Findings;
}

std::vector<Finding> shortList(llvm::ArrayRef<Finding> Findings,
                               const Program &Subject, size_t Room) {
  // For each finding, the round in which it is taken, and its index in
  // `Findings`.
  std::vector<std::pair<size_t, size_t>> Rounds;
  std::map<Weakness, size_t> Taken;
  std::set<std::pair<llvm::StringRef, unsigned>> Lines;
  for (const auto &[Place, Found] : llvm::enumerate(Findings)) {
    const Location &Where = Subject.statements()[Found.Statement].Where;
    if (Found.Follows)
      continue;
    const bool IsNewLine =
        Where.Line == 0 || Lines.emplace(Where.File, Where.Line).second;
    Rounds.emplace_back(Found.Kind != MutantKind::None ? SIZE_MAX
                        : IsNewLine                    ? Taken[Found.Is]++
                                                       : SIZE_MAX - 1,
                        Place);
  }
  llvm::sort(Rounds);
  Rounds.resize(std::min(Rounds.size(), Room));
  llvm::sort(Rounds, llvm::less_second());
  std::vector<Finding> Shown;
  for (const size_t Place : llvm::make_second_range(Rounds))
    Shown.push_back(Findings[Place]);
  return Shown;
}

} // namespace fep
