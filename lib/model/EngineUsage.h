// Counts the cells that each engine decided, and the reasons why the fastest
// engine passed cells on.

#ifndef FEP_MODEL_ENGINEUSAGE_H
#define FEP_MODEL_ENGINEUSAGE_H

#include "support/Counts.h"

namespace fep {

/// The engines, fastest first. A cell that one engine cannot be sure of goes to
/// the next.
enum class Engine : uint8_t { Snapshot, Fork, Exec };

inline constexpr std::array EngineNames = {"snapshot", "fork", "exec"};

/// Why an engine passed a cell on. The first values must stay in the order of
/// `fep_doubt`.
enum class Fallback : uint8_t {
  SystemCall,
  WrittenFile,
  ThreadOrChild,
  SignalHandler,
  Memory,
  Stuck,
  Damage,
  Unsupported,
  OutputIsRead,
  CannotFork,
};

inline constexpr std::array FallbackNames = {
    "system_call",    "written_file", "thread_or_child", "signal_handler",
    "memory",         "stuck",        "damage",          "unsupported",
    "output_is_read", "cannot_fork"};

struct EngineUsage {
  /// For each engine, the reached cells that it decided, and the runs of
  /// mutants that it made for them.
  CountsBy<Engine, EngineNames> Cells, Runs;
  /// The reached cells that the first engine passed on, by reason.
  CountsBy<Fallback, FallbackNames> Fallbacks;
  /// The time that workers spent on the cells.
  double Seconds = 0;

  void operator+=(const EngineUsage &Other) {
    Cells += Other.Cells;
    Runs += Other.Runs;
    Fallbacks += Other.Fallbacks;
    Seconds += Other.Seconds;
  }

  bool operator==(const EngineUsage &) const = default;
};

} // namespace fep

#endif
