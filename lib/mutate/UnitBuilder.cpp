#include "mutate/UnitBuilder.h"

#include "model/PlaceFilter.h"
#include "model/UnitSample.h"
#include "mutate/Comments.h"
#include "mutate/MeasuredFiles.h"
#include "mutate/Schema.h"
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
  const Node *At = nullptr;
  TokenRange Shown;
  Location Where;
  std::string Original;
  /// Neither layout nor the code that a statement controls is part of these.
  std::string Key, Code;
  std::optional<Exclusion> Excluded;
  Comments::Rules Rules;
};

/// A mutant that is chosen so far.
struct Candidate {
  Mutation What;
  uint64_t Key;
  /// An index into the unit's functions.
  size_t Function;
};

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
        Declaration && Declaration->doesThisDeclarationHaveABody())
      addFunction(*Declaration);
  }

  llvm::Expected<MutatedUnit> finish() {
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
          printSchema(Stream, Functions, Built,
                      Built.serialize(ProbeCount, encode(Out)), ProbeCount);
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
  StringRef obstacle(const FunctionDecl &F, TokenRange Body) const {
    if (F.hasAttr<NakedAttr>())
      return "is naked";
    if (F.getASTContext().getLangOpts().OpenMP)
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
    const Comments::Rules Rules = Switches.forFunction(Definition);
    const std::string Name = Declaration.getName().str();
    if (const StringRef Why = obstacle(Declaration, *Body); !Why.empty()) {
      Out.Skips.push_back({Stream.locate(Body->Begin), Name,
                           "function '" + Name + "' " + Why.str(),
                           /*IsRoutine=*/false});
      return;
    }
    auto F = readFunction(Declaration, Stream);
    if (!F)
      return;
    Sources.addFunction(Definition);
    for (const auto &[Token, Reason] : F->Omissions)
      Out.Skips.push_back({Stream.locate(Token), Name, Reason});
    Functions.emplace_back(std::move(F), Stream, Out, ProbeCount);
    Out.Chosen.Functions.push_back(
        {Stream.locate(Body->Begin).File, Name, {}, 0});
    if (!isRefused())
      chooseMutants(Rules);
  }

  /// Offers the last function's mutants to the sample.
  void chooseMutants(const Comments::Rules &OfFunction) {
    const FunctionSchema &Schema = Functions.back();
    FunctionCounts &Counts = Out.Chosen.Functions.back();
    const auto Add = [&](Mutation &&M) {
      const SiteFacts &Site = factsOf(M, Schema);
      const auto Covers = [&](const auto *R) { return R->covers(M.Op); };
      if (Site.Excluded) {
        ++Counts.Excluded[*Site.Excluded];
      } else if (llvm::any_of(OfFunction, Covers) ||
                 llvm::any_of(Site.Rules, Covers)) {
        ++Counts.Excluded[Exclusion::Comment];
      } else {
        const Change &First = M.Changes.front();
        const uint64_t Key =
            keyDigest({Site.Key, Site.Code, name(M.Op),
                       squeezed(Site.At->isExpression() ? First.Replacement
                                                        : First.Variant)});
        Sample.offer(M.Op, Key, Schema.Parts.owner(*Site.At), Counts, [&] {
          return std::make_unique<Candidate>(
              Candidate{std::move(M), Key, Functions.size() - 1});
        });
      }
      return !isRefused();
    };
    const auto Skip = [&](unsigned Token, std::string Reason) {
      if (!Request.WantsSchema)
        Out.Skips.push_back(
            {Stream.locate(Token), Counts.Name, std::move(Reason)});
    };
    mutate(*Schema.F, Stream, Wanted.Operators, Globals.getArrayRef(),
           {Add, Skip});
    Sample.endFunction(Counts);
  }

  /// A site's mutants come one after another, so the last one's facts are kept.
  const SiteFacts &factsOf(const Mutation &M, const FunctionSchema &Schema) {
    const Change &First = M.Changes.front();
    const Node &At = *First.At;
    if (Last.At == &At && Last.Shown.contains(First.Shown) &&
        First.Shown.contains(Last.Shown))
      return Last;
    Last.At = &At;
    Last.Shown = First.Shown;
    Last.Where = Stream.locate(First.Shown.Begin);
    Last.Original = abridged(Stream, First.Shown);
    const unsigned Token = At.isExpression() && At.Range.contains(First.Shown)
                               ? First.Shown.Begin
                               : At.Range.Begin;
    Last.Key = Schema.Parts.siteKey(At, Token);
    Last.Code = At.isExpression() ? squeezed(Last.Original) : "";
    Last.Excluded =
        Filter.excludes(Last.Where, Schema.F->Declaration->getName());
    Last.Rules = Switches.forToken(First.Shown.Begin);
    return Last;
  }

  bool isRefused() const {
    return Wanted.RefusesPastLimit && Sample.passedLimit();
  }

  llvm::Error refusal() const {
    std::string Fits = llvm::formatv(
        "--sample {0} would fit, or any smaller count", Wanted.Limit);
    // The mutants that no statement owns are bounded a function at a time.
    const size_t Owners =
        Out.Components[Criterion::Statement].size() + Functions.size();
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
    for (const auto &[Index, Schema] : llvm::enumerate(Functions)) {
      Placement Places(Schema, Stream);
      // A sample takes the mutants with one key in order, so these are the
      // counts that they have with no sample.
      std::unordered_map<uint64_t, unsigned> Earlier;
      for (; Next != Chosen.end() && Next->Item->Function == Index; ++Next) {
        const std::unique_ptr<Candidate> C = std::move(Next->Item);
        if (!place(C->What, unitId(C->Key, Earlier[C->Key]++), Schema, Places))
          --Out.Chosen.Functions[Index].Eligible;
      }
      Places.finish(Built, Out);
    }
  }

  bool place(const Mutation &M, std::string Id, const FunctionSchema &Schema,
             Placement &Places) {
    const SiteFacts &Site = factsOf(M, Schema);
    Mutant New;
    New.Id = std::move(Id);
    New.Operator = name(M.Op);
    New.Where = Site.Where;
    New.Function = Schema.F->Declaration->getName();
    New.Original = Site.Original;
    New.Replacement = abridged(M.Changes.front().Replacement);
    New.Owner = Schema.Parts.owner(*Site.At);
    New.MistypesArgument = llvm::any_of(
        M.Changes, [](const Change &C) { return C.Types.MistypesArgument; });

    const auto Refuse = [&](const char *Why) {
      Out.Skips.push_back({New.Where, New.Function,
                           "'" + New.Original + "' cannot become '" +
                               New.Replacement + "': " + Why});
      return false;
    };
    if (!Sources.setEdits(New, M.edits()))
      return Refuse("part of it is in a system header");
    if (!Places.add(M, Out.Mutants.size()))
      return Refuse("its expression defines a label, a type or a static");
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
};

} // namespace

llvm::Expected<MutatedUnit> buildUnit(const MutationRequest &Request,
                                      const ASTContext &Context,
                                      const Tokens &Stream,
                                      const Inclusions &Files) {
  UnitBuilder Builder(Request, Stream, Files);
  for (const Decl *D : Context.getTranslationUnitDecl()->decls())
    Builder.add(*D);
  return Builder.finish();
}

} // namespace fep
