#include "generate/patch/Vetting.h"

namespace fep {

namespace {

/// Finds, by halving, the additions that make one program fail.
struct Bisection {
  const Stage *On;
  std::vector<StagedAddition> Good = {}, Open = {};
  /// If not 0, one of this many at the front of `Open` is bad.
  size_t Suspects = 0;

  llvm::ArrayRef<StagedAddition> next() const {
    return llvm::ArrayRef(Open).take_front(Suspects ? Suspects / 2
                                                    : Open.size());
  }

  void learn(bool Passes) {
    const auto Tried = static_cast<ptrdiff_t>(next().size());
    if (Passes) {
      llvm::append_range(Good, next());
      Open.erase(Open.begin(), Open.begin() + Tried);
    }
    Suspects = !Passes ? Tried : Suspects ? Suspects - Tried : 0;
    if (Suspects == 1) {
      Open.erase(Open.begin());
      Suspects = 0;
    }
  }
};

} // namespace

/// Calls \p Learn with whether each of \p Programs passes, as it is built now.
static llvm::Error runAll(const WorkerSetup &Workers,
                          llvm::ArrayRef<Bisection *> Programs,
                          llvm::function_ref<void(Bisection &, bool)> Learn) {
  return runJobs(
      Workers, Programs.size(),
      [&](Sandbox &Box, size_t Index) -> llvm::Expected<std::string> {
        llvm::Expected<bool> Passes = Programs[Index]->On->passes(Box);
        if (!Passes)
          return Passes.takeError();
        return *Passes ? "passes" : "";
      },
      [&](size_t Index, llvm::StringRef Reply) {
        Learn(*Programs[Index], !Reply.empty());
        return llvm::Error::success();
      });
}

static void dropUnwelcome(std::vector<StagedAddition> &Additions,
                          const Theatre &In) {
  const std::set<size_t> Unwelcome =
      Draft(In.All, In.Stored.Subject, Additions).unwelcome();
  for (const size_t Index : llvm::reverse(Unwelcome))
    Additions.erase(Additions.begin() + static_cast<ptrdiff_t>(Index));
}

/// The files of \p Programs, with the additions that each is to try next.
static std::vector<SourceFile> nextTexts(llvm::ArrayRef<Bisection *> Programs,
                                         const Theatre &In) {
  std::vector<StagedAddition> Tried;
  std::map<std::string, SourceFile> Texts;
  for (const Bisection *Each : Programs) {
    llvm::append_range(Tried, Each->Good);
    llvm::append_range(Tried, Each->next());
    for (const uint32_t Number : Each->On->program().Scenarios) {
      const SourceFile &File = In.All.fileOf({Number}).Source;
      Texts.try_emplace(File.Path, File);
    }
  }
  for (SourceFile &Each : Draft(In.All, In.Stored.Subject, Tried).texts())
    Texts[Each.Path].Text = std::move(Each.Text);
  const auto Files = llvm::make_second_range(Texts);
  return {Files.begin(), Files.end()};
}

llvm::Error vet(std::vector<StagedAddition> &Additions, const Theatre &In,
                const PlainCopy &Plain, const WorkerSetup &Workers) {
  dropUnwelcome(Additions, In);
  std::map<std::string, Bisection> ByProgram;
  for (StagedAddition &Each : std::exchange(Additions, {}))
    ByProgram.try_emplace(Each.On->program().Path, Each.On)
        .first->second.Open.push_back(std::move(Each));
  const auto Undecided = [&] {
    std::vector<Bisection *> Found;
    for (Bisection &Each : llvm::make_second_range(ByProgram))
      if (!Each.Open.empty())
        Found.push_back(&Each);
    return Found;
  };
  // A program may fail here for want of its script. Only the project's own run
  // can then tell.
  if (llvm::Error Problem =
          runAll(In.Workers, Undecided(), [](Bisection &Own, bool Passes) {
            if (!Passes)
              Own.Good = std::exchange(Own.Open, {});
          }))
    return Problem;
  for (bool IsFirst = true;
       !Undecided().empty() &&
       (std::exchange(IsFirst, false) || !Workers.isOverdue());) {
    if (llvm::Error Problem = Plain.buildWith(nextTexts(Undecided(), In)))
      return Problem;
    if (llvm::Error Problem =
            runAll(In.Workers, Undecided(), std::mem_fn(&Bisection::learn)))
      return Problem;
  }
  for (const Bisection &Each : llvm::make_second_range(ByProgram))
    llvm::append_range(Additions, Each.Good);
  return llvm::Error::success();
}

} // namespace fep
