#include "engine/TestCheck.h"

#include "support/Packing.h"

namespace fep {

llvm::Error checkTests(
    const JudgeContext &On, const VariantMap &Variants,
    llvm::ArrayRef<size_t> Tests,
    llvm::function_ref<llvm::Expected<bool>(const TestJob &, size_t Job)> Check,
    llvm::function_ref<void(size_t Job, bool Holds)> OnAnswer) {
  return runJobs(
      On.Workers, Tests.size(),
      [&](Sandbox &Box, size_t Job) -> llvm::Expected<std::string> {
        MutantDependencies Unused;
        const size_t Test = Tests[Job];
        llvm::Expected<bool> Holds =
            Check({Box, On.Program, Variants, On.Tests[Test],
                   On.Surveyed.References[Test], Unused},
                  Job);
        if (!Holds)
          return Holds.takeError();
        return pack(*Holds);
      },
      [&](size_t Job, llvm::StringRef Reply) {
        OnAnswer(Job, Reply == pack(true));
        return llvm::Error::success();
      });
}

} // namespace fep
