// Ties a mutant of a callee to one call.
//
// The call sets a thread's *token* to its number, after its arguments have made
// their own calls. The callee takes the token on entry, and keeps it in a local
// variable. It hands it on where it calls itself. So a `longjmp` leaves nothing
// set, and in `f(f(x))` each activation serves its own call.

#ifndef FEP_MUTATE_OPERATORS_CALLS_H
#define FEP_MUTATE_OPERATORS_CALLS_H

#include "mutate/syntax/Syntax.h"
#include <map>

namespace fep {

inline constexpr llvm::StringLiteral
    TokenDeclaration = "__thread volatile unsigned __fep_call;",
    TokenTaking = "const unsigned __fep_served = ({ unsigned __fep_own = "
                  "__fep_call; __fep_call = 0; __fep_own; });";

/// A call by name of a function that the same file defines.
struct CallSite {
  /// The number that stands for all calls that set no token, as those in other
  /// files. It has no `Call` and no `Caller`.
  static constexpr unsigned Elsewhere = UINT32_MAX;

  const clang::CallExpr *Call = nullptr;
  const clang::FunctionDecl *Caller = nullptr;
  /// Unique in the unit, from 1. It is 0 where a function calls itself.
  unsigned Number;
  /// How many earlier calls of the same callee the caller has.
  unsigned Rank = 0;
  TokenRange Range;
  /// The last argument that makes a call, if any.
  const clang::Expr *LastCalling = nullptr;
  TokenRange RangeOfLast = {};

  std::string callerName() const;
  /// The expression that sets the token.
  std::string setting() const;
  /// The expression that holds if the callee serves the call \p Number.
  static std::string served(unsigned Number);
};

class CallSites {
public:
  /// Adds the calls that \p Caller makes, and those from elsewhere if it may
  /// have any.
  void add(const Function &Caller, const Tokens &Stream);
  /// Empty unless another function calls \p Callee.
  llvm::ArrayRef<CallSite> of(const clang::FunctionDecl &Callee) const;
  /// Null unless \p N is one of the calls that `of` gives.
  const CallSite *at(const Node &N) const;

private:
  bool servesOtherFiles(const clang::FunctionDecl &Defined);

  std::map<clang::FileID, bool> HasMain;
  std::map<const clang::FunctionDecl *, std::vector<CallSite>> ByCallee;
  unsigned Count = 0;
};

/// The whole expression that \p N is a part of.
const Node &wholeExpressionOf(const Node &N);
/// Proteum/IM leaves declarations alone.
bool isInDeclaration(const Node &N);

/// \p Edits of the node \p At, with those that hand the token on at the
/// recursive ones among \p Sites. The result is sorted.
std::vector<TokenEdit> handingOn(std::vector<TokenEdit> Edits, const Node &At,
                                 llvm::ArrayRef<CallSite> Sites);

/// The stand-alone edits that make the \p Edits of \p At in \p Callee act only
/// for the call \p Chosen, which is one of \p Sites.
std::vector<TokenEdit> tiedEdits(std::vector<TokenEdit> Edits, const Node &At,
                                 const Function &Callee, const CallSite &Chosen,
                                 llvm::ArrayRef<CallSite> Sites,
                                 const Tokens &Stream);

} // namespace fep

#endif
