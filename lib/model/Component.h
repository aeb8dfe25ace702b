// The parts of the unmutated source that a test can cover, and each function's
// graph of them. docs/coverage.md defines each kind.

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

/// A physical position, whatever `#line` says. Both numbers start at 1, and
/// columns count bytes.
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
  /// One that reaches a use.
  Definition = 4,
  /// A definition with a use outside any decision.
  CUse = 5,
  /// A definition with a use in a decision, and one outcome of that.
  PUse = 6,
  /// One way from a pair's definition to its use that repeats nothing.
  DuPath = 7,
};
inline constexpr std::array AllKinds = {
    ComponentKind::Statement, ComponentKind::Function,   ComponentKind::Block,
    ComponentKind::Branch,    ComponentKind::Definition, ComponentKind::CUse,
    ComponentKind::PUse,      ComponentKind::DuPath};
inline constexpr std::array PairKinds = {ComponentKind::CUse,
                                         ComponentKind::PUse};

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

/// How much a history holds; each includes those before it. The store keeps
/// these numbers.
enum class Depth : uint8_t {
  Statements = 0,
  Branches = 1,
  Pairs = 2,
  Paths = 3
};

Depth depthOf(ComponentKind Kind);

/// Past these, a function is not measured to that depth.
inline constexpr size_t MaxPairs = 100'000;
inline constexpr size_t MaxDuPaths = 10'000;

/// The variable of a decision that uses none. It is a keyword, so no real one
/// has its name.
inline constexpr const char *OwnValue = "return";

struct ComponentRef {
  ComponentKind Kind = ComponentKind::Statement;
  unsigned Index = 0;

  auto operator<=>(const ComponentRef &) const = default;
};

struct Component {
  /// Starts with `file:line:column`, and ends with `#2`, `#3`... where a macro
  /// puts several in one place. Unique within its kind.
  std::string Id;
  /// A digest that survives edits elsewhere, as a mutant's id does.
  std::string Key;
  /// Of a pair or a path, that of its use.
  Location Where;
  std::string Function;
  /// Its code, on one line: a block's first statement, a branch's decision, a
  /// pair's use. A path, and a definition on entry, have none.
  std::string Text;
  /// A branch's outcome, such as `true` or `case 3`; a definition's variable.
  std::string Detail = {};
  /// What no test can cover this without. A path has its pair, and then its
  /// branches in order. Any other has its definition and its statement, if it
  /// has them, and then its *guard*: the last branch that all ways to it take,
  /// or else its function. A p-use's guard is its outcome.
  std::vector<ComponentRef> Needs = {};
  /// No way leads to this statement or block, given constant conditions.
  bool IsUnreachable = false;
  /// To cover its guard is to cover this, if calls return.
  bool IsCertain = false;
  /// Only a statement has these.
  Whereabouts Place = {};

  /// The index of the first that it needs of this kind.
  std::optional<unsigned> needed(ComponentKind Kind) const;
  std::optional<ComponentRef> guard() const;

  bool operator==(const Component &) const = default;
};

/// A function's control flow, as people see it.
struct FlowGraph {
  static constexpr unsigned Entry = 0, Exit = 1;

  struct Edge {
    unsigned To = 0;
    std::optional<unsigned> Branch;

    auto operator<=>(const Edge &) const = default;
  };
  struct Node {
    /// Statements, operands and at most one decision, which is the last and is
    /// given by one of its branches. A node with none gathers `longjmp` or
    /// `goto *`.
    std::vector<ComponentRef> Lines;
    std::vector<Edge> Edges;

    bool operator==(const Node &) const = default;
  };

  unsigned Function = 0;
  /// Less than was asked for, if the function is past a limit.
  Depth Measured = Depth::Paths;
  std::vector<Node> Nodes;

  bool operator==(const FlowGraph &) const = default;
};

} // namespace fep

#endif
