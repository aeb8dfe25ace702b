// Writes expanded tokens as preprocessed C, with their pragmas, and with the
// line markers that keep debug information pointing at the user's source.

#ifndef FEP_MUTATE_SCHEMA_TOKENWRITER_H
#define FEP_MUTATE_SCHEMA_TOKENWRITER_H

#include "mutate/syntax/Tokens.h"

namespace fep {

class TokenWriter {
public:
  explicit TokenWriter(const Tokens &Stream);

  /// Writes code that fep has generated.
  TokenWriter &operator<<(llvm::StringRef Code);
  TokenWriter &operator<<(TokenRange Range);
  /// Writes \p Bytes as a string literal.
  void quote(llvm::StringRef Bytes);
  /// Arranges for \p Code to be written in place of the token \p Index.
  void replace(unsigned Index, std::string Code) {
    Replaced.try_emplace(Index, std::move(Code));
  }

  std::string take() { return std::move(Text); }

private:
  void moveTo(clang::SourceLocation Loc);
  void pragmas(unsigned Index, bool StartBlock);

  const Tokens &Stream;
  std::string Text;
  llvm::DenseMap<unsigned, std::string> Replaced;
  llvm::StringRef File;
  unsigned Line = 0;
};

} // namespace fep

#endif
