#include "generate/patch/PlainCopy.h"

#include "project/MeasuredScope.h"
#include "support/Error.h"
#include "support/Files.h"
#include "clang/Tooling/ArgumentsAdjusters.h"
#include "clang/Tooling/JSONCompilationDatabase.h"
#include <filesystem>

namespace fep {

namespace fs = std::filesystem;

llvm::Error PlainCopy::setUp(std::optional<Clock::time_point> Deadline) {
  // The measured build gives zeros for what was never set, and this one does
  // not. So an assertion is made only of a value that the code has defined.
  // Adding 0 to a null pointer is common and harmless, and a getter that does
  // so would spoil every take.
  const std::vector<std::string> Flags = {
      "-ftrivial-auto-var-init=pattern", "-fno-sanitize=pointer-overflow",
      "-gen-cdb-fragment-path", commandsFolder()};
  Copy.setDeadline(Deadline);
  // The build must find the script for C++ when it is configured.
  if (llvm::Error Problem = Copy.setFlavor(Flavor::Sanitized, Flags))
    return Problem;
  if (llvm::Error Problem = Copy.setUp())
    return Problem;
  if (llvm::Error Problem = Copy.setFlavor(Flavor::Sanitized, Flags))
    return Problem;
  llvm::Error Problem = buildWith({});
  Copy.setDeadline(std::nullopt);
  return Problem;
}

llvm::Error PlainCopy::buildWith(llvm::ArrayRef<SourceFile> Files) const {
  constexpr double TimeFactor = 60;
  for (const SourceFile &Each : Files)
    if (llvm::Error Problem = writeFile(Copy.placeOf(Each.Path), Each.Text))
      return Problem;
  for (const std::string &Command : Stored.From.Built.Build) {
    llvm::Expected<CommandResult> Built =
        Copy.build(Command, TimeFactor * Stored.From.Caps.TimeoutSeconds,
                   /*MayDownload=*/Files.empty());
    if (!Built)
      return Built.takeError();
    if (!Built->Succeeded) {
      constexpr size_t Lines = 12;
      return broken("the tests do not build with sanitizers, which check each "
                    "new test",
                    lastLines(Built->Messages, Lines));
    }
  }
  return llvm::Error::success();
}

/// The project's own flags in \p Logged, with its warnings switched on again.
static Compilation compilationOf(const clang::tooling::CompileCommand &Logged) {
  Compilation Made = {
      "",
      Logged.Directory,
      (fs::path(Logged.Directory) / Logged.Filename).lexically_normal(),
      {}};
  const std::vector<std::string> Words =
      clang::tooling::getClangStripOutputAdjuster()(Logged.CommandLine, "");
  for (size_t Index = 1; Index < Words.size(); ++Index)
    if (const std::string &Word = Words[Index];
        Word != Logged.Filename && Word != "-w" && Word != "-c" &&
        !Word.starts_with("-fsanitize") && !Word.starts_with("--driver-mode"))
      Made.Flags.push_back(Word);
  return Made;
}

/// `test-files` need not name C++, since that is never measured.
static bool holdsTests(const std::string &Path, const Config &Settings) {
  return isTestCode(Path, Settings) ||
         (!Path.ends_with(".c") &&
          llvm::StringRef(Path).contains_insensitive("test"));
}

llvm::Expected<std::vector<TestFile>>
PlainCopy::testFiles(const Config &Settings) const {
  std::set<fs::path> Fragments;
  std::error_code NoFolder;
  for (const fs::path &Each :
       fs::directory_iterator(commandsFolder(), NoFolder))
    Fragments.insert(Each);
  std::string Database, Why;
  for (const fs::path &Each : Fragments)
    Database += llvm::expectedToOptional(readFile(Each)).value_or("");
  const auto Commands = clang::tooling::JSONCompilationDatabase::loadFromBuffer(
      "[" + Database + "]", Why, clang::tooling::JSONCommandLineSyntax::Gnu);
  if (!Commands)
    return broken("cannot read the build's commands: " + Why);

  std::map<std::string, Compilation> ByPath;
  for (const auto &Logged : Commands->getAllCompileCommands()) {
    Compilation Command = compilationOf(Logged);
    Command.File = fs::path(Command.Input).lexically_relative(Copy.placeOf(""));
    // git accepts no path with `..` in a patch.
    if (Copy.files().contains(Command.File) &&
        !Command.File.starts_with("..") && Copy.isPlainFile(Command.File) &&
        holdsTests(Command.File, Settings))
      ByPath.try_emplace(Command.File, Command);
  }
  std::vector<TestFile> Files;
  for (auto &[Path, Command] : ByPath) {
    llvm::Expected<std::string> Text =
        readFile(Stored.From.Project + "/" + Path);
    if (!Text)
      return Text.takeError();
    Files.push_back({{Path, std::move(*Text)}, std::move(Command)});
  }
  return Files;
}

} // namespace fep
