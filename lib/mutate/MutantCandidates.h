// Holds a unit's mutants from when an operator offers them until they are
// placed in the schema.
//
// Mutants are offered one definition at a time: first the functions, and then
// the static variables. The filters and the sample choose among them. The
// mutants that are kept are handed back in the order of their offers.

#ifndef FEP_MUTATE_MUTANTCANDIDATES_H
#define FEP_MUTATE_MUTANTCANDIDATES_H

#include "model/PlaceFilter.h"
#include "model/UnitSample.h"
#include "mutate/Frontend.h"
#include "mutate/operators/Mutation.h"
#include "mutate/schema/Statics.h"
#include "mutate/standalone/MeasuredFiles.h"
#include "mutate/syntax/SuppressionComments.h"

namespace fep {

struct MutantName {
  /// The mutant's `unitId`.
  std::string Id;
  Whereabouts Place;
};

/// What the mutants of one piece of code share.
struct SiteFacts {
  /// The site's node. Null in a static initializer.
  const Node *At = nullptr;
  TokenRange Shown;
  Location Where;
  llvm::StringRef Function;
  std::optional<unsigned> Owner;
  std::string Original;
  /// The site's part of each mutant's id. Neither depends on layout, or on the
  /// code that a statement controls.
  std::string Key, Code;
  /// Identifies the site as `Key` does, but without relying on the order of
  /// identical statements.
  Whereabouts Place;
  std::optional<Exclusion> Excluded;
  Comments::Rules Rules;

  Mutant describe(MutantName Given, llvm::StringRef Operator,
                  std::string Replacement) const;
};

/// \p Text without its spaces.
std::string squeezed(std::string Text);

class MutantCandidates {
public:
  /// `BorrowedCode` keeps its mutants itself, and offers only their indices.
  using Offer = std::variant<Mutation, StaticMutation, size_t>;

  MutantCandidates(const MutationRequest &Request, const Tokens &Stream,
                   const Inclusions &Files, MeasuredFiles &Sources, Unit &Out);

  bool isMeasured(const clang::Decl &D) const;
  /// Reads the `fep:` comments that cover the whole function and its static
  /// variables.
  void noteFunction(const clang::FunctionDecl &F, TokenRange Definition);
  /// The facts of the site with the tokens \p Shown. \p Where defaults to the
  /// place of those tokens.
  SiteFacts factsAt(TokenRange Shown, llvm::StringRef Function,
                    std::optional<Location> Where = std::nullopt);
  /// Notes code that an operator leaves alone.
  void skip(llvm::StringRef Function, unsigned Token, std::string Reason);

  /// Starts the offers for the definition \p Name, and returns its number. The
  /// definition is \p Home, or lies in \p Home. Its mutants are counted under
  /// the file that holds \p Token.
  size_t begin(std::string Name, const clang::DeclContext *Home,
               TokenRange Definition, unsigned Token);
  /// Starts the offers for code that is borrowed from \p File, and returns its
  /// number.
  size_t begin(std::string Name, std::string File);
  /// Offers the mutant \p What, and moves from it if it may be kept. \p Change
  /// tells it from the other mutants of its site and operator. \p Why is the
  /// caller's own reason to leave it out, if any. Returns whether to go on.
  template <typename T>
  bool offer(T &What, Operator Op, llvm::StringRef Change,
             const SiteFacts &Site,
             std::optional<Exclusion> Why = std::nullopt) {
    return admit([&] { return Offer(std::move(What)); }, Op, Change, Site, Why);
  }
  void end() { Sample.endFunction(Out.Chosen.Functions.back()); }

  /// Whether the unit has passed the limit on mutants, and that is an error.
  bool isRefused() const;
  /// Ends the offers. Fails if `isRefused`.
  llvm::Error close();

  /// Whether the next kept mutant belongs to \p Definition.
  bool isNext(size_t Definition) const;
  /// Calls \p Place with each kept mutant of \p Definition and its name.
  /// \p Place either adds the mutant to the unit, or calls `refuse`.
  void placeEach(size_t Definition,
                 llvm::function_ref<void(const Offer &, MutantName)> Place);
  /// Notes that the mutant cannot be placed. With a reason \p Why, it is listed
  /// as skipped.
  void refuse(const Mutant &M, const char *Why = nullptr);
  /// Returns false if it has refused the mutant.
  bool setEdits(Mutant &M, llvm::ArrayRef<TokenEdit> Edits);

private:
  struct Candidate {
    Offer What;
    uint64_t Key;
    size_t Definition;
    Whereabouts Place;
  };
  using Held = std::unique_ptr<Candidate>;

  bool admit(llvm::function_ref<Offer()> Take, Operator Op,
             llvm::StringRef Change, const SiteFacts &Site,
             std::optional<Exclusion> Why);
  void withhold(const SiteFacts &Site, Exclusion Why);
  llvm::Error refusal() const;

  const MutationRequest &Request;
  const Choice &Wanted;
  const Tokens &Stream;
  MeasuredFiles &Sources;
  Unit &Out;
  Comments Switches;
  PlaceFilter Filter;
  UnitSample<Held> Sample;
  llvm::DenseMap<const clang::DeclContext *, Comments::Rules> FunctionRules;
  /// The rules for the whole of the definition that was begun last.
  Comments::Rules OfFunction;
  std::vector<Lowest<Held>::Entry> Chosen;
  size_t Next = 0;
  /// The definition whose mutants are being placed.
  unsigned Placing = 0;
};

} // namespace fep

#endif
