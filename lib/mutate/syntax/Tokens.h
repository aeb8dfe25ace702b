// The tokens that the parser saw, after macro expansion, and where each was
// written. Sites and edits are ranges of these tokens, so macros are no special
// case.

#ifndef FEP_MUTATE_SYNTAX_TOKENS_H
#define FEP_MUTATE_SYNTAX_TOKENS_H

#include "model/Program.h"
#include "mutate/syntax/Macros.h"
#include "clang/Basic/SourceLocation.h"
#include "clang/Basic/TokenKinds.h"
#include "llvm/ADT/DenseMap.h"
#include <map>

namespace clang {
class IdentifierInfo;
class Preprocessor;
class SourceManager;
} // namespace clang

namespace fep {

struct TokenRange {
  unsigned Begin = 0;
  unsigned End = 0;

  bool contains(TokenRange Other) const {
    return Begin <= Other.Begin && Other.End <= End;
  }
};

/// Replaces tokens by text. An empty range inserts it.
struct TokenEdit {
  TokenRange Range;
  std::string Text;
  /// For an insertion: it is attached to the token before it, and not to the
  /// one after.
  bool Trails = false;
};

struct Token {
  clang::SourceLocation Loc;
  clang::tok::TokenKind Kind;
  std::string Text;
};

/// Bytes of one inclusion of a file.
struct Span {
  clang::FileID File;
  unsigned Begin = 0;
  unsigned End = 0;
};

/// Whether the pragma \p Text is a floating-point one, which must come first in
/// its block. The words of \p Text are separated by single spaces.
bool isFloatingPointPragma(llvm::StringRef Text);
/// Whether the pragma \p Text must come just before a loop.
bool isLoopPragma(llvm::StringRef Text);
/// The offset at which the line at \p Offset ends, including any lines that
/// backslashes join to it.
unsigned endOfDirective(llvm::StringRef Text, unsigned Offset);

class Tokens {
public:
  /// Collects all that \p PP lexes from now on.
  explicit Tokens(clang::Preprocessor &PP);
  /// Ends the collection. The methods below may be called only after this.
  void finish();

  const Token &operator[](unsigned Index) const { return All[Index]; }
  unsigned size() const { return All.size(); }
  std::optional<unsigned> indexOf(clang::SourceLocation Loc) const;
  std::optional<TokenRange> rangeOf(clang::SourceRange Range) const;

  /// The text of the pragmas just before the token \p Index. Pragmas leave no
  /// tokens of their own.
  llvm::ArrayRef<std::string> pragmasBefore(unsigned Index) const;

  /// Whether the user wrote the token: it does not come from the body of a
  /// system macro.
  bool isUsers(unsigned Index) const;
  /// A system macro may copy its argument several times. Returns a key that is
  /// equal for all copies of one token of the argument, and empty for any other
  /// token.
  std::vector<unsigned> argumentKey(unsigned Index) const;

  /// The bytes of the token itself, or of the outermost macro call that
  /// produced it.
  Span spanOf(unsigned Index) const { return Spans[Index]; }
  /// The bytes of \p Range, split into pieces that hold no directive.
  llvm::SmallVector<Span, 1> runsOf(TokenRange Range) const;
  /// \p Range, grown to hold all tokens of the macro calls that it touches.
  TokenRange widened(TokenRange Range) const;
  /// The offset at which a reader finds the token. For a token from a macro,
  /// that is in the macro's argument or at its call.
  unsigned offsetOf(unsigned Index) const;
  Location locate(unsigned Index) const;
  Location locate(clang::FileID File, unsigned Offset) const;
  /// Records that the build copied \p Bytes from \p Offset of \p Origin. From
  /// now on, `locate` gives their place in \p Origin.
  void addCopy(Span Bytes, clang::FileID Origin, unsigned Offset);
  /// Returns where \p Bytes were copied from, or \p Bytes if they are no copy.
  Span originalOf(Span Bytes) const;
  /// How many values of `__COUNTER__` were taken within \p Bytes.
  unsigned countersIn(Span Bytes) const;

  /// The tokens as C, on one line.
  std::string expanded(TokenRange Range) const;
  /// The text of \p Range on one line, as the source spells it if possible, and
  /// otherwise expanded. The text may be cut off once it has more than \p Most
  /// bytes.
  std::string asWritten(TokenRange Range, size_t Most = SIZE_MAX) const;
  /// The tokens in \p Bytes, before expansion.
  struct Spelled {
    unsigned Offset;
    llvm::StringRef Text;
  };
  llvm::ArrayRef<Spelled> spelled(Span Bytes) const;

  llvm::StringRef textOf(clang::FileID File) const;
  /// The file's path, absolute and free of symbolic links.
  llvm::StringRef pathOf(clang::FileID File) const;
  const Macros &macros() const { return Defined; }
  clang::Preprocessor &preprocessor() const { return PP; }
  const clang::SourceManager &sources() const { return SM; }

private:
  class Listener;

  Span measure(unsigned Index) const;
  llvm::StringRef expandedText(TokenRange Range) const;

  clang::Preprocessor &PP;
  const clang::SourceManager &SM;
  Macros Defined;
  /// Maps the file and end offset of each copy to its start offset and its
  /// original.
  std::map<std::pair<clang::FileID, unsigned>, std::pair<unsigned, Span>>
      Copies;
  std::vector<Token> All;
  llvm::DenseMap<clang::SourceLocation, unsigned> Indices;
  std::map<unsigned, std::vector<std::string>> Pragmas;
  /// Where `__COUNTER__` was expanded, in order.
  std::vector<std::pair<clang::FileID, unsigned>> Counters;

  std::vector<Span> Spans;
  /// The indices of the tokens that follow a directive or a change of file.
  std::vector<unsigned> Breaks;
  /// All tokens as one C text, and the offset of each token in that text.
  std::string Expanded;
  std::vector<size_t> Starts;
  mutable std::vector<std::optional<bool>> IsUsers;
  mutable std::map<clang::FileID, std::vector<Spelled>> SpelledTokens;
};

} // namespace fep

#endif
