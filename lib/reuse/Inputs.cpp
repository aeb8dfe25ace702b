#include "reuse/Inputs.h"

#include "execute/View.h"
#include "reuse/Footprint.h"
#include "support/Packing.h"
#include "support/Resources.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/xxhash.h"

namespace fep {

using llvm::StringRef;
namespace fs = llvm::sys::fs;

namespace {

class InputReader {
public:
  explicit InputReader(const Origin &From)
      : From(From), Named(foldersOf(From)), Runtime(resourcePath("")) {}

  /// Adds the file at \p Real, or the sources of the program there.
  void add(const std::string &Real, bool IsOpened) {
    const std::string Path = Named.portable(Real);
    if (isOfTools(Path) || Real.starts_with(Runtime))
      return;
    if (fs::is_directory(Real)) {
      if (IsOpened)
        Digests[Path] = llvm::xxh3_64bits(pack(listFolder(Real)));
      return;
    }
    const auto Content =
        fs::is_regular_file(Real)
            ? llvm::MemoryBuffer::getFile(Real, /*IsText=*/false,
                                          /*RequiresNullTerminator=*/false)
            : std::make_error_code(std::errc::no_such_file_or_directory);
    if (!Content) {
      Digests[Path] = Absent;
      return;
    }
    const StringRef Bytes = (*Content)->getBuffer();
    const bool IsElf = Bytes.starts_with("\177ELF");
    const std::vector<UnitDigests> Units =
        IsElf ? unitsIn(Bytes) : std::vector<UnitDigests>();
    for (const UnitDigests &Unit : Units)
      for (const std::string &Source : Unit.Files)
        if (!Digests.contains(Named.portable(Source)))
          add(Source, true);
    // Compiled code differs with the command that built it.
    if (!Units.empty() ||
        ((IsElf || Bytes.starts_with("!<arch>")) && isBuilt(Path)))
      return;
    // A build writes its own paths into the files that it makes.
    Digests[Path] = isBuilt(Path) ? llvm::xxh3_64bits(Named.portable(Bytes))
                                  : llvm::xxh3_64bits(Bytes);
  }

  void addAgain(const std::string &Path) { add(Named.real(Path), true); }

  std::map<std::string, uint64_t> Digests;

private:
  static constexpr uint64_t Absent = 1;

  bool isProject() const { return !From.Built.System.empty(); }

  /// Faults are kept on another machine too.
  bool isOfTools(StringRef Path) const {
    return (isProject() && Path.starts_with("<work>/bin/")) ||
           llvm::any_of(
               std::array{"/bin/", "/dev/", "/etc/", "/lib/", "/lib64/",
                          "/proc/", "/sys/", "/usr/bin/", "/usr/lib"},
               [&](StringRef Folder) { return Path.starts_with(Folder); });
  }

  bool isBuilt(StringRef Path) const {
    return isProject() && Path.consume_front("<work>/") &&
           !(Path.consume_front("src/") &&
             fs::exists(From.Project + "/" + Path));
  }

  const Origin &From;
  const Folders Named;
  const std::string Runtime;
};

} // namespace

InputDigests digestInputs(const Origin &From, const Survey &Surveyed) {
  InputDigests Inputs;
  std::map<StringRef, bool> All;
  for (const Baseline &Base : Surveyed.Baselines) {
    if (!Base.takesPart())
      continue;
    if (!Base.Read)
      return Inputs;
    for (const auto &[Real, IsOpened] : *Base.Read)
      All[Real] |= IsOpened;
  }
  InputReader Reader(From);
  for (const auto &[Real, IsOpened] : All)
    Reader.add(Real.str(), IsOpened);
  return {true, std::move(Reader.Digests)};
}

bool areAsBefore(const InputDigests &Inputs, const Origin &From) {
  InputReader Reader(From);
  for (const std::string &Path : llvm::make_first_range(Inputs.ByPath))
    Reader.addAgain(Path);
  return Reader.Digests == Inputs.ByPath;
}

} // namespace fep
