// Recognizes a project that builds, but whose code fep cannot measure: C++, and
// programs that start without the C library.

#ifndef FEP_PROJECT_UNMEASURABLE_H
#define FEP_PROJECT_UNMEASURABLE_H

#include "project/MeasuredScope.h"
#include "llvm/Support/Error.h"

namespace fep {

/// Call this when no test has run measured code. Fails with the cause if the
/// build in the workspace \p Root, or the checkout's \p Files, show one.
llvm::Error explainUnmeasurable(const std::string &Root,
                                const MeasuredScope &Files);

/// Warns of each program in the workspace \p Root that has measured code and
/// starts without the C library. The kills of its tests are missed.
void warnOfFreestanding(const std::string &Root);

/// Whether \p Files have C++ to measure, and no C file.
bool isCxxProject(const MeasuredScope &Files);
/// The error for such a project.
llvm::Error cxxIsNotMutated();

} // namespace fep

#endif
