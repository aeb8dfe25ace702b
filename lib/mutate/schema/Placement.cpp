#include "mutate/schema/Placement.h"

#include "mutate/standalone/StandAlone.h"
#include "mutate/syntax/Jumps.h"
#include "clang/AST/ASTContext.h"

using namespace clang;

namespace fep {

Placement::Placement(FunctionSchema &Schema, const Tokens &Stream)
    : Schema(Schema), Stream(Stream), Choices(Schema.F->Nodes.size()),
      Variants(Schema.F->Nodes.size()) {
  const TokenRange Body = Schema.F->body().Range;
  for (unsigned I = Body.Begin + 2; I < Body.End; ++I) {
    if (!opensDefinition(Stream, I))
      continue;
    TokenRange Block = Body;
    for (const Node &N : Schema.F->Nodes)
      if (N.is<CompoundStmt>() && N.Range.contains({I, I + 1}))
        Block = N.Range;
    Definitions.emplace_back(I, Block);
  }
}

/// Whether \p M removes a definition and leaves the rest of its block. After
/// `sizeof(enum { Z })`, the rest of the block may use `Z`.
bool Placement::losesDefinition(const Mutation &M) const {
  for (const auto &[Brace, Block] : Definitions)
    for (const TokenEdit &Edit : M.edits())
      if (Edit.Range.contains({Brace, Brace + 1}) &&
          !Edit.Range.contains(Block))
        return true;
  return false;
}

/// The outermost node that \p C affects. A change of type matters whenever that
/// node is evaluated: in `c ? 1 : x`, a floating `x` makes the 1 a floating
/// value too.
static const Node &earliestEffect(const Change &C) {
  return C.Types.Top ? *C.Types.Top : *C.At;
}

/// The smallest statement or region that holds \p C, and whose type either
/// stays or does not matter.
const Node &Placement::guardedNode(const Change &C) const {
  if (!C.At->isExpression())
    return *C.At;
  const Regions &Division = Schema.Division;
  const Node &Root = Division.rootOf(earliestEffect(C));
  const bool Escapes =
      &Root == C.Types.Top &&
      (Division.use(Root) == Role::Operand || C.Types.MistypesArgument);
  return Escapes ? Division.rootOf(*Root.Parent) : Root;
}

/// Expresses the deletion of \p Statement as a change of one expression, where
/// that is possible. The runtime can then see when the deletion makes no
/// difference.
static Change deletionOf(const Node &Statement, const Function &F) {
  Change Variant = {&Statement, meaning::Deletion{}, {}, {}, {}, {}};
  if (Statement.Children.empty() || !labelsEntered(F, Statement).empty())
    return Variant;
  const auto *Block = Statement.as<CompoundStmt>();
  const auto *If = Statement.as<IfStmt>();
  if (Block && Block->size() == 1)
    return deletionOf(*Statement.Children.front(), F);
  if (!Statement.Source) {
    // Deleting `x = y;` only drops a store, which changes nothing if `x`
    // already has that value.
    Variant.At = Statement.Children.front();
  } else if (Statement.condition() &&
             (Statement.is<WhileStmt>() || (If && !If->getElse()))) {
    Variant.At = Statement.condition();
    Variant.Means = meaning::Value{F.Declaration->getASTContext().IntTy, 0};
  }
  return Variant;
}

bool Placement::addVariant(const Change &C, unsigned Index) {
  Change Variant = std::holds_alternative<meaning::Deletion>(C.Means)
                       ? deletionOf(*C.At, *Schema.F)
                       : Change{C.At, C.Means, C.Types, {}, {}, {}};
  if (!Variant.At->isExpression())
    return false;
  const Node &Root = Schema.Division.rootOf(*Variant.At);
  if (&guardedNode(Variant) != &Root ||
      !TreeBuilder::canBeVariant(Variant, Schema.Division))
    return false;
  Variants[Root.Index].push_back({std::move(Variant),
                                  Index,
                                  Schema.Parts.anchor(earliestEffect(C)),
                                  {},
                                  Call});
  return true;
}

void Placement::addChoice(const Node &N, Hook Where, Entry New) {
  New.Call = Call;
  Choices[N.Index][static_cast<size_t>(Where)].push_back(std::move(New));
}

void Placement::addPatches(const meaning::Patches &Patches, unsigned Index) {
  for (const Patch &P : Patches.All) {
    addChoice(*P.At, P.Where,
              {{}, Index, Schema.Parts.anchor(*P.At), "{" + P.Code + "}"});
    if (P.Target)
      Schema.Sites[P.Target->Index].IsTarget = true;
  }
}

bool Placement::surelyFits(const Mutation &M) const {
  return !losesDefinition(M) && llvm::none_of(M.Changes, [&](const Change &C) {
    return C.At->isExpression() && definesSomething(guardedNode(C), Stream);
  });
}

bool Placement::add(const Mutation &M, unsigned Index) {
  if (losesDefinition(M))
    return false;
  Call = M.Serves ? M.Serves->Number : 0;
  if (M.Changes.size() == 1 && addVariant(M.Changes.front(), Index))
    return true;
  if (std::holds_alternative<meaning::Patches>(M.Changes.front().Means)) {
    for (const Change &C : M.Changes)
      addPatches(std::get<meaning::Patches>(C.Means), Index);
    return true;
  }

  // Find the outermost guarded nodes. One alternative holds all the changes
  // that lie within its node.
  SmallVector<std::pair<const Node *, const Change *>, 1> Guarded;
  for (const Change &C : M.Changes) {
    const Node &N = guardedNode(C);
    if (llvm::any_of(Guarded, [&](auto Other) {
          return Other.first->Range.contains(N.Range);
        }))
      continue;
    if (N.isExpression() && definesSomething(N, Stream))
      return false;
    llvm::erase_if(Guarded, [&](auto Other) {
      return N.Range.contains(Other.first->Range);
    });
    Guarded.emplace_back(&N, &C);
  }
  for (const auto &[N, C] : Guarded) {
    // The only changes to statements that get this far are deletions and traps.
    addChoice(*N, Hook::Instead,
              {{C->At, C->Means, C->Types, {}, {}, {}},
               Index,
               Schema.Parts.anchor(earliestEffect(*C)),
               N->isExpression() ? editedText(Stream, N->Range, M.editsOf(*N))
                                 : ";"});
  }
  return true;
}

/// Returns the variant that makes \p Guard trap or run \p Code. In the second
/// case, adds \p Code to the guard's alternatives.
static fep_node choose(const Meaning &Means, const std::string &Code,
                       bool MayShare, ChoiceSite &Guard) {
  fep_node Variant = {};
  Variant.op = FEP_TRAP;
  if (std::holds_alternative<meaning::Trap>(Means))
    return Variant;
  Variant.op = FEP_ALTERNATIVE;
  Variant.n = 1 + (MayShare ? llvm::find(Guard.Alternatives, Code) -
                                  Guard.Alternatives.begin()
                            : std::ssize(Guard.Alternatives));
  if (Variant.n > Guard.Alternatives.size())
    Guard.Alternatives.push_back(Code);
  return Variant;
}

/// Calls \p Visit with the entries of each call in turn.
template <typename Entry>
static void forEachCall(std::vector<Entry> &Entries, auto Visit) {
  std::ranges::stable_sort(Entries, {}, &Entry::Call);
  for (ArrayRef<Entry> Left = Entries; !Left.empty();) {
    const ArrayRef<Entry> Own = Left.take_while(
        [&](const Entry &Each) { return Each.Call == Left.front().Call; });
    Visit(Own);
    Left = Left.drop_front(Own.size());
  }
}

void Placement::finish(Tables &Out, Unit &Description, unsigned &ProbeCount) {
  const auto Describe = [&](ArrayRef<Entry> Own, unsigned Site) -> GatedSite {
    const unsigned Served = Own.front().Call, Probe = Served ? ProbeCount++ : 0;
    for (const Entry &E : Own) {
      Description.VariantMutants.push_back(E.Mutant);
      Description.VariantAnchors.push_back(Served ? Probe : E.Anchor);
    }
    return {Site, Served, Probe};
  };
  Schema.Latch = Out.addFunction();
  for (const Node &N : Schema.F->Nodes) {
    Guards &Sites = Schema.Sites[N.Index];
    for (auto [Entries, Guard] : llvm::zip(Choices[N.Index], Sites.Choices))
      forEachCall(Entries, [&](ArrayRef<Entry> Own) {
        Guard.Sites.push_back(Describe(Own, Out.addSite()));
        // One edit is compiled once, for all calls.
        for (const Entry &E : Own)
          Out.addVariant(choose(E.Variant.Means, E.Code, E.Call != 0, Guard));
      });
    forEachCall(Variants[N.Index], [&](ArrayRef<Entry> Own) {
      TreeBuilder Tree(N, Schema.Division,
                       Schema.F->Declaration->getASTContext(), Out);
      for (const Entry &E : Own)
        Tree.addVariant(E.Variant);
      Sites.ValueSites.emplace_back(Describe(Own, Tree.site())).Operands =
          Tree.operands();
    });
  }
}

} // namespace fep
