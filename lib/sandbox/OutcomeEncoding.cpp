#include "sandbox/OutcomeEncoding.h"

#include <cereal/archives/binary.hpp>
#include <cereal/types/map.hpp>
#include <cereal/types/optional.hpp>
#include <cereal/types/string.hpp>
#include <sstream>

namespace fep {

template <typename Archive>
static void serialize(Archive &Fields, Hindrance &H) {
  Fields(H.Cause, H.Remedy);
}

template <typename Archive> static void transfer(Archive &&Fields, Outcome &O) {
  Fields(O.Status.Code, O.Status.Signal, O.Output, O.Files, O.Stopped, O.Errors,
         O.WallSeconds, O.CpuSeconds, O.Hindered);
}

llvm::Expected<std::string> encodeOutcome(llvm::Expected<Outcome> Result) {
  if (!Result)
    return Result.takeError();
  std::ostringstream Stream;
  transfer(cereal::BinaryOutputArchive(Stream), *Result);
  return std::move(Stream).str();
}

Outcome decodeOutcome(llvm::StringRef Encoded) {
  std::istringstream Stream(Encoded.str());
  Outcome Result;
  transfer(cereal::BinaryInputArchive(Stream), Result);
  return Result;
}

} // namespace fep
