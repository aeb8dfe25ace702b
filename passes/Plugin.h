// Makes a plugin of one module pass.

#ifndef FEP_PASSES_PLUGIN_H
#define FEP_PASSES_PLUGIN_H

#include "llvm/Config/llvm-config.h"
#include "llvm/Passes/PassBuilder.h"
#if LLVM_VERSION_MAJOR >= 22
#include "llvm/Plugins/PassPlugin.h"
#else
#include "llvm/Passes/PassPlugin.h"
#endif

namespace fep {

/// Under Clang, the pass runs at the start of the pipeline, at every
/// optimization level. Under `opt`, it runs when `Pass::Name` is asked for.
/// In a pipeline that optimizes, the passes `Later` follow its first
/// simplifications.
template <typename Pass, typename... Later>
llvm::PassPluginLibraryInfo describePlugin() {
  using namespace llvm;
  return {LLVM_PLUGIN_API_VERSION, Pass::Name, "1", [](PassBuilder &Builder) {
            Builder.registerPipelineStartEPCallback(
                [](ModulePassManager &Passes, OptimizationLevel) {
                  Passes.addPass(Pass());
                });
            Builder.registerPipelineEarlySimplificationEPCallback(
                []([[maybe_unused]] ModulePassManager &Passes, auto...) {
                  (Passes.addPass(Later()), ...);
                });
            Builder.registerPipelineParsingCallback(
                [](StringRef Name, ModulePassManager &Passes,
                   ArrayRef<PassBuilder::PipelineElement>) {
                  if (Name == Pass::Name)
                    Passes.addPass(Pass());
                  return Name == Pass::Name;
                });
          }};
}

} // namespace fep

#endif
