; A `printf` with a constant format goes to the runtime, if that asks for it.
;
; RUN: %{instrument} %s | FileCheck %s

; CHECK: @__fep_this_unit = {{.*}} ptr @printf, ptr null, ptr @vfprintf, ptr null,
@format = constant [3 x i8] c"%d\00"

define i32 @f(ptr %given) {
  call i32 (ptr, ...) @printf(ptr %given)
  %size = call i32 (ptr, ...) @printf(ptr @format, i32 7)
  ret i32 %size
}

; CHECK-LABEL: define i32 @f(
; CHECK:       @printf(ptr %given)
; CHECK-NEXT:  [[PRINT:%.*]] = load ptr, {{.*}} @__fep_this_unit
; CHECK:       [[STREAM:%.*]] = load ptr, ptr @stdout
; CHECK-NEXT:  [[SIZE:%.*]] = call {{.*}} [[PRINT]](ptr [[STREAM]], ptr @format, i32 7)
; CHECK:       %size = call {{.*}} @printf(ptr @format, i32 7)
; CHECK:       phi i32 [ %size, %{{.*}} ], [ [[SIZE]], %{{.*}} ]

define void @unit() {
  call void @__fep_unit(ptr null, ptr null, i32 0, i32 0)
  ret void
}

declare void @__fep_unit(ptr, ptr, i32, i32)
declare i32 @printf(ptr, ...)
