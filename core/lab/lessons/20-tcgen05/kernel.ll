; C = A times B transposed, where A is 128 x 64 and B is 16 x 64, on a ring of 2 slots.
; Thread 128 loads, thread 160 multiplies, and warps 0 to 3 store C.
target triple = "nvptx64-nvidia-cuda"

%Lane = type [65536 x i8] ; of tensor memory
%SliceOfA = type [128 x [16 x half]]
%SliceOfB = type [16 x [16 x half]]
@a = internal addrspace(3) global [2 x %SliceOfA] undef, align 256
@b = internal addrspace(3) global [2 x %SliceOfB] undef, align 256
@full = internal addrspace(3) global [2 x i64] undef, align 8
@empty = internal addrspace(3) global [2 x i64] undef, align 8
@done = internal addrspace(3) global i64 undef, align 8
@address = internal addrspace(3) global i32 undef, align 4

define ptx_kernel void @main(ptr byval([128 x i8]) align 64 "nvvm.grid_constant" %a, ptr byval([128 x i8]) align 64 "nvvm.grid_constant" %b, ptr addrspace(1) %c) {
entry:
  %tid = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %owns = icmp ult i32 %tid, 32
  %loads = icmp eq i32 %tid, 128
  br i1 %owns, label %allocate, label %other
allocate:
  call void @llvm.nvvm.tcgen05.alloc.shared.cg1(ptr addrspace(3) @address, i32 32)
  call void @llvm.nvvm.tcgen05.relinq.alloc.permit.cg1()
  br label %ready
other:
  br i1 %loads, label %init, label %ready
init:
  %full.1 = getelementptr i64, ptr addrspace(3) @full, i32 1
  %empty.1 = getelementptr i64, ptr addrspace(3) @empty, i32 1
  call void @llvm.nvvm.mbarrier.init.shared(ptr addrspace(3) @full, i32 1)
  call void @llvm.nvvm.mbarrier.init.shared(ptr addrspace(3) %full.1, i32 1)
  call void @llvm.nvvm.mbarrier.init.shared(ptr addrspace(3) @empty, i32 1)
  call void @llvm.nvvm.mbarrier.init.shared(ptr addrspace(3) %empty.1, i32 1)
  call void @llvm.nvvm.mbarrier.init.shared(ptr addrspace(3) @done, i32 1)
  call void @llvm.nvvm.fence.proxy.async.shared_cta()
  br label %ready
ready:
  call void @meet(i32 0, i32 192)
  %address.bits = load i32, ptr addrspace(3) @address
  %d = inttoptr i32 %address.bits to ptr addrspace(6)
  switch i32 %tid, label %choose [ i32 128, label %producer
                                   i32 160, label %multiplier ]
producer:
  call void @produce(ptr %a, ptr %b)
  ret void
multiplier:
  call void @multiply(ptr addrspace(6) %d)
  ret void
choose:
  %stores = icmp ult i32 %tid, 128
  br i1 %stores, label %epilogue, label %exit
epilogue:
  ; Row i of C is in lane i, so each thread gets a whole row.
  call void @wait(ptr addrspace(3) @done, i32 0)
  call void @llvm.nvvm.tcgen05.fence.after.thread.sync()
  %first.lane = and i32 %tid, 96
  %own = getelementptr %Lane, ptr addrspace(6) %d, i32 %first.lane
  %row = call <16 x i32> @llvm.nvvm.tcgen05.ld.32x32b.x16(ptr addrspace(6) %own, i1 false)
  call void @llvm.nvvm.tcgen05.wait.ld()
  %to = getelementptr <16 x i32>, ptr addrspace(1) %c, i32 %tid
  store <16 x i32> %row, ptr addrspace(1) %to, align 16
  call void @meet(i32 1, i32 128) ; all four warps have read
  br i1 %owns, label %free, label %exit
free:
  call void @llvm.nvvm.tcgen05.dealloc.cg1(ptr addrspace(6) %d, i32 32)
  br label %exit
exit:
  ret void
}

