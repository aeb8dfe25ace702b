#include "generate/FaultCheck.h"

#include "engine/FairClock.h"
#include "generate/Shrink.h"
#include "support/Error.h"
#include "verify/Sanitizers.h"
#include "verify/StandAloneRunner.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/DebugInfo/Symbolize/Symbolize.h"
#include "llvm/Support/Path.h"
#include <cstring>
#include <fmt/core.h>

namespace fep {

static constexpr const char *Hang = "a hang";

FaultCheck::FaultCheck(const Results &Stored, ScratchFolder Scratch,
                       double UsualSeconds)
    : Stored(Stored), Scratch(std::move(Scratch)),
      MostSeconds(1 + 100 * UsualSeconds),
      Symbols(std::make_shared<llvm::symbolize::LLVMSymbolizer>()) {}

llvm::Expected<FaultCheck>
FaultCheck::build(const Results &Stored, llvm::ArrayRef<std::string> LinkFlags,
                  double UsualSeconds) {
  llvm::Expected<ScratchFolder> Scratch = ScratchFolder::create();
  if (!Scratch)
    return Scratch.takeError();
  FaultCheck Made(Stored, std::move(*Scratch), UsualSeconds);
  auto Compiler = makeProgramBuilder(
      {Stored, Flavor::Sanitized, LinkFlags, 1, Made.Scratch.path("checked")});
  if (!Compiler)
    return Compiler.takeError();
  if (llvm::Error Problem =
          (*Compiler)->build(nullptr, "").moveInto(Made.Sanitized))
    return Problem;
  if (!Made.Sanitized.Path.empty())
    return Made;
  llvm::errs() << Made.Sanitized.Messages;
  return broken("the program does not build with sanitizers, which check each "
                "new test",
                {StandAloneRemedy});
}

/// The innermost line of a measured file in the first stack trace of \p Errors,
/// as ` at file:line`, or "". The sanitizers' own symbolizer would be a new
/// process for each report.
std::string FaultCheck::placeOfReport(llvm::StringRef Errors) const {
  const std::string Module = "(" + Sanitized.Path + "+";
  for (const llvm::StringRef Line : llvm::split(Errors, '\n')) {
    llvm::StringRef Rest = Line.split(Module).second;
    uint64_t Offset = 0;
    if (Rest.consumeInteger(0, Offset))
      continue;
    const llvm::DILineInfo Found =
        llvm::expectedToOptional(
            Symbols->symbolizeCode(
                Sanitized.Path,
                {Offset, llvm::object::SectionedAddress::UndefSection}))
            .value_or(llvm::DILineInfo());
    for (const SourceFile &File : Stored.Subject.Files)
      if (llvm::sys::path::filename(File.Path) ==
          llvm::sys::path::filename(Found.FileName))
        return fmt::format(" at {}:{}", File.Path, Found.Line);
  }
  return "";
}

llvm::Expected<std::string> FaultCheck::faultOn(Sandbox &Box,
                                                const Test &T) const {
  Launch How = standAloneLaunch(Stored.From, Sanitized);
  prepareForSanitizers(How);
  FairClock Timer;
  llvm::Expected<Outcome> Run = Box.run(How, T, [&](const Running &Now) {
    return Timer.read(Now.WallSeconds) < MostSeconds;
  });
  if (!Run)
    return Run.takeError();
  // Later reports may only follow from the first.
  const llvm::StringRef Errors = Run->Errors;
  const llvm::StringRef First =
      Errors.take_front(Errors.find('\n', Errors.find("SUMMARY: ")));
  if (const Findings Reports = parseFindings(First); !Reports.empty())
    return *Reports.begin() +
           (llvm::StringRef(*Reports.begin()).contains(" at ")
                ? ""
                : placeOfReport(First));
  if (Run->Stopped)
    return Hang;
  const int Signal = Run->Status.Signal;
  return Signal == 0 ? ""
                     : fmt::format("a crash by SIG{}", sigabbrev_np(Signal));
}

llvm::Expected<std::string> FaultCheck::faultOn(Sandbox &Box,
                                                const Input &Given) const {
  llvm::Expected<Test> T =
      InputFolder{Box.exchangeFolder(), Box.exchangeFolder()}.place(Given);
  if (!T)
    return T.takeError();
  return faultOn(Box, *T);
}

llvm::Expected<Input> FaultCheck::shrinkCause(Sandbox &Box,
                                              const FaultyInput &Found) const {
  constexpr size_t MostCuts = 8;
  // Each try that still hangs takes all of its time.
  int TriesLeft = Found.Fault == Hang ? 4 : 60;
  const auto Holds =
      [&](llvm::ArrayRef<Input> Tries) -> llvm::Expected<llvm::BitVector> {
    llvm::BitVector Fails(Tries.size());
    for (const auto &[Index, Each] : llvm::enumerate(Tries)) {
      std::string Fault;
      if (TriesLeft > 0)
        if (llvm::Error Problem = faultOn(Box, Each).moveInto(Fault))
          return Problem;
      Fails[Index] = Fault == Found.Fault;
      TriesLeft -= Found.Fault != Hang || Fails[Index] ? 1 : 0;
    }
    return Fails;
  };
  llvm::Expected<std::vector<Input>> Steps =
      shrink(Found.Cause, Holds, MostCuts);
  if (!Steps)
    return Steps.takeError();
  return Steps->back();
}

} // namespace fep
