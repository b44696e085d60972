; C = A times B transposed, where A is 128 x 128 and B is 16 x 128, in fp8 with block scales.
target triple = "nvptx64-nvidia-cuda"

%Lane = type [65536 x i8] ; of tensor memory
%Scales = type [32 x [4 x i32]] ; an i32 has the four scales of one row
@a = internal addrspace(3) global [128 x [128 x i8]] undef, align 1024
@b = internal addrspace(3) global [16 x [128 x i8]] undef, align 1024
@a_scales = internal addrspace(3) global %Scales undef, align 128
@b_scales = internal addrspace(3) global %Scales undef, align 128
@full = internal addrspace(3) global i64 undef, align 8
@done = internal addrspace(3) global i64 undef, align 8
@address = internal addrspace(3) global i32 undef, align 4

define ptx_kernel void @main(ptr byval([128 x i8]) align 64 "nvvm.grid_constant" %a, ptr byval([128 x i8]) align 64 "nvvm.grid_constant" %b, ptr addrspace(1) %a.scales, ptr addrspace(1) %b.scales, ptr addrspace(1) %c) {
entry:
  %tid = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %owns = icmp ult i32 %tid, 32
  %loads = icmp eq i32 %tid, 32
  %multiplies = icmp eq i32 %tid, 0
  call void @arrange(ptr addrspace(1) %a.scales, ptr addrspace(3) @a_scales, i32 %tid)
  call void @arrange(ptr addrspace(1) %b.scales, ptr addrspace(3) @b_scales, i32 %tid)
  call void @llvm.nvvm.fence.proxy.async.shared_cta() ; after the stores
  br i1 %owns, label %allocate, label %ready
allocate:
  call void @llvm.nvvm.tcgen05.alloc.shared.cg1(ptr addrspace(3) @address, i32 32)
  call void @llvm.nvvm.tcgen05.relinq.alloc.permit.cg1()
  br label %ready
ready:
  call void @meet()
  ; Columns 0 to 15 hold D. Then come four for A's scales, and four for B's.
  %address.bits = load i32, ptr addrspace(3) @address
  %d = inttoptr i32 %address.bits to ptr addrspace(6)
  %a.columns = getelementptr %Lane, ptr addrspace(6) %d, i32 0, i32 16
  %b.columns = getelementptr %Lane, ptr addrspace(6) %d, i32 0, i32 20
  br i1 %loads, label %load, label %issued
load:
  call void @llvm.nvvm.mbarrier.init.shared(ptr addrspace(3) @full, i32 1)
  call void @llvm.nvvm.mbarrier.init.shared(ptr addrspace(3) @done, i32 1)
  call void @llvm.nvvm.fence.proxy.async.shared_cta()
  %state = call i64 @llvm.nvvm.mbarrier.arrive.expect.tx.scope.cta.space.cta(ptr addrspace(3) @full, i32 18432)
  call void @llvm.nvvm.cp.async.bulk.tensor.g2s.cta.tile.2d(ptr addrspace(3) @a, ptr addrspace(3) @full, ptr %a, i32 0, i32 0, i64 0, i1 false)
  call void @llvm.nvvm.cp.async.bulk.tensor.g2s.cta.tile.2d(ptr addrspace(3) @b, ptr addrspace(3) @full, ptr %b, i32 0, i32 0, i64 0, i1 false)
  ; The scales are four core matrices: no swizzle, and a stride offset of 128 bytes.
  %a.source = call i64 @describe(ptr addrspace(3) @a_scales, i64 u0x0000400800000000)
  %b.source = call i64 @describe(ptr addrspace(3) @b_scales, i64 u0x0000400800000000)
  call void @llvm.nvvm.tcgen05.cp.32x128b_warpx4.cg1(ptr addrspace(6) %a.columns, i64 %a.source)
  call void @llvm.nvvm.tcgen05.cp.32x128b_warpx4.cg1(ptr addrspace(6) %b.columns, i64 %b.source)
  br label %issued
issued:
  call void @meet() ; the copies come before the mma
  br i1 %multiplies, label %start, label %epilogue
start:
  call void @wait(ptr addrspace(3) @full, i32 0)
  call void @llvm.nvvm.tcgen05.fence.after.thread.sync()
  ; The 128-byte swizzle, and a stride offset of 1,024 bytes.
  %a.first = call i64 @describe(ptr addrspace(3) @a, i64 u0x4000404000000000)
  %b.first = call i64 @describe(ptr addrspace(3) @b, i64 u0x4000404000000000)
  ; The instruction descriptor. A and B are e4m3, whose code is 0.
  %m = shl i32 1, 27 ; M / 128
  %n = shl i32 2, 17 ; N / 8
  %format = shl i32 1, 23 ; the scales are ue8m0
  %shape = or i32 %m, %n
  %fixed = or i32 %shape, %format
  br label %multiply
multiply:
  %step = phi i32 [ 0, %start ], [ %next, %multiply ]
  %a.byte = shl i32 %step, 29 ; which of a row's four scales
  %b.byte = shl i32 %step, 4
  %bytes = or i32 %a.byte, %b.byte
  %instruction = or i32 %fixed, %bytes
  %step.wide = zext i32 %step to i64
  %offset = mul i64 %step.wide, 2 ; 32 numbers: 32 bytes
  %a.descriptor = add i64 %a.first, %offset
  %b.descriptor = add i64 %b.first, %offset
  %adds = icmp ugt i32 %step, 0
  call void @llvm.nvvm.tcgen05.mma.shared.mxf8f6f4.block_scale.block32(ptr addrspace(6) %d, i64 %a.descriptor, i64 %b.descriptor, i32 %instruction, i1 %adds, ptr addrspace(6) %a.columns, ptr addrspace(6) %b.columns, i32 1, i32 0)
  %next = add i32 %step, 1
  %more = icmp ult i32 %next, 4
  br i1 %more, label %multiply, label %commit
commit:
  call void @llvm.nvvm.tcgen05.commit.shared.cg1(ptr addrspace(3) @done)
  br label %epilogue
epilogue:
  call void @wait(ptr addrspace(3) @done, i32 0)
  call void @llvm.nvvm.bar.warp.sync(i32 -1) ; thread 0 rejoins its warp
  call void @llvm.nvvm.tcgen05.fence.after.thread.sync()
  %first.lane = and i32 %tid, 96
  %own = getelementptr %Lane, ptr addrspace(6) %d, i32 %first.lane
  %row = call <16 x i32> @llvm.nvvm.tcgen05.ld.32x32b.x16(ptr addrspace(6) %own, i1 false)
  call void @llvm.nvvm.tcgen05.wait.ld()
  %to = getelementptr <16 x i32>, ptr addrspace(1) %c, i32 %tid
  store <16 x i32> %row, ptr addrspace(1) %to, align 16
  call void @meet()
  br i1 %owns, label %free, label %exit
free:
  call void @llvm.nvvm.tcgen05.dealloc.cg1(ptr addrspace(6) %d, i32 32)
  br label %exit
exit:
  ret void
}

