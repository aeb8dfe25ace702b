#include "support/SpillableBytes.h"

#include "support/Descriptor.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/Support/Path.h"
#include <fcntl.h>
#include <sys/mman.h>

namespace fep {
namespace {

/// A nameless file, which is mapped beyond its end so that it can grow.
struct SpillFile {
  Descriptor File;
  char *Start = nullptr;
  size_t Used = 0, Capacity = 0;
  /// A fork must not append to its parent's file.
  pid_t Owner = 0;
};

SpillFile makeSpillFile(size_t LeastCapacity) {
  const size_t Capacity = std::max(LeastCapacity, size_t{256} << 20);
  llvm::SmallString<64> Folder;
  llvm::sys::path::system_temp_directory(/*erasedOnReboot=*/true, Folder);
  Descriptor File(::open(Folder.c_str(), O_TMPFILE | O_RDWR | O_CLOEXEC, 0600));
  void *Start = ::mmap(nullptr, Capacity, PROT_READ, MAP_SHARED, *File, 0);
  if (Start == MAP_FAILED)
    return {};
  return {std::move(File), static_cast<char *>(Start), 0, Capacity, ::getpid()};
}

/// Gives back the memory that reading \p Bytes took. They stay readable.
void release(llvm::StringRef Bytes) {
  const size_t Before =
      reinterpret_cast<uintptr_t>(Bytes.data()) % ::getpagesize();
  ::madvise(const_cast<char *>(Bytes.data() - Before), Before + Bytes.size(),
            MADV_DONTNEED);
}

} // namespace

void SpillableBytes::spill() {
  constexpr size_t LeastToSpill = 4096;
  static SpillFile Last;
  const size_t Size = InMemory.size();
  if (Size < LeastToSpill)
    return;
  if (Last.Owner != ::getpid() || Size > Last.Capacity - Last.Used)
    Last = makeSpillFile(Size);
  if (::pwrite(*Last.File, InMemory.data(), Size,
               static_cast<off_t>(Last.Used)) != static_cast<ssize_t>(Size))
    return;
  Spilled = {Last.Start + Last.Used, Size};
  Last.Used += Size;
  std::string().swap(InMemory);
}

llvm::StringRef SpillableBytes::view() const {
  if (Spilled.empty())
    return InMemory;
  static llvm::StringRef Viewed;
  if (Viewed.data() != Spilled.data() && !Viewed.empty())
    release(Viewed);
  return Viewed = Spilled;
}

} // namespace fep
