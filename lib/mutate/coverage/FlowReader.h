// The walk that builds a Flow. Flow.cpp makes the vertices and edges.
// FlowStatements.cpp and FlowExpressions.cpp read C's constructs.
//
// The walk follows Clang's tree, which has everything that is evaluated, and
// takes its spots from fep's tree (Syntax.h). Code that is missing from fep's
// tree contributes only its uses and definitions up to its first decision.

#ifndef FEP_MUTATE_COVERAGE_FLOWREADER_H
#define FEP_MUTATE_COVERAGE_FLOWREADER_H

#include "mutate/coverage/Flow.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/SmallPtrSet.h"

namespace fep {

class FlowReader {
public:
  FlowReader(const Function &F, const Components &Named, const Tokens &Stream,
             Returns &Calls);
  Flow read() &&;

private:
  using Vertex = flow::Vertex;

  /// The context of the code that is being read.
  struct Setting {
    unsigned Part = 0;
    std::optional<unsigned> Decision;
    bool MayBeSkipped = false;
    unsigned Nesting = 0;
  };

  struct Switch {
    Vertex Fork;
    std::optional<unsigned> Decision;
    std::optional<llvm::APSInt> Constant;
    bool HasMatch = false;
    std::optional<Vertex> Default = {};
  };

  Vertex fresh();
  void fork(Vertex From, Vertex To);
  /// Adds an edge from the current vertex to \p To, which becomes the current
  /// one.
  Vertex enter(Vertex To);
  /// Adds an edge from the current vertex to \p To, as for a jump. Reading goes
  /// on at a new vertex that nothing leads to.
  void leave(Vertex To);
  Vertex spot(const Node &N, std::optional<Spot> Where);
  Vertex outcome(Vertex Fork, const Node &N, Spot Where,
                 std::optional<unsigned> Decision, std::string Name);
  void access(std::optional<Places::Found> What, flow::Access Does);
  void beginPart(const Node &N, llvm::StringRef Role);
  unsigned beginDecision(const Node &N);
  void defineOnEntry(Vertex Start);
  void linkLongjmps();
  void findVariables();

  void statement(const clang::Stmt *S);
  void control(const clang::Stmt &S, const Node *N);
  void beginClause(const clang::Expr *E);
  void clause(const clang::Expr *E);
  void test(const clang::Expr *E, const Node &Control, Vertex IfTrue,
            Vertex IfFalse);
  void loop(const Node &N, const clang::Expr *Condition,
            const clang::Stmt *Body, const clang::Expr *Step);
  void switchOn(const clang::SwitchStmt &S, const Node &N);
  void caseLabel(const clang::SwitchCase &Case, const Node &N);
  void label(const clang::LabelStmt &Label, const Node *N);
  void jump(const clang::Stmt &S);
  void assembly(const clang::GCCAsmStmt &Asm);
  void declaration(const clang::VarDecl &Variable);
  Vertex vertexOf(const clang::LabelDecl *Label);

  void expression(const clang::Expr *E);
  void operands(const clang::Stmt &E);
  void assignment(const clang::BinaryOperator &Op);
  void choice(const clang::AbstractConditionalOperator &Choice);
  void arm(const clang::Expr *E, Vertex Start, bool IsShown, Vertex End);
  void call(const clang::CallExpr &Call);
  void atomic(const clang::AtomicExpr &Op);
  /// Reads the length expressions of the variable-length arrays that \p Type
  /// spells out.
  void lengths(clang::QualType Type);
  void passAddresses(const clang::CallExpr &Call);
  /// Reads a whole Boolean expression.
  void condition(const clang::Expr *E, Vertex IfTrue, Vertex IfFalse,
                 bool IsShown);
  /// Like `condition`, for what may be only an operand of `&&` or `||`.
  Formula logic(const clang::Expr *E, Vertex IfTrue, Vertex IfFalse,
                bool IsShown);
  void noteWholeDecision(const clang::Expr *E, Formula Logic, unsigned First);
  Formula decide(const clang::Expr *E, Vertex IfTrue, Vertex IfFalse,
                 bool IsShown);
  const Node *nodeOf(const clang::Expr *E) const;

  const Function &F;
  const Components &Named;
  const Tokens &Stream;
  const clang::ASTContext &Context;
  Returns &Calls;
  /// fep's node for each of Clang's. An expression statement is in both maps,
  /// under its expression.
  llvm::DenseMap<const clang::Stmt *, const Node *> Statements, Expressions;

  Flow Out;
  Vertex Here = flow::Graph::Entry;
  Setting Now;
  /// Each vertex that reads or writes a place, with that place.
  std::vector<std::pair<Vertex, unsigned>> Accesses;
  llvm::StringMap<unsigned> Ranks;
  std::map<std::vector<unsigned>, std::string> KeysOfCopies;
  std::vector<Vertex> BreakTargets, ContinueTargets;
  std::vector<Switch> Switches;
  llvm::MapVector<const clang::LabelDecl *, Vertex> Labels;
  llvm::SmallPtrSet<const clang::LabelDecl *, 4> TakenLabels;
  std::optional<Vertex> ComputedGoto;
  /// The calls that may `longjmp`, and the returns of `setjmp` at which such a
  /// jump lands.
  std::vector<Vertex> LongjmpCalls, Landings;
};

/// The truth value of \p E, if that is the same in every run and under any
/// flags.
std::optional<bool> constantTruth(const clang::Expr &E,
                                  const clang::ASTContext &Context);

} // namespace fep

#endif
