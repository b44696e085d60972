;;; 19 sm_80 fixed
define void @f(ptr captures(none) %p) { ; error[unreadable] LLVM 20
  ret void
}
;;; 18 sm_80 fixed
define range(i32 0, 4) i32 @f() { ; error[unreadable] LLVM 19
  ret i32 1
}
;;; 21 sm_80 fixed
define void @f() #0 {
  ret void
}
attributes #0 = { nocreateundeforpoison } ; error[unreadable] LLVM 22
;;; 15 sm_80 fixed
define void @f(ptr %p) memory(argmem: read) { ; error[unreadable]
  ret void
}
;;; 17 sm_80 fixed
define <2 x i64> @f(i32 %a, ptr %p, <2 x i64> %v) {
  %b = or disjoint i32 %a, 1 ; error[unreadable] disjoint
  %c = zext nneg i32 %b to i64 ; error[unreadable] nneg
  %d = getelementptr inbounds nuw i8, ptr %p, i64 %c ; error[unreadable] nuw
  %e = icmp samesign ult i32 %a, 4 ; error[unreadable] samesign
  %g = trunc nuw i32 %a to i8 ; error[unreadable] nuw
  store i8 %g, ptr %d
  %h = add <2 x i64> %v, splat (i64 3) ; error[unreadable] splat
  ret <2 x i64> %h
}
;;; 22 sm_80 fixed
define float @f(float %x) {
  %a = fadd float %x, f0x3DCCCCCD ; error[unreadable] LLVM 23
  %b = fmul float %a, 0.1 ; error[unreadable] exactly
  ret float %b
}
;;; 22 sm_80 fixed
@g = addrspace(1) global i32 0
define i64 @f() {
  ret i64 mul (i64 ptrtoint (ptr addrspace(1) @g to i64), i64 3) ; error[unreadable] constant expression
}
;;; 17 sm_80 fixed
define i32 @f(i32 %0) {
  %5 = add i32 %0, 1 ; error[unreadable] gap
  ret i32 %5
}
;;; 22 sm_80 fixed
define void @f() nounwnd { ; error[syntax] nounwind
  ret void
}
;;; 22 sm_80 fixed
define void @f() {
  ret void
}
target triple = "nvptx64-nvidia-cuda" ; error[syntax] before
;;; 22 sm_80
declare void @g()
define i32 @f(i32 %a, i64 %b) {
  %x = add i32 %a %a ; error[syntax] expected `,`
  %y = add i32 %a, %b ; error[type] i64
  %z = add i32 %a, %nowhere ; error[undefined] %nowhere
  %y = add i32 %x, 1 ; error[redefined]
  ret i32 %z
}
;;; 22 sm_80
declare void @g()
define i32 @f(i1 %c) {
entry:
  br i1 %c, label %then, label %done
then:
  %x = add i32 1, 2
  br label %done
done:
  ret i32 %x ; error[control-flow]
}
;;; 15 sm_80
define void @f(float addrspace(1)* %p) {
  store float 1.0, float addrspace(1)* %p
  ret void
}
;;; 23 sm_80 fixed
define float @f(float %x) "denormal-fp-math-f32"="preserve-sign,preserve-sign" { ; warning[ignored] denormal_fpenv
  %r = fadd float %x, %x
  ret float %r
}
;;; 22 sm_80
define float @f(float %x) "unsafe-fp-math"="true" { ; warning[ignored]
  %r = fdiv float 3.0, %x
  ret float %r
}
;;; 22 sm_80 fixed
define float @f(float %x) denormal_fpenv(float: preservesign) { ; error[unreadable]
  %r = fadd float %x, %x
  ret float %r
}
;;; 17 sm_80
declare { float, float } @pair()
define float @f() {
  %both = call contract { float, float } @pair() ; error[unreadable] struct ; warning[unlinked]
  %r = extractvalue { float, float } %both, 0
  ret float %r
}
;;; 22 sm_80
define void @f(i32 noalias %a) optnone { ; error[type] pointer ; error[type] noinline
  ret void
}
;;; 18 sm_80 fixed
define void @f(i1 %c) {
  br i1 %c, label %done, label %done, !prof !0
done:
  ret void
}
!0 = !{!"branch_weights", !"expected", i32 1, i32 2000} ; error[unreadable] LLVM 19
;;; 23 sm_80 fixed
define void @f(i32 %n) !dbg !2 {
    #dbg_value(i32 %n, !3, !DIExpression(), !4)
  ret void
}
!0 = distinct !DICompileUnit(language: DW_LANG_C, file: !1)
!1 = !DIFile(filename: "a", directory: "")
!2 = distinct !DISubprogram(unit: !0, spFlags: DISPFlagDefinition) ; error[unreadable] without `type`
!3 = !DILocalVariable(scope: !2)
!4 = !DILocation(scope: !2)
;;; 23 sm_90
define void @f() {
  ret void, !dbg !0 ; error[invalid] `!DILocation`
}
!0 = !{}
