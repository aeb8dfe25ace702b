// The way into lib/project for a checkout: builds it with mutants, and finds
// its tests. The checkout itself is only read.
//
// The steps are:
// - copy the checkout to a workspace (KeptCopy.h, Workspace.h);
// - configure and build the copy (BuildPlans.h; and BuildSystems.h, where a
//   build system is added);
// - list the tests (Runners.h, where a test runner is added).

#ifndef FEP_PROJECT_CHECKOUT_H
#define FEP_PROJECT_CHECKOUT_H

#include "model/Provenance.h"
#include "project/Config.h"
#include "project/MeasuredScope.h"
#include "project/TestRunner.h"
#include "support/Clock.h"
#include "llvm/ADT/StringMap.h"

namespace fep {

struct CheckoutRequest {
  /// The checkout and the store. Both paths are absolute, and free of symbolic
  /// links.
  std::string Folder, Store;
  const Config &Settings;
  const Choice &Wanted;
  unsigned Jobs = 1;
  /// The limit for one test with no mutant.
  double TestSeconds = 0;

  /// Flags for the compiler and the linker, which follow the build's own.
  std::vector<std::string> Flags = {};
  /// At this time the work stops, with the error `OutOfTime`. The next call
  /// goes on from what was built.
  std::optional<Clock::time_point> Deadline = {};
  /// A test that must be run to be found is stopped after this long, and is
  /// listed as `IsSlow`.
  std::optional<double> SlowSeconds = {};
  /// The build gets these in place of the checkout's files of the same paths.
  llvm::ArrayRef<SourceFile> Replacements = {};
};

struct BuiltProject {
  /// The folder that tests may write to.
  std::string WorkFolder;
  /// Where the compiler found the checkout's files.
  std::string Sources;
  /// The path of a file that is newer than all that the build read.
  std::string Stamp;
  Recipe Built;
  /// The runners with their tests. No two tests have the same name.
  std::vector<TestRunner> Runners;
  MeasuredScope Files;
  /// Digests of the files that say how the tests are built and run, and of the
  /// files of test code.
  uint64_t BuildFilesDigest = 0, TestFilesDigest = 0;
  /// Tests that build again. There are some only if the build runs measured
  /// code; see project/Regeneration.h.
  std::vector<Test> Regenerations = {};
  /// The folder of the scripts that stand for the C compiler. It is "" if the
  /// user made the build.
  std::string CompilerFolder = {};
  /// The encoded units that the compiler made of measured code. Some may be
  /// left from an earlier text of their file.
  std::vector<std::string> Units = {};
  /// The build uses a sanitizer that has shadow memory.
  bool HasShadowMemory = false;
};

/// Builds the checkout in a workspace of the store, and finds its tests. The
/// next call updates that build if it can.
llvm::Expected<BuiltProject> buildCheckout(const CheckoutRequest &Request);

/// Finds the tests of a CMake or Meson build that the user made with
/// `fep-instrument`, in the folder \p Build.
llvm::Expected<BuiltProject> adoptBuild(const CheckoutRequest &Request,
                                        const std::string &Build);

/// Makes names unique: `give` appends `#2`, `#3` and so on to a name that it
/// has seen before.
class NameGiver {
public:
  void give(std::string &Name);

private:
  llvm::StringMap<unsigned> Seen;
};

} // namespace fep

#endif
