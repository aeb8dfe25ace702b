#include "impact/ImpactAnalysis.h"

#include "contract/ImpactHome.h"
#include "contract/impact.h"
#include "engine/FairClock.h"
#include "support/Error.h"
#include "support/Files.h"
#include "support/Text.h"
#include "verify/StandAloneRunner.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/FileSystem.h"
#include <fmt/core.h>

namespace fep {
namespace {

/// The strengths of each statement in the tests so far.
class Strengths {
public:
  explicit Strengths(const Program &Subject)
      : ByStatement(Subject.statements().size()), HasValue(ByStatement.size()) {
    for (const SourceFile &File : Subject.Files)
      llvm::append_range(LinesByFile[File.Path], llvm::split(File.Text, '\n'));
    for (const auto &[Index, Each] : llvm::enumerate(Subject.statements())) {
      Starts.try_emplace({impactHomeOf(Each.Where.File, Each.Function),
                          Each.Where.Line, Each.Where.Column},
                         Index);
      Lines.emplace_back(LinesByFile[Each.Where.File]);
    }
  }

  void add(const History &Past, llvm::StringRef Report) {
    std::vector<fep_impact_place> Places(Report.size() /
                                         sizeof(fep_impact_place));
    memcpy(Places.data(), Report.data(),
           Places.size() * sizeof(fep_impact_place));
    std::vector<float> Largest(ByStatement.size());
    for (const auto [Home, Line, Column, Strength] : Places)
      if (auto Own = Starts.upper_bound({Home, Line, Column});
          Own != Starts.begin() && (--Own)->first[0] == Home &&
          !isBrace(Lines[Own->second], Line, Column)) {
        Largest[Own->second] = std::max(Largest[Own->second], Strength);
        HasValue.set(Own->second);
      }
    // Whole numbers make the sums the same in any order of the tests.
    for (const unsigned Index :
         Past.Covered[ComponentKind::Statement].set_bits())
      ByStatement[Index].add(std::round(Largest[Index] * Scale));
  }

  Estimate of(size_t Statement, Fraction Confidence) const {
    const Spread &Own = ByStatement[Statement];
    Estimate Made;
    Made.Tests = static_cast<unsigned>(Own.Count);
    Made.State = Made.Tests == 0 ? Status::Uncovered : Status::NoMutants;
    if (const Fraction Mean = {static_cast<uint64_t>(Own.Sum),
                               uint64_t{Made.Tests} * Scale};
        Made.Tests > 0 && HasValue[Statement])
      Made.setFep(Mean, intervalOfMean(Mean.value(), Own, Scale), Confidence);
    return Made;
  }

private:
  static constexpr unsigned Scale = 90'000;

  /// Code at a closing brace, such as the end of `main`, belongs to no
  /// statement.
  static bool isBrace(llvm::ArrayRef<llvm::StringRef> Lines, uint32_t Line,
                      uint32_t Column) {
    return Line - 1 < Lines.size() &&
           Lines[Line - 1].substr(Column - 1).starts_with("}");
  }

