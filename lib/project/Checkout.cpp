#include "project/Checkout.h"

#include "contract/protocol.h"
#include "contract/stub.h"
#include "model/Language.h"
#include "project/BuildPlans.h"
#include "project/Checkpoint.h"
#include "project/FileTests.h"
#include "project/GitStandIn.h"
#include "project/KeptCopy.h"
#include "project/Libtool.h"
#include "project/ObjectReuse.h"
#include "project/Regeneration.h"
#include "project/Scrubber.h"
#include "project/Surroundings.h"
#include "project/TracedMake.h"
#include "project/Unmeasurable.h"
#include "project/UnrunPrograms.h"
#include "project/UserKey.h"
#include "sandbox/Sandbox.h"
#include "support/Error.h"
#include "support/Files.h"
#include "support/OutOfTime.h"
#include "support/Packing.h"
#include "support/Resources.h"
#include "support/ScratchFolder.h"
#include "support/Text.h"
#include "support/Variables.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/xxhash.h"
#include <filesystem>
#include <fmt/core.h>

namespace fep {
namespace {

namespace fs = std::filesystem;
using Texts = std::vector<std::string>;

/// For a checkout whose fep.toml gives all the commands.
const BuildSystem OwnCommands = {
    "fep.toml",
    {},
    [](const Layout &, const std::string &) { return std::string(); },
    [](const Workspace &) -> llvm::Expected<std::string> { return ""; },
    [](const Workspace &) { return Texts{"true"}; },
    [](const Workspace &) -> llvm::Expected<FoundTests> {
      return FoundTests();
    }};

/// Tunes glibc's `malloc` for a compiler, which makes millions of small blocks
/// and soon ends. Its heap then grows in large steps, on huge pages.
constexpr const char *CompilerHeap =
    "GLIBC_TUNABLES=glibc.malloc.tcache_count=65535:glibc.malloc.hugetlb=1:"
    "glibc.malloc.top_pad=0x400000:glibc.malloc.mmap_threshold=0x2000000:"
    "glibc.malloc.trim_threshold=0x10000000";

void say(const std::string &Text) { llvm::errs() << Text << '\n'; }

llvm::Expected<FoundTests> ownTests(const Workspace &In,
                                    const Texts &Commands) {
  FoundTests All;
  for (const std::string &Command : Commands) {
    llvm::Expected<FoundTests> Some =
        isMake(Command)
            ? traceMake(In, Command)
            : FoundTests{{TestRunner{
                  {{makeShellTest(Command, Command, In.sources())}}}}};
    if (!Some)
      return Some.takeError();
    llvm::append_range(All.Runners, Some->Runners);
    All.Generates |= Some->Generates;
    llvm::append_range(All.Targets, Some->Targets);
    llvm::append_range(All.TargetPaths, Some->TargetPaths);
    llvm::append_range(All.Refresh, Some->Refresh);
    All.BuildsApart &= Some->BuildsApart;
  }
  return All;
}

/// The commands that build again and run no test. The plain \p Build might run
/// some, since the first target of a Makefile may do so.
Texts rebuildCommands(const Workspace &In, Texts Build,
                      const FoundTests &Found) {

  for (std::string &Command : Build)
    if (isMake(Command) && !Found.Targets.empty())
      Command = withoutTargets(In, Command, Found.Targets);
  llvm::append_range(Build, Found.Refresh);
  return Build;
}

/// Makes the folder of \p T relative to \p WorkFolder, as the store keeps it,
/// and adds \p Variables to its environment.
Test settled(Test T, const std::string &WorkFolder, const Texts &Variables) {
  TestCommand &Rules = T.Command;
  const std::string Within =
      fs::path(Rules.Directory).lexically_relative(WorkFolder);
  if (!Within.starts_with(".."))
    Rules.Directory = Within;
  // An empty MAKEFLAGS is there only to keep out the flags of a make that
  // started fep. It must not override one in `Variables`, so it stays first.
  const bool ClearsFlags =
      !Rules.Environment.empty() && Rules.Environment.front() == "MAKEFLAGS=";
  Rules.Environment.insert(Rules.Environment.begin() + (ClearsFlags ? 1 : 0),
                           Variables.begin(), Variables.end());
  return T;
}

llvm::Error noTestsIn(const Workspace &In) {
  Texts Notes = {"give the command that runs them in fep.toml, as in: test = "
                 "\"./run-tests\""};
  if (const Texts Programs = builtPrograms(In); !Programs.empty())
    Notes.push_back(
        "the build makes these programs, and runs none as a test: " +
        printable(someOf(Programs, 5)));
  else if (!fs::exists(buildFolderOf(In)))
    Notes.emplace_back("fep sees no test of make's that was compiled by a path "
                       "such as /usr/bin/gcc; have the Makefile use $(CC)");
  Notes.push_back("what fep tried is in " + printable(In.log()));
  return badInput("no tests were found", Notes);
}

/// Puts the tests that were \p Found in their final form.
llvm::Error takeTests(FoundTests Found, const Config &Settings,
                      const Workspace &In, BuiltProject &Into) {
  if (!Found.hasTests()) {
    if (llvm::Error Cause = explainUnmeasurable(In.root(), Into.Files))
      return Cause;
    return noTestsIn(In);
  }
  NameGiver Names;
  for (TestRunner &Each : Found.Runners) {
    for (ListedTest &Listed : Each.Tests) {
      Listed.Direct =
          settled(Listed.Direct, Into.WorkFolder, Settings.Environment);
      // A session puts the compiler's folder first in any case. As a part of
      // the test, this entry would make it another test whenever the user's
      // PATH changes.
      if (!Into.CompilerFolder.empty())
        llvm::erase(Listed.Direct.Command.Environment,
                    "PATH=" + Into.CompilerFolder + ":" + valueOf("PATH"));
      skipLibtoolWrapper(Listed.Direct);
      Names.give(Listed.Direct.Name);
    }
    if (!Each.Whole)
      continue;
    Each.Whole = settled(*Each.Whole, Into.WorkFolder, Into.Built.Environment);
    Names.give(Each.Whole->Name);
    Each.Only = [Only = Each.Only, Folder = Into.WorkFolder,
                 Variables =
                     Into.Built.Environment](llvm::ArrayRef<size_t> Tests) {
      return settled(Only(Tests), Folder, Variables);
    };
  }
  Into.Runners = std::move(Found.Runners);
  return llvm::Error::success();
}

std::vector<std::string> filesIn(const std::string &Folder) {
  std::map<std::string, std::string> ByName;
  std::error_code NoFolder;
  for (const fs::path &File : fs::directory_iterator(Folder, NoFolder))
    ByName[File] = llvm::expectedToOptional(readFile(File)).value_or("");
  const auto Contents = llvm::make_second_range(ByName);
  return {Contents.begin(), Contents.end()};
}

class CheckoutBuilder {
public:
  CheckoutBuilder(const CheckoutRequest &Request, const Config &Settings)
      : Request(Request), Settings(Settings),
        Copy(Request.Folder, Request.Store,
             Request.Wanted.Operators.empty() ? BuildKind::Histories

                                              : BuildKind::Mutants),
        Root(Copy.root()) {}

