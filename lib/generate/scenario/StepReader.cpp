#include "generate/scenario/StepReader.h"

#include "generate/scenario/Literals.h"
#include "generate/scenario/Ownership.h"
#include "clang/AST/Attr.h"
#include "clang/AST/ExprCXX.h"
#include "clang/AST/StmtCXX.h"
#include <set>

using namespace clang;

namespace fep {

/// The variable that \p Target is, or is a part of.
static const VarDecl *rootOf(const Expr &Target) {
  const Expr *Bare = Target.IgnoreParenImpCasts();
  if (const auto *Member = dyn_cast<MemberExpr>(Bare))
    return Member->isArrow() ? nullptr : rootOf(*Member->getBase());
  if (const auto *Element = dyn_cast<ArraySubscriptExpr>(Bare))
    return Element->getBase()->IgnoreParenImpCasts()->getType()->isArrayType()
               ? rootOf(*Element->getBase())
               : nullptr;
  return variableOf(*Bare);
}

static const BinaryOperator *asAssignment(const Stmt &Node) {
  const auto *Binary = dyn_cast<BinaryOperator>(&Node);
  return Binary && Binary->isAssignmentOp() ? Binary : nullptr;
}

static bool isImpureCall(const Stmt &Node) {
  const FunctionDecl *Callee = calleeOf(Node);
  return isa<CallExpr>(Node) && !(Callee && (Callee->hasAttr<PureAttr>() ||
                                             Callee->hasAttr<ConstAttr>()));
}

/// Whether control can leave \p Node other than at its end.
static bool jumpsOut(const Stmt *Node, bool IsInLoop = false) {
  if (!Node)
    return false;
  if (isa<ReturnStmt, GotoStmt, IndirectGotoStmt, LabelStmt>(Node) ||
      (!IsInLoop && isa<BreakStmt, ContinueStmt>(Node)))
    return true;
  IsInLoop |= isa<ForStmt, WhileStmt, DoStmt, SwitchStmt>(Node);
  return llvm::any_of(Node->children(), [&](const Stmt *Child) {
    return jumpsOut(Child, IsInLoop);
  });
}

namespace {

using Nodes = ArrayRef<const Stmt *>;

class StepReader {
public:
  StepReader(ArrayRef<const FunctionDecl *> Cases, const TestSyntax &Syntax,
             ViewMaker &Views, Scenario &Into)
      : Cases(Cases), Syntax(Syntax), Views(Views), Into(Into) {}

  void readCase(const CompoundStmt &Body) {
    for (const auto [Index, Each] : llvm::enumerate(Body.body())) {
      const size_t First = Into.Steps.size();
      read(*Each);
      if (First == Into.Steps.size() || Into.Steps[First].Is == Step::Block ||
          Into.Steps[First].Is == Step::Loop)
        continue;
      // C89 allows no statement among the declarations.
      const auto Later = llvm::drop_begin(Body.body(), Index + 1);
      const WrittenSpan Span = Syntax.wholeStatement(*Each);
      if (!isa<DeclStmt>(Each))
        Into.Steps[First].PlaceBefore = Span.Begin;
      if (Later.empty() || !isa<DeclStmt>(*Later.begin()))
        Into.Steps.back().PlaceAfter = Span.End;
    }
  }

  bool CallsLibrary = false;

private:
  void read(const Stmt &Node) {
    if (const auto *Label = dyn_cast<LabelStmt>(&Node))
      return read(*Label->getSubStmt());
    if (const auto *Group = dyn_cast<DeclStmt>(&Node))
      return readDeclarations(*Group);
    if (const auto *Block = dyn_cast<CompoundStmt>(&Node);
        Block && Block->getLBracLoc().isFileID())
      return nest(add({Step::Block}, {}), [&] { readBody(Node); });
    if (isa<NullStmt>(Node))
      return;
    if (!Syntax.reports(&Node) && !jumpsOut(&Node))
      return readWhole(Node);
    if (const auto *Call = dyn_cast<CallExpr>(&Node); Call && inlines(*Call))
      return;
    if (readsLoop(Node))
      return;
    const auto *Decision = dyn_cast<IfStmt>(&Node);
    readEffects(Decision && Decision->getIfLoc().isFileID()
                    ? Decision->getCond()
                    : &Node);
  }

