#include "verify/ProjectCopy.h"

#include "model/CompilerFlags.h"
#include "model/FlagNotes.h"
#include "model/Language.h"
#include "model/Valgrind.h"
#include "project/GitStandIn.h"
#include "project/Surroundings.h"
#include "support/Files.h"
#include "support/Variables.h"
#include "llvm/ADT/STLExtras.h"
#include <filesystem>

namespace fep {

namespace fs = std::filesystem;

/// Pads the name \p Folder so that its length equals that of \p Model, modulo
/// 16. A build puts its folder's path into programs, as by `__FILE__`. The
/// path's length decides how the strings after it are aligned, and so which
/// branch a hash function takes for them.
static std::string paddedLike(std::string Folder, const std::string &Model) {
  constexpr size_t Alignment = 16;
  Folder.append((Model.size() - Folder.size()) % Alignment, '_');
  return Folder;
}

ProjectCopy::ProjectCopy(const Results &Stored, const std::string &Name,
                         unsigned Jobs)
    : Stored(Stored), In(paddedLike(Name, Stored.From.WorkFolder),
                         paddedLike(Name, Stored.From.WorkFolder) + "/log",
                         Stored.From.Built.Environment, Jobs) {}

llvm::Error ProjectCopy::setUp() {
  const std::string &Checkout = Stored.From.Project;
  const std::string Store = fs::path(Stored.From.WorkFolder).parent_path();
  if (llvm::Error Problem = listCheckout(Checkout, Store).moveInto(Files))
    return Problem;
  addSurroundings(Checkout, Store, Files,
                  llvm::count(In.layout().Nesting, '/'));
  if (llvm::Error Problem = mirror(Checkout, In.sources(), Files, {}))
    return Problem;
  if (llvm::Error Problem = addGitStandIns(In, Checkout, Files))
    return Problem;
  for (const SourceFile &File : Stored.Subject.Files)
    if (llvm::Error Problem = writeOriginal(File.Path))
      return Problem;
  if (llvm::Error Problem = setFlavor(Flavor::AsMeasured))
    return Problem;
  return configure();
}

llvm::Error ProjectCopy::configure() const {
  for (const std::string &Command : Stored.From.Built.Configure)
    if (llvm::Error Problem = In.configure(Command))
      return Problem;
  return llvm::Error::success();
}

/// Link-time optimization compiles a whole library again for each program of
/// the tests. Only a few checks cannot do without it.
static bool needsLinkTimeOptimization(const Compilation &Unit) {
  return llvm::any_of(Unit.Flags, [](llvm::StringRef Flag) {
    return (Flag.starts_with("-fsanitize=") && Flag.contains("cfi")) ||
           Flag == "-fwhole-program-vtables";
  });
}

llvm::Error ProjectCopy::setFlavor(Flavor Wanted,
                                   llvm::ArrayRef<std::string> More) {
  Kind = Wanted;
  std::vector<std::string> Flags = flagsOf(Kind);
  if (hasSanitizer(Kind)) {
    // A sanitizer's runtime is linked into programs alone, perhaps as C++.
    Flags.emplace_back("-Wl,-z,undefs");
    // Valgrind cannot run a program that has shadow memory.
    if (!valueOf(ForValgrind, Stored.From.Built.Environment).empty())
      Flags.emplace_back(
          "-fno-sanitize=address,pointer-compare,pointer-subtract,thread");
    std::vector<std::string> OfCxx = Flags;
    llvm::append_range(OfCxx, More);
    if (llvm::Error Problem = In.setCxxCompiler(Stored.From.Compiler, OfCxx))
      return Problem;
  }
  if (llvm::none_of(Stored.Subject.Compilations, needsLinkTimeOptimization))
    Flags.emplace_back("-fno-lto");
  llvm::append_range(Flags, ShiftFlags);
  llvm::append_range(Flags, More);
  return In.setCompiler({"/bin/sh", "-c",
                         R"([ -f "$0" ] || exec "$@"; "$@" && . "$0")",
                         afterCompiler(), toolPath("fep-instrument"),
                         PlainOption, Stored.From.Compiler, ZeroLocalsFlag},
                        Flags);
}

llvm::Error ProjectCopy::shiftStrings(unsigned Bytes) {
  // The linker keeps the first of equal strings, and drops one that is the end
  // of another. So this one is made to resemble no other.
  const std::string Text = "\\3\\2\\1" + std::string(Bytes, '~');
  const std::string Header = In.root() + ".shift.h";
  ShiftFlags = {"-include", Header};
  return writeFile(Header,
                   "#ifndef __ASSEMBLER__\n__attribute__((used)) static const "
                   "char *const __fep_shift = \"" +
                       Text + "\";\n#endif\n");
}

bool ProjectCopy::isPlainFile(const std::string &Path) const {
  std::error_code Absent;
  return fs::is_regular_file(fs::symlink_status(placeOf(Path), Absent));
}

void ProjectCopy::addReaders(std::set<std::string> &Changed) const {
  const Program &Subject = Stored.Subject;
  if (!llvm::all_of(Changed, std::bind_front(&Program::file, &Subject)))
    for (const std::string &Path : llvm::make_first_range(Files))
      if (isSourceCode(Path) && isPlainFile(Path))
        Changed.insert(Path);
  for (const Compilation &Unit : Subject.Compilations)
    if (llvm::any_of(Changed, std::bind_front(&Compilation::reads, &Unit)))
      Changed.insert(Unit.File);
}

llvm::Error ProjectCopy::writeOriginal(const std::string &Path) const {
  if (!Files.contains(Path))
    return llvm::Error::success();
  if (const SourceFile *Measured = Stored.Subject.file(Path))
    return writeFile(placeOf(Path), Measured->Text);
  llvm::Expected<std::string> Text = readFile(Stored.From.Project + "/" + Path);
  return Text ? writeFile(placeOf(Path), *Text) : Text.takeError();
}

/// The workspace, with caps that are \p CapFactor times those of the run. The
/// caps are never below the defaults, since they apply to runners and compilers
/// too.
Workspace ProjectCopy::confined(double Seconds, uint64_t CapFactor) const {
  const Limits &OfRun = Stored.From.Caps;
  Limits Caps = {.HasShadowMemory = OfRun.HasShadowMemory};
  // A sanitizer needs terabytes of addresses, and keeps the cap itself.
  Caps.MemoryBytes =
      hasSanitizer(Kind) || OfRun.MemoryBytes == 0
          ? 0
          : CapFactor * std::max(Caps.MemoryBytes, OfRun.MemoryBytes);
  Caps.OutputBytes = CapFactor * std::max(Caps.OutputBytes, OfRun.OutputBytes);
  Workspace Confined = In;
  Confined.MayDownload = false;
  Confined.CommandSeconds = Seconds;
  Confined.Caps = Caps;
  return Confined;
}

llvm::Expected<CommandResult> ProjectCopy::build(const std::string &Command,
                                                 double Seconds,
                                                 bool MayDownload) const {
  // A compiler needs more room than a test, and a library may be large.
  constexpr uint64_t CapFactor = 8;
  Workspace Confined = confined(Seconds, CapFactor);
  Confined.MayDownload = MayDownload;
  return Confined.attempt(Command);
}

llvm::Expected<CommandResult>
ProjectCopy::test(const std::string &Command, double Seconds,
                  llvm::ArrayRef<std::string> More) const {
  return confined(Seconds, MemoryFactor).attempt(Command, More);
}

} // namespace fep
