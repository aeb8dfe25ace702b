#include "model/Program.h"

#include "model/Sampling.h"
#include "model/Unit.h"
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

bool Compilation::reads(llvm::StringRef Path) const {
  return File == Path || llvm::any_of(Includes, [&](const IncludedFile &F) {
           return F.Path == Path;
         });
}

bool Program::records(ComponentKind Kind) const {
  if (depthOf(Kind) > Recorded)
    return false;
  if (!isOfMcdc(Kind) || !Components[ComponentKind::WholeDecision].empty())
    return true;
  // Imported matrices, and the stores of release 0.1.0, have branches without
  // whole decisions.
  return !Graphs.empty() && llvm::none_of(Components[ComponentKind::Branch],
                                          [](const Component &Taken) {
                                            return Taken.Detail == "true";
                                          });
}

std::vector<ComponentRef>
Program::components(llvm::ArrayRef<ComponentKind> Kinds) const {
  std::vector<ComponentRef> All;
  for (const ComponentKind Kind : Kinds)
    for (unsigned Index = 0; Index < Components[Kind].size(); ++Index)
      All.push_back({Kind, Index});
  return All;
}

PerKind<llvm::BitVector> Program::noComponents() const {
  PerKind<llvm::BitVector> None;
  for (const ComponentKind Kind : AllKinds)
    None[Kind].resize(Components[Kind].size());
  return None;
}

const SourceFile *Program::file(llvm::StringRef Path) const {
  const auto Found =
      llvm::find_if(Files, [&](const SourceFile &F) { return F.Path == Path; });
  return Found == Files.end() ? nullptr : &*Found;
}

std::vector<Identity> Program::identities() const {
  std::vector<Identity> All;
  for (const Mutant &M : Mutants)
    All.push_back({M.Id, M.Place});
  return All;
}

void sortAtRandom(llvm::MutableArrayRef<unsigned> Indices,
                  llvm::ArrayRef<Mutant> Mutants, uint64_t Seed) {
  std::vector<uint64_t> Ranks(Mutants.size());
  for (const unsigned Index : Indices)
    Ranks[Index] = rankOf(keyDigest({Mutants[Index].Id}), Seed, Draw::Count);
  std::ranges::stable_sort(Indices, {},
                           [&](unsigned Index) { return Ranks[Index]; });
}

} // namespace fep
