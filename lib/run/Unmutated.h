// Finds the C++ and assembly files of a program that is already built.

#ifndef FEP_RUN_UNMUTATED_H
#define FEP_RUN_UNMUTATED_H

#include <string>
#include <vector>

namespace fep {

/// Returns the files' names, sorted and without folders. The names come from
/// the symbol table, so a script or a stripped program gives none.
std::vector<std::string> unmutatedFilesOf(const std::string &Executable);

} // namespace fep

#endif
