#include "verify/Verify.h"
#include "Commands.h"
#include "report/text/VerifyReport.h"
#include "results/OpenStore.h"
#include "results/Prerequisites.h"
#include "support/Text.h"
#include "verify/Builder.h"
#include "verify/Sample.h"
#include "llvm/ADT/STLExtras.h"
#include <fmt/core.h>

namespace fep {

namespace {

class VerifyCommand final : public Command {
public:
  void declare(Options &Line) override {
    Line.integer({"--sample", "N", "Mutants to compile (default: 200)"},
                 MutantCount, 1);
    Line.integer(
        {"--sample-tests", "N", "Tests of a pool to run each on (default: 50)"},
        TestCount, 1);
    Line.texts({"--mutant", "ID", "Verify this mutant rather than a sample"},
               Ids);
    Line.trailing("More flags for linking, such as -lz", LinkFlags);
    Line.example("fep verify");
    Line.example("fep verify --sample 500 --sample-tests 100 --seed 1");
  }
  llvm::Expected<ExitCode> run(const CommonOptions &Common) override;

private:
  uint64_t MutantCount = 200;
  uint64_t TestCount = 50;
  std::vector<std::string> Ids;
  std::vector<std::string> LinkFlags;
};

} // namespace

static llvm::Expected<std::vector<size_t>>
findMutants(llvm::ArrayRef<Mutant> Mutants, llvm::ArrayRef<std::string> Ids) {
  std::vector<size_t> Indices;
  for (const std::string &Id : Ids) {
    const auto Matches = [&](const Mutant &M) { return M.Id.starts_with(Id); };
    if (const auto Count = llvm::count_if(Mutants, Matches); Count != 1)
      return badInput(
          Count == 0
              ? fmt::format("there is no mutant '{}'", printable(Id))
              : fmt::format("{} mutants' ids start with '{}'", Count, Id),
          {"'fep export mutants' lists the ids"});
    const size_t Index = llvm::find_if(Mutants, Matches) - Mutants.begin();
    if (!llvm::is_contained(Indices, Index))
      Indices.push_back(Index);
  }
  return Indices;
}

llvm::Expected<ExitCode> VerifyCommand::run(const CommonOptions &Common) {
  auto Store = StoreReader::open(Common.Store);
  if (!Store)
    return Store.takeError();
  const Results &Run = (*Store)->results();
  warnOfChangedTests(Run, Common.Store);
  // No advice on mutants would help a store that cannot be built.
  if (llvm::Error E = checkBuildable(Run, "verify"))
    return E;
  if (llvm::Error E = requireMutants(Run))
    return E;
  const bool IsPool = !Run.From.isProject();
  std::vector<size_t> Tests =
      sampleTests(Run, IsPool ? TestCount : Run.Tests.size(), Common.Seed);
  std::erase_if(
      Tests, [&](size_t Index) { return Run.Tests[Index].CaseOf.has_value(); });
  llvm::Expected<llvm::BitVector> NotRun = mutantsNotRun(**Store, Tests);
  if (!NotRun)
    return NotRun.takeError();
  llvm::Expected<llvm::BitVector> Killed = mutantsKilled(**Store);
  if (!Killed)
    return Killed.takeError();
  llvm::Expected<std::vector<size_t>> Mutants =
      Ids.empty() ? sampleByFate(Run.Subject.Mutants, MutantCount, Common.Seed,
                                 NotRun->reset(*Killed), *Killed)
                  : findMutants(Run.Subject.Mutants, Ids);
  if (!Mutants)
    return Mutants.takeError();
  const VerifyPlan Plan{*Mutants, Tests, LinkFlags, Common.Jobs};
  llvm::Expected<Verification> Result = verify(**Store, Plan);
  if (!Result)
    return Result.takeError();

  printVerification(Run, Plan, *Result, Common.Output);
  return Result->passed() ? ExitCode::Done : ExitCode::Missed;
}

std::unique_ptr<Command> makeVerifyCommand() {
  return std::make_unique<VerifyCommand>();
}

} // namespace fep
