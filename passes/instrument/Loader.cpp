#include "passes/instrument/Loader.h"

#include "contract/stub.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/Path.h"
#include "llvm/TargetParser/Triple.h"
#include <dlfcn.h>
#include <sys/resource.h>

using namespace llvm;

namespace fep {

/// The runtime lies beside this plugin.
static std::string runtimePath() {
  Dl_info Plugin = {};
  dladdr(reinterpret_cast<void *>(&runtimePath), &Plugin);
  return (sys::path::parent_path(Plugin.dli_fname) + "/" FEP_RUNTIME_LIBRARY)
      .str();
}

Constant *stubString(IRBuilder<> &B, StringRef Text) {
  GlobalVariable *String = B.CreateGlobalString(Text);
  String->setUnnamedAddr(GlobalValue::UnnamedAddr::None);
  String->setSection(".fep.rodata");
  return String;
}

/// Reads the limit by a system call, since the program may have a `getrlimit`
/// of its own.
static Value *readLockLimit(IRBuilder<> &B, const Triple &Target) {
  enum : uint8_t { GetLimitOnX86 = 97, GetLimitOnArm = 163 };
  Type *Word = B.getInt64Ty();
  Value *Limit = B.CreateAlloca(ArrayType::get(Word, 2));
  B.CreateStore(B.getInt64(0), Limit);
  auto *Type = FunctionType::get(Word, {Word, Word, B.getPtrTy()}, false);
  const bool IsArm = Target.isAArch64();
  B.CreateCall(
      InlineAsm::get(Type, IsArm ? "svc #0" : "syscall",
                     IsArm ? "={x0},{x8},{x0},{x1},~{memory}"
                           : "={rax},{rax},{rdi},{rsi},~{rcx},~{r11},~{memory}",
                     true),
      {B.getInt64(IsArm ? GetLimitOnArm : GetLimitOnX86),
       B.getInt64(RLIMIT_LOCKS), Limit});
  return B.CreateLoad(Word, Limit);
}

Function &runtimeFinder(Module &M) {
  constexpr StringLiteral Name = "__fep_look_up";
  if (Function *Known = M.getFunction(Name))
    return *Known;
  IRBuilder<> B(M.getContext());
  PointerType *Pointer = B.getPtrTy();
  Constant *Null = ConstantPointerNull::get(Pointer);
  Function &Finder = *Function::createWithDefaultAttr(
      FunctionType::get(Pointer, Pointer, false), GlobalValue::InternalLinkage,
      0, Name, &M);
  // Otherwise the finder would take longer to compile than a small unit's own
  // code.
  Finder.addFnAttr(Attribute::NoInline);
  Finder.addFnAttr(Attribute::OptimizeNone);
  B.SetInsertPoint(BasicBlock::Create(M.getContext(), "", &Finder));
  BasicBlock *GiveUp = BasicBlock::Create(M.getContext(), "", &Finder);
  IRBuilder<>(GiveUp).CreateRet(Null);
  const auto Require = [&](Value *Condition) {
    BasicBlock *Next = BasicBlock::Create(M.getContext(), "", &Finder);
    B.CreateCondBr(Condition, Next, GiveUp);
    B.SetInsertPoint(Next);
  };

  const Triple Target(M.getTargetTriple());
  const GlobalValue *Declared = M.getNamedValue("dlsym");
  if (!(Target.getArch() == Triple::x86_64 || Target.isAArch64()) ||
      (Declared && !Declared->isDeclaration())) {
    B.CreateBr(GiveUp);
    return Finder;
  }
  Require(B.CreateICmpEQ(B.CreateLShr(readLockLimit(B, Target), 32),
                         B.getInt64(FEP_BEACON)));
  FunctionCallee LookUp =
      M.getOrInsertFunction("dlsym", Pointer, Pointer, Pointer);
  if (!Declared) {
    auto *Weak = cast<Function>(LookUp.getCallee());
    Weak->setLinkage(GlobalValue::ExternalWeakLinkage);
    Weak->addFnAttr(Attribute::NonLazyBind);
  }
  Require(B.CreateIsNotNull(LookUp.getCallee()));
  // A static link warns of any reference to `dlopen`.
  Value *Open = B.CreateCall(LookUp, {Null, stubString(B, "dlopen")});
  Require(B.CreateIsNotNull(Open));
  Value *Runtime = B.CreateCall(
      FunctionType::get(Pointer, {Pointer, B.getInt32Ty()}, false), Open,
      {stubString(B, runtimePath()),
       B.getInt32(RTLD_NOW | RTLD_GLOBAL | RTLD_NODELETE)});
  Require(B.CreateIsNotNull(Runtime));
  B.CreateRet(B.CreateCall(LookUp, {Runtime, Finder.getArg(0)}));
  return Finder;
}

} // namespace fep
