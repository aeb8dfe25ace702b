// Builds the tables of contract/abi.h: a unit's sites, their trees and their
// variants.

#ifndef FEP_MUTATE_SCHEMA_TABLES_H
#define FEP_MUTATE_SCHEMA_TABLES_H

#include "contract/abi.h"
#include "mutate/operators/Mutation.h"
#include "mutate/syntax/Regions.h"
#include "llvm/ADT/SetVector.h"

namespace fep {

class Tables {
public:
  /// Starts a function. Returns the site that stands for it.
  unsigned addFunction();
  /// Starts a site of the last function, and returns its number. \p Site gives
  /// only the site's use and type; the other fields are filled in here.
  unsigned addSite(fep_site Site = {}, llvm::ArrayRef<fep_tree_node> Tree = {});
  /// Adds nodes that belong to no site. Returns the index of the first.
  unsigned addTree(llvm::ArrayRef<fep_tree_node> Tree);
  /// Adds a variant to the last site.
  void addVariant(fep_node Replacement, unsigned Replaces = 0);

  /// The position of \p Variable in the unit's table of addresses.
  unsigned globalIndex(const clang::VarDecl &Variable);
  llvm::ArrayRef<const clang::VarDecl *> globals() const { return Globals; }
  unsigned siteCount() const { return Sites.size(); }

  /// Returns the bytes of a `fep_tables` header and of all that follows it.
  /// \p MutantIds goes into the hash that is the unit's key.
  std::string serialize(unsigned ProbeCount, llvm::StringRef Description,
                        llvm::StringRef MutantIds) const;

private:
  std::vector<fep_site> Sites;
  std::vector<fep_tree_node> Nodes;
  std::vector<fep_variant> Variants;
  std::vector<const clang::VarDecl *> Globals;
  llvm::DenseMap<const clang::VarDecl *, unsigned> GlobalIndices;
  unsigned LastFunction = 0;
};

/// Builds the *value site* of one region: the tree that the runtime evaluates,
/// and the variants that each replace one node of it.
class TreeBuilder {
public:
  /// A variable whose address is used as a value, and so may escape.
  struct Address {
    const clang::VarDecl *Of;
    bool operator==(const Address &) const = default;
  };
  /// What compiled code passes to the site: the address of a variable, or the
  /// value of a captured operand or a symbol.
  using Operand = std::variant<const clang::VarDecl *, Address, const Node *>;

  TreeBuilder(const Node &Root, const Regions &Division,
              const clang::ASTContext &Context, Tables &Out);

  /// Whether the runtime can evaluate \p C, as a variant of its region's site.
  static bool canBeVariant(const Change &C, const Regions &Division);

  unsigned site() const { return Site; }
  void addVariant(const Change &C);
  llvm::ArrayRef<Operand> operands() const { return Operands; }

private:
  uint16_t add(fep_node New, llvm::ArrayRef<uint16_t> Inputs = {});
  uint16_t lower(const Node &N);
  uint16_t lowerUncaptured(const Node &N);
  fep_node copyOf(const Node &Element);
  fep_node variantFor(const Change &C, uint16_t Position);
  uint16_t lowerOperation(const Node &N, llvm::ArrayRef<uint16_t> Inputs);
  uint16_t lowerUnary(const Node &N, uint16_t Input);
  uint16_t readAt(const Node &N, uint16_t Address, uint64_t Offset);
  fep_node variable(const clang::VarDecl &Variable, bool AsAddress);
  uint64_t operandIndex(Operand Wanted);
  uint8_t typeOf(clang::QualType Type) const;

  const Regions &Division;
  const clang::ASTContext &Context;
  Tables &Out;
  std::vector<fep_tree_node> Tree;
  llvm::DenseMap<const Node *, uint16_t> Positions;
  std::vector<Operand> Operands;
  unsigned Site;
};

} // namespace fep

#endif
