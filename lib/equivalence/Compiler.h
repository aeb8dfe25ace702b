// Runs Clang inside this process, set up as one compilation of the measured
// program.
//
// Measured files are read as they were stored, and other headers from disk.

#ifndef FEP_EQUIVALENCE_COMPILER_H
#define FEP_EQUIVALENCE_COMPILER_H

#include "equivalence/Optimize.h"
#include "equivalence/Search.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/Error.h"
#include <memory>

namespace clang {
class CompilerInvocation;
} // namespace clang

namespace fep {

/// Each mutant costs a compilation of its function, so the work grows with the
/// square of the function's size. A function with more syntax nodes than this
/// is not searched.
inline constexpr size_t MostNodes = 10'000;
/// The limit on a function's nodes times its survivors. That much work takes
/// some tens of seconds.
inline constexpr size_t MostWork = 10'000'000;

/// Each copy of a function is named by this prefix and a number.
inline constexpr llvm::StringRef CopyPrefix = "__fep_copy_";

struct Definition {
  /// Bytes of `File`, widened to whole macro calls.
  struct Span {
    unsigned Begin = 0;
    unsigned End = 0;
  };

  std::string Name;
  /// Null, and the spans are empty, unless the function starts and ends in one
  /// measured file.
  const SourceFile *File = nullptr;
  Span Whole = {};
  Span NameAt = {};
  /// The value of `__LINE__` at the function's start.
  unsigned Line = 0;
  size_t Nodes = 0;
  /// A digest of all the unit's tokens up to the function's end.
  uint64_t Context = 0;
  Form Original = {};
};

/// A stretch of consecutively numbered copies of one function.
struct CopiedFunction {
  const Definition *Function;
  size_t Count;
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

  /// Parses the whole unit, and returns its functions. Those named in \p Wanted
  /// get their `Original` forms. After this, several threads may call the other
  /// methods at the same time.
  llvm::Expected<std::vector<Definition>>
  survey(const llvm::StringSet<> &Wanted);

  /// The form of \p Function in the stand-alone rendering of \p M.
  Form compile(const Definition &Function, const Mutant &M) const;

  /// Compiles \p Text in place of the file of the functions \p Copied. Returns
  /// the forms of each function's copies, or nothing if they do not compile.
  std::vector<std::vector<Form>>
  compileCopies(llvm::ArrayRef<CopiedFunction> Copied, std::string Text,
                PinnedReader OnPinned) const;

private:
  const SearchRequest &Request;
  unsigned Number;
  std::shared_ptr<clang::CompilerInvocation> Invocation;
};

} // namespace fep

#endif
