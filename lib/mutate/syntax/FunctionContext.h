// What a function offers its mutants: the variables in scope, and the
// constants, elements and returns that it holds elsewhere.

#ifndef FEP_MUTATE_SYNTAX_FUNCTIONCONTEXT_H
#define FEP_MUTATE_SYNTAX_FUNCTIONCONTEXT_H

#include "mutate/syntax/Constants.h"
#include "mutate/syntax/Syntax.h"

namespace fep {

/// The user wrote \p N, rather than the author of a system macro.
bool isUsers(const Node &N, const Tokens &Stream);
/// A literal number or an enumerator, but no null pointer.
bool isConstant(const Node &N);
/// A variable, `a[i]`, `s.f`, `p->f` or `*p`.
bool isReference(const Node &N);
/// The step to an anonymous union, which has the same tokens as its member.
bool isAnonymousMember(const Node &N);

class FunctionContext {
public:
  FunctionContext(const Function &F, const Tokens &Stream,
                  llvm::ArrayRef<const clang::VarDecl *> Globals,
                  uint64_t Seed);

  const Function &F;
  const Tokens &Stream;
  const clang::ASTContext &Context;
  /// For the rules that make values up at random.
  const uint64_t Seed;

  std::vector<const clang::VarDecl *> locals(const Node &At) const;
  std::vector<const clang::VarDecl *> globals(const Node &At) const;
  /// The function's integer or floating constants, whichever \p At is, but for
  /// \p At itself.
  std::vector<Constant> constants(const Node &At) const;
  /// The distinct scalar references, other than variables, that have no effects
  /// and could stand at \p At, but for \p At itself.
  std::vector<const Node *> elements(const Node &At) const {
    return offer(Elements, At);
  }
  /// The same for `return` statements.
  std::vector<const Node *> returns(const Node &At) const {
    return offer(Returns, At);
  }
  bool hasReturn() const { return !Returns.empty(); }

  /// A copy of \p N would mean the same where \p Names are in scope.
  bool canCopy(const Node &N, const Scope *Names) const;

private:
  /// Code with its text, and a node for each meaning that its names have.
  struct Spelling {
    std::string Text;
    llvm::SmallVector<const Node *, 1> Meanings;
  };

  void add(const Node &N, std::vector<Spelling> &Pool,
           llvm::StringMap<size_t> &Positions) const;
  std::vector<const Node *> offer(llvm::ArrayRef<Spelling> Pool,
                                  const Node &At) const;

  llvm::ArrayRef<const clang::VarDecl *> Globals;
  /// Each is in the order that they first appear.
  std::vector<const Node *> Constants;
  std::vector<Spelling> Elements, Returns;
};

} // namespace fep

#endif
