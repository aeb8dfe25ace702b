// Reads the test preset that goes with a configure preset of CMake.
//
// `ctest --preset` cannot serve: it insists on the preset's own build folder,
// and does not tell which variables it sets.

#ifndef FEP_PROJECT_TESTPRESETS_H
#define FEP_PROJECT_TESTPRESETS_H

#include "project/Workspace.h"

namespace fep {

struct TestPreset {
  std::string Name;
  /// `NAME=value` entries, with those of the configure preset.
  std::vector<std::string> Environment;
  /// The options of `ctest` that choose the preset's tests.
  std::vector<std::string> Filter;
};

/// The start of a command that notes the preset which CMake's \p Options name,
/// or "" if they name none.
std::string notingPreset(llvm::StringRef Options);

/// The test preset for the configure preset that is noted in the folder
/// \p Build. Of several, that is the one with the same name or the name
/// `default`. The result is empty if there is no such preset.
TestPreset testPresetOf(const Workspace &In, const std::string &Build);

} // namespace fep

#endif
