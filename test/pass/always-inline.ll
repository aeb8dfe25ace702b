; A call of a function that is always inlined costs no step in any copy, unless
; it could be part of a recursion. The function still tests its latch.
;
; RUN: %{instrument} %s | FileCheck %s --implicit-check-not='= sub'

define internal void @leaf() alwaysinline {
  call void @__fep_function(i32 0)
  %choice = call i32 (i32, ...) @__fep_visit(i32 1)
  ret void
}

; CHECK-LABEL: define internal void @leaf(
; CHECK:       load i8, ptr @__fep_latches
; CHECK:       call void @leaf.fep.choose()

define internal void @recursive() alwaysinline {
  call void @leaf()
  call void @recursive()
  ret void
}

; CHECK-LABEL: define internal void @recursive(
; CHECK:       = sub i64

define void @exported() alwaysinline {
  call void @recursive()
  ret void
}

; CHECK-LABEL: define void @exported(
; CHECK:       = sub i64

; CHECK-LABEL: define internal void @leaf.fep.choose(
; CHECK:       select i1 %{{.*}}, ptr @leaf.fep.record

define void @unit() {
  call void @__fep_unit(ptr null, ptr null, i32 2, i32 0, i32 1)
  ret void
}

declare void @__fep_unit(ptr, ptr, i32, i32, i32)
declare void @__fep_function(i32)
declare i32 @__fep_visit(i32, ...)
