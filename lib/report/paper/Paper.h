// A study's tables and figures, before they are given a form.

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

  /// Of its file, and of its field in JSON.
  std::string Name;
  std::string Caption;
  Role Use;
  Table Rows;
  /// It repeats other tables for people, and so has no JSON and no CSV.
  bool IsDigest = false;
};

struct Paper {
  /// As `fep study` takes it.
  std::string Name;
  std::string Title;
  /// What gives the same again.
  std::string Command = {};
  std::string Version = {};
  Record Options = {};
  /// Where each program's results came from.
  Value::List Origins = {};
  /// What was left out, a sentence each.
  std::vector<std::string> Notes = {};
  /// The first is the one that CSV gives by default.
  std::vector<Exhibit> Tables = {};
  std::vector<Figure> Figures = {};
};

} // namespace fep

#endif
