#include "run/ProjectCases.h"

#include "project/Workspace.h"
#include "run/InferredCases.h"
#include "support/Files.h"
#include "support/Text.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Regex.h"

namespace fep {

namespace {

using Texts = std::vector<std::string>;

/// A test framework that can list its cases and run one alone. It serves where
/// the runtime did not observe the cases. To support another such framework,
/// add a line to `Frameworks`; runtime/frameworks has the ones that are
/// observed.
struct Framework {
  /// A text that every program of the framework holds.
  const char *Sign;
  /// The option that lists the cases.
  const char *List;
  /// Patterns for the lines of the list. The first group of `SuiteLine` is a
  /// suite's name, and that of `CaseLine` is a case of the last suite.
  const char *SuiteLine, *CaseLine;
  /// What stands between the suite and the case in a full name.
  const char *Separator;
  /// The option that, with a full name appended, runs one case.
  const char *Filter;
};

constexpr Framework Frameworks[] = {
    {"_ZN7testing8internal23MakeAndRegisterTestInfo", "--gtest_list_tests",
     "^([^ ]+)\\.( |$)", "^  ([^ ]+)", ".", "--gtest_filter="},
    {"libcriterion.so", "--list", "^([^ ]+): [0-9]+ tests?$", "^[^ ]+ ([^ ]+)$",
     "/", "--filter="}};

/// Whether the test's command already chooses among its cases. Such a test is
/// not divided.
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

Test &addCase(Prepared &Out, size_t Program, const std::string &Name) {
  Test Case = Out.Tests[Program];
  Case.Name += "/" + Name;
  Case.CaseOf = Program;
  return Out.Tests.emplace_back(std::move(Case));
}

void addObserved(Prepared &Out, size_t Program,
                 std::vector<RecordedCase> Cases) {
  std::vector<ReferenceRun> &References = Out.Surveyed.References;
  std::vector<AnnouncedCase> Numbered;
  for (auto &[Case, Probes] : Cases) {
    Numbered.push_back(Case);
    TestCommand &Rules = addCase(Out, Program, Case.Name).Command;
    Rules.Case = Numbered.size();
    if (Case.Kind == FEP_OF_GOOGLETEST)
      Rules.Environment.push_back(GoogleTestVariable + Case.Name);
    ReferenceRun &Reference = References.emplace_back();
    Reference.Run.WallSeconds = Case.Seconds;
    Reference.Steps = Case.Steps;
    Reference.Probes = std::move(Probes);
    Reference.Fastest = References[Program].Fastest;
    Reference.Tracks = References[Program].Tracks;
    Reference.Read = References[Program].Read;
    if (Case.Fails)
      Reference.SetAside =
          "it fails without any mutant, though its program passes";
  }
  References[Program].CaseKeys = caseKeysOf(Numbered);
}

/// Whether \p T is better divided by its framework's list. Criterion's worker
/// processes would otherwise pass for runs of a script.
bool prefersList(const Test &T, llvm::ArrayRef<RecordedCase> Recorded) {
  return !Recorded.empty() &&
         llvm::all_of(Recorded,
                      [](const RecordedCase &Each) {
                        return Each.first.isInferred();
                      }) &&
         frameworkOf(T);
}

} // namespace

llvm::Expected<std::vector<size_t>> addAnnouncedCases(Prepared &Out) {
  std::vector<ReferenceRun> &References = Out.Surveyed.References;
  std::vector<size_t> Programs, Silent;
  for (const auto [Index, T] : llvm::enumerate(Out.Tests)) {
    if (prefersList(T, References[Index].Announced))
      References[Index].Announced.clear();
    // A case kills by failing. That suits only a program that is meant to pass.
    if (References[Index].takesPart() && T.Command.Wanted == Ending::Success)
      Programs.push_back(Index);
  }
  if (!Out.Program.OnlyRecords)
    if (llvm::Error Problem = checkRunsRepeat(Out, Programs))
      return Problem;
  for (const size_t Index : Programs) {
    std::vector<RecordedCase> Cases =
        chooseCases(std::exchange(References[Index].Announced, {}));
    if (Cases.empty())
      Silent.push_back(Index);
    else
      addObserved(Out, Index, std::move(Cases));
  }
  return Silent;
}

llvm::Error addListedCases(Prepared &Out, llvm::ArrayRef<size_t> Programs) {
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
      Test &Case = addCase(Out, Entry.first, Name);
      Case.Arguments.push_back(Entry.second->Filter + Name);

      Case.Line += " " + shellWord(Case.Arguments.back());
    }
  return llvm::Error::success();
}

} // namespace fep
