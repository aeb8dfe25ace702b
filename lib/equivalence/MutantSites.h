// Finds the compiled functions that a mutant changes. A function in a header,
// or in a file that several programs include, is compiled many times.

#ifndef FEP_EQUIVALENCE_MUTANTSITES_H
#define FEP_EQUIVALENCE_MUTANTSITES_H

#include "equivalence/Compiler.h"
#include "llvm/Support/ThreadPool.h"
#include <map>
#include <set>

namespace fep {

struct SurveyedUnit {
  Compiler Clang;
  /// Unset if the unit could not be read.
  std::optional<std::vector<Definition>> Functions = {};
  std::string Problem = "the compiler crashed";
};

/// A function as one compilation has it.
using Site = std::pair<const SurveyedUnit *, const Definition *>;

/// Runs \p Work so that a crash of the compiler does not cost the user a whole
/// run. The stack is large because long chains of operations recurse deeply.
void runGuarded(llvm::function_ref<void()> Work);

class MutantSites {
public:
  /// \p Possible are the indices of all the mutants that may be asked about.
  /// \p Request must outlive this object.
  MutantSites(const SearchRequest &Request, llvm::ArrayRef<size_t> Possible);

  /// Parses the units that \p Candidates are the first to change.
  void survey(llvm::ArrayRef<size_t> Candidates,
              llvm::DefaultThreadPool &Threads);

  /// The compilations of \p M's function that \p M changes. The list is empty
  /// if \p M changes anything outside its function in any unit, or cannot be
  /// compared.
  std::vector<Site> of(const Mutant &M);

  /// By the index of their compilation.
  std::map<size_t, SurveyedUnit> Units;
  /// The names of the functions that are too large to be compared.
  std::set<std::string> TooLarge;

private:
  const SearchRequest &Request;
  /// The functions that may have a candidate.
  llvm::StringSet<> Wanted;
};

} // namespace fep

#endif
