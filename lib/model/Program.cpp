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

llvm::StringRef name(Criterion C) {
  static constexpr PerCriterion<llvm::StringRef> Names = {
      {"statement", "function", "block"}};
  return Names[C];
}

bool Compilation::reads(llvm::StringRef Path) const {
  return File == Path || llvm::any_of(Includes, [&](const IncludedFile &F) {
           return F.Path == Path;
         });
}

const SourceFile *Program::file(llvm::StringRef Path) const {
  const auto Found =
      llvm::find_if(Files, [&](const SourceFile &F) { return F.Path == Path; });
  return Found == Files.end() ? nullptr : &*Found;
}

} // namespace fep
