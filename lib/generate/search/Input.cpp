#include "generate/search/Input.h"

#include "support/Files.h"
#include "support/Text.h"
#include "support/Words.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/xxhash.h"
#include <filesystem>
#include <fmt/core.h>

namespace fep {

namespace fs = std::filesystem;

size_t Input::size() const {
  size_t Size = Parts.size();
  for (const InputPart &Part : Parts)
    Size += Part.Bytes.size();
  return Size;
}

/// Returns nothing if the file is too large, or cannot be read.
static std::optional<std::string> smallFile(const fs::path &Path) {
  std::error_code Unreadable;
  if (fs::file_size(Path, Unreadable) > MostInputBytes)
    return std::nullopt;
  return llvm::expectedToOptional(readFile(Path));
}

static std::optional<Input> inputOf(const Test &T, const fs::path &WorkFolder) {
  Input Found;
  std::error_code NoFile;
  for (const std::string &Word : T.Arguments) {
    if (!fs::is_regular_file(WorkFolder / Word, NoFile))
      Found.Parts.push_back({InputPart::Argument, Word});
    else if (const auto Bytes = smallFile(WorkFolder / Word))
      Found.Parts.push_back(
          {InputPart::File, *Bytes, fs::path(Word).extension()});
    else
      return std::nullopt;
  }
  if (T.Input) {
    const fs::path Path = WorkFolder / *T.Input;
    const std::optional<std::string> Bytes =
        fs::is_regular_file(Path, NoFile) ? smallFile(Path) : "";
    if (!Bytes)
      return std::nullopt;
    Found.Parts.push_back({InputPart::StandardInput, *Bytes});
  }
  return Found.size() <= MostInputBytes ? std::optional(Found) : std::nullopt;
}

std::vector<Input> inputsOf(llvm::ArrayRef<Test> Tests,
                            const std::string &WorkFolder,
                            llvm::ArrayRef<SourceFile> Files) {
  bool ReadsInput =
      llvm::any_of(Tests, [](const Test &T) { return T.Input.has_value(); });
  for (const SourceFile &File : Files)
    forEachWord(File.Text, [&](llvm::StringRef Word) {
      ReadsInput |= llvm::is_contained<llvm::StringRef>(
          {"stdin", "STDIN_FILENO", "getchar", "scanf"}, Word);
    });
  std::vector<Input> Inputs;
  for (const Test &T : Tests)
    if (std::optional<Input> Found = inputOf(T, WorkFolder)) {
      if (ReadsInput && !T.Input)
        Found->Parts.push_back({InputPart::StandardInput, ""});
      Inputs.push_back(std::move(*Found));
    }
  return Inputs;
}

std::string InputFolder::fileOf(const InputPart &Part) {
  constexpr int SpareBits = 16;
  return fmt::format("{:012x}{}", llvm::xxh3_64bits(Part.Bytes) >> SpareBits,
                     Part.Extension);
}

llvm::Expected<Test> InputFolder::place(const Input &Given) const {
  Test Made;
  std::vector<std::string> Words;
  for (const InputPart &Part : Given.Parts) {
    if (Part.Is == InputPart::Argument) {
      Words.push_back(shellWord(Made.Arguments.emplace_back(Part.Bytes)));
      continue;
    }
    if (Part.Is == InputPart::StandardInput && Part.Bytes.empty())
      continue;
    const std::string File = fileOf(Part);
    if (std::error_code NoFile; !fs::exists(Path + "/" + File, NoFile))
      if (llvm::Error Problem = writeFile(Path + "/" + File, Part.Bytes))
        return Problem;
    const std::string Named = Name + "/" + File;
    Words.push_back(Part.Is == InputPart::File
                        ? shellWord(Made.Arguments.emplace_back(Named))
                        : "< " + shellWord(Made.Input.emplace(Named)));
  }
  if (Words.empty())
    Words.push_back("< " + Made.Input.emplace("/dev/null"));
  Made.Line = llvm::join(Words, " ");
  return Made;
}

} // namespace fep
