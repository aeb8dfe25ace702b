#include "verify/RevealFaults.h"

#include "support/Error.h"
#include "support/Text.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/Sequence.h"

namespace fep {

/// The CPU seconds that a run may take beyond its multiple of the original's.
static constexpr double Slack = 2;

static llvm::Error sortTests(StandAloneRunner &Runs, const Results &Stored,
                             Revelation &Found) {
  auto Tests = llvm::to_vector(llvm::seq(Stored.Tests.size()));
  llvm::erase_if(Tests, [&](size_t Test) { return !Stored.takesPart(Test); });
  std::set<size_t> Started;
  for (const size_t Test : Tests)
    Started.insert(testThatRuns(Stored, Test));
  if (llvm::Error Problem = Runs.runOriginal(llvm::to_vector(Started)))
    return Problem;
  for (const size_t Test : Tests) {
    const Outcome &Run = Runs.reference(testThatRuns(Stored, Test));
    const History &Past = Stored.Histories[testThatRuns(Stored, Test)];
    // A run under a budget has no history of a test that it did not get to.
    const bool IsStable =
        Past.OutputDigest != 0
            ? reproduces(Run, Past)
            : !Run.Stopped && (Stored.Tests[Test].isFromPool() ||
                               Run.Status == ExitStatus());
    (IsStable ? Found.Tests : Found.Unstable).push_back(Test);
  }
  return Found.Tests.empty()
             ? reproducesNothing(Stored.From, Stored.Tests.front())
             : llvm::Error::success();
}

llvm::Expected<std::unique_ptr<VersionRunner>>
VersionRunner::start(const Results &Stored,
                     llvm::ArrayRef<std::string> LinkFlags, unsigned Jobs) {
  for (const auto &[Index, T] : llvm::enumerate(Stored.Tests))
    if (T.Command.readsOutput() && Stored.takesPart(Index))
      return badInput("the store does not say how test '" + printable(T.Name) +
                          "' is judged, since an earlier fep wrote it",
                      {"repeat 'fep run' or 'fep record'"});
  llvm::Expected<ScratchFolder> Scratch = ScratchFolder::create();
  if (!Scratch)
    return Scratch.takeError();
  std::unique_ptr<VersionRunner> Made(
      new VersionRunner(Stored, LinkFlags, Jobs, std::move(*Scratch)));
  llvm::Expected<Builder &> Maker = Made->Runs.builder(Flavor::AsMeasured);
  if (!Maker)
    return Maker.takeError();
  if (llvm::Error Problem = Maker->listInputs().moveInto(Made->Inputs))
    return Problem;
  if (llvm::Error Problem = sortTests(Made->Runs, Stored, Made->Sorted))
    return Problem;
  return Made;
}

llvm::Expected<Binary> VersionRunner::build(llvm::ArrayRef<SourceFile> Files) {
  llvm::Expected<Builder &> Maker = Runs.builder(Flavor::AsMeasured);
  if (!Maker)
    return Maker.takeError();
  // The program's path must be as long as the original's.
  const std::string Own = Scratch.path("new");
  removeTree(Own);
  return Maker->buildWith(Files, Own);
}

llvm::Expected<std::map<size_t, Verdict>>
VersionRunner::judge(const Binary &Program, llvm::ArrayRef<size_t> Tests,
                     Progress &Shown) const {
  const auto Allow = [&](const Outcome &Original) {
    const auto Factor = static_cast<double>(Stored.From.Caps.StepFactor);
    return Allowance{Slack + Factor * Original.CpuSeconds,
                     1 + 2 * Slack + 3 * Factor * Original.WallSeconds};
  };
  return Runs.judgeAll(Program, Tests, Allow, Shown);
}

llvm::Expected<Revelation> VersionRunner::tryAll(const VersionFolder &Folder) {
  Revelation Found = Sorted;
  for (const std::string &Name : Folder.Names) {
    llvm::Expected<Version> Files = read(Folder.Path + "/" + Name);
    if (!Files)
      return Files.takeError();
    Found.Versions.push_back({Name, std::move(*Files)});
  }

  Progress Shown("Running versions", Found.Versions.size() * Found.Tests.size(),
                 "cells");
  for (TriedVersion &Tried : Found.Versions) {
    Tried.Verdicts.assign(Stored.Tests.size(), Verdict::NotRun);
    Binary Program;
    if (std::vector<SourceFile> Files = Tried.Files.Changed; !Files.empty()) {
      llvm::append_range(Files, Tried.Files.Added);
      if (llvm::Error Problem = build(Files).moveInto(Program))
        return Problem;
      if (Program.Path.empty())
        Tried.BuildError = firstError(Program.Messages);
    }
    if (Program.Path.empty()) {
      Shown.advance(Found.Tests.size());
      continue;
    }
    auto Seen = judge(Program, Found.Tests, Shown);
    if (!Seen)
      return Seen.takeError();
    for (const auto [Test, Cell] : *Seen)
      Tried.Verdicts[Test] = Cell;
  }
  return Found;
}

} // namespace fep
