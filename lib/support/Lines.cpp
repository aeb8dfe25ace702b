#include "support/Lines.h"

#include "support/Error.h"
#include "llvm/Support/Errno.h"
#include <archive.h>
#include <fmt/core.h>
#include <memory>

namespace fep {

std::string FileLine::text() const {
  return Number == 0 ? Path.str() : fmt::format("{}:{}", Path.str(), Number);
}

llvm::Error FileLine::error(const std::string &Cause,
                            std::string Remedy) const {
  return badInput(text() + ": " + Cause, {std::move(Remedy)});
}

bool isConflictMarker(llvm::StringRef Line) {
  return llvm::any_of(llvm::StringRef("<|=>"), [&](char Sign) {
    return Line.starts_with(std::string(7, Sign));
  });
}

llvm::StringRef withoutCompression(llvm::StringRef Path) {
  for (const char *Suffix : {".xz", ".gz", ".zst"})
    if (Path.consume_back(Suffix))
      break;
  return Path;
}

static llvm::Error unreadable(const std::string &Path, archive *Source) {
  const int Code = archive_errno(Source);
  if (Code > 0 && Code != EILSEQ && Code != EINVAL)
    return badInput(
        fmt::format("cannot read '{}': {}", Path, llvm::sys::StrError(Code)),
        {"check the file's name and permissions"});
  const char *Reason = archive_error_string(Source);
  return badInput(fmt::format("cannot read '{}': {}", Path,
                              Reason != nullptr ? Reason : "it is cut short"),
                  {"give a text file, plain or as a whole .xz, .gz or .zst"});
}

static llvm::Error
forEachBlock(const std::string &Path,
             llvm::function_ref<llvm::Error(llvm::StringRef)> Visit) {
  constexpr size_t BlockSize = 1 << 16;
  const std::unique_ptr<archive, decltype(&archive_read_free)> Owner(
      archive_read_new(), archive_read_free);
  archive *Source = Owner.get();
  archive_read_support_filter_gzip(Source);
  archive_read_support_filter_xz(Source);
  archive_read_support_filter_zstd(Source);
  archive_read_support_format_raw(Source);
  archive_read_support_format_empty(Source);
  if (archive_read_open_filename(Source, Path.c_str(), BlockSize) != ARCHIVE_OK)
    return unreadable(Path, Source);
  archive_entry *Entry = nullptr;
  const int Status = archive_read_next_header(Source, &Entry);
  if (Status != ARCHIVE_OK)
    return Status == ARCHIVE_EOF ? llvm::Error::success()
                                 : unreadable(Path, Source);
  std::string Block(BlockSize, 0);
  while (const auto Size = archive_read_data(Source, Block.data(), BlockSize)) {
    if (Size < 0)
      return unreadable(Path, Source);
    if (llvm::Error E = Visit(llvm::StringRef(Block).take_front(Size)))
      return E;
  }
  return llvm::Error::success();
}

llvm::Error
forEachLine(const std::string &Path,
            llvm::function_ref<llvm::Error(FileLine, llvm::StringRef)> Visit) {
  FileLine At = {Path, 1};
  std::string Line;
  const auto EndLine = [&] {
    llvm::StringRef Text = Line;
    Text.consume_front("\xEF\xBB\xBF");
    llvm::Error Result = Visit(At, Text.rtrim('\r'));
    Line.clear();
    ++At.Number;
    return Result;
  };
  if (llvm::Error E =
          forEachBlock(Path, [&](llvm::StringRef Block) -> llvm::Error {
            if (Block.contains('\0'))
              return badInput(
                  fmt::format("'{}' is not UTF-8 text", Path),
                  {"save it as UTF-8, not as UTF-16 or a workbook"});
            for (; Block.contains('\n'); Block = Block.split('\n').second) {
              Line += Block.split('\n').first;
              if (llvm::Error E = EndLine())
                return E;
            }
            Line += Block;
            return llvm::Error::success();
          }))
    return E;
  return Line.empty() ? llvm::Error::success() : EndLine();
}

} // namespace fep
