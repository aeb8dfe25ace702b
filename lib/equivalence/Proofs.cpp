#include "equivalence/Proofs.h"

#include "equivalence/MutantBatch.h"
#include "equivalence/MutantSites.h"
#include "equivalence/Prover.h"
#include "support/Error.h"
#include "support/Progress.h"
#include "llvm/Support/CrashRecoveryContext.h"

namespace fep {
namespace {

/// Some mutants of one function, as one compilation has it.
struct ProofJob {
  Site At;
  std::vector<size_t> Mutants = {};
  std::vector<ProofAttempt> Attempts = {};
  bool WasInTime = false;
};

void runProofJob(const SearchRequest &Request, ProofJob &Job) {
  const auto &[Unit, Function] = Job.At;
  MutantBatch Batch = {Function};
  for (const size_t Index : Job.Mutants)
    Batch.Mutants.push_back(&Request.Subject.Mutants[Index]);
  std::vector<ProofAttempt> Attempts(Job.Mutants.size());
  // The last copy has no mutant.
  compileAsCopies(Unit->Clang, Batch,
                  [&](llvm::ArrayRef<llvm::Function *> Copies) {
                    if (!Copies.back())
                      return;
                    Prover Solver(*Copies.back());
                    for (auto [Copy, Attempt] : llvm::zip(Copies, Attempts))
                      if (Copy && !Request.isLate())
                        Attempt = Solver.attempt(*Copy);
                  });
  // Without forms, the copies do not mean what the function does.
  for (auto [Code, Attempt] : llvm::zip(Batch.Forms, Attempts))
    Job.Attempts.push_back(Code && Code == Function->Original
                               ? ProofAttempt{Proof::SameCode}
                               : std::move(Attempt));
}

void warnOfUnreadUnits(const MutantSites &Sites) {
  for (const SurveyedUnit &Unit : llvm::make_second_range(Sites.Units))
    if (!Unit.Functions)
      warn("cannot prove mutants of " + Unit.Clang.command().File +
               " equivalent: " + Unit.Problem,
           {"repeat 'fep run' first"});
}

} // namespace

ProofResults proveEquivalent(const SearchRequest &Request,
                             llvm::ArrayRef<size_t> Candidates) {
  constexpr size_t JobMutants = 64;
  const std::vector<Mutant> &Mutants = Request.Subject.Mutants;
  llvm::CrashRecoveryContext::Enable();
  llvm::DefaultThreadPool Threads(llvm::hardware_concurrency(Request.Jobs));
  MutantSites Sites(Request, Candidates);
  Sites.survey(Candidates, Threads);
  if (!Request.isLate())
    warnOfUnreadUnits(Sites);

  std::vector<ProofJob> Jobs;
  std::map<Site, size_t> LastJobAt;
  // A mutant must be proved at each of its sites.
  std::map<size_t, size_t> SitesLeft;
  size_t Total = 0;
  for (const size_t Index : Candidates)
    for (const Site &At : Sites.of(Mutants[Index])) {
      ++SitesLeft[Index];
      if (!canCopy(*At.second, Mutants[Index]))
        continue;
      if (!LastJobAt.contains(At) ||
          Jobs[LastJobAt[At]].Mutants.size() == JobMutants) {
        LastJobAt[At] = Jobs.size();
        Jobs.push_back({At});
      }
      Jobs[LastJobAt[At]].Mutants.push_back(Index);
      ++Total;
    }
  // If time runs out, small functions have given the most proofs for it.
  std::ranges::stable_sort(
      Jobs, {}, [](const ProofJob &Job) { return Job.At.second->Nodes; });
  Progress Shown("Proving mutants equivalent", Total, "mutants");
  for (ProofJob &Job : Jobs)
    Threads.async([&] {
      if (!Request.isLate())
        runGuarded([&] { runProofJob(Request, Job); });
      Job.WasInTime = !Request.isLate();
      Shown.advance(Job.Mutants.size());
    });
  Threads.wait();
  llvm::CrashRecoveryContext::Disable();

  ProofResults Found;
  Found.RanOutOfTime =
      Jobs.empty() ? Request.isLate()
                   : !llvm::all_of(Jobs, std::mem_fn(&ProofJob::WasInTime));
  for (const ProofJob &Job : Jobs)
    for (const auto &[Index, Attempt] : llvm::zip(Job.Mutants, Job.Attempts)) {
      llvm::append_range(Found.Counterexamples, Attempt.Counterexample);
      if (Attempt.How != Proof::None && --SitesLeft[Index] == 0)
        Found.Proved[Index] = Attempt.How;
    }
  return Found;
}

} // namespace fep
