;;; 22 sm_90 ptx=87
declare bfloat @llvm.exp.bf16(bfloat)
define bfloat @f(bfloat %x) {
  %r = call bfloat @llvm.exp.bf16(bfloat %x) ; error[no-lowering] fexp
  ret bfloat %r
}
;;; 16 sm_86 ptx=78
define i1 @f(ptr %p, ptr %q) {
  %a = load bfloat, ptr %p
  %b = load bfloat, ptr %q
  %r = fcmp oeq bfloat %a, %b ; error[no-lowering] `fcmp oeq` on `bfloat`
  ret i1 %r
}
;;; 22 sm_90
define i1 @kept(bfloat %a, bfloat %b) {
  %r = fcmp olt bfloat %a, %b
  ret i1 %r
}
define i1 @flushed(bfloat %a, bfloat %b) "denormal-fp-math-f32"="preserve-sign" {
  %r = fcmp olt bfloat %a, %b ; error[ptxas-rejects] bfloat
  ret i1 %r
}
;;; 15 sm_80
define i128 @f(i128 %a) {
  %shifted = udiv i128 %a, 16
  %r = udiv i128 %shifted, 11 ; error[no-lowering] i128
  ret i128 %r
}
;;; 15 sm_80
define i128 @f(i128 %a) {
  %r = udiv i128 %a, 16
  ret i128 %r
}
;;; 15 sm_80
define i128 @__udivti3(i128 %a, i128 %b) {
  ret i128 %a
}
define i128 @f(i128 %a, i128 %b) {
  %r = udiv i128 %a, %b
  ret i128 %r
}
;;; 22 sm_80
define void @f(ptr %p, fp128 %a) {
  %r = fmul fp128 %a, %a ; warning[no-lowering] unused
  ret void
}
;;; 22 sm_80 ptx=80
define void @f(ptr %p, i100 %a) { ; error[ptxas-rejects] PTX 8.3
  store i100 %a, ptr %p
  ret void
}
;;; 22 sm_80
define ptx_kernel void @k(ptr %p, i20 %a) { ; error[ptxas-rejects] measured with `i17`
  store i20 %a, ptr %p
  ret void
}
;;; 17 sm_80
define void @member(ptr %p, { i8, i128 } %a) {
  store { i8, i128 } %a, ptr %p
  ret void
}
define void @element(ptr %p, [3 x i128] %a) { ; error[no-lowering] parameter
  store [3 x i128] %a, ptr %p
  ret void
}
;;; 15 sm_86 ptx=75
define void @f(ptr %p) {
  call void %p(ptr byval({ double, i8 }) %p) ; error[no-lowering] byval
  ret void
}
;;; 22 sm_80
define void @f(ptr %p) {
  %a = load i4096, ptr %p ; note[not-measured] `load` on `i4096`
  store volatile i4096 %a, ptr %p ; note[not-measured]
  ret void
}
;;; 22 sm_80
declare <4 x i32> @llvm.vector.interleave2.v4i32(<2 x i32>, <2 x i32>)
define <4 x i32> @f(<2 x i32> %a, <2 x i32> %b) {
  %r = call <4 x i32> @llvm.vector.interleave2.v4i32(<2 x i32> %a, <2 x i32> %b) ; note[not-measured]
  ret <4 x i32> %r
}
;;; 23 sm_80
declare float @llvm.vector.reduce.fmax.v4f32(<4 x float>)
define float @f(<4 x float> %a) {
  %r = call float @llvm.vector.reduce.fmax.v4f32(<4 x float> %a)
  ret float %r
}
;;; 22 sm_80
define i256 @f(ptr %p, i256 %a) {
  %r = atomicrmw add ptr %p, i256 %a monotonic ; error[no-lowering] i256
  ret i256 %r
}
;;; 22 sm_80 ptx=default
define ptx_kernel void @k(ptr addrspace(1) %in, ptr addrspace(1) %out) {
  %s = addrspacecast ptr addrspace(1) %in to ptr addrspace(3) ; warning[hazard] drops a cast
  %v = load i32, ptr addrspace(3) %s
  store i32 %v, ptr addrspace(1) %out
  ret void
}
;;; 20 sm_80 ptx=default
@level = addrspace(1) global i2 1 ; error[ptxas-rejects] `i2`
;;; 22 sm_80
@never_named = private addrspace(1) global i2 1
@inside = addrspace(1) global { i8, i2 } { i8 1, i2 1 }
;;; 22 sm_80
@flag = external addrspace(1) global i1 ; error[ptxas-rejects] `i1`
;;; 22 sm_80 ptx=70
@a = addrspace(1) global i32 0
@words = addrspace(1) global <{ ptr addrspace(1), i64 }> <{ ptr addrspace(1) @a, i64 1 }>
@bytes = addrspace(1) global <{ i8, ptr addrspace(1) }> <{ i8 1, ptr addrspace(1) @a }> ; error[ptx-version] packed
;;; 22 sm_80
define ptx_kernel void @k() {
  ret void
}
@other = alias void (), ptr @k ; error[no-lowering] alias of a kernel
;;; 22 sm_80 ptx=default
define ptx_kernel void @k(ptr addrspace(1) %out) !dbg !4 { ; error[ptxas-rejects] nameTableKind: None
  store i32 1, ptr addrspace(1) %out, !dbg !7
  ret void, !dbg !7
}
!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_Rust, file: !1, emissionKind: FullDebug)
!1 = !DIFile(filename: "k.rs", directory: "/src")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!4 = distinct !DISubprogram(name: "k", scope: !1, file: !1, line: 1, type: !5, spFlags: DISPFlagDefinition, unit: !0)
!5 = !DISubroutineType(types: !{null})
!7 = !DILocation(line: 2, column: 3, scope: !4)
