#include "mutate/syntax/Regions.h"

#include "model/Valgrind.h"
#include "mutate/syntax/RuntimeTypes.h"
#include "clang/AST/Attr.h"
#include "clang/Basic/TargetInfo.h"

using namespace clang;

namespace fep {

/// The runtime keeps a region's values on the stack.
static constexpr unsigned MaxRegionSize = 4096;

bool isStore(const Node &N) {
  if (const auto *Op = N.as<BinaryOperator>())
    return Op->isAssignmentOp();
  return N.is<UnaryOperator>() &&
         N.as<UnaryOperator>()->isIncrementDecrementOp();
}

bool isArithmetic(BinaryOperatorKind Kind) {
  if (BinaryOperator::isCompoundAssignmentOp(Kind))
    Kind = BinaryOperator::getOpForCompoundAssignment(Kind);
  return BinaryOperator::isMultiplicativeOp(Kind) ||
         BinaryOperator::isAdditiveOp(Kind) || BinaryOperator::isShiftOp(Kind);
}

/// Whether \p N follows a pointer or an index.
static bool isIndirect(const Node &N) {
  return N.is<ArraySubscriptExpr>() || isUnary(N, UO_Deref) ||
         (N.is<MemberExpr>() && N.as<MemberExpr>()->isArrow());
}

static bool isArithmetic(const Node &N) {
  const auto *Op = N.as<BinaryOperator>();
  return Op ? isArithmetic(Op->getOpcode())
            : isStore(N) || isUnary(N, UO_Minus);
}

bool isAddress(const Node &N) {
  const QualType Type = N.expr().getType();
  return isUnary(*N.Parent, UO_AddrOf) || Type->isArrayType() ||
         (Type->isRecordType() && N.isPlace() && N.Parent->is<MemberExpr>());
}

bool isSymbol(const Node &N) {
  const auto *Name = N.as<DeclRefExpr>();
  return !N.isPlace() && N.Whole->getType()->isPointerType() &&
         (N.is<StringLiteral>() ||
          (Name && isa<FunctionDecl>(Name->getDecl())));
}

std::optional<uint64_t> elementSize(const Node &N, const ASTContext &Context) {
  const auto *Op = N.as<BinaryOperator>();
  const bool Scales = Op ? Op->isAdditiveOp() || Op->isCompoundAssignmentOp()
                         : N.is<ArraySubscriptExpr>() || isStore(N);
  if (!Scales)
    return 0;
  for (const Node *Operand : N.Children)
    if (const QualType Element = Operand->Whole->getType()->getPointeeType();
        !Element.isNull())
      return strideOf(Element, Context);
  return 0;
}

Regions::Regions(const Function &F)
    : Context(F.Declaration->getASTContext()), Facts(F.Nodes.size()) {
  // The runtime checks nothing, so what a sanitizer or Valgrind would check is
  // left to compiled code. Nor does it fuse or reorder arithmetic.
  const LangOptions &Options = Context.getLangOpts();
  const TargetInfo &Target = Context.getTargetInfo();
  const SanitizerMask Checks = Options.Sanitize.Mask;
  HasPlainIntegers =
      !Context.Idents.get(ForValgrind).hasMacroDefinition() &&
      !(Checks & ~(SanitizerKind::Address | SanitizerKind::Leak |
                   SanitizerKind::Thread | SanitizerKind::Undefined));
  ChecksArithmetic =
      (Checks & SanitizerKind::Undefined) ||
      Options.getSignedOverflowBehavior() == LangOptions::SOB_Trapping;
  ChecksPointers = static_cast<bool>(Checks & ~SanitizerKind::Leak);
  ChecksGlobals = static_cast<bool>(Checks & SanitizerKind::Thread);
  HasPlainReals = !(Checks & SanitizerKind::FloatCastOverflow) &&
                  !Target.hasFeature("fma") && !Target.hasFeature("fma4") &&
                  !Options.AllowFPReassoc && !Options.AllowRecip &&
                  !Options.NoHonorNaNs && !Options.NoHonorInfs &&
                  !Options.NoSignedZero &&
                  Options.getFPEvalMethod() != LangOptions::FEM_Double &&
                  Options.getFPEvalMethod() != LangOptions::FEM_Extended &&
                  !F.Declaration->hasAttr<TargetAttr>() &&
                  !F.Declaration->hasAttr<TargetClonesAttr>() &&
                  !F.Declaration->hasAttr<StrictFPAttr>();
  for (const Node &N : llvm::reverse(F.Nodes))
    classify(N);
}

bool Regions::canCompute(QualType Type) const {
  return HasPlainIntegers && runtimeType(Type, Context) &&
         !Type->isVariablyModifiedType() &&
         (HasPlainReals || !Type->isRealFloatingType());
}

static bool isOrdinaryObject(QualType Type) {
  return !Type.isVolatileQualified() && !Type->isAtomicType() &&
         !Type.hasAddressSpace();
}

bool Regions::canAccess(const VarDecl &Variable) const {
  return isOrdinaryObject(Variable.getType()) &&
         !(ChecksGlobals && Variable.hasGlobalStorage()) &&
         !Variable.hasAttr<AsmLabelAttr>() && !Variable.hasAttr<WeakAttr>() &&
         !Variable.hasAttr<BlocksAttr>();
}

bool Regions::canAccess(const FieldDecl &Field) const {
  return isOrdinaryObject(Field.getType()) && !Field.isBitField();
}

bool Regions::isKnownOperation(const Node &N) const {
  const Expr &E = N.expr();
  if (!HasPlainIntegers || N.isNullPointer() || isSymbol(N))
    return HasPlainIntegers;
  if ((ChecksPointers && isIndirect(N)) ||
      (ChecksArithmetic && isArithmetic(N)))
    return false;
  if (!(isAddress(N) ? E.isLValue() : canCompute(E.getType())) ||
      !isOrdinaryObject(E.getType()) || !elementSize(N, Context))
    return false;
  if (const auto *Name = N.as<DeclRefExpr>())
    if (const auto *Variable = dyn_cast<VarDecl>(Name->getDecl()))
      return canAccess(*Variable);
  if (N.is<DeclRefExpr, IntegerLiteral, CharacterLiteral, FloatingLiteral,
           UnaryExprOrTypeTraitExpr, OffsetOfExpr>())
    return constantBits(E, Context).has_value();
  if (const auto *Member = N.as<MemberExpr>())
    if (!E.isLValue() || Member->refersToBitField())
      return false;
  if (const auto *Op = N.as<BinaryOperator>(); Op && Op->isCommaOp())
    return false;
  return N.is<MemberExpr, ArraySubscriptExpr, UnaryOperator, BinaryOperator,
              ConditionalOperator, CStyleCastExpr>() &&
         N.Children.size() ==
             static_cast<size_t>(std::distance(E.child_begin(), E.child_end()));
}

bool Regions::canCapture(const Node &N) const {
  const QualType Type = N.expr().getType();
  return !N.isPlace() && !Facts[N.Index].HasTemporary &&
         canCompute(Type->canDecayToPointerType() ? N.Whole->getType() : Type);
}

/// Whether nothing that the program does can change the value of \p N.
static bool isInvariant(const Node &N) {
  if (!N.Children.empty())
    return false;
  const auto *Name = N.as<DeclRefExpr>();
  return !Name || !isa<VarDecl>(Name->getDecl()) || isAddress(N);
}

void Regions::classify(const Node &N) {
  NodeFacts &Own = Facts[N.Index];
  Own.HasTemporary = N.is<CompoundLiteralExpr>() ||
                     (N.is<MemberExpr>() && N.expr().getType()->isArrayType() &&
                      !N.expr().isLValue()) ||
                     llvm::any_of(N.Children, [&](const Node *Child) {
                       return Facts[Child->Index].HasTemporary;
                     });
  if (!N.isExpression() || !isKnownOperation(N))
    return;

  // Clang works from left to right, except that it evaluates the right side of
  // an assignment first.
  SmallVector<const Node *> LastFirst(N.Children.begin(), N.Children.end());
  if (!isStore(N))
    std::ranges::reverse(LastFirst);
  const bool ShortCircuits =
      N.is<ConditionalOperator>() ||
      (N.is<BinaryOperator>() && N.as<BinaryOperator>()->isLogicalOp());
  SmallVector<const Node *> Captured;
  bool Captures = false;
  unsigned Size = 1;
  for (const Node *Child : LastFirst) {
    const NodeFacts &Inner = Facts[Child->Index];
    const bool MustCapture =
        !Inner.Unfolds || isStore(*Child) || (Captures && !isInvariant(*Child));
    Facts[Child->Index].PrecedesCapture = Captures && !MustCapture;
    Captures |= MustCapture || Inner.Captures;
    if ((MustCapture && !canCapture(*Child)) ||
        (Captures && ShortCircuits && Child != N.Children.front()))
      return;
    if (MustCapture)
      Captured.push_back(Child);
    Size += MustCapture ? 1 : Inner.Size;
  }
  if (Size > MaxRegionSize)
    return;
  Own.Unfolds = true;
  Own.Captures = Captures;
  Own.Size = Size;
  for (const Node *Child : Captured)
    Facts[Child->Index].IsCaptured = true;
}

const Node &Regions::rootOf(const Node &N) const {
  const Node *Root = &N;
  while (Root->Parent->isExpression() &&
         (Root->isPlace() || (unfolds(*Root->Parent) && !isCaptured(*Root))))
    Root = Root->Parent;
  return *Root;
}

Role Regions::use(const Node &Root) const {
  return isCaptured(Root) ? Role::Operand : Root.Use;
}

QualType Regions::resultType(const Node &Root) const {
  const QualType Own = Root.expr().getType();
  if (Own->canDecayToPointerType())
    return Context.getAdjustedParameterType(Own);
  if (!isScalar(Own) || use(Root) == Role::Fixed)
    return valueType(Own);
  return use(Root) == Role::Operand || !isScalar(Root.Whole->getType())
             ? promotedType(Root, Context)
             : valueType(Root.Whole->getType());
}

} // namespace fep
