#include "project/CommandText.h"

#include "support/Files.h"
#include "support/Folders.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include <cstring>
#include <filesystem>

namespace fep {

namespace fs = std::filesystem;

llvm::SmallVector<llvm::StringRef> wordsOfCommand(llvm::StringRef Command) {
  llvm::SmallVector<llvm::StringRef> Words;
  llvm::SplitString(Command, Words, " \t\n;&|<>()'\"=");
  return Words;
}

bool mentions(llvm::StringRef Text, llvm::StringRef Name) {
  const auto IsInName = [&](size_t At) {
    return At < Text.size() && (llvm::isAlnum(Text[At]) ||
                                llvm::StringRef("._-").contains(Text[At]));
  };
  // The text may be a program of many megabytes, and libc's search is fastest.
  const auto Find = [&](size_t From) {
    const llvm::StringRef Rest = Text.substr(From);
    const void *Found =
        ::memmem(Rest.data(), Rest.size(), Name.data(), Name.size());
    return Found ? static_cast<const char *>(Found) - Text.data() : Text.size();
  };
  for (size_t At = Find(0); At < Text.size(); At = Find(At + 1))
    if (!IsInName(At - 1) && !IsInName(At + Name.size()))
      return true;
  return false;
}

bool onlyRuns(llvm::StringRef Command,
              std::initializer_list<llvm::StringRef> Programs) {
  return llvm::is_contained(Programs, Command.split(' ').first) &&
         Command.find_first_of(">|;&\n") == llvm::StringRef::npos;
}

static bool isProgramOrScript(const std::string &Path) {
  std::error_code NoFile;
  const fs::file_status Status = fs::status(Path, NoFile);
  return fs::is_regular_file(Status) &&
         ((Status.permissions() & fs::perms::owner_exec) != fs::perms::none ||
          Path.ends_with(".sh") || Path.ends_with(".py"));
}

CommandText::CommandText(llvm::StringRef Command, const std::string &Folder,
                         const std::string &Top)
    : Scripts(Command.str() + "\n") {
  for (const llvm::StringRef Word : wordsOfCommand(Command))
    if (const std::string Path =
            (fs::path(Folder) / Word.str()).lexically_normal();
        Path.starts_with(Top) && isProgramOrScript(Path)) {
      static llvm::StringMap<std::weak_ptr<NamedProgram>> InUse;
      if (auto Known = InUse[Path].lock()) {
        Programs.push_back(std::move(Known));
        continue;
      }
      std::string Text = llvm::expectedToOptional(readFile(Path)).value_or("");
      if (llvm::is_contained(Text, '\0'))
        InUse[Path] = Programs.emplace_back(
            std::make_shared<NamedProgram>(NamedProgram{std::move(Text)}));
      else
        Scripts += Text + "\n";
    }
  // The project itself may lie in such a place.
  Folders Own;
  Own.name(Top, "top");
  const std::string Text = Own.portable(Scripts);
  NamesScratchPlace = llvm::any_of(
      std::array{"/tmp", "/var/", "/run/", "/dev/shm", "TMPDIR", "HOME", "~/"},
      [&](const char *Place) { return llvm::StringRef(Text).contains(Place); });
}

bool CommandText::names(llvm::StringRef Name) const {
  return mentions(Scripts, Name) ||
         llvm::any_of(Programs, [&](const auto &Program) {
           const auto [Answer, IsNew] = Program->Mentioned.try_emplace(Name);
           if (IsNew)
             Answer->second = mentions(Program->Bytes, Name);
           return Answer->second;
         });
}

} // namespace fep
