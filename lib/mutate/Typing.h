// What a change of one expression's type does to those around it.
//
// A `double` in place of an `int` makes `%` illegal, turns a sum into a double,
// and leaves a comparison an int. The schema must offer the mutant at a place
// whose type does not change, so this follows the change as far as it goes.

#ifndef FEP_MUTATE_TYPING_H
#define FEP_MUTATE_TYPING_H

#include "mutate/Syntax.h"

namespace fep {

/// The canonical type of a value of \p Type: an enumeration's is an integer.
clang::QualType valueType(clang::QualType Type);

/// The type of \p N's value, after the integer promotions.
clang::QualType promotedType(const Node &N, const clang::ASTContext &Context);

/// Integer or floating, as Proteum has it: never a pointer.
bool isScalar(clang::QualType Type);
bool isInteger(clang::QualType Type);

/// An arithmetic type as C, whatever names the program has declared.
std::string spell(clang::QualType Type, const clang::ASTContext &Context);

struct Retyping {
  bool IsLegal = true;
  /// The change would reach a place that must keep its type, so the replacement
  /// has to be cast to the type of what it replaces.
  bool NeedsCast = false;
  /// The outermost node whose type changes, if any.
  const Node *Top = nullptr;
  /// `Top` is an argument that would now be passed in another way.
  bool MistypesArgument = false;
};

/// The consequences of giving the scalar \p N the scalar type \p New.
Retyping retype(const Node &N, clang::QualType New,
                const clang::ASTContext &Context);

} // namespace fep

#endif
