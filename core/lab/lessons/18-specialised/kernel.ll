; C = A times B transposed, in 6 slices of 16 along K, on a ring of 3 slots.
; Warpgroup 0 loads, and each of the others makes 64 rows of C.
target triple = "nvptx64-nvidia-cuda"

%Sums = type { float, float, float, float }
%SliceOfA = type [2 x [64 x [16 x half]]] ; a part for each consumer
%SliceOfB = type [8 x [16 x half]]
@a = internal addrspace(3) global [3 x %SliceOfA] undef, align 256
@b = internal addrspace(3) global [3 x %SliceOfB] undef, align 256
@full = internal addrspace(3) global [3 x i64] undef, align 8
@empty = internal addrspace(3) global [3 x i64] undef, align 8

attributes #0 = { "nvvm.reqntid"="384" "nvvm.maxnreg"="168" }

define ptx_kernel void @main(ptr byval([128 x i8]) align 64 "nvvm.grid_constant" %a, ptr byval([128 x i8]) align 64 "nvvm.grid_constant" %b, ptr addrspace(1) %out) #0 {
entry:
  %tid = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %inits = icmp ult i32 %tid, 3
  br i1 %inits, label %init, label %ready
init:
  %full = getelementptr i64, ptr addrspace(3) @full, i32 %tid
  %empty = getelementptr i64, ptr addrspace(3) @empty, i32 %tid
  call void @llvm.nvvm.mbarrier.init.shared(ptr addrspace(3) %full, i32 1)
  call void @llvm.nvvm.mbarrier.init.shared(ptr addrspace(3) %empty, i32 256)
  call void @llvm.nvvm.fence.proxy.async.shared_cta()
  br label %ready
ready:
  call void @llvm.nvvm.barrier.cta.sync.aligned.all(i32 0)
  %produces = icmp ult i32 %tid, 128
  br i1 %produces, label %producer, label %consumer

producer:
  call void @llvm.nvvm.setmaxnreg.dec.sync.aligned.u32(i32 40)
  %leader = icmp eq i32 %tid, 0
  br i1 %leader, label %produce, label %exit
produce:
  %p = phi i32 [ 0, %producer ], [ %p.next, %load ]
  %p.slot = urem i32 %p, 3
  %p.lap = udiv i32 %p, 3
  %p.parity = xor i32 %p.lap, 1
  %p.empty = getelementptr i64, ptr addrspace(3) @empty, i32 %p.slot
  %p.full = getelementptr i64, ptr addrspace(3) @full, i32 %p.slot
  br label %wait.empty
wait.empty:
  %is.empty = call i1 @llvm.nvvm.mbarrier.try.wait.parity.scope.cta.space.cta(ptr addrspace(3) %p.empty, i32 %p.parity)
  br i1 %is.empty, label %load, label %wait.empty
load:
  %p.state = call i64 @llvm.nvvm.mbarrier.arrive.expect.tx.scope.cta.space.cta(ptr addrspace(3) %p.full, i32 4352)
  %k = mul i32 %p, 16
  %a.0 = getelementptr %SliceOfA, ptr addrspace(3) @a, i32 %p.slot, i32 0
  %a.1 = getelementptr %SliceOfA, ptr addrspace(3) @a, i32 %p.slot, i32 1
  %b.to = getelementptr %SliceOfB, ptr addrspace(3) @b, i32 %p.slot
  call void @llvm.nvvm.cp.async.bulk.tensor.g2s.cta.tile.2d(ptr addrspace(3) %a.0, ptr addrspace(3) %p.full, ptr %a, i32 %k, i32 0, i64 0, i1 false)
  call void @llvm.nvvm.cp.async.bulk.tensor.g2s.cta.tile.2d(ptr addrspace(3) %a.1, ptr addrspace(3) %p.full, ptr %a, i32 %k, i32 64, i64 0, i1 false)
  call void @llvm.nvvm.cp.async.bulk.tensor.g2s.cta.tile.2d(ptr addrspace(3) %b.to, ptr addrspace(3) %p.full, ptr %b, i32 %k, i32 0, i64 0, i1 false)
  %p.next = add i32 %p, 1
  %p.more = icmp ult i32 %p.next, 6
  br i1 %p.more, label %produce, label %exit

consumer:
  call void @llvm.nvvm.setmaxnreg.inc.sync.aligned.u32(i32 232)
  %thread = sub i32 %tid, 128
  %part = udiv i32 %thread, 128
  br label %consume
consume:
  %c = phi i32 [ 0, %consumer ], [ %c.next, %continue ]
  %previous = phi i32 [ 0, %consumer ], [ %c.slot, %continue ]
  %sums = phi %Sums [ zeroinitializer, %consumer ], [ %d, %continue ]
  %c.slot = urem i32 %c, 3
  %c.lap = udiv i32 %c, 3
  %c.full = getelementptr i64, ptr addrspace(3) @full, i32 %c.slot
  br label %wait.full
