#include "run/ProjectTests.h"

#include "project/Checkout.h"
#include "project/Workspace.h"
#include "report/Selection.h"
#include "report/Text.h"
#include "support/Error.h"
#include "support/Files.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/Sequence.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Regex.h"
#include <fmt/core.h>
#include <fnmatch.h>

namespace fep {
namespace {

using Texts = std::vector<std::string>;

/// A framework that can list its cases and run one alone.
struct Framework {
  /// Its programs hold this text.
  const char *Sign;
  const char *List;
  /// A line of the list names a suite or, in the same way, a case of the last.
  const char *SuiteLine, *CaseLine;
  const char *Separator;
  const char *Filter;
};

constexpr Framework Frameworks[] = {
    {"_ZN7testing8internal23MakeAndRegisterTestInfo", "--gtest_list_tests",
     "^([^ ]+)\\.( |$)", "^  ([^ ]+)", ".", "--gtest_filter="},
    {"libcriterion.so", "--list", "^([^ ]+): [0-9]+ tests?$", "^[^ ]+ ([^ ]+)$",
     "/", "--filter="}};

/// Such a test is left as it is.
bool namesItsCases(const Test &T) {
  return llvm::any_of(T.Arguments, [](llvm::StringRef Argument) {
    return Argument.contains("--filter") || Argument.contains("gtest_filter");
  });
}

const Framework *frameworkOf(const Test &T) {
  if (namesItsCases(T))
    return nullptr;
  const std::string Bytes =
      llvm::expectedToOptional(readFile(T.Command.Executable)).value_or("");
  for (const Framework &Each : Frameworks)
    if (llvm::StringRef(Bytes).contains(Each.Sign))
      return &Each;
  return nullptr;
}

Texts readListing(const Framework &Uses, llvm::StringRef Listing) {
  const llvm::Regex SuiteLine(Uses.SuiteLine), CaseLine(Uses.CaseLine);
  Texts Names;
  std::string Suite;
  for (const llvm::StringRef Line : llvm::split(Listing, '\n')) {
    llvm::SmallVector<llvm::StringRef> Parts;
    if (SuiteLine.match(Line, &Parts))
      Suite = Parts[1].str() + Uses.Separator;
    else if (!Suite.empty() && CaseLine.match(Line, &Parts) &&
             !Line.contains("DISABLED_"))
      Names.push_back(Suite + Parts[1].str());
  }
  return Names;
}

class ProjectSurvey {
public:
  ProjectSurvey(Prepared &Out, llvm::ArrayRef<std::string> Skipped)
      : Out(Out), Skipped(Skipped) {}

  llvm::Error run() {
    const size_t Programs = Out.Tests.size();
    if (llvm::all_of(Out.Tests, [&](const Test &T) { return isSkipped(T); }))
      return badInput("skip-tests leaves no test to run",
                      {"narrow it, in fep.toml or on the command line"});
    if (llvm::Error Problem = surveySome(llvm::to_vector(llvm::seq(Programs))))
      return Problem;
    if (llvm::Error Problem = checkPassed())
      return Problem;
    if (llvm::Error Problem = addCases(Programs))
      return Problem;
    for (Baseline &Base : Out.Surveyed.Baselines)
      if (Base.Fails && Base.takesPart())
        Base.SetAside = "it passes only as part of its whole program";
    for (const auto &[Index, T] : llvm::enumerate(Out.Tests))
      if (T.CaseOf && Out.Surveyed.Baselines[Index].takesPart())
        Out.Surveyed.Baselines[*T.CaseOf].Cases.push_back(Index);
    for (const std::string &Pattern : Skipped)
      if (llvm::none_of(Out.Tests, std::bind_front(matches, Pattern)))
        warn("there is no test '" + printable(Pattern) + "' to skip");
    return llvm::Error::success();
  }

private:
  static bool matches(const std::string &Pattern, const Test &T) {
    return Pattern == T.Name ||
           fnmatch(Pattern.c_str(), T.Name.c_str(), 0) == 0;
  }

  bool isSkipped(const Test &T) const {
    return llvm::any_of(Skipped, [&](const std::string &Pattern) {
      return matches(Pattern, T);
    });
  }

  llvm::Error surveySome(llvm::ArrayRef<size_t> Tests) {
    std::vector<Baseline> &Baselines = Out.Surveyed.Baselines;
    const bool IsFirst = Baselines.empty();
    Baselines.resize(Out.Tests.size());
    std::vector<Test> Chosen;
    std::vector<size_t> Indices;
    for (const size_t Index : Tests) {
      if (isSkipped(Out.Tests[Index])) {
        Baselines[Index].SetAside = "skip-tests names it";
        continue;
      }
      Chosen.push_back(Out.Tests[Index]);
      Indices.push_back(Index);
    }
    llvm::Expected<Survey> Found = survey(Out.Program, Chosen, Out.workers());
    if (!Found)
      return Found.takeError();
    for (auto [Index, Base] : llvm::zip_equal(Indices, Found->Baselines))
      Baselines[Index] = std::move(Base);
    // A case loads nothing that its whole program does not.
    if (IsFirst) {
      Out.Surveyed.Units = std::move(Found->Units);
      Out.Surveyed.Keys = std::move(Found->Keys);
    }
    return llvm::Error::success();
  }

