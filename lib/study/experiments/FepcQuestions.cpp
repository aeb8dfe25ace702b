#include "study/experiments/FepcQuestions.h"

#include "study/experiments/Statistics.h"

namespace fep {

void FepcQuestions::addTraits(const StudySubject &Of, const FepColumn &Feps) {
  const auto Add = [&](const char *Name, auto Measure) {
    std::vector<double> Own, Measures;
    for (const FepColumn::Row &Each : Feps.Rows)
      if (const std::optional<unsigned> Number =
              Of.Traits[Each.Statement].*Measure) {
        Own.push_back(Each.Fep.value());
        Measures.push_back(*Number);
      }
    Correlates.add({Of.Name, Feps.Method, Name, Own.size(),
                    rankCorrelation(Own, Measures)});
  };
  Add("nesting", &StatementTraits::Nesting);
  Add("pairs", &StatementTraits::Pairs);
  Add("distance", &StatementTraits::Distance);
}

/// Voas predicts that a fault fails at least as often as its statement's
/// sensitivity says.
void FepcQuestions::addFaults(const StudySubject &Of, const FepColumn &Feps) {
  const Goal *Real = Of.Known.named(FaultGoal);
  const auto ShareOf = [&](unsigned Index) {
    return Fraction{Of.Known.Items[Index].Tests.count(), Of.testCount()}
        .value();
  };
  std::vector<double> Sensitivities, Rates;
  size_t AtLeast = 0;
  for (const unsigned Index : Real ? Real->Items : std::vector<unsigned>()) {
    const auto Note = Of.FaultFacts.find(Of.Known.Items[Index].Id);
    if (Note == Of.FaultFacts.end())
      continue;
    const auto Own = llvm::find_if(Feps.Rows, [&](const FepColumn::Row &Each) {
      return Each.Statement == Note->second.Statement;
    });
    if (Own == Feps.Rows.end())
      continue;
    Sensitivities.push_back(ShareOf(Of.Required[Own->Statement]) *
                            Own->Fep.value());
    AtLeast +=
        Rates.emplace_back(ShareOf(Index)) >= Sensitivities.back() ? 1 : 0;
  }
  if (!Rates.empty())
    Predictions.add({Of.Name, Feps.Method, Rates.size(),
                     rankCorrelation(Sensitivities, Rates), AtLeast});
}

void FepcQuestions::add(const StudySubject &Of,
                        llvm::ArrayRef<FepColumn> Methods) {
  for (const FepColumn &Feps : Methods) {
    if (!Of.Traits.empty())
      addTraits(Of, Feps);
    addFaults(Of, Feps);
  }
}

void FepcQuestions::write(const FepcFindings &Found, Paper &Into) const {
  const auto TableWith = [](std::vector<std::string> More) {
    More.insert(More.begin(),
                {"program", "method", "fault_set", "confidence", "size"});
    return Table(std::move(More));
  };
  Table Losses = TableWith({"whole_size", "efficacy", "whole_efficacy"});
  Table Detections =
      TableWith({"cost_found", "asc_cost_found", "revealers", "asc_revealers"});
  Table Payoffs = TableWith({"equal_size", "break_even"});
  for (const PairBatch &Batch :
       llvm::concat<const PairBatch>(Found.Batches, Found.Minimized)) {
    double Size = 0, Faults = 0;
    for (const SuitePair &Each : Batch.Pairs) {
      Size += Each.Size / static_cast<double>(Batch.Pairs.size());
      Faults += Each.Found / static_cast<double>(Batch.Pairs.size());
    }
    const auto Add = [&](Table &To, Value::List More) {
      More.insert(More.begin(), {Batch.Program, Batch.Method, Batch.Faults,
                                 Batch.Confidence, Size});
      To.add(std::move(More));
    };
    if (const double Each = 100 / static_cast<double>(Batch.FaultCount);
        Batch.Kind == Contender::Least)
      Add(Losses, {Batch.WholeSize, Each * Faults, Each * Batch.WholeFound});
    if (Batch.Kind != Contender::Fepc)
      continue;
    Add(Detections, {100 * Batch.Own.CostShare, 100 * Batch.OfAsc.CostShare,
                     Batch.Own.Revealers, Batch.OfAsc.Revealers});
    const double Saved = static_cast<double>(Batch.EqualSize) - Size;
    const auto Cost = Found.AnalysisCosts.find(Batch.Program);
    Add(Payoffs,
        {Batch.EqualSize, Saved >= 1 && Cost != Found.AnalysisCosts.end()
                              ? Value(Cost->second / Saved)
                              : Value()});
  }
  constexpr Exhibit::Role Detail = Exhibit::Role::Detail;
  Into.Tables.insert(
      Into.Tables.end(),
      {{"losses", "Minimized FEPC suites against the whole ones", Detail,
        Losses},
       {"detection",
        "The cost of the faults that are found, and how often each is revealed",
        Detail, Detections},
       {"payoff",
        "The size of ASC suites that find as much, and when the analysis has "
        "paid",
        Detail, Payoffs},
       {"correlates", "The rank correlation of FEP with measures of complexity",
        Detail, Correlates},
       {"predictions",
        "Each real fault's rate of failure against its statement's sensitivity",
        Detail, Predictions}});
}

} // namespace fep
