#include "DescriptionOptions.h"

#include "project/Pool.h"
#include "report/text/DescribedReport.h"
#include <fmt/core.h>

namespace fep {

void DescriptionOptions::declare(Options &Declared) {
  Line = &Declared;
  Declared.heading("From a description, with no run");
  Declared.text({"--tsl", "FILE",
                 "List the frames of a category-partition specification, or "
                 "write their pool"},
                SpecificationPath);
  Declared.flag("--pairwise", "Only enough frames to have each pair of choices",
                IsPairwise);
  Declared.text(
      {"--profile", "FILE", "Draw a weighted pool from an operational profile"},
      ProfilePath);
  Declared.integer(
      {"--count", "N", "How many distinct tests to draw (default: 1000)"},
      Count, 1, MostPoolTests);
}

bool DescriptionOptions::isGiven() const {
  return !SpecificationPath.empty() || !ProfilePath.empty() || IsPairwise ||
         Line->given("--count");
}

llvm::Error DescriptionOptions::checkUsage(const std::string &Output) const {
  if (!SpecificationPath.empty() && !ProfilePath.empty())
    return badInput("--tsl and --profile each describe a whole pool",
                    {"give one of them"});
  if (IsPairwise && SpecificationPath.empty())
    return badInput("--pairwise is for --tsl");
  if (Line->given("--count") && ProfilePath.empty())
    return badInput("--count is for --profile");
  for (const char *Name :
       {"--budget", "--candidates", "--hit-numbers", "--confidence",
        "--criterion", "--hits", "--only-proofs", "--check-prover", "--mutant",
        "--files", "--functions", "--lines"})
    if (Line->given(Name))
      return badInput(
          fmt::format(
              "{} is for a search after a run, and not for --tsl or --profile",
              Name),
          {"leave it out"});
  if (Output.empty() && !ProfilePath.empty())
    return badInput("there is no file for the new tests",
                    {"name one, as in: --output usage.pool"});
  return llvm::Error::success();
}

llvm::Error DescriptionOptions::run(const std::string &Output,
                                    const CommonOptions &Common) const {
  if (llvm::Error Problem = checkUsage(Output))
    return Problem;
  if (!ProfilePath.empty()) {
    llvm::Expected<UsageProfile> Usage = readProfile(ProfilePath);
    if (!Usage)
      return Usage.takeError();
    auto Tests = drawTests(*Usage, Count, Common.Seed);
    if (!Tests)
      return Tests.takeError();
    if (llvm::Error Problem = writePool(Output, *Tests))
      return Problem;
    printDraws(*Tests, Output, Common.Output);
    return llvm::Error::success();
  }
  auto Categories = tsl::readSpecification(SpecificationPath);
  if (!Categories)
    return Categories.takeError();
  auto Frames = tsl::framesOf(*Categories, IsPairwise);
  if (!Frames)
    return Frames.takeError();
  if (!Output.empty())
    if (llvm::Error Problem = writePool(Output, *Categories, *Frames))
      return Problem;
  printFrames(*Categories, *Frames, Output, Common.Output);
  return llvm::Error::success();
}

} // namespace fep