  llvm::Expected<BuiltProject> build() {
    std::vector<BuildPlan> Plans = {{&OwnCommands}};
    if (!Settings.BuildSystem.empty() || Settings.Build.empty() ||
        Settings.Test.empty())
      if (llvm::Error Problem =
              plansFor(Request.Folder, Settings).moveInto(Plans))
        return Problem;
    if (llvm::Error Problem = Copy.read(Request.Replacements))
      return Problem;
    Nesting = nestingFor(Request.Folder, Copy.files());
    Preloads = mentionsPreloading();
    Files = MeasuredScope(Request.Folder, Copy.files(), Settings);
    const Scrubber AtEnd(Request.Store, Request.Folder, Copy.files());
    const auto Kept = llvm::find_if(
        Plans, [&](const BuildPlan &Plan) { return canGoOnWith(Plan); });
    // A build that has worked fails for a reason that the user must see, such
    // as a mistake in a new test. Another system would only hide that.
    if (const auto Last =
            std::ranges::find(Plans, Copy.last().System, &BuildPlan::label);
        Kept == Plans.end() && Last != Plans.end() && Copy.last().HasSucceeded)
      return tryInTurn(*Last, /*KeepsFirst=*/false);
    if (Kept == Plans.end())
      return tryInTurn(Plans, /*KeepsFirst=*/false);
    if (Copy.last().HasSucceeded)
      return buildWith(*Kept, /*IsLast=*/true);
    // The plans before this one failed in the run that was cut short.
    Plans.erase(Plans.begin(), Kept);
    return tryInTurn(Plans, /*KeepsFirst=*/true);
  }

private:
  bool canGoOnWith(const BuildPlan &Plan) const {
    return Copy.last().System == Plan.label() && Copy.last().Key == key() &&
           ((Plan.System->HasBuildFolder && Settings.Build.empty()) ||
            !Copy.hasForeignResults(sources()));
  }

