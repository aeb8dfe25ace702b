// What one compilation contributes to a program, and how units are joined.
//
// An instrumented object carries its own Unit, so builds share no state. Its
// paths are absolute and its ids leave the path out, so the object does not
// depend on which folder is later taken to be the project.

#ifndef FEP_MODEL_UNIT_H
#define FEP_MODEL_UNIT_H

#include "model/Program.h"
#include "llvm/Support/Error.h"

namespace fep {

/// Code that an operator left alone.
struct Skip {
  Location Where;
  std::string Reason;
};

struct Unit {
  Compilation Command;
  SourceFile Source;
  std::vector<std::string> Operators;
  std::vector<Mutant> Mutants;
  PerCriterion<std::vector<Component>> Components;
  std::vector<Skip> Skips;

  /// For each component, the probe that is set when it is executed.
  PerCriterion<std::vector<unsigned>> Probes;
  /// For each row of the runtime's tables, its mutant and the probe of its
  /// anchor.
  std::vector<unsigned> RowMutants, RowAnchors;
};

std::string encode(const Unit &U);
llvm::Expected<Unit> decodeUnit(llvm::StringRef Bytes);

/// Units joined into one program. A file compiled several times has the union
/// of their mutants and components.
struct Assembly {
  /// Where a unit's mutants and components are in `Subject`.
  struct Indices {
    std::vector<unsigned> Mutants;
    PerCriterion<std::vector<unsigned>> Components;
  };

  Program Subject;
  std::vector<Indices> Units;
  /// With paths relative to the project.
  std::vector<Skip> Skips;
};

/// \p Project is an absolute path, free of symbolic links.
llvm::Expected<Assembly> assemble(llvm::ArrayRef<Unit> Units,
                                  llvm::StringRef Project);

/// Sixteen hexadecimal digits that stand for \p Parts. Ids are made of these,
/// so they must be the same in every release.
std::string idDigest(llvm::ArrayRef<llvm::StringRef> Parts);

} // namespace fep

#endif
