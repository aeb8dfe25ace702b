// Traces code that a project's build has generated back to the checkout.
//
// A definition that the build has copied, as into an amalgamation, is found by
// its text. Code that a generator has woven into its own output, such as the
// actions of flex and Bison, is found by `#line` and matched a token at a time.
// A copied function that has lost its comments is also matched a token at a
// time.

#ifndef FEP_MUTATE_STANDALONE_ORIGINS_H
#define FEP_MUTATE_STANDALONE_ORIGINS_H

#include "model/Choice.h"
#include "model/Unit.h"
#include "mutate/standalone/Rewriting.h"

namespace clang {
class ASTContext;
} // namespace clang

namespace fep {

class Origins {
public:
  /// Tells \p Stream of the definitions that are copies.
  Origins(const Choice &Wanted, const clang::ASTContext &Context,
          Tokens &Stream);

  /// Whether \p Bytes are the user's measured code, or were copied from it.
  bool isMeasured(Span Bytes) const;
  /// Whether a generator has put some measured code into \p Bytes.
  bool isWovenInto(Span Bytes) const;
  /// Moves \p Change to the measured file that its text is in or came from.
  /// Returns nothing if there is no such file.
  std::optional<Rewrite> inMeasuredFile(Rewrite Change) const;
  /// The functions that the build has changed as it copied them.
  llvm::ArrayRef<Skip> skips() const { return Skips; }

private:
  /// Text that stands for the same tokens in another file.
  struct Passage {
    Span Bytes;
    clang::FileID Origin;
    /// Map the offset of each token's start, and of its end, to the matching
    /// offset in `Origin`.
    std::map<unsigned, unsigned> Starts = {}, Ends = {};
  };

  bool isMadeByBuild(clang::FileID File) const;
  /// Returns an invalid id if the file cannot be read.
  clang::FileID load(const std::string &Path);
  /// Returns a span with an invalid file if \p Definition does not lie in one
  /// file.
  Span bytesOf(clang::SourceRange Definition) const;
  bool findCopy(Span Bytes);
  void findFunction(Span Bytes, const std::string &Name);
  void findPassages(clang::FileID File);
  Passage match(clang::FileID File, llvm::ArrayRef<Tokens::Spelled> Words,
                clang::FileID Origin, unsigned Offset) const;
  std::optional<Span> originOf(Span Bytes) const;

  const Choice &Wanted;
  Tokens &Stream;
  std::map<std::string, clang::FileID> Loaded;
  /// Where the last copy was found, which is where the next is likely to be.
  std::string LastOrigin;
  std::vector<Passage> Passages;
  std::vector<Skip> Skips;
};

} // namespace fep

#endif
