// The languages of a program's files. Only C is mutated; the others go to the
// compiler as they are.

#ifndef FEP_MODEL_LANGUAGE_H
#define FEP_MODEL_LANGUAGE_H

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/Path.h"

namespace fep {

enum class Language : uint8_t { C, Cxx, Assembly, Other };

/// The language of a file, as Clang tells it from the file's name.
inline Language languageOf(llvm::StringRef Path) {
  return llvm::StringSwitch<Language>(llvm::sys::path::extension(Path))
      .Case(".c", Language::C)
      .Cases(".cc", ".cp", ".cpp", ".cxx", ".c++", Language::Cxx)
      .Cases(".C", ".CC", ".CPP", ".CXX", ".C++", Language::Cxx)
      .Cases(".s", ".S", ".asm", Language::Assembly)
      .Default(Language::Other);
}

inline bool isPassedThrough(Language L) {
  return L == Language::Cxx || L == Language::Assembly;
}

/// Whether \p Path names a C or C++ file, or a header of either.
inline bool isSourceCode(llvm::StringRef Path) {
  return llvm::is_contained({".c", ".h", ".cc", ".cpp", ".cxx", ".hpp"},
                            llvm::sys::path::extension(Path));
}

/// Whether \p Path names a file that holds C for a generator, such as flex or
/// Bison, to copy into its output.
inline bool isGrammar(llvm::StringRef Path) {
  return llvm::is_contained(
      {".l", ".lex", ".y", ".re", ".rl", ".leg", ".peg", ".gperf"},
      llvm::sys::path::extension(Path));
}

/// Whether the file is a project's copy of `fep.h`.
inline bool isCaseHeader(llvm::StringRef Path, llvm::StringRef Text) {
  return llvm::sys::path::filename(Path) == "fep.h" &&
         Text.contains("__fep_case_begin");
}

/// The flag that a C compiler needs in order to link C++ objects.
inline constexpr const char *CxxLibrary = "-lstdc++";

/// An object made from C++ names its source file in a symbol, but one made from
/// assembly does not. So `fep-instrument` defines a symbol: this prefix,
/// followed by the file's name in hexadecimal.
inline constexpr llvm::StringRef AssemblySymbol = "__fep_assembly_";

} // namespace fep

#endif
