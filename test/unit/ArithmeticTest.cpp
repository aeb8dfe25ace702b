// Holds the runtime's arithmetic against the compiler's, for every pair of
// types. C and C++ convert operands alike.

// In C, to leave a field out of an initializer is the way to make it zero.
#pragma clang diagnostic ignored "-Wmissing-designated-field-initializers"
#include "runtime/arithmetic.h"

#include <bit>
#include <cmath>
#include <gtest/gtest.h>
#include <random>
#include <variant>

namespace fep {
namespace {

/// In the order of `fep_type`.
using Number = std::variant<bool, int8_t, uint8_t, int16_t, uint16_t, int32_t,
                            uint32_t, int64_t, uint64_t, float, double>;

template <typename T> fep_value valueOf(T Native) {
  fep_value Value = {};
  Value.type = Number(std::in_place_type<T>).index();
  if constexpr (std::is_floating_point_v<T>)
    Value.real = Native;
  else
    Value.bits = +Native;
  return Value;
}

fep_value valueOf(Number Any) {
  return std::visit([](auto Native) { return valueOf(Native); }, Any);
}

/// Each type's edges, and seeded values of every magnitude.
template <typename... Ts> std::vector<Number> samples(std::variant<Ts...>) {
  std::mt19937_64 Random(1);
  std::vector<Number> All;
  const auto Add = [&]<typename T>(T Zero) {
    using Range = std::numeric_limits<T>;
    All.insert(All.end(),
               {Zero, T(1), T(-1), T(-Zero), Range::lowest(), Range::max(),
                Range::infinity(), Range::quiet_NaN()});
    for (int I = 0; I < 16; ++I) {
      const int64_t Whole = static_cast<int64_t>(Random()) >> (4 * I);
      All.emplace_back(T(T(Whole) / (Range::is_integer ? 1 : 7)));
    }
  };
  (Add(Ts()), ...);
  return All;
}

/// One NaN is as good as another.
auto comparable(fep_value Value) {
  const bool IsNaN = fep_is_real(Value.type) && std::isnan(Value.real);
  return std::tuple(+Value.type, +Value.signal, IsNaN, IsNaN ? 0 : Value.bits);
}

/// What C leaves undefined is what the processor does.
template <typename T> fep_value integerResult(fep_op Op, T A, T B) {
  const std::make_unsigned_t<T> Wrapping = A;
  const bool Traps = B == 0 || (std::is_signed_v<T> && B == T(-1) &&
                                A == std::numeric_limits<T>::min());
  if (Traps && (Op == FEP_DIV || Op == FEP_REM))
    return fep_fault(valueOf(A).type, SIGFPE);
  switch (Op) {
  case FEP_MUL:
    return valueOf<T>(Wrapping * B);
  case FEP_ADD:
    return valueOf<T>(Wrapping + B);
  case FEP_SUB:
    return valueOf<T>(Wrapping - B);
  case FEP_DIV:
    return valueOf(A / B);
  case FEP_REM:
    return valueOf(A % B);
  case FEP_AND:
    return valueOf(A & B);
  case FEP_XOR:
    return valueOf(A ^ B);
  default:
    return valueOf(A | B);
  }
}

using Expectations = std::vector<std::pair<fep_op, fep_value>>;

/// Of operands that have their common type.
template <typename T> Expectations results(T A, T B) {
  Expectations All = {{FEP_LT, valueOf<int>(A < B)},
                      {FEP_GT, valueOf<int>(A > B)},
                      {FEP_LE, valueOf<int>(A <= B)},
                      {FEP_GE, valueOf<int>(A >= B)},
                      {FEP_EQ, valueOf<int>(A == B)},
                      {FEP_NE, valueOf<int>(A != B)},
                      {FEP_LOGICAL_AND, valueOf<int>(A && B)},
                      {FEP_LOGICAL_OR, valueOf<int>(A || B)}};
  if constexpr (std::is_floating_point_v<T>)
    All.insert(All.end(), {{FEP_MUL, valueOf(A * B)},
                           {FEP_DIV, valueOf(A / B)},
                           {FEP_ADD, valueOf(A + B)},
                           {FEP_SUB, valueOf(A - B)}});
  else
    for (const fep_op Op : {FEP_MUL, FEP_DIV, FEP_REM, FEP_ADD, FEP_SUB,
                            FEP_AND, FEP_XOR, FEP_OR})
      All.emplace_back(Op, integerResult(Op, A, B));
  return All;
}

/// Calls \p Check with every pair of samples, until one fails.
void forPairs(void (*Check)(Number, Number)) {
  const std::vector<Number> All = samples(Number());
  for (const Number A : All)
    for (const Number B : All) {
      Check(A, B);
      ASSERT_FALSE(testing::Test::HasFailure())
          << testing::PrintToString(A) << ", " << testing::PrintToString(B);
    }
}

void expectSame(fep_value Ours, fep_value Compilers) {
  EXPECT_EQ(comparable(Ours), comparable(Compilers));
}

TEST(Arithmetic, BinaryOperators) {
  forPairs([](Number A, Number B) {
    const auto Converted = [](auto X, auto Y) {
      return results<decltype(X + Y)>(X, Y);
    };
    for (const auto &[Op, Expected] : std::visit(Converted, A, B))
      EXPECT_EQ(comparable(fep_binary(Op, valueOf(A), valueOf(B), 0)),
                comparable(Expected))
          << "operator " << Op;
  });
}

TEST(Arithmetic, ShiftsHaveTheirLeftOperandsType) {
  forPairs([](Number A, Number B) {
    const fep_value By = valueOf(B);
    const auto Check = [&]<typename T>(T X) {
      if constexpr (std::is_integral_v<T>) {
        const uint64_t Count = By.bits % (8 * sizeof(+X));
        expectSame(fep_binary(FEP_SHL, valueOf(X), By, 0),
                   valueOf(+X << Count));
        expectSame(fep_binary(FEP_SHR, valueOf(X), By, 0),
                   valueOf(+X >> Count));
      }
    };
    if (!fep_is_real(By.type))
      std::visit(Check, A);
  });
}

TEST(Arithmetic, Conversions) {
  forPairs([](Number A, Number B) {
    const auto Cast = []<typename From, typename To>(From X, To) {
      using Range = std::numeric_limits<To>;
      const long double Exact = X;
      const bool IsDefined =
          std::is_integral_v<From> || !Range::is_integer ||
          std::is_same_v<To, bool> ||
          (Exact > Range::min() - 1.0L && Exact < Range::max() + 1.0L);
      return IsDefined ? std::optional(valueOf(To(X))) : std::nullopt;
    };
    if (const std::optional<fep_value> Expected = std::visit(Cast, A, B))
      expectSame(fep_convert(valueOf(A), Expected->type), *Expected);
  });
}

TEST(Arithmetic, UnaryOperators) {
  const auto Check = []<typename T>(T X) {
    expectSame(fep_unary(FEP_PLUS, valueOf(X)), valueOf(+X));
    expectSame(fep_unary(FEP_NOT, valueOf(X)), valueOf<int>(!X));
    if constexpr (std::is_integral_v<T>) {
      expectSame(fep_unary(FEP_COMPLEMENT, valueOf(X)),
                 valueOf(+X ^ ~decltype(+X)(0)));
      expectSame(fep_unary(FEP_MINUS, valueOf(X)),
                 integerResult<decltype(+X)>(FEP_SUB, 0, X));
    } else {
      expectSame(fep_unary(FEP_MINUS, valueOf(X)), valueOf(-X));
    }
  };
  for (const Number Any : samples(Number()))
    std::visit(Check, Any);
}

TEST(Arithmetic, PointersMoveByElements) {
  const std::array<double, 8> Cells = {};
  const auto At = [&](int Index) {
    return fep_integer(FEP_POINTER, std::bit_cast<uint64_t>(&Cells[Index]));
  };
  const auto Apply = [](fep_op Op, fep_value A, fep_value B) {
    return fep_binary(Op, A, B, sizeof(double));
  };
  expectSame(Apply(FEP_ADD, At(5), valueOf<int8_t>(-2)), At(3));
  expectSame(Apply(FEP_ADD, valueOf(2U), At(5)), At(7));
  expectSame(Apply(FEP_SUB, At(5), valueOf(4)), At(1));
  expectSame(Apply(FEP_SUB, At(1), At(5)), valueOf(&Cells[1] - &Cells[5]));
  expectSame(Apply(FEP_LT, At(1), At(5)), valueOf(1));
}

TEST(Arithmetic, AFaultSpreadsUnlessItIsSkipped) {
  const fep_value Fault = fep_fault(FEP_I32, SIGSEGV);
  expectSame(fep_binary(FEP_MUL, valueOf(0.0), Fault, 0),
             fep_fault(FEP_F64, SIGSEGV));
  expectSame(fep_binary(FEP_DIV, valueOf(1), Fault, 0), Fault);
  expectSame(fep_unary(FEP_NOT, Fault), Fault);
  expectSame(fep_binary(FEP_LOGICAL_OR, Fault, valueOf(1), 0), Fault);
  expectSame(fep_binary(FEP_LOGICAL_AND, valueOf(1), Fault, 0), Fault);
  expectSame(fep_binary(FEP_LOGICAL_AND, valueOf(0), Fault, 0), valueOf(0));
  expectSame(fep_binary(FEP_LOGICAL_OR, valueOf(2), Fault, 0), valueOf(1));
}

} // namespace
} // namespace fep
