#include "generate/FaultCheck.h"

#include "generate/search/Shrink.h"
#include "support/Error.h"
#include "verify/Sanitizers.h"
#include "verify/StandAloneRunner.h"
#include <cstring>

namespace fep {

static llvm::Expected<Launch> buildChecked(const BuilderSetup &Setup) {
  auto Compiler = makeProgramBuilder(Setup);
  if (!Compiler)
    return Compiler.takeError();
  llvm::Expected<Binary> Sanitized = (*Compiler)->build(nullptr, "");
  if (!Sanitized)
    return Sanitized.takeError();
  if (Sanitized->Path.empty()) {
    llvm::errs() << Sanitized->Messages;
    return broken(
        "the program does not build with sanitizers, which check each new test",
        {StandAloneRemedy});
  }
  Launch How = standAloneLaunch(Setup.Stored.From, *Sanitized);
  prepareForSanitizers(How);
  for (std::string &Each : How.Environment)
    if (Setup.Kind == Flavor::Poisoned && Each.starts_with("ASAN_OPTIONS="))
      Each += ":malloc_fill_byte=170";
  return How;
}

llvm::Expected<FaultCheck>
FaultCheck::build(const Results &Stored, llvm::ArrayRef<std::string> LinkFlags,
                  double UsualSeconds) {
  llvm::Expected<ScratchFolder> Scratch = ScratchFolder::create();
  if (!Scratch)
    return Scratch.takeError();
  auto Zeroed = buildChecked(
      {Stored, Flavor::Sanitized, LinkFlags, 1, Scratch->path("zeroed")});
  if (!Zeroed)
    return Zeroed.takeError();
  auto Filled = buildChecked(
      {Stored, Flavor::Poisoned, LinkFlags, 1, Scratch->path("filled")});
  if (!Filled)
    return Filled.takeError();
  return FaultCheck(std::move(*Scratch),
                    {Stored.Subject, std::move(*Zeroed), UsualSeconds},
                    {Stored.Subject, std::move(*Filled), UsualSeconds});
}

llvm::Expected<std::string> FaultCheck::faultOn(Sandbox &Box,
                                                const Test &T) const {
  llvm::Expected<Outcome> Run = Runs.run(Box, T);
  if (!Run)
    return Run.takeError();
  if (std::string Fault = Runs.faultIn(*Run); !Fault.empty())
    return Fault;
  // A result that varies by itself says nothing of memory, so the first run is
  // repeated.
  for (const SanitizedRuns *Other : {&Poisoned, &Runs}) {
    llvm::Expected<Outcome> Next = Other->run(Box, T);
    if (!Next)
      return Next.takeError();
    const bool IsSame = !Next->Stopped && Next->Status == Run->Status &&
                        Next->Output.view() == Run->Output.view();
    if (IsSame == (Other == &Poisoned))
      return "";
  }
  return UnsetMemoryFault;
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
