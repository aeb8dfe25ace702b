#include "equivalence/Vocabulary.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

namespace fep {

z3::expr Vocabulary::number(const llvm::APInt &Value) {
  return Z3.bv_val(llvm::toString(Value, 10, /*Signed=*/false).c_str(),
                   Value.getBitWidth());
}

z3::expr Vocabulary::firstMemory() {
  return Z3.constant(
      "memory", Z3.array_sort(Z3.bv_sort(AddressBits), Z3.bv_sort(CHAR_BIT)));
}

z3::expr Vocabulary::firstWorld() {
  return Z3.constant("world", Z3.uninterpreted_sort("World"));
}

z3::expr Vocabulary::apply(const std::string &Name,
                           llvm::ArrayRef<z3::expr> Arguments,
                           const z3::sort &Result) {
  z3::sort_vector Sorts(Z3);
  z3::expr_vector Values(Z3);
  for (const z3::expr &Each : Arguments) {
    Sorts.push_back(Each.get_sort());
    Values.push_back(Each);
  }
  return Z3.function(Name.c_str(), Sorts, Result)(Values);
}

z3::expr Vocabulary::addressOf(const std::string &Name, uint64_t Size) {
  // The constraints grow with the square of the objects. Without them, the
  // later objects may only overlap more than they really do.
  constexpr size_t MostApart = 12;
  const z3::expr Address = unknown("&" + Name, AddressBits);
  if (llvm::none_of(AllAddresses, [&](const z3::expr &Known) {
        return z3::eq(Known, Address);
      }))
    AllAddresses.push_back(Address);
  if (Size == 0 || Objects.size() == MostApart || Objects.contains(Name))
    return Address;
  for (const auto &[Other, OtherSize] : Objects) {
    const z3::expr Distance = Address - unknown("&" + Other, AddressBits);
    Layout = Layout && z3::uge(Distance, number(OtherSize, AddressBits)) &&
             z3::ule(Distance, number(-Size, AddressBits));
  }
  Objects[Name] = Size;
  return Address;
}

z3::expr Vocabulary::inOneLayout(z3::expr Claim) {
  constexpr unsigned SpacingBits = 36;
  z3::expr_vector Unknown(Z3), Fixed(Z3), Facts(Z3);
  for (const z3::expr &Address : AllAddresses) {
    Unknown.push_back(Address);
    Fixed.push_back(
        number(uint64_t{Unknown.size()} << SpacingBits, AddressBits));
    Facts.push_back(Address == Fixed.back());
  }
  return Claim.substitute(Unknown, Fixed).simplify() && z3::mk_and(Facts);
}

z3::expr Vocabulary::load(const z3::expr &Memory, const z3::expr &Address,
                          unsigned Bytes) {
  z3::expr Value = z3::select(Memory, Address);
  for (unsigned At = 1; At < Bytes; ++At)
    Value = z3::concat(z3::select(Memory, Address + number(At, AddressBits)),
                       Value);
  return Value;
}

z3::expr Vocabulary::store(z3::expr Memory, const z3::expr &Address,
                           const z3::expr &Value) {
  for (unsigned Bit = 0; Bit < Value.get_sort().bv_size(); Bit += CHAR_BIT)
    Memory = z3::store(Memory, Address + number(Bit / CHAR_BIT, AddressBits),
                       Value.extract(Bit + CHAR_BIT - 1, Bit));
  return Memory;
}

} // namespace fep
