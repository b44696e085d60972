;;; 22 sm_80
define float @f(ptr %p) {
  %r = atomicrmw fmax ptr %p, float 1.0 monotonic ; note[atomic-loop]
  ret float %r
}
;;; 20 sm_80
define i32 @f(ptr %p) {
  %r = atomicrmw add ptr %p, i32 1 seq_cst ; note[atomic-ordering]
  ret i32 %r
}
;;; 17 sm_80 fixed
define i32 @f(ptr addrspace(1) %p) {
  %r = load atomic i32, ptr addrspace(1) %p acquire, align 4 ; error[no-lowering]
  store atomic i32 %r, ptr addrspace(1) %p release, align 4 ; error[no-lowering]
  fence syncscope("block") seq_cst ; error[no-lowering]
  ret i32 %r
}
;;; 22 sm_80
define void @f() {
  fence syncscope("agent") seq_cst ; error[no-lowering] "device"
  ret void
}
;;; 22 sm_80
define i128 @f(i128 %a, i128 %b) {
  %r = udiv i128 %a, %b
  ret i128 %r
}
;;; 15 sm_80
define i128 @f(i128 %a, i128 %b) {
  %r = udiv i128 %a, %b ; error[no-lowering]
  ret i128 %r
}
;;; 22 sm_80
define fp128 @f(fp128 %a) {
  %r = fmul fp128 %a, %a ; error[no-lowering]
  ret fp128 %r
}
;;; 22 sm_80
declare float @llvm.sin.f32(float)
define float @f(float %a) {
  %fast = call afn float @llvm.sin.f32(float %a)
  %r = call float @llvm.sin.f32(float %fast) ; error[no-lowering] __nv_sinf
  ret float %r
}
;;; 20 sm_90 fixed
define ptr addrspace(3) @f(ptr addrspace(7) %p) {
  %r = addrspacecast ptr addrspace(7) %p to ptr addrspace(3) ; error[no-lowering]
  ret ptr addrspace(3) %r
}
;;; 18 sm_80
define void @f(i64 %n) {
  %p = alloca i32, i64 %n ; error[no-lowering] dynamic
  store volatile i32 0, ptr %p
  ret void
}
;;; 22 sm_80
define void @f(ptr addrspace(4) %p) {
  store i32 0, ptr addrspace(4) %p ; error[ptxas-rejects]
  ret void
}
;;; 22 sm_80
declare float @sinf(float)
define ptx_kernel void @k(ptr %p, float %x) {
  %r = call float @sinf(float %x) ; warning[unlinked] __nv_sinf
  store float %r, ptr %p
  ret void
}
;;; 22 sm_80
declare float @sqrtf(float) memory(none)
define ptx_kernel void @k(ptr %p, float %x) {
  %r = call float @sqrtf(float %x) ; warning[unlinked]
  store float %r, ptr %p
  ret void
}
;;; 22 sm_80 fixed
define ptx_kernel void @my.kernel() { ; error[symbol-name] `.`
  ret void
}
;;; 22 sm_80
@.str = private addrspace(1) constant [2 x i8] c"a\00"
define internal void @helper.1() {
  ret void
}
declare void @never.called()
define ptx_kernel void @k(ptr %p) {
  call void @helper.1()
  store ptr addrspace(1) @.str, ptr %p
  ret void
}
;;; 22 sm_80
@unused.table = external addrspace(1) global i32 ; error[symbol-name]
define ptx_kernel void @k() {
  ret void
}
;;; 22 sm_80 fixed
@tile = addrspace(3) global [4 x i32] [i32 1, i32 2, i32 3, i32 4] ; warning[ignored] initial value
define ptx_kernel void @k() {
  store i32 0, ptr addrspace(3) @tile
  ret void
}
;;; 22 sm_80
@table = addrspace(4) constant [20000 x float] zeroinitializer ; error[static-memory] 80000
define ptx_kernel void @k(ptr %p, i32 %i) {
  %at = getelementptr float, ptr addrspace(4) @table, i32 %i
  %v = load float, ptr addrspace(4) %at
  store float %v, ptr %p
  ret void
}
;;; 22 sm_80
@a = internal addrspace(3) global [40000 x i8] undef
@b = internal addrspace(3) global [40000 x i8] undef
define ptx_kernel void @one() {
  store volatile i8 0, ptr addrspace(3) @a
  ret void
}
define ptx_kernel void @other() {
  store volatile i8 0, ptr addrspace(3) @b
  ret void
}
;;; 22 sm_80
define ptx_kernel i32 @k() { ; error[kernel-use] returns
  ret i32 0
}
;;; 22 sm_80 in-memory fixed
define void @k() { ; warning[not-a-kernel]
  ret void
}
!nvvm.annotations = !{!0}
!0 = !{ptr @k, !"kernel", i32 1}
;;; 19 sm_80 fixed
define ptx_kernel void @k() "nvvm.maxntid"="128,2" { ; warning[ignored] nvvm.annotations
  ret void
}
;;; 22 sm_80 fixed
define ptx_kernel void @k() "nvvm.maxtid"="128" { ; warning[ignored] nvvm.maxntid
  ret void
}
;;; 22 sm_80
define ptx_kernel void @k(ptr byval([40000 x i8]) %big, ptr %out) { ; error[static-memory] parameters
  %v = load i8, ptr %big
  store i8 %v, ptr %out
  ret void
}
;;; 22 sm_80
target triple = "x86_64-unknown-linux-gnu" ; warning[target-differs]
define void @f() {
  ret void
}
;;; 22 sm_80 fixed
@flag = addrspace(3) global i32 1 ; error[no-lowering] initial value
define ptx_kernel void @k() {
  store i32 0, ptr addrspace(3) @flag
  ret void
}
;;; 22 sm_80 ptx=80
define ptx_kernel void @k([1200 x i32] %big) { ; error[static-memory] 4800
  ret void
}
;;; 22 sm_80
@node = addrspace(1) global ptr addrspace(1) @node ; error[no-lowering] leads back
;;; 17 sm_80
define void @f(ptr %p, i32 %n) {
  %b = sitofp i32 %n to bfloat ; error[ptxas-rejects] sm_90
  store bfloat %b, ptr %p
  ret void
}
;;; 16 sm_80
define void @f(ptr %p) {
  %a = load bfloat, ptr %p
  %b = fadd bfloat %a, %a ; error[no-lowering] LLVM 17
  store bfloat %b, ptr %p
  ret void
}
;;; 22 sm_80
define void @f({} %nothing) { ; error[no-lowering] parameter
  ret void
}
;;; 19 sm_80
define void @g(i32 %a) {
  ret void
}
define void @f() {
  call void @g(i64 1) ; error[signature] `i64`
  ret void
}
;;; 22 sm_80
define ptx_kernel void @k() "nvvm.maxntid"="128" "nvvm.reqntid"="128" { ; error[ptxas-rejects] both
  ret void
}
;;; 22 sm_80
declare void @missing()
@table = addrspace(1) global ptr @missing ; warning[unlinked]
;;; 21 sm_80
declare float @llvm.exp.f32(float)
declare float @llvm.powi.f32.i32(float, i32)
define float @f(float %x) {
  %e = call float @llvm.exp.f32(float 1.0)
  %r = call float @llvm.powi.f32.i32(float %x, i32 3)
  %sum = fadd float %e, %r
  ret float %sum
}
;;; 21 sm_80
declare <4 x float> @llvm.pow.v4f32(<4 x float>, <4 x float>)
define <4 x float> @f(<4 x float> %x) {
  %r = call <4 x float> @llvm.pow.v4f32(<4 x float> %x, <4 x float> splat (float 2.5)) ; error[no-lowering] __nv_powf
  ret <4 x float> %r
}
