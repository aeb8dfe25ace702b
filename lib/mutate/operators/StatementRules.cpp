// The rules that replace statements and reshape loops.

#include "mutate/operators/Rules.h"
#include "mutate/syntax/Jumps.h"
#include <fmt/core.h>

using namespace clang;

namespace fep {

static TokenEdit after(const Node &N, std::string Text) {
  return {{N.Range.End, N.Range.End}, std::move(Text), /*Trails=*/true};
}

static Patch jump(const Node &At, Hook Where, const Node &Target, bool ToEnd) {
  return {&At, Where,
          "goto " + (ToEnd ? endLabel(Target) : startLabel(Target)) + ";",
          &Target};
}

static void addPatched(Site &S, std::vector<TokenEdit> Edits,
                       std::vector<Patch> Patches, TokenRange Shown,
                       std::string Replacement,
                       std::string Discriminator = "") {
  S.add({&S.node(), meaning::Patches{std::move(Patches)}, Retyping(),
         std::move(Edits), Shown, std::move(Replacement),
         std::move(Discriminator)});
}

void trapStatement(Site &S) {
  S.replaceStatement("__builtin_trap();", "", meaning::Trap{});
}

void deleteStatement(Site &S) {
  if (!S.is<NullStmt>())
    S.replaceStatement("", "", meaning::Deletion{});
}

void useReturns(Site &S) {
  const FunctionContext &Around = S.around();
  if (Around.F.Declaration->isNoReturn())
    return S.skip("a return would be undefined in this function");
  if (!Around.hasReturn())
    return S.replaceStatement("return;");
  for (const Node *Return : Around.returns(S.node()))
    S.replaceStatement(S.tokens().expanded(Return->Range),
                       S.shown(Return->Range));
}

void useLabels(Site &S) {
  const LabelDecl *Own = S.node().as<GotoStmt>()->getLabel();
  for (const Label &Other : S.around().F.Labels)
    if (const auto *Named = Other.At->as<LabelStmt>();
        Named && Named->getName() != Own->getName() &&
        S.tokens().isUsers(Other.At->Range.Begin) && canJump(S.node(), Other))
      S.replaceStatement(fmt::format("goto {};", Named->getName()));
}

void breakToContinue(Site &S) {
  if (!enclosingLoops(S.node()).empty())
    S.replaceStatement("continue;");
}

/// Whether the loop has a pragma. Nothing can be put between the two.
static bool hasPragma(const Node &Loop) { return Loop.Use == Role::Structure; }

/// Adds the edits that put \p Code after \p N, under the same `if` or loop as
/// \p N. Returns false if that cannot be done.
static bool append(Site &S, const Node &N, StringRef Code,
                   std::vector<TokenEdit> &Edits) {
  // In a statement expression the code needs braces, or it could become the
  // value.
  const Node &Outer = *N.Parent;
  if (Outer.is<CompoundStmt>() &&
      !(Outer.Parent && Outer.Parent->is<StmtExpr>())) {
    Edits.push_back(after(N, " " + Code.str()));
    return true;
  }
  if (hasPragma(N))
    S.skip("a loop's pragma leaves no room for braces");
  else
    surround(N.Range, "{ ", " " + Code.str() + " }", Edits);
  return !hasPragma(N);
}

void jumpInOuterLoops(Site &S) {
  const Node &N = S.node();
  const std::string Word = S.is<BreakStmt>() ? "break" : "continue";
  const std::vector<const Node *> Loops = enclosingLoops(N);
  for (size_t Level = 1; Level < Loops.size(); ++Level) {
    const Node &Left =
        S.is<BreakStmt>() ? *Loops[Level] : *Loops[Level]->body();
    std::vector<TokenEdit> Edits = {{N.Range, "goto __fep_" + Word + ";"}};
    const std::string Shown = fmt::format("{} {};", Word, Level + 1);
    if (append(S, Left, "__fep_" + Word + ": ;", Edits))
      addPatched(S, std::move(Edits),
                 {jump(N, Hook::Instead, Left, /*ToEnd=*/true)}, N.Range, Shown,
                 Shown);
  }
}

/// The tokens before a loop's body.
static TokenRange headOf(const Node &Loop) {
  return {Loop.Range.Begin, Loop.body()->Range.Begin};
}

static bool canMoveCondition(Site &S) {
  const Node *Condition = S.node().condition();
  if (!Condition || !S.node().body() ||
      !S.tokens().isUsers(S.node().Range.Begin))
    return false;
  if (S.around().canCopy(*Condition, Condition->Names))
    return true;
  S.skip("the loop's condition defines something or jumps, and cannot move");
  return false;
}

void testAfterBody(Site &S) {
  if (!canMoveCondition(S))
    return;
  const Node &Loop = S.node();
  const TokenRange Head = headOf(Loop);
  addPatched(S,
             {{Head, "do"}, after(Loop, " " + S.tokens().expanded(Head) + ";")},
             {jump(Loop, Hook::Before, *Loop.body(), /*ToEnd=*/false)}, Head,
             "do ... " + S.shown(Head) + ";");
}

void testBeforeBody(Site &S) {
  if (!canMoveCondition(S))
    return;
  const Node &Loop = S.node();
  const Node &Body = *Loop.body();
  const TokenRange Test = {Body.Range.End, Loop.Range.End - 1};
  // Without braces, an `else` that follows could go to an `if` in the body.
  const bool IsBraced = Body.is<CompoundStmt>();
  addPatched(
      S,
      {{headOf(Loop), S.tokens().expanded(Test) + (IsBraced ? "" : " {")},
       {{Test.Begin, Loop.Range.End}, IsBraced ? "" : "}"}},
      {jump(Loop, Hook::Before, Body, /*ToEnd=*/true)}, Loop.Range,
      S.shown(Test) + " " + S.shown(Body.Range));
}

void limitTrips(Site &S, unsigned Trips, StringRef Jump) {
  const Node &Loop = S.node();
  const Node *Body = Loop.body();
  if (!Body || !S.tokens().isUsers(Loop.Range.Begin))
    return;
  if (hasPragma(Loop) || hasPragma(*Body))
    return S.skip("a loop's pragma leaves no room for braces");
  if (!labelsEntered(S.around().F, Loop).empty())
    return S.skip("a jump enters the loop, so its trips have no start");
  const std::string Start = fmt::format("{} = 0;", TripCounter.data());
  const std::string Count = fmt::format("if ({0} == {1}) {2} ++{0};",
                                        TripCounter.data(), Trips, Jump.str());
  std::vector<TokenEdit> Edits;
  surround(Body->Range, "{ " + Count + " ", " }", Edits);
  surround(Loop.Range, "{ int " + Start + " ", " }", Edits);
  addPatched(S, std::move(Edits),
             {{&Loop, Hook::Before, Start}, {Body, Hook::Before, Count}},
             headOf(Loop),
             fmt::format("{} if (trip > {}) {}", S.shown(headOf(Loop)), Trips,
                         Jump.str()));
}

static bool isMovable(const Node *N) {
  return N && N->Use == Role::Statement && (!N->Source || N->is<NullStmt>());
}

/// What follows \p Loop in its block, or null.
static const Node *successor(const Node &Loop) {
  const Node *Whole = &Loop;
  while (Whole->Parent->is<LabelStmt, SwitchCase>())
    Whole = Whole->Parent;
  const auto &Siblings = Whole->Parent->Children;
  const auto *Next =
      std::ranges::upper_bound(Siblings, Whole->Index, {}, &Node::Index);
  return Whole->Parent->is<CompoundStmt>() && Next != Siblings.end() &&
                 (*Next)->Range.Begin == Loop.Range.End
             ? *Next
             : nullptr;
}

void moveBrace(Site &S) {
  const Node &Loop = S.node();
  const Node *Body = Loop.body();
  if (!Body || !Body->is<CompoundStmt>() ||
      !S.tokens().isUsers(Body->Range.End - 1))
    return;
  const unsigned Brace = Body->Range.End - 1;

  const Node *Last = Body->Children.empty() ? nullptr : Body->Children.back();
  if (isMovable(Last) && S.around().canCopy(*Last, Loop.Names)) {
    const std::string Code = S.tokens().expanded(Last->Range);
    std::vector<TokenEdit> Edits = {{Last->Range, ""}};
    if (append(S, Loop, Code, Edits))
      addPatched(S, std::move(Edits),
                 {{Last, Hook::Instead, ";"}, {&Loop, Hook::After, Code}},
                 {Last->Range.Begin, Brace + 1}, "} " + S.shown(Last->Range),
                 "out");
  }

  const Node *Next = successor(Loop);
  if (isMovable(Next) && S.around().canCopy(*Next, Body->NamesAtEnd)) {
    const std::string Code = S.tokens().expanded(Next->Range);
    addPatched(S, {{{Brace, Brace}, Code + " "}, {Next->Range, ""}},
               {{Body, Hook::After, Code}, {Next, Hook::Instead, ";"}},
               {Brace, Next->Range.End}, S.shown(Next->Range) + " }", "in");
  }
}

} // namespace fep
