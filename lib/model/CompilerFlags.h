// The flags that fep adds to the user's own, in both renderings of a mutant.
//
// A schema and a stand-alone mutant must give the same result, even where C
// leaves the result open. These flags settle such results, so `fep-instrument`
// and `fep verify` must pass the same ones.

#ifndef FEP_MODEL_COMPILERFLAGS_H
#define FEP_MODEL_COMPILERFLAGS_H

#include "support/Resources.h"

namespace fep {

/// Makes a local variable zero if it has no initializer. It goes before the
/// user's flags, since a project that fills its locals with a pattern has
/// settled their values itself. The search for equivalents, which loads no
/// plugins, takes this flag alone.
inline constexpr const char *ZeroLocalsFlag = "-ftrivial-auto-var-init=zero";

/// The flag that loads the plugin \p Name from fep's own folder.
inline std::string pluginFlag(const std::string &Name) {
  return "-fpass-plugin=" + resourcePath(Name + ".so");
}

/// The flags that follow the user's in every build of the original or of a
/// mutant.
inline std::vector<std::string> repeatabilityFlags() {
  return {// A function that ends without `return` gives zero.
          pluginFlag("FepZeroReturn"),
          // The runtime rounds after each operator, so compiled code must too.
          "-ffp-contract=off"};
}

} // namespace fep

#endif
