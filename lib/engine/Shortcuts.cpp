#include "engine/Shortcuts.h"

#include "support/Error.h"
#include "llvm/ADT/StringExtras.h"
#include <bit>
#include <fmt/core.h>

namespace fep {

static constexpr std::pair<llvm::StringLiteral, fep_shortcut> Shortcuts[] = {
    {"calls", FEP_PATCH_CALLS},        {"hangs", FEP_PROVE_HANGS},
    {"formats", FEP_REUSE_FORMATS},    {"endings", FEP_REUSE_ENDINGS},
    {"plans", FEP_FOLLOW_PLANS},       {"scouts", FEP_SEND_SCOUTS},
    {"forecasts", FEP_MAKE_FORECASTS}, {"direct", FEP_ACT_DIRECTLY},
    {"failures", FEP_STOP_AT_FAILURE}};
static_assert(std::size(Shortcuts) == FEP_SHORTCUT_KINDS);

void printShortcutCount(const Target &Program, const Test &T,
                        fep_shortcut Shortcut, uint64_t Count) {
  if (Program.Shortcuts & FEP_COUNT_SHORTCUTS && Count)
    fmt::print(stderr, "shortcut {}: {} in test '{}'\n",
               Shortcuts[std::countr_zero<unsigned>(Shortcut)].first.data(),
               Count, T.Name);
}

void printShortcutCounts(const Target &Program, const Test &T,
                         const fep_report &Report) {
  for (const auto [Shortcut, Count] : llvm::zip_equal(
           llvm::make_second_range(Shortcuts), Report.shortcuts_taken))
    printShortcutCount(Program, T, Shortcut, Count);
}

llvm::Expected<uint32_t> chosenShortcuts() {
  const char *List = std::getenv("FEP_SHORTCUTS");
  if (!List)
    return FEP_COUNT_SHORTCUTS - 1;
  uint32_t Flags = 0;
  for (const llvm::StringRef Name : llvm::split(List, ',')) {
    const auto *Known = llvm::find_if(
        Shortcuts, [&](const auto &Each) { return Each.first == Name; });
    if (Known != std::end(Shortcuts))
      Flags |= Known->second;
    else if (Name == "count")
      Flags |= FEP_COUNT_SHORTCUTS;
    else if (Name != "none")
      return badInput(fmt::format("FEP_SHORTCUTS has '{}'", Name.str()),
                      {"set it to 'none', or to some of " +
                       llvm::join(llvm::make_first_range(Shortcuts), ",")});
  }
  return Flags;
}

} // namespace fep
