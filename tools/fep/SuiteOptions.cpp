#include "SuiteOptions.h"

#include "model/Criterion.h"

namespace fep {

void SuiteOptions::declare(Options &Line, const std::string &CriterionHelp) {
  std::vector<std::string> Names = criterionNames();
  Names.insert(Names.end(), {MutationGoal, WeakGoal, FaultGoal});
  Line.choices({"--criterion", "LIST", CriterionHelp}, Criteria, Names);
  Line.texts({"--matrix", "FILE",
              "Cover this matrix; with --criterion, the store as well"},
             Matrices);
  Line.text({"--cost", "count|time|FILE",
             "1 each (the default), measured time, or rows of 'test,cost'"},
            Cost);
  Line.texts({"--keep", "TEST", "A test that must be in; may be repeated"},
             Keep);
  Line.text({"--suite", "FILE", "Choose among the tests that FILE names"},
            Suite);
  Line.choice({"--as", "FORM",
               "Print a list (the default), a pool, or a selection for ctest, "
               "meson or gtest"},
              RunnerName, {RunnerNames.begin(), RunnerNames.end()});
}

llvm::Expected<SuiteEvidence> SuiteOptions::gather(const CommonOptions &Common,
                                                   DefaultGoals Usual,
                                                   bool NeedsStore) const {
  if (RunnerName != "list" && Common.Output == Format::Csv)
    return badInput("--as has no CSV form", {"leave out one of the two"});
  return gatherEvidence(*this, Common.Store, Usual, NeedsStore);
}

void FepcOptions::declare(Options &Declared) {
  Line = &Declared;
  declareConfidence(
      Declared, "Give each statement its hit number of tests at C", Confidence);
  Declared.choice({"--method", "basic|collapsed|mixture",
                   "The FEP of those (default: basic)"},
                  MethodName, {"basic", "collapsed", "mixture"});
}

llvm::Expected<FepcDemands>
FepcOptions::demandsOn(SuiteEvidence &From, const CommonOptions &Common) const {
  Estimator With;
  With.Confidence = Confidence;
  With.How = methodNamed(MethodName);
  return FepcDemands::of(From, With, Common.Store);
}

void declareSuiteDetail(Options &Line, SuiteDetail &Tell) {
  constexpr unsigned MostFolds = 100;
  Line.flag("--explain", "Say why each test is in the suite", Tell.Explains);
  Line.custom(
      {"--folds", "N",
       "Estimate the loss on unseen faults from N more choices (default: 5)"},
      [&Folds = Tell.Folds](llvm::StringRef Text) {
        return Text.getAsInteger(10, Folds) || Folds == 1 || Folds > MostFolds
                   ? "a whole number from 2 to 100, or 0 for no estimate"
                   : "";
      });
}

} // namespace fep
