#include "mutate/coverage/FlowReader.h"

#include "mutate/syntax/FunctionContext.h"
#include "mutate/syntax/Jumps.h"
#include "clang/AST/ASTContext.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace clang;

namespace fep {

using flow::Access;
using flow::Vertex;

void FlowReader::statement(const Stmt *S) {
  if (!S)
    return;
  if (const auto *Attributed = dyn_cast<AttributedStmt>(S))
    return statement(Attributed->getSubStmt());
  const Node *N = Statements.lookup(S);
  const auto *E = dyn_cast<Expr>(S);
  if (E && !N)
    return clause(E);
  if (const auto *Label = dyn_cast<LabelStmt>(S))
    return label(*Label, N);
  if (const auto *Case = dyn_cast<SwitchCase>(S); Case && N)
    return caseLabel(*Case, *N);

  const llvm::SaveAndRestore Outer(Now);
  if (N &&
      (Named.isStatement(*N) || (N->is<DeclStmt>() && isUsers(*N, Stream)))) {
    beginPart(*N, " runs ");
    Now.Decision.reset();
  }
  // Nothing can be put before the braces of a statement expression.
  if (N && !(N->Parent && N->Parent->is<StmtExpr>()))
    enter(spot(*N, Spot::Before));
  if (E)
    expression(E);
  else
    control(*S, N);
}

void FlowReader::control(const Stmt &S, const Node *N) {
  if (isa<CompoundStmt>(S)) {
    for (const Stmt *Inner : S.children())
      statement(Inner);
  } else if (const auto *Declarations = dyn_cast<DeclStmt>(&S)) {
    for (const Decl *D : Declarations->decls())
      if (const auto *Variable = dyn_cast<VarDecl>(D))
        declaration(*Variable);
      else if (const auto *Alias = dyn_cast<TypedefNameDecl>(D))
        lengths(Alias->getUnderlyingType());
  } else if (const auto *Asm = dyn_cast<GCCAsmStmt>(&S)) {
    assembly(*Asm);
  } else if (!N) {
    // A `return` may have no node, as after `__attribute__((musttail))`.
    if (isa<ReturnStmt>(S))
      jump(S);
  } else if (const auto *If = dyn_cast<IfStmt>(&S)) {
    const Vertex Then = fresh(), Else = fresh(), End = fresh();
    test(If->getCond(), *N, Then, Else);
    Now.MayBeSkipped = true;
    for (const auto &[Start, Body] :
         {std::pair{Then, If->getThen()}, {Else, If->getElse()}}) {
      Here = Start;
      statement(Body);
      enter(End);
    }
  } else if (const auto *While = dyn_cast<WhileStmt>(&S)) {
    loop(*N, While->getCond(), While->getBody(), nullptr);
  } else if (const auto *Do = dyn_cast<DoStmt>(&S)) {
    loop(*N, Do->getCond(), Do->getBody(), nullptr);
  } else if (const auto *For = dyn_cast<ForStmt>(&S)) {
    statement(For->getInit());
    loop(*N, For->getCond(), For->getBody(), For->getInc());
  } else if (const auto *Choice = dyn_cast<SwitchStmt>(&S)) {
    switchOn(*Choice, *N);
  } else {
    jump(S);
  }
}

void FlowReader::beginClause(const Expr *E) {
  const Node *N = E ? nodeOf(E) : nullptr;
  if (!N)
    return;
  if (Named.isStatement(*N)) {
    beginPart(*N, " runs ");
    Now.Decision.reset();
  }
  enter(spot(*N, Spot::Before));
}

/// Reads a clause of `for`, or the value of a statement expression.
void FlowReader::clause(const Expr *E) {
  const llvm::SaveAndRestore Outer(Now);
  beginClause(E);
  expression(E);
}

void FlowReader::test(const Expr *E, const Node &Control, Vertex IfTrue,
                      Vertex IfFalse) {
  if (!E)
    return leave(IfTrue);
  // A system macro's loop around the user's code is the user's loop.
  const Node *Body = Control.body();
  const bool IsShown = Stream.isUsers(Control.Range.Begin) ||
                       (Body && Stream.isUsers(Body->Range.Begin) &&
                        Stream.argumentKey(Body->Range.Begin).empty());
  const llvm::SaveAndRestore Outer(Now);
  beginClause(E);
  condition(E, IfTrue, IfFalse, IsShown);
}

void FlowReader::loop(const Node &N, const Expr *Condition, const Stmt *Body,
                      const Expr *Step) {
  const Vertex Test = fresh(), Start = fresh(), Again = fresh(), End = fresh();
  leave(N.is<DoStmt>() ? Start : Test);
  Now.MayBeSkipped = true;
  const auto ReadTest = [&] {
    Here = Test;
    test(Condition, N, Start, End);
  };
  if (!N.is<DoStmt>())
    ReadTest();
  BreakTargets.push_back(End);
  ContinueTargets.push_back(Again);
  Here = Start;
  statement(Body);
  enter(Again);
  clause(Step);
  enter(Test);
  BreakTargets.pop_back();
  ContinueTargets.pop_back();
  if (N.is<DoStmt>())
    ReadTest();
  Here = End;
}

void FlowReader::switchOn(const SwitchStmt &S, const Node &N) {
  const Node *Value = N.condition();
  if (!Value)
    return;
  Switch Made = {};
  {
    const llvm::SaveAndRestore Outer(Now);
    beginClause(S.getCond());
    if (Expr::EvalResult Result; constantTruth(*S.getCond(), Context) &&
                                 S.getCond()->EvaluateAsInt(Result, Context))
      Made.Constant = Result.Val.getInt();
    else if (Stream.isUsers(N.Range.Begin))
      Made.Decision = beginDecision(*Value);
    expression(S.getCond());
    Made.Fork = enter(fresh());
  }
  Now.MayBeSkipped = true;
  Switches.push_back(Made);
  BreakTargets.push_back(fresh());
  Here = fresh();
  statement(S.getBody());
  const Vertex End = enter(BreakTargets.back());
  Made = Switches.back();
  Switches.pop_back();
  BreakTargets.pop_back();
  if (Made.Default && Made.Constant && Made.HasMatch)
    llvm::erase(Out.Graph[Made.Fork].Successors, *Made.Default);
  bool HasDefault = false;
  for (const SwitchCase *Case = S.getSwitchCaseList(); Case;
       Case = Case->getNextSwitchCase())
    HasDefault |= isa<DefaultStmt>(Case);
  if (HasDefault || Made.HasMatch)
    return;
  Here = outcome(Made.Fork, N, Spot::NoCase, Made.Decision, "default");
  enter(End);
}

static bool matches(const CaseStmt &Case, const llvm::APSInt &Value,
                    const ASTContext &Context) {
  const Expr *Last = Case.getRHS() ? Case.getRHS() : Case.getLHS();
  return llvm::APSInt::compareValues(
             Case.getLHS()->EvaluateKnownConstInt(Context), Value) <= 0 &&
         llvm::APSInt::compareValues(Value,
                                     Last->EvaluateKnownConstInt(Context)) <= 0;
}

void FlowReader::caseLabel(const SwitchCase &Case, const Node &N) {
  Switch &Own = Switches.back();
  const Vertex Labelled = enter(fresh());
  const auto *Value = dyn_cast<CaseStmt>(&Case);
  if (!Value || !Own.Constant || matches(*Value, *Own.Constant, Context)) {
    const TokenRange Label = labelRange(N);
    Here = outcome(
        Own.Fork, N, Spot::Landing, Own.Decision,
        Value ? "case " + abridged(Stream, {Label.Begin + 1, Label.End - 1})
              : "default");
    Own.HasMatch |= Value && Own.Constant;
    if (!Value)
      Own.Default = Here;
    enter(Labelled);
  }
  statement(Case.getSubStmt());
}

Vertex FlowReader::vertexOf(const LabelDecl *Label) {
  if (!Labels.contains(Label))
    Labels[Label] = fresh();
  return Labels[Label];
}

void FlowReader::label(const LabelStmt &Label, const Node *N) {
  enter(vertexOf(Label.getDecl()));
  if (N) {
    enter(spot(*N, Spot::Landing));
    // A label counts as a branch of a path, since no decision's outcome tells
    // where `goto *p` or `asm goto` went.
    Out.Graph[Here].IsBranch = Stream.isUsers(N->Range.Begin);
    Out.Steps[Here].Key = Named.siteKey(*N, N->Range.Begin);
  }
  statement(Label.getSubStmt());
}

void FlowReader::jump(const Stmt &S) {
  if (const auto *Return = dyn_cast<ReturnStmt>(&S)) {
    expression(Return->getRetValue());
    leave(flow::Graph::Exit);
  } else if (const auto *Goto = dyn_cast<GotoStmt>(&S)) {
    leave(vertexOf(Goto->getLabel()));
  } else if (const auto *Computed = dyn_cast<IndirectGotoStmt>(&S)) {
    expression(Computed->getTarget());
    if (!ComputedGoto)
      ComputedGoto = fresh();
    Out.Steps[*ComputedGoto].IsJunction = true;
    leave(*ComputedGoto);
  } else if (isa<BreakStmt>(S) && !BreakTargets.empty()) {
    leave(BreakTargets.back());
  } else if (isa<ContinueStmt>(S) && !ContinueTargets.empty()) {
    leave(ContinueTargets.back());
  }
}

void FlowReader::assembly(const GCCAsmStmt &Asm) {
  for (const Expr *Output : Asm.outputs())
    expression(Output);
  for (const Expr *Input : Asm.inputs())
    expression(Input);
  for (unsigned I = 0; I < Asm.getNumOutputs(); ++I) {
    const auto Output = Out.Variables.ofLvalue(Asm.getOutputExpr(I));
    if (Asm.isOutputPlusConstraint(I))
      access(Output, Access::Use);
    access(Output, Access::Define);
  }
  if (!Asm.isAsmGoto())
    return;
  const Vertex Fork = std::exchange(Here, fresh());
  fork(Fork, Here);
  for (const AddrLabelExpr *Target : Asm.labels())
    fork(Fork, vertexOf(Target->getLabel()));
}

static void findTakenLabels(const Stmt *S,
                            llvm::SmallPtrSetImpl<const LabelDecl *> &Labels) {
  if (const auto *Address = dyn_cast_or_null<AddrLabelExpr>(S))
    Labels.insert(Address->getLabel());
  else if (S)
    for (const Stmt *Child : S->children())
      findTakenLabels(Child, Labels);
}

void FlowReader::declaration(const VarDecl &Variable) {
  if (!Variable.hasLocalStorage())
    return findTakenLabels(Variable.getInit(), TakenLabels);
  lengths(Variable.getType());
  expression(Variable.getInit());
  if (const auto Declared = Out.Variables.declared(Variable)) {
    access(Declared, Access::Define);
    Out.Steps[Here].Undefines = !Variable.hasInit();
  }
}

} // namespace fep
