// A paper's tables as text, Markdown, LaTeX and JSON.

#ifndef FEP_REPORT_PAPER_TYPESET_H
#define FEP_REPORT_PAPER_TYPESET_H

#include "report/paper/Paper.h"

namespace fep {

/// A table as people read it: rounded, and in `printable` text.
struct Typeset {
  explicit Typeset(const Table &Exact);

  /// The first line has the headings.
  std::vector<std::vector<std::string>> Lines;
  /// One flag for each column.
  std::vector<bool> IsNumeric;
};

using Exhibits = llvm::ArrayRef<const Exhibit *>;

/// Each of these prints the tables \p Chosen, with the paper's notes and its
/// command.
void printText(llvm::raw_ostream &OS, const Paper &Whole, Exhibits Chosen);
void printMarkdown(llvm::raw_ostream &OS, const Paper &Whole, Exhibits Chosen);
/// The output is meant for `\input`, and needs the package `graphicx`.
void printLatex(llvm::raw_ostream &OS, const Paper &Whole, Exhibits Chosen);
void printJson(llvm::raw_ostream &OS, const Paper &Whole, Exhibits Chosen);

} // namespace fep

#endif
