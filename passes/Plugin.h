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

/// The pass runs first under Clang, at every optimization level, and by
/// `Pass::Name` under `opt`.
template <typename Pass> llvm::PassPluginLibraryInfo describePlugin() {
  using namespace llvm;
  return {LLVM_PLUGIN_API_VERSION, Pass::Name, "1", [](PassBuilder &Builder) {
            Builder.registerPipelineStartEPCallback(
                [](ModulePassManager &Passes, OptimizationLevel) {
                  Passes.addPass(Pass());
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
