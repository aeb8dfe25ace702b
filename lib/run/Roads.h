// By which road each of a project's tests goes: directly, by its runner, or
// only within a run of the project's whole command.

#ifndef FEP_RUN_ROADS_H
#define FEP_RUN_ROADS_H

#include "project/Checkout.h"
#include <map>
#include <set>

namespace fep {

/// A listed test, by its place among the runners.
struct ListedRef {
  size_t Runner = 0, Index = 0;
};

/// What was learnt about the roads. Each reason is a clause about the test.
struct Detours {
  /// By name, the tests whose direct runs cannot be trusted.
  std::map<std::string, std::string> ByRunner;
  /// By name, the tests that only their runner's whole command can judge.
  std::map<std::string, std::string> InWholeOnly;
  /// By a runner's index, why its whole command is one more test.
  std::map<size_t, std::string> Wholes;
  /// The runners have agreed on killed and on surviving mutants.
  bool IsChecked = false;

  void serialize(auto &Archive) {
    Archive(ByRunner, InWholeOnly, Wholes, IsChecked);
  }
  bool operator==(const Detours &) const = default;
};

class Roads {
public:
  /// Recalls what the last run in \p Store learnt, unless it \p IsFresh or the
  /// tests or the build files have changed since.
  Roads(const BuiltProject &Built, const std::string &Store, bool IsFresh);

  /// Each listed test, as fep would start it.
  std::vector<Test> directTests() const;
  const std::vector<TestRunner> &runners() const { return Runners; }
  /// See project/Regeneration.h.
  const std::vector<Test> &regenerations() const { return Regenerations; }
  /// Nothing for a test that is not listed, such as a case.
  std::optional<ListedRef> find(const std::string &Name) const;
  const ListedTest &operator[](ListedRef Which) const {
    return Runners[Which.Runner].Tests[Which.Index];
  }

  bool hasRunner(ListedRef Which) const {
    return Runners[Which.Runner].Whole.has_value();
  }
  /// Why its runner must judge it, or "".
  std::string whyByRunner(ListedRef Which) const;
  /// The test, as its runner's command.
  Test byRunner(ListedRef Which) const;
  /// The project's own command, for just \p Tests of the runner if those are
  /// not all.
  Test wholeOf(size_t Runner, llvm::ArrayRef<size_t> Tests) const;

  /// Of all that decides the roads, apart from the tests' own files.
  uint64_t digest() const { return RulesDigest; }
  llvm::Error remember() const;

  Detours Learnt;

private:
  std::vector<TestRunner> Runners;
  std::vector<Test> Regenerations;
  llvm::StringMap<ListedRef> ByName;
  std::string Path;
  uint64_t RulesDigest = 0, Key = 0;
};

} // namespace fep

#endif
