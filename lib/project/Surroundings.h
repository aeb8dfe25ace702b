// Finds the files above a checkout that its build uses, such as
// `../common/util.c`, so that the copy of the checkout can have them too.
//
// It goes by the paths in build files, shell scripts and `#include` lines. Only
// code and build files are copied. Any other file may be private, so its copy
// is just a symbolic link to it.

#ifndef FEP_PROJECT_SURROUNDINGS_H
#define FEP_PROJECT_SURROUNDINGS_H

#include "project/Mirror.h"

namespace fep {

/// Adds the surroundings of \p Checkout to its listing \p Files, by paths that
/// start with `..`. None leads more than \p MostLevels folders up.
void addSurroundings(const std::string &Checkout, const std::string &Store,
                     Listing &Files, size_t MostLevels = SIZE_MAX);

/// The `Layout::Nesting` that makes room for the surroundings in \p Files.
std::string nestingFor(const std::string &Checkout, const Listing &Files);

} // namespace fep

#endif
