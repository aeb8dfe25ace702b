// The walk that makes a Flow. Flow.cpp lays vertices, and FlowStatements.cpp
// and FlowExpressions.cpp know C.
//
// It follows Clang's tree, which has all that is evaluated, and takes spots
// from ours. Code that is not in ours gives its uses and definitions up to its
// first decision.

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

  /// What holds for the code that is being read.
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
  /// Goes straight on to \p To, and reads on from there.
  Vertex enter(Vertex To);
  /// Goes to \p To, and reads on from where nothing leads.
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
  /// Those of the variable-length arrays that \p Type spells out.
  void lengths(clang::QualType Type);
  void passAddresses(const clang::CallExpr &Call);
  void condition(const clang::Expr *E, Vertex IfTrue, Vertex IfFalse,
                 bool IsShown);
  void decide(const clang::Expr *E, Vertex IfTrue, Vertex IfFalse,
              bool IsShown);
  const Node *nodeOf(const clang::Expr *E) const;

  const Function &F;
  const Components &Named;
  const Tokens &Stream;
  const clang::ASTContext &Context;
  Returns &Calls;
  /// An expression statement is in both, under its expression.
  llvm::DenseMap<const clang::Stmt *, const Node *> Statements, Expressions;

  Flow Out;
  Vertex Here = flow::Graph::Entry;
  Setting Now;
  /// Each vertex that reads or writes a place.
  std::vector<std::pair<Vertex, unsigned>> Accesses;
  llvm::StringMap<unsigned> Ranks;
  std::map<std::vector<unsigned>, std::string> KeysOfCopies;
  std::vector<Vertex> BreakTargets, ContinueTargets;
  std::vector<Switch> Switches;
  llvm::MapVector<const clang::LabelDecl *, Vertex> Labels;
  llvm::SmallPtrSet<const clang::LabelDecl *, 4> TakenLabels;
  std::optional<Vertex> ComputedGoto;
  /// The calls that may `longjmp`, and where that lands.
  std::vector<Vertex> Leaps, Landings;
};

/// Its value, if it is the same whenever and however it is compiled.
std::optional<bool> constantTruth(const clang::Expr &E,
                                  const clang::ASTContext &Context);

} // namespace fep

#endif
