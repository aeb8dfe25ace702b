#include "mutate/StaticMutants.h"

using namespace clang;

namespace fep {

static StringRef functionOf(const VarDecl &Variable) {
  const auto *Home = dyn_cast<FunctionDecl>(Variable.getDeclContext());
  return Home ? Home->getName() : "";
}

void StaticMutants::choose(const MutationRequest &Request,
                           const ASTContext &Context,
                           const std::deque<FunctionSchema> &Functions) {
  const std::vector<Operator> &Wanted = Request.Wanted.Operators;
  const auto Op =
      llvm::find_if(Wanted, [](Operator Each) { return name(Each) == "dsa"; });
  if (Op == Wanted.end() && Request.WantsSchema)
    return;
  llvm::DenseSet<unsigned> Evaluated;
  for (const FunctionSchema &Schema : Functions)
    for (const Node &N : Schema.F->Nodes)
      if (N.is<DeclRefExpr>())
        Evaluated.insert(N.Range.Begin);
  const StaticUses &Known = Uses.emplace(Context, Stream, Evaluated);

  for (const VarDecl *Variable : Known.variables()) {
    if (!Offers.isMeasured(*Variable))
      continue;
    const TokenRange Definition =
        Stream.rangeOf(Variable->getSourceRange()).value_or(TokenRange());
    if (Op != Wanted.end())
      offerAll(*Variable, Known, Definition, *Op);
    else
      Offers.skip(functionOf(*Variable),
                  Stream.indexOf(Variable->getInit()->getBeginLoc())
                      .value_or(Definition.Begin),
                  "only dsa changes a static initializer");
  }
}

void StaticMutants::offerAll(const VarDecl &Variable, const StaticUses &Known,
                             TokenRange Definition, Operator Op) {
  const StringRef Function = functionOf(Variable);
  std::string Name = (Function + "." + Variable.getName()).str();
  Name += "." + std::to_string(Ranks[Name]++);
  Variables.emplace_back(Offers.begin(Name, Variable.getDeclContext(),
                                      Definition, Definition.Begin),
                         &Variable);
  const auto Add = [&](StaticMutation &&M) {
    SiteFacts Site = Offers.factsAt(M.Range, Function);
    Site.Key = Name + "+" + std::to_string(M.Position);
    Site.Code = squeezed(Site.Original);
    return Offers.offer(M, Op, squeezed(M.New.Name), Site);
  };
  if (!Offers.isRefused())
    mutateStatic(
        Variable, Known, Stream,
        {Add, std::bind_front(&MutantCandidates::skip, &Offers, Function)});
  Offers.end();
}

std::vector<TokenEdit> StaticMutants::place(Tables &Built, unsigned &ProbeCount,
                                            Unit &Out) {
  std::vector<TokenEdit> Edits;
  if (!Uses)
    return Edits;
  for (const auto &[Index, Variable] : Variables) {
    if (!Offers.isNext(Index))
      continue;
    const unsigned Probe = ProbeCount++;
    llvm::append_range(Edits,
                       addStaticSite(*Variable, *Uses, Stream, Probe, Built));
    const StringRef Function = functionOf(*Variable);
    Offers.placeEach(
        Index, [&](const MutantCandidates::Offer &What, MutantName Given) {
          const auto &M = std::get<StaticMutation>(What);
          Mutant New = Offers.factsAt(M.Range, Function)
                           .describe(std::move(Given), "dsa", M.New.Name);
          if (!Offers.setEdits(New, TokenEdit{M.Range, M.New.Code}))
            return;
          addStaticVariant(M, Built);
          Out.VariantMutants.push_back(Out.Mutants.size());
          Out.VariantAnchors.push_back(Probe);
          Out.Mutants.push_back(std::move(New));
        });
  }
  return Edits;
}

} // namespace fep
