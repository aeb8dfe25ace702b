// Leads code that a project's build has made back to the checkout.
//
// A definition that the build has copied, as into an amalgamation, is found by
// its text. What a generator has woven into its own code, such as the actions
// of flex and Bison, is found by `#line`, and matched a token at a time. So is
// a function that has lost its comments on the way.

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

  /// \p Bytes are, or were copied from, the user's measured code.
  bool isMeasured(Span Bytes) const;
  /// A generator has put some of such code into \p Bytes.
  bool isWovenInto(Span Bytes) const;
  /// \p Change in the measured file that its text is in or came from, if any.
  std::optional<Rewrite> inMeasuredFile(Rewrite Change) const;
  /// The functions whose copies part from their text.
  llvm::ArrayRef<Skip> skips() const { return Skips; }

private:
  /// Text that stands for the same tokens in another file.
  struct Passage {
    Span Bytes;
    clang::FileID Origin;
    /// By offset, that of the same side of the same token there.
    std::map<unsigned, unsigned> Starts = {}, Ends = {};
  };

  bool isMadeByBuild(clang::FileID File) const;
  /// Invalid if it cannot be read.
  clang::FileID load(const std::string &Path);
  /// Invalid if it does not lie in one file.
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
