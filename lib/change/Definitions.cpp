#include "change/Definitions.h"

#include "change/Pieces.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringRef.h"

namespace fep {
namespace {

using Words = std::vector<llvm::StringRef>;

class Outline {
public:
  explicit Outline(const std::string &Text) : Pieces(lexPieces(Text)) {
    size_t Start = 0;
    int Depth = 0;
    bool IsBody = false;
    for (const auto &[Index, P] : llvm::enumerate(Pieces)) {
      // In K&R C the declarations of the parameters come before the body.
      if (P.Text == "{" && Depth++ == 0)
        IsBody = Index == Start || Pieces[Index - 1].Text == ")";
      const bool Closes = P.Text == "}" && --Depth == 0 && IsBody;
      if (Closes || (Depth == 0 && (P.Text == ";" || P.Text[0] == '#')))
        add(std::exchange(Start, Index + 1), Index + 1, Closes);
    }
    add(Start, Pieces.size(), false);
  }

  struct Definition {
    LineRange Lines;
    /// How many tokens of `Rest` come before the definition, and so may bear on
    /// it.
    size_t Place;
    Words Tokens;

    /// The tokens before the declarator, up to the last closing parenthesis
    /// among them. They are calls of macros, which may declare more than this
    /// function's type.
    llvm::ArrayRef<llvm::StringRef> macros() const {
      size_t End = 0, Last = 0;
      int Depth = 0;
      for (size_t Index = 0; Index < Tokens.size(); ++Index) {
        if (Tokens[Index] == "{" && Depth == 0)
          break;
        Depth += Tokens[Index] == "(" ? 1 : 0;
        if (Tokens[Index] == ")" && --Depth == 0)
          End = std::exchange(Last, Index + 1);
      }
      return llvm::ArrayRef(Tokens).take_front(End);
    }

    bool operator==(const Definition &Other) const {
      return Place == Other.Place && Tokens == Other.Tokens;
    }
  };

  bool hasMacroBeyond(const Outline &Other) const {
    return llvm::any_of(Definitions, [&](const Definition &Own) {
      return !Own.macros().empty() &&
             llvm::none_of(Other.Definitions, [&](const Definition &Theirs) {
               return Own.macros() == Theirs.macros();
             });
    });
  }

  const std::vector<Piece> Pieces;
  std::vector<Definition> Definitions;
  Words Rest;

private:
  void add(size_t Begin, size_t End, bool IsDefinition) {
    if (IsDefinition)
      Definitions.push_back(
          {{Pieces[Begin].Line, Pieces[End - 1].Line}, Rest.size(), {}});
    for (const Piece &P : llvm::ArrayRef(Pieces).slice(Begin, End - Begin)) {
      if (IsDefinition)
        Definitions.back().Tokens.push_back(P.Text);
      if (!IsDefinition || P.Text[0] == '#')
        Rest.push_back(P.Text);
    }
  }
};

} // namespace

std::optional<std::vector<LineRange>>
changedDefinitions(const std::string &Text, const std::string &Other) {
  const Outline Ours(Text), Theirs(Other);
  if (Ours.Rest != Theirs.Rest)
    return std::nullopt;
  if (Ours.hasMacroBeyond(Theirs) || Theirs.hasMacroBeyond(Ours))
    return std::nullopt;
  std::vector<LineRange> Changed;
  for (const Outline::Definition &Own : Ours.Definitions)
    if (!llvm::is_contained(Theirs.Definitions, Own))
      Changed.push_back(Own.Lines);
  return Changed;
}

} // namespace fep
