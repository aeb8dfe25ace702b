#include "reuse/Changes.h"

#include "passes/Tracks.h"
#include "llvm/Support/Regex.h"

namespace fep {

/// The names that only \p A has, or that \p B has with another digest.
template <typename Map>
static std::vector<std::string> differing(const Map &A, const Map &B) {
  std::vector<std::string> Names;
  for (const auto &[Name, Digest] : A)
    if (const auto Other = B.find(Name);
        Other == B.end() || !isSame(Digest, Other->second))
      Names.push_back(Name);
  return Names;
}

template <typename Map>
static void addDiffering(const Map &A, const Map &B, llvm::StringSet<> &Names) {
  for (const auto &[From, To] : {std::pair(&A, &B), std::pair(&B, &A)})
    for (const std::string &Name : differing(*From, *To))
      Names.insert(Name);
}

/// As people know it.
static std::string shown(llvm::StringRef Path) {
  for (const char *Folder : {"<work>/src/", "<work>/", "<project>/"})
    Path.consume_front(Folder);
  return Path == "<program>" ? "the program" : Path.str();
}

CodeChange compareCode(const Image &Then, const Image &Now) {
  CodeChange Change;
  if (Then.Link != Now.Link || Then.Units.size() != Now.Units.size())
    Change.Whole = "what is linked";
  for (const auto &[Old, New] : llvm::zip(Then.Units, Now.Units)) {
    // Code that fep did not compile may use a variable, and leaves no track.
    const std::vector<std::string> Globals =
        differing(Old.Globals, New.Globals);
    if (Old.Flags != New.Flags)
      Change.Whole = "the flags of " + shown(New.Files.front());
    else if (Old.Files.front() != New.Files.front() ||
             !isSame(Old.Rest, New.Rest))
      Change.Whole = shown(New.Files.front());
    else if (!Globals.empty())
      Change.Whole = Globals.front();
    addDiffering(Old.Functions, New.Functions, Change.Functions);
    addDiffering(Old.Values, New.Values, Change.Values);
  }
  return Change;
}

Changes::Changes(const Results &Earlier, Present &Now)
    : Now(Now), WasCutOff(!Earlier.IsFinished) {
  const Origin &From = Earlier.From;
  std::optional<Basis> Decoded = Basis::decode(From.Basis);
  const Basis &Today = Now.basis();
  if (!Decoded || !isSame(Decoded->Tools, Today.Tools))
    All = {From.Basis.empty() ? Rerun::Unknown : Rerun::Release};
  else if (!isSame(Decoded->Options, Today.Options))
    All = {Rerun::Options};
  else
    Then = std::move(*Decoded);
  if (All)
    return;

  llvm::StringSet<> Names;
  addDiffering(Then.Variables, Today.Variables, Names);
  Variables = {Names.keys().begin(), Names.keys().end()};
  llvm::sort(Variables);
  for (const auto &[Path, Old] : Then.Images) {
    const Image *New = Now.imageOf(Path);
    if (!New)
      continue;
    const CodeChange &Change = Code[Path] = compareCode(Old, *New);
    if (Change.Whole)
      AllCode.Whole = Change.Whole;
    AllCode.Functions.insert(Change.Functions.keys().begin(),
                             Change.Functions.keys().end());
    AllCode.Values.insert(Change.Values.keys().begin(),
                          Change.Values.keys().end());
  }
  for (const std::string &Path : llvm::make_first_range(Today.Images))
    if (!Code.contains(Path))
      AllCode.Whole = shown(Path);
}

const CodeChange *Changes::codeOf(const std::string &Path) const {
  const auto Found = Code.find(Path);
  return Found == Code.end() ? nullptr : &Found->second;
}

/// It tells only of the terminal, the login or the job, and differs with each.
static bool isPassing(llvm::StringRef Variable) {
  static const llvm::Regex Passing(
      "^(COLUMNS|LINES|STY|WINDOW(ID)?|GPG_TTY|HOSTNAME|ENVIRONMENT|"
      "INVOCATION_ID|JOURNAL_STREAM|SYSTEMD_EXEC_PID|"
      "(SSH|TMUX|XDG_SESSION|DBUS_SESSION|TERM_SESSION|GNOME_TERMINAL|KONSOLE|"
      "VSCODE|GITHUB_|RUNNER_|ACTIONS_|CI_|GITLAB_|SLURM).*)$");
  return Passing.match(Variable);
}

/// The loader and libc read these by parts of their names.
static bool isOfSystem(llvm::StringRef Variable) {
  return Variable.starts_with("LD_") || Variable.starts_with("MALLOC_");
}

std::optional<Cause> Changes::ofVariables(const Test &T,
                                          const Footprint &Print) {
  if (Variables.empty())
    return std::nullopt;
  const auto Paths = llvm::make_first_range(Print.Files);
  // Any other `main` may take the environment as its third argument.
  const auto HasMain = [&](const std::string &Path) {
    const Image *Linked = Now.imageOf(Path);
    return Linked && llvm::any_of(Linked->Units, [](const UnitDigests &Unit) {
             return Unit.Functions.contains("main");
           });
  };
  const bool ReadsAny =
      Print.IsBlind || llvm::none_of(Paths, HasMain) ||
      llvm::any_of(Paths, std::bind_front(&Present::readsAnyVariable, &Now));
  for (const std::string &Name : Variables)
    if (isOfSystem(Name) || (ReadsAny && !isPassing(Name)) ||
        llvm::any_of(
            T.Arguments,
            [&](llvm::StringRef Word) { return Word.contains(Name); }) ||
        llvm::any_of(Paths, [&](const std::string &Path) {
          return Now.mentions(Path, Name);
        }))
      return Cause{Rerun::Variable, "$" + Name};
  return std::nullopt;
}

TestChange Changes::of(const Test &T, const Footprint &Print) {
  if (All)
    return {All};
  const bool HasSameFolder =
      !Print.Folder || isSame(*Print.Folder, Now.folderDigest());
  // So that a run can go on where nothing can be watched.
  if (Print.IsBlind &&
      !(WasCutOff && HasSameFolder && isSame(Then.Units, Now.basis().Units)))
    return {Cause{Rerun::Unknown}};

  TestChange Change;
  std::map<uint16_t, Cause> Changed;
  if (!HasSameFolder)
    Changed.emplace(Unwatched, Cause{Rerun::File});
  for (const auto &[Path, File] : Print.Files) {
    if (isSame(File.Digest, Now.digestOf(Path, File.IsOpened)))
      continue;
    Change.HasSameFiles = false;
    const CodeChange *InFile = codeOf(Path);
    if (!InFile || File.Digest == UnknownDigest)
      return {
          Cause{Now.imageOf(Path) ? Rerun::Code : Rerun::File, shown(Path)}};
    if (InFile->Whole)
      return {Cause{Rerun::Code, *InFile->Whole}};
    for (const llvm::StringRef Name : InFile->Functions.keys())
      Changed.emplace(trackOf(Name), Cause{Rerun::Code, Name.str()});
  }
  for (const uint16_t Track : Print.Tracks)
    if (const auto Found = Changed.find(Track); Found != Changed.end())
      return {Found->second};
  for (const auto &[Home, Track] : Print.Strays)
    if (const auto Found = Changed.find(Track); Found != Changed.end())
      Change.ByHome.emplace(Home, Found->second);
  Change.All = ofVariables(T, Print);
  return Change;
}

} // namespace fep
