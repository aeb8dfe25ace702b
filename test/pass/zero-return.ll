; The slot of a function's result starts as zero, however the result is passed.
;
; RUN: %{zero-return} %s | FileCheck %s --implicit-check-not=store

; CHECK-LABEL: define i32 @scalar(
; CHECK:       store i32 0, ptr %result
define i32 @scalar() {
  %result = alloca i32
  %value = load i32, ptr %result
  ret i32 %value
}

; CHECK-LABEL: define void @in_memory(
; CHECK-NEXT:  call void @llvm.memset{{.*}}%result, i8 0, i64 32,
define void @in_memory(ptr sret([4 x i64]) %result) {
  ret void
}

; CHECK-LABEL: define { i64, i32 } @through_a_copy(
; CHECK:       store [3 x i32] zeroinitializer, ptr %result
define { i64, i32 } @through_a_copy() {
  %result = alloca [3 x i32]
  %copy = alloca { i64, i32 }
  call void @llvm.memcpy.p0.p0.i64(ptr %copy, ptr %result, i64 12, i1 false)
  %value = load { i64, i32 }, ptr %copy
  ret { i64, i32 } %value
}

; As in `return table[0];`, where the table is the program's own.
; CHECK-LABEL: define i32 @element(
define i32 @element() {
  %table = alloca [1000 x i32]
  %value = load i32, ptr %table
  ret i32 %value
}
