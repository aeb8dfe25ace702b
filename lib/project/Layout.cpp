#include "project/Layout.h"

#include "support/Text.h"

namespace fep {

static constexpr std::pair<const char *, std::string Layout::*> LayoutParts[] =
    {{"FEP_NESTING=", &Layout::Nesting},
     {"FEP_SUBFOLDER=", &Layout::Subfolder}};

Layout Layout::of(llvm::ArrayRef<std::string> Environment) {
  Layout Found;
  for (llvm::StringRef Entry : Environment)
    for (const auto &[Prefix, Part] : LayoutParts)
      if (Entry.consume_front(Prefix))
        Found.*Part = Entry;
  return Found;
}

std::vector<std::string> Layout::variables() const {
  std::vector<std::string> Entries;
  for (const auto &[Prefix, Part] : LayoutParts)
    if (!(this->*Part).empty())
      Entries.push_back(Prefix + this->*Part);
  return Entries;
}

std::string Layout::make() const {
  return Subfolder.empty() ? "make" : "make -C " + shellWord(Subfolder);
}

std::string Layout::inSubfolder(const std::string &Command) const {
  return Subfolder.empty() ? Command
                           : "cd " + subfolderWord() + " && " + Command;
}

std::string Layout::subfolderWord() const {
  return Subfolder.empty() ? "." : shellWord("./" + Subfolder);
}

} // namespace fep
