// A rule's view of one node of the syntax tree, which may become a site of the
// schema: what is there, and the ways to replace it. A replacement makes no
// mutant if C would reject its type in the node's place.

#ifndef FEP_MUTATE_OPERATORS_SITE_H
#define FEP_MUTATE_OPERATORS_SITE_H

#include "mutate/operators/Mutation.h"
#include "mutate/syntax/FunctionContext.h"

namespace fep {

/// Proteum's classes of variable. A parameter written `a[]` is an array.
enum class Shape : uint8_t { Scalar, Array, Pointer, Structure, Other };

Shape shapeOf(clang::QualType Written);
/// The type of a variable as it was declared, before an array parameter became
/// a pointer.
clang::QualType writtenType(const clang::VarDecl &Variable);
clang::QualType writtenType(const Node &Expression);

/// Puts text around \p Range, outside whatever \p Edits already insert there.
void surround(TokenRange Range, std::string Before, std::string After,
              std::vector<TokenEdit> &Edits);

class Site {
public:
  Site(const Node &N, const FunctionContext &Around, std::vector<Change> &Out,
       const MutantSink &Sink, const FunctionInterface *Seen)
      : N(N), Around(Around), Out(Out), Sink(Sink), Seen(Seen) {}

  /// The site of \p Other, for a rule that changes a node other than its own.
  Site at(const Node &Other) const { return {Other, Around, Out, Sink, Seen}; }

  const Node &node() const { return N; }
  const FunctionContext &around() const { return Around; }
  /// Only for an interface operator.
  const Components &components() const { return Seen->Parts; }
  const Tokens &tokens() const { return Around.Stream; }
  const clang::ASTContext &context() const { return Around.Context; }
  clang::QualType type() const { return valueType(N.expr().getType()); }
  /// The text of \p Range as the source spells it, for reports.
  std::string shown(TokenRange Range) const;

  template <typename T> bool is() const { return N.is<T>(); }
  bool isStatement() const { return N.Use == Role::Statement; }
  bool isLoop() const { return fep::isLoop(N); }
  bool hasCondition() const { return N.condition(); }
  bool isOneOf(llvm::ArrayRef<clang::BinaryOperatorKind> Family) const;
  bool isReference() const { return fep::isReference(N); }
  bool refersTo(Shape Wanted) const {
    return isReference() && shapeOf(writtenType(N)) == Wanted;
  }
  /// Whether the node is a scalar reference that is only read.
  bool isScalarRead() const { return refersTo(Shape::Scalar) && !N.isPlace(); }
  bool isScalarVariable() const {
    return refersTo(Shape::Scalar) && is<clang::DeclRefExpr>();
  }
  bool isElement() const {
    return refersTo(Shape::Scalar) && !is<clang::DeclRefExpr>();
  }
  bool isConstant() const { return fep::isConstant(N); }
  /// Whether the node is a constant, a null pointer or a string.
  bool isLiteral() const;
  /// Whether the node is a scalar whose value is used.
  bool isNumber() const;
  /// Whether the node is a number that is neither constant nor a truth value.
  bool isComputedNumber() const;

  /// Adds the mutant in which \p Edits turn the node into an expression of
  /// \p Type, unless that type does not fit there. Reports say that the tokens
  /// \p Shown, by default the node's, become \p Replacement.
  void addExpression(clang::QualType Type, std::vector<TokenEdit> Edits,
                     std::string Replacement, Meaning Means,
                     std::optional<TokenRange> Shown = std::nullopt);
  /// Adds the mutant that replaces the statement by \p Code, or deletes it if
  /// \p Code is empty. If \p Code has expanded macros, \p Written is its text
  /// before the expansion, for reports.
  void replaceStatement(llvm::StringRef Code, llvm::StringRef Written = "",
                        std::optional<Meaning> Means = std::nullopt);
  void add(Change C) { Out.push_back(std::move(C)); }
  void skip(std::string Reason) const {
    Sink.Skip(N.Range.Begin, std::move(Reason));
  }

private:
  const Node &N;
  const FunctionContext &Around;
  std::vector<Change> &Out;
  const MutantSink &Sink;
  const FunctionInterface *Seen;
};

} // namespace fep

#endif
