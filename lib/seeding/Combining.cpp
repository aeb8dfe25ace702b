// Draws faults that do not overlap, and merges them into one version.

#include "generate/search/Variation.h"
#include "model/Perturbation.h"
#include "results/MutantColumns.h"
#include "seeding/MadeVersions.h"
#include "support/Error.h"
#include "support/Files.h"
#include "support/Subprocess.h"
#include "support/Text.h"
#include "llvm/Support/FileSystem.h"
#include <fmt/core.h>
#include <set>

namespace fep {
namespace {

/// One fault that may go into a version.
struct FaultPart {
  std::string Name;
  llvm::BitVector Tests;
  /// Null for a fault of the store.
  const Mutant *Change = nullptr;
  std::vector<SourceFile> Changed = {};
};

llvm::Expected<std::vector<FaultPart>> killedMutants(StoreReader &Store) {
  auto Columns = readMutantColumns(Store, Verdict::Different);
  if (!Columns)
    return Columns.takeError();
  std::vector<FaultPart> Parts;
  for (const auto &[M, Tests] :
       llvm::zip_equal(Store.results().Subject.Mutants, Columns->front()))
    if (Tests.any() && M.Patches.empty() && !isPerturbation(M))
      Parts.push_back({M.Id, Tests, &M});
  return Parts;
}

llvm::Expected<std::vector<FaultPart>>
revealedFaults(const Results &Run, const VersionRunner &Runner) {
  std::vector<FaultPart> Parts;
  for (const Fault &Each : Run.Faults) {
    const std::string Folder = Each.Source + "/" + Each.Name;
    if (Each.Tests.none() || isCombined(Each) ||
        !llvm::sys::fs::is_directory(Folder))
      continue;
    llvm::Expected<Version> Read = Runner.read(Folder);
    if (!Read)
      return Read.takeError();
    Parts.push_back({Each.Name, Each.Tests, nullptr, std::move(Read->Changed)});
  }
  return Parts;
}

class Merger {
public:
  Merger(const Results &Run, const ScratchFolder &Scratch)
      : Run(Run), Scratch(Scratch) {}

  /// Returns false if \p Next changes a line that \p Into changes too, or one
  /// beside it.
  llvm::Expected<bool> add(const FaultPart &Next, MadeVersion &Into) const {
    std::vector<SourceFile> Files = Next.Changed;
    if (const Mutant *M = Next.Change)
      Files = {{M->Where.File,
                applyEdits(Run.Subject.file(M->Where.File)->Text, M->Edits)}};
    for (const SourceFile &File : Files) {
      const auto Own =
          std::ranges::find(Into.Changed, File.Path, &SourceFile::Path);
      if (Own == Into.Changed.end())
        Into.Changed.push_back(File);
      else if (llvm::Expected<bool> Fits = merge(File, Own->Text);
               !Fits || !*Fits)
        return Fits;
    }
    Into.Name += (Into.Name.empty() ? "" : "+") + Next.Name;
    Into.RevealParts |= Next.Tests;
    return true;
  }

private:
  llvm::Expected<bool> merge(const SourceFile &Next, std::string &Into) const {
    llvm::Expected<std::string> Base = originalText(Run, Next.Path);
    if (!Base)
      return Base.takeError();
    for (const auto &[Name, Text] :
         {std::pair("into", Into), {"base", *Base}, {"next", Next.Text}})
      if (llvm::Error Problem = writeFile(Scratch.path(Name), Text))
        return Problem;
    auto Answer =
        runCommand({"git", "merge-file", "--quiet", "into", "base", "next"},
                   Scratch.path());
    if (!Answer)
      return Answer.takeError();
    const std::string Before = Into;
    if (llvm::Error Problem = readFile(Scratch.path("into")).moveInto(Into))
      return Problem;
    // One fault may be a part of another.
    return Answer->Succeeded && Into != Before && Into != Next.Text;
  }

  const Results &Run;
  const ScratchFolder &Scratch;
};

} // namespace

llvm::Expected<std::vector<MadeVersion>>
combineFaults(const MakingRequest &Request, StoreReader &Store,
              const VersionRunner &Runner) {
  constexpr size_t DrawsPerVersion = 50;
  auto Parts = Request.CombinesMutants
                   ? killedMutants(Store)
                   : revealedFaults(Store.results(), Runner);
  if (!Parts)
    return Parts.takeError();
  if (Parts->size() < Request.Parts)
    return badInput(fmt::format("the store has only {} to combine",
                                counted(Parts->size(), Request.CombinesMutants
                                                           ? "killed mutant"
                                                           : "revealed fault")),
                    {"'fep run' adds mutants, and 'fep faults DIR' adds "
                     "faults; --parts chooses between them"});
  llvm::Expected<ScratchFolder> Scratch = ScratchFolder::create();
  if (!Scratch)
    return Scratch.takeError();
  const Merger Merging(Store.results(), *Scratch);
  Dice Random({Request.Seed});
  std::set<std::set<size_t>> Tried;
  std::vector<MadeVersion> Made;
  for (size_t Draw = 0;
       Made.size() < Request.Count && Draw < DrawsPerVersion * Request.Count;
       ++Draw) {
    std::set<size_t> Drawn;
    while (Drawn.size() < Request.Parts)
      Drawn.insert(Random.below(Parts->size()));
    MadeVersion Whole;
    bool Fits = Tried.insert(Drawn).second;
    for (auto Next = Drawn.begin(); Fits && Next != Drawn.end(); ++Next)
      if (llvm::Error Problem =
              Merging.add((*Parts)[*Next], Whole).moveInto(Fits))
        return Problem;
    if (Fits && !Request.isTaken(Whole.Name))
      Made.push_back(std::move(Whole));
  }
  return Made;
}

} // namespace fep