  /// If every plan fails, reports the first failure, which is the most likely
  /// to matter. \p KeepsFirst says that the first plan's build is under way.
  llvm::Expected<BuiltProject> tryInTurn(llvm::ArrayRef<BuildPlan> Plans,
                                         bool KeepsFirst) {
    llvm::Error First = llvm::Error::success();
    for (const BuildPlan &Plan : Plans) {
      if (!std::exchange(KeepsFirst, false))
        if (llvm::Error Problem = Copy.startAfresh()) {
          llvm::consumeError(std::move(First));
          return Problem;
        }
      llvm::Expected<BuiltProject> Built =
          buildWith(Plan, /*IsLast=*/&Plan == &Plans.back());
      if (Built || Built.errorIsA<OutOfTime>()) {
        llvm::consumeError(std::move(First));
        return Built;
      }
      Copy.forget();
      if (Plans.size() > 1)
        say("  that did not work; see " + printable(logOf(Plan)));
      if (First)
        llvm::consumeError(Built.takeError());
      else
        First = Built.takeError();
    }
    return First;
  }

  std::string sources() const { return Root + "/src" + Nesting; }

  std::string logOf(const BuildPlan &Plan) const {
    return Request.Store + "/" + Plan.logName();
  }

  /// Whether a test may set LD_PRELOAD. Large files are taken for data, and are
  /// not searched.
  bool mentionsPreloading() const {
    const auto Mentions = [](llvm::StringRef Text) {
      return Text.contains("LD_PRELOAD");
    };
    return llvm::any_of(Settings.Test, Mentions) ||
           llvm::any_of(
               llvm::make_first_range(Copy.files()),
               [&](const std::string &Path) {
                 const std::string Own = Request.Folder + "/" + Path;
                 std::error_code NoFile;
                 return (isBuildFile(Path) || isTestCode(Path, Settings)) &&
                        fs::file_size(Own, NoFile) < (1U << 20) &&
                        Mentions(llvm::expectedToOptional(readFile(Own))
                                     .value_or(""));
               });
  }

  Texts compiler() const {
    Choice Wanted = Request.Wanted;
    Wanted.Given["project"] = sources();
    Wanted.Given["measured"] = Root + "/measured";
    Texts Command = {"env", CompilerHeap};
    llvm::append_range(Command, Wanted.environment());
    if (Preloads)
      Command.emplace_back(FEP_LINK_VARIABLE "=1");
    Command.push_back(toolPath("fep-instrument"));
    return Command;
  }

