#include "reuse/Inputs.h"

#include "project/Layout.h"
#include "project/Pool.h"
#include "reuse/Footprint.h"
#include "sandbox/View.h"
#include "support/Packing.h"
#include "support/Resources.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/xxhash.h"
#include <filesystem>

namespace fep {

using llvm::StringRef;

namespace {

constexpr uint64_t Absent = 1;
/// Appended to a folder of the checkout, this makes a key whose digest is of
/// the names of the C files there.
constexpr llvm::StringLiteral AnySource = "/*.c";

/// The start of the portable path of each file in the copy of a checkout.
std::string copyOf(const Provenance &From) {
  return "<work>/src" + Layout::of(From.Built.Environment).Nesting + "/";
}

uint64_t digestOfNames(const std::string &Folder) {
  std::set<std::string> Names;
  std::error_code NoFolder;
  for (const std::filesystem::path &File :
       std::filesystem::directory_iterator(Folder, NoFolder))
    if (File.extension() == ".c")
      Names.insert(File.filename());
  return llvm::xxh3_64bits(pack(Names));
}

/// Whether the file at \p Path no longer has \p Digest. With \p MayBeBuilt, a
/// missing file is no change: the build may make it, in its copy alone.
bool differs(const std::string &Path, uint64_t Digest, bool MayBeBuilt) {
  if (StringRef Folder = Path; Folder.consume_back(AnySource))
    return digestOfNames(Folder.str()) != Digest;
  if (!llvm::sys::fs::is_regular_file(Path))
    return !llvm::sys::fs::exists(Path) && Digest != Absent && !MayBeBuilt;
  const auto Content = llvm::MemoryBuffer::getFile(
      Path, /*IsText=*/false, /*RequiresNullTerminator=*/false);
  return Content && llvm::xxh3_64bits((*Content)->getBuffer()) != Digest &&
         !(MayBeBuilt && Digest == Absent);
}

class InputReader {
public:
  explicit InputReader(const Provenance &From)
      : From(From), Named(foldersOf(From)), Runtime(resourcePath("")),
        Copy(copyOf(From)) {}

  /// Adds the file at the path \p Real. For a measured program, adds its
  /// sources instead.
  void add(const std::string &Real, bool IsOpened) {
    const std::string Path = Named.portable(Real);
    if (isOfTools(Path) || Real.starts_with(Runtime))
      return;
    if (llvm::sys::fs::is_directory(Real)) {
      if (IsOpened)
        Digests[Path] = llvm::xxh3_64bits(pack(listFolder(Real)));
      return;
    }
    const auto Content =
        llvm::sys::fs::is_regular_file(Real)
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
    // Leave out compiled code, since it differs with the command that built it.
    if (!Units.empty() ||
        ((IsElf || Bytes.starts_with("!<arch>")) && isBuilt(Path)))
      return;
    // A build writes its own paths into the files that it makes.
    Digests[Path] = isBuilt(Path) ? llvm::xxh3_64bits(Named.portable(Bytes))
                                  : llvm::xxh3_64bits(Bytes);
    // Where the build has rewritten its copy, the user's file is an input too.
    if (isProject() && Path.starts_with(Copy) &&
        differs(inCheckout(Path), Digests[Path], true))
      add(inCheckout(Path), true);
  }

  void addAgain(const std::string &Path) {
    if (llvm::StringRef Folder = Path; Folder.consume_back(AnySource))
      Digests[Path] = digestOfNames(inCheckout(Folder));
    else
      add(Named.real(Path), true);
  }

  /// Adds what decides which files the build compiles: the build files and the
  /// names of the C files, in each folder that has a compiled file in or below
  /// it.
  void addBuildFiles() {
    std::set<std::string> Folders;
    for (StringRef Path : llvm::make_first_range(Digests))
      if (Path.starts_with(Copy) && Path.ends_with(".c"))
        while ((Path = llvm::sys::path::parent_path(Path))
                   .starts_with(StringRef(Copy).drop_back()))
          Folders.insert(Path.str());
    for (const std::string &Folder : Folders) {
      addAgain(Folder + AnySource.str());
      for (const char *Name : {"/CMakeLists.txt", "/meson.build",
                               "/Makefile.am", "/Makefile", "/GNUmakefile"})
        if (llvm::sys::fs::exists(inCheckout(Folder + Name)))
          addAgain(Folder + Name);
    }
  }

  std::map<std::string, uint64_t> Digests;

private:
  std::string inCheckout(StringRef Portable) const {
    return From.Project + Portable.substr(Copy.size() - 1).str();
  }

  bool isProject() const { return From.isProject(); }

