#include "mutate/operators/Kinds.h"

#include "mutate/syntax/Regions.h"
#include "clang/AST/ASTContext.h"
#include "clang/Lex/MacroInfo.h"
#include "llvm/ADT/StringExtras.h"
#include <fnmatch.h>

using namespace clang;

namespace fep {

using Words = SmallVector<std::string, 4>;

/// Splits a name into words: `cJSON_freeAll` has `c`, `json`, `free` and `all`.
static Words wordsOf(StringRef Name) {
  Words All;
  const std::string Snake = llvm::convertToSnakeFromCamelCase(Name);
  for (const StringRef Word : llvm::split(Snake, '_'))
    if (!Word.empty())
      All.push_back(Word.str());
  return All.empty() ? Words{""} : All;
}

static bool isAnyOf(StringRef Word, std::initializer_list<StringRef> Some) {
  return llvm::is_contained(Some, Word);
}

/// The name of the called function, or of the variable or field that points to
/// it.
static StringRef calleeOf(const CallExpr &Call) {
  const auto *Callee = dyn_cast_or_null<NamedDecl>(Call.getCalleeDecl());
  return Callee && Callee->getIdentifier() ? Callee->getName() : "";
}

static bool allocates(const CallExpr &Call) {
  return Call.getType()->isPointerType() &&
         llvm::any_of(wordsOf(calleeOf(Call)), [](StringRef Word) {
           return Word.ends_with("alloc") || Word.ends_with("allocate") ||
                  isAnyOf(Word, {"alloca", "reallocarray", "strdup", "strndup",
                                 "xstrdup", "memdup"});
         });
}

/// Whether \p Call only frees memory. Calls such as `list_delete(list, item)`
/// and `free_registers(table, n)` do more than that.
static bool frees(const CallExpr &Call) {
  const Words All = wordsOf(calleeOf(Call));
  const StringRef Last = All.back();
  // A function that takes a name deletes something else, such as a file.
  const bool HasOneArgument =
      Call.getNumArgs() == 1 && Call.getArg(0)->getType()->isPointerType() &&
      !Call.getArg(0)->getType()->getPointeeType().isConstQualified() &&
      !isa<StringLiteral>(Call.getArg(0)->IgnoreParenCasts());
  return Call.getType()->isVoidType() &&
         (Last.ends_with("free") || isAnyOf(Last, {"dealloc", "deallocate"}) ||
          (HasOneArgument &&
           (llvm::is_contained(All, "free") ||
            isAnyOf(Last, {"delete", "destroy", "decref", "unref"}))));
}

/// Whether \p Name is that of an assertion. For a function only the first word
/// counts, since `gpio_assert` may well raise a pin.
static bool asserts(StringRef Name, bool IsFunction) {
  const Words All = wordsOf(Name);
  return llvm::any_of(ArrayRef(All).take_front(IsFunction ? 1 : All.size()),
                      [](StringRef Word) { return Word.ends_with("assert"); });
}

/// Whether \p Name is that of a call that logs. Without a message only the
/// first word counts, since `set_log_level` and `wal_log_append` log nothing.
static bool logs(StringRef Name, bool MayHaveMessage) {
  const Words All = wordsOf(Name);
  return llvm::any_of(ArrayRef(All).take_front(MayHaveMessage ? All.size() : 1),
                      [](StringRef Word) {
                        return isAnyOf(Word, {"log", "logger", "syslog",
                                              "debug", "dbg", "trace", "tracev",
                                              "warn", "warnx", "warning",
                                              "perror", "printk"});
                      });
}

static bool isZero(const Expr &E, const ASTContext &Context) {
  const std::optional<llvm::APSInt> Value =
      E.IgnoreParenCasts()->getIntegerConstantExpr(Context);
  const auto *Real = dyn_cast<FloatingLiteral>(E.IgnoreParenCasts());
  return (Value && Value->isZero()) || (Real && Real->getValue().isZero());
}

Kinds::Kinds(const Function &F, const Tokens &Stream, const Rewriter &Spelling)
    : F(F), Stream(Stream), Spelling(Spelling), Of(F.Nodes.size()) {
  findWrites();
  for (const Node &N : llvm::reverse(F.Nodes))
    if (const MutantKind Kind = N.isExpression() ? ownKind(N) : kindOfParts(N);
        Kind != MutantKind::None)
      markAll(N, Kind);
    else if (const auto *Call = N.as<CallExpr>();
             Call && allocates(*Call) && !calleeOf(*Call).contains("dup"))
      for (const Node *Argument : N.Children)
        if (Argument->expr().getType()->isIntegerType())
          markAll(*Argument, MutantKind::Memory);
  markFailures();
}

void Kinds::markAll(const Node &N, MutantKind Kind) {
  Of[N.Index] = Kind;
  for (const Node *Child : N.Children)
    markAll(*Child, Kind);
}

SmallVector<StringRef, 2> Kinds::namesAt(const Node &N) const {
  SmallVector<StringRef, 2> Names;
  if (const auto *Call = N.as<CallExpr>())
    Names.push_back(calleeOf(*Call));
  // The semicolon after a macro's call is no part of it.
  TokenRange Range = N.Range;
  Range.End -=
      Range.End > Range.Begin + 1 && Stream[Range.End - 1].Kind == tok::semi;
  for (const Macro *Around : Spelling.macrosAround(Range))
    if (Around->Info->isFunctionLike())
      Names.push_back(Around->Name);
  return Names;
}

MutantKind Kinds::ownKind(const Node &N) const {
  const SmallVector<StringRef, 2> Names = namesAt(N);
  const auto *Call = N.as<CallExpr>();
  const StringRef Callee = Call ? calleeOf(*Call) : "";
  if (llvm::any_of(
          Names, [&](StringRef Name) { return asserts(Name, Name == Callee); }))
    return MutantKind::Assert;
  if (N.isExpression() && N.Use != Role::Discarded)
    return MutantKind::None;
  const bool HasMessage =
      Call && llvm::any_of(Call->arguments(), [](const Expr *Argument) {
        return isa<StringLiteral>(Argument->IgnoreParenCasts());
      });
  const auto Logs = [&](StringRef Name) {
    return logs(Name, HasMessage || Name != Callee);
  };
  const auto IsStandardError = [&](const Expr *Argument) {
    return textOf(*Argument) == "stderr";
  };
  if (llvm::any_of(Names, Logs) ||
      (Call && llvm::any_of(Call->arguments(), IsStandardError)))
    return MutantKind::Logging;
  if (Call && frees(*Call))
    return MutantKind::Memory;
  if (isStore(N) && !N.Children.empty() &&
      llvm::any_of(Spelling.macrosAround(N.Children.front()->Range),
                   [](const Macro *Around) { return Around->Name == "errno"; }))
    return MutantKind::Errno;
  return N.is<CStyleCastExpr>() && !N.Children.empty()
             ? ownKind(*N.Children.front())
             : MutantKind::None;
}

static bool hasEffect(const Node &N) {
  return N.is<CallExpr>() || isStore(N) ||
         llvm::any_of(N.Children,
                      [](const Node *Child) { return hasEffect(*Child); });
}

/// A statement whose parts are all of one kind has that kind too.
MutantKind Kinds::kindOfParts(const Node &N) const {
  if (const MutantKind Own = ownKind(N); Own != MutantKind::None)
    return Own;
  const Node *Condition = N.condition();
  if ((N.Source && !N.is<CompoundStmt, IfStmt, ForStmt>()) ||
      (Condition && hasEffect(*Condition)))
    return MutantKind::None;
  std::set<MutantKind> Parts;
  // Only the body of a `for` counts. Its head just steps through the items.
  for (const Node *Child :
       ArrayRef(N.Children).take_back(N.is<ForStmt>() ? 1 : N.Children.size()))
    if (Child != Condition)
      Parts.insert(Of[Child->Index]);
  return Parts.size() == 1 ? *Parts.begin() : MutantKind::None;
}

std::string Kinds::textOf(const Expr &E) const {
  const std::optional<TokenRange> Range =
      Stream.rangeOf(E.IgnoreParenCasts()->getSourceRange());
  // No place has more tokens than this. Without a limit, the text of a long sum
  // would be copied at each of its levels.
  constexpr unsigned MostTokens = 64;
  return Range && Range->End - Range->Begin <= MostTokens
             ? Stream.expanded(*Range)
             : "";
}

void Kinds::findWrites() {
  for (const Node &N : F.Nodes) {
    if (const auto *Store = N.as<BinaryOperator>();
        Store && Store->isAssignmentOp())
      Writes[textOf(*Store->getLHS())].push_back(
          {N.Range.Begin, Store->getRHS(), &N});
    // Taking an address counts as a write, since a callee may write through it.
    if (isUnary(N, UO_AddrOf))
      Writes[textOf(*N.as<UnaryOperator>()->getSubExpr())].push_back(
          {N.Range.End, &N.expr(), &N});
    if (const auto *Declarations = N.as<DeclStmt>())
      for (const Decl *D : Declarations->decls())
        if (const auto *Variable = dyn_cast<VarDecl>(D);
            Variable && Variable->hasInit() && Variable->getIdentifier())
          Writes[Variable->getName()].push_back(
              {N.Range.Begin, Variable->getInit(), &N});
  }
}

const Expr *Kinds::lastWrite(const Expr &Place, unsigned Before) const {
  const auto Found = Writes.find(textOf(Place));
  if (Found == Writes.end())
    return nullptr;
  const auto Next =
      std::ranges::lower_bound(Found->second, Before, {}, &Write::Token);
  if (Next == Found->second.begin())
    return nullptr;
  const Write &Last = *std::prev(Next);
  for (const Node *N = Last.At; N->Parent && N->Range.End <= Before;
       N = N->Parent)
    if (N->Parent->is<IfStmt>() && N != N->Parent->condition())
      return &Place;
  return Last.Value;
}

bool Kinds::comesFromAllocation(const Expr &E, unsigned Before) const {
  const Expr *Value = E.IgnoreParenCasts();
  if (const auto *Store = dyn_cast<BinaryOperator>(Value);
      Store && Store->getOpcode() == BO_Assign)
    Value = Store->getRHS();
  else if (!isa<CallExpr>(Value))
    Value = lastWrite(*Value, Before);
  const auto *Call =
      Value ? dyn_cast<CallExpr>(Value->IgnoreParenCasts()) : nullptr;
  return Call && allocates(*Call);
}

bool Kinds::meansFailure(const Expr &Condition, bool Outcome,
                         unsigned Before) const {
  const Expr &E = *Condition.IgnoreParenImpCasts();
  if (const auto *Not = dyn_cast<UnaryOperator>(&E);
      Not && Not->getOpcode() == UO_LNot)
    return meansFailure(*Not->getSubExpr(), !Outcome, Before);
  const auto *Op = dyn_cast<BinaryOperator>(&E);
  if (Op && Op->isLogicalOp()) {
    const bool Left = meansFailure(*Op->getLHS(), Outcome, Before),
               Right = meansFailure(*Op->getRHS(), Outcome, Before);
    return Outcome == (Op->getOpcode() == BO_LAnd) ? Left || Right
                                                   : Left && Right;
  }
  if (!Op || !Op->isEqualityOp())
    return !Outcome && comesFromAllocation(E, Before);
  const ASTContext &Context = F.Declaration->getASTContext();
  return Outcome == (Op->getOpcode() == BO_EQ) &&
         ((isZero(*Op->getRHS(), Context) &&
           comesFromAllocation(*Op->getLHS(), Before)) ||
          (isZero(*Op->getLHS(), Context) &&
           comesFromAllocation(*Op->getRHS(), Before)));
}

void Kinds::markFailures() {
  std::map<const LabelDecl *, bool> IsOnlyForFailures;
  for (const Node &N : F.Nodes) {
    if (const auto *Jump = N.as<GotoStmt>())
      IsOnlyForFailures.try_emplace(Jump->getLabel(), true).first->second &=
          Of[N.Index] == MutantKind::AllocationFailure;
    const auto *If = N.as<IfStmt>();
    if (!If || !N.condition())
      continue;
    const bool IfTrue = meansFailure(*If->getCond(), true, N.Range.Begin);
    const Node *Handler =
        IfTrue ? N.child(If->getThen())
        : meansFailure(*If->getCond(), false, N.Range.Begin) && If->getElse()
            ? N.child(If->getElse())
            : nullptr;
    if (Handler)
      markAll(IfTrue && !If->getElse() && !hasEffect(*N.condition()) ? N
                                                                     : *Handler,
              MutantKind::AllocationFailure);
  }
  // Mark the clean-up code at the end of the function that only failed
  // allocations jump to.
  bool IsFailure = false, FallsIn = true;
  for (const Node *Statement : F.body().Children) {
    if (const auto *Label = Statement->as<LabelStmt>())
      IsFailure =
          (IsFailure || !FallsIn) && IsOnlyForFailures[Label->getDecl()];
    if (IsFailure)
      markAll(*Statement, MutantKind::AllocationFailure);
    FallsIn = !Statement->is<ReturnStmt, GotoStmt>();
  }
}

/// Whether \p Place is still uninitialized. C says nothing of what it holds,
/// but under fep it holds zero.
bool Kinds::isFresh(const Expr &Place, unsigned Before) const {
  const Expr &E = *Place.IgnoreParenImpCasts();
  if (lastWrite(E, Before))
    return false;
  const Expr *Whole = nullptr;
  if (const auto *Member = dyn_cast<MemberExpr>(&E))
    Whole = Member->getBase();
  else if (const auto *Element = dyn_cast<ArraySubscriptExpr>(&E))
    Whole = Element->getBase();
  else if (const auto *Op = dyn_cast<UnaryOperator>(&E);
           Op && Op->getOpcode() == UO_Deref)
    Whole = Op->getSubExpr();
  if (Whole && Whole->IgnoreParenImpCasts()->getType()->isPointerType()) {
    const Expr *Source = lastWrite(*Whole, Before);
    return comesFromAllocation(*Whole, Before) && Source &&
           llvm::none_of(std::array{"calloc", "realloc", "dup"},
                         [&](StringRef Word) {
                           return StringRef(textOf(*Source)).contains(Word);
                         });
  }
  const auto *Name = dyn_cast<DeclRefExpr>(&E);
  const auto *Variable = Name ? dyn_cast<VarDecl>(Name->getDecl()) : nullptr;
  return Whole ? isFresh(*Whole, Before)
               : Variable && Variable->hasLocalStorage() &&
                     !isa<ParmVarDecl>(Variable);
}

bool Kinds::restsOnZeroFill(const Change &C) const {
  const ASTContext &Context = F.Declaration->getASTContext();
  const bool Deletes = std::holds_alternative<meaning::Deletion>(C.Means);
  const Node &N = Deletes && !C.At->Source && !C.At->Children.empty()
                      ? *C.At->Children.front()
                      : *C.At;
  if (const auto *Return = N.as<ReturnStmt>())
    return Deletes && &N == F.body().Children.back() &&
           !F.Declaration->isMain() && Return->getRetValue() &&
           isZero(*Return->getRetValue(), Context);
  // In a loop, memory is fresh only the first time.
  for (const Node *Inner = &N; Inner->Parent; Inner = Inner->Parent)
    if (Inner->Parent->is<ForStmt, WhileStmt, DoStmt>() &&
        !(Inner->Parent->is<ForStmt>() &&
          Inner == Inner->Parent->Children.front()))
      return false;
  if (const auto *Call = N.as<CallExpr>()) {
    if (!Deletes || !calleeOf(*Call).ends_with("memset") ||
        Call->getNumArgs() < 2 || !isZero(*Call->getArg(1), Context))
      return false;
    const Expr &Target = *Call->getArg(0)->IgnoreParenCasts();
    const auto *Address = dyn_cast<UnaryOperator>(&Target);
    return Address ? isFresh(*Address->getSubExpr(), N.Range.Begin)
           : Target.getType()->isArrayType()
               ? isFresh(Target, N.Range.Begin)
               : comesFromAllocation(Target, N.Range.Begin);
  }
  const auto *Store = N.as<BinaryOperator>();
  const auto *Swap = std::get_if<meaning::Operation>(&C.Means);
  if (!Store || Store->getOpcode() != BO_Assign || (!Deletes && !Swap))
    return false;
  return (isZero(*Store->getRHS(), Context) ||
          (Swap && llvm::is_contained({BO_AddAssign, BO_OrAssign, BO_XorAssign},
                                      Swap->Kind))) &&
         isFresh(*Store->getLHS(), N.Range.Begin);
}

MutantKind Kinds::of(const Change &C) const {
  const MutantKind Kind = Of[C.At->Index];
  return Kind == MutantKind::None && restsOnZeroFill(C) ? MutantKind::ZeroFill
                                                        : Kind;
}

std::optional<Exclusion> Kinds::exclusionOf(const Change &C,
                                            const Choice &Wanted) const {
  if (!Wanted.ExcludedKinds.empty() && Wanted.ExcludedKinds.contains(of(C)))
    return Exclusion::Kind;
  if (Wanted.ExcludedCalls.empty())
    return std::nullopt;
  // A statement or a block that holds only a call is left out with that call.
  const Node *N = C.At;
  while (N->Children.size() == 1 &&
         (!N->Source || N->is<CompoundStmt>() ||
          (N->is<CStyleCastExpr>() && N->Use == Role::Discarded)))
    N = N->Children.front();
  for (; N; N = N->Parent)
    for (const StringRef Name : namesAt(*N))
      for (const std::string &Pattern : Wanted.ExcludedCalls)
        if (fnmatch(Pattern.c_str(), Name.str().c_str(), 0) == 0)
          return Exclusion::Call;
  return std::nullopt;
}

} // namespace fep