  llvm::Error checkPassed() const {
    Texts Names, Notes;
    for (const auto &[T, Base] :
         llvm::zip_equal(Out.Tests, Out.Surveyed.Baselines)) {
      if (!Base.Fails)
        continue;
      if (Names.empty()) {
        Notes = lastLines(Base.Run.Errors, 20);
        Notes.insert(Notes.begin(),
                     fmt::format("'{}' runs: {}", printable(T.Name),
                                 clipped(T.Line, 200)));
      }
      Names.push_back(T.Name);
    }
    if (Names.empty())
      return llvm::Error::success();
    Notes.push_back("to go on without, add: --skip-tests " +
                    printable(shellWord(llvm::join(Names, ","))));
    if (Out.Tests.size() > 1)
      Notes.push_back(
          "each test starts from the files that the build left; one that needs "
          "another's must " +
          std::string(Out.From.Built.System == "cmake"
                          ? "name it in its DEPENDS property"
                          : "have it as a prerequisite, or share a command "
                            "with it"));
    Notes.emplace_back("tests may write only to their build, /tmp and what "
                       "FEP_WRITABLE names, and "
                       "use what --max-memory and --max-output allow");
    return broken(fmt::format("{} without any mutant: {}",
                              Names.size() == 1
                                  ? "a test fails"
                                  : counted(Names.size(), "test") + " fail",
                              someOf(Names, 5)),
                  Notes);
  }

  Test &addCase(size_t Program, const std::string &Name) {
    Test Case = Out.Tests[Program];
    Case.Name += "/" + Name;
    Case.CaseOf = Program;
    return Out.Tests.emplace_back(std::move(Case));
  }

  /// A case is judged by its own failure, so its program must be too.
  bool maySplit(size_t Program) const {
    const TestCommand &Rules = Out.Tests[Program].Command;
    return Out.Surveyed.Baselines[Program].SetAside.empty() &&
           Rules.Wanted == Ending::Success && !Rules.readsOutput();
  }

  llvm::Error addCases(size_t Programs) {
    std::vector<size_t> Silent;
    for (size_t Index = 0; Index < Programs; ++Index)
      if (maySplit(Index) && !addAnnouncedCases(Index))
        Silent.push_back(Index);
    const size_t FirstListed = Out.Tests.size();
    if (llvm::Error Problem = addListedCases(Silent))
      return Problem;
    nameApart(Out.Tests);
    return surveySome(
        llvm::to_vector(llvm::seq(FirstListed, Out.Tests.size())));
  }

  /// Returns whether there are any.
  bool addAnnouncedCases(size_t Program) {
    std::vector<Baseline> &Baselines = Out.Surveyed.Baselines;
    Texts Names;
    for (auto &[Case, Probes] :
         std::exchange(Baselines[Program].Announced, {})) {
      Names.push_back(Case.Name);
      Test &Made = addCase(Program, Case.Name);
      Made.Command.Case = Names.size();
      if (Case.IsOfGoogleTest)
        Made.Command.Environment.push_back(GoogleTestVariable + Case.Name);
      Baseline &Base = Baselines.emplace_back();
      Base.Run.WallSeconds = Case.Seconds;
      Base.Steps = Case.Steps;
      Base.Probes = std::move(Probes);
      Base.Fastest = Baselines[Program].Fastest;
      Base.Tracks = Baselines[Program].Tracks;
      Base.Read = Baselines[Program].Read;
      if (isSkipped(Made))
        Base.SetAside = "skip-tests names it";
      else if (Case.Fails)
        Base.SetAside =
            "it fails without any mutant, though its program passes";
    }
    Baselines[Program].CaseKeys = caseKeysOf(Names);
    return !Names.empty();
  }

  llvm::Error addListedCases(llvm::ArrayRef<size_t> Programs) {
    std::vector<std::pair<size_t, const Framework *>> Listed;
    for (const size_t Index : Programs)
      if (const Framework *Uses = frameworkOf(Out.Tests[Index]))
        Listed.emplace_back(Index, Uses);
    std::vector<std::string> Listings(Listed.size());
    if (llvm::Error Problem = runJobs(
            Out.workers(), Listed.size(),
            [&](Sandbox &Box, size_t Job) -> llvm::Expected<std::string> {
              Test Asking = Out.Tests[Listed[Job].first];
              Asking.Arguments.emplace_back(Listed[Job].second->List);
              Launch How;
              How.Caps = Out.From.Caps;
              How.KeepErrors = true;
              auto Run = Box.run(How, Asking, [&](const Running &Now) {
                return Now.WallSeconds < How.Caps.TimeoutSeconds;
              });
              if (!Run)
                return Run.takeError();
              return Run->Errors;
            },
            [&](size_t Job, llvm::StringRef Reply) {
              Listings[Job] = Reply;
              return llvm::Error::success();
            }))
      return Problem;
    for (const auto &[Entry, Listing] : llvm::zip_equal(Listed, Listings))
      for (const std::string &Name : readListing(*Entry.second, Listing)) {
        Test &Case = addCase(Entry.first, Name);
        Case.Arguments.push_back(Entry.second->Filter + Name);

        Case.Line += " " + shellWord(Case.Arguments.back());
      }
    return llvm::Error::success();
  }

  Prepared &Out;
  llvm::ArrayRef<std::string> Skipped;
};

} // namespace

llvm::Error surveyProject(Prepared &Out, llvm::ArrayRef<std::string> Skipped) {
  return ProjectSurvey(Out, Skipped).run();
}

} // namespace fep
