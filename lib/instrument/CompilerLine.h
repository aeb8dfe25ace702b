// A compiler's command line, taken apart by Clang's own table of options.

#ifndef FEP_INSTRUMENT_COMPILERLINE_H
#define FEP_INSTRUMENT_COMPILERLINE_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include <string>
#include <vector>

namespace fep {

class CompilerLine {
public:
  /// \p Words do not include the compiler. Response files (`@file`) are read
  /// and expanded, relative to \p Directory.
  CompilerLine(llvm::ArrayRef<std::string> Words, const std::string &Directory);

  enum class Kind : uint8_t {
    /// An option that affects how C is compiled.
    Flag,
    /// A C file.
    Source,
    /// A C++ or assembly file.
    Foreign,
    /// An option that asks for a dependency file, or for a file of diagnostics.
    SideOutput,
    Output,
    /// Another input, or an option that only the driver or the linker reads.
    Other,
  };

  /// What an argument does, where fep must adapt it for Clang.
  enum class Role : uint8_t {
    None,
    /// An input that is a header.
    Header,
    /// `-include`.
    Includes,
    /// `-include-pch`.
    IncludesPrecompiled,
    /// `-Xclang`.
    ForFrontEnd,
    /// `-flto`, in any form.
    OptimizesAtLink,
    /// A flag of GCC's that Clang accepts but does not act on.
    IgnoredByClang,
    /// A flag of one word that Clang does not know, or may know with other
    /// values than GCC.
    MayBeRefused,
  };

  /// An option with its values, or an input.
  struct Argument {
    Kind Is;
    std::vector<std::string> Words;
    /// For a source file, the value of the `-x` option that is in force.
    std::string Language;
    Role Plays = Role::None;
    /// An input's path, or an option's first value.
    std::string Value;

    bool isAssembly() const;
  };

  llvm::ArrayRef<Argument> arguments() const { return Arguments; }
  /// The words of all arguments of one kind.
  std::vector<std::string> words(Kind Wanted) const;

  /// The file that the command writes, if it links.
  const std::string &output() const { return Output; }

  /// Whether the command is well formed, and makes objects, assembly or a
  /// program.
  bool generatesCode() const { return GeneratesCode; }
  /// Whether the command is well formed, and names a file to read.
  bool hasInput() const { return HasInput; }
  /// Whether the command's inputs are all headers, which it precompiles.
  bool precompiles() const { return Precompiles; }
  bool links() const { return Links; }
  bool linksStatically() const { return LinksStatically; }
  /// Whether the command makes a dynamic executable for this machine, with
  /// libc.
  bool linksOrdinaryProgram() const { return LinksOrdinaryProgram; }

private:
  std::vector<Argument> Arguments;
  std::string Output;
  bool GeneratesCode = false;
  bool HasInput = false;
  bool Precompiles = false;
  bool Links = false;
  bool LinksStatically = false;
  bool LinksOrdinaryProgram = false;
};

bool namesCCompiler(llvm::StringRef Word);
bool namesCxxCompiler(llvm::StringRef Word);

} // namespace fep

#endif
