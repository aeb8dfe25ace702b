#include "run/SharedBuild.h"

#include "model/LateChoice.h"
#include "project/KeptCopy.h"
#include "run/SparedFunctions.h"
#include "support/Error.h"
#include "support/Files.h"
#include "support/Packing.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

namespace fep {

namespace {

/// What a command must ask for, to find a build of mutants as it was left.
struct BuildTerms {
  static constexpr const char *File = "/terms", *Label = "fep terms 1\n";

  Settings Given;
  std::vector<std::string> ConfigureOptions;

  void serialize(auto &Archive) { Archive(Given, ConfigureOptions); }
};

} // namespace

static std::string textOrNothing(const std::string &Path) {
  return llvm::expectedToOptional(readFile(Path)).value_or("");
}

SharedBuild::SharedBuild(const MeasureRequest &Request)
    : Request(Request), Store(realPath(Request.Store)),
      Compiled(Request.Wanted) {
  if (Request.OnlyRecords && Request.Build.empty())
    borrowFromRun();
}

void SharedBuild::borrowFromRun() {
  std::string OfRun = llvm::sys::path::parent_path(Store).str();
  if (historiesFolder(OfRun) != Store)
    OfRun = Store;
  for (const std::string &Workspace : workspacesOf(OfRun)) {
    const auto Terms = unpackSealed<BuildTerms>(
        BuildTerms::Label, textOrNothing(Workspace + BuildTerms::File));
    if (!Terms || Terms->ConfigureOptions != Request.Settings.ConfigureOptions)
      continue;
    const auto Built = llvm::expectedToOptional(parseChoice(Terms->Given));
    if (!Built || Built->Recorded < Request.Wanted.Recorded)
      continue;
    // A run may be using its build just now.
    if (OfRun != Store &&
        llvm::errorToBool(StoreWriter::lock(OfRun).moveInto(Lock)))
      return;
    Store = OfRun;
    Compiled = *Built;
    return;
  }
}

static bool mayBuildWithFewer(const Failure &Why) {
  const std::string Said = llvm::join(Why.Notes, "\n");
  return llvm::StringRef(Said).contains(LimitAdvice) ||
         llvm::StringRef(Said).contains(SchemaFault);
}

llvm::Expected<BuiltProject> SharedBuild::updateWhole(Builder Build) {
  Choice Whole;
  if (llvm::Error Problem =
          parseChoice(compiledSettings(Request.Wanted)).moveInto(Whole))
    return Problem;
  // This file has the options with which all mutants could not be built.
  const std::string Sign = Store + "/needs-choice";
  const std::string Options = llvm::join(Whole.options(), "\n");
  const bool Narrows = narrowsLate(Request.Wanted);
  if (Narrows && textOrNothing(Sign) == Options)
    return Build(Compiled);
  llvm::Expected<BuiltProject> Built = Build(Whole);
  if (Built) {
    Compiled = std::move(Whole);
    if (textOrNothing(Sign) == Options)
      llvm::consumeError(llvm::errorCodeToError(llvm::sys::fs::remove(Sign)));
    return Built;
  }
  if (llvm::Error Problem = llvm::handleErrors(
          Built.takeError(), [&](std::unique_ptr<Failure> Why) -> llvm::Error {
            if (!mayBuildWithFewer(*Why))
              return {std::move(Why)};
            llvm::Error Unwritten = writeFile(Sign, Options);
            if (Unwritten || Narrows)
              return Unwritten;
            return {std::move(Why)};
          }))
    return Problem;
  llvm::errs()
      << "  not all mutants can be built, so only the chosen ones are\n";
  return Build(Compiled);
}

static std::string signOfNoSparing(const std::string &Store) {
  return Store + "/needs-all-functions";
}

llvm::Expected<bool>
SharedBuild::hasSparedTooMuch(const Survey &Surveyed) const {
  if (!needsSparedFunction(Surveyed))
    return false;
  if (llvm::sys::fs::exists(signOfNoSparing(Store)))
    return broken("a test runs a program from an earlier build of fep's",
                  {"remove that program, or have the build make it again"});
  if (llvm::Error Problem = writeFile(signOfNoSparing(Store), ""))
    return Problem;
  return true;
}

llvm::Expected<BuiltProject> SharedBuild::update(Builder BuildExactly) {
  const auto Build = [&](Choice Given) {
    if (!llvm::sys::fs::exists(signOfNoSparing(Store)))
      Given.Given["spare-uncalled"] = "yes";
    return BuildExactly(Given);
  };
  // A build with sanitizers serves only the survivors of one run, and each
  // mutant is dear to compile there.
  llvm::Expected<BuiltProject> Built = Request.OnlyRecords || Request.Survivors
                                           ? Build(Compiled)
                                           : updateWhole(Build);
  if (!Built || Request.OnlyRecords || Request.Survivors || !hasMutants())
    return Built;
  const BuildTerms Terms = {Compiled.Given, Request.Settings.ConfigureOptions};
  if (llvm::Error Problem = writeFile(Built->WorkFolder + BuildTerms::File,
                                      seal(BuildTerms::Label, pack(Terms))))
    return Problem;
  return Built;
}

void SharedBuild::choose(llvm::MutableArrayRef<Unit> Units,
                         const std::string &Sources) const {
  const std::vector<std::string> Options = Compiled.options();
  if (Options == Request.Wanted.options())
    return;
  Choice Wanted = Request.Wanted;
  Wanted.Project = realPath(Sources);
  // A test may also load code that the user built with another choice.
  for (Unit &U : Units)
    if (U.Chosen.Options == Options && !U.Chosen.PassedLimit)
      chooseLate(U, Wanted);
}

} // namespace fep
