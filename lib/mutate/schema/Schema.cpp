#include "mutate/schema/Schema.h"

#include "contract/Markers.h"
#include "contract/TablesFile.h"
#include "mutate/schema/TokenWriter.h"
#include "mutate/syntax/Jumps.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/Attr.h"
#include "clang/AST/TypeLoc.h"
#include <fmt/core.h>

using namespace clang;

namespace fep {
namespace {

std::string call(StringRef Marker, unsigned Number) {
  return fmt::format("{}({})", Marker.data(), Number);
}

class FunctionPrinter {
public:
  FunctionPrinter(const FunctionSchema &Schema, TokenWriter &Out)
      : Schema(Schema), Division(Schema.Division),
        Context(Schema.F->Declaration->getASTContext()), Out(Out) {}

  void print() {
    Out << "{" << call(marker::Function, Schema.Latch) << ";";
    if (const Node &Body = Schema.F->body(); Schema.IsUncalled) {
      Out << probe(Body, ";") << Body.Range << "}";
      return;
    }
    if (llvm::any_of(Schema.Sites, [](const Guards &G) {
          return !G.at(Hook::Before).Sites.empty();
        }))
      Out << "int" << TripCounter << ";";
    if (Schema.Calls && !Schema.Calls->of(*Schema.F->Declaration).empty())
      Out << TokenTaking;
    statement(Schema.F->body());
    Out << "}";
  }

private:
  const Guards &guards(const Node &N) const { return Schema.Sites[N.Index]; }

  /// `probe`, `recording` and `before` return code that ends with \p Separator,
  /// or "" if there is nothing to run.
  std::string probe(const Node &N, StringRef Separator) const {
    const auto Probe = Schema.Parts.probe(N);
    return Probe ? call(marker::Probe, *Probe) + Separator.str() : "";
  }
  std::string recording(const Node &N, Spot Where, StringRef Separator) const {
    const auto Code = Schema.Recording.find({N.Index, Where});
    return Code == Schema.Recording.end() ? "" : Code->second + Separator.str();
  }
  std::string before(const Node &N, StringRef Separator) const {
    return probe(N, Separator) + recording(N, Spot::Before, Separator);
  }

  /// Prints the tokens of \p N, and has \p Print print its children.
  void parts(const Node &N, llvm::function_ref<void(const Node &)> Print) {
    unsigned Next = N.Range.Begin;
    for (const Node *Child : N.Children) {
      Out << TokenRange{Next, Child->Range.Begin};
      Print(*Child);
      Next = Child->Range.End;
    }
    if (N.is<CompoundStmt>()) {
      Out << TokenRange{Next, N.Range.End - 1};
      hook(N, Hook::After);
      Next = N.Range.End - 1;
    }
    Out << TokenRange{Next, N.Range.End};
  }

  void parts(const Node &N) {
    const CallSite *Tied = Schema.Calls ? Schema.Calls->at(N) : nullptr;
    const bool SetsTokenFirst = Tied && !Tied->LastCalling;
    Out << (SetsTokenFirst ? "(" + Tied->setting() + "," : "");
    parts(N, [&](const Node &Child) {
      if (Tied && Tied->LastCalling && &Child == N.child(Tied->LastCalling))
        return holding(
            Child, [&] { probed(Child, [&] { expression(Child); }); },
            Tied->setting() + ";");
      if (Child.isExpression())
        return probed(Child, [&] { expression(Child); });
      const std::string NoCase = recording(N, Spot::NoCase, ";");
      if (!NoCase.empty())
        Out << "{ default:" << NoCase << "break;";
      statement(Child);
      Out << (NoCase.empty() ? "" : "}");
    });
    Out << (SetsTokenFirst ? ")" : "");
  }

  void visit(const GatedSite &Each) {
    Out << marker::Visit << "(" << std::to_string(Each.Site);
    for (const TreeBuilder::Operand &Operand : Each.Operands) {
      Out << ",";
      if (const auto *const *Variable = std::get_if<const VarDecl *>(&Operand))
        Out << "&" << (*Variable)->getName();
      // The cast shows the pass that this address escapes.
      else if (const auto *Kept = std::get_if<TreeBuilder::Address>(&Operand))
        Out << "(unsigned long)&" << Kept->Of->getName();
      else if (const Node &Value = *std::get<const Node *>(Operand);
               isSymbol(Value))
        Out << Value.Range;
      else
        Out << temporary(Value);
    }
    Out << ")";
  }

