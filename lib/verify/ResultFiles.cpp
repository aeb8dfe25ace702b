#include "verify/ResultFiles.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/JSON.h"

namespace fep {

static std::string attribute(llvm::StringRef Tag, llvm::StringRef Name) {
  static constexpr std::pair<llvm::StringLiteral, char> Entities[] = {
      {"&amp;", '&'}, {"&lt;", '<'}, {"&gt;", '>'}, {"&quot;", '"'}};
  llvm::StringRef Rest =
      Tag.split((" " + Name + "=\"").str()).second.split('"').first;
  std::string Value;
  while (!Rest.empty()) {
    const auto *Entity = llvm::find_if(Entities, [&](const auto &Each) {
      return Rest.starts_with(Each.first);
    });
    const bool IsPlain = Entity == std::end(Entities);
    Value += IsPlain ? Rest.front() : Entity->second;
    Rest = Rest.drop_front(IsPlain ? 1 : Entity->first.size());
  }
  return Value;
}

std::vector<RunnerResult> readCTestResults(llvm::StringRef Xml) {
  std::vector<RunnerResult> Results;
  // A test's own output has its angle brackets escaped.
  for (const llvm::StringRef Case :
       llvm::drop_begin(llvm::split(Xml, "<testcase"))) {
    const llvm::StringRef Tag = Case.split('>').first;
    const std::string Status = attribute(Tag, "status");
    if (Status == "disabled")
      continue;
    // CTest gives one status to a test that skips itself, and to one that lacks
    // its fixture or its program.
    const bool WasStarted =
        Status != "notrun" || Case.contains("<skipped message=\"SKIP_");
    Results.push_back(
        {attribute(Tag, "name"),
         WasStarted ? std::optional(Status == "fail") : std::nullopt});
  }
  return Results;
}

std::vector<RunnerResult> readMesonResults(llvm::StringRef Lines) {
  std::vector<RunnerResult> Results;
  for (const llvm::StringRef Line : llvm::split(Lines, '\n')) {
    const auto Parsed = llvm::expectedToOptional(llvm::json::parse(Line));
    if (const llvm::json::Object *Entry =
            Parsed ? Parsed->getAsObject() : nullptr)
      Results.push_back(
          {Entry->getString("name").value_or("").str(),
           !llvm::is_contained({"OK", "SKIP", "EXPECTEDFAIL", "IGNORED"},
                               Entry->getString("result").value_or(""))});
  }
  return Results;
}

bool automakeTestFailed(llvm::StringRef Text) {
  return llvm::any_of(llvm::split(Text, '\n'), [](llvm::StringRef Line) {
    Line = Line.ltrim();
    if (!Line.consume_front(":test-result:"))
      return false;
    Line = Line.ltrim();
    return Line.starts_with("FAIL") || Line.starts_with("XPASS") ||
           Line.starts_with("ERROR");
  });
}

} // namespace fep
