// Parses a file of tests with Clang, and answers questions about its code.

#ifndef FEP_GENERATE_SCENARIO_TESTSYNTAX_H
#define FEP_GENERATE_SCENARIO_TESTSYNTAX_H

#include "model/Program.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/Expr.h"
#include "clang/Frontend/ASTUnit.h"
#include "llvm/ADT/StringSet.h"

namespace fep {

/// Parses \p Text as the input of \p Command. Returns null if the flags cannot
/// be used.
std::unique_ptr<clang::ASTUnit> parseTest(const Compilation &Command,
                                          llvm::StringRef Text,
                                          clang::DiagnosticConsumer &Messages);

/// Bytes of one file.
struct WrittenSpan {
  clang::FileID File;
  unsigned Begin = 0, End = 0;

  bool contains(const WrittenSpan &Other) const {
    return File == Other.File && Begin <= Other.Begin && Other.End <= End;
  }
};

/// Whether \p Holds is true of \p Root, or of a node below it that is
/// evaluated.
bool anyNode(const clang::Stmt *Root,
             llvm::function_ref<bool(const clang::Stmt &)> Holds);
void forEachNode(const clang::Stmt *Root,
                 llvm::function_ref<void(const clang::Stmt &)> Visit);

/// The function that \p Node calls by name, or null.
const clang::FunctionDecl *calleeOf(const clang::Stmt &Node);
/// The variable that \p Value just names, or null.
const clang::VarDecl *variableOf(const clang::Expr &Value);

class TestSyntax {
public:
  /// \p Library has the names of the measured functions.
  TestSyntax(clang::ASTContext &Context, const llvm::StringSet<> &Library);

  /// Where \p Range is written, unless it is only a part of a macro's body.
  std::optional<WrittenSpan> written(clang::SourceRange Range) const;
  /// \p Range, widened to whole calls of macros.
  WrittenSpan expanded(clang::SourceRange Range) const;
  /// Like `expanded`, but with the statement's last semicolon.
  WrittenSpan wholeStatement(const clang::Stmt &Node) const;
  llvm::StringRef textOf(const WrittenSpan &Span) const {
    return Sources.getBufferData(Span.File).slice(Span.Begin, Span.End);
  }
  /// The white space that starts the line on which \p Span begins.
  llvm::StringRef indentOf(const WrittenSpan &Span) const;
  /// The declaration of \p Name as a \p Type.
  std::string declarator(clang::QualType Type, llvm::StringRef Name = "") const;

  const clang::FunctionDecl *functionNamed(llvm::StringRef Name) const;
  bool isNull(const clang::Expr &Value) const;
  bool isOfLibrary(const clang::FunctionDecl &Function) const;
  bool isOfSystem(const clang::Decl &Declared) const;
  /// The body of \p Function if that is test code, or null.
  const clang::CompoundStmt *
  testBodyOf(const clang::FunctionDecl &Function) const;
  /// Whether \p Node can fail a test or print, itself or through test code.
  bool reports(const clang::Stmt *Node) const;

  clang::ASTContext &Context;
  const clang::SourceManager &Sources;
  /// All that the file declares, with its headers.
  const std::vector<const clang::FunctionDecl *> Functions;

private:
  bool reports(const clang::FunctionDecl &Function) const;

  const llvm::StringSet<> &Library;
  mutable llvm::DenseMap<const clang::FunctionDecl *, bool> Reporters;
};

} // namespace fep

#endif
