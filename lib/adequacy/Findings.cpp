#include "adequacy/Findings.h"

#include "llvm/ADT/STLExtras.h"
#include <map>
#include <set>
#include <tuple>

namespace fep {

static ComponentRef statementAt(size_t Index) {
  return {ComponentKind::Statement, static_cast<unsigned>(Index)};
}

static bool isWeak(const Estimate &E) {
  return E.State == Status::Uncovered ||
         (E.State < Status::Adequate && E.Equivalents < E.Mutants);
}

static void chooseSurvivor(Finding &Found, llvm::ArrayRef<size_t> Owned,
                           const Estimate &E, const Program &Subject,
                           const Tally &Counts) {
  // The nearer it came to a kill, and the more often, the less likely it is to
  // be equivalent. A deletion, or else a short change, is the easiest to grasp;
  // but an emptied block is about other statements too, and C does not say what
  // a function gives that has lost its `return`.
  const auto Interest = [&](size_t Index) {
    const Mutant &M = Subject.Mutants[Index];
    const bool Deletes = M.Replacement == ";";
    const bool Misleads =
        M.Replacement == "{}" || (Deletes && M.Original.starts_with("return") &&
                                  M.Original != "return;");
    return std::tuple(
        !Misleads, remedyFor(Index, Counts) == E.Lacks, Counts.furthest(Index),
        Deletes, Counts.trials(Index).Infections, -std::ssize(M.Replacement));
  };
  for (const size_t Index : Owned) {
    if (Counts.fate(Index) != Fate::Survived)
      continue;
    Found.Folded += Found.Survivor ? 1 : 0;
    if (!Found.Survivor || Interest(Index) > Interest(*Found.Survivor))
      Found.Survivor = Index;
  }
}

static std::optional<ComponentRef>
gateOf(size_t Statement, const Program &Subject, const Tally &Counts) {
  std::optional<ComponentRef> Gate;
  for (std::optional<ComponentRef> Guard =
           Subject.statements()[Statement].guard();
       Guard && !Counts.covers(*Guard); Guard = Subject[*Guard].guard())
    Gate = Guard;
  // Several ways lead to its decision, and the tests take none of them.
  if (Gate)
    if (const auto Decision = Subject[*Gate].needed(ComponentKind::Statement);
        Decision && !Counts.covers(statementAt(*Decision)))
      return std::nullopt;
  return Gate;
}

/// Joins uncovered statements, in source order, into gaps. Returns how many
/// mutants each finding stands for.
static std::map<size_t, size_t> joinGaps(std::vector<Finding> &Findings,
                                         const Program &Subject,
                                         const Tally &Counts,
                                         llvm::ArrayRef<Estimate> Estimates) {
  std::map<size_t, size_t> Mutants;
  std::map<ComponentRef, Finding *> ByGate;
  Finding *InRow = nullptr;
  for (Finding &Found : Findings) {
    const Estimate &E = Estimates[Found.Statement];
    Mutants[Found.Statement] = E.Mutants;
    if (E.State != Status::Uncovered)
      continue;
    Found.Gate = gateOf(Found.Statement, Subject, Counts);
    if (InRow && (InRow->Statement + InRow->Followers + 1 != Found.Statement ||
                  Subject.statements()[InRow->Statement].Function !=
                      Subject.statements()[Found.Statement].Function))
      InRow = nullptr;
    Finding *&First = Found.Gate ? ByGate[*Found.Gate] : InRow;
    if (!First) {
      First = &Found;
      continue;
    }
    Found.Follows = true;
    ++First->Followers;
    Mutants[First->Statement] += E.Mutants;
  }
  return Mutants;
}

std::vector<Finding> rankFindings(const Program &Subject, const Tally &Counts,
                                  llvm::ArrayRef<Estimate> Estimates,
                                  const Infeasibles &Excluded,
                                  bool NeedsMutant) {
  const std::vector<std::vector<size_t>> Owned = mutantsByOwner(Subject);
  std::vector<Finding> Findings;
  for (const auto &[Statement, E] : llvm::enumerate(Estimates))
    if (isWeak(E) && !Excluded.contains(statementAt(Statement)))
      chooseSurvivor(Findings.emplace_back(Finding{Statement}),
                     Owned[Statement], E, Subject, Counts);
  if (NeedsMutant)
    llvm::erase_if(Findings, [&](const Finding &Found) {
      return llvm::none_of(Owned[Found.Statement], [&](size_t Index) {
        return Counts.fate(Index) == Fate::Survived ||
               Counts.fate(Index) == Fate::Uncovered;
      });
    });
  const std::map<size_t, size_t> Mutants =
      joinGaps(Findings, Subject, Counts, Estimates);
  const auto Rank = [&](const Finding &Found) {
    const Estimate &E = Estimates[Found.Statement];
    const Fraction Met = E.State == Status::Short
                             ? Fraction{E.Tests, E.HitNumber.value_or(1)}
                             : Fraction{};
    return std::tuple(E.State, Found.Follows, !Found.Survivor, Met.value(),
                      -static_cast<int64_t>(Mutants.at(Found.Statement)));
  };
  std::ranges::stable_sort(Findings, std::less(), Rank);
  return Findings;
}

std::vector<Finding> shortList(llvm::ArrayRef<Finding> Findings,
                               const Program &Subject,
                               llvm::ArrayRef<Estimate> Estimates,
                               size_t Room) {
  // Each finding's turn, and its place in `Findings`.
  std::vector<std::pair<size_t, size_t>> Turns;
  std::map<Status, size_t> Taken;
  std::set<std::pair<llvm::StringRef, unsigned>> Lines;
  for (const auto &[Place, Found] : llvm::enumerate(Findings)) {
    const Location &Where = Subject.statements()[Found.Statement].Where;
    if (Found.Follows)
      continue;
    const bool IsNewLine =
        Where.Line == 0 || Lines.emplace(Where.File, Where.Line).second;
    Turns.emplace_back(IsNewLine ? Taken[Estimates[Found.Statement].State]++
                                 : SIZE_MAX,
                       Place);
  }
  llvm::sort(Turns);
  Turns.resize(std::min(Turns.size(), Room));
  llvm::sort(Turns, llvm::less_second());
  std::vector<Finding> Shown;
  for (const size_t Place : llvm::make_second_range(Turns))
    Shown.push_back(Findings[Place]);
  return Shown;
}

} // namespace fep
