// What results are called, and how they are explained to a person.

#ifndef FEP_RESULTS_WORDING_H
#define FEP_RESULTS_WORDING_H

#include "analysis/adequacy/Estimate.h"
#include "llvm/Support/raw_ostream.h"

namespace fep {

/// The columns that text for a terminal keeps within.
inline constexpr size_t ScreenWidth = 80;

/// One word for JSON and CSV, such as `timed-out`.
llvm::StringRef verdictName(Verdict V);

/// `file:line`.
std::string placeText(const Location &Where);

/// The line of source at \p Where, without its indentation.
llvm::StringRef sourceLine(const Program &Subject, const Location &Where);

/// `'<' becomes '<='`, in about \p Width columns.
std::string changeText(const Mutant &M, size_t Width);

/// `0.44`, or `-` if there is none.
std::string shareText(std::optional<Fraction> Share);

/// `0.17-0.73`, rounded outwards.
std::string intervalText(Interval Bounds);

/// `3-17`, or `3+` if it has no upper end.
std::string intervalText(HitInterval Bounds);

/// `0.44 (0.17-0.73)`, or `-` if there is none.
std::string fepText(const Estimate &E);

/// `a new input` or `a new assertion`.
std::string remedyText(Remedy R);

/// Why a statement has its status.
std::string statusReason(const Estimate &E);

/// `2 uncovered, 1 short, 9 adequate`.
std::string statusCounts(llvm::ArrayRef<Estimate> Estimates);

/// Says why a mutant lives and what to do, given its highest verdict \p
/// Furthest.
llvm::StringRef survivalReason(Verdict Furthest);
/// Like the above, but makes no claim about infection if \p Counts has no data
/// on it.
llvm::StringRef survivalReason(size_t Mutant, const Tally &Counts);
/// A sentence on how a mutant is known to be equivalent.
llvm::StringRef proofText(Proof How);
/// What to do with a generated test, as a phrase in `printable` text.
std::string suggestionText(const Suggestion &Found);

/// Says what would kill a mutant of this kind, or how to leave the kind out. \p
/// Kind must not be `None`.
llvm::StringRef kindAdvice(MutantKind Kind);

/// Prints a line in bold where the terminal can.
void printHeading(llvm::raw_ostream &OS, const std::string &Text);

/// Prints a line of a diff, in red or green if it starts with `-` or `+`.
void printDiffLine(llvm::raw_ostream &OS, llvm::StringRef Line);

} // namespace fep

#endif
