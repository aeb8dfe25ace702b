#include "equivalence/Compiler.h"

#include "model/CompilerFlags.h"
#include "model/Rendering.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/Attr.h"
#include "clang/AST/GlobalDecl.h"
#include "clang/CodeGen/ModuleBuilder.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendAction.h"
#include "clang/Frontend/TextDiagnosticBuffer.h"
#include "clang/Frontend/Utils.h"
#include "clang/Lex/Lexer.h"
#include "clang/Lex/Preprocessor.h"
#include "clang/Lex/PreprocessorOptions.h"
#include "llvm/Config/llvm-config.h"
#include "llvm/IR/LLVMContext.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/VirtualFileSystem.h"
#if LLVM_VERSION_MAJOR >= 22
#include "clang/Driver/CreateInvocationFromArgs.h"
#endif

namespace fep {
namespace {

using Functions = std::vector<clang::FunctionDecl *>;

/// Which functions a parse collects. With no name and no copies, it collects
/// them all.
struct ParseTarget {
  std::string Name;
  /// For each copy to collect, in their order, the name of its original.
  std::vector<llvm::StringRef> Copies = {};
  /// If not null, this receives the `Definition::Context` of each function.
  std::vector<uint64_t> *Contexts = nullptr;

  size_t count() const { return Name.empty() ? Copies.size() : 1; }
};

/// Skips the bodies of other functions, and ends the parse when it has enough.
class Collector : public clang::ASTConsumer {
public:
  Collector(const ParseTarget &Wanted, Functions &Found,
            clang::Preprocessor &PP)
      : Wanted(Wanted), Found(Found), PP(PP) {
    if (Wanted.Contexts)
      PP.setTokenWatcher([this, &PP](const clang::Token &Next) {
        Read =
            llvm::hash_combine(Read, Next.getKind(),
                               Next.isAnnotation() ? "" : PP.getSpelling(Next));
      });
  }

  bool shouldSkipFunctionBody(clang::Decl *D) override {
    auto *F = cast<clang::FunctionDecl>(D);
    if (Wanted.Copies.empty())
      return F->getName() != Wanted.Name;
    const llvm::StringRef Original = Wanted.Copies[Found.size()];
    if (F->getName() == Original)
      IsMain = F->hasImplicitReturnZero();
    if (!F->getName().starts_with(CopyPrefix))
      return true;
    F->setHasImplicitReturnZero(IsMain);
    if (Found.empty() || Wanted.Copies[Found.size() - 1] != Original)
      Counter = PP.getCounterValue();
    // For `__func__`, a copy has the original's name while its body is read.
    Renamed = {F, F->getDeclName()};
    F->setDeclName(&F->getASTContext().Idents.get(Original));
    return false;
  }

  bool HandleTopLevelDecl(clang::DeclGroupRef Group) override {
    if (const auto [Copy, Name] = std::exchange(Renamed, {}); Copy) {
      Copy->setDeclName(Name);
      // Give up if the function uses `__COUNTER__`, since each copy would get
      // other values.
      if (PP.getCounterValue() != Counter)
        return false;
    }
    for (clang::Decl *D : Group)
      if (auto *F = dyn_cast<clang::FunctionDecl>(D);
          F && F->doesThisDeclarationHaveABody()) {
        Found.push_back(F);
        if (Wanted.Contexts)
          Wanted.Contexts->push_back(Read);
      }
    return Wanted.count() == 0 || Found.size() < Wanted.count();
  }

private:
  const ParseTarget &Wanted;
  Functions &Found;
  const clang::Preprocessor &PP;
  std::pair<clang::FunctionDecl *, clang::DeclarationName> Renamed;
  uint64_t Read = 0;
  unsigned Counter = 0;
  bool IsMain = false;
};

/// A step that follows a parse, and runs only if the parse had no error.
using AfterParse =
    llvm::function_ref<void(clang::CompilerInstance &, const Functions &)>;

class CollectAction : public clang::ASTFrontendAction {
public:
  CollectAction(ParseTarget Wanted, AfterParse Then)
      : Wanted(std::move(Wanted)), Then(Then) {}

  std::unique_ptr<clang::ASTConsumer>
  CreateASTConsumer(clang::CompilerInstance &Clang, llvm::StringRef) override {
    Clang.getFrontendOpts().SkipFunctionBodies = Wanted.count() != 0;
    return std::make_unique<Collector>(Wanted, Found, Clang.getPreprocessor());
  }

