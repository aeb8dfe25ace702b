#include "generate/scenario/CaseText.h"

#include "generate/scenario/Playing.h"
#include "generate/search/Numerals.h"
#include "support/Words.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include <cmath>
#include <fmt/core.h>

namespace fep {

/// A row of a table may name its case twice, as a function and in a string.
static std::string withWordReplaced(llvm::StringRef Text, llvm::StringRef Old,
                                    llvm::StringRef New) {
  std::string Result;
  const char *Done = Text.begin();
  forEachWord(Text, [&](llvm::StringRef Word) {
    if (Word == Old)
      Result.append(std::exchange(Done, Word.end()), Word.begin()).append(New);
  });
  return Result.append(Done, Text.end());
}

bool canExpect(const Observable &Seen, llvm::StringRef Bytes) {
  if (Seen.Is == Observable::Real)
    return std::isfinite(numberIn<double>(Bytes));
  if (Seen.Is == Observable::Unsigned)
    return numberIn<int64_t>(Bytes) >= 0;
  return Seen.Is != Observable::Integer ||
         numberIn<int64_t>(Bytes) != INT64_MIN;
}

static std::optional<unsigned> placeOf(const Scenario &Own, ObservationId Id) {
  const Look &Point = Own.Looks[lookOf(Id)];
  const Step &Host = Own.Steps[Point.Step];
  return Point.When == Look::Before  ? Host.PlaceBefore
         : Point.When == Look::After ? Host.PlaceAfter
                                     : std::nullopt;
}

bool hasPlaceFor(const Scenario &Own, ObservationId Id) {
  return placeOf(Own, Id).has_value();
}

std::string quotedForC(llvm::StringRef Bytes) {
  std::string Text;
  llvm::raw_string_ostream(Text).write_escaped(Bytes);
  // Two question marks could start a trigraph.
  for (size_t At = 0; (At = Text.find("??", At)) != std::string::npos;)
    Text.insert(++At, "\\");
  return '"' + Text + '"';
}

static std::string realForC(llvm::StringRef Numeral) {
  return Numeral.str() +
         (Numeral.find_first_of(".e") == llvm::StringRef::npos ? ".0" : "");
}

/// \p Actual is the code of the value, and \p Name says what that is.
static std::string assertionOf(const TestFile &File, const Scenario &Own,
                               Observable::Kind Is, llvm::StringRef Bytes,
                               const std::string &Actual,
                               const std::string &Name) {
  const AssertionStyle &Style = File.Style;
  std::string Format, Expected, Left = Actual, Right;
  bool IsEqual = true;
  if (Is == Observable::Pointer ||
      (Is == Observable::String && Bytes.empty())) {
    IsEqual = numberIn<int64_t>(Bytes) == 0;
    Format = IsEqual ? Style.Null : Style.NotNull;
    Right = "NULL";
  } else if (Is == Observable::String) {
    Format = Style.String;
    Expected = quotedForC(Bytes.drop_back());
    Left = fmt::format("strcmp({}, {})", Actual, Expected);
    Right = "0";
  } else if (Is == Observable::Real) {
    Format = Style.Real;
    Right = Expected = realForC(numeralOf(numberIn<double>(Bytes)));
  } else {
    Format = Is == Observable::Integer ? Style.Integer : Style.Unsigned;
    Right = Expected = std::to_string(numberIn<int64_t>(Bytes));
  }
  return fmt::format(
      fmt::runtime(Format.empty() ? Style.Any : Format),
      fmt::arg("actual", Actual), fmt::arg("expected", Expected),
      fmt::arg("holds", Left + (IsEqual ? " == " : " != ") + Right),
      fmt::arg("fails", Left + (IsEqual ? " != " : " == ") + Right),
      fmt::arg("message", quotedForC("unexpected " + Name)),
      fmt::arg("indent", Own.Indent));
}

/// \p Text with \p Indent after each of its line ends.
static std::string indented(llvm::StringRef Text, const std::string &Indent) {
  return llvm::join(llvm::split(Text, '\n'), "\n" + Indent);
}

namespace {

class CaseWriter {
public:
  CaseWriter(const Repertoire &All, const Addition &Added)
      : File(All.fileOf(Added.Own)), Own(All.scenarioOf(Added.Own)),
        Added(Added), Asserted(Added.Asserted) {}

  std::vector<TextEdit> inPlace() const {
    std::vector<TextEdit> Edits;
    for (const ObservationId Id : Asserted) {
      const std::string Text = indented(assertion(Id), Own.Indent);
      const unsigned Place = placeOf(Own, Id).value_or(0);
      if (Own.Looks[lookOf(Id)].When == Look::Before)
        Edits.push_back({Place, 0, Text + "\n" + Own.Indent});
      else
        Edits.push_back({pastComment(Place), 0, "\n" + Own.Indent + Text});
    }
    return Edits;
  }

