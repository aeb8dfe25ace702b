#include "run/Build.h"

#include "model/Operator.h"
#include "support/Error.h"
#include "support/Progress.h"
#include "support/Resources.h"
#include "support/Subprocess.h"
#include "llvm/Support/ThreadPool.h"

namespace fep {

using Words = std::vector<std::string>;

/// Few mappings to copy, and code that the runtime can put on huge pages.
static constexpr const char *ForkFriendlyLayout =
    "-Wl,-z,noseparate-code,-z,norelro,-z,max-page-size=0x200000";

static llvm::Expected<CommandResult> runCompiler(const BuildRequest &Request,
                                                 llvm::ArrayRef<Words> Parts) {
  Words Command = {"env", OperatorsVariable + ("=" + Request.Operators),
                   toolPath("fep-instrument"), "-Qunused-arguments"};
  for (const Words &Part : Parts)
    llvm::append_range(Command, Part);
  return runCommand(Command);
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
            runCompiler(Request, {Request.Flags,
                                  {"-c", Request.Files[I], "-o", Objects[I]}});
        Shown.advance();
      });
  }
  for (auto [File, Result] : llvm::zip_equal(Request.Files, Results))
    if (llvm::Error Problem =
            check(std::move(*Result), File + " does not compile",
                  "give the flags that it needs after --, as in: -- -Iinclude "
                  "-std=c89"))
      return Problem;
  return llvm::Error::success();
}

llvm::Expected<BuiltProgram> buildProgram(const BuildRequest &Request,
                                          const ScratchFolder &Into) {
  Words Objects;
  for (const std::string &File : Request.Files) {
    if (!File.ends_with(".c"))
      return badInput("'" + File + "' is not a C file",
                      {"objects and libraries go after --, with the flags"});
    Objects.push_back(Into.path(llvm::Twine(Objects.size()) + ".o"));
  }
  if (llvm::Error Problem = compile(Request, Objects))
    return Problem;

  // A static program forks in two thirds of the time. The linker warns of each
  // function of libc that would not work in one.
  const std::string Executable = Into.path("program");
  const Words Output = {"-lm", "-o", Executable};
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
    if (Static->Succeeded &&
        !llvm::StringRef(Static->Messages).contains("statically linked"))
      return BuiltProgram{Executable, true};
  }
  if (llvm::Error Problem =
          check(runCompiler(Request, {Objects, Request.Flags, Output}),
                "the program does not link",
                "name all of its C files, and give its libraries after --"))
    return Problem;
  return BuiltProgram{Executable, llvm::is_contained(Request.Flags, "-static")};
}

} // namespace fep
