#include "equivalence/MutantBatch.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include <fmt/core.h>

namespace fep {

/// Whether \p Text has a directive, such as `#define`, that could change the
/// meaning of a second copy of the text. If in doubt, returns true.
static bool hasLastingDirective(llvm::StringRef Text) {
  return llvm::any_of(llvm::split(Text, '\n'), [](llvm::StringRef Line) {
    Line = Line.ltrim();
    if (!Line.consume_front("#") && !Line.consume_front("%:"))
      return false;
    Line = Line.ltrim();
    return !Line.starts_with("if") && !Line.starts_with("el") &&
           !Line.starts_with("endif");
  });
}

/// A copy has a new name, so the edits must come after the name. A copy is also
/// read at every inclusion of its file, so \p M must have no patches.
bool canCopy(const Definition &Function, const Mutant &M) {
  return M.Patches.empty() && llvm::all_of(M.Edits, [&](const TextEdit &Edit) {
           return Edit.Offset >= Function.NameAt.End;
         });
}

static std::string copyOf(const Definition &Function, size_t Number,
                          llvm::ArrayRef<TextEdit> Changes) {
  const auto [Begin, End] = Function.Whole;
  std::vector<TextEdit> Edits = {
      {Function.NameAt.Begin, Function.NameAt.End - Function.NameAt.Begin,
       fmt::format(" {}{} ", CopyPrefix.str(), Number)}};
  llvm::append_range(Edits, Changes);
  for (TextEdit &Edit : Edits)
    Edit.Offset -= Begin;
  return fmt::format(
      "\n#line {}\n{}", Function.Line,
      applyEdits(llvm::StringRef(Function.File->Text).slice(Begin, End),
                 Edits));
}

/// A function's last copy has no mutant. It must come out as the original did,
/// which catches anything that the function takes from an earlier declaration.
/// It also leaves the rest of the file with its own line numbers.
void compileAsCopies(const Compiler &Unit,
                     llvm::MutableArrayRef<MutantBatch> Batches,
                     PinnedReader OnPinned) {
  const llvm::StringRef File = Batches.front().Function->File->Text;
  std::vector<MutantBatch *> Taken;
  std::vector<CopiedFunction> Copied;
  std::string Text;
  size_t Written = 0, Number = 0;
  for (MutantBatch &Batch : Batches) {
    const Definition &Function = *Batch.Function;
    const auto [Begin, End] = Function.Whole;
    if (hasLastingDirective(File.slice(Begin, End)))
      continue;
    Text += File.slice(std::exchange(Written, End), End);
    for (const Mutant *M : Batch.Mutants)
      Text += copyOf(Function, Number++, M->Edits);
    Text += copyOf(Function, Number++, {});
    Taken.push_back(&Batch);
    Copied.push_back({&Function, Batch.Mutants.size() + 1});
  }
  if (Taken.empty())
    return;
  Text += File.drop_front(Written);

  for (auto [Batch, Forms] :
       llvm::zip(Taken, Unit.compileCopies(Copied, std::move(Text), OnPinned)))
    if (Forms.back() == Batch->Function->Original) {
      Forms.pop_back();
      Batch->Forms = std::move(Forms);
    }
}

void compileInPlace(const Compiler &Unit, MutantBatch &Batch) {
  std::vector<Form> Forms;
  for (const Mutant *M : Batch.Mutants)
    Forms.push_back(Unit.compile(*Batch.Function, *M));
  Batch.Forms = std::move(Forms);
}

} // namespace fep
