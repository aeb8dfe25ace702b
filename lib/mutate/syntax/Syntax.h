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

/// What a node is to its parent.
enum class Role : uint8_t {
  Statement,
  /// A declaration, a label, or braces that belong to their parent.
  Structure,
  // The rest are expressions.
  Discarded,
  Truth,
  /// Converted to a type that the context fixes.
  Converted,
  /// Passed with no prototype to convert it.
  Argument,
  /// Its type has a say in its parent's type or operation.
  Operand,
  /// It must keep its very type.
  Fixed,
};

/// The names that a function has declared so far, innermost first.
struct Scope {
  const clang::NamedDecl *Name;
  const Scope *Outer;
};

struct Node {
  /// Null for an expression statement, whose only child is the expression.
  const clang::Stmt *Source = nullptr;
  /// An expression with its parentheses and conversions.
  const clang::Expr *Whole = nullptr;
  Role Use = Role::Statement;
  /// A statement's include its semicolon.
  TokenRange Range;
  Node *Parent = nullptr;
  /// In the order of their tokens.
  llvm::SmallVector<Node *, 2> Children;
  const Scope *Names = nullptr;
  /// For a block, the names at its closing brace.
  const Scope *NamesAtEnd = nullptr;
  /// Its position in `Function::Nodes`.
  unsigned Index = 0;

  bool isExpression() const { return Use >= Role::Discarded; }
  const clang::Expr &expr() const { return *llvm::cast<clang::Expr>(Source); }
  template <typename T> const T *as() const {
    return llvm::dyn_cast_or_null<T>(Source);
  }
  template <typename... Ts> bool is() const {
    return llvm::isa_and_nonnull<Ts...>(Source);
  }
  /// It is written, incremented, or has its address or a member taken.
  bool isPlace() const { return Whole->isGLValue(); }
  bool isParenthesized() const { return Whole->IgnoreImpCasts() != Source; }
  /// A `0` or `NULL` that stands for a pointer. It has no children.
  bool isNullPointer() const;
  /// The node for \p Child, or null.
  const Node *child(const clang::Stmt *Child) const;
  /// The condition of an `if`, a loop, a `switch` or a `?:`, or null.
  const Node *condition() const;
  /// The statement that a loop repeats, or null.
  const Node *body() const;
};

bool isLoop(const Node &N);

/// \p N's operator, if it is a unary one, is \p Opcode.
bool isUnary(const Node &N, clang::UnaryOperatorKind Opcode);

/// \p N holds a label, a static variable or the definition of a type, so a
/// function cannot hold two copies of it.
bool definesSomething(const Node &N, const Tokens &Stream);

/// The token \p Index opens an enumeration, or a structure with a tag.
bool opensDefinition(const Tokens &Stream, unsigned Index);

/// A named label, a `case` or a `default`.
struct Label {
  const Node *At;
  /// The tokens from which a jump could reach it, and those that hold all the
  /// jumps that do.
  TokenRange Home, Jumps;
};

struct Function {
  const clang::FunctionDecl *Declaration = nullptr;
  /// Parents come before their children, so the first is the body.
  std::deque<Node> Nodes;
  std::deque<Scope> Scopes;
  /// In the order of their nodes.
  std::vector<Label> Labels;
  std::vector<const Node *> IndirectGotos;
  /// Code that is left out of the tree: its first token, and why.
  std::vector<std::pair<unsigned, std::string>> Omissions;

  const Node &body() const { return Nodes.front(); }
};

/// Null if the body's tokens cannot be found.
std::unique_ptr<Function> readFunction(const clang::FunctionDecl &Declaration,
                                       const Tokens &Stream);

} // namespace fep

#endif
