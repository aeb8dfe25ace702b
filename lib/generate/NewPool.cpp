#include "generate/NewPool.h"

#include "generate/OutputPlace.h"
#include "support/Error.h"
#include "support/Files.h"
#include "support/Text.h"
#include <filesystem>
#include <unistd.h>

namespace fep {

namespace fs = std::filesystem;

static constexpr const char *PoolHeading = "\n# Written by fep generate.";

static std::string filesFolderOf(const std::string &Pool) {
  return Pool + ".files";
}

llvm::Error NewPool::checkPlace(const std::string &Path) {
  if (Path.find_first_of("\r\n") != std::string::npos)
    return badInput("a pool cannot name a folder whose name has a line end",
                    {"give --output another name"});
  return checkOutputPlace(Path, PoolHeading);
}

llvm::Expected<std::unique_ptr<NewPool>>
NewPool::start(const std::string &Path, const std::string &WorkFolder) {
  const std::string Folder = filesFolderOf(Path);
  std::error_code Reason;
  if (fs::create_directory(Folder, Reason); Reason)
    return badInput("cannot make the folder '" + printable(Folder) +
                        "': " + Reason.message(),
                    {"give --output another name"});
  std::unique_ptr<NewPool> Made(new NewPool);
  Made->Path = Path;
  Made->Files.Path = realPath(Folder);
  Made->Files.Name = fs::path(Made->Files.Path).lexically_relative(WorkFolder);
  // An argument that starts with a dash would pass for an option.
  if (Made->Files.Name.starts_with('-'))
    Made->Files.Name.insert(0, "./");
  for (const fs::path &File : fs::directory_iterator(Folder, Reason))
    Made->Kept.insert(File.filename());
  return Made;
}

NewPool::~NewPool() {
  std::error_code LeftAsItIs;
  for (const fs::path &File : fs::directory_iterator(Files.Path, LeftAsItIs))
    if (!Kept.contains(File.filename()))
      fs::remove(File, LeftAsItIs);
  // This fails unless the folder is empty.
  rmdir(Files.Path.c_str());
}

void NewPool::keep(const Input &Given) {
  for (const InputPart &Part : Given.Parts)
    if (Part.Is != InputPart::Argument)
      Kept.insert(InputFolder::fileOf(Part));
}

llvm::Error NewPool::write(llvm::ArrayRef<std::string> Lines) const {
  std::string Body = "# These tests pin what the program does today.\n";
  for (const std::string &Line : Lines)
    Body += Line + '\n';
  return writeOutput(Path, PoolHeading, Body);
}

} // namespace fep