wait.full:
  %is.full = call i1 @llvm.nvvm.mbarrier.try.wait.parity.scope.cta.space.cta(ptr addrspace(3) %c.full, i32 %c.lap)
  br i1 %is.full, label %multiply, label %wait.full
multiply:
  %a.at = getelementptr %SliceOfA, ptr addrspace(3) @a, i32 %c.slot, i32 %part
  %b.at = getelementptr %SliceOfB, ptr addrspace(3) @b, i32 %c.slot
  %a.address = ptrtoint ptr addrspace(3) %a.at to i64
  %b.address = ptrtoint ptr addrspace(3) %b.at to i64
  %a.start = lshr i64 %a.address, 4
  %b.start = lshr i64 %b.address, 4
  ; The 32-byte swizzle, and a stride offset of 256 bytes.
  %a.descriptor = or i64 %a.start, u0xC000001000000000
  %b.descriptor = or i64 %b.start, u0xC000001000000000
  %s0 = extractvalue %Sums %sums, 0
  %s1 = extractvalue %Sums %sums, 1
  %s2 = extractvalue %Sums %sums, 2
  %s3 = extractvalue %Sums %sums, 3
  call void @llvm.nvvm.wgmma.fence.sync.aligned()
  %d = call %Sums asm sideeffect "wgmma.mma_async.sync.aligned.m64n8k16.f32.f16.f16 {$0, $1, $2, $3}, $8, $9, 1, 1, 1, 0, 0;", "=f,=f,=f,=f,0,1,2,3,l,l,~{memory}"(float %s0, float %s1, float %s2, float %s3, i64 %a.descriptor, i64 %b.descriptor) convergent
  call void @llvm.nvvm.wgmma.commit_group.sync.aligned()
  ; This wgmma stays in flight. The previous one is done, and its slot is free.
  call void @llvm.nvvm.wgmma.wait_group.sync.aligned(i64 1)
  %frees = icmp ugt i32 %c, 0
  br i1 %frees, label %free, label %continue
free:
  %c.empty = getelementptr i64, ptr addrspace(3) @empty, i32 %previous
  %c.state = call i64 @llvm.nvvm.mbarrier.arrive.shared(ptr addrspace(3) %c.empty)
  br label %continue
continue:
  %c.next = add i32 %c, 1
  %c.more = icmp ult i32 %c.next, 6
  br i1 %c.more, label %consume, label %done
done:
  call void @llvm.nvvm.wgmma.wait_group.sync.aligned(i64 0)
  %warp = udiv i32 %thread, 32
  %lane = urem i32 %thread, 32
  %to0 = getelementptr [64 x [2 x float]], ptr addrspace(1) %out, i32 %warp, i32 %lane
  %to1 = getelementptr float, ptr addrspace(1) %to0, i32 1
  %to2 = getelementptr [8 x float], ptr addrspace(1) %to0, i32 8
  %to3 = getelementptr float, ptr addrspace(1) %to2, i32 1
  %d0 = extractvalue %Sums %d, 0
  %d1 = extractvalue %Sums %d, 1
  %d2 = extractvalue %Sums %d, 2
  %d3 = extractvalue %Sums %d, 3
  store float %d0, ptr addrspace(1) %to0
  store float %d1, ptr addrspace(1) %to1
  store float %d2, ptr addrspace(1) %to2
  store float %d3, ptr addrspace(1) %to3
  br label %exit
exit:
  ret void
}

declare i32 @llvm.nvvm.read.ptx.sreg.tid.x()
declare void @llvm.nvvm.mbarrier.init.shared(ptr addrspace(3), i32)
declare void @llvm.nvvm.fence.proxy.async.shared_cta()
declare void @llvm.nvvm.barrier.cta.sync.aligned.all(i32)
declare void @llvm.nvvm.setmaxnreg.dec.sync.aligned.u32(i32)
declare i1 @llvm.nvvm.mbarrier.try.wait.parity.scope.cta.space.cta(ptr addrspace(3), i32)
declare i64 @llvm.nvvm.mbarrier.arrive.expect.tx.scope.cta.space.cta(ptr addrspace(3), i32)
declare void @llvm.nvvm.cp.async.bulk.tensor.g2s.cta.tile.2d(ptr addrspace(3), ptr addrspace(3), ptr, i32, i32, i64, i1)
declare void @llvm.nvvm.setmaxnreg.inc.sync.aligned.u32(i32)
declare void @llvm.nvvm.wgmma.fence.sync.aligned()
declare void @llvm.nvvm.wgmma.commit_group.sync.aligned()
declare void @llvm.nvvm.wgmma.wait_group.sync.aligned(i64)
declare i64 @llvm.nvvm.mbarrier.arrive.shared(ptr addrspace(3))
