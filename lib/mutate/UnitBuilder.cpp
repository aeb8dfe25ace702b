#include "mutate/UnitBuilder.h"

#include "mutate/BorrowedCode.h"
#include "mutate/Digests.h"
#include "mutate/StaticMutants.h"
#include "mutate/UncalledFunctions.h"
#include "mutate/coverage/Outline.h"
#include "mutate/schema/Schema.h"
#include "mutate/schema/TokenWriter.h"
#include "mutate/standalone/StandAlone.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/Attr.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Lex/MacroInfo.h"
#include <fmt/core.h>

using namespace clang;

namespace fep {
namespace {

class UnitBuilder {
public:
  UnitBuilder(const MutationRequest &Request, const Tokens &Stream,
              const Inclusions &Files, const Origins &Checkout)
      : Request(Request), Wanted(Request.Wanted), Stream(Stream),
        SM(Stream.sources()), Checkout(Checkout), Spelling(Stream),
        Sources(Stream, Files), Offers(Request, Stream, Files, Sources, Out),
        Statics(Stream, Offers),
        Borrowed(Wanted, Stream, Spelling, Checkout, Offers, Sources, Out) {
    Out.Command = Request.Command;
    Out.Recorded = Wanted.Recorded;
    for (const Operator Op : Wanted.Operators)
      Out.Operators.push_back(name(Op).str());
  }

  /// A callee may come before its callers, so all calls are found first.
  void findCalls(const TranslationUnitDecl &Whole) {
    TiesMutants = llvm::any_of(Wanted.Operators, changesCallee);
    for (const Decl *D : Whole.decls())
      if (const auto *Caller = dyn_cast<FunctionDecl>(D);
          TiesMutants && Caller && Caller->doesThisDeclarationHaveABody() &&
          !SM.isInSystemHeader(D->getLocation()) && Offers.isMeasured(*D))
        if (const auto F = readFunction(*Caller, Stream);
            F && obstacle(*F).empty())
          Callers.add(*F, Stream);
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
        Declaration && Declaration->doesThisDeclarationHaveABody())
      Offers.isMeasured(D) ? addFunction(*Declaration) : addHost(*Declaration);
  }

  llvm::Expected<MutatedUnit> finish(const ASTContext &Context) {
    llvm::append_range(Out.Skips, Checkout.skips());
    Borrowed.choose();
    Statics.choose(Request, Context, Functions);
    if (llvm::Error Problem = Offers.close())
      return Problem;
    placeMutants();
    Borrowed.place(Built, ProbeCount);
    noteUsesOfMacros();
    const std::vector<TokenEdit> SchemaEdits =
        Statics.place(Built, ProbeCount, Out);
    Sources.describe(Out);
    std::string Schema, Bytes;
    if (Request.WantsSchema) {
      spareUncalled(Context);
      llvm::erase_if(Out.Skips, [](const Skip &S) { return S.IsRoutine; });
      std::string MutantIds = Out.Source.Path;
      for (const Mutant &M : Out.Mutants)
        MutantIds += M.Id;
      Bytes = Built.serialize(ProbeCount, encode(Out), MutantIds);
      Schema =
          printSchema(Stream, Functions, SchemaEdits, Built, Request.TablesPath,
                      ProbeCount, !Wanted.Operators.empty());
    }
    return MutatedUnit{std::move(Out), std::move(Schema), std::move(Bytes)};
  }

private:
  struct MeasuredFunction {
    FunctionSchema &Schema;
    Kinds Sorts;
  };

  bool warnsIfUnused(const Decl &D) const {
    const bool IsInMain = SM.isInMainFile(D.getLocation());
    if (const auto *F = dyn_cast<FunctionDecl>(&D))
      return !F->isExternallyVisible() && (IsInMain || !F->isInlined());
    const auto *Variable = dyn_cast<VarDecl>(&D);
    return Variable && IsInMain && !Variable->isExternallyVisible();
  }

