// Clang, in this process, set up as one compilation of the measured program.
//
// It reads measured files as they were stored, and other headers from disk.

#ifndef FEP_EQUIVALENCE_COMPILER_H
#define FEP_EQUIVALENCE_COMPILER_H

#include "equivalence/Form.h"
#include "equivalence/Search.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/Error.h"
#include <memory>

namespace clang {
class CompilerInvocation;
} // namespace clang

namespace fep {

/// Each mutant costs a compilation of its function, so the work grows with the
/// square of its size. Past this many nodes of syntax, it is not done.
inline constexpr size_t MostNodes = 10'000;
/// The same for a function's nodes times its survivors: some tens of seconds.
inline constexpr size_t MostWork = 10'000'000;

/// What the names of a function's copies start with; a number follows.
inline constexpr llvm::StringRef CopyPrefix = "__fep_copy_";

struct Definition {
  /// Bytes of `File`, widened to whole macro calls.
  struct Span {
    unsigned Begin = 0;
    unsigned End = 0;
  };

  std::string Name;
  /// Null, with no spans, unless it starts and ends in one measured file.
  const SourceFile *File = nullptr;
  Span Whole = {};
  Span NameAt = {};
  /// What `__LINE__` is at its start.
  unsigned Line = 0;
  size_t Nodes = 0;
  /// A digest of all the unit's tokens up to its end.
  uint64_t Context = 0;
  Form Original = {};
};

class Compiler {
public:
  /// \p Number is an index into `Program::Compilations`.
  Compiler(const SearchRequest &Request, unsigned Number)
      : Request(Request), Number(Number) {}

  unsigned number() const { return Number; }
  const Compilation &command() const {
    return Request.Subject.Compilations[Number];
  }

  /// Parses all of the unit, and returns its functions. Those in \p Wanted get
  /// their forms. After this, threads may call the rest.
  llvm::Expected<std::vector<Definition>>
  survey(const llvm::StringSet<> &Wanted);

  /// The form of \p Function in the stand-alone rendering of \p M.
  Form compile(const Definition &Function, const Mutant &M) const;

  /// The forms of the \p Count copies of \p Function that its file holds when
  /// it reads \p Text.
  std::vector<Form> compileCopies(const Definition &Function, std::string Text,
                                  size_t Count) const;

private:
  std::vector<Form> formsIn(llvm::ArrayRef<SourceFile> Changed,
                            const std::string &Name, size_t Copies) const;

  const SearchRequest &Request;
  unsigned Number;
  std::shared_ptr<clang::CompilerInvocation> Invocation;
};

} // namespace fep

#endif
