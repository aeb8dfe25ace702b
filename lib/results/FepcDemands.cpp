#include "results/FepcDemands.h"

#include "analysis/suite/Fepc.h"
#include "results/Prerequisites.h"
#include "results/ScoredRun.h"
#include "support/Error.h"
#include "support/Text.h"
#include <fmt/core.h>

namespace fep {

llvm::Expected<FepcDemands> FepcDemands::of(SuiteEvidence &From,
                                            const Estimator &With,
                                            const std::string &Folder) {
  if (llvm::Error E = requireExposure(From.Store->results(), "--confidence"))
    return E;
  llvm::Expected<ScoredRun> Data = ScoredRun::of(std::move(From.Store), Folder);
  if (!Data)
    return Data.takeError();
  From.Store = std::move(Data->Store);
  return FepcDemands(From, With, std::move(Data->Counts));
}

Demands FepcDemands::demands(const llvm::BitVector &Hidden) const {
  return hitDemands(Source->Store->results().Subject, Counts, With,
                    Source->Known, Source->Among, Hidden);
}

void FepcDemands::reportShortfalls(Record &Fields) const {
  const Demands Asked = demands({});
  Table Short({"statement", "hit_number", "tests"});
  std::vector<std::string> Shown;
  for (const auto [Index, R] : llvm::zip_equal(Asked.Items, Asked.Requirements))
    if (const unsigned Has = R.Tests.count(); Has < R.Hits) {
      const std::string &Id = Source->Known.Items[Index].Id;
      Short.add({Id, R.Hits, Has});
      Shown.push_back(
          fmt::format("{} ({} of {})", Id, grouped(Has), grouped(R.Hits)));
    }
  Fields.insert(Fields.end(), {{"confidence", confidence()},
                               {"method", name(With.How)},
                               {"short", Short.records()}});
  if (!Shown.empty())
    warn(fmt::format("there are too few tests for {}: {}",
                     counted(Shown.size(), "statement"), someOf(Shown, 3)),
         {"the suite has all that execute them; 'fep estimate' says what each "
          "needs"});
}

} // namespace fep
