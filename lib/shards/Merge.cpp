#include "shards/Merge.h"

#include "analysis/adequacy/Tally.h"
#include "reuse/Footprint.h"
#include "store/Upgrade.h"
#include "support/Error.h"
#include "support/Packing.h"
#include "support/Text.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/xxhash.h"
#include <fmt/core.h>

namespace fep {
namespace {

/// Digests of what all shards must agree on, each with the name that an error
/// message gives it.
using Traits = std::vector<std::pair<const char *, uint64_t>>;

uint64_t digestEach(const auto &Items, auto Describe) {
  uint64_t Digest = 0;
  for (const auto &Item : Items)
    Digest = llvm::xxh3_64bits(std::to_string(Digest) + Describe(Item));
  return Digest;
}

/// Merging only reads the shards, so a shard of release 0.1.0 still has that
/// release's form of a basis.
Basis basisOf(const Provenance &From) {
  return Basis::decode(store::upgradeBasis(From.Basis).value_or(From.Basis))
      .value_or(Basis());
}

Traits traitsOf(const Results &Run, const Basis &On) {
  const Program &Subject = Run.Subject;
  const Folders Named = foldersOf(Run.From);
  const auto Portable = std::bind_front(&Folders::portable, &Named);
  return {{"number of shards", Run.From.Share.Of},
          {"build of fep or Clang", On.Tools},
          {"source",
           digestEach(Subject.Files,
                      [](const SourceFile &F) { return F.Path + F.Text; })},
          {"flags", digestEach(Subject.Compilations,
                               [&](const Compilation &Unit) {
                                 return std::to_string(
                                     digestEach(Unit.Flags, Portable));
                               })},
          {"mutants",
           digestEach(Subject.Mutants, [](const Mutant &M) { return M.Id; })},
          {"git commit", llvm::xxh3_64bits(Run.From.Commit)},
          {"criteria", Subject.components(AllKinds).size()},
          {"tests", digestEach(Run.Tests,
                               [](const Test &T) {
                                 return T.Name +
                                        std::to_string(contentDigest(T));
                               })},
          {"engine, seed or limits", On.Options},
          {"--no-equivalence", Run.Compared.Seconds.has_value()}};
}

void addUp(Reuse &Sum, const Reuse &More) {
  Sum.Cells += More.Cells;
  Sum.Reruns += More.Reruns;
  llvm::append_range(Sum.Changes, More.Changes);
  llvm::sort(Sum.Changes);
  Sum.Changes.erase(llvm::unique(Sum.Changes), Sum.Changes.end());
}

llvm::Error checkAllThere(const std::map<unsigned, std::string> &ByNumber,
                          unsigned Count) {
  std::vector<std::string> Missing;
  for (unsigned Number = 1; Number <= Count; ++Number)
    if (!ByNumber.contains(Number))
      Missing.push_back(fmt::format("{}/{}", Number, Count));
  if (Missing.empty())
    return llvm::Error::success();
  return badInput(fmt::format("{} missing: {}",
                              Missing.size() == 1 ? "a shard is" : "shards are",
                              someOf(Missing, 20)),
                  {"name every shard's store; 'fep run --shard " +
                   Missing.front() + "' makes that one"});
}

/// Gathers the parts of each test's row.
class Joiner {
public:
  Joiner(const Results &Whole, StoreWriter &Out)
      : Whole(Whole), Out(Out), Counts(Whole.Subject) {}

  llvm::Error add(StoreReader &Shard) {
    const Results &Run = Shard.results();
    for (const auto &[Test, Past] : llvm::enumerate(Run.Histories))
      if (!Past.SetAside.empty() && Past.SetAside != NotInRun)
        Open[Test] = {Past, {}};
    llvm::Error Problem = llvm::Error::success();
    llvm::Error Unread =
        Shard.forEachRow([&](size_t Test, llvm::ArrayRef<Verdict> Row) {
          if (!Problem)
            Problem = addPart(Test, Run.Histories[Test], Row);
        });
    return llvm::joinErrors(std::move(Problem), std::move(Unread));
  }

  llvm::Error finish() {
    std::vector<std::string> Torn;
    for (const auto &[Test, Row] : Open) {
      // A case has no cell where its program never got to it.
      if (Row.Past.SetAside.empty() && !Whole.Tests[Test].CaseOf)
        Torn.push_back(Whole.Tests[Test].Name);
      if (llvm::Error E = write(Test, Row.Past, Row.Cells))
        return E;
    }
    if (!Torn.empty())
      warn("the shards divided these tests differently, so some cells were not "
           "run: " +
               someOf(Torn, 5),
           {"they do not take the same way each time; 'fep run' on this store "
            "does the rest"});
    Comparison Compared = Whole.Compared;
    Compared.Twins = moveTwins(Compared.Twins, [&](size_t Index) {
      return Counts.fate(Index) == Fate::Survived ? std::optional(Index)
                                                  : std::nullopt;
    });
    Out.setReuse(Whole.Reused);
    return Out.finish(Compared);
  }

private:
  struct OpenRow {
    History Past;
    std::vector<Verdict> Cells;
  };

