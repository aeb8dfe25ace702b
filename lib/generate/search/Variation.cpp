#include "generate/search/Variation.h"

#include "generate/search/Numerals.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/xxhash.h"
#include <bit>
#include <cmath>

namespace fep {

Dice::Dice(std::initializer_list<uint64_t> Seeds)
    : Source(
          llvm::xxh3_64bits({reinterpret_cast<const uint8_t *>(Seeds.begin()),
                             Seeds.size() * sizeof(uint64_t)})) {}

size_t Dice::small(size_t Most) {
  return 1 +
         below(std::min(Most, size_t{1} << below(std::bit_width(Most) + 1)));
}

namespace {

/// A part grows to at most this many bytes, unless it started out larger.
constexpr size_t UsualRoom = 4096;
constexpr size_t MostArguments = 64;

struct Span {
  size_t Offset = 0, Length = 0;
};

/// Changes one input. Each of its ways is a member function, which works on the
/// part `Current` and does nothing where it does not apply.
class Varier {
public:
  Varier(Input &Own, const VariationSources &From, Dice &Random)
      : Own(Own), From(From), Random(Random) {}

  void changeOnce() {
    static constexpr std::pair<void (Varier::*)(), unsigned> Ways[] = {
        {&Varier::setByte, 8},         {&Varier::insertBytes, 8},
        {&Varier::removeSpan, 8},      {&Varier::repeatSpan, 6},
        {&Varier::copySpan, 6},        {&Varier::borrowSpan, 8},
        {&Varier::putWord, 10},        {&Varier::cutEnd, 2},
        {&Varier::changeNumber, 16},   {&Varier::followComparison, 20},
        {&Varier::changeArguments, 3}, {&Varier::borrowPart, 3}};
    if (Own.Parts.empty())
      Own.Parts.push_back({InputPart::Argument, ""});
    Current = choosePart();
    unsigned Total = 0;
    for (const unsigned Weight : llvm::make_second_range(Ways))
      Total += Weight;
    size_t Drawn = Random.below(Total);
    const auto *Way = Ways;
    for (; Drawn >= Way->second; ++Way)
      Drawn -= Way->second;
    (this->*Way->first)();
  }

  void changeAsNumber() {
    Random.oneIn(2) ? changeNumber() : followComparison();
  }

private:
  InputPart &part() { return Own.Parts[Current]; }
  const std::string &text() { return part().Bytes; }

  /// Larger parts are more likely, but a short argument is not swamped.
  size_t choosePart() {
    const size_t First = Random.below(Own.Parts.size()),
                 Second = Random.below(Own.Parts.size());
    return Random.oneIn(2) && Own.Parts[Second].Bytes.size() >
                                  4 * Own.Parts[First].Bytes.size()
               ? Second
               : First;
  }

  void replace(Span Where, std::string With) {
    std::erase_if(With, [&](char Byte) { return !part().canHold(Byte); });
    if (With.size() <= Where.Length ||
        text().size() + With.size() - Where.Length <=
            std::max(UsualRoom, Own.size() / 8 * 9))
      part().Bytes.replace(Where.Offset, Where.Length, With);
  }

  /// A line of \p Text, a word, or any stretch of its bytes.
  Span spanOf(llvm::StringRef Text) {
    if (Text.empty())
      return {};
    const size_t At = Random.below(Text.size());
    if (Random.oneIn(2))
      return {At, Random.small(Text.size() - At)};
    const llvm::StringRef Ends = Random.oneIn(2) ? "\n" : " \t\n";
    const size_t Begin = Text.find_last_of(Ends, At) + 1;
    const size_t End = std::min(Text.find_first_of(Ends, At), Text.size() - 1);
    return {Begin, End + 1 - Begin};
  }

  std::string pieceOf(llvm::StringRef Text) {
    const auto [Offset, Length] = spanOf(Text);
    return Text.substr(Offset, Length).str();
  }

  /// A place between two bytes. The ends of the part and of its lines and words
  /// are more likely.
  Span gap() {
    if (Random.oneIn(6))
      return {Random.oneIn(2) ? text().size() : 0, 0};
    return {Random.oneIn(2) ? spanOf(text()).Offset
                            : Random.below(text().size() + 1),
            0};
  }

  Span gapOrSpan() { return Random.oneIn(2) ? gap() : spanOf(text()); }

  char someByte() {
    constexpr size_t Printable = '~' - ' ' + 1, All = 256;
    if (Random.oneIn(12))
      return static_cast<char>(Random.below(All));
    if (Random.oneIn(3))
      return Random.among(Random.among(From.Known.Words));
    return Random.oneIn(3) && !text().empty()
               ? Random.among(text())
               : static_cast<char>(' ' + Random.below(Printable));
  }

  void setByte() {
    if (text().empty())
      return;
    const size_t At = Random.below(text().size());
    const int Old = static_cast<unsigned char>(text()[At]);
    const int Near =
        Random.oneIn(2) ? Old ^ 1 << Random.below(CHAR_BIT) : Old + offByOne();
    replace({At, 1}, {Random.oneIn(4) ? static_cast<char>(Near) : someByte()});
  }

