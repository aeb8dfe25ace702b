// Decides what a project's build holds, so that one build serves many commands.
//
// The build has all the mutants of the chosen operators, and the rest of a
// choice is applied to its units afterwards (model/LateChoice.h). `fep record`
// uses that build too, if there is one.

#ifndef FEP_RUN_SHAREDBUILD_H
#define FEP_RUN_SHAREDBUILD_H

#include "engine/Survey.h"
#include "project/Checkout.h"
#include "run/Request.h"
#include "store/Store.h"

namespace fep {

class SharedBuild {
public:
  explicit SharedBuild(const MeasureRequest &Request);

  /// The absolute path of the store whose workspace is used.
  const std::string &store() const { return Store; }
  bool hasMutants() const { return !Compiled.Operators.empty(); }

  using Builder =
      llvm::function_ref<llvm::Expected<BuiltProject>(const Choice &)>;
  /// Has \p Build bring the build up to date. If all the mutants cannot be
  /// built, it is called again for only those that the request chooses.
  llvm::Expected<BuiltProject> update(Builder Build);

  /// Applies to \p Units the part of the request's choice that the build has
  /// not. \p Sources is where the compiler found the project's files.
  void choose(llvm::MutableArrayRef<Unit> Units,
              const std::string &Sources) const;

  /// Whether the tests, as \p Surveyed shows them, need code that the build has
  /// spared. If so, later builds spare none.
  llvm::Expected<bool> hasSparedTooMuch(const Survey &Surveyed) const;

private:
  void borrowFromRun();
  llvm::Expected<BuiltProject> updateWhole(Builder Build);

  const MeasureRequest &Request;
  std::string Store;
  /// Locks `Store`, if that is not the request's own.
  std::unique_ptr<StoreWriter> Lock;
  /// What the compiler is given.
  Choice Compiled;
};

} // namespace fep

#endif
