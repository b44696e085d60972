;;; same to 15-23
define ptx_kernel void @k(ptr %in, ptr %out) {
  %a = load float, ptr %in
  %v = call float @llvm.sqrt.f32(float %a)
  store float %v, ptr %out
  ret void
}
declare ⟦«double¦float»⇒float⟧ @llvm.sqrt.f32(⟦double⇒float⟧)
;;; same to 15-23
define ptx_kernel void @k(ptr %in, ptr %out) {
  %a = load i32, ptr %in
  %v = call i32 @llvm.ctpop⟦«s§¦.i64»⇒.i32⟧(i32 %a)
  store i32 %v, ptr %out
  ret void
}
declare i32 @llvm.ctpop⟦«s§¦.i64»⇒.i32⟧(i32)
;;; same to 15-23 kept
; The word asks for more than a type.
define float @f(float %a) {
  %v = call float @llvm.«f§sqrt.approx¦fabs.ftz».f32(float %a)
  ret float %v
}
declare float @llvm.«f§sqrt.approx¦fabs.ftz».f32(float)
;;; same to 15-20 {"block": 32}
define ptx_kernel void @k(ptr %in, ptr %out) {
  %v = call i32 @⟦llvm.ptx.read⇒llvm.nvvm.read.ptx.sreg⟧.«r§tid.x¦laneid»()
  call void @⟦llvm.cuda.syncthreads⇒llvm.nvvm.barrier0⟧()
  %at = getelementptr i32, ptr %out, i32 %v
  store i32 %v, ptr %at
  ret void
}
declare i32 @⟦llvm.ptx.read⇒llvm.nvvm.read.ptx.sreg⟧.«r§tid.x¦laneid»()
declare void @⟦llvm.cuda.syncthreads⇒llvm.nvvm.barrier0⟧()
;;; same to 20-23 «¦in-memory»
define ptx_kernel void @k(ptr %in, ptr %out) {
  %1 = call i32 @llvm.nvvm.ldg.global.i.i32.p0(ptr %in, i32 4)
  %2 = call i32 @llvm.nvvm.«f§rotate.b32¦max.i¦min.ui»(i32 %1, i32 3)
  %3 = call float @llvm.nvvm.atomic.load.add.f32.p0(ptr %out, float 1.0)
  %at = getelementptr i32, ptr %out, i32 1
  store i32 %2, ptr %at
  ret void
}
declare i32 @llvm.nvvm.ldg.global.i.i32.p0(ptr, i32)
declare i32 @llvm.nvvm.«f§rotate.b32¦max.i¦min.ui»(i32, i32)
declare float @llvm.nvvm.atomic.load.add.f32.p0(ptr, float)
;;; 22-23 to 15-20 {"block": 64}
define ptx_kernel void @k(ptr %in, ptr %out) {
  call void @llvm.nvvm.barrier.cta.sync«a§.aligned¦».all(i32 «0¦3»)
  call void @llvm.nvvm.barrier.cta.sync«b§.aligned¦».count(i32 1, i32 64)
  %is = load i1, ptr %in
  %v = call i32 @llvm.nvvm.barrier.cta.red.popc.aligned.all(i32 «0¦2», i1 %is)
  store i32 %v, ptr %out
  ret void
}
declare void @llvm.nvvm.barrier.cta.sync«a§.aligned¦».all(i32)
declare void @llvm.nvvm.barrier.cta.sync«b§.aligned¦».count(i32, i32)
declare i32 @llvm.nvvm.barrier.cta.red.popc.aligned.all(i32, i1)
;;; 21-23 to 18-20 kept
; No other call could take the bundle over.
define void @f(i32 %id) convergent {
  %token = call token @llvm.experimental.convergence.entry()
  call void @llvm.nvvm.barrier.cta.sync.aligned.all(i32 %id) [ "convergencectrl"(token %token) ]
  ret void
}
declare token @llvm.experimental.convergence.entry()
declare void @llvm.nvvm.barrier.cta.sync.aligned.all(i32)
;;; 15-16 to 17-23
define ptx_kernel void @k(ptr %in, ptr %out) {
  %a = load float, ptr %in
  %v = call «f§i16¦i32» @llvm.nvvm.«f§f2bf16.rz(float %a)¦ff2bf16x2.rn(float %a, float 1.5)»
  store «f§i16¦i32» %v, ptr %out
  ret void
}
declare «f§i16¦i32» @llvm.nvvm.«f§f2bf16.rz(float)¦ff2bf16x2.rn(float, float)»
;;; 19-23 to 15-18
define ptx_kernel void @k(ptr %in, ptr %out) {
  %a = load i32, ptr %in
  %v = call i8 @llvm.«f§scmp¦ucmp».i8.i32(i32 %a, i32 «-5¦0¦70000»)
  store i8 %v, ptr %out
  ret void
}
declare i8 @llvm.«f§scmp¦ucmp».i8.i32(i32, i32)
;;; 20-23 to 17-19 sm_90 {"block": 32}
define ptx_kernel void @k(ptr %in, ptr %out) {
  %pair = call { i32, i1 } @llvm.nvvm.elect.sync(i32 -1)
  %v = extractvalue { i32, i1 } %pair, 0
  store i32 %v, ptr %out
  ret void
}
declare { i32, i1 } @llvm.nvvm.elect.sync(i32)
;;; 23 to 15-18
define ptx_kernel void @k(ptr %in, ptr %out) {
  %v = load atomic i32, ptr %in «¦syncscope("block")¦syncscope("device")» «acquire¦seq_cst», align 4
  fence «¦syncscope("block")¦syncscope("device")» «acq_rel¦seq_cst»
  store atomic i32 %v, ptr %out «¦syncscope("block")¦syncscope("device")» «release¦seq_cst», align 4
  ret void
}
;;; 21-23 to 17-20 sm_90 {"grid": 2, "cluster": 2}
; Each block writes into the other's shared memory.
@cell = internal addrspace(3) global i32 undef
define ptx_kernel void @k(ptr %in, ptr %out) {
  %block = call i32 @llvm.nvvm.read.ptx.sreg.ctaid.x()
  %other = xor i32 %block, 1
  call void @llvm.nvvm.barrier.cluster.arrive()
  call void @llvm.nvvm.barrier.cluster.wait()
  %generic = call ptr @llvm.nvvm.mapa(ptr addrspacecast (ptr addrspace(3) @cell to ptr), i32 %other)
  %there = addrspacecast ptr %generic to ptr addrspace(7)
  store i32 %block, ptr addrspace(7) %there
  call void @llvm.nvvm.barrier.cluster.arrive()
  call void @llvm.nvvm.barrier.cluster.wait()
  %v = load i32, ptr addrspace(3) @cell
  %at = getelementptr i32, ptr %out, i32 %block
  store i32 %v, ptr %at
  ret void
}
declare i32 @llvm.nvvm.read.ptx.sreg.ctaid.x()
declare ptr @llvm.nvvm.mapa(ptr, i32)
declare void @llvm.nvvm.barrier.cluster.arrive()
declare void @llvm.nvvm.barrier.cluster.wait()
;;; same to 19
define ptx_kernel void @k(ptr %in, ptr %out) {
  %n = load i8, ptr %in
  %memory = alloca i32, i8 %n⟦«¦, align 4»⇒, align 16⟧
  store volatile i32 7, ptr %memory
  %v = load volatile i32, ptr %memory
  store i32 %v, ptr %out
  ret void
}
;;; 20-22 to 16-18
; A `cmpxchg` would lose the scope here.
define ptx_kernel void @k(ptr %in, ptr %out) {
  %old = load i16, ptr %out
  %v = call i16 @llvm.nvvm.atomic.cas.gen.i.sys.i16.p0(ptr %out, i16 %old, i16 2)
  store i16 %v, ptr %in
  ret void
}
declare i16 @llvm.nvvm.atomic.cas.gen.i.sys.i16.p0(ptr, i16, i16)
;;; 23 to 16-19 kept
define void @f(ptr %p) {
  %v = call i16 @llvm.nvvm.atomic.add.gen.i.sys.i16.p0(ptr %p, i16 1)
  ret void
}
declare i16 @llvm.nvvm.atomic.add.gen.i.sys.i16.p0(ptr, i16)
;;; 21-23 to 17-20 sm_90 {"cluster": 1}
@cell = internal addrspace(3) global i32 undef, align 4
define ptx_kernel void @k(ptr %in, ptr %out) {
  %there = «addrspacecast ptr addrspace(3) @cell to ptr addrspace(7)¦call ptr addrspace(7) @llvm.nvvm.mapa.shared.cluster(ptr addrspace(3) @cell, i32 0)»
  call void @llvm.memcpy.p7.p0.i64(ptr addrspace(7) align 4 %there, ptr align 4 %in, i64 4, i1 false)
  %v = load i32, ptr addrspace(3) @cell
  store i32 %v, ptr %out
  ret void
}
declare void @llvm.memcpy.p7.p0.i64(ptr addrspace(7), ptr, i64, i1)
;;; 23 to 18-22 kept
; The only PTX for this target has a block's scope, which is too narrow on a later GPU.
define ptx_kernel void @k(ptr %in, ptr %out) {
  fence syncscope("cluster") acquire
  ret void
}