define internal void @multiply(ptr addrspace(6) %d) alwaysinline convergent {
entry:
  ; The instruction descriptor. A and B are half, whose code is 0.
  %m = shl i32 8, 24 ; M / 16
  %n = shl i32 2, 17 ; N / 8
  %sums = shl i32 1, 4 ; the accumulators are float
  %shape = or i32 %m, %n
  %instruction = or i32 %shape, %sums
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %slot = urem i32 %i, 2
  %lap = udiv i32 %i, 2
  %filled = getelementptr i64, ptr addrspace(3) @full, i32 %slot
  %freed = getelementptr i64, ptr addrspace(3) @empty, i32 %slot
  call void @wait(ptr addrspace(3) %filled, i32 %lap)
  call void @llvm.nvvm.tcgen05.fence.after.thread.sync()
  %a.at = getelementptr %SliceOfA, ptr addrspace(3) @a, i32 %slot
  %b.at = getelementptr %SliceOfB, ptr addrspace(3) @b, i32 %slot
  %a.descriptor = call i64 @describe(ptr addrspace(3) %a.at)
  %b.descriptor = call i64 @describe(ptr addrspace(3) %b.at)
  %adds = icmp ugt i32 %i, 0 ; the first overwrites D
  call void @llvm.nvvm.tcgen05.mma.shared(ptr addrspace(6) %d, i64 %a.descriptor, i64 %b.descriptor, i32 %instruction, i1 %adds, i32 0, i32 1, i32 0)
  call void @llvm.nvvm.tcgen05.commit.shared.cg1(ptr addrspace(3) %freed)
  %next = add i32 %i, 1
  %more = icmp ult i32 %next, 4
  br i1 %more, label %loop, label %return
return:
  call void @llvm.nvvm.tcgen05.commit.shared.cg1(ptr addrspace(3) @done)
  ret void
}

define internal void @produce(ptr %a, ptr %b) alwaysinline convergent {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %slot = urem i32 %i, 2
  %lap = udiv i32 %i, 2
  %parity = xor i32 %lap, 1
  %empty = getelementptr i64, ptr addrspace(3) @empty, i32 %slot
  %full = getelementptr i64, ptr addrspace(3) @full, i32 %slot
  call void @wait(ptr addrspace(3) %empty, i32 %parity)
  %state = call i64 @llvm.nvvm.mbarrier.arrive.expect.tx.scope.cta.space.cta(ptr addrspace(3) %full, i32 4608)
  %k = mul i32 %i, 16
  %a.to = getelementptr %SliceOfA, ptr addrspace(3) @a, i32 %slot
  %b.to = getelementptr %SliceOfB, ptr addrspace(3) @b, i32 %slot
  call void @llvm.nvvm.cp.async.bulk.tensor.g2s.cta.tile.2d(ptr addrspace(3) %a.to, ptr addrspace(3) %full, ptr %a, i32 %k, i32 0, i64 0, i1 false)
  call void @llvm.nvvm.cp.async.bulk.tensor.g2s.cta.tile.2d(ptr addrspace(3) %b.to, ptr addrspace(3) %full, ptr %b, i32 %k, i32 0, i64 0, i1 false)
  %next = add i32 %i, 1
  %more = icmp ult i32 %next, 4
  br i1 %more, label %loop, label %return
return:
  ret void
}

; The 32-byte swizzle and a stride offset of 256 bytes, as for wgmma, and bit 46.
define internal i64 @describe(ptr addrspace(3) %tile) alwaysinline {
  %address = ptrtoint ptr addrspace(3) %tile to i64
  %units = lshr i64 %address, 4
  %start = and i64 %units, 16383
  %descriptor = or i64 %start, u0xC000401000000000
  ret i64 %descriptor
}

; A barrier for so many threads, which orders tcgen05 instructions too.
define internal void @meet(i32 %barrier, i32 %threads) alwaysinline convergent {
  call void @llvm.nvvm.tcgen05.fence.before.thread.sync()
  call void @llvm.nvvm.barrier.cta.sync.aligned.count(i32 %barrier, i32 %threads)
  call void @llvm.nvvm.tcgen05.fence.after.thread.sync()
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
declare void @llvm.nvvm.tcgen05.alloc.shared.cg1(ptr addrspace(3), i32)
declare void @llvm.nvvm.tcgen05.relinq.alloc.permit.cg1()
declare void @llvm.nvvm.mbarrier.init.shared(ptr addrspace(3), i32)
declare void @llvm.nvvm.fence.proxy.async.shared_cta()
declare void @llvm.nvvm.tcgen05.fence.after.thread.sync()
declare <16 x i32> @llvm.nvvm.tcgen05.ld.32x32b.x16(ptr addrspace(6), i1)
declare void @llvm.nvvm.tcgen05.wait.ld()
declare void @llvm.nvvm.tcgen05.dealloc.cg1(ptr addrspace(6), i32)
declare void @llvm.nvvm.tcgen05.mma.shared(ptr addrspace(6), i64, i64, i32, i1, i32, i32, i32)
declare void @llvm.nvvm.tcgen05.commit.shared.cg1(ptr addrspace(3))
declare i64 @llvm.nvvm.mbarrier.arrive.expect.tx.scope.cta.space.cta(ptr addrspace(3), i32)
declare void @llvm.nvvm.cp.async.bulk.tensor.g2s.cta.tile.2d(ptr addrspace(3), ptr addrspace(3), ptr, i32, i32, i64, i1)
declare void @llvm.nvvm.tcgen05.fence.before.thread.sync()
declare void @llvm.nvvm.barrier.cta.sync.aligned.count(i32, i32)
declare i1 @llvm.nvvm.mbarrier.try.wait.parity.scope.cta.space.cta(ptr addrspace(3), i32)
