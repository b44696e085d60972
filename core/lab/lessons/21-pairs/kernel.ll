; C = A times B transposed, where A is 256 x 16 and B is 32 x 16, in one mma of two blocks.
target triple = "nvptx64-nvidia-cuda"

%Lane = type [65536 x i8] ; of tensor memory
@a = internal addrspace(3) global [128 x [16 x half]] undef, align 256
@b = internal addrspace(3) global [16 x [16 x half]] undef, align 256
@full = internal addrspace(3) global i64 undef, align 8
@done = internal addrspace(3) global i64 undef, align 8
@address = internal addrspace(3) global i32 undef, align 4

define ptx_kernel void @main(ptr byval([128 x i8]) align 64 "nvvm.grid_constant" %a, ptr byval([128 x i8]) align 64 "nvvm.grid_constant" %b, ptr addrspace(1) %c) "nvvm.cluster_dim"="2" {
entry:
  %tid = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %rank = call i32 @llvm.nvvm.read.ptx.sreg.cluster.ctarank()
  %owns = icmp ult i32 %tid, 32
  %issues = icmp eq i32 %tid, 0
  %a.row = mul i32 %rank, 128
  %b.row = mul i32 %rank, 16
  br i1 %issues, label %init, label %started
init:
  call void @llvm.nvvm.mbarrier.init.shared(ptr addrspace(3) @full, i32 1)
  call void @llvm.nvvm.mbarrier.init.shared(ptr addrspace(3) @done, i32 1)
  call void @llvm.nvvm.fence.mbarrier_init.release.cluster()
  br label %started
started:
  call void @meet() ; both blocks are running
  br i1 %owns, label %allocate, label %ready
allocate:
  call void @llvm.nvvm.tcgen05.alloc.shared.cg2(ptr addrspace(3) @address, i32 32)
  call void @llvm.nvvm.tcgen05.relinq.alloc.permit.cg2()
  br label %ready
ready:
  call void @meet() ; both have their columns
  %address.bits = load i32, ptr addrspace(3) @address
  %d = inttoptr i32 %address.bits to ptr addrspace(6)
  br i1 %issues, label %load, label %epilogue
load:
  ; Each block loads its halves, and both signal the barrier of block 0.
  ; The intrinsic wants that address as it is, but typed as a shared pointer.
  %full.mapped = call ptr addrspace(7) @llvm.nvvm.mapa.shared.cluster(ptr addrspace(3) @full, i32 0)
  %full.bits = ptrtoint ptr addrspace(7) %full.mapped to i64
  %full.leader = inttoptr i64 %full.bits to ptr addrspace(3)
  %a.to = addrspacecast ptr addrspace(3) @a to ptr addrspace(7)
  %b.to = addrspacecast ptr addrspace(3) @b to ptr addrspace(7)
  call void @llvm.nvvm.cp.async.bulk.tensor.g2s.tile.2d(ptr addrspace(7) %a.to, ptr addrspace(3) %full.leader, ptr %a, i32 0, i32 %a.row, i16 0, i64 0, i1 false, i1 false, i32 2)
  call void @llvm.nvvm.cp.async.bulk.tensor.g2s.tile.2d(ptr addrspace(7) %b.to, ptr addrspace(3) %full.leader, ptr %b, i32 0, i32 %b.row, i16 0, i64 0, i1 false, i1 false, i32 2)
  %leads = icmp eq i32 %rank, 0
  br i1 %leads, label %multiply, label %epilogue
multiply:
  %state = call i64 @llvm.nvvm.mbarrier.arrive.expect.tx.scope.cta.space.cta(ptr addrspace(3) @full, i32 9216)
  call void @wait(ptr addrspace(3) @full, i32 0)
  call void @llvm.nvvm.tcgen05.fence.after.thread.sync()
  %a.descriptor = call i64 @describe(ptr addrspace(3) @a)
  %b.descriptor = call i64 @describe(ptr addrspace(3) @b)
  %m = shl i32 16, 24 ; M / 16, of both blocks together
  %n = shl i32 4, 17 ; N / 8, likewise
  %shape = or i32 %m, %n
  %instruction = or i32 %shape, 16 ; half times half, into float
  call void @llvm.nvvm.tcgen05.mma.shared(ptr addrspace(6) %d, i64 %a.descriptor, i64 %b.descriptor, i32 %instruction, i1 false, i32 0, i32 2, i32 0)
  call void @llvm.nvvm.tcgen05.commit.mc.shared.cg2(ptr addrspace(3) @done, i16 3)
  br label %epilogue
epilogue:
  ; Each block has its own 128 rows of C, with all 32 columns.
  call void @wait(ptr addrspace(3) @done, i32 0)
  call void @llvm.nvvm.bar.warp.sync(i32 -1) ; thread 0 rejoins its warp
  call void @llvm.nvvm.tcgen05.fence.after.thread.sync()
  %first.lane = and i32 %tid, 96
  %own = getelementptr %Lane, ptr addrspace(6) %d, i32 %first.lane
  %row = call <32 x i32> @llvm.nvvm.tcgen05.ld.32x32b.x32(ptr addrspace(6) %own, i1 false)
  call void @llvm.nvvm.tcgen05.wait.ld()
  %to = getelementptr [128 x <32 x i32>], ptr addrspace(1) %c, i32 %rank, i32 %tid
  store <32 x i32> %row, ptr addrspace(1) %to, align 16
  call void @meet() ; both have read
  br i1 %owns, label %free, label %exit
free:
  call void @llvm.nvvm.tcgen05.dealloc.cg2(ptr addrspace(6) %d, i32 32)
  br label %exit
exit:
  ret void
}

