#include "project/ChangedFlags.h"

#include "model/FlagNotes.h"
#include "support/Files.h"
#include "support/Text.h"
#include "llvm/ADT/StringExtras.h"
#include <filesystem>
#include <set>

namespace fep {

std::vector<std::string> describeChangedFlags(const std::string &Root) {
  std::set<std::string> LeftOut, Translated;
  std::error_code NoFolder;
  for (const std::filesystem::path &File : std::filesystem::directory_iterator(
           Root + "/" + ChangedFlagsFolder, NoFolder)) {
    const std::string Note =
        llvm::expectedToOptional(readFile(File)).value_or("");
    const auto [Flag, Replacement] = llvm::StringRef(Note).split('\n');
    if (!Replacement.empty())
      Translated.insert((Flag + " to " + Replacement).str());
    else if (!Flag.empty())
      LeftOut.emplace(Flag);
  }
  std::vector<std::string> Lines;
  if (!LeftOut.empty())
    Lines.push_back("fep builds with Clang, and has left out " +
                    printable(llvm::join(LeftOut, " ")));
  if (!Translated.empty())
    Lines.push_back("fep builds with Clang, and has translated " +
                    printable(llvm::join(Translated, ", ")));
  return Lines;
}

} // namespace fep
