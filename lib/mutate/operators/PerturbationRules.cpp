// The rule that alters the state which a statement leaves, for Voas's estimate
// of propagation. It simulates no fault, so its mutants count in no score.
//
// Only what the statement itself sets is altered. Most other variables are dead
// at any one place, so the least propagation among all variables would always
// be 0.

#include "mutate/coverage/Components.h"
#include "mutate/operators/Rules.h"
#include "mutate/syntax/Regions.h"
#include "clang/AST/ASTContext.h"
#include <fmt/core.h>

using namespace clang;

namespace fep {
namespace {

/// One way to alter a value: the code to put before and after it, and the text
/// that reports write after its name.
struct Alteration {
  std::string Before, After, Shown;
};

/// Gives the alterations of one value. They depend only on the seed and on the
/// source's text, so they stay the same under other flags and after edits
/// elsewhere.
class Alterer {
public:
  Alterer(const Site &S, std::string Name) : S(S), Name(std::move(Name)) {}

  /// \p Field is set where the value is kept in a bit-field.
  std::vector<Alteration> of(QualType Type, const FieldDecl *Field) const {
    Type = valueType(Type);
    if (Type->isBooleanType())
      return {{"(!(", "))", " == 0"}};
    if (Type->isRealFloatingType())
      return ofReal(Type);
    if (Type->isIntegerType() && !Type->isBitIntType())
      return ofInteger(Type,
                       Field ? widthOf(*Field) : S.context().getIntWidth(Type));
    // A pointer becomes null or invalid. A random address could belong to
    // anything, and then runs would not repeat. `volatile` hides the value from
    // the optimizer, which would otherwise drop the code that uses it.
    if (Type->isObjectPointerType() || Type->isVoidPointerType())
      return {{"({ void *volatile __fep_other = (",
               ") ? 0 : (void *)64; __fep_other; })", " ? NULL : invalid"}};
    return {};
  }

private:
  static constexpr unsigned Draws = 5;

  uint64_t random(unsigned Draw) const {
    return keyDigest({S.around().F.Declaration->getName(),
                      S.shown(S.node().Range), Name,
                      std::to_string(S.around().Seed), std::to_string(Draw)});
  }

  /// Flips some of the lowest 2, 4, 8, 16 and 32 bits, so that values near and
  /// far are tried. That cannot overflow, nor give the same value.
  std::vector<Alteration> ofInteger(QualType Type, unsigned Width) const {
    const std::string Cast = "(" + spell(Type, S.context()) + ")";
    std::vector<Alteration> All;
    for (unsigned Draw = 0; Draw < Draws; ++Draw) {
      const unsigned Bits = std::min(Width, 2U << Draw);
      const uint64_t Mask = 1 + random(Draw) % ((uint64_t{1} << Bits) - 1);
      const std::string Shown = fmt::format(" ^ {}", Mask);
      if (llvm::none_of(All, [&](const auto &A) { return A.Shown == Shown; }))
        All.push_back(
            {"(" + Cast + "(" + Cast + "(", ")" + Shown + "u))", Shown});
    }
    return All;
  }

  /// Scales the value by a random share of up to 0.001, 0.01, 0.1, 1 and 10. An
  /// amount of the same order is added, since scaling would leave zero as it
  /// is.
  std::vector<Alteration> ofReal(QualType Type) const {
    const std::string Cast = "(" + spell(Type, S.context()) + ")";
    std::vector<Alteration> All;
    double Unit = 1e-6;
    for (unsigned Draw = 0; Draw < Draws; ++Draw, Unit *= 10) {
      const auto Amount = [&](uint64_t Bits) {
        return static_cast<double>(1 + (Bits >> 1) % 999) *
               (Bits & 1 ? Unit : -Unit);
      };
      const std::string Shown =
          fmt::format(" * {:.7g} + {:.3g}", 1 + Amount(random(Draw)),
                      Amount(random(Draws + Draw)));
      All.push_back({"(" + Cast + "(" + Cast + "(", ")" + Shown + "))", Shown});
    }
    return All;
  }

