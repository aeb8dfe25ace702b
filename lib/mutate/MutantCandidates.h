// A unit's mutants, from when an operator offers one until it has its place.
//
// Offers come a definition at a time: the functions, and then the static
// variables. The filters and the sample choose among them, and those that stay
// are handed back in the same order.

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
  /// A `unitId`.
  std::string Id;
  Whereabouts Place;
};

/// What the mutants of one piece of code share.
struct SiteFacts {
  /// Null in a static initializer.
  const Node *At = nullptr;
  TokenRange Shown;
  Location Where;
  llvm::StringRef Function;
  std::optional<unsigned> Owner;
  std::string Original;
  /// Neither layout nor the code that a statement controls is part of these.
  std::string Key, Code;
  /// The same as `Key`, but for the ranks of identical statements.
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
  /// Borrowed code keeps its own mutants, and offers their numbers.
  using Offer = std::variant<Mutation, StaticMutation, size_t>;

  MutantCandidates(const MutationRequest &Request, const Tokens &Stream,
                   const Inclusions &Files, MeasuredFiles &Sources, Unit &Out);

  bool isMeasured(const clang::Decl &D) const;
  /// Reads the comments that bear on all of a function, and on its statics.
  void noteFunction(const clang::FunctionDecl &F, TokenRange Definition);
  /// \p Where is by default where the tokens are.
  SiteFacts factsAt(TokenRange Shown, llvm::StringRef Function,
                    std::optional<Location> Where = std::nullopt);
  /// Notes code that an operator leaves alone.
  void skip(llvm::StringRef Function, unsigned Token, std::string Reason);

  /// Starts the definition \p Name, which is or lies in \p Home, and returns
  /// its number. It counts for the file that holds \p Token.
  size_t begin(std::string Name, const clang::DeclContext *Home,
               TokenRange Definition, unsigned Token);
  /// The same for code that is borrowed from \p File.
  size_t begin(std::string Name, std::string File);
  /// \p Change tells the mutant from the others of its site and operator.
  /// \p Why is a reason of its own to leave it out. Returns whether to go on.
  template <typename T>
  bool offer(T &What, Operator Op, llvm::StringRef Change,
             const SiteFacts &Site,
             std::optional<Exclusion> Why = std::nullopt) {
    return admit([&] { return Offer(std::move(What)); }, Op, Change, Site, Why);
  }
  void end() { Sample.endFunction(Out.Chosen.Functions.back()); }

  /// The unit has passed a limit that the user made binding.
  bool isRefused() const;
  /// Ends the offers, or fails if they were refused.
  llvm::Error close();

  /// Whether the next mutant that stayed is one of \p Definition.
  bool isNext(size_t Definition) const;
  /// Gives \p Place those mutants, and their names. It says if it kept each.
  void placeEach(size_t Definition,
                 llvm::function_ref<bool(const Offer &, MutantName)> Place);
  /// Returns false, for `Place` to pass on.
  bool refuse(const Mutant &M, const char *Why);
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
  /// Those of the last definition.
  Comments::Rules OfFunction;
  std::vector<Lowest<Held>::Entry> Chosen;
  size_t Next = 0;
};

} // namespace fep

#endif
