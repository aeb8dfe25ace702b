// The languages of a program's files. Only C is mutated; the others go to the
// compiler as they are.

#ifndef FEP_MODEL_LANGUAGE_H
#define FEP_MODEL_LANGUAGE_H

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/Path.h"

namespace fep {

enum class Language : uint8_t { C, Cxx, Assembly, Other };

/// As Clang tells it from the file's name.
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

/// It is C or C++, or a header of either.
inline bool isSourceCode(llvm::StringRef Path) {
  return llvm::is_contained({".c", ".h", ".cc", ".cpp", ".cxx", ".hpp"},
                            llvm::sys::path::extension(Path));
}

/// It holds C for a generator, such as flex or Bison, to put into its output.
inline bool isGrammar(llvm::StringRef Path) {
  return llvm::is_contained(
      {".l", ".lex", ".y", ".re", ".rl", ".leg", ".peg", ".gperf"},
      llvm::sys::path::extension(Path));
}

/// It is a project's copy of `fep.h`.
inline bool isCaseHeader(llvm::StringRef Path, llvm::StringRef Text) {
  return llvm::sys::path::filename(Path) == "fep.h" &&
         Text.contains("__fep_case_begin");
}

/// What a C compiler's link needs for C++ objects.
inline constexpr const char *CxxLibrary = "-lstdc++";

/// An object names its C++ file in a symbol, but not its assembly file. So
/// `fep-instrument` defines one: this, then the file's name in hexadecimal.
inline constexpr llvm::StringRef AssemblySymbol = "__fep_assembly_";

} // namespace fep

#endif
