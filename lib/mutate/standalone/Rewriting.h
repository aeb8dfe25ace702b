// Turns edits of expanded tokens into edits of the text that the tokens came
// from: a macro's definition, or an argument of its call.
//
// In `#define MAX(a, b) (a > b ? a : b)` and `MAX(x + 1, y)`, the `>` can be
// rewritten only in the definition, and the `+` only in the call. The whole of
// `x + 1` can be rewritten in either: as that text in the call, or as one `a`
// in the definition.

#ifndef FEP_MUTATE_STANDALONE_REWRITING_H
#define FEP_MUTATE_STANDALONE_REWRITING_H

#include "mutate/syntax/Tokens.h"
#include <unordered_map>

namespace fep {

struct Rewrite {
  /// The macro whose definition is edited, or null if none is.
  const Macro *Within = nullptr;
  /// The bytes of the edited text that correspond to the shown tokens.
  Span Shown;
  /// The edits are sorted, and keep each line's number.
  std::vector<TextEdit> Edits;
  /// More than one if the rewrite edits an argument that a macro repeats.
  unsigned Copies = 1;
};

class Rewriter {
public:
  explicit Rewriter(const Tokens &Stream) : Stream(Stream) {}

  /// Returns every way to write the sorted \p Edits in the source, outermost
  /// first.
  llvm::SmallVector<Rewrite, 2> rewrites(TokenRange Shown,
                                         llvm::ArrayRef<TokenEdit> Edits) const;
  /// The macros whose expansions hold all of \p Range, in their arguments too.
  llvm::SmallVector<const Macro *, 2> macrosAround(TokenRange Range) const;

  /// For each token that a macro has brought into the unit, by where it is
  /// spelled: how many of its copies start code that is evaluated.
  const std::map<clang::SourceLocation, unsigned> &expansions() const;
  /// The count of `expansions` for the first token of \p Text, or 1 if no macro
  /// brought that token in.
  unsigned copiesOf(Span Text) const;

private:
  /// A written token that stands for a token of the stream. It lies in a file,
  /// or in one expansion of a macro's body. It is the stream's token itself,
  /// the parameter that the token replaced, or one end of the macro call that
  /// produced the token.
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
  /// The carriers of \p Token that do not also carry its neighbour on the side
  /// \p Which.
  Carriers boundaries(unsigned Token, Side Which) const;
  /// The offset of the start or end of \p Token, in the text that \p Scope lies
  /// in.
  std::optional<unsigned> offsetIn(Carrier Scope, unsigned Token,
                                   Side Which) const;
  std::optional<Rewrite> rewriteIn(Carrier Scope, TokenRange Shown,
                                   llvm::ArrayRef<TokenEdit> Edits) const;

  const Tokens &Stream;
  mutable std::array<std::unordered_map<unsigned, Carriers>, 2> Known;
  mutable std::optional<std::map<clang::SourceLocation, unsigned>> Counts;
  /// How many copies there are of each carrier that lies in an argument, by its
  /// location. `expansions` fills this in along with `Counts`.
  mutable std::map<clang::SourceLocation, unsigned> ArgumentCopies;
};

/// Sets the original and the replacement of \p M from the text of \p Change.
/// Does nothing if \p Change has edits outside the bytes that it shows.
void takeWording(Mutant &M, const Rewrite &Change, const Tokens &Stream);

/// \p Text on one line, without the backslashes that continue its lines.
std::string onOneLine(llvm::StringRef Text);

} // namespace fep

#endif