  const Site &S;
  std::string Name;
};

/// Adds the mutant that alters the site by \p How, and so makes it an
/// expression of \p Type. Reports show the tokens \p Named as what is altered.
void addAround(Site At, QualType Type, TokenRange Named,
               const Alteration &How) {
  std::vector<TokenEdit> Edits;
  surround(At.node().Range, How.Before, How.After, Edits);
  At.addExpression(Type, std::move(Edits),
                   "(" + At.shown(Named) + ")" + How.Shown, meaning::Compiled{},
                   Named);
}

/// Alters \p Value before it is stored or passed on. Reports show the tokens
/// \p Named as what is altered.
void perturbValue(Site &S, const Node &Value, TokenRange Named,
                  const FieldDecl *Field = nullptr) {
  const Site At = S.at(Value);
  const bool IsFixed = Value.Use == Role::Fixed && !Value.isNullPointer();
  const QualType Kept = IsFixed ? At.type() : valueType(Value.Whole->getType());
  // The altered pointer is a `void *`, which can stand for another pointer only
  // where it is converted.
  if (IsFixed && !isScalar(Kept))
    return;
  const QualType Type =
      isScalar(Kept) && isScalar(At.type()) ? Kept : At.type();
  for (const Alteration &How : Alterer(At, S.shown(Named)).of(Kept, Field))
    addAround(At, Type, Named, How);
}

void perturbStore(Site &S) {
  const Node &N = S.node();
  const Node &Target = *N.Children.front();
  const FieldDecl *Field = Target.expr().getSourceBitField();
  const bool CanRepeat = !Target.expr().HasSideEffects(S.context());
  if (S.isOneOf(PlainAssignment) && (N.Use == Role::Discarded || !CanRepeat))
    return perturbValue(S, *N.Children.back(), Target.Range, Field);
  if (!CanRepeat)
    return S.skip("what is stored to has effects, and cannot be named again");

  // The place is altered after the store. The expression around the store still
  // gets the unaltered value.
  const std::string Place = S.tokens().expanded(Target.Range);
  const std::string Holder =
      isScalar(S.type()) ? spell(operandType(N, S.context()), S.context())
                         : "__auto_type";
  for (const Alteration &How :
       Alterer(S, S.shown(Target.Range)).of(S.type(), Field))
    addAround(S, operandType(N, S.context()), Target.Range,
              {"({ " + Holder + " __fep_value = (",
               fmt::format("); {0} = {1}{0}{2}; __fep_value; }})", Place,
                           How.Before, How.After),
               How.Shown});
}

void perturbInitialized(Site &S) {
  for (const Decl *D : S.node().as<DeclStmt>()->decls()) {
    const auto *Variable = dyn_cast<VarDecl>(D);
    const auto Name = S.tokens().indexOf(D->getLocation());
    if (Variable && Variable->hasInit() && Name)
      if (const Node *Value = S.node().child(Variable->getInit()))
        perturbValue(S, *Value, {*Name, *Name + 1});
  }
}

/// The state that a condition sets is where the program goes next, so alter
/// that.
void perturbOutcome(Site &S, const Node &Condition) {
  const TokenRange Whole = shownRange(Condition, S.tokens());
  if (S.is<SwitchStmt>())
    perturbValue(S, Condition, Whole);
  else
    addAround(S.at(Condition), S.context().IntTy, Whole, {"!(", ")", " == 0"});
}

} // namespace

void perturbState(Site &S) {
  const Node &N = S.node();
  if (isStore(N) && N.Children.size() == (S.is<UnaryOperator>() ? 1 : 2)) {
    perturbStore(S);
  } else if (S.is<DeclStmt>()) {
    perturbInitialized(S);
  } else if (S.is<ReturnStmt>() ||
             (S.is<CallExpr>() && N.Use == Role::Discarded)) {
    for (const Node *Value : N.Children)
      perturbValue(S, *Value, shownRange(*Value, S.tokens()));
  } else if (const Node *Condition = N.condition();
             Condition && !N.isExpression() &&
             S.tokens().isUsers(N.Range.Begin)) {
    perturbOutcome(S, *Condition);
  }
}

} // namespace fep
