// A function's control and data flow, in Clang's order of evaluation.
//
// The schema can run code of ours at some vertices, the *spots*. Each way out
// of a fork starts with one, so a spot can speak for the whole straight line
// that follows it. That spares any change to the user's lvalues.
//
// A decision that a system macro makes has spots too, but it is *hidden*: it
// gives no branch and no turn. Headers expand differently at -O0 and -O2, and
// so nothing that is reported does.

#ifndef FEP_MUTATE_COVERAGE_FLOW_H
#define FEP_MUTATE_COVERAGE_FLOW_H

#include "mutate/coverage/Components.h"
#include "mutate/coverage/Graph.h"
#include "mutate/coverage/Places.h"
#include "mutate/syntax/Returns.h"

namespace fep {

/// Where code runs, for a node.
enum class Spot : uint8_t {
  /// A statement or a clause.
  Before,
  /// A call that has returned.
  After,
  /// A condition, or the first operand of `a ?: b`.
  IfTrue,
  IfFalse,
  /// A named label; or a case, when its `switch` jumps there.
  Landing,
  /// A `switch` with no `default`.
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
    /// How many decisions hold it in their conditions.
    unsigned Nesting;
    flow::Vertex Start;
    /// The last vertex before its outcomes.
    flow::Vertex Fork = 0;
  };

  /// What a vertex stands for.
  struct Step {
    /// Where control goes if there is no choice, and no `longjmp`.
    std::optional<flow::Vertex> Next;
    const Node *At = nullptr;
    std::optional<Spot> Where;
    unsigned Part = 0;
    /// The decision that this is a use in, or an outcome of.
    std::optional<unsigned> Decision;
    /// Of a variable, or of where an outcome is shown.
    unsigned Token = 0;
    /// As `Component::Detail` has it.
    std::string Outcome;
    /// Names a turn within the function.
    std::string Key;
    /// A use that its decision may pass by.
    bool MayBeSkipped = false;
    /// A declaration that leaves its variable with no value.
    bool Undefines = false;
    /// `longjmp` or `goto *` passes through it.
    bool IsJunction = false;
    /// Ways meet here, and the rest of an expression follows.
    bool ResumesExpression = false;
  };

  explicit Flow(const Tokens &Stream) : Variables(Stream) {}

  flow::Graph Graph;
  /// One for each vertex.
  std::vector<Step> Steps = std::vector<Step>(2);
  std::vector<Part> Parts;
  /// None is hidden.
  std::vector<Decision> Decisions;
  Places Variables;
  bool CallsSetjmp = false;
};

Flow readFlow(const Function &F, const Components &Named, const Tokens &Stream,
              Returns &Calls);

} // namespace fep

#endif
