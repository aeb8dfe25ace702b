#include "seeding/Slips.h"

#include "generate/scenario/TestSyntax.h"
#include "llvm/ADT/MapVector.h"
#include <fmt/core.h>
#include <map>

using namespace clang;

namespace fep {
namespace {

constexpr const char *Variables = SlipKinds[0], *Operators = SlipKinds[1],
                     *Parentheses = SlipKinds[2], *Deletion = SlipKinds[3];

/// The operators that a programmer might write for \p Own, with itself.
std::vector<BinaryOperatorKind> familyOf(const BinaryOperator &Own) {
  if (Own.isComparisonOp())
    return {BO_LT, BO_GT, BO_LE, BO_GE, BO_EQ, BO_NE};
  if (Own.isLogicalOp())
    return {BO_LAnd, BO_LOr};
  if (Own.isAdditiveOp() || Own.isMultiplicativeOp())
    return {BO_Add, BO_Sub, BO_Mul, BO_Div};
  if (Own.isBitwiseOp())
    return {BO_And, BO_Or, BO_Xor};
  return {};
}

bool areCompared(const Stmt &Within, const VarDecl *Left,
                 const VarDecl *Right) {
  return anyNode(&Within, [&](const Stmt &Part) {
    const auto *Op = dyn_cast<BinaryOperator>(&Part);
    return Op && Op->isComparisonOp() && variableOf(*Op->getLHS()) == Left &&
           variableOf(*Op->getRHS()) == Right;
  });
}

class SlipFinder {
public:
  SlipFinder(const Program &Subject, const std::string &File,
             const TestSyntax &Syntax, Dice &Random, std::vector<Mutant> &Found)
      : Subject(Subject), Syntax(Syntax), Random(Random), Found(Found) {
    for (const auto &[Index, Each] : llvm::enumerate(Subject.statements()))
      if (Each.Where.File == File)
        Statements.try_emplace({Each.Where.Line, Each.Where.Column}, Index);
  }

  void walk(const Stmt *Node) {
    if (!Node)
      return;
    if (const std::optional<unsigned> Own = statementAt(*Node)) {
      Owner = *Own;
      transposeVariables(*Node);
      changeOperators(*Node);
      forEachNode(Node, [&](const Stmt &Part) {
        moveParentheses(Part, /*IsWhole=*/&Part == Node);
      });
      return;
    }
    if (const auto *If = dyn_cast<IfStmt>(Node); If && !If->getElse())
      remove(If->getCond(), {If->getIfLoc(), If->getRParenLoc()});
    if (const auto *Loop = dyn_cast<ForStmt>(Node))
      for (const Expr *Clause :
           {dyn_cast_or_null<Expr>(Loop->getInit()), Loop->getInc()})
        if (Clause)
          remove(Clause, Clause->getSourceRange());
    for (const Stmt *Child : Node->children())
      walk(Child);
  }

private:
  using Replacement = std::pair<SourceRange, std::string>;

  std::optional<unsigned> statementAt(const Stmt &Node) const {
    const SourceLocation Start =
        Syntax.Sources.getExpansionLoc(Node.getBeginLoc());
    const auto Own =
        Statements.find({Syntax.Sources.getSpellingLineNumber(Start),
                         Syntax.Sources.getSpellingColumnNumber(Start)});
    if (Own == Statements.end() || !Syntax.Sources.isWrittenInMainFile(Start))
      return std::nullopt;
    return Own->second;
  }

  void add(const char *Kind, ArrayRef<Replacement> Changes) {
    const Component &Own = Subject.statements()[Owner];
    Mutant Made = {fmt::format("{:016x}", Found.size()),
                   Kind,
                   Own.Where,
                   Own.Function,
                   Own.Text,
                   "",
                   Owner,
                   {}};
    for (const auto &[Range, Text] : Changes) {
      const std::optional<WrittenSpan> Span = Syntax.written(Range);
      if (!Span || Span->File != Syntax.Sources.getMainFileID())
        return;
      Made.Edits.push_back({Span->Begin, Span->End - Span->Begin, Text});
    }
    // A macro may use one argument several times.
    std::ranges::sort(Made.Edits, {}, &TextEdit::Offset);
    if (std::ranges::adjacent_find(Made.Edits, {}, &TextEdit::Offset) ==
        Made.Edits.end())
      Found.push_back(std::move(Made));
  }

  void remove(const Expr *Clause, SourceRange Range) {
    if (const std::optional<unsigned> Own = statementAt(*Clause)) {
      Owner = *Own;
      add(Deletion, {{Range, ""}});
    }
  }

