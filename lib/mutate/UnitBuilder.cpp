#include "mutate/UnitBuilder.h"

#include "mutate/Schema.h"
#include "mutate/StandAlone.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/Attr.h"
#include "clang/Basic/FileManager.h"
#include "clang/Basic/SourceManager.h"

using namespace clang;

namespace fep {
namespace {

class UnitBuilder {
public:
  UnitBuilder(const MutationRequest &Request, const Tokens &Stream)
      : Request(Request), Stream(Stream), SM(Stream.sources()) {
    Out.Command = Request.Command;
    for (const Operator Op : Request.Operators)
      Out.Operators.push_back(name(Op).str());
    Out.Source.Path = SM.getFileManager().getCanonicalName(
        *SM.getFileEntryRefForID(SM.getMainFileID()));
    Out.Source.Text = Stream.mainText();
    for (unsigned I = 0; I < Stream.size(); ++I)
      if (Stream.isInMainFile(I)) {
        Out.Source.FirstToken = Stream.spanOf(I).Begin;
        break;
      }
  }

  void add(const Decl &D) {
    if (SM.isInSystemHeader(D.getLocation()))
      return;
    if (const auto *Variable = dyn_cast<VarDecl>(&D);
        Variable && Variable->isThisDeclarationADefinition() &&
        !Variable->isUnavailable())
      Globals.insert(Variable->getCanonicalDecl());
    if (const auto *Declaration = dyn_cast<FunctionDecl>(&D);
        Declaration && Declaration->doesThisDeclarationHaveABody())
      addFunction(*Declaration);
  }

  MutatedUnit finish() {
    std::string Schema;
    if (Request.WantsSchema)
      Schema =
          printSchema(Stream, Functions, Built,
                      Built.serialize(ProbeCount, encode(Out)), ProbeCount);
    return {std::move(Out), std::move(Schema)};
  }

private:
  /// Why \p F cannot be measured, or nothing.
  StringRef obstacle(const FunctionDecl &F, TokenRange Body) const {
    if (F.hasAttr<NakedAttr>())
      return "is naked";
    if (F.getASTContext().getLangOpts().OpenMP)
      for (unsigned I = Body.Begin; I < Body.End; ++I)
        for (const StringRef Pragma : Stream.pragmasBefore(I))
          if (Pragma.starts_with("omp"))
            return "uses OpenMP";
    for (unsigned I = Body.Begin; I < Body.End; ++I)
      if (!Stream.isInMainFile(I))
        return "holds code from an included file";
    return "";
  }

  void addFunction(const FunctionDecl &Declaration) {
    const auto Body = Stream.rangeOf(Declaration.getBody()->getSourceRange());
    if (!Body)
      return;
    const std::string Name = Declaration.getName().str();
    if (!Stream.isInMainFile(Body->Begin)) {
      // At the line that includes it.
      SourceLocation Loc = SM.getExpansionLoc(Stream[Body->Begin].Loc);
      while (Loc.isValid() && !SM.isWrittenInMainFile(Loc))
        Loc = SM.getIncludeLoc(SM.getFileID(Loc));
      const unsigned Line = Loc.isValid() ? SM.getSpellingLineNumber(Loc) : 1;
      Out.Skips.push_back(
          {{{}, Line, 1}, "function '" + Name + "' is in an included file"});
    } else if (const StringRef Why = obstacle(Declaration, *Body);
               !Why.empty()) {
      Out.Skips.push_back(
          {Stream.locate(Body->Begin), "function '" + Name + "' " + Why.str()});
    } else if (auto F = readFunction(Declaration, Stream)) {
      for (const auto &[Token, Reason] : F->Omissions)
        Out.Skips.push_back({Stream.locate(Token), Reason});
      addMutants(Functions.emplace_back(std::move(F), Stream, Out, ProbeCount));
    }
  }

  void addMutants(FunctionSchema &Schema) {
    Placement Places(Schema, Stream);
    llvm::StringMap<unsigned> Ranks;
    const auto Add = [&](Mutation &&M) {
      Mutant Described = describe(M, Schema, Ranks);
      if (Places.add(M, Out.Mutants.size()))
        Out.Mutants.push_back(std::move(Described));
      else
        Out.Skips.push_back(
            {Described.Where,
             "'" + Described.Original + "' cannot become '" +
                 Described.Replacement +
                 "': its expression defines a label, a type or a static"});
      return true;
    };
    const auto Skip = [&](unsigned Token, std::string Reason) {
      Out.Skips.push_back({Stream.locate(Token), std::move(Reason)});
    };
    mutate(*Schema.F, Stream, Request.Operators, Globals.getArrayRef(),
           {Add, Skip});
    Places.finish(Built, Out);
  }

  /// \p Ranks tells apart the mutants that one macro call puts in one place.
  Mutant describe(const Mutation &M, const FunctionSchema &Schema,
                  llvm::StringMap<unsigned> &Ranks) const {
    const Change &First = M.Changes.front();
    Mutant Result;
    Result.Operator = name(M.Op);
    Result.Where = Stream.locate(First.Shown.Begin);
    Result.Function = Schema.F->Declaration->getName();
    Result.Original = abridged(Stream.asWritten(First.Shown));
    Result.Replacement = abridged(First.Replacement);
    Result.Owner = Schema.Parts.owner(*First.At);
    Result.Edits = fileEdits(Stream, M.edits());
    Result.MistypesArgument = llvm::any_of(
        M.Changes, [](const Change &C) { return C.Types.MistypesArgument; });

    // Neither layout nor the code that a statement controls is part of an id.
    const auto Squeezed = [](std::string Text) {
      llvm::erase(Text, ' ');
      return Text;
    };
    const Node &At = *First.At;
    const unsigned Token = At.isExpression() && At.Range.contains(First.Shown)
                               ? First.Shown.Begin
                               : At.Range.Begin;
    const std::string Key = idDigest(
        {Schema.Parts.siteKey(At, Token),
         At.isExpression() ? Squeezed(Result.Original) : "", Result.Operator,
         Squeezed(At.isExpression() ? First.Replacement : First.Variant)});
    Result.Id = idDigest({Key, std::to_string(Ranks[Key]++)});
    return Result;
  }

  const MutationRequest &Request;
  const Tokens &Stream;
  const SourceManager &SM;
  Unit Out;
  Tables Built;
  unsigned ProbeCount = 0;
  std::deque<FunctionSchema> Functions;
  llvm::SetVector<const VarDecl *> Globals;
};

} // namespace

MutatedUnit buildUnit(const MutationRequest &Request, const ASTContext &Context,
                      const Tokens &Stream) {
  UnitBuilder Builder(Request, Stream);
  for (const Decl *D : Context.getTranslationUnitDecl()->decls())
    Builder.add(*D);
  return Builder.finish();
}

} // namespace fep
