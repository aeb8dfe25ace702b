// A baseline: the living mutants that a team has accepted, in a file under
// version control. An entry names its mutant by id and whereabouts, so it
// survives moved lines and edits elsewhere. Like marks, entries are sorted by
// id, so that git can merge them.
//
// A baseline that release 0.1 wrote lists statements instead, each with its
// status. It omits every statement that had its hit number of tests, even if a
// mutant survived there.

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

  /// How a run's results compare with the baseline. Each set has a bit for each
  /// of the run's mutants.
  struct Review {
    /// The living mutants that the baseline does not accept.
    llvm::BitVector New;
    /// The mutants that were not run, and that the baseline does not accept.
    llvm::BitVector Open;
    /// How many living mutants pass only because the baseline lists statements,
    /// and does not list theirs.
    size_t Unlisted = 0;
    /// The ids of the entries that could belong to any of several identical
    /// statements. These entries accept no mutant.
    std::vector<std::string> InDoubt;
    /// How many entries an update would drop, because their mutants are gone or
    /// no longer live.
    size_t Mended = 0;
  };
  Review review(const ReportData &From) const;
  /// Whether the baseline listed every living mutant that a run with the
  /// options \p Narrowed has. If so, a mutant that it does not list was killed
  /// when the baseline was made, or is new.
  bool isWholeFor(const std::vector<std::string> &Narrowed) const;
  /// Whether the baseline was made from mutants that \p Run was told to leave
  /// out.
  bool isWiderThan(const Provenance &Run) const;
  /// A bit for each mutant of \p Subject that has an entry.
  llvm::BitVector listedIn(const Program &Subject) const;

  /// Accepts all living mutants of \p From, and drops the entries that are
  /// mended.
  void update(const ReportData &From);

  size_t size() const { return Mutants.size(); }

private:
  struct Entry {
    std::string Id;
    Whereabouts Place;
    /// A description for people who read the file. fep does not interpret it.
    std::string Text;
  };
  struct StatementEntry {
    Status State;
    std::string Text;
  };

  llvm::Error readLine(llvm::StringRef Line, FileLine At);
  std::vector<Recognition> find(const Program &Subject) const;
  /// Whether \p From settles the fate of every mutant that the entries were
  /// chosen from.
  bool isCoveredBy(const ReportData &From) const;
  bool isMended(const Recognition &Today, const ReportData &From) const;

  std::vector<Entry> Mutants;
  /// The options that narrowed the run from which the baseline was made.
  std::vector<std::string> Narrowing;
  bool IsOfStatements = false, HasHeader = false;
  /// The entries of a baseline of statements, by the statement's key.
  std::map<std::string, StatementEntry> Statements;
};

} // namespace fep

#endif
