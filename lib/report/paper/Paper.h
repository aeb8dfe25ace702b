// A study's tables and figures, before they are written in any format.

#ifndef FEP_REPORT_PAPER_PAPER_H
#define FEP_REPORT_PAPER_PAPER_H

#include "report/paper/Figure.h"
#include "support/Table.h"

namespace fep {

struct Exhibit {
  enum class Role : uint8_t {
    /// Also printed in a terminal.
    Summary,
    Detail,
    /// Given only when asked for, since it can be long.
    Raw,
  };

  /// Names the table's file, and its field in JSON.
  std::string Name;
  std::string Caption;
  Role Use;
  Table Rows;
  /// The table repeats other data for people to read, so JSON and CSV omit it.
  bool IsDigest = false;
};

struct Paper {
  /// The study's name, as `fep study` takes it.
  std::string Name;
  std::string Title;
  /// The command that reproduces these results.
  std::string Command = {};
  std::string Version = {};
  Record Options = {};
  /// Where each program's results came from.
  Value::List Origins = {};
  /// What was left out, a sentence each.
  std::vector<std::string> Notes = {};
  /// The first table is the one that `--format csv` prints by default.
  std::vector<Exhibit> Tables = {};
  std::vector<Figure> Figures = {};
};

} // namespace fep

#endif
