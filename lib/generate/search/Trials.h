// Tries many inputs on the living mutants, inside a worker. The results guide a
// search, and are no verdicts.
//
// One process of the snapshot engine tries a whole batch: see
// contract/search.h. For a program that this engine cannot serve, each input
// gets processes of its own.

#ifndef FEP_GENERATE_SEARCH_TRIALS_H
#define FEP_GENERATE_SEARCH_TRIALS_H

#include "contract/search.h"
#include "engine/VariantMap.h"
#include "generate/search/Variation.h"

namespace fep {

/// The program, and what all trials of it share.
struct TrialGround {
  const Target &Program;
  const VariantMap &Variants;
  /// Where the modelled kernel makes the files of inputs. It really exists.
  InputFolder Files;
  bool UsesSnapshots = true;
  /// An input on which the original takes more steps is taken for a hang.
  int64_t MostSteps = 0;
  /// The folder and the environment in which the program starts.
  TestCommand Start = {};

  /// The test that gives \p Given to a process of its own.
  llvm::Expected<Test> testOf(const Input &Given, const Sandbox &Box) const;
};

/// A bit for each feature of contract/search.h.
class FeatureSet {
public:
  /// Returns whether \p Feature is new.
  bool add(uint32_t Feature) {
    const uint8_t Old = Bytes[Feature / CHAR_BIT];
    return Old != (Bytes[Feature / CHAR_BIT] |= 1 << Feature % CHAR_BIT);
  }
  llvm::ArrayRef<uint8_t> bytes() const { return Bytes; }

private:
  std::vector<uint8_t> Bytes = std::vector<uint8_t>(FEP_FEATURES / CHAR_BIT);
};

struct TrialPlan {
  llvm::ArrayRef<Input> Inputs;
  /// Sorted. If there are none, each input on which the original fails gets a
  /// trial.
  llvm::ArrayRef<unsigned> Mutants;
  /// The `fep_search_flag`s.
  uint32_t Flags = 0;
  const FeatureSet *Known = nullptr;
  /// The later inputs are left out once the runs have cost this many steps.
  int64_t Allowance = INT64_MAX;
};

struct Feature {
  uint32_t Number = 0;
  /// The mutant that the input has come nearer to killing, if any.
  std::optional<unsigned> Mutant;

  void serialize(auto &Archive) { Archive(Number, Mutant); }
};

/// What one input has shown.
struct Trial {
  /// An index into `TrialPlan::Inputs`.
  size_t Input = 0;
  /// The original crashed, or ran out of steps.
  bool Fails = false;
  std::vector<Feature> NewFeatures = {};
  /// The sorted mutants that the input seems to kill, and those of them that
  /// only ran out of steps.
  std::vector<unsigned> Kills = {}, Hangs = {};
  std::vector<ComparedPair> Compared = {};
};

struct TrialResults {
  /// For the inputs that showed anything, in their order.
  std::vector<Trial> Trials;
  size_t InputsTried = 0;
  /// The steps that were spent on each mutant that ran.
  std::map<unsigned, uint64_t> Costs;
};

llvm::Expected<TrialResults> tryInputs(Sandbox &Box, const TrialGround &On,
                                       const TrialPlan &Plan);

} // namespace fep

#endif
