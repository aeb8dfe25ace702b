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
/// The file of a run that is still going on, or that was cut off.
std::string pendingFile(llvm::StringRef Folder);
/// The file of the run before the last. If the last run is whole, this is the
/// whole run before it, where there was one.
std::string previousFile(llvm::StringRef Folder);
/// The file of the last whole run. It exists only while the last run is not
/// whole: that run left some fates open, or more options narrowed it.
std::string wholeFile(llvm::StringRef Folder);
/// The store within \p Folder to which `fep record` writes, if \p Folder
/// already has the results of a run.
std::string historiesFolder(llvm::StringRef Folder);
/// The store within \p Folder for the survivors that `--sanitize` tries again.
std::string sanitizedFolder(llvm::StringRef Folder);
/// The folder within \p Folder in which a gated diff measures its revision.
std::string baseFolder(llvm::StringRef Folder);
/// This file exists if the newest run ended before it had any result. The
/// store's results are then those of an earlier run.
std::string outOfTimeFile(llvm::StringRef Folder);
/// Where the stores of a run's shards are, until they are merged.
std::string shardsFolder(llvm::StringRef Folder);

/// Every file and folder in which the store may hold runs other than the last
/// finished one.
std::vector<std::string> olderFiles(llvm::StringRef Folder);
/// Whether fep has made \p Folder a store.
bool isStore(const std::string &Folder);

class StoreReader;

class StoreWriter {
public:
  /// Makes \p Folder if need be, and keeps other processes' writers out of it
  /// while this object lives. Fails if the store is in use, damaged or newer.
  static llvm::Expected<std::unique_ptr<StoreWriter>>
  lock(const std::string &Folder);

  virtual ~StoreWriter() = default;

  /// Hands over the last finished run, if there is one.
  virtual std::unique_ptr<StoreReader> takeLast() = 0;
  /// Reads the batches that an interrupted run had stored, or returns null if
  /// there are none. Call this before `begin`. The batches stay on disk until
  /// `finish`.
  virtual std::unique_ptr<StoreReader> interrupted() = 0;

  /// Starts a new pending file, with the program and its tests.
  virtual llvm::Error begin(const Provenance &From, const Program &Subject,
                            llvm::ArrayRef<Test> Tests) = 0;

  /// Adds a test's results. Each test may be added once, in any order. \p Row
  /// has a verdict for each mutant, and is ignored if the test was set aside.
  virtual llvm::Error addTest(size_t Index, const History &Past,
                              llvm::ArrayRef<Verdict> Row) = 0;

  /// A reviser returns whether it has changed the row.
  using RowReviser = llvm::function_ref<bool(
      size_t Index, llvm::MutableArrayRef<Verdict> Row)>;
  /// Visits the row of each test that was added and takes part.
  virtual llvm::Error reviseRows(RowReviser Revise) = 0;
  /// Changes the history of a test that was added. \p Revise may set the test
  /// aside.
  virtual llvm::Error
  reviseHistory(size_t Index, llvm::function_ref<void(History &)> Revise) = 0;
  /// Writes the tests that were added so far to disk, without waiting for the
  /// batch to fill.
  virtual llvm::Error commitBatch() = 0;

  /// Replaces all the tests that were added by those that \p AddTests adds. A
  /// reader sees either the ones or the others.
  virtual llvm::Error
  replaceTests(llvm::function_ref<llvm::Error()> AddTests) = 0;
  /// Writes the twins that are known so far to disk.
  virtual llvm::Error commitTwins(const Comparison &SoFar) = 0;

  /// These five set further facts about the run, which `finish` stores.
  virtual void setReuse(Reuse Taken) = 0;
  virtual void setEnding(bool HasEveryFate, bool WasInterrupted) = 0;
  virtual void setSanitizerKills(std::vector<SanitizerKill> Kills) = 0;
  virtual void setFaults(std::vector<Fault> Faults) = 0;
  virtual void setImportedFrom(std::vector<std::string> Files) = 0;

  /// Puts this run in the place of the last. A test that was not added covers
  /// nothing and has `NotRun` cells.
  virtual llvm::Error finish(const Comparison &Compared = {}) = 0;

  /// Replaces the faults of the last finished run. Call this instead of `begin`
  /// and `finish`.
  virtual llvm::Error replaceFaults(std::vector<Fault> Faults) = 0;
  /// Adds to the last finished run what `fep generate` has found: \p Proofs by
  /// the ids of their mutants, and tests that were written to the file \p Pool.
  /// They replace the tests that the file had. Call this instead of `begin` and
  /// `finish`.
  virtual llvm::Error addGenerated(const std::map<std::string, Proof> &Proofs,
                                   const std::string &Pool,
                                   std::vector<Suggestion> Suggestions) = 0;
  /// Stores the results of the last finished run again, as those of the run
  /// \p From, which would have given the same results. Call this instead of
  /// `begin` and `finish`.
  virtual llvm::Error renew(const Provenance &From) = 0;
};

/// The last finished run, as it was when the store was opened.
class StoreReader {
public:
  using RowVisitor =
      llvm::function_ref<void(size_t TestIndex, llvm::ArrayRef<Verdict> Row)>;

  /// Fails if the store is missing, has a newer format, or is damaged anywhere.
  /// If no run has finished, the reader gives the batches that the unfinished
  /// run has stored. \p Folder may also be the file of a single run.
  static llvm::Expected<std::unique_ptr<StoreReader>>
  open(const std::string &Folder);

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
