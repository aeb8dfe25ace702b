#include "results/Marks.h"

#include "support/Error.h"
#include "support/Files.h"
#include "support/Lines.h"
#include "support/Text.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include <fmt/core.h>
#include <map>

namespace fep {

static constexpr llvm::StringRef HeaderEnd =
    ", for version control. See 'fep mark --help'.";

/// Starts the comment in which fep keeps a mark's whereabouts.
static constexpr llvm::StringRef PlaceSign = "# whereabouts ";

bool isMarkId(llvm::StringRef Id) {
  return Id.size() == 16 && llvm::all_of(Id, llvm::isHexDigit);
}

static llvm::Expected<Mark> parseMark(FileLine At, llvm::StringRef Line) {
  if (isConflictMarker(Line))
    return At.error("a merge conflict is not resolved",
                    "to keep the marks of both sides, delete the lines that "
                    "start with <<<<<<<, ======= and >>>>>>>");
  const auto [Id, Rest] = llvm::getToken(Line);
  const auto [Word, Reason] = llvm::getToken(Rest);
  const char *const Form = "write a mark as 'ID equivalent REASON' or 'KEY "
                           "infeasible REASON', and start a comment with #";
  if (!isMarkId(Id))
    return At.error(
        fmt::format("'{}' is not an id of 16 digits", clipped(Id, 40)), Form);
  if (Word.lower() != EquivalentWord && Word.lower() != InfeasibleWord)
    return At.error(
        Word.empty() ? "the id has no judgement after it"
                     : fmt::format("'{}' is no judgement", clipped(Word, 40)),
        Form);
  return Mark{Id.lower(), Reason.trim().str(), {}, Word.lower()};
}

/// A merge can leave two marks on one mutant. This joins them, and keeps the
/// reasons and comments of both.
static void absorb(Mark &Kept, Mark Other) {
  if (!Kept.Place.isKnown())
    Kept.Place = Other.Place;
  for (std::string &Comment : Other.Comments)
    if (!llvm::is_contained(Kept.Comments, Comment))
      Kept.Comments.push_back(std::move(Comment));
  if (!llvm::StringRef(Kept.Reason).contains(Other.Reason))
    Kept.Reason += (Kept.Reason.empty() ? "" : "; ") + Other.Reason;
}

llvm::Expected<MarksFile> MarksFile::read(const std::string &Path) {
  MarksFile File;
  if (!llvm::sys::fs::exists(Path))
    return File;
  std::multimap<std::string, Mark> ById;
  Whereabouts Place;
  const auto OnLine = [&](FileLine At, llvm::StringRef Line) -> llvm::Error {
    Line = Line.trim();
    // Otherwise a first comment would swallow the whole file.
    if (Line.contains('\r'))
      return At.error("a line ends in a carriage return alone",
                      "save the file with LF or CRLF line ends");
    if (Line.empty() ||
        (Line.starts_with("# Judgements") && Line.ends_with(HeaderEnd)))
      return llvm::Error::success();
    if (llvm::StringRef Word = Line; Word.consume_front(PlaceSign))
      if (const std::optional<Whereabouts> Read =
              Whereabouts::parse(Word.trim())) {
        Place = *Read;
        return llvm::Error::success();
      }
    if (Line.starts_with("#")) {
      File.Tail.push_back(Line.str());
      return llvm::Error::success();
    }
    llvm::Expected<Mark> Parsed = parseMark(At, Line);
    if (!Parsed)
      return Parsed.takeError();
    Parsed->Comments = std::exchange(File.Tail, {});
    Parsed->Place = std::exchange(Place, {});
    // An id may have passed to an identical statement, which has a mark too.
    for (Mark &Known : llvm::make_second_range(
             llvm::make_range(ById.equal_range(Parsed->Id))))
      if (Known.Place == Parsed->Place || !Known.Place.isKnown() ||
          !Parsed->Place.isKnown()) {
        absorb(Known, std::move(*Parsed));
        return llvm::Error::success();
      }
    ById.emplace(Parsed->Id, *Parsed);
    return llvm::Error::success();
  };
  if (llvm::Error E = forEachLine(Path, OnLine))
    return E;
  llvm::append_range(File.Marks, llvm::make_second_range(ById));
  return File;
}

llvm::Error MarksFile::write(const std::string &Path) const {
  std::vector<Mark> Sorted = Marks;
  std::ranges::stable_sort(Sorted, {}, &Mark::Id);
  const auto Print = [&](llvm::raw_ostream &OS) {
    OS << "# Judgements" << HeaderEnd << '\n';
    for (const Mark &M : Sorted) {
      OS << '\n';
      for (const std::string &Comment : M.Comments)
        OS << Comment << '\n';
      if (M.Place.isKnown())
        OS << PlaceSign << M.Place.text() << '\n';
      OS << M.Id << ' ' << M.Judgement << (M.Reason.empty() ? "" : " ")
         << M.Reason << '\n';
    }
    if (!Tail.empty())
      OS << '\n' << llvm::join(Tail, "\n") << '\n';
    return llvm::Error::success();
  };
  return replaceFile(Path, Print);
}

std::vector<Mark> MarksFile::judged(llvm::StringRef Judgement) const {
  std::vector<Mark> Found;
  llvm::copy_if(Marks, std::back_inserter(Found),
                [&](const Mark &M) { return M.Judgement == Judgement; });
  return Found;
}

Mark *MarksFile::find(llvm::StringRef Id) {
  const auto Found = llvm::find_if(
      Marks, [&](const Mark &M) { return M.Id == Id && !M.IsAdrift; });
  return Found == Marks.end() ? nullptr : &*Found;
}

} // namespace fep
