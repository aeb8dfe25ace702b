#include "generate/described/Frames.h"

#include "support/Error.h"
#include "support/Text.h"
#include "llvm/ADT/BitVector.h"
#include "llvm/ADT/Sequence.h"
#include <boost/multiprecision/cpp_int.hpp>
#include <fmt/core.h>
#include <unordered_map>

namespace fep::tsl {
namespace {

using FrameKey = std::vector<uint16_t>;

/// Calls \p Visit with the position and the properties of each open choice, or
/// with 0 if there is none.
void forEachOpen(const Category &In, const Properties &Set,
                 llvm::function_ref<void(uint16_t, Properties)> Visit) {
  bool HasAny = false;
  for (const auto &[Index, Each] : llvm::enumerate(In.Choices))
    if (const Arm *Own = Each.armUnder(Set);
        Own && Own->Marked == Remark::None) {
      HasAny = true;
      Visit(Index + 1, Set | Own->Sets);
    }
  if (!HasAny)
    Visit(0, Set);
}

/// Layer N has the states before category N, in the order of their first
/// frames. The last layer has one state.
class FrameGraph {
public:
  struct Arc {
    uint16_t Position;
    unsigned To;
  };
  struct State {
    Properties Set;
    /// The arc by which its first frame arrives, backwards.
    Arc Back = {};
    std::vector<Arc> Arcs = {};
  };

  /// Nothing if the graph itself would be larger than `MostFrames` frames can
  /// make a layer.
  static std::optional<FrameGraph> of(const Specification &Of) {
    std::vector<Properties> Named(Of.size() + 1);
    for (const size_t Layer : llvm::reverse(llvm::seq(Of.size()))) {
      Named[Layer] = Named[Layer + 1];
      for (const Alternative &Each : Of[Layer].Choices)
        Named[Layer] |= Each.If.value_or(Selector()).named();
    }
    FrameGraph Made;
    Made.Layers.resize(Of.size() + 1);
    Made.Layers.front().emplace_back();
    for (const auto &[Layer, Own] : llvm::enumerate(Of)) {
      std::vector<State> &Next = Made.Layers[Layer + 1];
      std::unordered_map<Properties, unsigned> Known;
      for (auto [Index, From] : llvm::enumerate(Made.Layers[Layer])) {
        forEachOpen(Own, From.Set, [&](uint16_t Position, Properties Set) {
          const auto [Entry, IsNew] =
              Known.try_emplace(Set &= Named[Layer + 1], Next.size());
          if (IsNew)
            Next.push_back({Set, {Position, static_cast<unsigned>(Index)}});
          From.Arcs.push_back({Position, Entry->second});
        });
        if (Next.size() > MostFrames)
          return std::nullopt;
      }
    }
    return Made;
  }

  size_t categories() const { return Layers.size() - 1; }

  boost::multiprecision::cpp_int countPaths() const {
    std::vector<boost::multiprecision::cpp_int> Counts = {1};
    for (const size_t Layer : llvm::seq(categories())) {
      decltype(Counts) Next(Layers[Layer + 1].size());
      for (const auto &[From, Count] : llvm::zip_equal(Layers[Layer], Counts))
        for (const Arc Each : From.Arcs)
          Next[Each.To] += Count;
      Counts = std::move(Next);
    }
    return Counts.front();
  }

  void addPaths(FrameKey &Start, unsigned At,
                std::vector<TestFrame> &Into) const {
    if (Start.size() == categories())
      return Into.push_back({Start});
    for (const Arc Each : Layers[Start.size()][At].Arcs) {
      Start.push_back(Each.Position);
      addPaths(Start, Each.To, Into);
      Start.pop_back();
    }
  }

  /// The start of the first frame that comes to the state \p At of \p Layer.
  FrameKey pathTo(size_t Layer, unsigned At) const {
    FrameKey Key(Layer);
    for (; Layer > 0; --Layer) {
      Key[Layer - 1] = Layers[Layer][At].Back.Position;
      At = Layers[Layer][At].Back.To;
    }
    return Key;
  }

  std::vector<std::vector<State>> Layers;
};

/// Completes the marked choice with the first choices under which its arm \p
/// Marked applies, or else with the first of all.
FrameKey completed(const Specification &Of, const FrameGraph &Graph,
                   size_t Layer, size_t Index, const Arm &Marked) {
  const auto &States = Graph.Layers[Layer];
  const auto Fitting =
      llvm::find_if(States, [&](const FrameGraph::State &Each) {
        return Of[Layer].Choices[Index].armUnder(Each.Set) == &Marked;
      });
  const unsigned At = Fitting == States.end() ? 0 : Fitting - States.begin();
  FrameKey Key = Graph.pathTo(Layer, At);
  Key.push_back(Index + 1);
  Properties Set = States[At].Set | Marked.Sets;
  while (Key.size() < Of.size())
    forEachOpen(Of[Key.size()], Properties(Set),
                [&, Length = Key.size()](uint16_t Position, Properties Then) {
                  if (Key.size() > Length)
                    return;
                  Key.push_back(Position);
                  Set = Then;
                });
  return Key;
}

std::vector<TestFrame> markedFrames(const Specification &Of,
                                    const FrameGraph &Graph) {
  std::vector<TestFrame> Frames;
  for (const auto &[Layer, Own] : llvm::enumerate(Of))
    for (const auto &[Index, Each] : llvm::enumerate(Own.Choices)) {
      const auto Add = [&](const Arm &Marked, llvm::StringRef Follows) {
        if (Marked.Marked != Remark::None)
          Frames.push_back({completed(Of, Graph, Layer, Index, Marked),
                            Marked.Marked, Layer, Follows});
      };
      Add(Each.Then, Each.If ? "if" : "");
      if (Each.Else)
        Add(*Each.Else, "else");
    }
  return Frames;
}

/// Builds one frame at a time around a pair that is still open, and fills it
/// greedily, as AETG does (Cohen et al., 1997).
class PairCover {
public:
  PairCover(const Specification &Of, const FrameGraph &Graph) : Graph(Graph) {
    for (const auto &[Layer, Own] : llvm::enumerate(Of)) {
      Starts.push_back(All.size());
      for (const size_t Position : llvm::seq(Own.Choices.size() + 1))
        All.push_back({Layer, static_cast<uint16_t>(Position)});
    }
    for (const Pick First : All)
      Open.push_back(First.Position == 0 ? llvm::BitVector(All.size())
                                         : partnersOf(First));
  }

