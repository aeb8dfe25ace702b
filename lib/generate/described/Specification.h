// A category-partition specification (Ostrand and Balcer), in the dialect of
// TSL that the Software-artifact Infrastructure Repository uses.
// docs/specifications.md gives the language.

#ifndef FEP_GENERATE_DESCRIBED_SPECIFICATION_H
#define FEP_GENERATE_DESCRIBED_SPECIFICATION_H

#include "generate/described/InputPiece.h"
#include <bitset>

namespace fep::tsl {

inline constexpr size_t MostProperties = 256, MostChoices = 2'000;

/// A bit for each property, by the order in which the file sets them.
using Properties = std::bitset<MostProperties>;

/// What follows `if`.
struct Selector {
  enum Form : uint8_t { Property, Not, All, Any } Is = All;
  unsigned Number = 0;
  std::vector<Selector> Operands = {};

  bool holds(const Properties &Set) const;
  Properties named() const;
};

enum class Remark : uint8_t { None, Error, Single };

/// What a choice does under one outcome of its selector.
struct Arm {
  Remark Marked = Remark::None;
  Properties Sets = {};
};

struct Alternative {
  std::string Name;
  /// Missing if the choice is always open.
  std::optional<Selector> If = {};
  Arm Then = {};
  std::optional<Arm> Else = {};
  InputPiece Gives = {};

  /// The arm that applies, or null.
  const Arm *armUnder(const Properties &Set) const;
};

struct Category {
  std::string Name;
  std::vector<Alternative> Choices = {};
};

/// Each category has a choice.
using Specification = std::vector<Category>;

llvm::Expected<Specification> readSpecification(const std::string &Path);

} // namespace fep::tsl

#endif
