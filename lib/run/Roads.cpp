#include "run/Roads.h"

#include "support/Files.h"
#include "support/Packing.h"
#include "llvm/Support/xxhash.h"
#include <fmt/core.h>

namespace fep {

Roads::Roads(const BuiltProject &Built, const std::string &Store, bool IsFresh)
    : Runners(Built.Runners), Regenerations(Built.Regenerations),
      Path(Store + "/runners") {
  std::string Rules = pack(Built.BuildFilesDigest);
  for (const auto &[Runner, Each] : llvm::enumerate(Runners))
    for (const auto &[Index, Listed] : llvm::enumerate(Each.Tests)) {
      const Test &T = Listed.Direct;
      ByName[T.Name] = {Runner, Index};
      Rules +=
          pack(T.Name, T.Command.Executable, T.Arguments, T.Command.Directory,
               Listed.Kind, Listed.Unmodelled, Listed.TimeoutSeconds);
    }
  RulesDigest = llvm::xxh3_64bits(Rules);
  Key = llvm::xxh3_64bits(pack(RulesDigest, Built.TestFilesDigest));
  using Memory = std::pair<Detours, PartialCheck>;
  if (!IsFresh)
    std::tie(Learnt, Passed) =
        unpackSealed<Memory>(
            fmt::format("{:x}", Key),
            llvm::expectedToOptional(readFile(Path)).value_or(""))
            .value_or(Memory());
  if (const uint64_t Code = llvm::xxh3_64bits(pack(Built.Units));
      Passed.Code != Code)
    Passed = {Code};
}

llvm::Error Roads::remember() const {
  return writeFile(Path, seal(fmt::format("{:x}", Key), pack(Learnt, Passed)));
}

std::vector<Test> Roads::directTests() const {
  std::vector<Test> Tests;
  for (const TestRunner &Each : Runners)
    for (const ListedTest &Listed : Each.Tests)
      Tests.push_back(Listed.Direct);
  return Tests;
}

std::optional<ListedRef> Roads::find(const std::string &Name) const {
  const auto Found = ByName.find(Name);
  return Found == ByName.end() ? std::nullopt : std::optional(Found->second);
}

std::string Roads::whyByRunner(ListedRef Which) const {
  const ListedTest &Listed = (*this)[Which];
  if (const auto Found = Learnt.ByRunner.find(Listed.Direct.Name);
      Found != Learnt.ByRunner.end())
    return Found->second;
  if (!Listed.Unmodelled.empty())
    return Listed.Unmodelled;
  return Listed.Direct.Command.readsOutput() ? "the runner reads its output"
                                             : "";
}

Test Roads::byRunner(ListedRef Which) const {
  const Test &Direct = (*this)[Which].Direct;
  Test Made = Runners[Which.Runner].Only(Which.Index);
  Made.Name = Direct.Name;
  Made.Command.IsExclusive = Direct.Command.IsExclusive;
  for (const std::string &Variable : Direct.Command.Environment)
    if (Variable.starts_with(EarlierTestsVariable))
      Made.Command.Environment.push_back(Variable);
  return Made;
}

Test Roads::wholeOf(size_t Runner, llvm::ArrayRef<size_t> Tests) const {
  const TestRunner &Own = Runners[Runner];
  const Test Whole = Own.Whole.value_or(Test());
  Test Made = Tests.size() == Own.Tests.size() ? Whole : Own.Only(Tests);
  Made.Name = Whole.Name;
  Made.Command.IsExclusive =
      llvm::any_of(Own.Tests, [](const ListedTest &Each) {
        return Each.Direct.Command.IsExclusive;
      });
  return Made;
}

} // namespace fep
