#include "instrument/InProcess.h"

#include "support/Files.h"
#include "support/Variables.h"
#include "clang/Basic/FileManager.h"
#include "clang/CodeGen/CodeGenAction.h"
#include "clang/Driver/Compilation.h"
#include "clang/Driver/Driver.h"
#include "clang/Driver/Tool.h"
#include "clang/Frontend/CompilerInvocation.h"
#include "clang/Frontend/TextDiagnosticPrinter.h"
#include "clang/Tooling/Tooling.h"
#include "llvm/Support/Errno.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/TargetSelect.h"
#include "llvm/TargetParser/Host.h"
#include <fcntl.h>
#include <sys/wait.h>
#include <unistd.h>

namespace fep {
namespace {

class ObjectMaker : public clang::tooling::FrontendActionFactory {
public:
  std::unique_ptr<clang::FrontendAction> create() override {
    return std::make_unique<clang::EmitObjAction>();
  }

  bool runInvocation(std::shared_ptr<clang::CompilerInvocation> Invocation,
                     clang::FileManager *Files,
                     std::shared_ptr<clang::PCHContainerOperations> Containers,
                     clang::DiagnosticConsumer *Messages) override {
    clang::FrontendOptions &Asked = Invocation->getFrontendOpts();
    // The tooling goes on after an error of the driver, such as an unknown
    // flag.
    if (Messages->getNumErrors() > 0)
      return false;
    // Only Clang's own program acts on these.
    if (Asked.ProgramAction != clang::frontend::EmitObj ||
        !Asked.LLVMArgs.empty() || !Asked.Plugins.empty() ||
        !Asked.TimeTracePath.empty() || Asked.OutputFile == "-")
      return false;
    Asked.DisableFree = Invocation->getCodeGenOpts().DisableFree = true;
    return FrontendActionFactory::runInvocation(
        std::move(Invocation), Files, std::move(Containers), Messages);
  }
};

} // namespace

static bool makeObject(llvm::ArrayRef<std::string> Command) {
  llvm::InitializeAllTargets();
  llvm::InitializeAllTargetMCs();
  llvm::InitializeAllAsmPrinters();
  llvm::InitializeAllAsmParsers();
  const auto Files =
      llvm::makeIntrusiveRefCnt<clang::FileManager>(clang::FileSystemOptions());
  ObjectMaker Maker;
  clang::tooling::ToolInvocation Compile(
      Command, &Maker, Files.get(),
      std::make_shared<clang::PCHContainerOperations>());
  // Clang's own program will show any error. Warnings are off in a schema.
  clang::DiagnosticConsumer Counter;
  Compile.setDiagnosticConsumer(&Counter);
  return Compile.run() && Counter.getNumErrors() == 0 &&
         Counter.getNumWarnings() == 0;
}

/// The library is that of the default Clang, and is no driver in all things.
static bool needsClangItself(llvm::ArrayRef<std::string> Command) {
  return !valueOf("FEP_CLANG").empty() ||
         !valueOf("CCC_OVERRIDE_OPTIONS").empty() ||
         llvm::any_of(Command, [](llvm::StringRef Word) {
           return Word == "-###" || Word == "-v" || Word.contains("save-temps");
         });
}

/// Whether Clang acts on \p Word before its driver does, or whether the driver
/// answers it while it plans its jobs.
static bool bearsOnDriver(llvm::StringRef Word) {
  return Word.starts_with("@") || Word.contains("canonical-prefixes") ||
         llvm::any_of(
             std::array{"--", "-print-", "-dump", "-ccc-", "-fproc-stat"},
             [&](const char *Start) { return Word.starts_with(Start); });
}

std::optional<int> linkInProcess(llvm::ArrayRef<std::string> Command) {
  using namespace clang;
  // The argument after `-Xlinker` is the linker's.
  std::vector<const char *> Line;
  for (const std::string &Word : Command) {
    if (bearsOnDriver(Word) && !Line.empty() &&
        Line.back() != llvm::StringRef("-Xlinker"))
      return std::nullopt;
    Line.push_back(Word.c_str());
  }
  if (needsClangItself(Command))
    return std::nullopt;
#if LLVM_VERSION_MAJOR >= 22
  DiagnosticOptions Defaults;
#else
  auto *Defaults = new DiagnosticOptions;
#endif
  TextDiagnosticPrinter Printer(llvm::errs(), Defaults);
  Printer.setPrefix(llvm::sys::path::stem(Command.front()).str());
  DiagnosticConsumer Counter;
  DiagnosticsEngine Messages(new DiagnosticIDs, Defaults, &Counter,
                             /*ShouldOwnClient=*/false);
  driver::Driver Planner(realPath(Command.front()),
                         llvm::sys::getDefaultTargetTriple(), Messages);
  const std::unique_ptr<driver::Compilation> Plan(
      Planner.BuildCompilation(Line));
  // Clang's own program will show any message.
  if (!Plan || Counter.getNumErrors() + Counter.getNumWarnings() != 0 ||
      Plan->getJobs().size() != 1 ||
      !Plan->getJobs().begin()->getCreator().isLinkJob())
    return std::nullopt;

  Messages.setClient(&Printer, /*ShouldOwnClient=*/false);
  llvm::SmallVector<std::pair<int, const driver::Command *>> Failures;
  const int Status = Planner.ExecuteCompilation(*Plan, Failures);
  return Failures.empty() ? Status : std::max(Failures.front().first, 1);
}

bool compileInProcess(llvm::ArrayRef<std::string> Command,
                      const std::string &Messages) {
  if (needsClangItself(Command))
    return false;
  const pid_t Child = fork();
  if (Child == 0) {
    const int Log = open(Messages.c_str(), O_WRONLY | O_CREAT | O_TRUNC, 0600);
    _exit(Log >= 0 && dup2(Log, STDERR_FILENO) >= 0 && makeObject(Command) ? 0
                                                                           : 1);
  }
  int Status = 0;
  return Child > 0 &&
         llvm::sys::RetryAfterSignal(-1, waitpid, Child, &Status, 0) == Child &&
         Status == 0;
}

} // namespace fep
