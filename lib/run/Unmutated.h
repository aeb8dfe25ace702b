// Finds the C++ and assembly files of a program that is already built.

#ifndef FEP_RUN_UNMUTATED_H
#define FEP_RUN_UNMUTATED_H

#include <string>
#include <vector>

namespace fep {

/// Their names, sorted and without folders. They come from the symbol table, so
/// a script or a stripped program has none.
std::vector<std::string> unmutatedFilesOf(const std::string &Executable);

} // namespace fep

#endif
