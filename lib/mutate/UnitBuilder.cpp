#include "mutate/UnitBuilder.h"

#include "model/PlaceFilter.h"
#include "model/UnitSample.h"
#include "mutate/Comments.h"
#include "mutate/MeasuredFiles.h"
#include "mutate/Schema.h"
#include "mutate/Statics.h"
#include "support/Error.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/Attr.h"
#include "clang/Basic/SourceManager.h"
#include "llvm/Support/FormatVariadic.h"
#include <unordered_map>

using namespace clang;

namespace fep {
namespace {

std::string squeezed(std::string Text) {
  llvm::erase(Text, ' ');
  return Text;
}

/// What the mutants of one piece of code share.
struct SiteFacts {
  /// Null in a static initializer.
  const Node *At = nullptr;
  TokenRange Shown;
  Location Where;
  StringRef Function;
  std::optional<unsigned> Owner;
  std::string Original;
  /// Neither layout nor the code that a statement controls is part of these.
  std::string Key, Code;
  std::optional<Exclusion> Excluded;
  Comments::Rules Rules;
};

/// A mutant that is chosen so far.
struct Candidate {
  std::variant<Mutation, StaticMutation> What;
  uint64_t Key;
  /// An index into the unit's functions, which its static variables follow.
  size_t Definition;
};

StringRef functionOf(const VarDecl &Variable) {
  const auto *Home = dyn_cast<FunctionDecl>(Variable.getDeclContext());
  return Home ? Home->getName() : "";
}

class UnitBuilder {
public:
  UnitBuilder(const MutationRequest &Request, const Tokens &Stream,
              const Inclusions &Files)
      : Request(Request), Wanted(Request.Wanted), Stream(Stream),
        SM(Stream.sources()), Sources(Stream, Files), Switches(Stream, Files),
        Filter(Wanted), Sample(Wanted) {
    Out.Command = Request.Command;
    for (const Operator Op : Wanted.Operators)
      Out.Operators.push_back(name(Op).str());
  }

  void add(const Decl &D) {
    if (SM.isInSystemHeader(D.getLocation()))
      return;
    if (const auto Name = Stream.indexOf(D.getLocation());
        Name && warnsIfUnused(D))
      Sources.addWarnable(*Name);
    if (const auto *Variable = dyn_cast<VarDecl>(&D);
        Variable && Variable->isThisDeclarationADefinition() &&
        !Variable->isUnavailable())
      Globals.insert(Variable->getCanonicalDecl());
    if (const auto *Declaration = dyn_cast<FunctionDecl>(&D);
        Declaration && Declaration->doesThisDeclarationHaveABody() &&
        isMeasured(D))
      addFunction(*Declaration);
  }

  llvm::Expected<MutatedUnit> finish(const ASTContext &Context) {
    chooseStaticMutants(Context);
    if (isRefused())
      return refusal();
    placeMutants();
    Sources.describe(Out);
    Out.Warnings = Switches.takeWarnings();
    Out.Chosen.Unmatched = Filter.unmatched();
    std::string Schema;
    if (Request.WantsSchema) {
      llvm::erase_if(Out.Skips, [](const Skip &S) { return S.IsRoutine; });
      Schema =
          printSchema(Stream, Functions, SchemaEdits, Built,
                      Built.serialize(ProbeCount, encode(Out)), ProbeCount);
    }
    return MutatedUnit{std::move(Out), std::move(Schema)};
  }

private:
  bool isMeasured(const Decl &D) const {
    const auto Name = Stream.indexOf(D.getLocation());
    return !Wanted.Measured ||
           (Name && Wanted.Measured->contains(Stream.locate(*Name).File));
  }

  bool warnsIfUnused(const Decl &D) const {
    const bool IsInMain = SM.isInMainFile(D.getLocation());
    if (const auto *F = dyn_cast<FunctionDecl>(&D))
      return !F->isExternallyVisible() && (IsInMain || !F->isInlined());
    const auto *Variable = dyn_cast<VarDecl>(&D);
    return Variable && IsInMain && !Variable->isExternallyVisible();
  }

