#include "support/Text.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/ConvertUTF.h"
#include "llvm/Support/NativeFormatting.h"
#include "llvm/Support/Unicode.h"
#include <fmt/core.h>

namespace fep {

using llvm::sys::unicode::columnWidthUTF8;

static llvm::StringRef firstCharacter(llvm::StringRef Text) {
  return Text.take_front(llvm::getNumBytesForUTF8(Text.front()));
}

std::string printable(llvm::StringRef Text) {
  std::string Result;
  while (!Text.empty()) {
    llvm::StringRef Character = firstCharacter(Text);
    if (Character == "\t") {
      Result += ' ';
    } else if (columnWidthUTF8(Character) >= 0) {
      Result += Character;
    } else {
      Character = Character.take_front();
      Result += "\\x" + llvm::toHex(Character, /*LowerCase=*/true);
    }
    Text = Text.drop_front(Character.size());
  }
  return Result;
}

static size_t widthOf(llvm::StringRef Printable) {
  return std::max(columnWidthUTF8(Printable), 0);
}

std::string clipped(llvm::StringRef Text, size_t Width) {
  std::string Whole = printable(Text);
  if (widthOf(Whole) <= Width)
    return Whole;
  constexpr llvm::StringRef Dots = "...";
  std::string Kept;
  while (widthOf(Kept) + Dots.size() < Width)
    Kept += firstCharacter(llvm::StringRef(Whole).drop_front(Kept.size()));
  return Kept + Dots.str();
}

std::string grouped(uint64_t Number) {
  std::string Digits;
  llvm::raw_string_ostream OS(Digits);
  llvm::write_integer(OS, Number, 0, llvm::IntegerStyle::Number);
  return Digits;
}

std::string counted(uint64_t Number, llvm::StringRef Noun) {
  return grouped(Number) + " " + Noun.str() + (Number == 1 ? "" : "s");
}

std::string percentText(double Percent) {
  const bool Partial = Percent > 0 && Percent < 100;
  return fmt::format("{:.1f}%",
                     Partial ? std::clamp(Percent, 0.1, 99.9) : Percent);
}

std::string someOf(llvm::ArrayRef<std::string> Names, size_t Most) {
  std::string List = printable(llvm::join(Names.take_front(Most), ", "));
  if (Names.size() > Most)
    List += " and " + grouped(Names.size() - Most) + " more";
  return List;
}

std::string shellWord(llvm::StringRef Text) {
  const auto IsPlain = [](char C) {
    return llvm::isAlnum(C) || llvm::StringRef("_-+./:,@").contains(C);
  };
  if (!Text.empty() && llvm::all_of(Text, IsPlain))
    return Text.str();
  std::string Word = "'";
  for (const char C : Text)
    Word += C == '\'' ? R"('\'')" : std::string(1, C);
  return Word + "'";
}

std::string markdownText(llvm::StringRef Text) {
  constexpr size_t MostCharacters = 800;
  std::string Result;
  const std::string Printable = printable(Text);
  for (const auto &[Index, C] : llvm::enumerate(Printable)) {
    // Cut between two characters, never inside a UTF-8 sequence.
    if (Result.size() > MostCharacters && (C & 0xC0) != 0x80)
      return Result + "...";
    const llvm::StringRef Before = llvm::StringRef(Printable).take_front(Index);
    if (llvm::StringRef("\\`*_~[]<>&|$#").contains(C) ||
        (C == '/' && Before.ends_with(":")) ||
        (C == '.' && Before.ends_with_insensitive("www")))
      Result += '\\';
    Result += C;
    // Sites such as GitHub look for mentions and references after removing the
    // escapes. A zero-width space stops them.
    if (C == '@' || C == '#')
      Result += "&#8203;";
  }
  return Result;
}

void printAligned(llvm::raw_ostream &OS,
                  llvm::ArrayRef<std::vector<std::string>> Lines,
                  const std::vector<bool> &ToRight) {
  std::vector<size_t> Widths;
  for (const std::vector<std::string> &Cells : Lines) {
    Widths.resize(std::max(Widths.size(), Cells.size()));
    for (const auto &[Width, Cell] : llvm::zip(Widths, Cells))
      Width = std::max(Width, widthOf(Cell));
  }
  for (const std::vector<std::string> &Cells : Lines) {
    std::string Line;
    for (const auto &[Column, Cell] : llvm::enumerate(Cells)) {
      const std::string Padding(Widths[Column] - widthOf(Cell), ' ');
      const bool Right = Column < ToRight.size() && ToRight[Column];
      Line += Right ? Padding + Cell : Cell + Padding;
      Line += "  ";
    }
    OS << llvm::StringRef(Line).rtrim(' ') << '\n';
  }
}

} // namespace fep
