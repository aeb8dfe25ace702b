#include "reuse/Changes.h"

#include "contract/Tracks.h"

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

/// A portable path as users know it.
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
    // A changed global bears on every test. Code that fep did not compile may
    // use it, and such code leaves no track.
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

Changes::Changes(const Results &Earlier, CurrentInputs &Current)
    : Current(Current) {
  const Provenance &From = Earlier.From;
  std::optional<Basis> Decoded = Basis::decode(From.Basis);
  const Basis &Today = Current.basis();
  if (!Decoded || !isSame(Decoded->Tools, Today.Tools))
    All = {From.Basis.empty() ? Rerun::Unknown : Rerun::Release};
  else if (!isSame(Decoded->Options, Today.Options))
    All = {Rerun::Options};
  else
    Then = std::move(*Decoded);
  if (All)
    return;

  for (const auto &[Path, Old] : Then.Images) {
    const Image *New = Current.imageOf(Path);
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

std::optional<Cause> Changes::ofVariables(const Test &T,
                                          const Footprint &Print) {
  const VariableDigests &Old = Print.Variables;
  const VariableDigests New = Current.variablesOf(T, Print);
  if (Old.Others == UnknownDigest ||
      llvm::is_contained(llvm::make_second_range(Old.Named), UnknownDigest))
    return Cause{Rerun::Unknown};
  llvm::StringSet<> Names;
  addDiffering(Old.Named, New.Named, Names);
  if (!Names.empty())
    return Cause{Rerun::Variable,
                 "$" + (*llvm::min_element(Names.keys())).str()};
  if (Old.Others != New.Others)
    return Cause{Rerun::Variable};
  return std::nullopt;
}

TestChange Changes::of(const Test &T, const Footprint &Print) {
  if (All)
    return {All};
  if (Print.IsBlind)
    return {Cause{Rerun::Unknown}};

  TestChange Change;
  std::map<uint16_t, Cause> Changed = {{Unwatched, {Rerun::Unknown}}};
  for (const auto &[Path, File] : Print.Files) {
    if (isSame(File.Digest, Current.digestOf(Path, File.IsOpened)))
      continue;
    Change.HasSameFiles = false;
    const CodeChange *InFile = codeOf(Path);
    if (!InFile || File.Digest == UnknownDigest)
      return {Cause{Current.imageOf(Path) ? Rerun::Code : Rerun::File,
                    shown(Path)}};
    if (InFile->Whole)
      return {Cause{Rerun::Code, *InFile->Whole}};
    for (const llvm::StringRef Name : InFile->Functions.keys())
      Changed.emplace(trackOf(Name),
                      Cause{Rerun::Code, Name == "main"
                                             ? "main of " + shown(Path)
                                             : Name.str()});
  }
  for (const uint16_t Track : Print.Tracks)
    if (const auto Found = Changed.find(Track); Found != Changed.end())
      return {Found->second};
  for (const auto &[Home, Track] : Print.ExtraCalls)
    if (const auto Found = Changed.find(Track); Found != Changed.end())
      Change.ByHome.emplace(Home, Found->second);
  Change.All = ofVariables(T, Print);
  return Change;
}

} // namespace fep