  void EndSourceFileAction() override {
    if (!getCompilerInstance().getDiagnostics().hasErrorOccurred())
      Then(getCompilerInstance(), Found);
  }

private:
  ParseTarget Wanted;
  AfterParse Then;
  Functions Found;
};

/// Compiles the \p Wanted functions to their forms. Code generation sees
/// nothing else of the unit, so everything else is only a name to it.
std::vector<Form> generate(clang::CompilerInstance &Clang,
                           llvm::ArrayRef<clang::FunctionDecl *> Wanted,
                           PinnedReader OnPinned = {}) {
  llvm::LLVMContext Context;
  Context.setDiscardValueNames(true);
  const std::unique_ptr<clang::CodeGenerator> Generator(CreateLLVMCodeGen(
      Clang.getDiagnostics(), "", &Clang.getVirtualFileSystem(),
      Clang.getHeaderSearchOpts(), Clang.getPreprocessorOpts(),
      Clang.getCodeGenOpts(), Context));
  Generator->Initialize(Clang.getASTContext());
  std::vector<std::string> Names;
  for (clang::FunctionDecl *F : Wanted) {
    // Otherwise Clang emits a static or inline function only if something calls
    // it.
    F->addAttr(clang::UsedAttr::CreateImplicit(Clang.getASTContext()));
    F->setInlineSpecified(false);
    Generator->HandleTopLevelDecl(clang::DeclGroupRef(F));
    Names.push_back(Generator->GetMangledName(F).str());
  }
  Generator->HandleTranslationUnit(Clang.getASTContext());
  llvm::Module *Made = Generator->GetModule();
  return Made ? optimizedForms(*Made, Names, OnPinned)
              : std::vector<Form>(Wanted.size());
}

size_t countNodes(const clang::Stmt *Body) {
  size_t Count = 0;
  for (llvm::SmallVector<const clang::Stmt *> Left = {Body}; !Left.empty();
       ++Count)
    for (const clang::Stmt *Child : Left.pop_back_val()->children())
      if (Child)
        Left.push_back(Child);
  return Count;
}

/// The measured file whose stored text \p Loc lies in, or null.
const SourceFile *measuredFile(const Program &Subject,
                               const clang::SourceManager &SM,
                               clang::SourceLocation Loc) {
  const char *Text = SM.getBufferData(SM.getFileID(Loc)).data();
  const auto Found = llvm::find_if(Subject.Files, [&](const SourceFile &File) {
    return File.Text.data() == Text;
  });
  return Found == Subject.Files.end() ? nullptr : &*Found;
}

Definition describe(const Program &Subject, const clang::FunctionDecl &F) {
  const clang::SourceManager &SM = F.getASTContext().getSourceManager();
  const auto SpanOf = [&](clang::SourceRange Range) -> Definition::Span {
    const clang::CharSourceRange Written = SM.getExpansionRange(Range);
    return {SM.getFileOffset(Written.getBegin()),
            SM.getFileOffset(Written.getEnd()) +
                clang::Lexer::MeasureTokenLength(
                    Written.getEnd(), SM, F.getASTContext().getLangOpts())};
  };
  const clang::SourceLocation Begin = SM.getExpansionLoc(F.getBeginLoc());
  const SourceFile *File = measuredFile(Subject, SM, Begin);
  for (const clang::SourceLocation Part : {F.getLocation(), F.getEndLoc()})
    if (!File || !SM.isWrittenInSameFile(Begin, SM.getExpansionLoc(Part)))
      return {.Name = F.getName().str()};
  return {F.getName().str(),
          File,
          SpanOf(F.getSourceRange()),
          SpanOf(F.getLocation()),
          SM.getPresumedLineNumber(Begin),
          countNodes(F.getBody())};
}

/// A header from disk that has changed since \p Executable was built, or "".
std::string newerHeader(const clang::SourceManager &SM,
                        const std::string &Executable) {
  llvm::vfs::FileSystem &Disk = SM.getFileManager().getVirtualFileSystem();
  const auto Built = Disk.status(Executable);
  for (const auto &[File, Content] :
       llvm::make_range(SM.fileinfo_begin(), SM.fileinfo_end()))
    if (const auto Now = Disk.status(File.getName());
        Built && Now && !Content->BufferOverridden &&
        Now->getLastModificationTime() > Built->getLastModificationTime())
      return File.getName().str();
  return "";
}

/// Gives a parse its own view of the file system, so that the process keeps its
/// working directory.
llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem>
diskFrom(const Compilation &Command) {
  llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem> Disk =
      llvm::vfs::createPhysicalFileSystem();
  return Disk->setCurrentWorkingDirectory(Command.Directory) ? nullptr : Disk;
}

/// The optimization level stays as it was, since macros and builtins depend on
/// it.
std::shared_ptr<clang::CompilerInvocation>
invocationOf(const Provenance &From, const Compilation &Command) {
  std::vector<const char *> Line = {From.Compiler.c_str(), ZeroLocalsFlag};
  for (const std::string &Flag : Command.Flags)
    Line.push_back(Flag.c_str());
  Line.insert(Line.end(),
              {"-w", "-Wno-everything", "-g0", "-fno-caret-diagnostics",
               "-fno-spell-checking", "-fno-strict-aliasing", "-Xclang",
               "-disable-lifetime-markers", "-x", "c", Command.Input.c_str()});
  clang::CreateInvocationOptions Options;
  Options.VFS = diskFrom(Command);
#if LLVM_VERSION_MAJOR >= 22
  clang::DiagnosticOptions Defaults;
#else
  auto *Defaults = new clang::DiagnosticOptions;
#endif
  Options.Diags = new clang::DiagnosticsEngine(
      new clang::DiagnosticIDs, Defaults, new clang::IgnoringDiagConsumer);
  std::shared_ptr<clang::CompilerInvocation> Result =
      Options.VFS ? createInvocation(Line, Options) : nullptr;
  if (Result) {
    Result->getFrontendOpts().DisableFree = false;
    Result->getDependencyOutputOpts() = {};
  }
  return Result;
}

/// One parse of a unit.
class Parse {
public:
  Parse(const SearchRequest &Request, const Compilation &Command,
        const clang::CompilerInvocation &Invocation)
      : Request(Request), Command(Command) {
    Clang.getInvocation() = Invocation;
  }

