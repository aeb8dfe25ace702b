#include "report/text/Listings.h"

#include "model/ExclusionText.h"
#include "llvm/ADT/STLExtras.h"
#include <fmt/core.h>
#include <numeric>

namespace fep {

std::vector<size_t> allOf(size_t Count) {
  std::vector<size_t> All(Count);
  std::iota(All.begin(), All.end(), 0);
  return All;
}

/// A statement that comes from a matrix file has no line or column.
static Value positionOrNull(unsigned Position) {
  return Position == 0 ? Value() : Value(Position);
}

Value numberOf(std::optional<Fraction> Share) {
  return Share ? Value(Share->value()) : Value();
}

static Record statementRecord(const Component &S, const Estimate &E) {
  const auto IfEstimated = [&](Value V) { return E.Fep ? V : Value(); };
  return {{"file", S.Where.File},
          {"line", positionOrNull(S.Where.Line)},
          {"column", positionOrNull(S.Where.Column)},
          {"function", S.Function},
          {"mutants", E.Mutants},
          {"survivors", E.Survivors},
          {"tests", E.Tests},
          {"fep", numberOf(E.Fep)},
          {"hit_number", E.HitNumber},
          {"status", name(E.State)},
          {"key", S.Key},
          {"text", S.Text},
          {"equivalent", E.Equivalents},
          {"fep_low", IfEstimated(E.FepBounds.Low)},
          {"fep_high", IfEstimated(E.FepBounds.High)},
          {"hit_number_low", IfEstimated(E.HitBounds.Low)},
          {"hit_number_high", IfEstimated(E.HitBounds.High)},
          {"infection", numberOf(E.Infection)},
          {"propagation", numberOf(E.Propagation)},
          {"uninfected", E.Uninfected},
          {"unpropagated", E.Unpropagated},
          {"remedy", E.Lacks ? Value(name(*E.Lacks)) : Value()}};
}

Table statementTable(llvm::ArrayRef<Component> Statements,
                     llvm::ArrayRef<Estimate> Estimates,
                     llvm::ArrayRef<size_t> Which, const std::string &IdColumn,
                     llvm::ArrayRef<MoreColumn> More) {
  std::vector<std::string> Names = {IdColumn};
  for (const Field &F : statementRecord({}, {}))
    Names.push_back(F.Name);
  for (const MoreColumn &Column : More)
    Names.push_back(Column.Name);
  Table Listing(std::move(Names));
  for (const size_t Index : Which) {
    Value::List Row = {Statements[Index].Id};
    for (Field &F : statementRecord(Statements[Index], Estimates[Index]))
      Row.push_back(std::move(F.Content));
    for (const MoreColumn &Column : More)
      Row.push_back(Column.At(Index));
    Listing.add(std::move(Row));
  }
  return Listing;
}

static Value shareOrNull(uint32_t Part, uint32_t Whole) {
  return Whole > 0 ? Value(Fraction{Part, Whole}.value()) : Value();
}

/// The cells from `fep_low` to `remedy`.
static Value::List evidenceOn(size_t Mutant, const Tally &Counts) {
  const auto [Kills, Runs, Infections] = Counts.trials(Mutant);
  Value::List Cells(2);
  if (Runs > 0) {
    const auto [Low, High] =
        intervalOfRate(Fraction{Kills, Runs}.value(), Runs);
    Cells = {Low, High};
  }
  const bool IsKnown = Counts.knowsInfections();
  const std::optional<Remedy> Lacks = remedyFor(Mutant, Counts);
  Cells.insert(Cells.end(), {IsKnown ? shareOrNull(Infections, Runs) : Value(),
                             IsKnown ? shareOrNull(Kills, Infections) : Value(),
                             Lacks ? Value(name(*Lacks)) : Value()});
  return Cells;
}

Table mutantTable(const Program &Subject, const Tally &Counts,
                  const Equivalents &Alike, llvm::ArrayRef<size_t> Which) {
  Table Listing({"id",        "operator",     "file",     "line",
                 "column",    "function",     "original", "replacement",
                 "owner",     "status",       "fep",      "equivalent_by",
                 "reason",    "duplicate_of", "fep_low",  "fep_high",
                 "infection", "propagation",  "remedy",   "mutant_kind",
                 "macro"});
  for (const size_t Index : Which) {
    const Mutant &M = Subject.Mutants[Index];
    const Trials Own = Counts.trials(Index);
    const Mark *Marked = Alike.markOn(Index);
    const size_t First = Alike.firstAlike(Index);
    Value::List Row = {
        M.Id,
        M.Operator,
        M.Where.File,
        M.Where.Line,
        M.Where.Column,
        M.Function,
        M.Original,
        M.Replacement,
        M.Owner ? Value(Subject.statements()[*M.Owner].Id) : Value(),
        name(Counts.fate(Index)),
        shareOrNull(Own.Kills, Own.Runs),
        Alike.isProven(Index)
            ? Value(Alike.proofOf(Index) == Proof::SameCode ? "compiler"
                                                            : "solver")
        : Marked ? Value("mark")
                 : Value(),
        Marked ? Value(Marked->Reason) : Value(),
        First != Index ? Value(Subject.Mutants[First].Id) : Value()};
    llvm::append_range(Row, evidenceOn(Index, Counts));
    Row.push_back(M.Kind == MutantKind::None ? Value() : Value(name(M.Kind)));
    Row.push_back(M.Written && !M.Written->Macro.empty()
                      ? Value(M.Written->Macro)
                      : Value());
    Listing.add(std::move(Row));
  }
  return Listing;
}

Table testTable(const Results &Run, llvm::ArrayRef<size_t> Which) {
  Table Listing({"test", "digest", "command", "exit_code", "signal",
                 "output_size", "steps", "seconds", "statements", "set_aside"});
  for (const size_t Index : Which) {
    const Test &T = Run.Tests[Index];
    const History &Past = Run.Histories[Index];
    Listing.add({T.Name, fmt::format("{:016x}", contentDigest(T)), T.Line,
                 Past.Status.Code, Past.Status.Signal, Past.OutputSize,
                 Past.Steps, Past.Seconds,
                 Past.Covered[ComponentKind::Statement].count(),
                 Run.takesPart(Index) ? Value() : Value(Past.SetAside)});
  }
  return Listing;
}

Record originRecord(const Results &Run) {
  const Provenance &From = Run.From;
  return {{"complete", Run.Complete},
          {"fep_version", From.FepVersion},
          {"project", From.Project},
          {"commit", From.Commit},
          {"compiler", From.Compiler},
          {"flags", From.Flags},
          {"operators", From.Operators},
          {"program_name", From.ProgramName},
          {"linked_statically", From.LinkedStatically},
          {"pool", From.Pool},
          {"work_folder", From.WorkFolder},
          {"engine", From.Engine},
          // JSON's readers round whole numbers of more than 53 bits.
          {"seed", std::to_string(From.Seed)},
          {"step_floor", From.Caps.StepFloor},
          {"step_factor", From.Caps.StepFactor},
          {"timeout_seconds", From.Caps.TimeoutSeconds},
          {"memory_bytes", From.Caps.MemoryBytes},
          {"output_bytes", From.Caps.OutputBytes},
          {"exclusions", From.Exclusions},
          {"choice", From.Choice},
          {"excluded", countsRecord(From.Excluded)},
          {"unmutated", From.Unmutated},
          {"build_system", From.Built.System},
          {"unloaded", From.Unloaded},
          {"not_measured", unmeasuredRecords(From)},
          {"first_kill", From.StopsAtFirstKill},
          {"budget_seconds", From.BudgetSeconds},
          {"equivalence_seconds", Run.Compared.Seconds}};
}

} // namespace fep
