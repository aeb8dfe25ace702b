#include "generate/scenario/CaseFrame.h"

#include "support/Words.h"

using namespace clang;

namespace fep {

CaseFinder::CaseFinder(const TestSyntax &Syntax) : Syntax(Syntax) {
  for (const FunctionDecl *Each : Syntax.Functions)
    if (Each->doesThisDeclarationHaveABody())
      findMentions(Syntax.testBodyOf(*Each), {});
  for (const Decl *Each : Syntax.Context.getTranslationUnitDecl()->decls())
    if (const auto *Table = dyn_cast<VarDecl>(Each);
        Table && Table->getLocation().isFileID() &&
        Table->getType()->isArrayType())
      findMentions(Table->getInit(), {});
  llvm::copy_if(Syntax.Functions, std::back_inserter(Cases),
                [&](const FunctionDecl *Each) { return isCase(*Each); });
}

void CaseFinder::findMentions(const Stmt *Node, Mention Within) {
  if (!Node)
    return;
  if (const auto *Name = dyn_cast<DeclRefExpr>(Node);
      Name && Name->getDecl()->getIdentifier() && Within.Whole)
    if (std::vector<Mention> &Own = Mentions[Name->getDecl()->getName()];
        Own.empty() || Own.back().Whole != Within.Whole)
      Own.push_back(Within);
  const auto *List = dyn_cast<InitListExpr>(Node);
  const bool IsTable = List && List->getType()->isArrayType();
  for (const Stmt *Child : Node->children())
    findMentions(Child, (IsTable || isa<CompoundStmt>(Node)) &&
                                Node->getEndLoc().isFileID()
                            ? Mention{Child, IsTable}
                            : Within);
}

/// A macro that defines a case takes its name first, or after that of a suite.
WrittenSpan CaseFinder::nameOf(const FunctionDecl &Function) const {
  WrittenSpan Span = Syntax.expanded(Function.getLocation());
  if (Function.getLocation().isFileID())
    return Span;
  const StringRef Call = Syntax.textOf(Span);
  const auto [First, Rest] = Call.split('(').second.split(',');
  const StringRef Name =
      (Rest.empty() ? First : Rest).ltrim().take_while(isWordByte);
  if (Name.empty())
    return {Span.File, Span.Begin, Span.Begin};
  Span.Begin += Name.data() - Call.data();
  Span.End = Span.Begin + Name.size();
  return Span;
}

std::vector<CaseFinder::Mention>
CaseFinder::mentionsOf(const FunctionDecl &Function) const {
  return Mentions.lookup(Syntax.textOf(nameOf(Function)));
}

bool CaseFinder::isCase(const FunctionDecl &Function) const {
  const CompoundStmt *Body = Syntax.testBodyOf(Function);
  if (!Body || !Function.doesThisDeclarationHaveABody() || Body->body_empty() ||
      !Body->getLBracLoc().isFileID() ||
      !Syntax.Sources.isWrittenInMainFile(Body->getLBracLoc()))
    return false;
  const StringRef Name = Syntax.textOf(nameOf(Function));
  const bool TakesState =
      Function.getNumParams() == 1 &&
      Syntax.declarator(Function.getParamDecl(0)->getType()) == "void **";
  if (Function.isMain())
    return true;
  if (Function.getLocation().isMacroID())
    return !Name.empty();
  return (Function.param_empty() || TakesState) && Syntax.reports(Body) &&
         mentionsOf(Function).size() <= 1 && Name != "setUp" &&
         Name != "tearDown";
}

std::optional<Stencil> CaseFinder::registrationLike(const Mention &Model,
                                                    StringRef Name) const {
  const WrittenSpan Span = Model.IsElement
                               ? Syntax.expanded(Model.Whole->getSourceRange())
                               : Syntax.wholeStatement(*Model.Whole);
  const StringRef Text = Syntax.textOf(Span);

  const size_t At = Text.rfind(Name);
  if (Span.File != Syntax.Sources.getMainFileID() || At == StringRef::npos ||
      isa<DeclStmt, ReturnStmt>(Model.Whole))
    return std::nullopt;
  return Stencil{Span.End,
                 ((Model.IsElement ? ",\n" : "\n") + Syntax.indentOf(Span) +
                  Text.take_front(At))
                     .str(),
                 Text.substr(At + Name.size()).str()};
}

/// Whether \p Node is such as `(void)state;`.
static bool onlyNamesParameter(const Stmt &Node) {
  const auto *Cast = dyn_cast<CStyleCastExpr>(&Node);
  return Cast && isa_and_nonnull<ParmVarDecl>(variableOf(*Cast));
}

Scenario CaseFinder::frameOf(const FunctionDecl &Case,
                             const AssertionStyle &Style) const {
  const CompoundStmt &Body = *Syntax.testBodyOf(Case);
  const WrittenSpan Whole = Syntax.expanded(Case.getSourceRange()),
                    Name = nameOf(Case),
                    Brace = Syntax.expanded(Body.getLBracLoc()),
                    Last = Syntax.wholeStatement(*Body.body_back());
  Scenario Made = {Syntax.textOf(Name).str()};
  Made.Indent = Syntax.indentOf(Last);
  if (Made.Indent.empty())
    Made.Indent = "    ";
  const bool EndsByReturning =
      anyNode(Body.body_back(), llvm::IsaPred<ReturnStmt>);

  const std::vector<Mention> Named = mentionsOf(Case);
  if (Named.size() == 1)
    Made.Registration = registrationLike(Named.front(), Made.Name);
  if (Case.isMain() || (!Named.empty() && !Made.Registration)) {
    // The copy becomes a function that its original calls last.
    const StringRef BeforeBrace =
        Syntax.textOf({Whole.File, Name.End, Brace.End});
    Made.Head = {Whole.Begin, "static void ",
                 "(void)" + BeforeBrace.rsplit(')').second.str()};
    Made.Registration = EndsByReturning
                            ? Stencil{Last.Begin, "", "();\n" + Made.Indent}
                            : Stencil{Last.End, "\n" + Made.Indent, "();"};
    return Made;
  }

  Made.Head = {Whole.End,
               Syntax.textOf({Whole.File, Whole.Begin, Name.Begin}).str(),
               Syntax.textOf({Whole.File, Name.End, Brace.End}).str()};
  const StringRef Rest =
      Syntax.Sources.getBufferData(Whole.File).substr(Whole.End);
  if (Rest.ltrim().starts_with(Style.AfterCase))
    Made.Head.Offset += Rest.find(Style.AfterCase) + Style.AfterCase.size();
  Made.FollowsOriginal = true;
  for (const Stmt *Each : Body.body())
    if (onlyNamesParameter(*Each))
      Made.Opening.push_back(Syntax.textOf(Syntax.wholeStatement(*Each)).str());
  if (EndsByReturning && !Case.getReturnType()->isVoidType())
    Made.Closing.push_back(Syntax.textOf(Last).str());
  return Made;
}

} // namespace fep