  void insertBytes() {
    constexpr size_t MostBytes = 4;
    std::string Bytes(Random.small(MostBytes), 0);
    std::ranges::generate(Bytes, [&] { return someByte(); });
    replace(gap(), Bytes);
  }

  void removeSpan() { replace(spanOf(text()), ""); }

  void repeat(Span Where, size_t Times) {
    std::string Copies;
    for (; Times > 0 && Copies.size() < UsualRoom; --Times)
      Copies += text().substr(Where.Offset, Where.Length);
    replace({Where.Offset, 0}, Copies);
  }

  void repeatSpan() {
    constexpr size_t MostCopies = 256;
    const Span Where = spanOf(text());
    repeat(Where, Random.oneIn(2) ? 1 : Random.small(MostCopies));
  }

  void copySpan() {
    const std::string Piece = pieceOf(Random.among(Own.Parts).Bytes);
    replace(gapOrSpan(), Piece);
  }

  /// The donor's part in the same place, if it has one.
  const InputPart *counterpart() const {
    const std::vector<InputPart> &Others = From.Donor.Parts;
    if (Others.empty())
      return nullptr;
    return Own.Parts[Current].Is == InputPart::StandardInput ||
                   Current >= Others.size()
               ? &Others.back()
               : &Others[Current];
  }

  void borrowSpan() {
    if (const InputPart *Other = counterpart()) {
      const std::string Piece = pieceOf(Other->Bytes);
      replace(gapOrSpan(), Piece);
    }
  }

  void borrowPart() {
    if (const InputPart *Other = counterpart();
        Other && (Other->Is == InputPart::StandardInput) ==
                     (part().Is == InputPart::StandardInput))
      part() = *Other;
  }

  void putWord() {
    const std::string &Word =
        Random.among(Random.oneIn(6) ? From.Known.Numbers : From.Known.Words);
    replace(Random.oneIn(4) ? spanOf(text()) : gap(), Word);
  }

  void cutEnd() {
    const size_t End = gap().Offset;
    replace({End, text().size() - End}, "");
  }

  void changeArguments() {
    std::vector<InputPart> &Parts = Own.Parts;
    const size_t Count =
        Parts.size() - (Parts.back().Is == InputPart::StandardInput ? 1 : 0);
    const size_t Place = Random.below(Count + 1);
    if (Place < Count && Current < Count && Random.oneIn(3))
      return std::swap(Parts[Place], Parts[Current]);
    if (Place < Count && Random.oneIn(2)) {
      Parts.erase(Parts.begin() + static_cast<ptrdiff_t>(Place));
      return;
    }
    if (Count >= MostArguments)
      return;
    Parts.insert(Parts.begin() + static_cast<ptrdiff_t>(Place), InputPart());
    Current = Place;
    Random.oneIn(2) ? putWord() : borrowPart();
  }

  int offByOne() { return Random.oneIn(2) ? 1 : -1; }

  /// \p Value, or a neighbour.
  long double near(long double Value, bool IsReal) {
    if (Random.oneIn(2))
      return Value;
    if (!IsReal || Random.oneIn(4))
      return Value + offByOne();
    constexpr size_t MostDigits = 12;
    const long double Step =
        offByOne() * std::pow(0.1L, 1 + Random.below(MostDigits));
    return Value == 0 ? Step : Value * (1 + Step);
  }

  long double numberOf(llvm::StringRef Text) {
    const std::vector<Numeral> All = numeralsIn(Text);
    return All.empty() ? 0 : Random.among(All).Value;
  }

  long double otherNumber(const Numeral &Old) {
    constexpr size_t Ways = 8, MostStep = 1024, MostFactor = 16;
    const auto Step = static_cast<long double>(Random.small(MostStep));
    const auto Factor = static_cast<long double>(1 + Random.small(MostFactor));
    switch (Random.below(Ways)) {
    case 0:
      return Old.Value + offByOne() * Step;
    case 1:
      return Random.oneIn(2) ? -Old.Value : -Step;
    case 2:
      return Old.Value * Factor;
    case 3:
      return Old.IsReal ? Old.Value / Factor : std::trunc(Old.Value / Factor);
    case 4:
      return near(numberOf(Random.among(From.Known.Numbers)), Old.IsReal);
    case 5:
      return near(numberOf(Random.among(Own.Parts).Bytes), Old.IsReal);
    case 6:
      return near(Old.Value, Old.IsReal);
    default:
      return Random.oneIn(2) ? Step - 1 : Random.below(3);
    }
  }

  void changeNumber() {
    const std::vector<Numeral> All = numeralsIn(text());
    if (All.empty())
      return setByte();
    const Numeral Old = Random.among(All);
    replace({Old.Offset, Old.Length}, numeralOf(otherNumber(Old)));
  }

