#include "exchange/MutantTable.h"

#include "exchange/TestTable.h"
#include "support/Error.h"
#include "support/Text.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringMap.h"
#include <fmt/core.h>
#include <map>

namespace fep {

using Fields = llvm::ArrayRef<std::string>;

Location placeIn(llvm::StringRef Id) {
  auto [File, Rest] = Id.split(':');
  Location Where = {File.str()};
  if (Rest.consumeInteger(10, Where.Line))
    return {};
  if (Rest.consume_front(":"))
    Rest.consumeInteger(10, Where.Column);
  return Where;
}

/// \p Owners has an id or "" for each mutant. An id that no statement has
/// stands for the first statement on the line that it names.
static void assignOwners(llvm::ArrayRef<std::string> Owners, Program &Subject,
                         const std::string &Path) {
  std::vector<Component> &All = Subject.Components[ComponentKind::Statement];
  const bool MakesStatements = All.empty();
  llvm::StringMap<unsigned> ById;
  std::map<std::pair<std::string, unsigned>, unsigned> ByLine;
  for (const auto &[Index, S] : llvm::enumerate(All)) {
    ById[S.Id] = Index;
    if (S.Where.Line != 0)
      ByLine.try_emplace({S.Where.File, S.Where.Line}, Index);
  }
  std::vector<std::string> Astray;
  for (auto [M, Owner] : llvm::zip_equal(Subject.Mutants, Owners)) {
    if (Owner.empty())
      continue;
    const Location Where = placeIn(Owner);
    if (MakesStatements && ById.try_emplace(Owner, All.size()).second)
      All.push_back({Owner, "", Where, M.Function, ""});
    if (const auto Same = ById.find(Owner); Same != ById.end())
      M.Owner = Same->second;
    else if (const auto Near = ByLine.find({Where.File, Where.Line});
             Near != ByLine.end())
      M.Owner = Near->second;
    else
      Astray.push_back(M.Id + " at " + Owner);
  }
  if (!Astray.empty())
    warn(fmt::format("'{}' puts {} where the coverage has no statement: {}",
                     Path, counted(Astray.size(), "mutant"), someOf(Astray, 2)),
         {"they count in scores, and in no FEP; spell paths alike in both"});
}

/// \p Cell gives a column of its row, or "" if the table has no such column.
static llvm::Error
describe(Mutant &M, FileLine At,
         llvm::function_ref<std::string(llvm::StringRef)> Cell) {
  M.Where.File = Cell("file");
  for (const auto &[Name, Number] :
       {std::pair("line", &M.Where.Line), std::pair("column", &M.Where.Column)})
    if (const std::string Text = Cell(Name);
        !Text.empty() && llvm::StringRef(Text).getAsInteger(10, *Number))
      return At.error(fmt::format("'{}' is not a {}", printable(Text), Name),
                      "give a whole number");
  M.Operator = Cell("operator");
  M.Function = Cell("function");
  M.Original = Cell("original");
  M.Replacement = Cell("replacement");
  return llvm::Error::success();
}

llvm::Error readMutantTable(const std::string &Path, Results &Run) {
  std::vector<Mutant> &Mutants = Run.Subject.Mutants;
  llvm::StringMap<size_t> Unread, Columns;
  for (const auto &[Index, M] : llvm::enumerate(Mutants))
    Unread[M.Id] = Index;
  std::vector<std::string> Owners(Mutants.size());

  const auto OnHeader = [&](FileLine At, Fields Header) -> llvm::Error {
    for (const auto &[Index, Name] : llvm::enumerate(Header))
      Columns.try_emplace(llvm::StringRef(Name).lower(), Index);
    if (Columns.contains("owner") ||
        (Columns.contains("file") && Columns.contains("line")))
      return llvm::Error::success();
    return At.error("the header does not say where the mutants are",
                    "give it the column 'owner', or 'file' and 'line'");
  };
  const auto OnRow = [&](FileLine At, Fields Row) -> llvm::Error {
    const auto Cell = [&](llvm::StringRef Name) {
      return Columns.contains(Name) ? Row[Columns.at(Name)] : "";
    };
    const auto Own = Unread.find(Row.front());
    if (Own == Unread.end())
      return llvm::Error::success();
    const size_t Index = Own->second;
    Unread.erase(Own);
    Mutant &M = Mutants[Index];
    if (llvm::Error E = describe(M, At, Cell))
      return E;
    Owners[Index] = Columns.contains("owner") || M.Where.Line == 0
                        ? Cell("owner")
                        : fmt::format("{}:{}:0", M.Where.File, M.Where.Line);
    if (Cell("equivalent_by") == "compiler")
      Run.Compared.Twins.push_back({Index, std::nullopt});
    return llvm::Error::success();
  };
  if (llvm::Error E = readKeyedTable(Path, {"id", "mutant"}, OnHeader, OnRow))
    return E;
  for (const Mutant &M : Mutants)
    if (Unread.contains(M.Id))
      return badInput(
          fmt::format("'{}' has no row for mutant '{}'", Path, printable(M.Id)),
          {"give it one for each column of the kill matrix"});
  std::ranges::sort(Run.Compared.Twins, {}, &Twin::Mutant);
  assignOwners(Owners, Run.Subject, Path);
  return llvm::Error::success();
}

} // namespace fep
