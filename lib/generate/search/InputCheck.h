// What a search must know of an input before that can become a test.

#ifndef FEP_GENERATE_SEARCH_INPUTCHECK_H
#define FEP_GENERATE_SEARCH_INPUTCHECK_H

#include "generate/search/Input.h"
#include "sandbox/Workers.h"
#include "llvm/ADT/BitVector.h"

namespace fep {

/// An input on which the original is at fault.
struct FaultyInput {
  /// Such as `heap-buffer-overflow at list.c:40`. It tells faults apart.
  std::string Fault;
  Input Cause;

  void serialize(auto &Archive) { Archive(Fault, Cause); }
};

class InputCheck {
public:
  virtual ~InputCheck() = default;

  /// The original's fault on \p Given, or "" if it has none.
  virtual llvm::Expected<std::string> faultOn(Sandbox &Box,
                                              const Input &Given) const = 0;
  /// A bit for each of \p Inputs, set if it was checked in time and the
  /// original has no fault on it.
  llvm::Expected<llvm::BitVector> soundAmong(llvm::ArrayRef<Input> Inputs,
                                             const WorkerSetup &Workers) const {
    llvm::BitVector IsSound(Inputs.size());
    if (llvm::Error Problem = runJobs(
            Workers, Inputs.size(),
            [&](Sandbox &Box, size_t Index) {
              return faultOn(Box, Inputs[Index]);
            },
            [&](size_t Index, llvm::StringRef Fault) {
              IsSound[Index] = Fault.empty();
              return llvm::Error::success();
            }))
      return Problem;
    return IsSound;
  }
  /// Removes from \p Inputs those that a quick look shows to be unfit.
  virtual llvm::Error sift(Sandbox &, std::vector<Input> &) const {
    return llvm::Error::success();
  }
};

} // namespace fep

#endif
