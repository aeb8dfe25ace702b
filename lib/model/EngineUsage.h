// Which engines decided the cells, and why not the fastest.

#ifndef FEP_MODEL_ENGINEUSAGE_H
#define FEP_MODEL_ENGINEUSAGE_H

#include "support/Counts.h"

namespace fep {

/// Fastest first. What one cannot be sure of goes to the next.
enum class Engine : uint8_t { Snapshot, Fork, Exec };

inline constexpr std::array EngineNames = {"snapshot", "fork", "exec"};

/// The first are in the order of `fep_doubt`.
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
  /// The reached cells that each decided, and its runs of mutants for them.
  CountsBy<Engine, EngineNames> Cells, Runs;
  /// The reached cells that the first engine passed on.
  CountsBy<Fallback, FallbackNames> Fallbacks;

  void operator+=(const EngineUsage &Other) {
    Cells += Other.Cells;
    Runs += Other.Runs;
    Fallbacks += Other.Fallbacks;
  }

  bool operator==(const EngineUsage &) const = default;
};

} // namespace fep

#endif
