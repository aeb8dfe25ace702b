#include "generate/search/Trials.h"

#include "engine/ExecEngine.h"
#include "generate/search/RawBytes.h"
#include "llvm/ADT/Sequence.h"
#include "llvm/Support/xxhash.h"
#include <bit>
#include <fmt/core.h>

namespace fep {
namespace {

void appendPart(std::string &Bytes, fep_part_role Role, llvm::StringRef Text) {
  const size_t End = Bytes.size() + fep_part_length(Text.size());
  appendRaw(Bytes, fep_part{Role, static_cast<uint32_t>(Text.size())});
  Bytes += Text;
  Bytes.resize(End);
}

void appendInput(std::string &Bytes, const TrialGround &On, const Input &Own) {
  appendPart(Bytes, FEP_ARGUMENT, On.Program.Name);
  for (const auto &[Index, Part] : llvm::enumerate(Own.Parts))
    if (Part.Is == InputPart::File) {
      // The name is as long as the one that the file would get in a pool. But
      // the pool's folder may lie where a test cannot write.
      appendPart(Bytes, FEP_ARGUMENT,
                 fmt::format("{:_>{}}{:012}{}", "", On.Files.Name.size() + 1,
                             Index, Part.Extension));
      appendPart(Bytes, FEP_FILE_CONTENTS, Part.Bytes);
    } else if (Part.Is == InputPart::Argument) {
      appendPart(Bytes, FEP_ARGUMENT, Part.Bytes);
    } else if (!Part.Bytes.empty()) {
      appendPart(Bytes, FEP_STANDARD_INPUT, Part.Bytes);
    }
  appendPart(Bytes, FEP_END_OF_INPUT, "");
}

std::string searchOf(const TrialGround &On, const TrialPlan &Plan) {
  const Limits &Caps = On.Program.Caps;
  const auto Head = std::make_unique<fep_search>(
      fep_search{static_cast<uint32_t>(Plan.Inputs.size()),
                 Plan.Flags,
                 On.MostSteps,
                 static_cast<int64_t>(Caps.StepFloor),
                 static_cast<int64_t>(Caps.StepFactor),
                 Plan.Allowance,
                 {}});
  if (Plan.Known)
    llvm::copy(Plan.Known->bytes(), Head->known_features);
  std::string Bytes;
  appendRaw(Bytes, *Head);
  for (const Input &Each : Plan.Inputs)
    appendInput(Bytes, On, Each);
  return Bytes;
}

/// Reads the log of a search. A mutant may have written over any of it.
class LogReader {
public:
  LogReader(const TrialGround &On, const TrialPlan &Plan,
            llvm::ArrayRef<uint32_t> Entries)
      : On(On), Plan(Plan), Entries(Entries) {}

  TrialResults read(llvm::StringRef Log) {
    while (const auto Head = takeRaw<fep_trial>(Log)) {
      Trial Next = {Head->input, Head->original.kind == FEP_SIGNALLED ||
                                     fep_is_hang(Head->original)};
      for (uint32_t Left = Head->note_count; Left > 0 && !Log.empty(); --Left)
        add(takeRaw<fep_note>(Log).value_or(fep_note{FEP_NO_INDEX, 0, 0, 0}),
            Next);
      if (Next.Input >= Plan.Inputs.size())
        break;
      for (std::vector<unsigned> *Mutants : {&Next.Kills, &Next.Hangs}) {
        llvm::sort(*Mutants);
        Mutants->erase(llvm::unique(*Mutants), Mutants->end());
      }
      Found.InputsTried = Next.Input + 1;
      Found.Trials.push_back(std::move(Next));
    }
    // If the process died, the next input was the cause.
    Found.InputsTried = std::clamp<size_t>(
        Found.InputsTried + (IsWhole ? 0 : 1), 1, Plan.Inputs.size());
    return std::move(Found);
  }

private:
  void add(const fep_note &Note, Trial &Into) {
    const std::optional<unsigned> Mutant =
        On.Variants.mutantAmong(Entries, Note.variant);
    switch (Note.kind) {
    case FEP_NEW_FEATURE:
      return Into.NewFeatures.push_back(
          {static_cast<uint32_t>(Note.a % FEP_FEATURES), Mutant});
    case FEP_COMPARED_INTEGERS:
      return Into.Compared.push_back(
          {static_cast<long double>(static_cast<int64_t>(Note.a)),
           static_cast<long double>(static_cast<int64_t>(Note.b))});
    case FEP_COMPARED_REALS:
      return Into.Compared.push_back(
          {std::bit_cast<double>(Note.a), std::bit_cast<double>(Note.b), true});
    case FEP_INPUTS_TRIED:
      IsWhole = true;
      Found.InputsTried = Note.a;
      return;
    default:
      if (Mutant)
        addOfMutant(Note, *Mutant, Into);
    }
  }

  void addOfMutant(const fep_note &Note, unsigned Mutant, Trial &Into) {
    if (Note.kind == FEP_COST)
      Found.Costs[Mutant] = Note.a;
    if (Note.kind == FEP_SEEMS_KILLED || Note.kind == FEP_SEEMS_TO_HANG)
      Into.Kills.push_back(Mutant);
    if (Note.kind == FEP_SEEMS_TO_HANG)
      Into.Hangs.push_back(Mutant);
  }

