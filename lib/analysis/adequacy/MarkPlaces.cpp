#include "analysis/adequacy/MarkPlaces.h"

#include "llvm/ADT/STLExtras.h"
#include <map>

namespace fep {

std::vector<Identity> componentIdentities(const Program &Subject) {
  std::vector<Identity> All;
  std::map<std::pair<unsigned, std::string>, unsigned> Ranks;
  for (const ComponentRef Which : Subject.components(AllKinds)) {
    const Component &C = Subject[Which];
    const std::optional<unsigned> Statement =
        Subject[Subject.pairOrSelf(Which)].needed(ComponentKind::Statement);
    Identity &Own = All.emplace_back(Identity{C.Key, C.Place});
    if (Which.Kind == ComponentKind::Statement || !Statement)
      continue;
    std::string Name = name(Which.Kind).str() + ' ' + C.Text + ' ' + C.Detail;
    for (const ComponentRef Needed : C.Needs)
      Name += ' ' + Subject[Needed].Detail + ' ' + Subject[Needed].Text;
    Own.Place = Subject.statements()[*Statement].Place.with(
        Name + std::to_string(Ranks[{*Statement, Name}]++));
  }
  return All;
}

std::vector<std::string> placeMarks(std::vector<Mark> &Marks,
                                    const Program &Subject) {
  std::vector<std::string> InDoubt;
  for (const llvm::StringRef Judgement : {EquivalentWord, InfeasibleWord}) {
    std::vector<Mark *> Own;
    std::vector<Identity> Earlier;
    for (Mark &Each : Marks)
      if (Each.Judgement == Judgement) {
        Own.push_back(&Each);
        Earlier.push_back({Each.Id, Each.Place});
      }
    if (Own.empty())
      continue;
    const std::vector<Identity> Today = Judgement == EquivalentWord
                                            ? Subject.identities()
                                            : componentIdentities(Subject);
    for (auto [Each, Result] :
         llvm::zip_equal(Own, recognize(Earlier, Today))) {
      Each->IsAdrift = !Result.Found;
      if (Result.IsInDoubt)
        InDoubt.push_back(Each->Id);
      if (!Result.Found)
        continue;
      Each->Id = Today[*Result.Found].Id;
      if (Today[*Result.Found].Place.isKnown())
        Each->Place = Today[*Result.Found].Place;
    }
  }
  return InDoubt;
}

} // namespace fep
