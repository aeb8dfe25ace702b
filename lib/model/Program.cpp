#include "model/Program.h"

#include "llvm/ADT/STLExtras.h"

namespace fep {

std::string applyEdits(llvm::StringRef Text, llvm::ArrayRef<TextEdit> Edits) {
  std::string Result;
  size_t Copied = 0;
  for (const TextEdit &Edit : Edits) {
    Result += Text.slice(Copied, Edit.Offset);
    Result += Edit.Text;
    Copied = Edit.Offset + Edit.Length;
  }
  Result += Text.substr(Copied);
  return Result;
}

std::string renderStandAlone(const SourceFile &File, const Mutant &M) {
  // The operator form takes no line of its own, so line numbers stay.
  std::vector<TextEdit> Edits = {
      {File.FirstToken, 0,
       R"(_Pragma("clang diagnostic ignored \"-Weverything\"") )"}};
  llvm::append_range(Edits, M.Edits);
  return applyEdits(File.Text, Edits);
}

llvm::StringRef name(Criterion C) {
  static constexpr PerCriterion<llvm::StringRef> Names = {
      {"statement", "function", "block"}};
  return Names[C];
}

const SourceFile *Program::file(llvm::StringRef Path) const {
  const auto Found =
      llvm::find_if(Files, [&](const SourceFile &F) { return F.Path == Path; });
  return Found == Files.end() ? nullptr : &*Found;
}

} // namespace fep
