// Finds the cases of a file of tests, and learns from each how to write another
// like it. It knows no framework: a copy is declared and registered as its
// original is.

#ifndef FEP_GENERATE_SCENARIO_CASEFRAME_H
#define FEP_GENERATE_SCENARIO_CASEFRAME_H

#include "generate/scenario/Scenario.h"
#include "generate/scenario/TestSyntax.h"
#include "llvm/ADT/StringMap.h"

namespace fep {

class CaseFinder {
public:
  explicit CaseFinder(const TestSyntax &Syntax);

  llvm::ArrayRef<const clang::FunctionDecl *> cases() const { return Cases; }
  /// The scenario of \p Case, with no steps yet.
  Scenario frameOf(const clang::FunctionDecl &Case,
                   const AssertionStyle &Style) const;

private:
  /// A statement, or an element of a list, that names a function.
  struct Mention {
    const clang::Stmt *Whole;
    bool IsElement;
  };

  void findMentions(const clang::Stmt *Node, Mention Within);
  WrittenSpan nameOf(const clang::FunctionDecl &Function) const;
  std::vector<Mention> mentionsOf(const clang::FunctionDecl &Function) const;
  bool isCase(const clang::FunctionDecl &Function) const;
  std::optional<Stencil> registrationLike(const Mention &Model,
                                          llvm::StringRef Name) const;

  const TestSyntax &Syntax;
  std::vector<const clang::FunctionDecl *> Cases;
  llvm::StringMap<std::vector<Mention>> Mentions;
};

} // namespace fep

#endif
