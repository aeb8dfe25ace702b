#include "mutate/schema/Tables.h"

#include "contract/protocol.h"
#include "mutate/syntax/RuntimeTypes.h"
#include "llvm/Support/xxhash.h"

using namespace clang;

namespace fep {

unsigned Tables::addFunction() {
  LastFunction = Sites.size();
  return addSite();
}

unsigned Tables::addSite(fep_site Site, ArrayRef<fep_tree_node> Tree) {
  Site.function = LastFunction;
  Site.first_variant = Variants.size();
  Site.first_node = addTree(Tree);
  Site.node_count = Tree.size();
  Sites.push_back(Site);
  return Sites.size() - 1;
}

unsigned Tables::addTree(ArrayRef<fep_tree_node> Tree) {
  llvm::append_range(Nodes, Tree);
  return Nodes.size() - Tree.size();
}

void Tables::addVariant(fep_node Replacement, unsigned Replaces) {
  Variants.push_back({Replacement, Replaces, siteCount() - 1});
  ++Sites.back().variant_count;
}

unsigned Tables::globalIndex(const VarDecl &Variable) {
  const auto [Entry, IsNew] =
      GlobalIndices.try_emplace(Variable.getCanonicalDecl(), Globals.size());
  if (IsNew)
    Globals.push_back(Entry->first);
  return Entry->second;
}

std::string Tables::serialize(unsigned ProbeCount, StringRef Description,
                              StringRef MutantIds) const {
  std::string Bytes(sizeof(fep_tables), 0);
  const auto Append = [&](const auto &Items) {
    static_assert(std::has_unique_object_representations_v<
                  std::remove_cvref_t<decltype(*Items.data())>>);
    Bytes.resize(llvm::alignTo(Bytes.size(), alignof(uint64_t)));
    const auto Offset = static_cast<uint32_t>(Bytes.size());
    Bytes.append(reinterpret_cast<const char *>(Items.data()),
                 Items.size() * sizeof *Items.data());
    return Offset;
  };
  fep_tables Header = {};
  Header.site_count = Sites.size();
  Header.variant_count = Variants.size();
  Header.probe_count = ProbeCount;
  Header.sites = Append(Sites);
  Header.nodes = Append(Nodes);
  Header.variants = Append(Variants);
  const uint64_t OfVariants = llvm::xxh3_64bits(Bytes + MutantIds.str());
  Header.description = Append(Description);
  Header.description_size = Description.size();
  Header.key = (OfVariants & FEP_KEY_OF_VARIANTS) |
               (llvm::xxh3_64bits(Bytes) & ~FEP_KEY_OF_VARIANTS);
  std::memcpy(Bytes.data(), &Header, sizeof Header);
  return Bytes;
}

static fep_node makeNode(fep_op Op, uint8_t Type = 0, uint64_t Number = 0) {
  return {static_cast<uint8_t>(Op), Type, 0, 0, 0, Number};
}

static fep_op runtimeOperator(BinaryOperatorKind Kind) {
  static constexpr std::pair<BinaryOperatorKind, fep_op> Operators[] = {
      {BO_Mul, FEP_MUL},
      {BO_Div, FEP_DIV},
      {BO_Rem, FEP_REM},
      {BO_Add, FEP_ADD},
      {BO_Sub, FEP_SUB},
      {BO_Shl, FEP_SHL},
      {BO_Shr, FEP_SHR},
      {BO_LT, FEP_LT},
      {BO_GT, FEP_GT},
      {BO_LE, FEP_LE},
      {BO_GE, FEP_GE},
      {BO_EQ, FEP_EQ},
      {BO_NE, FEP_NE},
      {BO_And, FEP_AND},
      {BO_Xor, FEP_XOR},
      {BO_Or, FEP_OR},
      {BO_LAnd, FEP_LOGICAL_AND},
      {BO_LOr, FEP_LOGICAL_OR},
      {BO_Assign, FEP_SECOND}};
  if (BinaryOperator::isCompoundAssignmentOp(Kind))
    Kind = BinaryOperator::getOpForCompoundAssignment(Kind);
  return std::ranges::find(Operators, Kind,
                           [](auto Pair) { return Pair.first; })
      ->second;
}

/// \p Old, with its inputs, under the operator \p Kind.
static fep_node withOperator(fep_node Old, BinaryOperatorKind Kind) {
  const bool Assigns = BinaryOperator::isAssignmentOp(Kind);
  Old.op = Assigns ? FEP_STORE : runtimeOperator(Kind);
  Old.c = Assigns ? runtimeOperator(Kind) : 0;
  return Old;
}

TreeBuilder::TreeBuilder(const Node &Root, const Regions &Division,
                         const ASTContext &Context, Tables &Out)
    : Division(Division), Context(Context), Out(Out) {
  lowerUncaptured(Root);
  fep_site Shape = {};
  const Role Use = Division.use(Root);
  if (Use == Role::Discarded || Use == Role::Truth) {
    Shape.use = Use == Role::Truth ? FEP_TRUTH : FEP_DISCARDED;
  } else {
    Shape.use = FEP_VALUE;
    Shape.type = typeOf(Division.resultType(Root));
  }
  Site = Out.addSite(Shape, Tree);
}

uint8_t TreeBuilder::typeOf(QualType Type) const {
  return runtimeType(Type, Context).value_or(FEP_POINTER);
}

uint16_t TreeBuilder::add(fep_node New, ArrayRef<uint16_t> Inputs) {
  const auto Position = static_cast<uint16_t>(Tree.size());
  for (auto [Input, Field] :
       llvm::zip(Inputs, std::array{&New.a, &New.b, &New.c})) {
    *Field = Input;
    Tree[Input].parent = Position;
  }
  Tree.push_back({New, Position, 0});
  return Position;
}

uint64_t TreeBuilder::operandIndex(Operand Wanted) {
  const size_t Index = llvm::find(Operands, Wanted) - Operands.begin();
  if (Index == Operands.size())
    Operands.push_back(Wanted);
  return Index;
}

fep_node TreeBuilder::variable(const VarDecl &Variable, bool AsAddress) {
  const uint8_t Type = AsAddress ? FEP_POINTER : typeOf(Variable.getType());
  // The table is written at the end of the unit, and needs constant addresses.
  if (Variable.isFileVarDecl() && Variable.hasDefinition() &&
      Variable.getTLSKind() == VarDecl::TLS_None)
    return makeNode(AsAddress ? FEP_GLOBAL_ADDRESS : FEP_GLOBAL, Type,
                    Out.globalIndex(Variable));
  return AsAddress
             ? makeNode(FEP_OPERAND, Type, operandIndex(Address{&Variable}))
             : makeNode(FEP_LOCAL, Type, operandIndex(&Variable));
}

uint16_t TreeBuilder::lower(const Node &N) {
  if (isSymbol(N) || Division.isCaptured(N))
    return add(makeNode(
        FEP_OPERAND, isSymbol(N) ? FEP_POINTER : typeOf(Division.resultType(N)),
        operandIndex(&N)));
  return lowerUncaptured(N);
}

uint16_t TreeBuilder::lowerUncaptured(const Node &N) {
  SmallVector<uint16_t, 3> Inputs;
  for (const Node *Child : N.Children)
    Inputs.push_back(lower(*Child));
  const uint16_t Position = lowerOperation(N, Inputs);
  Positions[&N] = Position;
  return Position;
}

uint16_t TreeBuilder::readAt(const Node &N, uint16_t Address, uint64_t Offset) {
  return add(isAddress(N)
                 ? makeNode(FEP_FIELD, FEP_POINTER, Offset)
                 : makeNode(FEP_LOAD, typeOf(N.expr().getType()), Offset),
             Address);
}

uint16_t TreeBuilder::lowerOperation(const Node &N, ArrayRef<uint16_t> Inputs) {
  const uint8_t Type = typeOf(N.expr().getType());
  const uint64_t Scale = elementSize(N, Context).value_or(0);
  if (N.isNullPointer())
    return add(makeNode(FEP_CONSTANT, FEP_POINTER));
  if (const auto *Name = N.as<DeclRefExpr>())
    if (const auto *Variable = dyn_cast<VarDecl>(Name->getDecl()))
      return add(variable(*Variable, isAddress(N)));
  if (Inputs.empty())
    return add(makeNode(FEP_CONSTANT, Type,
                        constantBits(N.expr(), Context).value_or(0)));
  if (const auto *Member = N.as<MemberExpr>())
    return readAt(N, Inputs[0],
                  Context.getFieldOffset(Member->getMemberDecl()) /
                      Context.getCharWidth());
  if (N.is<ArraySubscriptExpr>())
    return readAt(N, add(makeNode(FEP_ADD, 0, Scale), Inputs), 0);
  if (const auto *Op = N.as<BinaryOperator>())
    return add(withOperator(makeNode(FEP_ADD, 0, Scale), Op->getOpcode()),
               Inputs);
  if (N.is<UnaryOperator>())
    return lowerUnary(N, Inputs[0]);
  return add(makeNode(N.is<CStyleCastExpr>() ? FEP_CAST : FEP_SELECT, Type),
             Inputs);
}

uint16_t TreeBuilder::lowerUnary(const Node &N, uint16_t Input) {
  const UnaryOperator &Op = *N.as<UnaryOperator>();
  if (Op.isIncrementDecrementOp()) {
    fep_node Store = makeNode(Op.isPostfix() ? FEP_POST_STORE : FEP_STORE, 0,
                              elementSize(N, Context).value_or(0));
    Store.c = Op.isIncrementOp() ? FEP_ADD : FEP_SUB;
    return add(Store, {Input, add(makeNode(FEP_CONSTANT, FEP_I32, 1))});
  }
  switch (Op.getOpcode()) {
  case UO_Deref:
    return readAt(N, Input, 0);
  case UO_AddrOf:
    return Input;
  case UO_Minus:
    return add(makeNode(FEP_MINUS), Input);
  case UO_Not:
    return add(makeNode(FEP_COMPLEMENT), Input);
  case UO_LNot:
    return add(makeNode(FEP_NOT), Input);
  default:
    return add(makeNode(FEP_PLUS), Input);
  }
}

namespace {

/// Tests whether the runtime can apply a meaning to the node `N`. There is one
/// overload for each meaning.
struct VariantTest {
  const Node &N;
  const Regions &Division;

