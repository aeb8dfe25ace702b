#include "equivalence/Search.h"

#include "equivalence/MutantBatch.h"
#include "equivalence/MutantSites.h"
#include "support/Error.h"
#include "support/Progress.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/CrashRecoveryContext.h"
#include "llvm/Support/ThreadPool.h"
#include <ctime>
#include <fmt/core.h>
#include <map>
#include <set>

namespace fep {
namespace {

struct Member {
  size_t Mutant = 0;
  /// The mutant's forms at the first of the sites that it changes. The other
  /// sites are compiled only while the mutant may still have a twin.
  std::vector<Form> Forms = {};

  bool isComparable() const { return Forms.empty() || Forms.back(); }
};

/// The forms that the functions of \p Sites have with no mutant.
std::vector<Form> originalsAt(llvm::ArrayRef<Site> Sites) {
  std::vector<Form> Forms;
  for (const Definition *Function : llvm::make_second_range(Sites))
    Forms.push_back(Function->Original);
  return Forms;
}

/// Those of \p Members that have forms at just \p Sites, and the same ones
/// there as the original or another member.
std::vector<Member *> undecidedAfter(llvm::ArrayRef<Site> Sites,
                                     llvm::MutableArrayRef<Member> Members) {
  std::map<std::vector<Form>, unsigned> Counts = {{originalsAt(Sites), 1}};
  for (const Member &Each : Members)
    if (Each.Forms.size() >= Sites.size())
      ++Counts[llvm::ArrayRef(Each.Forms).take_front(Sites.size())];
  std::vector<Member *> Undecided;
  for (Member &Each : Members)
    if (Each.Forms.size() == Sites.size() && Each.isComparable() &&
        Counts[Each.Forms] > 1)
      Undecided.push_back(&Each);
  return Undecided;
}

/// Orders sites so that the functions of a file of a unit follow one another.
struct InFileOrder {
  static auto key(const Site &At) {
    const auto &[Unit, Function] = At;
    return std::tuple(Unit->Clang.number(), Function->File,
                      Function->Whole.Begin, Function);
  }
  bool operator()(const Site &A, const Site &B) const {
    return key(A) < key(B);
  }
};

/// The members whose next form is that of a site.
using Waiting = std::map<Site, std::vector<Member *>, InFileOrder>;

/// Batches that one thread compiles. They share a parse if they are copied.
struct SearchJob {
  const Compiler *Unit;
  bool IsCopied;
  std::vector<MutantBatch> Batches = {};
  /// The members of all batches, in their order.
  std::vector<Member *> Members = {};
  size_t Nodes = 0;

  bool hasRoomFor(const Compiler &Of, const Definition &Function) const {
    constexpr size_t JobNodes = 100'000;
    constexpr size_t JobMutants = 500;
    const Definition &Last = *Batches.back().Function;
    const bool Follows =
        Last.File == Function.File && Last.Whole.End <= Function.Whole.Begin;
    return Unit == &Of && (&Last == &Function || (IsCopied && Follows)) &&
           Nodes + Function.Nodes <= JobNodes && Members.size() < JobMutants;
  }

  void add(const Definition &Function, const Mutant &M, Member &Each) {
    if (Batches.empty() || Batches.back().Function != &Function)
      Batches.push_back({&Function});
    Batches.back().Mutants.push_back(&M);
    Members.push_back(&Each);
    Nodes += Function.Nodes;
  }
};

/// Each way is tried only for the batches that the quicker ways left without
/// forms.
void compileBatches(SearchJob &Job) {
  const Compiler &Unit = *Job.Unit;
  if (Job.Batches.size() > 1)
    runGuarded([&] { compileAsCopies(Unit, Job.Batches); });
  for (MutantBatch &Batch : Job.Batches)
    if (Batch.Forms.empty())
      runGuarded([&] {
        if (Job.IsCopied)
          compileAsCopies(Unit, Batch);
        if (Batch.Forms.empty())
          compileInPlace(Unit, Batch);
      });
}

void handOutForms(SearchJob &Job) {
  auto Next = Job.Members.begin();
  for (MutantBatch &Batch : Job.Batches) {
    Batch.Forms.resize(Batch.Mutants.size());
    for (Form &Code : Batch.Forms)
      (*Next++)->Forms.push_back(std::move(Code));
  }
}

} // namespace

class TwinSearch::Work {
public:
  Work(SearchRequest Given, llvm::ArrayRef<size_t> Possible)
      : Request(std::move(Given)), Mutants(Request.Subject.Mutants),
        Places(Request, Possible), WasAdded(Mutants.size()) {}

  void add(std::vector<size_t> Candidates) {
    llvm::erase_if(Candidates, [&](size_t Index) { return WasAdded[Index]; });
    for (const size_t Index : Candidates)
      WasAdded.set(Index);
    if (Request.isLate()) {
      Late += Candidates.size();
      return;
    }
    // No thread may be left when the caller forks its workers.
    llvm::DefaultThreadPool Threads(llvm::hardware_concurrency(Request.Jobs));
    Places.survey(Candidates, Threads);
    MembersBySites New;
    for (const size_t Index : Candidates)
      if (std::vector<Site> Sites = Places.of(Mutants[Index]); !Sites.empty())
        New[std::move(Sites)].push_back({Index});
    std::erase_if(New, [&](const auto &Family) {
      const auto &[Sites, Members] = Family;
      const Definition &Function = *Sites.front().second;
      if (Function.Nodes * (Members.size() + Families[Sites].size()) <=
          MostWork)
        return false;
      Places.TooLarge.insert(Function.Name);
      return true;
    });
    size_t Rounds = 0;
    for (const auto &[Sites, Members] : New) {
      llvm::append_range(Families[Sites], Members);
      std::ranges::sort(Families[Sites], {}, &Member::Mutant);
      Rounds = std::max(Rounds, Sites.size());
    }
    for (size_t Round = 0; Round < Rounds; ++Round)
      compileAll(jobsFor(waitingIn(Round)), Threads);
  }

