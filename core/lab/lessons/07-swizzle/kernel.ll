; Reads a column of 16-byte chunks from a tile that was loaded with the 128-byte swizzle.
target triple = "nvptx64-nvidia-cuda"

@space = internal addrspace(3) global [33 x [32 x i32]] undef, align 1024
@bar = internal addrspace(3) global i64 undef, align 8

define ptx_kernel void @main(ptr byval([128 x i8]) align 64 "nvvm.grid_constant" %map, ptr addrspace(1) %out) {
entry:
  %tile = getelementptr i8, ptr addrspace(3) @space, i32 0
  %tid = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %leader = icmp eq i32 %tid, 0
  br i1 %leader, label %init, label %ready
init:
  call void @llvm.nvvm.mbarrier.init.shared(ptr addrspace(3) @bar, i32 1)
  call void @llvm.nvvm.fence.proxy.async.shared_cta()
  br label %ready
ready:
  call void @llvm.nvvm.barrier.cta.sync.aligned.all(i32 0)
  br i1 %leader, label %issue, label %consume
issue:
  %state = call i64 @llvm.nvvm.mbarrier.arrive.expect.tx.scope.cta.space.cta(ptr addrspace(3) @bar, i32 4096)
  call void @llvm.nvvm.cp.async.bulk.tensor.g2s.cta.tile.2d(ptr addrspace(3) %tile, ptr addrspace(3) @bar, ptr %map, i32 0, i32 0, i64 0, i1 false)
  br label %consume
consume:
  call void @wait(ptr addrspace(3) @bar, i32 0)
  %column = add i32 0, 4
  ; A chunk is 4 numbers, so the row's low 3 bits go 2 places up.
  %row = and i32 %tid, 7
  %twist = shl i32 %row, 2
  %swizzled = xor i32 %column, %twist
  %from = getelementptr [32 x i32], ptr addrspace(3) %tile, i32 %tid, i32 %swizzled
  %value = load <4 x i32>, ptr addrspace(3) %from, align 16
  %to = getelementptr <4 x i32>, ptr addrspace(1) %out, i32 %tid
  store <4 x i32> %value, ptr addrspace(1) %to, align 16
  ret void
}

; Polls until the barrier's phase with this parity is over.
define internal void @wait(ptr addrspace(3) %barrier, i32 %parity) alwaysinline convergent {
entry:
  br label %poll
poll:
  %over = call i1 @llvm.nvvm.mbarrier.try.wait.parity.scope.cta.space.cta(ptr addrspace(3) %barrier, i32 %parity)
  br i1 %over, label %return, label %poll
return:
  ret void
}

declare i32 @llvm.nvvm.read.ptx.sreg.tid.x()
declare void @llvm.nvvm.mbarrier.init.shared(ptr addrspace(3), i32)
declare void @llvm.nvvm.fence.proxy.async.shared_cta()
declare void @llvm.nvvm.barrier.cta.sync.aligned.all(i32)
declare i64 @llvm.nvvm.mbarrier.arrive.expect.tx.scope.cta.space.cta(ptr addrspace(3), i32)
declare void @llvm.nvvm.cp.async.bulk.tensor.g2s.cta.tile.2d(ptr addrspace(3), ptr addrspace(3), ptr, i32, i32, i64, i1)
declare i1 @llvm.nvvm.mbarrier.try.wait.parity.scope.cta.space.cta(ptr addrspace(3), i32)
