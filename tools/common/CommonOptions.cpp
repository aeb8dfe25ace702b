#include "common/CommonOptions.h"

#include "llvm/ADT/StringExtras.h"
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

static std::string readTime(llvm::StringRef Text,
                            std::optional<double> &Seconds) {
  double Unit = 0;
  for (const auto &[Suffix, Length] :
       {std::pair{"s", 1}, {"m", 60}, {"h", 3600}})
    if (Unit == 0 && Text.consume_back(Suffix))
      Unit = Length;
  double Count = 0;
  if (Unit == 0 || !llvm::to_float(Text, Count) || !(Count > 0 && Count < 1e6))
    return "a time such as 90s, 3m or 2h";
  Seconds = Count * Unit;
  return "";
}

void declareTime(Options &Line, const Options::Spelling &S,
                 std::optional<double> &Seconds) {
  Line.custom(S,
              [&](const std::string &Text) { return readTime(Text, Seconds); });
}

void declareConfidence(Options &Line, const std::string &Help,
                       Fraction &Confidence) {
  Line.custom({"--confidence", "C", Help}, [&](const std::string &Text) {
    const std::optional<Fraction> Parsed = parseConfidence(Text);
    Confidence = Parsed.value_or(DefaultConfidence);
    return Parsed
               ? ""
               : "a decimal between 0 and 1 of up to 18 places, such as 0.95";
  });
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
