#include "mutate/MeasuredFiles.h"

#include "mutate/StandAlone.h"
#include "clang/Basic/SourceManager.h"

using namespace clang;

namespace fep {

MeasuredFiles::MeasuredFiles(const Tokens &Stream, const Inclusions &Files)
    : Stream(Stream), Files(Files) {
  for (unsigned I = 0; I < Stream.size(); ++I)
    FirstTokens.try_emplace(Stream.spanOf(I).File, I);
  Measured[Stream.sources().getMainFileID()] = false;
}

void MeasuredFiles::addDefinition(TokenRange Definition) {
  const SourceManager &SM = Stream.sources();
  const FileID Home = Stream.spanOf(Definition.Begin).File;
  for (const Span Run : Stream.runsOf(Definition))
    if (!SM.isInSystemHeader(SM.getComposedLoc(Run.File, Run.Begin)))
      Measured[Run.File] |=
          Run.File != Home || FirstWarnable < FirstTokens.at(Home);
}

bool MeasuredFiles::setEdits(Mutant &M, ArrayRef<TokenEdit> Edits) const {
  SmallVector<InclusionEdits, 1> All = fileEdits(Stream, Edits);
  for (InclusionEdits &Some : All) {
    if (!Measured.contains(Some.File))
      return false;
    const Inclusion &Read = Files.of(Some.File);
    const bool IsShown = Read.File.Path == M.Where.File && M.Edits.empty();
    if (!IsShown || All.size() > 1 || Read.Number > 1)
      M.Patches.push_back({Read.File.Path, 0, Read.Number, Some.Edits});
    if (IsShown)
      M.Edits = std::move(Some.Edits);
  }
  return true;
}

void MeasuredFiles::describe(Unit &Out) const {
  llvm::MapVector<StringRef, SourceFile> ByPath;
  for (const auto &[File, FollowsDeclarations] : Measured) {
    const auto First = FirstTokens.find(File);
    const unsigned Offset =
        First == FirstTokens.end() ? 0 : Stream.spanOf(First->second).Begin;
    const StringRef Path = Stream.pathOf(File);
    SourceFile &Known = ByPath[Path];
    if (Known.Path.empty())
      Known = {Path.str(), Stream.textOf(File).str(), Offset};
    if (Known.FirstToken != Offset)
      Known.FirstToken.reset();
    Known.FollowsDeclarations |= FollowsDeclarations;
  }
  Out.Source = std::move(ByPath.front().second);
  for (auto &[Path, File] : llvm::drop_begin(ByPath))
    Out.Included.push_back(std::move(File));
  Out.Inclusions = Files.all();
}

} // namespace fep
