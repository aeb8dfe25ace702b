#include "Commands.h"
#include "Gates.h"
#include "model/ExclusionText.h"
#include "reuse/Inputs.h"
#include "support/Text.h"
#include "llvm/ADT/SetOperations.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/WithColor.h"

namespace fep {

namespace {

class CheckCommand final : public Command {
public:
  void declare(Options &Line) override {
    Wanted.declare(Line);
    Line.paragraph(
        "A baseline lists the living mutants that you accept, so that "
        "only new ones fail. Commit it. It survives moved lines and "
        "edits of other statements.");
    Line.example("fep check --baseline fep.baseline --update-baseline");
    Line.example("fep check --baseline fep.baseline --fail-under 80");
  }
  llvm::Expected<ExitCode> run(const CommonOptions &Common) override;

private:
  Gates Wanted;
};

} // namespace

/// Another choice of operators is narrower only if it adds none.
static bool isNarrower(const Provenance &Last, const Provenance &Earlier) {
  std::vector<std::string> Allowed = Earlier.narrowingArguments();
  if (!llvm::set_is_subset(Last.Operators,
                           llvm::StringSet<>(Earlier.Operators)))
    llvm::copy_if(Last.narrowingArguments(), std::back_inserter(Allowed),
                  [](llvm::StringRef Option) {
                    return Option.starts_with("--operators=");
                  });
  return Last.isNarrowerThan(Allowed);
}

/// The whole run that a narrowed run has left standing, if the code and the
/// tests are still as it measured them. A diff is a gate of its own.
static std::unique_ptr<StoreReader> standingWholeRun(const std::string &Store) {
  auto Whole = llvm::expectedToOptional(StoreReader::open(wholeFile(Store)));
  const auto Last = llvm::expectedToOptional(StoreReader::open(Store));
  if (!Whole || !Last)
    return nullptr;
  const Results &Then = (*Whole)->results(), &Now = (*Last)->results();
  const std::string Root = rootOf(Then, Store);
  const bool Stands = !Now.From.isOfDiff() && isNarrower(Now.From, Then.From) &&
                      llvm::all_of(Now.Subject.Files,
                                   [&](const SourceFile &File) {
                                     return Then.Subject.file(File.Path);
                                   }) &&
                      changedSources(Then, Root).empty() &&
                      changedTestFiles(Then, Root).empty();
  return Stands ? std::move(*Whole) : nullptr;
}

llvm::Expected<ExitCode> CheckCommand::run(const CommonOptions &Common) {
  if (llvm::Error Problem = Wanted.read())
    return Problem;
  if (!Wanted.isAnySet())
    return badInput("nothing to check",
                    {"give --fail-under, --baseline or both"});
  std::unique_ptr<StoreReader> Whole = standingWholeRun(Common.Store);
  if (Whole)
    llvm::WithColor::note()
        << "the last run was narrowed, so this is of the whole run before it\n";
  llvm::Expected<Measured> Data =
      Whole ? Measured::of(std::move(Whole), Common) : Measured::open(Common);
  if (!Data)
    return Data.takeError();
  if (llvm::Error Problem = requireMutants(Data->run()))
    return Problem;
  if (Data->run().From.Share.Of > 0 || !Data->run().IsFinished)
    return badInput("these are the results of some tests only",
                    {"let the run finish, and merge its shards if it has any"});
  Wanted.requireBaselineScope();
  const ReportData From = Data->reported(Common);
  Record Fields = Wanted.record(From);
  llvm::Expected<ExitCode> Status = Wanted.apply(From);
  if (!Status)
    return Status;
  const std::vector<std::string> Narrowing = narrowingOptions(Data->run().From);
  const bool Passes = *Status == ExitCode::Done;
  Fields.insert(Fields.begin(),
                {{"passed", Passes},
                 {"score", Data->Counts.mutationScore().percent()},
                 {"complete", Data->run().Complete},
                 {"narrowed_by", Narrowing}});
  if (Common.Output != Format::Text)
    printRecord(llvm::outs(), Common.Output, Fields);
  else if (Passes)
    llvm::outs() << "Passed"
                 << (Narrowing.empty() ? ""
                                       : ", but only for the last run's " +
                                             someOf(Narrowing, 5))
                 << '\n';
  return Status;
}

std::unique_ptr<Command> makeCheckCommand() {
  return std::make_unique<CheckCommand>();
}

} // namespace fep
