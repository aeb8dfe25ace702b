#include "report/page/SuiteSizes.h"

#include "analysis/suite/BitMatrix.h"
#include "analysis/suite/Heuristics.h"
#include <map>

namespace fep::page {

static constexpr uint64_t Percents[] = {99, 95, 90, 80, 70, 60, 40, 20, 10};

namespace {

/// Statements that the same tests execute. Among them, the lowest FEP above 0
/// has the highest hit number, so only that FEP is kept.
struct Group {
  const llvm::BitVector *Tests = nullptr;
  Fraction Fep = {1, 1};
};

} // namespace

static std::vector<Group> groupsOf(llvm::ArrayRef<Estimate> Estimates,
                                   const Witnesses &Seen) {
  std::vector<Group> Groups;
  std::map<uint64_t, size_t> ByTests;
  for (const auto &[E, Tests] : llvm::zip_equal(Estimates, Seen.OfStatement)) {
    const auto [At, IsNew] = ByTests.try_emplace(digest(Tests), Groups.size());
    if (IsNew)
      Groups.push_back({&Tests});
    if (Fraction &Least = Groups[At->second].Fep;
        E.Fep && E.Fep->Numerator > 0 && E.Fep->value() < Least.value())
      Least = *E.Fep;
  }
  return Groups;
}

static size_t greedySize(llvm::ArrayRef<Group> Groups, size_t Tests,
                         Fraction Confidence) {
  CoverProblem Problem = {std::vector<double>(Tests, 1), {}, {}};
  for (const Group &G : Groups)
    Problem.Requirements.push_back(
        {*G.Tests, static_cast<unsigned>(std::min<uint64_t>(
                       hitNumber(G.Fep, Confidence), Tests))});
  return coverBy(Heuristic::Greedy, takeGiven(std::move(Problem))).count();
}

std::vector<SuiteSize> suiteSizes(llvm::ArrayRef<Estimate> Estimates,
                                  const Witnesses &Seen) {
  std::vector<const Estimate *> Short;
  for (const Estimate &E : Estimates)
    if (E.Fep)
      Short.push_back(&E);
  // After `--first-kill`, the only FEP that is known is 0.
  if (llvm::none_of(Short, [](auto *E) { return E->Fep->Numerator > 0; }))
    return {};
  const std::vector<Group> Groups = groupsOf(Estimates, Seen);
  std::vector<SuiteSize> Sizes;
  size_t Least = Seen.Tests.size();
  // What is enough for one confidence is enough for each lower one.
  for (const uint64_t Percent : Percents) {
    const Fraction Confidence = {Percent, 100};
    llvm::erase_if(Short, [&](const Estimate *E) {
      return E->Tests >= hitNumber(*E->Fep, Confidence);
    });
    Least = std::min(Least, greedySize(Groups, Seen.Tests.size(), Confidence));
    Sizes.insert(Sizes.begin(), {Confidence.value(), Least, Short.size()});
  }
  return Sizes;
}

} // namespace fep::page
