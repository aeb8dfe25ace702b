// The tables for the questions that Chen leaves open: what FEP goes with, what
// minimizing loses, which faults are found how often, and when FEPC pays.

#ifndef FEP_STUDY_EXPERIMENTS_FEPCQUESTIONS_H
#define FEP_STUDY_EXPERIMENTS_FEPCQUESTIONS_H

#include "study/experiments/FepcPairs.h"

namespace fep {

class FepcQuestions {
public:
  /// \p Methods must be FEPs of statements.
  void add(const StudySubject &Of, llvm::ArrayRef<FepColumn> Methods);
  void write(const FepcFindings &Found, Paper &Into) const;

private:
  void addTraits(const StudySubject &Of, const FepColumn &Feps);
  void addFaults(const StudySubject &Of, const FepColumn &Feps);

  Table Correlates{
      {"program", "method", "measure", "statements", "correlation"}};
  Table Predictions{{"program", "method", "fault_count", "correlation",
                     "at_least_predicted"}};
};

} // namespace fep

#endif
