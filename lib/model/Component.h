// Components are the things in the unmutated source that a test can cover. This
// header also has each function's graph of them. docs/coverage.md defines each
// kind of component.

#ifndef FEP_MODEL_COMPONENT_H
#define FEP_MODEL_COMPONENT_H

#include "model/Whereabouts.h"
#include "llvm/ADT/StringRef.h"
#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace fep {

/// A position in a file as it is on disk, ignoring `#line`. Lines and columns
/// start at 1, and columns count bytes.
struct Location {
  std::string File;
  unsigned Line = 0;
  unsigned Column = 0;

  auto operator<=>(const Location &) const = default;
};

/// The store keeps these numbers.
enum class ComponentKind : uint8_t {
  Statement = 0,
  Function = 1,
  Block = 2,
  /// One outcome of a decision.
  Branch = 3,
  /// A definition of a variable that reaches a use.
  Definition = 4,
  /// A definition with a use outside any decision.
  CUse = 5,
  /// A definition with a use in a decision, and one outcome of that decision.
  PUse = 6,
  /// One path from a pair's definition to its use that visits nothing twice.
  DuPath = 7,
  /// A whole Boolean expression, which is what MC/DC calls a decision.
  WholeDecision = 8,
  /// One value of a whole decision's condition, in an evaluation in which no
  /// other condition masks it.
  Condition = 9,
  /// One way through a whole decision: a row of its truth table.
  Evaluation = 10,
};
inline constexpr std::array AllKinds = {
    ComponentKind::Statement,     ComponentKind::Function,
    ComponentKind::Block,         ComponentKind::Branch,
    ComponentKind::Definition,    ComponentKind::CUse,
    ComponentKind::PUse,          ComponentKind::DuPath,
    ComponentKind::WholeDecision, ComponentKind::Condition,
    ComponentKind::Evaluation};
inline constexpr std::array PairKinds = {ComponentKind::CUse,
                                         ComponentKind::PUse};

constexpr bool isOfMcdc(ComponentKind Kind) {
  return Kind >= ComponentKind::WholeDecision;
}

llvm::StringRef name(ComponentKind Kind);
std::optional<ComponentKind> kindNamed(llvm::StringRef Name);

template <typename T> struct PerKind {
  std::array<T, AllKinds.size()> Items;

  T &operator[](ComponentKind K) { return Items[static_cast<size_t>(K)]; }
  const T &operator[](ComponentKind K) const {
    return Items[static_cast<size_t>(K)];
  }
  bool operator==(const PerKind &) const = default;
};

/// How much a history records. Each depth includes those before it. The store
/// keeps these numbers.
enum class Depth : uint8_t {
  Statements = 0,
  Branches = 1,
  Pairs = 2,
  Paths = 3
};

Depth depthOf(ComponentKind Kind);

/// A function with more pairs than this is measured without pairs, and one with
/// more paths is measured without paths.
inline constexpr size_t MaxPairs = 100'000;
inline constexpr size_t MaxDuPaths = 10'000;

/// A whole decision with more conditions than this is not measured for MC/DC.
/// One with more evaluations is measured only for the masking form.
inline constexpr size_t MaxConditions = 128;
inline constexpr size_t MaxEvaluations = 1'000;
/// The `Component::Detail` of such decisions.
inline constexpr const char *LacksConditions = "no conditions";
inline constexpr const char *LacksEvaluations = "no evaluations";

/// A decision that uses no variable is said to use its own value, under this
/// name. The name is a keyword, so no real variable has it.
inline constexpr const char *OwnValue = "return";

struct ComponentRef {
  ComponentKind Kind = ComponentKind::Statement;
  unsigned Index = 0;

  auto operator<=>(const ComponentRef &) const = default;
};

struct Component {
  /// The id starts with `file:line:column`. It ends with `#2`, `#3`... where a
  /// macro puts several components in one place. It is unique within its kind.
  std::string Id;
  /// A digest that survives edits elsewhere, as a mutant's id does.
  std::string Key;
  /// For a pair or a path, this is the place of the use.
  Location Where;
  std::string Function;
  /// The component's code, on one line. For a block that is its first
  /// statement, for a branch its decision, and for a pair its use. It is empty
  /// for a path, and for a definition at the function's entry.
  std::string Text;
  /// For a branch, its outcome, such as `true` or `case 3`. For a definition,
  /// its variable. For a condition, its number and its value, as in `C2 true`.
  /// For an evaluation, each condition's value and the outcome, as in `TF-
  /// false`.
  std::string Detail = {};
  /// The components that a test must cover in order to cover this one.
  ///
  /// A path lists its pair, and then its branches in order. An evaluation lists
  /// its whole decision, the conditions that it leaves unmasked, and its
  /// branches. Any other component lists its definition or its whole decision,
  /// and its statement, if it has them, and then its *guard*. The guard is the
  /// last branch that every route to the component takes, or else the function.
  /// The guard of a p-use or a condition is its outcome.
  std::vector<ComponentRef> Needs = {};
  /// Control cannot reach this statement or block, given the conditions that
  /// are constant.
  bool IsUnreachable = false;
  /// Every test that covers this component's guard also covers the component,
  /// provided that calls return.
  bool IsCertain = false;
  /// Only statements have whereabouts.
  Whereabouts Place = {};

  /// The index of the first component in `Needs` that is of \p Kind, if any.
  std::optional<unsigned> needed(ComponentKind Kind) const;
  std::optional<ComponentRef> guard() const;

  bool operator==(const Component &) const = default;
};

/// A function's control flow graph, as reports show it.
struct FlowGraph {
  static constexpr unsigned Entry = 0, Exit = 1;

  struct Edge {
    unsigned To = 0;
    std::optional<unsigned> Branch;

    auto operator<=>(const Edge &) const = default;
  };
  struct Node {
    /// The node's statements and operands, and at most one decision. The
    /// decision comes last, and one of its branches stands for it. A node with
    /// no lines is where the edges of `longjmp` or `goto *` meet.
    std::vector<ComponentRef> Lines;
    std::vector<Edge> Edges;

    bool operator==(const Node &) const = default;
  };

  unsigned Function = 0;
  /// This is less than the depth asked for if the function has too many pairs
  /// or paths.
  Depth Measured = Depth::Paths;
  std::vector<Node> Nodes;

  bool operator==(const FlowGraph &) const = default;
};

} // namespace fep

#endif
