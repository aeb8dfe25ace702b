#include "mutate/syntax/Syntax.h"

#include "mutate/syntax/DeadCode.h"
#include "mutate/syntax/Jumps.h"
#include "mutate/syntax/Omissions.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/Attr.h"
#include "clang/Basic/Builtins.h"

using namespace clang;

namespace fep {

static bool convertsToNull(const Expr *E) {
  for (E = E->IgnoreParens(); const auto *Cast = dyn_cast<CastExpr>(E);
       E = Cast->getSubExpr()->IgnoreParens()) {
    if (Cast->getCastKind() == CK_NullToPointer)
      return true;
    if (isa<ExplicitCastExpr>(Cast))
      break;
  }
  return false;
}

bool Node::isNullPointer() const { return convertsToNull(Whole); }

const Node *Node::child(const Stmt *Child) const {
  for (const Node *N : Children)
    if (Child && (N->Whole == Child || N->Source == Child))
      return N;
  return nullptr;
}

template <typename... Ts> static const Stmt *conditionOf(const Node &N) {
  const Stmt *Condition = nullptr;
  ((Condition = N.is<Ts>() ? N.as<Ts>()->getCond() : Condition), ...);
  return Condition;
}

const Node *Node::condition() const {
  return child(conditionOf<IfStmt, WhileStmt, DoStmt, ForStmt, SwitchStmt,
                           ConditionalOperator>(*this));
}

bool isLoop(const Node &N) { return N.is<WhileStmt, DoStmt, ForStmt>(); }

const Node *Node::body() const {
  // The body is the last child that is a statement. The only other such child
  // is the declaration in a `for`, which comes first.
  for (const Node *Child : llvm::reverse(Children))
    if (!Child->isExpression())
      return isLoop(*this) && !Child->is<DeclStmt>() ? Child : nullptr;
  return nullptr;
}

bool isUnary(const Node &N, UnaryOperatorKind Opcode) {
  return N.is<UnaryOperator>() && N.as<UnaryOperator>()->getOpcode() == Opcode;
}

bool opensDefinition(const Tokens &Stream, unsigned Index) {
  return Stream[Index].Kind == tok::l_brace &&
         (Stream[Index - 1].Kind == tok::kw_enum ||
          (Stream[Index - 1].Kind == tok::identifier &&
           llvm::is_contained({tok::kw_struct, tok::kw_union, tok::kw_enum},
                              Stream[Index - 2].Kind)));
}

namespace {

class Reader {
public:
  /// \p Evaluated holds the tokens that name a variable at run time, if known.
  Reader(Function &F, const Tokens &Stream,
         const llvm::DenseSet<unsigned> *Evaluated)
      : F(F), Stream(Stream), Context(F.Declaration->getASTContext()),
        Evaluated(Evaluated) {}

  void read() {
    for (const ParmVarDecl *Parameter : F.Declaration->parameters())
      declare(Parameter);
    statement(F.Declaration->getBody(), nullptr);
  }

private:
  void declare(const NamedDecl *Name) {
    if (Name->getIdentifier())
      Names = &F.Scopes.emplace_back(Scope{Name, Names});
  }

  Node &add(const Stmt *Source, Role Use, TokenRange Range, Node *Parent) {
    Node &N = F.Nodes.emplace_back();
    N.Source = Source;
    N.Use = Use;
    N.Range = Range;
    N.Parent = Parent;
    N.Names = Names;
    N.Index = F.Nodes.size() - 1;
    if (Parent)
      Parent->Children.push_back(&N);
    return N;
  }

