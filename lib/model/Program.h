// What is measured: source files, their components and their mutants.
//
// These are plain values that outlive the parse. Text holds the source's own
// bytes, which need not be UTF-8.

#ifndef FEP_MODEL_PROGRAM_H
#define FEP_MODEL_PROGRAM_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace fep {

/// A physical position, whatever `#line` says. Both numbers start at 1, and
/// columns count bytes.
struct Location {
  std::string File;
  unsigned Line = 0;
  unsigned Column = 0;

  auto operator<=>(const Location &) const = default;
};

/// Replaces a range of a file's bytes.
struct TextEdit {
  unsigned Offset = 0;
  unsigned Length = 0;
  std::string Text;

  bool operator==(const TextEdit &) const = default;
};

/// Applies \p Edits, which are sorted and do not overlap.
std::string applyEdits(llvm::StringRef Text, llvm::ArrayRef<TextEdit> Edits);

/// A file as it was when it was measured.
struct SourceFile {
  std::string Path;
  std::string Text;
  /// Where a stand-alone mutant switches the compiler's warnings off. None if
  /// the file's inclusions start at different tokens.
  std::optional<unsigned> FirstToken = 0;
  /// Its mutants can leave unused what an earlier file declares.
  bool FollowsDeclarations = false;

  bool operator==(const SourceFile &) const = default;
};

/// Edits of a file, as one compilation reads it at one time.
struct FilePatch {
  std::string File;
  /// An index into `Program::Compilations`.
  unsigned Compilation = 0;
  /// Which of that compilation's inclusions of the file, from 1. With 0 it is
  /// every inclusion in every compilation.
  unsigned Inclusion = 0;
  std::vector<TextEdit> Edits;

  bool operator==(const FilePatch &) const = default;
};

struct Mutant {
  /// Sixteen hexadecimal digits.
  std::string Id;
  std::string Operator;
  Location Where;
  std::string Function;
  /// The replaced code and its replacement, each on one line.
  std::string Original;
  std::string Replacement;
  /// The index of the statement whose FEP this mutant counts towards.
  std::optional<unsigned> Owner;
  /// The change to `Where.File`.
  std::vector<TextEdit> Edits;
  /// A variadic or unprototyped call gets an argument of another type, which
  /// no sanitizer sees.
  bool MistypesArgument = false;
  /// Empty if `Edits`, wherever the file is read, are the whole mutant.
  /// Otherwise these are, and `Edits` only show it.
  std::vector<FilePatch> Patches = {};

  bool operator==(const Mutant &) const = default;
};

/// The kinds of component that a history records.
enum class Criterion : uint8_t { Statement, Function, Block };
inline constexpr std::array AllCriteria = {
    Criterion::Statement, Criterion::Function, Criterion::Block};

llvm::StringRef name(Criterion C);

template <typename T> struct PerCriterion {
  std::array<T, AllCriteria.size()> Items;

  T &operator[](Criterion C) { return Items[static_cast<size_t>(C)]; }
  const T &operator[](Criterion C) const {
    return Items[static_cast<size_t>(C)];
  }
  bool operator==(const PerCriterion &) const = default;
};

/// A statement, function or block of the unmutated source.
struct Component {
  /// `file:line:column`, then `#2`, `#3`... where a macro puts several in one
  /// place. Unique within its criterion.
  std::string Id;
  /// A digest that survives edits elsewhere, as a mutant's id does.
  std::string Key;
  Location Where;
  std::string Function;
  /// Its code, on one line; for a block, that of its first statement.
  std::string Text;

  bool operator==(const Component &) const = default;
};

struct IncludedFile {
  /// Its `SourceFile::Path`.
  std::string Path;
  /// As the compiler spelled it, from the compilation's directory.
  std::string Name;

  auto operator<=>(const IncludedFile &) const = default;
};

/// How one source file was compiled.
struct Compilation {
  /// The `SourceFile::Path` that it compiles. C++ and assembly have a path, but
  /// no `SourceFile`.
  std::string File;
  std::string Directory;
  /// The file as the compiler's command line spelled it.
  std::string Input;
  /// The compiler's flags, without inputs, outputs and dependency options.
  std::vector<std::string> Flags;
  /// It was loaded as part of a shared library or a plugin.
  bool InSharedObject = false;
  /// The measured files that it includes, once for each spelling.
  std::vector<IncludedFile> Includes = {};

  bool reads(llvm::StringRef Path) const;

  bool operator==(const Compilation &) const = default;
};

/// Files, mutants and components are in source order.
struct Program {
  std::vector<SourceFile> Files;
  std::vector<Compilation> Compilations;
  std::vector<Mutant> Mutants;
  PerCriterion<std::vector<Component>> Components;

  const std::vector<Component> &statements() const {
    return Components[Criterion::Statement];
  }
  /// The file with this path, or null.
  const SourceFile *file(llvm::StringRef Path) const;

  bool operator==(const Program &) const = default;
};

} // namespace fep

#endif
