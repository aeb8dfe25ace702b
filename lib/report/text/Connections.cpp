#include "report/text/Connections.h"

#include "support/Error.h"
#include "support/Table.h"
#include "support/Text.h"
#include "llvm/ADT/StringExtras.h"
#include <fmt/core.h>

namespace fep {
namespace {

/// The mutants of one call, without the equivalent ones and those that were not
/// run.
struct CallCounts {
  /// By `Connection::Part`.
  std::map<unsigned, Score> Parts;
  bool IsReached = false;

  Score sum(unsigned First, unsigned Last) const {
    Score Whole;
    for (const auto &[Part, Own] :
         llvm::make_range(Parts.lower_bound(First), Parts.upper_bound(Last)))
      Whole = {Whole.Total + Own.Total, Whole.Covered + Own.Covered};
    return Whole;
  }

  /// The parts of which no mutant is killed.
  std::string unchecked() const {
    std::vector<std::string> Names;
    for (const auto &[Part, Own] : Parts)
      if (Own.Covered == 0)
        Names.push_back(Part == Connection::Result ? "result"
                        : Part == Connection::InCallee
                            ? "callee"
                            : fmt::format("argument {}", Part));
    return IsReached ? llvm::join(Names, ", ") : "never called";
  }
};

using CallsByPlace = std::map<std::pair<std::string, Connection>, CallCounts>;

CallsByPlace callsOf(const ScoredRun &Data) {
  CallsByPlace Calls;
  for (const auto &[Index, M] : llvm::enumerate(Data.subject().Mutants)) {
    const Fate Own = Data.Counts.fate(Index);
    if (!M.Through || Own == Fate::Equivalent || Own == Fate::NotRun)
      continue;
    Connection Call = *M.Through;
    const unsigned Part = std::exchange(Call.Part, 0);
    CallCounts &Counts = Calls[{M.Where.File, Call}];
    ++Counts.Parts[Part].Total;
    Counts.Parts[Part].Covered += Own == Fate::Killed ? 1 : 0;
    Counts.IsReached |= isReached(Data.Counts.furthest(Index));
  }
  return Calls;
}

} // namespace

llvm::Error printConnections(const ScoredRun &Data, Format As) {
  const CallsByPlace Calls = callsOf(Data);
  if (Calls.empty())
    return badInput("these results have no mutants of interface operators",
                    {"repeat 'fep run' with --operators interface"});
  Table Listing({"file", "line", "column", "caller", "callee",
                 "arguments_killed", "arguments", "result_killed", "result",
                 "in_callee_killed", "in_callee", "unchecked"});
  std::vector<std::vector<std::string>> Lines = {{"call", "from", "to",
                                                  "arguments", "result",
                                                  "callee", "no test checks"}};
  for (const auto &[Place, Counts] : Calls) {
    const auto &[File, Call] = Place;
    Value::List Row = {File, Call.Line, Call.Column, Call.Caller, Call.Callee};
    Lines.push_back(
        {fmt::format("{}:{}:{}", printable(File), Call.Line, Call.Column),
         printable(Call.Caller), printable(Call.Callee)});
    for (const Score Each :
         {Counts.sum(1, Connection::InCallee - 1),
          Counts.sum(Connection::Result, Connection::Result),
          Counts.sum(Connection::InCallee, Connection::InCallee)}) {
      Row.insert(Row.end(), {Each.Covered, Each.Total});
      Lines.back().push_back(Each.Total == 0 ? "-"
                                             : grouped(Each.Covered) + "/" +
                                                   grouped(Each.Total));
    }
    Row.emplace_back(Lines.back().emplace_back(Counts.unchecked()));
    Listing.add(std::move(Row));
  }
  if (As != Format::Text) {
    Listing.print(llvm::outs(), As, "connections");
    return llvm::Error::success();
  }
  printAligned(llvm::outs(), Lines,
               {false, false, false, true, true, true, false});
  llvm::outs() << "\nEach figure is the killed mutants, out of those that a "
                  "test could kill.\n";
  return llvm::Error::success();
}

} // namespace fep