  /// Makes `Current` the part that has \p Value as a number. Returns that
  /// number, or nothing.
  std::optional<Numeral> findNumber(long double Value) {
    std::vector<std::pair<size_t, Numeral>> Found;
    for (const auto &[Index, Part] : llvm::enumerate(Own.Parts))
      for (const Numeral &Each : numeralsIn(Part.Bytes))
        if (Each.Value == Value ||
            (Each.IsReal && static_cast<float>(Each.Value) == Value))
          Found.emplace_back(Index, Each);
    if (Found.empty())
      return std::nullopt;
    const auto [Index, Chosen] = Random.among(Found);
    Current = Index;
    return Chosen;
  }

  /// Puts \p New where `Current` has \p Old as the bytes of an integer.
  bool replaceBinary(int64_t Old, int64_t New) {
    const auto Widest = static_cast<uint64_t>(std::max(Old, New));
    const size_t Size = std::bit_ceil(llvm::divideCeil(
        std::max<size_t>(std::bit_width(Widest), 1), CHAR_BIT));
    const auto BytesOf = [&, IsReversed = Random.oneIn(2)](int64_t Value) {
      std::string Bytes(reinterpret_cast<const char *>(&Value), Size);
      return IsReversed ? std::string(Bytes.rbegin(), Bytes.rend()) : Bytes;
    };
    size_t At = text().find(BytesOf(Old), Random.below(text().size() + 1));
    if (At == std::string::npos)
      At = text().find(BytesOf(Old));
    if (At != std::string::npos)
      replace({At, Random.oneIn(4) ? 0 : Size}, BytesOf(New));
    return At != std::string::npos;
  }

  /// Puts \p New where `Current` has \p Old as hexadecimal digits, as in an
  /// escape such as `\u00e4` or `%2F`.
  bool replaceHex(int64_t Old, int64_t New) {
    if (Old < 0 || New < 0)
      return false;
    const size_t Width =
        llvm::alignTo(llvm::utohexstr(std::max(Old, New)).size(), 2);
    const size_t At = llvm::StringRef(text()).find_insensitive(
        llvm::utohexstr(Old, /*LowerCase=*/false, Width));
    if (At != llvm::StringRef::npos)
      replace({At, Width}, llvm::utohexstr(New, /*LowerCase=*/false, Width));
    return At != llvm::StringRef::npos;
  }

  /// The compared value may be a sum of the input's numbers, or a count of its
  /// bytes, words or lines. Changes one of those by \p Change.
  void shiftBy(long double Change) {
    const std::vector<Numeral> All = numeralsIn(text());
    if (!All.empty() && Random.oneIn(2)) {
      const Numeral Old = Random.among(All);
      return replace({Old.Offset, Old.Length},
                     numeralOf(Old.Value + offByOne() * Change));
    }
    if (!(std::abs(Change) < UsualRoom) || text().empty())
      return;
    const auto Count = static_cast<size_t>(std::abs(Change));
    const Span Unit =
        Random.oneIn(2) ? Span{Random.below(text().size()), 1} : spanOf(text());
    if (Change > 0)
      repeat(Unit, Count);
    else
      replace({Unit.Offset, std::min(Count, text().size() - Unit.Offset)}, "");
  }

  /// Tries to give one operand of a comparison the other's value.
  void followComparison() {
    if (From.Compared.empty())
      return changeNumber();
    auto [Old, Other, AreReals] = Random.among(From.Compared);
    if (Random.oneIn(3))
      std::swap(Old, Other);
    const long double New = near(Other, AreReals);
    if (!std::isfinite(New - Old))
      return;
    if (const std::optional<Numeral> Found =
            Random.oneIn(4) ? std::nullopt : findNumber(Old))
      return replace({Found->Offset, Found->Length}, numeralOf(New));
    const auto Whole = [](long double Value) {
      return static_cast<int64_t>(
          std::clamp<long double>(Value, INT64_MIN, INT64_MAX));
    };
    if (AreReals || Random.oneIn(3) ||
        !(replaceBinary(Whole(Old), Whole(New)) ||
          replaceHex(Whole(Old), Whole(New))))
      shiftBy(New - Old);
  }

  Input &Own;
  const VariationSources &From;
  Dice &Random;
  size_t Current = 0;
};

} // namespace

Input vary(Input Parent, const VariationSources &From, Dice &Random) {
  constexpr size_t MostChanges = 8;
  Varier Changer(Parent, From, Random);
  for (size_t Left = Random.small(MostChanges); Left > 0; --Left)
    Changer.changeOnce();
  return Parent;
}

std::string varyBytes(std::string Bytes, const VariationSources &From,
                      bool IsNumber, Dice &Random) {
  Input Own = {{{InputPart::StandardInput, std::move(Bytes)}}};
  if (IsNumber)
    Varier(Own, From, Random).changeAsNumber();
  else
    Own = vary(std::move(Own), From, Random);
  return std::move(Own.Parts.back().Bytes);
}

} // namespace fep
