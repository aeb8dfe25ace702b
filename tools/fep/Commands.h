// The commands of `fep`. Each has a file here and a line in Main.cpp's table.
//
// A command only parses its options, calls the libraries and prints. Logic on
// results belongs in lib/results, and printing in lib/report/text.

#ifndef FEP_FEP_COMMANDS_H
#define FEP_FEP_COMMANDS_H

#include "common/CommonOptions.h"
#include <memory>

namespace fep {

class Command {
public:
  virtual ~Command() = default;

  /// Declares the command's own options and examples. \p Line outlives `run`.
  virtual void declare(Options &Line) = 0;
  virtual llvm::Expected<ExitCode> run(const CommonOptions &Common) = 0;
};

std::unique_ptr<Command> makeCheckCommand();
std::unique_ptr<Command> makeCompareCommand();
std::unique_ptr<Command> makeDebugCommand();
std::unique_ptr<Command> makeEstimateCommand();
std::unique_ptr<Command> makeExportCommand();
std::unique_ptr<Command> makeFaultsCommand();
std::unique_ptr<Command> makeGenerateCommand();
std::unique_ptr<Command> makeImportCommand();
std::unique_ptr<Command> makeInitCommand();
std::unique_ptr<Command> makeMarkCommand();
std::unique_ptr<Command> makeMergeCommand();
std::unique_ptr<Command> makeMinimizeCommand();
std::unique_ptr<Command> makePrioritizeCommand();
std::unique_ptr<Command> makePruneCommand();
std::unique_ptr<Command> makeRecordCommand();
std::unique_ptr<Command> makeReportCommand();
std::unique_ptr<Command> makeRunCommand();
std::unique_ptr<Command> makeScoreCommand();
std::unique_ptr<Command> makeSelectCommand();
std::unique_ptr<Command> makeShowCommand();
std::unique_ptr<Command> makeStudyCommand();
std::unique_ptr<Command> makeVerifyCommand();

} // namespace fep

#endif
