#include "study/Traits.h"

#include "analysis/adequacy/FlowEstimates.h"
#include "support/Words.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/Regex.h"
#include <deque>

namespace fep {
namespace {

using StatementList = std::vector<unsigned>;

/// For each statement, those that it depends on.
class Dependences {
public:
  explicit Dependences(const Program &Subject)
      : Subject(Subject), Sources(Subject.statements().size()) {
    for (const auto &[Index, Each] : llvm::enumerate(Subject.statements())) {
      if (llvm::StringRef(Each.Text).starts_with("return"))
        Returns[Each.Function].push_back(Index);
      forEachWord(Each.Text,
                  [&](llvm::StringRef Word) { Naming[Word].push_back(Index); });
    }
    for (const Component &Each : Subject.Components[ComponentKind::Definition])
      if (const auto Statement = Each.needed(ComponentKind::Statement))
        Defining[Each.Detail].push_back(*Statement);
    addControl();
    addData();
  }

  const StatementList &of(unsigned Statement) const {
    return Sources[Statement];
  }

private:
  void addControl() {
    for (const auto &[Index, Each] : llvm::enumerate(Subject.statements())) {
      if (const std::optional<ComponentRef> Guard = Each.guard();
          Guard && Guard->Kind == ComponentKind::Branch)
        llvm::append_range(Sources[Index], statementsOf(Subject, *Guard));
      else
        llvm::append_range(Sources[Index], Naming[Each.Function]);
      forEachWord(Each.Text, [&](llvm::StringRef Word) {
        llvm::append_range(Sources[Index], Returns[Word]);
      });
    }
  }

  void addData() {
    for (const ComponentRef Pair : Subject.components(PairKinds)) {
      const Component &Defined = Subject[Subject[Pair].Needs.front()];
      const auto Use = Subject[Pair].needed(ComponentKind::Statement);
      if (!Use)
        continue;
      if (const auto Source = Defined.needed(ComponentKind::Statement))
        Sources[*Use].push_back(*Source);
      // The entry defines a global at the function's name, and a parameter at
      // its own.
      else if (Defined.guard() &&
               Subject[Defined.Needs.back()].Where == Defined.Where)
        llvm::append_range(Sources[*Use], Defining[Defined.Detail]);
      else
        llvm::append_range(Sources[*Use], Naming[Defined.Function]);
    }
  }

  const Program &Subject;
  std::vector<StatementList> Sources;
  /// By the name of a function, by any word, and by the name of a variable.
  llvm::StringMap<StatementList> Returns, Naming, Defining;
};

void addDistances(const Program &Subject, std::vector<StatementTraits> &Into) {
  const llvm::Regex Output(
      "(^|[^A-Za-z0-9_])(v?f?printf|f?puts|f?putc|putchar|f?write|exit) *\\(");
  const Dependences Needed(Subject);
  std::deque<std::pair<unsigned, unsigned>> Waiting;
  const auto Reach = [&](unsigned Statement, unsigned Distance) {
    if (!Into[Statement].Distance)
      Waiting.emplace_back(Statement,
                           Into[Statement].Distance.emplace(Distance));
  };
  for (const auto &[Index, Each] : llvm::enumerate(Subject.statements()))
    if (Output.match(Each.Text) ||
        (Each.Function == "main" && Each.Text.starts_with("return")))
      Reach(Index, 0);
  for (; !Waiting.empty(); Waiting.pop_front())
    for (const unsigned Source : Needed.of(Waiting.front().first))
      Reach(Source, Waiting.front().second + 1);
}

} // namespace

std::vector<StatementTraits> traitsOf(const Program &Subject) {
  std::vector<StatementTraits> All(Subject.statements().size());
  for (auto [Own, Statement] : llvm::zip_equal(All, Subject.statements()))
    for (auto Guard = Statement.guard();
         Guard && Guard->Kind == ComponentKind::Branch &&
         Own.Nesting < All.size();
         Guard = Subject[*Guard].guard())
      ++Own.Nesting;
  const std::vector<ComponentRef> Pairs = Subject.components(PairKinds);
  if (Pairs.empty())
    return All;
  std::vector<unsigned> Counts(All.size());
  for (const ComponentRef Pair : Pairs)
    for (const unsigned Statement : statementsOf(Subject, Pair))
      ++Counts[Statement];
  for (auto [Own, Count] : llvm::zip_equal(All, Counts))
    Own.Pairs = Count;
  addDistances(Subject, All);
  return All;
}

} // namespace fep
