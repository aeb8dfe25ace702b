#include "project/Unmeasurable.h"

#include "model/Image.h"
#include "model/Language.h"
#include "support/Compiled.h"
#include "support/Error.h"
#include "support/Text.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include <filesystem>

namespace fep {

/// Calls \p Visit with the path and the bytes of each linked file below \p Root
/// that has code from fep's compiler.
static void forEachInstrumented(
    const std::string &Root,
    llvm::function_ref<void(const std::string &, llvm::StringRef)> Visit) {
  std::error_code Unreadable;
  for (std::filesystem::recursive_directory_iterator Each(Root, Unreadable),
       End;
       !Unreadable && Each != End; Each.increment(Unreadable)) {
    const std::string Path = Each->path();
    if (std::error_code Gone; Each->is_symlink(Gone) ||
                              !llvm::sys::fs::can_execute(Path) ||
                              !isCompiled(Path))
      continue;
    const auto File = llvm::MemoryBuffer::getFile(
        Path, /*IsText=*/false, /*RequiresNullTerminator=*/false);
    if (File && (*File)->getBuffer().contains(DigestSection))
      Visit(Path, (*File)->getBuffer());
  }
}

/// Units announce themselves in constructors, which the C library's start-up
/// code calls. That code leaves a note in the program, and names a function.
static bool startsWithoutLibc(llvm::StringRef Bytes) {
  const bool IsProgram =
      llvm::identify_magic(Bytes) == llvm::file_magic::elf_executable ||
      Bytes.contains(".interp");
  return IsProgram && !Bytes.contains(".note.ABI-tag") &&
         !Bytes.contains("__libc_start_main");
}

/// Says which programs below \p Root start without the C library, or "".
static std::string describeFreestanding(const std::string &Root) {
  std::set<std::string> Names;
  forEachInstrumented(
      Root, [&](const std::string &Path, llvm::StringRef Bytes) {
        if (startsWithoutLibc(Bytes))
          Names.insert("'" + printable(llvm::sys::path::filename(Path)) + "'");
      });
  return Names.empty()
             ? ""
             : "fep cannot measure a program that starts without the C "
               "library, as with -nostdlib or -nostartfiles: " +
                   llvm::join(Names, ", ");
}

static constexpr const char *FreestandingRemedy =
    "link the code into a test program that has a main() and the C library; "
    "the code itself may stay -ffreestanding";

void warnOfFreestanding(const std::string &Root) {
  if (const std::string Found = describeFreestanding(Root); !Found.empty())
    warn(Found, {"a test that runs such a program kills no mutant through it",
                 FreestandingRemedy});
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
  if (const std::string Found = describeFreestanding(Root); !Found.empty())
    return badInput(Found, {FreestandingRemedy});
  bool HasInstrumented = false;
  forEachInstrumented(Root, [&](const std::string &, llvm::StringRef) {
    HasInstrumented = true;
  });
  // A library of headers has no file but its tests that shows its language.
  const bool HasOnlyCxxTests = !hasLanguage(Files.Measured, Language::C) &&
                               hasLanguage(Files.Others, Language::Cxx);
  if (!HasInstrumented && (isCxxProject(Files) || HasOnlyCxxTests))
    return cxxIsNotMutated();
  return llvm::Error::success();
}

} // namespace fep