  void transposeVariables(const Stmt &Statement) {
    constexpr size_t MostVariables = 8;
    llvm::MapVector<const VarDecl *, std::vector<SourceRange>> Uses;
    forEachNode(&Statement, [&](const Stmt &Part) {
      if (const auto *Name = dyn_cast<DeclRefExpr>(&Part);
          Name && isa<VarDecl>(Name->getDecl()))
        Uses[cast<VarDecl>(Name->getDecl())].push_back(Name->getSourceRange());
    });
    const auto Some = Uses.takeVector();
    for (size_t Second = 1; Second < std::min(Some.size(), MostVariables);
         ++Second)
      for (const auto &[One, Places] : ArrayRef(Some).take_front(Second)) {
        const auto &[Other, OtherPlaces] = Some[Second];
        // `b < a` is the mutant `a > b`, though it may compile otherwise.
        const bool IsMutant = Places.size() + OtherPlaces.size() == 2 &&
                              areCompared(Statement, One, Other);
        if (IsMutant ||
            !Syntax.Context.hasSameType(One->getType(), Other->getType()))
          continue;
        std::vector<Replacement> Changes;
        for (const SourceRange Place : Places)
          Changes.emplace_back(Place, Other->getName());
        for (const SourceRange Place : OtherPlaces)
          Changes.emplace_back(Place, One->getName());
        add(Variables, Changes);
      }
  }

  void changeOperators(const Stmt &Statement) {
    std::vector<const BinaryOperator *> All;
    forEachNode(&Statement, [&](const Stmt &Part) {
      if (const auto *Op = dyn_cast<BinaryOperator>(&Part);
          Op && !familyOf(*Op).empty())
        All.push_back(Op);
    });
    const auto Changed = [&](const BinaryOperator *Op) {
      std::vector<BinaryOperatorKind> Others = familyOf(*Op);
      llvm::erase(Others, Op->getOpcode());
      return Replacement(Op->getOperatorLoc(),
                         BinaryOperator::getOpcodeStr(Random.among(Others)));
    };
    for (size_t Second = 1; Second < All.size(); ++Second)
      add(Operators,
          {Changed(All[Random.below(Second)]), Changed(All[Second])});
  }

  /// \p Operand as it is written, in parentheses where it may need them beside
  /// \p Moved. It is empty within a macro's body.
  std::string textOf(const Expr *Operand, const BinaryOperator &Moved) const {
    const std::optional<WrittenSpan> Span =
        Syntax.written(Operand->getSourceRange());
    if (!Span)
      return "";
    const auto *Own = dyn_cast<BinaryOperator>(Operand->IgnoreImpCasts());
    const std::string Text = Syntax.textOf(*Span).str();
    return Own && (Own->isLogicalOp() || !Moved.isLogicalOp())
               ? "(" + Text + ")"
               : Text;
  }

  /// Turns `(a + b) * c` into `a + (b * c)`, and the other way round.
  void moveParentheses(const Stmt &Node, bool IsWhole) {
    const auto *Outer = dyn_cast<BinaryOperator>(&Node);
    if (!Outer || familyOf(*Outer).empty())
      return;
    for (const Expr *Side : {Outer->getLHS(), Outer->getRHS()}) {
      const auto *Inner = dyn_cast<BinaryOperator>(Side->IgnoreParenImpCasts());
      // Nobody writes `a < (b && c)` by mistake.
      if (!Inner || familyOf(*Inner).empty() || Inner->isComparisonOp() ||
          Outer->isComparisonOp() ||
          Inner->isLogicalOp() != Outer->isLogicalOp())
        continue;
      const bool IsLeft = Side == Outer->getLHS();
      const BinaryOperator &First = IsLeft ? *Inner : *Outer,
                           &Second = IsLeft ? *Outer : *Inner;
      const std::array Parts = {
          textOf(First.getLHS(), First),
          textOf(IsLeft ? Inner->getRHS() : Inner->getLHS(), First),
          textOf(Second.getRHS(), First)};
      const std::string Text = fmt::format(
          fmt::runtime(IsLeft ? "{} {} ({} {} {})" : "({} {} {}) {} {}"),
          Parts[0], First.getOpcodeStr().str(), Parts[1],
          Second.getOpcodeStr().str(), Parts[2]);
      if (!llvm::is_contained(Parts, ""))
        add(Parentheses,
            {{Outer->getSourceRange(), IsWhole ? Text : "(" + Text + ")"}});
    }
  }

  const Program &Subject;
  const TestSyntax &Syntax;
  Dice &Random;
  std::vector<Mutant> &Found;
  /// By their lines and columns.
  std::map<std::pair<unsigned, unsigned>, unsigned> Statements;
  unsigned Owner = 0;
};

} // namespace

std::vector<Mutant> findSlips(const Program &Subject, Dice &Random) {
  std::vector<Mutant> Found;
  llvm::StringSet<> Read;
  for (const Compilation &Command : Subject.Compilations) {
    const SourceFile *File = Subject.file(Command.File);
    if (!File || !Read.insert(Command.File).second)
      continue;
    IgnoringDiagConsumer Silent;
    const std::unique_ptr<ASTUnit> Parsed =
        parseTest(Command, File->Text, Silent);
    if (!Parsed)
      continue;
    const TestSyntax Syntax(Parsed->getASTContext(), Read);
    SlipFinder Finder(Subject, Command.File, Syntax, Random, Found);
    for (const FunctionDecl *Each : Syntax.Functions)
      if (Each->doesThisDeclarationHaveABody())
        Finder.walk(Each->getBody());
  }
  return Found;
}

} // namespace fep
