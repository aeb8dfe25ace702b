#include "generate/scenario/Ownership.h"

#include "llvm/Support/Regex.h"

using namespace clang;

namespace fep {

static bool isNamedLike(const FunctionDecl &Function, StringRef Pattern) {
  return Function.getIdentifier() &&
         llvm::Regex(Pattern, llvm::Regex::IgnoreCase)
             .match(Function.getName());
}

std::string releaserFor(const FunctionDecl &Maker,

                        const TestSyntax &Syntax) {
  const QualType Result = Maker.getReturnType(),
                 Target = Result->getPointeeType();
  if (!Syntax.isOfLibrary(Maker) || Target.isNull() ||
      Target.isConstQualified())
    return "";
  if (Target->isCharType()) {
    return Syntax.functionNamed("free") &&
                   isNamedLike(Maker, "print|dump|dup|format|encode|serial")
               ? "free"
               : "";
  }
  // What is got from another of its kind mostly belongs to that.
  const bool TakesSameKind =
      llvm::any_of(Maker.parameters(), [&](const ParmVarDecl *Each) {
        const QualType Other = Each->getType()->getPointeeType();
        return !Other.isNull() &&
               Syntax.Context.hasSameUnqualifiedType(Other, Target);
      });
  if (!Target->isRecordType() ||
      (TakesSameKind && !isNamedLike(Maker, "copy|dup|clone|detach")))
    return "";
  // A library that counts references also has a function that ignores the
  // count.
  for (const StringRef Pattern :
       {"(decref|unref|release|_put)$", "(free|delete|destroy|dispose|close)$"})
    for (const FunctionDecl *Each : Syntax.Functions)
      if (Each->getNumParams() == 1 && Syntax.isOfLibrary(*Each) &&
          Syntax.Context.hasSameUnqualifiedType(
              Each->getParamDecl(0)->getType(), Result) &&
          isNamedLike(*Each, Pattern))
        return Each->getName().str();
  return "";
}

} // namespace fep
