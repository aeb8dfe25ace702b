#include "generate/OutputPlace.h"

#include "support/Error.h"
#include "support/Files.h"
#include "support/Text.h"
#include "llvm/Support/xxhash.h"
#include <filesystem>
#include <fmt/core.h>
#include <unistd.h>

namespace fep {

namespace fs = std::filesystem;

static std::string withHeading(llvm::StringRef Heading, llvm::StringRef Body) {
  return fmt::format("{} Digest: {:016x}\n{}", Heading.str(),
                     llvm::xxh3_64bits(Body), Body.str());
}

llvm::Error writeOutput(const std::string &Path, llvm::StringRef Heading,
                        llvm::StringRef Body) {
  return replaceFile(Path, [&](llvm::raw_ostream &OS) {
    OS << withHeading(Heading, Body);
    return llvm::Error::success();
  });
}

llvm::Error checkOutputPlace(const std::string &Path, llvm::StringRef Heading) {
  std::error_code Unknown;
  const fs::path Folder = fs::absolute(Path, Unknown).parent_path();
  if (!fs::is_directory(Folder, Unknown) || access(Folder.c_str(), W_OK) != 0)
    return badInput("cannot write to the folder of '" + printable(Path) + "'",
                    {"give --output a file in a folder that you can write to"});
  if (!fs::exists(Path, Unknown))
    return llvm::Error::success();
  std::optional<std::string> Text;
  if (fs::is_regular_file(Path, Unknown))
    Text = llvm::expectedToOptional(readFile(Path));
  const bool HasHeading = Text && Text->starts_with(Heading);
  if (Text == "" ||
      (HasHeading && Text == withHeading(Heading, llvm::StringRef(*Text)
                                                      .substr(Heading.size())
                                                      .split('\n')
                                                      .second)))
    return llvm::Error::success();
  return badInput("'" + printable(Path) +
                      (HasHeading
                           ? "' has changed since 'fep generate' wrote it"
                           : "' exists, and 'fep generate' did not write it"),
                  {"give --output a new file"});
}

} // namespace fep