  llvm::Error write(size_t Test, const History &Past,
                    llvm::ArrayRef<Verdict> Row) {
    if (Past.SetAside.empty())
      Counts.add(Past, Row);
    IsWritten.insert(Test);
    return Out.addTest(Test, Past, Row);
  }

  llvm::Error addPart(size_t Test, const History &Past,
                      llvm::ArrayRef<Verdict> Part) {
    if (IsWritten.contains(Test))
      return llvm::Error::success();
    const auto [Entry, IsNew] = Open.try_emplace(Test);
    OpenRow &Row = Entry->second;
    if (IsNew) {
      Row = {Past, Part};
    } else if (Row.Past.SetAside.empty()) {
      for (auto [Cell, Theirs] : llvm::zip_equal(Row.Cells, Part))
        Cell = std::max(Cell, Theirs);
      Row.Past.Spent += Past.Spent;
      auto Own = Footprint::decode(Row.Past.Footprint);
      const auto Other = Footprint::decode(Past.Footprint);
      if (Own && Other)
        Own->merge(*Other);
      Row.Past.Footprint = Own && Other ? Own->encode() : "";
    }
    if (!Row.Past.SetAside.empty() ||
        llvm::is_contained(Row.Cells, Verdict::NotRun))
      return llvm::Error::success();
    const OpenRow Done = std::move(Open.extract(Entry).mapped());
    return write(Test, Done.Past, Done.Cells);
  }

  const Results &Whole;
  StoreWriter &Out;
  Tally Counts;
  std::map<size_t, OpenRow> Open;
  std::set<size_t> IsWritten;
};

} // namespace

llvm::Expected<Shards> Shards::check(llvm::ArrayRef<std::string> Stores) {
  Shards All;
  Results &Whole = All.Whole;
  Basis Joined;
  Traits First;
  std::map<unsigned, std::string> ByNumber;
  for (const std::string &Path : Stores) {
    auto Opened = StoreReader::open(Path);
    if (!Opened)
      return Opened.takeError();
    const Results &Run = (*Opened)->results();
    const auto [Number, Count] = Run.From.Share;
    const std::string Name = printable(Path);
    if (Count == 0)
      return badInput(fmt::format("'{}' holds no shard", Name),
                      {"merge the stores of 'fep run --shard I/N'"});
    if (!Run.IsFinished || llvm::sys::fs::exists(pendingFile(Path)))
      return badInput(fmt::format("shard {}/{} in '{}' has not finished",
                                  Number, Count, Name),
                      {"wait for it, or repeat its command"});

    const Basis Own = basisOf(Run.From);
    const Traits Theirs = traitsOf(Run, Own);
    if (ByNumber.empty()) {
      First = Theirs;
      Joined = Own;
      Whole = Run;
    } else if (const auto Odd = std::ranges::mismatch(First, Theirs).in1;
               Odd != First.end()) {
      return badInput(
          fmt::format(
              "'{}' and '{}' are not of one run: they differ in their {}",
              printable(Stores.front()), Name, Odd->first),
          {"give every shard the same command, in the same commit"});
    } else {
      Joined.merge(Own);
      addUp(Whole.Reused, Run.Reused);
      llvm::append_range(Whole.Compared.Twins, Run.Compared.Twins);
      Whole.Compared.IsWhole &= Run.Compared.IsWhole;
      if (Whole.Compared.Seconds)
        *Whole.Compared.Seconds += Run.Compared.Seconds.value_or(0);
    }
    if (const auto [Earlier, IsNew] = ByNumber.emplace(Number, Path); !IsNew)
      return badInput(fmt::format("shard {}/{} is given twice: '{}' and '{}'",
                                  Number, Count, printable(Earlier->second),
                                  Name),
                      {"name each shard's store once"});
  }
  if (llvm::Error E = checkAllThere(ByNumber, Whole.From.Share.Of))
    return E;
  llvm::append_range(All.Stores, llvm::make_second_range(ByNumber));
  Whole.From.Share = {};
  Whole.From.Fingerprint = 0;
  Whole.From.Basis = Joined.encode();
  return All;
}

llvm::Error Shards::mergeInto(StoreWriter &Out) const {
  if (llvm::Error E = Out.begin(Whole.From, Whole.Subject, Whole.Tests))
    return E;
  Joiner Rows(Whole, Out);
  for (const std::string &Path : Stores) {
    auto Opened = StoreReader::open(Path);
    if (!Opened)
      return Opened.takeError();
    if ((*Opened)->results().Subject.Mutants.size() !=
            Whole.Subject.Mutants.size() ||
        (*Opened)->results().Tests.size() != Whole.Tests.size())
      return badInput("'" + printable(Path) + "' changed while it was merged",
                      {"merge once all shards have ended"});
    if (llvm::Error E = Rows.add(**Opened))
      return E;
  }
  return Rows.finish();
}

} // namespace fep
