#include "results/MarkEditing.h"

#include "analysis/adequacy/MarkPlaces.h"
#include "results/Lookup.h"
#include "results/Marks.h"
#include "results/Prerequisites.h"
#include "results/RequirementWording.h"
#include "results/ScoredRun.h"
#include "results/Wording.h"
#include "support/Descriptor.h"
#include "support/FindById.h"
#include "support/Text.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include <fcntl.h>
#include <fmt/core.h>
#include <sys/file.h>

namespace fep {

/// \p Text as one line of the file.
static std::string oneLine(llvm::StringRef Text) {
  llvm::SmallVector<llvm::StringRef> Words;
  llvm::SplitString(Text, Words);
  return llvm::join(Words, " ");
}

/// The comment above a mark. It has no line number, since edits elsewhere in
/// the file would make one wrong.
static std::string markComment(const Mutant &M) {
  return fmt::format("# {}{}: {} [{}]", printable(M.Where.File),
                     M.Function.empty() ? "" : ", in " + printable(M.Function),
                     changeText(M, ScreenWidth), M.Operator);
}

static std::string markComment(const Program &Subject, ComponentRef Which) {
  const Component &C = Subject[Which];
  return fmt::format("# {}, in {}: {} [{}]", printable(C.Where.File),
                     printable(C.Function), codeText(Subject, Which),
                     name(Which.Kind).str());
}

/// The mark that \p Id would get, with no reason yet.
static llvm::Expected<Mark> markFor(const std::string &Id,
                                    const ScoredRun &Data) {
  const Program &Subject = Data.subject();
  if (const std::optional<ComponentRef> Which = findComponent(Subject, Id)) {
    const Component &C = Subject[*Which];
    if (Data.Excluded.isEverCovered(*Which))
      return badInput(fmt::format("a test covers {}, so it is not infeasible",
                                  printable(C.Id)),
                      {"see which with: " +
                       printable(Data.followUp("show " + shellWord(C.Id)))});
    return Mark{C.Key, "", {markComment(Subject, *Which)}, InfeasibleWord};
  }
  std::optional<size_t> Index;
  if (llvm::Error E = findById(Subject.Mutants, Id).moveInto(Index))
    return E;
  // Only the id of a pair or a path names a definition, and a path's number
  // follows that.
  if (const llvm::StringRef Definition = llvm::StringRef(Id).rsplit('@').second;
      !Definition.empty())
    if (llvm::Error E =
            requireRecorded(Data.run(), *criterionNamed(Definition.contains('/')
                                                            ? "all-du-paths"
                                                            : "all-uses")))
      return E;
  if (!Index)
    return badInput(
        fmt::format("there is no mutant or requirement '{}'", printable(Id)),
        {"'fep show FILE:LINE' gives the ids of a line's "
         "survivors, and 'fep export mutants' all",
         "'fep show --criterion NAME' gives those of what no test covers"});
  const Mutant &M = Subject.Mutants[*Index];
  if (Data.Counts.fate(*Index) == Fate::Killed)
    return badInput(
        fmt::format("a test kills {}, so it is not equivalent", M.Id),
        {"see how with: " + Data.followUp("show " + M.Id)});
  if (!isMarkId(M.Id))
    return badInput(
        fmt::format("a mark needs an id of 16 digits, and '{}' is none",
                    printable(M.Id)),
        {"take its column out of the matrix, and import that again"});
  return Mark{M.Id, "", {markComment(M)}};
}

static llvm::Error addTo(MarksFile &File, llvm::ArrayRef<std::string> Ids,
                         const std::string &Reason, const std::string &Store,
                         std::vector<Mark> &Changed) {
  llvm::Expected<ScoredRun> Data = ScoredRun::openForFates(Store);
  if (!Data)
    return Data.takeError();
  // A new mark may have the id that an old one had.
  placeMarks(File.Marks, Data->subject());
  for (const std::string &Id : Ids) {
    llvm::Expected<Mark> New = markFor(Id, *Data);
    if (!New)
      return New.takeError();
    Mark *Made = File.find(New->Id);
    if (Made == nullptr)
      Made = &File.Marks.emplace_back(*New);
    Made->Judgement = New->Judgement;
    if (!Reason.empty())
      Made->Reason = oneLine(Reason);
    Changed.push_back(*Made);
  }
  // This gives the new ones their whereabouts.
  placeMarks(File.Marks, Data->subject());
  if (llvm::any_of(Changed, [](const Mark &M) { return M.Reason.empty(); }))
    warn("a mark without a reason is hard to review",
         {"repeat the command with --reason TEXT to add one"});
  return llvm::Error::success();
}

static llvm::Error removeFrom(MarksFile &File, llvm::ArrayRef<std::string> Ids,
                              const std::string &Store,
                              std::vector<Mark> &Changed) {
  const std::unique_ptr<StoreReader> Last =
      llvm::expectedToOptional(StoreReader::open(Store)).value_or(nullptr);
  if (Last)
    placeMarks(File.Marks, Last->results().Subject);
  for (const std::string &Id : Ids) {
    // A mark has the key of a requirement, and people know that by its id.
    const auto Which = Last && Id.find(':') != std::string::npos
                           ? findComponent(Last->results().Subject, Id)
                           : std::nullopt;
    std::optional<size_t> Index;
    if (llvm::Error E =
            findById(File.Marks,
                     Which ? Last->results().Subject[*Which].Key : Id)
                .moveInto(Index))
      return E;
    if (!Index)
      return badInput(
          fmt::format("{} has no mark on '{}'", MarksPath, printable(Id)),
          {"'fep mark --list' shows the marks"});
    Changed.push_back(File.Marks[*Index]);
  }
  for (const Mark &Gone : Changed)
    llvm::erase_if(File.Marks, [&](const Mark &M) {
      return M.Id == Gone.Id && M.Place == Gone.Place;
    });
  return llvm::Error::success();
}

/// Rewrites the file as \p Edit changes it, and returns the marks that \p Edit
/// lists as changed.
static llvm::Expected<std::vector<Mark>> editMarks(
    llvm::function_ref<llvm::Error(MarksFile &, std::vector<Mark> &)> Edit) {
  const Descriptor Folder(open(".", O_RDONLY | O_CLOEXEC));
  flock(*Folder, LOCK_EX);
  llvm::Expected<MarksFile> File = MarksFile::read(MarksPath);
  if (!File)
    return File.takeError();
  std::vector<Mark> Changed;
  if (llvm::Error E = Edit(*File, Changed))
    return E;
  if (llvm::Error E = File->write(MarksPath))
    return E;
  return Changed;
}

llvm::Expected<std::vector<Mark>> addMarks(llvm::ArrayRef<std::string> Ids,
                                           const std::string &Reason,
                                           const std::string &Store) {
  return editMarks([&](MarksFile &File, std::vector<Mark> &Changed) {
    return addTo(File, Ids, Reason, Store, Changed);
  });
}

llvm::Expected<std::vector<Mark>> removeMarks(llvm::ArrayRef<std::string> Ids,
                                              const std::string &Store) {
  return editMarks([&](MarksFile &File, std::vector<Mark> &Changed) {
    return removeFrom(File, Ids, Store, Changed);
  });
}

} // namespace fep
