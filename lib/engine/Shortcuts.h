// The snapshot engine's shortcuts, as the variable FEP_SHORTCUTS names them.

#ifndef FEP_ENGINE_SHORTCUTS_H
#define FEP_ENGINE_SHORTCUTS_H

#include "engine/Session.h"

namespace fep {

/// The `fep_shortcut` flags that the variable lists, or all the shortcuts if it
/// is not set.
llvm::Expected<uint32_t> chosenShortcuts();

/// If the variable asks for counts, these print how often \p T took one
/// shortcut, or each of those that \p Report has.
void printShortcutCount(const Target &Program, const Test &T,
                        fep_shortcut Shortcut, uint64_t Count);
void printShortcutCounts(const Target &Program, const Test &T,
                         const fep_report &Report);

} // namespace fep

#endif
