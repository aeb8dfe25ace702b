#include "project/BuildPlans.h"

#include "project/Mirror.h"
#include "support/Error.h"
#include "support/Files.h"
#include "support/Text.h"
#include "support/Variables.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Regex.h"
#include <set>

namespace fep {
namespace {

namespace fs = std::filesystem;
using Plans = std::vector<BuildPlan>;

bool isCMake(const BuildSystem &System) {
  return llvm::StringRef(System.Name) == "cmake";
}

/// Whether the files of \p System in \p Folder make a build of their own, and
/// are not just a part of the build above.
bool standsAlone(const BuildSystem &System, const fs::path &Folder) {
  static const llvm::Regex Declares("^[[:space:]]*project[[:space:]]*\\(",
                                    llvm::Regex::IgnoreCase |
                                        llvm::Regex::Newline);
  std::error_code Absent;
  if (System.HasBuildFolder)
    return Declares.match(
        llvm::expectedToOptional(readFile(Folder / System.Signs.front()))
            .value_or(""));
  return llvm::StringRef(System.Name) != "make" ||
         !fs::exists(Folder / "Makefile.in", Absent);
}

Plans plansIn(const fs::path &Checkout, const std::string &Subfolder,
              const Config &Settings) {
  Plans Found;
  for (const BuildSystem *System : detectBuildSystems(Checkout / Subfolder))
    if ((Settings.BuildSystem.empty() ||
         Settings.BuildSystem == System->Name) &&
        (Subfolder.empty() || standsAlone(*System, Checkout / Subfolder)))
      Found.push_back({System, Subfolder});
  return Found;
}

/// The folders in \p Folders that might have the project's own build.
std::set<fs::path> foldersBelow(const fs::path &Checkout,
                                const std::set<fs::path> &Folders) {
  static const llvm::Regex Foreign(
      "^(\\..*|bench.*|demos?|deps|docs?|examples?|extern(al)?|fuzz.*|man|"
      "samples?|subprojects|(3rd|third)[-_]?party|vendor)$",
      llvm::Regex::IgnoreCase);
  std::set<fs::path> Below;
  for (const fs::path &Folder : Folders)
    try {
      for (const fs::directory_entry &Entry :
           fs::directory_iterator(Checkout / Folder))
        if (Entry.is_directory() && !Entry.is_symlink() &&
            !Foreign.match(Entry.path().filename().native()) &&
            !isLeftOut(Entry, "") && !fs::exists(Entry.path() / ".git"))
          Below.insert(Folder / Entry.path().filename());
    } catch (const fs::filesystem_error &) {
      // A folder that cannot be read has no build to offer.
    }
  return Below;
}

/// Whether the name of \p Plan's folder is one that projects give to the place
/// of their build, and not to one of several programs.
bool isInUsualFolder(const BuildPlan &Plan) {
  static const llvm::Regex Usual(
      "^((builds?|c|cmake|gcc|lib|linux|make|meson|posix|projects?|sources?|"
      "src|tests?|unix)(/|$))+$",
      llvm::Regex::IgnoreCase);
  return Usual.match(Plan.Subfolder);
}

/// The plans of the highest subfolders that have any.
llvm::Expected<Plans> plansBelow(const fs::path &Checkout,
                                 const Config &Settings) {
  constexpr int MostDepth = 3;
  Plans Found;
  std::set<fs::path> Folders = {""};
  for (int Depth = 0; Depth < MostDepth && Found.empty(); ++Depth)
    for (const fs::path &Folder : Folders = foldersBelow(Checkout, Folders))
      llvm::append_range(Found, plansIn(Checkout, Folder, Settings));
  if (llvm::any_of(Found, isInUsualFolder)) {
    llvm::erase_if(Found, std::not_fn(isInUsualFolder));
    return Found;
  }
  std::vector<std::string> Names;
  for (const BuildPlan &Plan : Found)
    if (!llvm::is_contained(Names, Plan.Subfolder))
      Names.push_back(Plan.Subfolder);
  if (Names.size() <= 1)
    return Found;
  return badInput("this folder has no build, and several below it have one: " +
                      printable(someOf(Names, 5)),
                  {"run fep in one of those",
                   "or give your own build and test commands in fep.toml; "
                   "'fep init' writes one"});
}

/// The configure presets that CMake offers in \p Folder on this machine.
std::vector<std::string> presetsIn(const fs::path &Folder) {
  std::error_code Absent;
  if (!fs::exists(Folder / "CMakePresets.json", Absent) &&
      !fs::exists(Folder / "CMakeUserPresets.json", Absent))
    return {};
  std::vector<std::string> Names;
  if (const auto Listed = llvm::expectedToOptional(
          runCommand({"cmake", "--list-presets"}, Folder));
      Listed && Listed->Succeeded)
    for (llvm::StringRef Line : llvm::split(Listed->Messages, '\n'))
      if (Line.consume_front("  \""))
        Names.emplace_back(Line.split('"').first);
  return Names;
}

/// The plain plan \p Plain for CMake, and the likeliest presets. A preset comes
/// first only if it is clearly the project's usual build.
Plans withPresets(const fs::path &Checkout, const BuildPlan &Plain) {
  constexpr size_t MostPresets = 3;
  static const llvm::Regex ForTests("test|dev|debug", llvm::Regex::IgnoreCase);
  static const llvm::Regex Special(
      "(a|m|t|ub)san|sanit|cov|fuzz|tidy|lint|valgrind|cross",
      llvm::Regex::IgnoreCase);
  std::vector<std::string> Names = presetsIn(Checkout / Plain.Subfolder);
  std::ranges::stable_sort(Names, {}, [](const std::string &Name) {
    return std::tuple(Name != "default", Special.match(Name),
                      !ForTests.match(Name));
  });
  Plans All;
  for (const std::string &Name : llvm::ArrayRef(Names).take_front(MostPresets))
    All.push_back({Plain.System, Plain.Subfolder, Name});
  const bool HasUsual =
      !Names.empty() && (Names.front() == "default" ||
                         (Names.size() == 1 && !Special.match(Names.front())));
  All.insert(All.begin() + (HasUsual ? 1 : 0), Plain);
  return All;
}

} // namespace

std::string BuildPlan::label() const {
  std::vector<std::string> Details;
  if (!Subfolder.empty())
    Details.push_back(Subfolder);
  if (!Preset.empty())
    Details.push_back("preset " + Preset);
  return System->Name +
         (Details.empty() ? "" : " (" + llvm::join(Details, ", ") + ")");
}

std::string BuildPlan::logName() const {
  std::string Name = System->Name;
  for (const std::string &Detail : {Subfolder, Preset})
    if (!Detail.empty())
      Name += "-" + Detail;
  std::ranges::replace(Name, '/', '-');
  return Name + ".log";
}

std::vector<std::string> BuildPlan::options() const {
  if (Preset.empty())
    return {};
  // A preset may name a compiler by a path that passes fep's by.
  return {"--preset=" + Preset, "-DCMAKE_C_COMPILER=cc"};
}

llvm::Expected<Plans> plansFor(const std::string &Checkout,
                               const Config &Settings) {
  Plans Found = plansIn(Checkout, "", Settings);
  // The user's own commands are meant for the top.
  const bool LooksBelow = Settings.Build.empty();
  if (LooksBelow && !Found.empty() && Settings.Test.empty()) {
    for (const char *Folder : TestFolders)
      llvm::append_range(Found, plansIn(Checkout, Folder, Settings));
  } else if (LooksBelow && Found.empty() &&
             Checkout != realPath(valueOf("HOME"))) {
    // A home folder is no checkout, and all of it would be copied.
    if (llvm::Error Problem = plansBelow(Checkout, Settings).moveInto(Found))
      return Problem;
  }
  for (const BuildSystem &System : buildSystems())
    if (Found.empty() && Settings.BuildSystem == System.Name)
      Found.push_back({&System});
  if (Found.empty())
    return badInput(
        "no build system was found in this folder",
        {"fep looks for CMakeLists.txt, meson.build, configure, Makefile and "
         "project.yml",
         "give your own build and test commands in fep.toml; 'fep init' "
         "writes one",
         "or name C files, as in: fep run prog.c --tests pool.txt"});

  const bool NamesPreset =
      llvm::any_of(Settings.ConfigureOptions, [](llvm::StringRef Option) {
        return Option.starts_with("--preset");
      });
  Plans All;
  for (const BuildPlan &Plan : Found)
    llvm::append_range(All, isCMake(*Plan.System) && !NamesPreset
                                ? withPresets(Checkout, Plan)
                                : Plans{Plan});
  return All;
}

} // namespace fep
