// What `fep show` prints. The first four functions are the command's forms. The
// rest each explain one kind of thing, and are shared by the Show*.cpp files.

#ifndef FEP_REPORT_TEXT_SHOW_H
#define FEP_REPORT_TEXT_SHOW_H

#include "results/ScoredRun.h"
#include "support/Format.h"

namespace fep {

/// Explains whatever \p Id names. It tries tests, statements, lines with
/// mutants, functions, requirements and mutants, in that order.
llvm::Error showNamed(const ScoredRun &Data, const std::string &Id, Format As);
/// Lists the requirements of \p Wanted that are not met in the function or file
/// \p Id, or in the whole program if \p Id is "".
llvm::Error showMissing(const ScoredRun &Data, const Criterion &Wanted,
                        const std::string &Id, Format As);
/// Prints for Graphviz the graph of each function that \p Id names.
llvm::Error showGraphs(const ScoredRun &Data, const std::string &Id);
/// Prints the mutant \p Id as a patch for `git apply`.
llvm::Error showPatch(const Results &Run, const std::string &Id);

llvm::Error showMutant(const ScoredRun &Data, size_t Index, Format As);
/// There are several \p Indices if the statements share a line.
void showStatements(const ScoredRun &Data, llvm::ArrayRef<size_t> Indices,
                    Format As);
llvm::Error showTest(const ScoredRun &Data, size_t Index, Format As);
void showRequirement(const ScoredRun &Data, ComponentRef Which, Format As);
/// Prints the coverage of \p Functions, which the user asked for as \p Name.
void showFunctions(const ScoredRun &Data,
                   llvm::ArrayRef<ComponentRef> Functions,
                   const std::string &Name, Format As);

/// Prints the first few of the mutants \p Indices, a line each. Mutants that
/// compile to the same code share one line.
void listMutants(const ScoredRun &Data, llvm::ArrayRef<size_t> Indices);

} // namespace fep

#endif
