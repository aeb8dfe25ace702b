#include "GateOptions.h"

namespace fep {

void GateOptions::declare(Options &Declared) {
  Line = &Declared;
  Declared.heading("Gates");
  Declared.real(
      {"--fail-under", "PERCENT", "Exit with 1 if the mutation score is lower"},
      FailUnder, 0, 100);
  Declared.text({"--baseline", "FILE",
                 "Exit with 1 on a living mutant that FILE does not accept"},
                Path);
  Declared.flag("--update-baseline",
                "Instead, write today's living mutants to that file", Updates);
}

GateSettings GateOptions::settings() const {
  return {Line->given("--fail-under") ? std::optional(FailUnder) : std::nullopt,
          Path, Updates};
}

} // namespace fep
