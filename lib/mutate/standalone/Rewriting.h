// Edits of expanded tokens as edits of the text that they came from: a macro's
// definition, or an argument of its call.
//
// In `#define MAX(a, b) (a > b ? a : b)` and `MAX(x + 1, y)`, the `>` can be
// rewritten only in the definition, and the `+` only in the call. All of
// `x + 1` can be in both, as that text or as one `a`.

#ifndef FEP_MUTATE_STANDALONE_REWRITING_H
#define FEP_MUTATE_STANDALONE_REWRITING_H

#include "mutate/syntax/Tokens.h"
#include <unordered_map>

namespace fep {

struct Rewrite {
  /// The macro whose definition it edits, or null.
  const Macro *Within = nullptr;
  /// What stands there for the tokens that are shown.
  Span Shown;
  /// Sorted. They keep each line's number.
  std::vector<TextEdit> Edits;
  /// More than one if it edits an argument that a macro repeats.
  unsigned Copies = 1;
};

class Rewriter {
public:
  explicit Rewriter(const Tokens &Stream) : Stream(Stream) {}

  /// All ways to write \p Edits, which are sorted, with the outermost first.
  llvm::SmallVector<Rewrite, 2> rewrites(TokenRange Shown,
                                         llvm::ArrayRef<TokenEdit> Edits) const;
  /// The macros whose expansions hold all of \p Range, in their arguments too.
  llvm::SmallVector<const Macro *, 2> macrosAround(TokenRange Range) const;

  /// For each token of a file or a definition that a macro has brought into the
  /// unit: how often it starts code that is evaluated.
  const std::map<clang::SourceLocation, unsigned> &expansions() const;
  /// The same for the first token of \p Text, wherever that is.
  unsigned copiesOf(Span Text) const;

private:
  /// A token of a file, or of one expansion of a macro's body, that stands for
  /// a token of the stream: it is that token, the parameter that it replaced,
  /// or one end of the call that gave it.
  struct Carrier {
    clang::SourceLocation Loc;
    /// A digest of the parameters whose arguments it lies in, or 0.
    uint64_t Argument = 0;

    bool operator==(const Carrier &) const = default;
  };
  using Carriers = llvm::SmallVector<Carrier, 3>;
  enum class Side : uint8_t { Start, End };

  void collect(Carrier From, Side Which, Carriers &Found) const;
  const Carriers &carriersOf(unsigned Token, Side Which) const;
  /// Those that stand for no token further to that side.
  Carriers boundaries(unsigned Token, Side Which) const;
  /// The offset of a token's side, in the text that \p Scope lies in.
  std::optional<unsigned> offsetIn(Carrier Scope, unsigned Token,
                                   Side Which) const;
  std::optional<Rewrite> rewriteIn(Carrier Scope, TokenRange Shown,
                                   llvm::ArrayRef<TokenEdit> Edits) const;

  const Tokens &Stream;
  mutable std::array<std::unordered_map<unsigned, Carriers>, 2> Known;
  mutable std::optional<std::map<clang::SourceLocation, unsigned>> Counts;
  /// Filled with those, by the location of a carrier that is in an argument.
  mutable std::map<clang::SourceLocation, unsigned> ArgumentCopies;
};

/// Gives \p M the original and the replacement in the words of \p Change, if
/// that changes nothing beside what it shows.
void takeWording(Mutant &M, const Rewrite &Change, const Tokens &Stream);

/// \p Text on one line, without the backslashes that continue its lines.
std::string onOneLine(llvm::StringRef Text);

} // namespace fep

#endif