  const TrialGround &On;
  const TrialPlan &Plan;
  llvm::ArrayRef<uint32_t> Entries;
  TrialResults Found;
  bool IsWhole = false;
};

llvm::Expected<TrialResults>
tryInOneProcess(Sandbox &Box, const TrialGround &On, const TrialPlan &Plan) {
  const std::vector<uint32_t> Entries = On.Variants.entriesOf(Plan.Mutants);
  const std::string Search = searchOf(On, Plan);
  SessionPlan Session = On.Variants.plan(FEP_SNAPSHOT, Entries);
  Session.Search = Search;
  // With every track taken as the original's, none is reported.
  ReferenceRun Unknown;
  llvm::append_range(Unknown.Tracks, llvm::seq<uint16_t>(FEP_TRACKS));
  Target Unwatched = On.Program;
  Unwatched.OnlyRepeats = true;
  Test Bare;
  Bare.Command = On.Start;
  llvm::Expected<LoggedRun> Run =
      runLogged(Box, Unwatched, Bare, Unknown, Session);
  if (!Run)
    return Run.takeError();
  return LogReader(On, Plan, Entries).read(Run->Log);
}

/// Gives each input processes of its own. Its features are only the functions
/// that it calls, its steps, and the mutants that it infects.
class SlowTrials {
public:
  SlowTrials(Sandbox &Box, const TrialGround &On, const TrialPlan &Plan)
      : Box(Box), On(On), Plan(Plan), Living(Plan.Mutants),
        Known(Plan.Known ? *Plan.Known : FeatureSet()) {}

  llvm::Expected<TrialResults> run() {
    for (const auto &[Index, Each] : llvm::enumerate(Plan.Inputs)) {
      if (Cost > Plan.Allowance)
        break;
      ++Found.InputsTried;
      if (llvm::Error Problem = tryOne(Each, Found.Trials.emplace_back(Index)))
        return Problem;
    }
    return std::move(Found);
  }

private:
  /// What the start of a process costs, in steps.
  static constexpr int64_t ProcessCost = 100'000;

  void show(Trial &Into, std::array<uint64_t, 2> What,
            std::optional<unsigned> Mutant = {}) {
    const auto Number = static_cast<uint32_t>(
        llvm::xxh3_64bits({reinterpret_cast<uint8_t *>(&What), sizeof What}) %
        FEP_FEATURES);
    if ((Plan.Flags & FEP_SEEK_FEATURES) != 0 && Known.add(Number))
      Into.NewFeatures.push_back({Number, Mutant});
  }

  llvm::Error tryOne(const Input &Given, Trial &Into) {
    enum : uint8_t { Function, Steps, Infection, Failure };
    llvm::Expected<Test> T = On.testOf(Given, Box);
    if (!T)
      return T.takeError();
    auto Original = runSession(
        Box, On.Program, *T,
        {.Mode = FEP_MUTANT, .Budget = static_cast<uint64_t>(On.MostSteps)},
        [](const Running &Now, uint64_t) { return Now.WallSeconds < 1; });
    if (!Original)
      return Original.takeError();
    Cost += ProcessCost;
    Into.Fails = Original->Run.Stopped || Original->Run.Status.Signal != 0;
    if (Into.Fails) {
      show(Into, {Failure, static_cast<uint64_t>(Original->Run.Status.Signal)});
      return llvm::Error::success();
    }
    for (const uint16_t Track : Original->Tracks)
      show(Into, {Function, Track});
    show(Into, {Steps, static_cast<uint64_t>(std::bit_width(Original->Steps))});

    ReferenceRun Reference;
    Reference.Run = std::move(Original->Run);
    Reference.Steps = Original->Steps;
    Reference.Read.reset();
    MutantDependencies Unused;
    llvm::Expected<Rulings> Judged = judgeByExecuting(
        {Box, On.Program, On.Variants, *T, Reference, Unused}, Living);
    if (!Judged || Judged->OriginalVaries)
      return Judged.takeError();
    for (const auto &[Mutant, Given] : llvm::zip_equal(Living, Judged->Each)) {
      if (Given.Cell == Verdict::Uninfected)
        continue;
      Cost += ProcessCost;
      Found.Costs[Mutant] += ProcessCost;
      if (isKill(Given.Cell))
        Into.Kills.push_back(Mutant);
      else
        show(Into, {Infection, Mutant}, Mutant);
      if (Given.Cell == Verdict::TimedOut)
        Into.Hangs.push_back(Mutant);
    }
    if ((Plan.Flags & FEP_KEEP_KILLED) == 0)
      llvm::erase_if(Living, [&](unsigned Mutant) {
        return llvm::binary_search(Into.Kills, Mutant);
      });
    return llvm::Error::success();
  }

  Sandbox &Box;
  const TrialGround &On;
  const TrialPlan &Plan;
  std::vector<unsigned> Living;
  FeatureSet Known;
  TrialResults Found;
  int64_t Cost = 0;
};

} // namespace

llvm::Expected<Test> TrialGround::testOf(const Input &Given,
                                         const Sandbox &Box) const {
  llvm::Expected<Test> Placed =
      InputFolder{Box.exchangeFolder(), Box.exchangeFolder()}.place(Given);
  if (Placed)
    Placed->Command = Start;
  return Placed;
}

llvm::Expected<TrialResults> tryInputs(Sandbox &Box, const TrialGround &On,
                                       const TrialPlan &Plan) {
  if (Plan.Inputs.empty())
    return TrialResults();
  return On.UsesSnapshots ? tryInOneProcess(Box, On, Plan)
                          : SlowTrials(Box, On, Plan).run();
}

} // namespace fep
