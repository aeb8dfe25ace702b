#include "verify/Sanitizers.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Regex.h"
#include <fmt/core.h>

namespace fep {

std::vector<std::string> sanitizerVariables(uint64_t MemoryBytes,
                                            const std::string &Log) {
  const uint64_t Megabytes = MemoryBytes >> 20;
  const std::string Common = fmt::format("symbolize=0:log_path='{}'", Log);
  const std::string Heap =
      fmt::format("allocator_may_return_null=1:max_allocation_size_mb={}:"
                  "hard_rss_limit_mb={}",
                  Megabytes, 2 * Megabytes);
  // The sanitizers go on after a report, so that a report on the original's
  // code hides no later one.
  return {
      fmt::format("ASAN_OPTIONS={}:{}:halt_on_error=0:detect_leaks=0:"
                  "detect_invalid_pointer_pairs=1:print_legend=0:"
                  "malloc_fill_byte=0",
                  Common, Heap),
      fmt::format("TSAN_OPTIONS={}:{}:report_thread_leaks=0:atexit_sleep_ms=0",
                  Common, Heap),
      fmt::format("UBSAN_OPTIONS={}:print_summary=1:report_error_type=1",
                  Common)};
}

void prepareForSanitizers(Launch &How) {
  // Shadow memory needs terabytes of addresses. So the sandbox sets no cap on
  // memory, and the sanitizers enforce it themselves.
  llvm::append_range(
      How.Environment,
      sanitizerVariables(std::exchange(How.Caps.MemoryBytes, 0), "stderr"));
  How.KeepErrors = true;
  How.ExpectedOutput.reset();
}

std::string newFinding(const Findings &Mutant, const Findings &Original) {
  std::vector<std::string> New;
  std::ranges::set_difference(Mutant, Original, std::back_inserter(New));
  return New.empty() ? "" : "a sanitizer reports " + New.front();
}

Findings parseFindings(llvm::StringRef Errors) {
  static const llvm::Regex Summary("^SUMMARY: [A-Za-z]+Sanitizer: (data "
                                   "race|[^ ]+)( ([^(].*:[0-9]+):[0-9]+)?");
  // Such as a second join of one thread, which gets no summary.
  static const llvm::Regex Abort("ERROR: [A-Za-z]+Sanitizer: (.*), aborting");
  Findings Found;
  for (const llvm::StringRef Line : llvm::split(Errors, '\n')) {
    llvm::SmallVector<llvm::StringRef> Parts;
    if (Line.starts_with("SUMMARY") && Summary.match(Line, &Parts))
      Found.insert(Parts[3].empty() ? Parts[1].str()
                                    : (Parts[1] + " at " + Parts[3]).str());
    else if (Abort.match(Line, &Parts))
      Found.insert(Parts[1].lower());
  }
  return Found;
}

} // namespace fep
