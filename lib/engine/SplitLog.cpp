#include "engine/SplitLog.h"

#include <csignal>
#include <sys/wait.h>

namespace fep {
namespace {

struct OpenGroup {
  std::vector<uint32_t> Variants;
  int Process = 0;
  bool IsSpent = false;
};

std::optional<RunFacts> factsOf(const fep_event &End, const OpenGroup &Group) {
  RunFacts Facts;
  Facts.WrongByte = End.flags & FEP_WRONG_BYTE;
  Facts.OutputComplete = End.flags & FEP_WHOLE_OUTPUT;
  Facts.OutOfBudget = Group.IsSpent;
  if (WIFSIGNALED(End.value))
    Facts.Status.Signal = WTERMSIG(End.value);
  else
    Facts.Status.Code = WEXITSTATUS(End.value);
  // SIGSYS is from the seccomp filter. Under that filter, SIGKILL can come only
  // from outside the program. Neither says anything of the mutant.
  const bool WasCutShort =
      Facts.Status.Signal == SIGSYS || Facts.Status.Signal == SIGKILL;
  if (WasCutShort && !Facts.WrongByte)
    return std::nullopt;
  return Facts;
}

} // namespace

SplitLog readSplitLog(llvm::StringRef Bytes) {
  SplitLog Log;
  std::vector<OpenGroup> Open;
  while (Bytes.size() >= sizeof(fep_event)) {
    fep_event Event;
    std::memcpy(&Event, Bytes.data(), sizeof Event);
    Bytes = Bytes.drop_front(sizeof Event);
    const size_t VariantBytes = size_t{Event.variant_count} * sizeof(uint32_t);
    const size_t Depth = Open.size() - (Event.kind == FEP_BEGIN ? 0 : 1);
    if (VariantBytes > Bytes.size() || Event.depth != Depth)
      return {};

    std::vector<uint32_t> Numbers(Event.variant_count);
    std::copy_n(Bytes.data(), VariantBytes,
                reinterpret_cast<char *>(Numbers.data()));
    if (Event.kind == FEP_BEGIN) {
      Open.push_back({std::move(Numbers), Event.value});
    } else if (Event.kind == FEP_EXTRA_CALLED) {
      for (const uint32_t Track : Numbers)
        Log.ExtraCalls.push_back({static_cast<uint32_t>(Event.value), Track});
    } else if (Event.kind == FEP_SPENT) {
      Open.back().IsSpent = true;
    } else if (Event.kind == FEP_END && Depth > 0) {
      const auto Facts = factsOf(Event, Open.back());
      Log.Groups.push_back({std::move(Open.back().Variants), Facts,
                            Bytes.take_front(VariantBytes).str()});
      Open.pop_back();
    } else {
      return {};
    }
    Bytes = Bytes.drop_front(VariantBytes);
  }
  Log.IsWhole = Bytes.empty() && Open.size() == 1 && !Open.front().IsSpent;
  Log.RunningGroup = Open.size() > 1 ? Open.back().Process : 0;
  return Log;
}

} // namespace fep
