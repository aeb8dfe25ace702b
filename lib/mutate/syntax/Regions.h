// Divides a function's expressions into the trees that the runtime evaluates.
//
// A *region* is a tree of operators and reads, with at most an assignment at
// its root. An operand that the runtime cannot evaluate, such as a call, is
// *captured*: compiled code works it out first and passes the value in. To keep
// the order of evaluation, whatever Clang evaluates before a captured operand
// is captured too. An operand that `&&`, `||` or `?:` may skip never holds a
// captured one.
//
// In `n = g < f(i + 1) && *p`, one region is `n = _ < _ && *p`. It captures `g`
// and the call, and `g` and `i + 1` are regions of their own.
//
// Large regions pay off: the larger the region, the more often the runtime sees
// that a mutant changes nothing.

#ifndef FEP_MUTATE_SYNTAX_REGIONS_H
#define FEP_MUTATE_SYNTAX_REGIONS_H

#include "mutate/syntax/Syntax.h"

namespace fep {

class Regions {
public:
  explicit Regions(const Function &F);

  /// Whether the runtime can evaluate \p N, given its captured operands.
  bool unfolds(const Node &N) const { return Facts[N.Index].Unfolds; }
  bool isCaptured(const Node &N) const { return Facts[N.Index].IsCaptured; }
  /// Whether \p N has captured operands, at any depth of its region.
  bool captures(const Node &N) const { return Facts[N.Index].Captures; }
  /// Whether a captured operand of \p N's region is evaluated after \p N. Then
  /// \p N has escaped capture only because nothing can change its value.
  bool precedesCapture(const Node &N) const {
    return Facts[N.Index].PrecedesCapture;
  }
  /// The root of \p N's region. If the runtime cannot evaluate \p N's parent,
  /// this is the nearest expression that is a value and not a place.
  const Node &rootOf(const Node &N) const;

  /// How the program uses the value of \p Root, which a schema must supply.
  Role use(const Node &Root) const;
  clang::QualType resultType(const Node &Root) const;

  /// Whether the runtime can read and write \p Variable as compiled code would.
  bool canAccess(const clang::VarDecl &Variable) const;
  bool canAccess(const clang::FieldDecl &Field) const;
  bool canCompute(clang::QualType Type) const;
  /// Whether compiled code checks arithmetic, as under a sanitizer. The runtime
  /// makes no such checks.
  bool checksArithmetic() const { return ChecksArithmetic; }

private:
  struct NodeFacts {
    bool Unfolds = false;
    bool IsCaptured = false;
    bool Captures = false;
    bool PrecedesCapture = false;
    /// The node makes a temporary object, which would die with the block that
    /// captures its value.
    bool HasTemporary = false;
    unsigned Size = 1;
  };

  void classify(const Node &N);
  bool isKnownOperation(const Node &N) const;
  bool canCapture(const Node &N) const;

  const clang::ASTContext &Context;
  bool HasPlainIntegers;
  bool ChecksArithmetic, ChecksPointers, ChecksGlobals;
  bool HasPlainReals;
  std::vector<NodeFacts> Facts;
};

/// Whether the operator can overflow, divide by zero or shift too far.
bool isArithmetic(clang::BinaryOperatorKind Kind);
/// Whether \p N is an assignment, `++` or `--`.
bool isStore(const Node &N);
/// Whether \p N stands for an address: it is an array, a structure whose member
/// is taken, or the operand of `&`.
bool isAddress(const Node &N);
/// Whether \p N is a string or a function's name, whose value is the same
/// wherever it is evaluated.
bool isSymbol(const Node &N);
/// The element size by which \p N scales an integer that it adds to a pointer.
/// Returns 0 if no pointer is involved, and nothing if the size is not
/// constant.
std::optional<uint64_t> elementSize(const Node &N,
                                    const clang::ASTContext &Context);

} // namespace fep

#endif
