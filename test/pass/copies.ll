; A marked function becomes three. The one under its name has no probe or
; guard, and calls another while the function's latch is open.
;
; RUN: %{instrument} %s | FileCheck %s --implicit-check-not='call {{.*}}@__fep_{{[fpvi]}}'

define i32 @f(i32 %n) {
  call void @__fep_function(i32 0)
  call void @__fep_probe(i32 5)
  %operand = sext i32 %n to i64
  %choice = call i32 (i32, ...) @__fep_visit(i32 1, i64 %operand)
  %parts = icmp ne i32 %choice, 0
  br i1 %parts, label %mutant, label %original
mutant:
  %wide = call i64 @__fep_integer()
  %value = trunc i64 %wide to i32
  ret i32 %value
original:
  %sum = add i32 %n, 1
  ret i32 %sum
}

; CHECK-LABEL: define i32 @f(
; CHECK:       load i8, ptr @__fep_latches
; CHECK:       [[SCHEMA:%.*]] = select i1 %{{.*}}, ptr @f.fep.watch, ptr @f.fep
; CHECK:       [[COPY:%.*]] = select i1 %{{.*}}, ptr @f.fep.record, ptr [[SCHEMA]]
; CHECK-NEXT:  = tail call i32 [[COPY]](i32 %n)
; CHECK-NOT:   {{store i8|@__fep_latches|%value}}
; CHECK:       %sum = add i32 %n, 1

; CHECK-LABEL: define internal i32 @f.fep.record(
; CHECK:       [[PROBE:%.*]] = getelementptr i8, ptr %{{.*}}, i64 5
; CHECK-NEXT:  store i8 1, ptr [[PROBE]]
; CHECK-NOT:   {{@__fep_latches|%value}}
; CHECK:       %sum = add i32 %n, 1

; CHECK-LABEL: define internal i32 @f.fep(
; CHECK:       [[OPERANDS:%.*]] = alloca [1 x i64]
; CHECK-NOT:   store i8
; CHECK:       load i8, ptr getelementptr (i8, ptr @__fep_latches, i32 1)
; CHECK:       br i1 %{{.*}}, label %{{.*}}, label %original
; CHECK:       store i64 %operand
; CHECK:       [[CHOSEN:%.*]] = call i32 %{{.*}}(ptr @__fep_this_unit, i32 1, ptr [[OPERANDS]])
; CHECK-NEXT:  %parts = icmp ne i32 [[CHOSEN]], 0
; CHECK:       mutant:
; CHECK-NEXT:  load i64, ptr [[OPERANDS]]

; CHECK-LABEL: define internal i32 @f.fep.watch(
; CHECK-NEXT:  [[RESULT:%.*]] = call i32 @f.fep(
; CHECK:       call void %{{.*}}(ptr @__fep_this_unit, i32 0)
; CHECK-NEXT:  ret i32 [[RESULT]]

define void @unit() {
  call void @__fep_unit(ptr null, ptr null, i32 2, i32 6, i32 1)
  ret void
}

declare void @__fep_unit(ptr, ptr, i32, i32, i32)
declare void @__fep_function(i32)
declare void @__fep_probe(i32)
declare i32 @__fep_visit(i32, ...)
declare i64 @__fep_integer()
