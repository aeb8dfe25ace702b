#include "Gates.h"

#include "exchange/Marks.h"
#include "report/Diagnostics.h"
#include "report/Text.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/WithColor.h"
#include <fmt/core.h>

namespace fep {

void Gates::declare(Options &Declared) {
  Line = &Declared;
  Declared.heading("Gates");
  Declared.real(
      {"--fail-under", "PERCENT", "Exit with 1 if the mutation score is lower"},
      FailUnder, 0, 100);
  Declared.text({"--baseline", "FILE",
                 "Exit with 1 on a finding that FILE does not accept"},
                Path);
  Declared.flag("--update-baseline",
                "Instead, write today's findings to that file", Updates);
}

bool Gates::isAnySet() const {
  return Line->given("--fail-under") || !Path.empty();
}

llvm::Error Gates::read() {
  if (Updates && Path.empty())
    return badInput("--update-baseline needs a file",
                    {"name it, as in: --baseline fep.baseline"});
  if (llvm::Error Problem = MarksFile::read(MarksPath).takeError())
    return Problem;
  if (llvm::sys::fs::exists(Path))
    return Accepted::read(Path).moveInto(Baseline);
  if (Path.empty() || Updates)
    return llvm::Error::success();
  return badInput(fmt::format("there is no baseline '{}'", printable(Path)),
                  {"add --update-baseline to make it, of today's findings"});
}

bool Gates::meetsScore(const Measured &Data) const {
  // With no score, no test is missing; unless the time ran out first.
  const double Percent = Data.Counts.mutationScore().percent().value_or(
      Data.Counts.count(Fate::NotRun) > 0 ? 0 : 100);
  if (Percent < FailUnder)
    llvm::WithColor::error() << "the mutation score, " << percentText(Percent)
                             << ", is below --fail-under\n";
  return Percent >= FailUnder;
}

llvm::Expected<bool> Gates::meetsBaseline(const Reported &From) {
  constexpr size_t Room = 10;
  const std::string Name = printable(Path);
  if (Updates) {
    Baseline.update(From);
    if (llvm::Error Problem = Baseline.write(Path))
      return Problem;
    llvm::errs() << fmt::format("{} now accepts {}\n", Name,
                                counted(Baseline.size(), "finding"));
    return true;
  }
  if (const size_t Gone = Baseline.countGone(From))
    llvm::WithColor::note()
        << fmt::format("--update-baseline would drop {} from {}\n",
                       counted(Gone, "mended finding"), Name);
  std::vector<Finding> New = Baseline.newAmong(From);
  if (New.empty())
    return true;
  const size_t Count = New.size();
  New.resize(std::min(Count, Room));
  // The gap that one is part of may be accepted.
  for (Finding &Found : New)
    Found.Followers = 0;
  printFindingsBriefly(llvm::errs(), New, From);
  llvm::WithColor::error() << fmt::format("{} not in {}\n",
                                          counted(Count, "new finding"), Name);
  llvm::WithColor::note() << fmt::format(
      "add tests, or accept with: fep check --baseline {} --update-baseline\n",
      printable(shellWord(Path)));
  return false;
}

llvm::Expected<ExitCode> Gates::apply(const Measured &Data,
                                      const Reported &From) {
  llvm::outs().flush();
  llvm::Expected<bool> HasNoNew = Path.empty() ? true : meetsBaseline(From);
  if (!HasNoNew)
    return HasNoNew.takeError();
  return meetsScore(Data) && *HasNoNew ? ExitCode::Done : ExitCode::Missed;
}

Record Gates::record(const Reported &From) const {
  if (Path.empty() || Updates)
    return {};
  return {
      {"new_findings", findingTable(Baseline.newAmong(From), From).records()}};
}

} // namespace fep
