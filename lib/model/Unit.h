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

/// Code that is not mutated, and the reason.
struct Skip {
  Location Where;
  std::string Function;
  std::string Reason;
  /// A routine skip follows from the operators' rules, and is listed only on
  /// request.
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

/// One occasion on which the preprocessor came to a file. The main file counts
/// as an inclusion too.
struct Inclusion {
  IncludedFile File;
  /// The inclusion's number among the unit's inclusions of this file, from 1.
  unsigned Number = 1;
  /// The ranges of bytes that the preprocessor skipped, in order.
  std::vector<std::pair<unsigned, unsigned>> Inactive;

  bool isActive(unsigned Offset) const;
};

struct FunctionCounts {
  std::string File;
  std::string Name;
  ExcludedCounts Excluded;
  /// The mutants that were not excluded, counted before any sample by count and
  /// before the limit.
  uint64_t Eligible = 0;
};

/// What an operator offered, and the unit does not hold. See LateChoice.h.
struct WithheldOffer {
  /// Has only a place and a function if there is a reason `Why`.
  Mutant What;
  /// An index into `Selection::Functions`.
  unsigned Definition = 0;
  /// The reason for which `Count` offers at this place were excluded. If there
  /// is none, this is one offer that could not be placed in the schema.
  std::optional<Exclusion> Why = {};
  unsigned Count = 1;
  /// If the offer could not be placed, the index that its mutant would have.
  unsigned Before = 0;
};

/// How a unit's mutants were chosen. A sample by count is taken from the whole
/// program. So a unit keeps every mutant that could be in the sample, and
/// `assemble` makes the final choice.
struct Selection {
  /// The options that chose the mutants, in the form of `Provenance::Choice`.
  std::vector<std::string> Options;
  /// The patterns that no mutant of this unit matches.
  std::vector<std::string> Unmatched;
  uint64_t Seed = 0;
  /// The bounds of `Choice`. Zero for no bound.
  uint64_t Count = 0, PerStatement = 0;
  /// If the count or the limit left mutants out, the highest rank that stayed.
  std::optional<uint64_t> Cutoff;
  bool PassedLimit = false;
  /// The definitions, in the order of their mutants.
  std::vector<FunctionCounts> Functions;
  /// This lacks the offers that a pattern or a sample left out.
  std::vector<WithheldOffer> Withheld;
};

struct LineSpan {
  std::string File;
  unsigned First = 0, Last = 0;

  auto operator<=>(const LineSpan &) const = default;
};

/// Maps the lines of a macro's definition to the measured code that depends on
/// it: the macro's calls, and the conditionals that test it.
using MacroUses = std::map<LineSpan, std::set<LineSpan>>;

/// Says that a probe records a component. A component may have several such
/// probes, and is covered if any of them is set.
struct Witness {
  unsigned Probe;
  unsigned Component;
};

struct Unit {
  Compilation Command;
  SourceFile Source;
  /// The other files that hold measured code.
  std::vector<SourceFile> Included;
  /// The inclusions of every file, measured here or not, since another unit may
  /// have mutants in the file.
  std::vector<Inclusion> Inclusions;
  std::vector<std::string> Operators;
  /// Each id is a `unitId`. A mutant with no patches edits the first inclusion
  /// of its file.
  std::vector<Mutant> Mutants;
  PerKind<std::vector<Component>> Components;
  std::vector<FlowGraph> Graphs;
  Depth Recorded = Depth::Paths;
  std::vector<Skip> Skips;
  std::vector<Warning> Warnings;
  Selection Chosen;

  MacroUses UsesOfMacros;
  /// For each file, the line and column of every token of a measured macro that
  /// this unit evaluates. A mutant that `editsMacro` needs variants in every
  /// unit that has its token.
  std::map<std::string, std::set<std::pair<unsigned, unsigned>>> Expanded;
  /// Where the measured macros that this unit's library code expands are
  /// defined.
  std::set<Location> MacrosOfLibrary;
  /// The function components from index `FirstMacro` on are macros. The
  /// statements from `FirstBorrowedStatement` on belong to macros or to a
  /// grammar.
  size_t FirstMacro = 0, FirstBorrowedStatement = 0;
  /// The indices of the functions that were compiled with no site and only the
  /// probe of their entry, though another unit could cause a call of them. See
  /// `Choice::SparesUncalled`.
  std::vector<unsigned> Spared;

  /// A definition has no witnesses: it is covered when one of its pairs is.
  PerKind<std::vector<Witness>> Witnesses;
  /// For each variant in the runtime's tables, the index of its mutant, and the
  /// probe that tells whether control reaches it. An index just past the
  /// mutants stands for one that was left out after the build.
  std::vector<unsigned> VariantMutants, VariantAnchors;
};

std::string encode(const Unit &U);
llvm::Expected<Unit> decodeUnit(llvm::StringRef Bytes);

/// Units joined into one program. A function that is compiled several times has
/// the union of the mutants and components of its compilations.
struct Assembly {
  /// Stands in place of a mutant's index if the program leaves the mutant out.
  static constexpr unsigned Dropped = UINT32_MAX;

  /// The indices in `Subject` of one unit's mutants and components.
  struct Indices {
    /// This ends with one more `Dropped`; see `Unit::VariantMutants`.
    std::vector<unsigned> Mutants;
    PerKind<std::vector<unsigned>> Components;
  };

  Program Subject;
  std::vector<Indices> Units;
  /// The skips and warnings are in source order, with paths relative to the
  /// project.
  std::vector<Skip> Skips;
  std::vector<Warning> Warnings;
  /// The options that chose the mutants, in the form of `Provenance::Choice`.
  std::vector<std::string> Choice;
  /// The patterns that no mutant matches.
  std::vector<std::string> Unmatched;
  ExcludedCounts Excluded;
  MacroUses UsesOfMacros;
};

/// Joins \p Units into one program, and moves their mutants out of them.
/// \p Project is an absolute path, free of symbolic links.
llvm::Expected<Assembly> assemble(llvm::MutableArrayRef<Unit> Units,
                                  llvm::StringRef Project);

/// Leaves out the mutants whose bits are clear in \p Wanted, and counts them
/// under the reason \p Why.
void narrow(Assembly &Whole, Exclusion Why, const llvm::BitVector &Wanted);

/// A digest of \p Parts, as sixteen hexadecimal digits. Ids are made of these
/// digests, so they must be the same in every release.
std::string idDigest(llvm::ArrayRef<llvm::StringRef> Parts);
/// The digest of `idDigest`, as a number.
uint64_t keyDigest(llvm::ArrayRef<llvm::StringRef> Parts);

/// Names a mutant within its file. \p Key is a digest of its site, operator and
/// replacement. \p Earlier counts the mutants before it that have the same key.
std::string unitId(uint64_t Key, unsigned Earlier);
uint64_t keyOf(llvm::StringRef UnitId);

} // namespace fep

#endif
