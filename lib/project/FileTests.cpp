#include "project/FileTests.h"

#include "support/Error.h"
#include "support/Text.h"
#include "llvm/ADT/STLExtras.h"
#include <filesystem>
#include <glob.h>
#include <set>

namespace fep {

static size_t lengthOfPlaceholder(llvm::StringRef Text) {
  return Text.starts_with("{}") ? 2 : Text.starts_with("{.}") ? 3 : 0;
}

/// Whether a placeholder of \p Command stands where the shell would not read a
/// quoted name as plain text.
static bool quotesPlaceholder(llvm::StringRef Command) {
  char Quote = 0;
  for (size_t At = 0; At < Command.size(); ++At) {
    const char Next = Command[At];
    const bool Escapes = Next == '\\' && Quote != '\'';
    At += Escapes ? 1 : 0;
    if ((Quote || Escapes) && lengthOfPlaceholder(Command.substr(At)))
      return true;
    if (Next == Quote)
      Quote = 0;
    else if (!Quote && llvm::StringRef("'\"`").contains(Next))
      Quote = Next;
  }
  return false;
}

llvm::Error checkTable(const TestsOfFiles &Table) {
  const llvm::StringRef Command = Table.Command;
  const char *Example =
      R"(as in: command = "./parse {}" and files = "tests/*.json")";
  if (Command.empty() || Table.Files.empty())
    return badInput(Table.Place + ": [[tests]] needs 'command' and 'files'",
                    {Example});
  if (!Command.contains("{}") && !Command.contains("{.}"))
    return badInput(Table.Place +
                        ": 'command' must have {} in the place of the file",
                    {Example});
  if (quotesPlaceholder(Command))
    return badInput(Table.Place + ": {} must not stand within quotes",
                    {"fep quotes each file's name itself"});
  for (const std::string &Pattern : Table.Files)
    if (Pattern.starts_with("/"))
      return badInput(Table.Place + ": '" + printable(Pattern) +
                          "' must be relative to the checkout",
                      {Example});
  return llvm::Error::success();
}

std::string commandForFile(const TestsOfFiles &Table, std::string Path) {
  // A program would take such a name for an option.
  if (Path.starts_with("-"))
    Path.insert(0, "./");
  const std::string Stem = std::filesystem::path(Path).replace_extension();
  std::string Command;
  for (llvm::StringRef Rest = Table.Command; !Rest.empty();) {
    const size_t Length = lengthOfPlaceholder(Rest);
    Command += Length ? shellWord(Rest.starts_with("{}") ? Path : Stem)
                      : Rest.take_front().str();
    Rest = Rest.drop_front(std::max<size_t>(Length, 1));
  }
  return Command;
}

static std::set<std::string> filesMatching(const std::string &Pattern,
                                           const std::string &Checkout) {
  std::string Escaped;
  for (const char Each : Checkout)
    Escaped += Each == '/' ? std::string("/") : std::string{'\\', Each};
  glob_t Found = {};
  glob((Escaped + "/" + Pattern).c_str(), GLOB_NOSORT, nullptr, &Found);
  std::set<std::string> Paths;
  for (const char *Path : llvm::ArrayRef(Found.gl_pathv, Found.gl_pathc))
    if (std::error_code Dangling;
        std::filesystem::is_regular_file(Path, Dangling))
      Paths.emplace(llvm::StringRef(Path).substr(Checkout.size() + 1));
  globfree(&Found);
  return Paths;
}

llvm::Expected<Config> withFileTests(Config Settings,
                                     const std::string &Checkout) {
  for (const TestsOfFiles &Table : Settings.PerFile) {
    std::set<std::string> Paths;
    for (const std::string &Pattern : Table.Files) {
      std::set<std::string> Some = filesMatching(Pattern, Checkout);
      if (Some.empty())
        return badInput(
            Table.Place + ": no file matches '" + printable(Pattern) + "'",
            {"the pattern starts at the top of the checkout, and its * matches "
             "no slash; it cannot name files that the build makes"});
      Paths.merge(Some);
    }
    for (const std::string &Path : Paths)
      Settings.Test.push_back(commandForFile(Table, Path));
  }
  return Settings;
}

} // namespace fep
