#include "generate/search/Numerals.h"

#include "llvm/ADT/StringExtras.h"
#include <charconv>
#include <cmath>
#include <fmt/core.h>

namespace fep {

std::vector<Numeral> numeralsIn(llvm::StringRef Text) {
  std::vector<Numeral> Found;
  for (size_t At = Text.find_if(llvm::isDigit); At < Text.size();
       At = Text.find_if(llvm::isDigit, At)) {
    const size_t Floor =
        Found.empty() ? 0 : Found.back().Offset + Found.back().Length;
    for (const char Prefix : {'.', '-'})
      At -= At > Floor && Text[At - 1] == Prefix ? 1 : 0;
    double Real = 0;
    const char *End = std::from_chars(Text.data() + At, Text.end(), Real).ptr;
    const llvm::StringRef Digits = Text.slice(At, End - Text.data());
    int64_t Integer = 0;
    const bool IsReal = Digits.getAsInteger(10, Integer);
    Found.push_back({At, Digits.size(),
                     IsReal ? Real : static_cast<long double>(Integer),
                     IsReal});
    At += Digits.size();
  }
  return Found;
}

std::string numeralOf(long double Value) {
  constexpr long double PastIntegers = 0x1p63L;
  return Value == std::trunc(Value) && std::abs(Value) < PastIntegers
             ? std::to_string(static_cast<int64_t>(Value))
             : fmt::format("{}", static_cast<double>(Value));
}

} // namespace fep