  llvm::StringMap<std::vector<llvm::StringRef>> LinesByFile;
  /// For each statement, those of its file.
  std::vector<llvm::ArrayRef<llvm::StringRef>> Lines;
  /// By the function, the line and the column. A place belongs to the last
  /// statement that starts before it.
  std::map<std::array<uint32_t, 3>, unsigned> Starts;
  std::vector<Spread> ByStatement;
  llvm::BitVector HasValue;
};

llvm::Expected<Binary> buildTraced(const Results &Run,
                                   const ScratchFolder &Scratch) {
  if (llvm::Error Problem = checkBuildable(Run, "trace"))
    return Problem;
  if (Run.From.isProject())
    return badInput("--method impact is for a program with a pool, whose "
                    "output is its result",
                    {"for a project, use the mutants of 'fep run'"});
  std::map<uint32_t, std::string> FileOfHome;
  for (const Component &Each : Run.Subject.statements())
    if (const std::string &First =
            FileOfHome
                .try_emplace(impactHomeOf(Each.Where.File, Each.Function),
                             Each.Where.File)
                .first->second;
        First != Each.Where.File)
      return badInput(
          fmt::format("a trace cannot tell {} in {} from that in {}",
                      printable(Each.Function), printable(First),
                      printable(Each.Where.File)),
          {"rename one of the files or functions"});
  auto Compiler =
      makeProgramBuilder({Run, Flavor::Traced, {}, 1, Scratch.path("traced")});
  if (!Compiler)
    return Compiler.takeError();
  llvm::Expected<Binary> Traced = (*Compiler)->build(nullptr, "");
  if (Traced && Traced->Path.empty())
    return broken("the program does not build for tracing: " +
                      printable(firstError(Traced->Messages)),
                  {"if its files moved, repeat 'fep record'"});
  return Traced;
}

/// The run's report, or "" if it left none or did not give its stored result.
llvm::Expected<std::string> traceTest(Sandbox &Box, const Results &Run,
                                      const Binary &Traced, size_t Test) {
  const std::string Report = Box.exchangeFolder() + "/impact";
  llvm::sys::fs::remove(Report);
  Launch How = standAloneLaunch(Run.From, Traced);
  How.Environment.push_back(FEP_IMPACT_VARIABLE "=" + Report);
  FairClock Timer;
  llvm::Expected<Outcome> Ended =
      Box.run(How, Run.Tests[Test], [&](const Running &Now) {
        return Timer.read(Now.WallSeconds) < Run.From.Caps.TimeoutSeconds;
      });
  if (!Ended)
    return Ended.takeError();
  return reproduces(*Ended, Run.Histories[Test])
             ? llvm::expectedToOptional(readFile(Report)).value_or("")
             : "";
}

} // namespace

llvm::Expected<EstimateResult> estimateImpact(const EstimateRequest &Asked,
                                              const std::string &Store,
                                              unsigned Jobs) {
  llvm::Expected<ScoredRun> Data = ScoredRun::open(Store, Asked.Suite);
  if (!Data)
    return Data.takeError();
  const Results &Run = Data->run();
  llvm::Expected<ScratchFolder> Scratch = ScratchFolder::create();
  if (!Scratch)
    return Scratch.takeError();
  llvm::Expected<Binary> Traced = buildTraced(Run, *Scratch);
  if (!Traced)
    return Traced.takeError();

  std::vector<unsigned> Tests;
  for (const unsigned Test : Data->Chosen.set_bits())
    if (Run.takesPart(Test) &&
        (Asked.CountsGenerated || !Run.Tests[Test].isGenerated()))
      Tests.push_back(Test);
  Strengths Found(Run.Subject);
  std::vector<std::string> LeftOut;
  Progress Shown("Tracing", Tests.size(), "tests");
  if (llvm::Error Problem = runJobs(
          {Run.From.WorkFolder, Jobs}, Tests.size(),
          [&](Sandbox &Box, size_t Job) {
            return traceTest(Box, Run, *Traced, Tests[Job]);
          },
          [&](size_t Job, llvm::StringRef Report) {
            Shown.advance();
            if (Report.empty())
              LeftOut.push_back(Run.Tests[Tests[Job]].Name);
            else
              Found.add(Run.Histories[Tests[Job]], Report);
            return llvm::Error::success();
          }))
    return Problem;
  Shown.erase();
  llvm::sort(LeftOut);
  const std::string Why = fmt::format(
      "a traced run must exit as it did before, and compute under {} values",
      grouped(FEP_MOST_IMPACT_NODES));
  if (LeftOut.size() == Tests.size())
    return badInput("no test could be traced", {Why});
  if (!LeftOut.empty())
    warn(fmt::format("this leaves out {}: {}", counted(LeftOut.size(), "test"),
                     someOf(LeftOut, 5)),
         {Why});

  EstimateResult Result = {Asked.MethodName, "statement", Asked.With};
  Result.Items = Run.Subject.statements();
  Result.Found.Tests = Tests.size() - LeftOut.size();
  for (size_t Index = 0; Index < Result.Items.size(); ++Index)
    Result.Found.Each.push_back(Found.of(Index, Asked.With.Confidence));
  return Result;
}

} // namespace fep
