#include "report/text/GenerateReport.h"

#include "generate/OutputPlace.h"
#include "report/text/Diff.h"
#include "report/text/NextSteps.h"
#include "support/Files.h"
#include "support/Table.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include <fmt/core.h>

namespace fep {

static llvm::Error writePatch(const std::string &Path, llvm::StringRef Advice,
                              llvm::ArrayRef<EditedFile> Files) {
  std::string Body = Advice.str() + "\n\n";
  for (const auto &[Original, Edits] : Files)
    Body += unifiedDiff(Original, Edits);
  return writeOutput(Path, PatchHeading, Body);
}

llvm::Error writePatches(const GenerateRequest &Request,
                         const Generation &Made) {
  // The faults of an earlier search would pass for this one's.
  if (Made.Patch && Made.FaultsPatch.empty())
    llvm::sys::fs::remove(Request.faultsOutput());
  if (!Made.FaultsPatch.empty())
    if (llvm::Error Problem = writePatch(Request.faultsOutput(),
                                         "Each of these cases shows a fault "
                                         "under -fsanitize=address,undefined.",
                                         Made.FaultsPatch))
      return Problem;
  if (!Made.Patch || Made.Patch->empty())
    return llvm::Error::success();
  return writePatch(Request.Output,
                    "These tests pin what the library does today, right or "
                    "wrong. Review each expected value.",
                    *Made.Patch);
}

/// What was written, as in `3 tests`.
static std::string testsText(const Generation &Made) {
  if (!Made.Patch)
    return counted(Made.Tests.size(), "test");
  size_t Cases = 0, Assertions = 0;
  for (const GeneratedTest &Each : Made.Tests) {
    Cases += Each.NewAssertions == 0 ? 1 : 0;
    Assertions += Each.NewAssertions;
  }
  return fmt::format("{}, and {} for old cases,", counted(Cases, "new case"),
                     counted(Assertions, "assertion"));
}

static void printOriginalFaults(const Generation &Made) {
  if (Made.Faults.empty())
    return;
  llvm::raw_ostream &OS = llvm::outs();
  OS << '\n';
  printHeading(OS, "Faults of the program itself");
  for (const OriginalFault &Each : Made.Faults)
    OS << "  " << printable(Each.What) << "\n    "
       << printable(Made.Patch ? Each.Line : Each.Command) << '\n';
  if (Made.Patch)
    OS << "  note: '" << printable(Made.Faults.front().Command)
       << "' adds these cases, which fail under sanitizers\n"
          "  note: a case may also misuse the library, as with a length that "
          "no longer fits its string\n";
  OS << "  note: no input that shows one of these is among the tests\n";
}

static void printGenerationText(const GenerateRequest &Request,
                                const Generation &Made) {
  llvm::raw_ostream &OS = llvm::outs();
  if (Made.OldPool.empty() && !Made.Patch) {
    OS << (Request.Covers
               ? "Nothing is missing for " + Request.Covers->Name.str()
               : "No mutant lives")
       << ", so there is nothing to generate.\n";
    return;
  }
  printHeading(OS, Made.Patch && Made.Tests.empty()
                       ? "Found no test, and wrote no patch"
                       : fmt::format("Wrote {} to {}", testsText(Made),
                                     printable(Request.Output)));
  if (Request.Covers)
    OS << fmt::format("  {} missing for {}: {} covered, {} left\n",
                      counted(Made.Targets, Request.Covers->IsUniqueCause
                                                ? "evaluation"
                                                : "requirement"),
                      Request.Covers->Name.str(), grouped(Made.gapsClosed()),
                      grouped(Made.Targets - Made.gapsClosed()));
  else
    OS << fmt::format(
        "  {}: {} killed, {} proved equivalent, {} left\n",
        counted(Made.Targets, "living mutant"), grouped(Made.kills()),
        grouped(Made.Proofs.size()),
        grouped(Made.Targets - Made.kills() - Made.Proofs.size()));
  OS << "  " << counted(Made.Candidates, "input") << " tried\n";
  if (Made.ShortStatements)
    OS << "  Short of their hit numbers: "
       << counted(*Made.ShortStatements,
                  Request.Covers ? "requirement" : "statement")
       << '\n';
  printOriginalFaults(Made);
  if (Made.Tests.empty())
    return;
  OS << "\nThe tests pin what the program does today. Review them, add them, "
        "and run again:\n  "
     << printable(Made.Patch
                      ? "git apply " + shellWord(Request.Output)
                      : fmt::format("cat {} >> {}", shellWord(Request.Output),
                                    shellWord(Made.OldPool)))
     << '\n';
}

static Record generationRecord(const GenerateRequest &Request,
                               const Generation &Made) {
  Value::List Tests, Proofs, Faults;
  for (const GeneratedTest &Each : Made.Tests)
    Tests.emplace_back(Record{
        {"line", Each.Line}, {"kills", Each.Kills}, {"covers", Each.Covers}});
  for (const auto &[Id, How] : Made.Proofs)
    Proofs.emplace_back(Record{{"mutant", Id},
                               {"by", How == Proof::SameCode ? "compiler"
                                      : How == Proof::Solver ? "solver"
                                                             : "induction"}});
  for (const OriginalFault &Each : Made.Faults)
    Faults.emplace_back(Record{
        {"fault", Each.What}, {"line", Each.Line}, {"command", Each.Command}});
  return {{"output", Request.Output},
          {"targets", Made.Targets},
          {"killed", Made.kills()},
          {"proved", Made.Proofs.size()},
          {"covered", Made.gapsClosed()},
          {"candidates", Made.Candidates},
          {"short_statements", Made.ShortStatements},
          {"tests", Tests},
          {"proofs", Proofs},
          {"faults", Faults}};
}

void printGeneration(const GenerateRequest &Request, const Generation &Made,
                     Format As) {
  if (As != Format::Text)
    return printRecord(llvm::outs(), As, generationRecord(Request, Made));
  if (Request.writesTests())
    return printGenerationText(Request, Made);
  llvm::outs() << fmt::format("The prover has proved {} of {} equivalent.\n",
                              grouped(Made.Proofs.size()),
                              counted(Made.Targets, Request.ChecksProver
                                                        ? "killed mutant"
                                                        : "living mutant"));
  if (!Request.ChecksProver)
    return;
  for (const std::string &Id : llvm::make_first_range(Made.Proofs))
    llvm::outs() << "  " << Id << '\n';
}

} // namespace fep
