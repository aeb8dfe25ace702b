// Finds the identifier-like words in any text, including its comments and
// strings.

#ifndef FEP_SUPPORT_WORDS_H
#define FEP_SUPPORT_WORDS_H

#include "llvm/ADT/StringExtras.h"

namespace fep {

inline bool isWordByte(char Byte) {
  return llvm::isAlnum(Byte) || Byte == '_' || Byte == '$' ||
         !llvm::isASCII(Byte);
}

inline void forEachWord(llvm::StringRef Text, auto Visit) {
  while (!(Text = Text.drop_until(isWordByte)).empty()) {
    const llvm::StringRef Word = Text.take_while(isWordByte);
    Visit(Word);
    Text = Text.drop_front(Word.size());
  }
}

} // namespace fep

#endif
