#include "mutate/Frontend.h"

#include "mutate/UnitBuilder.h"
#include "support/Error.h"
#include "clang/Basic/TargetInfo.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendAction.h"
#include "clang/Tooling/Tooling.h"
#include "llvm/Support/VirtualFileSystem.h"

using namespace clang;

namespace fep {
namespace {

using Outcome = std::optional<llvm::Expected<MutatedUnit>>;

class MutateAction : public ASTFrontendAction {
public:
  MutateAction(const MutationRequest &Request, Outcome &Result)
      : Request(Request), Result(Result) {}

  bool BeginSourceFileAction(CompilerInstance &Compiler) override {
    const llvm::Triple &Target = Compiler.getTarget().getTriple();
    const bool HasRuntime =
        (Target.getArch() == llvm::Triple::x86_64 ||
         Target.getArch() == llvm::Triple::aarch64) &&
        Compiler.getTarget().getPointerWidth(LangAS::Default) == 64;
    if (!Request.WantsSchema || HasRuntime)
      return true;
    DiagnosticsEngine &Messages = Compiler.getDiagnostics();
    Messages.Report(Messages.getCustomDiagID(
        DiagnosticsEngine::Error,
        "fep runs only x86-64 and AArch64 programs, not %0"))
        << Target.str();
    return false;
  }

  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &Compiler,
                                                 StringRef) override {
    Stream.emplace(Compiler.getPreprocessor());
    Files.emplace(Compiler.getPreprocessor());
    return std::make_unique<ASTConsumer>();
  }

  void EndSourceFileAction() override {
    const CompilerInstance &Compiler = getCompilerInstance();
    if (!Stream || Compiler.getDiagnostics().hasErrorOccurred())
      return;
    Stream->finish();
    Result = buildUnit(Request, Compiler.getASTContext(), *Stream, *Files);
  }

private:
  const MutationRequest &Request;
  Outcome &Result;
  std::optional<Tokens> Stream;
  std::optional<Inclusions> Files;
};

} // namespace

llvm::Expected<MutatedUnit> mutateFile(const MutationRequest &Request) {
  const Compilation &Command = Request.Command;
  std::vector<std::string> Line = {Request.Compiler};
  llvm::append_range(Line, Command.Flags);
  llvm::append_range(Line, Request.ExtraFlags);
  Line.insert(Line.end(), {"-fsyntax-only", "-Qunused-arguments", "-x", "c",
                           Command.Input});

  // The parse has its own view of the file system, so that the process keeps
  // its working directory.
  const IntrusiveRefCntPtr<llvm::vfs::FileSystem> Disk =
      llvm::vfs::createPhysicalFileSystem();
  if (const std::error_code Failure =
          Disk->setCurrentWorkingDirectory(Command.Directory))
    return badInput("cannot enter " + Command.Directory + ": " +
                        Failure.message(),
                    {"configure the build again"});
  const auto Files =
      llvm::makeIntrusiveRefCnt<FileManager>(FileSystemOptions(), Disk);

  Outcome Result;
  tooling::ToolInvocation Parse(
      Line, std::make_unique<MutateAction>(Request, Result), Files.get());
  if (!Parse.run() || !Result)
    return broken(Command.Input + " does not compile",
                  {"give the flags that it needs after --, as in: -- "
                   "-Iinclude -std=c89"});
  return std::move(*Result);
}

} // namespace fep
