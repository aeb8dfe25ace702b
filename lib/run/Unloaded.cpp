#include "run/Unloaded.h"

#include "change/Pieces.h"
#include "model/Language.h"
#include "support/Files.h"
#include "llvm/Support/Regex.h"
#include "llvm/Support/xxhash.h"
#include <filesystem>
#include <fmt/core.h>

namespace fep {

static auto filesOf(const Unit &U) {
  return llvm::concat<const SourceFile>(llvm::ArrayRef(U.Source), U.Included);
}

void addUnloadedUnits(Prepared &Ready) {
  // One file may be compiled twice, and have more functions with other flags.
  std::set<std::string> Known;
  const auto AddsCode = [&](const Unit &U) {
    const size_t Before = Known.size();
    Known.insert(U.Source.Path);
    for (const Component &Function : U.Components[ComponentKind::Function])
      Known.insert(Function.Where.File + '\0' + Function.Function);
    return Known.size() > Before;
  };
  for (const Unit &U : Ready.Surveyed.Units) {
    AddsCode(U);
    for (const SourceFile &File : U.Included)
      Known.insert(File.Path);
  }
  const auto IsCurrent = [](const SourceFile &File) {
    return llvm::expectedToOptional(readFile(File.Path)) == File.Text;
  };
  Survey More;
  for (const std::string &Bytes : Ready.CompiledUnits)
    if (std::optional<Unit> U = llvm::expectedToOptional(decodeUnit(Bytes));
        U && llvm::all_of(filesOf(*U), IsCurrent) && AddsCode(*U)) {
      More.Keys.push_back(llvm::xxh3_64bits(Bytes));
      More.Units.push_back(std::move(*U));
    }
  Ready.Surveyed.takeUnitsOf(More);
}

namespace {

/// Where macros are defined, as a file and a line: the macros that count as
/// measured, and those that are expanded but have no mutant.
struct MacroLines {
  std::set<std::pair<std::string, unsigned>> Measured, OnlyExpanded;
};

} // namespace

static MacroLines macroLinesOf(const Assembly &Whole) {
  MacroLines Lines;
  for (const LineSpan &Definition : llvm::make_first_range(Whole.UsesOfMacros))
    Lines.Measured.emplace(Definition.File, Definition.First);
  for (const Mutant &M : Whole.Subject.Mutants)
    Lines.Measured.emplace(M.Where.File, M.Where.Line);
  // A macro's mutants may also be missing because they were not chosen.
  for (const Component &Function :
       Whole.Subject.Components[ComponentKind::Function])
    (Whole.Excluded.total() > 0 ? Lines.Measured : Lines.OnlyExpanded)
        .emplace(Function.Where.File, Function.Where.Line);
  return Lines;
}

/// Adds to `From.Exclusions` each macro of \p Text that has parameters or
/// statements, but no mutant.
static void nameUnmeasuredMacros(const std::string &Path,
                                 const std::string &Text,
                                 const MacroLines &Lines, Provenance &From) {
  static const llvm::Regex Definition(
      "^#define ([A-Za-z_0-9]+)(\\([^)]*\\).| .*;)");
  // One name may have several definitions, for several systems.
  std::map<std::string, std::pair<unsigned, const char *>> Named;
  std::set<std::string> HaveMutants;
  const std::vector<Piece> Pieces = lexPieces(Text);
  for (const auto &[Index, Each] : llvm::enumerate(Pieces)) {
    llvm::SmallVector<llvm::StringRef> Parts;
    if (!Each.Text.starts_with("#define") ||
        !Definition.match(Each.Text, &Parts))
      continue;
    const unsigned End =
        Index + 1 < Pieces.size() ? Pieces[Index + 1].Line : UINT_MAX;
    if (Lines.Measured.lower_bound({Path, Each.Line}) !=
        Lines.Measured.lower_bound({Path, End}))
      HaveMutants.emplace(Parts[1]);
    if (Lines.OnlyExpanded.contains({Path, Each.Line}))
      Named[Parts[1].str()] = {Each.Line,
                               "has no mutant that fits all of its expansions"};
    else
      Named.try_emplace(Parts[1].str(), Each.Line,
                        "gives no code that could run");
  }
  for (const auto &[Name, Why] : Named)
    if (!HaveMutants.contains(Name))
      From.Exclusions.push_back(fmt::format("{}:{}: macro '{}' {}", Path,
                                            Why.first, Name, Why.second));
}

/// Why a file that could be measured is no part of the program. Returns null if
/// the file has no code.
static const char *whyAbsent(llvm::StringRef Path, llvm::StringRef Text) {
  static const llvm::Regex Body(R"(\)[[:space:]]*\{)");
  if (Path.ends_with(".c"))
    return "the build does not compile it with fep's compiler";
  if (isGrammar(Path))
    return "no code that the build generates leads back to it by #line";
  return Path.ends_with(".h") && Body.match(Text)
             ? "nothing that the build compiles uses its code"
             : nullptr;
}

void describeFiles(Prepared &Ready, const std::string &Sources,
                   const Config &Settings) {
  const MeasuredScope &Files = Ready.Files;
  const Program &Subject = Ready.Whole.Subject;
  Provenance &From = Ready.From;
  std::set<std::string> Loaded;
  for (const auto &[U, Key] :
       llvm::zip_equal(Ready.Surveyed.Units, Ready.Surveyed.Keys))
    if (Ready.Surveyed.isLoaded(Key))
      for (const SourceFile &File : filesOf(U))
        Loaded.insert(
            std::filesystem::path(File.Path).lexically_relative(Sources));
  const MacroLines Macros = macroLinesOf(Ready.Whole);

  From.Unmeasured = Files.LeftOut;
  for (const std::string &Path : Files.Measured) {
    if (Path.starts_with("."))
      continue;
    if (Path.ends_with(".c") && !Loaded.contains(Path))
      From.Unloaded.push_back(Path);
    if (isPassedThrough(languageOf(Path)))
      From.Unmutated.push_back(Path);
    const std::string Text =
        Path.ends_with(".h")
            ? llvm::expectedToOptional(readFile(Sources + "/" + Path))
                  .value_or("")
            : "";
    if (const char *Why = Subject.file(Path) ? nullptr : whyAbsent(Path, Text))
      From.Unmeasured.push_back({Path, Why});
    else
      nameUnmeasuredMacros(Path, Text, Macros, From);
  }
  for (const SourceFile &File : Subject.Files) {
    if (Files.Measured.empty() || Files.Measured.contains(File.Path) ||
        Files.Others.contains(File.Path))
      continue;
    From.MadeByBuild.push_back(File.Path);
    if (!isTestCode(llvm::StringRef(File.Path).ltrim("./").str(), Settings))
      From.Unmeasured.push_back(
          {File.Path, "the build makes it; what it takes from the checkout is "
                      "measured there"});
  }
  llvm::sort(From.Unmeasured);
}

} // namespace fep
