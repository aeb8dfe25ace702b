#include "Commands.h"
#include "Measured.h"
#include "analysis/adequacy/MarkPlaces.h"
#include "report/text/Requirements.h"
#include "results/Marks.h"
#include "results/Wording.h"
#include "support/Descriptor.h"
#include "support/Text.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include <fcntl.h>
#include <fmt/core.h>
#include <sys/file.h>

namespace fep {

namespace {

class MarkCommand final : public Command {
public:
  void declare(Options &Line) override;
  llvm::Expected<ExitCode> run(const CommonOptions &Common) override;

private:
  llvm::Error checkUsage() const;
  llvm::Error change(const CommonOptions &Common) const;
  llvm::Error add(MarksFile &File, const CommonOptions &Common,
                  std::vector<Mark> &Changed) const;
  llvm::Error remove(MarksFile &File, const CommonOptions &Common,
                     std::vector<Mark> &Changed) const;

  std::vector<std::string> Ids;
  std::string Reason;
  bool Removes = false;
  bool Lists = false;
};

} // namespace

void MarkCommand::declare(Options &Line) {
  Line.texts({"ids", "ID",
              "Mutants that no test could kill, and statements, branches or "
              "pairs that none could cover"},
             Ids);
  Line.text({"--reason", "TEXT", "Why not, for whoever reads fep.marks"},
            Reason);
  Line.flag("--remove", "Take the marks off these", Removes);
  Line.flag("--list", "List the marks, and whether each still holds", Lists);
  Line.example("fep mark 3f9c2a71d04be856 --reason 'n is never negative'");
  Line.example("fep mark prog.c:42:7:false --reason 'the list is never empty'");
  Line.example("fep mark --list");
  Line.example("fep mark --remove 3f9c");
}

llvm::Error MarkCommand::checkUsage() const {
  if (Lists && (Removes || !Ids.empty() || !Reason.empty()))
    return badInput("--list changes no mark", {"give it alone"});
  if (!Lists && Ids.empty())
    return badInput("nothing is named",
                    {"give its id, as in: fep mark ID --reason 'why'",
                     "'fep mark --list' shows the marks"});
  if (Removes && !Reason.empty())
    return badInput("--remove takes no reason", {"give one of them"});
  return llvm::Error::success();
}

/// \p Text as one line of the file.
static std::string oneLine(llvm::StringRef Text) {
  llvm::SmallVector<llvm::StringRef> Words;
  llvm::SplitString(Text, Words);
  return llvm::join(Words, " ");
}

/// With no line number, which edits elsewhere would make wrong.
static std::string description(const Mutant &M) {
  return fmt::format("# {}{}: {} [{}]", printable(M.Where.File),
                     M.Function.empty() ? "" : ", in " + printable(M.Function),
                     changeText(M, ScreenWidth), M.Operator);
}

static std::string description(const Program &Subject, ComponentRef Which) {
  const Component &C = Subject[Which];
  return fmt::format("# {}, in {}: {} [{}]", printable(C.Where.File),
                     printable(C.Function), codeText(Subject, Which),
                     name(Which.Kind).str());
}

/// The mark that \p Id would get, with no reason yet.
static llvm::Expected<Mark> markFor(const std::string &Id, const Measured &Data,
                                    const CommonOptions &Common) {
  const Program &Subject = Data.subject();
  if (const std::optional<ComponentRef> Which = findComponent(Subject, Id)) {
    const Component &C = Subject[*Which];
    if (Data.Excluded.isEverCovered(*Which))
      return badInput(fmt::format("a test covers {}, so it is not infeasible",
                                  printable(C.Id)),
                      {"see which with: " + printable(Common.commandLine(
                                                "show " + shellWord(C.Id)))});
    return Mark{C.Key, "", {description(Subject, *Which)}, InfeasibleWord};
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
        {"see how with: " + Common.commandLine("show " + M.Id)});
  if (!isMarkId(M.Id))
    return badInput(
        fmt::format("a mark needs an id of 16 digits, and '{}' is none",
                    printable(M.Id)),
        {"take its column out of the matrix, and import that again"});
  return Mark{M.Id, "", {description(M)}};
}

llvm::Error MarkCommand::add(MarksFile &File, const CommonOptions &Common,
                             std::vector<Mark> &Changed) const {
  llvm::Expected<Measured> Data = Measured::open(Common);
  if (!Data)
    return Data.takeError();
  // A new mark may have the id that an old one had.
  placeMarks(File.Marks, Data->subject());
  for (const std::string &Id : Ids) {
    llvm::Expected<Mark> New = markFor(Id, *Data, Common);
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

/// Needs no store: the mutant may be long gone.
llvm::Error MarkCommand::remove(MarksFile &File, const CommonOptions &Common,
                                std::vector<Mark> &Changed) const {
  const std::unique_ptr<StoreReader> Last =
      llvm::expectedToOptional(StoreReader::open(Common.Store))
          .value_or(nullptr);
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

llvm::Error MarkCommand::change(const CommonOptions &Common) const {
  // Commands that run at once take turns, so that none undoes another's work.
  const Descriptor Folder(open(".", O_RDONLY | O_CLOEXEC));
  flock(*Folder, LOCK_EX);
  llvm::Expected<MarksFile> File = MarksFile::read(MarksPath);
  if (!File)
    return File.takeError();
  std::vector<Mark> Changed;
  if (llvm::Error E = Removes ? remove(*File, Common, Changed)
                              : add(*File, Common, Changed))
    return E;
  if (llvm::Error E = File->write(MarksPath))
    return E;

  Table Listing({"id", "reason"});
  for (const Mark &M : Changed) {
    Listing.add({M.Id, M.Reason});
    if (Common.Output == Format::Text)
      llvm::outs() << (Removes
                           ? "Removed the mark on " + M.Id + " from "
                           : "Marked " + M.Id + " as " + M.Judgement + " in ")
                   << MarksPath << '\n';
  }
  if (Common.Output != Format::Text)
    Listing.print(llvm::outs(), Common.Output, Removes ? "removed" : "marked");
  return llvm::Error::success();
}

static llvm::Error list(const CommonOptions &Common) {
  llvm::Expected<Measured> Data = Measured::open(Common);
  if (!Data)
    return Data.takeError();
  Table Listing({"id", "status", "file", "line", "reason"});
  for (const auto &[Index, M] : llvm::enumerate(Data->Alike.marks())) {
    if (const std::optional<size_t> Mutant = Data->Alike.marked(Index)) {
      const Location &Where = Data->subject().Mutants[*Mutant].Where;
      Listing.add({M.Id, name(Data->Counts.fate(*Mutant)), Where.File,
                   Where.Line, M.Reason});
    } else {
      Listing.add({M.Id, "absent", Value(), Value(), M.Reason});
    }
  }
  const Infeasibles &Excluded = Data->Excluded;
  for (const auto &[Index, M] : llvm::enumerate(Excluded.marks())) {
    if (const std::optional<ComponentRef> Which = Excluded.marked(Index)) {
      const Location &Where = Data->subject()[*Which].Where;
      Listing.add({M.Id, requirementStatus(*Which, Data->Counts, Excluded),
                   Where.File, Where.Line, M.Reason});
    } else {
      Listing.add({M.Id, "absent", Value(), Value(), M.Reason});
    }
  }
  if (Common.Output == Format::Text && Data->Alike.marks().empty() &&
      Excluded.marks().empty())
    llvm::outs() << "There are no marks in " << MarksPath << ".\n";
  else
    Listing.print(llvm::outs(), Common.Output, "marks");
  return llvm::Error::success();
}

llvm::Expected<ExitCode> MarkCommand::run(const CommonOptions &Common) {
  if (llvm::Error E = checkUsage())
    return E;
  if (llvm::Error E = Lists ? list(Common) : change(Common))
    return E;
  return ExitCode::Done;
}

std::unique_ptr<Command> makeMarkCommand() {
  return std::make_unique<MarkCommand>();
}

} // namespace fep
