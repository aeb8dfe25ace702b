#include "project/Scrubber.h"

#include "project/Checkpoint.h"
#include "project/KeptCopy.h"
#include "support/Files.h"
#include "support/Secrets.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Errno.h"
#include "llvm/Support/MemoryBuffer.h"
#include <filesystem>
#include <fstream>
#include <sys/socket.h>
#include <sys/wait.h>

namespace fep {
namespace {

namespace fs = std::filesystem;
using llvm::StringRef;

std::string contentOf(const std::string &Path) {
  return llvm::expectedToOptional(readFile(Path)).value_or("");
}

bool isLog(const fs::path &File) {
  return File.extension() == ".log" ||
         File.parent_path().filename() == "meson-logs";
}

/// In place, for its other names' sake, and so that `make` sees no change.
void overwrite(const fs::path &File, StringRef Bytes) {
  std::error_code Ignored;
  const fs::file_time_type Written = fs::last_write_time(File, Ignored);
  const fs::perms Mode = fs::status(File, Ignored).permissions();
  fs::permissions(File, Mode | fs::perms::owner_write, Ignored);
  std::ofstream(File, std::ios::binary) << std::string_view(Bytes);
  fs::permissions(File, Mode, Ignored);
  fs::last_write_time(File, Written, Ignored);
}

class WorkspaceScrub {
public:
  WorkspaceScrub(const std::string &Checkout, const Listing &Files)
      : Checkout(Checkout), Files(Files) {}

  void run(const fs::path &Root) {
    const fs::path Sign = Root / "scrubbed";
    const FileTime Last = datesOf(Sign).Changed;
    std::error_code Problem, Ignored;
    for (fs::recursive_directory_iterator
             Each(Root, fs::directory_options::skip_permission_denied, Problem),
         End;
         Each != End; Each.increment(Problem))
      if (Each->symlink_status(Ignored).type() == fs::file_type::regular &&
          datesOf(Each->path()).Changed >= Last)
        scrub(Each->path(), Root);
    if (!Problem)
      llvm::consumeError(writeFile(Sign, ""));
  }

private:
  void scrub(const fs::path &File, const fs::path &Root) {
    const auto Mapped = llvm::MemoryBuffer::getFile(
        File.native(), /*IsText=*/false, /*RequiresNullTerminator=*/false);
    if (!Mapped)
      return;
    const StringRef Bytes = (*Mapped)->getBuffer();
    const std::optional<std::string> Clean = scrubbed(File, Bytes);
    if (!Clean || *Clean == Bytes)
      return;
    const std::string Name = File.lexically_relative(Root / "src");
    if (!Files.contains(Name) || contentOf(Checkout + "/" + Name) != Bytes)
      overwrite(File, *Clean);
  }

  std::optional<std::string> scrubbed(const fs::path &File, StringRef Bytes) {
    const bool IsListing = listsEnvironment(Bytes);
    // It may be of an earlier run, whose variables we do not know.
    if (IsListing && isLog(File))
      return "fep has emptied this log, since it listed the environment.\n";
    if (IsListing || isLog(File))
      return hideEntries(Bytes);
    return Bytes.contains('\0') ? std::nullopt : withoutStrayEntries(Bytes);
  }

  /// For what a filter has left of the output of `env`.
  std::optional<std::string> withoutStrayEntries(StringRef Text) {
    std::optional<std::string> Result;
    for (StringRef Rest = Text; !Rest.empty(); Rest = Rest.split('\n').second) {
      const StringRef Name = Rest.take_until(
          [](char Byte) { return Byte == '=' || Byte == '\n'; });
      const auto Variable = privateVariables().find(Name);
      if (Variable == privateVariables().end())
        continue;
      const std::string Entry = Name.str() + "=" + Variable->second + "\n";
      if (!Rest.starts_with(Entry) || isSpelled(Name))
        continue;
      if (!Result)
        Result = Text.str();
      if (const size_t At = Result->find(Entry); At != std::string::npos)
        Result->erase(At, Entry.size());
    }
    return Result;
  }

  /// Hidden files, such as those of a CI service, are no part of the build.
  bool isSpelled(StringRef Name) {
    const auto [Entry, IsNew] = Spelled.try_emplace(Name);
    if (IsNew)
      Entry->second = llvm::any_of(
          llvm::make_first_range(Files), [&](const std::string &Path) {
            return !Path.starts_with('.') &&
                   StringRef(contentOf(Checkout + "/" + Path)).contains(Name);
          });
    return Entry->second;
  }

  const std::string &Checkout;
  const Listing &Files;
  llvm::StringMap<bool> Spelled;
};

} // namespace

Scrubber::Scrubber(const std::string &Store, const std::string &Checkout,
                   const Listing &Files)
    : Scrub([=] {
        WorkspaceScrub Each(Checkout, Files);
        for (const std::string &Root : workspacesOf(Store))
          Each.run(Root);
      }),
      Hook([this] { awaitProcess(); }) {
  // Unlike a pipe, a socket can be written to with no risk of `SIGPIPE`.
  int Ends[2];
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, Ends) != 0)
    return;
  const Descriptor Theirs(Ends[0]);
  Signal = Descriptor(Ends[1]);
  Process = fork();
  if (Process != 0)
    return;
  // What is meant for fep's whole group must not end it.
  setsid();
  dup2(*Theirs, STDIN_FILENO);
  closefrom(STDERR_FILENO + 1);
  char Byte = 0;
  llvm::sys::RetryAfterSignal(-1, read, STDIN_FILENO, &Byte, 1);
  Scrub();
  _exit(0);
}

void Scrubber::awaitProcess() const {
  if (Process <= 0)
    return;
  send(*Signal, "", 1, MSG_NOSIGNAL);
  llvm::sys::RetryAfterSignal(-1, waitpid, Process, nullptr, 0);
}

Scrubber::~Scrubber() {
  if (Process < 0)
    Scrub();
  awaitProcess();
}

} // namespace fep
