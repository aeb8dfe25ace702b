#include "mutate/syntax/Jumps.h"

#include "clang/AST/Attr.h"
#include "llvm/ADT/SmallPtrSet.h"

using namespace clang;

namespace fep {

/// The `switch` of a case, or the block that a named label belongs to.
static const Node &homeOf(const Node &Label, const Tokens &Stream) {
  const auto *Named = Label.as<LabelStmt>();
  const auto Declared = Named && Named->getDecl()->isGnuLocal()
                            ? Stream.indexOf(Named->getDecl()->getBeginLoc())
                            : std::nullopt;
  const auto IsHome = [&](const Node &N) {
    if (!Named)
      return N.is<SwitchStmt>();
    return N.is<StmtExpr>() ||
           (Declared && N.is<CompoundStmt>() && N.Range.Begin < *Declared);
  };
  const Node *Home = &Label;
  while (Home->Parent && !IsHome(*Home))
    Home = Home->Parent;
  return *Home;
}

void findJumps(Function &F, const Tokens &Stream) {
  // Labels are sought among the tokens by name, since `&&label` and `asm goto`
  // need not be in the tree.
  llvm::StringMap<std::vector<unsigned>> Mentions;
  for (const Node &N : F.Nodes)
    if (const auto *Named = N.as<LabelStmt>())
      Mentions.try_emplace(Named->getName());
  for (unsigned I = F.body().Range.Begin; I < F.body().Range.End; ++I)
    if (const auto Name = Mentions.find(Stream[I].Text); Name != Mentions.end())
      Name->second.push_back(I);

  for (const Node &N : F.Nodes) {
    if (N.is<IndirectGotoStmt>())
      F.IndirectGotos.push_back(&N);
    if (!N.is<LabelStmt, SwitchCase>())
      continue;
    // Consecutive cases nest in the tree. Each takes the home of the one
    // before, to save climbing past all the others.
    const bool FollowsCase = N.is<SwitchCase>() && N.Parent->is<SwitchCase>();
    const TokenRange Home =
        FollowsCase ? F.Labels.back().Home : homeOf(N, Stream).Range;
    TokenRange Jumps = Home;
    if (const auto *Named = N.as<LabelStmt>()) {
      const std::vector<unsigned> &All = Mentions[Named->getName()];
      const auto First = llvm::lower_bound(All, Home.Begin);
      const auto End = llvm::lower_bound(All, Home.End);
      if (First != End)
        Jumps = {*First, End[-1] + 1};
    }
    F.Labels.push_back({&N, Home, Jumps});
  }
}

TokenRange labelRange(const Node &Label) {
  return {Label.Range.Begin, Label.Children.empty()
                                 ? Label.Range.End
                                 : Label.Children.front()->Range.Begin};
}

std::vector<const Node *> labelsEntered(const Function &F,
                                        const Node &Statement) {
  std::vector<const Node *> Entered;
  for (auto It =
           std::ranges::lower_bound(F.Labels, Statement.Index, {},
                                    [](const Label &L) { return L.At->Index; });
       It != F.Labels.end() && Statement.Range.contains(It->At->Range); ++It)
    if (!Statement.Range.contains(It->Jumps))
      Entered.push_back(It->At);
  return Entered;
}

bool strandsIndirectGoto(const Function &F, const Node &Replaced,
                         const Tokens &Stream) {
  const auto IsOutside = [&](TokenRange Range) {
    return !Replaced.Range.contains(Range);
  };
  if (llvm::none_of(F.IndirectGotos,
                    [&](const Node *N) { return IsOutside(N->Range); }))
    return false;
  // Search the tokens for `&&label`, since a static table of labels is not in
  // the tree.
  for (unsigned I = F.body().Range.Begin; I < F.body().Range.End; ++I)
    if (Stream[I].Kind == tok::ampamp && IsOutside({I, I + 1}) &&
        llvm::is_contained({tok::equal, tok::comma, tok::l_brace, tok::l_paren,
                            tok::question, tok::colon},
                           Stream[I - 1].Kind))
      return false;
  return true;
}

/// Whether C forbids a jump past the declaration of \p Name into its scope.
static bool isProtected(const NamedDecl &Name) {
  if (const auto *Alias = dyn_cast<TypedefNameDecl>(&Name))
    return Alias->getUnderlyingType()->isVariablyModifiedType();
  const auto *Variable = dyn_cast<VarDecl>(&Name);
  return Variable &&
         (Variable->getType()->isVariablyModifiedType() ||
          Variable->hasAttr<CleanupAttr>() || Variable->hasAttr<BlocksAttr>());
}

bool canJump(const Node &From, const Label &To) {
  const auto IsInScope = [&](const Scope *Wanted) {
    const Scope *S = From.Names;
    while (S && S != Wanted)
      S = S->Outer;
    return S != nullptr;
  };
  // Only the innermost protected name needs checking. Those declared further
  // out are in scope wherever it is.
  const Scope *Innermost = To.At->Names;
  while (Innermost && !isProtected(*Innermost->Name))
    Innermost = Innermost->Outer;
  return To.Home.contains(From.Range) && (!Innermost || IsInScope(Innermost));
}

std::vector<const Node *> enclosingLoops(const Node &N) {
  std::vector<const Node *> Loops;
  for (const Node *At = &N; At->Parent && !At->Parent->is<SwitchStmt>();
       At = At->Parent) {
    if (!isLoop(*At->Parent))
      continue;
    // Compilers differ on which loop a jump in a loop's own clauses means.
    if (At != At->Parent->body())
      break;
    Loops.push_back(At->Parent);
  }
  return Loops;
}

} // namespace fep
