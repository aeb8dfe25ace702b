// Makes new inputs by changing old ones at random. These changes are called
// variations, since "mutation" is taken.

#ifndef FEP_GENERATE_SEARCH_VARIATION_H
#define FEP_GENERATE_SEARCH_VARIATION_H

#include "generate/search/Dictionary.h"
#include "generate/search/Input.h"
#include "llvm/ADT/STLExtras.h"
#include <random>

namespace fep {

/// Two numbers that the program compared while it ran on some input.
struct ComparedPair {
  long double Left = 0, Right = 0;
  bool AreReals = false;

  void serialize(auto &Archive) { Archive(Left, Right, AreReals); }
};

/// Draws the same numbers on every platform, which the standard's distributions
/// do not.
class Dice {
public:
  explicit Dice(std::initializer_list<uint64_t> Seeds);

  /// A number below \p Bound, which is not 0.
  size_t below(size_t Bound) { return Source() % Bound; }
  bool oneIn(size_t Count) { return below(Count) == 0; }
  /// A number from 0 to 1.
  double share() { return static_cast<double>(Source()) * 0x1p-64; }
  bool chance(double Probability) { return share() < Probability; }
  /// A number from 1 to \p Most, which is more likely to be small.
  size_t small(size_t Most);
  void shuffle(auto &Items) {
    llvm::shuffle(Items.begin(), Items.end(), Source);
  }
  const auto &among(const auto &Items) { return Items[below(Items.size())]; }

private:
  std::mt19937_64 Source;
};

/// What a variation may draw on.
struct VariationSources {
  const Dictionary &Known;
  /// Another input, to take pieces from.
  const Input &Donor;
  /// What the program compared on the input that is varied.
  llvm::ArrayRef<ComparedPair> Compared;
};

/// \p Parent with a few random changes.
Input vary(Input Parent, const VariationSources &From, Dice &Random);
/// The same for a lone string. If \p IsNumber, it is a numeral, and is changed
/// as one.
std::string varyBytes(std::string Bytes, const VariationSources &From,
                      bool IsNumber, Dice &Random);

} // namespace fep

#endif
