; A module that is no schema is left as it is.
;
; RUN: opt -S %s > %t
; RUN: %{instrument} %s | diff %t -

define i32 @f(i32 %n) {
  ret i32 %n
}
