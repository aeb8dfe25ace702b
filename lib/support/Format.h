// The forms that a result can be printed in.

#ifndef FEP_SUPPORT_FORMAT_H
#define FEP_SUPPORT_FORMAT_H

#include <cstdint>

namespace fep {

enum class Format : uint8_t { Text, Json, Csv };

} // namespace fep

#endif
