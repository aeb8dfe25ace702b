// What a search varies: the arguments of a pool's test, the files that those
// name, and its standard input.

#ifndef FEP_GENERATE_SEARCH_INPUT_H
#define FEP_GENERATE_SEARCH_INPUT_H

#include "model/Program.h"
#include "model/Test.h"
#include "llvm/Support/Error.h"

namespace fep {

struct InputPart {
  enum Role : uint8_t {
    Argument,
    /// An argument that names a file. The bytes are the file's.
    File,
    StandardInput,
  };

  Role Is = Argument;
  std::string Bytes;
  /// For a file, the end of its name, such as `.json`.
  std::string Extension = {};

  /// A line of a pool can hold no NUL and no line end.
  bool canHold(char Byte) const {
    return Is != Argument || (Byte != '\0' && Byte != '\n' && Byte != '\r');
  }

  void serialize(auto &Archive) { Archive(Is, Bytes, Extension); }
  auto operator<=>(const InputPart &) const = default;
};

struct Input {
  /// Standard input comes last, if there is any.
  std::vector<InputPart> Parts;

  /// The bytes of all parts, and one more for each part.
  size_t size() const;

  void serialize(auto &Archive) { Archive(Parts); }
  auto operator<=>(const Input &) const = default;
};

/// A test with more bytes than this is not varied.
inline constexpr size_t MostInputBytes = size_t{1} << 20;

/// The inputs of those \p Tests that are small enough. If some test has a
/// standard input, or the text of \p Files may read it, each result has one.
std::vector<Input> inputsOf(llvm::ArrayRef<Test> Tests,
                            const std::string &WorkFolder,
                            llvm::ArrayRef<SourceFile> Files);

/// A folder for the files of inputs.
struct InputFolder {
  /// The folder's absolute path, and the path by which tests name it.
  std::string Path, Name;

  /// The name of the file for \p Part. It follows from the part's bytes.
  static std::string fileOf(const InputPart &Part);
  /// Writes the files of \p Given, and returns its test, which has no name.
  llvm::Expected<Test> place(const Input &Given) const;
};

} // namespace fep

#endif
