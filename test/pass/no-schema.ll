; A function with no mutant has no schema, and leaves only for its recorder.
;
; RUN: %{instrument} %s | FileCheck %s --implicit-check-not=@f.fep

define i32 @f(i32 %n) {
  call void @__fep_function(i32 0)
  call void @__fep_probe(i32 0)
  ret i32 %n
}

; CHECK-LABEL: define i32 @f(
; CHECK:       [[OPEN:%.*]] = icmp eq i8
; CHECK:       [[RECORDS:%.*]] = icmp ne ptr %{{.*}}, null
; CHECK-NEXT:  [[BOTH:%.*]] = and i1 [[OPEN]], [[RECORDS]]
; CHECK-NEXT:  br i1 [[BOTH]]
; CHECK:       = tail call i32 @f.fep.record(i32 %n)

; CHECK-LABEL: define internal i32 @f.fep.record(
; CHECK:       store i8 1

define void @unit() {
  call void @__fep_unit(ptr null, ptr null, i32 1, i32 1, i32 1)
  ret void
}

declare void @__fep_unit(ptr, ptr, i32, i32, i32)
declare void @__fep_function(i32)
declare void @__fep_probe(i32)