  /// Why \p F cannot be measured, or nothing.
  StringRef obstacle(const Function &F) const {
    const TokenRange Body = F.body().Range;
    if (F.Declaration->hasAttr<NakedAttr>())
      return "is naked";
    // Only a call has declared it, in a statement that mutants would replace.
    for (const Node &N : F.Nodes)
      if (const auto *Name = N.as<DeclRefExpr>();
          Name && isa<FunctionDecl>(Name->getDecl()) &&
          Name->getDecl()->isImplicit() &&
          Name->getDecl()->getLexicalDeclContext()->isFunctionOrMethod())
        return "takes the address of a function that has no declaration";
    if (F.Declaration->getASTContext().getLangOpts().OpenMP)
      for (unsigned I = Body.Begin; I < Body.End; ++I)
        for (const StringRef Pragma : Stream.pragmasBefore(I))
          if (Pragma.starts_with("omp"))
            return "uses OpenMP";
    return "";
  }

  void addFunction(const FunctionDecl &Declaration) {
    const auto Body = Stream.rangeOf(Declaration.getBody()->getSourceRange());
    if (!Body)
      return;
    const TokenRange Definition =
        Stream.rangeOf(Declaration.getSourceRange()).value_or(*Body);
    FunctionRules[&Declaration] = Switches.forFunction(Definition);
    const std::string Name = Declaration.getName().str();
    auto F = readFunction(Declaration, Stream);
    if (!F)
      return;
    if (const StringRef Why = obstacle(*F); !Why.empty()) {
      Out.Skips.push_back({Stream.locate(Body->Begin), Name,
                           "function '" + Name + "' " + Why.str(),
                           /*IsRoutine=*/false});
      return;
    }
    Sources.addDefinition(Definition);
    for (const auto &[Token, Reason] : F->Omissions)
      Out.Skips.push_back({Stream.locate(Token), Name, Reason});
    Functions.emplace_back(std::move(F), Stream, Out, ProbeCount);
    Out.Chosen.Functions.push_back(
        {Stream.locate(Body->Begin).File, Name, {}, 0});
    if (!isRefused())
      chooseMutants(Functions.back());
  }

  /// Offers a mutant of the last definition to the sample. \p Change tells it
  /// from the others of its site and operator. Returns whether to go on.
  bool offer(auto What, Operator Op, StringRef Change, const SiteFacts &Site,
             const Comments::Rules &OfFunction) {
    FunctionCounts &Counts = Out.Chosen.Functions.back();
    const auto Covers = [&](const auto *R) { return R->covers(Op); };
    if (Site.Excluded) {
      ++Counts.Excluded[*Site.Excluded];
    } else if (llvm::any_of(OfFunction, Covers) ||
               llvm::any_of(Site.Rules, Covers)) {
      ++Counts.Excluded[Exclusion::Comment];
    } else {
      const uint64_t Key = keyDigest({Site.Key, Site.Code, name(Op), Change});
      Sample.offer(Op, Key, Site.Owner, Counts, [&] {
        return std::make_unique<Candidate>(
            Candidate{std::move(What), Key, Out.Chosen.Functions.size() - 1});
      });
    }
    return !isRefused();
  }

  auto skipperIn(StringRef Function) {
    return [this, Function](unsigned Token, std::string Reason) {
      if (!Request.WantsSchema)
        Out.Skips.push_back(
            {Stream.locate(Token), Function.str(), std::move(Reason)});
    };
  }

  void chooseMutants(const FunctionSchema &Schema) {
    const FunctionDecl *Declaration = Schema.F->Declaration;
    const Comments::Rules &OfFunction = FunctionRules[Declaration];
    const auto Add = [&](Mutation &&M) {
      const SiteFacts &Site = factsOf(M, Schema);
      const Change &First = M.Changes.front();
      const std::string Change =
          squeezed(Site.At->isExpression() ? First.Replacement : First.Variant);
      const Operator Op = M.Op;
      return offer(std::move(M), Op, Change, Site, OfFunction);
    };
    mutate(*Schema.F, Stream, Wanted.Operators, Globals.getArrayRef(),
           {Add, skipperIn(Declaration->getName())});
    Sample.endFunction(Out.Chosen.Functions.back());
  }

