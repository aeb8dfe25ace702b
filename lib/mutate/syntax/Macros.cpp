#include "mutate/syntax/Macros.h"

#include "clang/Lex/Preprocessor.h"

using namespace clang;

namespace fep {

class Macros::Listener : public PPCallbacks {
public:
  Listener(Macros &Out, const Preprocessor &PP)
      : Out(Out), PP(PP), SM(PP.getSourceManager()) {}

  void MacroExpands(const clang::Token &Name, const MacroDefinition &Definition,
                    SourceRange Call, const MacroArgs *) override {
    add(Name, Definition, Call, PP.isParsingIfOrElifDirective());
  }
  void Defined(const clang::Token &Name, const MacroDefinition &Definition,
               SourceRange Test) override {
    add(Name, Definition, Test, /*IsTest=*/true);
  }
  void Ifdef(SourceLocation Start, const clang::Token &Name,
             const MacroDefinition &Definition) override {
    add(Name, Definition, Start, /*IsTest=*/true);
    open();
  }
  void Ifndef(SourceLocation Start, const clang::Token &Name,
              const MacroDefinition &Definition) override {
    Ifdef(Start, Name, Definition);
  }
  void If(SourceLocation, SourceRange, ConditionValueKind) override { open(); }
  void Elif(SourceLocation, SourceRange, ConditionValueKind,
            SourceLocation) override {
    if (!Open.empty())
      llvm::append_range(Open.back(), std::exchange(Tests, {}));
  }
  void Endif(SourceLocation End, SourceLocation) override {
    if (Open.empty())
      return;
    for (const size_t Index : Open.pop_back_val())
      Out.Uses[Index].Where.setEnd(End);
  }

private:
  void open() { Open.push_back(std::exchange(Tests, {})); }

  void add(const clang::Token &Name, const MacroDefinition &Definition,
           SourceRange Where, bool IsTest) {
    const MacroInfo *Info = Definition.getMacroInfo();
    if (!Info || Info->getDefinitionLoc().isInvalid())
      return;
    const SourceLocation Start = Info->getDefinitionLoc();
    const Macro &Known =
        Out.Definitions
            .try_emplace(Start,
                         Macro{Name.getIdentifierInfo()->getName(), Info})
            .first->second;
    Where = SM.getExpansionRange(Where).getAsRange();
    if (SM.isInSystemHeader(Start) ||
        !SM.getFileEntryRefForID(SM.getFileID(Start)) ||
        SM.isInSystemHeader(Where.getBegin()))
      return;
    if (IsTest)
      Tests.push_back(Out.Uses.size());
    Out.Uses.push_back({&Known, Where});
  }

  Macros &Out;
  const Preprocessor &PP;
  const SourceManager &SM;
  /// Indices into `Uses`: the tests in the current directive, and those of each
  /// conditional that is still open.
  std::vector<size_t> Tests;
  SmallVector<std::vector<size_t>> Open;
};

Macros::Macros(Preprocessor &PP) {
  PP.addPPCallbacks(std::make_unique<Listener>(*this, PP));
}

const Macro *Macros::definedAround(SourceLocation Spelling) const {
  const auto Next = Definitions.upper_bound(Spelling);
  if (Next == Definitions.begin())
    return nullptr;
  const Macro &Last = std::prev(Next)->second;
  return Last.Info->getDefinitionEndLoc() < Spelling ? nullptr : &Last;
}

} // namespace fep
