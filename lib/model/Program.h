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
  /// The offset of the file's first token, where a stand-alone mutant switches
  /// the compiler's warnings off. It is unset if the file's inclusions start at
  /// different tokens.
  std::optional<unsigned> FirstToken = 0;
  /// A mutant in this file can leave unused something that an earlier file
  /// declares, and so cause a warning there.
  bool FollowsDeclarations = false;

  bool operator==(const SourceFile &) const = default;
};

/// Edits of a file that apply to one inclusion of it in one compilation.
struct FilePatch {
  std::string File;
  /// An index into `Program::Compilations`.
  unsigned Compilation = 0;
  /// Which of that compilation's inclusions of the file is edited, from 1. Zero
  /// means every inclusion in every compilation.
  unsigned Inclusion = 0;
  std::vector<TextEdit> Edits;

  bool operator==(const FilePatch &) const = default;
};

/// A mutant as a person would write it. This is needed where the mutant's own
/// edits replace a macro's call by its expansion, or tie it to one call.
struct WrittenChange {
  /// The macro whose definition is changed, or "" if the call is changed.
  std::string Macro;
  Location Where;
  /// The edits of `Where.File`.
  std::vector<TextEdit> Edits;

  bool operator==(const WrittenChange &) const = default;
};

/// The call that a mutant of an interface operator is about.
struct Connection {
  /// `Part` has these values besides the numbers of arguments, from 1.
  static constexpr unsigned Result = 0, InCallee = UINT16_MAX;

  /// The caller of all calls that the callee's file does not make by name.
  static constexpr const char *Elsewhere = "(elsewhere)";

  /// The call is in the mutant's own file. For `Elsewhere`, this is the
  /// callee's body.
  unsigned Line = 0, Column = 0;
  std::string Caller, Callee;
  /// What the mutant changes.
  unsigned Part = InCallee;

  auto operator<=>(const Connection &) const = default;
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
  /// If this is empty, the mutant is `Edits`, applied wherever the file is
  /// read. Otherwise the mutant is these patches, and `Edits` serve only to
  /// show it.
  std::vector<FilePatch> Patches = {};
  MutantKind Kind = MutantKind::None;
  Whereabouts Place = {};
  std::optional<WrittenChange> Written = {};
  std::optional<Connection> Through = {};

  /// What to show a person: `Written`, or else `Edits`.
  WrittenChange shown() const {
    return Written.value_or(WrittenChange{"", Where, Edits});
  }
  /// Whether the mutant changes a macro's definition, and so all of the macro's
  /// expansions at once.
  bool editsMacro() const {
    return Written && !Written->Macro.empty() && Written->Where == Where;
  }
  bool operator==(const Mutant &) const = default;
};

struct IncludedFile {
  /// The file's `SourceFile::Path`.
  std::string Path;
  /// The file's name as the compiler spelled it, which may be relative to the
  /// compilation's directory.
  std::string Name;

  auto operator<=>(const IncludedFile &) const = default;
};

/// How one source file was compiled.
struct Compilation {
  /// The `SourceFile::Path` of the compiled file. A C++ or assembly file has a
  /// path here, but no `SourceFile`.
  std::string File;
  std::string Directory;
  /// The file as the compiler's command line spelled it.
  std::string Input;
  /// The compiler's flags, without inputs, outputs and dependency options.
  std::vector<std::string> Flags;
  /// The compiled code was loaded as part of a shared library or a plugin.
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
  /// One graph for each function, in the order of the functions.
  std::vector<FlowGraph> Graphs;
  Depth Recorded = Depth::Paths;

  const Component &operator[](ComponentRef Which) const {
    return Components[Which.Kind][Which.Index];
  }
  /// Whether the histories say which components of \p Kind a test covers.
  bool records(ComponentKind Kind) const;
  /// All components of the given \p Kinds.
  std::vector<ComponentRef>
  components(llvm::ArrayRef<ComponentKind> Kinds) const;
  /// An empty set of components: one clear bit for each.
  PerKind<llvm::BitVector> noComponents() const;
  /// Returns the pair of \p Which if it is a path, and otherwise \p Which
  /// itself.
  ComponentRef pairOrSelf(ComponentRef Which) const {
    return Which.Kind == ComponentKind::DuPath ? (*this)[Which].Needs.front()
                                               : Which;
  }
  const std::vector<Component> &statements() const {
    return Components[ComponentKind::Statement];
  }
  /// The identity of each mutant. The result points into the mutants' ids, and
  /// must not outlive them.
  std::vector<Identity> identities() const;
  /// The file with this path, or null.
  const SourceFile *file(llvm::StringRef Path) const;

  bool operator==(const Program &) const = default;
};

/// Sorts \p Indices, which are of \p Mutants, in the random order in which a
/// run settles their fates. Any start of that order is a fair sample.
void sortAtRandom(llvm::MutableArrayRef<unsigned> Indices,
                  llvm::ArrayRef<Mutant> Mutants, uint64_t Seed);

} // namespace fep

#endif
