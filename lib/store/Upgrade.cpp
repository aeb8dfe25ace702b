#include "store/Upgrade.h"

#include "store/Faults.h"
#include "store/StoreReader.h"
#include "support/Error.h"
#include "support/Packing.h"
#include "llvm/ADT/STLExtras.h"
#include <filesystem>

namespace fep::store {

namespace fs = std::filesystem;

std::optional<std::string> upgradeBasis(llvm::StringRef Basis) {
  struct Start {
    std::array<uint64_t, 3> Digests = {};
    std::map<std::string, uint64_t> Variables;

    void serialize(cereal::BinaryInputArchive &Archive) {
      Archive(Digests, Variables);
    }
  };
  const std::optional<std::string> Bytes = unseal("f1", Basis);
  const std::optional<Start> Old = unpackSealed<Start>("f1", Basis);
  if (!Bytes || !Old)
    return std::nullopt;
  return seal(BasisLabel,
              pack(InputDigests(), Old->Digests) +
                  Bytes->substr(pack(Old->Digests, Old->Variables).size()));
}

/// The file's row of `lineages`, without the variables. Returns nothing if the
/// file has no digests to drop, or cannot be read.
static std::optional<std::pair<RowKey, LineageRow>>
upgradedLineage(const std::string &Path, bool WasCutOff) {
  std::optional<Database> File =
      llvm::expectedToOptional(Database::open(Path, WasCutOff));
  std::optional<std::pair<RowKey, LineageRow>> Found;
  if (File)
    llvm::consumeError(scanRows<LineageRow>(
        *File, {0, 0}, {INT64_MAX, 0}, [&](RowKey Key, LineageRow &Row) {
          if (std::optional<std::string> Basis = upgradeBasis(Row.Basis)) {
            Row.Basis = std::move(*Basis);
            llvm::erase_if(Row.Reused.Changes, [](const std::string &Name) {
              return Name.starts_with('$');
            });
            Found = {Key, std::move(Row)};
          }
          return true;
        }));
  return Found;
}

static llvm::Error replaceLineage(const std::string &Path, RowKey Key,
                                  const LineageRow &Row) {
  const TableShape &Table = shapeOf<LineageRow>();
  llvm::Expected<Database> File = Database::create(Path, Table);
  if (!File)
    return File.takeError();
  if (llvm::Error E = File->put(Table, Key, encodeRow(Row)))
    return E;
  return File->compact();
}

/// Changes a copy and renames it over the file. So the file is whole for any
/// reader, and after any failure.
static llvm::Error upgrade(const std::string &Path, bool WasCutOff,
                           const std::string &Copy) {
  const auto Lineage = upgradedLineage(Path, WasCutOff);
  if (!Lineage)
    return llvm::Error::success();
  std::error_code Reason;
  if (fs::copy_file(Path, Copy, Reason))
    fs::permissions(Copy, fs::perms::owner_write, fs::perm_options::add,
                    Reason);
  if (!Reason) {
    if (llvm::Error E = replaceLineage(Copy, Lineage->first, Lineage->second))
      return E;
    fs::rename(Copy, Path, Reason);
  }
  if (Reason)
    return badInput("cannot rewrite '" + Path + "': " + Reason.message(),
                    {"check its permissions and the free space on its disk"});
  // The journal is of no more use: opening the file has rolled it back.
  fs::remove(Path + "-journal", Reason);
  return llvm::Error::success();
}

llvm::Error dropVariableDigests(const std::string &Folder) {
  std::error_code NoFile;
  const std::string Copy = copyFile(Folder);
  for (const std::string &Stale : {Copy, Copy + "-journal"})
    fs::remove(Stale, NoFile);
  for (const auto &[Path, WasCutOff] : {std::pair(storeFile(Folder), false),
                                        {previousFile(Folder), false},
                                        {wholeFile(Folder), false},
                                        {pendingFile(Folder), true},
                                        {earlierFile(Folder), true}})
    if (fs::exists(Path, NoFile))
      if (llvm::Error E = upgrade(Path, WasCutOff, Copy))
        return E;
  // Taking a shard's lock upgrades that shard. If the shard is in use, the
  // lock's holder has upgraded it already.
  for (const fs::path &Shard :
       fs::directory_iterator(shardsFolder(Folder), NoFile))
    if (isStore(Shard))
      llvm::consumeError(StoreWriter::lock(Shard).takeError());
  return llvm::Error::success();
}

} // namespace fep::store