  /// Only now is it known how the functions use each variable.
  void chooseStaticMutants(const ASTContext &Context) {
    const auto Op = llvm::find_if(
        Wanted.Operators, [](Operator Each) { return name(Each) == "dsa"; });
    const bool IsChosen = Op != Wanted.Operators.end();
    if (!IsChosen && Request.WantsSchema)
      return;
    llvm::DenseSet<unsigned> Evaluated;
    for (const FunctionSchema &Schema : Functions)
      for (const Node &N : Schema.F->Nodes)
        if (N.is<DeclRefExpr>())
          Evaluated.insert(N.Range.Begin);
    Statics.emplace(Context, Stream, Evaluated);

    for (const VarDecl *Variable : Statics->variables()) {
      if (!isMeasured(*Variable))
        continue;
      const TokenRange Definition =
          Stream.rangeOf(Variable->getSourceRange()).value_or(TokenRange());
      if (!IsChosen) {
        skipperIn(functionOf(*Variable))(
            Stream.indexOf(Variable->getInit()->getBeginLoc())
                .value_or(Definition.Begin),
            "only dsa changes a static initializer");
        continue;
      }
      Sources.addDefinition(Definition);
      std::string Name =
          (functionOf(*Variable) + "." + Variable->getName()).str();
      Name += "." + std::to_string(StaticRanks[Name]++);
      Out.Chosen.Functions.push_back(
          {Stream.locate(Definition.Begin).File, Name, {}, 0});
      Variables.push_back(Variable);
      const Comments::Rules OfFunction =
          FunctionRules.lookup(Variable->getDeclContext());
      const auto Add = [&](StaticMutation &&M) {
        SiteFacts Site = factsAt(M.Range, functionOf(*Variable));
        Site.Key = Name + "+" + std::to_string(M.Position);
        Site.Code = squeezed(Site.Original);
        const std::string Change = squeezed(M.New.Name);
        return offer(std::move(M), *Op, Change, Site, OfFunction);
      };
      if (!isRefused())
        mutateStatic(*Variable, *Statics, Stream,
                     {Add, skipperIn(functionOf(*Variable))});
      Sample.endFunction(Out.Chosen.Functions.back());
    }
  }

  SiteFacts factsAt(TokenRange Shown, StringRef Function) {
    SiteFacts Site;
    Site.Shown = Shown;
    Site.Where = Stream.locate(Shown.Begin);
    Site.Function = Function;
    Site.Original = abridged(Stream, Shown);
    Site.Excluded = Filter.excludes(Site.Where, Function);
    Site.Rules = Switches.forToken(Shown.Begin);
    return Site;
  }

  /// A site's mutants come one after another, so the last one's facts are kept.
  const SiteFacts &factsOf(const Mutation &M, const FunctionSchema &Schema) {
    const Change &First = M.Changes.front();
    const Node &At = *First.At;
    if (Last.At == &At && Last.Shown.contains(First.Shown) &&
        First.Shown.contains(Last.Shown))
      return Last;
    Last = factsAt(First.Shown, Schema.F->Declaration->getName());
    Last.At = &At;
    Last.Owner = Schema.Parts.owner(At);
    const unsigned Token = At.isExpression() && At.Range.contains(First.Shown)
                               ? First.Shown.Begin
                               : At.Range.Begin;
    Last.Key = Schema.Parts.siteKey(At, Token);
    Last.Code = At.isExpression() ? squeezed(Last.Original) : "";
    return Last;
  }

  bool isRefused() const {
    return Wanted.RefusesPastLimit && Sample.passedLimit();
  }

  llvm::Error refusal() const {
    std::string Fits = llvm::formatv(
        "--sample {0} would fit, or any smaller count", Wanted.Limit);
    // The mutants that no statement owns are bounded a function at a time.
    const size_t Owners = Out.Components[Criterion::Statement].size() +
                          Out.Chosen.Functions.size();
    if (Wanted.Limit >= Owners)
      Fits += llvm::formatv(", or --per-statement {0}", Wanted.Limit / Owners);
    return badInput(
        llvm::formatv("{0} has more mutants than the limit of {1:N} a file",
                      Request.Command.Input, Wanted.Limit),
        {Fits, "so may fewer --operators, --functions or --lines; "
               "--max-mutants sets another limit"});
  }

