#include "support/Decimals.h"

#include "support/Text.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include <fmt/core.h>

namespace fep {

/// Removes the marks between the three-digit groups of \p Whole. Text of any
/// other form is returned unchanged.
static std::string ungrouped(llvm::StringRef Whole) {
  // The last three are the no-break space, its narrow form, and a curly quote.
  for (const llvm::StringRef Mark :
       {",", ".", " ", "'", "\xC2\xA0", "\xE2\x80\xAF", "\xE2\x80\x99"}) {
    llvm::SmallVector<llvm::StringRef> Groups;
    Whole.split(Groups, Mark);
    const llvm::StringRef First = Groups.front().ltrim("+-");
    const auto IsThreeDigits = [](llvm::StringRef Group) {
      return Group.size() == 3 && llvm::all_of(Group, llvm::isDigit);
    };
    if (Groups.size() > 1 && !First.empty() && First.size() <= 3 &&
        First.front() != '0' &&
        llvm::all_of(llvm::drop_begin(Groups), IsThreeDigits))
      return llvm::join(Groups, "");
  }
  return Whole.str();
}

std::optional<double> parseDecimal(llvm::StringRef Text, char DecimalMark) {
  const auto [Whole, Fraction] = Text.split(DecimalMark);
  std::string Plain = ungrouped(Whole);
  if (llvm::StringRef(Plain).contains('.'))
    return std::nullopt;
  if (Text.contains(DecimalMark))
    Plain += "." + Fraction.str();
  double Number = 0;
  if (Plain.empty() || !llvm::to_float(Plain, Number))
    return std::nullopt;
  return Number;
}

std::optional<double> parseSmallDecimal(llvm::StringRef Text) {
  return parseDecimal(Text, Text.contains(',') ? ',' : '.');
}

llvm::Expected<char> decimalMarkOf(llvm::ArrayRef<NumberCell> Column,
                                   char Separator) {
  const NumberCell *WithPoint = nullptr;
  const NumberCell *WithComma = nullptr;
  const NumberCell *Doubtful = nullptr;
  for (const NumberCell &Cell : Column) {
    const bool FitsPoint = parseDecimal(Cell.Text, '.').has_value();
    const bool FitsComma = parseDecimal(Cell.Text, ',').has_value();
    if (FitsPoint != FitsComma)
      (FitsPoint ? WithPoint : WithComma) = &Cell;
    else if (FitsPoint && !Doubtful && llvm::StringRef(Cell.Text).contains(','))
      Doubtful = &Cell;
    if (WithPoint && WithComma)
      return Cell.At.error(
          fmt::format("'{}' on line {} has a decimal point, and '{}' on line "
                      "{} a decimal comma",
                      printable(WithPoint->Text), WithPoint->At.Number,
                      printable(WithComma->Text), WithComma->At.Number),
          "write all numbers of the column in one way");
  }
  if (WithComma)
    return ',';
  if (WithPoint || !Doubtful)
    return '.';
  // Spreadsheets separate fields with semicolons in locales whose decimal mark
  // is the comma.
  if (Separator == ';')
    return ',';
  return Doubtful->At.error(
      fmt::format("the comma in '{}' may mark decimals or thousands",
                  printable(Doubtful->Text)),
      "write decimals with a point, and thousands with no mark");
}

} // namespace fep
