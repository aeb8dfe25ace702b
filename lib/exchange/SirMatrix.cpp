#include "exchange/SirMatrix.h"

#include "support/Error.h"
#include "support/Text.h"
#include <fmt/core.h>
#include <map>

namespace fep {

namespace {

/// Tests and versions come in any order: SIR has `v10` before `v2`.
class SirReader {
public:
  llvm::Error take(FileLine At, llvm::StringRef Line);
  llvm::Expected<LoadedMatrix> finish(const std::string &Path) const;

private:
  struct Block {
    size_t Line = 0;
    /// By the version's number.
    std::map<size_t, bool> Cells;
  };

  llvm::Error takeCell(FileLine At, llvm::StringRef Line);

  size_t Versions = 0, Tests = 0;
  std::vector<std::string> Commands;
  /// By the test's number.
  std::map<size_t, Block> Blocks;
  Block *Current = nullptr;
  /// The version whose cell comes next.
  std::optional<size_t> Version;
};

} // namespace

static llvm::Error unexpected(FileLine At, llvm::StringRef Line,
                              const std::string &Wanted) {
  return At.error(
      fmt::format("expected {}, and found '{}'", Wanted, clipped(Line, 40)),
      "give a fault matrix as SIR's tools write it");
}

static llvm::Error takeCount(FileLine At, llvm::StringRef Line, size_t &Count,
                             const std::string &Word) {
  llvm::StringRef Rest = Line;
  if (Rest.consumeInteger(10, Count) || Count == 0)
    return unexpected(At, Line, "'N " + Word + "'");
  return llvm::Error::success();
}

/// The N of `<Prefix>N:`.
static std::optional<size_t> label(llvm::StringRef Line,
                                   llvm::StringRef Prefix) {
  size_t Number = 0;
  if (!Line.consume_front(Prefix) || !Line.consume_back(":") ||
      Line.trim().getAsInteger(10, Number))
    return std::nullopt;
  return Number;
}

llvm::Error SirReader::take(FileLine At, llvm::StringRef Line) {
  Line = Line.trim();
  if (Commands.size() < Tests) {
    // The pools of Java subjects start with settings, which are no tests.
    if (!Line.starts_with("CLASSPATH") && !Line.starts_with("setenv"))
      Commands.push_back(Line.str());
    return llvm::Error::success();
  }
  if (Line.empty())
    return llvm::Error::success();
  if (Versions == 0)
    return takeCount(At, Line, Versions, "listversions");
  if (Tests == 0)
    return takeCount(At, Line, Tests, "listtests");
  if (Current && Current->Cells.size() < Versions)
    return takeCell(At, Line);
  const std::optional<size_t> Test = label(Line, "unitest");
  if (!Test || *Test >= Tests || Blocks.contains(*Test))
    return unexpected(At, Line,
                      fmt::format("'unitestN:' with a new N below {}", Tests));
  Current = &Blocks[*Test];
  Current->Line = At.Number;
  return llvm::Error::success();
}

llvm::Error SirReader::takeCell(FileLine At, llvm::StringRef Line) {
  if (Version) {
    if (Line != "0" && Line != "1")
      return unexpected(At, Line, "0 or 1");
    Current->Cells[*Version] = Line == "1";
    Version.reset();
    return llvm::Error::success();
  }
  Version = label(Line, "v");
  if (!Version || *Version == 0 || *Version > Versions ||
      Current->Cells.contains(*Version))
    return unexpected(At, Line,
                      fmt::format("'vN:' with a new N from 1 to {}", Versions));
  return llvm::Error::success();
}

llvm::Expected<LoadedMatrix> SirReader::finish(const std::string &Path) const {
  if (!Current || Blocks.size() < Tests || Current->Cells.size() < Versions)
    return badInput(fmt::format("'{}' is cut short", Path),
                    {"give the whole fault matrix"});
  LoadedMatrix Read = {Path};
  for (size_t Number = 1; Number <= Versions; ++Number)
    Read.Columns.push_back(fmt::format("v{}", Number));
  for (const auto &[Test, Own] : Blocks) {
    llvm::BitVector Bits;
    for (const auto &Cell : Own.Cells)
      Bits.push_back(Cell.second);
    Read.add({fmt::format("t{}", Test + 1), Own.Line, Commands[Test]}, Bits);
  }
  return Read;
}

llvm::Expected<LoadedMatrix> readSirMatrix(const std::string &Path) {
  SirReader Reader;
  if (llvm::Error E = forEachLine(Path, [&](FileLine At, llvm::StringRef Line) {
        return Reader.take(At, Line);
      }))
    return E;
  return Reader.finish(Path);
}

} // namespace fep
