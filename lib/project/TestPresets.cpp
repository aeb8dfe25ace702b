#include "project/TestPresets.h"

#include "project/Runners.h"
#include "support/Files.h"
#include "support/Text.h"
#include "support/Variables.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/Regex.h"
#include <filesystem>
#include <set>

namespace fep {
namespace {

/// A preset's values by their paths, such as `filter.include.name`. A list is
/// joined by commas, and null is no value.
using PresetValues = std::map<std::string, std::optional<std::string>>;

void flatten(const llvm::json::Value &From, const std::string &Path,
             PresetValues &Into) {
  if (const llvm::json::Object *Members = From.getAsObject()) {
    for (const auto &[Key, Value] : *Members)
      flatten(Value, Path + (Path.empty() ? "" : ".") + Key.str(), Into);
  } else if (const llvm::json::Array *Items = From.getAsArray()) {
    std::vector<std::string> Texts;
    for (const llvm::json::Value &Item : *Items) {
      flatten(Item, Path, Into);
      Texts.push_back(Into[Path].value_or(""));
    }
    Into[Path] = llvm::join(Texts, ",");
  } else if (From.kind() == llvm::json::Value::Null) {
    Into[Path].reset();
  } else {
    Into[Path] = From.getAsString() ? From.getAsString()->str()
                                    : llvm::formatv("{0}", From).str();
  }
}

std::string presetValue(const PresetValues &Preset, const std::string &Path) {
  const auto Found = Preset.find(Path);
  return Found == Preset.end() ? "" : Found->second.value_or("");
}

/// CMake has read these files before, so nothing in them forms a cycle.
class PresetFiles {
public:
  explicit PresetFiles(const std::filesystem::path &Folder) : Folder(Folder) {
    for (const char *Name : {"CMakePresets.json", "CMakeUserPresets.json"})
      read(Folder / Name);
  }

  /// The preset \p Name of the list \p Kind, with all that it inherits.
  PresetValues find(const std::string &Kind, llvm::StringRef Name) const {
    const auto Found = Presets.find({Kind, Name.str()});
    if (Found == Presets.end())
      return {};
    PresetValues Own = Found->second;
    const std::string Parents = presetValue(Own, "inherits");
    for (const llvm::StringRef Parent : llvm::split(Parents, ','))
      Own.merge(find(Kind, Parent));
    return Own;
  }

  /// \p Text with its macros expanded, as a value of \p Preset.
  std::string expand(llvm::StringRef Text, const PresetValues &Preset) const {
    static const llvm::Regex Macro("\\$(p?env)?\\{([^}]*)\\}");
    const llvm::StringMap<std::string> Plain = {
        {"sourceDir", Folder},
        {"sourceParentDir", Folder.parent_path()},
        {"sourceDirName", Folder.filename()},
        {"fileDir", presetValue(Preset, "fileDir")},
        {"presetName", presetValue(Preset, "name")},
        {"generator", presetValue(Preset, "generator")},
        {"hostSystemName", "Linux"},
        {"dollar", "$"},
        {"pathListSep", ":"}};
    std::string Done;
    for (llvm::SmallVector<llvm::StringRef> Parts; Macro.match(Text, &Parts);
         Text = Text.substr(Parts[0].end() - Text.begin())) {
      Done.append(Text.begin(), Parts[0].begin());
      const auto Own = Preset.find("environment." + Parts[2].str());
      if (Parts[1].empty())
        Done += Plain.lookup(Parts[2]);
      else if (Parts[1] == "env" && Own != Preset.end() && Own->second)
        Done += expand(Own->second.value_or(""), Preset);
      else
        Done += valueOf(Parts[2]);
    }
    return Done + Text.str();
  }

private:
  void read(const std::filesystem::path &File) {
    const auto Parsed = llvm::expectedToOptional(llvm::json::parse(
        llvm::expectedToOptional(readFile(File)).value_or("")));
    const llvm::json::Object *Top = Parsed ? Parsed->getAsObject() : nullptr;
    if (!Top || !Seen.insert(realPath(File)).second)
      return;
    for (const std::string Kind : {"configurePresets", "testPresets"})
      if (const llvm::json::Array *List = Top->getArray(Kind))
        for (const llvm::json::Value &Each : *List) {
          PresetValues Preset = {{"fileDir", File.parent_path()}};
          flatten(Each, "", Preset);
          Presets[{Kind, presetValue(Preset, "name")}] = Preset;
        }
    if (const llvm::json::Array *Others = Top->getArray("include"))
      for (const llvm::json::Value &Other : *Others)
        read(File.parent_path() / expand(Other.getAsString().value_or(""), {}));
  }