  /// Parses with the files \p Changed in place of the stored ones. Returns the
  /// first error, or "".
  std::string run(const ParseTarget &Wanted, AfterParse Then,
                  llvm::ArrayRef<SourceFile> Changed = {}) {
    const auto Disk = diskFrom(Command);
    if (!Disk)
      return "its folder is gone";
    const auto Supply = [&](const std::string &Path, llvm::StringRef Spelling) {
      const SourceFile *File =
          std::ranges::find(Changed, Path, &SourceFile::Path);
      if (File == Changed.end())
        File = Request.Subject.file(Path);
      Clang.getPreprocessorOpts().addRemappedFile(
          Spelling, llvm::MemoryBuffer::getMemBuffer(File->Text).release());
    };
    Supply(Command.File, Command.Input);
    for (const IncludedFile &File : Command.Includes)
      Supply(File.Path, File.Name);
#if LLVM_VERSION_MAJOR >= 22
    Clang.setVirtualFileSystem(Disk);
#else
    Clang.createFileManager(Disk);
#endif
    Clang.createDiagnostics(&Messages, /*ShouldOwnClient=*/false);
    CollectAction Action(Wanted, Then);
    Clang.ExecuteAction(Action);
    return Messages.err_begin() == Messages.err_end()
               ? ""
               : Messages.err_begin()->second;
  }

private:
  const SearchRequest &Request;
  const Compilation &Command;
  clang::TextDiagnosticBuffer Messages;
  clang::CompilerInstance Clang;
};

} // namespace

llvm::Expected<std::vector<Definition>>
Compiler::survey(const llvm::StringSet<> &Wanted) {
  Invocation = invocationOf(Request.From, command());
  if (!Invocation)
    return llvm::createStringError("its folder or its flags cannot be used");

  std::vector<Definition> All;
  std::vector<uint64_t> Contexts;
  std::string Newer;
  const auto Then = [&](clang::CompilerInstance &Clang,
                        const Functions &Found) {
    Newer = newerHeader(Clang.getSourceManager(), Request.Executable);
    for (clang::FunctionDecl *F : Found) {
      Definition &Described = All.emplace_back(describe(Request.Subject, *F));
      Described.Context = Contexts[All.size() - 1];
      // Each function is compiled alone, as its mutants are. Clang would retype
      // an unprototyped call if the module also defined the callee.
      if (Described.File && Wanted.contains(Described.Name) &&
          Described.Nodes <= MostNodes)
        Described.Original = generate(Clang, F).front();
    }
  };
  const std::string Error =
      Parse(Request, command(), *Invocation).run({"", {}, &Contexts}, Then);
  if (!Error.empty())
    return llvm::createStringError("it no longer compiles: " + Error);
  if (!Newer.empty())
    return llvm::createStringError(Newer + " is newer than the program");
  return All;
}

std::vector<std::vector<Form>>
Compiler::compileCopies(llvm::ArrayRef<CopiedFunction> Copied, std::string Text,
                        PinnedReader OnPinned) const {
  ParseTarget Wanted;
  for (const auto &[Function, Count] : Copied)
    Wanted.Copies.insert(Wanted.Copies.end(), Count, Function->Name);
  std::vector<std::vector<Form>> Forms;
  const auto Then = [&](clang::CompilerInstance &Clang,
                        llvm::ArrayRef<clang::FunctionDecl *> Found) {
    if (Found.size() != Wanted.count())
      return;
    for (const CopiedFunction &Each : Copied) {
      Forms.push_back(generate(Clang, Found.take_front(Each.Count), OnPinned));
      Found = Found.drop_front(Each.Count);
    }
  };
  Parse(Request, command(), *Invocation)
      .run(Wanted, Then,
           SourceFile{Copied.front().Function->File->Path, std::move(Text)});
  return Forms;
}

Form Compiler::compile(const Definition &Function, const Mutant &M) const {
  Form Code;
  const auto Then = [&](clang::CompilerInstance &Clang,
                        const Functions &Found) {
    if (Found.size() == 1)
      Code = generate(Clang, Found).front();
  };
  Parse(Request, command(), *Invocation)
      .run({Function.Name}, Then, renderStandAlone(Request.Subject, M, Number));
  return Code;
}

} // namespace fep
