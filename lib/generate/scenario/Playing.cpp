#include "generate/scenario/Playing.h"

#include "contract/take.h"
#include "generate/scenario/TestReader.h"
#include "generate/search/Numerals.h"
#include "generate/search/RawBytes.h"
#include "support/Files.h"
#include "support/Resources.h"
#include "llvm/ADT/StringExtras.h"
#include <fmt/core.h>

namespace fep {

std::string signOfPlayer(size_t Index) {
  return fmt::format("fep plays the scenarios of file {}.", Index);
}

static std::string seeingCode(const Observable &Seen, size_t Index,
                              const std::string &Subject) {
  std::vector<std::string> Conditions = {"1"};
  for (const auto &[Pointer, Size] : Seen.Via)
    Conditions.push_back(fmt::format("fep_can_read({}, {})",
                                     withSubject(Pointer, Subject), Size));
  std::string Value = withSubject(Seen.Path, Subject);
  if (!Seen.Getter.empty())
    Conditions.emplace_back("fep_guesses()");
  if (Seen.IsImported) {
    Conditions.push_back("fep_weak_" + Seen.Getter);
    Value.insert(Value.find(Seen.Getter + "("), "fep_weak_");
  }
  static constexpr std::array Kinds = {"integer", "integer", "real", "string",
                                       "pointer"};
  return fmt::format(
      "  if ({}) fep_see_{}(fep_id + {}, {}{});\n",
      llvm::join(Conditions, " && "), Kinds.at(Seen.Is), Index, Value,
      Seen.Is == Observable::String ? fmt::format(", {}", Seen.Room) : "");
}

static std::string viewFunctions(llvm::ArrayRef<ValueView> Views) {
  std::string Text;
  std::set<std::string> Imported;
  for (const auto &[Number, Each] : llvm::enumerate(Views)) {
    // A header may declare a function that the library does not export.
    for (const Observable &Seen : Each.Observables)
      if (Seen.IsImported && Imported.insert(Seen.Getter).second)
        Text += fmt::format("static __typeof__({0}) fep_weak_{0} "
                            "__attribute__((weakref(\"{0}\")));\n",
                            Seen.Getter);
    Text += fmt::format(
        "__attribute__((noinline)) static void fep_view_{}(unsigned fep_id{}) "
        "{{\n  if (!fep_looks()) return;\n",
        Number,
        Each.Type.empty() ? ""
                          : fmt::format(", __typeof__({}) {}fep_it", Each.Type,
                                        Each.IsOfStruct ? "*" : ""));
    for (const auto &[Index, Seen] : llvm::enumerate(Each.Observables))
      Text += seeingCode(Seen, Index, Each.IsOfStruct ? "(*fep_it)" : "fep_it");
    Text += "}\n";
  }
  return Text;
}

namespace {

/// Writes the function that plays one scenario.
class ScenarioPlayer {
public:
  ScenarioPlayer(const TestFile &File, const Scenario &Own)
      : File(File), Own(Own) {}

  std::string function(size_t Index) const {
    return fmt::format(
        "static void fep_scenario_{}(void) {{\n{}{{\n{}}}\n{}}}\n", Index,
        File.HasSetUp ? "setUp();\n" : "", steps(0, Own.Steps.size()),
        File.HasTearDown ? "tearDown();\n" : "");
  }

private:
  std::string literal(unsigned Index) const {
    const Literal &Each = Own.Literals[Index];
    if (Each.isText())
      return fmt::format("(fep_values[{0}] ? {2}fep_string({0}) : {1})", Index,
                         Each.Written,
                         Each.Is == Literal::String && !Each.Type.empty()
                             ? "(" + Each.Type + ")"
                             : "");
    if (Each.Is == Literal::Choice) {
      std::string Text = fmt::format("(!fep_values[{}] ? ({})({})", Index,
                                     Each.Type, Each.Written);
      for (const auto &[Number, Other] : llvm::enumerate(Each.Substitutes))
        Text += fmt::format(" : fep_integer({}) == {} ? ({}){}", Index, Number,
                            Each.Type, Other.Declared ? Other.Text : "0");
      return Text + " : 0)";
    }
    return fmt::format(
        "(({3})(fep_values[{0}] ? ({3})fep_{2}({0}) : ({1})))", Index,
        Each.Written, Each.Is == Literal::Real ? "real" : "integer", Each.Type);
  }

