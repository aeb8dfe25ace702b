// Usage: fep-sample-store FOLDER
//
// Writes the made-up run of test/unit/SampleRun.h as a store, for the tests
// that read it as `%{sample}`.

#include "test/unit/SampleRun.h"

int main(int, char **Arguments) {
  using namespace fep::sample;
  const fep::Results Run = results();
  llvm::cantFail(start(Arguments[1], Run, verdicts())->finish(Run.Compared));
}
