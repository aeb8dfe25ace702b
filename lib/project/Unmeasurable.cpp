#include "project/Unmeasurable.h"

#include "model/Image.h"
#include "model/Language.h"
#include "support/Compiled.h"
#include "support/Error.h"
#include "support/Text.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Object/ObjectFile.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include <filesystem>

namespace fep {

using BytesTest = llvm::function_ref<bool(llvm::StringRef)>;

/// Whether \p Path is a program or a shared library whose bytes satisfy
/// \p Matches.
static bool isLinkedFile(const std::string &Path, BytesTest Matches) {
  if (!llvm::sys::fs::can_execute(Path) || !isCompiled(Path))
    return false;
  const auto File = llvm::MemoryBuffer::getFile(
      Path, /*IsText=*/false, /*RequiresNullTerminator=*/false);
  return File && Matches((*File)->getBuffer());
}

/// The paths of the programs and shared libraries below \p Root whose bytes
/// satisfy \p Matches.
static std::vector<std::string> linkedFilesBelow(const std::string &Root,
                                                 BytesTest Matches) {
  std::vector<std::string> Paths;
  std::error_code Unreadable;
  for (std::filesystem::recursive_directory_iterator Each(Root, Unreadable),
       End;
       !Unreadable && Each != End; Each.increment(Unreadable))
    if (std::error_code Gone;
        !Each->is_symlink(Gone) && isLinkedFile(Each->path(), Matches))
      Paths.push_back(Each->path());
  return Paths;
}

static bool hasInstrumentedCode(llvm::StringRef Bytes) {
  return Bytes.contains(DigestSection);
}

static bool hasCxxSymbol(llvm::StringRef Bytes) {
  using namespace llvm::object;
  const auto File =
      llvm::expectedToOptional(ObjectFile::createObjectFile({Bytes, ""}));
  return File && llvm::any_of((*File)->symbols(), [](const SymbolRef &Symbol) {
           return llvm::expectedToOptional(Symbol.getName())
               .value_or("")
               .starts_with("_Z");
         });
}

/// Units announce themselves in constructors, which the C library's start-up
/// code calls. That code leaves a note in the program, and names a function.
static bool startsWithoutLibc(llvm::StringRef Bytes) {
  const bool IsProgram =
      llvm::identify_magic(Bytes) == llvm::file_magic::elf_executable ||
      Bytes.contains(".interp");
  return IsProgram && !Bytes.contains(".note.ABI-tag") &&
         !Bytes.contains("__libc_start_main") && hasInstrumentedCode(Bytes);
}

bool isFreestanding(const std::string &Path) {
  return isLinkedFile(Path, startsWithoutLibc);
}

std::vector<std::string> freestandingBelow(const std::string &Root) {
  return linkedFilesBelow(Root, startsWithoutLibc);
}

llvm::Error cannotMeasureFreestanding(llvm::ArrayRef<std::string> Paths,
                                      std::vector<std::string> Notes) {
  std::set<std::string> Names;
  for (const std::string &Path : Paths)
    Names.insert("'" + printable(llvm::sys::path::filename(Path)) + "'");
  Notes.insert(Notes.begin(),
               "link the code into a test program that has a main() and the C "
               "library; the code itself may stay -ffreestanding");
  return badInput("fep cannot measure a program that starts without the C "
                  "library, as with -nostdlib or -nostartfiles: " +
                      llvm::join(Names, ", "),
                  std::move(Notes));
}

static bool hasLanguage(const std::set<std::string> &Paths, Language Wanted) {
  return llvm::any_of(Paths, [&](const std::string &Path) {
    return languageOf(Path) == Wanted;
  });
}

bool isCxxProject(const MeasuredScope &Files) {
  return !hasLanguage(Files.Measured, Language::C) &&
         hasLanguage(Files.Measured, Language::Cxx);
}

llvm::Error cxxIsNotMutated() {
  return badInput("C++ is not mutated, and this project has no C file to "
                  "measure",
                  {"fep measures only C that a C compiler compiles; for C++, "
                   "use a tool such as Mull or Dredd"});
}

llvm::Error explainUnmeasurable(const std::string &Root,
                                const MeasuredScope &Files) {
  if (const auto Paths = freestandingBelow(Root); !Paths.empty())
    return cannotMeasureFreestanding(Paths);
  if (!linkedFilesBelow(Root, hasInstrumentedCode).empty())
    return llvm::Error::success();
  // A library of headers has no file but its tests that shows its language.
  const bool HasCxxFile = hasLanguage(Files.Measured, Language::Cxx) ||
                          hasLanguage(Files.Others, Language::Cxx);
  if (HasCxxFile && !hasLanguage(Files.Measured, Language::C))
    return cxxIsNotMutated();
  if (!HasCxxFile && !linkedFilesBelow(Root, hasCxxSymbol).empty())
    return badInput(
        "C++ is not mutated, and the build compiles its C files as C++",
        {"have it compile them with a C compiler, such as $CC"});
  return llvm::Error::success();
}

} // namespace fep