  void readBody(const Stmt &Body) {
    if (!isa<CompoundStmt>(Body))
      return read(Body);
    for (const Stmt *Each : Body.children())
      read(*Each);
  }

  void nest(unsigned Outer, llvm::function_ref<void()> Read) {
    Enclosing.push_back(Outer);
    Read();
    Enclosing.pop_back();
    std::erase_if(Declarations,
                  [&](const auto &Entry) { return Entry.second >= Outer; });
    Into.Steps[Outer].End = Into.Steps.size();
  }

  bool isAvailable(Nodes Roots) const {
    bool IsAll = true;
    for (const Stmt *Root : Roots)
      forEachNode(Root, [&](const Stmt &Each) {
        const auto *Name = dyn_cast<DeclRefExpr>(&Each);
        const auto *Variable =
            Name ? dyn_cast<VarDecl>(Name->getDecl()) : nullptr;
        IsAll &=
            !isa<CXXThisExpr>(Each) &&
            (!Variable || !Variable->isLocalVarDeclOrParm() ||
             Declarations.contains(Variable) || declares(Roots, *Variable));
      });
    return IsAll;
  }

  static bool declares(Nodes Roots, const VarDecl &Variable) {
    return llvm::any_of(Roots, [&](const Stmt *Root) {
      return anyNode(Root, [&](const Stmt &Each) {
        const auto *Group = dyn_cast<DeclStmt>(&Each);
        return Group && llvm::is_contained(Group->decls(), &Variable);
      });
    });
  }

  std::optional<unsigned> declarationOf(const VarDecl *Variable) const {
    const auto Found = Declarations.find(Variable);
    return Found == Declarations.end() ? std::nullopt : Found->second;
  }

  /// The variables in scope that a call has given a value, in the order of
  /// their names.
  std::vector<Visible> visible() const {
    std::map<StringRef, std::pair<unsigned, const VarDecl *>> ByName;
    for (const auto &[Each, Declared] : Declarations)
      if (const auto *Variable = dyn_cast<VarDecl>(Each); Variable && Declared)
        ByName[Variable->getName()] = std::max(ByName[Variable->getName()],
                                               std::pair(*Declared, Variable));
    std::vector<Visible> Found;
    for (const auto &[Declared, Variable] : llvm::make_second_range(ByName))
      if (const unsigned Set = LastWrites.contains(Declared)
                                   ? LastWrites.at(Declared)
                                   : Declared;
          Into.Steps[Set].HasCall)
        Found.push_back({Variable->getType(),
                         {Variable->getNameAsString(), Declared, Set}});
    return Found;
  }

  /// Notes in \p Made what \p Root reads and calls. \p Target is a name that it
  /// only assigns to.
  void noteUses(const Stmt *Root, const Expr *Target, Step &Made) {
    forEachNode(Root, [&](const Stmt &Each) {
      Made.HasCall |= isImpureCall(Each);
      if (const FunctionDecl *Callee = calleeOf(Each);
          Callee && Syntax.isOfLibrary(*Callee))
        CallsLibrary = Made.HasCall = true;
      const auto *Name = dyn_cast<DeclRefExpr>(&Each);
      const std::optional<unsigned> Declared =
          Name ? declarationOf(variableOf(*Name)) : std::nullopt;
      if (!Declared)
        return;
      Made.Needs.push_back(*Declared);
      if (Name == Target)
        return;
      Made.Reads.push_back(*Declared);
      if (LastWrites.contains(*Declared))
        Made.Needs.push_back(LastWrites.at(*Declared));
    });
  }

  /// Adds \p Made, whose code is \p Roots, and returns its index.
  unsigned add(Step Made, Nodes Roots) {
    const unsigned Index = Into.Steps.size();
    const BinaryOperator *Assignment =
        Made.Is == Step::Expression ? asAssignment(*Roots.front()) : nullptr;
    const Expr *Target = Assignment && !Assignment->isCompoundAssignmentOp()
                             ? Assignment->getLHS()->IgnoreParens()
                             : nullptr;
    for (const Stmt *Root : Roots)
      noteUses(Root, Target, Made);
    if (Assignment)
      Made.Writes = declarationOf(rootOf(*Assignment->getLHS()));
    if (Made.Writes && isa_and_nonnull<DeclRefExpr>(Target))
      LastWrites[*Made.Writes] = Index;
    if (!Enclosing.empty())
      Made.Needs.push_back(Enclosing.back());
    Made.End = Index + 1;
    Into.Steps.push_back(std::move(Made));
    return Index;
  }