  Comparison found() const {
    const bool ReadAll = llvm::all_of(
        llvm::make_second_range(Places.Units),
        [](const auto &Unit) { return Unit.Functions.has_value(); });
    return {twins(), Seconds, ReadAll && Late == 0};
  }

  void warnOfGaps() const {
    for (const SurveyedUnit &Unit : llvm::make_second_range(Places.Units))
      if (!Unit.Functions)
        warn(fmt::format("cannot search {} for equivalent mutants: {}",
                         Unit.Clang.command().File, Unit.Problem),
             {"its survivors all count; build and run again, and leave its "
              "headers as they are until the run ends"});
    if (!Places.TooLarge.empty())
      warn("these functions are too large to search for equivalent mutants: " +
               llvm::join(Places.TooLarge, ", "),
           {"their survivors all count, unless you use 'fep mark'"});
    if (Late != 0)
      warn(fmt::format("the run ended before {} of {} survivors were searched "
                       "for equivalents",
                       Late.load(), WasAdded.count()),
           {"they all count; repeat the command to go on"});
  }

  double Seconds = 0;

private:
  /// Mutants, grouped by the sites that they change.
  using MembersBySites = std::map<std::vector<Site>, std::vector<Member>>;

  /// The members that need their form at the site number \p Round.
  Waiting waitingIn(size_t Round) {
    Waiting All;
    for (auto &[Sites, Members] : Families)
      if (Round < Sites.size())
        llvm::append_range(
            All[Sites[Round]],
            undecidedAfter(llvm::ArrayRef(Sites).take_front(Round), Members));
    for (std::vector<Member *> &Members : llvm::make_second_range(All))
      std::ranges::sort(Members, {}, &Member::Mutant);
    return All;
  }

  /// Jobs do not depend on the number of threads, so no result does.
  std::vector<SearchJob> jobsFor(const Waiting &All) const {
    std::vector<SearchJob> Copied, InPlace;
    for (const auto &[At, Members] : All) {
      const auto &[Unit, Function] = At;
      for (Member *Each : Members) {
        const Mutant &M = Mutants[Each->Mutant];
        const bool IsCopied = canCopy(*Function, M);
        std::vector<SearchJob> &Jobs = IsCopied ? Copied : InPlace;
        if (Jobs.empty() || !Jobs.back().hasRoomFor(Unit->Clang, *Function))
          Jobs.push_back({&Unit->Clang, IsCopied});
        Jobs.back().add(*Function, M, *Each);
      }
    }
    llvm::append_range(Copied, InPlace);
    return Copied;
  }

  void compileAll(std::vector<SearchJob> Jobs,
                  llvm::DefaultThreadPool &Threads) {
    size_t Total = 0;
    for (const SearchJob &Job : Jobs)
      Total += Job.Members.size();
    Progress Shown("Comparing survivors", Total, "mutants");
    for (SearchJob &Job : Jobs)
      Threads.async([&] {
        if (!Request.isLate())
          compileBatches(Job);
        else
          Late += Job.Members.size();
        handOutForms(Job);
        Shown.advance(Job.Members.size());
      });
    Threads.wait();
  }

  std::vector<Twin> twins() const {
    std::vector<Twin> Twins;
    for (const auto &[Sites, Members] : Families) {
      std::map<std::vector<Form>, std::optional<size_t>> Firsts = {
          {originalsAt(Sites), std::nullopt}};
      for (const Member &Each : Members)
        if (const auto [First, IsNew] =
                Firsts.try_emplace(Each.Forms, Each.Mutant);
            Each.Forms.size() == Sites.size() && Each.isComparable() && !IsNew)
          Twins.push_back({Each.Mutant, First->second});
    }
    std::ranges::sort(Twins, {}, &Twin::Mutant);
    return Twins;
  }

  const SearchRequest Request;
  const std::vector<Mutant> &Mutants;
  MutantSites Places;
  llvm::BitVector WasAdded;
  MembersBySites Families;
  /// How many candidates there was no time for.
  std::atomic<size_t> Late = 0;
};

TwinSearch::TwinSearch(const SearchRequest &Request,
                       llvm::ArrayRef<size_t> Possible)
    : Own(std::make_unique<Work>(Request, Possible)) {}

TwinSearch::~TwinSearch() = default;

void TwinSearch::add(llvm::ArrayRef<size_t> Candidates) {
  const std::clock_t Start = std::clock();
  llvm::CrashRecoveryContext::Enable();
  Own->add(Candidates);
  llvm::CrashRecoveryContext::Disable();
  Own->Seconds += static_cast<double>(std::clock() - Start) / CLOCKS_PER_SEC;
}

Comparison TwinSearch::found() const { return Own->found(); }

void TwinSearch::warnOfGaps() const { Own->warnOfGaps(); }

} // namespace fep
