#include "equivalence/Search.h"

#include "equivalence/MutantBatch.h"
#include "support/Error.h"
#include "support/InterruptHook.h"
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

struct SurveyedUnit {
  Compiler Clang;
  /// Unset if the unit could not be read.
  std::optional<std::vector<Definition>> Functions = {};
  std::string Problem = "the compiler crashed";
};

/// A function as one compilation has it.
using Site = std::pair<const SurveyedUnit *, const Definition *>;

struct Member {
  size_t Mutant = 0;
  /// The mutant's forms at all the sites that it changes, joined.
  Form Code = {};
};

/// What \p M does to the files of one compilation.
std::vector<FilePatch> patchesIn(const Compiler &Unit, const Mutant &M) {
  std::vector<FilePatch> Patches = M.Patches;
  if (Patches.empty())
    Patches.push_back({M.Where.File, 0, 0, M.Edits});
  llvm::erase_if(Patches, [&](const FilePatch &P) {
    return P.Inclusion == 0 ? !Unit.command().reads(P.File)
                            : P.Compilation != Unit.number();
  });
  return Patches;
}

bool touches(const FilePatch &P, const Definition &Function) {
  return Function.File && Function.File->Path == P.File &&
         llvm::any_of(P.Edits, [&](const TextEdit &Edit) {
           return Edit.Offset < Function.Whole.End &&
                  Edit.Offset + Edit.Length > Function.Whole.Begin;
         });
}

bool liesIn(const FilePatch &P, const Definition &Function) {
  return touches(P, Function) &&
         llvm::all_of(P.Edits, [&](const TextEdit &Edit) {
           return Edit.Offset >= Function.Whole.Begin &&
                  Edit.Offset + Edit.Length <= Function.Whole.End;
         });
}

/// Whether the preprocessor's conditionals have left the code that \p P edits
/// out of the unit with these \p Functions.
bool isInert(const FilePatch &P, const Mutant &M,
             llvm::ArrayRef<Definition> Functions) {
  return P.Inclusion == 0 && llvm::none_of(Functions, [&](const Definition &F) {
           return touches(P, F) || (!F.File && F.Name == M.Function);
         });
}

void append(Form &Joined, const Form &Part) {
  if (Joined && Part)
    *Joined += *Part;
  else
    Joined.reset();
}

/// Runs \p Work so that a crash of the compiler does not cost the user a whole
/// run. The stack is large because long chains of operations recurse deeply.
void runGuarded(llvm::function_ref<void()> Work) {
  constexpr unsigned StackBytes = 256 << 20;
  llvm::CrashRecoveryContext().RunSafelyOnThread(Work, StackBytes);
}

} // namespace

class TwinSearch::Work {
public:
  Work(SearchRequest Given, llvm::ArrayRef<size_t> Possible)
      : Request(std::move(Given)), Mutants(Request.Subject.Mutants),
        WasAdded(Mutants.size()) {
    for (const size_t Index : Possible)
      Wanted.insert(Mutants[Index].Function);
  }

  void add(std::vector<size_t> Candidates) {
    llvm::erase_if(Candidates, [&](size_t Index) { return WasAdded[Index]; });
    for (const size_t Index : Candidates)
      WasAdded.set(Index);
    if (isLate()) {
      Late += Candidates.size();
      return;
    }
    // No thread may be left when the caller forks its workers.
    llvm::DefaultThreadPool Threads(llvm::hardware_concurrency(Request.Jobs));
    survey(Candidates, Threads);
    MembersBySites New;
    for (const size_t Index : Candidates)
      if (std::vector<Site> Sites = sitesOf(Mutants[Index]); !Sites.empty())
        New[std::move(Sites)].push_back({Index});
    std::erase_if(New, [&](const auto &Family) {
      const auto &[Sites, Members] = Family;
      const Definition &Function = *Sites.front().second;
      if (Function.Nodes * (Members.size() + Families[Sites].size()) <=
          MostWork)
        return false;
      TooLarge.insert(Function.Name);
      return true;
    });
    compileAll(New, Threads);
    for (const auto &[Sites, Members] : New) {
      llvm::append_range(Families[Sites], Members);
      std::ranges::sort(Families[Sites], {}, &Member::Mutant);
    }
  }

  Comparison found() const {
    const bool ReadAll =
        llvm::all_of(llvm::make_second_range(Units), [](const auto &Unit) {
          return Unit.Functions.has_value();
        });
    return {twins(), Seconds, ReadAll && Late == 0};
  }