  void look(Look::Time When, std::optional<unsigned> View,
            const VarDecl *Subject = nullptr) {
    const auto Index = static_cast<unsigned>(Into.Steps.size() - 1);
    const std::string Name = Subject ? Subject->getNameAsString() : "";
    const auto IsLoop = [&](unsigned Outer) {
      return Into.Steps[Outer].Is == Step::Loop;
    };
    // One assertion cannot give the values of several trips.
    if (View && llvm::none_of(Enclosing, IsLoop) &&
        Taken.emplace(Index, When, *View, Name).second)
      Into.Looks.push_back({Index, When, *View, Name, declarationOf(Subject)});
  }

  void lookAt(Look::Time When, const VarDecl *Subject) {
    if (Subject && !Syntax.isOfSystem(*Subject))
      look(When, Views.ofVariable(Subject->getType()), Subject);
  }

  /// A pointer is sure to be valid only before a call that takes it. What a
  /// call gets by its address is valid afterwards too.
  void lookAtArguments(const Expr &Value) {
    forEachNode(&Value, [&](const Stmt &Each) {
      const FunctionDecl *Callee = calleeOf(Each);
      if (!Callee)
        return;
      if (Syntax.isOfLibrary(*Callee))
        look(Look::After, Views.ofLibrary());
      for (const Expr *Argument : cast<CallExpr>(Each).arguments()) {
        const auto *Address =
            dyn_cast<UnaryOperator>(Argument->IgnoreParenCasts());
        const VarDecl *Variable = variableOf(*Argument);
        if (Address && Address->getOpcode() == UO_AddrOf)
          lookAt(Look::After, variableOf(*Address->getSubExpr()));
        else if (Variable && Variable->getType()->isArrayType())
          lookAt(Look::After, Variable);
        else if (Variable && Variable->getType()->isPointerType())
          lookAt(Look::Before, Variable);
      }
    });
  }

  void addExpression(const Expr &Value, const WrittenSpan &Span) {
    if (!isAvailable(&Value))
      return;
    const Expr &Bare = *Value.IgnoreParens();
    add({Step::Expression, codeOf(Span, &Value, visible(), Syntax, Into)},
        &Bare);
    Step &Made = Into.Steps.back();
    if (!Made.HasCall)
      return;
    if (const FunctionDecl *Callee = calleeOf(Bare);
        Callee && Callee->getReturnType()->isVoidType()) {
      const auto [First, IsNew] = Settings.try_emplace(Callee, Made.End - 1);
      if (!IsNew && Made.Reads.empty())
        Made.Undoes = First->second;
      else
        First->second = Made.End - 1;
    }
    if (const BinaryOperator *Assignment = asAssignment(Bare))
      lookAt(Look::After, rootOf(*Assignment->getLHS()));
    else if (const FunctionDecl *Callee = calleeOf(Bare);
             Callee && !Syntax.isOfSystem(*Callee))
      lookAtResult(*Callee, Value.getType());
    lookAtArguments(Value);
  }

  /// With other literals, a call that the case expects to fail may succeed.
  void lookAtResult(const FunctionDecl &Callee, QualType Type) {
    Step &Made = Into.Steps.back();
    const size_t Looks = Into.Looks.size();
    const std::string Releaser = releaserFor(Callee, Syntax);
    look(Look::AtResult,
         Releaser.empty() ? Views.ofResult(Type) : Views.ofVariable(Type));
    if (Releaser.empty() || Into.Looks.size() == Looks)
      return;
    Made.Releaser = Releaser;
    Made.ResultDeclarator = Syntax.declarator(Type, ResultName);
  }

  void readWhole(const Stmt &Node) {
    const WrittenSpan Span = Syntax.expanded(Node.getSourceRange());
    const auto *Value = dyn_cast<Expr>(&Node);
    // Such as `(void)unused`, or an `assert` that is switched off.
    if (Value && !Value->HasSideEffects(Syntax.Context))
      return;
    if (Value)
      addExpression(*Value, Span);
    else if (isAvailable(&Node))
      add({Step::Statement,
           codeOf(Syntax.wholeStatement(Node), &Node, visible(), Syntax, Into)},
          &Node);
  }