; The 32-byte swizzle, and a stride offset of 256 bytes. It holds no rank, and serves both blocks.
define internal i64 @describe(ptr addrspace(3) %tile) alwaysinline {
  %address = ptrtoint ptr addrspace(3) %tile to i64
  %units = lshr i64 %address, 4
  %start = and i64 %units, 16383
  %descriptor = or i64 %start, u0xC000401000000000
  ret i64 %descriptor
}

; A cluster barrier that orders tcgen05 instructions too.
define internal void @meet() alwaysinline convergent {
  call void @llvm.nvvm.tcgen05.fence.before.thread.sync()
  call void @llvm.nvvm.barrier.cluster.arrive()
  call void @llvm.nvvm.barrier.cluster.wait()
  call void @llvm.nvvm.tcgen05.fence.after.thread.sync()
  ret void
}

; Polls until the barrier's phase with this parity is over.
define internal void @wait(ptr addrspace(3) %barrier, i32 %parity) alwaysinline convergent {
entry:
  br label %poll
poll:
  %over = call i1 @llvm.nvvm.mbarrier.try.wait.parity.scope.cluster.space.cta(ptr addrspace(3) %barrier, i32 %parity)
  br i1 %over, label %return, label %poll
return:
  ret void
}

declare i32 @llvm.nvvm.read.ptx.sreg.tid.x()
declare i32 @llvm.nvvm.read.ptx.sreg.cluster.ctarank()
declare void @llvm.nvvm.mbarrier.init.shared(ptr addrspace(3), i32)
declare void @llvm.nvvm.fence.mbarrier_init.release.cluster()
declare void @llvm.nvvm.tcgen05.alloc.shared.cg2(ptr addrspace(3), i32)
declare void @llvm.nvvm.tcgen05.relinq.alloc.permit.cg2()
declare ptr addrspace(7) @llvm.nvvm.mapa.shared.cluster(ptr addrspace(3), i32)
declare void @llvm.nvvm.cp.async.bulk.tensor.g2s.tile.2d(ptr addrspace(7), ptr addrspace(3), ptr, i32, i32, i16, i64, i1, i1, i32)
declare i64 @llvm.nvvm.mbarrier.arrive.expect.tx.scope.cta.space.cta(ptr addrspace(3), i32)
declare void @llvm.nvvm.tcgen05.fence.after.thread.sync()
declare void @llvm.nvvm.tcgen05.mma.shared(ptr addrspace(6), i64, i64, i32, i1, i32, i32, i32)
declare void @llvm.nvvm.tcgen05.commit.mc.shared.cg2(ptr addrspace(3), i16)
declare void @llvm.nvvm.bar.warp.sync(i32)
declare <32 x i32> @llvm.nvvm.tcgen05.ld.32x32b.x32(ptr addrspace(6), i1)
declare void @llvm.nvvm.tcgen05.wait.ld()
declare void @llvm.nvvm.tcgen05.dealloc.cg2(ptr addrspace(6), i32)
declare void @llvm.nvvm.tcgen05.fence.before.thread.sync()
declare void @llvm.nvvm.barrier.cluster.arrive()
declare void @llvm.nvvm.barrier.cluster.wait()
declare i1 @llvm.nvvm.mbarrier.try.wait.parity.scope.cluster.space.cta(ptr addrspace(3), i32)
