// Shows the runtime the cases of a test program, with no edit to the tests. A
// program that has no runtime runs as it did.

#include "passes/Plugin.h"
#include "passes/cases/Frameworks.h"
#include "passes/cases/TestFunctions.h"

using namespace llvm;

namespace fep {
namespace {

struct CasesPass : PassInfoMixin<CasesPass> {
  static constexpr const char *Name = "fep-cases";
  static bool isRequired() { return true; }

  static PreservedAnalyses run(Module &M, ModuleAnalysisManager &) {
    observeTestFunctions(M);
    announceFrameworks(M);
    return PreservedAnalyses::none();
  }
};

} // namespace
} // namespace fep

extern "C" PassPluginLibraryInfo llvmGetPassPluginInfo() {
  return fep::describePlugin<fep::CasesPass>();
}
