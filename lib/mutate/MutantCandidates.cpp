#include "mutate/MutantCandidates.h"

#include "model/Language.h"
#include "model/LateChoice.h"
#include "mutate/coverage/Components.h"
#include "support/Error.h"
#include "llvm/Support/FormatVariadic.h"
#include <unordered_map>

using namespace clang;

namespace fep {

Mutant SiteFacts::describe(MutantName Given, StringRef Operator,
                           std::string Replacement) const {
  Mutant M = {std::move(Given.Id),
              Operator.str(),
              Where,
              Function.str(),
              Original,
              abridged(std::move(Replacement)),
              Owner,
              {}};
  M.Place = Given.Place;
  return M;
}

std::string squeezed(std::string Text) {
  llvm::erase(Text, ' ');
  return Text;
}

MutantCandidates::MutantCandidates(const MutationRequest &Request,
                                   const Tokens &Stream,
                                   const Inclusions &Files,
                                   MeasuredFiles &Sources, Unit &Out)
    : Request(Request), Wanted(Request.Wanted), Stream(Stream),
      Sources(Sources), Out(Out), Switches(Stream, Files), Filter(Wanted),
      Sample(Wanted) {}

bool MutantCandidates::isMeasured(const Decl &D) const {
  const auto Name = Stream.indexOf(D.getLocation());
  if (const FileID File = Name ? Stream.spanOf(*Name).File : FileID();
      Name && isCaseHeader(Stream.pathOf(File), Stream.textOf(File)))
    return false;
  return !Wanted.Measured ||
         (Name && Wanted.Measured->contains(Stream.locate(*Name).File));
}

void MutantCandidates::noteFunction(const FunctionDecl &F,
                                    TokenRange Definition) {
  FunctionRules[&F] = Switches.forFunction(Definition);
}

SiteFacts MutantCandidates::factsAt(TokenRange Shown, StringRef Function,
                                    std::optional<Location> Where) {
  SiteFacts Site;
  Site.Shown = Shown;
  Site.Where = Where ? std::move(*Where) : Stream.locate(Shown.Begin);
  Site.Function = Function;
  Site.Original = abridged(Stream, Shown);
  Site.Excluded = Filter.excludes(Site.Where, Function);
  Site.Rules = Switches.forToken(Shown.Begin);
  return Site;
}

void MutantCandidates::skip(StringRef Function, unsigned Token,
                            std::string Reason) {
  if (!Request.WantsSchema)
    Out.Skips.push_back(
        {Stream.locate(Token), Function.str(), std::move(Reason)});
}

size_t MutantCandidates::begin(std::string Name, const DeclContext *Home,
                               TokenRange Definition, unsigned Token) {
  Sources.addDefinition(Definition);
  const size_t Number = begin(std::move(Name), Stream.locate(Token).File);
  OfFunction = FunctionRules.lookup(Home);
  return Number;
}

size_t MutantCandidates::begin(std::string Name, std::string File) {
  OfFunction = {};
  Out.Chosen.Functions.push_back({std::move(File), std::move(Name), {}, 0});
  return Out.Chosen.Functions.size() - 1;
}

void MutantCandidates::withhold(const SiteFacts &Site, Exclusion Why) {
  ++Out.Chosen.Functions.back().Excluded[Why];
  const unsigned Definition = Out.Chosen.Functions.size() - 1;
  std::vector<WithheldOffer> &All = Out.Chosen.Withheld;
  if (All.empty() || All.back().Definition != Definition ||
      All.back().Why != Why || All.back().What.Where != Site.Where) {
    All.push_back({{}, Definition, Why, 0});
    All.back().What.Where = Site.Where;
    All.back().What.Function = Site.Function;
  }
  ++All.back().Count;
}

bool MutantCandidates::admit(llvm::function_ref<Offer()> Take, Operator Op,
                             StringRef Change, const SiteFacts &Site,
                             std::optional<Exclusion> Why) {
  FunctionCounts &Counts = Out.Chosen.Functions.back();
  const auto Covers = [&](const auto *R) { return R->covers(Op); };
  if (Site.Excluded) {
    ++Counts.Excluded[*Site.Excluded];
  } else if (llvm::any_of(OfFunction, Covers) ||
             llvm::any_of(Site.Rules, Covers)) {
    withhold(Site, Exclusion::Comment);
  } else if (Why) {
    withhold(Site, *Why);
  } else {
    const uint64_t Key = keyDigest({Site.Key, Site.Code, name(Op), Change});
    Sample.offer(Op, Key, Site.Owner, Counts, [&] {
      return std::make_unique<Candidate>(Candidate{
          Take(), Key, Out.Chosen.Functions.size() - 1,
          Site.Place.with(Site.Code + name(Op).str() + Change.str())});
    });
  }
  return !isRefused();
}

bool MutantCandidates::isRefused() const {
  return Wanted.RefusesPastLimit && Sample.passedLimit();
}

llvm::Error MutantCandidates::refusal() const {
  std::string Fits = llvm::formatv(
      "--sample {0} would fit, or any smaller count", Wanted.Limit);
  // The mutants that no statement owns are bounded a function at a time.
  const size_t Owners = Out.Components[ComponentKind::Statement].size() +
                        Out.Chosen.Functions.size();
  if (Wanted.Limit >= Owners)
    Fits += llvm::formatv(", or --per-statement {0}", Wanted.Limit / Owners);
  return badInput(
      llvm::formatv("{0} has more mutants than the limit of {1:N} a file",
                    Request.Command.Input, Wanted.Limit),
      {Fits, std::string("so may fewer --operators, --functions or --lines; ") +
                 LimitAdvice});
}

llvm::Error MutantCandidates::close() {
  if (isRefused())
    return refusal();
  Chosen = Sample.take(Out.Chosen);
  Out.Mutants.reserve(Chosen.size());
  Out.Warnings = Switches.takeWarnings();
  Out.Chosen.Unmatched = Filter.unmatched();
  return llvm::Error::success();
}

bool MutantCandidates::isNext(size_t Definition) const {
  return Next < Chosen.size() && Chosen[Next].Item->Definition == Definition;
}

void MutantCandidates::placeEach(
    size_t Definition,
    llvm::function_ref<void(const Offer &, MutantName)> Place) {
  // Counts the earlier mutants with each key. A sample takes the mutants of one
  // key in order, so each gets the number that it would have with no sample.
  std::unordered_map<uint64_t, unsigned> Earlier;
  Placing = Definition;
  while (isNext(Definition)) {
    const Held C = std::move(Chosen[Next++].Item);
    const unsigned Rank = Earlier[C->Key]++;
    Place(C->What, {unitId(C->Key, Rank), C->Place.with(std::to_string(Rank))});
  }
}

void MutantCandidates::refuse(const Mutant &M, const char *Why) {
  --Out.Chosen.Functions[Placing].Eligible;
  Out.Chosen.Withheld.push_back(
      {.What = M,
       .Definition = Placing,
       .Before = static_cast<unsigned>(Out.Mutants.size())});
  if (Why)
    Out.Skips.push_back(
        {M.Where, M.Function,
         "'" + M.Original + "' cannot become '" + M.Replacement + "': " + Why});
}

bool MutantCandidates::setEdits(Mutant &M, ArrayRef<TokenEdit> Edits) {
  if (Sources.setEdits(M, Edits))
    return true;
  refuse(M, "part of it is in a system header");
  return false;
}

} // namespace fep
