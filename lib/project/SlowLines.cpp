#include "project/SlowLines.h"

#include "sandbox/GentleStop.h"
#include "support/Clock.h"
#include <filesystem>
#include <fstream>

namespace fep {

/// The witnesses of the lines that are under way and have run a program. Each
/// is named `TIME-SHELL-MAKE`, after the ids of two processes.
static std::vector<std::filesystem::path>
runningWitnesses(const std::string &Trace) {
  std::vector<std::filesystem::path> Found;
  std::error_code Gone;
  for (const std::filesystem::path &File :
       std::filesystem::directory_iterator(Trace, Gone))
    if (!File.has_extension() &&
        llvm::none_of(
            std::array{".ended", ".nested", ".stopped"}, [&](const char *Mark) {
              return std::filesystem::exists(File.native() + Mark, Gone);
            }))
      Found.push_back(File);
  return Found;
}

std::function<bool()> stopperOfSlowLines(std::string Trace, double Seconds) {
  return [Trace = std::move(Trace), Seconds, Spent = 0.0,
          LastLook = Clock::now(),
          FirstSeen = std::map<std::string, Clock::time_point>()]() mutable {
    constexpr double SecondsBetweenLooks = 0.1;
    if (secondsSince(LastLook) < SecondsBetweenLooks)
      return true;
    const std::vector<std::filesystem::path> Running = runningWitnesses(Trace);
    Spent += Running.empty() ? 0 : secondsSince(LastLook);
    LastLook = Clock::now();
    constexpr double MostSlowTests = 3, HasteFactor = 10;
    const double Limit = Spent < MostSlowTests * Seconds ? Seconds
                         : Spent < (MostSlowTests + 1) * Seconds
                             ? Seconds / HasteFactor
                             : SecondsBetweenLooks;
    for (const std::filesystem::path &Line : Running) {
      const std::string Name = Line.filename();
      pid_t Shell = 0;
      if (secondsSince(FirstSeen.try_emplace(Name, LastLook).first->second) <
              Limit ||
          llvm::StringRef(Name).split('-').second.consumeInteger(10, Shell))
        continue;
      for (const std::string &Mark : {Line.native(), Trace + "/any"})
        std::ofstream(Mark + ".stopped") << '\n';
      killBelow(Shell);
    }
    return true;
  };
}

} // namespace fep
