#include "mutate/Components.h"

#include "mutate/Site.h"
#include <fmt/core.h>

using namespace clang;

namespace fep {

std::string abridged(std::string Text) {
  size_t Length = 200;
  if (Text.size() <= Length)
    return Text;
  while (Length && (Text[Length] & 0xc0) == 0x80) // Within a UTF-8 character.
    --Length;
  return Text.substr(0, Length) + "...";
}

static bool isControl(const Node &N) {
  return N.is<IfStmt, SwitchStmt, WhileStmt, DoStmt, ForStmt>();
}

static bool isJump(const Node &N) {
  return N
      .is<ReturnStmt, BreakStmt, ContinueStmt, GotoStmt, IndirectGotoStmt>();
}

/// An expression that stands by itself: a clause, or the value of a statement
/// expression.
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

/// An operand that its parent may leave unevaluated.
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
      Facts(F.Nodes.size()) {
  addProbe(F.body());
  const std::string Name = F.Declaration->getName().str();
  const unsigned NameToken = Stream.indexOf(F.Declaration->getLocation())
                                 .value_or(F.body().Range.Begin);
  Out.Components[Criterion::Function].push_back(
      {{}, idDigest({Name}), Stream.locate(NameToken), Name, Name});
  Out.Probes[Criterion::Function].push_back(anchor(F.body()));
  walk(F.body());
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
  if (!Facts[N.Index].Probe)
    Facts[N.Index].Probe = ProbeCount++;
}

Span Components::spanOf(const Node &N) const {
  return {Stream.spanOf(N.Range.Begin).Begin,
          Stream.spanOf(N.Range.End - 1).End};
}

void Components::addKey(const Node &N) {
  std::string Key;
  const auto Spell = [&](const Node &Part) {
    for (const Tokens::Spelled &Token : Stream.spelled(spanOf(Part)))
      Key.append(Token.Text).push_back(' ');
  };
  // What a statement controls is no part of its name.
  if (isControl(N)) {
    Key = Stream[N.Range.Begin].Text + " ";
    if (N.condition())
      Spell(*N.condition());
  } else if (N.is<LabelStmt, SwitchCase>()) {
    Key = Stream.asWritten(labelRange(N));
    llvm::erase(Key, ' ');
  } else if (!N.Parent) {
    Key = "{";
  } else if (N.is<CompoundStmt>() &&
             (isControl(*N.Parent) || N.Parent->is<LabelStmt, SwitchCase>())) {
    const auto *If = N.Parent->as<IfStmt>();
    Key = (If && If->getElse() == N.Source ? "else {" : "{") +
          Facts[N.Parent->Index].Key;
  } else {
    Spell(N);
  }
  const unsigned Rank = Ranks[Key]++;
  Facts[N.Index].Key =
      idDigest({F.Declaration->getName(), Key, std::to_string(Rank)});
}

void Components::add(Criterion Kind, const Node &N, const std::string &Key) {
  addProbe(N);
  const TokenRange Range =
      N.isExpression()
          ? Stream.rangeOf(N.Whole->getSourceRange()).value_or(N.Range)
          : N.Range;
  Out.Components[Kind].push_back({{},
                                  Key,
                                  Stream.locate(Range.Begin),
                                  F.Declaration->getName().str(),
                                  abridged(Stream.asWritten(Range))});
  Out.Probes[Kind].push_back(anchor(N));
}

void Components::walk(const Node &N) {
  if (N.isExpression() && !isClause(N))
    return walkOperands(N);
  addKey(N);
  if (N.Use == Role::Statement && isUsers(N, Stream))
    addProbe(N);
  if (N.is<LabelStmt, SwitchCase>())
    StartsBlock = true;
  if (isStatement(N)) {
    Facts[N.Index].Statement = Out.Components[Criterion::Statement].size();
    add(Criterion::Statement, N, Facts[N.Index].Key);
    if (std::exchange(StartsBlock, false))
      add(Criterion::Block, N, Facts[N.Index].Key);
  }

  const bool Branches = isControl(N) && Stream.isUsers(N.Range.Begin);
  for (const Node *Child : N.Children) {
    // These run once, straight after what comes before the statement.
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
    addProbe(N);
    if (isUsers(*N.Parent, Stream)) {
      const std::string Site = siteKey(N, N.Range.Begin);
      add(Criterion::Block, N, Site + std::to_string(Ranks[Site]++));
    }
  }
  for (const Node *Child : N.Children)
    walk(*Child);
}

unsigned Components::anchor(const Node &N) const {
  const std::optional<unsigned> Own = probe(N);
  return Own ? *Own : anchor(*N.Parent);
}

std::optional<unsigned> Components::owner(const Node &N) const {
  // A compound statement belongs to its condition, or to what it starts with.
  if (!N.isExpression()) {
    if (const Node *Condition = N.condition();
        Condition && Facts[Condition->Index].Statement)
      return Facts[Condition->Index].Statement;
    for (size_t I = N.Index;
         I < F.Nodes.size() && N.Range.contains(F.Nodes[I].Range); ++I)
      if (Facts[I].Statement)
        return Facts[I].Statement;
    // An empty one belongs to what decides whether it runs.
    return N.Parent ? owner(*N.Parent) : std::nullopt;
  }
  for (const Node *At = &N; At; At = At->Parent)
    if (Facts[At->Index].Statement)
      return Facts[At->Index].Statement;
  return std::nullopt;
}

std::string Components::siteKey(const Node &N, unsigned Index) const {
  // Flags change what a system macro holds, so only the user's statements name.
  const Node *Named = &N;
  while (Named->Parent && !Facts[Named->Index].Statement &&
         (Named != &N || N.isExpression()))
    Named = Named->Parent;
  const size_t Position =
      Stream.spelled({spanOf(*Named).Begin, Stream.offsetOf(Index)}).size();
  return fmt::format("{}+{}", Facts[Named->Index].Key, Position);
}

} // namespace fep
