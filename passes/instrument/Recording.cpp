#include "passes/instrument/Recording.h"

#include "contract/Markers.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"
#include <map>
#include <random>

using namespace llvm;

namespace fep {
namespace {

/// An entry has a key above these bits, and its position in them. So XOR with
/// the key leaves the position, and with any other key more than all positions.
constexpr unsigned PositionBits = 20;

/// Each entry is in one of two buckets, so a search needs no branch (Pagh and
/// Rodler's cuckoo hashing).
struct HashTable {
  std::vector<uint64_t> Buckets;
  std::array<uint64_t, 2> Multipliers = {};
  unsigned Shift = 0;

  explicit HashTable(ArrayRef<uint64_t> Entries) {
    std::mt19937_64 Random(Entries.size());
    for (size_t Room = 5 * Entries.size() / 2; !fill(Entries, Room, Random);)
      Room += Room / 8;
  }

private:
  size_t bucketOf(uint64_t Entry, size_t Which) const {
    return (Entry >> PositionBits << PositionBits) * Multipliers[Which] >>
           Shift;
  }

  bool fill(ArrayRef<uint64_t> Entries, size_t Room, std::mt19937_64 &Random) {
    constexpr int MostMoves = 100;
    const uint64_t Empty = Entries.size();
    Buckets.assign(PowerOf2Ceil(Room), Empty);
    Shift = 64 - Log2_64(Buckets.size());
    Multipliers = {Random() | 1, Random() | 1};
    return all_of(Entries, [&](uint64_t Entry) {
      size_t Bucket = bucketOf(Entry, 0);
      for (int Move = 0; Move < MostMoves && Entry != Empty; ++Move) {
        std::swap(Entry, Buckets[Bucket]);
        Bucket = bucketOf(Entry, bucketOf(Entry, 0) == Bucket ? 1 : 0);
      }
      return Entry == Empty;
    });
  }
};

bool isRecording(const Instruction &I) {
  return is_contained(
      {marker::Probe, marker::ProbeAt, marker::Add, marker::Find},
      calleeName(I));
}

SmallVector<CallInst *> recordingIn(Function &F) {
  SmallVector<CallInst *> Markers;
  for (Instruction &I : instructions(F))
    if (isRecording(I))
      Markers.push_back(cast<CallInst>(&I));
  return Markers;
}

/// `__builtin_setjmp` is not declared to return twice.
bool callsSetjmp(const Function &F) {
  return F.callsFunctionThatReturnsTwice() ||
         any_of(instructions(F), [](const Instruction &I) {
           const auto *Call = dyn_cast<CallInst>(&I);
           return Call && Call->getIntrinsicID() == Intrinsic::eh_sjlj_setjmp;
         });
}

class Lowering {
public:
  explicit Lowering(Function &F)
      : F(F), B(F.getContext()),
        // `longjmp` would put back what a register held.
        IsVolatile(callsSetjmp(F)) {
    for (const CallInst *Marker : recordingIn(F))
      if (calleeName(*Marker) == marker::Add ||
          calleeName(*Marker) == marker::Find)
        Registers[number(*Marker, 0)];
    B.SetInsertPoint(afterAllocas(F));
    for (auto &Register : Registers)
      Register.second = B.CreateAlloca(B.getInt64Ty());
    for (const auto &Register : Registers)
      store(Register.first, B.getInt64(0));
  }

  /// Puts the code for \p Marker before \p Place, and erases the marker.
  void lower(CallInst &Marker, Instruction *Place, Value *Probes) {
    B.SetInsertPoint(Place);
    const StringRef Name = calleeName(Marker);
    if (Name == marker::Probe)
      setProbe(Probes, B.getInt64(number(Marker, 0)));
    else if (Name == marker::ProbeAt)
      setProbe(B.CreatePtrAdd(Probes, B.getInt64(number(Marker, 1))),
               least(load(number(Marker, 0)), B.getInt64(number(Marker, 2))));
    else if (Name == marker::Add)
      store(number(Marker, 0),
            B.CreateAdd(load(number(Marker, 1)), Marker.getArgOperand(2)));
    else
      store(number(Marker, 0), find(Marker));
    Marker.eraseFromParent();
  }

private:
  static uint64_t number(const CallInst &Marker, unsigned Index) {
    return cast<ConstantInt>(Marker.getArgOperand(Index))->getZExtValue();
  }

