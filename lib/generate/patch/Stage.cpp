#include "generate/patch/Stage.h"

#include "contract/take.h"
#include "generate/scenario/CaseText.h"
#include "generate/scenario/Playing.h"
#include "support/Packing.h"
#include "support/ScratchFolder.h"
#include "verify/Sanitizers.h"
#include "llvm/ADT/StringMap.h"
#include <cmath>

namespace fep {

static Launch sanitizedLaunch(const Theatre &In, const TestProgram &Program) {
  const std::string Path = In.PlainRoot + "/" + Program.Path;
  Launch How = {Path, Path, {}, In.Measured.Caps};
  How.FillsHeap = false;
  prepareForSanitizers(How);
  // As for its variables, this build gives no zeros for fresh memory.
  for (std::string &Variable : How.Environment)
    if (Variable.starts_with("ASAN_OPTIONS="))
      Variable += ":malloc_fill_byte=190:max_malloc_fill_size=65536";
  return How;
}

Stage::Stage(const Theatre &In, TestProgram Given)
    : In(In), Program(std::move(Given)), Measured(In.Measured),
      Sanitized(In.Stored.Subject, sanitizedLaunch(In, Program), 0) {
  Measured.Name = Measured.Executable =
      In.Workers.WorkFolder + "/" + Program.Path;
}

llvm::Expected<std::unique_ptr<Stage>> Stage::open(const Theatre &In,
                                                   TestProgram Program) {
  std::unique_ptr<Stage> Made(new Stage(In, std::move(Program)));
  for (const auto Step : {&Stage::chooseSeeds, &Stage::surveySeeds}) {
    if (llvm::Error Problem = (*Made.*Step)())
      return Problem;
    if (Made->Seeds.empty())
      return nullptr;
  }
  return Made;
}

llvm::Expected<Outcome> Stage::runSanitized(Sandbox &Box,
                                            const Input &Given) const {
  llvm::Expected<Test> T =
      InputFolder{Box.exchangeFolder(), Box.exchangeFolder()}.place(Given);
  if (!T)
    return T.takeError();
  T->Command = Program.startIn(In.PlainRoot);
  return Sanitized.run(Box, *T);
}

llvm::Expected<std::string> Stage::faultOn(Sandbox &Box,
                                           const Input &Given) const {
  llvm::Expected<Outcome> Run = runSanitized(Box, Given);
  if (!Run)
    return Run.takeError();
  const std::string Fault = Sanitized.faultIn(*Run);
  return !Fault.empty() || readObservations(Run->Output.view()).IsWhole
             ? Fault
             : "an exit";
}

llvm::Expected<bool> Stage::passes(Sandbox &Box) const {
  Test Own;
  if (Program.Listed)
    Own.Arguments = Program.Listed->Arguments;
  Own.Command = Program.startIn(In.PlainRoot);
  const SanitizedRuns Patient(In.Stored.Subject, sanitizedLaunch(In, Program),
                              In.Measured.Caps.TimeoutSeconds / 100);
  llvm::Expected<Outcome> Run = Patient.run(Box, Own);
  if (!Run)
    return Run.takeError();
  return Run->Status == ExitStatus() && Patient.faultIn(*Run).empty();
}

llvm::Error Stage::chooseSeeds() {
  std::map<size_t, Take> Sound;
  if (llvm::Error Problem = runJobs(
          In.Workers, Program.Scenarios.size(),
          [&](Sandbox &Box, size_t Job) -> llvm::Expected<std::string> {
            Take Own = In.All.original(Program.Scenarios[Job]);
            for (const bool Guesses : {true, false}) {
              Own.Guesses = Guesses;
              auto Fault = faultOn(Box, inputOf(In.All, Own));
              if (!Fault)
                return Fault.takeError();
              if (Fault->empty())
                return pack(Own);
            }
            return "";
          },
          [&](size_t Job, llvm::StringRef Reply) {
            if (!Reply.empty())
              unpack(Reply, Sound[Job]);
            return llvm::Error::success();
          }))
    return Problem;
  llvm::append_range(Seeds, llvm::make_second_range(Sound));
  return llvm::Error::success();
}

llvm::Error Stage::surveySeeds() {
  llvm::Expected<ScratchFolder> Scratch = ScratchFolder::create();
  if (!Scratch)
    return Scratch.takeError();
  const TestCommand Start = Program.startIn(In.Workers.WorkFolder);
  std::vector<Test> Tests;
  for (const Take &Each : Seeds) {
    if (llvm::Error Problem = InputFolder{Scratch->path(), Scratch->path()}
                                  .place(inputOf(In.All, Each))
                                  .moveInto(Tests.emplace_back()))
      return Problem;
    Tests.back().Name = In.All.scenarioOf(Each).Name;
    Tests.back().Command = Start;
  }
  if (llvm::Error Problem =
          survey(Measured, Tests, In.Workers).moveInto(Surveyed))
    return Problem;
  if (llvm::Error Problem =
          assemble(Surveyed.Units, In.Sources).moveInto(Whole))
    return Problem;

  // A take that the snapshot engine cannot serve would cost a hundred others.
  const auto IsQuick = [](const ReferenceRun &Each) {
    return Each.takesPart() && Each.Fastest == Engine::Snapshot;
  };
  const bool UsesSnapshots = llvm::any_of(Surveyed.References, IsQuick);
  std::multimap<uint64_t, Take> BySteps;
  for (const auto &[Each, Reference] :
       llvm::zip_equal(std::exchange(Seeds, {}), Surveyed.References))
    if (UsesSnapshots ? IsQuick(Reference) : Reference.takesPart()) {
      Seeds.push_back(Each);
      BySteps.emplace(Reference.Steps, Each);
    }
  if (Seeds.empty())
    return llvm::Error::success();
  constexpr uint64_t QuickSteps = 30'000, Factor = 10;
  const uint64_t Limit = std::max(QuickSteps, Factor * BySteps.begin()->first);
  for (const auto &[Steps, Each] : BySteps)
    if (Steps <= Limit) {
      QuickSeeds.push_back(Each);
      UsualSteps += Steps;
    }
  UsualSteps /= QuickSeeds.size();
  LongestSteps = BySteps.rbegin()->first;
  const uint64_t MostSteps = 2 * Limit;
  Variants = std::make_unique<VariantMap>(Surveyed, Whole);
  Ground =
      std::make_unique<TrialGround>(TrialGround{Measured,
                                                *Variants,
                                                {},
                                                UsesSnapshots,
                                                static_cast<int64_t>(MostSteps),
                                                Start});

  llvm::StringMap<unsigned> Stored;
  for (const auto &[Index, M] : llvm::enumerate(In.Stored.Subject.Mutants))
    Stored[M.Id] = Index;
  for (const auto &[Index, M] : llvm::enumerate(Whole.Subject.Mutants))
    if (Stored.contains(M.Id))
      ToStore[ToGround[Stored[M.Id]] = Index] = Stored[M.Id];
  return llvm::Error::success();
}

static std::vector<unsigned>
translated(llvm::ArrayRef<unsigned> Mutants,
           const std::map<unsigned, unsigned> &By) {
  std::vector<unsigned> Found;
  for (const unsigned Each : Mutants)
    if (const auto Entry = By.find(Each); Entry != By.end())
      Found.push_back(Entry->second);
  llvm::sort(Found);
  return Found;
}

std::vector<unsigned> Stage::onGround(llvm::ArrayRef<unsigned> Mutants) const {
  return translated(Mutants, ToGround);
}

std::vector<unsigned> Stage::inStore(llvm::ArrayRef<unsigned> Mutants) const {
  return translated(Mutants, ToStore);
}

/// Calls \p Take with each trial of \p Inputs. One process may not get through
/// them all.
static llvm::Error
forEachTrial(Sandbox &Box, const TrialGround &On, llvm::ArrayRef<Input> Inputs,
             llvm::ArrayRef<unsigned> Mutants,
             llvm::function_ref<void(size_t, const Trial &)> Take) {
  for (size_t Done = 0; Done < Inputs.size();) {
    auto Found =
        tryInputs(Box, On, {Inputs.drop_front(Done), Mutants, FEP_KEEP_KILLED});
    if (!Found)
      return Found.takeError();
    for (const Trial &Each : Found->Trials)
      Take(Done + Each.Input, Each);
    Done += Found->InputsTried;
  }
  return llvm::Error::success();
}

/// `ground`, with room for the longest seed too.
TrialGround Stage::patientGround() const {
  TrialGround Patient = *Ground;
  Patient.MostSteps += static_cast<int64_t>(2 * LongestSteps);
  return Patient;
}

llvm::Expected<llvm::BitVector>
Stage::failing(Sandbox &Box, llvm::ArrayRef<Take> Takes) const {
  std::vector<Input> Inputs;
  for (const Take &Each : Takes)
    Inputs.push_back(inputOf(In.All, Each, FEP_SEEKS_LEAKS));
  llvm::BitVector Fails(Takes.size());
  if (llvm::Error Problem = forEachTrial(
          Box, patientGround(), Inputs, {},
          [&](size_t Index, const Trial &Each) { Fails[Index] = Each.Fails; }))
    return Problem;
  return Fails;
}

llvm::Error Stage::sift(Sandbox &Box, std::vector<Input> &Inputs) const {
  std::vector<Take> Takes;
  for (const Input &Each : Inputs)
    Takes.push_back(takeOf(In.All, Each));
  llvm::Expected<llvm::BitVector> Fails = failing(Box, Takes);
  if (!Fails)
    return Fails.takeError();
  for (auto [Index, Each] : llvm::enumerate(std::exchange(Inputs, {})))
    if (!(*Fails)[Index])
      Inputs.push_back(Each);
  return llvm::Error::success();
}

llvm::Expected<std::vector<std::vector<unsigned>>>
Stage::seemingKills(Sandbox &Box, llvm::ArrayRef<Take> Takes,
                    llvm::ArrayRef<unsigned> Mutants) const {
  std::vector<Input> Inputs;
  for (const Take &Each : Takes)
    Inputs.push_back(inputOf(In.All, Each));
  std::vector<std::vector<unsigned>> Kills(Takes.size());
  if (llvm::Error Problem =
          forEachTrial(Box, patientGround(), Inputs, onGround(Mutants),
                       [&](size_t Index, const Trial &Each) {
                         Kills[Index] = inStore(Each.Kills);
                       }))
    return Problem;
  return Kills;
}

llvm::Expected<SessionResult>
Stage::runMeasured(Sandbox &Box, const Input &Given,
                   llvm::ArrayRef<unsigned> OnGround, uint64_t Budget) const {
  llvm::Expected<Test> T = Ground->testOf(Given, Box);
  if (!T)
    return T.takeError();
  const std::vector<uint32_t> Entries = Variants->entriesOf(OnGround);
  SessionPlan Plan = Variants->plan(FEP_MUTANT, Entries);
  Plan.Budget = Budget;
  return runSession(Box, Measured, *T, Plan, [](const Running &Now, uint64_t) {
    return Now.WallSeconds < 1;
  });
}

/// Whether an assertion tells \p Bytes from \p Expected. Some frameworks let
/// real numbers differ a little.
static bool differs(const Observable &Seen, llvm::StringRef Bytes,
                    llvm::StringRef Expected) {
  constexpr double Tolerance = 1e-9;
  const auto Wanted = numberIn<double>(Expected);
  return Seen.Is == Observable::Real
             ? !(std::abs(numberIn<double>(Bytes) - Wanted) <=
                 Tolerance * std::abs(Wanted))
             : Bytes != Expected;
}

static std::vector<ObservationId> witnessesOf(const Observations &OfMutant,
                                              const Observations &OfOriginal,
                                              const Showing &Shown,
                                              const Repertoire &All) {
  const std::map<ObservationId, std::string> Made(OfMutant.Made.begin(),
                                                  OfMutant.Made.end());
  std::vector<ObservationId> Found, Sound;
  for (const ObservationId Id : llvm::make_first_range(OfOriginal.Made)) {
    if (!Shown.Values.contains(Id))
      continue;
    Sound.push_back(Id);
    const Observable &Seen =
        All.fileOf(Shown.Own).observable(All.scenarioOf(Shown.Own), Id);
    if (Made.contains(Id) && differs(Seen, Made.at(Id), Shown.Values.at(Id)))
      Found.push_back(Id);
  }
  if (OfMutant.IsWhole || !Found.empty() || Sound.empty())
    return Found;
  // The mutant has crashed or hung, perhaps only at the next observation.
  const auto Last = llvm::find_if(llvm::reverse(Sound), [&](ObservationId Id) {
    return Made.contains(Id);
  });
  return {Last == Sound.rbegin() ? *Last : *Last.base()};
}

llvm::Expected<Showing> Stage::show(Sandbox &Box, const Take &Own,
                                    llvm::ArrayRef<unsigned> Mutants) const {
  const Input Given = inputOf(In.All, Own);
  llvm::Expected<Outcome> Checked = runSanitized(Box, Given);
  if (!Checked)
    return Checked.takeError();
  auto Original = runMeasured(Box, Given, {}, patientGround().MostSteps);
  if (!Original)
    return Original.takeError();
  const Observations Sound = readObservations(Checked->Output.view()),
                     Seen = readObservations(Original->Run.Output.view());
  Showing Shown = {Own};
  if (!Sound.IsWhole || !Seen.IsWhole || !Sanitized.faultIn(*Checked).empty())
    return Shown;
  const std::set<std::pair<ObservationId, std::string>> Agreed(
      Sound.Made.begin(), Sound.Made.end());
  for (const auto &Each : Seen.Made)
    if (Agreed.contains(Each) &&
        canExpect(
            In.All.fileOf(Own).observable(In.All.scenarioOf(Own), Each.first),
            Each.second))
      Shown.Values.insert(Each);

  const uint64_t Budget = Measured.Caps.stepBudget(Original->Steps);
  for (const unsigned Mutant : onGround(Mutants)) {
    auto Run = runMeasured(Box, Given, Mutant, Budget);
    if (Run && !readObservations(Run->Run.Output.view()).IsWhole)
      Run = runMeasured(Box, inputOf(In.All, Own, FEP_WRITES_AT_ONCE), Mutant,
                        Budget);
    if (!Run)
      return Run.takeError();
    if (auto Found = witnessesOf(readObservations(Run->Run.Output.view()), Seen,
                                 Shown, In.All);
        !Found.empty())
      Shown.Witnesses[ToStore.at(Mutant)] = std::move(Found);
  }
  return Shown;
}

} // namespace fep
