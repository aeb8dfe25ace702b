// A program to measure, as a folder lays it out.

#ifndef FEP_BENCH_SUBJECT_H
#define FEP_BENCH_SUBJECT_H

#include "model/Test.h"
#include "llvm/Support/Error.h"

namespace fep {

/// All paths in a subject are absolute.
struct Subject {
  std::string Folder;
  /// The folder's `*.c`.
  std::vector<std::string> Sources;
  /// The tests of the pool, which is the file `universe` or `tests.pool`.
  std::vector<Test> Tests;
  /// The subfolder `inputs` if there is one, or else `Folder`.
  std::string WorkFolder;
  std::vector<std::string> Flags;

  /// A folder with no pool is taken for a project's checkout.
  bool isCheckout() const { return Tests.empty(); }
};

llvm::Expected<Subject> readSubject(const std::string &Folder);

/// Keeps a seeded sample of \p Count tests, in their order.
void keepSample(std::vector<Test> &Tests, size_t Count, uint64_t Seed);

/// Writes a pool in which each of \p Tests keeps its line, and so its name.
llvm::Error writePool(const std::string &Path, llvm::ArrayRef<Test> Tests);

} // namespace fep

#endif
