#include "project/Scrubber.h"

#include "model/Language.h"
#include "project/CheckoutText.h"
#include "project/Checkpoint.h"
#include "project/KeptCopy.h"
#include "support/Files.h"
#include "support/Secrets.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/Errno.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Regex.h"
#include <filesystem>
#include <fstream>
#include <sys/socket.h>
#include <sys/wait.h>

namespace fep {
namespace {

namespace fs = std::filesystem;
using llvm::StringRef;

/// Reads the file as a stream, since a file in /proc has no size.
std::string contentOf(const std::string &Path) {
  const auto Read = llvm::MemoryBuffer::getFileAsStream(Path);
  return Read ? (*Read)->getBuffer().str() : "";
}

bool isLog(const fs::path &File) {
  return File.extension() == ".log" ||
         File.parent_path().filename() == "meson-logs";
}

/// Writes in place, so that hard links to the file change too. Keeps the file's
/// time, so that `make` sees no change.
void overwrite(const fs::path &File, StringRef Bytes) {
  std::error_code Ignored;
  const fs::file_time_type Written = fs::last_write_time(File, Ignored);
  const fs::perms Mode = fs::status(File, Ignored).permissions();
  fs::permissions(File, Mode | fs::perms::owner_write, Ignored);
  std::ofstream(File, std::ios::binary) << std::string_view(Bytes);
  fs::permissions(File, Mode, Ignored);
  fs::last_write_time(File, Written, Ignored);
}

/// Whether build tools read the variable \p Name by themselves, even if no file
/// of the checkout names it.
bool isReadByBuildTools(StringRef Name) {
  static const llvm::Regex Known(
      "^((CMAKE|CTEST|MESON|NINJA|PKG_CONFIG)(_.*)?|[A-Z]*FLAGS|PYTHON[A-Z]*|"
      "ACLOCAL|AR|AS|AUTO(CONF|HEADER|MAKE)|AWK|CONFIG_SHELL|CPP|DESTDIR|"
      "INSTALL|LD|LDLIBS|LEX|LIBS|M4|MAKE|NM|OBJCOPY|OBJDUMP|PERL|RANLIB|"
      "SOURCE_DATE_EPOCH|STRIP|YACC)$");
  return Known.match(Name);
}

/// Whether \p Value is too common to be a secret. Any file may hold it for
/// reasons of its own.
bool isCommon(StringRef Value) {
  return Value.size() < 4 || llvm::is_contained({"auto", "debug", "false",
                                                 "none", "release", "true"},
                                                Value.lower());
}

/// Whether a build can have \p Line only from the variable \p Name. That is
/// assumed if the line has a long word of letters and digits, as keys do. A
/// commit's or a host's name looks the same, but a build can find those out for
/// itself, so their variables are excepted.
bool isUnique(StringRef Name, StringRef Line) {
  static const llvm::Regex Public(
      "(^|_)(BRANCH|COMMIT|HOST|HOSTNAME|REF|REV|REVISION|SHA1?|TAG|VERSION|"
      "SOURCEVERSION)(_(ID|NAME))?$");
  constexpr size_t LeastBytes = 12;
  while (!(Line = Line.drop_until(llvm::isAlnum)).empty()) {
    const StringRef Word = Line.take_while(llvm::isAlnum);
    if (Word.size() >= LeastBytes && llvm::any_of(Word, llvm::isDigit) &&
        llvm::any_of(Word, llvm::isAlpha))
      return !Public.match(Name);
    Line = Line.drop_front(Word.size());
  }
  return false;
}

/// All that a build is told, apart from the files that it gets.
std::string settingsOf(const std::string &Store, const std::string &Checkout) {
  std::string All = Store + '\n' + Checkout + '\n' +
                    contentOf(Checkout + "/fep.toml") +
                    contentOf("/proc/self/cmdline");
  for (char **Entry = environ; *Entry; ++Entry)
    if (const auto [Name, Value] = StringRef(*Entry).split('=');
        isStandardVariable(Name))
      All += '\n' + Value.str();
  return All;
}

class WorkspaceScrub {
public:
  WorkspaceScrub(const std::string &Store, const std::string &Checkout,
                 const Listing &Files)
      : Own(Checkout, Files, settingsOf(Store, Checkout)) {}