  std::string key() const {
    std::string All;
    for (const Texts &Part :
         {compiler(), Settings.ConfigureOptions, Settings.Build,
          Settings.TestFiles, Settings.Environment, Request.Flags})
      All += shellCommand(Part) + "\n";
    // These decide how a file is compiled, but the build system would not
    // notice that they changed.
    for (const UnmeasuredFile &Each : Files.LeftOut)
      All += Each.Path + "\n";
    for (const char *Name : {"CFLAGS", "CPPFLAGS", "LDFLAGS", "FEP_WRITABLE"})
      All += valueOf(Name) + "\n";
    for (const std::string &Tool :
         {toolPath("fep-instrument"), resourcePath("FepInstrument.so"),
          resourcePath("FepCases.so"), clangPath()}) {
      std::error_code ReportedLater;
      All += std::to_string(
          fs::last_write_time(Tool, ReportedLater).time_since_epoch().count());
    }
    return All;
  }

  Workspace workspace(const BuildPlan &Plan, Texts Environment) const {
    Workspace In(Root, logOf(Plan), std::move(Environment), Request.Jobs);
    In.TestSeconds = Request.TestSeconds;
    In.Deadline = Request.Deadline;
    In.SlowSeconds = Request.SlowSeconds;
    In.SkipTests = Settings.SkipTests;
    In.TestsKey = testsKey();
    return In;
  }

  uint64_t testsKey() const {
    std::set<std::string> Variables;
    for (char **Entry = environ; *Entry; ++Entry)
      if (isPassedOn(llvm::StringRef(*Entry).split('=').first))
        Variables.emplace(*Entry);
    Listing Stamps = Copy.files();
    for (const std::string &Path : Files.Measured)
      if (isSourceCode(Path))
        Stamps[Path].clear();
    // The workspace keeps this digest, and any variable may hold a secret. With
    // no key, the value matches that of no other run.
    const std::optional<UserKey> Own = UserKey::load(Request.Folder);
    return Own ? Own->digest(pack(key(), datesOf(toolPath("fep")).Changed,
                                  Settings.Test, Variables, Stamps))
               : Clock::now().time_since_epoch().count();
  }

  void digestFiles(BuiltProject &Out) const {
    std::string OfBuild, OfTests;
    for (const auto &[Path, Stamp] : Copy.files())
      if (isBuildFile(Path))
        OfBuild += Path + llvm::expectedToOptional(
                              readFile(Request.Folder + "/" + Path))
                              .value_or("");
      else if (isTestCode(Path, Settings))
        OfTests += Path + Stamp;
    Out.BuildFilesDigest = llvm::xxh3_64bits(OfBuild);
    Out.TestFilesDigest = llvm::xxh3_64bits(OfTests);
  }

  llvm::Expected<Texts> configure(const Workspace &In,
                                  const BuildPlan &Plan) const {
    const BuildSystem &System = *Plan.System;
    Texts Options = Plan.options();
    llvm::append_range(Options, Settings.ConfigureOptions);
    const std::string Command =
        System.Configure(In.layout(), shellCommand(Options));
    if (Command.empty())
      return Texts();
    if (llvm::Error Problem = In.configure(Command))
      return Problem;
    llvm::Expected<std::string> Enable = System.EnableTests(In);
    if (!Enable)
      return Enable.takeError();
    if (Enable->empty())
      return Texts{Command};
    // The user's own options have the last word.
    *Enable += " " + shellCommand(Settings.ConfigureOptions);
    if (llvm::Error Problem = In.configure(*Enable))
      return Problem;
    return Texts{Command, *Enable};
  }

