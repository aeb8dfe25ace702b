// *Borrowed* code is measured code that is compiled only as part of unmeasured
// code. Examples are a library's macro that only tests expand, and a grammar's
// action within its generated parser.
//
// The functions that hold borrowed code are its *hosts*, and have schemas like
// any other function. But each statement and mutant belongs to the borrowed
// text, and stands for all copies of that text. So an edit is a mutant only if
// every copy allows it.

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

  /// Whether the unmeasured function with this \p Body may hold borrowed code.
  bool mayBeIn(TokenRange Body) const;
  /// A unit that takes the hosts' own components, and is then thrown away.
  Unit &unpublished() { return OfHosts; }
  void addHost(FunctionSchema &Host) { Hosts.push_back(&Host); }

  /// Adds the borrowed statements to the unit, and offers their mutants. Call
  /// it after all other statements have been added.
  void choose();
  /// Places the mutants that the sample kept, and writes the hosts' sites.
  void place(Tables &Built, unsigned &ProbeCount);

private:
  /// A change, located in the borrowed text.
  struct Found {
    Rewrite Change;
    /// How many copies of the change's first token the unit has.
    unsigned Copies = 1;
    /// The name of the macro, or else of the host. `Whole` is the macro's
    /// definition, or else the whole file that the host borrows from.
    llvm::StringRef Name;
    Span Whole;
  };
  struct Candidate {
    Found At;
    Operator Op;
    MutantKind Kind;
    std::optional<Exclusion> Excluded;
    std::optional<unsigned> Owner;
    /// The mutation of each copy, with the index of its host.
    std::vector<std::pair<size_t, Mutation>> Copies = {};
  };

  bool isBorrowable(const Macro &Definition) const;
  std::optional<Found> find(const Function &Host, TokenRange Shown,
                            llvm::ArrayRef<TokenEdit> Edits) const;
  bool namesOnlyItsOwn(const Found &At) const;
  llvm::StringRef textOf(Span Bytes) const;
  unsigned addStatement(const Found &At, unsigned Probe);
  /// Adds the borrowed statements of \p Host. Returns the statement that owns
  /// each of its nodes.
  std::vector<std::optional<unsigned>>
  addStatements(const FunctionSchema &Host);
  void gather(size_t Number);
  SiteFacts factsOf(const Candidate &Each);
  void offerAll();
  void place(const Candidate &Each, Mutant New, std::deque<Placement> &Places);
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
  /// The index of each statement, by the file and the bytes of its text.
  std::map<std::tuple<clang::FileID, unsigned, unsigned>, unsigned> Statements;
  /// The offset of each statement in its file, by the statement's index.
  std::map<unsigned, unsigned> StatementOffsets;
  std::map<const Macro *, unsigned> Functions;
  std::vector<Candidate> All;
  llvm::StringMap<size_t> ByChange;
  /// The numbers that `Offers` gave to the macros and hosts.
  std::vector<size_t> Definitions;
};

} // namespace fep

#endif
