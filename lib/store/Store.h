// The store: a folder with one SQLite file of results. docs/store.md gives the
// format.
//
// A run writes a new file beside the old one and renames it when it is whole.
// Readers therefore never wait and never see half a run, and no failure can
// harm earlier results. Updating in place was rejected: it needs a write-ahead
// log, which works neither in read-only folders nor on network file systems.

#ifndef FEP_STORE_STORE_H
#define FEP_STORE_STORE_H

#include "model/Results.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/Support/Error.h"
#include <memory>

namespace fep {

/// The file of results in the store \p Folder.
std::string storeFile(llvm::StringRef Folder);

class StoreReader;

/// The batches that a run had finished when it was cut off.
struct Interrupted {
  std::unique_ptr<StoreReader> Rows;
  /// When that run began, in nanoseconds since the epoch.
  int64_t Started = 0;
  size_t Tests = 0;
};

class StoreWriter {
public:
  /// Makes \p Folder if need be, and keeps other processes' writers out of it
  /// while this object lives. Fails if the store is in use, damaged or newer.
  static llvm::Expected<std::unique_ptr<StoreWriter>>
  lock(const std::string &Folder);

  virtual ~StoreWriter() = default;

  /// The last finished run had mutants.
  virtual bool replacesMutants() const = 0;
  /// To be asked before `begin`. It stays on disk until `finish`.
  virtual std::optional<Interrupted> interrupted() = 0;
  /// Notes that so many of the tests came from there.
  virtual void setReused(size_t Tests) = 0;

  virtual llvm::Error begin(const Origin &From, const Program &Subject,
                            llvm::ArrayRef<Test> Tests) = 0;

  /// Adds a test's results, once, in any order. \p Row has a verdict for each
  /// mutant; that of a test which was set aside is ignored.
  virtual llvm::Error addTest(size_t Index, const History &Past,
                              llvm::ArrayRef<Verdict> Row) = 0;

  /// What `finish` stores beside the run.
  virtual void setFaults(std::vector<Fault> Faults) = 0;
  virtual void setImportedFrom(std::vector<std::string> Files) = 0;

  /// Puts this run in the place of the last. A test that was not added covers
  /// nothing and has `NotRun` cells.
  virtual llvm::Error finish(const Comparison &Compared = {}) = 0;

  /// Instead of a run: gives the last finished one these faults and no others.
  virtual llvm::Error replaceFaults(std::vector<Fault> Faults) = 0;
};

/// The last finished run, as it was when the store was opened.
class StoreReader {
public:
  using RowVisitor =
      llvm::function_ref<void(size_t TestIndex, llvm::ArrayRef<Verdict> Row)>;

  /// Fails if the store is missing, newer, or damaged anywhere.
  static llvm::Expected<std::unique_ptr<StoreReader>>
  open(const std::string &Folder);

  /// Reads the file of a run that did not finish, if it has a batch.
  static std::optional<Interrupted> salvage(const std::string &Path);

  virtual ~StoreReader() = default;

  virtual const Results &results() const = 0;

  /// A test's verdict on each mutant, valid until the next row is read.
  virtual llvm::Expected<llvm::ArrayRef<Verdict>> row(size_t TestIndex) = 0;

  /// Visits the row of each test that takes part, in the order that is
  /// quickest to read. That order differs from run to run.
  virtual llvm::Error forEachRow(RowVisitor Visit) = 0;
};

} // namespace fep

#endif