  std::string code(const Code &Pieces) const {
    std::string Text;
    for (const auto &[Plain, Varied] : Pieces)
      Text += Plain + (Varied ? literal(*Varied) : "");
    return Text;
  }

  /// \p Result is the step's own code, for a look at its result.
  std::string looks(unsigned Index, Look::Time When,
                    const std::string &Result = "") const {
    std::string Text;
    for (const auto &[Number, Each] : llvm::enumerate(Own.Looks)) {
      if (Each.Step != Index || Each.When != When)
        continue;
      const std::string Subject =
          When == Look::AtResult
              ? Result
              : (File.Views[Each.View].IsOfStruct ? "&" : "") + Each.Subject;
      Text += fmt::format("fep_view_{}({}{}{}); ", Each.View,
                          Number * ValueView::MostObservables,
                          Subject.empty() ? "" : ", ", Subject);
    }
    return Text;
  }

  std::string declaration(unsigned Index) const {
    const Step &Each = Own.Steps[Index];
    const std::string Value = code(Each.Initializer);
    if (const std::optional<unsigned> First =
            Value.empty() ? std::nullopt : Each.Initializer.front().Literal;
        First && Own.Literals[*First].Is == Literal::Array)
      return fmt::format(
          "{0} {1}[fep_values[{2}] ? fep_size({2}) : sizeof {3}]; "
          "__builtin_memcpy((void *){1}, {4}, sizeof {1});",
          Own.Literals[*First].Type, Each.Variable, *First,
          Own.Literals[*First].Written, Value);
    if (Each.CanSkipInitializer)
      return fmt::format("{} = fep_steps[{}] ? ({}) : 0;", code(Each.Text),
                         Index, Value);
    return code(Each.Text) + (Value.empty() ? "" : " = ") + Value + ";";
  }

  std::string step(unsigned Index) const {
    const Step &Each = Own.Steps[Index];
    const std::string Guard = fmt::format("if (fep_steps[{}]) ", Index),
                      Before = looks(Index, Look::Before),
                      After = looks(Index, Look::After), Text = code(Each.Text);
    if (Each.Is == Step::Declaration)
      return fmt::format("{0}{{ {1}}}\n{2}\n{0}{{ {3}}}\n", Guard, Before,
                         declaration(Index), After);
    if (Each.Is == Step::Block || Each.Is == Step::Loop)
      return Guard + Text + "{\n" + steps(Index + 1, Each.End) + "}\n";
    if (!Each.Releaser.empty())
      return fmt::format(
          "{0}{{ {1}{2} = {3}; {4}{5}if ({6} && fep_guesses()) {7}({6}); }}\n",
          Guard, Before, Each.ResultDeclarator, Text,
          looks(Index, Look::AtResult, ResultName), After, ResultName,
          Each.Releaser);
    const std::string Seen = looks(Index, Look::AtResult, "(" + Text + ")");
    return Guard + "{ " + Before + (Seen.empty() ? Text + "; " : Seen) + After +
           "}\n";
  }

  std::string steps(unsigned Begin, unsigned End) const {
    std::string Text;
    for (unsigned Index = Begin; Index < End; Index = Own.Steps[Index].End)
      Text += step(Index);
    return Text;
  }

