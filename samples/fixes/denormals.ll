;;; 22 to 23
; The mode for `float` overrides the general one.
define ptx_kernel void @k(ptr %in, ptr %out) "denormal-fp-math"="preserve-sign,preserve-sign" "denormal-fp-math-f32"="ieee,ieee" {
  %a = load float, ptr %in
  %v = fadd float %a, %a
  store float %v, ptr %out
  ret void
}
;;; 15-23 to 15-23 kept
; Every release ignores it.
define ptx_kernel void @k(ptr %in, ptr %out) "nvptx-f32ftz"="true" {
  ret void
}
;;; 17-22 to 23
define ptx_kernel void @k(ptr %in, ptr %out) «x§#0¦#0 #1¦#1 #0¦"denormal-fp-math-f32"="«ieee¦preserve-sign»" #0» {
  %a = load «t§float¦half¦double¦<2 x half>», ptr %in
  %v = «fadd¦fmul» «t§float¦half¦double¦<2 x half>» %a, %a
  store «t§float¦half¦double¦<2 x half>» %v, ptr %out
  ret void
}
attributes #0 = { «¦nounwind »"denormal-fp-math"="«preserve-sign¦preserve-sign,ieee¦ieee,preserve-sign¦positive-zero»" }
attributes #1 = { "denormal-fp-math-f32"="«ieee¦dynamic¦preserve-sign,preserve-sign¦positive-zero¦ieee,preserve-sign»" }
;;; 15-22 to 23
; The functions share only a part of their modes, and a group overrides what stands on a function.
define float @flushing(float %a) #0 {
  %v = fmul float %a, 3.0
  ret float %v
}
define float @exact(float %a) #0 "denormal-fp-math-f32"="ieee" {
  %v = fmul float %a, 5.0
  ret float %v
}
define ptx_kernel void @k(ptr %in, ptr %out) "denormal-fp-math"="ieee" #0 {
  %a = load float, ptr %in
  %b = call float @«flushing¦exact»(float %a)
  %v = fadd float %b, %a
  store float %v, ptr %out
  ret void
}
attributes #0 = { "denormal-fp-math"="preserve-sign" }
;;; 23 to 15-22
define ptx_kernel void @k(ptr %in, ptr %out) «#0¦#0 #1¦#1 #0» {
  %a = load «t§float¦half», ptr %in
  %v = fadd «t§float¦half» %a, %a
  store «t§float¦half» %v, ptr %out
  ret void
}
attributes #0 = { denormal_fpenv(«ieee¦preservesign¦preservesign | ieee¦ieee|preservesign¦dynamic¦positivezero»«¦, float: ieee¦, float: preservesign¦, float: dynamic») }
attributes #1 = { «nounwind¦"denormal-fp-math-f32"="preserve-sign"¦"denormal-fp-math-f32"="ieee"¦"denormal-fp-math"="preserve-sign"» }
;;; 23 to 15-16
; These releases do not know `dynamic`.
define ptx_kernel void @k(ptr %in, ptr %out) denormal_fpenv(preservesign, float: dynamic) {
  %a = load float, ptr %in
  %v = fadd float %a, %a
  store float %v, ptr %out
  ret void
}
