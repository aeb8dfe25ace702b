#include "mutate/UncalledFunctions.h"

#include "support/Words.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/Attr.h"
#include "clang/Basic/SourceManager.h"
#include "llvm/ADT/StringExtras.h"

using namespace clang;

namespace fep {

UncalledFunctions::UncalledFunctions(const Choice &Wanted,
                                     const ASTContext &Context,
                                     const Tokens &Stream)
    : Wanted(Wanted), Stream(Stream) {
  const auto All = Context.getTranslationUnitDecl()->decls();
  for (const Decl *D : All)
    if (const auto *F = dyn_cast<FunctionDecl>(D);
        F && F->doesThisDeclarationHaveABody()) {
      const TokenRange Everything = {0, Stream.size()};
      const auto [Entry, IsNew] = Bodies.try_emplace(
          F->getName(),
          Stream.rangeOf(F->getSourceRange()).value_or(Everything));
      // Overloaded functions share a name.
      if (!IsNew)
        Entry->second = Everything;
    }
  SparesLibrary = Wanted.SparesUncalled && Wanted.Measured &&
                  Bodies.contains("main") &&
                  !Wanted.Measured->contains(
                      Stream.pathOf(Stream.sources().getMainFileID()));
  for (const Decl *D : All)
    addRoots(*D);
  // `#pragma weak` can make an alias.
  for (unsigned I = 0; I <= Stream.size(); ++I)
    for (const StringRef Pragma : Stream.pragmasBefore(I))
      forEachWord(Pragma, [&](StringRef Word) { expect(Word); });
}

void UncalledFunctions::reach(StringRef Name,
                              llvm::StringSet<> &Reached) const {
  for (SmallVector<StringRef> Pending = {Name}; !Pending.empty();) {
    const auto Body = Bodies.find(Pending.pop_back_val());
    if (Body == Bodies.end() || !Reached.insert(Body->first()).second)
      continue;
    for (unsigned I = Body->second.Begin; I < Body->second.End; ++I)
      if (Stream[I].Kind == tok::identifier)
        Pending.push_back(Stream[I].Text);
  }
}

void UncalledFunctions::expect(StringRef Name) {
  reach(Name, Possible);
  reach(Name, Expected);
}

/// Whether \p F can be called with no token that names it.
static bool isCalledUnnamed(const FunctionDecl &F) {
  const FunctionDecl &Last = *F.getMostRecentDecl();
  return Last.hasAttr<AsmLabelAttr>() || Last.hasAttr<ConstructorAttr>() ||
         Last.hasAttr<DestructorAttr>() || Last.hasAttr<UsedAttr>() ||
         F.isMain() || F.getIdentifier()->getBuiltinID() != 0 ||
         F.getASTContext().getLangOpts().OpenMP || !llvm::isASCII(F.getName());
}

void UncalledFunctions::addDefinition(const FunctionDecl &F) {
  if (isCalledUnnamed(F))
    return expect(F.getName());
  if (!F.isExternallyVisible() ||
      (F.isInlined() && !F.isInlineDefinitionExternallyVisible()))
    return;
  const SourceManager &SM = Stream.sources();
  const StringRef File =
      Stream.pathOf(SM.getFileID(SM.getExpansionLoc(F.getLocation())));
  if (SparesLibrary && File.ends_with(".c") && Wanted.Measured &&
      Wanted.Measured->contains(File))
    reach(F.getName(), Possible);
  else
    expect(F.getName());
}

void UncalledFunctions::addRoots(const Decl &D) {
  if (const auto *Alias = D.getAttr<AliasAttr>())
    expect(Alias->getAliasee());
  if (const auto *Label = D.getAttr<AsmLabelAttr>())
    expect(Label->getLabel());
  if (const auto *Indirect = D.getAttr<IFuncAttr>())
    expect(Indirect->getResolver());
  // A mutant may bring in any variable, and with it the functions that its
  // initializer names.
  if (const auto *Variable = dyn_cast<VarDecl>(&D);
      Variable && Variable->hasInit()) {
    const TokenRange Text = Stream.rangeOf(Variable->getSourceRange())
                                .value_or(TokenRange{0, Stream.size()});
    for (unsigned I = Text.Begin; I < Text.End; ++I)
      if (Stream[I].Kind == tok::identifier)
        expect(Stream[I].Text);
  }
  if (const auto *F = dyn_cast<FunctionDecl>(&D);
      F && F->doesThisDeclarationHaveABody())
    addDefinition(*F);
}

} // namespace fep
