// Finds a function's statements and blocks, and numbers the probes that record
// them. It also gives the function's nodes names that survive edits elsewhere.
//
// A *statement* is an expression statement, a jump, a declaration with a
// run-time initializer, or a clause of `if`, `switch` or a loop. A *block* is a
// run of statements that control enters only at the top, or an operand that
// `&&`, `||` or `?:` may skip.

#ifndef FEP_MUTATE_COVERAGE_COMPONENTS_H
#define FEP_MUTATE_COVERAGE_COMPONENTS_H

#include "model/Unit.h"
#include "mutate/syntax/Syntax.h"

namespace fep {

class Components {
public:
  /// Adds the components of \p F to \p Out. Numbers their probes from
  /// \p ProbeCount, and advances it.
  Components(const Function &F, const Tokens &Stream, Unit &Out,
             unsigned &ProbeCount);

  /// The probe that is set just before \p N is executed, if it has one.
  std::optional<unsigned> probe(const Node &N) const {
    return Facts[N.Index].Probe;
  }
  /// The probe that tells whether control reaches \p N.
  unsigned anchor(const Node &N) const { return Facts[N.Index].Anchor; }
  /// The statement that a mutant of \p N counts towards.
  std::optional<unsigned> owner(const Node &N) const {
    return Facts[N.Index].Owner;
  }
  bool isStatement(const Node &N) const;
  /// The statement that \p N is, or is evaluated in.
  std::optional<unsigned> statement(const Node &N) const {
    return Facts[Facts[N.Index].Enclosing->Index].Statement;
  }
  /// The block that starts at \p N.
  std::optional<unsigned> block(const Node &N) const {
    return Facts[N.Index].Block;
  }
  /// The index of the function's own component.
  unsigned function() const { return FunctionIndex; }
  /// A name for the token \p Index of \p N that is unique within the function.
  std::string siteKey(const Node &N, unsigned Index) const;
  /// The whereabouts of that token, which find it again among identical
  /// statements.
  Whereabouts sitePlace(const Node &N, unsigned Index) const;

private:
  struct NodeFacts {
    std::optional<unsigned> Probe;
    std::optional<unsigned> Statement, Block;
    /// A digest of the node's spelled tokens and of its rank among identical
    /// nodes. Empty for an operand.
    std::string Key;
    /// Like `Key`, but shared by identical statements.
    std::string Text;
    Whereabouts Place;
    unsigned Anchor = 0;
    std::optional<unsigned> Owner;
    /// The nearest statement around the node, which may be the node itself. If
    /// there is none, the function's body.
    const Node *Enclosing = nullptr;
  };

  bool needsAnchors() const { return !Out.Operators.empty(); }
  void walk(const Node &N);
  void walkOperands(const Node &N);
  void addProbe(const Node &N);
  void addKey(const Node &N);
  unsigned add(ComponentKind Kind, const Node &N, const std::string &Key);
  void findOwners();
  void findWhereabouts();
  void findNeighbours(const Node &Block);
  const Node &namedAround(const Node &N) const;
  std::string positionOf(const Node &Named, unsigned Index) const;
  void spell(const Node &N, std::string &Key) const;

  const Function &F;
  const Tokens &Stream;
  Unit &Out;
  unsigned &ProbeCount;
  unsigned FunctionIndex;
  std::vector<NodeFacts> Facts;
  llvm::StringMap<unsigned> Ranks;
  /// Like `Ranks`, but counted within each macro call, by the call's offset.
  std::map<std::pair<unsigned, std::string>, unsigned> RanksInCall;
  bool StartsBlock = true;
};

/// \p Text, cut to a length that a report can show.
std::string abridged(std::string Text);
/// `abridged(Stream.asWritten(Range))`, but in constant time.
std::string abridged(const Tokens &Stream, TokenRange Range);

/// The tokens of \p N, with an expression's parentheses.
TokenRange shownRange(const Node &N, const Tokens &Stream);

} // namespace fep

#endif
