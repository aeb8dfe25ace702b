#include "HitOptions.h"

#include "Measured.h"
#include "analysis/suite/Fepc.h"
#include "support/Text.h"
#include <fmt/core.h>

namespace fep {

void HitOptions::declare(Options &Declared) {
  Line = &Declared;
  declareConfidence(Declared,
                    "Give each statement its hit number of tests at C",
                    With.Confidence);
  Declared.choice(
      {"--method", "basic|collapsed", "The FEP of those (default: basic)"},
      MethodName, {"basic", "collapsed"});
}

llvm::Error HitOptions::read(Evidence &From, const CommonOptions &Common) {
  if (llvm::Error E = requireExposure(From.Store->results(), "--confidence"))
    return E;
  With.How = MethodName == "basic" ? Method::Basic : Method::Collapsed;
  llvm::Expected<Measured> Data = Measured::of(std::move(From.Store), Common);
  if (!Data)
    return Data.takeError();
  From.Store = std::move(Data->Store);
  Counts = std::move(Data->Counts);
  Source = &From;
  return llvm::Error::success();
}

Demands HitOptions::demands(const llvm::BitVector &Hidden) const {
  return hitDemands(Source->Store->results().Subject, *Counts, With,
                    Source->Known, Source->Among, Hidden);
}

void HitOptions::reportShortfalls(Record &Fields) const {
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
                               {"method", MethodName},
                               {"short", Short.records()}});
  if (!Shown.empty())
    warn(fmt::format("there are too few tests for {}: {}",
                     counted(Shown.size(), "statement"), someOf(Shown, 3)),
         {"the suite has all that execute them; 'fep estimate' says what each "
          "needs"});
}

} // namespace fep
