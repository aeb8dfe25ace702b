#include "report/text/DescribedReport.h"

#include "report/text/NextSteps.h"
#include "support/Table.h"
#include "support/Text.h"
#include <fmt/core.h>

namespace fep {

static const char *kindOf(const tsl::TestFrame &Frame) {
  return Frame.Marked == tsl::Remark::None    ? "normal"
         : Frame.Marked == tsl::Remark::Error ? "error"
                                              : "single";
}

/// The frame's choice in each category, or null. A marked frame has just one.
static Value::List choicesOf(const tsl::Specification &Of,
                             const tsl::TestFrame &Frame) {
  Value::List Names(Of.size());
  for (const auto [Index, Position] : llvm::enumerate(Frame.Key))
    if (Position > 0 &&
        (Frame.Marked == tsl::Remark::None || Index == Frame.About))
      Names[Index] = Of[Index].Choices[Position - 1].Name;
  return Names;
}

static void printFrameText(const tsl::Specification &Of,
                           const tsl::TestFrame &Frame, size_t Number) {
  const bool IsMarked = Frame.Marked != tsl::Remark::None;
  llvm::outs() << fmt::format(
      "Test Case {}  {}{}\n", Number,
      IsMarked ? fmt::format("<{}>", kindOf(Frame))
               : "(Key = " + keyText(Frame) + ")",
      Frame.Follows.empty() ? "" : "  (follows [" + Frame.Follows.str() + "])");
  std::vector<std::vector<std::string>> Lines;
  for (const auto [Index, Position] : llvm::enumerate(Frame.Key))
    if (!IsMarked || Index == Frame.About)
      Lines.push_back({" ", printable(Of[Index].Name), ":",
                       Position > 0
                           ? printable(Of[Index].Choices[Position - 1].Name)
                           : "<n/a>"});
  printAligned(llvm::outs(), Lines);
  llvm::outs() << '\n';
}

static void printWritten(const std::string &Output, size_t Tests,
                         const std::string &Detail) {
  printHeading(
      llvm::outs(),
      fmt::format("Wrote {} to {}", counted(Tests, "test"), printable(Output)));
  llvm::outs() << "  " << Detail << "\n\nNext: fep run FILE.c --tests "
               << printable(shellWord(Output)) << '\n';
}

static void printFramesText(const tsl::Specification &Of,
                            llvm::ArrayRef<tsl::TestFrame> Frames,
                            const std::string &Output) {
  const auto Count = [&](tsl::Remark Marked) {
    return grouped(std::ranges::count(Frames, Marked, &tsl::TestFrame::Marked));
  };
  const std::string Summary =
      fmt::format("{}: {} error, {} single, {} normal",
                  counted(Frames.size(), "frame"), Count(tsl::Remark::Error),
                  Count(tsl::Remark::Single), Count(tsl::Remark::None));
  if (!Output.empty())
    return printWritten(Output, Frames.size(), Summary);
  for (const auto &[Index, Frame] : llvm::enumerate(Frames))
    printFrameText(Of, Frame, Index + 1);
  llvm::outs() << Summary << '\n';
}

void printFrames(const tsl::Specification &Of,
                 llvm::ArrayRef<tsl::TestFrame> Frames,
                 const std::string &Output, Format As) {
  if (As == Format::Text)
    return printFramesText(Of, Frames, Output);
  std::vector<std::string> Categories, Columns = {"number", "kind", "key"};
  for (const tsl::Category &Each : Of)
    Categories.push_back(Each.Name);
  llvm::append_range(Columns, As == Format::Csv
                                  ? Categories
                                  : std::vector<std::string>{"choices"});
  Table Listing(Columns);
  for (const auto &[Index, Frame] : llvm::enumerate(Frames)) {
    Value::List Row = {Index + 1, kindOf(Frame),
                       Frame.Marked == tsl::Remark::None ? Value(keyText(Frame))
                                                         : Value()};
    if (As == Format::Csv)
      llvm::append_range(Row, choicesOf(Of, Frame));
    else
      Row.emplace_back(choicesOf(Of, Frame));
    Listing.add(std::move(Row));
  }
  if (As == Format::Csv)
    return Listing.printCsv(llvm::outs());
  printJson(llvm::outs(), {{"output", Output.empty() ? Value() : Value(Output)},
                           {"categories", Categories},
                           {"frames", Listing.records()}});
}

void printDraws(llvm::ArrayRef<DrawnTest> Tests, const std::string &Output,
                Format As) {
  uint64_t Draws = 0;
  for (const DrawnTest &Each : Tests)
    Draws += Each.Weight;
  if (As != Format::Text)
    return printRecord(
        llvm::outs(), As,
        {{"output", Output}, {"tests", Tests.size()}, {"draws", Draws}});
  printWritten(Output, Tests.size(),
               "from " + counted(Draws, "draw") +
                   "; each test's weight is how often it was drawn");
  llvm::outs() << "Then: fep estimate --test-weights pool\n";
}

} // namespace fep