  void addFrames(std::vector<TestFrame> &Into) {
    // A choice is its own partner, and has its turn last, when most have a
    // frame.
    for (const auto [Index, First] : llvm::enumerate(All))
      for (int Second = 0; (Second = Open[Index].find_last()) >= 0;)
        Into.push_back({frameWith(First, All[Second])});
  }

private:
  struct Pick {
    size_t Layer;
    uint16_t Position;

    bool allows(size_t In, FrameGraph::Arc Taken) const {
      return In != Layer || Taken.Position == Position;
    }
  };

  size_t numberOf(size_t Layer, uint16_t Position) const {
    return Starts[Layer] + Position;
  }

  /// \p First itself and the later choices, as far as some frame has them with
  /// it.
  llvm::BitVector partnersOf(Pick First) const {
    llvm::BitVector Found(All.size()),
        Reached(Graph.Layers[First.Layer].size(), true);
    for (const size_t Layer : llvm::seq(First.Layer, Graph.categories())) {
      llvm::BitVector Next(Graph.Layers[Layer + 1].size());
      for (const unsigned At : Reached.set_bits())
        for (const FrameGraph::Arc Each : Graph.Layers[Layer][At].Arcs)
          if (First.allows(Layer, Each)) {
            Next.set(Each.To);
            Found[numberOf(Layer, Each.Position)] = Each.Position != 0;
          }
      Reached = std::move(Next);
    }
    return Found;
  }

  /// The open pairs that \p Position would close after \p Start, and then those
  /// that it could still close.
  std::pair<size_t, size_t> gainOf(const FrameKey &Start,
                                   uint16_t Position) const {
    const size_t Own = numberOf(Start.size(), Position);
    return {llvm::count_if(llvm::seq(Start.size()),
                           [&](size_t Layer) {
                             return Open[numberOf(Layer, Start[Layer])][Own];
                           }),
            Open[Own].count()};
  }

  FrameKey frameWith(Pick First, Pick Second) {
    std::vector<llvm::BitVector> IsViable(Graph.Layers.size());
    IsViable.back().push_back(true);
    const auto Fits = [&](size_t Layer, FrameGraph::Arc Each) {
      return First.allows(Layer, Each) && Second.allows(Layer, Each) &&
             IsViable[Layer + 1][Each.To];
    };
    for (const size_t Layer : llvm::reverse(llvm::seq(Graph.categories())))
      for (const FrameGraph::State &From : Graph.Layers[Layer])
        IsViable[Layer].push_back(
            llvm::any_of(From.Arcs, std::bind_front(Fits, Layer)));
    FrameKey Key;
    for (unsigned At = 0; Key.size() < Graph.categories();) {
      const FrameGraph::Arc Best = std::ranges::max(
          Graph.Layers[Key.size()][At].Arcs, {}, [&](FrameGraph::Arc Each) {
            return std::pair(Fits(Key.size(), Each),
                             gainOf(Key, Each.Position));
          });
      Key.push_back(Best.Position);
      At = Best.To;
      for (const auto [Layer, Position] : llvm::enumerate(Key))
        Open[numberOf(Layer, Position)].reset(
            numberOf(Key.size() - 1, Best.Position));
    }
    return Key;
  }

  const FrameGraph &Graph;
  /// Each category has a pick for no choice, and then one for each choice.
  std::vector<Pick> All;
  std::vector<size_t> Starts;
  /// For each pick, the picks that no frame has with it yet.
  std::vector<llvm::BitVector> Open;
};

llvm::Error tooManyFrames(const std::string &Count, bool MayBePairwise) {
  return badInput(
      fmt::format("this specification has {} frames, and the limit is {}",
                  Count, grouped(MostFrames)),
      {std::string(MayBePairwise ? "give --pairwise, or " : "") +
       "mark more choices with [single] or [error]"});
}

} // namespace

llvm::Expected<std::vector<TestFrame>> framesOf(const Specification &Of,
                                                bool IsPairwise) {
  const std::optional<FrameGraph> Graph = FrameGraph::of(Of);
  if (!Graph)
    return tooManyFrames("over " + grouped(MostFrames),
                         /*MayBePairwise=*/false);
  std::vector<TestFrame> Frames = markedFrames(Of, *Graph);
  if (IsPairwise) {
    PairCover(Of, *Graph).addFrames(Frames);
    if (Frames.size() > MostFrames)
      return tooManyFrames(grouped(Frames.size()) + " pairwise",
                           /*MayBePairwise=*/false);
    return Frames;
  }
  if (const boost::multiprecision::cpp_int Count =
          Graph->countPaths() + Frames.size();
      Count > MostFrames)
    return tooManyFrames(Count > UINT64_MAX
                             ? Count.str()
                             : grouped(static_cast<uint64_t>(Count)),
                         /*MayBePairwise=*/true);
  FrameKey Start;
  Graph->addPaths(Start, 0, Frames);
  return Frames;
}

} // namespace fep::tsl
