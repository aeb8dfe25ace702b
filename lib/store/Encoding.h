// How values become bytes in the store. Each `decode` undoes an `encode`, and
// returns false for what no `encode` could have made.

#ifndef FEP_STORE_ENCODING_H
#define FEP_STORE_ENCODING_H

#include "model/Results.h"
#include "store/Database.h"
#include <concepts>

namespace fep::store {

using Coverage = PerKind<llvm::BitVector>;

template <std::integral T> Datum encode(T Number) {
  return static_cast<int64_t>(Number);
}
template <std::integral T> bool decode(Datum &D, T &Number) {
  const auto *Stored = std::get_if<int64_t>(&D);
  if (Stored != nullptr)
    Number = static_cast<T>(*Stored);
  return Stored != nullptr;
}

template <typename Enum> bool decodeUpTo(Enum Last, Datum &D, Enum &Value) {
  uint8_t Number = 0;
  const bool IsNumber = decode(D, Number);
  Value = static_cast<Enum>(Number);
  return IsNumber && Value <= Last;
}

inline Datum encode(Ending Wanted) { return static_cast<int64_t>(Wanted); }
inline bool decode(Datum &D, Ending &Wanted) {
  return decodeUpTo(Ending::FailureOrCrash, D, Wanted);
}
inline Datum encode(Depth Recorded) { return static_cast<int64_t>(Recorded); }
inline bool decode(Datum &D, Depth &Recorded) {
  return decodeUpTo(Depth::Paths, D, Recorded);
}

inline Datum encode(MutantKind Kind) { return static_cast<int64_t>(Kind); }
inline bool decode(Datum &D, MutantKind &Kind) {
  return decodeUpTo(MutantKind::ZeroFill, D, Kind);
}

Datum encode(double Number);
bool decode(Datum &D, double &Number);
Datum encode(const std::string &Text);
bool decode(Datum &D, std::string &Text);
Datum encode(const std::vector<std::string> &Texts);
bool decode(Datum &D, std::vector<std::string> &Texts);
Datum encode(const std::vector<TextEdit> &Edits);
bool decode(Datum &D, std::vector<TextEdit> &Edits);
Datum encode(const std::vector<FilePatch> &Patches);
bool decode(Datum &D, std::vector<FilePatch> &Patches);
Datum encode(const std::vector<IncludedFile> &Files);
bool decode(Datum &D, std::vector<IncludedFile> &Files);
Datum encode(const std::vector<ComponentRef> &Refs);
bool decode(Datum &D, std::vector<ComponentRef> &Refs);
Datum encode(const std::vector<FlowGraph::Node> &Nodes);
bool decode(Datum &D, std::vector<FlowGraph::Node> &Nodes);
Datum encode(const Whereabouts &Place);
bool decode(Datum &D, Whereabouts &Place);
Datum encode(const std::vector<UnmeasuredFile> &Files);
bool decode(Datum &D, std::vector<UnmeasuredFile> &Files);
Datum encode(const std::vector<SanitizerKill> &Kills);
bool decode(Datum &D, std::vector<SanitizerKill> &Kills);
Datum encode(const llvm::BitVector &Bits);
bool decode(Datum &D, llvm::BitVector &Bits);
Datum encode(const Coverage &Covered);
bool decode(Datum &D, Coverage &Covered);

Datum encodeCounts(llvm::ArrayRef<const char *> Names,
                   llvm::ArrayRef<uint64_t> Counts);
bool decodeCounts(Datum &D, llvm::ArrayRef<const char *> Names,
                  llvm::MutableArrayRef<uint64_t> Counts);
template <typename Key, const auto &Names>
Datum encode(const CountsBy<Key, Names> &Counts) {
  return encodeCounts(Names, Counts.Items);
}
template <typename Key, const auto &Names>
bool decode(Datum &D, CountsBy<Key, Names> &Counts) {
  return decodeCounts(D, Names, Counts.Items);
}

template <typename T> Datum encode(const std::optional<T> &Maybe) {
  return Maybe ? encode(*Maybe) : Datum();
}
template <typename T> bool decode(Datum &D, std::optional<T> &Maybe) {
  Maybe.reset();
  return std::holds_alternative<std::monostate>(D) ||
         decode(D, Maybe.emplace());
}

std::string compress(llvm::StringRef Bytes);
/// Returns false unless \p Frame holds exactly \p Size bytes.
bool decompress(llvm::StringRef Frame, size_t Size, std::string &Bytes);

/// The bytes of a packed row of the matrix, in which a cell takes four bits.
constexpr size_t packedRowSize(size_t Mutants) { return (Mutants + 1) / 2; }
void appendPackedRow(llvm::ArrayRef<Verdict> Row, std::string &Bytes);
/// Returns false if a cell has a reserved value.
bool unpackRow(llvm::StringRef Bytes, llvm::MutableArrayRef<Verdict> Row);

} // namespace fep::store

#endif
