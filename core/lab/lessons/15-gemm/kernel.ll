; C = A times B transposed, with wgmma on a ring of 2 slots.
target triple = "nvptx64-nvidia-cuda"

@a = internal addrspace(3) global [2 x [64 x [16 x half]]] undef, align 256
@b = internal addrspace(3) global [2 x [8 x [16 x half]]] undef, align 256
@full = internal addrspace(3) global [2 x i64] undef, align 8

define ptx_kernel void @main(ptr byval([128 x i8]) align 64 "nvvm.grid_constant" %a, ptr byval([128 x i8]) align 64 "nvvm.grid_constant" %b, ptr addrspace(1) %c) {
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
  call void @produce(ptr %a, ptr %b, i32 0)
  call void @produce(ptr %a, ptr %b, i32 1)
  br label %start
start:
  br label %loop
loop:
  %i = phi i32 [ 0, %start ], [ %next, %continue ]
  %sum = phi { float, float, float, float } [ zeroinitializer, %start ], [ %d, %continue ]
  %slot = urem i32 %i, 2
  %lap = udiv i32 %i, 2
  %filled = getelementptr i64, ptr addrspace(3) @full, i32 %slot
  call void @wait(ptr addrspace(3) %filled, i32 %lap)
  %a.at = getelementptr [2048 x i8], ptr addrspace(3) @a, i32 %slot
  %b.at = getelementptr [256 x i8], ptr addrspace(3) @b, i32 %slot
  %a.descriptor = call i64 @describe(ptr addrspace(3) %a.at)
  %b.descriptor = call i64 @describe(ptr addrspace(3) %b.at)
  %s0 = extractvalue { float, float, float, float } %sum, 0
  %s1 = extractvalue { float, float, float, float } %sum, 1
  %s2 = extractvalue { float, float, float, float } %sum, 2
  %s3 = extractvalue { float, float, float, float } %sum, 3
  call void @llvm.nvvm.wgmma.fence.sync.aligned()
  %d = call { float, float, float, float } asm sideeffect "wgmma.mma_async.sync.aligned.m64n8k16.f32.f16.f16 {$0, $1, $2, $3}, $8, $9, 1, 1, 1, 0, 0;", "=f,=f,=f,=f,0,1,2,3,l,l,~{memory}"(float %s0, float %s1, float %s2, float %s3, i64 %a.descriptor, i64 %b.descriptor)
  call void @llvm.nvvm.wgmma.commit_group.sync.aligned()
  call void @llvm.nvvm.wgmma.wait_group.sync.aligned(i64 0)
  %ahead = add i32 %i, 2
  %exists = icmp ult i32 %ahead, 4
  %refills = and i1 %leader, %exists
  call void @llvm.nvvm.barrier.cta.sync.aligned.all(i32 0) ; all have seen this phase
  br i1 %refills, label %refill, label %continue
refill:
  call void @produce(ptr %a, ptr %b, i32 %ahead)
  br label %continue
continue:
  %next = add i32 %i, 1
  %more = icmp ult i32 %next, 4
  br i1 %more, label %loop, label %done
done:
  ; A warp has 16 rows. Four lanes share a row, and the one 8 below it.
  %warp = udiv i32 %tid, 32
  %lane = urem i32 %tid, 32
  %row = udiv i32 %lane, 4
  %pair = urem i32 %lane, 4
  %block = call i32 @llvm.nvvm.read.ptx.sreg.ctaid.x()
  %c0 = getelementptr [16 x [2 x [4 x [2 x float]]]], ptr addrspace(1) %c, i32 %warp, i32 %row, i32 %block, i32 %pair
  %c1 = getelementptr float, ptr addrspace(1) %c0, i32 1
  %c2 = getelementptr float, ptr addrspace(1) %c0, i32 128
  %c3 = getelementptr float, ptr addrspace(1) %c0, i32 129
  %d0 = extractvalue { float, float, float, float } %d, 0
  %d1 = extractvalue { float, float, float, float } %d, 1
  %d2 = extractvalue { float, float, float, float } %d, 2
  %d3 = extractvalue { float, float, float, float } %d, 3
  store float %d0, ptr addrspace(1) %c0
  store float %d1, ptr addrspace(1) %c1
  store float %d2, ptr addrspace(1) %c2
  store float %d3, ptr addrspace(1) %c3
  ret void
}

; Starts the loads of a slice of A and of B, on one barrier.
define internal void @produce(ptr %a, ptr %b, i32 %slice) alwaysinline {
  %slot = urem i32 %slice, 2
  %k = mul i32 %slice, 16
  %block = call i32 @llvm.nvvm.read.ptx.sreg.ctaid.x()
  %column = mul i32 %block, 8
  %barrier = getelementptr i64, ptr addrspace(3) @full, i32 %slot
  %a.to = getelementptr [2048 x i8], ptr addrspace(3) @a, i32 %slot
  %b.to = getelementptr [256 x i8], ptr addrspace(3) @b, i32 %slot
  %state = call i64 @llvm.nvvm.mbarrier.arrive.expect.tx.scope.cta.space.cta(ptr addrspace(3) %barrier, i32 2304)
  call void @llvm.nvvm.cp.async.bulk.tensor.g2s.cta.tile.2d(ptr addrspace(3) %a.to, ptr addrspace(3) %barrier, ptr %a, i32 %k, i32 0, i64 0, i1 false)
  call void @llvm.nvvm.cp.async.bulk.tensor.g2s.cta.tile.2d(ptr addrspace(3) %b.to, ptr addrspace(3) %barrier, ptr %b, i32 %k, i32 %column, i64 0, i1 false)
  ret void
}

; A descriptor counts in 16 bytes. 8 rows take 256, and 3 stands for the 32-byte swizzle.
define internal i64 @describe(ptr addrspace(3) %tile) alwaysinline {
  %address = ptrtoint ptr addrspace(3) %tile to i64
  %units = lshr i64 %address, 4
  %start = and i64 %units, 16383
  %stride = shl i64 16, 32
  %swizzle = shl i64 3, 62
  %layout = or i64 %stride, %swizzle
  %descriptor = or i64 %start, %layout
  ret i64 %descriptor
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
declare void @llvm.nvvm.wgmma.fence.sync.aligned()
declare void @llvm.nvvm.wgmma.commit_group.sync.aligned()
declare void @llvm.nvvm.wgmma.wait_group.sync.aligned(i64)
declare i32 @llvm.nvvm.read.ptx.sreg.ctaid.x()
declare i1 @llvm.nvvm.mbarrier.try.wait.parity.scope.cta.space.cta(ptr addrspace(3), i32)
declare i64 @llvm.nvvm.mbarrier.arrive.expect.tx.scope.cta.space.cta(ptr addrspace(3), i32)
declare void @llvm.nvvm.cp.async.bulk.tensor.g2s.cta.tile.2d(ptr addrspace(3), ptr addrspace(3), ptr, i32, i32, i64, i1)
