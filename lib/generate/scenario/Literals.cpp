#include "generate/scenario/Literals.h"

#include "generate/search/Numerals.h"
#include <map>

using namespace clang;

namespace fep {

namespace {

class LiteralFinder {
public:
  LiteralFinder(const WrittenSpan &Within, ArrayRef<Visible> Variables,
                const TestSyntax &Syntax)
      : Within(Within), Variables(Variables), Syntax(Syntax) {}

  /// \p MayVary is false within an argument that must stay.
  void search(const Stmt *Node, bool MayVary) {
    if (!Node || isa<UnaryExprOrTypeTraitExpr, ConstantExpr>(Node))
      return;
    if (const auto *Call = dyn_cast<CallExpr>(Node))
      return searchArguments(*Call);
    if (const auto *Element = dyn_cast<ArraySubscriptExpr>(Node))
      return search(Element->getBase(), MayVary);
    if (const auto *Value = dyn_cast<Expr>(Node);
        Value && MayVary && takeLiteral(*Value))
      return;
    for (const Stmt *Child : Node->children())
      search(Child, MayVary);
  }

  /// By their offsets.
  std::map<unsigned, Literal> Found;

private:
  void searchArguments(const CallExpr &Call) {
    const FunctionDecl *Callee = Call.getDirectCallee();
    for (const auto [Index, Argument] : llvm::enumerate(Call.arguments())) {
      const bool IsFormat =
          Callee && Callee->isVariadic() && Index + 1 == Callee->getNumParams();
      if (Callee && Syntax.isOfLibrary(*Callee) && !Callee->isVariadic())
        takePointer(*Argument);
      search(Argument, Callee && !Syntax.isOfSystem(*Callee) && !IsFormat);
    }
  }

  /// A test often shows only that a function refuses a null pointer.
  void takePointer(const Expr &Argument) {
    const QualType Target = Argument.getType()->getPointeeType();
    const std::optional<WrittenSpan> Span =
        Syntax.written(Argument.getSourceRange());
    const bool IsNull = Syntax.isNull(Argument);
    if (Target.isNull() || !Span || !Within.contains(*Span) ||
        (!IsNull && !variableOf(Argument)))
      return;
    Literal Made = {Literal::Choice, 0, Syntax.textOf(*Span).str(), "",
                    Syntax.declarator(Argument.getType())};
    if (IsNull && Target->isCharType() && Target.isConstQualified()) {
      Made.Is = Literal::String;
      Found.try_emplace(Span->Begin, std::move(Made));
      return;
    }
    if (!IsNull)
      Made.Substitutes.push_back({"NULL"});
    for (const auto &[Type, Use] : Variables)
      if (const QualType Other = Type->getPointeeType();
          Type->isPointerType() && Use.Text != Made.Written &&
          Syntax.Context.hasSameUnqualifiedType(Other, Target) &&
          (Target.isConstQualified() || !Other.isConstQualified()))
        Made.Substitutes.push_back(Use);
    Made.Most = std::ssize(Made.Substitutes) - 1;
    if (Target->isRecordType() &&
        !Syntax.isOfSystem(*Target->getAsRecordDecl()) &&
        !Made.Substitutes.empty())
      Found.try_emplace(Span->Begin, std::move(Made));
  }

  /// Returns whether there is nothing more to find within \p Value.
  bool takeLiteral(const Expr &Value) {
    if (const auto *Cast = dyn_cast<CastExpr>(&Value);
        Cast && Cast->getType()->isPointerType() &&
        Cast->getSubExpr()->getType()->isIntegerType())
      return true;
    const Expr &Bare = *Value.IgnoreParenImpCasts();
    const auto *Sign = dyn_cast<UnaryOperator>(&Bare);
    const Expr &Digits =
        Sign && Sign->getOpcode() == UO_Minus ? *Sign->getSubExpr() : Bare;
    if (!isa<IntegerLiteral, FloatingLiteral, CharacterLiteral, StringLiteral>(
            Digits))
      return false;
    const std::optional<WrittenSpan> Span =
        Syntax.written(Value.getSourceRange());
    if (!Span || !Within.contains(*Span))
      return true;
    Literal Made;
    Made.Written = Syntax.textOf(*Span);
    if (const auto *Text = dyn_cast<StringLiteral>(&Bare)) {
      if (!Text->isOrdinary() || !Value.getType()->isPointerType())
        return true;
      Made.Is = Literal::String;
      Made.Value = Text->getString();
    } else if (!describeNumber(Value, Made)) {
      return true;
    }
    Found.try_emplace(Span->Begin, std::move(Made));
    return true;
  }

  bool describeNumber(const Expr &Value, Literal &Into) const {
    const ASTContext &Context = Syntax.Context;
    const QualType Type = Value.getType().getCanonicalType();
    Expr::EvalResult Constant;
    constexpr unsigned WidestNumber = 64;
    if (!Type->isBuiltinType() || Context.getTypeSize(Type) > WidestNumber ||
        !Value.EvaluateAsRValue(Constant, Context))
      return false;
    Into.Type = Syntax.declarator(Type.getUnqualifiedType());
    if (Constant.Val.isFloat()) {
      Into.Is = Literal::Real;
      Into.Value = numeralOf(Constant.Val.getFloat().convertToDouble());
      Into.Suffix = Type == Context.FloatTy ? "f" : "";
      return true;
    }
    if (!Constant.Val.isInt() ||
        !Constant.Val.getInt().isRepresentableByInt64())
      return false;
    const unsigned Width = Context.getIntWidth(Type);
    const bool IsSigned = Type->isSignedIntegerType();
    Into.Value = std::to_string(Constant.Val.getInt().getExtValue());
    Into.Most =
        llvm::maxIntN(std::min(Width + (IsSigned ? 0 : 1), WidestNumber));
    // C has no literal for the least value.
    Into.Least = IsSigned ? -Into.Most : 0;
    // An argument that no prototype converts must keep its type.
    static const std::map<std::string, std::string> Suffixes = {
        {"unsigned int", "U"},
        {"long", "L"},
        {"unsigned long", "UL"},
        {"long long", "LL"},
        {"unsigned long long", "ULL"}};
    if (!isa<ImplicitCastExpr>(Value) && Suffixes.contains(Into.Type))
      Into.Suffix = Suffixes.at(Into.Type);
    return true;
  }

  const WrittenSpan &Within;
  const ArrayRef<Visible> Variables;
  const TestSyntax &Syntax;
};

} // namespace

Code codeOf(const WrittenSpan &Span, ArrayRef<const Stmt *> Roots,
            ArrayRef<Visible> Variables, const TestSyntax &Syntax,
            Scenario &Into) {
  LiteralFinder Finder(Span, Variables, Syntax);
  for (const Stmt *Root : Roots)
    Finder.search(Root, /*MayVary=*/true);
  Code Pieces;
  WrittenSpan Rest = Span;
  for (auto &[Offset, Each] : Finder.Found) {
    if (Offset < Rest.Begin)
      continue;
    Pieces.push_back({Syntax.textOf({Span.File, Rest.Begin, Offset}).str(),
                      Into.Literals.size()});
    Rest.Begin = Offset + Each.Written.size();
    Each.Step = Into.Steps.size();
    Into.Literals.push_back(std::move(Each));
  }
  Pieces.push_back({Syntax.textOf(Rest).str()});
  return Pieces;
}

} // namespace fep
