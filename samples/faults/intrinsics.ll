;;; 19 sm_80 fixed
declare void @llvm.nvvm.barrier.cta.sync.aligned.all(i32)
define void @f() {
  call void @llvm.nvvm.barrier.cta.sync.aligned.all(i32 0) ; error[too-new] LLVM 21
  ret void
}
;;; 19 sm_80 fixed
declare void @llvm.nvvm.barrier.cta.sync.aligned.all(i32)
declare void @llvm.nvvm.barrier.cta.sync.aligned.count(i32, i32)
define void @f(i32 %id) {
  call void @llvm.nvvm.barrier.cta.sync.aligned.all(i32 %id) ; error[too-new]
  call void @llvm.nvvm.barrier.cta.sync.aligned.all(i32 0) ; error[too-new]
  call void @llvm.nvvm.barrier.cta.sync.aligned.count(i32 1, i32 128) ; error[too-new]
  ret void
}
;;; 22 sm_80 fixed
declare void @llvm.nvvm.barrier0()
define void @f() {
  call void @llvm.nvvm.barrier0() ; note[auto-upgrade]
  ret void
}
;;; 21 sm_80 in-memory fixed
declare void @llvm.nvvm.barrier0()
define void @f() {
  call void @llvm.nvvm.barrier0() ; error[auto-upgrade] in memory
  ret void
}
;;; 22 sm_80 in-memory fixed
declare i32 @llvm.nvvm.rotate.b32(i32, i32)
declare float @llvm.nvvm.atomic.load.add.f32.p1(ptr addrspace(1), float)
declare i32 @llvm.nvvm.max.i(i32, i32)
define i32 @f(i32 %a, ptr addrspace(1) %p) {
  %1 = call i32 @llvm.nvvm.rotate.b32(i32 %a, i32 3) ; error[auto-upgrade]
  %2 = call float @llvm.nvvm.atomic.load.add.f32.p1(ptr addrspace(1) %p, float 1.0) ; error[auto-upgrade] ; note[atomic-ordering]
  %3 = call i32 @llvm.nvvm.max.i(i32 %1, i32 7) ; error[auto-upgrade]
  ret i32 %3
}
;;; 22 sm_80 fixed
declare i32 @llvm.nvvm.read.ptx.sreg.tdi.x()
define i32 @f() {
  %t = call i32 @llvm.nvvm.read.ptx.sreg.tdi.x() ; error[unknown-intrinsic] llvm.nvvm.read.ptx.sreg.tid.x
  ret i32 %t
}
;;; 23 sm_80 fixed
declare float @llvm.sqrtt.f32(float)
define float @f(float %x) {
  %r = call float @llvm.sqrtt.f32(float %x) ; error[unknown-intrinsic] llvm.sqrt.f32
  ret float %r
}
;;; 22 sm_80
declare void @llvm.nvvm.nothing.like.it()
define void @f() {
  ret void
}
;;; 17 sm_90 fixed
declare {i32, i1} @llvm.nvvm.elect.sync(i32)
define i1 @f() {
  %r = call {i32, i1} @llvm.nvvm.elect.sync(i32 -1) ; error[too-new] LLVM 20
  %p = extractvalue {i32, i1} %r, 1
  ret i1 %p
}
;;; 22 sm_80
declare i32 @llvm.nvvm.shfl.sync.bfly.i32(i32, i32, i32)
define i32 @f(i32 %x) {
  %r = call i32 @llvm.nvvm.shfl.sync.bfly.i32(i32 -1, i32 %x, i32 1) ; error[signature] 4 operands
  ret i32 %r
}
;;; 22 sm_80 fixed
declare void @llvm.nvvm.cp.async.ca.shared.global.16(ptr, ptr addrspace(1))
define void @f(ptr %to, ptr addrspace(1) %from) {
  call void @llvm.nvvm.cp.async.ca.shared.global.16(ptr %to, ptr addrspace(1) %from) ; error[signature] addrspace(3)
  ret void
}
;;; 22 sm_80 fixed
declare i32 @llvm.nvvm.ldu.global.i(ptr addrspace(1), i32)
define i32 @f(ptr addrspace(1) %p) {
  %r = call i32 @llvm.nvvm.ldu.global.i(ptr addrspace(1) %p, i32 4) ; warning[overload-suffix] .i32.p1
  ret i32 %r
}
;;; 22 sm_90a
declare void @llvm.nvvm.setmaxnreg.inc.sync.aligned.u32(i32)
define void @f() {
  call void @llvm.nvvm.setmaxnreg.inc.sync.aligned.u32(i32 100) ; error[out-of-range] 100
  ret void
}
;;; 22 sm_90
declare void @llvm.nvvm.wgmma.fence.sync.aligned()
define void @f() {
  call void @llvm.nvvm.wgmma.fence.sync.aligned() ; error[sm-suffix] sm_90a
  ret void
}
;;; 22 sm_100a
declare void @llvm.nvvm.wgmma.fence.sync.aligned()
define void @f() {
  call void @llvm.nvvm.wgmma.fence.sync.aligned() ; error[sm-too-new] sm_90a
  ret void
}
;;; 22 sm_75
declare i32 @llvm.nvvm.redux.sync.add(i32, i32)
define i32 @f(i32 %x) #0 {
  %r = call i32 @llvm.nvvm.redux.sync.add(i32 %x, i32 -1) ; error[sm-too-old] sm_80
  ret i32 %r
}
attributes #0 = { "target-cpu"="sm_90" "target-features"="+ptx80" } ; note[target-differs] sm_90
;;; 22 sm_90 ptx=78
declare {i32, i1} @llvm.nvvm.elect.sync(i32)
define {i32, i1} @f() {
  %r = call {i32, i1} @llvm.nvvm.elect.sync(i32 -1) ; error[ptx-version] 8.0
  ret {i32, i1} %r
}
;;; 22 sm_75
declare i32 @llvm.nvvm.redux.sync.add(i32, i32)
define void @dead(i32 %x) {
  ret void
never:
  %r = call i32 @llvm.nvvm.redux.sync.add(i32 %x, i32 -1)
  ret void
}
;;; 22 sm_90 ptx=70 ; error[target-pair]
define void @f() {
  ret void
}
;;; 17 sm_80 ptx=86 ; error[unknown-target] LLVM 20
define void @f() {
  ret void
}
;;; 19 sm_80 short-ptr
declare void @llvm.nvvm.cp.async.ca.shared.global.16(ptr addrspace(3), ptr addrspace(1))
define void @f(ptr addrspace(3) %to, ptr addrspace(1) %from) {
  call void @llvm.nvvm.cp.async.ca.shared.global.16(ptr addrspace(3) %to, ptr addrspace(1) %from) ; error[no-lowering] short pointers
  ret void
}
;;; 22 sm_90a in-memory fixed
declare void @llvm.nvvm.cp.async.bulk.tensor.g2s.tile.1d(ptr addrspace(3), ptr addrspace(3), ptr, i32, i16, i64, i1, i1)
define void @f(ptr addrspace(3) %to, ptr addrspace(3) %bar, ptr %map) {
  call void @llvm.nvvm.cp.async.bulk.tensor.g2s.tile.1d(ptr addrspace(3) %to, ptr addrspace(3) %bar, ptr %map, i32 0, i16 0, i64 0, i1 false, i1 false) ; error[auto-upgrade]
  ret void
}
;;; 23 sm_100a fixed
declare i32 @llvm.nvvm.tcgen05.ld.32x32b.x1(ptr addrspace(6), i1)
define i32 @f(ptr addrspace(6) %p) {
  %r = call i32 @llvm.nvvm.tcgen05.ld.32x32b.x1(ptr addrspace(6) %p, i1 false) ; error[signature] <1 x i32>
  ret i32 %r
}
;;; 22 sm_100a fixed
declare <1 x i32> @llvm.nvvm.tcgen05.ld.32x32b.x1(ptr addrspace(6), i1)
define <1 x i32> @f(ptr addrspace(6) %p) {
  %r = call <1 x i32> @llvm.nvvm.tcgen05.ld.32x32b.x1(ptr addrspace(6) %p, i1 false) ; error[signature] LLVM 23
  ret <1 x i32> %r
}
;;; 17 sm_80 fixed
define i32 @f() {
  %t = call i32 @llvm.nvvm.read.ptx.sreg.tid.x() ; error[undefined] not declared
  ret i32 %t
}
declare void @g()
;;; 18 sm_80 fixed
declare i8 @llvm.scmp.i8.i32(i32, i32)
declare void @llvm.lifetime.start.p0(ptr)
define i8 @f(i32 %a, i32 %b) {
  %slot = alloca i32
  call void @llvm.lifetime.start.p0(ptr %slot) ; error[signature] size
  %r = call i8 @llvm.scmp.i8.i32(i32 %a, i32 %b) ; error[too-new]
  ret i8 %r
}
;;; 22 sm_90a fixed
declare void @llvm.nvvm.cp.async.bulk.tensor.smem.to.gmem.tile.1d(ptr addrspace(3), ptr, i32, i64, i1)
define void @f(ptr addrspace(3) %from, ptr %map) {
  call void @llvm.nvvm.cp.async.bulk.tensor.smem.to.gmem.tile.1d(ptr addrspace(3) %from, ptr %map, i32 0, i64 0, i1 false) ; error[unknown-intrinsic] s2g
  ret void
}
;;; 22 sm_80
declare float @llvm.fma.f32(float, float)
define float @f(float %x) {
  %r = call float @llvm.fma.f32(float %x, float %x) ; error[signature] 3 operands
  ret float %r
}
;;; 22 sm_80
declare i32 @llvm.ctlz.i32(i32, i1)
define i32 @f(i32 %x, i1 %poison) {
  %r = call i32 @llvm.ctlz.i32(i32 %x, i1 %poison) ; error[not-constant]
  ret i32 %r
}
;;; 22 sm_80 fixed
declare float @llvm.sqrt(float)
define float @f(float %x) {
  %r = call float @llvm.sqrt(float %x) ; warning[overload-suffix] llvm.sqrt.f32
  ret float %r
}
;;; 22 sm_80 fixed
declare void @llvm.lifetime.start.p0(ptr)
define void @f(ptr %p) {
  call void @llvm.lifetime.start.p0(ptr %p) ; error[signature] alloca
  ret void
}
;;; 23 sm_80 in-memory fixed
declare <4 x float> @llvm.nvvm.ldg.global.f.v4f32.p1(ptr addrspace(1), i32)
declare i8 @llvm.nvvm.ldg.global.i.i8.p0(ptr, i32)
define <4 x float> @f(ptr addrspace(1) %p, ptr %q) {
  %a = call <4 x float> @llvm.nvvm.ldg.global.f.v4f32.p1(ptr addrspace(1) %p, i32 8) ; error[auto-upgrade] load <4 x float>, ptr addrspace(1) %p, align 8
  %b = call i8 @llvm.nvvm.ldg.global.i.i8.p0(ptr %q, i32 1) ; error[auto-upgrade]
  store i8 %b, ptr %q
  ret <4 x float> %a
}
;;; 22 sm_80
declare void @llvm.nvvm.barrier.cta.sync.aligned.all(i32)
define void @f() {
  call void @llvm.nvvm.barrier.cta.sync.aligned.all(i32 16) ; error[out-of-range] 0 to 15
  ret void
}
;;; 19 sm_80
declare void @llvm.nvvm.barrier.sync.cnt(i32, i32)
define void @f() {
  call void @llvm.nvvm.barrier.sync.cnt(i32 1, i32 48) ; error[out-of-range] 32
  ret void
}
;;; 20 sm_80
declare void @llvm.nvvm.barrier.n(i32)
declare void @llvm.nvvm.barrier(i32, i32)
define void @f() {
  call void @llvm.nvvm.barrier.n(i32 16) ; warning[out-of-range] 0 to 15
  call void @llvm.nvvm.barrier(i32 1, i32 48) ; warning[out-of-range] 32
  ret void
}
