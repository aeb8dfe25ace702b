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

/// Groups the digits, as in `12,345`.
std::string grouped(uint64_t Number);

/// A number with its noun, as in `1 test` or `1,608 tests`.
std::string counted(uint64_t Number, llvm::StringRef Noun);

/// As in `87.5%`. Rounding never gives `100.0%` or `0.0%`: those are only for
/// exactly 100 and exactly 0.
std::string percentText(double Percent);

/// Lists at most \p Most names, as in `a, b, c and 4 more`.
std::string someOf(llvm::ArrayRef<std::string> Names, size_t Most);

/// \p Text as one word of a POSIX shell command.
std::string shellWord(llvm::StringRef Text);

/// Escapes \p Text for Markdown, so that it starts no markup, link, mention or
/// reference. The result is cut at about 800 bytes.
std::string markdownText(llvm::StringRef Text);

/// Prints \p Lines as columns, aligned to the left unless \p ToRight is set for
/// the column. The cells must already be `printable`.
void printAligned(llvm::raw_ostream &OS,
                  llvm::ArrayRef<std::vector<std::string>> Lines,
                  const std::vector<bool> &ToRight = {});

} // namespace fep

#endif
