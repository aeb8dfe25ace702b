// Bypasses libtool's wrapper scripts. In a build tree, libtool puts a script in
// the place of each program that needs a library which is not installed yet.

#ifndef FEP_PROJECT_LIBTOOL_H
#define FEP_PROJECT_LIBTOOL_H

#include "model/Test.h"

namespace fep {

/// If \p T starts such a script, makes it start the program as the script
/// would. That spares each run a shell, and lets the engines that split serve
/// it.
void skipLibtoolWrapper(Test &T);

/// If \p T is `libtool --mode=execute SCRIPT`, makes it start that script. Its
/// folder must be an absolute path.
void skipLibtoolItself(Test &T);

} // namespace fep

#endif