  void statement(const Stmt *S, Node *Parent, Role Use = Role::Statement) {
    // A loop's `#pragma` must stay before a loop, so the loop is not replaced.
    if (const auto *Hinted = dyn_cast_or_null<AttributedStmt>(S);
        Hinted && isa<LoopHintAttr>(Hinted->getAttrs().front()))
      return statement(Hinted->getSubStmt(), Parent, Role::Structure);
    const auto Range = S ? rangeOfStatement(S) : std::nullopt;
    // Clang makes up an empty statement for a label that ends its block.
    if (!Range || (isa<NullStmt>(S) && Stream[Range->Begin].Kind != tok::semi))
      return;
    if (const auto *E = dyn_cast<Expr>(S)) {
      if (Parent->is<CompoundStmt>() && declaresForBlock(*Range)) {
        F.Omissions.emplace_back(Range->Begin, "it defines a type");
        add(nullptr, Role::Structure, *Range, Parent);
        return;
      }
      expression(E, Role::Discarded, add(nullptr, Use, *Range, Parent));
      return;
    }
    if (isa<DeclStmt, LabelStmt, SwitchCase, AttributedStmt>(S))
      Use = Role::Structure;
    Node &N = add(S, Use, *Range, Parent);
    const Scope *Outer = Names;
    parts(N);
    N.NamesAtEnd = Names;
    if (isa<CompoundStmt, ForStmt>(S))
      Names = Outer;
  }

  /// Whether an expression statement defines a name for the rest of its block.
  /// In `n = sizeof(enum { Z });`, the braces of a guard would hide `Z`.
  bool declaresForBlock(TokenRange Statement) const {
    int Depth = 0;
    for (unsigned I = Statement.Begin; I < Statement.End; ++I) {
      if (Depth == 0 && opensDefinition(Stream, I))
        return true;
      Depth += Stream[I].Kind == tok::l_brace ? 1 : 0;
      Depth -= Stream[I].Kind == tok::r_brace ? 1 : 0;
    }
    return false;
  }

  /// Clang's range ends before a statement's semicolon.
  std::optional<TokenRange> rangeOfStatement(const Stmt *S) const {
    auto Range = Stream.rangeOf(S->getSourceRange());
    const Stmt *Last = S;
    while (const Stmt *Inner = trailingStatement(Last))
      Last = Inner;
    if (Range && !isa<CompoundStmt, DeclStmt, NullStmt>(Last) &&
        Range->End < Stream.size() && Stream[Range->End].Kind == tok::semi)
      ++Range->End;
    return Range;
  }

  static const Stmt *trailingStatement(const Stmt *S) {
    if (!isa<IfStmt, WhileStmt, ForStmt, SwitchStmt, LabelStmt, SwitchCase,
             AttributedStmt>(S))
      return nullptr;
    if (const auto *Case = dyn_cast<SwitchCase>(S))
      return Case->getSubStmt();
    return SmallVector<const Stmt *>(S->children()).back();
  }

  /// Whether \p N branches on a condition that must stay constant for the
  /// program to link. If so, notes the omission.
  bool mustFold(const Node &N) {
    const NamedDecl *Name = undefinedNameBehind(*N.Source, Context);
    if (Name)
      F.Omissions.emplace_back(
          N.Range.Begin, "a constant condition skips a use of '" +
                             Name->getName().str() + "', which may not link");
    return Name;
  }

  void parts(Node &N) {
    const bool Folds = mustFold(N);
    // Leave out the skipped part. If the schema put a label there, the compiler
    // would have to keep that code.
    const auto Live = [&](const Stmt *S) {
      return Folds && S == skippedPart(*N.Source, Context) ? nullptr : S;
    };
    if (const auto *Block = N.as<CompoundStmt>()) {
      for (const Stmt *S : Block->body())
        statement(S, &N);
    } else if (const auto *If = N.as<IfStmt>()) {
      expression(Folds ? nullptr : If->getCond(), Role::Truth, N);
      statement(Live(If->getThen()), &N);
      statement(Live(If->getElse()), &N);
    } else if (const auto *While = N.as<WhileStmt>()) {
      expression(Folds ? nullptr : While->getCond(), Role::Truth, N);
      statement(Live(While->getBody()), &N);
    } else if (const auto *Do = N.as<DoStmt>()) {
      statement(Do->getBody(), &N);
      expression(Do->getCond(), Role::Truth, N);
    } else if (const auto *For = N.as<ForStmt>()) {
      loopParts(*For, N);
    } else if (const auto *Switch = N.as<SwitchStmt>(); Switch && !Folds) {
      expression(Switch->getCond(), Role::Fixed, N);
      const Stmt *Body = Switch->getBody();
      statement(Body, &N,
                isa<CompoundStmt>(Body) ? Role::Structure : Role::Statement);
    } else if (N.is<LabelStmt, SwitchCase>()) {
      statement(trailingStatement(N.Source), &N);
    } else if (const auto *Return = N.as<ReturnStmt>()) {
      expression(Return->getRetValue(), Role::Converted, N);
    } else if (const auto *Declarations = N.as<DeclStmt>()) {
      for (const Decl *D : Declarations->decls())
        declaration(D, N);
    }
  }

