#include "generate/DescribedPool.h"

#include "generate/NewPool.h"
#include "model/TestWeight.h"
#include "support/Error.h"
#include "support/Files.h"
#include "support/Text.h"
#include <filesystem>
#include <fmt/core.h>

namespace fep {

std::string keyText(const tsl::TestFrame &Of) {
  std::string Text;
  for (const uint16_t Position : Of.Key)
    Text += std::to_string(Position) + '.';
  return Text;
}

/// \p TestAt gives a test and its comment.
static llvm::Error writeTests(
    const std::string &Path, size_t Count,
    llvm::function_ref<std::pair<InputPiece, std::string>(size_t)> TestAt) {
  if (llvm::Error Problem = NewPool::checkPlace(Path))
    return Problem;
  auto Pool = NewPool::start(
      Path, realPath(std::filesystem::absolute(Path).parent_path()));
  if (!Pool)
    return Pool.takeError();
  std::vector<std::string> Lines;
  while (Lines.size() < Count) {
    const auto [Whole, Comment] = TestAt(Lines.size());
    const Input Own = Whole.asInput();
    llvm::Expected<Test> Placed = (*Pool)->files().place(Own);
    if (!Placed)
      return Placed.takeError();
    (*Pool)->keep(Own);
    Lines.push_back(Placed->Line + Comment);
  }
  return (*Pool)->write(Lines);
}

llvm::Error writePool(const std::string &Path, const tsl::Specification &Of,
                      llvm::ArrayRef<tsl::TestFrame> Frames) {
  if (llvm::all_of(Of, [](const tsl::Category &Own) {
        return llvm::all_of(Own.Choices, [](const tsl::Alternative &Each) {
          return Each.Gives.empty();
        });
      }))
    return badInput(
        "no choice says what it adds to a test",
        {R"(add pieces such as [argument "-n" "3"] or [input "text\n"])",
         "or leave out --output, to list the frames"});
  return writeTests(Path, Frames.size(), [&](size_t Index) {
    const tsl::TestFrame &Frame = Frames[Index];
    InputPiece Whole;
    for (const auto &[Own, Position] : llvm::zip_equal(Of, Frame.Key))
      if (Position > 0)
        Whole.append(Own.Choices[Position - 1].Gives);
    const tsl::Category &About = Of[Frame.About];
    return std::pair(
        Whole,
        fmt::format(
            "  # frame {}: {}", Index + 1,
            Frame.Marked == tsl::Remark::None
                ? keyText(Frame)
                : printable(About.Name + ", " +
                            About.Choices[Frame.Key[Frame.About] - 1].Name)));
  });
}

llvm::Error writePool(const std::string &Path,
                      llvm::ArrayRef<DrawnTest> Tests) {
  return writeTests(Path, Tests.size(), [&](size_t Index) {
    return std::pair(Tests[Index].Whole,
                     fmt::format("  {} {}", WeightLabel, Tests[Index].Weight));
  });
}

} // namespace fep
