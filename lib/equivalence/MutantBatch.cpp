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

/// Whether \p M can be compiled as a copy of its function. A copy has a new
/// name, so the edits must come after the name. A copy is also read at every
/// inclusion of its file, so \p M must have no patches.
static bool canCopy(const Definition &Function, const Mutant &M) {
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
      "\n#line {}\n{}\n", Function.Line,
      applyEdits(llvm::StringRef(Function.File->Text).slice(Begin, End),
                 Edits));
}

/// Compiles one copy of the function for each mutant. Returns nothing if copies
/// cannot be trusted. A last, unmutated copy must come out as the original did,
/// which catches anything that the function takes from an earlier declaration.
static std::optional<std::vector<Form>>
formsOfCopies(const Compiler &Unit, const Definition &Function,
              llvm::ArrayRef<const Mutant *> Mutants) {
  const llvm::StringRef File = Function.File->Text;
  if (Mutants.empty() ||
      hasLastingDirective(File.slice(Function.Whole.Begin, Function.Whole.End)))
    return std::nullopt;
  std::string Text = File.take_front(Function.Whole.End).str();
  for (const auto &[Number, M] : llvm::enumerate(Mutants))
    Text += copyOf(Function, Number, M->Edits);
  Text += copyOf(Function, Mutants.size(), {});
  Text += File.drop_front(Function.Whole.End);

  std::vector<Form> Forms =
      Unit.compileCopies(Function, std::move(Text), Mutants.size() + 1);
  if (Forms.back() != Function.Original)
    return std::nullopt;
  Forms.pop_back();
  return Forms;
}

std::vector<Form> mutantForms(const Compiler &Unit, const Definition &Function,
                              llvm::ArrayRef<const Mutant *> Mutants) {
  std::vector<const Mutant *> Copied;
  llvm::copy_if(Mutants, std::back_inserter(Copied),
                [&](const Mutant *M) { return canCopy(Function, *M); });
  std::optional<std::vector<Form>> Copies =
      formsOfCopies(Unit, Function, Copied);

  std::vector<Form> Forms;
  size_t Next = 0;
  for (const Mutant *M : Mutants)
    Forms.push_back(Copies && canCopy(Function, *M)
                        ? std::move((*Copies)[Next++])
                        : Unit.compile(Function, *M));
  return Forms;
}

} // namespace fep