  void placeMutants() {
    auto Chosen = Sample.take(Out.Chosen);
    Out.Mutants.reserve(Chosen.size());
    auto Next = Chosen.begin();
    // Gives `Place` the chosen mutants of one definition, and their ids.
    const auto Each = [&](size_t Definition, auto Place) {
      // A sample takes the mutants with one key in order, so these are the
      // counts that they have with no sample.
      std::unordered_map<uint64_t, unsigned> Earlier;
      for (; Next != Chosen.end() && Next->Item->Definition == Definition;
           ++Next) {
        const std::unique_ptr<Candidate> C = std::move(Next->Item);
        if (!Place(C->What, unitId(C->Key, Earlier[C->Key]++)))
          --Out.Chosen.Functions[Definition].Eligible;
      }
    };
    for (const auto &[Index, Schema] : llvm::enumerate(Functions)) {
      Placement Places(Schema, Stream);
      Each(Index, [&](const auto &What, std::string Id) {
        return place(std::get<Mutation>(What), std::move(Id), Schema, Places);
      });
      Places.finish(Built, Out);
    }
    while (Next != Chosen.end()) {
      const size_t Index = Next->Item->Definition;
      const VarDecl &Variable = *Variables[Index - Functions.size()];
      llvm::append_range(SchemaEdits, addStaticSite(Variable, *Statics, Stream,
                                                    ProbeCount, Built));
      Each(Index, [&](const auto &What, std::string Id) {
        return place(std::get<StaticMutation>(What), std::move(Id), Variable);
      });
      ++ProbeCount;
    }
  }

  static Mutant describe(std::string Id, StringRef Operator,
                         const SiteFacts &Site, std::string Replacement) {
    return {std::move(Id), Operator.str(),
            Site.Where,    Site.Function.str(),
            Site.Original, abridged(std::move(Replacement)),
            Site.Owner,    {}};
  }

  bool refuse(const Mutant &M, const char *Why) {
    Out.Skips.push_back(
        {M.Where, M.Function,
         "'" + M.Original + "' cannot become '" + M.Replacement + "': " + Why});
    return false;
  }

  bool setEdits(Mutant &M, ArrayRef<TokenEdit> Edits) {
    return Sources.setEdits(M, Edits) ||
           refuse(M, "part of it is in a system header");
  }

  bool place(const Mutation &M, std::string Id, const FunctionSchema &Schema,
             Placement &Places) {
    Mutant New = describe(std::move(Id), name(M.Op), factsOf(M, Schema),
                          M.Changes.front().Replacement);
    New.MistypesArgument = llvm::any_of(
        M.Changes, [](const Change &C) { return C.Types.MistypesArgument; });
    if (!setEdits(New, M.edits()))
      return false;
    if (!Places.add(M, Out.Mutants.size()))
      return refuse(New, "its expression defines a label, a type or a static");
    Out.Mutants.push_back(std::move(New));
    return true;
  }

  bool place(const StaticMutation &M, std::string Id, const VarDecl &Variable) {
    Mutant New = describe(std::move(Id), "dsa",
                          factsAt(M.Range, functionOf(Variable)), M.New.Name);
    if (!setEdits(New, TokenEdit{M.Range, M.New.Code}))
      return false;
    addStaticRow(M, Built);
    Out.RowMutants.push_back(Out.Mutants.size());
    Out.RowAnchors.push_back(ProbeCount);
    Out.Mutants.push_back(std::move(New));
    return true;
  }

  const MutationRequest &Request;
  const Choice &Wanted;
  const Tokens &Stream;
  const SourceManager &SM;
  MeasuredFiles Sources;
  Comments Switches;
  PlaceFilter Filter;
  UnitSample<std::unique_ptr<Candidate>> Sample;
  SiteFacts Last;
  Unit Out;
  Tables Built;
  unsigned ProbeCount = 0;
  std::deque<FunctionSchema> Functions;
  llvm::SetVector<const VarDecl *> Globals;
  llvm::DenseMap<const DeclContext *, Comments::Rules> FunctionRules;
  std::optional<StaticUses> Statics;
  /// The static variables that follow the functions among the definitions.
  std::vector<const VarDecl *> Variables;
  llvm::StringMap<unsigned> StaticRanks;
  std::vector<TokenEdit> SchemaEdits;
};

} // namespace

llvm::Expected<MutatedUnit> buildUnit(const MutationRequest &Request,
                                      const ASTContext &Context,
                                      const Tokens &Stream,
                                      const Inclusions &Files) {
  UnitBuilder Builder(Request, Stream, Files);
  for (const Decl *D : Context.getTranslationUnitDecl()->decls())
    Builder.add(*D);
  return Builder.finish(Context);
}

} // namespace fep
