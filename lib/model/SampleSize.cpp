#include "model/SampleSize.h"

#include "model/Sampling.h"
#include "model/Unit.h"
#include "llvm/ADT/StringExtras.h"
#include <cmath>
#include <fmt/core.h>
#include <map>

namespace fep {

std::optional<SampleSize> SampleSize::parse(llvm::StringRef Text) {
  SampleSize Size;
  const bool IsValid =
      Text.consume_back("%")
          ? llvm::to_float(Text.trim(), Size.Percent) && Size.Percent > 0 &&
                Size.Percent <= 100
          : llvm::to_integer(Text, Size.Count, 10) && Size.Count > 0;
  return IsValid ? std::optional(Size) : std::nullopt;
}

std::string SampleSize::text() const {
  return Count > 0 ? std::to_string(Count) : fmt::format("{}%", Percent);
}

/// Divides \p Among into groups, and keeps the \p Room members of each that
/// rank lowest.
static llvm::BitVector lowestOf(const llvm::BitVector &Among, uint64_t Room,
                                auto RankOf, auto GroupOf) {
  std::map<std::optional<unsigned>, Lowest<unsigned>> Groups;
  for (const unsigned Index : Among.set_bits())
    Groups.try_emplace(GroupOf(Index), Room)
        .first->second.offer(RankOf(Index), Index, [&] { return Index; });
  llvm::BitVector Kept(Among.size());
  for (auto &[Group, Members] : Groups)
    for (const auto &Member : Members.take())
      Kept.set(Member.Item);
  return Kept;
}

static std::optional<unsigned> oneGroup(unsigned) { return 0; }

llvm::BitVector sampleTests(llvm::ArrayRef<Test> Tests,
                            const llvm::BitVector &Among, SampleSize Size,
                            uint64_t Seed) {
  const auto Share =
      static_cast<uint64_t>(std::ceil(Size.Percent * Among.count() / 100));
  const auto Rank = [&](unsigned Index) {
    return rankOf(keyDigest({Tests[Index].Name}), Seed, Draw::Count);
  };
  return lowestOf(Among, std::max(Size.Count, Share), Rank, oneGroup);
}

llvm::BitVector sampleMutants(llvm::ArrayRef<Mutant> Mutants,
                              std::optional<SampleSize> Size,
                              uint64_t PerStatement, uint64_t Seed) {
  const auto RankFor = [&](Draw For) {
    return [&, For](unsigned Index) {
      return rankOf(keyDigest({Mutants[Index].Id}), Seed, For);
    };
  };
  llvm::BitVector Kept;
  for (const Mutant &M : Mutants)
    Kept.push_back(!Size || Size->Count > 0 ||
                   isInPercentage(keyDigest({M.Id}), Seed, Size->Percent));
  if (PerStatement > 0)
    Kept = lowestOf(Kept, PerStatement, RankFor(Draw::PerStatement),
                    [&](unsigned Index) { return Mutants[Index].Owner; });
  if (Size && Size->Count > 0)
    Kept = lowestOf(Kept, Size->Count, RankFor(Draw::Count), oneGroup);
  return Kept;
}

} // namespace fep
