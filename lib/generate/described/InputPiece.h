// A part of a test: what one choice of a specification, or one node of a
// profile, adds to it.

#ifndef FEP_GENERATE_DESCRIBED_INPUTPIECE_H
#define FEP_GENERATE_DESCRIBED_INPUTPIECE_H

#include "generate/search/Input.h"
#include "llvm/ADT/STLExtras.h"

namespace fep {

struct InputPiece {
  std::vector<std::string> Arguments;
  /// Bytes of standard input.
  std::string Bytes;

  void append(const InputPiece &Next) {
    llvm::append_range(Arguments, Next.Arguments);
    Bytes += Next.Bytes;
  }
  bool empty() const { return Arguments.empty() && Bytes.empty(); }

  Input asInput() const {
    Input Made;
    for (const std::string &Word : Arguments)
      Made.Parts.push_back({InputPart::Argument, Word});
    Made.Parts.push_back({InputPart::StandardInput, Bytes});
    return Made;
  }

  /// Whether a line of a pool can hold \p Word.
  static bool isArgument(llvm::StringRef Word) {
    return llvm::all_of(Word,
                        [](char Byte) { return InputPart().canHold(Byte); });
  }

  auto operator<=>(const InputPiece &) const = default;
};

} // namespace fep

#endif
