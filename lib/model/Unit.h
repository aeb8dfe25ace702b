// What one compilation contributes to a program, and how units are joined.
//
// An instrumented object carries its own Unit, so builds share no state. Its
// paths are absolute and its ids leave the path out, so the object does not
// depend on which folder is later taken to be the project.

#ifndef FEP_MODEL_UNIT_H
#define FEP_MODEL_UNIT_H

#include "model/Excluded.h"
#include "model/Program.h"
#include "llvm/Support/Error.h"
#include <map>
#include <set>

namespace fep {

/// Code that is left alone.
struct Skip {
  Location Where;
  std::string Function;
  std::string Reason;
  /// It follows from the operators' rules, so it is listed only on request.
  bool IsRoutine = true;

  auto operator<=>(const Skip &) const = default;
};

/// Something in the source that its author should mend.
struct Warning {
  Location Where;
  std::string Text;
  std::string Remedy;

  auto operator<=>(const Warning &) const = default;
};

/// One time that the preprocessor came to a file. The main file has one too.
struct Inclusion {
  IncludedFile File;
  /// Among the unit's inclusions of this file, from 1.
  unsigned Number = 1;
  /// The ranges of bytes that were passed over, in order.
  std::vector<std::pair<unsigned, unsigned>> Inactive;

  bool isActive(unsigned Offset) const;
};

struct FunctionCounts {
  std::string File;
  std::string Name;
  ExcludedCounts Excluded;
  /// The rest, before any sample by count and the limit.
  uint64_t Eligible = 0;
};

/// How a unit's mutants were chosen. Samples by count are of the whole program,
/// so a unit keeps all that could be in one, and `assemble` finishes the job.
struct Selection {
  /// As `Provenance::Choice` has them.
  std::vector<std::string> Options;
  /// The patterns that no mutant of this unit matches.
  std::vector<std::string> Unmatched;
  uint64_t Seed = 0;
  /// Zero for no bound.
  uint64_t Count = 0, PerStatement = 0;
  /// If the count or the limit left mutants out, the highest rank that stayed.
  std::optional<uint64_t> Cutoff;
  bool PassedLimit = false;
  std::vector<FunctionCounts> Functions;
};

struct LineSpan {
  std::string File;
  unsigned First = 0, Last = 0;

  auto operator<=>(const LineSpan &) const = default;
};

/// By a macro's definition, the measured code that depends on it: its calls,
/// and the conditionals that test it.
using MacroUses = std::map<LineSpan, std::set<LineSpan>>;

/// A component is covered if any probe that witnesses it is set.
struct Witness {
  unsigned Probe;
  unsigned Component;
};

struct Unit {
  Compilation Command;
  SourceFile Source;
  /// The other files that hold measured code.
  std::vector<SourceFile> Included;
  /// Of every file, since another unit may have mutants in it.
  std::vector<Inclusion> Inclusions;
  std::vector<std::string> Operators;
  /// Each id is a `unitId`. One with no patches edits the first inclusion.
  std::vector<Mutant> Mutants;
  PerKind<std::vector<Component>> Components;
  std::vector<FlowGraph> Graphs;
  Depth Recorded = Depth::Paths;
  std::vector<Skip> Skips;
  std::vector<Warning> Warnings;
  Selection Chosen;

  MacroUses UsesOfMacros;
  /// The lines and columns of the tokens of measured macros that it evaluates,
  /// by file. A mutant that `editsMacro` needs variants in each unit that has
  /// its token.
  std::map<std::string, std::set<std::pair<unsigned, unsigned>>> Expanded;
  /// The definitions of the measured macros that its library code expands.
  std::set<Location> MacrosOfLibrary;
  /// From these on, its functions are macros, and its statements those of
  /// macros or of a grammar.
  size_t FirstMacro = 0, FirstBorrowedStatement = 0;

  /// A definition has none: its pairs cover it.
  PerKind<std::vector<Witness>> Witnesses;
  /// For each variant of the runtime's tables, its mutant and the probe of its
  /// anchor.
  std::vector<unsigned> VariantMutants, VariantAnchors;
};

std::string encode(const Unit &U);
llvm::Expected<Unit> decodeUnit(llvm::StringRef Bytes);

/// Units joined into one program. A function compiled several times has the
/// union of their mutants and components.
struct Assembly {
  /// In place of the index of a mutant that the program's sample leaves out.
  static constexpr unsigned Dropped = UINT32_MAX;

  /// Where a unit's mutants and components are in `Subject`.
  struct Indices {
    std::vector<unsigned> Mutants;
    PerKind<std::vector<unsigned>> Components;
  };

  Program Subject;
  std::vector<Indices> Units;
  /// In source order, with paths relative to the project.
  std::vector<Skip> Skips;
  std::vector<Warning> Warnings;
  /// As `Provenance::Choice` has them.
  std::vector<std::string> Choice;
  /// The patterns that no mutant matches.
  std::vector<std::string> Unmatched;
  ExcludedCounts Excluded;
  MacroUses UsesOfMacros;
};

/// Takes the mutants out of \p Units. \p Project is an absolute path, free of
/// symbolic links.
llvm::Expected<Assembly> assemble(llvm::MutableArrayRef<Unit> Units,
                                  llvm::StringRef Project);

/// Leaves out the mutants that \p Wanted has no bit for, for the reason \p Why.
void narrow(Assembly &Whole, Exclusion Why, const llvm::BitVector &Wanted);

/// Sixteen hexadecimal digits that stand for \p Parts. Ids are made of these,
/// so they must be the same in every release.
std::string idDigest(llvm::ArrayRef<llvm::StringRef> Parts);
/// The same as a number.
uint64_t keyDigest(llvm::ArrayRef<llvm::StringRef> Parts);

/// Names a mutant within its file. \p Key stands for its site, operator and
/// replacement, and \p Earlier mutants have the same key.
std::string unitId(uint64_t Key, unsigned Earlier);
uint64_t keyOf(llvm::StringRef UnitId);

} // namespace fep

#endif
