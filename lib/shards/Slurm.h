// Runs the tasks of a job array to their ends, through Slurm's own commands.

#ifndef FEP_SHARDS_SLURM_H
#define FEP_SHARDS_SLURM_H

#include "llvm/Support/Error.h"
#include <string>
#include <vector>

namespace fep {

/// Gives a task its number, from 1.
inline constexpr const char *TaskVariable = "FEP_TASK";

struct JobArray {
  /// It runs in the current folder. With exit status 2 or 3, all has failed.
  std::vector<std::string> Command;
  unsigned Tasks = 1;
  /// For `sbatch`.
  std::vector<std::string> Options;
  /// An absolute path that all nodes share, for each task's `N.log`.
  std::string Folder;
};

llvm::Error requireSlurm();

/// Submits again the tasks that die. None is left in the queue after an error
/// or an interruption, nor any of an earlier call with this folder.
llvm::Error runOnSlurm(const JobArray &Job);

} // namespace fep

#endif
