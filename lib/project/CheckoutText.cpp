#include "project/CheckoutText.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Regex.h"
#include <filesystem>

namespace fep {

using llvm::StringRef;

static std::unique_ptr<llvm::MemoryBuffer> mappedFile(const std::string &Path) {
  auto Mapped = llvm::MemoryBuffer::getFile(Path, /*IsText=*/false,
                                            /*RequiresNullTerminator=*/false);
  return Mapped ? std::move(*Mapped) : llvm::MemoryBuffer::getMemBuffer("");
}

static bool mayBeReadByBuild(StringRef Path) {
  static const llvm::Regex Other(
      "^\\.|\\.(adoc|md|rst)$|^docs?/.*\\.(html|txt)$|"
      "(^|/)(CHANGELOG|CHANGES|CONTRIBUTING|ChangeLog|HACKING|INSTALL|"
      "Jenkinsfile|NEWS|README|RELEASING|TODO)(\\.txt)?$");
  return !Other.match(Path);
}

CheckoutText::CheckoutText(std::string Folder, const Listing &Files,
                           std::string Settings)
    : Folder(std::move(Folder)), Settings(std::move(Settings)) {
  for (const std::string &Path : llvm::make_first_range(Files)) {
    std::error_code NotRegular;
    const uint64_t Size =
        std::filesystem::file_size(this->Folder + "/" + Path, NotRegular);
    if (!NotRegular)
      BySize.emplace(Size, Path);
  }
}

bool CheckoutText::hasCopyOf(StringRef Bytes) const {
  return llvm::any_of(
      llvm::make_range(BySize.equal_range(Bytes.size())),
      [&](const auto &File) {
        return mappedFile(Folder + "/" + File.second)->getBuffer() == Bytes;
      });
}

CheckoutText::Occurrences CheckoutText::occurrencesOf(StringRef Text) {
  const auto [Entry, IsNew] = Searched.try_emplace(Text);
  Occurrences &Found = Entry->second;
  if (!IsNew)
    return Found;
  Found.InAll = Found.InBuildFiles = StringRef(Settings).count(Text);
  for (const std::string &Path : llvm::make_second_range(BySize)) {
    const size_t Count =
        mappedFile(Folder + "/" + Path)->getBuffer().count(Text);
    Found.InAll += Count;
    if (Count > 0 && mayBeReadByBuild(Path))
      Found.InBuildFiles += Count;
  }
  return Found;
}

} // namespace fep
