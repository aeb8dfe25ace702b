#include "Show.h"

#include "Commands.h"
#include "model/Imports.h"
#include "report/text/Diff.h"
#include "report/text/Listings.h"
#include "results/Wording.h"
#include "support/Nearest.h"
#include "support/Text.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/STLExtras.h"
#include <fmt/core.h>

namespace fep {

namespace {

class ShowCommand final : public Command {
public:
  void declare(Options &Line) override {
    Line.text({"ID", "",
               "A mutant, a test, a function, a file, file:line, or the id of "
               "a statement, branch or pair"},
              Id);
    Line.choice({"--criterion", "NAME",
                 "List what is missing for it, in the function or file ID or "
                 "everywhere"},
                CriterionName, criterionNames());
    Line.flag("--dot", "Draw the function ID for Graphviz", Draws);
    Line.flag("--patch", "Print the mutant ID as a patch for 'git apply'",
              PrintsPatch);
    Line.text({"--suite", "FILE", "Count only the tests that FILE names"},
              Suite);
    Line.example("fep show 3f9c2a71d04be856");
    Line.example("fep show 3f9c2a71d04be856 --patch | git apply");
    Line.example("fep show prog.c:42");
    Line.example("fep show t7");
    Line.example("fep show --criterion all-uses");
    Line.example("fep show parse --dot | dot -Tsvg > parse.svg");
  }
  llvm::Expected<ExitCode> run(const CommonOptions &Common) override;

private:
  llvm::Error show(const Measured &Data, const CommonOptions &Common) const;
  llvm::Error showCoverage(const Measured &Data, Format As) const;
  llvm::Error printPatch(const Results &Run) const;