  Value *load(uint64_t Register) {
    const auto Found = Registers.find(Register);
    if (Found == Registers.end())
      return B.getInt64(0);
    return unchecked(B.CreateLoad(B.getInt64Ty(), Found->second, IsVolatile));
  }

  void store(uint64_t Register, Value *Number) {
    unchecked(B.CreateStore(Number, Registers[Register], IsVolatile));
  }

  /// The store may alias anything, so no access that can crash overtakes it.
  void setProbe(Value *First, Value *Offset) {
    unchecked(B.CreateStore(B.getInt8(1), B.CreatePtrAdd(First, Offset)));
  }

  /// Unoptimized code generation is slow to deal with the intrinsic `umin`.
  Value *least(Value *One, Value *Other) {
    return B.CreateSelect(B.CreateICmpULT(One, Other), One, Other);
  }

  /// The entries that could be that of \p Key.
  SmallVector<Value *, 2> candidates(Value *Key, ArrayRef<uint64_t> Entries) {
    SmallVector<Value *, 2> Found;
    if (Entries.size() <= 2) {
      for (const uint64_t Entry : Entries)
        Found.push_back(B.getInt64(Entry));
      return Found;
    }
    const HashTable Table(Entries);
    Constant *Buckets = ConstantDataArray::get(F.getContext(), Table.Buckets);
    Value *Start =
        new GlobalVariable(*F.getParent(), Buckets->getType(), true,
                           GlobalValue::PrivateLinkage, Buckets, "__fep_keys");
    for (const uint64_t Multiplier : Table.Multipliers) {
      Value *Bucket =
          B.CreateLShr(B.CreateMul(Key, B.getInt64(Multiplier)), Table.Shift);
      Found.push_back(unchecked(B.CreateLoad(
          B.getInt64Ty(), B.CreateInBoundsGEP(B.getInt64Ty(), Start, Bucket))));
    }
    return Found;
  }

  Value *find(const CallInst &Marker) {
    std::vector<uint64_t> Entries;
    for (unsigned Index = 3; Index < Marker.arg_size(); ++Index)
      Entries.push_back(number(Marker, Index) << PositionBits | Entries.size());
    Value *Now = load(number(Marker, 1));
    Value *Key =
        B.CreateShl(B.CreateSub(Now, load(number(Marker, 2))), PositionBits);
    Value *Position = B.getInt64(Entries.size());
    for (Value *Entry : candidates(Key, Entries))
      Position = least(Position, B.CreateXor(Key, Entry));
    return Position;
  }

  Function &F;
  IRBuilder<> B;
  bool IsVolatile;
  std::map<uint64_t, Value *> Registers;
};

} // namespace

void lowerRecording(Function &F, const UnitStub &Stub) {
  const SmallVector<CallInst *> Markers = recordingIn(F);
  if (Markers.empty())
    return;
  Lowering Code(F);
  IRBuilder<> B(afterAllocas(F));
  Value *Probes = Stub.probes(B);
  for (CallInst *Marker : Markers)
    Code.lower(*Marker, Marker, Probes);
}

void lowerRecordingIfAsked(Function &F, const UnitStub &Stub) {
  SmallVector<SmallVector<CallInst *>> Runs;
  for (CallInst *Marker : recordingIn(F)) {
    if (Runs.empty() || Runs.back().back()->getNextNode() != Marker)
      Runs.emplace_back();
    Runs.back().push_back(Marker);
  }
  Lowering Code(F);
  // Splitting a block moves its tail, so the last comes first.
  for (const auto &Run : reverse(Runs)) {
    IRBuilder<> B(Run.front());
    Value *Probes = Stub.probes(B);
    Instruction *Place =
        insertRareBranch(B.CreateIsNotNull(Probes), Run.front());
    for (CallInst *Marker : Run)
      Code.lower(*Marker, Place, Probes);
  }
}

void dropRecording(Function &F) {
  for (CallInst *Marker : recordingIn(F))
    Marker->eraseFromParent();
}

} // namespace fep
