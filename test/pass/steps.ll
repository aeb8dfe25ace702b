; A call and a jump back cost a step each, in every copy.
;
; RUN: %{instrument} %s | FileCheck %s --implicit-check-not=sub \
; RUN:   --implicit-check-not='memory(none)'

; Counting writes memory, so the promise not to is dropped.
define void @spin(i1 %again) memory(none) {
  call void @__fep_function(i32 0)
  %choice = call i32 (i32, ...) @__fep_visit(i32 1)
  br label %loop
loop:
  br i1 %again, label %loop, label %done
done:
  ret void
}

; CHECK-LABEL: define void @spin(
; CHECK:       = sub i64 %{{.*}}, 1
; CHECK:       loop:
; CHECK:       = sub i64 %{{.*}}, 1
; CHECK:       done:

define void @unmarked() {
  ret void
}

; CHECK-LABEL: define void @unmarked(
; CHECK:       [[FUEL:%.*]] = sub i64 %{{.*}}, 1
; CHECK:       icmp slt i64 [[FUEL]], 0

define void @bare() naked {
  unreachable
}

; CHECK-LABEL: define void @bare(
; CHECK-NEXT:  unreachable

; CHECK-LABEL: define internal void @spin.fep.record(
; CHECK:       = sub i64 %{{.*}}, 1
; CHECK:       loop:
; CHECK:       = sub i64 %{{.*}}, 1
; CHECK:       done:

; CHECK-LABEL: define internal void @spin.fep(
; CHECK:       = sub i64 %{{.*}}, 1
; CHECK:       loop:
; CHECK:       = sub i64 %{{.*}}, 1
; CHECK:       done:

define void @unit() {
  call void @__fep_unit(ptr null, ptr null, i32 2, i32 0, i32 1)
  ret void
}

declare void @__fep_unit(ptr, ptr, i32, i32, i32)
declare void @__fep_function(i32)
declare i32 @__fep_visit(i32, ...)
