#include "generate/described/Specification.h"

#include "support/Error.h"
#include "support/Lines.h"
#include "support/Nearest.h"
#include "support/Text.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/JSON.h"
#include <fmt/core.h>

namespace fep::tsl {

using llvm::StringRef;

bool Selector::holds(const Properties &Set) const {
  const auto Holds = [&](const Selector &Each) { return Each.holds(Set); };
  return Is == Property ? Set[Number]
         : Is == All    ? llvm::all_of(Operands, Holds)
         : Is == Any    ? llvm::any_of(Operands, Holds)
                        : llvm::none_of(Operands, Holds);
}

Properties Selector::named() const {
  Properties Found;
  Found[Number] = Is == Property;
  for (const Selector &Each : Operands)
    Found |= Each.named();
  return Found;
}

const Arm *Alternative::armUnder(const Properties &Set) const {
  if (!If || If->holds(Set))
    return &Then;
  return Else ? &*Else : nullptr;
}

namespace {

class SpecificationReader {
public:
  llvm::Error readLine(FileLine Place, StringRef Line) {
    At = Place;
    for (Rest = Line.ltrim(); !Rest.empty() && Rest.front() != '#';
         Rest = Rest.ltrim())
      if (llvm::Error Problem =
              Rest.consume_front("[") ? readConstraint() : readName())
        return Problem;
    return llvm::Error::success();
  }

  Specification Found;

private:
  bool take(StringRef Token) {
    return (Rest = Rest.ltrim()).consume_front(Token);
  }

  StringRef takeWord() {
    const StringRef Word = (Rest = Rest.ltrim()).take_until([](char Byte) {
      return llvm::isSpace(Byte) || StringRef("[](),!&|#\"").contains(Byte);
    });
    Rest = Rest.drop_front(Word.size());
    return Word;
  }

  /// Takes the operator \p Sign, or the \p Word that stands for it.
  bool takeOperator(StringRef Sign, StringRef Word) {
    const StringRef Before = Rest;
    if (take(Sign) || takeWord() == Word)
      return true;
    Rest = Before;
    return false;
  }

  llvm::Error readName() {
    // A mark within a word, as in `1.5 wide.`, ends nothing.
    size_t End = Rest.find_first_of(":.#");
    while (End + 1 < Rest.size() && End != StringRef::npos &&
           Rest[End] != '#' && !StringRef(" \t[#").contains(Rest[End + 1]))
      End = Rest.find_first_of(":.#", End + 1);
    const std::string Name = Rest.take_front(End).trim().str();
    if (End == StringRef::npos || Rest[End] == '#' || Name.empty())
      return At.error(fmt::format("'{}' is neither a category nor a choice",
                                  printable(Rest.trim())),
                      "end a category's name with ':' and a choice's with '.', "
                      "or start a comment with '#'");
    const bool IsCategory = Rest[End] == ':';
    Rest = Rest.drop_front(End + 1);
    if (IsCategory) {
      Found.push_back({Name});
      return llvm::Error::success();
    }
    if (Found.empty())
      return At.error(
          fmt::format("the choice '{}' is in no category", printable(Name)),
          "put a line such as 'Size:' before it");
    if (++ChoiceCount > MostChoices)
      return At.error(
          fmt::format("there are over {} choices", grouped(MostChoices)),
          "split the specification");
    Found.back().Choices.push_back({Name});
    IsOverridden = false;
    return llvm::Error::success();
  }

  llvm::Error readConstraint() {
    if (Found.empty() || Found.back().Choices.empty())
      return At.error("this constraint follows no choice",
                      "put it after a choice, as in 'empty. [single]'");
    Alternative &Own = Found.back().Choices.back();
    const StringRef Word = takeWord();
    if (llvm::Error Problem = Word == "argument" || Word == "input"
                                  ? readPiece(Own.Gives, Word == "input")
                                  : readRule(Own, Word))
      return Problem;
    if (take("]"))
      return llvm::Error::success();
    return At.error(Rest.empty()
                        ? "a ']' is missing"
                        : fmt::format("'{}' is out of place", printable(Rest)),
                    "end each constraint with ']', on its own line");
  }

  llvm::Error readRule(Alternative &Choice, StringRef Word) {
    Alternative Ignored = {.Name = "",
                           .If = Word == "else" ? std::optional(Selector())
                                                : std::nullopt};
    Alternative &Own = IsOverridden ? Ignored : Choice;
    Arm &Current = Own.Else ? *Own.Else : Own.Then;
    if (Word == "property")
      return readProperties(Current.Sets);
    if (Word == "error" || Word == "single") {
      Current.Marked = Word == "error" ? Remark::Error : Remark::Single;
    } else if (Word == "if" && !Own.If) {
      // A mark before `if` overrides all else, and a list before it is ignored.
      IsOverridden |= Own.Then.Marked != Remark::None;
      Alternative &Selected = IsOverridden ? Ignored : Own;
      Selected.Then = {};
      return readSelector(Selector::Any, 0).moveInto(Selected.If);
    } else if (Word == "else" && Own.If && !Own.Else) {
      Own.Else.emplace();
    } else if (Word == "if" || Word == "else") {
      return At.error(
          fmt::format("this '{}' is out of place", Word.str()),
          "give a choice at most one 'if', and at most one 'else' after that");
    } else {
      return At.error(
          fmt::format("there is no constraint '{}'", printable(Word)),
          "use property, if, else, error, single, argument or input");
    }
    return llvm::Error::success();
  }

