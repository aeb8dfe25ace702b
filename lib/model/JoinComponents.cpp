// Joins the components of all units. A function that is compiled several times
// gets the union of its components. Where several compilations have the same
// component, only the facts that they all agree on are kept.

#include "model/Joining.h"
#include "llvm/ADT/StringMap.h"
#include <map>

namespace fep {
namespace {

using enum ComponentKind;
using Paths = llvm::function_ref<const std::string &(const std::string &)>;

void gather(ComponentKind Kind, llvm::ArrayRef<Unit> Units, Paths Relative,
            Assembly &Into) {
  std::vector<Component> &All = Into.Subject.Components[Kind];
  Namer Names;
  for (const Unit &U : Units)
    for (const Component &C : U.Components[Kind])
      Names.note(C.Where, C.Key);
  llvm::StringMap<unsigned> Seen;
  for (auto [U, Indices] : llvm::zip_equal(Units, Into.Units))
    for (const Component &C : U.Components[Kind]) {
      const std::string &File = Relative(C.Where.File);
      const auto [Entry, IsNew] =
          Seen.try_emplace(Names.nameOf(C.Where, File, C.Key), All.size());
      if (IsNew) {
        All.push_back(C);
        All.back().Key = Entry->first();
        All.back().Where.File = File;
        All.back().Place = C.Place.with(File);
      }
      Indices.Components[Kind].push_back(Entry->second);
    }
  const auto Places = sortByPlace(All);
  for (Assembly::Indices &Indices : Into.Units)
    renumber(Indices.Components[Kind], Places);
}

std::vector<ComponentRef> translated(std::vector<ComponentRef> Refs,
                                     const Assembly::Indices &Indices) {
  for (ComponentRef &Ref : Refs)
    Ref.Index = Indices.Components[Ref.Kind][Ref.Index];
  return Refs;
}

void joinFacts(ComponentKind Kind, llvm::ArrayRef<Unit> Units, Assembly &Into) {
  std::vector<Component> &All = Into.Subject.Components[Kind];
  std::vector<bool> IsSeen(All.size());
  for (const auto &[U, Indices] : llvm::zip_equal(Units, Into.Units))
    for (const auto &[Copy, Index] :
         llvm::zip_equal(U.Components[Kind], Indices.Components[Kind])) {
      Component &Whole = All[Index];
      const std::vector<ComponentRef> Needs = translated(Copy.Needs, Indices);
      if (!IsSeen[Index] || Whole.IsUnreachable)
        Whole.Needs = Needs;
      IsSeen[Index] = true;
      Whole.IsUnreachable &= Copy.IsUnreachable;
      Whole.IsCertain &= Copy.IsCertain && Whole.Needs == Needs;
      // The first need says what the component is a part of, so it stays.
      const bool KeepsFirst = Kind > Definition && Kind != WholeDecision;
      if (!Copy.IsUnreachable && Whole.Needs != Needs)
        Whole.Needs.erase(
            std::remove_if(Whole.Needs.begin() + KeepsFirst, Whole.Needs.end(),
                           [&](ComponentRef Ref) {
                             return !llvm::is_contained(Needs, Ref);
                           }),
            Whole.Needs.end());
    }
}

void joinGraphs(llvm::ArrayRef<Unit> Units, Assembly &Into) {
  std::map<unsigned, FlowGraph> ByFunction;
  for (const auto &[U, Indices] : llvm::zip_equal(Units, Into.Units))
    for (FlowGraph G : U.Graphs) {
      G.Function = Indices.Components[Function][G.Function];
      for (FlowGraph::Node &N : G.Nodes) {
        N.Lines = translated(N.Lines, Indices);
        for (FlowGraph::Edge &E : N.Edges)
          if (E.Branch)
            E.Branch = Indices.Components[Branch][*E.Branch];
      }
      FlowGraph &First = ByFunction.try_emplace(G.Function, G).first->second;
      First.Measured = std::min(First.Measured, G.Measured);
    }
  for (FlowGraph &G : llvm::make_second_range(ByFunction))
    Into.Subject.Graphs.push_back(std::move(G));
}

/// `true`, `false`, `case` or `default`.
std::string outcomeOf(const Component &Taken) {
  return llvm::StringRef(Taken.Detail).split(' ').first.str();
}

std::string idOf(const Program &Subject, ComponentKind Kind,
                 const Component &C) {
  if (Kind == DuPath)
    return Subject[C.Needs.front()].Id;
  std::string Id =
      fmt::format("{}:{}:{}", C.Where.File, C.Where.Line, C.Where.Column);
  if (Kind == Branch)
    return Id + ":" + outcomeOf(C);
  if (Kind == Definition)
    return Id + ":" + C.Detail;
  const auto [FirstWord, SecondWord] = llvm::StringRef(C.Detail).split(' ');
  if (Kind == WholeDecision)
    return Id + ":decision";
  if (Kind == Condition)
    return Id + ":decides-" + SecondWord.str();
  if (Kind == Evaluation)
    return Id + ":" + FirstWord.str();
  if (!llvm::is_contained(PairKinds, Kind))
    return Id;
  const Component &Defined = Subject[C.Needs.front()];
  Id += fmt::format(":{}@{}:{}", Defined.Detail, Defined.Where.Line,
                    Defined.Where.Column);
  if (const auto Outcome = C.needed(Branch); Outcome && Kind == PUse) {
    const Component &Taken = Subject.Components[Branch][*Outcome];
    Id += ":" + outcomeOf(Taken);
    if (outcomeOf(Taken) == "case")
      Id += std::to_string(Taken.Where.Line);
  }
  return Id;
}

void nameByPlace(Program &Subject, ComponentKind Kind) {
  llvm::StringMap<unsigned> Counts;
  for (Component &C : Subject.Components[Kind]) {
    C.Id = idOf(Subject, Kind, C);
    const unsigned Count = ++Counts[C.Id];
    if (Kind == DuPath || Count > 1)
      C.Id += fmt::format("{}{}", Kind == DuPath ? '/' : '#', Count);
  }
}

} // namespace

void joinComponents(llvm::ArrayRef<Unit> Units, Paths Relative,
                    Assembly &Into) {
  for (const Unit &U : Units)
    Into.Subject.Recorded = std::min(Into.Subject.Recorded, U.Recorded);
  for (const ComponentKind Kind : AllKinds)
    gather(Kind, Units, Relative, Into);
  for (const ComponentKind Kind : AllKinds) {
    joinFacts(Kind, Units, Into);
    nameByPlace(Into.Subject, Kind);
  }
  joinGraphs(Units, Into);
}

} // namespace fep
