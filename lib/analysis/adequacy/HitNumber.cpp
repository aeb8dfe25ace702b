#include "analysis/adequacy/HitNumber.h"

#include "llvm/ADT/APInt.h"
#include <cmath>
#include <numeric>

namespace fep {

using llvm::APInt;

static constexpr unsigned WordBits = 64;

std::optional<Fraction> parseConfidence(llvm::StringRef Text) {
  constexpr size_t MostPlaces = 18;
  Text.consume_front("0");
  if (!Text.consume_front("."))
    return std::nullopt;
  const llvm::StringRef Digits = Text.rtrim('0');
  Fraction Confidence;
  if (Digits.size() > MostPlaces ||
      Digits.getAsInteger(10, Confidence.Numerator))
    return std::nullopt;
  for (size_t Place = 0; Place < Digits.size(); ++Place)
    Confidence.Denominator *= 10;
  return Confidence;
}

/// 1 - F, in lowest terms.
static Fraction complement(Fraction F) {
  const uint64_t Common = std::gcd(F.Numerator, F.Denominator);
  return {(F.Denominator - F.Numerator) / Common, F.Denominator / Common};
}

/// Whether Base^Exponent equals \p Target. Both fractions must be in lowest
/// terms; any power of one is then in lowest terms too.
static bool isPower(Fraction Base, uint64_t Exponent, Fraction Target) {
  Fraction Power = {1, 1};
  for (; Exponent > 0; --Exponent) {
    if (Power.Denominator > Target.Denominator / Base.Denominator)
      return false;
    Power = {Power.Numerator * Base.Numerator,
             Power.Denominator * Base.Denominator};
  }
  return Power == Target;
}

/// Base^Exponent with \p Bits binary places, every step rounded the same way.
static APInt boundPower(Fraction Base, uint64_t Exponent, unsigned Bits,
                        APInt::Rounding Way) {
  const unsigned Width = 2 * Bits + WordBits;
  const APInt One = APInt::getOneBitSet(Width, Bits);
  const auto Multiply = [&](const APInt &A, const APInt &B) {
    return llvm::APIntOps::RoundingUDiv(A * B, One, Way);
  };
  APInt Square = llvm::APIntOps::RoundingUDiv(
      One * Base.Numerator, APInt(Width, Base.Denominator), Way);
  APInt Power = One;
  for (; Exponent > 0; Exponent /= 2) {
    if (Exponent % 2 != 0)
      Power = Multiply(Power, Square);
    Square = Multiply(Square, Square);
  }
  return Power;
}

/// Whether Base^Exponent <= Target. The power itself can have millions of
/// digits, so bounds on it are tightened until they decide.
static bool powerAtMost(Fraction Base, uint64_t Exponent, Fraction Target) {
  if (isPower(Base, Exponent, Target))
    return true;
  const auto Bound = [&](Fraction F, uint64_t N, unsigned Bits, bool Upper) {
    return boundPower(F, N, Bits,
                      Upper ? APInt::Rounding::UP : APInt::Rounding::DOWN);
  };
  for (unsigned Bits = WordBits;; Bits *= 2) {
    if (Bound(Base, Exponent, Bits, true).ule(Bound(Target, 1, Bits, false)))
      return true;
    if (Bound(Base, Exponent, Bits, false).ugt(Bound(Target, 1, Bits, true)))
      return false;
  }
}

uint64_t hitNumber(Fraction Fep, Fraction Confidence) {
  assert(Fep.Numerator <= Fep.Denominator &&
         Confidence.Numerator < Confidence.Denominator);
  if (Fep.Numerator == 0 || Fep.Numerator == Fep.Denominator)
    return 1;
  const Fraction Miss = complement(Fep);
  const Fraction Risk = complement(Confidence);
  const double Guess = std::log(Risk.value()) / std::log1p(-Fep.value());
  uint64_t Hits = std::max<uint64_t>(1, static_cast<uint64_t>(Guess));
  while (Hits > 1 && powerAtMost(Miss, Hits - 1, Risk))
    --Hits;
  while (!powerAtMost(Miss, Hits, Risk))
    ++Hits;
  return Hits;
}

std::optional<uint64_t>
hitNumberOfMixture(llvm::ArrayRef<WeightedChance> Faults, Fraction Confidence) {
  // Rounding must not cost a test where the chance of a miss just equals the
  // risk.
  constexpr double Slack = 1 + 1e-12;
  constexpr uint64_t Most = uint64_t{1} << 53;
  const double Risk = Slack * complement(Confidence).value();
  const auto Suffices = [&](uint64_t Hits) {
    double Excess = 0;
    for (const auto [Chance, Weight] : Faults)
      Excess +=
          Weight *
          (std::exp(static_cast<double>(Hits) * std::log1p(-Chance)) - Risk);
    return Excess <= 0;
  };
  uint64_t Enough = 1;
  for (; !Suffices(Enough); Enough *= 2)
    if (Enough == Most)
      return std::nullopt;
  for (uint64_t Step = Enough / 4; Step > 0; Step /= 2)
    Enough -= Suffices(Enough - Step) ? Step : 0;
  return Enough;
}

HitInterval hitInterval(Interval Fep, Fraction Confidence) {
  // The ends are estimates themselves, so doubles will do.
  const double LogRisk = std::log(complement(Confidence).value());
  const auto HitsAt = [&](double Chance) -> std::optional<uint64_t> {
    const double Hits = std::ceil(LogRisk / std::log1p(-Chance));
    if (Chance <= 0 || Hits >= 0x1p53)
      return std::nullopt;
    return std::max<uint64_t>(1, static_cast<uint64_t>(Hits));
  };
  return {HitsAt(Fep.High).value_or(1), HitsAt(Fep.Low)};
}

} // namespace fep
