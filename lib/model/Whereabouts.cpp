#include "model/Whereabouts.h"

#include "model/Unit.h"
#include "llvm/ADT/BitVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"
#include <fmt/core.h>
#include <unordered_map>

namespace fep {

using Distinction = Whereabouts::Distinction;

/// The last letter of `Whereabouts::text`, for each `Distinction`.
static constexpr llvm::StringLiteral Letters = "xng";

Whereabouts Whereabouts::with(llvm::StringRef Part) const {
  Whereabouts Renamed = *this;
  Renamed.Family =
      static_cast<uint32_t>(keyDigest({std::to_string(Family), Part}));
  return Renamed;
}

std::string Whereabouts::text() const {
  return isKnown() ? fmt::format("{:08x}-{:04x}{:04x}{:04x}-{}{}", Family,
                                 Guard, Before, After, Members,
                                 Letters[static_cast<size_t>(Unique)])
                   : "-";
}

std::optional<Whereabouts> Whereabouts::parse(llvm::StringRef Word) {
  Whereabouts Read;
  if (Word == "-")
    return Read;
  const auto [Name, Rest] = Word.split('-');
  const auto [Around, Count] = Rest.split('-');
  const size_t Letter = Count.empty() ? llvm::StringRef::npos
                                      : Letters.find_insensitive(Count.back());
  if (Name.size() != 8 || Around.size() != 12 ||
      Letter == llvm::StringRef::npos || Name.getAsInteger(16, Read.Family) ||
      Around.substr(0, 4).getAsInteger(16, Read.Guard) ||
      Around.substr(4, 4).getAsInteger(16, Read.Before) ||
      Around.substr(8).getAsInteger(16, Read.After) ||
      Count.drop_back().getAsInteger(10, Read.Members))
    return std::nullopt;
  Read.Unique = static_cast<Distinction>(Letter);
  return Read;
}

/// Whether the two are the same statement for certain: no other member of the
/// family fits, in the earlier run or in this one.
static bool isSurelySame(const Whereabouts &Then, const Whereabouts &Now) {
  const Distinction Shared = std::min(Then.Unique, Now.Unique);
  return Then.Guard == Now.Guard &&
         (Shared == Distinction::ByGuard ||
          (Shared == Distinction::ByNeighbours && Then.Before == Now.Before &&
           Then.After == Now.After));
}

/// Whether the id probably still names the same statement. If the family has
/// kept its size, it has likely kept its order. The guard must match too, since
/// a changed condition looks the same as one member going and another coming.
static bool hasKeptItsId(const Whereabouts &Then, const Whereabouts &Now) {
  return Then.Members == Now.Members && Then.Guard == Now.Guard &&
         (Then.Before == Now.Before || Then.After == Now.After);
}

std::vector<Recognition> recognize(llvm::ArrayRef<Identity> Earlier,
                                   llvm::ArrayRef<Identity> Today) {
  if (Earlier.empty())
    return {};
  llvm::StringMap<size_t> ById;
  std::unordered_map<uint32_t, std::vector<size_t>> Families;
  for (const auto &[Index, Each] : llvm::enumerate(Today)) {
    ById.try_emplace(Each.Id, Index);
    if (Each.Place.isKnown())
      Families[Each.Place.Family].push_back(Index);
  }

  std::vector<Recognition> All(Earlier.size());
  llvm::BitVector IsClaimed(Today.size());
  for (auto [Then, Result] : llvm::zip_equal(Earlier, All)) {
    const auto Named = ById.find(Then.Id);
    const Whereabouts *Now =
        Named == ById.end() ? nullptr : &Today[Named->second].Place;
    if (Now && (!Then.Place.isKnown() || !Now->isKnown() ||
                (Then.Place.Members == 1 && Now->Members == 1)))
      Result.Found = Named->second;
    else if (Then.Place.isKnown())
      for (const size_t Member : Families[Then.Place.Family])
        if (isSurelySame(Then.Place, Today[Member].Place))
          IsClaimed.set(Result.Found.emplace(Member));
  }
  for (auto [Then, Result] : llvm::zip_equal(Earlier, All)) {
    if (Result.Found || !Then.Place.isKnown())
      continue;
    const std::vector<size_t> &Members = Families[Then.Place.Family];
    if (const auto Named = ById.find(Then.Id);
        Named != ById.end() && !IsClaimed[Named->second] &&
        hasKeptItsId(Then.Place, Today[Named->second].Place))
      Result.Found = Named->second;
    else
      // There is doubt only if `Today` has the whole family. Otherwise the
      // statement that is meant may just have been left out.
      Result.IsInDoubt =
          !Members.empty() &&
          Members.size() >= Today[Members.front()].Place.Members &&
          !llvm::all_of(Members,
                        [&](size_t Member) { return IsClaimed[Member]; });
  }
  return All;
}

} // namespace fep
