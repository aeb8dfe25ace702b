// Decides what counts as a variable for data flow. docs/coverage.md gives the
// rules.
//
// A *place* is a declared variable, a field of a place, or what a place points
// to. An array and its elements are one place, and so are a union and its
// members. A declared place always counts as a variable. Any other place counts
// as one if the function assigns it.

#ifndef FEP_MUTATE_COVERAGE_PLACES_H
#define FEP_MUTATE_COVERAGE_PLACES_H

#include "mutate/syntax/Tokens.h"
#include "clang/AST/Expr.h"

namespace fep {

class Places {
public:
  struct Found {
    unsigned Place;
    /// The token that names the declared variable from which the place starts.
    unsigned Token;
    bool IsElement = false;
    bool IsInUnion = false;
    /// The address came from `&` or from an array, and not from the value of a
    /// pointer.
    bool IsDirect = false;
  };

  explicit Places(const Tokens &Stream) : Stream(Stream) {}

  /// The place of \p Variable. Returns nothing for a constant, and for a
  /// variable of the system's headers.
  std::optional<Found> declared(const clang::VarDecl &Variable);
  std::optional<Found> ofLvalue(const clang::Expr *E);
  /// The place that \p Pointer points to.
  std::optional<Found> targetOf(const clang::Expr *Pointer);

  void setAssigned(unsigned Place) { All[Place].IsVariable = true; }
  /// The variables that a read of \p Place uses. Call `setAssigned` for all
  /// assignments first.
  llvm::SmallVector<unsigned, 1> usedBy(unsigned Place) const;
  llvm::SmallVector<unsigned, 1> definedBy(unsigned Place) const;

  /// The place's name in C, such as `n`, `s.len`, `*p`, `p->next` or `a[].x`.
  const std::string &nameOf(unsigned Place) const { return All[Place].Name; }
  /// The place's name, with a number that tells it from other places of that
  /// name.
  std::string keyOf(unsigned Place) const;
  /// The declared places, in the order in which they were met.
  auto roots() const { return llvm::ArrayRef(Roots); }

private:
  struct Facts {
    std::string Name;
    unsigned Rank;
    std::optional<unsigned> Parent;
    bool IsPointee = false;
    bool IsVariable = false;
    std::vector<unsigned> Children = {};
  };

  /// \p By is a variable, a field, or null for what \p Parent points to.
  unsigned intern(std::optional<unsigned> Parent, const clang::Decl *By,
                  const std::string &Name);
  std::optional<Found> pointee(std::optional<Found> Pointer);
  std::optional<Found> member(const clang::MemberExpr &Member);
  void addWithin(unsigned Place, bool FollowsPointers,
                 llvm::SmallVectorImpl<unsigned> &Variables) const;

  const Tokens &Stream;
  std::vector<Facts> All;
  std::map<std::pair<std::optional<unsigned>, const clang::Decl *>, unsigned>
      Known;
  llvm::StringMap<unsigned> Ranks;
  std::vector<std::pair<const clang::VarDecl *, unsigned>> Roots;
};

} // namespace fep

#endif
