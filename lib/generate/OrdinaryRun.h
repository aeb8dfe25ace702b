// Runs new tests as `fep run` would: with their files on disk, a survey, and
// confirmed kills. Only these verdicts count.

#ifndef FEP_GENERATE_ORDINARYRUN_H
#define FEP_GENERATE_ORDINARYRUN_H

#include "generate/search/Input.h"
#include "run/Preparation.h"

namespace fep {

/// An input that is fit to be a test, and what an ordinary run of it found.
struct ProvenTest {
  Input Own;
  /// Its line of a pool, with no comment.
  std::string Line;
  /// The sorted mutants that it kills. A mutant that only runs out of steps
  /// here is left out if another test kills it in some other way.
  std::vector<unsigned> Kills = {};
  PerKind<llvm::BitVector> Covered = {};

  bool covers(ComponentRef Which) const {
    return Covered[Which.Kind][Which.Index];
  }
  bool hasHistory() const { return !Covered[ComponentKind::Statement].empty(); }
};

class OrdinaryRun {
public:
  /// \p Ready has surveyed tests of the pool, which this object replaces.
  OrdinaryRun(Prepared &Ready, InputFolder Files);

  /// Judges the sorted \p Mutants on \p Inputs. The result lacks each input
  /// that is unfit: its result varies, it passes a limit, or it uses a file of
  /// this machine that the pool's tests do not.
  llvm::Expected<std::vector<ProvenTest>>
  judge(llvm::ArrayRef<Input> Inputs, llvm::ArrayRef<unsigned> Mutants);

private:
  llvm::Error surveyAll(llvm::ArrayRef<Test> Tests,
                        llvm::ArrayRef<Input> Inputs,
                        std::vector<ProvenTest> &Fit);
  bool staysAtHome(const ReferenceRun &Reference) const;
  llvm::Error addKills(llvm::ArrayRef<unsigned> Mutants,
                       std::vector<ProvenTest> &Fit) const;

  Prepared &Ready;
  InputFolder Files;
  /// What the pool's tests read and write.
  std::set<std::string> UsualPaths;
};

} // namespace fep

#endif
