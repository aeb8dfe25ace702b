#include "run/Sanitizing.h"

#include "run/DiffScope.h"
#include "run/Measure.h"
#include "run/ProjectTests.h"
#include "support/Error.h"
#include "support/OutOfTime.h"
#include "support/Text.h"
#include "llvm/Support/MemoryBuffer.h"
#include <fmt/core.h>

namespace fep {

static constexpr const char *HowToSeeReports =
    "no survivor was tried on those; build with -fsanitize=address,undefined "
    "to see the reports";

std::vector<std::string> sanitizerFlags() {
  // `-z undefs`: a shared library finds the sanitizers' runtime in the program.
  // `-fno-sanitize=function`: a call through a pointer of another function type
  // is common, and no mutant causes it.
  return {"-fsanitize=address,undefined", "-fno-sanitize=function",
          "-fno-sanitize-recover=all", "-fno-lto", "-Wl,-z,undefs"};
}

bool hasShadowMemory(const std::string &Path) {
  const auto File = llvm::MemoryBuffer::getFile(
      Path, /*IsText=*/false, /*RequiresNullTerminator=*/false);
  return File && llvm::any_of(std::array{"__asan_init", "__lsan_init",
                                         "__msan_init", "__tsan_init"},
                              [&](const char *Name) {
                                return (*File)->getBuffer().contains(Name);
                              });
}

static llvm::Expected<MeasureRequest>
secondRequest(const MeasureRequest &First, const Program &Subject,
              llvm::ArrayRef<size_t> Survivors) {
  MeasureRequest Second = First;
  Second.Store = sanitizedFolder(First.Store);
  Second.Sources.clear();
  Second.Diff.clear();
  Second.Sanitizes = false;
  Second.PutsTestsLast = Second.ContinuesLast = false;
  Second.OnInterim = nullptr;
  Second.SkipsEquivalence = true;
  Second.From.Engine = "auto";
  std::set<std::string> &Ids = Second.Survivors.emplace();
  std::map<std::string, std::vector<LineRange>> Lines;
  for (const size_t Index : Survivors) {
    const Mutant &M = Subject.Mutants[Index];
    Ids.insert(M.Id);
    if (std::vector<LineRange> &Own = Lines[M.Where.File];
        Own.empty() || Own.back().Last != M.Where.Line)
      Own.push_back({M.Where.Line, M.Where.Line});
  }
  if (!First.isForProject())
    llvm::append_range(Second.From.Flags, sanitizerFlags());
  // Sanitizers make each mutant dear to compile.
  if (const std::optional<std::string> List = linesOption(Lines))
    Second.Wanted.Given["lines"] = *List;
  Second.Wanted.Given["criterion"] = "branch";
  if (llvm::Error Problem =
          parseChoice(Second.Wanted.Given).moveInto(Second.Wanted))
    return Problem;
  return Second;
}

/// The tests of \p Second on which the original runs as it did without
/// sanitizers. On any other test, every mutant would be blamed for the
/// original's report.
static llvm::BitVector soundTests(const Prepared &Ready,
                                  const Results &Second) {
  std::map<llvm::StringRef, ExitStatus> Usual;
  for (const auto &[T, Reference] :
       llvm::zip_equal(Ready.Tests, Ready.Surveyed.References))
    if (Reference.takesPart())
      Usual[T.Name] = Reference.Run.Status;
  llvm::BitVector IsSound;
  std::vector<std::string> Reported;
  for (const auto &[T, Past] :
       llvm::zip_equal(Second.Tests, Second.Histories)) {
    const auto Known = Usual.find(T.Name);
    const bool Fails =
        Known != Usual.end() &&
        (Past.SetAside == FailsWithoutMutant ||
         (Past.SetAside.empty() && Past.Status != Known->second));
    IsSound.push_back(Known != Usual.end() && !Fails);
    if (Fails && !T.CaseOf)
      Reported.push_back(T.Name);
  }
  if (!Reported.empty())
    warn(fmt::format("sanitizers report a fault with no mutant, on {}: {}",
                     counted(Reported.size(), "test"), someOf(Reported, 5)),
         {HowToSeeReports});
  return IsSound;
}

llvm::Expected<std::optional<std::vector<SanitizerKill>>>
trySanitizers(const MeasureRequest &Request, const Prepared &Ready,
              llvm::ArrayRef<size_t> Survivors) {
  std::vector<SanitizerKill> Kills;
  if (Survivors.empty())
    return Kills;
  const Program &Subject = Ready.Whole.Subject;
  llvm::errs() << fmt::format("Trying {} under sanitizers\n",
                              counted(Survivors.size(), "survivor"));
  llvm::Expected<MeasureRequest> Second =
      secondRequest(Request, Subject, Survivors);
  if (!Second)
    return Second.takeError();
  if (llvm::Error Problem = measure(*Second)) {
    if (Problem.isA<OutOfTime>()) {
      llvm::consumeError(std::move(Problem));
      return std::nullopt;
    }
    if (!Problem.isA<NoSoundTest>())
      return Problem;
    warn(llvm::toString(std::move(Problem)), {HowToSeeReports});
    return std::nullopt;
  }
  auto Store = StoreReader::open(Second->Store);
  if (!Store)
    return Store.takeError();
  const Results &Found = (*Store)->results();
  if (!Found.settlesEveryFate())
    return std::nullopt;

  std::map<llvm::StringRef, size_t> Mutants, Tests;
  for (const size_t Index : Survivors)
    Mutants[Subject.Mutants[Index].Id] = Index;
  for (const auto &[Index, T] : llvm::enumerate(Ready.Tests))
    Tests[T.Name] = Index;
  const llvm::BitVector IsSound = soundTests(Ready, Found);
  // A timeout says only that sanitizers are slow. Leaks are reported at the end
  // of a program, so a case counts only where it fails itself.
  if (llvm::Error Problem =
          (*Store)->forEachRow([&](size_t Test, llvm::ArrayRef<Verdict> Row) {
            for (const auto &[M, Cell] :
                 llvm::zip_equal(Found.Subject.Mutants, Row))
              if (IsSound[Test] && isKill(Cell) && Cell != Verdict::TimedOut)
                Kills.push_back(
                    {Mutants.at(M.Id), Tests.at(Found.Tests[Test].Name)});
          }))
    return Problem;
  llvm::sort(Kills);
  return Kills;
}

} // namespace fep
