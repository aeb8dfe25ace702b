#include "run/Build.h"

#include "contract/optimizing.h"
#include "model/Language.h"
#include "support/Error.h"
#include "support/Files.h"
#include "support/OutOfTime.h"
#include "support/Progress.h"
#include "support/Resources.h"
#include "support/Subprocess.h"
#include "llvm/Support/ThreadPool.h"
#include <filesystem>

namespace fep {

using Words = std::vector<std::string>;

/// Linker options that leave few mappings for `fork` to copy, and lay out the
/// code so that the runtime can put it on huge pages.
static constexpr const char *ForkFriendlyLayout =
    "-Wl,-z,noseparate-code,-z,norelro,-z,max-page-size=0x200000";

static llvm::Expected<CommandResult> runCompiler(const BuildRequest &Request,
                                                 llvm::ArrayRef<Words> Parts) {
  // A pool's mutants run for far longer than its few files take to compile.
  Words Command = {"env", FEP_OPTIMIZE_VARIABLE "=1"};
  if (Request.Deadline)
    Command.insert(Command.begin(),
                   {"timeout", std::to_string(std::max(
                                   0.001, -secondsSince(*Request.Deadline)))});
  llvm::append_range(Command, Request.Wanted.environment());
  Command.insert(Command.end(),
                 {toolPath("fep-instrument"), "-Qunused-arguments"});
  for (const Words &Part : Parts)
    llvm::append_range(Command, Part);
  llvm::Expected<CommandResult> Result = runCommand(Command);
  if (Result && !Result->Succeeded && Request.Deadline &&
      Clock::now() >= *Request.Deadline)
    return llvm::make_error<OutOfTime>("the build");
  return Result;
}

/// \p Flags without any `-std=` that is meant for the other language. Clang
/// refuses a standard of C for C++, and the other way round.
static Words flagsFor(const std::string &File, Words Flags) {
  const bool IsCxx = languageOf(File) == Language::Cxx;
  llvm::erase_if(Flags, [&](llvm::StringRef Flag) {
    return Flag.starts_with("-std=") && Flag.contains("++") != IsCxx;
  });
  return Flags;
}

/// Passes on what the compiler said, if it failed.
static llvm::Error check(llvm::Expected<CommandResult> Result,
                         std::string Cause, std::string Remedy) {
  if (!Result)
    return Result.takeError();
  if (Result->Succeeded)
    return llvm::Error::success();
  llvm::errs() << Result->Messages;
  return broken(std::move(Cause), {std::move(Remedy)});
}

static llvm::Error compile(const BuildRequest &Request, const Words &Objects) {
  std::vector<std::optional<llvm::Expected<CommandResult>>> Results(
      Objects.size());
  {
    Progress Shown("Compiling", Objects.size(), "files");
    llvm::DefaultThreadPool Threads(llvm::hardware_concurrency(Request.Jobs));
    for (size_t I = 0; I < Objects.size(); ++I)
      Threads.async([&, I] {
        Results[I] =
            runCompiler(Request, {flagsFor(Request.Files[I], Request.Flags),
                                  {"-c", Request.Files[I], "-o", Objects[I]}});
        Shown.advance();
      });
  }
  for (auto [File, Result] : llvm::zip_equal(Request.Files, Results)) {
    // Clang fails with 1, so this is fep-instrument's own refusal.
    if (*Result && (*Result)->Status > 1) {
      llvm::errs() << (*Result)->Messages;
      const bool IsBadInput =
          (*Result)->Status == static_cast<int>(ExitCode::BadInput);
      return (IsBadInput ? badInput : broken)(File + " was not built", {});
    }
    if (llvm::Error Problem =
            check(std::move(*Result), File + " does not compile",
                  "give the flags that it needs after --, as in: -- -Iinclude "
                  "-std=c89"))
      return Problem;
  }
  return llvm::Error::success();
}

llvm::Expected<BuiltProgram> buildProgram(const BuildRequest &Request,
                                          const ScratchFolder &Into) {
  BuiltProgram Built = {Into.path("program"), false, {}};
  Words Objects;
  Words Output = {"-lm", "-o", Built.Executable};
  for (const std::string &File : Request.Files) {
    const Language Is = languageOf(File);
    if (Is == Language::Other)
      return badInput("'" + File + "' is not a C, C++ or assembly file",
                      {"objects and libraries go after --, with the flags"});
    if (Is == Language::Cxx)
      Output.insert(Output.begin(), CxxLibrary);
    if (isPassedThrough(Is))
      Built.PassedThrough.push_back({std::filesystem::path(realPath(File))
                                         .lexically_relative(currentFolder()),
                                     currentFolder(), File,
                                     flagsFor(File, Request.Flags)});
    Objects.push_back(Into.path(llvm::Twine(Objects.size()) + ".o"));
  }
  if (Built.PassedThrough.size() == Objects.size())
    return badInput("no C file",
                    {"C++ and assembly are built, but not mutated"});
  if (llvm::Error Problem = compile(Request, Objects))
    return Problem;

  // A static program forks in two thirds of the time. The linker warns of each
  // function of libc that would not work in one.
  const bool MayBeStatic =
      llvm::none_of(Request.Flags, [](llvm::StringRef Flag) {
        return Flag.starts_with("-fsanitize=");
      });
  if (MayBeStatic) {
    auto Static = runCompiler(
        Request,
        {Objects, Request.Flags, Output, {"-static", ForkFriendlyLayout}});
    if (!Static)
      return Static.takeError();
    Built.IsStatic =
        Static->Succeeded &&
        !llvm::StringRef(Static->Messages).contains("statically linked");
    if (Built.IsStatic)
      return Built;
  }
  if (llvm::Error Problem =
          check(runCompiler(Request, {Objects, Request.Flags, Output}),
                "the program does not link",
                "name all of its C files, and give its libraries after --"))
    return Problem;
  Built.IsStatic = llvm::is_contained(Request.Flags, "-static");
  return Built;
}

} // namespace fep
