// Asks Clang and GCC what they make of flags, by running them.
//
// A list of GCC's flags would be out of date with its next release, and could
// not tell which values of a flag Clang takes. Each answer costs a process, so
// the workspace keeps it.

#ifndef FEP_INSTRUMENT_FLAGQUESTIONS_H
#define FEP_INSTRUMENT_FLAGQUESTIONS_H

#include "llvm/ADT/ArrayRef.h"
#include <cstdint>
#include <string>

namespace fep {

enum class GccAnswer : uint8_t {
  /// GCC refuses the flag, or is not installed.
  Refuses,
  Accepts,
  /// GCC accepts the flag, and predefines other macros with it. So the flag
  /// changes the language or the machine that the program is written for.
  ChangesMacros,
};

class FlagQuestions {
public:
  FlagQuestions(std::string Workspace, std::string Clang)
      : Workspace(std::move(Workspace)), Clang(std::move(Clang)) {}

  /// Whether Clang compiles C with all of \p Flags.
  bool clangAccepts(llvm::ArrayRef<std::string> Flags) const;
  GccAnswer askGcc(const std::string &Flag) const;

private:
  std::string Workspace;
  std::string Clang;
};

/// Makes the file \p Path with \p Text, unless it exists. Other compilers of a
/// parallel build never see a part of it. A failure is ignored, since a test
/// that compiles may be unable to write there.
void leaveOnce(const std::string &Path, const std::string &Text);

} // namespace fep

#endif
