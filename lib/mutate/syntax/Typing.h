// Works out how a change of one expression's type affects the expressions
// around it.
//
// A `double` in place of an `int` makes `%` illegal, turns a sum into a double,
// and leaves a comparison an int. The schema must guard a mutant at a node
// whose type does not change. So `retype` follows the change outwards as far as
// it has an effect.

#ifndef FEP_MUTATE_SYNTAX_TYPING_H
#define FEP_MUTATE_SYNTAX_TYPING_H

#include "mutate/syntax/Syntax.h"

namespace fep {

/// The canonical type of a value of \p Type. For an enumeration it is the
/// underlying integer type.
clang::QualType valueType(clang::QualType Type);

/// The type of \p N's value, after the integer promotions.
clang::QualType promotedType(const Node &N, const clang::ASTContext &Context);

/// The type of a bit-field's value, after the integer promotions.
clang::QualType promotedType(const clang::FieldDecl &BitField);

unsigned widthOf(const clang::FieldDecl &BitField);

/// The type of \p N as an operand. An array has decayed to a pointer. Only a
/// bit-field is promoted.
clang::QualType operandType(const Node &N, const clang::ASTContext &Context);

/// Whether \p Type is a scalar in Proteum's sense: an integer or a real, but
/// never a pointer.
bool isScalar(clang::QualType Type);
bool isInteger(clang::QualType Type);

/// Spells an arithmetic type in C, without relying on any name that the program
/// declares.
std::string spell(clang::QualType Type, const clang::ASTContext &Context);

/// Whether the pointer type \p New can stand for \p Old without dropping a
/// qualifier.
bool pointsAlike(clang::QualType New, clang::QualType Old,
                 const clang::ASTContext &Context);

/// The size by which a pointer to \p Element moves, if it is a constant.
std::optional<uint64_t> strideOf(clang::QualType Element,
                                 const clang::ASTContext &Context);

struct Operation {
  clang::QualType Type;
  /// The size of an element, if the operation adds to a pointer or subtracts
  /// two pointers.
  uint64_t Scale = 0;
};

/// The result of applying \p Kind, instead of its own operator, to the operands
/// of the binary operator \p N. Returns nothing if C does not allow that.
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
  /// The replacement is an array whose rows may have another length.
  bool MovesElements = false;
};

/// The consequences of giving \p N the type \p New.
Retyping retype(const Node &N, clang::QualType New,
                const clang::ASTContext &Context);

} // namespace fep

#endif
