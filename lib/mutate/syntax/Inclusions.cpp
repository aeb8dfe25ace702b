#include "mutate/syntax/Inclusions.h"

#include "clang/Lex/Preprocessor.h"

using namespace clang;

namespace fep {

class Inclusions::Listener : public PPCallbacks {
public:
  Listener(Inclusions &Out, const SourceManager &SM) : Out(Out), SM(SM) {}

  // An include guard may keep the file from being entered. The inclusion still
  // counts, because a stand-alone mutant that holds several versions of the
  // file is entered every time.
  void InclusionDirective(SourceLocation, const clang::Token &, StringRef, bool,
                          CharSourceRange, OptionalFileEntryRef File, StringRef,
                          StringRef, const Module *, bool,
                          SrcMgr::CharacteristicKind) override {
    if (File)
      add(*File);
  }

  void LexedFileChanged(FileID File, LexedFileChangeReason Reason,
                        SrcMgr::CharacteristicKind Kind, FileID,
                        SourceLocation) override {
    const OptionalFileEntryRef Entry = SM.getFileEntryRefForID(File);
    if (Reason != LexedFileChangeReason::EnterFile || !Entry)
      return;
    if (File == SM.getMainFileID())
      add(*Entry);
    Out.All.back().Inactive.clear();
    Out.Entered[File] = Out.All.size() - 1;
    if (!SrcMgr::isSystem(Kind))
      Out.Users.push_back(File);
  }

  void SourceRangeSkipped(SourceRange Range, SourceLocation) override {
    const auto [File, Begin] = SM.getDecomposedLoc(Range.getBegin());
    if (const auto Found = Out.Entered.find(File); Found != Out.Entered.end())
      Out.All[Found->second].Inactive.emplace_back(
          Begin, SM.getFileOffset(Range.getEnd()));
  }

private:
  void add(FileEntryRef File) {
    Out.All.push_back({{SM.getFileManager().getCanonicalName(File).str(),
                        File.getNameAsRequested().str()},
                       ++Counts[&File.getFileEntry()],
                       {{0, UINT32_MAX}}});
  }

  Inclusions &Out;
  const SourceManager &SM;
  llvm::DenseMap<const FileEntry *, unsigned> Counts;
};

Inclusions::Inclusions(Preprocessor &PP) {
  PP.addPPCallbacks(std::make_unique<Listener>(*this, PP.getSourceManager()));
}

} // namespace fep