  std::filesystem::path Folder;
  std::set<std::string> Seen;
  /// By the name of the list, and then of the preset.
  std::map<std::pair<std::string, std::string>, PresetValues> Presets;
};

std::vector<std::string> filterOf(const PresetFiles &Files,
                                  const PresetValues &Preset) {
  const auto Value = [&](const std::string &Path) {
    return Files.expand(presetValue(Preset, "filter." + Path), Preset);
  };
  std::vector<std::string> Options;
  for (const auto &[Path, Option] : {std::pair("include.name", "-R"),
                                     {"include.label", "-L"},
                                     {"include.index", "-I"},
                                     {"exclude.name", "-E"},
                                     {"exclude.label", "-LE"},
                                     {"exclude.fixtures.any", "-FA"},
                                     {"exclude.fixtures.setup", "-FS"},
                                     {"exclude.fixtures.cleanup", "-FC"}})
    if (!Value(Path).empty())
      Options.insert(Options.end(), {Option, Value(Path)});
  std::string Numbers;
  for (const std::string Part : {"start", "end", "stride", "specificTests"})
    Numbers += Value("include.index." + Part) + ",";
  if (Numbers != ",,,,")
    Options.insert(Options.end(), {"-I", Numbers});
  if (Value("include.useUnion") == "true")
    Options.insert(Options.end(), {"-U", "true"});
  return Options;
}

/// The test presets for \p Configured that CTest offers on this machine.
std::vector<std::string> testPresetsOf(const Workspace &In,
                                       const PresetFiles &Files,
                                       const std::string &Configured) {
  const std::string Listed =
      In.answerOf(In.layout().inSubfolder("ctest --list-presets"));
  std::vector<std::string> Names;
  for (llvm::StringRef Line : llvm::split(Listed, '\n'))
    if (const llvm::StringRef Name = Line.split('"').second.split('"').first;
        presetValue(Files.find("testPresets", Name), "configurePreset") ==
        Configured)
      Names.emplace_back(Name);
  return Names;
}

} // namespace

/// The file in the build folder that names the configure preset, since CMake
/// keeps no note of that.
static constexpr llvm::StringLiteral PresetNote = "/fep-preset";

std::string notingPreset(llvm::StringRef Options) {
  static const llvm::Regex Preset("'--preset=([^']*)'|--preset[= ]'?([^ ']+)");
  llvm::SmallVector<llvm::StringRef> Parts;
  return Preset.match(Options, &Parts)
             ? "printf %s " + shellWord((Parts[1] + Parts[2]).str()) +
                   " >../out" + PresetNote.str() + " && "
             : "";
}

TestPreset testPresetOf(const Workspace &In, const std::string &Build) {
  const std::string Configured =
      llvm::expectedToOptional(readFile(Build + PresetNote.str())).value_or("");
  if (Configured.empty())
    return {};
  const std::filesystem::path Folder =
      realPath(In.sources() + "/" + In.layout().Subfolder);
  const PresetFiles Files(Folder);
  std::vector<std::string> Names = testPresetsOf(In, Files, Configured);
  for (const std::string &Usual : {Configured, std::string("default")})
    if (llvm::is_contained(Names, Usual))
      Names = {Usual};
  if (Names.size() != 1)
    return {};
  PresetValues Preset = Files.find("testPresets", Names.front());
  const PresetValues OfBuild = Files.find("configurePresets", Configured);
  if (presetValue(Preset, "inheritConfigureEnvironment") != "false")
    Preset.merge(PresetValues(OfBuild));
  const std::string OwnBuild =
      Folder / Files.expand(presetValue(OfBuild, "binaryDir"), OfBuild);
  std::vector<std::string> Variables;
  for (const auto &[Path, Value] : Preset)
    if (llvm::StringRef Name = Path;
        Value && Name.consume_front("environment.")) {
      const std::string Text = Files.expand(*Value, Preset);
      Variables.push_back(
          Name.str() + "=" +
          (OwnBuild.ends_with('/')
               ? Text
               : llvm::join(llvm::split(Text, OwnBuild), Build)));
    }
  return {Names.front(), ownVariables(std::move(Variables)),
          filterOf(Files, Preset)};
}

} // namespace fep
