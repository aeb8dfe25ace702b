; A unit offers itself to a runtime if one is linked or can be loaded.
; Code that can be unloaded also takes its leave.
;
; RUN: %{instrument} %s | FileCheck %s --check-prefixes=CHECK,SHARED \
; RUN:   --implicit-check-not=@unit
; RUN: sed '/^!/d' %s | %{instrument} | FileCheck %s --implicit-check-not=detach

; CHECK:  @__fep_this_unit = internal global {{.*}} ptr @tables
; CHECK:  @__fep_latches = internal global [3 x i8] zeroinitializer, section ".data"
; CHECK:  @llvm.global_ctors = {{.*}} { i32 1, ptr @__fep_load,
; SHARED: @llvm.global_dtors = {{.*}} { i32 1, ptr @__fep_unload,
; CHECK:  [[LOADED:%.*]] = call ptr @__fep_look_up(
; CHECK:  [[ATTACH:%.*]] = phi ptr [ @__fep_attach_1, {{.*}} [[LOADED]],
; CHECK:  icmp ne ptr [[ATTACH]], null
; CHECK:  call void [[ATTACH]](ptr @__fep_this_unit,
; CHECK:  declare extern_weak void @__fep_attach_1
; SHARED: [[DETACH:%.*]] = phi ptr [ @__fep_detach_1,
; SHARED: call void [[DETACH]](ptr @__fep_this_unit)

@tables = internal constant i64 0

define void @unit() {
  call void @__fep_unit(ptr @tables, ptr null, i32 3, i32 7, i32 1)
  ret void
}

declare void @__fep_unit(ptr, ptr, i32, i32, i32)

!llvm.module.flags = !{!0}
!0 = !{i32 8, !"PIC Level", i32 2}