  void loopParts(const ForStmt &For, Node &N) {
    if (const auto *Start = dyn_cast_or_null<Expr>(For.getInit()))
      expression(Start, Role::Discarded, N);
    else
      statement(For.getInit(), &N);
    expression(For.getCond(), Role::Truth, N);
    expression(For.getInc(), Role::Discarded, N);
    statement(For.getBody(), &N);
  }

  void declaration(const Decl *D, Node &Parent) {
    if (const auto *Enumeration = dyn_cast<EnumDecl>(D))
      for (const EnumConstantDecl *Enumerator : Enumeration->enumerators())
        declare(Enumerator);
    if (!isa<VarDecl, TypedefDecl, FunctionDecl, TagDecl>(D))
      return;
    declare(cast<NamedDecl>(D));
    const auto *Variable = dyn_cast<VarDecl>(D);
    if (Variable && Variable->hasLocalStorage() && Variable->hasInit() &&
        !Variable->isConstexpr() && !mayBeFolded(*Variable))
      initializer(Variable->getInit(),
                  Variable->getType()->getContainedAutoType() ? Role::Fixed
                                                              : Role::Converted,
                  Parent);
  }

  /// Whether the variable's initializer must be left alone. Clang folds a
  /// `const` variable into array lengths, case values and static initializers,
  /// where no other value can be tried at run time.
  bool mayBeFolded(const VarDecl &Variable) const {
    const auto Body =
        Stream.rangeOf(F.Declaration->getBody()->getSourceRange());
    const auto Name = Stream.indexOf(Variable.getLocation());
    if (!Evaluated || !Variable.getType().isConstant(Context) || !Body ||
        !Name || !Variable.getInit()->isEvaluatable(Context))
      return false;
    for (unsigned I = *Name + 1; I < Body->End; ++I)
      if (Stream[I].Text == Variable.getName() && !Evaluated->contains(I))
        return true;
    return false;
  }

  void initializer(const Expr *Initial, Role Use, Node &Parent) {
    SmallVector<const Expr *> Elements;
    flatten(Initial, Elements);
    llvm::stable_sort(Elements, [&](const Expr *A, const Expr *B) {
      return Stream.indexOf(A->getBeginLoc()) <
             Stream.indexOf(B->getBeginLoc());
    });
    // `[1 ... 4] = x` shares one expression among its elements.
    for (const auto [I, Element] : llvm::enumerate(Elements)) {
      const auto IsShared = [&, Element = Element](size_t Other) {
        return Other < Elements.size() &&
               Elements[Other]->getBeginLoc() == Element->getBeginLoc();
      };
      if (!IsShared(I - 1) && !IsShared(I + 1))
        expression(Element, Use, Parent);
    }
  }

  static void flatten(const Expr *E, SmallVectorImpl<const Expr *> &Elements) {
    if (const auto *List = dyn_cast_or_null<InitListExpr>(E))
      for (const Expr *Element : List->inits())
        flatten(Element, Elements);
    else if (E && !isa<DesignatedInitUpdateExpr>(E))
      Elements.push_back(E);
  }

  static Role refine(Role Use, const Expr &Whole, const Expr &Bare) {
    const QualType To = Whole.getType().getAtomicUnqualifiedType();
    if (To->isVoidType())
      return Role::Discarded;
    if (Use != Role::Converted)
      return Use;
    if (To->isBooleanType())
      return Role::Truth;
    return Bare.getType()->isArithmeticType() && !To->isRealType() ? Role::Fixed
                                                                   : Use;
  }

