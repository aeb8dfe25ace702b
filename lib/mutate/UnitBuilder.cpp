#include "mutate/UnitBuilder.h"

#include "mutate/Digests.h"
#include "mutate/Outline.h"
#include "mutate/Schema.h"
#include "mutate/StaticMutants.h"
#include "mutate/TokenWriter.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/Attr.h"
#include "clang/Basic/SourceManager.h"

using namespace clang;

namespace fep {
namespace {

class UnitBuilder {
public:
  UnitBuilder(const MutationRequest &Request, const Tokens &Stream,
              const Inclusions &Files)
      : Request(Request), Wanted(Request.Wanted), Stream(Stream),
        SM(Stream.sources()), Sources(Stream, Files),
        Offers(Request, Stream, Files, Sources, Out), Statics(Stream, Offers) {
    Out.Command = Request.Command;
    Out.Recorded = Wanted.Recorded;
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
        Offers.isMeasured(D))
      addFunction(*Declaration);
  }

  llvm::Expected<MutatedUnit> finish(const ASTContext &Context) {
    Statics.choose(Request, Context, Functions);
    if (llvm::Error Problem = Offers.close())
      return Problem;
    placeMutants();
    const std::vector<TokenEdit> SchemaEdits =
        Statics.place(Built, ProbeCount, Out);
    Sources.describe(Out);
    std::string Schema;
    if (Request.WantsSchema) {
      llvm::erase_if(Out.Skips, [](const Skip &S) { return S.IsRoutine; });
      std::string MutantIds = Out.Source.Path;
      for (const Mutant &M : Out.Mutants)
        MutantIds += M.Id;
      Schema = printSchema(Stream, Functions, SchemaEdits, Built,
                           Built.serialize(ProbeCount, encode(Out), MutantIds),
                           ProbeCount, !Wanted.Operators.empty());
    }
    return MutatedUnit{std::move(Out), std::move(Schema)};
  }

private:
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
    Offers.noteFunction(Declaration, Definition);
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
    Offers.begin(Name, &Declaration, Definition, Body->Begin);
    for (const auto &[Token, Reason] : F->Omissions)
      Out.Skips.push_back({Stream.locate(Token), Name, Reason});
    Functions.emplace_back(std::move(F), Stream, Out, ProbeCount);
    if (Offers.isRefused())
      return;
    if (Request.WantsSchema)
      addFlow(Functions.back());
    chooseMutants(Functions.back());
  }

  void addFlow(FunctionSchema &Schema) {
    Flow Code = readFlow(*Schema.F, Schema.Parts, Stream, Calls);
    const FlowComponents Found =
        findFlowComponents(Code, Schema.Parts, Stream, Out);
    Schema.Recording = planProbes(Code, Found, Schema.Parts, Out, ProbeCount);
    Out.Graphs.push_back(outline(Code, Found, Schema.Parts));
  }

  void chooseMutants(const FunctionSchema &Schema) {
    const auto Add = [&](Mutation &&M) {
      const SiteFacts &Site = factsOf(M, Schema);
      const Change &First = M.Changes.front();
      return Offers.offer(
          M, M.Op,
          squeezed(Site.At->isExpression() ? First.Replacement : First.Variant),
          Site);
    };
    mutate(*Schema.F, Stream, Wanted.Operators, Globals.getArrayRef(),
           Wanted.Seed,
           {Add, std::bind_front(&Candidates::skip, &Offers,
                                 Schema.F->Declaration->getName())});
    Offers.end();
  }

  /// A site's mutants come one after another, so the last one's facts are kept.
  const SiteFacts &factsOf(const Mutation &M, const FunctionSchema &Schema) {
    const Change &First = M.Changes.front();
    const Node &At = *First.At;
    if (Last.At == &At && Last.Shown.contains(First.Shown) &&
        First.Shown.contains(Last.Shown))
      return Last;
    Last = Offers.factsAt(First.Shown, Schema.F->Declaration->getName());
    Last.At = &At;
    Last.Owner = Schema.Parts.owner(At);
    const unsigned Token = At.isExpression() && At.Range.contains(First.Shown)
                               ? First.Shown.Begin
                               : At.Range.Begin;
    Last.Key = Schema.Parts.siteKey(At, Token);
    Last.Code = At.isExpression() ? squeezed(Last.Original) : "";
    return Last;
  }

  void placeMutants() {
    for (const auto &[Index, Schema] : llvm::enumerate(Functions)) {
      Placement Places(Schema, Stream);
      Offers.placeEach(Index, [&](const auto &What, std::string Id) {
        return place(std::get<Mutation>(What), std::move(Id), Schema, Places);
      });
      Places.finish(Built, Out);
    }
  }

  bool place(const Mutation &M, std::string Id, const FunctionSchema &Schema,
             Placement &Places) {
    Mutant New = factsOf(M, Schema).describe(std::move(Id), name(M.Op),
                                             M.Changes.front().Replacement);
    New.MistypesArgument = llvm::any_of(
        M.Changes, [](const Change &C) { return C.Types.MistypesArgument; });
    if (!Offers.setEdits(New, M.edits()))
      return false;
    if (!Places.add(M, Out.Mutants.size()))
      return Offers.refuse(
          New, "its expression defines a label, a type or a static");
    Out.Mutants.push_back(std::move(New));
    return true;
  }

  const MutationRequest &Request;
  const Choice &Wanted;
  const Tokens &Stream;
  const SourceManager &SM;
  MeasuredFiles Sources;
  Unit Out;
  Candidates Offers;
  StaticMutants Statics;
  Returns Calls;
  SiteFacts Last;
  Tables Built;
  unsigned ProbeCount = 0;
  std::deque<FunctionSchema> Functions;
  llvm::SetVector<const VarDecl *> Globals;
};

} // namespace

llvm::Expected<MutatedUnit> buildUnit(const MutationRequest &Request,
                                      const ASTContext &Context,
                                      const Tokens &Stream,
                                      const Inclusions &Files) {
  UnitBuilder Builder(Request, Stream, Files);
  for (const Decl *D : Context.getTranslationUnitDecl()->decls())
    Builder.add(*D);
  llvm::Expected<MutatedUnit> Result = Builder.finish(Context);
  if (Result && Request.WantsSchema) {
    TokenWriter Out(Stream);
    Out << "__asm__(";
    Out.quote(sectionWith(digestUnit(Request, Context, Stream, Files)));
    Result->Schema += (Out << ");\n").take();
  }
  return Result;
}

} // namespace fep