  std::vector<TextEdit> asCopy(const std::string &Name,
                               const std::string &Comment) {
    chooseSteps();
    std::vector<std::string> Lines;
    llvm::StringSet<> Names;
    writeSteps(0, Own.Steps.size(), Lines, Names, /*MayDeclare=*/true);
    const auto FirstStatement = llvm::find(Lines, "");
    Lines.insert(FirstStatement == Lines.end() ? Lines.begin()
                                               : FirstStatement + 1,
                 Own.Opening.begin(), Own.Opening.end());
    llvm::append_range(Lines, Own.Closing);
    std::string Text = Comment + "\n" + Own.Head.BeforeName + Name +
                       Own.Head.AfterName + braced(Lines).substr(1);
    if (Own.FollowsOriginal && !File.Style.AfterCase.empty())
      Text += "\n" + File.Style.AfterCase;
    std::vector<TextEdit> Edits = {
        {Own.FollowsOriginal ? pastComment(Own.Head.Offset) : Own.Head.Offset,
         0, Own.FollowsOriginal ? "\n\n" + Text : Text + "\n\n"}};
    if (const std::optional<Stencil> &Call = Own.Registration)
      Edits.push_back(
          {Call->Offset, 0,
           withWordReplaced(Call->BeforeName + Own.Name + Call->AfterName,
                            Own.Name, Name)});
    return Edits;
  }

private:
  /// A comment that ends a line stays with the code before it.
  unsigned pastComment(unsigned Offset) const {
    const llvm::StringRef Rest = llvm::StringRef(File.Source.Text)
                                     .substr(Offset)
                                     .split('\n')
                                     .first.rtrim();
    const llvm::StringRef Words = Rest.ltrim();
    return Words.starts_with("//") ||
                   (Words.starts_with("/*") && Words.ends_with("*/"))
               ? Offset + Rest.size()
               : Offset;
  }

  std::string code(const Code &Pieces) const {
    std::string Text;
    for (const auto &[Plain, Index] : Pieces) {
      Text += Plain;
      if (!Index)
        continue;
      const Literal &Each = Own.Literals[*Index];
      const auto Value = Added.Own.Values.find(*Index);
      if (Value == Added.Own.Values.end())
        Text += Each.Written;
      else if (const Substitute *Other = Each.chosenBy(Value->second))
        Text += Other->Text;
      else if (Each.isText())
        Text += quotedForC(Value->second);
      else
        // After a minus, another would make a decrement.
        Text += (Text.ends_with('-') ? " " : "") +
                (Each.Is == Literal::Real ? realForC(Value->second)
                                          : Value->second) +
                Each.Suffix;
    }
    return Text;
  }

  std::string assertion(ObservationId Id) const {
    const Look &Point = Own.Looks[lookOf(Id)];
    const Observable &Seen = File.observable(Own, Id);
    const bool IsNamed =
        Point.When == Look::AtResult && namesResult(Point.Step);
    const bool IsResult = Point.When == Look::AtResult && !IsNamed;
    const std::string Subject = IsResult  ? code(Own.Steps[Point.Step].Text)
                                : IsNamed ? ResultName
                                          : Point.Subject;
    llvm::StringRef Path = Seen.Path;
    // Only a string needs its cast.
    if (Added.Values.at(Id).empty())
      Path.consume_front("(const char *)");
    const std::string Actual = withSubject(Path, Subject);
    return assertionOf(File, Own, Seen.Is, Added.Values.at(Id), Actual,
                       IsResult
                           ? "result of " +
                                 llvm::StringRef(Subject).split('(').first.str()
                           : Actual);
  }

  /// The observations of step \p Index that have a value.
  std::vector<ObservationId> observationsOf(unsigned Index,
                                            Look::Time When) const {
    std::vector<ObservationId> Found;
    for (const ObservationId Id : llvm::make_first_range(Added.Values))
      if (const Look &Point = Own.Looks[lookOf(Id)];
          Point.Step == Index && Point.When == When)
        Found.push_back(Id);
    return Found;
  }

  /// Whether step \p Index has a result to release. Its first observation says
  /// whether that is null.
  bool namesResult(unsigned Index) const {
    if (Own.Steps[Index].Releaser.empty() || !Added.Own.Guesses)
      return false;
    const std::vector<ObservationId> Seen =
        observationsOf(Index, Look::AtResult);
    if (Seen.empty())
      return true;
    const std::string &First = Added.Values.at(Seen.front());
    return File.observable(Own, Seen.front()).Is == Observable::Pointer
               ? numberIn<int64_t>(First) != 0
               : !First.empty();
  }

