#include "exchange/RunnerSelection.h"

#include "exchange/MatrixInput.h"
#include "support/Error.h"
#include "support/Text.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Regex.h"
#include <fmt/core.h>

namespace fep {

using Names = llvm::SetVector<llvm::StringRef>;

/// What follows \p Start in the last of \p Words that has it, or "".
static llvm::StringRef after(llvm::StringRef Start,
                             llvm::ArrayRef<std::string> Words) {
  for (llvm::StringRef Word : llvm::reverse(Words))
    if (Word.consume_front(Start))
      return Word;
  return "";
}

/// Empty unless \p T is one case of GoogleTest.
static llvm::StringRef googleName(const Test &T) {
  const llvm::StringRef Filter = after("--gtest_filter=", T.Arguments);
  if (T.CaseOf && !Filter.empty())
    return Filter;
  return after(GoogleTestVariable, T.Command.Environment);
}

/// Without the `#2` that tells it from an earlier test of its name.
static llvm::StringRef ownName(const Test &T, const TestNames &All) {
  const auto [Name, Number] = llvm::StringRef(T.Name).rsplit('#');
  const bool IsRepeat = !Number.empty() &&
                        llvm::all_of(Number, llvm::isDigit) &&
                        All.contains(Name);
  return IsRepeat ? Name : llvm::StringRef(T.Name);
}

static bool canRun(Runner For, const Test &T, const Results &Run) {
  switch (For) {
  case Runner::List:
    return true;
  case Runner::Pool:
    return T.isFromPool() && !T.Line.empty();
  case Runner::CTest:
    return !T.CaseOf && Run.From.Built.System == "cmake";
  case Runner::Meson:
    return !T.CaseOf && Run.From.Built.System == "meson";
  case Runner::GoogleTest:
    return !googleName(T).empty();
  }
  llvm_unreachable("every runner is above");
}

llvm::Expected<llvm::BitVector> selectable(Runner For, const Results &Run) {
  llvm::BitVector Tests;
  for (const Test &T : Run.Tests)
    Tests.push_back(canRun(For, T, Run));
  if (Tests.any())
    return Tests;
  std::vector<std::string> Others;
  for (const auto [Index, Name] : llvm::enumerate(RunnerNames))
    if (llvm::any_of(Run.Tests, [&, Other = Runner(Index)](const Test &T) {
          return canRun(Other, T, Run);
        }))
      Others.push_back(fmt::format("--as {}", Name));
  return badInput(fmt::format("these results have no tests for --as {}",
                              RunnerNames[static_cast<size_t>(For)]),
                  {"give " + llvm::join(Others, " or ")});
}

static std::string ctestPattern(const Results &Run,
                                llvm::ArrayRef<unsigned> Tests) {
  const TestNames All(Run.Tests);
  Names Wanted;
  for (const unsigned Index : Tests) {
    // CTest adds a test's fixtures, but not what it DEPENDS on.
    const Test &T = Run.Tests[Index];
    for (const llvm::StringRef Name :
         llvm::split(after(EarlierTestsVariable, T.Command.Environment), '\n'))
      if (!Name.empty())
        Wanted.insert(Name);
    Wanted.insert(ownName(T, All));
  }
  return "^(" + llvm::join(llvm::map_range(Wanted, llvm::Regex::escape), "|") +
         ")$";
}

/// One word a line, for `xargs`.
static std::string mesonWords(const Results &Run,
                              llvm::ArrayRef<unsigned> Tests) {
  const TestNames All(Run.Tests);
  Names Wanted;
  for (const unsigned Index : Tests)
    Wanted.insert(ownName(Run.Tests[Index], All));
  std::string Text;
  // What comes before the first colon would be read as a subproject.
  for (const llvm::StringRef Name : Wanted)
    Text += shellWord((Name.contains(':') || Name.starts_with("-") ? ":" : "") +
                      Name.str()) +
            '\n';
  return Text;
}

static std::string googleFilter(const Results &Run,
                                llvm::ArrayRef<unsigned> Tests) {
  Names Wanted;
  for (const unsigned Index : Tests)
    Wanted.insert(googleName(Run.Tests[Index]));
  return Wanted.empty() ? "-*" : llvm::join(Wanted, ":");
}

/// CMake compiles a pattern to at most 64 KB, with a node for each name and two
/// for each escape.
static bool fitsCMake(llvm::StringRef Pattern) {
  constexpr size_t Room = 65'500, PerName = 6, PerEscape = 8;
  return Pattern.size() + PerName * Pattern.count('|') +
             PerEscape * Pattern.count('\\') <
         Room;
}

llvm::Expected<std::string> selectionText(Runner For, const Results &Run,
                                          llvm::ArrayRef<unsigned> Tests) {
  if (For == Runner::CTest || For == Runner::GoogleTest) {
    constexpr size_t LongestWordOnLinux = 131'000;
    const std::string Word = For == Runner::CTest ? ctestPattern(Run, Tests)
                                                  : googleFilter(Run, Tests);
    if (For == Runner::CTest ? fitsCMake(Word)
                             : Word.size() < LongestWordOnLinux)
      return Word + '\n';
    return badInput(fmt::format("the names of {} are too long for their runner",
                                counted(Tests.size(), "test")),
                    {"ask for fewer tests, or for --as list"});
  }
  if (For == Runner::Meson)
    return mesonWords(Run, Tests);
  std::string Text;
  for (const unsigned Index : Tests)
    Text +=
        Run.Tests[Index].*(For == Runner::Pool ? &Test::Line : &Test::Name) +
        '\n';
  return Text;
}

} // namespace fep
