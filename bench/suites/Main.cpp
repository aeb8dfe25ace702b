#include "Trials.h"
#include "common/CommonOptions.h"
#include "llvm/ADT/StringExtras.h"

using namespace fep;

static std::string readSizes(llvm::StringRef List, std::vector<size_t> &Sizes) {
  for (const llvm::StringRef Word : llvm::split(List, ','))
    if (Word.getAsInteger(10, Sizes.emplace_back()))
      return "whole numbers, separated by commas";
  return "";
}

static llvm::Expected<ExitCode> runTool(int Argc, const char *const *Argv) {
  constexpr unsigned MostSeeds = 10'000;
  Options Line("fep-bench-suites",
               "Scores the suites of minimize and select on a store's faults.");
  std::string Store;
  std::vector<size_t> Sizes;
  unsigned Seeds = 10;
  CommonOptions Common;
  Line.text({"store", "STORE", "A folder with a full matrix and faults"},
            Store);
  Line.require("store");
  Line.custom({"--sizes", "LIST",
               "Where to compare with ASC suites (default: at the sizes of "
               "FEPC suites)"},
              [&](const std::string &List) { return readSizes(List, Sizes); });
  Line.integer({"--seeds", "N", "Suites of each kind (default: 10)"}, Seeds, 1,
               MostSeeds);
  Common.declareFormat(Line);
  Line.example("fep-bench-suites tcas/.fep --sizes 10,20,40");
  llvm::Expected<bool> GoOn = Line.parse(Argc, Argv);
  if (!GoOn)
    return GoOn.takeError();
  if (!*GoOn)
    return ExitCode::Done;

  llvm::Expected<Table> Figures = trySuites(Store, Sizes, Seeds);
  if (!Figures)
    return Figures.takeError();
  Figures->print(llvm::outs(), Common.Output, "suites");
  return ExitCode::Done;
}

int main(int Argc, char **Argv) { return exitStatus(runTool(Argc, Argv)); }
