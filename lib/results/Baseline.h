// A baseline: the living mutants that a team has accepted, in a file under
// version control. Each goes by its id and its whereabouts, which moved lines
// and other edits do not change. Like marks, they are sorted by id, so that git
// can merge them.
//
// A baseline of release 0.1 has statements instead, each with its status. It
// has none of those that had their hit number of tests, whatever survived
// there.

#ifndef FEP_RESULTS_BASELINE_H
#define FEP_RESULTS_BASELINE_H

#include "results/ReportData.h"
#include "support/Lines.h"
#include <map>

namespace fep {

class Baseline {
public:
  static llvm::Expected<Baseline> read(const std::string &Path);
  /// Replaces the file whole, or not at all.
  llvm::Error write(const std::string &Path) const;

  /// What some results make of it. Each set has a bit for each mutant.
  struct Review {
    /// The living ones that it does not accept.
    llvm::BitVector New;
    /// Those that were not run, and that it does not accept.
    llvm::BitVector Open;
    /// How many live only because a baseline of statements says nothing of
    /// them.
    size_t Unlisted = 0;
    /// The ids of its entries that could be of several identical statements.
    std::vector<std::string> InDoubt;
    /// How many of its entries an update would drop.
    size_t Mended = 0;
  };
  Review review(const ReportData &From) const;
  /// It had every living mutant when it was made, of those that a run with the
  /// options \p Narrowed has. So any other was killed then, or is new.
  bool isWholeFor(const std::vector<std::string> &Narrowed) const;
  /// It was made of mutants that \p Run was told to leave out.
  bool isWiderThan(const Provenance &Run) const;
  /// The mutants that it has an entry for.
  llvm::BitVector listedIn(const Program &Subject) const;

  /// Takes on all living mutants, and drops the entries that are mended.
  void update(const ReportData &From);

  size_t size() const { return Mutants.size(); }

private:
  struct Entry {
    std::string Id;
    Whereabouts Place;
    /// For people.
    std::string Text;
  };
  struct StatementEntry {
    Status State;
    std::string Text;
  };

  llvm::Error readLine(llvm::StringRef Line, FileLine At);
  std::vector<Recognition> find(const Program &Subject) const;
  /// \p From has all the mutants that the entries were chosen from.
  bool isCoveredBy(const ReportData &From) const;
  bool isMended(const Recognition &Today, const ReportData &From) const;

  std::vector<Entry> Mutants;
  /// The options that narrowed the run which it was made of.
  std::vector<std::string> Narrowing;
  bool IsOfStatements = false, HasHeader = false;
  /// By key.
  std::map<std::string, StatementEntry> Statements;
};

} // namespace fep

#endif
