// What a search has learnt: the inputs that showed something new, and how much
// each living mutant has cost. It decides what to try next.
//
// Many living mutants are equivalent, and some of those part from the original
// on every input. So the more a mutant's runs have cost, the more often it is
// left out.

#ifndef FEP_GENERATE_SEARCH_CORPUS_H
#define FEP_GENERATE_SEARCH_CORPUS_H

#include "generate/search/Trials.h"

namespace fep {

/// The `Patience` of a search whose original takes \p UsualSteps on a test.
uint64_t patienceFor(uint64_t UsualSteps);

class Corpus {
public:
  struct Entry {
    Input Own;
    /// Empty until the entry has been *studied*: run with all living mutants,
    /// and with its comparisons logged.
    std::vector<ComparedPair> Compared = {};
  };

  using Variation = std::function<Input(const Input &Parent,
                                        const VariationSources &, Dice &)>;

  Corpus(llvm::ArrayRef<unsigned> Mutants, Dictionary Known, uint64_t Patience,
         Variation Vary = fep::vary);

  llvm::ArrayRef<Entry> entries() const { return Entries; }
  const FeatureSet &features() const { return Seen; }
  /// Sorted.
  std::vector<unsigned> living() const;
  bool lives(unsigned Mutant) const {
    return Aims.contains(Mutant) && Aims.at(Mutant).IsAlive;
  }
  /// Whether a run of \p Mutant out of steps is worth confirming.
  bool believesHangOf(unsigned Mutant) const { return !Aims.at(Mutant).IsSlow; }

  /// Adds \p Given if one of \p Shown is new, or if \p IsWanted.
  void offer(Input Given, llvm::ArrayRef<Feature> Shown, bool IsWanted = false);
  void noteStudy(size_t Index, llvm::ArrayRef<Feature> Shown,
                 std::vector<ComparedPair> Compared);
  /// Takes \p Shown as seen, with no entry for them.
  void disregard(llvm::ArrayRef<Feature> Shown);
  void addNumbers(llvm::ArrayRef<int64_t> More) { Known.addNumbers(More); }

  void charge(unsigned Mutant, uint64_t Steps) {
    Aims.at(Mutant).Cost += Steps;
  }
  /// An input that seemed to kill \p Mutant was refused.
  void chargeForRefusal(unsigned Mutant);
  void drop(unsigned Mutant) { Aims.at(Mutant).IsAlive = false; }
  /// An ordinary run did not confirm the kill of \p Mutant.
  void revive(unsigned Mutant);

  /// The sorted mutants for one batch of inputs.
  std::vector<unsigned> drawMutants(Dice &Random) const;
  /// \p Parent with a few changes.
  Input vary(const Input &Parent, Dice &Random,
             llvm::ArrayRef<ComparedPair> Compared = {}) const {
    return Vary(Parent, {Known, Random.among(Entries).Own, Compared}, Random);
  }
  /// A new input, which is likely to come near some of \p Mutants.
  Input drawInput(llvm::ArrayRef<unsigned> Mutants, Dice &Random) const;

private:
  struct Aim {
    bool IsAlive = true;
    /// It has run out of steps once, and then ended with more.
    bool IsSlow = false;
    uint64_t Cost = 0;
    /// The entries that came nearer to killing it than any before.
    std::vector<size_t> Near = {};
  };

  /// Returns whether any is new.
  bool addFeatures(size_t Index, llvm::ArrayRef<Feature> Shown);

  std::map<unsigned, Aim> Aims;
  std::vector<Entry> Entries;
  FeatureSet Seen;
  Dictionary Known;
  Variation Vary;
  /// A mutant that has cost this much is in every second batch.
  uint64_t Patience;
};

} // namespace fep

#endif
