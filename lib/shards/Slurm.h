// Submits a job array to Slurm, and waits until all of its tasks have ended. It
// uses Slurm's own commands: sbatch, squeue and scancel.

#ifndef FEP_SHARDS_SLURM_H
#define FEP_SHARDS_SLURM_H

#include "llvm/Support/Error.h"
#include <string>
#include <vector>

namespace fep {

/// The environment variable that gives a task its number, from 1.
inline constexpr const char *TaskVariable = "FEP_TASK";

struct JobArray {
  /// What each task runs, in the current folder. If a task exits with 2 or 3,
  /// the whole job has failed.
  std::vector<std::string> Command;
  unsigned Tasks = 1;
  /// More options for `sbatch`.
  std::vector<std::string> Options;
  /// The folder for each task's `N.log`, as an absolute path that all nodes
  /// share.
  std::string Folder;
};

llvm::Error requireSlurm();

/// Runs \p Job to its end, and submits a task again if it dies. It first
/// cancels any tasks that an earlier call with the same folder has left. After
/// an error or an interruption, no task stays in the queue.
llvm::Error runOnSlurm(const JobArray &Job);

} // namespace fep

#endif