  /// The declarations that step \p Index reads, with the take's values.
  std::vector<unsigned> readsOf(unsigned Index) const {
    const Step &Each = Own.Steps[Index];
    std::vector<unsigned> Found = Each.Reads;
    for (const auto &[Number, Value] : Added.Own.Values)
      if (const Substitute *Other = Own.Literals[Number].chosenBy(Value);
          Other && Other->Declared && Own.Literals[Number].Step == Index)
        Found.push_back(*Other->Declared);
    llvm::StringSet<> Names;
    noteNames(Index, Names);
    llvm::erase_if(Found, [&](unsigned Declared) {
      const std::string &Name = Own.Steps[Declared].Variable;
      return !Name.empty() && !Names.contains(Name);
    });
    return Found;
  }

  bool isNeeded(unsigned Index) const {
    const Step &Each = Own.Steps[Index];
    if (Each.Is == Step::Block || Each.Is == Step::Loop) {
      const auto Next = Written.upper_bound(Index);
      return Next != Written.end() && *Next < Each.End;
    }
    if (Each.Is == Step::Declaration)
      return Each.HasCall || Each.Variable.empty() || Used.contains(Index);
    return Each.HasCall || !Each.Writes || Read.contains(*Each.Writes);
  }

  /// Leaves out what nothing reads. The result of each call is checked, so that
  /// the copy reads as a test, and no variable is set but unused.
  void chooseSteps() {
    for (const ObservationId Id : Asserted)
      if (const std::optional<unsigned> Declared =
              Own.Looks[lookOf(Id)].Declared)
        noteRead(*Declared);
    for (size_t Before = SIZE_MAX;
         std::exchange(Before, Written.size()) != Written.size();)
      for (const unsigned Index : llvm::reverse(Added.Own.Steps))
        if (isNeeded(Index) && Written.insert(Index).second) {
          const Step &Each = Own.Steps[Index];
          for (const unsigned Declared : readsOf(Index))
            noteRead(Declared);
          if (Each.Writes)
            Used.insert(*Each.Writes);
        }
    for (const unsigned Index : Written)
      assertResultOf(Index);
  }

  void noteRead(unsigned Declared) {
    Read.insert(Declared);
    Used.insert(Declared);
  }

  void assertResultOf(unsigned Index) {
    if (const auto Seen = observationsOf(Index, Look::AtResult); !Seen.empty())
      Asserted.insert(Seen.front());
    const unsigned Target = Own.Steps[Index].Writes.value_or(Index);
    for (const ObservationId Id : observationsOf(Index, Look::After))
      if (Own.Looks[lookOf(Id)].Declared == Target &&
          Read.insert(Target).second)
        Asserted.insert(Id);
  }

  std::vector<std::string> assertionsAt(unsigned Index, Look::Time When) const {
    std::vector<std::string> Lines;
    for (const ObservationId Id : observationsOf(Index, When))
      if (Asserted.contains(Id))
        Lines.push_back(assertion(Id));
    return Lines;
  }

  std::string braced(llvm::ArrayRef<std::string> Lines) const {
    std::string Text = "{\n";
    const std::string Joined = llvm::join(Lines, "\n");
    for (const llvm::StringRef Each : llvm::split(Joined, '\n'))
      Text += (Each.empty() ? "" : Own.Indent) + Each.str() + "\n";
    return Text + "}";
  }

  std::vector<unsigned> childrenOf(unsigned Begin, unsigned End) const {
    std::vector<unsigned> Found;
    for (unsigned Index = Begin; Index < End; Index = Own.Steps[Index].End)
      if (Written.contains(Index))
        Found.push_back(Index);
    return Found;
  }

  bool declaresAny(unsigned Block) const {
    return llvm::any_of(childrenOf(Block + 1, Own.Steps[Block].End),
                        [&](unsigned Child) {
                          const Step &Each = Own.Steps[Child];
                          return Each.Is == Step::Declaration ||
                                 (Each.Is == Step::Block && declaresAny(Child));
                        });
  }

  /// Whether the block \p Index can do without its braces. Its names must hide
  /// none of \p Names, and none may be hidden by those of its \p Siblings.
  bool canJoin(unsigned Index, llvm::ArrayRef<unsigned> Siblings,
               const llvm::StringSet<> &Names, bool MayDeclare) const {
    if (!declaresAny(Index))
      return true;
    return MayDeclare &&
           llvm::none_of(Siblings,
                         [&](unsigned Other) {
                           return Other != Index && declaresAny(Other);
                         }) &&
           llvm::none_of(childrenOf(Index + 1, Own.Steps[Index].End),
                         [&](unsigned Child) {
                           return Names.contains(Own.Steps[Child].Variable);
                         });
  }

