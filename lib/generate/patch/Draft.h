// Puts additions into the files of tests, and names the new cases.

#ifndef FEP_GENERATE_PATCH_DRAFT_H
#define FEP_GENERATE_PATCH_DRAFT_H

#include "generate/patch/TakeSearch.h"
#include "generate/search/Generation.h"

namespace fep {

class Draft {
public:
  /// The arguments must outlive this object.
  Draft(const Repertoire &All, const Program &Subject,
        llvm::ArrayRef<StagedAddition> Additions);

  /// The files that get any addition.
  std::vector<EditedFile> files() const;
  std::vector<SourceFile> texts() const;
  /// Where the addition at \p Index is, as in `tests/list.c: test_insert`.
  const std::string &placeOf(size_t Index) const { return Places[Index]; }
  /// The indices of the additions that the compiler has a complaint about.
  std::set<size_t> unwelcome() const;

private:
  struct Insertion {
    TextEdit Edit;
    std::optional<size_t> Addition;
  };

  const Repertoire &All;
  /// By the index of the file, and in the order of their offsets.
  std::map<size_t, std::vector<Insertion>> Insertions;
  std::vector<std::string> Places;
};

} // namespace fep

#endif
