#include "engine/Matrix.h"

#include "engine/ExecEngine.h"
#include "engine/ForkEngine.h"
#include "support/Progress.h"
#include "llvm/ADT/Sequence.h"

namespace fep {
namespace {

class MatrixFiller {
public:
  MatrixFiller(const MatrixRequest &Request, RowSink Sink)
      : Request(Request), Sink(Sink), Rows(Request.Surveyed, Request.Whole),
        MutantCount(Request.Whole.Subject.Mutants.size()),
        Parts(partsPerTest()) {}

  llvm::Error fill() {
    if (llvm::Error Problem = runAll())
      return Problem;
    return retryExpired();
  }

private:
  struct OpenRow {
    std::vector<Verdict> Cells;
    size_t PartsDone = 0;
  };

  /// With few tests, each is run in parts to keep the cores busy. The number
  /// does not depend on the cores, so that no verdict does.
  size_t partsPerTest() const {
    constexpr size_t EnoughJobs = 64;
    constexpr size_t LeastMutants = 128;
    return std::min(llvm::divideCeil(EnoughJobs, Request.Tests.size()),
                    llvm::divideCeil(MutantCount, LeastMutants));
  }

  unsigned firstMutant(size_t Part) const { return MutantCount * Part / Parts; }

  Trial trial(Sandbox &Box, size_t Test) const {
    return {Box, Request.Program, Rows, Request.Tests[Test],
            Request.Surveyed.Baselines[Test]};
  }

  llvm::Expected<std::vector<Verdict>> judgePart(const Trial &On,
                                                 size_t Part) const {
    const auto Mutants =
        llvm::to_vector(llvm::seq(firstMutant(Part), firstMutant(Part + 1)));
    std::vector Verdicts(Mutants.size(), Verdict::NotRun);
    if (!On.Base.IsRepeatable)
      return Verdicts;
    if (Request.MayFork && On.Base.CanSplit)
      if (llvm::Error Problem = judgeByForking(On, Mutants).moveInto(Verdicts))
        return Problem;

    std::vector<unsigned> Left;
    for (const auto [Mutant, Cell] : llvm::zip_equal(Mutants, Verdicts))
      if (Cell == Verdict::NotRun)
        Left.push_back(Mutant);
    if (Left.empty())
      return Verdicts;
    auto Rest = judgeByExecuting(On, Left);
    if (!Rest)
      return Rest.takeError();
    for (const auto [Mutant, Cell] : llvm::zip_equal(Left, *Rest))
      Verdicts[Mutant - Mutants.front()] = Cell;
    return Verdicts;
  }

  llvm::Error runAll() {
    Progress Shown("Running mutants", MutantCount * Request.Tests.size(),
                   "cells");
    return runJobs(
        Request.Workers, Request.Tests.size() * Parts,
        [&](Sandbox &Box, size_t Job) -> llvm::Expected<std::string> {
          auto Verdicts = judgePart(trial(Box, Job / Parts), Job % Parts);
          if (!Verdicts)
            return Verdicts.takeError();
          return std::string(reinterpret_cast<const char *>(Verdicts->data()),
                             Verdicts->size());
        },
        [&](size_t Job, llvm::StringRef Reply) {
          Shown.advance(Reply.size());
          return receive(Job / Parts, Job % Parts, Reply);
        });
  }

  llvm::Error receive(size_t Test, size_t Part, llvm::StringRef Reply) {
    OpenRow &Row = Open[Test];
    Row.Cells.resize(MutantCount);
    std::memcpy(&Row.Cells[firstMutant(Part)], Reply.data(), Reply.size());
    if (++Row.PartsDone < Parts ||
        (Request.Surveyed.Baselines[Test].IsRepeatable &&
         llvm::is_contained(Row.Cells, Verdict::NotRun)))
      return llvm::Error::success();
    llvm::Error Result = deliver(Test, Row.Cells);
    Open.erase(Test);
    return Result;
  }

  /// The wall clock counts only against a mutant that had the machine to
  /// itself.
  llvm::Error retryExpired() {
    std::vector<std::pair<size_t, unsigned>> Expired;
    for (const auto &[Test, Row] : Open)
      for (unsigned Mutant = 0; Mutant < MutantCount; ++Mutant)
        if (Row.Cells[Mutant] == Verdict::NotRun)
          Expired.emplace_back(Test, Mutant);
    if (Expired.empty())
      return llvm::Error::success();

    Progress Shown("Retrying stuck mutants", Expired.size(), "cells");
    if (llvm::Error Problem = runJobs(
            {Request.Workers.WorkFolder, 1}, Expired.size(),
            [&](Sandbox &Box, size_t Job) -> llvm::Expected<std::string> {
              const auto [Test, Mutant] = Expired[Job];
              llvm::Expected<Verdict> Found =
                  judgeAlone(trial(Box, Test), Mutant);
              if (!Found)
                return Found.takeError();
              return std::string(1, static_cast<char>(*Found));
            },
            [&](size_t Job, llvm::StringRef Reply) {
              Shown.advance();
              const auto Found = static_cast<Verdict>(Reply.front());
              Open[Expired[Job].first].Cells[Expired[Job].second] =
                  Found == Verdict::NotRun ? Verdict::TimedOut : Found;
              return llvm::Error::success();
            }))
      return Problem;
    for (auto &[Test, Row] : Open)
      if (llvm::Error Problem = deliver(Test, Row.Cells))
        return Problem;
    return llvm::Error::success();
  }

  /// The history tells how near a mutant came that never parted.
  llvm::Error deliver(size_t Test, std::vector<Verdict> &Cells) const {
    const Baseline &Base = Request.Surveyed.Baselines[Test];
    const History Past = Rows.history(Base);
    const llvm::BitVector Reached = Rows.reached(Base);
    for (const auto &[Index, M] :
         llvm::enumerate(Request.Whole.Subject.Mutants))
      if (Cells[Index] == Verdict::Uninfected && !Reached[Index])
        Cells[Index] = M.Owner && Past.Covered[Criterion::Statement][*M.Owner]
                           ? Verdict::Bypassed
                           : Verdict::NotExecuted;
    return Sink(Test, Past, Cells);
  }

  const MatrixRequest &Request;
  RowSink Sink;
  const RowMap Rows;
  const size_t MutantCount;
  const size_t Parts;
  /// The tests that still lack parts, or have cells to retry.
  std::map<size_t, OpenRow> Open;
};

} // namespace

llvm::Error fillMatrix(const MatrixRequest &Request, RowSink Sink) {
  return MatrixFiller(Request, Sink).fill();
}

} // namespace fep
