#include "support/Folders.h"

#include "support/Words.h"
#include "llvm/ADT/STLExtras.h"

namespace fep {

void Folders::name(llvm::StringRef Path, llvm::StringRef Name) {
  if (Path.size() > 1)
    All.push_back({Path.str(), ("<" + Name + ">").str()});
  std::ranges::stable_sort(All, std::greater(),
                           [](const Named &N) { return N.Path.size(); });
}

static bool isOfName(char Byte) {
  return isWordByte(Byte) || Byte == '.' || Byte == '-';
}

/// Whether a path can start after the text \p Before. A path may follow an
/// option such as `-I`, but may not start in the middle of another path.
static bool mayStartPath(llvm::StringRef Before) {
  size_t Start = Before.size();
  while (Start > 0 && isOfName(Before[Start - 1]))
    --Start;
  return (Start == Before.size() || Before[Start] == '-') &&
         !Before.take_front(Start).ends_with("/");
}

std::string Folders::portable(llvm::StringRef Text) const {
  std::string Result;
  size_t Done = 0;
  for (size_t At = 0; (At = Text.find('/', At)) != llvm::StringRef::npos;) {
    const auto Fits = llvm::find_if(All, [&](const Named &Folder) {
      llvm::StringRef Rest = Text.substr(At);
      return Rest.consume_front(Folder.Path) &&
             (Rest.empty() || !isOfName(Rest.front()));
    });
    if (Fits == All.end() || !mayStartPath(Text.take_front(At))) {
      ++At;
      continue;
    }
    Result.append(Text.slice(Done, At)).append(Fits->Name);
    Done = At += Fits->Path.size();
  }
  return Result.append(Text.substr(Done));
}

std::string Folders::real(llvm::StringRef Text) const {
  std::string Result = Text.str();
  for (const auto &[Path, Name] : All)
    for (size_t At = 0; (At = Result.find(Name, At)) != std::string::npos;
         At += Path.size())
      Result.replace(At, Name.size(), Path);
  return Result;
}

} // namespace fep
