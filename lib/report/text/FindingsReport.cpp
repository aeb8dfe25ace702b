#include "report/text/FindingsReport.h"

#include "report/text/Diagnostics.h"
#include "report/text/Listings.h"

namespace fep {

llvm::Error printFindingsReport(llvm::ArrayRef<Finding> Shown,
                                const ReportData &From, Format As) {
  if (As == Format::Csv) {
    findingTable(Shown, From).printCsv(llvm::outs());
    return llvm::Error::success();
  }
  if (As == Format::Json) {
    printJson(llvm::outs(),
              {{"complete", From.Run.Complete},
               {"changed", From.Changed},
               {"changed_tests", From.ChangedTests},
               {"findings", findingTable(Shown, From).records()}});
    return llvm::Error::success();
  }
  for (const std::string &Notice : From.notices())
    llvm::outs() << Notice << "\n\n";
  return printFindings(llvm::outs(), Shown, From);
}

void printSurvivorsReport(const ReportData &From, size_t Most, Format As) {
  if (As == Format::Text) {
    printLiving(llvm::outs(), From.Living, From, Most);
    return;
  }
  std::vector<size_t> Shown(From.Living.set_bits_begin(),
                            From.Living.set_bits_end());
  Shown.resize(std::min(Shown.size(), Most));
  const Table Listing =
      mutantTable(From.Subject, From.Counts, From.Alike, Shown);
  if (As == Format::Csv)
    Listing.printCsv(llvm::outs());
  else
    printJson(llvm::outs(), {{"complete", From.Run.Complete},
                             {"changed", From.Changed},
                             {"changed_tests", From.ChangedTests},
                             {"survivors", Listing.records()}});
}

} // namespace fep
