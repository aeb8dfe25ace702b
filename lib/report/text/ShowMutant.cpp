#include "report/text/Show.h"

#include "report/text/Advice.h"
#include "report/text/Diff.h"
#include "report/text/Listings.h"
#include "results/OpenStore.h"
#include "results/Wording.h"
#include "support/Text.h"
#include "verify/Debug.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include <fmt/core.h>

namespace fep {

/// The names of the tests whose verdict in \p Column is \p Wanted.
static std::vector<std::string>
testsWhere(const Results &Run, llvm::ArrayRef<Verdict> Column, auto Wanted) {
  std::vector<std::string> Names;
  for (const auto &[T, Cell] : llvm::zip(Run.Tests, Column))
    if (Wanted(Cell))
      Names.push_back(T.Name);
  return Names;
}

static void printDiff(llvm::StringRef Diff) {
  for (const llvm::StringRef Line : llvm::split(Diff.rtrim('\n'), '\n'))
    printDiffLine(llvm::outs(), printable(Line.rtrim('\r')));
}

static void printVerdicts(const Results &Run, llvm::ArrayRef<Verdict> Column) {
  static constexpr std::pair<Verdict, const char *> Meanings[] = {
      {Verdict::Different, "kill: the result differs"},
      {Verdict::Crashed, "kill: it crashes"},
      {Verdict::TimedOut, "kill: it runs out of steps or time"},
      {Verdict::Survived, "it takes effect, to the same result"},
      {Verdict::Uninfected, "it acts as the original does"},
      {Verdict::Bypassed, "this part of the statement is skipped"}};
  std::vector<std::vector<std::string>> Lines;
  for (const auto &[Kind, Meaning] : Meanings) {
    const auto Names =
        testsWhere(Run, Column, [&](Verdict V) { return V == Kind; });
    if (!Names.empty())
      Lines.push_back(
          {"  " + counted(Names.size(), "test"), Meaning, someOf(Names, 3)});
  }
  printAligned(llvm::outs(), Lines);
}

static std::vector<std::string> duplicateIds(const ScoredRun &Data,
                                             size_t Index) {
  std::vector<std::string> Ids;
  for (const size_t Other : Data.Alike.duplicatesOf(Index))
    Ids.push_back(Data.subject().Mutants[Other].Id);
  return Ids;
}

static void printWhyItLives(const ScoredRun &Data, size_t Index) {
  llvm::raw_ostream &OS = llvm::outs();
  const std::string &Id = Data.subject().Mutants[Index].Id;
  const MutantKind Kind = Data.subject().Mutants[Index].Kind;
  OS << '\n';
  if (const auto Same = duplicateIds(Data, Index); !Same.empty())
    OS << "It compiles to the same code as " << someOf(Same, 2) << ".\n";
  if (Data.Alike.isProven(Index))
    OS << proofText(Data.Alike.proofOf(Index)) << '\n';
  else if (const Suggestion *Found = Data.run().suggestionFor(Index))
    OS << survivalReason(Index, Data.Counts)
       << "\nTo do: " << suggestionText(*Found) << '\n';
  else if (const Mark *Marked = Data.Alike.markOn(Index))
    OS << (Marked->Id == Id ? "It" : Marked->Id) << " is marked as equivalent"
       << (Marked->Reason.empty() ? "." : ": " + printable(Marked->Reason))
       << '\n';
  else
    OS << (Kind == MutantKind::None || !isAlive(Data.Counts.fate(Index))
               ? survivalReason(Index, Data.Counts).str()
               : sentence(kindAdvice(Kind).str()))
       << "\nTo try a new test on it alone, add to your 'fep run': --mutant "
       << Id << "\nIf no test could kill it: "
       << printable(Data.followUp("mark " + Id + " --reason '...'")) << '\n';
}

static std::optional<std::string> debugCommand(const ScoredRun &Data,
                                               const Mutant &M,
                                               llvm::ArrayRef<Verdict> Column) {
  const Results &Run = Data.run();
  const std::optional<size_t> Best = testToDebug(Run, Column);
  if (!Best || Run.isImported())
    return std::nullopt;
  return Data.followUp(fmt::format("debug {} --test={}", M.Id,
                                   shellWord(Run.Tests[*Best].Name)));
}

static void printMutantText(const ScoredRun &Data, size_t Index,
                            llvm::ArrayRef<Verdict> Column,
                            llvm::StringRef Diff) {
  llvm::raw_ostream &OS = llvm::outs();
  const Mutant &M = Data.subject().Mutants[Index];
  printHeading(OS, fmt::format("Mutant {}: {}", M.Id,
                               name(Data.Counts.fate(Index)).str()));
  if (!M.Where.File.empty())
    OS << fmt::format("{}:{}{}: {} [{}]\n\n", placeText(M.Where),
                      M.Where.Column,
                      M.Function.empty() ? "" : " in " + printable(M.Function),
                      changeText(M, ScreenWidth), M.Operator);
  if (const WrittenChange Change = M.shown(); !Change.Macro.empty())
    OS << fmt::format("It changes the macro '{}', {}:\n",
                      printable(Change.Macro),
                      M.editsMacro() ? "wherever that is expanded"
                                     : "only where it is expanded there");
  if (M.Through && M.Through->Caller == Connection::Elsewhere)
    OS << "It acts only for the calls from other files:\n";
  else if (M.Through && M.Through->Part == Connection::InCallee)
    OS << fmt::format("It acts only for the call from {} at line {}:{}:\n",
                      printable(M.Through->Caller), M.Through->Line,
                      M.Through->Column);
  printDiff(Diff);
  OS << fmt::format("\nReached by {} of {}, and killed by {}.\n",
                    grouped(llvm::count_if(Column, isReached)),
                    counted(Data.Counts.tests(), "test"),
                    grouped(llvm::count_if(Column, isKill)));
  printVerdicts(Data.run(), Column);
  if (const auto &Kills = Data.run().SanitizerKills;
      Kills &&
      std::ranges::binary_search(*Kills, Index, {}, &SanitizerKill::Mutant))
    OS << "Only sanitizers see it.\n";
  if (Data.Counts.fate(Index) != Fate::Killed)
    printWhyItLives(Data, Index);
  if (const auto Command = debugCommand(Data, M, Column))
    OS << "\nTo run it under a debugger: " << printable(*Command) << '\n';
}

llvm::Error showMutant(const ScoredRun &Data, size_t Index, Format As) {
  const Results &Run = Data.run();
  std::vector<Verdict> Column;
  if (llvm::Error E = readColumn(*Data.Store, Index).moveInto(Column))
    return E;
  const Mutant &M = Run.Subject.Mutants[Index];
  const SourceFile *File = Run.Subject.file(M.Where.File);
  if (As == Format::Text) {
    const WrittenChange Change = M.shown();
    const SourceFile *Shown = Run.Subject.file(Change.Where.File);
    printMutantText(Data, Index, Column,
                    Shown != nullptr ? unifiedDiff(*Shown, Change.Edits) : "");
    return llvm::Error::success();
  }

  Table Verdicts({"test", "verdict"});
  for (const auto &[T, Cell] : llvm::zip(Run.Tests, Column))
    if (isExecuted(Cell))
      Verdicts.add({T.Name, verdictName(Cell)});
  if (As == Format::Csv) {
    Verdicts.printCsv(llvm::outs());
    return llvm::Error::success();
  }
  Record Fields =
      mutantTable(Run.Subject, Data.Counts, Data.Alike, Index).record(0);
  Fields.insert(Fields.end(),
                {{"kind", "mutant"},
                 {"complete", Run.Complete},
                 {"diff", File != nullptr ? patchOf(Run.Subject, M) : ""},
                 {"duplicates", duplicateIds(Data, Index)},
                 {"reached_by", testsWhere(Run, Column, isReached)},
                 {"killed_by", testsWhere(Run, Column, isKill)},
                 {"debug_command", debugCommand(Data, M, Column)},
                 {"verdicts", Verdicts.records()}});
  printJson(llvm::outs(), Fields);
  return llvm::Error::success();
}

} // namespace fep
