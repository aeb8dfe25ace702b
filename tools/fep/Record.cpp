#include "Commands.h"
#include "SubjectOptions.h"
#include "report/text/ScoreReport.h"
#include "results/Marks.h"
#include "run/Measure.h"
#include "support/Text.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/WithColor.h"
#include <fmt/core.h>

namespace fep {

namespace {

class RecordCommand final : public Command {
public:
  void declare(Options &Line) override;
  llvm::Expected<ExitCode> run(const CommonOptions &Asked) override;

private:
  MeasureRequest Request;
  SubjectOptions Subject{Request};
  std::vector<std::string> Criteria;
};

} // namespace

void RecordCommand::declare(Options &Line) {
  Subject.declare(Line);
  Line.choices(
      {"--criterion", "LIST",
       "Record only what these need: branch and mcdc are the quickest, then "
       "all-uses (default: all)"},
      Criteria, scoredCriterionNames());
  Line.heading("Limits");
  Subject.declareLimits(Line);
  Line.example("fep record");
  Line.example("fep record --criterion branch");
  Line.example("fep record prog.c --tests pool.txt -- -O2");
}

/// Histories must not replace a run's verdicts, which cost far more.
static CommonOptions besideVerdicts(CommonOptions Common) {
  const auto Last = llvm::expectedToOptional(StoreReader::open(Common.Store));
  if (!Last || (*Last)->results().hasOnlyHistories())
    return Common;
  Common.Store = historiesFolder(Common.Store);
  llvm::WithColor::note() << fmt::format(
      "the results of 'fep run' stay; to read these histories, give --store "
      "{}\n",
      printable(shellWord(Common.Store)));
  return Common;
}

llvm::Expected<ExitCode> RecordCommand::run(const CommonOptions &Asked) {
  const CommonOptions Common = besideVerdicts(Asked);
  if (llvm::Error Problem = Subject.read(Common))
    return Problem;
  if (!Criteria.empty() && !Subject.builtBy().empty())
    return badInput(Subject.builtBy() + " already has its probes",
                    {"choose them as you build it, with FEP_CRITERION=" +
                     llvm::join(Criteria, ",")});
  Settings Given = {{"operators", NoOperators}};
  if (!Criteria.empty())
    Given["criterion"] = llvm::join(Criteria, ",");
  if (llvm::Error Problem = parseChoice(Given).moveInto(Request.Wanted))
    return Problem;
  Request.OnlyRecords = true;
  if (llvm::Error Problem = MarksFile::read(MarksPath).takeError())
    return Problem;
  if (llvm::Error Problem = record(Request))
    return Problem;

  llvm::Expected<ScoredRun> Data = ScoredRun::open(Common.Store);
  if (!Data)
    return Data.takeError();
  printRecordSummary(*Data, Common.Output);
  return ExitCode::Done;
}

std::unique_ptr<Command> makeRecordCommand() {
  return std::make_unique<RecordCommand>();
}

} // namespace fep
