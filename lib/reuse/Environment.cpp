#include "reuse/Environment.h"

#include "support/Files.h"
#include "support/Packing.h"
#include "support/Secrets.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Regex.h"
#include "llvm/Support/xxhash.h"
#include <unistd.h>

namespace fep {

using llvm::StringRef;

static bool isShell(StringRef RealPath) {
  static const llvm::Regex Shell("^(/usr)?/bin/[bd]ash$");
  return Shell.match(RealPath);
}

/// Whether this is a system program or library that is known to spell out the
/// name of each variable that it reads. `env`, `awk` and `make`, for example,
/// do not.
static bool spellsItsVariables(StringRef RealPath) {
  static const llvm::Regex Known(
      "^(/usr)?/(bin/"
      "(\\[|basename|cat|chmod|cksum|cmp|comm|cp|cut|date|dd|diff|"
      "dirname|echo|expr|false|find|grep|gzip|head|ln|ls|md5sum|mkdir|mktemp|"
      "mv|"
      "od|paste|printf|pwd|readlink|realpath|rm|rmdir|sed|seq|sha[0-9]+sum|"
      "sleep|"
      "sort|stat|tac|tail|tee|test|timeout|touch|tr|true|uname|uniq|wc|xargs)|"
      "lib(64)?/([^/]+/)?(ld-linux[^/]*|lib(acl|attr|c|cmocka|gcc_s|gmp|m|"
      "pcre2-8|selinux|stdc\\+\\+|tinfo))\\.so[.0-9]*)$");
  return Known.match(RealPath) || isShell(RealPath);
}

/// Loaders, libc and Bash read these by the start of their names.
static bool isReadByPrefix(StringRef Name) {
  return Name.starts_with("LD_") || Name.starts_with("MALLOC_") ||
         Name.starts_with("BASH_FUNC_");
}

/// libc and the loader spell `PATH`, but libc reads it only for code that asks
/// it to search for a program.
static bool onlyServesPath(StringRef RealPath) {
  static const llvm::Regex Served("/(ld-linux[^/]*|libc)\\.so[.0-9]*$");
  return Served.match(RealPath);
}

static bool maySearchPath(StringRef Bytes) {
  return Bytes.contains("execlp") || Bytes.contains("execvp") ||
         Bytes.contains("spawnp");
}

/// Null unless \p Path is a regular file.
static std::unique_ptr<llvm::MemoryBuffer> contentOf(const std::string &Path) {
  if (!llvm::sys::fs::is_regular_file(Path))
    return nullptr;
  auto Mapped = llvm::MemoryBuffer::getFile(Path, /*IsText=*/false,
                                            /*RequiresNullTerminator=*/false);
  return Mapped ? std::move(*Mapped) : nullptr;
}

static bool isElf(StringRef Bytes) { return Bytes.starts_with("\177ELF"); }

Environment::Environment(const Folders &Named, std::string Copied)
    : Named(Named), Copied(std::move(Copied)) {
  for (char **Entry = environ; *Entry; ++Entry)
    if (const auto [Name, Value] = StringRef(*Entry).split('=');
        isPassedOn(Name))
      Variables[Name] = Named.portable(Value);
}

Environment::Reader Environment::readerOfProgram(const std::string &RealPath,
                                                 StringRef Bytes,
                                                 const Image *Code) const {
  if (spellsItsVariables(RealPath)) {
    Reader Tool = {false, isShell(RealPath),
                   mentionsInProgram(Bytes, Variables), Mentions()};
    Tool.Always.LetsShellReadAny = false;
    return Tool;
  }
  // A `main` that fep did not compile may read any variable through its third
  // argument.
  bool HasOtherMain = !llvm::sys::path::filename(RealPath).contains(".so");
  Reader Program;
  if (Bytes.contains("getenv"))
    Program.Always.Suspected = mentionsInProgram(Bytes, Variables).Suspected;
  Program.ReadsAny =
      Code ? Code->Link.ReadsAnyVariable : mayReadAnyVariable(RealPath, Bytes);
  for (const UnitDigests &Unit :
       Code ? llvm::ArrayRef(Code->Units) : std::nullopt) {
    Program.ReadsAny |= Unit.ReadsAnyVariable;
    HasOtherMain &= !Unit.Functions.contains("main");
    for (const StringRef Name : Variables.keys())
      if (Unit.Values.contains("$" + Name.str()))
        Program.Always.Read.insert(Name);
  }
  Program.ReadsAny |= HasOtherMain;
  return Program;
}

Environment::Reader Environment::readerOfScript(StringRef Text) const {
  // The kernel opens the interpreter, so it is not among the test's reads. An
  // interpreter that `env` starts is among them.
  const std::string Interpreter =
      realPath(llvm::getToken(Text.drop_front(2)).first.str());
  if (!isShell(Interpreter))
    return {Interpreter != "/usr/bin/env", false, {}};
  const auto Shell = contentOf(Interpreter);
  Reader Script =
      readerOfProgram(Interpreter, Shell ? Shell->getBuffer() : "", nullptr);
  Script.WithShell.reset();
  return Script;
}

Environment::Reader Environment::readerOf(const std::string &RealPath,
                                          const Image *Code) const {
  const auto Content = contentOf(RealPath);
  const StringRef Bytes = Content ? Content->getBuffer() : "";
  if (!isElf(Bytes) && !Bytes.starts_with("#!"))
    return {};
  const std::string Target = realPath(RealPath);
  Reader File = isElf(Bytes) ? readerOfProgram(Target, Bytes, Code)
                             : readerOfScript(Bytes);
  if (onlyServesPath(Target)) {
    File.Always.Read.erase("PATH");
    File.Always.Suspected.erase("PATH");
  } else if (const auto Path = Variables.find("PATH");
             Path != Variables.end() &&
             (!isElf(Bytes) || File.IsShell || maySearchPath(Bytes))) {
    File.Always.Read.insert(Path->first());
  }
  return File;
}

/// What a file adds if the test starts a shell. The shell may run any text file
/// as a script, and a program may give it a command.
Mentions Environment::mentionsForShell(const std::string &RealPath) const {
  constexpr size_t FirstLineBytes = 80;
  const auto Content = contentOf(RealPath);
  const StringRef Bytes = Content ? Content->getBuffer() : "";
  Mentions Found;
  if (isElf(Bytes))
    Found.LetsShellReadAny =
        mentionsInProgram(Bytes, Variables).LetsShellReadAny;
  else if (!Bytes.take_front(FirstLineBytes).split('\n').first.contains('\0'))
    Found = mentionsInScript(Bytes, Variables);
  return Found;
}

VariableDigests Environment::digestsFor(const Test &T, const Footprint &Print,
                                        ImageFinder ImageOf) {
  bool ReadsAny = Print.IsBlind, HasShell = false;
  Mentions Found;
  for (const std::string &Path : llvm::make_first_range(Print.Files)) {
    const auto [Entry, IsNew] = Readers.try_emplace(Path);
    Reader &File = Entry->second;
    if (IsNew)
      File = readerOf(Named.real(Path), ImageOf(Path));
    ReadsAny |= File.ReadsAny;
    HasShell |= File.IsShell;
    Found += File.Always;
  }
  if (HasShell && !ReadsAny) {
    for (const std::string &Path : llvm::make_first_range(Print.Files)) {
      std::optional<Mentions> &More = Readers[Path].WithShell;
      Found += More ? *More : More.emplace(mentionsForShell(Named.real(Path)));
    }
    for (const std::string &Word :
         llvm::concat<const std::string>(T.Arguments, T.Command.Environment))
      Found += mentionsInScript(Word, Variables);
    ReadsAny = Found.LetsShellReadAny;
  }
  for (const StringRef Name : Variables.keys())
    if (ReadsAny || isReadByPrefix(Name))
      Found.Suspected.insert(Name);
  return digestsOf(Found);
}

uint64_t Environment::keyedDigest(StringRef Text) {
  const std::optional<UserKey> &Loaded =
      Key ? *Key : Key.emplace(UserKey::load(Copied));
  return Loaded ? Loaded->digest(Text) : UnknownDigest;
}

VariableDigests Environment::digestsOf(const Mentions &Found) {
  const auto Entry = [&](StringRef Name) {
    return Name.str() + '=' + Variables[Name] + '\0';
  };
  VariableDigests Digests;
  std::string Others;
  for (const StringRef Name : Found.Read)
    Digests.Named[Name.str()] = privateVariables().contains(Name)
                                    ? keyedDigest(Entry(Name))
                                    : llvm::xxh3_64bits(Variables[Name]);
  for (const StringRef Name : Found.Suspected)
    if (!privateVariables().contains(Name))
      Digests.Named[Name.str()] = llvm::xxh3_64bits(Variables[Name]);
    else if (!Found.Read.contains(Name))
      Others += Entry(Name);
  if (!Others.empty())
    Digests.Others = keyedDigest(Others);
  return Digests;
}

bool holdsVariable(StringRef Path) {
  return Path.contains('=') &&
         llvm::any_of(privateVariables(), [&](const auto &Variable) {
           // Compare only up to the value's first slash. The path was
           // normalized, and may have lost doubled slashes, and what preceded a
           // `..`.
           const StringRef Start = StringRef(Variable.second).split('/').first;
           return Path.contains(Variable.first().take_back().str() + "=" +
                                Start.str()) ||
                  (!Start.empty() && Path.contains("/=" + Start.str()));
         });
}

} // namespace fep
