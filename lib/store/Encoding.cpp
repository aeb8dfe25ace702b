#include "store/Encoding.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include <memory>
#include <zstd.h>

namespace fep::store {

template <typename T> static bool take(Datum &D, T &Target) {
  auto *Stored = std::get_if<T>(&D);
  if (Stored != nullptr)
    Target = std::move(*Stored);
  return Stored != nullptr;
}

Datum encode(double Number) { return Number; }
bool decode(Datum &D, double &Number) { return take(D, Number); }
Datum encode(const std::string &Text) { return Text; }
bool decode(Datum &D, std::string &Text) { return take(D, Text); }

// Lists are netstrings, `3:-O2,2:-g,`, because JSON cannot hold every byte.
Datum encode(const std::vector<std::string> &Texts) {
  std::string List;
  for (const std::string &Text : Texts)
    List += std::to_string(Text.size()) + ':' + Text + ',';
  return List;
}

bool decode(Datum &D, std::vector<std::string> &Texts) {
  std::string List;
  if (!take(D, List))
    return false;
  Texts.clear();
  for (llvm::StringRef Rest = List; !Rest.empty();) {
    size_t Size = 0;
    if (Rest.consumeInteger(10, Size) || !Rest.consume_front(":") ||
        !Rest.substr(Size).starts_with(","))
      return false;
    Texts.push_back(Rest.take_front(Size).str());
    Rest = Rest.drop_front(Size + 1);
  }
  return true;
}

Datum encode(const Whereabouts &Place) { return Place.text(); }

bool decode(Datum &D, Whereabouts &Place) {
  std::string Word;
  const std::optional<Whereabouts> Read =
      take(D, Word) ? Whereabouts::parse(Word) : std::nullopt;
  Place = Read.value_or(Whereabouts());
  return Read.has_value();
}

Datum encode(const std::vector<UnmeasuredFile> &Files) {
  std::vector<std::string> Items;
  for (const auto &[Path, Reason] : Files)
    Items.insert(Items.end(), {Path, Reason});
  return encode(Items);
}

bool decode(Datum &D, std::vector<UnmeasuredFile> &Files) {
  std::vector<std::string> Items;
  if (!decode(D, Items) || Items.size() % 2 != 0)
    return false;
  for (size_t At = 0; At < Items.size(); At += 2)
    Files.push_back({Items[At], Items[At + 1]});
  return true;
}

Datum encode(const std::vector<SanitizerKill> &Kills) {
  std::vector<std::string> Items;
  for (const auto [Mutant, Test] : Kills)
    Items.push_back(std::to_string(Mutant) + ':' + std::to_string(Test));
  return encode(Items);
}

bool decode(Datum &D, std::vector<SanitizerKill> &Kills) {
  std::vector<std::string> Items;
  return decode(D, Items) && llvm::all_of(Items, [&](llvm::StringRef Item) {
           SanitizerKill &Kill = Kills.emplace_back();
           return llvm::to_integer(Item.split(':').first, Kill.Mutant, 10) &&
                  llvm::to_integer(Item.split(':').second, Kill.Test, 10);
         });
}

Datum encode(const std::vector<TextEdit> &Edits) {
  std::vector<std::string> Items;
  for (const TextEdit &Edit : Edits)
    Items.insert(Items.end(), {std::to_string(Edit.Offset),
                               std::to_string(Edit.Length), Edit.Text});
  return encode(Items);
}

bool decode(Datum &D, std::vector<TextEdit> &Edits) {
  std::vector<std::string> Items;
  if (!decode(D, Items) || Items.size() % 3 != 0)
    return false;
  Edits.resize(Items.size() / 3);
  auto Item = Items.begin();
  for (TextEdit &Edit : Edits) {
    if (!llvm::to_integer(*Item++, Edit.Offset, 10) ||
        !llvm::to_integer(*Item++, Edit.Length, 10))
      return false;
    Edit.Text = std::move(*Item++);
  }
  return true;
}

Datum encode(const std::vector<FilePatch> &Patches) {
  std::vector<std::string> Items;
  for (const FilePatch &P : Patches)
    Items.insert(Items.end(), {P.File, std::to_string(P.Compilation),
                               std::to_string(P.Inclusion),
                               std::get<std::string>(encode(P.Edits))});
  return encode(Items);
}

bool decode(Datum &D, std::vector<FilePatch> &Patches) {
  std::vector<std::string> Items;
  if (!decode(D, Items) || Items.size() % 4 != 0)
    return false;
  Patches.resize(Items.size() / 4);
  auto Item = Items.begin();
  for (FilePatch &P : Patches) {
    P.File = std::move(*Item++);
    if (!llvm::to_integer(*Item++, P.Compilation, 10) ||
        !llvm::to_integer(*Item++, P.Inclusion, 10))
      return false;
    if (Datum Edits = std::move(*Item++); !decode(Edits, P.Edits))
      return false;
  }
  return true;
}

Datum encode(const std::vector<IncludedFile> &Files) {
  std::vector<std::string> Items;
  for (const IncludedFile &File : Files)
    Items.insert(Items.end(), {File.Path, File.Name});
  return encode(Items);
}

bool decode(Datum &D, std::vector<IncludedFile> &Files) {
  std::vector<std::string> Items;
  if (!decode(D, Items) || Items.size() % 2 != 0)
    return false;
  Files.clear();
  for (size_t I = 0; I < Items.size(); I += 2)
    Files.push_back({std::move(Items[I]), std::move(Items[I + 1])});
  return true;
}

/// Calls \p Take on each word `a:b`. Where a word is `a`, `b` is nothing.
static bool forEachNumbers(
    llvm::StringRef Words,
    llvm::function_ref<void(unsigned, std::optional<unsigned>)> Take) {
  while (!Words.empty()) {
    unsigned First = 0;
    std::optional<unsigned> Second;
    if (Words.consumeInteger(10, First) ||
        (Words.consume_front(":") &&
         Words.consumeInteger(10, Second.emplace())) ||
        !Words.consume_front(" "))
      return false;
    Take(First, Second);
  }
  return true;
}

static std::string numbersWord(unsigned First, std::optional<unsigned> Second) {
  return std::to_string(First) + (Second ? ':' + std::to_string(*Second) : "") +
         ' ';
}

Datum encode(const std::vector<ComponentRef> &Refs) {
  std::string Words;
  for (const auto [Kind, Index] : Refs)
    Words += numbersWord(static_cast<unsigned>(Kind), Index);
  return Words;
}

bool decode(Datum &D, std::vector<ComponentRef> &Refs) {
  std::string Words;
  bool AreKnown = true;
  Refs.clear();
  const auto Add = [&](unsigned Kind, std::optional<unsigned> Index) {
    AreKnown &= Kind < AllKinds.size() && Index;
    Refs.push_back({static_cast<ComponentKind>(Kind), Index.value_or(0)});
  };
  return take(D, Words) && forEachNumbers(Words, Add) && AreKnown;
}

Datum encode(const std::vector<FlowGraph::Node> &Nodes) {
  std::vector<std::string> Items;
  for (const auto &[Lines, Edges] : Nodes) {
    Items.insert(Items.end(), {std::get<std::string>(encode(Lines)), ""});
    for (const auto &[To, Branch] : Edges)
      Items.back() += numbersWord(To, Branch);
  }
  return encode(Items);
}

bool decode(Datum &D, std::vector<FlowGraph::Node> &Nodes) {
  std::vector<std::string> Items;
  if (!decode(D, Items) || Items.size() % 2 != 0)
    return false;
  Nodes.assign(Items.size() / 2, {});
  auto Item = Items.begin();
  for (FlowGraph::Node &N : Nodes) {
    Datum Lines = std::move(*Item++);
    const auto Add = [&](unsigned To, std::optional<unsigned> Branch) {
      N.Edges.push_back({To, Branch});
    };
    if (!decode(Lines, N.Lines) || !forEachNumbers(*Item++, Add))
      return false;
  }
  return true;
}

Datum encodeCounts(llvm::ArrayRef<const char *> Names,
                   llvm::ArrayRef<uint64_t> Counts) {
  std::vector<std::string> Items;
  for (const auto [Name, Count] : llvm::zip_equal(Names, Counts))
    if (Count != 0)
      Items.insert(Items.end(), {Name, std::to_string(Count)});
  return encode(Items);
}

bool decodeCounts(Datum &D, llvm::ArrayRef<const char *> Names,
                  llvm::MutableArrayRef<uint64_t> Counts) {
  std::vector<std::string> Items;
  if (!decode(D, Items) || Items.size() % 2 != 0)
    return false;
  for (size_t I = 0; I < Items.size(); I += 2)
    for (auto [Name, Count] : llvm::zip_equal(Names, Counts))
      if (Items[I] == Name && !llvm::to_integer(Items[I + 1], Count, 10))
        return false;
  return true;
}

// Each test has several small frames. LLVM's wrappers of zstd would make a
// context for each, and that asks the processor for its features, which is slow
// in a virtual machine. So each thread keeps its contexts.
static std::string compressAt(int Level, llvm::StringRef Bytes) {
  thread_local const std::unique_ptr<ZSTD_CCtx, decltype(&ZSTD_freeCCtx)>
      Context(ZSTD_createCCtx(), ZSTD_freeCCtx);
  llvm::SmallVector<char, 0> Frame;
  Frame.resize_for_overwrite(ZSTD_compressBound(Bytes.size()));
  const size_t Size =
      ZSTD_compressCCtx(Context.get(), Frame.data(), Frame.size(), Bytes.data(),
                        Bytes.size(), Level);
  if (ZSTD_isError(Size) != 0)
    llvm::report_bad_alloc_error("cannot compress");
  return {Frame.data(), Size};
}

// Words of bits are taken as bytes: fep runs on little-endian machines alone.
static std::string packBits(const llvm::BitVector &Bits) {
  constexpr int FastestLevel = 1;
  return compressAt(FastestLevel,
                    {reinterpret_cast<const char *>(Bits.getData().data()),
                     llvm::divideCeil(Bits.size(), 8)});
}

static bool unpackBits(llvm::StringRef Count, llvm::StringRef Frame,
                       llvm::BitVector &Bits) {
  unsigned Size = 0;
  std::string Bytes;
  if (!llvm::to_integer(Count, Size, 10) ||
      !decompress(Frame, llvm::divideCeil(Size, 8), Bytes))
    return false;
  Bits = llvm::BitVector(Size);
  std::vector<uint32_t> Words(llvm::divideCeil(Size, 32));
  llvm::copy(Bytes, reinterpret_cast<char *>(Words.data()));
  Bits.setBitsInMask(Words.data(), Words.size());
  return true;
}

Datum encode(const llvm::BitVector &Bits) {
  return encode(std::vector{std::to_string(Bits.size()), packBits(Bits)});
}

bool decode(Datum &D, llvm::BitVector &Bits) {
  std::vector<std::string> Items;
  return decode(D, Items) && Items.size() == 2 &&
         unpackBits(Items[0], Items[1], Bits);
}

Datum encode(const Coverage &Covered) {
  std::vector<std::string> Items;
  for (const ComponentKind C : AllKinds)
    Items.insert(Items.end(), {name(C).str(), std::to_string(Covered[C].size()),
                               packBits(Covered[C])});
  return encode(Items);
}

bool decode(Datum &D, Coverage &Covered) {
  std::vector<std::string> Items;
  if (!decode(D, Items) || Items.size() % 3 != 0)
    return false;
  for (size_t I = 0; I < Items.size(); I += 3)
    if (const std::optional<ComponentKind> C = kindNamed(Items[I]);
        C && !unpackBits(Items[I + 1], Items[I + 2], Covered[*C]))
      return false;
  return true;
}

std::string compress(llvm::StringRef Bytes) {
  constexpr int UsualLevel = 5;
  return compressAt(UsualLevel, Bytes);
}

bool decompress(llvm::StringRef Frame, size_t Size, std::string &Bytes) {
  thread_local const std::unique_ptr<ZSTD_DCtx, decltype(&ZSTD_freeDCtx)>
      Context(ZSTD_createDCtx(), ZSTD_freeDCtx);
  Bytes.resize(Size);
  // The code of an error is no size that a string could have.
  return ZSTD_decompressDCtx(Context.get(), Bytes.data(), Size, Frame.data(),
                             Frame.size()) == Size;
}

// The loops below use bare pointers and no branches, so that they vectorize.

void appendPackedRow(llvm::ArrayRef<Verdict> Row, std::string &Bytes) {
  const size_t Start = Bytes.size();
  Bytes.resize(Start + packedRowSize(Row.size()));
  char *Packed = Bytes.data() + Start;
  const auto *Cells = reinterpret_cast<const uint8_t *>(Row.data());
  for (size_t I = 0, Pairs = Row.size() / 2; I < Pairs; ++I)
    Packed[I] = static_cast<char>(Cells[2 * I] | Cells[2 * I + 1] << 4);
  if (Row.size() % 2 != 0)
    Bytes.back() = static_cast<char>(Row.back());
}

bool unpackRow(llvm::StringRef Bytes, llvm::MutableArrayRef<Verdict> Row) {
  assert(Bytes.size() == packedRowSize(Row.size()));
  const uint8_t *Packed = Bytes.bytes_begin();
  Verdict *Cells = Row.data();
  uint8_t Seen = 0;
  for (size_t I = 0, Pairs = Row.size() / 2; I < Pairs; ++I) {
    const uint8_t Pair = Packed[I];
    Cells[2 * I] = static_cast<Verdict>(Pair & 0xF);
    Cells[2 * I + 1] = static_cast<Verdict>(Pair >> 4);
    Seen |= Pair;
  }
  if (Row.size() % 2 != 0) {
    Row.back() = static_cast<Verdict>(Bytes.back());
    Seen |= Packed[Bytes.size() - 1];
  }
  constexpr uint8_t ReservedBits = 0x88;
  return (Seen & ReservedBits) == 0;
}

} // namespace fep::store
