#include "generate/FaultCheck.h"

#include "generate/search/Shrink.h"
#include "support/Error.h"
#include "verify/Sanitizers.h"
#include "verify/StandAloneRunner.h"
#include <cstring>

namespace fep {

llvm::Expected<FaultCheck>
FaultCheck::build(const Results &Stored, llvm::ArrayRef<std::string> LinkFlags,
                  double UsualSeconds) {
  llvm::Expected<ScratchFolder> Scratch = ScratchFolder::create();
  if (!Scratch)
    return Scratch.takeError();
  auto Compiler = makeProgramBuilder(
      {Stored, Flavor::Sanitized, LinkFlags, 1, Scratch->path("checked")});
  if (!Compiler)
    return Compiler.takeError();
  llvm::Expected<Binary> Sanitized = (*Compiler)->build(nullptr, "");
  if (!Sanitized)
    return Sanitized.takeError();
  if (!Sanitized->Path.empty()) {
    Launch How = standAloneLaunch(Stored.From, *Sanitized);
    prepareForSanitizers(How);
    return FaultCheck(std::move(*Scratch),
                      {Stored.Subject, std::move(How), UsualSeconds});
  }
  llvm::errs() << Sanitized->Messages;
  return broken("the program does not build with sanitizers, which check each "
                "new test",
                {StandAloneRemedy});
}

llvm::Expected<std::string> FaultCheck::faultOn(Sandbox &Box,
                                                const Test &T) const {
  llvm::Expected<Outcome> Run = Runs.run(Box, T);
  if (!Run)
    return Run.takeError();
  return Runs.faultIn(*Run);
}

llvm::Expected<std::string> FaultCheck::faultOn(Sandbox &Box,
                                                const Input &Given) const {
  llvm::Expected<Test> T =
      InputFolder{Box.exchangeFolder(), Box.exchangeFolder()}.place(Given);
  if (!T)
    return T.takeError();
  return faultOn(Box, *T);
}

llvm::Expected<Input> FaultCheck::shrinkCause(Sandbox &Box,
                                              const FaultyInput &Found) const {
  constexpr size_t MostCuts = 8;
  // Each try that still hangs takes all of its time.
  int TriesLeft = Found.Fault == HangFault ? 4 : 60;
  const auto Holds =
      [&](llvm::ArrayRef<Input> Tries) -> llvm::Expected<llvm::BitVector> {
    llvm::BitVector Fails(Tries.size());
    for (const auto &[Index, Each] : llvm::enumerate(Tries)) {
      std::string Fault;
      if (TriesLeft > 0)
        if (llvm::Error Problem = faultOn(Box, Each).moveInto(Fault))
          return Problem;
      Fails[Index] = Fault == Found.Fault;
      TriesLeft -= Found.Fault != HangFault || Fails[Index] ? 1 : 0;
    }
    return Fails;
  };
  llvm::Expected<std::vector<Input>> Steps =
      shrink(Found.Cause, Holds, MostCuts);
  if (!Steps)
    return Steps.takeError();
  return Steps->back();
}

} // namespace fep
