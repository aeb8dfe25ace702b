#include "Commands.h"
#include "NextSteps.h"
#include "Scores.h"
#include "SubjectOptions.h"
#include "model/ExclusionText.h"
#include "report/text/Requirements.h"
#include "results/Marks.h"
#include "results/Wording.h"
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
  Line.choices({"--criterion", "LIST",
                "Record only what these need: branch is the quickest, then "
                "all-uses (default: all)"},
               Criteria, criterionNames());
  Line.heading("Limits");
  Subject.declareLimits(Line);
  Line.example("fep record");
  Line.example("fep record --criterion branch");
  Line.example("fep record prog.c --tests pool.txt -- -O2");
}

static void printScreen(const Measured &Data, const CommonOptions &Common) {
  constexpr size_t Room = 3;
  llvm::raw_ostream &OS = llvm::outs();
  const Results &Run = Data.run();
  Scores(Data).printText();
  if (const std::vector<std::string> Names = Run.setAside(); !Names.empty())
    OS << fmt::format("{} set aside: {}\n", counted(Names.size(), "test"),
                      someOf(Names, 6));
  for (const std::string &Line : leftOutLines(Run.From))
    OS << Line << '\n';

  NextSteps Next(Common);
  // The weakest criterion that is not met is the one to meet next.
  for (const std::string Name : {"branch", "all-uses"}) {
    const std::vector<Gap> Gaps = Data.gaps(*criterionNamed(Name));
    if (Gaps.empty())
      continue;
    OS << '\n';
    printHeading(OS, fmt::format("Missing for {} ({} of {})", Name,
                                 std::min(Room, Gaps.size()),
                                 grouped(Gaps.size())));
    printGaps(OS, Run.Subject, llvm::ArrayRef(Gaps).take_front(Room));
    Next.suggest("show --criterion " + Name, "all that is missing");
    Next.suggest("show --dot " +
                     shellWord(Run.Subject[Gaps.front().What].Function),
                 "that function's graph");
    break;
  }
  Next.suggest("minimize", "the fewest tests that cover as much");
  Next.print(OS);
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

  llvm::Expected<Measured> Data = Measured::open(Common);
  if (!Data)
    return Data.takeError();
  if (Common.Output == Format::Text) {
    printScreen(*Data, Common);
  } else if (Common.Output == Format::Csv) {
    Scores(*Data).printCsv();
  } else {
    const Results &Run = Data->run();
    Record Fields = Scores(*Data).record();
    Fields.insert(Fields.end(),
                  {{"set_aside", Run.setAside()},
                   {"exclusions", Run.From.Exclusions},
                   {"unloaded", Run.From.Unloaded},
                   {"not_measured", unmeasuredRecords(Run.From)}});
    printJson(llvm::outs(), Fields);
  }
  return ExitCode::Done;
}

std::unique_ptr<Command> makeRecordCommand() {
  return std::make_unique<RecordCommand>();
}

} // namespace fep
