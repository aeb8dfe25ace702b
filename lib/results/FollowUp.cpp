#include "results/FollowUp.h"

#include "support/Text.h"

namespace fep {

std::string followUp(const std::string &Words, const std::string &Store) {
  return "fep " + Words +
         (Store == DefaultStore ? "" : " --store " + shellWord(Store));
}

} // namespace fep