  llvm::Error readProperties(Properties &Into) {
    do {
      const StringRef Name = takeWord();
      if (Name.empty())
        return At.error("a property's name is missing",
                        "write a list such as [property Empty, Quoted]");
      const size_t Number = llvm::find(Names, Name) - Names.begin();
      if (Number == MostProperties)
        return At.error(
            fmt::format("there are over {} properties", MostProperties),
            "split the specification");
      if (Number == Names.size())
        Names.push_back(Name.str());
      Into.set(Number);
    } while (take(","));
    return llvm::Error::success();
  }

  /// Reads operands that \p Joint joins.
  llvm::Expected<Selector> readSelector(Selector::Form Joint, unsigned Depth) {
    Selector Whole = {Joint};
    do {
      llvm::Expected<Selector> Next = Joint == Selector::Any
                                          ? readSelector(Selector::All, Depth)
                                          : readOperand(Depth);
      if (!Next)
        return Next;
      Whole.Operands.push_back(std::move(*Next));
    } while (Joint == Selector::Any ? takeOperator("||", "or")
                                    : takeOperator("&&", "and"));
    return Whole;
  }

  llvm::Expected<Selector> readOperand(unsigned Depth) {
    constexpr unsigned MostDepth = 100;
    if (Depth > MostDepth)
      return At.error(
          fmt::format("this condition is over {} levels deep", MostDepth),
          "give a part of it a property of its own");
    if (takeOperator("!", "not")) {
      llvm::Expected<Selector> Inner = readOperand(Depth + 1);
      return Inner ? Selector{Selector::Not, 0, {*Inner}} : std::move(Inner);
    }
    if (take("(")) {
      llvm::Expected<Selector> Inner = readSelector(Selector::Any, Depth + 1);
      if (Inner && !take(")"))
        return At.error("a ')' is missing",
                        "close each parenthesis before the ']'");
      return Inner;
    }
    const StringRef Name = takeWord();
    if (const auto Known = llvm::find(Names, Name); Known != Names.end())
      return Selector{Selector::Property,
                      static_cast<unsigned>(Known - Names.begin())};
    if (Name.empty())
      return At.error("a property's name is missing",
                      "write a condition such as [if Quoted && !Empty]");
    return At.error(fmt::format("no earlier choice sets the property '{}'",
                                printable(Name)),
                    Names.empty()
                        ? "set it first, as in [property Empty]"
                        : fmt::format("the nearest is '{}'",
                                      printable(nearestName(Name, Names))));
  }

  llvm::Expected<std::string> readString() {
    size_t End = 1;
    while (End < Rest.size() && Rest[End] != '"')
      End += Rest[End] == '\\' ? 2 : 1;
    const StringRef Quoted = Rest.take_front(End + 1);
    Rest = Rest.drop_front(Quoted.size()).ltrim();
    const auto Parsed = llvm::expectedToOptional(llvm::json::parse(Quoted));
    if (const auto Text = Parsed ? Parsed->getAsString() : std::nullopt)
      return Text->str();
    return At.error(
        fmt::format("{} is no string", printable(Quoted)),
        R"(write it in UTF-8 as JSON does, such as "a \"word\"\n")");
  }

  llvm::Error readPiece(InputPiece &Into, bool IsInput) {
    Rest = Rest.ltrim();
    do {
      llvm::Expected<std::string> Text = readString();
      if (!Text)
        return Text.takeError();
      if (IsInput)
        Into.Bytes += *Text;
      else if (InputPiece::isArgument(*Text))
        Into.Arguments.push_back(*Text);
      else
        return At.error(
            "an argument has a line end or a NUL",
            "leave that out, since a line of a pool cannot hold it");
    } while (Rest.starts_with('"'));
    return llvm::Error::success();
  }

  FileLine At;
  StringRef Rest;
  /// Those of the properties.
  std::vector<std::string> Names;
  size_t ChoiceCount = 0;
  /// The rules that follow have no effect on the last choice.
  bool IsOverridden = false;
};

} // namespace

llvm::Expected<Specification> readSpecification(const std::string &Path) {
  SpecificationReader Reader;
  if (llvm::Error Problem = forEachLine(Path, [&](FileLine At, StringRef Line) {
        return Reader.readLine(At, Line);
      }))
    return Problem;
  llvm::erase_if(Reader.Found,
                 [](const Category &Each) { return Each.Choices.empty(); });
  if (Reader.Found.empty())
    return badInput(
        fmt::format("'{}' has no choices", printable(Path)),
        {"write a category and its choices, as in 'Size: empty. large.'"});
  return std::move(Reader.Found);
}

} // namespace fep::tsl