  /// Whether compiled code has already evaluated some of \p Part when the
  /// runtime visits the site. A variant can then no longer skip \p Part.
  bool isSpent(const Node &Part) const {
    return Division.isCaptured(Part) || Division.captures(Part);
  }
  bool canRead() const {
    return !Division.captures(N) && !Division.precedesCapture(N);
  }

  bool operator()(const meaning::Operation &New) const {
    const bool NeedsScale = llvm::any_of(N.Children, [](const Node *Operand) {
      return !isScalar(Operand->expr().getType());
    });
    if (Division.checksArithmetic() && isArithmetic(New.Kind))
      return false;
    if (BinaryOperator::isLogicalOp(New.Kind))
      return !isSpent(*N.Children.back());
    return New.Scale || !NeedsScale || BinaryOperator::isComparisonOp(New.Kind);
  }
  bool operator()(const meaning::Increment &) const { return true; }
  bool operator()(const meaning::Cast &New) const {
    return Division.canCompute(New.Type);
  }
  bool operator()(const meaning::Operand &Kept) const {
    return N.Children.size() == 1 || !isSpent(*N.Children[1 - Kept.Index]);
  }
  // An operator cannot be applied to a store, since it would take the store's
  // place.
  bool operator()(const meaning::Applied &New) const {
    return !isStore(N) &&
           !(Division.checksArithmetic() &&
             llvm::is_contained({FEP_MINUS, FEP_NUDGE, FEP_MINUS_ON_SIGN},
                                New.Op));
  }
  bool operator()(const meaning::Variable &New) const {
    const QualType Type = New.Declaration->getType();
    return canRead() && Division.canAccess(*New.Declaration) &&
           (Type->isArrayType() || Type->isRecordType() ||
            Division.canCompute(Type));
  }
  bool operator()(const meaning::Field &New) const {
    return Division.canAccess(*New.Declaration) &&
           (isAddress(N) || Division.canCompute(New.Declaration->getType()));
  }
  bool operator()(const meaning::Copy &New) const {
    return canRead() && !isAddress(N) && Division.unfolds(*New.Of) &&
           !Division.captures(*New.Of);
  }
  bool operator()(const meaning::Value &New) const {
    return !Division.captures(N) && Division.canCompute(New.Type);
  }
  bool operator()(const meaning::Deletion &) const {
    return !Division.captures(N);
  }
  template <typename T> bool operator()(const T &) const { return false; }
};

} // namespace

bool TreeBuilder::canBeVariant(const Change &C, const Regions &Division) {
  const Node &N = *C.At;
  const Node &Root = Division.rootOf(N);
  const Role Use = Division.use(Root);
  if (isSymbol(N) || (Use != Role::Discarded && Use != Role::Truth &&
                      !Division.canCompute(Division.resultType(Root))))
    return false;
  // The runtime may be able to evaluate a place, but not the expression that
  // uses it. So check all the way up to the root.
  for (const Node *At = &N; At != Root.Parent; At = At->Parent)
    if (!Division.unfolds(*At))
      return false;
  return std::visit(VariantTest{N, Division}, C.Means);
}

/// Returns a variant that evaluates \p Element. The element gets a tree of its
/// own, so the site's other variants do not pay to evaluate it.
fep_node TreeBuilder::copyOf(const Node &Element) {
  auto OwnTree = std::exchange(Tree, {});
  auto OwnPositions = std::exchange(Positions, decltype(Positions)());
  lowerUncaptured(Element);
  fep_node Variant = makeNode(FEP_TREE, 0, Out.addTree(Tree));
  Variant.c = Tree.size();
  Tree = std::move(OwnTree);
  Positions = std::move(OwnPositions);
  return Variant;
}

fep_node TreeBuilder::variantFor(const Change &C, uint16_t Position) {
  fep_node Variant = Tree[Position].node;
  if (const auto *New = std::get_if<meaning::Operation>(&C.Means)) {
    Variant = withOperator(Variant, New->Kind);
    Variant.n = New->Scale;
  } else if (const auto *New = std::get_if<meaning::Increment>(&C.Means)) {
    Variant.op = New->IsPostfix ? FEP_POST_STORE : FEP_STORE;
    Variant.c = New->IsUp ? FEP_ADD : FEP_SUB;
  } else if (const auto *New = std::get_if<meaning::Cast>(&C.Means)) {
    Variant.type = typeOf(New->Type);
  } else if (const auto *Kept = std::get_if<meaning::Operand>(&C.Means)) {
    Variant.op = FEP_SECOND;
    Variant.a = Variant.b = Kept->Index ? Variant.b : Variant.a;
  } else if (const auto *New = std::get_if<meaning::Applied>(&C.Means)) {
    Variant = makeNode(New->Op, 0, New->Number);
    Variant.a = Position;
  } else if (const auto *New = std::get_if<meaning::Variable>(&C.Means)) {
    const QualType Type = New->Declaration->getType();
    Variant = variable(*New->Declaration, isUnary(*C.At->Parent, UO_AddrOf) ||
                                              Type->isArrayType() ||
                                              Type->isRecordType());
  } else if (const auto *New = std::get_if<meaning::Field>(&C.Means)) {
    Variant.n =
        Context.getFieldOffset(New->Declaration) / Context.getCharWidth();
    if (Variant.op == FEP_LOAD)
      Variant.type = typeOf(New->Declaration->getType());
  } else if (const auto *New = std::get_if<meaning::Copy>(&C.Means)) {
    Variant = copyOf(*New->Of);
  } else if (const auto *New = std::get_if<meaning::Value>(&C.Means)) {
    Variant = makeNode(FEP_CONSTANT, typeOf(New->Type), New->Bits);
  } else {
    Variant = makeNode(FEP_NOTHING);
  }
  return Variant;
}

void TreeBuilder::addVariant(const Change &C) {
  const uint16_t Position = Positions.lookup(C.At);
  Out.addVariant(variantFor(C, Position), Position);
}

} // namespace fep
