#include "report/text/MarkReport.h"

#include "report/text/Requirements.h"
#include "results/Marks.h"
#include "support/Table.h"
#include "llvm/ADT/STLExtras.h"

namespace fep {

void printChangedMarks(llvm::ArrayRef<Mark> Changed, bool Removes, Format As) {
  Table Listing({"id", "reason"});
  for (const Mark &M : Changed) {
    Listing.add({M.Id, M.Reason});
    if (As == Format::Text)
      llvm::outs() << (Removes
                           ? "Removed the mark on " + M.Id + " from "
                           : "Marked " + M.Id + " as " + M.Judgement + " in ")
                   << MarksPath << '\n';
  }
  if (As != Format::Text)
    Listing.print(llvm::outs(), As, Removes ? "removed" : "marked");
}

void printMarks(const ScoredRun &Data, Format As) {
  Table Listing({"id", "status", "file", "line", "reason"});
  for (const auto &[Index, M] : llvm::enumerate(Data.Alike.marks())) {
    if (const std::optional<size_t> Mutant = Data.Alike.marked(Index)) {
      const Location &Where = Data.subject().Mutants[*Mutant].Where;
      Listing.add({M.Id, name(Data.Counts.fate(*Mutant)), Where.File,
                   Where.Line, M.Reason});
    } else {
      Listing.add({M.Id, "absent", Value(), Value(), M.Reason});
    }
  }
  const Infeasibles &Excluded = Data.Excluded;
  for (const auto &[Index, M] : llvm::enumerate(Excluded.marks())) {
    if (const std::optional<ComponentRef> Which = Excluded.marked(Index)) {
      const Location &Where = Data.subject()[*Which].Where;
      Listing.add({M.Id, requirementStatus(*Which, Data.Counts, Excluded),
                   Where.File, Where.Line, M.Reason});
    } else {
      Listing.add({M.Id, "absent", Value(), Value(), M.Reason});
    }
  }
  if (As == Format::Text && Data.Alike.marks().empty() &&
      Excluded.marks().empty())
    llvm::outs() << "There are no marks in " << MarksPath << ".\n";
  else
    Listing.print(llvm::outs(), As, "marks");
}

} // namespace fep
