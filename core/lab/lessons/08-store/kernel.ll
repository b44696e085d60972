; Stores a box, and then clears it for its next use.
target triple = "nvptx64-nvidia-cuda"

@tile = internal addrspace(3) global [64 x i32] undef, align 128

define ptx_kernel void @main(ptr byval([128 x i8]) align 64 "nvvm.grid_constant" %map) {
entry:
  %tid = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %leader = icmp eq i32 %tid, 0
  %mine = getelementptr i32, ptr addrspace(3) @tile, i32 %tid
  %value = add i32 %tid, 1
  store i32 %value, ptr addrspace(3) %mine
  call void @llvm.nvvm.fence.proxy.async.shared_cta() ; after the writes
  call void @llvm.nvvm.barrier.cta.sync.aligned.all(i32 0) ; all have written
  br i1 %leader, label %issue, label %after
issue:
  call void @llvm.nvvm.cp.async.bulk.tensor.s2g.tile.2d(ptr addrspace(3) @tile, ptr %map, i32 4, i32 2, i64 0, i1 false)
  call void @llvm.nvvm.cp.async.bulk.commit.group()
  call void @llvm.nvvm.cp.async.bulk.wait.group.read(i32 0)
  br label %after
after:
  call void @llvm.nvvm.barrier.cta.sync.aligned.all(i32 0) ; the store has read
  store i32 0, ptr addrspace(3) %mine
  call void @llvm.nvvm.cp.async.bulk.wait.group(i32 0)
  ret void
}

declare i32 @llvm.nvvm.read.ptx.sreg.tid.x()
declare void @llvm.nvvm.cp.async.bulk.tensor.s2g.tile.2d(ptr addrspace(3), ptr, i32, i32, i64, i1)
declare void @llvm.nvvm.cp.async.bulk.commit.group()
declare void @llvm.nvvm.cp.async.bulk.wait.group.read(i32)
declare void @llvm.nvvm.cp.async.bulk.wait.group(i32)
