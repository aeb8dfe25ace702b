#include "verify/Builder.h"

#include "support/Resources.h"

namespace fep {

std::vector<std::string> flagsOf(Flavor Kind) {
  std::vector<std::string> Flags = {
      "-w", "-Qunused-arguments", "-ftrivial-auto-var-init=zero",
      "-fpass-plugin=" + resourcePath("FepZeroReturn.so")};
  switch (Kind) {
  case Flavor::AsMeasured:
    break;
  case Flavor::Sanitized:
    // Optimization can remove the very operation that is undefined. Array
    // bounds are among these checks; `bounds` would add one that traps without
    // a report, before AddressSanitizer can make one.
    Flags.insert(Flags.end(),
                 {"-O0", "-fsanitize=address,undefined,float-cast-overflow",
                  "-fsanitize-recover=all"});
    break;
  case Flavor::RaceChecked:
    Flags.insert(Flags.end(), {"-O0", "-fsanitize=thread"});
    break;
  case Flavor::Unoptimized:
  case Flavor::Optimized:
    Flags.emplace_back(Kind == Flavor::Optimized ? "-O2" : "-O0");
  }
  return Flags;
}

} // namespace fep
