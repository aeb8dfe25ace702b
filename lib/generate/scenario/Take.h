// A *take* is one way to play a scenario: with some of its steps, and with
// other values for some of its literals.

#ifndef FEP_GENERATE_SCENARIO_TAKE_H
#define FEP_GENERATE_SCENARIO_TAKE_H

#include "generate/scenario/Scenario.h"
#include "generate/search/Variation.h"
#include <map>
#include <set>

namespace fep {

struct Take {
  /// The scenario's number in its `Repertoire`.
  uint32_t Scenario = 0;
  /// Whether it asks getters, and releases results that have no name. fep only
  /// guesses that these are allowed.
  bool Guesses = true;
  std::set<unsigned> Steps = {};
  /// By the index of the literal, as in `Literal::Value`.
  std::map<unsigned, std::string> Values = {};

  void serialize(auto &Archive) { Archive(Scenario, Guesses, Steps, Values); }
  auto operator<=>(const Take &) const = default;
};

/// The scenarios of all files, numbered in one range.
class Repertoire {
public:
  explicit Repertoire(std::vector<TestFile> Given);

  llvm::ArrayRef<TestFile> files() const { return Files; }
  uint32_t size() const { return Places.size(); }
  size_t fileIndexOf(uint32_t Number) const { return Places[Number].first; }
  const TestFile &fileOf(const Take &Own) const {
    return Files[fileIndexOf(Own.Scenario)];
  }
  const Scenario &scenarioOf(const Take &Own) const {
    return fileOf(Own).Scenarios[Places[Own.Scenario].second];
  }

  /// The take that does just what the case does.
  Take original(uint32_t Number) const;
  bool isOriginal(const Take &Own) const {
    return Own.Values.empty() &&
           Own.Steps.size() == scenarioOf(Own).Steps.size();
  }
  /// The steps of \p Own that are worth trying to do without.
  std::vector<unsigned> optionalSteps(const Take &Own) const;
  /// \p Own without \p Dropped, and without the steps that need those.
  Take without(Take Own, llvm::ArrayRef<unsigned> Dropped) const;
  /// \p Parent with a few random changes. The donor of \p From is not used.
  Take vary(Take Parent, const Take &Donor, const VariationSources &From,
            Dice &Random) const;

private:
  void varyLiteral(Take &Own, unsigned Index, const Take &Donor,
                   const VariationSources &From, Dice &Random) const;

  std::vector<TestFile> Files;
  /// For each number, the indices of the file and of its scenario.
  std::vector<std::pair<size_t, size_t>> Places;
  /// The strings of all scenarios.
  std::vector<std::string> Strings = {""};
};

} // namespace fep

#endif
