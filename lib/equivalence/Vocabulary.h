// The unknowns that a function and its mutants share in a proof: addresses,
// memory, and all that fep does not model.
//
// Memory is an array of bytes. The *world* is a value of which nothing is
// known, and which each call replaces by an unknown function of the call. So
// two runs end in the same world only if they made the same calls.

#ifndef FEP_EQUIVALENCE_VOCABULARY_H
#define FEP_EQUIVALENCE_VOCABULARY_H

#include "llvm/ADT/APInt.h"
#include "llvm/ADT/ArrayRef.h"
#include <map>
#include <z3++.h>

namespace fep {

class Vocabulary {
public:
  static constexpr unsigned AddressBits = 64;

  z3::context &context() { return Z3; }
  z3::expr number(const llvm::APInt &Value);
  z3::expr number(uint64_t Value, unsigned Bits) {
    return Z3.bv_val(Value, Bits);
  }
  z3::expr unknown(const std::string &Name, unsigned Bits) {
    return Z3.bv_const(Name.c_str(), Bits);
  }
  z3::expr firstMemory();
  z3::expr firstWorld();

  /// The unknown function \p Name of \p Arguments.
  z3::expr apply(const std::string &Name, llvm::ArrayRef<z3::expr> Arguments,
                 const z3::sort &Result);
  /// The address of the object \p Name, which has \p Size bytes. An object of
  /// size 0 may lie anywhere.
  z3::expr addressOf(const std::string &Name, uint64_t Size);
  /// That the objects so far do not overlap.
  const z3::expr &layout() const { return Layout; }
  /// \p Claim, with each object so far at a fixed address of its own.
  z3::expr inOneLayout(z3::expr Claim);

  z3::expr load(const z3::expr &Memory, const z3::expr &Address,
                unsigned Bytes);
  /// \p Value has a whole number of bytes.
  z3::expr store(z3::expr Memory, const z3::expr &Address,
                 const z3::expr &Value);

private:
  z3::context Z3;
  /// The size of each object, by its name.
  std::map<std::string, uint64_t> Objects;
  std::vector<z3::expr> AllAddresses;
  z3::expr Layout = Z3.bool_val(true);
};

} // namespace fep

#endif
