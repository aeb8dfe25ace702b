// Bytes that can move from memory to a temporary file. A run keeps the output
// of every test, and these together may be larger than the machine's memory.

#ifndef FEP_SUPPORT_SPILLABLEBYTES_H
#define FEP_SUPPORT_SPILLABLEBYTES_H

#include "llvm/ADT/StringRef.h"
#include <string>

namespace fep {

class SpillableBytes {
public:
  SpillableBytes() = default;
  SpillableBytes(std::string Bytes) : InMemory(std::move(Bytes)) {}

  /// Moves the bytes to the file, unless they are few or the disk is full. They
  /// stay there until the process ends, and its forks can read them.
  void spill();

  /// Reading spilled bytes takes memory only until others are viewed.
  llvm::StringRef view() const;
  size_t size() const { return InMemory.size() + Spilled.size(); }

  void save(auto &Archive) const { Archive(view().str()); }
  void load(auto &Archive) {
    Spilled = {};
    Archive(InMemory);
  }

private:
  std::string InMemory;
  llvm::StringRef Spilled;
};

} // namespace fep

#endif
