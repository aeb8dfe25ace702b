#include "mutate/MutantCandidates.h"

#include "model/Language.h"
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

bool MutantCandidates::admit(llvm::function_ref<Offer()> Take, Operator Op,
                             StringRef Change, const SiteFacts &Site,
                             std::optional<Exclusion> Why) {
  FunctionCounts &Counts = Out.Chosen.Functions.back();
  const auto Covers = [&](const auto *R) { return R->covers(Op); };
  if (Site.Excluded) {
    ++Counts.Excluded[*Site.Excluded];
  } else if (llvm::any_of(OfFunction, Covers) ||
             llvm::any_of(Site.Rules, Covers)) {
    ++Counts.Excluded[Exclusion::Comment];
  } else if (Why) {
    ++Counts.Excluded[*Why];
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
      {Fits, "so may fewer --operators, --functions or --lines; "
             "--max-mutants sets another limit"});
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
    llvm::function_ref<bool(const Offer &, MutantName)> Place) {
  // Counts the earlier mutants with each key. A sample takes the mutants of one
  // key in order, so each gets the number that it would have with no sample.
  std::unordered_map<uint64_t, unsigned> Earlier;
  while (isNext(Definition)) {
    const Held C = std::move(Chosen[Next++].Item);
    const unsigned Rank = Earlier[C->Key]++;
    if (!Place(C->What,
               {unitId(C->Key, Rank), C->Place.with(std::to_string(Rank))}))
      --Out.Chosen.Functions[Definition].Eligible;
  }
}

bool MutantCandidates::refuse(const Mutant &M, const char *Why) {
  Out.Skips.push_back(
      {M.Where, M.Function,
       "'" + M.Original + "' cannot become '" + M.Replacement + "': " + Why});
  return false;
}

bool MutantCandidates::setEdits(Mutant &M, ArrayRef<TokenEdit> Edits) {
  return Sources.setEdits(M, Edits) ||
         refuse(M, "part of it is in a system header");
}

} // namespace fep
