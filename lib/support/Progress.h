// Shows the progress of long work on standard error: a bar on a terminal, or an
// occasional line in a log. Short work shows nothing.

#ifndef FEP_SUPPORT_PROGRESS_H
#define FEP_SUPPORT_PROGRESS_H

#include "llvm/Support/raw_ostream.h"
#include <cmath>
#include <cstdint>
#include <functional>
#include <mutex>
#include <string>

namespace fep {

/// Where progress is shown.
struct ProgressDisplay {
  static ProgressDisplay standardError();
  /// For a step of a larger task, which has a bar of its own.
  static ProgressDisplay none();

  llvm::raw_ostream &OS;
  /// The terminal's width, or 0 for a log.
  unsigned Columns = 0;
  /// Reads a steady clock.
  std::function<double()> Seconds;
};

/// Such as `12s`, `4m05s` or `2h30m`, rounded up.
std::string formatDuration(double Seconds);

class Progress {
public:
  /// \p Unit is a plural, as in `Progress("Running mutants", 1608, "tests")`.
  Progress(std::string Label, uint64_t Total, std::string Unit,
           ProgressDisplay Display = ProgressDisplay::standardError());
  /// Erases the bar.
  ~Progress();

  /// Several threads may call this at the same time.
  void advance(uint64_t Count = 1);
  /// Lowers the total by \p Count, for work that turned out to be unnecessary.
  void skip(uint64_t Count) { Total -= Count; }

  /// Takes back \p Count of what was done.
  void retreat(uint64_t Count) { Done -= std::min(Done, Count); }
  /// Says that the work ends in \p Seconds, whether or not all is done by then.
  void endsWithin(double Seconds) {
    Limit = Display.Seconds() - Start + Seconds;
  }

  /// Takes the bar off the screen until it next advances.
  void erase();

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
  /// The most seconds that the work takes from its start.
  double Limit = HUGE_VAL;
  /// When to show progress next, in seconds from the start.
  double NextUpdate;
  bool BarIsShown = false;
};

} // namespace fep

#endif
