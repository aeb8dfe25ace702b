// Small pieces of text for people at a terminal.

#ifndef FEP_SUPPORT_TEXT_H
#define FEP_SUPPORT_TEXT_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/raw_ostream.h"
#include <string>
#include <vector>

namespace fep {

/// \p Text on one line, with `\xNN` for each byte that is not UTF-8 or that a
/// terminal would act on. A tab becomes a space.
std::string printable(llvm::StringRef Text);

/// `printable`, cut to \p Width columns with `...` at the end.
std::string clipped(llvm::StringRef Text, size_t Width);

/// `12,345`.
std::string grouped(uint64_t Number);

/// `1 test`, `1,608 tests`.
std::string counted(uint64_t Number, llvm::StringRef Noun);

/// `87.5%`. Only all is `100.0%`, and only none is `0.0%`.
std::string percentText(double Percent);

/// `a, b, c and 4 more`.
std::string someOf(llvm::ArrayRef<std::string> Names, size_t Most);

/// \p Text as one word of a POSIX shell command.
std::string shellWord(llvm::StringRef Text);

/// \p Text as words that start no markup, link, mention or reference. It is cut
/// at about 800 bytes.
std::string markdownText(llvm::StringRef Text);

/// Prints printable cells in columns, to the left unless \p ToRight says so.
void printAligned(llvm::raw_ostream &OS,
                  llvm::ArrayRef<std::vector<std::string>> Lines,
                  const std::vector<bool> &ToRight = {});

} // namespace fep

#endif
