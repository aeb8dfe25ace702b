#include "generate/HitNumbers.h"

#include "analysis/adequacy/Estimate.h"
#include "generate/Subject.h"
#include "model/PlaceFilter.h"
#include "support/Progress.h"

namespace fep {

Shortfalls shortfallsOf(const GenerateRequest &Request, const ScoredRun &Stored,
                        const Program &Subject) {
  const std::vector<Estimate> Estimates = estimateStatements(
      Stored.subject(), Stored.Counts,
      {.Confidence = Request.HitConfidence.value_or(DefaultConfidence)});
  llvm::StringMap<uint64_t> ById;
  for (const auto &[Statement, Own] :
       llvm::zip_equal(Stored.subject().statements(), Estimates))
    if (Own.HitNumber.value_or(1) > Own.Tests)
      ById[Statement.Id] = Own.HitNumber.value_or(1) - Own.Tests;
  PlaceFilter Places(Request.Within);
  Shortfalls Lacks;
  for (const auto &[Index, Statement] : llvm::enumerate(Subject.statements())) {
    if (ById.contains(Statement.Id) &&
        !Places.excludes(placeWithin(Request, Statement.Where),
                         Statement.Function))
      Lacks[{ComponentKind::Statement, static_cast<unsigned>(Index)}] =
          ById[Statement.Id];
  }
  return Lacks;
}

Shortfalls hitsLacking(const GenerateRequest &Request, const ScoredRun &Stored,
                       const Program &Subject) {
  std::map<std::pair<ComponentKind, llvm::StringRef>, uint64_t> ById;
  PlaceFilter Places(Request.Within);
  for (const ComponentRef Which : Stored.requirements(*Request.Covers)) {
    const Component &Own = Stored.subject()[Which];
    if (const size_t Tests = Stored.testsCovering(Which).size();
        Tests < Request.Hits && !Stored.Excluded.contains(Which) &&
        !Places.excludes(placeWithin(Request, Own.Where), Own.Function))
      ById[{Which.Kind, Own.Id}] = Request.Hits - Tests;
  }
  Shortfalls Lacks;
  for (const ComponentRef Which : Subject.components(AllKinds))
    if (const auto Own = ById.find({Which.Kind, Subject[Which].Id});
        Own != ById.end())
      Lacks[Which] = Own->second;
  return Lacks;
}

namespace {
class HitSeeker {
public:
  HitSeeker(Shortfalls &Lacks, std::set<Input> Taken, const Corpus &Learnt,
            const PolishTools &With, uint64_t Seed)
      : Lacks(Lacks), Taken(std::move(Taken)), Learnt(Learnt), With(With),
        Random({Seed}) {}

  /// Returns whether \p Each has served any requirement.
  bool count(const ProvenTest &Each) {
    Taken.insert(Each.Own);
    if (!helps(Each))
      return false;
    Helpers.push_back(Each);
    for (auto &[Which, Count] : Lacks)
      Count -= Each.covers(Which) ? 1 : 0;
    std::erase_if(Lacks, [](const auto &Own) { return Own.second == 0; });
    return true;
  }

  /// The new tests of one batch of inputs.
  llvm::Expected<std::vector<ProvenTest>> runBatch() {
    auto Tried = With.Judge.judge(drawInputs(), {});
    if (!Tried)
      return Tried;
    llvm::erase_if(*Tried,
                   [&](const ProvenTest &Each) { return !helps(Each); });
    std::vector<Input> Inputs;
    for (const ProvenTest &Each : *Tried)
      Inputs.push_back(Each.Own);
    auto IsSound = With.Checker.soundAmong(Inputs, With.Workers);
    if (!IsSound)
      return IsSound.takeError();
    std::vector<ProvenTest> Added;
    for (const unsigned Index : IsSound->set_bits())
      if (count((*Tried)[Index]))
        Added.push_back((*Tried)[Index]);
    return Added;
  }

  bool hasMetCorpus() const { return NextEntry == Learnt.entries().size(); }

private:
  bool helps(const ProvenTest &Each) const {
    return llvm::any_of(llvm::make_first_range(Lacks),
                        [&](ComponentRef Which) { return Each.covers(Which); });
  }

  /// The corpus comes first, since it reaches all that the search has reached.
  std::vector<Input> drawInputs() {
    constexpr size_t BatchSize = 100;
    llvm::erase_if(Helpers,
                   [&](const ProvenTest &Each) { return !helps(Each); });
    std::vector<Input> Inputs;
    for (size_t Try = 0; Try < BatchSize; ++Try) {
      Input Next = !hasMetCorpus() ? Learnt.entries()[NextEntry++].Own
                   : Helpers.empty()
                       ? Learnt.drawInput({}, Random)
                       : Learnt.vary(Random.among(Helpers).Own, Random);
      if (Taken.insert(Next).second)
        Inputs.push_back(std::move(Next));
    }
    return Inputs;
  }

  Shortfalls &Lacks;
  std::set<Input> Taken;
  const Corpus &Learnt;
  const PolishTools &With;
  Dice Random;
  size_t NextEntry = 0;
  /// The tests that cover a requirement which is still short.
  std::vector<ProvenTest> Helpers;
};

} // namespace

llvm::Error meetHitNumbers(std::vector<ProvenTest> &Tests, Shortfalls &Lacks,
                           std::set<Input> Taken, const Corpus &Learnt,
                           const PolishTools &With, uint64_t Seed) {
  constexpr int MostIdleBatches = 3;
  Progress Shown("Meeting hit numbers", Lacks.size(), "requirements");
  size_t Short = Lacks.size();
  HitSeeker Seeker(Lacks, std::move(Taken), Learnt, With, Seed);
  for (const ProvenTest &Each : Tests)
    Seeker.count(Each);
  for (int Idle = 0;
       !Lacks.empty() && Idle < MostIdleBatches && !With.Workers.isOverdue();) {
    llvm::Expected<std::vector<ProvenTest>> Added = Seeker.runBatch();
    if (!Added)
      return Added.takeError();
    Idle = Added->empty() && Seeker.hasMetCorpus() ? Idle + 1 : 0;
    llvm::append_range(Tests, *Added);
    Shown.advance(std::exchange(Short, Lacks.size()) - Lacks.size());
  }
  return llvm::Error::success();
}

} // namespace fep
