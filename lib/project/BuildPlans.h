// The ways in which a checkout might be built: by which system, from which
// folder, and with which of CMake's presets.

#ifndef FEP_PROJECT_BUILDPLANS_H
#define FEP_PROJECT_BUILDPLANS_H

#include "project/BuildSystems.h"
#include "project/Config.h"

namespace fep {

struct BuildPlan {
  const BuildSystem *System = nullptr;
  /// See `Layout::Subfolder`.
  std::string Subfolder = {};
  /// The name of one of CMake's configure presets, or "".
  std::string Preset = {};

  /// Such as "make", or "cmake (build/cmake, preset default)".
  std::string label() const;
  /// The name of the build's log, which differs from plan to plan.
  std::string logName() const;
  /// The options for the configure step that come before the user's.
  std::vector<std::string> options() const;
};

/// The plans for \p Checkout, in the order in which to try them. Fails if there
/// is none.
llvm::Expected<std::vector<BuildPlan>> plansFor(const std::string &Checkout,
                                                const Config &Settings);

} // namespace fep

#endif
