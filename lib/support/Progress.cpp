#include "support/Progress.h"

#include "llvm/ADT/StringRef.h"
#include <algorithm>
#include <chrono>
#include <cmath>
#include <fmt/core.h>
#include <sys/ioctl.h>
#include <unistd.h>
#include <utility>

namespace fep {

constexpr double BarDelay = 0.5;
constexpr double BarInterval = 0.1;
constexpr double ShortestLogInterval = 10;
constexpr size_t WidestBar = 30;
constexpr size_t NarrowestBar = 5;
constexpr llvm::StringLiteral EraseToLineEnd = "\x1b[K";

/// llvm::sys::Process::StandardErrColumns reads only `$COLUMNS`.
static unsigned terminalColumns() {
  winsize Size = {};
  if (llvm::StringRef(getenv("TERM")) == "dumb" ||
      ioctl(STDERR_FILENO, TIOCGWINSZ, &Size) != 0)
    return 0;
  return Size.ws_col ? Size.ws_col : 80;
}

ProgressDisplay ProgressDisplay::standardError() {
  return {
      llvm::errs(), terminalColumns(), [] {
        const auto Now = std::chrono::steady_clock::now();
        return std::chrono::duration<double>(Now.time_since_epoch()).count();
      }};
}

ProgressDisplay ProgressDisplay::none() {
  return {llvm::nulls(), 0, [] { return 0.0; }};
}

std::string formatDuration(double Seconds) {
  const auto Whole = static_cast<uint64_t>(std::ceil(Seconds));
  if (Whole < 60)
    return fmt::format("{}s", Whole);
  if (Whole < 3600)
    return fmt::format("{}m{:02}s", Whole / 60, Whole % 60);
  return fmt::format("{}h{:02}m", Whole / 3600, Whole / 60 % 60);
}

static std::string formatRate(double Rate) {
  if (Rate >= 1e6)
    return fmt::format("{:.1f}M", Rate / 1e6);
  if (Rate >= 1e4)
    return fmt::format("{:.0f}k", Rate / 1e3);
  return fmt::format("{:.{}f}", Rate, Rate < 10 ? 1 : 0);
}

Progress::Progress(std::string Label, uint64_t Total, std::string Unit,
                   ProgressDisplay Display)
    : Label(std::move(Label)), Total(Total), Unit(std::move(Unit)),
      Display(std::move(Display)), Start(this->Display.Seconds()),
      NextUpdate(this->Display.Columns ? BarDelay : ShortestLogInterval) {}

Progress::~Progress() { erase(); }

void Progress::erase() {
  if (std::exchange(BarIsShown, false))
    Display.OS << '\r' << EraseToLineEnd;
}

std::string Progress::figures(double Elapsed) const {
  const double Rate = static_cast<double>(Done) / Elapsed;
  return fmt::format(
      "{}/{} {}, {}/s, {} left", Done, Total, Unit, formatRate(Rate),
      formatDuration(std::min(static_cast<double>(Total - Done) / Rate,
                              std::max(0.0, Limit - Elapsed))));
}

void Progress::drawBar(double Elapsed) {
  // Stay within one line, since a line that wrapped could not be redrawn.
  const size_t Room = Display.Columns - 1;
  const std::string Figures = figures(Elapsed);
  const size_t Taken = Label.size() + Figures.size() + 4;
  std::string Line = Label + " ";
  if (Taken + NarrowestBar <= Room) {
    const size_t Width = std::min(WidestBar, Room - Taken);
    Line +=
        fmt::format("[{:<{}}] ", std::string(Width * Done / Total, '='), Width);
  }
  Line += Figures;
  Display.OS << "\r" + Line.substr(0, Room) + EraseToLineEnd.str();
  BarIsShown = true;
}

void Progress::advance(uint64_t Count) {
  const std::lock_guard Lock(Mutex);
  Done = std::min(Total, Done + Count);
  const double Elapsed = Display.Seconds() - Start;
  if (Done == 0 || Elapsed < NextUpdate)
    return;
  if (Display.Columns) {
    drawBar(Elapsed);
    NextUpdate = Elapsed + BarInterval;
  } else {
    Display.OS << Label + ": " + figures(Elapsed) + "\n";
    // The intervals grow, so that hours of work still fit in a page of log.
    NextUpdate = Elapsed + std::max(ShortestLogInterval, Elapsed / 10);
  }
}

} // namespace fep