  llvm::Error prepare(const Workspace &In, const BuildPlan &Plan,
                      BuiltProject &Out) const {
    llvm::Expected<bool> MustConfigure =
        Copy.update(In.sources(), Plan.System->KnowsIncludes);
    if (!MustConfigure)
      return MustConfigure.takeError();
    if (llvm::Error Problem = addGitStandIns(In, Request.Folder, Copy.files()))
      return Problem;
    Out.Files = Files;
    if (llvm::Error Problem = Files.write(Root + "/measured", Out.Sources))
      return Problem;
    llvm::Expected<Texts> Compiler =
        Plan.System->KnowsIncludes
            ? compiler()
            : reusingObjects(In, compiler(), *MustConfigure);
    if (!Compiler)
      return Compiler.takeError();
    if (llvm::Error Problem = In.setCompiler(*Compiler, Request.Flags))
      return Problem;
    if (!Request.Flags.empty())
      if (llvm::Error Problem = In.setCxxCompiler({clangPath()}, Request.Flags))
        return Problem;
    Out.Built.Configure = Copy.last().Configure;
    if (!*MustConfigure)
      return llvm::Error::success();
    llvm::Expected<Texts> Commands = configure(In, Plan);
    if (!Commands)
      return Commands.takeError();
    // Keep the commands of earlier runs too. They switched on options that a
    // new workspace would need switched on again.
    for (const std::string &Command : *Commands)
      if (!llvm::is_contained(Out.Built.Configure, Command))
        Out.Built.Configure.push_back(Command);
    return llvm::Error::success();
  }

  llvm::Expected<Texts> buildCommands(const Workspace &In,
                                      const BuildSystem &System) const {
    if (!Settings.Build.empty())
      return Settings.Build;
    Texts Commands = System.Build(In);
    if (!isMake(Commands.back()) || !Settings.Test.empty())
      return Commands;
    // Plain `make` may run the tests, and a failing test is no failed build. So
    // leave out their target, which is made later, when the tests are found.
    llvm::Expected<Texts> Targets = targetsLeftToTrace(In);
    if (!Targets)
      return Targets.takeError();
    for (const std::string &Target : *Targets)
      Commands.back() += " -o " + Target;
    return Commands;
  }

  llvm::Expected<FoundTests> buildAndFind(const Workspace &In,
                                          const BuildSystem &System,
                                          const Texts &Build) const {
    // A run that was cut short may have renewed them.
    makeOutdated(Copy.last().TestTargets);
    for (const std::string &Command : Build)
      if (llvm::Error Problem = In.build(Command))
        return Problem;
    llvm::Expected<FoundTests> Found = Settings.Test.empty()
                                           ? System.FindTests(In)
                                           : ownTests(In, Settings.Test);
    // Another plan may do better next time.
    if (Found ? !Found->hasTests() : !Found.errorIsA<OutOfTime>())
      Copy.forget();
    return Found;
  }

  llvm::Expected<BuiltProject> buildWith(const BuildPlan &Plan,
                                         bool IsLast) const {
    const BuildSystem &System = *Plan.System;
    say(fmt::format("{} with {} in {}",
                    Copy.last().System.empty() ? "Building"
                                               : "Updating the build",
                    printable(Plan.label()),
                    printable(fs::proximate(Root, Request.Folder).string())));
    if (llvm::Error Problem = writeFile(logOf(Plan), ""))
      return Problem;
    Texts Environment = Settings.Environment;
    llvm::append_range(Environment,
                       Layout{Nesting, Plan.Subfolder}.variables());
    Workspace In = workspace(Plan, Environment);
    BuiltProject Out = {Root, In.sources(), Copy.stamp(), {}, {}, {}};
    Out.Built = {System.Name, {}, {}, Environment};
    if (llvm::Error Problem = prepare(In, Plan, Out))
      return Problem;
    if (!IsLast && Settings.Test.empty() && System.LacksTests &&
        System.LacksTests(In))
      return noTestsIn(In);
    // From here on, a run that is cut short leaves a build to go on from.
    BuildNote Note = {Plan.label(), key(), Out.Built.Configure,
                      Copy.last().TestTargets, Copy.last().HasSucceeded};
    if (llvm::Error Problem = Copy.remember(Note))
      return Problem;
    if (!System.HasBuildFolder) {
      llvm::Expected<std::string> Override = In.overrideOfCompiler();
      if (!Override)
        return Override.takeError();
      if (!Override->empty())
        Out.Built.Environment.push_back(*Override);
      In = workspace(Plan, Out.Built.Environment);
    }
    if (llvm::Error Problem =
            buildCommands(In, System).moveInto(Out.Built.Build))
      return Problem;
    llvm::Expected<FoundTests> Found =
        buildAndFind(In, System, Out.Built.Build);
    if (!Found)
      return Found.takeError();
    const std::string Witness = In.buildWitness();
    const Texts Rebuild = rebuildCommands(In, Out.Built.Build, *Found);
    Out.Built.Build = Found->BuildsApart ? Rebuild : Texts();
    if (Found->Generates)
      if (llvm::Error Problem = writeFile(Witness, "\n"))
        return Problem;
    if (std::error_code None; fs::file_size(Witness, None) > 0 && !None)
      for (const Test &T : regenerationTests(In, Rebuild))
        Out.Regenerations.push_back(
            settled(T, Out.WorkFolder, Out.Built.Environment));
    digestFiles(Out);
    Out.CompilerFolder = Root + "/bin";
    Note.TestTargets = Found->TargetPaths;
    Note.HasSucceeded = true;
    if (llvm::Error Problem = takeTests(std::move(*Found), Settings, In, Out))
      return Problem;
    Out.Units = filesIn(Root + "/measured" + UnitsSuffix);
    Out.HasShadowMemory = In.usedShadowMemory();
    // Name the test code, since a pattern may catch a file of the library by
    // mistake, and no score would show that.
    if (!Files.TestCode.empty())
      say("  taken for test code (test-files in fep.toml): " +
          printable(llvm::join(Files.TestCode, " ")));
    if (In.namedGcc())
      say("  the build names gcc; fep has built it with Clang");
    if (llvm::Error Problem = Copy.remember(Note))
      return Problem;
    return Out;
  }

