#include "report/text/FaultsReport.h"

#include "report/text/NextSteps.h"
#include "support/Error.h"
#include "support/Table.h"
#include "support/Text.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include <fmt/core.h>

namespace fep {

static llvm::StringRef versionStatus(const TriedVersion &V) {
  if (V.BuildError)
    return "not-built";
  if (V.Files.Changed.empty())
    return "unchanged";
  return llvm::any_of(V.Verdicts, isKill) ? "revealed" : "not-revealed";
}

static std::vector<std::string> versionsThatAre(llvm::StringRef Status,
                                                const Revelation &Found) {
  std::vector<std::string> Names;
  for (const TriedVersion &V : Found.Versions)
    if (versionStatus(V) == Status)
      Names.push_back(V.Name);
  return Names;
}

static std::vector<std::string> revealers(const Results &Run,
                                          const TriedVersion &V) {
  std::vector<std::string> Names;
  for (const auto &[T, Cell] : llvm::zip_equal(Run.Tests, V.Verdicts))
    if (isKill(Cell))
      Names.push_back(T.Name);
  return Names;
}

static std::vector<std::string> changedPaths(const TriedVersion &V) {
  std::vector<std::string> Paths;
  for (const SourceFile &File : V.Files.Changed)
    Paths.push_back(File.Path);
  return Paths;
}

static std::vector<std::string> unstableNames(const Results &Run,
                                              const Revelation &Found) {
  std::vector<std::string> Names;
  for (const size_t Test : Found.Unstable)
    Names.push_back(Run.Tests[Test].Name);
  return Names;
}

static void warnOfWhatIsLeftOut(const Results &Run, const VersionFolder &Listed,
                                const Revelation &Found) {
  constexpr size_t Most = 6;
  if (!Listed.LooseFiles.empty())
    warn("only folders are versions, so this leaves out " +
         someOf(Listed.LooseFiles, Most));
  std::vector<std::string> Unmatched;
  for (const TriedVersion &V : Found.Versions)
    for (const std::string &Name : V.Files.Unmatched)
      Unmatched.push_back(V.Name + "/" + Name);
  if (!Unmatched.empty())
    warn("the program has no source to replace with " + someOf(Unmatched, 3),
         {"name a changed file as the program does; a new one counts only "
          "where the build takes it in"});
  for (const TriedVersion &V : Found.Versions)
    if (V.BuildError)
      warn(fmt::format("version '{}' does not build, and is not stored",
                       printable(V.Name)),
           {printable(*V.BuildError)});
  if (!Found.Unstable.empty())
    warn(fmt::format("{} cannot reveal a fault, since the stand-alone original "
                     "does not give the stored result: {}",
                     counted(Found.Unstable.size(), "test"),
                     someOf(unstableNames(Run, Found), Most)),
         {"the usual causes are a changed input and undefined behaviour"});
}

llvm::Error reviewVersions(const Results &Run, const VersionFolder &Listed,
                           const Revelation &Found) {
  warnOfWhatIsLeftOut(Run, Listed, Found);
  if (!versionsThatAre("revealed", Found).empty() ||
      !versionsThatAre("not-revealed", Found).empty())
    return llvm::Error::success();
  if (!versionsThatAre("not-built", Found).empty())
    return broken("no changed version builds",
                  {"mend them, or give their libraries after '--'"});
  return badInput("no version changes the program",
                  {"put each version's changed files in its folder, under the "
                   "names that the program gives them"});
}

/// By the names of the versions that were built.
using Interferences = std::map<std::string, Interference>;

static Table versionTable(const Revelation &Found, const Interferences &Mixed) {
  std::vector<std::string> Columns = {
      "name", "status", "tests", "different", "crashed", "timed_out", "error"};
  if (!Mixed.empty())
    Columns.insert(Columns.end(), {"reveal_parts", "masked", "only_whole"});
  Table Listing(Columns);
  for (const TriedVersion &V : Found.Versions) {
    Value::List Row = {V.Name,
                       versionStatus(V),
                       llvm::count_if(V.Verdicts, isKill),
                       llvm::count(V.Verdicts, Verdict::Different),
                       llvm::count(V.Verdicts, Verdict::Crashed),
                       llvm::count(V.Verdicts, Verdict::TimedOut),
                       V.BuildError};
    if (const auto Own = Mixed.find(V.Name); Own != Mixed.end())
      Row.insert(Row.end(), {Own->second.OfParts, Own->second.Masked,
                             Own->second.OnlyWhole});
    Row.resize(Columns.size());
    Listing.add(std::move(Row));
  }
  return Listing;
}

static void printInterference(const Interferences &Mixed) {
  Interference Sum;
  for (const Interference &Each : llvm::make_second_range(Mixed))
    Sum = {Sum.OfParts + Each.OfParts, Sum.Masked + Each.Masked,
           Sum.OnlyWhole + Each.OnlyWhole};
  llvm::outs() << fmt::format("Masked: in {} of {} a test reveals one of a "
                              "version's faults alone, but not the version.\n"
                              "The reverse: in {} it reveals the version, and "
                              "none of its faults alone.\n",
                              grouped(Sum.Masked), counted(Sum.OfParts, "cell"),
                              counted(Sum.OnlyWhole, "cell"));
}

static void printFaultsText(const Results &Run, const Revelation &Found,
                            const Interferences &Mixed,
                            const std::string &Store) {
  llvm::raw_ostream &OS = llvm::outs();
  std::vector<std::vector<std::string>> Lines = {
      {"fault", "changes", "tests", "revealed by"}};
  for (const TriedVersion &V : Found.Versions)
    if (const auto Names = revealers(Run, V); !Names.empty())
      Lines.push_back({V.Name, someOf(changedPaths(V), 2),
                       grouped(Names.size()), someOf(Names, 3)});
  if (Lines.size() > 1) {
    printAligned(OS, Lines, {false, false, true, false});
    OS << '\n';
  }
  OS << fmt::format("Revealed: {} of {}, with {}.\n", grouped(Lines.size() - 1),
                    counted(Found.Versions.size(), "version"),
                    counted(Found.Tests.size(), "test"));
  for (const auto &[Status, Label] :
       {std::pair("not-revealed", "Revealed by no test"),
        std::pair("unchanged", "The same as the original"),
        std::pair("not-built", "Not built")})
    if (const auto Names = versionsThatAre(Status, Found); !Names.empty())
      OS << Label << ": " << printable(llvm::join(Names, ", ")) << '\n';
  if (!Mixed.empty())
    printInterference(Mixed);
  NextSteps Next(Store);
  Next.suggest("score --suite FILE", "the faults that a suite reveals");
  Next.suggest("export faults", "the whole matrix");
  Next.print(OS);
}

static Record faultsRecord(const Results &Run, const VersionFolder &Listed,
                           const Revelation &Found,
                           const Interferences &Mixed) {
  const Table Listing = versionTable(Found, Mixed);
  Value::List Faults;
  for (const auto &[Index, V] : llvm::enumerate(Found.Versions)) {
    Record Fields = Listing.record(Index);
    Fields.insert(Fields.end(), {{"files", changedPaths(V)},
                                 {"unmatched_files", V.Files.Unmatched},
                                 {"revealed_by", revealers(Run, V)}});
    Faults.emplace_back(Fields);
  }
  return {{"tests", Found.Tests.size()},
          {"revealed", versionsThatAre("revealed", Found).size()},
          {"faults", Faults},
          {"unstable_tests", unstableNames(Run, Found)},
          {"stray_files", Listed.LooseFiles}};
}

void printFaults(const Results &Run, const VersionFolder &Listed,
                 const Revelation &Found, llvm::ArrayRef<MadeVersion> Combined,
                 const std::string &Store, Format As) {
  Interferences Mixed;
  for (const TriedVersion &V : Found.Versions)
    if (const auto *Own =
            std::ranges::find(Combined, V.Name, &MadeVersion::Name);
        Own != Combined.end() && !V.BuildError)
      Mixed[V.Name] = interferenceOf(*Own, V, Found.Tests);
  if (As == Format::Text)
    printFaultsText(Run, Found, Mixed, Store);
  else if (As == Format::Csv)
    versionTable(Found, Mixed).printCsv(llvm::outs());
  else
    printJson(llvm::outs(), faultsRecord(Run, Listed, Found, Mixed));
}

} // namespace fep