; Puts the scales of one row where the mma will look for them.
define internal void @arrange(ptr addrspace(1) %in, ptr addrspace(3) %out, i32 %row) alwaysinline {
  %from = getelementptr i32, ptr addrspace(1) %in, i32 %row
  %scales = load i32, ptr addrspace(1) %from
  %lane = urem i32 %row, 32
  %column = udiv i32 %row, 32
  %to = getelementptr %Scales, ptr addrspace(3) %out, i32 0, i32 %lane, i32 %column
  store i32 %scales, ptr addrspace(3) %to
  ret void
}

define internal i64 @describe(ptr addrspace(3) %tile, i64 %layout) alwaysinline {
  %address = ptrtoint ptr addrspace(3) %tile to i64
  %units = lshr i64 %address, 4
  %start = and i64 %units, 16383
  %descriptor = or i64 %start, %layout
  ret i64 %descriptor
}

; A block barrier that orders tcgen05 instructions too.
define internal void @meet() alwaysinline convergent {
  call void @llvm.nvvm.tcgen05.fence.before.thread.sync()
  call void @llvm.nvvm.barrier.cta.sync.aligned.all(i32 0)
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
declare void @llvm.nvvm.fence.proxy.async.shared_cta()
declare void @llvm.nvvm.tcgen05.alloc.shared.cg1(ptr addrspace(3), i32)
declare void @llvm.nvvm.tcgen05.relinq.alloc.permit.cg1()
declare void @llvm.nvvm.mbarrier.init.shared(ptr addrspace(3), i32)
declare i64 @llvm.nvvm.mbarrier.arrive.expect.tx.scope.cta.space.cta(ptr addrspace(3), i32)
declare void @llvm.nvvm.cp.async.bulk.tensor.g2s.cta.tile.2d(ptr addrspace(3), ptr addrspace(3), ptr, i32, i32, i64, i1)
declare void @llvm.nvvm.tcgen05.cp.32x128b_warpx4.cg1(ptr addrspace(6), i64)
declare void @llvm.nvvm.tcgen05.fence.after.thread.sync()
declare void @llvm.nvvm.tcgen05.mma.shared.mxf8f6f4.block_scale.block32(ptr addrspace(6), i64, i64, i32, i1, ptr addrspace(6), ptr addrspace(6), i32, i32)
declare void @llvm.nvvm.tcgen05.commit.shared.cg1(ptr addrspace(3))
declare void @llvm.nvvm.bar.warp.sync(i32)
declare <16 x i32> @llvm.nvvm.tcgen05.ld.32x32b.x16(ptr addrspace(6), i1)
declare void @llvm.nvvm.tcgen05.wait.ld()
declare void @llvm.nvvm.tcgen05.dealloc.cg1(ptr addrspace(6), i32)
declare void @llvm.nvvm.tcgen05.fence.before.thread.sync()
declare void @llvm.nvvm.barrier.cta.sync.aligned.all(i32)
declare i1 @llvm.nvvm.mbarrier.try.wait.parity.scope.cta.space.cta(ptr addrspace(3), i32)
