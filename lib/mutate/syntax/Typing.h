// What a change of one expression's type does to those around it.
//
// A `double` in place of an `int` makes `%` illegal, turns a sum into a double,
// and leaves a comparison an int. The schema must offer the mutant at a place
// whose type does not change, so this follows the change as far as it goes.

#ifndef FEP_MUTATE_SYNTAX_TYPING_H
#define FEP_MUTATE_SYNTAX_TYPING_H

#include "mutate/syntax/Syntax.h"

namespace fep {

/// The canonical type of a value of \p Type: an enumeration's is an integer.
clang::QualType valueType(clang::QualType Type);

/// The type of \p N's value, after the integer promotions.
clang::QualType promotedType(const Node &N, const clang::ASTContext &Context);

/// The same for a bit-field, wherever it is read.
clang::QualType promotedType(const clang::FieldDecl &BitField);

unsigned widthOf(const clang::FieldDecl &BitField);

/// The type that \p N gives an operator: an array's has decayed, and only a
/// bit-field's is promoted.
clang::QualType operandType(const Node &N, const clang::ASTContext &Context);

/// Integer or floating, as Proteum has it: never a pointer.
bool isScalar(clang::QualType Type);
bool isInteger(clang::QualType Type);

/// An arithmetic type as C, whatever names the program has declared.
std::string spell(clang::QualType Type, const clang::ASTContext &Context);

/// The pointer \p New can stand for \p Old and drops no qualifier.
bool pointsAlike(clang::QualType New, clang::QualType Old,
                 const clang::ASTContext &Context);

/// The size by which a pointer to \p Element moves, if it is a constant.
std::optional<uint64_t> strideOf(clang::QualType Element,
                                 const clang::ASTContext &Context);

struct Operation {
  clang::QualType Type;
  /// The stride, where it adds to a pointer or subtracts two.
  uint64_t Scale = 0;
};

/// What the operands of the binary operator \p N give under \p Kind instead,
/// if C allows that.
std::optional<Operation> operate(const Node &N, clang::BinaryOperatorKind Kind,
                                 const clang::ASTContext &Context);

struct Retyping {
  bool IsLegal = true;
  /// The change would reach a place that must keep its type, so the replacement
  /// has to be cast to the type of what it replaces.
  bool NeedsCast = false;
  /// The outermost node whose type changes, if any.
  const Node *Top = nullptr;
  /// `Top` is an argument that would now be passed in another way.
  bool MistypesArgument = false;
  /// An array's variants may have another length.
  bool MovesElements = false;
};

/// The consequences of giving \p N the type \p New.
Retyping retype(const Node &N, clang::QualType New,
                const clang::ASTContext &Context);

} // namespace fep

#endif
