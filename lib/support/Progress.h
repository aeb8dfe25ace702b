// Tells the user how long work is going, on standard error: a bar on a
// terminal, an occasional line in a log, and nothing if the work is short.

#ifndef FEP_SUPPORT_PROGRESS_H
#define FEP_SUPPORT_PROGRESS_H

#include "llvm/Support/raw_ostream.h"
#include <cstdint>
#include <functional>
#include <mutex>
#include <string>

namespace fep {

/// Where progress is shown.
struct ProgressDisplay {
  static ProgressDisplay standardError();

  llvm::raw_ostream &OS;
  /// The terminal's width, or 0 for a log.
  unsigned Columns = 0;
  /// A steady clock.
  std::function<double()> Seconds;
};

class Progress {
public:
  /// \p Unit is a plural, as in `Progress("Running mutants", 1608, "tests")`.
  Progress(std::string Label, uint64_t Total, std::string Unit,
           ProgressDisplay Display = ProgressDisplay::standardError());
  /// Erases the bar.
  ~Progress();

  /// Threads may call this at once.
  void advance(uint64_t Count = 1);
  /// Takes work that need not be done off the total.
  void skip(uint64_t Count) { Total -= Count; }

private:
  std::string figures(double Elapsed) const;
  void drawBar(double Elapsed);

  const std::string Label;
  uint64_t Total;
  const std::string Unit;
  const ProgressDisplay Display;
  const double Start;

  std::mutex Mutex;
  uint64_t Done = 0;
  /// In seconds from the start.
  double NextUpdate;
  bool BarIsShown = false;
};

} // namespace fep

#endif
