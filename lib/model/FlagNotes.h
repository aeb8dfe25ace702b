// What a project's workspace shares with `fep-instrument`, which adapts GCC's
// flags to Clang there and leaves a note of each flag that it changes.

#ifndef FEP_MODEL_FLAGNOTES_H
#define FEP_MODEL_FLAGNOTES_H

namespace fep {

/// Names the workspace in which the compiler is called. Flags are adapted only
/// if it is set.
inline constexpr const char *WorkspaceVariable = "FEP_COMPILES_IN";
/// The name by which the build called GCC, such as `gcc-12`, if it did.
inline constexpr const char *GccNameVariable = "FEP_GCC_NAME";
/// Is set while the build system probes the compiler.
inline constexpr const char *ConfiguringVariable = "FEP_CONFIGURING";

/// The folder of a workspace that holds the two folders below.
inline constexpr const char *FlagsFolder = "flags";
/// Has a file for each changed flag. The file's first line is the flag. The
/// rest is what took its place, and is empty if the flag was left out.
inline constexpr const char *ChangedFlagsFolder = "flags/changed";
/// Holds what the compilers have said of flags, so that each is asked once.
inline constexpr const char *FlagAnswersFolder = "flags/answers";

/// `fep-instrument --plain CLANG ARG...` adapts the arguments as usual, and
/// then runs CLANG on them with no mutants.
inline constexpr const char *PlainOption = "--plain";

} // namespace fep

#endif
