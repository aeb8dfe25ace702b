#include "shards/Slurm.h"

#include "model/Unit.h"
#include "project/Workspace.h"
#include "support/Clock.h"
#include "support/Error.h"
#include "support/Files.h"
#include "support/InterruptHook.h"
#include "support/Progress.h"
#include "support/Text.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Program.h"
#include <filesystem>
#include <fmt/core.h>
#include <map>
#include <set>
#include <spawn.h>
#include <sys/wait.h>
#include <thread>
#include <unistd.h>

namespace fep {
namespace {

namespace fs = std::filesystem;
using Tasks = std::set<unsigned>;

/// How often a task is submitted at most. Each attempt resumes from the batches
/// that the last one stored.
constexpr unsigned MostAttempts = 4;
/// How long Slurm's controller may fail to answer.
constexpr double PatienceSeconds = 600;

/// \p Command, run without the variables that give Slurm's commands defaults.
/// The variables for squeue and scancel could hide tasks or ask questions. The
/// variables for sbatch stay, with two exceptions: `SBATCH_WAIT` would wait for
/// the job, and `SBATCH_ERROR` would take a shard's errors out of its log.
std::vector<std::string> withoutDefaults(llvm::ArrayRef<std::string> Command) {
  std::vector<std::string> Words = {"env"};
  for (char **Entry = environ; *Entry != nullptr; ++Entry)
    if (const llvm::StringRef Name = llvm::StringRef(*Entry).split('=').first;
        Name.starts_with("SQUEUE_") || Name.starts_with("SCANCEL_") ||
        Name == "SBATCH_WAIT" || Name == "SBATCH_ERROR")
      Words.insert(Words.end(), {"-u", Name.str()});
  llvm::append_range(Words, Command);
  return Words;
}

class ArrayRunner {
public:
  explicit ArrayRunner(const JobArray &Job)
      : Job(Job), Name("fep-" + idDigest({Job.Folder})),
        ByName("--name=" + Name), ByUser(fmt::format("--user={}", getuid())),
        Cancel(withoutDefaults({"scancel", "--quiet", ByName, ByUser})) {
    for (std::string &Word : Cancel)
      CancelWords.push_back(Word.data());
    CancelWords.push_back(nullptr);
  }

  llvm::Error run() {
    const InterruptHook Hook([this] { cancel(); });
    if (llvm::Error Problem = endLeftovers())
      return Problem;
    llvm::Error Problem = runAll();
    if (Problem)
      cancel();
    return Problem;
  }

private:
  /// Safe in a signal handler.
  void cancel() const {
    pid_t Child = 0;
    if (posix_spawnp(&Child, CancelWords[0], nullptr, nullptr,
                     CancelWords.data(), environ) == 0)
      waitpid(Child, nullptr, 0);
  }

  /// The controller is asked less often as time goes on.
  void pause() const {
    std::this_thread::sleep_for(std::chrono::duration<double>(
        std::clamp(secondsSince(Start) / 30, 0.25, 30.0)));
  }

  std::string fileOf(unsigned Task, const char *Suffix) const {
    return fmt::format("{}/{}.{}", Job.Folder, Task, Suffix);
  }

  static llvm::Error refusal(const std::string &Cause, llvm::StringRef Said,
                             const char *Remedy) {
    std::vector<std::string> Notes = lastLines(Said, 5);
    Notes.emplace_back(Remedy);
    return badInput(Cause, Notes);
  }

  llvm::Expected<Tasks> queued() const {
    for (const Clock::time_point Asked = Clock::now();; pause()) {
      llvm::Expected<CommandResult> Answer = runCommand(
          withoutDefaults({"squeue", "--noheader", "--all", "--array",
                           "--format=%K", ByName, ByUser}));
      if (!Answer)
        return Answer.takeError();
      if (Answer->Succeeded) {
        Tasks Found;
        for (const llvm::StringRef Line : llvm::split(Answer->Messages, '\n'))
          if (unsigned Task = 0; llvm::to_integer(Line.trim(), Task, 10))
            Found.insert(Task);
        return Found;
      }
      if (Attempts.empty() || secondsSince(Asked) > PatienceSeconds)
        return refusal("Slurm does not answer", Answer->Messages,
                       "check it with 'sinfo', and repeat the command");
    }
  }

  llvm::Error endLeftovers() const {
    for (;; pause()) {
      llvm::Expected<Tasks> Left = queued();
      if (!Left || Left->empty())
        return Left.takeError();
      cancel();
    }
  }

