#include "generate/search/Shrink.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

namespace fep {
namespace {

struct Cut {
  enum Kind : uint8_t { DropsPart, DropsBytes, PlainsBytes };

  Kind Does;
  size_t Part, Offset = 0, Length = 0;
};

/// Sorted by their places, and not overlapping.
using Cuts = std::vector<Cut>;

bool isOdd(char Byte) {
  return !llvm::isPrint(Byte) && Byte != '\n' && Byte != '\t';
}

Input withCuts(Input Own, llvm::ArrayRef<Cut> All) {
  for (const auto &[Does, Part, Offset, Length] : llvm::reverse(All)) {
    std::string &Bytes = Own.Parts[Part].Bytes;
    if (Does == Cut::DropsPart)
      Own.Parts.erase(Own.Parts.begin() + static_cast<ptrdiff_t>(Part));
    else if (Does == Cut::DropsBytes)
      Bytes.erase(Offset, Length);
    else
      std::ranges::replace_if(llvm::MutableArrayRef(&Bytes[Offset], Length),
                              isOdd, 'x');
  }
  return Own;
}

Cuts cutsOfArguments(const Input &Own) {
  Cuts All;
  for (const auto &[Index, Part] : llvm::enumerate(Own.Parts))
    if (Part.Is != InputPart::StandardInput)
      All.push_back({Cut::DropsPart, Index});
  return All;
}

/// Cuts each part into pieces of at least \p Least bytes. If there are \p Ends,
/// a piece goes on to the next of those bytes.
Cuts cutsOfBytes(const Input &Own, Cut::Kind Does, size_t Least,
                 llvm::StringRef Ends = "") {
  Cuts All;
  for (const auto &[Index, Part] : llvm::enumerate(Own.Parts)) {
    const llvm::StringRef Bytes = Part.Bytes;
    for (size_t At = 0, Last = 0; At < Bytes.size(); At = Last + 1) {
      Last = At + Least - 1;
      Last = std::min(Ends.empty() ? Last : Bytes.find_first_of(Ends, Last),
                      Bytes.size() - 1);
      if (Does == Cut::DropsBytes ||
          llvm::any_of(Bytes.slice(At, Last + 1), isOdd))
        All.push_back({Does, Index, At, Last + 1 - At});
    }
  }
  return All;
}

class Shrinker {
public:
  Shrinker(const Input &Start, PropertyTest Holds, size_t MostCuts)
      : Steps{Start}, Holds(Holds), MostCuts(MostCuts) {}

  llvm::Expected<std::vector<Input>> run() {
    constexpr int MostSweeps = 4;
    for (int Sweep = 0; Sweep < MostSweeps; ++Sweep) {
      const size_t Before = Steps.back().size();
      if (llvm::Error Problem = sweep())
        return Problem;
      // The rest would be a few bytes, for the price of a whole sweep.
      if (5 * Steps.back().size() > 4 * Before)
        break;
    }
    if (llvm::Error Problem =
            apply(cutsOfBytes(Steps.back(), Cut::PlainsBytes, leastPiece())))
      return Problem;
    return std::move(Steps);
  }

private:
  size_t leastPiece() const { return Steps.back().size() / MostCuts + 1; }

  llvm::Error sweep() {
    if (llvm::Error Problem = apply(cutsOfArguments(Steps.back())))
      return Problem;
    size_t Tried = 0;
    for (const llvm::StringRef Ends : {"\n", " \t\n", ""}) {
      const Cuts All =
          cutsOfBytes(Steps.back(), Cut::DropsBytes, leastPiece(), Ends);
      if (std::exchange(Tried, All.size()) != All.size() || Ends.empty())
        if (llvm::Error Problem = apply(All))
          return Problem;
    }
    return llvm::Error::success();
  }

  llvm::Error apply(const Cuts &All) {
    std::vector<Input> Tries;
    for (const Cut &Each : All)
      Tries.push_back(withCuts(Steps.back(), Each));
    llvm::Expected<llvm::BitVector> Alone = Holds(Tries);
    if (!Alone || Alone->none())
      return Alone.takeError();
    Cuts Good;
    for (const unsigned Index : Alone->set_bits())
      Good.push_back(All[Index]);
    Tries.clear();
    for (size_t Count = 2; Count <= Good.size(); ++Count)
      Tries.push_back(
          withCuts(Steps.back(), llvm::ArrayRef(Good).take_back(Count)));
    llvm::Expected<llvm::BitVector> Together = Holds(Tries);
    if (!Together)
      return Together.takeError();
    Steps.push_back(Together->any() ? Tries[Together->find_last()]
                                    : withCuts(Steps.back(), Good.back()));
    return llvm::Error::success();
  }

  std::vector<Input> Steps;
  PropertyTest Holds;
  size_t MostCuts;
};

} // namespace

llvm::Expected<std::vector<Input>> shrink(const Input &Start,
                                          PropertyTest Holds, size_t MostCuts) {
  return Shrinker(Start, Holds, MostCuts).run();
}

} // namespace fep
