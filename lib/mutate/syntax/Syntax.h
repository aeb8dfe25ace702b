// A function as fep sees it: its statements, and the expressions that it
// evaluates at run time, each with its tokens and with how its value is used.
//
// What is not in this tree is never touched: case values, array lengths, static
// initializers, unevaluated operands, and constructs that fep does not know.
// Parentheses and implicit conversions are not nodes.

#ifndef FEP_MUTATE_SYNTAX_SYNTAX_H
#define FEP_MUTATE_SYNTAX_SYNTAX_H

#include "mutate/syntax/Tokens.h"
#include "clang/AST/Expr.h"
#include <deque>

namespace fep {

/// How a node's parent uses it.
enum class Role : uint8_t {
  Statement,
  /// A declaration, a label, or braces that belong to their parent.
  Structure,
  // This role and those below are for expressions. Here the value is not used.
  Discarded,
  Truth,
  /// The value is converted to a type that the context fixes.
  Converted,
  /// The value is passed to a function, with no prototype to convert it.
  Argument,
  /// The operand's type affects its parent's type or operation.
  Operand,
  /// The expression must keep exactly its type.
  Fixed,
};

/// A linked list of the names that a function has declared so far, innermost
/// first.
struct Scope {
  const clang::NamedDecl *Name;
  const Scope *Outer;
};

struct Node {
  /// Clang's node. Null for an expression statement, whose only child is the
  /// expression.
  const clang::Stmt *Source = nullptr;
  /// For an expression, `Source` with its parentheses and implicit conversions.
  const clang::Expr *Whole = nullptr;
  Role Use = Role::Statement;
  /// The node's tokens. Those of a statement include its semicolon.
  TokenRange Range;
  Node *Parent = nullptr;
  /// The children, in the order of their tokens.
  llvm::SmallVector<Node *, 2> Children;
  const Scope *Names = nullptr;
  /// For a block, the names that are in scope at its closing brace.
  const Scope *NamesAtEnd = nullptr;
  /// The node's position in `Function::Nodes`.
  unsigned Index = 0;

  bool isExpression() const { return Use >= Role::Discarded; }
  const clang::Expr &expr() const { return *llvm::cast<clang::Expr>(Source); }
  template <typename T> const T *as() const {
    return llvm::dyn_cast_or_null<T>(Source);
  }
  template <typename... Ts> bool is() const {
    return llvm::isa_and_nonnull<Ts...>(Source);
  }
  /// Whether the expression is used as an object and not for its value: it is
  /// assigned, is incremented, or has its address or a member taken.
  bool isPlace() const { return Whole->isGLValue(); }
  bool isParenthesized() const { return Whole->IgnoreImpCasts() != Source; }
  /// Whether this is a `0` or `NULL` that stands for a pointer. Such a node has
  /// no children.
  bool isNullPointer() const;
  /// The node for \p Child, or null.
  const Node *child(const clang::Stmt *Child) const;
  /// The condition of an `if`, a loop, a `switch` or a `?:`, or null.
  const Node *condition() const;
  /// The statement that a loop repeats, or null.
  const Node *body() const;
};

bool isLoop(const Node &N);

/// Whether \p N is a unary operator with this \p Opcode.
bool isUnary(const Node &N, clang::UnaryOperatorKind Opcode);

/// Whether \p N holds a label, a static variable or the definition of a type. A
/// function cannot hold two copies of such a node.
bool definesSomething(const Node &N, const Tokens &Stream);

/// Whether the token \p Index is the `{` that opens an enumeration, or a
/// structure or union with a tag.
bool opensDefinition(const Tokens &Stream, unsigned Index);

/// A named label, a `case` or a `default`.
struct Label {
  const Node *At;
  /// `Home` is the range of tokens from which a jump could reach the label.
  /// `Jumps` is a range that holds all the jumps that do reach it.
  TokenRange Home, Jumps;
};

struct Function {
  const clang::FunctionDecl *Declaration = nullptr;
  /// Parents come before their children, so the first is the body.
  std::deque<Node> Nodes;
  std::deque<Scope> Scopes;
  /// The labels, in the order of their nodes.
  std::vector<Label> Labels;
  std::vector<const Node *> IndirectGotos;
  /// Code that is left out of the tree: its first token, and why.
  std::vector<std::pair<unsigned, std::string>> Omissions;

  const Node &body() const { return Nodes.front(); }
};

/// Builds the tree of \p Declaration. Returns null if the tokens of its body
/// cannot be found.
std::unique_ptr<Function> readFunction(const clang::FunctionDecl &Declaration,
                                       const Tokens &Stream);

} // namespace fep

#endif
