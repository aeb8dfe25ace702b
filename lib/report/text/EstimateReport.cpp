#include "report/text/EstimateReport.h"

#include "analysis/adequacy/SampleError.h"
#include "report/text/Listings.h"
#include "results/Wording.h"
#include "support/Text.h"
#include "llvm/ADT/STLExtras.h"
#include <fmt/core.h>

namespace fep {

static std::string nounOf(const EstimateResult &R) {
  return R.CriterionName == "statement" ? "statement" : "requirement";
}

/// The headings of the numbers in text, each with its cell for \p Index.
static std::vector<std::pair<const char *, std::string>>
numbersOf(const EstimateResult &R, size_t Index) {
  const Estimate &E = R.Found.Each[Index];
  const bool IsWeak = R.With.How == Method::Weak;
  std::vector<std::pair<const char *, std::string>> Cells = {
      {"mutants", grouped(E.Mutants)}};
  if (!R.Found.Pies.empty()) {
    const Pie &P = R.Found.Pies[Index];
    const std::optional<double> Sensitivity = P.sensitivity();
    Cells.insert(Cells.end(),
                 {{"pe", shareText(P.Execution)},
                  {"pi", shareText(P.Infection)},
                  {"pp", shareText(P.Propagation)},
                  {"sensitivity",
                   Sensitivity ? fmt::format("{:.3g}", *Sensitivity) : "-"}});
  }
  Cells.emplace_back(IsWeak ? "infection" : "fep", shareText(E.Fep));
  Cells.emplace_back("interval", E.Fep ? intervalText(E.FepBounds) : "-");
  if (R.ShowsRange)
    Cells.emplace_back(
        "range", E.Range
                     ? fmt::format("{:.3g}-{:.3g}", E.Range->Low, E.Range->High)
                     : "-");
  if (R.Whole)
    Cells.emplace_back("whole", shareText(R.Whole->Each[Index].Fep));
  if (IsWeak)
    Cells.emplace_back("propagation", shareText(E.Propagation));
  Cells.insert(Cells.end(),
               {{"tests", grouped(E.Tests)},
                {"needs", E.HitNumber ? grouped(*E.HitNumber) : "-"},
                {"interval", E.Fep ? intervalText(E.HitBounds) : "-"}});
  return Cells;
}

static void printEstimateTable(const EstimateResult &R) {
  constexpr size_t CodeWidth = 44;
  if (R.Items.empty())
    return;
  std::vector<std::vector<std::string>> Lines = {{nounOf(R)}};
  llvm::append_range(Lines[0], llvm::make_first_range(numbersOf(R, 0)));
  std::vector<bool> ToRight(Lines[0].size(), true);
  ToRight[0] = false;
  Lines[0].insert(Lines[0].end(), {"status", "code"});
  for (const auto &[Index, Item] : llvm::enumerate(R.Items)) {
    std::vector<std::string> Line = {printable(Item.Id)};
    llvm::append_range(Line, llvm::make_second_range(numbersOf(R, Index)));
    Line.insert(Line.end(), {name(R.Found.Each[Index].State).str(),
                             clipped(Item.Text, CodeWidth)});
    Lines.push_back(std::move(Line));
  }
  printAligned(llvm::outs(), Lines, ToRight);
  llvm::outs() << '\n';
}

static void printSampleError(const EstimateResult &R, const Estimated &Whole) {
  const SampleError Error = measureError(R.Found.Each, Whole.Each);
  llvm::outs() << fmt::format(
      "\nThe sample has {} of {} and {} of {}.\n", grouped(R.Found.Tests),
      counted(Whole.Tests, "test"), grouped(R.Found.Mutants),
      counted(Whole.Mutants, "mutant"));
  if (Error.Mean && Error.Largest)
    llvm::outs() << fmt::format(
        "Its FEP is off by {:.3f} on average, and by {:.3f} at most.\n"
        "The whole store's FEP is within {} of its {}.\n",
        *Error.Mean, *Error.Largest, grouped(Error.WithinInterval),
        counted(Error.Compared, "interval"));
  if (Error.Missed > 0)
    llvm::outs() << fmt::format("It leaves {} with no FEP.\n",
                                counted(Error.Missed, nounOf(R)));
}

static void printEstimateText(const EstimateResult &R) {
  printEstimateTable(R);
  llvm::outs() << fmt::format(
      "{}: {}\n'needs' is the hit number at confidence {}, from {} FEP{}. "
      "Intervals are at {:.0f}%.\n",
      counted(R.Items.size(), nounOf(R)), statusCounts(R.Found.Each),
      R.With.Confidence.value(),
      (R.IsWeighted ? "weighted " : "") + R.MethodName,
      R.With.ExcludesEquivalents ? " without equivalents" : "",
      100 * IntervalLevel);
  if (R.Whole)
    printSampleError(R, *R.Whole);
}

static Value variableRecords(const Estimated &Found, size_t Index) {
  Table Listing(
      {"name", "line", "column", "perturbations", "tests", "propagation"});
  for (const auto &[First, V] : Found.Variables[Index])
    Listing.add({First.Original, First.Where.Line, First.Where.Column,
                 V.Perturbations.size(), V.Tests, numberOf(V.propagation())});
  return Listing.records();
}

static Table estimateTable(const EstimateResult &R, Format As) {
  const std::vector<Pie> &Pies = R.Found.Pies;
  std::vector<MoreColumn> More;
  if (!Pies.empty())
    More = {{"pe", [&](size_t I) { return numberOf(Pies[I].Execution); }},
            {"pi", [&](size_t I) { return numberOf(Pies[I].Infection); }},
            {"pp", [&](size_t I) { return numberOf(Pies[I].Propagation); }},
            {"sensitivity", [&](size_t I) { return Pies[I].sensitivity(); }}};
  if (!Pies.empty() && As == Format::Json)
    More.push_back(
        {"variables", [&](size_t I) { return variableRecords(R.Found, I); }});
  if (R.Whole)
    More.push_back({"whole_fep", [&Whole = *R.Whole](size_t I) {
                      return numberOf(Whole.Each[I].Fep);
                    }});
  for (const auto [Name, End] :
       {std::pair("fep_least", &Interval::Low), {"fep_most", &Interval::High}})
    if (As == Format::Json || R.ShowsRange)
      More.push_back({Name, [&, End](size_t I) {
                        const std::optional<Interval> &Range =
                            R.Found.Each[I].Range;
                        return Range ? Value((*Range).*End) : Value();
                      }});
  return statementTable(R.Items, R.Found.Each, allOf(R.Items.size()), "id",
                        More);
}

static Record sampleErrorRecord(const Estimated &Sample,
                                const Estimated &Whole) {
  const SampleError Error = measureError(Sample.Each, Whole.Each);
  return {{"tests", Sample.Tests},
          {"mutants", Sample.Mutants},
          {"whole_tests", Whole.Tests},
          {"whole_mutants", Whole.Mutants},
          {"compared", Error.Compared},
          {"missed", Error.Missed},
          {"within_interval", Error.WithinInterval},
          {"mean_error", Error.Mean},
          {"max_error", Error.Largest}};
}

void printEstimates(const EstimateResult &R, Format As) {
  if (As == Format::Text)
    return printEstimateText(R);
  if (As == Format::Csv)
    return estimateTable(R, As).printCsv(llvm::outs());
  printJson(llvm::outs(),
            {{"method", R.MethodName},
             {"confidence", R.With.Confidence.value()},
             {"exclude_equivalent", R.With.ExcludesEquivalents},
             {"weighted", R.IsWeighted},
             {"complete", R.Complete},
             {"criterion", R.CriterionName},
             {"interval_level", IntervalLevel},
             {"sample",
              R.Whole ? Value(sampleErrorRecord(R.Found, *R.Whole)) : Value()},
             {nounOf(R) + "s", estimateTable(R, As).records()}});
}

} // namespace fep
