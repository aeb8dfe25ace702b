#include "results/Wording.h"

#include "support/Text.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/WithColor.h"
#include <cmath>
#include <fmt/core.h>

namespace fep {

llvm::StringRef verdictName(Verdict V) {
  static constexpr llvm::StringRef Names[] = {
      "not-run",  "not-executed", "bypassed", "uninfected",
      "survived", "different",    "crashed",  "timed-out"};
  return Names[static_cast<size_t>(V)];
}

std::string placeText(const Location &Where) {
  return Where.File.empty()
             ? "-"
             : fmt::format("{}:{}", printable(Where.File), Where.Line);
}

llvm::StringRef sourceLine(const Program &Subject, const Location &Where) {
  const SourceFile *File = Subject.file(Where.File);
  llvm::StringRef Rest = File != nullptr ? File->Text : llvm::StringRef();
  for (unsigned Line = 1; Line < Where.Line; ++Line)
    Rest = Rest.split('\n').second;
  return Rest.split('\n').first.trim();
}

std::string changeText(const Mutant &M, size_t Width) {
  constexpr size_t Frame = llvm::StringRef("'' becomes ''").size();
  const size_t Room = Width - Frame;
  // An imported mutant may come with no code.
  if (M.Original.empty() && M.Replacement.empty())
    return "a change";
  if (M.Replacement.empty() || M.Replacement == ";")
    return fmt::format("'{}' is deleted", clipped(M.Original, Room));
  // A long start that both share would hide the change.
  constexpr size_t Context = 8;
  size_t Same =
      std::ranges::mismatch(M.Original, M.Replacement).in1 - M.Original.begin();
  if (Same > Room / 4 && M.Original.size() + M.Replacement.size() > Room) {
    Same -= std::min(Same, Context);
    const size_t Word = M.Original.rfind(' ', Same) + 1;
    // Start at a word, unless that is far back.
    Same = Same - std::min(Same, Word) < Room / 4 ? Word : Same;
  } else {
    Same = 0;
  }
  const std::string Cut = Same > 0 ? "..." : "";
  const std::string Before = Cut + M.Original.substr(Same);
  const std::string After = clipped(Cut + M.Replacement.substr(Same),
                                    Room - std::min(Before.size(), Room / 2));
  return fmt::format("'{}' becomes '{}'",
                     clipped(Before, Room - std::min(After.size(), Room / 2)),
                     After);
}

std::string shareText(std::optional<Fraction> Share) {
  if (!Share)
    return "-";
  const double Value = Share->value();
  // Only a certain kill may read as 1.
  constexpr double BelowOne = 0.999;
  return fmt::format("{:.3g}", Value < 1 ? std::min(Value, BelowOne) : Value);
}

std::string intervalText(Interval Bounds) {
  // Two places, or more for a small FEP.
  constexpr double Finest = 1e-4;
  double Step = 0.01;
  while (Step > 2 * Finest && Bounds.High < 10 * Step)
    Step /= 10;
  return fmt::format("{:.3g}-{:.3g}", std::floor(Bounds.Low / Step) * Step,
                     std::ceil(Bounds.High / Step) * Step);
}

std::string intervalText(HitInterval Bounds) {
  return grouped(Bounds.Low) +
         (Bounds.High ? "-" + grouped(*Bounds.High) : "+");
}

std::string fepText(const Estimate &E) {
  return E.Fep ? shareText(E.Fep) + " (" + intervalText(E.FepBounds) + ")"
               : "-";
}

std::string remedyText(Remedy R) { return "a new " + name(R).str(); }

std::string statusReason(const Estimate &E) {
  const std::string Tests = counted(E.Tests, "test");
  switch (E.State) {
  case Status::Uncovered:
    return "no test executes it";
  case Status::Unobserved:
    if (E.Equivalents == E.Mutants)
      return fmt::format("run by {}, and only equivalent mutants change it",
                         Tests);
    return fmt::format("run by {}, yet {}", Tests,
                       E.Mutants == 1
                           ? "its mutant survives"
                           : "all " + grouped(E.Mutants) + " mutants survive");
  case Status::Short:
  case Status::Adequate:
    return fmt::format("run by {}, needs {} ({}) at FEP {}", Tests,
                       grouped(E.HitNumber.value_or(1)),
                       intervalText(E.HitBounds), fepText(E));
  case Status::NoMutants:
    return fmt::format("run by {}, and no operator changes it", Tests);
  case Status::Observed:
    return fmt::format("run by {}, and {} of {} survive", Tests,
                       grouped(E.Survivors), counted(E.Mutants, "mutant"));
  case Status::NotRun:
    return fmt::format("run by {}, but {} of its mutants {} run", Tests,
                       E.Mutants == 0 ? "none" : "only " + grouped(E.Mutants),
                       E.Mutants > 1 ? "were" : "was");
  }
  llvm_unreachable("unknown status");
}

std::string statusCounts(llvm::ArrayRef<Estimate> Estimates) {
  std::vector<std::string> Parts;
  for (const Status S : AllStatuses)
    if (const size_t Count = llvm::count_if(
            Estimates, [S](const Estimate &E) { return E.State == S; }))
      Parts.push_back(grouped(Count) + " " + name(S).str());
  return llvm::join(Parts, ", ");
}

llvm::StringRef proofText(Proof How) {
  switch (How) {
  case Proof::Solver:
    return "No test could kill it: Z3 has proved that its function gives the "
           "original's result, memory, calls and traps, from any state.";
  case Proof::Induction:
    return "No test could kill it: Z3 has proved that its function gives the "
           "original's result, memory, calls and traps, by induction over its "
           "loops.";
  default:
    return "No test could kill it: its function compiles to the original's "
           "code.";
  }
}

std::string suggestionText(const Suggestion &Found) {
  return fmt::format("add this test from {}, which kills it: {}",
                     printable(Found.Pool), printable(Found.Line));
}

llvm::StringRef survivalReason(size_t Mutant, const Tally &Counts) {
  if (isExecuted(Counts.furthest(Mutant)) && !Counts.knowsInfections())
    return "Tests execute it, yet no result changes: add one that kills it.";
  return survivalReason(Counts.furthest(Mutant));
}

llvm::StringRef survivalReason(Verdict Furthest) {
  assert(!isKill(Furthest));
  switch (Furthest) {
  case Verdict::NotRun:
    return "It has not been run.";
  case Verdict::NotExecuted:
    return "No test executes it: add one that does.";
  case Verdict::Bypassed:
    return "Tests execute its statement but skip this part: add an input that "
           "reaches it.";
  case Verdict::Uninfected:
    return "It acts as the original does on every test: add an input where "
           "they differ.";
  default:
    return "It takes effect unseen: add an assertion on it, or an input that "
           "lets it show.";
  }
}

llvm::StringRef kindAdvice(MutantKind Kind) {
  static constexpr llvm::StringRef Advice[] = {
      "",
      "no assertion sees a leak or an overrun; try 'fep run --sanitize'",
      "make an allocation fail here, or exclude the kind allocation-failure",
      "test that the assertion fires, or exclude the kind assert",
      "check what is logged, or exclude the kind logging",
      "check errno after the call, or exclude the kind errno",
      "fep makes the undefined value zero; Valgrind or MSan would see it"};
  return Advice[static_cast<size_t>(Kind)];
}

void printHeading(llvm::raw_ostream &OS, const std::string &Text) {
  llvm::WithColor(OS, llvm::raw_ostream::SAVEDCOLOR, /*Bold=*/true) << Text;
  OS << '\n';
}

void printDiffLine(llvm::raw_ostream &OS, llvm::StringRef Line) {
  if (Line.starts_with('-') || Line.starts_with('+'))
    llvm::WithColor(OS, Line.front() == '-' ? llvm::raw_ostream::RED
                                            : llvm::raw_ostream::GREEN)
        << Line;
  else
    OS << Line;
  OS << '\n';
}

} // namespace fep
