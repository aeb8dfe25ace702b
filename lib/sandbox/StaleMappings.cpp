#include "sandbox/StaleMappings.h"

#include "sandbox/FileWatch.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/MemoryBuffer.h"
#include <fcntl.h>
#include <filesystem>
#include <fmt/core.h>
#include <sys/mman.h>
#include <sys/uio.h>

namespace fep {

static bool stillMaps(pid_t Process, const std::string &Path) {
  const auto Maps = llvm::MemoryBuffer::getFileAsStream(
      fmt::format("/proc/{}/maps", Process));
  return Maps && (*Maps)->getBuffer().contains(" " + Path + "\n");
}

static bool mapsWhatItReads(const Descriptor &File) {
  const auto Read = llvm::MemoryBuffer::getOpenFile(
      *File, "", -1, /*RequiresNullTerminator=*/true, /*IsVolatile=*/true);
  const size_t Size = Read ? (*Read)->getBufferSize() : 0;
  void *Mapping = mmap(nullptr, Size, PROT_READ, MAP_PRIVATE, *File, 0);
  if (Mapping == MAP_FAILED)
    return true;
  // The old file may be shorter, and reading past its end would be fatal.
  std::string Mapped(Size, '\0');
  const iovec To = {Mapped.data(), Size}, From = {Mapping, Size};
  process_vm_readv(getpid(), &To, 1, &From, 1, 0);
  munmap(Mapping, Size);
  return Mapped == (*Read)->getBuffer();
}

void StaleMappings::noteFirstWrite(const std::string &Path) {
  Copied.insert(Path);
  if (llvm::any_of(Mappers[Path],
                   [&](pid_t Process) { return stillMaps(Process, Path); }))
    Suspects[Path] = Descriptor(open(Path.c_str(), O_RDONLY | O_CLOEXEC));
}

std::optional<Hindrance> StaleMappings::checkMapping(const HeldCall &Call) {
  constexpr size_t FileArgument = 4;
  std::error_code Closed;
  const std::string Path =
      std::filesystem::read_symlink(Call.descriptorPath(FileArgument), Closed);
  Mappers[Path].insert(Call.Caller);
  if (!Copied.contains(Path) || Suspects.contains(Path))
    return std::nullopt;
  Suspects[Path] = Call.duplicate(FileArgument);
  return checkAtEnd();
}

std::optional<Hindrance> StaleMappings::checkAtEnd() const {
  for (const auto &[Path, File] : Suspects)
    if (!mapsWhatItReads(File))
      return Hindrance{"finding in its mapping of " + quotedPath(Path) +
                           " what it wrote to that file",
                       UseCopies};
  return std::nullopt;
}

} // namespace fep
