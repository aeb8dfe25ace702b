#include "equivalence/Optimize.h"

#include "equivalence/Hazards.h"
#include "llvm/IR/Module.h"
#include "llvm/Passes/PassBuilder.h"

using namespace llvm;

namespace fep {

/// No pass here deletes a loop, so a mutant that hangs stays different.
static constexpr const char *Pipeline =
    "mem2reg,sroa,early-cse,instcombine<no-verify-fixpoint>,simplifycfg";

/// Whether the function \p Name has a static variable in a section of its own.
/// Other code can read such a variable without calling the function.
static bool publishesStatic(const Module &M, StringRef Name) {
  return any_of(M.globals(), [&](const GlobalVariable &Static) {
    return Static.hasSection() && Static.getName().split('.').first == Name;
  });
}

std::vector<Form> optimizedForms(Module &M, ArrayRef<std::string> Names,
                                 PinnedReader OnPinned) {
  std::vector<Form> Forms(Names.size());
  SmallVector<Function *> Functions;
  for (const std::string &Name : Names)
    Functions.push_back(publishesStatic(M, Name) ? nullptr
                                                 : M.getFunction(Name));

  PassBuilder Builder;
  LoopAnalysisManager Loops;
  FunctionAnalysisManager PerFunction;
  CGSCCAnalysisManager Cycles;
  ModuleAnalysisManager PerModule;
  Builder.registerLoopAnalyses(Loops);
  Builder.registerFunctionAnalyses(PerFunction);
  Builder.registerCGSCCAnalyses(Cycles);
  Builder.registerModuleAnalyses(PerModule);
  Builder.crossRegisterProxies(Loops, PerFunction, Cycles, PerModule);
  FunctionPassManager Passes;
  cantFail(Builder.parsePassPipeline(Passes, Pipeline));

  hideCallees(M);
  for (Function *&F : Functions)
    if (F && (F->isDeclaration() || !pinHazards(*F)))
      F = nullptr;
  if (OnPinned)
    OnPinned(Functions);
  for (auto [F, Result] : zip_equal(Functions, Forms)) {
    if (!F)
      continue;
    Passes.run(*F, PerFunction);
    Result = formOf(*F);
    PerFunction.clear(*F, "");
  }
  return Forms;
}

} // namespace fep