  void run(const fs::path &Root) {
    const fs::path Sign = Root / "scrubbed";
    const FileTime Last = datesOf(Sign).Changed;
    std::error_code Problem, Ignored;
    for (fs::recursive_directory_iterator
             Each(Root, fs::directory_options::skip_permission_denied, Problem),
         End;
         Each != End; Each.increment(Problem))
      if (Each->path().filename() == ".git")
        Each.disable_recursion_pending();
      else if (Each->symlink_status(Ignored).type() == fs::file_type::regular &&
               datesOf(Each->path()).Changed >= Last)
        scrub(Each->path());
    if (!Problem)
      llvm::consumeError(writeFile(Sign, ""));
  }

private:
  void scrub(const fs::path &File) {
    const auto Mapped = llvm::MemoryBuffer::getFile(
        File.native(), /*IsText=*/false, /*RequiresNullTerminator=*/false);
    if (!Mapped)
      return;
    const StringRef Bytes = (*Mapped)->getBuffer();
    const bool IsListing = listsEnvironment(Bytes);
    if ((!IsListing && !isLog(File) && Bytes.contains('\0')) ||
        Own.hasCopyOf(Bytes))
      return;
    const std::string Clean =
        IsListing ? scrubbedListing(File, Bytes) : scrubbedText(Bytes);
    if (Clean != Bytes)
      overwrite(File, Clean);
  }

  std::string scrubbedListing(const fs::path &File, StringRef Bytes) {
    // The log may be from an earlier run, whose variables we do not know.
    if (isLog(File))
      return "fep has emptied this log, since it listed the environment.\n";
    // The command that writes the file mentions its name once. A second mention
    // may be a command that reads it.
    const bool MayBeRead = isSourceCode(File.native()) ||
                           Own.countInBuildFiles(File.filename().native()) > 1;
    const auto Hides = [&](StringRef Name) {
      return !MayBeRead || !isNamed(Name);
    };
    std::string Text = hideEntries(Bytes, Hides);
    if (Bytes.contains('\0'))
      return Text;
    for (const auto &Variable : privateVariables())
      if (Hides(Variable.first()))
        Text = hideLines(hideAfterName(Text, Variable.first(), Variable.second),
                         Variable.second, [&](StringRef Line) {
                           return !MayBeRead || !isDistinctive(Line) ||
                                  !isOwn(Line);
                         });
    return Text;
  }

  /// Scrubs a file that is no listing of the whole environment. It may still
  /// hold a part of one, as after `grep`.
  std::string scrubbedText(StringRef Bytes) {
    llvm::StringSet<> Listed;
    std::string Text = hideEntries(Bytes, [&](StringRef Name) {
      const std::string Value = privateVariables().lookup(Name);
      const std::string Entry = Name.str() + "=";
      const bool Hides =
          !isCommon(Value) && (isDistinctive(Value) || Bytes.contains(Entry)) &&
          !isNamed(Name) &&
          (isDistinctive(Value) ? !isOwn(Value) : !Own.contains(Entry + Value));
      if (Hides)
        Listed.insert(Name);
      return Hides;
    });
    if (Bytes.contains('\0'))
      return Text;
    for (const auto &Variable : privateVariables()) {
      const StringRef Name = Variable.first(), Value = Variable.second;
      if (!isDistinctive(Value))
        continue;
      if (std::string Clean = hideAfterName(Text, Name, Value);
          Clean != Text && !isNamed(Name) && !isOwn(Value)) {
        Text = std::move(Clean);
        Listed.insert(Name);
      }
      const bool HasAllLines =
          Value.trim().contains('\n') && StringRef(Text).contains(Value);
      Text = hideLines(Text, Value, [&](StringRef Line) {
        return (Listed.contains(Name) || HasAllLines || isUnique(Name, Line)) &&
               !isNamed(Name) && !isOwn(isDistinctive(Line) ? Line : Value);
      });
    }
    return Text;
  }

  bool isNamed(StringRef Name) {
    return isReadByBuildTools(Name) || Own.countInBuildFiles(Name) > 0;
  }

  /// Whether the build can have \p Value from the checkout, or as part of a
  /// variable that it names.
  bool isOwn(StringRef Value) {
    return Own.contains(Value) ||
           llvm::any_of(privateVariables(), [&](const auto &Variable) {
             return StringRef(Variable.second).contains(Value) &&
                    isNamed(Variable.first());
           });
  }

  CheckoutText Own;
};

} // namespace

Scrubber::Scrubber(const std::string &Store, const std::string &Checkout,
                   const Listing &Files)
    : Scrub([=] {
        WorkspaceScrub Each(Store, Checkout, Files);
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
  // Leave fep's process group, so that a signal to that group does not end this
  // process.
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
