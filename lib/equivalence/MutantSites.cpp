#include "equivalence/MutantSites.h"

#include "llvm/Support/CrashRecoveryContext.h"

namespace fep {
namespace {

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

/// Whether \p M means the same at two sites, as when each test program includes
/// the library's source.
bool areAlike(const Site &A, const Site &B, const Mutant &M) {
  const auto ChangeAt = [&](const Site &At) {
    FilePatch Own = patchesIn(At.first->Clang, M).front();
    Own.Compilation = 0;
    return Own;
  };
  return A.second->Context == B.second->Context &&
         A.second->Original == B.second->Original &&
         A.first->Clang.command().Flags == B.first->Clang.command().Flags &&
         (M.Patches.empty() || ChangeAt(A) == ChangeAt(B));
}

} // namespace

void runGuarded(llvm::function_ref<void()> Work) {
  constexpr unsigned StackBytes = 256 << 20;
  llvm::CrashRecoveryContext().RunSafelyOnThread(Work, StackBytes);
}

MutantSites::MutantSites(const SearchRequest &Request,
                         llvm::ArrayRef<size_t> Possible)
    : Request(Request) {
  for (const size_t Index : Possible)
    Wanted.insert(Request.Subject.Mutants[Index].Function);
}

void MutantSites::survey(llvm::ArrayRef<size_t> Candidates,
                         llvm::DefaultThreadPool &Threads) {
  std::set<std::string> Files;
  for (const size_t Index : Candidates) {
    const Mutant &M = Request.Subject.Mutants[Index];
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
      if (Request.isLate()) {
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

std::vector<Site> MutantSites::of(const Mutant &M) {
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
    const Site Here = {&Unit, &*Own};
    if (llvm::none_of(Sites, [&](const Site &Earlier) {
          return areAlike(Earlier, Here, M);
        }))
      Sites.push_back(Here);
  }
  return Sites;
}

} // namespace fep
