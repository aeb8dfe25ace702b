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

std::vector<TokenEdit> Mutation::editsOf(const Node &Whole) const {
  if (!Serves)
    return edits();
  std::vector<CallSite> Inner;
  llvm::copy_if(Calls, std::back_inserter(Inner), [&](const CallSite &Each) {
    return Whole.Range.contains(Each.Range);
  });
  return handingOn(Changes.front().Edits, *Changes.front().At, Inner);
}

Connection connectionOf(const Mutation &M, const Function &In,
                        const Tokens &Stream) {
  const std::string Name = In.Declaration->getName().str();
  if (M.Serves) {
    const Location Where = Stream.locate(M.Serves->Range.Begin);
    return {Where.Line, Where.Column, M.Serves->callerName(), Name};
  }
  const Change &First = M.Changes.front();
  // A call that is itself an argument may be changed in either role.
  const bool IsOfResult = name(M.Op) == "II-FunCalDel";
  const Node &Call = IsOfResult || !First.Shown.contains(First.At->Range)
                         ? *First.At
                         : *First.At->Parent;
  const Location Where = Stream.locate(Call.Range.Begin);
  const auto Started = [&](const Expr *Each) {
    return Stream.rangeOf(Each->getSourceRange()).value_or(Call.Range).Begin <=
           First.Shown.Begin;
  };
  return {Where.Line, Where.Column, Name,
          Call.as<CallExpr>()->getDirectCallee()->getName().str(),
          IsOfResult ? Connection::Result
                     : static_cast<unsigned>(llvm::count_if(
                           Call.as<CallExpr>()->arguments(), Started))};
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

/// Gives \p Sink the mutant \p M, or for an edit of a callee one for each call.
/// Returns whether to go on.
static bool offerEach(Mutation M, const FunctionInterface *Seen,
                      const Tokens &Stream, const MutantSink &Sink) {
  if (!changesCallee(M.Op))
    return Sink.Add(std::move(M));
  const Node &Whole = wholeExpressionOf(*M.Changes.front().At);
  if (M.Changes.size() > 1 || definesSomething(Whole, Stream)) {
    Sink.Skip(Whole.Range.Begin, "a macro copies it or it defines something, "
                                 "so it cannot be tied to a call");
    return true;
  }
  return llvm::all_of(Seen->Calls, [&](const CallSite &Each) {
    return Each.Number == 0 || Sink.Add({M.Op, M.Changes, &Each, Seen->Calls});
  });
}

void mutate(const Function &F, const Tokens &Stream,
            ArrayRef<Operator> Operators, ArrayRef<const VarDecl *> Globals,
            uint64_t Seed, const MutantSink &Sink,
            const FunctionInterface *Seen) {
  const FunctionContext Around(F, Stream, Globals, Seed);
  const auto ChangesAt = [&](const Node *N, Operator Op) {
    std::vector<Change> Changes;
    apply(Op, Site(*N, Around, Changes, Sink, Seen));
    return Changes;
  };
  const auto Applicable =
      llvm::to_vector(llvm::make_filter_range(Operators, [&](Operator Op) {
        return !isOfInterface(Op) ||
               (Seen && !(changesCallee(Op) && Seen->Calls.empty()));
      }));
  // A Mothra operator drops an edit that was already made, at the same site or
  // by the parent's site. Proteum's operators keep their duplicates, as
  // Proteum's own counts do.
  const bool HasMothra = llvm::any_of(Operators, isMothras);
  llvm::DenseMap<const Node *, llvm::StringSet<>> Made;
  const auto IsRepeat = [&](const Mutation &M) {
    return HasMothra && !Made[M.Changes.front().At].insert(editKey(M)).second &&
           isMothras(M.Op);
  };

  for (const auto &Copies : sitesOf(F, Stream, Sink)) {
    const Node &First = *Copies.front();
    for (const Operator Op : Applicable) {
      std::vector<Mutation> Found;
      for (Change &C : ChangesAt(&First, Op))
        Found.emplace_back(Op).Changes.push_back(std::move(C));
      for (const Node *Copy : llvm::drop_begin(Copies))
        addCopy(Found, First, *Copy, ChangesAt(Copy, Op));
      for (Mutation &M : Found)
        if (!IsRepeat(M) && !offerEach(std::move(M), Seen, Stream, Sink))
          return;
    }
    Made.erase(&First);
  }
}

} // namespace fep