  /// Why \p F cannot be measured, or "" if it can.
  StringRef obstacle(const Function &F) const {
    const TokenRange Body = F.body().Range;
    if (F.Declaration->hasAttr<NakedAttr>())
      return "is naked";
    // The name was declared only implicitly, by a call. A mutant that replaced
    // the call's statement would leave it undeclared.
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
    FunctionSchema &Schema =
        Functions.emplace_back(std::move(F), Stream, Out, ProbeCount);
    Schema.Calls = TiesMutants ? &Callers : nullptr;
    Measured.push_back({Schema, Kinds(*Schema.F, Stream, Spelling)});
    if (Offers.isRefused())
      return;
    if (Request.WantsSchema)
      addFlow(Schema);
    chooseMutants(Schema, Measured.back().Sorts);
  }

  void addHost(const FunctionDecl &Declaration) {
    const auto Body = Stream.rangeOf(Declaration.getBody()->getSourceRange());
    if (!Body || !Borrowed.mayBeIn(*Body))
      return;
    if (auto F = readFunction(Declaration, Stream); F && obstacle(*F).empty())
      Borrowed.addHost(Functions.emplace_back(
          std::move(F), Stream, Borrowed.unpublished(), ProbeCount));
  }

  void spareUncalled(const ASTContext &Context) {
    const UncalledFunctions Uncalled(Wanted, Context, Stream);
    for (MeasuredFunction &Each : Measured) {
      const StringRef Name = Each.Schema.F->Declaration->getName();
      Each.Schema.IsUncalled = Uncalled.isDead(Name) || Uncalled.isSpared(Name);
      if (Uncalled.isSpared(Name))
        Out.Spared.push_back(Each.Schema.Parts.function());
    }
  }

  LineSpan linesOf(SourceRange Range) const {
    const auto [File, Begin] = SM.getDecomposedLoc(Range.getBegin());
    const Location First = Stream.locate(File, Begin);
    return {First.File, First.Line,
            First.Line + SM.getSpellingLineNumber(Range.getEnd()) -
                SM.getLineNumber(File, Begin)};
  }

  void noteUsesOfMacros() {
    for (const auto &[Used, Where] : Stream.macros().uses())
      if (const auto [File, Offset] = SM.getDecomposedLoc(Where.getBegin());
          Checkout.isMeasured({File, Offset, Offset}))
        Out.UsesOfMacros[linesOf({Used->Info->getDefinitionLoc(),
                                  Used->Info->getDefinitionEndLoc()})]
            .insert(linesOf(Where));
  }

  void addFlow(FunctionSchema &Schema) {
    Flow Code = readFlow(*Schema.F, Schema.Parts, Stream, Calls);
    const FlowComponents Found =
        findFlowComponents(Code, Schema.Parts, Stream, Out);
    Schema.Recording =
        planProbes(Code, Found, Schema.Parts, Stream, Out, ProbeCount);
    Out.Graphs.push_back(outline(Code, Found, Schema.Parts));
  }

  void chooseMutants(const FunctionSchema &Schema, const Kinds &Sorts) {
    const auto Add = [&](Mutation &&M) {
      const SiteFacts &Site = factsOf(M, Schema);
      const Change &First = M.Changes.front();
      std::string Change = squeezed(
          Site.At->isExpression() ? First.Replacement : First.Discriminator);
      if (M.Serves)
        Change +=
            fmt::format(" for {} {}", M.Serves->callerName(), M.Serves->Rank);
      return Offers.offer(M, M.Op, Change, Site,
                          Sorts.exclusionOf(First, Wanted));
    };
    const FunctionInterface Seen = {Schema.Parts,
                                    Callers.of(*Schema.F->Declaration)};
    mutate(*Schema.F, Stream, Wanted.Operators, Globals.getArrayRef(),
           Wanted.Seed,
           {Add, std::bind_front(&MutantCandidates::skip, &Offers,
                                 Schema.F->Declaration->getName())},
           &Seen);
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
    Last.Place = Schema.Parts.sitePlace(At, Token);
    Last.Code = At.isExpression() ? squeezed(Last.Original) : "";
    return Last;
  }

  void placeMutants() {
    for (const auto &[Index, Each] : llvm::enumerate(Measured)) {
      Placement Places(Each.Schema, Stream);
      Offers.placeEach(
          Index, [&, &Each = Each](const auto &What, MutantName Given) {
            place(std::get<Mutation>(What), std::move(Given), Each, Places);
          });
      Places.finish(Built, Out, ProbeCount);
    }
  }

