#include "model/Criterion.h"

namespace fep {

llvm::ArrayRef<Criterion> allCriteria() {
  using enum ComponentKind;
  static const Criterion All[] = {{"statement", "", {Statement}},
                                  {"function", "", {Function}},
                                  {"block", "all-nodes", {Block}},
                                  {"branch", "all-edges", {Branch}},
                                  {"all-defs", "definition", {Definition}},
                                  {"all-c-uses", "c-use", {CUse}},
                                  {"all-p-uses", "p-use", {PUse}},
                                  {"all-c-uses/some-p-uses", "", {CUse}, true},
                                  {"all-p-uses/some-c-uses", "", {PUse}, true},
                                  {"all-uses", "", {CUse, PUse}},
                                  {"all-du-paths", "du-path", {DuPath}},
                                  {"mcdc", "", {Condition}}};
  return All;
}

const Criterion &uniqueCauseMcdc() {
  static const Criterion Own = {.Name = "mcdc-unique",
                                .Alias = "",
                                .Kinds = {ComponentKind::Evaluation},
                                .IsUniqueCause = true};
  return Own;
}

const Criterion *criterionNamed(llvm::StringRef Name) {
  for (const Criterion &C : allCriteria())
    if (!Name.empty() && (C.Name == Name || C.Alias == Name))
      return &C;
  return Name == uniqueCauseMcdc().Name ? &uniqueCauseMcdc() : nullptr;
}

std::vector<std::string> criterionNames() {
  std::vector<std::string> Names;
  for (const Criterion &C : allCriteria()) {
    Names.push_back(C.Name.str());
    if (!C.Alias.empty())
      Names.push_back(C.Alias.str());
  }
  return Names;
}

std::vector<std::string> scoredCriterionNames() {
  std::vector<std::string> Names = criterionNames();
  Names.push_back(uniqueCauseMcdc().Name.str());
  return Names;
}

} // namespace fep
