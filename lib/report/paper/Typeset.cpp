#include "report/paper/Typeset.h"

#include "support/Text.h"
#include "llvm/ADT/StringExtras.h"
#include <fmt/core.h>

namespace fep {

static std::string rounded(double Number, llvm::StringRef Column) {
  if (Column == "confidence")
    return fmt::format("{}", Number);
  if (Column == "p_value")
    return Number < 0.0001 ? "<0.0001" : fmt::format("{:.4f}", Number);
  const std::string Text =
      fmt::format("{:.{}f}", Number, Column == "r_squared" ? 3 : 2);
  return Text == "-0.00" ? "0.00" : Text;
}

Typeset::Typeset(const Table &Exact)
    : Lines({Exact.columns()}), IsNumeric(Exact.columns().size()) {
  for (std::string &Heading : Lines.front())
    std::ranges::replace(Heading, '_', ' ');
  for (const Value::List &Row : Exact.rows()) {
    Lines.emplace_back();
    for (const auto &[Index, Cell] : llvm::enumerate(Row)) {
      const auto *Text = std::get_if<std::string>(&Cell.Data);
      const auto *Real = std::get_if<double>(&Cell.Data);
      const bool IsNull = std::holds_alternative<std::monostate>(Cell.Data);
      Lines.back().push_back(IsNull ? "-"
                             : Text ? printable(*Text)
                             : Real ? rounded(*Real, Exact.columns()[Index])
                                    : jsonText(Cell));
      IsNumeric[Index] = IsNumeric[Index] || (!IsNull && !Text);
    }
  }
}

void printText(llvm::raw_ostream &OS, const Paper &Whole, Exhibits Chosen) {
  OS << Whole.Title << "\n\n";
  for (const Exhibit *Each : Chosen) {
    const Typeset Set(Each->Rows);
    OS << Each->Caption << "\n";
    printAligned(OS, Set.Lines, Set.IsNumeric);
    OS << "\n";
  }
  for (const std::string &Note : Whole.Notes)
    OS << printable(Note) << "\n";
  OS << "Repeat with fep " << Whole.Version << ": " << printable(Whole.Command)
     << "\n";
}

void printMarkdown(llvm::raw_ostream &OS, const Paper &Whole, Exhibits Chosen) {
  OS << "# " << Whole.Title << "\n\n";
  for (const Exhibit *Each : Chosen) {
    const Typeset Set(Each->Rows);
    OS << markdownText(Each->Caption) << "\n\n";
    for (const auto &[Index, Line] : llvm::enumerate(Set.Lines)) {
      OS << "| " << llvm::join(llvm::map_range(Line, markdownText), " | ")
         << " |\n";
      if (Index > 0)
        continue;
      for (const bool IsNumeric : Set.IsNumeric)
        OS << (IsNumeric ? "|--:" : "|---");
      OS << "|\n";
    }
    OS << "\n";
  }
  for (const std::string &Note : Whole.Notes)
    OS << markdownText(Note) << "\n\n";
  OS << "Repeat with fep " << Whole.Version << ":\n\n    "
     << printable(Whole.Command) << "\n";
}

static std::string latexText(llvm::StringRef Text) {
  std::string Result;
  for (const char C : Text)
    if (llvm::StringRef("{}$&#_%").contains(C))
      Result += {'\\', C};
    else if (llvm::StringRef("<>|").contains(C))
      Result += {'$', C, '$'};
    // A row's end would take `[` or `*` as its own, and `--` is a ligature.
    else if (C == '[' || C == '*' || (C == '-' && Result.ends_with('-')))
      Result += {'{', C, '}'};
    else
      Result += C == '\\'  ? "\\textbackslash{}"
                : C == '^' ? "\\textasciicircum{}"
                : C == '~' ? "\\textasciitilde{}"
                           : std::string(1, C);
  return Result;
}

/// A table that is too wide shrinks to the page.
static void printTabular(llvm::raw_ostream &OS, const Typeset &Set,
                         llvm::ArrayRef<std::vector<std::string>> Rows) {
  OS << R"(\resizebox{\ifdim\width>\linewidth\linewidth\else\width\fi}{!}{%)"
     << "\n\\begin{tabular}{";
  for (const bool IsNumeric : Set.IsNumeric)
    OS << (IsNumeric ? 'r' : 'l');
  OS << "}\n\\hline\n"
     << llvm::join(llvm::map_range(Set.Lines.front(), latexText), " & ")
     << " \\\\\n\\hline\n";
  for (const std::vector<std::string> &Row : Rows) {
    llvm::ListSeparator Gap(" & ");
    for (const auto [Cell, IsNumeric] : llvm::zip_equal(Row, Set.IsNumeric))
      OS << Gap
         << (IsNumeric && Cell != "-" ? "$" + Cell + "$" : latexText(Cell));
    OS << " \\\\\n";
  }
  OS << "\\hline\n\\end{tabular}}\n";
}

static void printLatexTable(llvm::raw_ostream &OS, const Exhibit &Each,
                            const std::string &Label) {
  constexpr size_t RowsOnAPage = 45;
  const Typeset Set(Each.Rows);
  std::string Caption = fmt::format("\\caption{{{}}}\\label{{{}}}\n",
                                    latexText(Each.Caption), Label);
  auto Left = llvm::ArrayRef(Set.Lines).drop_front();
  do {
    const auto Page = Left.take_front(RowsOnAPage);
    Left = Left.drop_front(Page.size());
    OS << "\\begin{table}[htp]\n\\centering\\footnotesize\n"
       << std::exchange(Caption, "");
    printTabular(OS, Set, Page);
    // LaTeX holds back only so many tables.
    OS << "\\end{table}\n" << (Left.empty() ? "" : "\\clearpage\n");
  } while (!Left.empty());
}

void printLatex(llvm::raw_ostream &OS, const Paper &Whole, Exhibits Chosen) {
  OS << "% Needs \\usepackage{graphicx}.\n% Repeat with fep " << Whole.Version
     << ": " << printable(Whole.Command) << "\n";
  for (const std::string &Note : Whole.Notes)
    OS << "% " << printable(Note) << "\n";
  for (const Exhibit *Each : Chosen)
    printLatexTable(OS << "\n", *Each, "tab:" + Whole.Name + "-" + Each->Name);
}

void printJson(llvm::raw_ostream &OS, const Paper &Whole, Exhibits Chosen) {
  Record Fields = {{"study", Whole.Name},          {"complete", true},
                   {"fep_version", Whole.Version}, {"command", Whole.Command},
                   {"options", Whole.Options},     {"origins", Whole.Origins},
                   {"notes", Whole.Notes}};
  for (const Exhibit *Each : Chosen)
    if (!Each->IsDigest)
      Fields.push_back({Each->Name, Each->Rows.records()});
  printJson(OS, Fields);
}

} // namespace fep