  /// Prints the condition that a mutant of one of \p Sites acts now.
  void visits(ArrayRef<GatedSite> Sites) {
    for (const GatedSite &Each : Sites) {
      Out << (&Each == Sites.begin() ? "" : "||");
      if (Each.Call)
        Out << CallSite::served(Each.Call) << "&& ("
            << call(marker::Probe, Each.Probe) << ",";
      visit(Each);
      Out << (Each.Call ? ")" : "");
    }
  }

  /// Prints a binary search that picks one of \p Codes, which are numbered from
  /// \p First.
  void alternatives(ArrayRef<std::string> Codes, size_t First, const Node &N) {
    if (Codes.size() == 1) {
      if (N.isExpression())
        Out << cast(N) << "(" << Codes.front() << ")";
      else
        Out << Codes.front();
      return;
    }
    const size_t Half = Codes.size() / 2;
    const std::string Test =
        fmt::format("({}() < {})", marker::Choice.data(), First + Half);
    Out << (N.isExpression() ? Test + " ?" : "if " + Test);
    alternatives(Codes.take_front(Half), First, N);
    Out << (N.isExpression() ? ":" : "else");
    alternatives(Codes.drop_front(Half), First + Half, N);
  }

  void hook(const Node &N, Hook Where) {
    const ChoiceSite &Guard = guards(N).at(Where);
    if (Guard.Sites.empty())
      return;
    Out << "if (";
    visits(Guard.Sites);
    Out << ") {";
    alternatives(Guard.Alternatives, 1, N);
    Out << "}";
  }

  void statement(const Node &N) {
    const Guards &Sites = guards(N);
    if (!Sites.IsTarget && Sites.at(Hook::Before).Sites.empty() &&
        Sites.at(Hook::After).Sites.empty())
      return replaceable(N);
    Out << "{" << (Sites.IsTarget ? startLabel(N) + ":;" : "");
    hook(N, Hook::Before);
    replaceable(N);
    if (!N.is<CompoundStmt>())
      hook(N, Hook::After);
    Out << (Sites.IsTarget ? endLabel(N) + ":;" : "") << "}";
  }

  void replaceable(const Node &N) {
    if (N.is<LabelStmt, SwitchCase>())
      return label(N);
    // Braces would end a declaration's scope. For the declaration in a `for`,
    // the loop prints the probe.
    if (N.is<DeclStmt>() || (!N.Source && N.Use == Role::Structure)) {
      Out << (N.Parent->is<ForStmt>() ? "" : before(N, ";"));
      return parts(N);
    }
    // More braces would take a statement expression's value away.
    if (N.Parent && N.Parent->is<StmtExpr>())
      return parts(N);
    Out << "{" << before(N, ";");
    const auto &[Sites, Alternatives] = guards(N).at(Hook::Instead);
    if (!Sites.empty()) {
      Out << "if (";
      visits(Sites);
      Out << ") {";
      const std::vector<const Node *> Labels = labelsEntered(*Schema.F, N);
      for (const Node *Label : Labels)
        Entered[Label].push_back(&N);
      if (!Labels.empty())
        Out << replacementLabel(N) << ":;";
      if (!Alternatives.empty())
        alternatives(Alternatives, 1, N);
      Out << "} else {";
    }
    if (N.is<ForStmt>() && !N.Children.empty() &&
        N.Children.front()->is<DeclStmt>())
      Out << before(*N.Children.front(), ";");
    parts(N);
    Out << (Sites.empty() ? "}" : "} }");
  }

  static std::string replacementLabel(const Node &N) {
    return fmt::format("__fep_replaced_{}", N.Index);
  }

  /// Prints a label. A jump into a statement that a mutant replaces lands in
  /// the replacement.
  void label(const Node &N) {
    const bool NeedsBraces =
        !N.Parent->is<CompoundStmt, LabelStmt, SwitchCase>();
    Out << (NeedsBraces ? "{" : "");
    // Falling through into a case must not record the case's branch.
    const std::string Landing = recording(N, Spot::Landing, ";");
    const bool SkipsLanding = !Landing.empty() && N.is<SwitchCase>();
    Out << (SkipsLanding ? "if (0) {" : "");
    const auto Land = [&] { Out << Landing << (SkipsLanding ? "}" : ""); };
    parts(N, [&](const Node &Labelled) {
      Land();
      for (const Node *Outer : Entered.lookup(&N)) {
        Out << probe(*Outer, ";") << "if (";
        visits(guards(*Outer).at(Hook::Instead).Sites);
        Out << ") goto" << replacementLabel(*Outer) << ";";
      }
      statement(Labelled);
    });
    if (N.Children.empty())
      Land();
    Out << (NeedsBraces ? "}" : "");
  }

