#include "generate/scenario/TestSyntax.h"

#include "support/Files.h"
#include "support/Resources.h"
#include "clang/Lex/Lexer.h"
#include "clang/Tooling/Tooling.h"
#include "llvm/ADT/ScopeExit.h"
#include "llvm/Support/Regex.h"
#include <filesystem>

using namespace clang;

namespace fep {

std::unique_ptr<ASTUnit> parseTest(const Compilation &Command, StringRef Text,
                                   DiagnosticConsumer &Messages) {
  // Clang's driver changes the folder of the whole process.
  const auto Return = llvm::make_scope_exit([Home = currentFolder()] {
    std::error_code Gone;
    std::filesystem::current_path(Home, Gone);
  });
  std::vector<std::string> Flags = Command.Flags;
  Flags.insert(Flags.end(), {"-working-directory=" + Command.Directory,
                             "-fno-caret-diagnostics", "-ferror-limit=0"});
  return tooling::buildASTFromCodeWithArgs(
      Text, Flags, Command.Input, clangPath(),
      std::make_shared<PCHContainerOperations>(),
      tooling::getClangStripDependencyFileAdjuster(), {}, &Messages);
}

bool anyNode(const Stmt *Root, llvm::function_ref<bool(const Stmt &)> Holds) {
  if (!Root || isa<UnaryExprOrTypeTraitExpr>(Root))
    return false;
  return Holds(*Root) || llvm::any_of(Root->children(), [&](const Stmt *Child) {
           return anyNode(Child, Holds);
         });
}

void forEachNode(const Stmt *Root,
                 llvm::function_ref<void(const Stmt &)> Visit) {
  if (!Root)
    return;
  Visit(*Root);
  for (const Stmt *Child : Root->children())
    forEachNode(Child, Visit);
}

const FunctionDecl *calleeOf(const Stmt &Node) {
  const auto *Call = dyn_cast<CallExpr>(&Node);
  return Call ? Call->getDirectCallee() : nullptr;
}

const VarDecl *variableOf(const Expr &Value) {
  const auto *Name = dyn_cast<DeclRefExpr>(Value.IgnoreParenCasts());
  return Name ? dyn_cast<VarDecl>(Name->getDecl()) : nullptr;
}

static std::vector<const FunctionDecl *>
functionsIn(const DeclContext &Within) {
  std::vector<const FunctionDecl *> Found;
  for (const Decl *Each : Within.decls())
    if (const auto *Function = dyn_cast<FunctionDecl>(Each))
      Found.push_back(Function);
    else if (isa<NamespaceDecl, LinkageSpecDecl>(Each))
      llvm::append_range(Found, functionsIn(*cast<DeclContext>(Each)));
  return Found;
}

TestSyntax::TestSyntax(ASTContext &Context, const llvm::StringSet<> &Library)
    : Context(Context), Sources(Context.getSourceManager()),
      Functions(functionsIn(*Context.getTranslationUnitDecl())),
      Library(Library) {}

const FunctionDecl *TestSyntax::functionNamed(StringRef Name) const {
  const auto Found = llvm::find_if(Functions, [&](const FunctionDecl *Each) {
    return Each->getIdentifier() && Each->getName() == Name &&
           !Each->isImplicit();
  });
  return Found == Functions.end() ? nullptr : *Found;
}

std::optional<WrittenSpan> TestSyntax::written(SourceRange Range) const {
  const CharSourceRange InFile = Lexer::makeFileCharRange(
      CharSourceRange::getTokenRange(Range), Sources, Context.getLangOpts());
  if (InFile.isInvalid())
    return std::nullopt;
  const auto [File, Begin] = Sources.getDecomposedLoc(InFile.getBegin());
  return WrittenSpan{File, Begin, Sources.getFileOffset(InFile.getEnd())};
}

WrittenSpan TestSyntax::expanded(SourceRange Range) const {
  const CharSourceRange Whole = Sources.getExpansionRange(Range);
  const auto [File, Begin] = Sources.getDecomposedLoc(Whole.getBegin());
  return {File, Begin,
          Sources.getFileOffset(Whole.getEnd()) +
              Lexer::MeasureTokenLength(Whole.getEnd(), Sources,
                                        Context.getLangOpts())};
}

WrittenSpan TestSyntax::wholeStatement(const Stmt &Node) const {
  WrittenSpan Span = expanded(Node.getSourceRange());
  const StringRef Text = Sources.getBufferData(Span.File);
  if (const StringRef Rest = Text.substr(Span.End).ltrim();
      Rest.starts_with(";"))
    Span.End = Text.size() - Rest.size() + 1;
  return Span;
}

StringRef TestSyntax::indentOf(const WrittenSpan &Span) const {
  const StringRef Text = Sources.getBufferData(Span.File);
  return Text.substr(Text.rfind('\n', Span.Begin) + 1)
      .take_while([](char Byte) { return Byte == ' ' || Byte == '\t'; });
}

std::string TestSyntax::declarator(QualType Type, StringRef Name) const {
  std::string Text;
  llvm::raw_string_ostream OS(Text);
  Type.print(OS, Context.getPrintingPolicy(), Name);
  return Text;
}

bool TestSyntax::isNull(const Expr &Value) const {
  return Value.IgnoreParenImpCasts()->isNullPointerConstant(
             Context, Expr::NPC_ValueDependentIsNotNull) != Expr::NPCK_NotNull;
}

bool TestSyntax::isOfLibrary(const FunctionDecl &Function) const {
  return Function.getIdentifier() && Library.contains(Function.getName()) &&
         !Function.isMain();
}

bool TestSyntax::isOfSystem(const Decl &Declared) const {
  const SourceLocation Place = Sources.getExpansionLoc(Declared.getLocation());
  return Declared.isImplicit() || Sources.isInSystemHeader(Place);
}

const CompoundStmt *TestSyntax::testBodyOf(const FunctionDecl &Function) const {
  return isOfLibrary(Function) || isOfSystem(Function)
             ? nullptr
             : dyn_cast_or_null<CompoundStmt>(Function.getBody());
}

bool TestSyntax::reports(const FunctionDecl &Function) const {
  static const llvm::Regex Telling(
      "assert|expect|fail|^unity|^testing::|^_*v?f?(printf|puts)|^perror$",
      llvm::Regex::IgnoreCase);
  if (isOfLibrary(Function))
    return false;
  if (const auto [Known, IsNew] = Reporters.try_emplace(&Function, false);
      !IsNew)
    return Known->second;
  const CompoundStmt *Body = testBodyOf(Function);
  const bool Reports =
      Function.isNoReturn() ||
      (Body ? reports(Body)
            : Telling.match(Function.getQualifiedNameAsString()));
  return Reporters[&Function] = Reports;
}

bool TestSyntax::reports(const Stmt *Node) const {
  return anyNode(Node, [&](const Stmt &Each) {
    const FunctionDecl *Callee = calleeOf(Each);
    return Callee && reports(*Callee);
  });
}

} // namespace fep
