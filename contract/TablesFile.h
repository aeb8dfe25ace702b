// How a unit's tables get from the front end to the pass: in a file. They often
// outweigh the rest of the schema, and Clang is slow to read them as a string.

#ifndef FEP_CONTRACT_TABLESFILE_H
#define FEP_CONTRACT_TABLESFILE_H

#include "llvm/ADT/StringRef.h"

namespace fep {

/// The name of a string in the schema that holds the file's path. The pass puts
/// the file's bytes in the place of that string.
inline constexpr llvm::StringLiteral TablesFile = "__fep_tables_file";

} // namespace fep

#endif
