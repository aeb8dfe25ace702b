#include "mutate/Mutation.h"

#include "mutate/Site.h"
#include "mutate/StandAlone.h"

using namespace clang;

namespace fep {

std::vector<TokenEdit> Mutation::edits() const {
  std::vector<TokenEdit> All;
  for (const Change &C : Changes)
    llvm::append_range(All, C.Edits);
  sortEdits(All);
  return All;
}

/// The user's nodes. Those that a system macro copied from one argument are
/// together.
static std::vector<SmallVector<const Node *, 1>> sitesOf(const Function &F,
                                                         const Tokens &Stream) {
  using Key =
      std::tuple<std::vector<unsigned>, std::vector<unsigned>, int, bool>;
  std::map<Key, size_t> Copies;
  std::vector<SmallVector<const Node *, 1>> Sites;
  for (const Node &N : F.Nodes) {
    if (!isUsers(N, Stream))
      continue;
    // A member of an anonymous union has the same tokens as the union.
    const Key Ends = {Stream.argumentKey(N.Range.Begin),
                      Stream.argumentKey(N.Range.End - 1),
                      N.Source ? N.Source->getStmtClass() : -1,
                      N.isExpression() && isScalar(N.expr().getType())};
    const size_t Index =
        std::get<0>(Ends).empty() || std::get<1>(Ends).empty()
            ? Sites.size()
            : Copies.try_emplace(Ends, Sites.size()).first->second;
    Sites.resize(std::max(Sites.size(), Index + 1));
    Sites[Index].push_back(&N);
  }
  return Sites;
}

/// Adds to each mutation its change to another copy of the site. One that is
/// not legal there is no mutant.
static void addCopy(std::vector<Mutation> &Mutations,
                    ArrayRef<Change> Changes) {
  llvm::erase_if(Mutations, [&](Mutation &M) {
    const auto *Same = llvm::find_if(Changes, [&](const Change &C) {
      return C.Replacement == M.Changes.front().Replacement;
    });
    if (Same != Changes.end())
      M.Changes.push_back(*Same);
    return Same == Changes.end();
  });
}

void mutate(const Function &F, const Tokens &Stream,
            ArrayRef<Operator> Operators, ArrayRef<const VarDecl *> Globals,
            const MutantSink &Sink) {
  const Surroundings Around(F, Stream, Globals);
  const auto ChangesAt = [&](const Node *N, Operator Op) {
    std::vector<Change> Changes;
    Site S(*N, Around, Changes);
    apply(Op, S);
    return Changes;
  };

  for (const auto &Copies : sitesOf(F, Stream))
    for (const Operator Op : Operators) {
      std::vector<Mutation> Found;
      for (Change &C : ChangesAt(Copies.front(), Op))
        Found.emplace_back(Op).Changes.push_back(std::move(C));
      for (const Node *Copy : llvm::drop_begin(Copies))
        addCopy(Found, ChangesAt(Copy, Op));
      for (Mutation &M : Found)
        if (!Sink.Add(std::move(M)))
          return;
    }
}

} // namespace fep
