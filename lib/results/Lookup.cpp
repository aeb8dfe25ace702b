#include "results/Lookup.h"

#include "support/Nearest.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/MathExtras.h"
#include <filesystem>
#include <fmt/core.h>
#include <set>

namespace fep {

std::string fileAndLine(const Component &Code) {
  return fmt::format("{}:{}", Code.Where.File, Code.Where.Line);
}

std::optional<ComponentRef> findComponent(const Program &Subject,
                                          llvm::StringRef Name) {
  for (const ComponentRef Which : Subject.components(AllKinds))
    if (Subject[Which].Id == Name || Subject[Which].Key == Name)
      return Which;
  return std::nullopt;
}

std::vector<ComponentRef> functionsNamed(const Program &Subject,
                                         const std::string &Name) {
  std::vector<ComponentRef> Found = Subject.components(ComponentKind::Function);
  llvm::erase_if(Found, [&](ComponentRef Which) {
    const Component &F = Subject[Which];
    return !llvm::is_contained({F.Function, F.Id, fileAndLine(F), F.Where.File,
                                F.Where.File + ":" + F.Function},
                               Name);
  });
  return Found;
}

std::vector<ComponentRef> inFunctions(std::vector<ComponentRef> All,
                                      const Program &Subject,
                                      llvm::ArrayRef<ComponentRef> Functions) {
  std::set<std::pair<llvm::StringRef, llvm::StringRef>> Homes;
  for (const ComponentRef Each : Functions)
    Homes.emplace(Subject[Each].Where.File, Subject[Each].Function);
  llvm::erase_if(All, [&](ComponentRef Which) {
    return !Homes.empty() && !Homes.contains({Subject[Which].Where.File,
                                              Subject[Which].Function});
  });
  return All;
}

std::vector<std::string> functionNames(const Program &Subject) {
  std::vector<std::string> Names;
  for (const Component &F : Subject.Components[ComponentKind::Function])
    Names.insert(Names.end(), {F.Function, F.Where.File});
  return Names;
}

std::string withStoredPath(const Program &Subject, llvm::StringRef Id) {
  const llvm::StringRef Path = Id.split(':').first;
  std::error_code NoFile;
  const std::string Stored = std::filesystem::proximate(Path.str(), NoFile);
  return !Subject.file(Path.str()) && Subject.file(Stored)
             ? Stored + Id.drop_front(Path.size()).str()
             : Id.str();
}

std::string nearestId(const Results &Run, llvm::StringRef Id) {
  const auto [File, LineText] = Id.split(':');
  unsigned Line = 0;
  const bool HasLine = !LineText.split(':').first.getAsInteger(10, Line);
  const Component *Nearest = nullptr;
  std::vector<std::string> Names = functionNames(Run.Subject);
  for (const Component &S : Run.Subject.statements()) {
    Names.push_back(fileAndLine(S));
    if (HasLine && S.Where.File == File &&
        (Nearest == nullptr ||
         llvm::AbsoluteDifference(S.Where.Line, Line) <
             llvm::AbsoluteDifference(Nearest->Where.Line, Line)))
      Nearest = &S;
  }
  if (Nearest != nullptr)
    return fileAndLine(*Nearest);
  for (const Test &T : Run.Tests)
    Names.push_back(T.Name);
  for (const Mutant &M : Run.Subject.Mutants)
    Names.push_back(M.Id);
  return nearestName(Id, Names);
}

} // namespace fep
