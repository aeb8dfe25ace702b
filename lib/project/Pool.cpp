#include "project/Pool.h"

#include "support/Error.h"
#include "support/Text.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/ConvertUTF.h"
#include "llvm/Support/Errno.h"
#include <fmt/core.h>
#include <fstream>

namespace fep {
namespace {

constexpr llvm::StringLiteral Blanks = " \t";
constexpr llvm::StringLiteral Operators = "<>|&;()";

llvm::Error tooLarge(llvm::StringRef Path, const std::string &Limit) {
  return badInput(
      fmt::format("the pool '{}' is past the limit of {}", Path.str(), Limit),
      {"if this file is the program's input, write a pool with the line '< " +
           printable(shellWord(Path.str())) + "'",
       "if it is a pool, give a part of it; 'shuf -n 100000' draws one"});
}

class LineParser {
public:
  LineParser(llvm::StringRef Path, unsigned Number, llvm::StringRef Line)
      : Path(Path), Number(Number), Line(Line), Rest(Line) {}

  /// Skips blanks. False at the end of the line or at a comment.
  bool hasMore() {
    Rest = Rest.ltrim(Blanks);
    return !Rest.empty() && Rest.front() != '#';
  }

  /// False for a blank line or a comment. A file with CR line ends must not
  /// pass for one long comment.
  bool holdsTest() { return hasMore() || Line.contains('\r'); }

  /// \p WordsLeft is how many more arguments the pool may have.
  llvm::Expected<Test> parse(size_t &WordsLeft) {
    if (const size_t BadByte = Line.find_first_of({"\0\r", 2});
        BadByte != llvm::StringRef::npos)
      return fail(Line[BadByte] ? "carriage return inside a line"
                                : "NUL byte in a pool",
                  "save the pool as UTF-8 text, with LF or CRLF line ends");
    Test Result{fmt::format("t{}", Number), Line.str(), {}, {}};
    while (hasMore()) {
      llvm::Error Problem = Rest.consume_front("<") || Rest.consume_front("0<")
                                ? readInput(Result)
                                : readWord(Result.Arguments.emplace_back());
      if (Problem)
        return Problem;
      if (Result.Arguments.size() > WordsLeft)
        return tooLarge(Path, counted(MostPoolArguments, "argument"));
    }
    WordsLeft -= Result.Arguments.size();
    return Result;
  }

private:
  llvm::Error fail(const std::string &Cause, const std::string &Remedy) const {
    return badInput(fmt::format("{}:{}: {}", Path.str(), Number, Cause),
                    {Remedy});
  }

  llvm::Error unsupported(llvm::StringRef Operator) const {
    return fail(
        fmt::format("a pool has no shell operator '{}'", Operator.str()),
        "a line holds the program's arguments and optionally '< FILE'; quote "
        "what is part of an argument");
  }

  llvm::Error readInput(Test &Result) {
    if (Rest.starts_with("<"))
      return unsupported("<<");
    if (!hasMore())
      return fail("'<' is not followed by a file",
                  "name the file to read, or quote the '<'");
    if (Result.Input)
      return fail("a test has one standard input, but this line gives two",
                  "keep one '< FILE'");
    return readWord(Result.Input.emplace());
  }

  llvm::Error readWord(std::string &Word) {
    // To a shell, `2<file` is not an argument: it redirects another descriptor.
    const llvm::StringRef Digit = Rest.take_front(2);
    if (llvm::isDigit(Digit.front()) && Digit.ends_with("<"))
      return unsupported(Digit);
    if (Operators.contains(Rest.front()))
      return unsupported(Rest.take_front());

    while (!Rest.empty() && !Blanks.contains(Rest.front()) &&
           !Operators.contains(Rest.front())) {
      const char Next = take();
      if (Next == '\'' || Next == '"') {
        if (llvm::Error Problem = readQuoted(Next, Word))
          return Problem;
      } else if (Next != '\\') {
        Word += Next;
      } else if (Rest.empty()) {
        return fail("the line ends in a backslash",
                    "a test takes one line; write \\\\ for a backslash");
      } else {
        Word += take();
      }
    }
    return llvm::Error::success();
  }

  llvm::Error readQuoted(char Quote, std::string &Word) {
    const size_t Column = Line.size() - Rest.size();
    while (!Rest.empty()) {
      const char Next = take();
      if (Next == Quote)
        return llvm::Error::success();
      const bool Escapes =
          Quote == '"' && Next == '\\' && Rest.find_first_of("\"\\$`") == 0;
      Word += Escapes ? take() : Next;
    }
    return fail(fmt::format("unclosed quote ({} in column {})", Quote, Column),
                fmt::format("close it on the same line, or write \\{} for the "
                            "character itself",
                            Quote));
  }

  char take() {
    const char First = Rest.front();
    Rest = Rest.drop_front();
    return First;
  }

  llvm::StringRef Path;
  unsigned Number;
  llvm::StringRef Line;
  llvm::StringRef Rest;
};

} // namespace

llvm::Expected<std::vector<Test>> parsePool(llvm::StringRef Text,
                                            llvm::StringRef Path) {
  if (llvm::hasUTF16ByteOrderMark({Text.data(), Text.size()}))
    return badInput(fmt::format("the pool '{}' is UTF-16 text", Path.str()),
                    {"save it as UTF-8"});
  Text.consume_front("\xEF\xBB\xBF");

  // A test takes far more memory than its line, so they are counted first.
  const auto Lines = llvm::split(Text, '\n');
  size_t Count = 0;
  for (const llvm::StringRef Line : Lines)
    if (LineParser(Path, 0, Line.rtrim('\r')).holdsTest() &&
        ++Count > MostPoolTests)
      return tooLarge(Path, counted(MostPoolTests, "test"));

  std::vector<Test> Tests;
  Tests.reserve(Count);
  unsigned Number = 0;
  size_t WordsLeft = MostPoolArguments;
  for (const llvm::StringRef Line : Lines) {
    LineParser Parser(Path, ++Number, Line.rtrim('\r'));
    if (!Parser.holdsTest())
      continue;
    llvm::Expected<Test> Parsed = Parser.parse(WordsLeft);
    if (!Parsed)
      return Parsed.takeError();
    Tests.push_back(std::move(*Parsed));
  }
  if (Tests.empty())
    return badInput(fmt::format("the pool '{}' has no tests", Path.str()),
                    {"write one test a line: the program's arguments, and "
                     "optionally '< FILE'",
                     "for a test with no arguments, write '< /dev/null'"});
  return Tests;
}

llvm::Expected<std::vector<Test>> readPool(llvm::StringRef Path) {
  // A pipe has no size to ask for, and may never end.
  std::ifstream File(Path.str(), std::ios::binary);
  std::string Text, Block(size_t{1} << 16, 0);
  while (File.read(Block.data(), std::ssize(Block)).gcount() > 0) {
    if (Text.size() + File.gcount() > MostPoolMegabytes << 20)
      return tooLarge(Path, fmt::format("{} MB", MostPoolMegabytes));
    Text.append(Block, 0, File.gcount());
  }
  if (!File.eof())
    return badInput(fmt::format("cannot read the pool '{}': {}", Path.str(),
                                llvm::sys::StrError()),
                    {"give --tests a file with one test a line"});
  return parsePool(Text, Path);
}

} // namespace fep
