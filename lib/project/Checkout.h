// From a checkout to its tests, built with mutants. The checkout is only read.

#ifndef FEP_PROJECT_CHECKOUT_H
#define FEP_PROJECT_CHECKOUT_H

#include "model/Provenance.h"
#include "project/Config.h"
#include "project/MeasuredScope.h"
#include "project/TestRunner.h"
#include "llvm/ADT/StringMap.h"

namespace fep {

struct CheckoutRequest {
  /// Absolute, and free of symbolic links.
  std::string Folder, Store;
  const Config &Settings;
  const Choice &Wanted;
  unsigned Jobs = 1;
  /// The limit for one test with no mutant.
  double TestSeconds = 0;
  /// It builds in only the lines of a diff.
  bool IsForDiff = false;
  /// For the compiler and the linker, after the build's own.
  std::vector<std::string> Flags = {};
};

struct BuiltProject {
  /// All that tests may write to.
  std::string WorkFolder;
  /// Where the compiler found the checkout's files.
  std::string Sources;
  /// A file that is newer than all that the build read.
  std::string Stamp;
  Recipe Built;
  /// The names of their tests differ.
  std::vector<TestRunner> Runners;
  MeasuredScope Files;
  /// Of the files that say how the tests are built and run, and of the tests'
  /// own files too.
  uint64_t BuildFilesDigest = 0, TestFilesDigest = 0;
  /// If the build runs measured code; see project/Regeneration.h.
  std::vector<Test> Regenerations = {};
  /// What stands for the C compiler, unless the user has built it.
  std::string CompilerFolder = {};
  /// Encoded, those that the compiler made of library code. Some may be of an
  /// earlier text.
  std::vector<std::string> Units = {};
  /// It compiles with a sanitizer that has shadow memory.
  bool HasShadowMemory = false;
};

/// Builds in a workspace, which the next call brings up to date.
llvm::Expected<BuiltProject> buildCheckout(const CheckoutRequest &Request);

/// Takes the tests of a build that the user made with `fep-instrument`.
llvm::Expected<BuiltProject> adoptBuild(const CheckoutRequest &Request,
                                        const std::string &Build);

/// Numbers a name that was given before.
class NameGiver {
public:
  void give(std::string &Name);

private:
  llvm::StringMap<unsigned> Seen;
};

} // namespace fep

#endif
