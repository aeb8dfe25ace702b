#include "reuse/CurrentInputs.h"

#include "reuse/Inputs.h"
#include "sandbox/View.h"
#include "support/Packing.h"
#include "support/Resources.h"
#include "support/Variables.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/xxhash.h"
#include <filesystem>
#include <sys/stat.h>

namespace fep {

namespace fs = std::filesystem;
using llvm::StringRef;

static uint64_t digest(const auto &...Values) {
  return llvm::xxh3_64bits(pack(Values...));
}

static std::unique_ptr<llvm::MemoryBuffer> mapFile(const std::string &Path) {
  auto Mapped = llvm::MemoryBuffer::getFile(Path, /*IsText=*/false,
                                            /*RequiresNullTerminator=*/false);
  return Mapped ? std::move(*Mapped) : nullptr;
}

static uint64_t digestOfTools() {
  std::vector<uint64_t> Parts;
  for (const std::string &Path :
       {toolPath("fep"), toolPath("fep-instrument"),
        resourcePath("FepCases.so"), resourcePath("FepInstrument.so"),
        resourcePath("FepZeroReturn.so"), clangPath()})
    if (const auto Bytes = mapFile(Path))
      Parts.push_back(llvm::xxh3_64bits(Bytes->getBuffer()));
  return digest(Parts);
}

CurrentInputs::CurrentInputs(const Provenance &From, const Target &Program)
    : Since(std::chrono::nanoseconds(
                std::chrono::system_clock::now().time_since_epoch())
                .count()),
      Named(foldersOf(From)),
      Variables(Named, !From.isProject() ? "" : From.Project) {
  if (!From.isProject())
    Named.name(Program.Executable, "program");
  const Limits &Caps = From.Caps;
  All.Tools = digestOfTools();
  All.Options =
      digest(Program.Fastest, Program.Shortcuts, Program.Name, From.Seed,
             Caps.StepFloor, Caps.StepFactor, Caps.MemoryBytes,
             Caps.OutputBytes, Named.portable(sandboxSettings()));
}

void CurrentInputs::learn(const Provenance &From, const Survey &Surveyed) {
  All.Inputs = digestInputs(From, Surveyed);
  All.Units = digest(Surveyed.Keys, From.Choice);
  std::set<StringRef> Seen;
  for (const ReferenceRun &Reference : Surveyed.References) {
    if (!Reference.Read)
      continue;
    for (const std::string &Real : llvm::make_first_range(*Reference.Read))
      if (const std::string Path = Named.portable(Real);
          Seen.insert(Real).second && imageOf(Path))
        All.Images.emplace(Path, *imageOf(Path));
  }
}

Footprint CurrentInputs::footprintOf(const Test &T,
                                     const ReferenceRun &Reference,
                                     const MutantDependencies &Dependencies) {
  Footprint Print = {
      Reference.Tracks, Dependencies.ExtraCalls, {}, !Reference.Read};
  MutantDependencies Whole = {{}, Dependencies.Read};
  Whole.add(Reference.Read.value_or(Reads()));
  for (const auto &[Real, IsOpened] : Whole.Read) {
    if (std::error_code NoFile;
        holdsVariable(Real) && !fs::exists(Real, NoFile))
      continue;
    const std::string Path = Named.portable(Real);
    // The file may have changed since it was digested for an earlier test.
    if (File &Known = file(Path); Known.Read != stampOf(Real))
      Known.Digest = UnknownDigest;
    Print.Files[Path] = {IsOpened, digestOf(Path, IsOpened)};
  }
  Print.Variables = variablesOf(T, Print);
  return Print;
}

VariableDigests CurrentInputs::variablesOf(const Test &T,
                                           const Footprint &Print) {
  return Variables.digestsFor(T, Print,
                              std::bind_front(&CurrentInputs::imageOf, this));
}

static int64_t timeOfChange(const struct stat &Status) {
  return Status.st_ctim.tv_sec * 1'000'000'000 + Status.st_ctim.tv_nsec;
}

CurrentInputs::Stamp CurrentInputs::stampOf(const std::string &RealPath) {
  struct stat Status = {};
  return stat(RealPath.c_str(), &Status) == 0 && S_ISREG(Status.st_mode)
             ? Stamp(Status.st_ino, timeOfChange(Status))
             : Stamp();
}

static void makePortable(Image &Code, const Folders &Named) {
  const auto Rename = [&](std::vector<std::string> &Texts) {
    for (std::string &Text : Texts)
      Text = Named.portable(Text);
  };
  Rename(Code.Link.Flags);
  for (UnitDigests &Unit : Code.Units) {
    Rename(Unit.Files);
    Rename(Unit.Flags);
  }
}

CurrentInputs::File CurrentInputs::read(const std::string &RealPath) {
  std::error_code NoLink;
  const std::string Target =
      Named.portable(fs::read_symlink(RealPath, NoLink).native());
  struct stat Status = {};
  if (stat(RealPath.c_str(), &Status) != 0)
    return {digest(Target)};
  // The rest of the mode differs with each checkout's umask.
  const unsigned Mode = Status.st_mode & (S_IFMT | S_IRWXU);
  const auto Mapped = S_ISREG(Mode) ? mapFile(RealPath) : nullptr;
  if (!Mapped)
    return {digest(Target, Mode), S_ISDIR(Mode)};
  if (timeOfChange(Status) >= Since)
    return {};

  const StringRef Bytes = Mapped->getBuffer();
  if (Bytes.starts_with("\177ELF")) {
    File Program = {digest(Target, Mode, llvm::xxh3_64bits(Bytes))};
    if ((Program.Code = imageIn(Bytes)))
      makePortable(*Program.Code, Named);
    return Program;
  }
  if (!Bytes.starts_with("#!"))
    return {digest(Target, Mode, llvm::xxh3_64bits(Bytes))};
  // For a script, add the interpreter, which the kernel opens unseen. Make the
  // text portable too, since a build writes its own paths into its scripts.
  const auto Interpreter =
      mapFile(llvm::getToken(Bytes.drop_front(2)).first.str());
  return {
      digest(Target, Mode, Named.portable(Bytes),
             Interpreter ? llvm::xxh3_64bits(Interpreter->getBuffer()) : 0)};
}

CurrentInputs::File &CurrentInputs::file(const std::string &Path) {
  const auto [Entry, IsNew] = Files.try_emplace(Path);
  if (IsNew) {
    const Stamp Before = stampOf(Named.real(Path));
    Entry->second = read(Named.real(Path));
    Entry->second.Read = Before;
  }
  return Entry->second;
}

uint64_t CurrentInputs::list(const std::string &RealPath) const {
  struct stat Status = {};
  stat(RealPath.c_str(), &Status);
  return timeOfChange(Status) >= Since ? UnknownDigest
                                       : digest(listFolder(RealPath));
}

uint64_t CurrentInputs::digestOf(const std::string &Path, bool IsOpened) {
  File &Known = file(Path);
  if (!Known.IsFolder || !IsOpened)
    return Known.Digest;
  if (!Known.Listing)
    Known.Listing = list(Named.real(Path));
  return *Known.Listing;
}

const Image *CurrentInputs::imageOf(const std::string &Path) {
  const std::optional<Image> &Code = file(Path).Code;
  return Code ? &*Code : nullptr;
}

} // namespace fep