  void expression(const Expr *Whole, Role Use, Node &Parent) {
    if (!Whole)
      return;
    const Expr *Bare = Whole->IgnoreParenImpCasts();
    const auto Range = Stream.rangeOf(Bare->getSourceRange());
    const unsigned First = Parent.Children.empty()
                               ? Parent.Range.Begin
                               : Parent.Children.back()->Range.End;
    if (!Range || !TokenRange{First, Parent.Range.End}.contains(*Range))
      return;
    Node &N = add(Bare, refine(Use, *Whole, *Bare), *Range, &Parent);
    N.Whole = Whole;
    if (!N.isNullPointer() && !mustFold(N))
      operands(N);
  }

  void operands(Node &N) {
    if (const auto *Binary = N.as<BinaryOperator>()) {
      binaryOperands(*Binary, N);
    } else if (const auto *Unary = N.as<UnaryOperator>()) {
      const bool IsComplexPart =
          Unary->getOpcode() == UO_Real || Unary->getOpcode() == UO_Imag;
      if (!IsComplexPart)
        expression(Unary->getSubExpr(),
                   isUnary(N, UO_LNot) ? Role::Truth : Role::Operand, N);
    } else if (const auto *Choice = N.as<ConditionalOperator>()) {
      const Role Arm =
          Choice->getType()->isRealType() ? Role::Operand : Role::Fixed;
      expression(Choice->getCond(), Role::Truth, N);
      expression(Choice->getTrueExpr(), Arm, N);
      expression(Choice->getFalseExpr(), Arm, N);
    } else if (const auto *Elvis = N.as<BinaryConditionalOperator>()) {
      expression(Elvis->getCommon(), Role::Fixed, N);
      expression(Elvis->getFalseExpr(), Role::Fixed, N);
    } else if (const auto *Subscript = N.as<ArraySubscriptExpr>()) {
      expression(Subscript->getLHS(), Role::Operand, N);
      expression(Subscript->getRHS(), Role::Operand, N);
    } else if (const auto *Member = N.as<MemberExpr>()) {
      expression(Member->getBase(), Role::Operand, N);
    } else if (const auto *Cast = N.as<CStyleCastExpr>()) {
      expression(Cast->getSubExpr(), castOperandRole(*Cast), N);
    } else if (const auto *Call = N.as<CallExpr>()) {
      arguments(*Call, N);
    } else if (const auto *Literal = N.as<CompoundLiteralExpr>()) {
      initializer(Literal->getInitializer(), Role::Converted, N);
    } else if (const auto *Statements = N.as<StmtExpr>()) {
      statementExpression(*Statements->getSubStmt(), N);
    }
  }

  static Role castOperandRole(const CStyleCastExpr &Cast) {
    if (Cast.getType()->isVoidType())
      return Role::Discarded;
    return Cast.getType()->isScalarType() ? Role::Operand : Role::Fixed;
  }

  void binaryOperands(const BinaryOperator &Op, Node &N) {
    Role Left = Role::Operand;
    Role Right = Role::Operand;
    if (Op.getType()->isVectorType() || Op.getType()->isComplexType()) {
      Left = Right = Role::Fixed;
    } else if (Op.isLogicalOp()) {
      Left = Right = Role::Truth;
    } else if (Op.getOpcode() == BO_Assign) {
      Right = Role::Converted;
    } else if (Op.isCommaOp()) {
      Left = Role::Discarded;
      if (N.Use == Role::Discarded || N.Use == Role::Fixed)
        Right = N.Use;
    }
    expression(Op.getLHS(), Left, N);
    expression(Op.getRHS(), Right, N);
  }

