#include "common/CommonOptions.h"

#include "report/Text.h"
#include "llvm/Support/Threading.h"

namespace fep {

unsigned everyCore() {
  return llvm::hardware_concurrency().compute_thread_count();
}

void CommonOptions::declareFormat(Options &Line) {
  Line.custom({"--format", "text|json|csv", "How to print the result"},
              [this](const std::string &Name) {
                if (Name == "text")
                  Output = Format::Text;
                else if (Name == "json")
                  Output = Format::Json;
                else if (Name == "csv")
                  Output = Format::Csv;
                else
                  return "text, json or csv";
                return "";
              });
}

void CommonOptions::declare(Options &Line) {
  constexpr unsigned MostJobs = 4096;
  Line.heading("Common options");
  Line.text({"--store", "DIR", "Where results are kept (default: .fep)"},
            Store);
  declareFormat(Line);
  Line.integer({"-j,--jobs", "N", "Jobs at once (default: every core)"}, Jobs,
               1, MostJobs);
  Line.integer({"--seed", "N", "Seed of every random choice (default: 0)"},
               Seed);
}

std::string CommonOptions::commandLine(const std::string &Arguments) const {
  return "fep " + Arguments +
         (Store == DefaultStore ? "" : " --store " + shellWord(Store));
}

int exitStatus(llvm::Expected<ExitCode> Result) {
  llvm::outs().flush();
  const std::error_code Unwritten = llvm::outs().error();
  llvm::outs().clear_error();
  if (!Result)
    return report(Result.takeError());
  if (Unwritten)
    return report(badInput("cannot write the result: " + Unwritten.message()));
  return static_cast<int>(*Result);
}

} // namespace fep
