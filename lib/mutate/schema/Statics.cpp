#include "mutate/schema/Statics.h"

#include "contract/Markers.h"
#include "mutate/syntax/RuntimeTypes.h"
#include "clang/AST/Attr.h"
#include "llvm/ADT/Sequence.h"
#include <fmt/core.h>

using namespace clang;

namespace fep {
namespace {

/// Why no mutant can change \p Variable at load time, or null if one can.
const char *obstacle(const VarDecl &Variable, const StaticUses &Uses) {
  if (Variable.getTLSKind() != VarDecl::TLS_None)
    return "each thread has its own copy of it";
  if (Variable.isWeak() || Variable.hasAttr<SectionAttr>())
    return "the linker decides where it lives";
  if (Variable.isConstexpr() || !Uses.foldableNames(Variable))
    return "the compiler may need this variable as a constant";
  return nullptr;
}

class InitializerReader {
public:
  InitializerReader(const VarDecl &Variable, const Tokens &Stream,
                    const StaticSink &Sink)
      : Context(Variable.getASTContext()), Stream(Stream), Sink(Sink) {
    read(Variable.getInit(), 0);
  }

  void mutate() const {
    for (const auto &[Position, Number] : llvm::enumerate(Numbers)) {
      const auto &[Range, Value, Offset] = Number;
      const std::optional<fep_type> Type =
          runtimeType(Value->getType(), Context);
      Expr::EvalResult Own;
      // `[1 ... 4] = x` shares one expression among its elements.
      if (Copies.lookup(Range.Begin) > 1)
        Sink.Skip(Range.Begin, "it initializes several elements");
      else if (!Type || Offset > UINT32_MAX || definesType(Range) ||
               !Value->EvaluateAsRValue(Own, Context) || Own.Val.isLValue())
        Sink.Skip(Range.Begin, "dsa cannot store this kind of number");
      else
        for (Constant &New : nearConstants(Own.Val, Value->getType(), Context))
          if (!Sink.Add({Range, static_cast<unsigned>(Position),
                         static_cast<uint32_t>(Offset), *Type, std::move(New)}))
            return;
    }
  }

private:
  struct Number {
    TokenRange Range;
    const Expr *Value;
    uint64_t Offset;
  };

  bool definesType(TokenRange Range) const {
    return llvm::any_of(llvm::seq(Range.Begin, Range.End), [&](unsigned I) {
      return Stream[I].Kind == tok::l_brace;
    });
  }

  void read(const Expr *Initial, uint64_t Offset, bool IsBitField = false) {
    if (const auto *List = dyn_cast_or_null<InitListExpr>(Initial);
        List && !IsBitField)
      return readList(*List, Offset);
    const auto Range =
        Initial ? Stream.rangeOf(Initial->getSourceRange()) : std::nullopt;
    if (!Range)
      return;
    if (!Stream.isUsers(Range->Begin) && !Stream.isUsers(Range->End - 1))
      return Sink.Skip(Range->Begin, "it is the body of a system macro");
    if (IsBitField)
      return Sink.Skip(Range->Begin, "dsa does not change bit-fields");
    if (!isScalar(Initial->getType()))
      return Sink.Skip(Range->Begin, "dsa changes only numbers");
    Numbers.push_back({*Range, Initial, Offset});
    ++Copies[Range->Begin];
  }

  void readList(const InitListExpr &List, uint64_t Offset) {
    if (const RecordDecl *Record = List.getType()->getAsRecordDecl()) {
      unsigned Next = 0;
      for (const FieldDecl *Field : Record->fields())
        if (Next < List.getNumInits() &&
            (Record->isUnion() ? Field == List.getInitializedFieldInUnion()
                               : !Field->isUnnamedBitField()))
          read(List.getInit(Next++),
               Offset + Context.getFieldOffset(Field) / Context.getCharWidth(),
               Field->isBitField());
      return;
    }
    // The parts of arrays, vectors and complex numbers follow one another.
    for (const auto &[Index, Initial] : llvm::enumerate(List.inits()))
      if (Initial)
        read(Initial,
             Offset + Index * Context.getTypeSizeInChars(Initial->getType())
                                  .getQuantity());
  }

  const ASTContext &Context;
  const Tokens &Stream;
  const StaticSink &Sink;
  std::vector<Number> Numbers;
  /// How many numbers start at a token.
  llvm::DenseMap<unsigned, unsigned> Copies;
};

unsigned firstInitializerToken(const VarDecl &Variable, const Tokens &Stream) {
  return Stream.indexOf(Variable.getInit()->getBeginLoc()).value_or(1);
}

} // namespace

void mutateStatic(const VarDecl &Variable, const StaticUses &Uses,
                  const Tokens &Stream, const StaticSink &Sink) {
  const unsigned First = firstInitializerToken(Variable, Stream);
  if (Stream[First - 1].Kind != tok::equal)
    Sink.Skip(First, "fep does not look into this kind of initializer");
  else if (const char *Why = obstacle(Variable, Uses))
    Sink.Skip(First, Why);
  else
    InitializerReader(Variable, Stream, Sink).mutate();
}

std::vector<TokenEdit> addStaticSite(const VarDecl &Variable,
                                     const StaticUses &Uses,
                                     const Tokens &Stream, unsigned Probe,
                                     Tables &Out) {
  Out.addFunction();
  const unsigned First = firstInitializerToken(Variable, Stream);
  std::vector<TokenEdit> Edits = {
      {{First - 1, First},
       fmt::format("__attribute__((__annotate__(\"{}\", {}, {}))) =",
                   marker::Static.data(), Out.addSite(), Probe)}};
  // The name gets parentheses. In `static n = 1;`, a bare name before the
  // attribute would be read as a type.
  if (const auto Name = Stream.indexOf(Variable.getLocation()))
    Edits.push_back({{*Name, *Name + 1}, "(" + Stream[*Name].Text + ")"});
  // Clang does not fold through arithmetic on an address, so this hides the
  // variable's value from it.
  for (const unsigned Name :
       Uses.foldableNames(Variable).value_or(std::vector<unsigned>()))
    Edits.push_back(
        {{Name, Name + 1},
         fmt::format("(*(__typeof__(&{0}))((unsigned long)&{0} ^ 0))",
                     Stream[Name].Text)});
  return Edits;
}

void addStaticVariant(const StaticMutation &M, Tables &Out) {
  Out.addVariant(
      {FEP_INITIALIZE, static_cast<uint8_t>(M.Type), 0, 0, 0, M.New.Bits},
      M.Offset);
}

} // namespace fep
