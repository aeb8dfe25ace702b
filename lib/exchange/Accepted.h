// A baseline: the findings that a team has accepted, in a file under version
// control. Each goes by its statement's key, which moved lines and other edits
// do not change. Like marks, they are sorted by that, so that git can merge
// them.

#ifndef FEP_EXCHANGE_ACCEPTED_H
#define FEP_EXCHANGE_ACCEPTED_H

#include "report/Reported.h"
#include <map>

namespace fep {

class Accepted {
public:
  static llvm::Expected<Accepted> read(const std::string &Path);
  /// Replaces the file whole, or not at all.
  llvm::Error write(const std::string &Path) const;

  /// The findings that are not accepted, or are worse than was.
  std::vector<Finding> newAmong(const Reported &From) const;
  /// How many of its own these results show to be gone.
  size_t countGone(const Reported &From) const;
  /// Takes on all findings, and drops those that are gone.
  void update(const Reported &From);

  size_t size() const { return ByKey.size(); }

private:
  struct Entry {
    Status State;
    /// For people.
    std::string Text;
  };

  std::vector<std::string> gone(const Reported &From) const;

  std::map<std::string, Entry> ByKey;
};

} // namespace fep

#endif
