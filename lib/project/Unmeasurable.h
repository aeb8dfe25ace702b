// Recognizes a project that builds, but whose code fep cannot measure: C++, and
// programs that start without the C library.

#ifndef FEP_PROJECT_UNMEASURABLE_H
#define FEP_PROJECT_UNMEASURABLE_H

#include "project/MeasuredScope.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"

namespace fep {

/// Call this when no test has run measured code. Fails with the cause if the
/// build in the workspace \p Root, or the checkout's \p Files, show one.
llvm::Error explainUnmeasurable(const std::string &Root,
                                const MeasuredScope &Files);

/// Whether the file at \p Path is a program that has measured code and starts
/// without the C library. No mutant can be switched on in it.
bool isFreestanding(const std::string &Path);
/// The paths of such programs below \p Root.
std::vector<std::string> freestandingBelow(const std::string &Root);
/// The error for such programs at \p Paths, with \p Notes after the remedy.
llvm::Error cannotMeasureFreestanding(llvm::ArrayRef<std::string> Paths,
                                      std::vector<std::string> Notes = {});

/// Whether \p Files have C++ to measure, and no C file.
bool isCxxProject(const MeasuredScope &Files);
/// The error for such a project.
llvm::Error cxxIsNotMutated();

} // namespace fep

#endif
