#include "generate/scenario/Take.h"

#include "generate/search/Numerals.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/Sequence.h"
#include <cmath>

namespace fep {

Repertoire::Repertoire(std::vector<TestFile> Given) : Files(std::move(Given)) {
  for (const auto &[File, Each] : llvm::enumerate(Files))
    for (const auto &[Index, Case] : llvm::enumerate(Each.Scenarios)) {
      Places.emplace_back(File, Index);
      for (const Literal &Own : Case.Literals)
        if (Own.isText())
          Strings.push_back(Own.Value);
    }
  llvm::sort(Strings);
  Strings.erase(llvm::unique(Strings), Strings.end());
}

Take Repertoire::original(uint32_t Number) const {
  Take Whole = {Number};
  const auto All = llvm::seq<unsigned>(scenarioOf(Whole).Steps.size());
  Whole.Steps = {All.begin(), All.end()};
  return Whole;
}

std::vector<unsigned> Repertoire::optionalSteps(const Take &Own) const {
  std::vector<unsigned> Found;
  for (const unsigned Index : Own.Steps) {
    const Step &Each = scenarioOf(Own).Steps[Index];
    if (Each.Is == Step::Declaration
            ? Each.HasCall && Each.CanSkipInitializer
            : Each.Is != Step::Expression || Each.HasCall || !Each.Writes)
      Found.push_back(Index);
  }
  return Found;
}

Take Repertoire::without(Take Own, llvm::ArrayRef<unsigned> Dropped) const {
  const Scenario &Whole = scenarioOf(Own);
  const auto IsKept = [&](unsigned Index) { return Own.Steps.contains(Index); };
  for (const unsigned Index : std::exchange(Own.Steps, {})) {
    const Step &Each = Whole.Steps[Index];
    // Otherwise the copy would leave a setting to the cases after it.
    const bool MustStay = Each.Undoes && IsKept(*Each.Undoes);
    if ((MustStay || !llvm::is_contained(Dropped, Index)) &&
        llvm::all_of(Each.Needs, IsKept))
      Own.Steps.insert(Index);
  }
  std::erase_if(Own.Values, [&](const auto &Entry) {
    const Literal &Each = Whole.Literals[Entry.first];
    const Substitute *Other = Each.chosenBy(Entry.second);
    return !IsKept(Each.Step) || (Other && Other->Set && !IsKept(*Other->Set));
  });
  return Own;
}

/// The first number in \p Text, as a value that \p Own can have.
static std::string fittedNumber(llvm::StringRef Text, const Literal &Own) {
  const std::vector<Numeral> Found = numeralsIn(Text);
  const long double Value = Found.empty() ? 0 : Found.front().Value;
  if (Own.Is == Literal::Integer)
    return std::to_string(static_cast<int64_t>(
        std::clamp<long double>(Value, Own.Least, Own.Most)));
  const long double Held = Own.Type == "float" ? static_cast<float>(Value)
                                               : static_cast<double>(Value);
  return std::isfinite(Held) ? numeralOf(Held) : Own.Value;
}

void Repertoire::varyLiteral(Take &Own, unsigned Index, const Take &Donor,
                             const VariationSources &From, Dice &Random) const {
  // C89 promises no longer literal, and nobody would review one.
  constexpr size_t LongestString = 500;
  const Literal &Written = scenarioOf(Own).Literals[Index];
  if (Written.Is == Literal::Choice) {
    Own.Values[Index] =
        std::to_string(Random.below(Written.Substitutes.size()));
    Own = without(std::move(Own), {});
    return;
  }
  std::string &Value =
      Own.Values.try_emplace(Index, Written.Value).first->second;
  Input Other = {{{InputPart::StandardInput, Random.among(Strings)}}};
  if (!Donor.Values.empty() && Random.oneIn(2))
    Other.Parts[0].Bytes =
        std::next(Donor.Values.begin(),
                  static_cast<ptrdiff_t>(Random.below(Donor.Values.size())))
            ->second;
  const std::string Varied = varyBytes(
      Value, {From.Known, Other, From.Compared}, Written.isNumber(), Random);
  if (Written.isNumber())
    Value = fittedNumber(Varied, Written);
  else if (Varied.size() <= LongestString)
    Value = Varied;
  if (Value == Written.Value)
    Own.Values.erase(Index);
}

Take Repertoire::vary(Take Parent, const Take &Donor,
                      const VariationSources &From, Dice &Random) const {
  // Nearly every call has a choice, and it has few values.
  const bool Chooses = Random.oneIn(4);
  std::vector<unsigned> Literals;
  for (const auto &[Index, Each] : llvm::enumerate(scenarioOf(Parent).Literals))
    if (Parent.Steps.contains(Each.Step) &&
        (Chooses || Each.Is != Literal::Choice))
      Literals.push_back(Index);
  // What made the parent interesting is the likeliest to lead further.
  if (!Parent.Values.empty() && Random.oneIn(2)) {
    const auto Changed = llvm::make_first_range(Parent.Values);
    Literals.assign(Changed.begin(), Changed.end());
  }
  constexpr size_t MostChanges = 2;
  if (!Literals.empty())
    for (size_t Left = Random.small(MostChanges); Left > 0; --Left)
      varyLiteral(Parent, Random.among(Literals), Donor, From, Random);

  const std::vector<unsigned> Optional = optionalSteps(Parent);
  if (Optional.empty() || (!Literals.empty() && !Random.oneIn(4)))
    return Parent;
  const llvm::ArrayRef<unsigned> Rest =
      llvm::ArrayRef(Optional).drop_front(Random.below(Optional.size()));
  return without(std::move(Parent), Rest.take_front(Random.small(Rest.size())));
}

} // namespace fep
