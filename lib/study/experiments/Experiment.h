// The papers' experiments. docs/studies.md gives each procedure.
//
// An experiment sees one program at a time and keeps only its figures, so a
// pooled study needs no more memory than its largest store. A program's figures
// do not depend on the others.

#ifndef FEP_STUDY_EXPERIMENTS_EXPERIMENT_H
#define FEP_STUDY_EXPERIMENTS_EXPERIMENT_H

#include "report/paper/Paper.h"
#include "study/experiments/StudySubject.h"
#include <memory>

namespace fep {

/// The name under which tables show all programs together.
inline constexpr const char *Pooled = "all";

struct StudyDesign {
  uint64_t Seed = 0;
  /// How many pairs of suites to draw at each confidence, or how many suites in
  /// each group.
  unsigned Repeats = 0;
  std::string Criterion = {};

  std::vector<Fraction> Confidences = {{1, 10}, {4, 10},   {6, 10},    {8, 10},
                                       {9, 10}, {95, 100}, {995, 1000}};
  std::vector<std::string> Methods = {"basic", "collapsed"};

  /// A criterion that each suite's base must cover too, or "".
  std::string Base = {};

  std::vector<unsigned> Sizes = {50, 100, 150, 200};
  /// The levels of coverage, in percent.
  std::vector<unsigned> Coverages = {50, 55, 60, 65, 70, 75};
  /// One of `FaultSetNames`. With "", the real faults are used if there are
  /// any, and otherwise mutants.
  std::string Faults = {};

  /// If this is false, a large table of raw data may be left empty.
  bool KeepsRaw = false;
};

class Experiment {
public:
  virtual ~Experiment() = default;

  /// Runs the experiment on one more program. Adds a sentence to \p Notes for
  /// each thing that it leaves out.
  virtual llvm::Error add(const StudySubject &Next,
                          std::vector<std::string> &Notes) = 0;
  /// Adds the tables and figures of all the programs.
  virtual void write(Paper &Into) const = 0;
};

std::unique_ptr<Experiment> makeFepcExperiment(StudyDesign Plan);
std::unique_ptr<Experiment> makeMinimizationExperiment(StudyDesign Plan);
std::unique_ptr<Experiment> makeDataflowExperiment(StudyDesign Plan);

} // namespace fep

#endif
