#include "mutate/operators/Mutation.h"

#include "mutate/operators/Rules.h"
#include "mutate/standalone/StandAlone.h"
#include "llvm/ADT/StringSet.h"

using namespace clang;

namespace fep {

std::string startLabel(const Node &Statement) {
  return "__fep_start_" + std::to_string(Statement.Index);
}

std::string endLabel(const Node &Statement) {
  return "__fep_end_" + std::to_string(Statement.Index);
}

std::vector<TokenEdit> Mutation::edits() const {
  std::vector<TokenEdit> All;
  for (const Change &C : Changes)
    llvm::append_range(All, C.Edits);
  sortEdits(All);
  return All;
}

static void apply(Operator Op, Site S) {
  static constexpr void (*Functions[])(Site &) = {
#define OPERATOR(Name, Sets, Sites, Rule, ...)                                 \
  [](Site &S) { (Sites) ? (Rule) : (void)S; },
#include "model/Operators.def"
  };
  Functions[static_cast<size_t>(Op)](S);
}

/// The nodes that the user wrote. The copies that a system macro makes of one
/// node in its argument are grouped as one site.
static std::vector<SmallVector<const Node *, 1>>
sitesOf(const Function &F, const Tokens &Stream, const MutantSink &Sink) {
  using Key =
      std::tuple<std::vector<unsigned>, std::vector<unsigned>, int, bool>;
  std::map<Key, size_t> Copies;
  std::vector<SmallVector<const Node *, 1>> Sites;
  for (const Node &N : F.Nodes) {
    if (!isUsers(N, Stream)) {
      if (N.Parent && isUsers(*N.Parent, Stream))
        Sink.Skip(N.Range.Begin, "it is the body of a system macro");
      continue;
    }
    const Key Ends = {
        Stream.argumentKey(N.Range.Begin), Stream.argumentKey(N.Range.End - 1),
        N.Source ? N.Source->getStmtClass() : -1, isAnonymousMember(N)};
    const size_t Index =
        std::get<0>(Ends).empty() || std::get<1>(Ends).empty()
            ? Sites.size()
            : Copies.try_emplace(Ends, Sites.size()).first->second;
    Sites.resize(std::max(Sites.size(), Index + 1));
    Sites[Index].push_back(&N);
  }
  return Sites;
}

/// \p Copy is another copy of the site \p First, and \p Changes are the changes
/// at \p Copy. Adds the matching change to each mutation. Drops a mutation that
/// is not legal at \p Copy.
static void addCopy(std::vector<Mutation> &Mutations, const Node &First,
                    const Node &Copy, ArrayRef<Change> Changes) {
  llvm::erase_if(Mutations, [&](Mutation &M) {
    const Change &Own = M.Changes.front();
    const auto *Same = llvm::find_if(Changes, [&](const Change &C) {
      return C.Replacement == Own.Replacement &&
             C.Discriminator == Own.Discriminator &&
             C.Shown.Begin - Copy.Range.Begin ==
                 Own.Shown.Begin - First.Range.Begin;
    });
    // The labels and braces of one copy would clash with those of the next.
    const bool Fits = Same != Changes.end() &&
                      (Same->At->isExpression() || Same->Edits.size() == 1);
    if (Fits)
      M.Changes.push_back(*Same);
    return !Fits;
  });
}

static std::string editKey(const Mutation &M) {
  std::string Key;
  for (const TokenEdit &Edit : M.edits())
    Key += std::to_string(Edit.Range.Begin) + "-" +
           std::to_string(Edit.Range.End) + ":" + Edit.Text + '\n';
  return Key;
}

void mutate(const Function &F, const Tokens &Stream,
            ArrayRef<Operator> Operators, ArrayRef<const VarDecl *> Globals,
            uint64_t Seed, const MutantSink &Sink) {
  const FunctionContext Around(F, Stream, Globals, Seed);
  const auto ChangesAt = [&](const Node *N, Operator Op) {
    std::vector<Change> Changes;
    apply(Op, Site(*N, Around, Changes, Sink));
    return Changes;
  };
  // A Mothra operator drops an edit that was already made, at the same site or
  // by the parent's site. Proteum's operators keep their duplicates, as
  // Proteum's own counts do.
  const bool HasMothra = llvm::any_of(Operators, isMothras);
  llvm::DenseMap<const Node *, llvm::StringSet<>> Made;

  for (const auto &Copies : sitesOf(F, Stream, Sink)) {
    const Node &First = *Copies.front();
    for (const Operator Op : Operators) {
      std::vector<Mutation> Found;
      for (Change &C : ChangesAt(&First, Op))
        Found.emplace_back(Op).Changes.push_back(std::move(C));
      for (const Node *Copy : llvm::drop_begin(Copies))
        addCopy(Found, First, *Copy, ChangesAt(Copy, Op));
      for (Mutation &M : Found) {
        const bool IsNew =
            !HasMothra || Made[M.Changes.front().At].insert(editKey(M)).second;
        if ((IsNew || !isMothras(Op)) && !Sink.Add(std::move(M)))
          return;
      }
    }
    Made.erase(&First);
  }
}

} // namespace fep
