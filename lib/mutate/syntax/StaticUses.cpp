#include "mutate/syntax/StaticUses.h"

#include "clang/AST/ASTContext.h"
#include "clang/AST/RecursiveASTVisitor.h"
#include "clang/Basic/SourceManager.h"
#include "llvm/ADT/SetVector.h"

using namespace clang;

namespace fep {

/// Returns the name of the object that \p E points into, or null if a value
/// must be read to find that object.
static const DeclRefExpr *addressedName(const Expr *E) {
  for (;;) {
    E = E->IgnoreParens();
    const auto *Cast = dyn_cast<CastExpr>(E);
    const auto *Unary = dyn_cast<UnaryOperator>(E);
    const auto *Binary = dyn_cast<BinaryOperator>(E);
    if (Cast && Cast->getCastKind() != CK_LValueToRValue)
      E = Cast->getSubExpr();
    else if (Unary && Unary->getOpcode() == UO_AddrOf)
      E = Unary->getSubExpr();
    else if (Binary && Binary->isAdditiveOp())
      E = Binary->getLHS();
    else if (const auto *Member = dyn_cast<MemberExpr>(E))
      E = Member->getBase();
    else if (const auto *Subscript = dyn_cast<ArraySubscriptExpr>(E))
      E = Subscript->getBase();
    else
      return dyn_cast<DeclRefExpr>(E);
  }
}

class StaticUses::Finder : public RecursiveASTVisitor<Finder> {
public:
  Finder(StaticUses &Out, const Tokens &Stream,
         const llvm::DenseSet<unsigned> &Evaluated)
      : Out(Out), Stream(Stream), Evaluated(Evaluated) {}

  bool VisitVarDecl(const VarDecl *Variable) {
    if (!Variable->hasGlobalStorage() || !Variable->hasInit())
      return true;
    if (!Stream.sources().isInSystemHeader(Variable->getLocation()))
      Out.Variables.push_back(Variable);
    noteAddresses(Variable->getInit(), *Variable);
    return true;
  }

  bool VisitDeclRefExpr(const DeclRefExpr *Name) {
    const auto *Variable = dyn_cast<VarDecl>(Name->getDecl());
    if (!Variable || !Variable->hasGlobalStorage() ||
        !Variable->getType().isConstant(Variable->getASTContext()) ||
        Name->isNonOdrUse() == NOUR_Unevaluated)
      return true;
    Uses &Known = Out.OfConstants[Variable->getCanonicalDecl()];
    const std::optional<unsigned> Token = Stream.indexOf(Name->getLocation());
    if (const VarDecl *Holder = Holders.lookup(Name))
      Known.Holders.push_back(Holder);
    else if (Token && Evaluated.contains(*Token))
      Known.Evaluated.push_back(*Token);
    else
      Known.MustFold = true;
    return true;
  }

private:
  void noteAddresses(const Expr *Initial, const VarDecl &Holder) {
    if (const auto *List = dyn_cast<InitListExpr>(Initial)) {
      for (const Expr *Element : List->inits())
        if (Element)
          noteAddresses(Element, Holder);
    } else if (const DeclRefExpr *Name = addressedName(Initial)) {
      Holders[Name] = Holder.getCanonicalDecl();
    }
  }

  StaticUses &Out;
  const Tokens &Stream;
  const llvm::DenseSet<unsigned> &Evaluated;
  llvm::DenseMap<const DeclRefExpr *, const VarDecl *> Holders;
};

StaticUses::StaticUses(const ASTContext &Context, const Tokens &Stream,
                       const llvm::DenseSet<unsigned> &Evaluated) {
  Finder(*this, Stream, Evaluated)
      .TraverseDecl(Context.getTranslationUnitDecl());
}

std::optional<std::vector<unsigned>>
StaticUses::foldableNames(const VarDecl &Variable) const {
  std::vector<unsigned> Names;
  // Clang folds through constant pointers too.
  llvm::SetVector<const VarDecl *> Routes;
  Routes.insert(Variable.getCanonicalDecl());
  for (size_t I = 0; I < Routes.size(); ++I) {
    const auto Known = OfConstants.find(Routes[I]);
    if (Known == OfConstants.end())
      continue;
    if (Known->second.MustFold)
      return std::nullopt;
    llvm::append_range(Names, Known->second.Evaluated);
    Routes.insert(Known->second.Holders.begin(), Known->second.Holders.end());
  }
  return Names;
}

} // namespace fep