  /// Adds the calls and assignments that are written within a check.
  void readEffects(const Stmt *Check) {
    std::map<unsigned, std::pair<const Expr *, WrittenSpan>> Effects;
    findEffects(Check, Effects);
    for (const auto &[Value, Span] : llvm::make_second_range(Effects))
      addExpression(*Value, Span);
  }

  /// A macro may repeat its argument, so the effects are known by offset.
  void findEffects(
      const Stmt *Node,
      std::map<unsigned, std::pair<const Expr *, WrittenSpan>> &Effects) const {
    if (!Node || isa<UnaryExprOrTypeTraitExpr>(Node))
      return;
    const FunctionDecl *Callee = calleeOf(*Node);
    const auto *Unary = dyn_cast<UnaryOperator>(Node);
    if (isImpureCall(*Node) || (Callee && Syntax.isOfLibrary(*Callee)) ||
        asAssignment(*Node) || (Unary && Unary->isIncrementDecrementOp()))
      if (const auto Span = Syntax.written(Node->getSourceRange());
          Span && !Syntax.reports(Node)) {
        Effects.try_emplace(Span->Begin, cast<Expr>(Node), *Span);
        return;
      }
    for (const Stmt *Child : Node->children())
      findEffects(Child, Effects);
  }

  bool readsLoop(const Stmt &Node) {
    if (!isa<ForStmt, WhileStmt>(Node))
      return false;
    SmallVector<const Stmt *> Head(Node.children());
    const Stmt &Body = *Head.pop_back_val();
    WrittenSpan Span = Syntax.expanded(Node.getSourceRange());
    Span.End = Syntax.expanded(Body.getSourceRange()).Begin;
    if (Span.End <= Span.Begin)
      return false;
    if (!isAvailable(Head) || llvm::any_of(Head, [&](const Stmt *Part) {
          return Syntax.reports(Part);
        }))
      return true;
    const unsigned Index =
        add({Step::Loop, codeOf(Span, Head, visible(), Syntax, Into)}, Head);
    if (const auto *Group = dyn_cast_or_null<DeclStmt>(Head.front()))
      for (const Decl *Each : Group->decls())
        Declarations[Each] = Index;
    nest(Index, [&] { readBody(Body); });
    return true;
  }

  /// \p Declarator is the declaration up to its `=`.
  void declare(const VarDecl &Variable, std::string Declarator,
               const Expr *Value) {
    Step Made = {Step::Declaration, {{std::move(Declarator)}}};
    Made.Variable = Variable.getNameAsString();
    if (Value) {
      const auto Span = Syntax.written(Value->getSourceRange());
      if (!Span || !isAvailable(Value) || jumpsOut(Value))
        return;
      const bool IsStatic = Variable.isStaticLocal();
      Made.Initializer =
          codeOf(*Span, IsStatic ? nullptr : Value, visible(), Syntax, Into);
      Made.CanSkipInitializer = !IsStatic && !isa<InitListExpr>(Value) &&
                                Variable.getType()->isScalarType();
      const auto *Text = dyn_cast<StringLiteral>(Value->IgnoreParenImpCasts());
      if (Text && Text->isOrdinary() && !IsStatic &&
          Variable.getTypeSourceInfo()->getType()->isIncompleteArrayType() &&
          Variable.getType()->isArrayType()) {
        Made.Initializer = {{"", Into.Literals.size()}};
        Into.Literals.push_back(
            {Literal::Array, static_cast<unsigned>(Into.Steps.size()),
             Syntax.textOf(*Span).str(), Text->getString().str(),
             Syntax.declarator(
                 Syntax.Context.getBaseElementType(Variable.getType()))});
      }
    }
    Declarations[&Variable] = add(std::move(Made), Value);
    if (Value && Into.Steps.back().HasCall) {
      lookAt(Look::After, &Variable);
      lookAtArguments(*Value);
    }
  }

  void readDeclarations(const DeclStmt &Group) {
    if (!llvm::all_of(Group.decls(), llvm::IsaPred<VarDecl>) ||
        Group.getBeginLoc().isMacroID()) {
      if (!Syntax.reports(&Group) && isAvailable(&Group))
        declareWhole(Group);
      return;
    }
    for (const Decl *Each : Group.decls()) {
      const auto &Variable = cast<VarDecl>(*Each);
      if (Variable.getInitStyle() != VarDecl::CInit ||
          Variable.getType()->isVariablyModifiedType())
        return declareWhole(Group);
      declare(Variable,
              (Variable.isStaticLocal() ? "static " : "") +
                  Syntax.declarator(Variable.getTypeSourceInfo()->getType(),
                                    Variable.getName()),
              Variable.getInit());
    }
  }