  llvm::Error submit(const Tasks &Wanted) {
    std::error_code Problem;
    const bool IsNew = fs::create_directories(Job.Folder, Problem);
    std::vector<std::string> Numbers;
    for (const unsigned Task : Wanted) {
      Numbers.push_back(std::to_string(Task));
      fs::remove(fileOf(Task, "status"), Problem);
      ++Attempts[Task];
    }
    const std::string Script =
        fmt::format("cd {0} && {1}=$SLURM_ARRAY_TASK_ID {2}\n"
                    "echo $? > {3}/$SLURM_ARRAY_TASK_ID.status",
                    shellWord(currentFolder()), TaskVariable,
                    shellCommand(Job.Command), shellWord(Job.Folder));
    std::vector<std::string> Words = withoutDefaults({"sbatch"});
    llvm::append_range(Words, Job.Options);
    Words.insert(Words.end(), {"--parsable", "--job-name=" + Name,
                               "--chdir=" + Job.Folder, "--output=%a.log",
                               Wanted.size() == Job.Tasks
                                   ? fmt::format("--array=1-{}", Job.Tasks)
                                   : "--array=" + llvm::join(Numbers, ","),
                               "--wrap=" + Script});
    llvm::Expected<CommandResult> Answer = runCommand(Words);
    if (!Answer || Answer->Succeeded)
      return Answer.takeError();
    if (IsNew)
      fs::remove(Job.Folder, Problem);
    return refusal("Slurm refuses the job", Answer->Messages,
                   "give sbatch what it needs with --slurm-option, as in: "
                   "--slurm-option=--partition=short");
  }

  llvm::Error failure(unsigned Task, const std::string &What,
                      ExitCode Code) const {
    const std::string Log = fileOf(Task, "log");
    std::vector<std::string> Notes =
        lastLines(llvm::expectedToOptional(readFile(Log)).value_or(""), 10);
    Notes.push_back("all of its output is in " + printable(Log) +
                    "; the same command goes on from what is done");
    return llvm::make_error<Failure>(
        Code, fmt::format("shard {}/{} {}", Task, Job.Tasks, What), Notes);
  }

  /// Whether a task that has left the queue did its work.
  llvm::Expected<bool> hasSucceeded(unsigned Task) const {
    const std::string Status =
        llvm::expectedToOptional(readFile(fileOf(Task, "status"))).value_or("");
    if (Status == "0\n")
      return true;
    if (Status == "2\n" || Status == "3\n")
      return failure(Task, "failed", static_cast<ExitCode>(Status[0] - '0'));
    if (Attempts.at(Task) == MostAttempts)
      return failure(Task, fmt::format("died {} times", MostAttempts),
                     ExitCode::Broken);
    warn(fmt::format("shard {}/{} died, and is submitted again", Task,
                     Job.Tasks));
    return false;
  }

  llvm::Error runAll() {
    Tasks Open;
    for (unsigned Task = 1; Task <= Job.Tasks; ++Task)
      Open.insert(Task);
    if (llvm::Error Problem = submit(Open))
      return Problem;
    llvm::errs() << fmt::format("Submitted {} to Slurm as {}\n",
                                counted(Job.Tasks, "shard"), Name);
    Progress Shown("Running on Slurm", Job.Tasks, "shards");
    while (!Open.empty()) {
      pause();
      llvm::Expected<Tasks> Busy = queued();
      if (!Busy)
        return Busy.takeError();
      Tasks Dead;
      for (const unsigned Task : Tasks(Open)) {
        if (Busy->contains(Task))
          continue;
        llvm::Expected<bool> IsDone = hasSucceeded(Task);
        if (!IsDone)
          return IsDone.takeError();
        if (*IsDone)
          Shown.advance(Open.erase(Task));
        else
          Dead.insert(Task);
      }
      Shown.advance(0);
      if (!Dead.empty())
        if (llvm::Error Problem = submit(Dead))
          return Problem;
    }
    return llvm::Error::success();
  }

  const JobArray &Job;
  /// The job's name. It is the same for each run on one store, so that a later
  /// run can find the tasks again.
  const std::string Name;
  const std::string ByName, ByUser;
  /// The command that cancels the job. It is made ahead, since a signal handler
  /// may not allocate.
  std::vector<std::string> Cancel;
  std::vector<char *> CancelWords;
  const Clock::time_point Start = Clock::now();
  std::map<unsigned, unsigned> Attempts;
};

} // namespace

llvm::Error requireSlurm() {
  for (const char *Command : {"sbatch", "squeue", "scancel"})
    if (!llvm::sys::findProgramByName(Command))
      return badInput(
          fmt::format("--slurm needs Slurm, and '{}' is not in PATH", Command),
          {"run fep on a cluster's login node, or share the work with "
           "--shard"});
  return llvm::Error::success();
}

llvm::Error runOnSlurm(const JobArray &Job) { return ArrayRunner(Job).run(); }

} // namespace fep
