#include "report/text/Show.h"

#include "model/ExclusionText.h"
#include "report/text/Diff.h"
#include "report/text/Listings.h"
#include "results/Lookup.h"
#include "results/Wording.h"
#include "support/FindById.h"
#include "support/Text.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/STLExtras.h"
#include <fmt/core.h>

namespace fep {

/// All the mutants of one expansion have the same place, so their places in the
/// macro tell them apart.
static std::string macroPlaceText(const Mutant &M) {
  const WrittenChange Change = M.shown();
  if (Change.Macro.empty())
    return "";
  return " in " + printable(Change.Macro) +
         (M.editsMacro() ? "" : " at " + exactPlaceText(Change.Where));
}

void listMutants(const ScoredRun &Data, llvm::ArrayRef<size_t> Indices) {
  constexpr size_t Most = 12;
  constexpr size_t ChangeWidth = 48;
  llvm::MapVector<size_t, std::vector<size_t>> Folded;
  for (const size_t Index : Indices)
    Folded[Data.Alike.firstAlike(Index)].push_back(Index);
  std::vector<std::vector<std::string>> Lines;
  for (const auto &[First, Same] : Folded) {
    if (Lines.size() == Most)
      break;
    const Mutant &M = Data.subject().Mutants[Same.front()];
    Lines.push_back(
        {"  " + M.Id, M.Where.File.empty() ? "-" : exactPlaceText(M.Where),
         M.Operator,
         changeText(M, ChangeWidth) + macroPlaceText(M) +
             (Same.size() > 1 ? " (+" + grouped(Same.size() - 1) + " alike)"
                              : "")});
  }
  printAligned(llvm::outs(), Lines);
  if (Folded.size() > Most)
    llvm::outs() << "  and " << grouped(Folded.size() - Most)
                 << " more, which --format csv lists\n";
}

template <typename Item>
static std::vector<size_t> matching(const std::vector<Item> &Items,
                                    auto Matches) {
  std::vector<size_t> Found;
  for (const auto &[Index, I] : llvm::enumerate(Items))
    if (Matches(I))
      Found.push_back(Index);
  return Found;
}

/// A line with mutants, where no statement starts.
static void showLine(const ScoredRun &Data, std::vector<size_t> Mutants,
                     Format As) {
  if (As != Format::Text)
    return mutantTable(Data.subject(), Data.Counts, Data.Alike, Mutants)
        .print(llvm::outs(), As, "mutants");
  const std::string All = counted(Mutants.size(), "mutant");
  llvm::erase_if(Mutants, [&](size_t M) {
    return Data.Counts.fate(M) == Fate::Killed ||
           Data.Counts.fate(M) == Fate::Equivalent;
  });
  printHeading(llvm::outs(),
               fmt::format("{} on this line, of which no test notices {}", All,
                           grouped(Mutants.size())));
  listMutants(Data, Mutants);
}

llvm::Error showNamed(const ScoredRun &Data, const std::string &Id, Format As) {
  const auto Tests =
      matching(Data.run().Tests, [&](const Test &T) { return T.Name == Id; });
  if (!Tests.empty())
    return showTest(Data, Tests.front(), As);

  const auto Statements =
      matching(Data.subject().statements(), [&](const Component &S) {
        return S.Id == Id || S.Key == Id || fileAndLine(S) == Id;
      });
  if (!Statements.empty()) {
    showStatements(Data, Statements, As);
    return llvm::Error::success();
  }

  const auto Unowned = matching(Data.subject().Mutants, [&](const auto &M) {
    return fmt::format("{}:{}", M.Where.File, M.Where.Line) == Id;
  });
  if (!Unowned.empty()) {
    showLine(Data, Unowned, As);
    return llvm::Error::success();
  }

  if (const auto Functions = functionsNamed(Data.subject(), Id);
      !Functions.empty()) {
    showFunctions(Data, Functions, Id, As);
    return llvm::Error::success();
  }
  if (const auto Which = findComponent(Data.subject(), Id)) {
    showRequirement(Data, *Which, As);
    return llvm::Error::success();
  }

  std::optional<size_t> Mutant;
  if (llvm::Error E = findById(Data.subject().Mutants, Id).moveInto(Mutant))
    return E;
  if (Mutant)
    return showMutant(Data, *Mutant, As);
  return badInput(
      fmt::format("there is no mutant, test or code '{}'", printable(Id)),
      {fmt::format("the nearest is '{}'", printable(nearestId(Data.run(), Id))),
       "'fep export' lists the mutants, requirements and tests"});
}

llvm::Error showPatch(const Results &Run, const std::string &Id) {
  const Program &Subject = Run.Subject;
  std::optional<size_t> Index;
  if (llvm::Error E = findById(Subject.Mutants, Id).moveInto(Index))
    return E;
  if (!Index)
    return badInput(fmt::format("there is no mutant '{}'", printable(Id)),
                    {"'fep show FILE:LINE' gives the ids of a line's mutants"});
  const Mutant &M = Subject.Mutants[*Index];
  if (Subject.file(M.Where.File) == nullptr)
    return badInput("imported matrices have no source to patch",
                    {"measure the program with 'fep run'"});
  const PlacedPatch Patch = patchOf(Subject, M, Run.From.Project);
  if (Patch.Folder != Run.From.Project)
    warn("this mutant is outside the folder that was measured",
         {"apply it with: git -C " + printable(shellWord(Patch.Folder)) +
          " apply"});
  llvm::outs() << Patch.Text;
  return llvm::Error::success();
}

} // namespace fep
