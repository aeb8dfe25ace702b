#include "instrument/Link.h"

#include "model/Image.h"
#include "support/Files.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/BinaryFormat/Magic.h"
#include "llvm/Object/Archive.h"
#include "llvm/Object/ObjectFile.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/xxhash.h"
#include <fstream>
#include <set>

namespace fep {

using Kind = CompilerLine::Kind;
using llvm::StringRef;

static constexpr StringRef ListOption = "--dependency-file=";

LinkWatch::LinkWatch(const CompilerLine &Line,
                     std::vector<std::string> &Command)
    : Line(Line) {
  // The objects of other languages are gone before they can be read.
  if (!Line.links() || !Line.words(Kind::Foreign).empty())
    return;
  // The linker writes only one list. If the build asks for it too, we read the
  // build's file.
  for (const StringRef Word : Line.words(Kind::Other))
    if (Word.contains(ListOption.drop_back())) {
      List = Word.split(ListOption).second.split(',').first;
      return;
    }
  if (auto Folder = llvm::expectedToOptional(ScratchFolder::create())) {
    List = Scratch.emplace(std::move(*Folder)).path("inputs");
    Command.insert(Command.end(), {"-Xlinker", (ListOption + List).str()});
  }
}

/// Whether the object \p Bytes is one unit and nothing else. A partial link may
/// have joined a unit with other code.
static bool isOneUnit(StringRef Bytes) {
  using namespace llvm::object;
  if (unitsIn(Bytes).size() != 1)
    return false;
  const auto File =
      llvm::cantFail(ObjectFile::createELFObjectFile({Bytes, ""}));
  return llvm::count_if(File->symbols(), [](const SymbolRef &Symbol) {
           return llvm::expectedToOptional(Symbol.getType()) ==
                  SymbolRef::ST_File;
         }) <= 1;
}

static void addBytes(StringRef Path, StringRef Bytes, LinkDigests &Link) {
  Link.Rest = llvm::xxh3_64bits(std::to_string(Link.Rest) + " " +
                                std::to_string(llvm::xxh3_64bits(Bytes)));
  Link.ReadsAnyVariable |= mayReadAnyVariable(Path, Bytes);
}

static llvm::Error addInput(StringRef Path, StringRef Bytes,
                            LinkDigests &Link) {
  const llvm::file_magic Magic = llvm::identify_magic(Bytes);
  // A shared library needs no digest here: a test reads it when it runs.
  if (Magic == llvm::file_magic::elf_shared_object || isOneUnit(Bytes))
    return llvm::Error::success();
  if (Magic != llvm::file_magic::archive ||
      (!Bytes.starts_with("!<thin>") && !Bytes.contains(DigestSection))) {
    addBytes(Path, Bytes, Link);
    return llvm::Error::success();
  }
  auto Archive = llvm::object::Archive::create({Bytes, Path});
  if (!Archive)
    return Archive.takeError();
  llvm::Error Problem = llvm::Error::success();
  for (const auto &Member : (*Archive)->children(Problem)) {
    llvm::Expected<StringRef> Object = Member.getBuffer();
    if (!Object)
      return Object.takeError();
    if (!isOneUnit(*Object))
      addBytes(Path, *Object, Link);
  }
  return Problem;
}

/// After its rule, the list has a line `PATH:` for each input.
static std::vector<std::string> inputsIn(StringRef List) {
  std::vector<std::string> Paths;
  std::set<StringRef> Seen;
  for (StringRef Line : llvm::split(List.split("\n\n").second, '\n'))
    if (Line.consume_back(":") && Seen.insert(Line).second)
      Paths.push_back(Line.str());
  return Paths;
}

static std::unique_ptr<llvm::MemoryBuffer> mapInput(const std::string &Path) {
  if (!llvm::sys::fs::is_regular_file(Path))
    return nullptr;
  auto Mapped = llvm::MemoryBuffer::getFile(Path, /*IsText=*/false,
                                            /*RequiresNullTerminator=*/false);
  return Mapped ? std::move(*Mapped) : nullptr;
}

void LinkWatch::finish() const {
  const auto Read = [](const std::string &Path) {
    return llvm::sys::fs::is_regular_file(Path)
               ? llvm::expectedToOptional(readFile(Path))
               : std::nullopt;
  };
  const std::string Output = Line.output();
  const std::optional<std::string> Listed = Read(List);
  const std::optional<std::string> Linked = Listed ? Read(Output) : Listed;
  if (!Listed || !Linked || unitsIn(*Linked).empty() ||
      llvm::identify_magic(*Linked) == llvm::file_magic::elf_relocatable)
    return;

  LinkDigests Link = {Line.words(Kind::Flag)};
  const std::vector<std::string> Inputs = inputsIn(*Listed);
  for (const std::string &Word : Line.words(Kind::Other))
    if (Word.starts_with("-") || !llvm::is_contained(Inputs, Word))
      Link.Flags.push_back(Word);
  // The objects of the command's own sources are gone, and were units.
  size_t Gone = 0;
  for (const std::string &Path : Inputs)
    // Most bytes are of shared libraries, and need not be read.
    if (const auto Mapped = mapInput(Path); !Mapped)
      ++Gone;
    else if (llvm::errorToBool(addInput(Path, Mapped->getBuffer(), Link)))
      return;
  if (!Inputs.empty() && Gone == Line.words(Kind::Source).size())
    std::ofstream(Output, std::ios::app) << trailerFor(*Linked, Link);
}

} // namespace fep
