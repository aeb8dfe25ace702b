#include "instrument/FlagQuestions.h"

#include "model/FlagNotes.h"
#include "model/Unit.h"
#include "support/Files.h"
#include "support/ScratchFolder.h"
#include "support/Subprocess.h"
#include "support/Variables.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include <set>

namespace fep {

void leaveOnce(const std::string &Path, const std::string &Text) {
  if (llvm::sys::fs::exists(Path) ||
      llvm::sys::fs::create_directories(llvm::sys::path::parent_path(Path)))
    return;
  llvm::consumeError(replaceFile(Path, [&](llvm::raw_ostream &OS) {
    OS << Text;
    return llvm::Error::success();
  }));
}

/// The answer that \p Workspace has kept for \p Question, or else \p Ask's.
template <typename Answer>
static Answer remembered(const std::string &Workspace,
                         llvm::ArrayRef<llvm::StringRef> Question,
                         llvm::function_ref<Answer()> Ask) {
  const std::string Path =
      Workspace + "/" + FlagAnswersFolder + "/" + idDigest(Question);
  const std::string Kept =
      llvm::expectedToOptional(readFile(Path)).value_or("");
  if (unsigned Number = 0; llvm::to_integer(Kept, Number))
    return static_cast<Answer>(Number);
  const Answer Fresh = Ask();
  leaveOnce(Path, std::to_string(static_cast<unsigned>(Fresh)));
  return Fresh;
}

bool FlagQuestions::clangAccepts(llvm::ArrayRef<std::string> Flags) const {
  return Flags.empty() ||
         remembered<bool>(Workspace, {Clang, llvm::join(Flags, "\n")}, [&] {
           // Some flags write files beside the object.
           const auto Scratch =
               llvm::expectedToOptional(ScratchFolder::create());
           if (!Scratch)
             return true;
           std::vector<std::string> Command = {
               Clang, "-w",        "-c", "-x",
               "c",   "/dev/null", "-o", Scratch->path("probe.o")};
           llvm::append_range(Command, Flags);
           const auto Said = llvm::expectedToOptional(runCommand(Command));
           return Said && Said->Succeeded;
         });
}

/// The start of a command that runs the real GCC. The scripts of \p Workspace
/// must leave PATH, as `gcc` may be a wrapper that searches PATH again.
static std::vector<std::string> realGcc(const std::string &Workspace) {
  const std::string Path = valueOf("PATH");
  llvm::SmallVector<llvm::StringRef> Folders;
  llvm::StringRef(Path).split(Folders, ':');
  llvm::erase(Folders, Workspace + "/bin");
  const std::string Name = valueOf(GccNameVariable);
  return {"env", "PATH=" + llvm::join(Folders, ":"),
          Name.empty() ? "gcc" : Name};
}

/// The macros that \p Gcc predefines with \p Flags, or none if it refuses them.
static std::set<std::string>
predefinedMacros(std::vector<std::string> Gcc,
                 llvm::ArrayRef<std::string> Flags) {
  Gcc.insert(Gcc.end(), {"-w", "-dM", "-E", "-x", "c", "/dev/null"});
  llvm::append_range(Gcc, Flags);
  const auto Said = llvm::expectedToOptional(runCommand(Gcc));
  std::set<std::string> Macros;
  if (Said && Said->Succeeded)
    for (const llvm::StringRef Line : llvm::split(Said->Messages, '\n'))
      // The processor that the code is tuned for affects only its speed.
      if (Line.starts_with("#define ") && !Line.contains(" __tune_"))
        Macros.emplace(Line);
  return Macros;
}

GccAnswer FlagQuestions::askGcc(const std::string &Flag) const {
  const std::vector<std::string> Gcc = realGcc(Workspace);
  return remembered<GccAnswer>(Workspace, {Gcc.back(), Flag}, [&] {
    const std::set<std::string> Macros = predefinedMacros(Gcc, Flag);
    if (Macros.empty())
      return GccAnswer::Refuses;
    return Macros == predefinedMacros(Gcc, {}) ? GccAnswer::Accepts
                                               : GccAnswer::ChangesMacros;
  });
}

} // namespace fep
