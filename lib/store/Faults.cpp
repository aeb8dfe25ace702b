#include "store/Faults.h"

#include "support/Error.h"
#include "support/Packing.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/FileSystem.h"
#include <fmt/core.h>
#include <set>

namespace fep {

llvm::Expected<LockedStore> LockedStore::open(const std::string &Folder) {
  LockedStore Store;
  // To lock a store that is not there would make its folder.
  if (llvm::sys::fs::exists(storeFile(Folder)))
    if (llvm::Error E = StoreWriter::lock(Folder).moveInto(Store.Writer))
      return E;
  if (llvm::Error E = StoreReader::open(Folder).moveInto(Store.Reader))
    return E;
  return Store;
}

llvm::Error addFaults(std::vector<Fault> &Faults, llvm::ArrayRef<Fault> New) {
  std::set<std::string> Sources;
  for (const Fault &F : New)
    Sources.insert(F.Source);
  llvm::erase_if(Faults,
                 [&](const Fault &F) { return Sources.contains(F.Source); });
  llvm::append_range(Faults, New);
  llvm::StringMap<const Fault *> ByName;
  for (const Fault &F : Faults)
    if (const auto [First, IsNew] = ByName.try_emplace(F.Name, &F); !IsNew)
      return badInput(
          fmt::format("there is a fault '{}' from '{}', and another from '{}'",
                      F.Name, First->second->Source, F.Source),
          {"rename one, or drop the store's own faults with --replace"});
  return llvm::Error::success();
}

static bool isSameProgram(const Results &Last, const Results &Next) {
  const auto Source = [](const SourceFile &F) {
    return std::tie(F.Path, F.Text);
  };
  // A project's own flags name its workspace, which differs with the command.
  const auto Flags = [&](const Compilation &Unit) {
    return !Next.From.isProject() ? Unit.Flags : std::vector<std::string>();
  };
  return Last.From.Compiler == Next.From.Compiler &&
         Last.From.Flags == Next.From.Flags &&
         Last.From.Built.Environment == Next.From.Built.Environment &&
         std::ranges::equal(Last.Subject.Files, Next.Subject.Files, {}, Source,
                            Source) &&
         std::ranges::equal(Last.Subject.Compilations,
                            Next.Subject.Compilations, {}, Flags, Flags);
}

static bool ranAlike(const History &Last, const History &Next) {
  // A run under a budget has no history of a test that it did not get to.
  if (Last.OutputDigest == 0 || Next.OutputDigest == 0)
    return true;
  const auto &Before = Last.Covered[ComponentKind::Statement];
  const auto &After = Next.Covered[ComponentKind::Statement];
  return Last.Status == Next.Status && Last.OutputDigest == Next.OutputDigest &&
         (Before.size() != After.size() || Before == After);
}

/// Says what has changed in the files that both runs depend on. If a store has
/// no digests of those files, this only warns, since the store may have the
/// only copy of its faults.
static std::optional<std::string> changeOfInputs(const Results &Last,
                                                 const Results &Next) {
  const auto InputsOf = [](const Results &Run) {
    return unpackSealed<InputDigests>(BasisLabel, Run.From.Basis)
        .value_or(InputDigests());
  };
  const InputDigests Before = InputsOf(Last), After = InputsOf(Next);
  if (!Before.AreKnown || !After.AreKnown)
    warn("the faults are kept, though it is not known which files the tests "
         "read",
         {"repeat 'fep faults' if one of those has changed"});
  for (const auto &[Path, Digest] : After.ByPath)
    if (const auto Old = Before.ByPath.find(Path);
        Old != Before.ByPath.end() && Old->second != Digest) {
      llvm::StringRef Shown = Path;
      for (const char *Folder : {"<work>/src/", "<work>/", "<project>/"})
        Shown.consume_front(Folder);
      return fmt::format("'{}' has changed", Shown.str());
    }
  return std::nullopt;
}

static std::vector<Fault> drop(const Results &Last, const std::string &Why) {
  std::vector<std::string> Remedies;
  for (const Fault &F : Last.Faults)
    if (const std::string Remedy = fmt::format(
            "{} again from '{}'",
            llvm::sys::fs::is_directory(F.Source) ? "'fep faults' finds them"
                                                  : "'fep import' reads them",
            F.Source);
        !llvm::is_contained(Remedies, Remedy))
      Remedies.push_back(Remedy);
  warn("the store's faults are dropped, since " + Why, Remedies);
  return {};
}

std::vector<Fault> carryFaults(const Results &Last, const Results &Next) {
  if (!isSameProgram(Last, Next))
    return drop(Last, "the program or its flags changed");
  std::map<uint64_t, size_t> Known;
  for (const auto &[Index, T] : llvm::enumerate(Last.Tests))
    if (Last.takesPart(Index))
      Known.emplace(contentDigest(T), Index);

  std::vector<Fault> Faults;
  for (const Fault &F : Last.Faults)
    Faults.push_back({F.Name, llvm::BitVector(Next.Tests.size()), F.Source});
  for (const auto &[Index, T] : llvm::enumerate(Next.Tests)) {
    if (!Next.takesPart(Index))
      continue;
    const auto Same = Known.find(contentDigest(T));
    if (Same == Known.end())
      return drop(Last, fmt::format("test '{}' has not met them", T.Name));
    if (!ranAlike(Last.Histories[Same->second], Next.Histories[Index]))
      return drop(Last, fmt::format("test '{}' now runs otherwise", T.Name));
    for (auto [Old, New] : llvm::zip_equal(Last.Faults, Faults))
      New.Tests[Index] = Old.Tests[Same->second];
  }
  if (const std::optional<std::string> Change = changeOfInputs(Last, Next))
    return drop(Last, *Change);
  return Faults;
}

} // namespace fep
