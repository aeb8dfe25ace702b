// Markers: the calls by which the front end speaks to the pass. The pass
// replaces every one of them.
//
// Statements and blocks belong to the source, not to the IR, so the schema's
// text says where they are. Each marker's comment starts with its arguments.
// Every number among them is a constant.

#ifndef FEP_CONTRACT_MARKERS_H
#define FEP_CONTRACT_MARKERS_H

#include "llvm/ADT/StringRef.h"

namespace fep::marker {

/// `(tables, globals, sites, probes, runs_mutants)`: describes the unit. It
/// occurs once, in a function of its own.
inline constexpr llvm::StringLiteral Unit = "__fep_unit";
/// `(site)`: the site whose latch selects this function's schema.
inline constexpr llvm::StringLiteral Function = "__fep_function";
/// `(probe)`: control has come here.
inline constexpr llvm::StringLiteral Probe = "__fep_probe";
/// `(to, from, number)`: sets a register to another plus a number. Registers
/// are 64-bit numbers of the activation, and start at 0.
inline constexpr llvm::StringLiteral Add = "__fep_add";
/// The register that is never set.
inline constexpr unsigned Zero = 0;
/// `(to, register, less, keys...)`: sets a register to the position of
/// `register - less` among the keys, or else to their count. The keys must
/// differ in their low 44 bits.
inline constexpr llvm::StringLiteral Find = "__fep_find";
/// `(register, first, count)`: sets the probe `first + min(register, count)`.
inline constexpr llvm::StringLiteral ProbeAt = "__fep_probe_at";
/// `(site, operands...)`: yields 0 for the original, or a mutant's choice.
inline constexpr llvm::StringLiteral Visit = "__fep_visit";
/// `()`: what the last visit yielded, if that was not 0.
inline constexpr llvm::StringLiteral Choice = "__fep_choice";
/// `()`: the value that the last visit found, as an integer or as a double.
inline constexpr llvm::StringLiteral Integer = "__fep_integer";
inline constexpr llvm::StringLiteral Real = "__fep_real";
/// `(site, probe)`: an annotation on a variable, and not a call. When the unit
/// is loaded, it sets the probe, and visits the site with the variable's
/// address.
inline constexpr llvm::StringLiteral Static = "__fep_static";

/// The markers' declarations, for the schema. They are `nothrow`, because under
/// `-fexceptions` a marker that might throw would not be a plain call.
inline constexpr llvm::StringLiteral Declarations =
    "__attribute__((nothrow)) void\n"
    "  __fep_unit(const void *, const void *, unsigned, unsigned, unsigned),\n"
    "  __fep_function(unsigned), __fep_probe(unsigned),\n"
    "  __fep_add(unsigned, unsigned, unsigned long),\n"
    "  __fep_find(unsigned, unsigned, unsigned, ...),\n"
    "  __fep_probe_at(unsigned, unsigned, unsigned);\n"
    "__attribute__((nothrow)) unsigned\n"
    "  __fep_visit(unsigned, ...), __fep_choice(void);\n"
    "__attribute__((nothrow)) unsigned long __fep_integer(void);\n"
    "__attribute__((nothrow)) double __fep_real(void);\n";

} // namespace fep::marker

#endif
