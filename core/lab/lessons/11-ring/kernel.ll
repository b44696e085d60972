; Sums 6 tiles through a ring of 2 slots.
target triple = "nvptx64-nvidia-cuda"

@ring = internal addrspace(3) global [2 x [256 x i32]] undef, align 128
@full = internal addrspace(3) global [2 x i64] undef, align 8

define ptx_kernel void @main(ptr byval([128 x i8]) align 64 "nvvm.grid_constant" %map, ptr addrspace(1) %out, i32 %tiles) {
entry:
  %tid = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %leader = icmp eq i32 %tid, 0
  br i1 %leader, label %init, label %ready
init:
  %full.1 = getelementptr i64, ptr addrspace(3) @full, i32 1
  call void @llvm.nvvm.mbarrier.init.shared(ptr addrspace(3) @full, i32 1)
  call void @llvm.nvvm.mbarrier.init.shared(ptr addrspace(3) %full.1, i32 1)
  call void @llvm.nvvm.fence.proxy.async.shared_cta()
  br label %ready
ready:
  call void @llvm.nvvm.barrier.cta.sync.aligned.all(i32 0)
  br i1 %leader, label %prime, label %start
prime:
  call void @produce(ptr %map, i32 0)
  call void @produce(ptr %map, i32 1)
  br label %start
start:
  br label %loop
loop:
  %i = phi i32 [ 0, %start ], [ %next, %continue ]
  %sum = phi i32 [ 0, %start ], [ %total, %continue ]
  %slot = urem i32 %i, 2
  %lap = udiv i32 %i, 2
  %odd = and i32 %lap, 1
  %filled = getelementptr i64, ptr addrspace(3) @full, i32 %slot
  call void @wait(ptr addrspace(3) %filled, i32 %odd)
  %from = getelementptr [256 x i32], ptr addrspace(3) @ring, i32 %slot, i32 %tid
  %value = load i32, ptr addrspace(3) %from
  %total = add i32 %sum, %value
  call void @llvm.nvvm.barrier.cta.sync.aligned.all(i32 0) ; all have read
  %ahead = add i32 %i, 2
  %exists = icmp ult i32 %ahead, %tiles
  %refills = and i1 %leader, %exists
  br i1 %refills, label %refill, label %continue
refill:
  call void @produce(ptr %map, i32 %ahead)
  br label %continue
continue:
  %next = add i32 %i, 1
  %more = icmp ult i32 %next, %tiles
  br i1 %more, label %loop, label %done
done:
  %to = getelementptr i32, ptr addrspace(1) %out, i32 %tid
  store i32 %total, ptr addrspace(1) %to
  ret void
}

; Starts the load of a tile into its slot.
define internal void @produce(ptr %map, i32 %tile) alwaysinline {
  %slot = urem i32 %tile, 2
  %barrier = getelementptr i64, ptr addrspace(3) @full, i32 %slot
  %state = call i64 @llvm.nvvm.mbarrier.arrive.expect.tx.scope.cta.space.cta(ptr addrspace(3) %barrier, i32 1024)
  %to = getelementptr [256 x i32], ptr addrspace(3) @ring, i32 %slot
  %row = mul i32 %tile, 8
  call void @llvm.nvvm.cp.async.bulk.tensor.g2s.cta.tile.2d(ptr addrspace(3) %to, ptr addrspace(3) %barrier, ptr %map, i32 0, i32 %row, i64 0, i1 false)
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
declare i1 @llvm.nvvm.mbarrier.try.wait.parity.scope.cta.space.cta(ptr addrspace(3), i32)
declare i64 @llvm.nvvm.mbarrier.arrive.expect.tx.scope.cta.space.cta(ptr addrspace(3), i32)
declare void @llvm.nvvm.cp.async.bulk.tensor.g2s.cta.tile.2d(ptr addrspace(3), ptr addrspace(3), ptr, i32, i32, i64, i1)