  const CheckoutRequest &Request;
  const Config &Settings;
  KeptCopy Copy;
  const std::string Root;
  std::string Nesting;
  MeasuredScope Files;
  bool Preloads = false;
};

} // namespace

void NameGiver::give(std::string &Name) {
  if (const unsigned Earlier = Seen[Name]++)
    Name += fmt::format("#{}", Earlier + 1);
}

llvm::Expected<BuiltProject> buildCheckout(const CheckoutRequest &Request) {
  llvm::Expected<Config> Settings =
      withFileTests(Request.Settings, Request.Folder);
  if (!Settings)
    return Settings.takeError();
  return CheckoutBuilder(Request, *Settings).build();
}

llvm::Expected<BuiltProject> adoptBuild(const CheckoutRequest &Request,
                                        const std::string &Build) {
  const std::string Folder = realPath(Build);
  const bool IsCMake = fs::exists(Folder + "/CMakeCache.txt");
  if (Folder.empty() || (!IsCMake && !fs::exists(Folder + "/meson-info")))
    return badInput(
        "'" + printable(Build) + "' is no build folder of CMake or Meson",
        {"for another build, leave out --build, or use --program and a pool"});
  llvm::Expected<ScratchFolder> Scratch = ScratchFolder::create();
  if (!Scratch)
    return Scratch.takeError();
  Workspace In(Scratch->path(), Request.Store + "/tests.log",
               Request.Settings.Environment, Request.Jobs);
  In.AlsoWritable = {Folder + "/meson-logs"};
  if (llvm::Error Problem = mirror(Request.Folder, In.sources(), {}, {}))
    return Problem;
  llvm::Expected<FoundTests> Found =
      IsCMake ? findCTests(In, Folder) : findMesonTests(In, Folder);
  if (!Found)
    return Found.takeError();
  BuiltProject Out;
  Out.Sources = Request.Folder;
  Out.WorkFolder =
      Folder.starts_with(Request.Folder + "/") ? Request.Folder : Folder;
  Out.Built.System = IsCMake ? "cmake" : "meson";
  Out.Built.Environment = Request.Settings.Environment;
  if (llvm::Error Problem =
          takeTests(std::move(*Found), Request.Settings, In, Out))
    return Problem;
  Out.Stamp = Out.Runners.front().Tests.front().Direct.Command.Executable;
  return Out;
}

} // namespace fep
