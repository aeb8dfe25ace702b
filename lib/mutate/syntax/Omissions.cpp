#include "mutate/syntax/Omissions.h"

#include "clang/AST/DeclCXX.h"
#include "clang/AST/TypeLoc.h"
#include "llvm/ADT/DenseSet.h"

using namespace clang;

namespace fep {
namespace {

constexpr const char *MustBeConstant = "it must be a constant";
constexpr const char *NotEvaluated = "it is not evaluated";

class OmissionFinder {
public:
  OmissionFinder(Function &F, const Tokens &Stream) : F(F), Stream(Stream) {
    for (const auto &[Token, Reason] : F.Omissions)
      Explained.insert(Token);
    for (const Node &N : F.Nodes)
      if (N.isExpression())
        InTree.insert(N.Whole);
  }

  void look(const Node &N) {
    // If `readFunction` has already noted an omission here, that explains why
    // the node has no children.
    if (!N.Source || (Explained.contains(N.Range.Begin) && !N.is<DeclStmt>()))
      return;
    if (N.isExpression())
      selections(N.Whole);
    if (N.isExpression() && N.isNullPointer())
      return note(N.Source, "a null pointer constant is no integer");
    if (const auto *Declarations = N.as<DeclStmt>()) {
      for (const Decl *D : Declarations->decls())
        declaration(*D);
      return;
    }
    if (const auto *Literal = N.as<CompoundLiteralExpr>())
      return initializer(Literal->getInitializer(), "");
    const auto *Call = N.as<CallExpr>();
    for (const Stmt *Child : N.Source->children())
      if (isa_and_nonnull<Expr>(Child) && !N.is<CompoundStmt>() &&
          !(Call && Child == Call->getCallee()) &&
          !isa<OpaqueValueExpr>(cast<Expr>(Child)->IgnoreImpCasts()) &&
          !InTree.contains(cast<Expr>(Child)))
        note(Child, reasonWithin(N));
  }

private:
  static const char *reasonWithin(const Node &N) {
    if (N.is<UnaryExprOrTypeTraitExpr>())
      return NotEvaluated;
    if (N.is<SwitchCase, OffsetOfExpr>())
      return MustBeConstant;
    if (N.is<CallExpr>())
      return "a builtin may need this argument as it is";
    if (N.is<AsmStmt>())
      return "it is an operand of asm";
    return "fep does not look into this kind of expression";
  }

  void note(SourceLocation Loc, const char *Reason) {
    if (const auto Token = Stream.indexOf(Loc); Token && Stream.isUsers(*Token))
      F.Omissions.emplace_back(*Token, Reason);
  }

  void note(const Stmt *S, const char *Reason) {
    if (S)
      note(S->getBeginLoc(), Reason);
  }

  /// The tree holds only what `_Generic` chooses.
  void selections(const Expr *E) {
    const auto *Selection = dyn_cast<GenericSelectionExpr>(E->IgnoreImpCasts());
    if (Selection)
      for (const Stmt *Child : Selection->children())
        if (Child != Selection->getResultExpr())
          note(Child, NotEvaluated);
  }

  void type(const TypeSourceInfo *Written) {
    for (TypeLoc Part = Written ? Written->getTypeLoc() : TypeLoc(); Part;
         Part = Part.getNextTypeLoc()) {
      if (const auto Array = Part.getAs<ArrayTypeLoc>())
        note(Array.getSizeExpr(), "it is the length of an array");
      if (const auto Of = Part.getAs<TypeOfExprTypeLoc>())
        note(Of.getUnderlyingExpr(), NotEvaluated);
    }
  }

  void declaration(const Decl &D) {
    if (const auto *Declarator = dyn_cast<DeclaratorDecl>(&D))
      type(Declarator->getTypeSourceInfo());
    if (const auto *Alias = dyn_cast<TypedefNameDecl>(&D))
      type(Alias->getTypeSourceInfo());
    if (const auto *Field = dyn_cast<FieldDecl>(&D))
      note(Field->getBitWidth(), MustBeConstant);
    if (const auto *Enumerator = dyn_cast<EnumConstantDecl>(&D))
      note(Enumerator->getInitExpr(), MustBeConstant);
    if (const auto *Assertion = dyn_cast<StaticAssertDecl>(&D))
      note(Assertion->getAssertExpr(), MustBeConstant);
    if (const auto *Tag = dyn_cast<TagDecl>(&D))
      for (const Decl *Member : Tag->decls())
        declaration(*Member);
    const auto *Variable = dyn_cast<VarDecl>(&D);
    if (!Variable || !Variable->hasInit())
      return;
    if (Variable->hasLocalStorage())
      initializer(Variable->getInit(),
                  Variable->getType().isConstant(D.getASTContext())
                      ? "the compiler may need this variable as a constant"
                      : "");
  }

  void initializer(const Expr *Initial, StringRef Reason) {
    if (const auto *List = dyn_cast<InitListExpr>(Initial)) {
      const InitListExpr *Written = List->getSyntacticForm();
      for (const Expr *Element : (Written ? Written : List)->inits())
        if (Element)
          initializer(Element, Reason);
    } else if (const auto *Designated = dyn_cast<DesignatedInitExpr>(Initial)) {
      if (Designated->getNumSubExprs() > 1)
        note(Designated->getSubExpr(1), MustBeConstant);
      initializer(Designated->getInit(), Reason);
    } else if (!isInTree(*Initial)) {
      note(Initial, Reason.empty()
                        ? "it initializes several elements, or is overridden"
                        : Reason.data());
    }
  }

  /// Compares by location, because an initializer list as written lacks the
  /// implicit conversions that the tree's nodes have.
  bool isInTree(const Expr &E) {
    if (Starts.empty())
      for (const Expr *Known : InTree)
        Starts.insert(Known->getBeginLoc());
    return Starts.contains(E.getBeginLoc());
  }

  Function &F;
  const Tokens &Stream;
  llvm::DenseSet<unsigned> Explained;
  llvm::DenseSet<const Expr *> InTree;
  llvm::DenseSet<SourceLocation> Starts;
};

} // namespace

void findOmissions(Function &F, const Tokens &Stream) {
  OmissionFinder Finder(F, Stream);
  for (const Node &N : F.Nodes)
    Finder.look(N);
}

} // namespace fep
