#include "mutate/operators/Site.h"

#include "mutate/syntax/Jumps.h"
#include "clang/AST/ASTContext.h"

using namespace clang;

namespace fep {

Shape shapeOf(QualType Written) {
  if (isScalar(Written))
    return Shape::Scalar;
  if (Written->isArrayType())
    return Shape::Array;
  if (valueType(Written)->isPointerType())
    return Shape::Pointer;
  return Written->isRecordType() && !Written->isIncompleteType()
             ? Shape::Structure
             : Shape::Other;
}

QualType writtenType(const VarDecl &Variable) {
  const auto *Adjusted = Variable.getType()->getAs<DecayedType>();
  return Adjusted && Adjusted->getOriginalType()->isArrayType()
             ? Adjusted->getOriginalType()
             : Variable.getType();
}

QualType writtenType(const Node &Expression) {
  const auto *Name = Expression.as<DeclRefExpr>();
  const auto *Parameter =
      Name ? dyn_cast<ParmVarDecl>(Name->getDecl()) : nullptr;
  return Parameter ? writtenType(*Parameter) : Expression.expr().getType();
}

void surround(TokenRange Range, std::string Before, std::string After,
              std::vector<TokenEdit> &Edits) {
  Edits.insert(Edits.begin(), {{Range.Begin, Range.Begin}, std::move(Before)});
  Edits.push_back({{Range.End, Range.End}, std::move(After), /*Trails=*/true});
}

std::string Site::shown(TokenRange Range) const {
  return Around.Stream.asWritten(Range);
}

bool Site::isOneOf(ArrayRef<BinaryOperatorKind> Family) const {
  // An operator that must stay a constant has no operands in the tree.
  return is<BinaryOperator>() && N.Children.size() == 2 &&
         llvm::is_contained(Family, N.as<BinaryOperator>()->getOpcode());
}

bool Site::isLiteral() const {
  return isConstant() || is<StringLiteral>() || N.isNullPointer();
}

bool Site::isNumber() const {
  return N.isExpression() && N.Use != Role::Discarded && !N.isPlace() &&
         isScalar(N.expr().getType()) && !N.isNullPointer();
}

bool Site::isComputedNumber() const {
  return isNumber() && !N.expr().isKnownToHaveBooleanValue() &&
         (isReference() || !N.expr().isEvaluatable(context()));
}

void Site::addExpression(QualType Type, std::vector<TokenEdit> Edits,
                         std::string Replacement, Meaning Means,
                         std::optional<TokenRange> Shown) {
  const Retyping Types = retype(N, Type, context());
  if (!Types.IsLegal)
    return;
  if (Types.NeedsCast)
    surround(N.Range, "((" + spell(type(), context()) + ")(", "))", Edits);
  if (Types.NeedsCast || Types.MovesElements)
    Means = meaning::Compiled{};
  add({&N, std::move(Means), Types, std::move(Edits), Shown.value_or(N.Range),
       std::move(Replacement)});
}

void Site::replaceStatement(StringRef Code, StringRef Written,
                            std::optional<Meaning> Means) {
  std::string Labels;
  for (const Node *Label : labelsEntered(Around.F, N))
    Labels += tokens().expanded(labelRange(*Label)) + " ";
  if (strandsIndirectGoto(Around.F, N, tokens()))
    Labels += "__fep_label: (void)&&__fep_label; ";
  const auto InPlace = [&](StringRef Statement) {
    std::string Text = Labels + (Statement.empty() ? ";" : Statement.str());
    if (N.is<CompoundStmt>() || !Labels.empty())
      return Text == ";" ? "{}" : "{ " + Text + " }";
    return Text;
  };
  if (Written.empty())
    Written = Code;
  // The schema keeps the labels where they are.
  add({&N,
       Means ? *Means : meaning::Patches{{{&N, Hook::Instead, Code.str()}}},
       Retyping(),
       {{N.Range, InPlace(Code)}},
       N.Range,
       InPlace(Written),
       Written.str()});
}

} // namespace fep
