// An operator's view of one node: what is there, what is in scope, and the ways
// to replace it. A replacement that C would reject makes no mutant.

#ifndef FEP_MUTATE_SITE_H
#define FEP_MUTATE_SITE_H

#include "mutate/Mutation.h"

namespace fep {

/// What all sites of a function share.
struct Surroundings {
  Surroundings(const Function &F, const Tokens &Stream,
               llvm::ArrayRef<const clang::VarDecl *> Globals);

  const Function &F;
  const Tokens &Stream;
  const clang::ASTContext &Context;
  llvm::ArrayRef<const clang::VarDecl *> Globals;
  /// Its distinct constants, in the order that they appear.
  std::vector<const Node *> Constants;
};

/// The user wrote \p N, rather than the author of a system macro.
bool isUsers(const Node &N, const Tokens &Stream);

class Site {
public:
  Site(const Node &N, const Surroundings &Around, std::vector<Change> &Out)
      : N(N), Around(Around), Out(Out) {}

  const Node &node() const { return N; }
  const clang::ASTContext &context() const { return Around.Context; }
  clang::QualType type() const { return valueType(N.expr().getType()); }

  bool isStatement() const { return N.Use == Role::Statement; }
  /// A scalar variable, `a[i]`, `s.f`, `p->f` or `*p`.
  bool isScalarReference() const;
  /// The same, where only its value is needed.
  bool isScalarRead() const { return isScalarReference() && !N.isPlace(); }
  bool isConstant() const;

  std::vector<const clang::VarDecl *> locals() const;
  std::vector<const clang::VarDecl *> globals() const;
  /// The function's integer or floating constants, whichever this node is, but
  /// for this node itself.
  std::vector<Constant> otherConstants() const;

  void replaceOperator(clang::BinaryOperatorKind Kind);
  void replaceBy(const clang::VarDecl &Variable);
  void replaceBy(const Constant &Value);
  void nudge(int By);
  void negateCondition();
  /// \p Code is a statement, or empty for none.
  void replaceStatement(llvm::StringRef Code, Meaning Means);

private:
  const clang::NamedDecl *lookUpLocal(const clang::NamedDecl &Name) const;
  /// \p Edits turn the node into an expression of \p Type.
  void addExpression(clang::QualType Type, std::vector<TokenEdit> Edits,
                     std::string Replacement, Meaning Means);

  const Node &N;
  const Surroundings &Around;
  std::vector<Change> &Out;
};

/// Adds the mutants that \p Op makes at \p S.
void apply(Operator Op, Site &S);

} // namespace fep

#endif
