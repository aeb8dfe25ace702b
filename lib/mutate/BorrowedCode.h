// Measured code that is compiled only as part of code which is not: a library's
// macro that tests expand, or a grammar's action within its parser.
//
// The functions that hold it, its *hosts*, have schemas like any other. But a
// statement or a mutant is one of the borrowed text, and stands for all of its
// copies. So an edit is a mutant only if every copy allows it.

#ifndef FEP_MUTATE_BORROWEDCODE_H
#define FEP_MUTATE_BORROWEDCODE_H

#include "mutate/MutantCandidates.h"
#include "mutate/operators/Kinds.h"
#include "mutate/schema/Placement.h"
#include "mutate/standalone/Origins.h"

namespace fep {

class BorrowedCode {
public:
  BorrowedCode(const Choice &Wanted, const Tokens &Stream,
               const Rewriter &Spelling, const Origins &Sources,
               MutantCandidates &Offers, MeasuredFiles &Files, Unit &Out);

  /// Whether a function that is not measured may hold any.
  bool mayBeIn(TokenRange Body) const;
  /// A host's own statements go here, and no further.
  Unit &unpublished() { return OfHosts; }
  void addHost(FunctionSchema &Host) { Hosts.push_back(&Host); }

  /// Adds the statements, after all others, and offers the mutants.
  void choose();
  /// Places those that stayed, and writes the hosts' sites.
  void place(Tables &Built);

private:
  /// A change in the text that is borrowed.
  struct Found {
    Rewrite Change;
    /// How often the unit has its first token.
    unsigned Copies = 1;
    /// The macro or the host, and all of the text that it borrows from.
    llvm::StringRef Name;
    Span Whole;
  };
  struct Candidate {
    Found At;
    Operator Op;
    MutantKind Kind;
    std::optional<Exclusion> Excluded;
    std::optional<unsigned> Owner;
    /// Each with the number of its host.
    std::vector<std::pair<size_t, Mutation>> Copies = {};
  };

  bool isBorrowable(const Macro &Definition) const;
  std::optional<Found> find(const Function &Host, TokenRange Shown,
                            llvm::ArrayRef<TokenEdit> Edits) const;
  bool namesOnlyItsOwn(const Found &At) const;
  llvm::StringRef textOf(Span Bytes) const;
  unsigned addStatement(const Found &At, unsigned Probe);
  /// Returns the owner of each of the host's nodes.
  std::vector<std::optional<unsigned>>
  addStatements(const FunctionSchema &Host);
  void gather(size_t Number);
  SiteFacts factsOf(const Candidate &Each);
  void offerAll();
  bool place(const Candidate &Each, Mutant New, std::deque<Placement> &Places);
  void noteExpansions();

  const Choice &Wanted;
  const Tokens &Stream;
  const Rewriter &Spelling;
  const Origins &Sources;
  MutantCandidates &Offers;
  MeasuredFiles &Files;
  Unit &Out;
  Unit OfHosts;
  std::set<const Macro *> OfLibrary;
  /// The starts of the calls of macros that can be borrowed.
  std::set<clang::SourceLocation> Calls;
  std::vector<FunctionSchema *> Hosts;
  /// By their text's file and bytes.
  std::map<std::tuple<clang::FileID, unsigned, unsigned>, unsigned> Statements;
  /// By statement.
  std::map<unsigned, unsigned> StatementOffsets;
  std::map<const Macro *, unsigned> Functions;
  std::vector<Candidate> All;
  llvm::StringMap<size_t> ByChange;
  /// The numbers that `Offers` gave to the macros and hosts.
  std::vector<size_t> Definitions;
};

} // namespace fep

#endif
