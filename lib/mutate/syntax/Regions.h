// Divides a function's expressions into the trees that the runtime evaluates.
//
// A *region* is a tree of operators and reads, with at most an assignment at
// its root. What it cannot evaluate, such as a call, is a *captured* operand:
// compiled code works that out first and passes the value in. So that nothing
// is reordered, whatever Clang evaluates before a captured operand is captured
// too, and no operand that may be skipped holds one.
//
// In `n = g < f(i + 1) && *p`, one region is `n = _ < _ && *p`. It captures `g`
// and the call, and `g` and `i + 1` are regions of their own.
//
// The larger the region, the more mutants turn out to change nothing.

#ifndef FEP_MUTATE_SYNTAX_REGIONS_H
#define FEP_MUTATE_SYNTAX_REGIONS_H

#include "mutate/syntax/Syntax.h"

namespace fep {

class Regions {
public:
  explicit Regions(const Function &F);

  /// The runtime can evaluate \p N, given its captured operands.
  bool unfolds(const Node &N) const { return Facts[N.Index].Unfolds; }
  bool isCaptured(const Node &N) const { return Facts[N.Index].IsCaptured; }
  /// \p N has captured operands, at any depth of its region.
  bool captures(const Node &N) const { return Facts[N.Index].Captures; }
  /// A captured operand of \p N's region is evaluated after \p N, which is
  /// left in the tree only because nothing can change it.
  bool precedesCapture(const Node &N) const {
    return Facts[N.Index].PrecedesCapture;
  }
  /// The root of \p N's region. Where nothing unfolds, that is the nearest
  /// expression that is a value.
  const Node &rootOf(const Node &N) const;

  /// How the program uses the value of \p Root, which a schema must supply.
  Role use(const Node &Root) const;
  clang::QualType resultType(const Node &Root) const;

  /// The runtime can read and write \p Variable as compiled code would.
  bool canAccess(const clang::VarDecl &Variable) const;
  bool canAccess(const clang::FieldDecl &Field) const;
  bool canCompute(clang::QualType Type) const;
  /// A sanitizer would check arithmetic, which the runtime does not.
  bool checksArithmetic() const { return ChecksArithmetic; }

private:
  struct NodeFacts {
    bool Unfolds = false;
    bool IsCaptured = false;
    bool Captures = false;
    bool PrecedesCapture = false;
    /// It makes an object that would not outlive the capture's block.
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

/// It can overflow, divide by zero or shift too far.
bool isArithmetic(clang::BinaryOperatorKind Kind);
/// An assignment, or `++` or `--`.
bool isStore(const Node &N);
/// \p N stands for an address: it is an array or a structure, or under `&`.
bool isAddress(const Node &N);
/// A string or a function's name, whose value is the same wherever it is taken.
bool isSymbol(const Node &N);
/// The size by which \p N scales an integer that it adds to a pointer. It is 0
/// where there is no pointer, and none where the size is not a constant.
std::optional<uint64_t> elementSize(const Node &N,
                                    const clang::ASTContext &Context);

} // namespace fep

#endif