  /// For a declaration that cannot be taken apart, such as that of a type.
  void declareWhole(const DeclStmt &Group) {
    if (!isAvailable(&Group))
      return;
    const StringRef Text = Syntax.textOf(Syntax.wholeStatement(Group));
    const unsigned Index =
        add({Step::Declaration, {{Text.rtrim(';').str()}}}, &Group);
    for (const Decl *Each : Group.decls())
      Declarations[Each] = Index;
  }

  /// Whether a parameter's new declaration would hide a name in \p Call.
  static bool hidesArgument(const CallExpr &Call, const FunctionDecl &Helper) {
    return llvm::any_of(
        llvm::zip(Helper.parameters(), Call.arguments()),
        [&](const auto &Pair) {
          return !isPassedOn(*std::get<0>(Pair), *std::get<1>(Pair)) &&
                 anyNode(&Call, [&](const Stmt &Each) {
                   const auto *Name = dyn_cast<DeclRefExpr>(&Each);
                   return Name && Name->getDecl()->getDeclName() ==
                                      std::get<0>(Pair)->getDeclName();
                 });
        });
  }

  /// Whether \p Argument is a variable that has the name of \p Parameter.
  static bool isPassedOn(const ParmVarDecl &Parameter, const Expr &Argument) {
    const VarDecl *Variable = variableOf(Argument);
    return Variable && Variable->getDeclName() == Parameter.getDeclName();
  }

  bool inlines(const CallExpr &Call) {
    constexpr size_t MostDepth = 4, MostSteps = 2000;
    const FunctionDecl *Callee = Call.getDirectCallee();
    const CompoundStmt *Body = Callee ? Syntax.testBodyOf(*Callee) : nullptr;
    if (!Body)
      return false;
    const FunctionDecl &Helper = *Callee->getDefinition();
    if (Helper.isVariadic() || Helper.getNumParams() != Call.getNumArgs() ||
        llvm::is_contained(Cases, &Helper) || Enclosing.size() >= MostDepth ||
        Into.Steps.size() > MostSteps || hidesArgument(Call, Helper))
      return false;
    const auto Outer = Declarations;
    nest(add({Step::Block}, {}), [&] {
      for (const auto [Parameter, Argument] :
           llvm::zip(Helper.parameters(), Call.arguments()))
        if (isPassedOn(*Parameter, *Argument))
          aliasParameter(*Parameter, *variableOf(*Argument));
        else
          declare(*Parameter,
                  Syntax.declarator(Parameter->getType(), Parameter->getName()),
                  Argument);
      readBody(*Body);
    });
    Declarations = Outer;
    return true;
  }

  void aliasParameter(const ParmVarDecl &Parameter, const VarDecl &Variable) {
    if (Declarations.contains(&Variable) || !Variable.isLocalVarDeclOrParm())
      Declarations[&Parameter] = declarationOf(&Variable);
  }

  const ArrayRef<const FunctionDecl *> Cases;
  const TestSyntax &Syntax;
  ViewMaker &Views;
  Scenario &Into;
  /// The blocks and loops around the next step.
  std::vector<unsigned> Enclosing;
  /// The step that declares each local variable. A parameter that stands for a
  /// global variable has none.
  std::map<const Decl *, std::optional<unsigned>> Declarations;
  /// By the step that declares the variable.
  std::map<unsigned, unsigned> LastWrites;
  /// For each function with no result, its last call that undoes no other.
  std::map<const FunctionDecl *, unsigned> Settings;
  std::set<std::tuple<unsigned, Look::Time, unsigned, std::string>> Taken;
};

} // namespace

bool readSteps(const FunctionDecl &Case, ArrayRef<const FunctionDecl *> Cases,
               const TestSyntax &Syntax, ViewMaker &Views, Scenario &Into) {
  StepReader Reader(Cases, Syntax, Views, Into);
  Reader.readCase(*Syntax.testBodyOf(Case));
  return Reader.CallsLibrary;
}

} // namespace fep
