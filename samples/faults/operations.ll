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
;;; 22 sm_80
declare void @g(ptr)
declare ptr @h()
define void @f(ptr %p) {
  call void @g(ptr byval([4 x i32]) %p) ; error[signature] a plain pointer ; warning[unlinked] g
  %r = call float @h() ; warning[not-measured] the result `float` ; warning[unlinked] h
  ret void
}
;;; 20 sm_80
define void @f(ptr byval([256 x i8]) align 256 %p) { ; error[ptxas-rejects] aligned to over 128
  ret void
}
;;; 20 sm_80
define ptx_kernel void @k(ptr byval([0 x i8]) %p) { ; error[ptxas-rejects] of no bytes
  ret void
}
;;; 18 sm_80
define void @f(<32 x double> %v, ptr %p) { ; error[ptxas-rejects] illegal alignment
  store <32 x double> %v, ptr %p
  ret void
}
;;; 20 sm_80
define available_externally void @g(ptr %p) {
  store i8 0, ptr %p
  ret void
}
define ptx_kernel void @k(ptr %p) {
  call void @g(ptr %p) ; error[ptxas-rejects] available_externally
  ret void
}
;;; 22 sm_90
define ptx_kernel void @k() "nvvm.reqntid"="0" { ; error[out-of-range] a `reqntid` of 0
  ret void
}
;;; 20 sm_80
define void @f(ptr "no-nans-fp-math"="yes" %p) "frame-pointer"="some" "frame-pointer"="all" { ; error[invalid] no-nans-fp-math
  ret void
}
;;; 20 sm_70
declare half @llvm.minimumnum.f16(half, half)
define half @f(half %a, half %b) {
  %r = call fast half @llvm.minimumnum.f16(half %a, half %b)
  ret half %r
}
;;; 22 sm_90
define ptx_kernel void @k(ptr %p) {
  %r = atomicrmw fsub ptr %p, float 1.0 syncscope("agent") monotonic ; error[no-lowering] the scope "agent"
  ret void
}
;;; 20 sm_80
@table = addrspace(4) constant [2 x i32] [i32 1, i32 2]
define ptx_kernel void @k(i32 %i) {
  %at = getelementptr i32, ptr addrspacecast (ptr addrspace(4) @table to ptr), i32 %i
  store i32 1, ptr %at ; error[ptxas-rejects] address space 4
  ret void
}
;;; 21 sm_80
declare i32 @llvm.ctlz.i32(i32, i1)
define i32 @f(i32 %a) {
  %r = call i32 @llvm.ctlz.i32(i32 %a, i1 undef) ; error[not-constant] must be a constant
  ret i32 %r
}
;;; 20 sm_70
declare half @llvm.minimumnum.f16(half, half)
define half @f(half %a, half %b) {
  %r = call nnan half @llvm.minimumnum.f16(half %a, half %b) ; warning[not-measured] `nnan`
  ret half %r
}
;;; 18 sm_80
define ptx_kernel void @k(ptr addrspace(1) %p, i8 %v) {
  store atomic i8 %v, ptr addrspace(1) %p release, align 1 ; error[no-lowering] `store release` on `i8`
  ret void
}
;;; 22 sm_80
define void @f(ptr %p) sspstrong {
  %a = alloca [4 x i32] ; error[no-lowering] sspstrong
  store ptr %a, ptr %p
  ret void
}
;;; 15 sm_80
define ptx_kernel void @k(ptr %p, {} %nothing) { ; error[ptxas-rejects] a parameter of the type
  ret void
}
;;; 20 sm_86
@v = extern_weak addrspace(1) global {} ; error[ptxas-rejects] incomplete type
define ptx_kernel void @k(ptr %out) {
  store ptr addrspace(1) @v, ptr %out
  ret void
}
;;; 22 sm_80
define ptx_kernel void @k(ptr addrspace(3) %p, i8 %v) {
  %r = cmpxchg ptr addrspace(3) %p, i8 0, i8 %v syncscope("singlethread") acquire acquire ; error[no-lowering] singlethread
  ret void
}
;;; 23 sm_90 ptx=83
define ptx_kernel void @k(ptr addrspace(1) %p, i128 %v) {
  %r = atomicrmw xor ptr addrspace(1) %p, i128 %v syncscope("block") seq_cst ; note[atomic-loop] `i128`
  ret void
}
;;; 21 sm_80
declare extern_weak void @hook()
define ptx_kernel void @k() {
  call void @hook() ; error[ptxas-rejects] `extern_weak` ; warning[unlinked] `hook`
  ret void
}
;;; 19 sm_80
define ptx_kernel void @k(ptr %p) {
  %r = bitcast half 1.5 to bfloat ; warning[not-measured] a constant `half`
  store bfloat %r, ptr %p
  ret void
}
;;; 20 sm_80
define ptx_kernel void @k() {
  br label %next, !llvm.loop !{} ; error[no-lowering] an empty `!llvm.loop`
next:
  ret void
}
;;; 22 sm_80
declare void @f() "target-features"="+ptx80,sm_80" ; error[invalid] `sm_80` must start with
declare void @g() "target-features"="+ptx80," ; error[invalid] cannot be empty
;;; 21 sm_80
declare void @f() "target-features"="+ptx80,sm_80"
declare range(i64 0, 8) range(i32 0, 8) i32 @g()
;;; 21 sm_80
declare range(i32 0, 8) range(i64 0, 8) i32 @g() ; error[invalid] stands on `i32`
;;; 20 sm_80
%handle = type opaque
declare void @made(ptr sret(%handle))
;;; 15 sm_80
define i32 @f(ptr %p) {
  %v = load i32, ptr %p, !range !{i32 0, i32 4294967296} ; error[invalid] must differ
  ret i32 %v
}
;;; 20 sm_80
declare void @llvm.memcpy.p6.p0.i64(ptr addrspace(6), ptr, i64, i1)
define void @f(ptr %p) {
  %to = load ptr addrspace(6), ptr %p
  call void @llvm.memcpy.p6.p0.i64(ptr addrspace(6) %to, ptr %p, i64 8, i1 false) ; note[not-measured] `llvm.memcpy
  ret void
}
