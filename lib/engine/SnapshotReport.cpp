#include "engine/SnapshotReport.h"

namespace fep {

/// Takes \p Count items off the front of \p Bytes.
template <typename T>
static std::vector<T> takeItems(llvm::StringRef &Bytes, size_t Count) {
  std::vector<T> Items(Count);
  std::copy_n(Bytes.data(), Count * sizeof(T),
              reinterpret_cast<char *>(Items.data()));
  Bytes = Bytes.drop_front(Count * sizeof(T));
  return Items;
}

std::optional<SnapshotReport> takeReport(llvm::StringRef &Log, size_t Entries,
                                         const ReferenceRun &Reference) {
  if (Log.size() < sizeof(fep_report))
    return std::nullopt;
  SnapshotReport Report = {takeItems<fep_report>(Log, 1).front()};
  if (Report.original.kind == FEP_UNSURE)
    return Report;
  const size_t ResultsSize = fep_case_results_size(Reference.CaseKeys.size());
  if (Report.extra_call_count > Log.size() ||
      Report.case_results_count > Log.size() ||
      Log.size() < Entries * sizeof(fep_ending) +
                       Report.extra_call_count * sizeof(fep_extra_call) +
                       Report.case_results_count * ResultsSize)
    return std::nullopt;
  Report.Endings = takeItems<fep_ending>(Log, Entries);
  Report.ExtraCalls = takeItems<fep_extra_call>(Log, Report.extra_call_count);
  for (size_t Index = 0; Index < Report.case_results_count; ++Index) {
    Report.CaseResults.push_back(Log.take_front(ResultsSize).str());
    Log = Log.drop_front(ResultsSize);
  }
  return Report;
}

} // namespace fep
