// The findings in SARIF 2.1.0, for code scanning and editors.

#include "report/formats/Formats.h"
#include "report/formats/Positions.h"
#include "report/text/Advice.h"
#include "results/Wording.h"
#include "support/Error.h"
#include "support/Table.h"
#include "support/Text.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/xxhash.h"
#include <fmt/core.h>

namespace fep {

namespace {

struct Rule {
  Weakness Is;
  const char *Level;
  const char *Title;
  const char *Help;
};

class SarifWriter {
public:
  explicit SarifWriter(const ReportData &From) : From(From) {
    for (const SourceFile &File : From.Subject.Files)
      Sources.try_emplace(File.Path, File.Text);
  }

  Record result(const Finding &Found, const Advice &Given) const;

private:
  Record physicalLocation(const Location &Where) const;

  const ReportData &From;
  std::map<std::string, Positions> Sources;
};

} // namespace

static constexpr const char *ProjectBase = "SRCROOT";
/// GitHub rejects a run that has more.
static constexpr size_t MostResults = 25'000;

static constexpr std::array<Rule, 4> Rules = {{
    {Weakness::Uncovered, "warning", "No test executes this statement",
     "Add a test that reaches it. If none could, record that with 'fep mark'."},
    {Weakness::Unobserved, "warning",
     "Tests execute this statement, but notice no change to it",
     "Add an assertion on what it does, or an input on which that matters. "
     "'fep show FILE:LINE' lists its mutants."},
    {Weakness::Survivors, "warning",
     "Tests notice some changes to this statement, and miss others",
     "Add an input on which the change makes a difference, or an assertion "
     "that sees it. 'fep show FILE:LINE' lists its mutants."},
    {Weakness::Short, "note", "Too few tests execute this statement",
     "A fault here shows on only some inputs, so the statement needs more "
     "tests to reach 95% confidence. 'fep show FILE:LINE' says how many."},
}};

/// In a message, braces make placeholders, and `[text](target)` a link.
static Record message(llvm::StringRef Text) {
  const bool LooksLinked = Text.contains("](");
  std::string Escaped;
  for (const char C : Text) {
    if (C == '{' || C == '}')
      Escaped += C;
    else if (LooksLinked && (C == '[' || C == ']' || C == '\\'))
      Escaped += '\\';
    Escaped += C;
  }
  return {{"text", Escaped}};
}

static std::string uriPath(llvm::StringRef Path) {
  std::string Uri;
  for (const char C : Path)
    if (llvm::isAlnum(C) || llvm::StringRef("/-._~").contains(C))
      Uri += C;
    else
      Uri += "%" + llvm::toHex({&C, 1});
  return Uri;
}

Record SarifWriter::physicalLocation(const Location &Where) const {
  Record Region = {{"startLine", Where.Line}};
  if (const auto Source = Sources.find(Where.File); Source != Sources.end()) {
    const auto [Begin, End] =
        Source->second.restOfLine(Where.Line, Where.Column);
    Region.insert(Region.end(),
                  {{"startColumn", Begin.Column}, {"endColumn", End.Column}});
  }
  return {
      {"artifactLocation",
       Where.File.starts_with('/')
           ? Record{{"uri", "file://" + uriPath(Where.File)}}
           : Record{{"uri", uriPath(Where.File)}, {"uriBaseId", ProjectBase}}},
      {"region", Region}};
}

Record SarifWriter::result(const Finding &Found, const Advice &Given) const {
  const Component &Statement = From.Subject.statements()[Found.Statement];
  const Estimate &E = From.Estimates[Found.Statement];
  const auto *Broken = std::ranges::find(Rules, Found.Is, &Rule::Is);

  std::string Text = sentence(Given.Problem);
  const Mutant *Survivor =
      Found.Survivor ? &From.Subject.Mutants[*Found.Survivor] : nullptr;
  if (Survivor != nullptr)
    Text += fmt::format(" No test notices when {} ({}).",
                        changeText(*Survivor, ScreenWidth), Given.Evidence);
  Text += ' ' + sentence(Given.Action);

  // A statement from a matrix file may have only a name.
  Record Place = {{"logicalLocations",
                   Value::List{Record{{"name", Statement.Function.empty()
                                                   ? Statement.Id
                                                   : Statement.Function}}}}};
  if (Statement.Where.Line != 0)
    Place.push_back({"physicalLocation", physicalLocation(Statement.Where)});
  const std::string Identity =
      Statement.Where.File + '\0' +
      (Statement.Key.empty() ? Statement.Id : Statement.Key);
  Record Result = {
      {"ruleId", name(Found.Is)},
      {"ruleIndex", Broken - Rules.begin()},
      {"level", Found.Follows || Found.Kind != MutantKind::None
                    ? "note"
                    : Broken->Level},
      {"message", message(Text)},
      {"locations", Value::List{Place}},
      {"partialFingerprints",
       Record{{"fepStatement/v1",
               fmt::format("{:016x}", llvm::xxh3_64bits(Identity))}}},
      {"properties",
       Record{{"statement", Statement.Id},
              {"tests", E.Tests},
              {"fep", E.Fep ? Value(E.Fep->value()) : Value()},
              {"hit_number", E.HitNumber},
              {"survivor", Survivor != nullptr ? Survivor->Id : Value()}}}};
  if (Given.Where != Statement.Where && Given.Where.Line != 0)
    Result.push_back(
        {"relatedLocations",
         Value::List{Record{{"id", 1},
                            {"physicalLocation", physicalLocation(Given.Where)},
                            {"message", message(sentence(Given.Action))}}}});
  return Result;
}

static Record driver(const ReportData &From) {
  Value::List Described;
  for (const Rule &R : Rules)
    Described.emplace_back(
        Record{{"id", name(R.Is)},
               {"shortDescription", message(R.Title)},
               {"fullDescription", message(sentence(R.Title))},
               {"help", message(R.Help)},
               {"defaultConfiguration", Record{{"level", R.Level}}}});
  return {{"name", "fep"}, {"version", From.Version}, {"rules", Described}};
}

/// The worst of \p Findings that fit, in their order. The rest of a gap gets
/// only the room that is left, since the gap's first statement stands for it.
static std::vector<Finding> withinLimit(llvm::ArrayRef<Finding> Findings) {
  const size_t Leading = std::ranges::count(Findings, false, &Finding::Follows);
  size_t RoomForLeading = std::min(Leading, MostResults);
  size_t RoomForFollowing = MostResults - RoomForLeading;
  std::vector<Finding> Kept;
  for (const Finding &Found : Findings)
    if (size_t &Room = Found.Follows ? RoomForFollowing : RoomForLeading;
        Room > 0) {
      --Room;
      Kept.push_back(Found);
    }
  return Kept;
}

llvm::Error writeSarif(llvm::raw_ostream &OS, const ReportData &From) {
  const std::vector<Finding> Kept = withinLimit(From.Findings);
  llvm::Expected<std::vector<Advice>> All = adviceOn(Kept, From);
  if (!All)
    return All.takeError();
  const SarifWriter Writer(From);
  Value::List Results;
  for (const auto &[Found, Given] : llvm::zip_equal(Kept, *All))
    Results.emplace_back(Writer.result(Found, Given));
  std::vector<std::string> Sentences = From.notices();
  const size_t LeftOut = From.Findings.size() - Kept.size();
  if (LeftOut > 0) {
    const std::string Cut = fmt::format(
        "the SARIF report has the worst {} of {}, since GitHub takes no more",
        grouped(Kept.size()), counted(From.Findings.size(), "finding"));
    warn(Cut, {"'fep report --format json' has them all"});
    Sentences.push_back(sentence(Cut));
  }
  Value::List Notices;
  for (const std::string &Notice : Sentences)
    Notices.emplace_back(
        Record{{"level", "warning"}, {"message", message(Notice)}});
  const Record Root = {
      {"uri",
       "file://" + uriPath(llvm::StringRef(From.Root).rtrim('/')) + '/'}};
  Record Run = {{"tool", Record{{"driver", driver(From)}}},
                {"invocations",
                 Value::List{Record{{"executionSuccessful", true},
                                    {"toolExecutionNotifications", Notices}}}},
                {"originalUriBaseIds", Record{{ProjectBase, Root}}},
                {"columnKind", "utf16CodeUnits"},
                {"properties", Record{{"complete", From.Run.Complete},
                                      {"findings_left_out", LeftOut}}},
                {"results", std::move(Results)}};
  printJson(OS, {{"$schema", "https://json.schemastore.org/sarif-2.1.0.json"},
                 {"version", "2.1.0"},
                 {"runs", Value::List{std::move(Run)}}});
  return llvm::Error::success();
}

} // namespace fep
