#include "generate/scenario/Views.h"

#include <deque>

using namespace clang;

namespace fep {

/// \p Path as an observable of \p Type, if an assertion can compare that.
static std::optional<Observable> observableOf(QualType Type, Observable Path,
                                              const ASTContext &Context) {
  constexpr uint64_t WidestNumber = 64;
  const ConstantArrayType *Array = Context.getAsConstantArrayType(Type);
  const QualType Target = Type->isArrayType()
                              ? Context.getAsArrayType(Type)->getElementType()
                              : Type->getPointeeType();
  if (!Target.isNull() && Target->isCharType()) {
    Path.Is = Observable::String;
    Path.Room = Array ? Array->getZExtSize() : 0;
    if (!Context.hasSameUnqualifiedType(Target, Context.CharTy))
      Path.Path.insert(0, "(const char *)");
  } else if (Type->isObjectPointerType()) {
    Path.Is = Observable::Pointer;
  } else if (!Type->isRealType() || Context.getTypeSize(Type) > WidestNumber) {
    return std::nullopt;
  } else if (Type->isRealFloatingType()) {
    Path.Is = Observable::Real;
  } else if (Type->isUnsignedIntegerType() && !Type->isEnumeralType()) {
    Path.Is = Observable::Unsigned;
  }
  return Path;
}

static bool isConstantString(QualType Type) {
  return Type->isPointerType() && Type->getPointeeType()->isCharType() &&
         Type->getPointeeType().isConstQualified();
}

/// The struct that the getter \p Function takes, or null.
static const Decl *subjectOfGetter(const FunctionDecl &Function) {
  if (Function.getNumParams() != 1)
    return nullptr;
  const QualType Target = Function.getParamDecl(0)->getType()->getPointeeType();
  return !Target.isNull() && Target.isConstQualified() && Target->isRecordType()
             ? Target->getAsRecordDecl()->getCanonicalDecl()
             : nullptr;
}

ViewMaker::ViewMaker(const TestSyntax &Syntax,

                     std::vector<ValueView> &Views)
    : Syntax(Syntax), Views(Views) {
  for (const FunctionDecl *Each : Syntax.Functions) {
    const QualType Result = Each->getReturnType();
    const bool IsPrivate = !Each->isExternallyVisible() && !Each->isInlined();
    // A test of the version would fail with the next release.
    if (Each->isFirstDecl() && Syntax.isOfLibrary(*Each) && !IsPrivate &&
        !Each->getName().contains_insensitive("version") &&
        Each->hasPrototype() && !Each->isVariadic() && !Each->isDeprecated() &&
        (Each->param_empty()
             ? isConstantString(Result)
             : subjectOfGetter(*Each) &&
                   (Result->isRealType() || isConstantString(Result))))
      Getters.push_back(Each);
  }
}

std::optional<unsigned> ViewMaker::add(const std::string &Key, ValueView Made) {
  if (Made.Observables.size() > ValueView::MostObservables)
    Made.Observables.resize(ValueView::MostObservables);
  const auto [Entry, IsNew] = Known.try_emplace(Key);
  if (IsNew && !Made.Observables.empty()) {
    Entry->second = Views.size();
    Views.push_back(std::move(Made));
  }
  return Entry->second;
}

/// \p Of is null for the getters that take nothing.
void ViewMaker::addGetters(const RecordDecl *Of, const Observable &Argument,
                           ValueView &Into) const {
  for (const FunctionDecl *Each : Getters) {
    if (subjectOfGetter(*Each) != (Of ? Of->getCanonicalDecl() : nullptr))
      continue;
    Observable Call = Argument;
    Call.Getter = Each->getName();
    Call.Path = Call.Getter + "(" + Argument.Path + ")";
    Call.IsImported = !Each->hasBody();
    if (auto Made = observableOf(Each->getReturnType(), Call, Syntax.Context))
      Into.Observables.push_back(std::move(*Made));
  }
}

namespace {

/// A struct whose fields are still to be listed.
struct Reached {
  const RecordDecl *Struct;
  /// Its `Path` ends with `.` or `->`.
  Observable Way;
};

} // namespace

/// The struct that \p Value of \p Type is, or points to.
static std::optional<Reached> structAt(QualType Type, Observable Value,
                                       const TestSyntax &Syntax) {
  const QualType Target = Type->isPointerType() ? Type->getPointeeType() : Type;
  const RecordDecl *Struct = Target->getAsRecordDecl();
  if (!Struct || Struct->isUnion() || Syntax.isOfSystem(*Struct))
    return std::nullopt;
  if (Type->isPointerType())
    Value.Via.emplace_back(
        Value.Path,
        Struct->getDefinition()
            ? Syntax.Context.getTypeSizeInChars(Target).getQuantity()
            : 1);
  Value.Path += Type->isPointerType() ? "->" : ".";
  return Reached{Struct, std::move(Value)};
}

/// Goes breadth first, so that the nearest fields have the lowest numbers.
static void addFields(Reached Root, const TestSyntax &Syntax, ValueView &Into) {
  for (std::deque<Reached> Left = {std::move(Root)};
       !Left.empty() && Into.Observables.size() < ValueView::MostObservables;
       Left.pop_front()) {
    const RecordDecl *Struct = Left.front().Struct->getDefinition();
    if (!Struct)
      continue;
    for (const FieldDecl *Field : Struct->fields()) {
      if (Field->getName().empty() || Field->getName().starts_with("_") ||
          Field->getAccess() == AS_private ||
          Field->getAccess() == AS_protected)
        continue;
      Observable Member = Left.front().Way;
      Member.Path += Field->getName();
      if (auto Made = observableOf(Field->getType(), Member, Syntax.Context))
        Into.Observables.push_back(std::move(*Made));
      constexpr size_t MostPointers = 3;
      if (auto Next = structAt(Field->getType(), Member, Syntax);
          Next && Next->Way.Via.size() <= MostPointers)
        Left.push_back(std::move(*Next));
    }
  }
}

std::optional<unsigned> ViewMaker::ofVariable(QualType Type) {
  const ASTContext &Context = Syntax.Context;
  Type = Type.getNonReferenceType();
  const std::string Key = "variable " + Syntax.declarator(Type);
  if (Known.contains(Key))
    return Known.at(Key);
  const QualType Passed =
      Type->isArrayType() ? Context.getArrayDecayedType(Type) : Type;
  // The function that observes the value must be able to name its type.
  const TagDecl *Tag = Passed->getPointeeOrArrayElementType()->getAsTagDecl();
  if (Tag && (Tag->getParentFunctionOrMethod() || !Tag->hasNameForLinkage()))
    return std::nullopt;

  ValueView Made = {Syntax.declarator(Passed), Passed->isRecordType()};
  const Observable Whole = {.Path = "@"};
  if (auto Itself = observableOf(Type, Whole, Context))
    Made.Observables.push_back(std::move(*Itself));
  if (std::optional<Reached> Root = structAt(Passed, Whole, Syntax)) {
    Observable Argument = Root->Way;
    Argument.Path = Made.IsOfStruct ? "&@" : "@";
    addGetters(Root->Struct, Argument, Made);
    addFields(std::move(*Root), Syntax, Made);
  }
  return add(Key, std::move(Made));
}

std::optional<unsigned> ViewMaker::ofResult(QualType Type) {
  std::optional<Observable> Itself =
      observableOf(Type, {.Path = "@"}, Syntax.Context);
  if (!Itself)
    return std::nullopt;
  const std::string Passed = Itself->Is == Observable::Pointer
                                 ? "const volatile void *"
                                 : Syntax.declarator(Type);
  return add("result " + Passed, {Passed, false, {std::move(*Itself)}});
}

std::optional<unsigned> ViewMaker::ofLibrary() {
  ValueView Made;
  addGetters(nullptr, {}, Made);
  return add("library", std::move(Made));
}

} // namespace fep