  void arguments(const CallExpr &Call, Node &N) {
    const Builtin::Context &Builtins = Context.BuiltinInfo;
    const unsigned Id = Call.getBuiltinCallee();
    const bool IsIntrinsic =
        Id && !Builtins.isPredefinedLibFunction(Id) &&
        (!Builtins.isLibFunction(Id) || Builtins.hasCustomTypechecking(Id));
    if (Call.isUnevaluatedBuiltinCall(Context) ||
        Id == Builtin::BI__builtin_va_start ||
        Id == Builtin::BI__builtin_assume)
      return;
    if (!Call.getDirectCallee())
      expression(Call.getCallee(), Role::Fixed, N);
    const QualType Callee = Call.getCallee()->getType()->getPointeeType();
    const auto *Prototype =
        Callee.isNull() ? nullptr : Callee->getAs<FunctionProtoType>();
    for (unsigned I = 0; I < Call.getNumArgs(); ++I) {
      const Expr *Argument = Call.getArg(I);
      if (IsIntrinsic && Argument->isEvaluatable(Context))
        continue; // The builtin may need this argument as a constant.
      Role Use = Prototype && I < Prototype->getNumParams() ? Role::Converted
                                                            : Role::Argument;
      if (IsIntrinsic || (Id && Builtins.hasCustomTypechecking(Id)))
        Use = Role::Fixed;
      expression(Argument, Use, N);
    }
  }

  /// The last expression gives the value, so it is not a statement that can be
  /// replaced.
  void statementExpression(const CompoundStmt &Body, Node &Parent) {
    const auto Range = Stream.rangeOf(Body.getSourceRange());
    if (!Range)
      return;
    Node &N = add(&Body, Role::Structure, *Range, &Parent);
    const Scope *Outer = Names;
    const Stmt *Last = nullptr;
    for (const Stmt *S : Body.body())
      if (!isa<NullStmt>(S))
        Last = S;
    for (const Stmt *S : Body.body()) {
      const auto *Value = dyn_cast<ValueStmt>(S);
      if (S == Last && Value && Value->getExprStmt()) {
        expression(Value->getExprStmt(), Role::Fixed, N);
        break; // Only semicolons can follow.
      }
      statement(S, &N);
    }
    Names = Outer;
  }

  Function &F;
  const Tokens &Stream;
  const ASTContext &Context;
  const llvm::DenseSet<unsigned> *Evaluated;
  const Scope *Names = nullptr;
};

} // namespace

std::unique_ptr<Function> readFunction(const FunctionDecl &Declaration,
                                       const Tokens &Stream) {
  // Leaving out one initializer may force other constants to be folded too, so
  // read the function again until nothing changes.
  std::optional<llvm::DenseSet<unsigned>> Evaluated;
  for (;;) {
    auto F = std::make_unique<Function>();
    F->Declaration = &Declaration;
    Reader(*F, Stream, Evaluated ? &*Evaluated : nullptr).read();
    llvm::DenseSet<unsigned> Names;
    for (const Node &N : F->Nodes)
      if (N.is<DeclRefExpr>())
        Names.insert(N.Range.Begin);
    if (F->Nodes.empty())
      return nullptr;
    if (Evaluated == Names) {
      findJumps(*F, Stream);
      findOmissions(*F, Stream);
      return F;
    }
    Evaluated = std::move(Names);
  }
}

bool definesSomething(const Node &N, const Tokens &Stream) {
  const auto IsTag = [&](unsigned I) {
    return llvm::is_contained({tok::kw_struct, tok::kw_union, tok::kw_enum},
                              Stream[I].Kind);
  };
  for (unsigned I = N.Range.Begin; I < N.Range.End; ++I) {
    const tok::TokenKind Before = Stream[I - 1].Kind;
    const bool StartsStatement =
        llvm::is_contained({tok::semi, tok::l_brace, tok::r_brace}, Before);
    if (Stream[I].Kind == tok::kw_static ||
        (Stream[I].Kind == tok::l_brace &&
         (IsTag(I - 1) || (Before == tok::identifier && IsTag(I - 2)))) ||
        (StartsStatement && Stream[I].Kind == tok::identifier &&
         Stream[I + 1].Kind == tok::colon))
      return true;
  }
  return false;
}

} // namespace fep