  void warnOfGaps() const {
    for (const SurveyedUnit &Unit : llvm::make_second_range(Units))
      if (!Unit.Functions)
        warn(fmt::format("cannot search {} for equivalent mutants: {}",
                         Unit.Clang.command().File, Unit.Problem),
             {"its survivors all count; build and run again, and leave its "
              "headers as they are until the run ends"});
    if (!TooLarge.empty())
      warn("these functions are too large to search for equivalent mutants: " +
               llvm::join(TooLarge, ", "),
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

  bool isLate() const {
    return Clock::now() >= Request.Deadline || isStopRequested();
  }

  /// Parses the units that \p Candidates are the first to change.
  void survey(llvm::ArrayRef<size_t> Candidates,
              llvm::DefaultThreadPool &Threads) {
    std::set<std::string> Files;
    for (const size_t Index : Candidates) {
      const Mutant &M = Mutants[Index];
      Files.insert(M.Where.File);
      for (const FilePatch &P : M.Patches)
        Files.insert(P.File);
    }
    for (const auto &[Number, Command] :
         llvm::enumerate(Request.Subject.Compilations)) {
      if (Units.contains(Number) ||
          llvm::none_of(Files, std::bind_front(&Compilation::reads, &Command)))
        continue;
      SurveyedUnit &Unit =
          Units.emplace(Number, SurveyedUnit{Compiler(Request, Number)})
              .first->second;
      Threads.async([this, &Unit] {
        if (isLate()) {
          Unit.Problem = "the run ended first";
          return;
        }
        runGuarded([&] {
          if (llvm::Error Problem =
                  Unit.Clang.survey(Wanted).moveInto(Unit.Functions))
            Unit.Problem = llvm::toString(std::move(Problem));
        });
      });
    }
    Threads.wait();
  }

  /// The compilations of \p M's function that \p M changes. The list is empty
  /// if \p M changes anything outside its function in any unit, or cannot be
  /// compared.
  std::vector<Site> sitesOf(const Mutant &M) {
    std::vector<Site> Sites;
    for (const SurveyedUnit &Unit : llvm::make_second_range(Units)) {
      const std::vector<FilePatch> Patches = patchesIn(Unit.Clang, M);
      if (Patches.empty())
        continue;
      if (!Unit.Functions || Patches.size() > 1)
        return {};
      if (isInert(Patches.front(), M, *Unit.Functions))
        continue;
      const auto Own =
          std::ranges::find(*Unit.Functions, M.Function, &Definition::Name);
      if (Own == Unit.Functions->end() || !liesIn(Patches.front(), *Own))
        return {};
      if (Own->Nodes > MostNodes)
        TooLarge.insert(Own->Name);
      if (!Own->Original)
        return {};
      // Units that have the function alike count once, as when each test
      // program includes the library's source.
      const auto IsSame = [&](const Site &Earlier) {
        return Earlier.second->Context == Own->Context &&
               Earlier.second->Original == Own->Original &&
               Earlier.first->Clang.command().Flags ==
                   Unit.Clang.command().Flags;
      };
      if (!M.Patches.empty() || llvm::none_of(Sites, IsSame))
        Sites.emplace_back(&Unit, &*Own);
    }
    return Sites;
  }

  /// Batches do not depend on the number of threads, so no result does.
  void compileAll(MembersBySites &New, llvm::DefaultThreadPool &Threads) {
    constexpr size_t BatchNodes = 100'000;
    constexpr size_t BatchMutants = 500;
    size_t Total = 0;
    for (const auto &[Sites, Members] : New)
      Total += Members.size();
    Progress Shown("Comparing survivors", Total, "mutants");
    for (auto &[Sites, Members] : New) {
      const size_t Size =
          std::min(BatchNodes / Sites.front().second->Nodes, BatchMutants);
      for (llvm::MutableArrayRef<Member> Left = Members; !Left.empty();) {
        const llvm::MutableArrayRef<Member> Batch = Left.take_front(Size);
        Left = Left.drop_front(Batch.size());
        Threads.async([&, Batch] {
          if (!isLate())
            runGuarded([&] { compile(Sites, Batch); });
          else
            Late += Batch.size();
          Shown.advance(Batch.size());
        });
      }
    }
    Threads.wait();
  }

  void compile(llvm::ArrayRef<Site> Sites,
               llvm::MutableArrayRef<Member> Batch) const {
    std::vector<const Mutant *> Chosen;
    for (const Member &Each : Batch)
      Chosen.push_back(&Mutants[Each.Mutant]);
    std::vector<Form> Joined(Batch.size(), "");
    for (const auto &[Unit, Function] : Sites)
      for (auto [Whole, Part] :
           llvm::zip_equal(Joined, mutantForms(Unit->Clang, *Function, Chosen)))
        append(Whole, Part);
    // Store the forms only now, so that a crash leaves none half made.
    for (auto [Each, Whole] : llvm::zip_equal(Batch, Joined))
      Each.Code = std::move(Whole);
  }

  std::vector<Twin> twins() const {
    std::vector<Twin> Twins;
    for (const auto &[Sites, Members] : Families) {
      Form Original = "";
      for (const auto &[Unit, Function] : Sites)
        append(Original, Function->Original);
      std::map<Form, std::optional<size_t>> Firsts = {{Original, std::nullopt}};
      for (const auto &[Index, Code] : Members)
        if (const auto [First, IsNew] = Firsts.try_emplace(Code, Index);
            Code && !IsNew)
          Twins.push_back({Index, First->second});
    }
    std::ranges::sort(Twins, {}, &Twin::Mutant);
    return Twins;
  }

  const SearchRequest Request;
  const std::vector<Mutant> &Mutants;
  /// The functions that may have a candidate.
  llvm::StringSet<> Wanted;
  llvm::BitVector WasAdded;
  /// By the index of their compilation.
  std::map<size_t, SurveyedUnit> Units;
  MembersBySites Families;
  std::set<std::string> TooLarge;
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
