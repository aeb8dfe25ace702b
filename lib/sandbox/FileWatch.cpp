#include "sandbox/FileWatch.h"

#include "sandbox/FakedCalls.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include <fcntl.h>
#include <filesystem>
#include <fmt/core.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <sys/uio.h>

namespace fep {

namespace fs = std::filesystem;

constexpr size_t MostNameless = 64;

std::string quotedPath(llvm::StringRef Path) {
  std::string Text;
  llvm::raw_string_ostream Stream(Text);
  llvm::printEscapedString(Path, Stream);
  return "'" + Text + "'";
}

static fs::file_status statusOf(const std::string &Path) {
  std::error_code Missing;
  return fs::symlink_status(Path, Missing);
}

/// The file or folder whose permissions decide on a write. Empty if the call
/// fails whatever they are.
static std::string decidingEntry(const Access &Wanted) {
  const bool Exists = fs::exists(statusOf(Wanted.Path));
  if (Exists ? !Wanted.MayChange : !Wanted.MayCreate)
    return "";
  return Exists && Wanted.Opens ? Wanted.Path
                                : fs::path(Wanted.Path).parent_path().native();
}

std::optional<Hindrance> refusedWrite(const Access &Wanted,
                                      const ViewSetup &Setup) {
  // The kernel looks at permissions before it looks at the mount.
  const bool WouldSucceed = access(decidingEntry(Wanted).c_str(), W_OK) == 0 ||
                            (errno == EROFS && Setup.With.Namespaces);
  // Python does without its cache of compiled modules.
  if (!WouldSucceed || llvm::StringRef(Wanted.Path).contains("/__pycache__"))
    return std::nullopt;
  const llvm::StringRef Real = Setup.realName(Wanted.Path);
  return Hindrance{
      "writing " + quotedPath(Real),
      std::string("have it write below its work folder or $TMPDIR") +
          (Real == Wanted.Path ? ", or name the folder or device in "
                                 "FEP_WRITABLE, which opens it to mutants too"
                               : "")};
}

FileWatch::FileWatch(const ViewSetup &Setup, const View &Files,
                     const Limits &Caps)
    : Setup(Setup), Files(Files), Caps(Caps) {
  // The clock that dates files.
  clock_gettime(CLOCK_REALTIME_COARSE, &Start);
}

bool FileWatch::wasThereBefore(const std::string &Path) const {
  struct stat Status = {};
  return lstat(Path.c_str(), &Status) == 0 &&
         std::tie(Status.st_ctim.tv_sec, Status.st_ctim.tv_nsec) <
             std::tie(Start.tv_sec, Start.tv_nsec);
}

std::optional<Hindrance>
FileWatch::checkSpecialFile(const Access &Wanted) const {
  const std::string &Path = Wanted.Path;
  const fs::file_status Status = statusOf(Path);
  if (!fs::exists(Status))
    return Hindrance{"opening the terminal " + quotedPath(Path),
                     "have it make a terminal of its own, as openpty does"};
  struct statvfs Mount = {};
  statvfs(Path.c_str(), &Mount);
  // An overlay's named pipe is not the one that it covers.
  const bool IsClosed =
      fs::is_fifo(Status)
          ? wasThereBefore(Path) && !Setup.With.Granted.contains(Path)
          : (Mount.f_flag & ST_NODEV) != 0;
  if (!IsClosed || access(Path.c_str(), Wanted.MayChange ? W_OK : R_OK) != 0)
    return std::nullopt;
  return Hindrance{"opening " + quotedPath(Path),
                   "name it in FEP_WRITABLE, which opens it to mutants too"};
}

std::optional<Hindrance> FileWatch::checkOverlay(const Access &Wanted) const {
  const std::string &Path = Wanted.Path;
  if (Wanted.Opens && !isWithin(Path, Setup.WorkFolder))
    if (const fs::file_status Status = statusOf(Path);
        fs::is_character_file(Status) || fs::is_block_file(Status) ||
        fs::is_fifo(Status) || Path.starts_with("/dev/pts/"))
      return checkSpecialFile(Wanted);
  if (!Wanted.mayWrite())
    return std::nullopt;
  if (Files.closes(Path)) {
    // A process's own files in /proc are open.
    const bool IsOpen = access(decidingEntry(Wanted).c_str(), W_OK) == 0;
    return IsOpen ? std::nullopt : refusedWrite(Wanted, Setup);
  }
  // This `lchown` changes nothing, but has the overlay copy the entry to its
  // upper layer, which can fail.
  if (const std::string Entry = decidingEntry(Wanted);
      !Files.movesFreely() && access(Entry.c_str(), W_OK) == 0 &&
      lchown(Entry.c_str(), -1, -1) != 0 && errno == EOVERFLOW)
    return Hindrance{"changing " + quotedPath(Entry) +
                         ", since it or a folder above it has another owner "
                         "or group than yours",
                     UseCopies};
  return std::nullopt;
}

std::optional<Hindrance> FileWatch::checkCopy(const Access &Wanted) const {
  const auto StandsForIt = [&](const std::string &Path) {
    return Path != Wanted.Path && Setup.realName(Path) == Wanted.Path;
  };
  if (!isWithin(Wanted.Path, Setup.WorkFolder) ||
      llvm::none_of(Written, StandsForIt))
    return std::nullopt;
  return Hindrance{"finding at " + quotedPath(Wanted.Path) +
                       " what it wrote to its copy of the work folder",
                   "have it use a relative path, or run fep where it can make "
                   "namespaces"};
}

std::optional<Hindrance> FileWatch::checkLinks(const Access &Wanted) {
  const bool Writes = Wanted.Opens && Wanted.MayChange;
  const std::string Real(Setup.realName(Wanted.Path));
  struct stat Status = {};
  if ((!Writes && Parted.empty()) || !Wanted.Opens ||
      stat(Real.c_str(), &Status) != 0 || !S_ISREG(Status.st_mode) ||
      Status.st_nlink < 2 || !wasThereBefore(Real))
    return std::nullopt;
  const std::pair File(Status.st_dev, Status.st_ino);
  if (const auto Other = Parted.find(File);
      Other != Parted.end() && Other->second != Wanted.Path)
    return Hindrance{
        "finding at " + quotedPath(Wanted.Path) +
            " what it wrote to the hard link " + quotedPath(Other->second),
        "have the test make that link itself, or use a symbolic link"};
  if (Writes)
    Parted.emplace(File, Wanted.Path);
  return std::nullopt;
}

bool FileWatch::isAtCap(const std::string &Path) const {
  std::error_code NoFile;
  return fs::file_size(Path, NoFile) == Caps.OutputBytes && !NoFile;
}

Hindrance FileWatch::fileTooLarge() const {
  return {fmt::format("writing more than {} MB to one file",
                      Caps.OutputBytes >> 20),
          "raise --max-output"};
}

std::optional<Hindrance> FileWatch::checkSize(const Access &Wanted) {
  if (!Wanted.mayWrite())
    return std::nullopt;
  if (Written.insert(Wanted.Path).second)
    return std::nullopt;
  if (isAtCap(Wanted.Path))
    return fileTooLarge();
  // A temporary file loses its name before it is written.
  if (std::error_code NoFile; !Wanted.Opens && Nameless.size() < MostNameless &&
                              fs::file_size(Wanted.Path, NoFile) == 0)
    Nameless.emplace_back(open(Wanted.Path.c_str(), O_PATH | O_CLOEXEC));
  return std::nullopt;
}

/// Gives the caller of `prlimit` as much of what it asks for as its cap allows.
static CallAnswer raiseUpToCap(const HeldCall &Call, const Hindrance &Kept) {
  const auto Resource = static_cast<__rlimit_resource>(Call.integer(1));
  const pid_t Whose = Call.integer(0) ? Call.integer(0) : Call.Caller;
  rlimit Old = {};
  // Another process may be none of the run's.
  if (Whose != Call.Caller || prlimit(Whose, Resource, nullptr, &Old) != 0)
    return {0, Kept};
  const rlimit New = {
      std::min(Call.valueAt<rlimit>(Call.Arguments[2]).rlim_cur, Old.rlim_max),
      Old.rlim_max};
  prlimit(Whose, Resource, &New, nullptr);
  const iovec Ours = {&Old, sizeof Old};
  const iovec Theirs = {reinterpret_cast<void *>(Call.Arguments[3]),
                        sizeof Old};
  if (Theirs.iov_base)
    process_vm_writev(Call.Caller, &Ours, 1, &Theirs, 1, 0);
  return {0, Kept};
}

CallAnswer FileWatch::checkLimits(const HeldCall &Call) {
  const auto &Arguments = Call.Arguments;
  if ((Call.Number == SYS_ftruncate && Arguments[1] > Caps.OutputBytes) ||
      (Call.Number == SYS_fallocate &&
       Arguments[2] + Arguments[3] > Caps.OutputBytes))
    return {{}, fileTooLarge()};
  if (Call.Number == SYS_prlimit64) {
    const int Resource = Call.integer(1);
    const rlim_t Asked = Call.valueAt<rlimit>(Arguments[2]).rlim_max;
    if (Resource == RLIMIT_FSIZE && Asked > Caps.OutputBytes)
      return raiseUpToCap(Call, {pretended::FileLimit,
                                 "have it ask for no more than --max-output"});
    if (Resource == RLIMIT_DATA && Caps.MemoryBytes && Asked > Caps.MemoryBytes)
      return raiseUpToCap(Call,
                          {pretended::MemoryLimit, "give --max-memory 0"});
  }
  // The worker opens what `tmpfile` asks for, so as to see its size later.
  const int Flags = Call.integer(2);
  if (Call.Number != SYS_openat || (Flags & O_TMPFILE) != O_TMPFILE ||
      Nameless.size() >= MostNameless)
    return {};
  const std::string Folder = Call.textAt(Arguments[1]);
  if (!temporaryFolders().contains(Folder))
    return {};
  Nameless.emplace_back(open(Folder.c_str(), Flags, Call.integer(3)));
  return {{}, {}, *Nameless.back(), (Flags & O_CLOEXEC) != 0};
}

CallAnswer FileWatch::check(const HeldCall &Call,
                            llvm::ArrayRef<Access> Wanted) {
  if (Call.Number == SYS_mmap)
    return {{}, Mappings.checkMapping(Call)};
  CallAnswer Given = checkLimits(Call);
  for (const Access &Each : Wanted) {
    if (Setup.With.Namespaces && Each.MayChange && wasThereBefore(Each.Path))
      Mappings.noteFirstWrite(Each.Path);
    // Links are checked first, since the next check makes the overlay separate
    // them.
    if (!Given.Hindered)
      Given.Hindered = checkLinks(Each);
    if (!Given.Hindered && !Each.Path.empty())
      Given.Hindered =
          Setup.With.Namespaces ? checkOverlay(Each) : checkCopy(Each);
    if (!Given.Hindered)
      Given.Hindered = checkSize(Each);
  }
  return Given;
}

std::optional<Hindrance> FileWatch::checkAtEnd(int Output) const {
  const auto IsAtCap = std::bind_front(&FileWatch::isAtCap, this);
  struct stat Printed = {};
  fstat(Output, &Printed);
  if (static_cast<uint64_t>(Printed.st_size) == Caps.OutputBytes ||
      llvm::any_of(Written, IsAtCap) ||
      llvm::any_of(llvm::map_range(Nameless, pathOf), IsAtCap))
    return fileTooLarge();
  if (!Written.empty() && Files.isFull())
    return Hindrance{"writing more than 1 GiB of files in all", UseCopies};
  return Mappings.checkAtEnd();
}

} // namespace fep