  void probed(const Node &N, llvm::function_ref<void()> Print) {
    const std::string First =
        N.Parent->is<ConditionalOperator>() ? "" : before(N, ",");
    Out << (First.empty() ? "" : "(" + First);
    outcomes(N, Print);
    Out << (First.empty() ? "" : ")");
  }

  /// Prints \p N with the code that records whether it is true or false. An arm
  /// of `?:` may be a null pointer constant, which a comma would spoil, so the
  /// condition also sets the probes of both arms.
  void outcomes(const Node &N, llvm::function_ref<void()> Print) {
    const Node &Parent = *N.Parent;
    std::string IfTrue = recording(N, Spot::IfTrue, ",");
    std::string IfFalse = recording(N, Spot::IfFalse, ",");
    if (const auto *Choice = Parent.as<ConditionalOperator>();
        Choice && &N == Parent.condition()) {
      if (const Node *Arm = Parent.child(Choice->getTrueExpr()))
        IfTrue += probe(*Arm, ",");
      if (const Node *Arm = Parent.child(Choice->getFalseExpr()))
        IfFalse += probe(*Arm, ",");
    }
    if (IfTrue.empty() && IfFalse.empty())
      return Print();
    const std::string Choose = "? (" + IfTrue + "1) : (" + IfFalse + "0)";
    if (Parent.is<BinaryConditionalOperator>())
      return holding(N, Print, heldValue(N) + Choose + ";");
    Out << "((";
    Print();
    Out << ")" << Choose << ")";
  }

  static std::string heldValue(const Node &N) {
    return fmt::format("__fep_held_{}", N.Index);
  }

  /// Prints \p N so that \p Code runs after it is evaluated, and its value is
  /// kept.
  void holding(const Node &N, llvm::function_ref<void()> Print,
               const std::string &Code) {
    if (N.expr().getType()->isVoidType()) {
      Out << "({";
      Print();
      Out << ";" << Code << "})";
      return;
    }
    const std::string Name = heldValue(N);
    Out << "({ __auto_type" << Name << "= (";
    Print();
    Out << ");" << Code << Name << "; })";
  }

  /// The cast that gives the original and all its mutants at \p Root one type.
  std::string cast(const Node &Root) const {
    if (Division.use(Root) == Role::Discarded)
      return "(void)";
    if (Division.use(Root) == Role::Truth)
      return "!!";
    const QualType Type = Division.resultType(Root);
    return isScalar(Type) ? "(" + spell(Type, Context) + ")" : "";
  }

  void expression(const Node &N) {
    const auto &[Sites, Alternatives] = guards(N).at(Hook::Instead);
    if (!Sites.empty()) {
      Out << cast(N) << "(";
      visits(Sites);
      Out << "? (";
      alternatives(Alternatives, 1, N);
      Out << ") :" << cast(N) << "(";
    }
    if (!guards(N).ValueSites.empty())
      valueSite(N);
    else if (const std::string Then = recording(N, Spot::After, ";");
             !Then.empty())
      holding(N, [&] { parts(N); }, Then);
    else
      parts(N);
    Out << (Sites.empty() ? "" : "))");
  }

  static std::string temporary(const Node &N) {
    return fmt::format("__fep_operand_{}", N.Index);
  }

  /// Declares the captured operands below \p N, in Clang's order.
  void capture(const Node &N) {
    SmallVector<const Node *> InOrder(N.Children.begin(), N.Children.end());
    if (isStore(N))
      std::ranges::reverse(InOrder);
    for (const Node *Child : InOrder) {
      if (!Division.isCaptured(*Child)) {
        capture(*Child);
        continue;
      }
      const QualType Type = Division.resultType(*Child);
      Out << (isScalar(Type) ? spell(Type, Context) : "__auto_type")
          << temporary(*Child) << "= (";
      expression(*Child);
      Out << ");";
    }
  }

