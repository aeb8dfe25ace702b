// Knows how each of a project's tests is started. There are three *roads*:
// - directly, by the test's own command, which is the quickest;
// - by the project's runner, which is told to run that one test;
// - only within a run of the project's whole test command.
//
// A *detour* is a slower road that a test turned out to need. The store keeps
// the detours for the next run.

#ifndef FEP_RUN_ROADS_H
#define FEP_RUN_ROADS_H

#include "project/Checkout.h"
#include <map>
#include <set>

namespace fep {

/// A listed test: the index of its runner, and its index among that runner's
/// tests.
struct ListedRef {
  size_t Runner = 0, Index = 0;
};

/// The detours that were learnt. Each value is the reason, as a clause about
/// the test, such as "it fails under the runner".
struct Detours {
  /// By name, the tests whose direct runs cannot be trusted.
  std::map<std::string, std::string> ByRunner;
  /// By name, the tests that only their runner's whole command can judge.
  std::map<std::string, std::string> InWholeOnly;
  /// By a runner's index, why its whole command is one more test.
  std::map<size_t, std::string> Wholes;
  /// The runners have confirmed fep's verdicts on both killed and surviving
  /// mutants, so they need no further check.
  bool IsChecked = false;

  void serialize(auto &Archive) {
    Archive(ByRunner, InWholeOnly, Wholes, IsChecked);
  }
  bool operator==(const Detours &) const = default;
};

/// The parts of the runners' check that have passed with the detours as they
/// are. With these, a run under a budget need not fit all of the check.
struct PartialCheck {
  /// What a runner's whole command did on the original.
  struct WholeRun {
    double Seconds = 0;
    uint64_t Steps = 0;

    void serialize(auto &Archive) { Archive(Seconds, Steps); }
  };

  /// A digest of the measured code that was checked.
  uint64_t Code = 0;
  /// By a runner's index, and the indices of its tests that take part.
  std::map<std::pair<size_t, std::vector<size_t>>, WholeRun> Originals = {};
  /// The kinds of test that were checked on mutants, each with its runner.
  std::set<std::pair<size_t, std::string>> Kinds = {};

  void serialize(auto &Archive) { Archive(Code, Originals, Kinds); }
};

class Roads {
public:
  /// Recalls the detours that the last run in \p Store learnt. Starts with none
  /// if \p IsFresh, or if the tests or the build files have changed since.
  Roads(const BuiltProject &Built, const std::string &Store, bool IsFresh);

  /// Each listed test, with its direct command.
  std::vector<Test> directTests() const;
  const std::vector<TestRunner> &runners() const { return Runners; }
  /// The tests that build the project again; see project/Regeneration.h.
  const std::vector<Test> &regenerations() const { return Regenerations; }
  /// Finds a listed test by name. Returns nothing for any other test, such as a
  /// case.
  std::optional<ListedRef> find(const std::string &Name) const;
  const ListedTest &operator[](ListedRef Which) const {
    return Runners[Which.Runner].Tests[Which.Index];
  }

  bool hasRunner(ListedRef Which) const {
    return Runners[Which.Runner].Whole.has_value();
  }
  /// Why the test must go by its runner, or "" if fep can start it directly.
  std::string whyByRunner(ListedRef Which) const;
  /// The test, with a command that has its runner run it.
  Test byRunner(ListedRef Which) const;
  /// The runner's whole command. If \p Tests are only some of the runner's
  /// tests, the command runs just those.
  Test wholeOf(size_t Runner, llvm::ArrayRef<size_t> Tests) const;

  /// A digest of all that decides the roads, apart from the tests' own files.
  uint64_t digest() const { return RulesDigest; }
  /// Writes `Learnt` and `Passed` to the store.
  llvm::Error remember() const;

  Detours Learnt;
  PartialCheck Passed;

private:
  std::vector<TestRunner> Runners;
  std::vector<Test> Regenerations;
  llvm::StringMap<ListedRef> ByName;
  std::string Path;
  uint64_t RulesDigest = 0, Key = 0;
};

} // namespace fep

#endif
