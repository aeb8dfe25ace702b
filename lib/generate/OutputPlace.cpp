#include "generate/OutputPlace.h"

#include "support/Error.h"
#include "support/Files.h"
#include "support/Text.h"
#include <filesystem>
#include <unistd.h>

namespace fep {

namespace fs = std::filesystem;

llvm::Error checkOutputPlace(const std::string &Path, llvm::StringRef Heading) {
  std::error_code Unknown;
  const fs::path Folder = fs::absolute(Path, Unknown).parent_path();
  if (!fs::is_directory(Folder, Unknown) || access(Folder.c_str(), W_OK) != 0)
    return badInput("cannot write to the folder of '" + printable(Path) + "'",
                    {"give --output a file in a folder that you can write to"});
  if (!fs::exists(Path, Unknown))
    return llvm::Error::success();
  if (fs::is_regular_file(Path, Unknown))
    if (const auto Text = llvm::expectedToOptional(readFile(Path));
        Text && (Text->empty() || Text->starts_with(Heading)))
      return llvm::Error::success();
  return badInput("'" + printable(Path) +
                      "' exists, and 'fep generate' did not write it",
                  {"give --output a new file"});
}

} // namespace fep
