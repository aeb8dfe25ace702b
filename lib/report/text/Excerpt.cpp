#include "report/text/Excerpt.h"

#include "support/Text.h"
#include "llvm/ADT/STLExtras.h"

namespace fep {

static constexpr size_t MostLines = 3;
static constexpr size_t CodeWidth = 100;

/// How much to cut from the start of long lines, for the change to be in view.
static size_t skipToChange(const Advice &Given) {
  if (Given.Before.size() != 1 || Given.After.size() != 1)
    return 0;
  const std::string &Old = Given.Before.front();
  const size_t Same =
      std::ranges::mismatch(Old, Given.After.front()).in1 - Old.begin();
  if (Same < CodeWidth * 3 / 4)
    return 0;
  size_t Start = Same - CodeWidth / 4;
  if (const size_t Space = Old.rfind(' ', Start);
      Space != std::string::npos && Start - Space < CodeWidth / 4)
    return Space;
  // Not in the middle of a character.
  while ((Old[Start] & 0xC0) == 0x80)
    --Start;
  return Start;
}

std::vector<ExcerptLine> excerptOf(const Advice &Given) {
  const size_t Skipped = skipToChange(Given);
  std::vector<ExcerptLine> Excerpt;
  const auto Add = [&](llvm::ArrayRef<std::string> Lines, char Mark) {
    const size_t Whole =
        Lines.size() > MostLines ? MostLines - 1 : Lines.size();
    for (const auto &[Index, Line] : llvm::enumerate(Lines.take_front(Whole)))
      Excerpt.push_back(
          {Mark == '+' ? std::optional<unsigned>() : Given.Line + Index, Mark,
           clipped((Skipped > 0 ? "..." : "") + Line.substr(Skipped),
                   CodeWidth)});
    if (Whole < Lines.size())
      Excerpt.push_back({std::nullopt, Mark,
                         "... " + counted(Lines.size() - Whole, "more line")});
  };
  Add(Given.Before, Given.Evidence.empty() ? '|' : '-');
  Add(Given.After, '+');
  return Excerpt;
}

} // namespace fep
