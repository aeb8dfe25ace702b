#include "reuse/Present.h"

#include "execute/View.h"
#include "model/Language.h"
#include "store/Store.h"
#include "support/Compiled.h"
#include "support/Files.h"
#include "support/Packing.h"
#include "support/Resources.h"
#include "support/Variables.h"
#include "support/Words.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/xxhash.h"
#include <filesystem>
#include <sys/stat.h>
#include <unistd.h>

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

Present::Present(const Origin &From, const Target &Program)
    : From(From), Since(std::chrono::nanoseconds(
                            std::chrono::system_clock::now().time_since_epoch())
                            .count()),
      Named(foldersOf(From)) {
  if (From.Built.System.empty())
    Named.name(Program.Executable, "program");
  const Limits &Caps = From.Caps;
  All.Tools = digestOfTools();
  All.Options =
      digest(Program.Fastest, Program.Shortcuts, Program.Name, From.Seed,
             Caps.StepFloor, Caps.StepFactor, Caps.MemoryBytes,
             Caps.OutputBytes, Named.portable(sandboxSettings()));
  for (char **Variable = environ; *Variable; ++Variable)
    if (const auto [Name, Value] = StringRef(*Variable).split('=');
        isPassedOn(Name))
      All.Variables[Name.str()] = digest(Named.portable(Value));
}

void Present::learn(const Survey &Surveyed) {
  All.Units = digest(Surveyed.Keys);
  std::set<StringRef> Seen;
  for (const Baseline &Base : Surveyed.Baselines) {
    if (!Base.Read)
      continue;
    for (const std::string &Real : llvm::make_first_range(*Base.Read))
      if (const std::string Path = Named.portable(Real);
          Seen.insert(Real).second && imageOf(Path))
        All.Images.emplace(Path, *imageOf(Path));
  }
}

Footprint Present::footprintOf(const Baseline &Base, const Trail &Left) {
  Footprint Print = {Base.Tracks, Left.Strays, {}, !Base.Read, {}};
  Trail Whole = {{}, Left.Read};
  Whole.add(Base.Read.value_or(Reads()));
  for (const auto &[Real, IsOpened] : Whole.Read) {
    const std::string Path = Named.portable(Real);
    // It may have changed since an earlier test read it.
    if (File &Known = file(Path); Known.Read != stampOf(Real))
      Known.Digest = UnknownDigest;
    Print.Files[Path] = {IsOpened, digestOf(Path, IsOpened)};
  }
  if (Print.IsBlind ||
      llvm::is_contained(llvm::make_second_range(Print.Strays), Unwatched))
    Print.Folder = folderDigest();
  return Print;
}

static int64_t timeOfChange(const struct stat &Status) {
  return Status.st_ctim.tv_sec * 1'000'000'000 + Status.st_ctim.tv_nsec;
}

Present::Stamp Present::stampOf(const std::string &RealPath) {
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

Present::File Present::read(const std::string &RealPath) {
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
    Program.ReadsAnyVariable =
        Program.Code ? Program.Code->Link.ReadsAnyVariable ||
                           llvm::any_of(Program.Code->Units,
                                        [](const UnitDigests &Unit) {
                                          return Unit.ReadsAnyVariable;
                                        })
                     : mayReadAnyVariable(RealPath, Bytes);
    return Program;
  }
  if (!Bytes.starts_with("#!"))
    return {digest(Target, Mode, llvm::xxh3_64bits(Bytes))};
  // The kernel opens a script's interpreter, and a build writes its own paths
  // into the scripts that it makes.
  const auto Interpreter =
      mapFile(llvm::getToken(Bytes.drop_front(2)).first.str());
  return {.Digest = digest(
              Target, Mode, Named.portable(Bytes),
              Interpreter ? llvm::xxh3_64bits(Interpreter->getBuffer()) : 0),
          .ReadsAnyVariable = true};
}

Present::File &Present::file(const std::string &Path) {
  const auto [Entry, IsNew] = Files.try_emplace(Path);
  if (IsNew) {
    const Stamp Before = stampOf(Named.real(Path));
    Entry->second = read(Named.real(Path));
    Entry->second.Read = Before;
  }
  return Entry->second;
}

uint64_t Present::list(const std::string &RealPath) const {
  struct stat Status = {};
  stat(RealPath.c_str(), &Status);
  return timeOfChange(Status) >= Since ? UnknownDigest
                                       : digest(listFolder(RealPath));
}

uint64_t Present::digestOf(const std::string &Path, bool IsOpened) {
  File &Known = file(Path);
  if (!Known.IsFolder || !IsOpened)
    return Known.Digest;
  if (!Known.Listing)
    Known.Listing = list(Named.real(Path));
  return *Known.Listing;
}

const Image *Present::imageOf(const std::string &Path) {
  const std::optional<Image> &Code = file(Path).Code;
  return Code ? &*Code : nullptr;
}

bool Present::readsAnyVariable(const std::string &Path) {
  return file(Path).ReadsAnyVariable;
}

/// A linker may keep one string as the end of another.
bool Present::mentions(const std::string &Path, const std::string &Name) {
  const auto [Entry, IsNew] = file(Path).Mentions.try_emplace(Name, false);
  std::error_code NoFile;
  if (!IsNew || !fs::is_regular_file(Named.real(Path), NoFile))
    return Entry->second;
  const auto Mapped = mapFile(Named.real(Path));
  StringRef Rest = Mapped ? Mapped->getBuffer() : "";
  for (size_t At = 0;
       !Entry->second && (At = Rest.find(Name)) != StringRef::npos;) {
    const StringRef After = Rest.substr(At + Name.size());
    Entry->second = After.empty() || !isWordByte(After.front());
    Rest = Rest.substr(At + 1);
  }
  return Entry->second;
}

/// Our own output may go to a file among the inputs.
static bool isOwnOutput(const fs::path &Path) {
  std::error_code NoFile;
  return fs::equivalent(Path, "/dev/stdout", NoFile) ||
         fs::equivalent(Path, "/dev/stderr", NoFile);
}

uint64_t Present::folderDigest() {
  // The folder of a pool may be anything.
  constexpr uint64_t MostFiles = 200'000, MostBytes = uint64_t{1} << 30;
  if (Folder)
    return *Folder;
  Folder = UnknownDigest;
  const fs::path Top =
      From.Built.System.empty() ? From.WorkFolder : From.Project;
  const std::string Pool = realPath(From.Pool);
  std::map<std::string, uint64_t> Found;
  uint64_t Bytes = 0;
  std::error_code Problem, NoSize;
  for (fs::recursive_directory_iterator
           Each(Top,
                fs::directory_options::skip_permission_denied |
                    fs::directory_options::follow_directory_symlink,
                Problem),
       End;
       Each != End; Each.increment(Problem)) {
    const fs::path &Path = Each->path();
    if (Path.filename() == ".git" || Path.filename() == "CMakeFiles" ||
        isStore(Path)) {
      Each.disable_recursion_pending();
      continue;
    }
    if (isSourceCode(Path.native()) ||
        (Each->is_regular_file(NoSize) && isCompiled(Path)) || Path == Pool ||
        isOwnOutput(Path) || Path.filename().native().starts_with("fep."))
      continue;
    Bytes += Each->is_regular_file(NoSize) ? Each->file_size(NoSize) : 0;
    if (Found.size() == MostFiles || Bytes > MostBytes ||
        (Found[Path.lexically_relative(Top)] = read(Path).Digest) ==
            UnknownDigest)
      return *Folder;
  }
  return Folder.emplace(Problem ? UnknownDigest : digest(Found));
}

} // namespace fep
