// A function's control and data flow, in Clang's order of evaluation.
//
// *Spots* are the vertices at which the schema can run recording code. Every
// edge out of a fork leads to a spot, so one spot can record all of the
// straight-line code that follows it. The user's lvalues therefore need no
// change.
//
// A decision within a system macro has spots too, but it is *hidden*: it adds
// no branch, either as a component or to a path. System headers expand
// differently at -O0 and -O2, and hiding their decisions keeps reports the same
// at both.

#ifndef FEP_MUTATE_COVERAGE_FLOW_H
#define FEP_MUTATE_COVERAGE_FLOW_H

#include "mutate/coverage/Components.h"
#include "mutate/coverage/Formula.h"
#include "mutate/coverage/Graph.h"
#include "mutate/coverage/Places.h"
#include "mutate/syntax/Returns.h"

namespace fep {

/// Where recording code runs, relative to a node.
enum class Spot : uint8_t {
  /// Before a statement or a clause.
  Before,
  /// After a call has returned.
  After,
  /// At the outcomes of a condition, or of the first operand of `a ?: b`.
  IfTrue,
  IfFalse,
  /// At a named label, or at a case when its `switch` jumps there.
  Landing,
  /// When no case matches in a `switch` that has no `default`.
  NoCase,
};

struct Flow {
  /// A statement, a decision or an arm of `?:`. Within one part, all uses of a
  /// variable count as one, and so do all its definitions.
  struct Part {
    std::string Key;
    /// Null for the function's entry.
    const Node *At = nullptr;
    std::optional<unsigned> Statement = {};
  };

  struct Decision {
    unsigned Part;
    /// The number of other decisions whose conditions hold this one.
    unsigned Nesting;
    flow::Vertex Start;
    /// The last vertex before its outcomes.
    flow::Vertex Fork = 0;
  };

  /// A whole Boolean expression. The labels of its conditions are indices into
  /// `Decisions`.
  struct WholeDecision {
    const Node *At;
    Formula Logic;
    /// Its first operand that is not constant, as an index into `Decisions`.
    unsigned First;
  };

  /// What a vertex stands for.
  struct Step {
    /// The next vertex if this one is no fork. A `longjmp` is not considered.
    std::optional<flow::Vertex> Next;
    const Node *At = nullptr;
    std::optional<Spot> Where;
    unsigned Part = 0;
    /// If the vertex is a use in a decision, or an outcome of one: that
    /// decision.
    std::optional<unsigned> Decision;
    /// The token of the variable, or the token at which an outcome is shown.
    unsigned Token = 0;
    /// The outcome's name, in the form of `Component::Detail`.
    std::string Outcome;
    /// If the vertex is a branch of a path, its name within the function.
    std::string Key;
    /// The vertex is a use that its decision may skip.
    bool MayBeSkipped = false;
    /// The vertex is a declaration that leaves its variable with no value.
    bool Undefines = false;
    /// The edges of `longjmp` or `goto *` pass through the vertex.
    bool IsJunction = false;
    /// Edges meet at the vertex, and the rest of an expression follows.
    bool ResumesExpression = false;
  };

  explicit Flow(const Tokens &Stream) : Variables(Stream) {}

  flow::Graph Graph;
  /// One for each vertex.
  std::vector<Step> Steps = std::vector<Step>(2);
  std::vector<Part> Parts;
  /// The decisions, without the hidden ones.
  std::vector<Decision> Decisions;
  std::vector<WholeDecision> WholeDecisions;
  Places Variables;
  bool CallsSetjmp = false;
};

Flow readFlow(const Function &F, const Components &Named, const Tokens &Stream,
              Returns &Calls);

} // namespace fep

#endif
