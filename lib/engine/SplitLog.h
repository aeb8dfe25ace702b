// Reads the log of a run of the fork engine.
//
// The log is written by processes that mutants run in, so nothing in it is
// taken on trust: a group that does not nest as it should gets no verdict.

#ifndef FEP_ENGINE_SPLITLOG_H
#define FEP_ENGINE_SPLITLOG_H

#include "contract/protocol.h"
#include "sandbox/Judge.h"

namespace fep {

struct SplitLog {
  /// The variants that ran to an end as one process.
  struct Group {
    std::vector<uint32_t> Variants;
    /// How the group ended, or nothing if the fork engine could not judge it.
    std::optional<RunFacts> Facts;
    /// The bytes of a `fep_case_results`, if the test has cases.
    std::string CaseResults = {};
  };

  /// The runtime started, and every group that it began has ended.
  bool IsWhole = false;
  /// In the order that they ended. A variant is also in each group that
  /// enclosed its own, so the first group that has it is the one that counts.
  std::vector<Group> Groups;
  std::vector<fep_extra_call> ExtraCalls;
  /// The id of the group's process that was running when the log ends, or 0.
  int RunningGroup = 0;
};

SplitLog readSplitLog(llvm::StringRef Bytes);

} // namespace fep

#endif
