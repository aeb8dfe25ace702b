#include "project/BuildSystems.h"

#include "support/Text.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Regex.h"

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

static llvm::Expected<FoundTests> buildCTests(const Workspace &In) {
  const std::string Build = In.root() + "/out";
  auto Targets = targetsOfCTests(In, Build);
  if (!Targets)
    return Targets.takeError();
  if (Targets->empty())
    return findCTests(In, Build);
  const std::string Command =
      std::string(CMakeBuild) + " --target " + shellCommand(*Targets);
  if (llvm::Error Problem = In.run(Command))
    return Problem;
  llvm::Expected<FoundTests> Found = findCTests(In, Build);
  if (Found)
    Found->Refresh = {Command};
  return Found;
}

llvm::Expected<std::vector<std::string>> testTargets(const Workspace &In) {
  // Read make's list of rules. The exit status of `make -q` would not do: it is
  // 2 for a recipe that calls make, as it is for a missing target.
  llvm::Expected<CommandResult> Rules =
      In.attempt("make -pq .DEFAULT 2>/dev/null | grep -oE '^(check|tests?):'");
  if (!Rules)
    return Rules.takeError();
  std::vector<std::string> Targets;
  for (const std::string Target : {"check", "test", "tests"})
    if (llvm::StringRef(Rules->Messages).contains(Target + ":"))
      Targets.push_back(Target);
  return Targets;
}

static llvm::Expected<FoundTests> findMakeTests(const Workspace &In) {
  auto Targets = testTargets(In);
  if (!Targets)
    return Targets.takeError();
  for (const std::string &Target : *Targets) {
    llvm::Expected<FoundTests> Found = traceMake(In, "make " + Target);
    if (!Found || Found->hasTests())
      return Found;
  }
  return FoundTests();
}

llvm::ArrayRef<BuildSystem> buildSystems() {
  using Text = const std::string &;
  static constexpr const char *Make = "make -j \"$FEP_JOBS\"";
  static const BuildSystem All[] = {
      {"cmake",
       {"CMakeLists.txt"},
       [](Text Options) {
         return "mkdir -p ../out/.cmake/api/v1/query && touch "
                "../out/.cmake/api/v1/query/codemodel-v2 && "
                "cmake -S . -B ../out -DBUILD_TESTING=ON "
                "$(command -v ninja >/dev/null && echo -GNinja) " +
                Options;
       },
       [](const Workspace &In) {
         return flipOptions(In, "sed -n 's/:BOOL=/ /p' ../out/CMakeCache.txt",
                            "cmake -S . -B ../out");
       },
       CMakeBuild,
       buildCTests,
       /*KnowsIncludes=*/true,
       /*HasBuildFolder=*/true},
      {"meson",
       {"meson.build"},
       [](Text Options) {
         return "meson setup ../out $(test -d ../out/meson-info && echo "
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
       "ninja -C ../out -j \"$FEP_JOBS\" all meson-test-prereq",
       [](const Workspace &In) {
         return findMesonTests(In, In.root() + "/out");
       },
       /*KnowsIncludes=*/true,
       /*HasBuildFolder=*/true},
      {"autotools",
       {"configure.ac", "configure.in"},
       // With no shared library, a test is a program and not libtool's script.
       [](Text Options) {
         return "{ test -f configure || autoreconf -fi; } && "
                "sh ./configure --disable-shared --enable-static " +
                Options;
       },
       nothingToEnable,
       Make,
       findMakeTests,
       /*KnowsIncludes=*/true},
      {"configure",
       {"configure"},
       [](Text Options) {
         return "chmod +x configure && ./configure " + Options;
       },
       nothingToEnable,
       Make,
       findMakeTests},
      {"make",
       {"GNUmakefile", "Makefile", "makefile"},
       [](Text) { return std::string(); },
       nothingToEnable,
       Make,
       findMakeTests}};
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
