// A library's test case as plain values, in a form that can be varied.
//
// A *scenario* is what a case does, without what it checks. Its assertions are
// reduced to the calls within them, and its helper functions are inlined. So it
// stays valid when a literal changes or a step is left out.

#ifndef FEP_GENERATE_SCENARIO_SCENARIO_H
#define FEP_GENERATE_SCENARIO_SCENARIO_H

#include "generate/scenario/AssertionStyle.h"
#include "model/Program.h"

namespace fep {

/// A variable, or a null pointer, that could stand for an argument.
struct Substitute {
  std::string Text;
  /// The steps that declare the variable, and that have last set it.
  std::optional<unsigned> Declared = {}, Set = {};
};

struct Literal {
  enum Kind : uint8_t {
    Integer,
    Real,
    String,
    /// A string that initializes an array, and gives it its size.
    Array,
    /// An argument that points to a struct. Its value is an index into
    /// `Substitutes`.
    Choice,
  };

  Kind Is = Integer;
  /// The index of the step that holds it.
  unsigned Step = 0;
  /// Its text in the source, and its bytes or its decimal numeral.
  std::string Written, Value;
  /// For a number: the type that it is converted to, the limits of that type,
  /// and the letters that must follow another numeral, such as `UL`.
  std::string Type = {};
  int64_t Least = 0, Most = 0;
  std::string Suffix = {};

  std::vector<Substitute> Substitutes = {};

  bool isNumber() const { return Is == Integer || Is == Real; }
  /// What \p Other names as a value of this literal, or null if this is no
  /// choice.
  const Substitute *chosenBy(const std::string &Other) const {
    return Is == Choice ? &Substitutes[std::stoul(Other)] : nullptr;
  }
  bool isText() const { return Is == String || Is == Array; }
};

/// Source text, and then perhaps one of `Scenario::Literals`.
struct CodePiece {
  std::string Text;
  std::optional<unsigned> Literal = {};
};
using Code = std::vector<CodePiece>;

/// A value that an assertion could check, given a variable or a result.
struct Observable {
  enum Kind : uint8_t { Integer, Unsigned, Real, String, Pointer };

  Kind Is = Integer;
  /// A C expression, in which `@` stands for the variable or the result.
  std::string Path;
  /// The pointers that `Path` follows, each with the size of its target.
  std::vector<std::pair<std::string, uint64_t>> Via = {};
  /// The size of the array that holds a string, or 0.
  uint64_t Room = 0;
  /// The library's function that `Path` calls, or "".
  std::string Getter = {};
  /// The test's own unit does not define that function.
  bool IsImported = false;
};

/// What can be observed of any value of one type.
struct ValueView {
  static constexpr unsigned MostObservables = 64;

  /// "" for the view of the library's own state, which needs no value.
  std::string Type;
  bool IsOfStruct = false;
  std::vector<Observable> Observables = {};
};

/// A point at which a scenario observes something.
struct Look {
  enum Time : uint8_t { Before, AtResult, After };

  unsigned Step = 0;
  Time When = After;
  /// An index into `TestFile::Views`.
  unsigned View = 0;
  /// The variable, unless this is the step's result or the library's state.
  std::string Subject = {};
  /// The step that declares that variable, if it is a local one.
  std::optional<unsigned> Declared = {};
};

/// Names one observable of one look.
using ObservationId = uint32_t;
constexpr unsigned lookOf(ObservationId Id) {
  return Id / ValueView::MostObservables;
}

/// What a copy calls a result that its original has no name for.
inline constexpr const char *ResultName = "outcome";

/// The steps of a scenario form a tree, and are numbered in source order.
struct Step {
  enum Kind : uint8_t {
    Declaration,
    Expression,
    /// Any other statement that checks nothing. It is taken whole.
    Statement,
    /// Braces, or the body of a helper.
    Block,
    Loop,
  };

  Kind Is = Expression;
  /// A declaration up to its `=`, a loop up to its body, or all of a statement
  /// but its last semicolon.
  Code Text = {};
  /// For a declaration.
  Code Initializer = {};
  std::string Variable = {};
  /// The initializer can be skipped, since the variable is a scalar.
  bool CanSkipInitializer = false;

  /// For a call whose result has no name and must be released: a declaration of
  /// `ResultName`, and the function that releases it.
  std::string ResultDeclarator = {}, Releaser = {};

  /// One past the last step within this one.
  unsigned End = 0;
  /// It calls a function, so only a run can tell whether it matters.
  bool HasCall = false;
  /// The declarations of the variables that it reads.
  std::vector<unsigned> Reads = {};
  /// The declaration of the variable that it assigns to, wholly or in part.
  std::optional<unsigned> Writes = {};
  /// The earlier steps without which it cannot run.
  std::vector<unsigned> Needs = {};
  /// An earlier call of the same function, whose setting this step may undo.
  std::optional<unsigned> Undoes = {};
  /// The offsets at which the case itself could get a statement just before
  /// this step, and just after it.
  std::optional<unsigned> PlaceBefore = {}, PlaceAfter = {};
};

/// Text to insert into a file, with a new case's name between its halves.
struct Stencil {
  unsigned Offset = 0;
  std::string BeforeName, AfterName;
};

struct Scenario {
  std::string Name;
  std::vector<Step> Steps = {};
  std::vector<Literal> Literals = {};
  std::vector<Look> Looks = {};

  /// How a copy of the case begins, up to its opening brace.
  Stencil Head = {};
  /// It calls what `TestFile::Support` defines.
  bool NeedsSupport = false;
  /// Otherwise a copy stands before the case, which calls it.
  bool FollowsOriginal = false;
  /// Whole lines that a copy needs as the case does, such as `(void)state;` and
  /// `return 0;`.
  std::vector<std::string> Opening = {}, Closing = {};
  /// What makes the framework run a copy, if it does not find it itself.
  std::optional<Stencil> Registration = {};
  /// One level of the case's indentation.
  std::string Indent = {};
};

struct TestFile {
  SourceFile Source;
  /// `Input` is an absolute path.
  Compilation Command;
  std::vector<Scenario> Scenarios = {};
  std::vector<ValueView> Views = {};
  AssertionStyle Style = {};
  /// Code that only some scenarios need, and where it goes.
  TextEdit Support = {};
  /// The file defines these functions, which Unity calls around each case.
  bool HasSetUp = false, HasTearDown = false;
  /// The headers that new assertions may need, and that the file lacks.
  bool LacksAssert = false, LacksStrcmp = false;

  bool needsAssertHeader() const {
    return LacksAssert && Style.Any == AssertionStyle().Any;
  }
  const Observable &observable(const Scenario &In, ObservationId Id) const {
    return Views[In.Looks[lookOf(Id)].View]
        .Observables[Id % ValueView::MostObservables];
  }
};

/// \p Path with \p Subject for each `@`.
std::string withSubject(llvm::StringRef Path, llvm::StringRef Subject);

} // namespace fep

#endif
