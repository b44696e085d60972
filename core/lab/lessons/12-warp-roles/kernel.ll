; Warp 0 loads tiles, and warp 1 sums them.
target triple = "nvptx64-nvidia-cuda"

@ring = internal addrspace(3) global [2 x [256 x i32]] undef, align 128
@full = internal addrspace(3) global [2 x i64] undef, align 8
@empty = internal addrspace(3) global [2 x i64] undef, align 8

define ptx_kernel void @main(ptr byval([128 x i8]) align 64 "nvvm.grid_constant" %map, ptr addrspace(1) %out, i32 %tiles) {
entry:
  %tid = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %leader = icmp eq i32 %tid, 0
  br i1 %leader, label %init, label %ready
init:
  %full.1 = getelementptr i64, ptr addrspace(3) @full, i32 1
  %empty.1 = getelementptr i64, ptr addrspace(3) @empty, i32 1
  call void @llvm.nvvm.mbarrier.init.shared(ptr addrspace(3) @full, i32 1)
  call void @llvm.nvvm.mbarrier.init.shared(ptr addrspace(3) %full.1, i32 1)
  call void @llvm.nvvm.mbarrier.init.shared(ptr addrspace(3) @empty, i32 32)
  call void @llvm.nvvm.mbarrier.init.shared(ptr addrspace(3) %empty.1, i32 32)
  call void @llvm.nvvm.fence.proxy.async.shared_cta()
  br label %ready
ready:
  call void @llvm.nvvm.barrier.cta.sync.aligned.all(i32 0)
  br i1 %leader, label %produce, label %choose
produce:
  %p = phi i32 [ 0, %ready ], [ %p.next, %produce ]
  %p.slot = urem i32 %p, 2
  %p.lap = udiv i32 %p, 2
  %p.odd = and i32 %p.lap, 1
  %p.parity = xor i32 %p.odd, 1
  %p.empty = getelementptr i64, ptr addrspace(3) @empty, i32 %p.slot
  call void @wait(ptr addrspace(3) %p.empty, i32 %p.parity)
  %p.full = getelementptr i64, ptr addrspace(3) @full, i32 %p.slot
  %p.state = call i64 @llvm.nvvm.mbarrier.arrive.expect.tx.scope.cta.space.cta(ptr addrspace(3) %p.full, i32 1024)
  %p.to = getelementptr [256 x i32], ptr addrspace(3) @ring, i32 %p.slot
  %p.row = mul i32 %p, 8
  call void @llvm.nvvm.cp.async.bulk.tensor.g2s.cta.tile.2d(ptr addrspace(3) %p.to, ptr addrspace(3) %p.full, ptr %map, i32 0, i32 %p.row, i64 0, i1 false)
  %p.next = add i32 %p, 1
  %p.more = icmp ult i32 %p.next, %tiles
  br i1 %p.more, label %produce, label %exit
choose:
  %lane = sub i32 %tid, 32
  %consumes = icmp uge i32 %tid, 32
  br i1 %consumes, label %consume, label %exit
consume:
  %c = phi i32 [ 0, %choose ], [ %c.next, %consume ]
  %sum = phi i32 [ 0, %choose ], [ %total, %consume ]
  %c.slot = urem i32 %c, 2
  %c.lap = udiv i32 %c, 2
  %c.parity = and i32 %c.lap, 1
  %c.full = getelementptr i64, ptr addrspace(3) @full, i32 %c.slot
  %c.empty = getelementptr i64, ptr addrspace(3) @empty, i32 %c.slot
  %from = getelementptr [8 x [32 x i32]], ptr addrspace(3) @ring, i32 %c.slot, i32 0, i32 %lane
  call void @wait(ptr addrspace(3) %c.full, i32 %c.parity)
  %value = load i32, ptr addrspace(3) %from
  call void @llvm.nvvm.fence.proxy.async.shared_cta() ; after the reads
  %c.state = call i64 @llvm.nvvm.mbarrier.arrive.shared(ptr addrspace(3) %c.empty)
  %total = add i32 %sum, %value
  %c.next = add i32 %c, 1
  %c.more = icmp ult i32 %c.next, %tiles
  br i1 %c.more, label %consume, label %done
done:
  %to = getelementptr i32, ptr addrspace(1) %out, i32 %lane
  store i32 %total, ptr addrspace(1) %to
  br label %exit
exit:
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
declare i64 @llvm.nvvm.mbarrier.arrive.shared(ptr addrspace(3))
declare i1 @llvm.nvvm.mbarrier.try.wait.parity.scope.cta.space.cta(ptr addrspace(3), i32)