  std::string Id;
  std::string CriterionName;
  std::string Suite;
  bool Draws = false;
  bool PrintsPatch = false;
};

} // namespace

void listMutants(const Measured &Data, llvm::ArrayRef<size_t> Indices) {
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
        {"  " + M.Id, placeText(M.Where), M.Operator,
         changeText(M, ChangeWidth) +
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

static std::string lineOf(const Component &Statement) {
  return fmt::format("{}:{}", Statement.Where.File, Statement.Where.Line);
}

/// By a function's name, id or line, by `file:name`, or by a whole file.
static std::vector<ComponentRef> functionsNamed(const Program &Subject,
                                                const std::string &Name) {
  std::vector<ComponentRef> Found = Subject.components(ComponentKind::Function);
  llvm::erase_if(Found, [&](ComponentRef Which) {
    const Component &F = Subject[Which];
    return !llvm::is_contained({F.Function, F.Id, lineOf(F), F.Where.File,
                                F.Where.File + ":" + F.Function},
                               Name);
  });
  return Found;
}

static std::vector<std::string> functionNames(const Program &Subject) {
  std::vector<std::string> Names;
  for (const Component &F : Subject.Components[ComponentKind::Function])
    Names.insert(Names.end(), {F.Function, F.Where.File});
  return Names;
}

/// What the user may have meant by an id that names nothing.
static std::string suggestion(const Results &Run, llvm::StringRef Id) {
  const auto [File, LineText] = Id.split(':');
  unsigned Line = 0;
  const bool HasLine = !LineText.split(':').first.getAsInteger(10, Line);
  const Component *Nearest = nullptr;
  std::vector<std::string> Names = functionNames(Run.Subject);
  for (const Component &S : Run.Subject.statements()) {
    Names.push_back(lineOf(S));
    if (HasLine && S.Where.File == File &&
        (Nearest == nullptr ||
         llvm::AbsoluteDifference(S.Where.Line, Line) <
             llvm::AbsoluteDifference(Nearest->Where.Line, Line)))
      Nearest = &S;
  }
  if (Nearest != nullptr)
    return lineOf(*Nearest);
  for (const Test &T : Run.Tests)
    Names.push_back(T.Name);
  for (const Mutant &M : Run.Subject.Mutants)
    Names.push_back(M.Id);
  return nearestName(Id, Names);
}

/// A line with mutants, where no statement starts.
static void showLine(const Measured &Data, std::vector<size_t> Mutants,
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

llvm::Error ShowCommand::show(const Measured &Data,
                              const CommonOptions &Common) const {
  const auto Tests =
      matching(Data.run().Tests, [&](const Test &T) { return T.Name == Id; });
  if (!Tests.empty())
    return showTest(Data, Tests.front(), Common);

  const auto Statements =
      matching(Data.subject().statements(), [&](const Component &S) {
        return S.Id == Id || S.Key == Id || lineOf(S) == Id;
      });
  if (!Statements.empty()) {
    showStatements(Data, Statements, Common);
    return llvm::Error::success();
  }

  const auto Unowned = matching(Data.subject().Mutants, [&](const auto &M) {
    return fmt::format("{}:{}", M.Where.File, M.Where.Line) == Id;
  });
  if (!Unowned.empty()) {
    showLine(Data, Unowned, Common.Output);
    return llvm::Error::success();
  }

  if (const auto Functions = functionsNamed(Data.subject(), Id);
      !Functions.empty()) {
    showFunctions(Data, Functions, Id, Common.Output);
    return llvm::Error::success();
  }
  if (const auto Which = findComponent(Data.subject(), Id)) {
    showRequirement(Data, *Which, Common);
    return llvm::Error::success();
  }

  std::optional<size_t> Mutant;
  if (llvm::Error E = findById(Data.subject().Mutants, Id).moveInto(Mutant))
    return E;
  if (Mutant)
    return showMutant(Data, *Mutant, Common);
  return badInput(
      fmt::format("there is no mutant, test or code '{}'", printable(Id)),
      {fmt::format("the nearest is '{}'",
                   printable(suggestion(Data.run(), Id))),
       "'fep export' lists the mutants, requirements and tests"});
}

llvm::Error ShowCommand::showCoverage(const Measured &Data, Format As) const {
  const Criterion &Wanted = *criterionNamed(Draws ? "branch" : CriterionName);
  if (llvm::Error E = requireCoverage(Data.run(), Wanted))
    return E;
  if (Draws && hasOnlyMatrices(Data.run()))
    return badInput("imported matrices have no graph to draw",
                    {"measure the program with 'fep record'"});
  const std::vector<ComponentRef> Within = functionsNamed(Data.subject(), Id);
  if (Within.empty() && !Id.empty())
    return badInput(
        fmt::format("there is no function or file '{}'", printable(Id)),
        {fmt::format(
            "the nearest is '{}'",
            printable(nearestName(Id, functionNames(Data.subject()))))});
  if (Draws)
    drawFunctions(Data, Within);
  else
    showGaps(Data, Wanted, Within, As);
  return llvm::Error::success();
}

llvm::Error ShowCommand::printPatch(const Results &Run) const {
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

llvm::Expected<ExitCode> ShowCommand::run(const CommonOptions &Common) {
  if (PrintsPatch &&
      (Draws || !CriterionName.empty() || Common.Output != Format::Text))
    return badInput(
        "--patch goes with none of --criterion, --dot and --format");
  if (Draws && (!CriterionName.empty() || Common.Output != Format::Text))
    return badInput("--dot goes with neither --criterion nor --format");
  if (Id.empty() && CriterionName.empty())
    return badInput(Draws ? "no function is named" : "nothing is named",
                    {Draws ? "name one, as in: fep show main --dot"
                           : "give an ID, or a criterion as in: fep show "
                             "--criterion branch"});
  llvm::Expected<Measured> Data = Measured::open(Common, Suite);
  if (!Data)
    return Data.takeError();
  if (llvm::Error E = PrintsPatch ? printPatch(Data->run())
                      : Draws || !CriterionName.empty()
                          ? showCoverage(*Data, Common.Output)
                          : show(*Data, Common))
    return E;
  return ExitCode::Done;
}

std::unique_ptr<Command> makeShowCommand() {
  return std::make_unique<ShowCommand>();
}

} // namespace fep
