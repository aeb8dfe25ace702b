#include "report/page/Studies.h"

#include "report/paper/Typeset.h"
#include "support/Text.h"

namespace fep::page {

static Value::List tablesOf(const Paper &Study) {
  Value::List Tables;
  for (const Exhibit &Each : Study.Tables) {
    if (Each.Use == Exhibit::Role::Raw || Each.Rows.rows().empty())
      continue;
    const Typeset Set(Each.Rows);
    Value::List Columns;
    for (const auto [Title, IsNumeric] :
         llvm::zip_equal(Set.Lines.front(), Set.IsNumeric))
      Columns.emplace_back(Record{{"title", Title}, {"isNumeric", IsNumeric}});
    Tables.emplace_back(
        Record{{"name", Each.Name},
               {"caption", Each.Caption},
               {"isSummary", Each.Use == Exhibit::Role::Summary},
               {"columns", Columns},
               {"rows", Value::List(Set.Lines.begin() + 1, Set.Lines.end())}});
  }
  return Tables;
}

std::string studiesJson(llvm::ArrayRef<Paper> Studies) {
  Value::List All;
  for (const Paper &Study : Studies) {
    Value::List Figures, Notes;
    for (const Figure &Each : Study.Figures)
      Figures.emplace_back(
          Record{{"caption", Each.Caption}, {"svg", svgOf(Each)}});
    for (const std::string &Note : Study.Notes)
      Notes.emplace_back(printable(Note));
    All.emplace_back(Record{{"name", Study.Name},
                            {"title", Study.Title},
                            {"version", Study.Version},
                            {"command", printable(Study.Command)},
                            {"notes", Notes},
                            {"tables", tablesOf(Study)},
                            {"figures", Figures}});
  }
  return jsonText(All);
}

} // namespace fep::page
