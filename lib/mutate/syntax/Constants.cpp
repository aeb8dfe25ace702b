#include "mutate/syntax/Constants.h"

#include "mutate/syntax/RuntimeTypes.h"
#include "llvm/ADT/StringExtras.h"
#include <cmath>
#include <fmt/core.h>

using namespace clang;

namespace fep {

static Constant literal(std::string Text, QualType Type, uint64_t Bits) {
  const bool IsPrimary = Text.front() != '-' && Text.front() != '(';
  std::string Code = IsPrimary ? Text : "(" + Text + ")";
  return {std::move(Text), std::move(Code), Type, Bits};
}

/// The suffix that gives a literal the type \p Type, if there is one.
static std::optional<std::string> suffixOf(QualType Type,
                                           const ASTContext &Context) {
  const std::pair<QualType, const char *> Suffixes[] = {
      {Context.IntTy, ""},        {Context.UnsignedIntTy, "u"},
      {Context.LongTy, "L"},      {Context.UnsignedLongTy, "uL"},
      {Context.LongLongTy, "LL"}, {Context.UnsignedLongLongTy, "uLL"},
      {Context.DoubleTy, ""},     {Context.FloatTy, "f"},
      {Context.LongDoubleTy, "L"}};
  for (const auto &[Own, Suffix] : Suffixes)
    if (Own == Type)
      return Suffix;
  return std::nullopt;
}

Constant integerConstant(const llvm::APSInt &Value, QualType Type,
                         const ASTContext &Context) {
  const uint64_t Bits = Value.extOrTrunc(64).getZExtValue();
  const std::optional<std::string> Suffix = suffixOf(Type, Context);
  // The most negative value cannot be written as a negated literal, since the
  // literal would not fit the type.
  const bool IsLeast = Value.isSigned() && Value.isMinSignedValue();
  const std::string Digits =
      toString(IsLeast ? llvm::APSInt(Value + 1, false) : Value, 10);
  Constant C = literal(Digits + Suffix.value_or("") + (IsLeast ? " - 1" : ""),
                       Type, Bits);
  if (!Suffix)
    C.Code = fmt::format("(({}){})", spell(Type, Context), C.Code);
  return C;
}

/// \p Value to six digits, as a person would write it.
static Constant realConstant(double Value, QualType Type,
                             const ASTContext &Context) {
  std::string Digits = fmt::format("{:.6g}", Value);
  if (Digits.find_first_of(".e") == std::string::npos)
    Digits += ".0";
  const std::optional<std::string> Suffix = suffixOf(Type, Context);
  Constant C = literal(Digits + Suffix.value_or(""), Type,
                       realBits(Type == Context.FloatTy
                                    ? std::strtof(Digits.c_str(), nullptr)
                                    : std::strtod(Digits.c_str(), nullptr)));
  if (!Suffix)
    C.Code = fmt::format("(({}){})", spell(Type, Context), C.Code);
  return C;
}

static std::vector<Constant> requiredIntegers(const Expr &Reference,
                                              const ASTContext &Context) {
  const QualType Type = valueType(Reference.getType());
  const auto Int = [&](std::string Text, int64_t Value) {
    return literal(std::move(Text), Context.IntTy, Value);
  };
  std::vector<Constant> All = {Int("0", 0), Int("1", 1)};
  const bool IsSigned =
      Reference.getType()->isEnumeralType() || Type->isSignedIntegerType();
  const FieldDecl *Field = Reference.getSourceBitField();
  const unsigned Width = Field ? widthOf(*Field) : 32;
  if (Type->isBooleanType())
    return All;
  if (Width < 32) {
    const int Most = static_cast<int>((1U << (Width - (IsSigned ? 1 : 0))) - 1);
    for (const int Limit : {IsSigned ? -1 : 0, Most, IsSigned ? -Most - 1 : 0})
      if (Limit > 1 || (Limit < 0 && All.back().Name != std::to_string(Limit)))
        All.push_back(Int(std::to_string(Limit), Limit));
  } else if (Type->isCharType()) {
    const int AllOnes = Context.CharTy->isSignedIntegerType() ? -1 : 255;
    All.insert(All.end(), {Int("(char)-1", AllOnes), Int("'\\177'", 127),
                           Int("'\\377'", AllOnes)});
  } else if (IsSigned) {
    All.insert(All.end(),
               {Int("-1", -1), Int("0x7fffffff", 0x7fffffff),
                literal("0x80000000", Context.UnsignedIntTy, 0x80000000)});
  } else {
    All.push_back(literal("0xffffffff", Context.UnsignedIntTy, 0xffffffff));
  }
  return All;
}

std::vector<Constant> requiredConstants(const Expr &Reference,
                                        const ASTContext &Context) {
  static constexpr std::pair<const char *, double> Reals[] = {
      {"0.0", 0.0},     {"1.0", 1.0},   {"-1.0", -1.0},  {"1e11", 1e11},
      {"-1e11", -1e11}, {"1e-9", 1e-9}, {"-1e-9", -1e-9}};
  if (isInteger(Reference.getType()))
    return requiredIntegers(Reference, Context);
  std::vector<Constant> All;
  for (const auto &[Text, Value] : Reals)
    All.push_back(literal(Text, Context.DoubleTy, realBits(Value)));
  return All;
}

std::vector<Constant> nearConstants(const APValue &Value, QualType Type,
                                    const ASTContext &Context) {
  std::vector<Constant> Near;
  Type = valueType(Type);
  if (Value.isInt() && Value.getInt().getBitWidth() <= 64) {
    llvm::APSInt Above = Value.getInt(), Below = Value.getInt();
    if (++Above > Value.getInt())
      Near.push_back(integerConstant(Above, Type, Context));
    if (--Below < Value.getInt())
      Near.push_back(integerConstant(Below, Type, Context));
  } else if (Value.isFloat()) {
    llvm::APFloat Real = Value.getFloat();
    const double Most = Type == Context.FloatTy
                            ? std::numeric_limits<float>::max()
                            : std::numeric_limits<double>::max();
    bool IsRounded = false;
    Real.convert(llvm::APFloat::IEEEdouble(),
                 llvm::RoundingMode::NearestTiesToEven, &IsRounded);
    const double Own = Real.convertToDouble();
    const double Step = Own == 0 ? 0.01 : std::abs(Own) / 10;
    for (const double Other : {Own + Step, Own - Step})
      if (std::abs(Other) < Most)
        Near.push_back(realConstant(Other, Type, Context));
  }
  return Near;
}

} // namespace fep