  /// Prints the original code of the region at \p N, with temporaries in place
  /// of its captured operands.
  void original(const Node &N) {
    parts(N, [&](const Node &Child) {
      probed(Child, [&] {
        if (Division.isCaptured(Child))
          Out << temporary(Child);
        else
          original(Child);
      });
    });
  }

  void valueSite(const Node &N) {
    const bool Captures = Division.captures(N);
    Out << (Captures ? "({" : "(");
    capture(N);
    Out << cast(N) << "(";
    visits(guards(N).ValueSites);
    Out << "?" << cast(N);
    if (cast(N).empty()) {
      Out << "(__typeof__(0,";
      original(N);
      Out << "))";
    }
    const bool IsReal = Division.use(N) != Role::Truth &&
                        Division.resultType(N)->isRealFloatingType();
    Out << (IsReal ? marker::Real : marker::Integer) << "() :" << cast(N)
        << "(";
    original(N);
    Out << (Captures ? ")); })" : ")))");
  }

  const FunctionSchema &Schema;
  const Regions &Division;
  const ASTContext &Context;
  TokenWriter &Out;
  /// For a label, the guarded statements that a jump to it enters.
  llvm::DenseMap<const Node *, SmallVector<const Node *>> Entered;
};

/// Whether the declaration has no word for its base type, as in `register i;`
/// and `register unsigned u;`.
bool leavesOutInt(const VarDecl &Variable) {
  TypeLoc Base = Variable.getTypeSourceInfo()->getTypeLoc();
  while (const TypeLoc Inner = Base.getNextTypeLoc())
    Base = Inner;
  const auto Builtin = Base.getAs<BuiltinTypeLoc>();
  return Builtin && Builtin.getWrittenTypeSpec() == TST_unspecified;
}

/// The runtime needs the addresses of variables, which `register` forbids.
void omitRegister(const Function &F, const Tokens &Stream, TokenWriter &Out) {
  for (const Scope &S : F.Scopes) {
    const auto *Variable = dyn_cast<VarDecl>(S.Name);
    if (!Variable || Variable->getStorageClass() != SC_Register ||
        Variable->hasAttr<AsmLabelAttr>())
      continue;
    const TokenRange Specifiers =
        Stream.rangeOf({Variable->getBeginLoc(), Variable->getLocation()})
            .value_or(TokenRange());
    for (unsigned I = Specifiers.Begin; I < Specifiers.End; ++I)
      if (Stream[I].Kind == tok::kw_register)
        Out.replace(I, leavesOutInt(*Variable) ? "int" : "");
  }
}

} // namespace

std::string printSchema(const Tokens &Stream,
                        const std::deque<FunctionSchema> &Functions,
                        ArrayRef<TokenEdit> Edits, const Tables &Built,
                        StringRef TablesPath, unsigned ProbeCount,
                        bool RunsMutants) {
  TokenWriter Out(Stream);
  Out << marker::Declarations;
  if (llvm::any_of(Functions,
                   [](const FunctionSchema &Each) { return Each.Calls; }))
    Out << "__attribute__((unused)) static" << TokenDeclaration;
  for (const TokenEdit &Edit : Edits)
    Out.replace(Edit.Range.Begin, Edit.Text);
  unsigned Next = 0;
  for (const FunctionSchema &Schema : Functions) {
    const TokenRange Body = Schema.F->body().Range;
    omitRegister(*Schema.F, Stream, Out);
    Out << TokenRange{Next, Body.Begin};
    FunctionPrinter(Schema, Out).print();
    Next = Body.End;
  }
  Out << TokenRange{Next, Stream.size()};

  Out << "\n__attribute__((nodebug)) static const char" << TablesFile << "[] =";
  Out.quote(TablesPath);
  Out << ";\nstatic const void *const __fep_globals[] = {";
  for (const VarDecl *Global : Built.globals())
    Out << "&" << Global->getName() << ",";
  Out << fmt::format("0}};\n__attribute__((used)) static void "
                     "__fep_describe(void) {{\n"
                     "  {}({}, __fep_globals, {}, {}, {:d});\n}}\n",
                     marker::Unit.data(), TablesFile.data(), Built.siteCount(),
                     ProbeCount, RunsMutants);
  return Out.take();
}

} // namespace fep
