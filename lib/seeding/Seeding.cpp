// Keeps the slips that are hard to reveal, and that are no mutants.

#include "equivalence/Search.h"
#include "seeding/MadeVersions.h"
#include "seeding/Slips.h"
#include "llvm/ADT/Sequence.h"
#include "llvm/ADT/StringMap.h"
#include <fmt/core.h>
#include <set>

namespace fep {

/// In a random order, in which the kinds take turns for as long as each has any
/// left.
static std::vector<Mutant> inTurns(std::vector<Mutant> Slips, Dice &Random) {
  Random.shuffle(Slips);
  llvm::StringMap<size_t> Seen;
  std::multimap<size_t, Mutant> ByTurn;
  for (Mutant &Each : Slips)
    ByTurn.emplace(Seen[Each.Operator]++, std::move(Each));
  Slips.clear();
  llvm::append_range(Slips, llvm::make_second_range(ByTurn));
  return Slips;
}

/// Whether some of \p Tests reveal \p Files, but under a fifth of them or just
/// one. Their order is random, so the first few mostly show a fault that is too
/// easy.
static llvm::Expected<bool> isHard(VersionRunner &Runner,
                                   llvm::ArrayRef<SourceFile> Files,
                                   llvm::ArrayRef<size_t> Tests) {
  llvm::Expected<Binary> Program = Runner.build(Files);
  if (!Program)
    return Program.takeError();
  if (Program->Path.empty())
    return false;
  const size_t Most = std::max<size_t>(1, (Tests.size() - 1) / 5);
  size_t Kills = 0, Hangs = 0;
  for (size_t Done = 0, Size = 2; Done < Tests.size();
       Done += Size, Size *= 2) {
    Progress Unseen("", 0, "", ProgressDisplay::none());
    auto Seen =
        Runner.judge(*Program, Tests.drop_front(Done).take_front(Size), Unseen);
    if (!Seen)
      return Seen.takeError();
    Kills += llvm::count_if(llvm::make_second_range(*Seen), isKill);
    Hangs += llvm::count(llvm::make_second_range(*Seen), Verdict::TimedOut);
    // Each test on which a version hangs costs seconds, in every later use too.
    if (Kills > Most || Hangs > 0 || (Kills > 1 && 2 * Kills >= Done + Size))
      return false;
  }
  return Kills > 0;
}

/// Whether the slip \p Index compiles as a mutant of its statement does, or as
/// a slip that was compared before.
static bool hasTwin(TwinSearch &Twins, const Program &Subject, size_t Index,
                    size_t FirstSlip) {
  std::vector<size_t> Compared = {Index};
  for (const size_t Other : llvm::seq(FirstSlip))
    if (Subject.Mutants[Other].Owner == Subject.Mutants[Index].Owner)
      Compared.push_back(Other);
  llvm::sort(Compared);
  Twins.add(Compared);
  return llvm::any_of(Twins.found().Twins, [&](const Twin &Each) {
    return Each.Mutant == Index || Each.Of == Index;
  });
}

/// The changed files of those of \p Faults whose folders are still there.
static std::set<std::string> textsOf(llvm::ArrayRef<Fault> Faults,
                                     const VersionRunner &Runner) {
  std::set<std::string> Texts;
  for (const Fault &Each : Faults)
    if (const auto Read = llvm::expectedToOptional(
            Runner.read(Each.Source + "/" + Each.Name)))
      for (const SourceFile &File : Read->Changed)
        Texts.insert(File.Text);
  return Texts;
}

llvm::Expected<std::vector<MadeVersion>>
seedFaults(const MakingRequest &Request, const Results &Run,
           VersionRunner &Runner) {
  Dice Random({Request.Seed});
  Program Subject = Run.Subject;
  const size_t FirstSlip = Subject.Mutants.size();
  llvm::append_range(Subject.Mutants,
                     inTurns(findSlips(Run.Subject, Random), Random));
  const SearchRequest Comparing = {Subject, Run.From, storeFile(Request.Store),
                                   Request.Jobs};
  TwinSearch Twins(Comparing,
                   llvm::to_vector(llvm::seq(Subject.Mutants.size())));

  const std::set<std::string> Known = textsOf(Request.Kept, Runner);
  std::vector<MadeVersion> Made;
  llvm::StringMap<unsigned> Numbers;
  Progress Shown("Seeding faults", Request.Count, "faults");
  for (size_t Index = FirstSlip;
       Index < Subject.Mutants.size() && Made.size() < Request.Count; ++Index) {
    const Mutant &Slip = Subject.Mutants[Index];
    auto Tests = llvm::to_vector(
        llvm::make_filter_range(Runner.stableTests(), [&](size_t Test) {
          return Run.Histories[Test]
              .Covered[ComponentKind::Statement][Slip.Owner.value_or(0)];
        }));
    if (Tests.empty())
      continue;
    Random.shuffle(Tests);
    const SourceFile Changed = {
        Slip.Where.File,
        applyEdits(Subject.file(Slip.Where.File)->Text, Slip.Edits)};
    if (Known.contains(Changed.Text))
      continue;
    llvm::Expected<bool> IsKept = isHard(Runner, Changed, Tests);
    if (!IsKept)
      return IsKept.takeError();
    if (!*IsKept || hasTwin(Twins, Subject, Index, FirstSlip))
      continue;
    MadeVersion &Own = Made.emplace_back("", std::vector{Changed});
    while (Own.Name.empty() || Request.isTaken(Own.Name))
      Own.Name = fmt::format("{}-{}", Slip.Operator, ++Numbers[Slip.Operator]);
    Shown.advance();
  }
  return Made;
}

} // namespace fep
