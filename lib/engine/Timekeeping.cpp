#include "engine/Timekeeping.h"

#include "contract/abi.h"
#include "contract/stub.h"
#include "support/Files.h"
#include "support/ImportedSymbols.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Regex.h"

namespace fep {

/// Whether \p RealPath is a part of the system whose result does not depend on
/// time, whatever it imports.
static bool isTimelessTool(llvm::StringRef RealPath) {
  static const llvm::Regex Known(
      "^(/usr)?/(bin/([bd]ash|basename|cat|chmod|cmp|cp|cut|diff|dirname|echo|"
      "env|expr|grep|head|ln|mkdir|mktemp|mv|printf|rm|rmdir|sed|sort|tee|tr|"
      "wc)|lib(64)?/([^/]+/)?(ld-linux[^/]*|lib(acl|attr|c|gcc_s|gmp|m|pcre2-8|"
      "selinux|tinfo))\\.so[.0-9]*)$");
  return Known.match(RealPath);
}

static bool shellTextKeepsTime(llvm::StringRef Text) {
  static const llvm::Regex Words(
      "ulimit|SECONDS|EPOCH|TMOUT|%\\(|read +-[a-z]*t|(^|[^a-z_])(times?|kill)"
      "([^a-z_]|$)");
  return Words.match(Text);
}

static bool importsTimekeeping(llvm::StringRef Bytes) {
  static const llvm::Regex Names(
      "time|clock|alarm|sleep|rusage|rlimit|select|poll|sysinfo|syscall|clone|"
      "fork|kill|^(pthread|thrd)_create|^dlopen");
  const std::vector<llvm::StringRef> Imports = importedSymbols(Bytes);
  // A static program imports nothing, and may call anything.
  return Imports.empty() || llvm::any_of(Imports, [](llvm::StringRef Name) {
           return Names.match(Name);
         });
}

static bool fileKeepsTime(Timekeepers Among, const std::string &Path) {
  if (!llvm::sys::fs::is_regular_file(Path) || isTimelessTool(realPath(Path)) ||
      Path.ends_with(FEP_RUNTIME_LIBRARY))
    return false;
  const auto File = llvm::MemoryBuffer::getFile(
      Path, /*IsText=*/false, /*RequiresNullTerminator=*/false);
  if (!File)
    return true;
  const llvm::StringRef Bytes = (*File)->getBuffer();
  if (Bytes.starts_with("\177ELF"))
    return (Among == Timekeepers::All || !Bytes.contains(FEP_ATTACH)) &&
           importsTimekeeping(Bytes);
  if (Bytes.starts_with("#!"))
    return !isTimelessTool(
               realPath(llvm::getToken(Bytes.drop_front(2)).first.str())) ||
           shellTextKeepsTime(Bytes);
  // A shell may run any text as a script, but data is far more common.
  const llvm::StringRef Extension = llvm::sys::path::extension(Path);
  return (Extension.empty() || Extension.ends_with("sh") ||
          Extension == ".test") &&
         !Bytes.contains('\0') && shellTextKeepsTime(Bytes);
}

bool mayKeepTime(const Target &Program, const Test &T,
                 const ReferenceRun &Reference, Timekeepers Among) {
  const auto KeepsTime = std::bind_front(fileKeepsTime, Among);
  return !Reference.Read || !Reference.ByRunner.empty() ||
         KeepsTime(T.isFromPool() ? Program.Executable
                                  : T.Command.Executable) ||
         llvm::any_of(T.Arguments, shellTextKeepsTime) ||
         llvm::any_of(llvm::make_first_range(*Reference.Read), KeepsTime);
}

} // namespace fep