  /// Returns whether a declaration may still follow, as C89 sees it.
  bool writeSteps(unsigned Begin, unsigned End, std::vector<std::string> &Lines,
                  llvm::StringSet<> &Names, bool MayDeclare) {
    const std::vector<unsigned> Children = childrenOf(Begin, End);
    for (const unsigned Index : Children)
      noteNames(Index, Names);
    // Each of these belongs to a declaration, and waits for the last of them.
    std::vector<std::string> Waiting;
    const auto Add = [&](llvm::ArrayRef<std::string> Statements) {
      if (!Statements.empty() && std::exchange(MayDeclare, false) &&
          !Lines.empty())
        Lines.emplace_back();
      llvm::append_range(Lines, Statements);
    };
    for (const unsigned Index : Children) {
      const Step &Each = Own.Steps[Index];
      if (Each.Is != Step::Declaration || !MayDeclare)
        Add(std::exchange(Waiting, {}));
      if (Each.Is == Step::Block &&
          canJoin(Index, Children, Names, MayDeclare)) {
        MayDeclare = writeSteps(Index + 1, Each.End, Lines, Names, MayDeclare);
        continue;
      }
      Add(assertionsAt(Index, Look::Before));
      if (namesResult(Index)) {
        const std::vector<std::string> Named = withNamedResult(Index);
        // With no other result to name, it needs no block of its own.
        if (MayDeclare && Index == Children.back()) {
          Lines.push_back(Named.front());
          Add(llvm::ArrayRef(Named).drop_front());
        } else {
          Add(braced(Named));
        }
        continue;
      }
      if (Each.Is == Step::Declaration)
        Lines.push_back(declaration(Each));
      else
        Add(statement(Index));
      llvm::append_range(Waiting, assertionsAt(Index, Look::After));
    }
    Add(Waiting);
    return MayDeclare;
  }

  /// Adds the names that a joined block must not declare again.
  void noteNames(unsigned Index, llvm::StringSet<> &Names) const {
    const Step &Each = Own.Steps[Index];
    forEachWord(code(Each.Text) + " " + code(Each.Initializer),
                [&](llvm::StringRef Word) { Names.insert(Word); });
  }

  std::string declaration(const Step &Each) const {
    const std::string Value = code(Each.Initializer);
    return unindented(code(Each.Text) + (Value.empty() ? "" : " = ") + Value +
                      ";");
  }

  /// The later lines of \p Text come with the indentation of their case.
  std::string unindented(llvm::StringRef Text) const {
    return llvm::join(llvm::split(Text, "\n" + Own.Indent), "\n");
  }

  std::vector<std::string> withNamedResult(unsigned Index) const {
    const Step &Each = Own.Steps[Index];
    std::vector<std::string> Lines = {
        unindented(Each.ResultDeclarator + " = " + code(Each.Text) + ";")};
    for (const Look::Time When : {Look::AtResult, Look::After})
      llvm::append_range(Lines, assertionsAt(Index, When));
    Lines.push_back(fmt::format("{}({});", Each.Releaser, ResultName));
    return Lines;
  }

  std::string statement(unsigned Index) {
    const Step &Each = Own.Steps[Index];
    const std::string Text = code(Each.Text);
    if (Each.Is == Step::Block || Each.Is == Step::Loop) {
      std::vector<std::string> Lines;
      llvm::StringSet<> Names;
      writeSteps(Index + 1, Each.End, Lines, Names, /*MayDeclare=*/true);
      return unindented(Text) + braced(Lines);
    }
    const std::vector<std::string> Checked =
        assertionsAt(Index, Look::AtResult);
    if (!Checked.empty())
      return Checked.front();
    return unindented(Each.Is == Step::Expression ? Text + ";" : Text);
  }

  const TestFile &File;
  const Scenario &Own;
  const Addition &Added;
  std::set<ObservationId> Asserted;
  /// The steps that the copy has, and the declarations that those read or name.
  std::set<unsigned> Written, Read, Used;
};

} // namespace

std::vector<TextEdit> insertionsFor(const Repertoire &All,
                                    const Addition &Added,
                                    const std::string &Name,
                                    const std::string &Comment) {
  CaseWriter Writer(All, Added);
  return Added.IsInPlace ? Writer.inPlace() : Writer.asCopy(Name, Comment);
}

} // namespace fep
