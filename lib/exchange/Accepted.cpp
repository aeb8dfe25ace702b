#include "exchange/Accepted.h"

#include "exchange/Lines.h"
#include "exchange/Marks.h"
#include "report/Text.h"
#include "support/Files.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include <fmt/core.h>

namespace fep {

static constexpr std::array WeakStatuses = {Status::Uncovered,
                                            Status::Unobserved, Status::Short};

llvm::Expected<Accepted> Accepted::read(const std::string &Path) {
  Accepted File;
  const auto OnLine = [&](FileLine At, llvm::StringRef Line) -> llvm::Error {
    Line = Line.trim();
    if (isConflictMarker(Line))
      return At.error("a merge conflict is not resolved",
                      "to accept the findings of both sides, delete the lines "
                      "that start with <<<<<<<, ======= and >>>>>>>");
    if (Line.contains('\r'))
      return At.error("a line ends in a carriage return alone",
                      "save the file with LF or CRLF line ends");
    if (Line.empty() || Line.starts_with("#"))
      return llvm::Error::success();
    const auto [Key, Rest] = llvm::getToken(Line);
    const auto [Word, Text] = llvm::getToken(Rest);
    const auto *State = llvm::find_if(WeakStatuses, [&](Status S) {
      return Word.equals_insensitive(name(S));
    });
    if (!isMarkId(Key) || State == WeakStatuses.end())
      return At.error(
          fmt::format("'{}' is no accepted finding", clipped(Line, 40)),
          "a line starts with a statement's key, and then uncovered, "
          "unobserved or short; --update-baseline writes such a file");
    Entry &Own =
        File.ByKey.try_emplace(Key.lower(), Entry{*State, Text.trim().str()})
            .first->second;
    Own.State = std::min(Own.State, *State);
    return llvm::Error::success();
  };
  if (llvm::Error E = forEachLine(Path, OnLine))
    return E;
  return File;
}

llvm::Error Accepted::write(const std::string &Path) const {
  return replaceFile(Path, [&](llvm::raw_ostream &OS) {
    OS << "# Accepted findings, for version control. See 'fep check --help'.\n";
    for (const auto &[Key, Own] : ByKey)
      OS << llvm::StringRef(
                fmt::format("{} {} {}", Key, name(Own.State).str(), Own.Text))
                .rtrim()
         << '\n';
    return llvm::Error::success();
  });
}

std::vector<Finding> Accepted::newAmong(const Reported &From) const {
  std::vector<Finding> New;
  for (const Finding &Found : From.Findings)
    if (const auto Own =
            ByKey.find(From.Subject.statements()[Found.Statement].Key);
        Own == ByKey.end() ||
        From.Estimates[Found.Statement].State < Own->second.State)
      New.push_back(Found);
  return New;
}

/// Part of a run cannot show that.
std::vector<std::string> Accepted::gone(const Reported &From) const {
  if (!From.Run.Complete || From.Run.From.isOfDiff())
    return {};
  llvm::StringSet<> Kept;
  for (const Finding &Found : From.Findings)
    Kept.insert(From.Subject.statements()[Found.Statement].Key);
  // Nor can a run that has left out a statement's mutants.
  for (const auto &[Statement, E] :
       llvm::zip_equal(From.Subject.statements(), From.Estimates))
    if (const auto Own = ByKey.find(Statement.Key);
        Own != ByKey.end() && E.State == Status::NoMutants &&
        Own->second.State != Status::Uncovered)
      Kept.insert(Statement.Key);
  std::vector<std::string> Keys;
  for (const std::string &Key : llvm::make_first_range(ByKey))
    if (!Kept.contains(Key))
      Keys.push_back(Key);
  return Keys;
}

size_t Accepted::countGone(const Reported &From) const {
  return gone(From).size();
}

void Accepted::update(const Reported &From) {
  for (const std::string &Key : gone(From))
    ByKey.erase(Key);
  const bool IsWhole = From.Run.Complete && !From.Run.From.isOfDiff();
  for (const Finding &Found : IsWhole ? From.Findings : newAmong(From)) {
    const Component &Statement = From.Subject.statements()[Found.Statement];
    ByKey[Statement.Key] = {From.Estimates[Found.Statement].State,
                            fmt::format("{}: {}: {}",
                                        printable(Statement.Where.File),
                                        printable(Statement.Function),
                                        clipped(Statement.Text, 60))};
  }
}

} // namespace fep