  /// Returns the outermost rewrite that does exactly what \p M does, or else
  /// the outermost of any. A rewrite of a macro's argument edits all copies of
  /// the argument, so it may do more than \p M.
  std::optional<Rewrite> asWritten(const Mutation &M) const {
    std::vector<TokenEdit> Edits = M.Changes.front().Edits;
    sortEdits(Edits);
    std::optional<Rewrite> Loose;
    for (Rewrite &Each : Spelling.rewrites(M.Changes.front().Shown, Edits)) {
      const bool IsExact = Each.Copies <= M.Changes.size();
      std::optional<Rewrite> Own = Checkout.inMeasuredFile(std::move(Each));
      if (Own && IsExact)
        return Own;
      if (!Loose)
        Loose = std::move(Own);
    }
    return Loose;
  }

  void addWritten(Mutant &New, const Mutation &M) {
    const TokenRange Shown = M.Changes.front().Shown;
    if (!M.Serves && Stream[Shown.Begin].Loc.isFileID() &&
        Stream[Shown.End - 1].Loc.isFileID() &&
        New.Edits.size() == M.Changes.front().Edits.size() &&
        llvm::none_of(New.Edits, [](const TextEdit &Edit) {
          return StringRef(Edit.Text).contains("\n#");
        }))
      return;
    const std::optional<Rewrite> Own = asWritten(M);
    if (!Own || Own->Edits == New.Edits)
      return;
    New.Written = {Own->Within ? Own->Within->Name.str() : "",
                   Stream.locate(Own->Shown.File, Own->Shown.Begin),
                   Own->Edits};
    Sources.addFile(Own->Shown.File);
    if (Own->Within)
      takeWording(New, *Own, Stream);
  }

  void place(const Mutation &M, MutantName Given, const MeasuredFunction &In,
             Placement &Places) {
    Mutant New = factsOf(M, In.Schema)
                     .describe(std::move(Given), name(M.Op),
                               M.Changes.front().Replacement);
    New.Kind = In.Sorts.of(M.Changes.front());
    New.MistypesArgument = llvm::any_of(
        M.Changes, [](const Change &C) { return C.Types.MistypesArgument; });
    const Change &First = M.Changes.front();
    if (isOfInterface(M.Op))
      New.Through = connectionOf(M, *In.Schema.F, Stream);
    // Otherwise a function's FEP would fall with the number of its callers.
    if (M.Serves)
      New.Owner.reset();
    if (!Offers.setEdits(New, M.Serves ? tiedEdits(First.Edits, *First.At,
                                                   *In.Schema.F, *M.Serves,
                                                   M.Calls, Stream)
                                       : M.edits()))
      return;
    if (!Places.add(M, Out.Mutants.size()))
      return Offers.refuse(
          New, "its expression defines a label, a type or a static");
    addWritten(New, M);
    Out.Mutants.push_back(std::move(New));
  }

  const MutationRequest &Request;
  const Choice &Wanted;
  const Tokens &Stream;
  const SourceManager &SM;
  const Origins &Checkout;
  const Rewriter Spelling;
  MeasuredFiles Sources;
  Unit Out;
  MutantCandidates Offers;
  StaticMutants Statics;
  BorrowedCode Borrowed;
  Returns Calls;
  CallSites Callers;
  bool TiesMutants = false;
  SiteFacts Last;
  Tables Built;
  unsigned ProbeCount = 0;
  /// All functions with a schema, including the hosts of borrowed code, in the
  /// order of their tokens.
  std::deque<FunctionSchema> Functions;
  /// The functions that are not hosts, in the order of their offers.
  std::deque<MeasuredFunction> Measured;
  llvm::SetVector<const VarDecl *> Globals;
};

} // namespace

llvm::Expected<MutatedUnit> buildUnit(const MutationRequest &Request,
                                      const ASTContext &Context, Tokens &Stream,
                                      const Inclusions &Files) {
  const Origins Checkout(Request.Wanted, Context, Stream);
  UnitBuilder Builder(Request, Stream, Files, Checkout);
  Builder.findCalls(*Context.getTranslationUnitDecl());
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