  const TestFile &File;
  const Scenario &Own;
};

} // namespace

/// The file's text with its views and scenarios. \p Starts gets the offset of
/// each scenario.
static llvm::Expected<std::string> withScenarios(const TestFile &File,
                                                 std::vector<size_t> &Starts) {
  std::string Text = applyEdits(File.Source.Text, File.Support) + "\n";
  for (const char *Name : {"take.h", "player.h"}) {
    llvm::Expected<std::string> Part = readFile(resourcePath(Name));
    if (!Part)
      return Part;
    Text += *Part;
  }
  Text += viewFunctions(File.Views);
  for (const auto &[Index, Each] : llvm::enumerate(File.Scenarios)) {
    Starts.push_back(Text.size());
    Text += ScenarioPlayer(File, Each).function(Index);
  }
  return Text;
}

llvm::Error dropUnplayable(TestFile &File) {
  std::vector<size_t> Starts;
  llvm::Expected<std::string> Text = withScenarios(File, Starts);
  if (!Text || File.Scenarios.empty())
    return Text.takeError();
  Compilation Lenient = File.Command;
  Lenient.Flags.emplace_back("-w");
  std::set<ptrdiff_t> Faulty;
  for (const Complaint &Each : complaintsAbout(Lenient, *Text))
    Faulty.insert(llvm::upper_bound(Starts, Each.Offset) - Starts.begin() - 1);
  if (Faulty.contains(-1))
    File.Scenarios.clear();
  else
    for (const ptrdiff_t Index : llvm::reverse(Faulty))
      File.Scenarios.erase(File.Scenarios.begin() + Index);
  return llvm::Error::success();
}

llvm::Expected<SourceFile> withPlayer(const Repertoire &All, size_t Index) {
  const TestFile &File = All.files()[Index];
  std::vector<size_t> Unused;
  llvm::Expected<std::string> Text = withScenarios(File, Unused);
  if (!Text)
    return Text.takeError();
  size_t First = 0, Most = 0;
  for (const TestFile &Earlier : All.files().take_front(Index))
    First += Earlier.Scenarios.size();
  std::string Table;
  for (const auto &[Number, Each] : llvm::enumerate(File.Scenarios)) {
    Most = std::max({Most, Each.Steps.size(), Each.Literals.size()});
    Table += fmt::format("fep_scenario_{}, ", Number);
  }
  return SourceFile{File.Source.Path,
                    *Text + fmt::format(R"(
static const char *volatile fep_sign;
__attribute__((constructor)) static void fep_start(void) {{
  static void (*const fep_scenarios[])(void) = {{{}}};
  fep_sign = "{}";
  fep_play(fep_scenarios, {}, {}, {});
}}
)",
                                        Table, signOfPlayer(Index), First,
                                        File.Scenarios.size(), Most + 1)};
}

Input inputOf(const Repertoire &All, const Take &Own, unsigned Flags) {
  std::string Bytes;
  appendRaw(Bytes, fep_take{FEP_TAKE_MAGIC, Own.Scenario,
                            Flags | (Own.Guesses ? FEP_GUESSES : 0),
                            static_cast<unsigned>(Own.Steps.size()),
                            static_cast<unsigned>(Own.Values.size())});
  for (const unsigned Index : Own.Steps)
    appendRaw(Bytes, Index);
  for (const auto &[Index, Text] : Own.Values) {
    const Literal::Kind Is = All.scenarioOf(Own).Literals[Index].Is;
    std::string Value;
    if (Is == Literal::Integer || Is == Literal::Choice)
      appendRaw<int64_t>(Value, std::stoll(Text));
    else if (Is == Literal::Real)
      appendRaw(Value, static_cast<double>(numeralsIn(Text).front().Value));
    else
      Value = Text;
    appendRaw(Bytes, fep_take_item{Index, static_cast<unsigned>(Value.size())});
    Bytes += Value;
    Bytes.resize(llvm::alignTo(Bytes.size() + 1, sizeof(unsigned)));
  }
  return {{{InputPart::StandardInput, std::move(Bytes)}}};
}

Take takeOf(const Repertoire &All, const Input &Encoded) {
  llvm::StringRef Bytes = Encoded.Parts.front().Bytes;
  const fep_take Head = takeRaw<fep_take>(Bytes).value_or(fep_take());
  Take Own = {Head.scenario, (Head.flags & FEP_GUESSES) != 0};
  for (unsigned Left = Head.step_count; Left > 0; --Left)
    Own.Steps.insert(Own.Steps.end(), takeRaw<unsigned>(Bytes).value_or(0));
  while (const auto Item = takeRaw<fep_take_item>(Bytes)) {
    const Literal::Kind Is = All.scenarioOf(Own).Literals[Item->id].Is;
    const llvm::StringRef Value = Bytes.take_front(Item->size);
    Own.Values[Item->id] = Is == Literal::Integer || Is == Literal::Choice
                               ? std::to_string(numberIn<int64_t>(Value))
                           : Is == Literal::Real
                               ? numeralOf(numberIn<double>(Value))
                               : Value.str();
    Bytes = Bytes.substr(llvm::alignTo(Item->size + 1, sizeof(unsigned)));
  }
  return Own;
}

Observations readObservations(llvm::StringRef Output) {
  Observations Found;
  while (const auto Item = takeRaw<fep_take_item>(Output)) {
    Found.IsWhole = Item->id == FEP_END_OF_TAKE;
    if (!Found.IsWhole)
      Found.Made.emplace_back(Item->id, Output.take_front(Item->size));
    Output = Output.substr(Item->size);
  }
  return Found;
}

} // namespace fep
