#include "engine/FairClock.h"

#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/StringRef.h"
#include <filesystem>
#include <fstream>
#include <unistd.h>

namespace fep {
namespace {

namespace fs = std::filesystem;

/// The seconds between samples. Most runs end sooner, and so never cost a look
/// at /proc.
constexpr double Interval = 0.05;

struct Activity {
  /// Some thread is on a core, or waits for one or for the disk.
  bool IsBusy = false;
  uint64_t Ticks = 0;
};

/// Adds the `stat` file in \p Folder to \p Sum. proc(5) describes its fields.
void addStatus(const fs::path &Folder, bool IsProcess, Activity &Sum) {
  std::string Line;
  std::getline(std::ifstream(Folder / "stat"), Line, '\0');
  llvm::SmallVector<llvm::StringRef> Fields;
  llvm::StringRef(Line).rsplit(") ").second.split(Fields, ' ');
  Sum.IsBusy |= Fields.front() == "R" || Fields.front() == "D";
  // The process's user and system time, and those of the children that it has
  // reaped.
  for (size_t Field = 11; IsProcess && Field < 15 && Field < Fields.size();
       ++Field)
    if (uint64_t Ticks = 0; !Fields[Field].getAsInteger(10, Ticks))
      Sum.Ticks += Ticks;
}

void addChildren(const fs::path &Thread, Activity &Sum) {
  std::ifstream Children(Thread / "children");
  for (std::string Id; Children >> Id;) {
    const fs::path Process = "/proc/" + Id;
    addStatus(Process, /*IsProcess=*/true, Sum);
    std::error_code Gone;
    for (fs::directory_iterator Each(Process / "task", Gone), End; Each != End;
         Each.increment(Gone)) {
      addStatus(*Each, /*IsProcess=*/false, Sum);
      addChildren(*Each, Sum);
    }
  }
}

} // namespace

double FairClock::read(double WallSeconds) {
  if (WallSeconds - LastWall >= Interval) {
    Activity Now;
    addChildren("/proc/thread-self", Now);
    Cpu = std::max(Cpu, static_cast<double>(Now.Ticks) /
                            static_cast<double>(sysconf(_SC_CLK_TCK)));
    Asleep += Now.IsBusy ? 0 : WallSeconds - LastWall;
    LastWall = WallSeconds;
  }
  return std::min(WallSeconds, Asleep + Cpu);
}

} // namespace fep
