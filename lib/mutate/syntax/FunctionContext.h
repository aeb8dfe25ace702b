// The material from which operators build replacements within one function: the
// variables in scope, and the constants, elements and `return` statements that
// appear elsewhere in the function.

#ifndef FEP_MUTATE_SYNTAX_FUNCTIONCONTEXT_H
#define FEP_MUTATE_SYNTAX_FUNCTIONCONTEXT_H

#include "mutate/syntax/Constants.h"
#include "mutate/syntax/Syntax.h"
#include "llvm/ADT/DenseSet.h"

namespace fep {

/// Whether the user wrote \p N, rather than the author of a system macro.
bool isUsers(const Node &N, const Tokens &Stream);
/// Whether \p N is a literal number or an enumerator, and not a null pointer.
bool isConstant(const Node &N);
/// Whether \p N is a variable, `a[i]`, `s.f`, `p->f` or `*p`.
bool isReference(const Node &N);
/// Whether \p N is the implicit access to an anonymous union or structure. Such
/// a node has the same tokens as the access to its member.
bool isAnonymousMember(const Node &N);

class FunctionContext {
public:
  FunctionContext(const Function &F, const Tokens &Stream,
                  llvm::ArrayRef<const clang::VarDecl *> Globals,
                  uint64_t Seed);

  const Function &F;
  const Tokens &Stream;
  const clang::ASTContext &Context;
  /// The seed for the rules that make up values at random.
  const uint64_t Seed;

  std::vector<const clang::VarDecl *> locals(const Node &At) const;
  std::vector<const clang::VarDecl *> globals(const Node &At) const;
  /// The function's constants that could replace \p At: the integers if \p At
  /// is an integer, and otherwise the reals. \p At's own value is left out.
  std::vector<Constant> constants(const Node &At) const;
  /// The function's distinct *elements* that could replace \p At. An element is
  /// a scalar reference that is not a plain variable. Elements with side
  /// effects are left out, and so is \p At itself.
  std::vector<const Node *> elements(const Node &At) const {
    return offer(Elements, At);
  }
  /// The function's distinct `return` statements that could replace \p At,
  /// without \p At itself.
  std::vector<const Node *> returns(const Node &At) const {
    return offer(Returns, At);
  }
  /// Whether an expression of the function names \p Variable.
  bool names(const clang::VarDecl &Variable) const {
    return Named.contains(Variable.getCanonicalDecl());
  }
  bool hasReturn() const { return !Returns.empty(); }

  /// Whether a copy of \p N would mean the same at a place where \p Names are
  /// in scope.
  bool canCopy(const Node &N, const Scope *Names) const;

private:
  /// A text that appears in the function. Its names may mean different things
  /// in different scopes, so there is a node for each meaning.
  struct Spelling {
    std::string Text;
    llvm::SmallVector<const Node *, 1> Meanings;
  };

  void add(const Node &N, std::vector<Spelling> &Pool,
           llvm::StringMap<size_t> &Positions) const;
  std::vector<const Node *> offer(llvm::ArrayRef<Spelling> Pool,
                                  const Node &At) const;

  llvm::ArrayRef<const clang::VarDecl *> Globals;
  /// These three lists are in the order of first appearance.
  std::vector<const Node *> Constants;
  std::vector<Spelling> Elements, Returns;
  llvm::DenseSet<const clang::Decl *> Named;
};

} // namespace fep

#endif
