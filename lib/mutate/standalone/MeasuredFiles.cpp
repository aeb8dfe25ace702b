#include "mutate/standalone/MeasuredFiles.h"

#include "mutate/standalone/StandAlone.h"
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
  if (const FileID Origin =
          Stream.originalOf(Stream.spanOf(Definition.End - 1)).File;
      Origin != Stream.spanOf(Definition.End - 1).File)
    return addFile(Origin);
  for (const Span Run : Stream.runsOf(Definition))
    if (!SM.isInSystemHeader(SM.getComposedLoc(Run.File, Run.Begin)))
      Measured[Run.File] |=
          Run.File != Home || FirstWarnable < FirstTokens.at(Home);
}

/// If the text that \p Some edits is a copy that the build made, moves the
/// edits to the original. Returns the file that they are then in.
static FileID moveToOriginal(const Tokens &Stream, InclusionEdits &Some) {
  const unsigned Begin = Some.Edits.front().Offset;
  const Span Original = Stream.originalOf(
      {Some.File, Begin, Some.Edits.back().Offset + Some.Edits.back().Length});
  for (TextEdit &Edit : Some.Edits)
    Edit.Offset += Original.Begin - Begin;
  return Original.File;
}

bool MeasuredFiles::setEdits(Mutant &M, ArrayRef<TokenEdit> Edits) const {
  SmallVector<InclusionEdits, 1> All = fileEdits(Stream, Edits);
  for (InclusionEdits &Some : All) {
    if (const FileID Origin = moveToOriginal(Stream, Some);
        Origin != Some.File) {
      M.Edits = Some.Edits;
      M.Patches.push_back({Stream.pathOf(Origin).str(), 0, 0, Some.Edits});
      return All.size() == 1;
    }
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
    // A file with nothing but directives has no first token to put a pragma
    // before.
    std::optional<unsigned> Offset;
    if (First != FirstTokens.end())
      Offset = Stream.spanOf(First->second).Begin;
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
