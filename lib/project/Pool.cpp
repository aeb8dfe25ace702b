#include "project/Pool.h"

#include "support/Error.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/ConvertUTF.h"
#include "llvm/Support/MemoryBuffer.h"
#include <fmt/core.h>

namespace fep {
namespace {

constexpr llvm::StringLiteral Blanks = " \t";
constexpr llvm::StringLiteral Operators = "<>|&;()";

class LineParser {
public:
  LineParser(llvm::StringRef Path, unsigned Number, llvm::StringRef Line)
      : Path(Path), Number(Number), Line(Line), Rest(Line) {}

  /// Skips blanks. False at the end of the line or at a comment.
  bool hasMore() {
    Rest = Rest.ltrim(Blanks);
    return !Rest.empty() && Rest.front() != '#';
  }

  llvm::Expected<Test> parse() {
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
    }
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

  std::vector<Test> Tests;
  unsigned Number = 0;
  for (const llvm::StringRef Line : llvm::split(Text, '\n')) {
    LineParser Parser(Path, ++Number, Line.rtrim('\r'));
    // A file with CR line ends must not pass for one long comment.
    if (!Parser.hasMore() && !Line.rtrim('\r').contains('\r'))
      continue;
    llvm::Expected<Test> Parsed = Parser.parse();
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
  auto File = llvm::MemoryBuffer::getFile(Path);
  if (!File)
    return badInput(fmt::format("cannot read the pool '{}': {}", Path.str(),
                                File.getError().message()),
                    {"give --tests a file with one test a line"});
  return parsePool((*File)->getBuffer(), Path);
}

} // namespace fep
