#include "mutate/operators/Calls.h"

#include "model/Program.h"
#include "mutate/operators/Site.h"
#include "mutate/standalone/StandAlone.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/ExprCXX.h"
#include "clang/Basic/SourceManager.h"
#include "llvm/Support/Regex.h"
#include <fmt/core.h>

using namespace clang;

namespace fep {

std::string CallSite::callerName() const {
  return Caller ? Caller->getName().str() : Connection::Elsewhere;
}

std::string CallSite::setting() const {
  return "__fep_call = " + (Number ? std::to_string(Number) : "__fep_served");
}

std::string CallSite::served(unsigned Number) {
  return fmt::format("__fep_served == {}", Number == Elsewhere ? 0 : Number);
}

const Node &wholeExpressionOf(const Node &N) {
  const Node *Whole = &N;
  while (Whole->isExpression() && Whole->Parent->isExpression())
    Whole = Whole->Parent;
  return *Whole;
}

bool isInDeclaration(const Node &N) {
  return N.isExpression() && wholeExpressionOf(N).Parent->is<DeclStmt>();
}

template <typename... Kinds> static bool hasPart(const Stmt *Whole) {
  return Whole && (isa<Kinds...>(Whole) ||
                   llvm::any_of(Whole->children(), hasPart<Kinds...>));
}

// The file that has `main` calls the others, and is seldom called by them. Its
// text decides, since a test may include it, and all its units must have the
// same mutants.
bool CallSites::servesOtherFiles(const FunctionDecl &Defined) {
  static const llvm::Regex Main(R"(^([a-z]+[[:blank:]]+)?main[[:blank:]]*\()",
                                llvm::Regex::Newline);
  const SourceManager &Sources = Defined.getASTContext().getSourceManager();
  const FileID File =
      Sources.getFileID(Sources.getExpansionLoc(Defined.getLocation()));
  const auto [Known, IsNew] = HasMain.try_emplace(File);
  if (IsNew)
    Known->second = Main.match(Sources.getBufferData(File));
  return Defined.isExternallyVisible() && !Defined.isMain() && !Known->second;
}

static const Expr *lastCallingArgument(const CallExpr &Call) {
  for (const Expr *Each : llvm::reverse(Call.arguments()))
    if (hasPart<CallExpr>(Each))
      return Each;
  return nullptr;
}

void CallSites::add(const Function &Caller, const Tokens &Stream) {
  if (servesOtherFiles(*Caller.Declaration))
    ByCallee[Caller.Declaration].push_back(
        {.Number = CallSite::Elsewhere, .Range = Caller.body().Range});
  std::map<const FunctionDecl *, unsigned> Ranks;
  for (const Node &N : Caller.Nodes) {
    const auto *Call = N.as<CallExpr>();
    const FunctionDecl *Callee = Call && Call->getDirectCallee()
                                     ? Call->getDirectCallee()->getDefinition()
                                     : nullptr;
    const auto Name =
        Callee ? Stream.indexOf(Callee->getLocation()) : std::nullopt;
    const bool IsRecursive = Callee == Caller.Declaration;
    if (!Name ||
        Stream.spanOf(*Name).File != Stream.spanOf(N.Range.Begin).File ||
        (!IsRecursive && (isInDeclaration(N) || !isUsers(N, Stream))))
      continue;
    const Expr *Last = lastCallingArgument(*Call);
    // That argument's value waits in a variable, which cannot hold these.
    const Node *Held = Last ? N.child(Last) : &N;
    if (Held &&
        !(Last &&
          (Last->getSourceBitField() ||
           hasPart<CompoundLiteralExpr, MaterializeTemporaryExpr>(Last))))
      ByCallee[Callee].push_back({Call, Caller.Declaration,
                                  IsRecursive ? 0 : ++Count, Ranks[Callee]++,
                                  N.Range, Last, Held->Range});
  }
}

ArrayRef<CallSite> CallSites::of(const FunctionDecl &Callee) const {
  const auto Own = ByCallee.find(Callee.getDefinition());
  if (Own == ByCallee.end() ||
      llvm::none_of(Own->second,
                    [](const CallSite &Each) { return Each.Number != 0; }))
    return {};
  return Own->second;
}

const CallSite *CallSites::at(const Node &N) const {
  const auto *Call = N.as<CallExpr>();
  if (!Call || !Call->getDirectCallee() || ByCallee.empty())
    return nullptr;
  const ArrayRef<CallSite> All = of(*Call->getDirectCallee());
  const auto *Own = std::ranges::find(All, Call, &CallSite::Call);
  return Own == All.end() ? nullptr : Own;
}

static void setToken(const CallSite &At, std::vector<TokenEdit> &Edits) {
  if (At.LastCalling)
    surround(At.RangeOfLast, "({ __auto_type __fep_last = (",
             "); " + At.setting() + "; __fep_last; })", Edits);
  else
    surround(At.Range, "(" + At.setting() + ", ", ")", Edits);
}

std::vector<TokenEdit> handingOn(std::vector<TokenEdit> Edits, const Node &At,
                                 ArrayRef<CallSite> Sites) {
  // What is added later goes around what is there, so inner calls come first.
  std::vector<TokenEdit> All;
  std::vector<const CallSite *> Around;
  for (const CallSite &Each : llvm::reverse(Sites)) {
    if (Each.Number != 0 || llvm::any_of(Edits, [&](const TokenEdit &Edit) {
          return Edit.Range.contains(Each.Range);
        }))
      continue;
    if (At.Range.contains(Each.Range))
      setToken(Each, All);
    else
      Around.push_back(&Each);
  }
  const auto Trailing = std::ranges::stable_partition(Edits, std::logical_not(),
                                                      &TokenEdit::Trails);
  All.insert(All.begin(), Edits.begin(), Trailing.begin());
  llvm::append_range(All, Trailing);
  for (const CallSite *Each : Around)
    setToken(*Each, All);
  sortEdits(All);
  return All;
}

/// The cast that gives a whole expression and its mutants one type.
static std::string castFor(const Node &Whole, const ASTContext &Context) {
  if (Whole.Use == Role::Discarded || Whole.Use == Role::Truth)
    return Whole.Use == Role::Truth ? "!!" : "(void)";
  const QualType Type = valueType(Whole.Whole->getType());
  return isScalar(Type) ? "(" + spell(Type, Context) + ")" : "";
}

std::vector<TokenEdit> tiedEdits(std::vector<TokenEdit> Edits, const Node &At,
                                 const Function &Callee, const CallSite &Chosen,
                                 ArrayRef<CallSite> Sites,
                                 const Tokens &Stream) {
  const Node &Whole = wholeExpressionOf(At);
  const std::string Mutated =
      editedText(Stream, Whole.Range, handingOn(std::move(Edits), At, Sites));
  const std::string Served = CallSite::served(Chosen.Number);
  std::vector<TokenEdit> All = handingOn({}, Whole, Sites);
  if (Whole.isExpression())
    surround(Whole.Range,
             fmt::format("({0} ? {1}({2}) : {1}(", Served,
                         castFor(Whole, Callee.Declaration->getASTContext()),
                         Mutated),
             "))", All);
  else
    surround(Whole.Range,
             fmt::format("{{ if ({}) {{ {} }} else ", Served, Mutated), " }",
             All);
  surround(Callee.body().Range, "{ " + TokenTaking.str() + " ", " }", All);
  unsigned First = Callee.body().Range.Begin;
  // The declaration goes after whatever precedes all these functions.
  const auto Precede = [&](const FunctionDecl &Each) {
    First = std::min(First, Stream.rangeOf(Each.getSourceRange())
                                .value_or(TokenRange{First, First})
                                .Begin);
  };
  Precede(*Callee.Declaration);
  // The calls from elsewhere are those that are left when all here set the
  // token.
  for (const CallSite &Each : llvm::reverse(Sites))
    if (Each.Call && Each.Number != 0 &&
        (Each.Number == Chosen.Number || !Chosen.Call)) {
      setToken(Each, All);
      First = std::min(First, Each.Range.Begin);
      Precede(*Each.Caller);
    }
  while (
      First > 0 &&
      !llvm::is_contained({tok::semi, tok::r_brace}, Stream[First - 1].Kind) &&
      Stream.spanOf(First - 1).File == Stream.spanOf(First).File)
    --First;
  All.insert(All.begin(),
             {{First, First},
              "__attribute__((weak)) " + TokenDeclaration.str() + " "});
  sortEdits(All);
  return All;
}

} // namespace fep
