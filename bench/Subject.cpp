#include "Subject.h"

#include "project/Pool.h"
#include "support/Error.h"
#include "llvm/Support/raw_ostream.h"
#include <algorithm>
#include <filesystem>
#include <random>

namespace fep {

namespace fs = std::filesystem;

llvm::Expected<Subject> readSubject(const std::string &Folder) {
  const std::string Layout = "give a project's checkout, or a folder with *.c, "
                             "a pool named 'universe' or 'tests.pool', "
                             "and optionally a work folder 'inputs'";
  Subject Result;
  try {
    const fs::path Root = fs::canonical(Folder);
    Result.Folder = Root;
    for (const fs::directory_entry &Entry : fs::directory_iterator(Root))
      if (Entry.path().extension() == ".c")
        Result.Sources.push_back(Entry.path());
    std::ranges::sort(Result.Sources);
    Result.WorkFolder = is_directory(Root / "inputs") ? Root / "inputs" : Root;

    for (const fs::path &Pool : {Root / "universe", Root / "tests.pool"}) {
      if (!is_regular_file(Pool))
        continue;
      if (Result.Sources.empty())
        return badInput("'" + Folder + "' has no C file", {Layout});
      if (llvm::Error Problem = readPool(Pool.native()).moveInto(Result.Tests))
        return Problem;
      break;
    }
    return Result;
  } catch (const fs::filesystem_error &Problem) {
    return badInput("cannot read '" + Folder + "': " + Problem.code().message(),
                    {Layout});
  }
}

void keepSample(std::vector<Test> &Tests, size_t Count, uint64_t Seed) {
  std::vector<Test> Sample;
  std::sample(Tests.begin(), Tests.end(), std::back_inserter(Sample),
              std::min(Count, Tests.size()), std::mt19937_64(Seed));
  Tests = std::move(Sample);
}

llvm::Error writePool(const std::string &Path, llvm::ArrayRef<Test> Tests) {
  return llvm::writeToOutput(Path, [&](llvm::raw_ostream &OS) {
    size_t Line = 1;
    for (const Test &T : Tests) {
      while (T.Name != "t" + std::to_string(Line++))
        OS << '\n';
      OS << T.Line << '\n';
    }
    return llvm::Error::success();
  });
}

} // namespace fep
