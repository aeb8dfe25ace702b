#include "project/BuildSystems.h"

#include "project/Ceedling.h"
#include "project/UnrunPrograms.h"
#include "support/Text.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Regex.h"
#include <filesystem>

namespace fep {

static constexpr const char *CMakeBuild =
    "cmake --build ../out -j \"$FEP_JOBS\"";

/// Returns a command that flips the options which keep tests from being built,
/// or "". The command \p List prints a line `NAME VALUE` for each boolean
/// option. \p Set is the start of the command that changes options.
static llvm::Expected<std::string> flipOptions(const Workspace &In,
                                               const std::string &List,
                                               const std::string &Set) {
  static const llvm::Regex ForTests("(^|[-_])(unit[-_]?)?test(s|ing)?$",
                                    llvm::Regex::IgnoreCase);
  static const llvm::Regex Negates("(^|[-_])(no|disable|skip|without)[-_]",
                                   llvm::Regex::IgnoreCase);
  // Tests of these kinds need more than the project itself, or take long.
  static const llvm::Regex IsSpecial(
      "fuzz|valgrind|perf|bench|install|network|online|long|slow|cuda|python|"
      "system|external|integration",
      llvm::Regex::IgnoreCase);
  llvm::Expected<CommandResult> Options = In.attempt(List);
  if (!Options)
    return Options.takeError();
  std::string Changes;
  for (const llvm::StringRef Line : llvm::split(Options->Messages, '\n')) {
    const auto [Name, Value] = Line.split(' ');
    if (!ForTests.match(Name) || IsSpecial.match(Name))
      continue;
    const std::string Now = Value.lower();
    const bool IsOn =
        llvm::is_contained({"on", "true", "yes", "1", "enabled", "auto"}, Now);
    if (IsOn != Negates.match(Name))
      continue;
    const char *Wanted = IsOn                ? "=false"
                         : Now == "disabled" ? "=enabled"
                                             : "=true";
    Changes += " " + shellWord("-D" + Name.str() + Wanted);
  }
  return Changes.empty() ? "" : Set + Changes;
}

static llvm::Expected<std::string> nothingToEnable(const Workspace &) {
  return "";
}

std::string buildFolderOf(const Workspace &In) {
  return std::filesystem::path(In.sources()).replace_filename("out");
}

static bool lacksCTests(const Workspace &In) {
  std::error_code NoFolder;
  return llvm::none_of(std::filesystem::recursive_directory_iterator(
                           buildFolderOf(In), NoFolder),
                       [](const std::filesystem::path &File) {
                         return File.filename() == "CTestTestfile.cmake";
                       });
}

static llvm::Expected<FoundTests> buildCTests(const Workspace &In) {
  const std::string Build = buildFolderOf(In);
  auto Targets = targetsOfCTests(In, Build);
  if (!Targets)
    return Targets.takeError();
  const TestPreset Preset = testPresetOf(In, Build);
  if (!Preset.Name.empty())
    llvm::errs() << "  the tests are those of the test preset "
                 << printable(Preset.Name) << '\n';
  if (Targets->empty())
    return findCTests(In, Build, *Targets, Preset);
  const std::string Command =
      std::string(CMakeBuild) + " --target " + shellCommand(*Targets);
  if (llvm::Error Problem = In.build(Command))
    return Problem;
  llvm::Expected<FoundTests> Found = findCTests(In, Build, *Targets, Preset);
  if (Found)
    Found->Refresh = {Command};
  return Found;
}

/// The rules for the targets that may run tests, as make prints them.
static llvm::Expected<CommandResult> testRules(const Workspace &In) {
  // The exit status of `make -q` would not do: it is 2 for a recipe that calls
  // make, as it is for a missing target.
  return In.attempt(
      In.layout().make() +
      " -pq .DEFAULT 2>/dev/null | grep -E '^(check|(run[-_]?)?tests?):'");
}

static std::vector<std::string> targetsIn(const std::string &Rules) {
  std::vector<std::string> Targets;
  for (const std::string Target :
       {"check", "test", "tests", "run_tests", "run-tests", "runtests",
        "run_test", "run-test", "runtest"})
    if (llvm::StringRef("\n" + Rules).contains("\n" + Target + ":"))
      Targets.push_back(Target);
  return Targets;
}

llvm::Expected<std::vector<std::string>> testTargets(const Workspace &In) {
  llvm::Expected<CommandResult> Rules = testRules(In);
  if (!Rules)
    return Rules.takeError();
  return targetsIn(Rules->Messages);
}

llvm::Expected<std::vector<std::string>>
targetsLeftToTrace(const Workspace &In) {
  static const llvm::Regex OnlyAlias("^check: test$", llvm::Regex::Newline);
  llvm::Expected<CommandResult> Rules = testRules(In);
  if (!Rules)
    return Rules.takeError();
  std::vector<std::string> Targets = targetsIn(Rules->Messages);
  Targets.resize(std::min<size_t>(Targets.size(),
                                  OnlyAlias.match(Rules->Messages) ? 2 : 1));
  return Targets;
}

static bool hasMakefile(const std::string &Folder) {
  return llvm::any_of(detectBuildSystems(Folder), [](const BuildSystem *Each) {
    return llvm::StringRef(Each->Name) == "make";
  });
}

std::vector<std::string> makeCommands(const Workspace &In) {
  const Layout Where = In.layout();
  const std::string Jobs = " -j \"$FEP_JOBS\"";
  if (!Where.Subfolder.empty() && hasMakefile(In.sources()))
    return {"make" + Jobs, Where.make() + Jobs};
  return {Where.make() + Jobs};
}

/// For a Makefile whose \p Targets, if it has any, run no test.
static FoundTests findUnrunTests(const Workspace &In,
                                 llvm::ArrayRef<std::string> Targets) {
  // A Makefile among the tests knows better how to run them, and is tried next.
  if (In.layout().Subfolder.empty())
    for (const std::string Folder : TestFolders)
      if (Targets.empty() && hasMakefile(In.sources() + "/" + Folder))
        return {};
  FoundTests Found = takeProgramsAsTests(In);
  // Beside `test`, the target `check` is likely to check the code's style.
  for (const std::string &Target : Targets)
    if (Target != "check" || Targets.size() == 1)
      Found.Refresh.push_back(In.layout().make() + " " + Target);
  if (Found.hasTests())
    llvm::errs() << "  make runs no test, so fep runs the test programs that "
                    "it builds; 'test' in fep.toml names others\n";
  return Found;
}

static llvm::Expected<FoundTests> findMakeTests(const Workspace &In) {
  auto Targets = testTargets(In);
  if (!Targets)
    return Targets.takeError();
  for (const std::string &Target : *Targets) {
    llvm::Expected<FoundTests> Found =
        traceMake(In, In.layout().make() + " " + Target);
    if (!Found || Found->hasTests())
      return Found;
  }
  return findUnrunTests(In, *Targets);
}

llvm::ArrayRef<BuildSystem> buildSystems() {
  using Text = const std::string &;
  using Commands = std::vector<std::string>;
  static const BuildSystem All[] = {
      {"cmake",
       {"CMakeLists.txt"},
       [](const Layout &Where, Text Options) {
         return "mkdir -p ../out/.cmake/api/v1/query && touch "
                "../out/.cmake/api/v1/query/codemodel-v2 && " +
                notingPreset(Options) + "cmake -S " + Where.subfolderWord() +
                " -B ../out -DBUILD_TESTING=ON "
                "$(command -v ninja >/dev/null && echo -GNinja) " +
                Options;
       },
       [](const Workspace &In) {
         return flipOptions(In, "sed -n 's/:BOOL=/ /p' ../out/CMakeCache.txt",
                            "cmake -S " + In.layout().subfolderWord() +
                                " -B ../out");
       },
       [](const Workspace &) { return Commands{CMakeBuild}; },
       buildCTests,
       /*KnowsIncludes=*/true,
       /*HasBuildFolder=*/true,
       lacksCTests},
      {"meson",
       {"meson.build"},
       [](const Layout &Where, Text Options) {
         return "meson setup ../out " + Where.subfolderWord() +
                " $(test -d ../out/meson-info && echo "
                "--reconfigure) " +
                Options;
       },
       [](const Workspace &In) {
         return flipOptions(
             In,
             "meson introspect --buildoptions ../out | grep -oE "
             "'\"name\": \"[^\"]*\", \"value\": (true|false|\"disabled\")' | "
             "tr -d '\",' | cut -d' ' -f2,4",
             "meson configure ../out");
       },
       [](const Workspace &) {
         return Commands{
             "ninja -C ../out -j \"$FEP_JOBS\" all meson-test-prereq"};
       },
       [](const Workspace &In) {
         return findMesonTests(In, buildFolderOf(In));
       },
       /*KnowsIncludes=*/true,
       /*HasBuildFolder=*/true},
      {"autotools",
       {"configure.ac", "configure.in"},
       // With no shared library, a test is a program and not libtool's script.
       [](const Layout &Where, Text Options) {
         return Where.inSubfolder(
             "{ test -f configure || autoreconf -fi; } && "
             "sh ./configure --disable-shared --enable-static " +
             Options);
       },
       nothingToEnable,
       makeCommands,
       findMakeTests,
       /*KnowsIncludes=*/true},
      {"configure",
       {"configure"},
       [](const Layout &Where, Text Options) {
         return Where.inSubfolder("chmod +x configure && ./configure " +
                                  Options);
       },
       nothingToEnable,
       makeCommands,
       findMakeTests},
      {"make",
       {"GNUmakefile", "Makefile", "makefile"},
       [](const Layout &, Text) { return std::string(); },
       nothingToEnable,
       makeCommands,
       findMakeTests},
      {"ceedling",
       {"project.yml"},
       [](const Layout &, Text) { return std::string(); },
       nothingToEnable,
       [](const Workspace &In) {
         return Commands{ceedlingCommand(In.layout(), {"test:build_only"})};
       },
       findCeedlingTests}};
  return All;
}

std::vector<std::string> buildSystemNames() {
  std::vector<std::string> Names;
  for (const BuildSystem &System : buildSystems())
    Names.emplace_back(System.Name);
  return Names;
}

std::vector<const BuildSystem *> detectBuildSystems(const std::string &Folder) {
  std::vector<const BuildSystem *> Found;
  for (const BuildSystem &System : buildSystems())
    if (llvm::any_of(System.Signs, [&](const char *Sign) {
          return llvm::sys::fs::is_regular_file(Folder + "/" + Sign);
        }))
      Found.push_back(&System);
  return Found;
}

} // namespace fep
