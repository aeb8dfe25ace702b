#include "mutate/coverage/FlowReader.h"

#include "clang/AST/ASTContext.h"
#include "llvm/ADT/SetVector.h"

using namespace clang;

namespace fep {

using flow::Access;
using flow::Vertex;

FlowReader::FlowReader(const Function &F, const Components &Named,
                       const Tokens &Stream, Returns &Calls)
    : F(F), Named(Named), Stream(Stream),
      Context(F.Declaration->getASTContext()), Calls(Calls), Out(Stream) {
  for (const Node &N : F.Nodes)
    if (N.isExpression())
      Expressions[N.Source] = &N;
    else if (N.Source)
      Statements[N.Source] = &N;
    else if (!N.Children.empty())
      Statements[N.Children.front()->Whole] = &N;
}

const Node *FlowReader::nodeOf(const Expr *E) const {
  return Expressions.lookup(E->IgnoreParenImpCasts());
}

Vertex FlowReader::fresh() {
  Out.Graph.Vertices.emplace_back();
  Out.Steps.emplace_back().Part = Now.Part;
  return Out.Steps.size() - 1;
}

void FlowReader::fork(Vertex From, Vertex To) {
  Out.Graph[From].Successors.push_back(To);
}

Vertex FlowReader::enter(Vertex To) {
  fork(Here, To);
  Out.Steps[Here].Next = To;
  return Here = To;
}

void FlowReader::leave(Vertex To) {
  enter(To);
  Here = fresh();
}

Vertex FlowReader::spot(const Node &N, std::optional<Spot> Where) {
  const Vertex V = fresh();
  Out.Steps[V].At = &N;
  Out.Steps[V].Where = Where;
  return V;
}

Vertex FlowReader::outcome(Vertex Fork, const Node &N, Spot Where,
                           std::optional<unsigned> Decision, std::string Name) {
  const Vertex V = spot(N, Where);
  fork(Fork, V);
  if (!Decision)
    return V;
  Flow::Decision &Made = Out.Decisions[*Decision];
  Made.Fork = Fork;
  Flow::Step &Taken = Out.Steps[V];
  Taken.Part = Made.Part;
  Taken.Decision = Decision;
  const Flow::Part &Condition = Out.Parts[Made.Part];
  const bool IsLabel = Where == Spot::Landing;
  Taken.Token = (IsLabel ? N : *Condition.At).Range.Begin;
  Taken.Key =
      Condition.Key + " " + (IsLabel ? Named.siteKey(N, N.Range.Begin) : Name);
  Taken.Outcome = std::move(Name);
  Out.Graph[V].IsBranch = true;
  return V;
}

void FlowReader::access(std::optional<Places::Found> What, Access Does) {
  if (!What)
    return;
  Flow::Step &Made = Out.Steps[enter(fresh())];
  Made.Token = What->Token;
  if (Does == Access::Use && Now.Decision) {
    Made.Decision = Now.Decision;
    Made.Part = Out.Decisions[*Now.Decision].Part;
    Made.MayBeSkipped = Now.MayBeSkipped;
  }
  Out.Graph[Here].Does = Does;
  Accesses.emplace_back(Here, What->Place);
}

void FlowReader::beginPart(const Node &N, StringRef Role) {
  // The copies that a system macro makes of its argument are one part.
  std::vector<unsigned> Copy = Stream.argumentKey(N.Range.Begin);
  std::string Own;
  if (!Copy.empty()) {
    Copy.push_back(N.Range.End - N.Range.Begin);
    llvm::append_range(Copy, Role);
  }
  std::string &Key = Copy.empty() ? Own : KeysOfCopies[Copy];
  if (Key.empty()) {
    Key = Named.siteKey(N, N.Range.Begin) + Role.str();
    Key += std::to_string(Ranks[Key]++);
  }
  Now.Part = Out.Parts.size();
  Out.Parts.push_back({Key, &N, Named.statement(N)});
}

unsigned FlowReader::beginDecision(const Node &N) {
  beginPart(N, " decides ");
  Out.Decisions.push_back({Now.Part, Now.Nesting++, enter(fresh())});
  Now.Decision = Out.Decisions.size() - 1;
  Now.MayBeSkipped = false;
  return *Now.Decision;
}

/// Defines every variable at the entry, so that each path to a use has a last
/// definition.
void FlowReader::defineOnEntry(Vertex Start) {
  Here = flow::Graph::Entry;
  Now = {};
  enter(spot(F.body(), Spot::Before));
  const unsigned Name = Stream.indexOf(F.Declaration->getLocation())
                            .value_or(F.body().Range.Begin);
  for (const auto &[Variable, Place] : Out.Variables.roots()) {
    const bool IsParameter = isa<ParmVarDecl>(Variable);
    const unsigned Token =
        IsParameter ? Stream.indexOf(Variable->getLocation()).value_or(Name)
                    : Name;
    access(Places::Found{Place, Token}, Access::Define);
    Out.Steps[Here].Undefines = Variable->hasLocalStorage() && !IsParameter;
  }
  enter(Start);
}

void FlowReader::linkLongjmps() {
  if (Landings.empty())
    return;
  Out.CallsSetjmp = true;
  llvm::SetVector<Vertex> AfterSetjmp(Landings.begin(), Landings.end());
  for (size_t I = 0; I < AfterSetjmp.size(); ++I) {
    const auto &Successors = Out.Graph[AfterSetjmp[I]].Successors;
    AfterSetjmp.insert(Successors.begin(), Successors.end());
  }
  const Vertex Junction = fresh();
  Out.Steps[Junction].IsJunction = true;
  for (const Vertex Call : LongjmpCalls)
    if (AfterSetjmp.contains(Call))
      fork(Call, Junction);
  for (const Vertex Landing : Landings)
    fork(Junction, Landing);
}

void FlowReader::findVariables() {
  for (const auto &[V, Place] : Accesses)
    if (Out.Graph[V].Does == Access::Define)
      Out.Variables.setAssigned(Place);
  for (const auto &[V, Place] : Accesses)
    Out.Graph[V].Variables = Out.Graph[V].Does == Access::Define
                                 ? Out.Variables.definedBy(Place)
                                 : Out.Variables.usedBy(Place);
}

Flow FlowReader::read() && {
  Out.Parts.push_back({F.Declaration->getName().str()});
  const Vertex Start = Here = fresh();
  for (const Stmt *S : F.Declaration->getBody()->children())
    statement(S);
  enter(flow::Graph::Exit);
  defineOnEntry(Start);
  for (const auto &[Label, Target] : Labels)
    if (ComputedGoto && TakenLabels.contains(Label))
      fork(*ComputedGoto, Target);
  linkLongjmps();
  findVariables();
  return std::move(Out);
}

Flow readFlow(const Function &F, const Components &Named, const Tokens &Stream,
              Returns &Calls) {
  return FlowReader(F, Named, Stream, Calls).read();
}

} // namespace fep
