// The values of a function's pure instructions, as terms for Z3. Every value is
// a bit vector. Integers wrap. Real arithmetic is an unknown function of its
// operands, and only comparisons and signs are exact.

#ifndef FEP_EQUIVALENCE_TERMS_H
#define FEP_EQUIVALENCE_TERMS_H

#include "equivalence/FunctionOutline.h"
#include "equivalence/Vocabulary.h"
#include "llvm/IR/Operator.h"

namespace fep {

/// The integer comparison \p Test, as a truth value.
z3::expr compareTerms(llvm::CmpInst::Predicate Test, const z3::expr &A,
                      const z3::expr &B);

class Terms {
public:
  Terms(Vocabulary &Words, const FunctionOutline &Outline)
      : Words(Words), Outline(Outline),
        Layout(Outline.F.getParent()->getDataLayout()) {}

  /// An instruction must have been given its value by `define`.
  z3::expr of(const llvm::Value *V);
  z3::expr truthOf(const llvm::Value *V) { return of(V) == Words.number(1, 1); }
  void define(const llvm::Value *V, const z3::expr &Term) {
    Known.insert_or_assign(V, Term);
  }

  /// The value of an operation that touches no memory.
  z3::expr compute(const llvm::Operator &Op);
  /// The value of a call that touches no memory.
  z3::expr computeCall(const llvm::CallBase &Call);

  unsigned bitsOf(llvm::Type *Of) const;
  /// \p Term with \p Bits bits. It is cut, or extended by zeros.
  static z3::expr resized(const z3::expr &Term, unsigned Bits);
  /// \p Name, made distinct for the types of the operands and result of \p U.
  static std::string withTypes(llvm::StringRef Name, const llvm::User &U);

  /// Notes that the function has something that these terms do not model. The
  /// result only lets the caller go on.
  z3::expr giveUp(llvm::Type *Of = nullptr);
  bool hasGivenUp() const { return HasGivenUp; }

private:
  z3::expr ofConstant(const llvm::Constant &C);
  z3::expr ofGlobal(const llvm::GlobalVariable &Global);
  z3::expr address(const llvm::GEPOperator &Step);
  z3::expr compareReals(const llvm::FCmpInst &Test);
  z3::expr member(const llvm::Instruction &I, llvm::ArrayRef<unsigned> Path);
  z3::expr unknownResult(llvm::StringRef Name, const llvm::User &U);

  Vocabulary &Words;
  const FunctionOutline &Outline;
  const llvm::DataLayout &Layout;
  std::map<const llvm::Value *, z3::expr> Known;
  /// The global behind each name that this function has used.
  std::map<std::string, const llvm::GlobalVariable *> Globals;
  bool HasGivenUp = false;
};

} // namespace fep

#endif
