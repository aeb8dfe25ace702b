// The tokens that the parser saw, after macro expansion, and where each was
// written. Sites and edits are ranges of these, so macros are no special case.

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
  /// An insertion belongs to the token before it, not to the one after.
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

/// A pragma that must come first in its block. \p Text has single spaces.
bool isFloatingPointPragma(llvm::StringRef Text);
/// A pragma that must come just before a loop.
bool isLoopPragma(llvm::StringRef Text);
/// Where the line at \p Offset ends, with the lines that continue it.
unsigned endOfDirective(llvm::StringRef Text, unsigned Offset);

class Tokens {
public:
  /// Collects all that \p PP lexes from now on.
  explicit Tokens(clang::Preprocessor &PP);
  /// Ends the collection. What follows may be asked only after this.
  void finish();

  const Token &operator[](unsigned Index) const { return All[Index]; }
  unsigned size() const { return All.size(); }
  std::optional<unsigned> indexOf(clang::SourceLocation Loc) const;
  std::optional<TokenRange> rangeOf(clang::SourceRange Range) const;

  /// Pragmas leave no token. This is the text of those just before one.
  llvm::ArrayRef<std::string> pragmasBefore(unsigned Index) const;

  /// It is not from the body of a system macro.
  bool isUsers(unsigned Index) const;
  /// Equal for the copies that a system macro makes of an argument's token.
  /// Empty for any other token.
  std::vector<unsigned> argumentKey(unsigned Index) const;

  /// The token itself, or the outermost macro call that gave it.
  Span spanOf(unsigned Index) const { return Spans[Index]; }
  /// The text of \p Range, in pieces that hold no directive.
  llvm::SmallVector<Span, 1> runsOf(TokenRange Range) const;
  /// \p Range, grown to hold all tokens of the macro calls that it touches.
  TokenRange widened(TokenRange Range) const;
  /// Where a reader finds the token: in a macro's argument, or at its call.
  unsigned offsetOf(unsigned Index) const;
  Location locate(unsigned Index) const;
  Location locate(clang::FileID File, unsigned Offset) const;
  /// Says that the build has copied \p Bytes from \p Offset of \p Origin. They
  /// are located there from now on.
  void addCopy(Span Bytes, clang::FileID Origin, unsigned Offset);
  /// Where \p Bytes were copied from, or else \p Bytes.
  Span originalOf(Span Bytes) const;
  /// How many values of `__COUNTER__` were taken within \p Bytes.
  unsigned countersIn(Span Bytes) const;

  /// The tokens as C, on one line.
  std::string expanded(TokenRange Range) const;
  /// The source's own words for \p Range where it has them, on one line. It
  /// may stop once it has more than \p Most bytes.
  std::string asWritten(TokenRange Range, size_t Most = SIZE_MAX) const;
  /// The tokens in \p Bytes, before expansion.
  struct Spelled {
    unsigned Offset;
    llvm::StringRef Text;
  };
  llvm::ArrayRef<Spelled> spelled(Span Bytes) const;

  llvm::StringRef textOf(clang::FileID File) const;
  /// Absolute, and free of symbolic links.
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
  /// By the file and the end of a copy: its start, and its original.
  std::map<std::pair<clang::FileID, unsigned>, std::pair<unsigned, Span>>
      Copies;
  std::vector<Token> All;
  llvm::DenseMap<clang::SourceLocation, unsigned> Indices;
  std::map<unsigned, std::vector<std::string>> Pragmas;
  /// Where `__COUNTER__` was expanded, in order.
  std::vector<std::pair<clang::FileID, unsigned>> Counters;

  std::vector<Span> Spans;
  /// The tokens that a directive or a change of file comes before.
  std::vector<unsigned> Breaks;
  /// All tokens as C, and where each starts in that.
  std::string Expanded;
  std::vector<size_t> Starts;
  mutable std::vector<std::optional<bool>> IsUsers;
  mutable std::map<clang::FileID, std::vector<Spelled>> SpelledTokens;
};

} // namespace fep

#endif
