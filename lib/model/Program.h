// What is measured: source files, their components and their mutants.
//
// These are plain values that outlive the parse. Text holds the source's own
// bytes, which need not be UTF-8.

#ifndef FEP_MODEL_PROGRAM_H
#define FEP_MODEL_PROGRAM_H

#include "model/Component.h"
#include "model/MutantKind.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/BitVector.h"
#include "llvm/ADT/StringRef.h"
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace fep {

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

/// A mutant as a person would write it, where its edits replace a macro's call
/// by its expansion.
struct WrittenChange {
  /// The macro whose definition it changes, or "" if it changes the call.
  std::string Macro;
  Location Where;
  /// Of `Where.File`.
  std::vector<TextEdit> Edits;

  bool operator==(const WrittenChange &) const = default;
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
  MutantKind Kind = MutantKind::None;
  Whereabouts Place = {};
  std::optional<WrittenChange> Written = {};

  /// What to show a person: `Written`, or else `Edits`.
  WrittenChange shown() const {
    return Written.value_or(WrittenChange{"", Where, Edits});
  }
  /// It changes a macro's definition, and so all expansions at once.
  bool editsMacro() const {
    return Written && !Written->Macro.empty() && Written->Where == Where;
  }
  bool operator==(const Mutant &) const = default;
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
  PerKind<std::vector<Component>> Components;
  /// In the order of their functions.
  std::vector<FlowGraph> Graphs;
  Depth Recorded = Depth::Paths;

  const Component &operator[](ComponentRef Which) const {
    return Components[Which.Kind][Which.Index];
  }
  /// All that are of \p Kinds.
  std::vector<ComponentRef>
  components(llvm::ArrayRef<ComponentKind> Kinds) const;
  /// A clear bit for each component.
  PerKind<llvm::BitVector> noComponents() const;
  /// A path's pair, and anything else itself.
  ComponentRef pairOrSelf(ComponentRef Which) const {
    return Which.Kind == ComponentKind::DuPath ? (*this)[Which].Needs.front()
                                               : Which;
  }
  const std::vector<Component> &statements() const {
    return Components[ComponentKind::Statement];
  }
  /// One for each mutant. They refer to the mutants' ids.
  std::vector<Identity> identities() const;
  /// The file with this path, or null.
  const SourceFile *file(llvm::StringRef Path) const;

  bool operator==(const Program &) const = default;
};

} // namespace fep

#endif
