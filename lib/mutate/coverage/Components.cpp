#include "mutate/coverage/Components.h"

#include "mutate/syntax/FunctionContext.h"
#include "mutate/syntax/Jumps.h"
#include "llvm/Support/Path.h"
#include <fmt/core.h>

using namespace clang;

namespace fep {

static constexpr size_t ShownLength = 200;

std::string abridged(std::string Text) {
  if (Text.size() <= ShownLength)
    return Text;
  // Do not cut inside a UTF-8 character, which has at most three bytes after
  // its first.
  size_t Length = ShownLength;
  while (Length > ShownLength - 3 && (Text[Length] & 0xc0) == 0x80)
    --Length;
  return Text.substr(0, Length) + "...";
}

std::string abridged(const Tokens &Stream, TokenRange Range) {
  return abridged(Stream.asWritten(Range, ShownLength));
}

static bool isControl(const Node &N) {
  return N.is<IfStmt, SwitchStmt, WhileStmt, DoStmt, ForStmt>();
}

static bool isJump(const Node &N) {
  return N
      .is<ReturnStmt, BreakStmt, ContinueStmt, GotoStmt, IndirectGotoStmt>();
}

/// Whether \p N is an expression that stands by itself: a clause of `if`,
/// `switch` or a loop, or the value of a statement expression.
static bool isClause(const Node &N) {
  return N.isExpression() &&
         (isControl(*N.Parent) || N.Parent->is<CompoundStmt>());
}

static bool initializesAtRunTime(const DeclStmt &Declarations) {
  return llvm::any_of(Declarations.decls(), [](const Decl *D) {
    const auto *Variable = dyn_cast<VarDecl>(D);
    return Variable && Variable->hasLocalStorage() && Variable->hasInit();
  });
}

/// Whether \p N is an operand that its parent may leave unevaluated.
static bool isConditional(const Node &N) {
  const Node &Parent = *N.Parent;
  if (const auto *Op = Parent.as<BinaryOperator>())
    return Op->isLogicalOp() && N.Whole == Op->getRHS();
  if (const auto *Elvis = Parent.as<BinaryConditionalOperator>())
    return N.Whole == Elvis->getFalseExpr() && !N.isNullPointer();
  return Parent.is<ConditionalOperator>() && Parent.condition() &&
         &N != Parent.condition();
}

Components::Components(const Function &F, const Tokens &Stream, Unit &Out,
                       unsigned &ProbeCount)
    : F(F), Stream(Stream), Out(Out), ProbeCount(ProbeCount),
      FunctionIndex(Out.Components[ComponentKind::Function].size()),
      Facts(F.Nodes.size()) {
  addProbe(F.body());
  const std::string Name = F.Declaration->getName().str();
  const unsigned NameToken = Stream.indexOf(F.Declaration->getLocation())
                                 .value_or(F.body().Range.Begin);
  Out.Components[ComponentKind::Function].push_back(
      {{}, idDigest({Name}), Stream.locate(NameToken), Name, Name});
  Out.Witnesses[ComponentKind::Function].push_back(
      {anchor(F.body()), FunctionIndex});
  walk(F.body());
  findOwners();
  findWhereabouts();
}

bool Components::isStatement(const Node &N) const {
  if (isClause(N))
    return Stream.isUsers(N.Parent->Range.Begin);
  if (N.isExpression() || !isUsers(N, Stream))
    return false;
  // A system macro's `do ... while (0);` is one statement to its user.
  if (isControl(N))
    return !Stream.isUsers(N.Range.Begin);
  if (const auto *Declarations = N.as<DeclStmt>())
    return initializesAtRunTime(*Declarations);
  return !N.Source || isJump(N) || N.is<AsmStmt>();
}

void Components::addProbe(const Node &N) {
  if (NodeFacts &Own = Facts[N.Index]; !Own.Probe)
    Own.Probe = Own.Anchor = ProbeCount++;
}

void Components::spell(const Node &N, std::string &Key) const {
  const Span First = Stream.spanOf(N.Range.Begin);
  const Span Last = Stream.spanOf(N.Range.End - 1);
  if (First.File != Last.File) {
    Key += Stream.expanded(N.Range);
    return;
  }
  for (const Tokens::Spelled &Token :
       Stream.spelled({First.File, First.Begin, Last.End}))
    Key.append(Token.Text).push_back(' ');
}

void Components::addKey(const Node &N) {
  std::string Key;
  // What a statement controls is no part of its name.
  if (isControl(N)) {
    Key = Stream[N.Range.Begin].Text + " ";
    if (N.condition())
      spell(*N.condition(), Key);
  } else if (N.is<LabelStmt, SwitchCase>()) {
    Key = Stream.asWritten(labelRange(N));
    llvm::erase(Key, ' ');
  } else if (!N.Parent) {
    Key = "{";
  } else if (N.is<CompoundStmt>() &&
             (isControl(*N.Parent) || N.Parent->is<LabelStmt, SwitchCase>())) {
    const auto *If = N.Parent->as<IfStmt>();
    Key = If && If->getElse() == N.Source ? "else {" : "{";
    Facts[N.Index].Text = Key + Facts[N.Parent->Index].Text;
    Key += Facts[N.Parent->Index].Key;
  } else {
    spell(N, Key);
  }
  // Two functions of the same name, in different files, can include the same
  // piece of code. The name of the function's file tells them apart.
  if (const FileID Home = Stream.spanOf(F.body().Range.Begin).File;
      Home != Stream.spanOf(N.Range.Begin).File)
    Key += llvm::sys::path::filename(Stream.pathOf(Home));
  if (std::string &Text = Facts[N.Index].Text; Text.empty())
    Text = idDigest(
        {Key, std::to_string(
                  RanksInCall[{Stream.spanOf(N.Range.Begin).Begin, Key}]++)});
  const unsigned Rank = Ranks[Key]++;
  Facts[N.Index].Key =
      idDigest({F.Declaration->getName(), Key, std::to_string(Rank)});
}

TokenRange shownRange(const Node &N, const Tokens &Stream) {
  return N.isExpression()
             ? Stream.rangeOf(N.Whole->getSourceRange()).value_or(N.Range)
             : N.Range;
}

unsigned Components::add(ComponentKind Kind, const Node &N,
                         const std::string &Key) {
  addProbe(N);
  const TokenRange Range = shownRange(N, Stream);
  const unsigned Index = Out.Components[Kind].size();
  Out.Components[Kind].push_back({{},
                                  Key,
                                  Stream.locate(Range.Begin),
                                  F.Declaration->getName().str(),
                                  abridged(Stream, Range)});
  Out.Witnesses[Kind].push_back({anchor(N), Index});
  return Index;
}

void Components::walk(const Node &N) {
  Facts[N.Index].Enclosing = N.Parent ? Facts[N.Parent->Index].Enclosing : &N;
  if (N.isExpression() && !isClause(N))
    return walkOperands(N);
  addKey(N);
  if (N.Use == Role::Statement && isUsers(N, Stream) && needsAnchors())
    addProbe(N);
  if (N.is<LabelStmt, SwitchCase>())
    StartsBlock = true;
  if (isStatement(N)) {
    Facts[N.Index].Enclosing = &N;
    Facts[N.Index].Statement =
        add(ComponentKind::Statement, N, Facts[N.Index].Key);
    if (std::exchange(StartsBlock, false))
      Facts[N.Index].Block = add(ComponentKind::Block, N, Facts[N.Index].Key);
  }

  const bool Branches = isControl(N) && Stream.isUsers(N.Range.Begin);
  for (const Node *Child : N.Children) {
    // These clauses run once, straight after the code before the statement, so
    // they start no block.
    const bool FollowsOn =
        N.is<ForStmt>() ? Child == N.child(N.as<ForStmt>()->getInit())
                        : N.is<IfStmt, SwitchStmt>() && Child == N.condition();
    StartsBlock |= Branches && !FollowsOn;
    walk(*Child);
  }
  StartsBlock |= Branches || (isJump(N) && isUsers(N, Stream));
}

void Components::walkOperands(const Node &N) {
  if (isConditional(N)) {
    if (needsAnchors())
      addProbe(N);
    if (isUsers(*N.Parent, Stream)) {
      const std::string Site = siteKey(N, N.Range.Begin);
      Facts[N.Index].Block =
          add(ComponentKind::Block, N, Site + std::to_string(Ranks[Site]++));
    }
  }
  for (const Node *Child : N.Children)
    walk(*Child);
}

void Components::findOwners() {
  // Children come after their parents, so a backward walk finds the first
  // statement within each node.
  std::vector<std::optional<unsigned>> FirstWithin(F.Nodes.size());
  for (const Node &N : llvm::reverse(F.Nodes)) {
    if (Facts[N.Index].Statement)
      FirstWithin[N.Index] = Facts[N.Index].Statement;
    if (N.Parent && FirstWithin[N.Index])
      FirstWithin[N.Parent->Index] = FirstWithin[N.Index];
  }
  for (const Node &N : F.Nodes) {
    NodeFacts &Own = Facts[N.Index];
    if (!Own.Probe)
      Own.Anchor = anchor(*N.Parent);
    // A compound statement belongs to its condition, or to what it starts with.
    // An empty one belongs to what decides whether it runs.
    const Node *Condition = N.condition();
    if (N.isExpression())
      Own.Owner = Facts[Own.Enclosing->Index].Statement;
    else if (Condition && Facts[Condition->Index].Statement)
      Own.Owner = Facts[Condition->Index].Statement;
    else if (FirstWithin[N.Index] || !N.Parent)
      Own.Owner = FirstWithin[N.Index];
    else
      Own.Owner = owner(*N.Parent);
  }
}

/// Gives each statement of \p Block the digests of its neighbours, and adds the
/// case that the statement is in to its guard.
void Components::findNeighbours(const Node &Block) {
  const auto DigestAt = [&](size_t Index) -> uint16_t {
    return Index < Block.Children.size()
               ? keyDigest({Facts[Block.Children[Index]->Index].Text})
               : 0;
  };
  uint16_t Case = 0;
  for (const auto [Index, Child] : llvm::enumerate(Block.Children)) {
    Whereabouts &Own = Facts[Child->Index].Place;
    Case = Child->is<SwitchCase>() ? DigestAt(Index) : Case;
    Own.Guard += Case;
    // Within a macro's body, the neighbours would be the same at every call.
    if (Stream.spanOf(Child->Range.Begin).Begin !=
        Stream.spanOf(Block.Range.Begin).Begin) {
      Own.Before = DigestAt(Index - 1);
      Own.After = DigestAt(Index + 1);
    }
  }
}

static void tellApart(ArrayRef<Whereabouts *> Members, uint32_t Family) {
  std::map<uint16_t, unsigned> ByGuard;
  std::map<std::array<uint16_t, 3>, unsigned> ByNeighbours;
  for (const Whereabouts *Each : Members) {
    ++ByGuard[Each->Guard];
    ++ByNeighbours[{Each->Guard, Each->Before, Each->After}];
  }
  for (Whereabouts *Each : Members) {
    Each->Family = Family;
    Each->Members = std::min<size_t>(Members.size(), UINT16_MAX);
    Each->Unique = ByGuard[Each->Guard] == 1 ? Whereabouts::Distinction::ByGuard
                   : ByNeighbours[{Each->Guard, Each->Before, Each->After}] == 1
                       ? Whereabouts::Distinction::ByNeighbours
                       : Whereabouts::Distinction::None;
  }
}

void Components::findWhereabouts() {
  std::map<StringRef, std::vector<Whereabouts *>> Families;
  for (const Node &N : F.Nodes) {
    NodeFacts &Own = Facts[N.Index];
    const auto *If = N.as<IfStmt>();
    for (const Node *Child : N.Children) {
      Whereabouts &Inner = Facts[Child->Index].Place = Own.Place;
      if (isControl(N) && !Child->isExpression())
        Inner.Guard = keyDigest(
            {std::to_string(Inner.Guard), Own.Text,
             If && Child->Source && If->getElse() == Child->Source ? "else"
                                                                   : ""});
    }
    if (N.is<CompoundStmt>())
      findNeighbours(N);
    if (!Own.Text.empty())
      Families[Own.Text].push_back(&Own.Place);
  }
  for (const auto &[Text, Members] : Families)
    tellApart(Members, keyDigest({F.Declaration->getName(), Text}));
  for (const NodeFacts &Own : Facts)
    if (Own.Statement)
      Out.Components[ComponentKind::Statement][*Own.Statement].Place =
          Own.Place;
}

/// The node whose key names the sites in \p N. Only the user's statements name
/// the expressions in them, since flags can change what a system macro holds.
const Node &Components::namedAround(const Node &N) const {
  return N.isExpression() ? *Facts[N.Index].Enclosing : N;
}

std::string Components::positionOf(const Node &Named, unsigned Index) const {
  const Span Start = Stream.spanOf(Named.Range.Begin);
  if (Start.File != Stream.spanOf(Index).File)
    return fmt::format(">{}", Index - Named.Range.Begin);
  return fmt::format(
      "+{}",
      Stream.spelled({Start.File, Start.Begin, Stream.offsetOf(Index)}).size());
}

std::string Components::siteKey(const Node &N, unsigned Index) const {
  return Facts[namedAround(N).Index].Key + positionOf(namedAround(N), Index);
}

Whereabouts Components::sitePlace(const Node &N, unsigned Index) const {
  return Facts[namedAround(N).Index].Place.with(
      positionOf(namedAround(N), Index));
}

} // namespace fep
