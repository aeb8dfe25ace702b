#include "generate/search/SanitizedRuns.h"

#include "engine/FairClock.h"
#include "verify/Sanitizers.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/DebugInfo/Symbolize/Symbolize.h"
#include "llvm/Support/Path.h"
#include <fmt/core.h>

namespace fep {

SanitizedRuns::SanitizedRuns(const Program &Subject, Launch How,
                             double UsualSeconds)
    : Subject(Subject), How(std::move(How)),
      MostSeconds(1 + 100 * UsualSeconds),
      Symbols(std::make_shared<llvm::symbolize::LLVMSymbolizer>()) {}

llvm::Expected<Outcome> SanitizedRuns::run(Sandbox &Box, const Test &T) const {
  FairClock Timer;
  return Box.run(How, T, [&](const Running &Now) {
    return Timer.read(Now.WallSeconds) < MostSeconds;
  });
}

/// The innermost line of a measured file in the first stack trace of \p Errors,
/// as ` at file:line`, or "". The sanitizers' own symbolizer would be a new
/// process for each report.
std::string SanitizedRuns::placeOfReport(llvm::StringRef Errors) const {
  for (const llvm::StringRef Line : llvm::split(Errors, '\n')) {
    auto [Module, Rest] = Line.split("(/").second.split("+0x");
    uint64_t Offset = 0;
    if (Rest.consumeInteger(16, Offset))
      continue;
    const llvm::DILineInfo Found =
        llvm::expectedToOptional(
            Symbols->symbolizeCode(
                "/" + Module.str(),
                {Offset, llvm::object::SectionedAddress::UndefSection}))
            .value_or(llvm::DILineInfo());
    for (const SourceFile &File : Subject.Files)
      if (llvm::sys::path::filename(File.Path) ==
          llvm::sys::path::filename(Found.FileName))
        return fmt::format(" at {}:{}", File.Path, Found.Line);
  }
  return "";
}

std::string SanitizedRuns::faultIn(const Outcome &Run) const {
  // Later reports may only follow from the first.
  const llvm::StringRef Errors = Run.Errors;
  const llvm::StringRef First =
      Errors.take_front(Errors.find('\n', Errors.find("SUMMARY: ")));
  if (const Findings Reports = parseFindings(First); !Reports.empty())
    return *Reports.begin() +
           (llvm::StringRef(*Reports.begin()).contains(" at ")
                ? ""
                : placeOfReport(First));
  if (Run.Stopped)
    return HangFault;
  const int Signal = Run.Status.Signal;
  return Signal == 0 ? ""
                     : fmt::format("a crash by SIG{}", sigabbrev_np(Signal));
}

} // namespace fep