  /// Whether \p Path belongs to the system or to fep. Such files are left out,
  /// so that the results of faults still hold on another machine.
  bool isOfTools(StringRef Path) const {
    return (isProject() && Path.starts_with("<work>/bin/")) ||
           llvm::any_of(
               std::array{"/bin/", "/dev/", "/etc/", "/lib/", "/lib64/",
                          "/proc/", "/sys/", "/usr/bin/", "/usr/lib"},
               [&](StringRef Folder) { return Path.starts_with(Folder); });
  }

  bool isBuilt(StringRef Path) const {
    return isProject() && Path.starts_with("<work>/") &&
           !(Path.consume_front(Copy) &&
             llvm::sys::fs::exists(From.Project + "/" + Path));
  }

  const Provenance &From;
  const Folders Named;
  const std::string Runtime, Copy;
};

} // namespace

InputDigests digestInputs(const Provenance &From, const Survey &Surveyed) {
  InputDigests Inputs;
  std::map<StringRef, bool> All;
  for (const ReferenceRun &Reference : Surveyed.References) {
    if (!Reference.takesPart())
      continue;
    if (!Reference.Read)
      return Inputs;
    for (const auto &[Real, IsOpened] : *Reference.Read)
      All[Real] |= IsOpened;
  }
  InputReader Reader(From);
  for (const auto &[Real, IsOpened] : All)
    Reader.add(Real.str(), IsOpened);
  if (From.isProject())
    Reader.addBuildFiles();
  return {true, std::move(Reader.Digests)};
}

bool areAsBefore(const InputDigests &Inputs, const Provenance &From) {
  InputReader Reader(From);
  for (const std::string &Path : llvm::make_first_range(Inputs.ByPath))
    Reader.addAgain(Path);
  return Reader.Digests == Inputs.ByPath;
}

static bool hasPoolChanged(const Results &Run, const std::string &Path) {
  const auto Today = llvm::sys::fs::is_regular_file(Path)
                         ? llvm::expectedToOptional(readPool(Path))
                         : std::nullopt;
  if (!Today)
    return llvm::sys::fs::is_regular_file(Path) ||
           !Run.From.Pool.starts_with("/");
  std::map<StringRef, uint64_t> ByName;
  for (const Test &T : *Today)
    ByName[T.Name] = contentDigest(T);
  const bool IsSample = llvm::any_of(Run.From.Choice, [](StringRef Option) {
    return Option.starts_with("--sample-tests=");
  });
  return (!IsSample && Today->size() != Run.Tests.size()) ||
         llvm::any_of(Run.Tests, [&](const Test &T) {
           return ByName[T.Name] != contentDigest(T);
         });
}

std::vector<std::string> changedTestFiles(const Results &Run,
                                          const std::string &Root) {
  namespace fs = std::filesystem;
  const Provenance &From = Run.From;
  std::vector<std::string> Changed;
  // A store may be read where its project is not.
  if (Run.isImported() ||
      llvm::none_of(Run.Subject.Files, [&](const SourceFile &File) {
        return llvm::sys::fs::exists((fs::path(Root) / File.Path).native());
      }))
    return Changed;
  if (!From.Pool.empty() && hasPoolChanged(Run, fs::path(Root) / From.Pool))
    Changed.push_back(From.Pool);
  std::set<StringRef> Measured(From.MadeByBuild.begin(),
                               From.MadeByBuild.end());
  for (const Component &Statement : Run.Subject.statements())
    Measured.insert(Statement.Where.File);
  const Folders Named = foldersOf(From);
  const Basis Then = Basis::decode(From.Basis).value_or(Basis());
  for (const auto &[Portable, Digest] : Then.Inputs.ByPath) {
    StringRef Own = Portable;
    const bool IsCopied = From.isProject() && Own.consume_front(copyOf(From));
    // The copy has a `.git` of fep's making, and files that the build rewrote.
    if (IsCopied && (("/" + Own).str().find("/.git/") != std::string::npos ||
                     Then.Inputs.ByPath.contains(
                         Named.portable(From.Project + "/" + Own.str()))))
      continue;
    const std::string Path = IsCopied ? Own.str()
                                      : fs::path(Named.real(Own))
                                            .lexically_relative(From.Project)
                                            .native();
    const bool IsUsers = IsCopied || Own.starts_with("<project>") ||
                         (!From.isProject() && Own.starts_with("<work>"));
    if (IsUsers && !Measured.contains(Path) &&
        differs(Root + "/" + Path, Digest, IsCopied))
      Changed.push_back(Path);
  }
  return Changed;
}

} // namespace fep
