#include "verify/ProjectTrials.h"

#include "model/Language.h"
#include "support/Clock.h"
#include "support/Error.h"
#include "support/Files.h"
#include "verify/StandAloneRunner.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/BinaryFormat/Magic.h"
#include "llvm/Support/Regex.h"
#include <filesystem>
#include <fmt/core.h>

namespace fep {

namespace fs = std::filesystem;

/// A command hangs once it has taken these seconds, and this multiple of what
/// it took with the original.
static constexpr double SlackSeconds = 2, TimeFactor = 3;
/// A thorough trial may take so many times as long.
static constexpr double ThoroughFactor = 5;
/// The original's commands may take so many times the limit for one test.
static constexpr double OriginalFactor = 60;

/// As in the measured program, fresh heap reads as zero and freed heap as 0xff.
static constexpr const char *HeapSettings =
    "GLIBC_TUNABLES=glibc.malloc.tcache_count=0:glibc.malloc.perturb=255";

/// Whether \p Path is an object, or a file that a build keeps beside one. `make
/// check` makes such files for the test programs.
static bool isOfCompiler(const std::string &Path) {
  return llvm::is_contained({".o", ".lo", ".d", ".Po", ".Plo"},
                            fs::path(Path).extension()) ||
         Path.ends_with("/.dirstamp");
}

/// The compiler's first complaint about one of the files of \p Patch, or "".
static std::string errorIn(llvm::ArrayRef<SourceFile> Patch,
                           llvm::StringRef Messages) {
  for (const llvm::StringRef Line : llvm::split(Messages, '\n'))
    if (Line.contains(" error: "))
      for (const SourceFile &File : Patch)
        if (llvm::Regex(
                "^([^:]*/)?" +
                llvm::Regex::escape(fs::path(File.Path).filename().native()) +
                ":[0-9]+:[0-9]+: (fatal )?error: ")
                .match(Line))
          return Line.str();
  return "";
}

/// A test that was set aside still counts if its runner judges it within the
/// whole command.
static bool decidesNothing(const Results &Stored, size_t Index) {
  return !Stored.takesPart(Index) && Stored.Histories[Index].ByRunner.empty();
}

/// Whether no compiler reads the file \p Path itself. The build then compiles a
/// copy of it, which may be made when the project is configured.
static bool isOnlyCopied(const Program &Subject, const std::string &Path) {
  return !isGrammar(Path) &&
         llvm::none_of(Subject.Compilations, [&](const Compilation &Unit) {
           return Unit.reads(Path);
         });
}

ProjectTrials::ProjectTrials(const Results &Stored, const std::string &Home,
                             unsigned Jobs)
    : Stored(Stored), Copy(Stored, Home + "/copy", Jobs),
      Configured(Copy.workspace().root(), Home + "/configured"),
      Built(Copy.workspace().root(), Home + "/built") {}

std::string ProjectTrials::testCommand() const {
  return llvm::join(Commands.Test, "; ");
}

llvm::Expected<TrialResult> ProjectTrials::build(double Seconds,
                                                 bool MayDownload) const {
  for (const std::string &Command : Commands.Build) {
    llvm::Expected<CommandResult> Ran =
        Copy.build(Command, Seconds, MayDownload);
    if (!Ran)
      return Ran.takeError();
    if (Ran->WasStopped)
      return TrialResult{{Verdict::TimedOut, {}, Ran->Messages},
                         "the build does not end"};
    if (!Ran->Succeeded)
      return TrialResult{{Verdict::Different, {}, Ran->Messages},
                         "the build fails"};
  }
  return TrialResult();
}

llvm::Expected<TrialResult> ProjectTrials::test(double Seconds,
                                                TrialOptions How) const {
  SuiteRequest Request = {{}, OmitsSetAside, Seconds, {HeapSettings}};
  if (How.IsThorough)
    Request.Variables.clear();
  for (size_t Index = 0; Index < Stored.Tests.size(); ++Index)
    if (How.Only ? Index != *How.Only
                 : !Stored.Tests[Index].CaseOf && decidesNothing(Stored, Index))
      Request.Ignored.insert(Index);
  // A runner may hide what a test prints, so the reports go to files.
  const std::string Reports = Copy.workspace().root() + "/reports";
  if (hasSanitizer(Kind))
    Request.Variables = sanitizerVariables(
        MemoryFactor * Stored.From.Caps.MemoryBytes, Reports + "/of");
  llvm::Expected<SuiteResult> Ran =
      runOwnTests(Stored, Commands, Copy, Request);
  if (!Ran)
    return Ran.takeError();
  TrialResult Result = {std::move(*Ran)};
  Result.Reports = parseFindings(Result.Messages);
  std::error_code None;
  for (const fs::path &File : fs::directory_iterator(Reports, None))
    Result.Reports.merge(
        parseFindings(llvm::expectedToOptional(readFile(File)).value_or("")));
  return Result;
}

bool ProjectTrials::isOfCheckout(const std::string &Path) const {
  return Copy.files().contains(
      fs::path(Path).lexically_relative(Copy.placeOf("")));
}

/// Whether \p Path is a program or a library that the build has linked. Such
/// files are not saved: a build written by hand may not know that a program
/// depends on a file, but it does make a program that is missing. The programs
/// in `.libs` do not count, since make knows only Libtool's scripts for them.
bool ProjectTrials::isLinkedByBuild(const std::string &Path) const {
  llvm::file_magic Magic;
  return fs::is_regular_file(fs::symlink_status(Path)) && !isOfCheckout(Path) &&
         !llvm::StringRef(Path).contains("/.libs/") &&
         !llvm::identify_magic(Path, Magic) &&
         (Magic == llvm::file_magic::elf_executable ||
          Magic == llvm::file_magic::elf_shared_object ||
          Magic == llvm::file_magic::archive);
}

/// Builds and tests the original from nothing, and saves the files that trials
/// can start from.
llvm::Expected<TrialResult> ProjectTrials::buildOriginal() {
  const double Most = OriginalFactor * Stored.From.Caps.TimeoutSeconds;
  if (llvm::Error Problem = Configured.restore())
    return Problem;
  if (llvm::Error Problem = Copy.setFlavor(Kind))
    return Problem;
  Clock::time_point Start = Clock::now();
  llvm::Expected<TrialResult> Result = build(Most, Downloads);
  if (Result && !Result->BuildError.empty() && !Downloads &&
      Kind == Flavor::AsMeasured) {
    Downloads = true;
    return buildOriginal();
  }
  if (!Result || !Result->BuildError.empty())
    return Result;
  BuildSeconds = secondsSince(Start);
  Built.clear();
  if (llvm::Error Problem = Built.save([&](const std::string &Path) {
        return !Commands.IsWrittenByHand || !isLinkedByBuild(Path);
      }))
    return Problem;
  Start = Clock::now();
  Result = test(Most, {});
  TestSeconds = secondsSince(Start);
  if (Result && Commands.Kind != OwnCommands::Runner::CTest &&
      Commands.Kind != OwnCommands::Runner::Meson)
    if (llvm::Error Problem = Built.save([&](const std::string &Path) {
          return isOfCompiler(Path) && !isOfCheckout(Path);
        }))
      return Problem;
  return Result;
}

/// Finds the target that runs the tests. A Makefile may use `check` to check
/// its style, and `test` for its tests. The right target is one that fails when
/// all measured code traps as it is loaded.
llvm::Error ProjectTrials::chooseMakeTarget() {
  std::vector<SourceFile> Traps;
  for (const SourceFile &File : Stored.Subject.Files)
    if (!isGrammar(File.Path))
      Traps.push_back({File.Path, File.Text + R"(

#ifndef FEP_TRAP
#define FEP_TRAP
__attribute__((constructor)) static void fep_trap(void) { __builtin_trap(); }
#endif
)"});
  const std::vector<std::string> Candidates = Commands.Test;
  for (const std::string &Candidate : Candidates) {
    Commands.Test = {Candidate};
    llvm::Expected<TrialResult> Original = buildOriginal();
    if (!Original)
      return Original.takeError();
    if (Original->Whole != Verdict::Survived)
      continue;
    llvm::Expected<TrialResult> Trapped = run(Traps);
    if (!Trapped)
      return Trapped.takeError();
    if (Trapped->Whole != Verdict::Survived)
      return llvm::Error::success();
  }
  Commands.Test = {Candidates.front()};
  return llvm::Error::success();
}

llvm::Error ProjectTrials::setUp() {
  if (llvm::Error Problem = Copy.setUp())
    return Problem;
  if (llvm::Error Problem = findOwnCommands(Stored, Copy).moveInto(Commands))
    return Problem;
  if (llvm::Error Problem = Configured.saveAll())
    return Problem;
  if (Commands.Kind == OwnCommands::Runner::Make && Commands.Test.size() > 1)
    if (llvm::Error Problem = chooseMakeTarget())
      return Problem;

  llvm::Expected<TrialResult> Original = buildOriginal();
  if (Original && Original->Whole != Verdict::Survived &&
      Original->BuildError.empty() && !Stored.setAside().empty()) {
    OmitsSetAside = false;
    Original = buildOriginal();
  }
  if (!Original)
    return Original.takeError();
  if (Original->Whole != Verdict::Survived) {
    std::vector<std::string> Notes = lastLines(Original->Messages, 15);
    Notes.emplace_back("if the project has changed, repeat 'fep run'");
    return broken(Original->BuildError.empty()
                      ? fmt::format("'{}' fails with no mutant", testCommand())
                      : "the original does not build stand-alone",
                  Notes);
  }
  if (!Commands.IsWrittenByHand)
    return llvm::Error::success();
  // Try a build from the saved files. A build that goes by stamp files does not
  // make its missing programs again.
  Original = run({});
  if (!Original)
    return Original.takeError();
  IsIncremental = Original->Whole == Verdict::Survived;
  if (!IsIncremental && Downloads)
    return broken("the project cannot be built again without the network",
                  {"a mutant's build may not download; put what the build "
                   "needs in the checkout"});
  return llvm::Error::success();
}

llvm::Expected<bool> ProjectTrials::setFlavor(Flavor Wanted) {
  Kind = Wanted;
  llvm::Expected<TrialResult> Original = buildOriginal();
  if (!Original)
    return Original.takeError();
  if (!Original->BuildError.empty())
    warn("a build that looks for undefined behaviour failed: " +
         firstError(Original->Messages));
  return Original->BuildError.empty();
}

llvm::Expected<bool> ProjectTrials::shiftStrings(unsigned Bytes) {
  if (llvm::Error Problem = Copy.shiftStrings(Bytes))
    return Problem;
  return setFlavor(Flavor::AsMeasured);
}

llvm::Error ProjectTrials::apply(llvm::ArrayRef<SourceFile> Patch) const {
  std::set<std::string> Stale;
  for (const SourceFile &File : Patch)
    Stale.insert(File.Path);
  Copy.addReaders(Stale);
  for (const std::string &Path : Stale)
    if (llvm::Error Problem = Copy.writeOriginal(Path))
      return Problem;
  for (const SourceFile &File : Patch)
    if (Copy.files().contains(File.Path))
      if (llvm::Error Problem = writeFile(Copy.placeOf(File.Path), File.Text))
        return Problem;
  return llvm::Error::success();
}

llvm::Expected<TrialResult> ProjectTrials::run(llvm::ArrayRef<SourceFile> Patch,
                                               TrialOptions How) {
  const bool StartsAfresh = !IsIncremental || (How.IsThorough && !Downloads);
  if (llvm::Error Problem = (StartsAfresh ? Configured : Built).restore())
    return Problem;
  if (llvm::Error Problem = Copy.setFlavor(Kind))
    return Problem;
  if (llvm::Error Problem = apply(Patch))
    return Problem;
  if (llvm::any_of(Patch, [&](const SourceFile &File) {
        return isOnlyCopied(Stored.Subject, File.Path);
      }))
    if (llvm::Error Problem = Copy.configure())
      return Problem;
  const auto Allowed = [&](double Seconds) {
    return (How.IsThorough ? ThoroughFactor : 1) *
           (SlackSeconds + TimeFactor * Seconds);
  };
  llvm::Expected<TrialResult> Result = build(Allowed(BuildSeconds));
  if (Result && Result->BuildError.empty())
    Result = test(Allowed(TestSeconds), How);
  if (!Result || Result->Whole != Verdict::Different)
    return Result;
  // Any other failure of the build comes from running the mutant.
  if (const std::string Error = errorIn(Patch, Result->Messages);
      !Error.empty())
    return TrialResult{{Verdict::NotRun, {}, {}},
                       "it does not compile: " + Error};
  return Result;
}

} // namespace fep
