; C = A times B transposed, where A is 64 x 64 and B is 8 x 64, in four steps along K.
target triple = "nvptx64-nvidia-cuda"

%Sums = type { float, float, float, float }
%Core = type [8 x <8 x half>] ; 8 rows of 16 bytes
@a = internal addrspace(3) global [8 x [8 x %Core]] undef, align 128
@b = internal addrspace(3) global [8 x [64 x half]] undef, align 1024
@full = internal addrspace(3) global i64 undef, align 8

define ptx_kernel void @main(ptr addrspace(1) %a, ptr byval([128 x i8]) align 64 "nvvm.grid_constant" %b, ptr addrspace(1) %c) {
entry:
  %tid = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %leader = icmp eq i32 %tid, 0
  br i1 %leader, label %load, label %copy
load:
  ; TMA brings B, with the 128-byte swizzle.
  call void @llvm.nvvm.mbarrier.init.shared(ptr addrspace(3) @full, i32 1)
  call void @llvm.nvvm.fence.proxy.async.shared_cta()
  %state = call i64 @llvm.nvvm.mbarrier.arrive.expect.tx.scope.cta.space.cta(ptr addrspace(3) @full, i32 1024)
  call void @llvm.nvvm.cp.async.bulk.tensor.g2s.cta.tile.2d(ptr addrspace(3) @b, ptr addrspace(3) @full, ptr %b, i32 0, i32 0, i64 0, i1 false)
  br label %copy
copy:
  ; The threads bring A, 16 bytes at a time, and sort it into core matrices.
  %chunk = phi i32 [ %tid, %entry ], [ %tid, %load ], [ %chunk.next, %copy ]
  %row = udiv i32 %chunk, 8
  %across = urem i32 %chunk, 8
  %down = udiv i32 %row, 8
  %within = urem i32 %row, 8
  %from = getelementptr <8 x half>, ptr addrspace(1) %a, i32 %chunk
  %to = getelementptr [8 x %Core], ptr addrspace(3) @a, i32 %down, i32 %across, i32 %within
  %numbers = load <8 x half>, ptr addrspace(1) %from
  store <8 x half> %numbers, ptr addrspace(3) %to
  %chunk.next = add i32 %chunk, 128
  %chunk.more = icmp ult i32 %chunk.next, 512
  br i1 %chunk.more, label %copy, label %ready
ready:
  call void @llvm.nvvm.fence.proxy.async.shared_cta() ; after the stores
  call void @llvm.nvvm.barrier.cta.sync.aligned.all(i32 0)
  call void @wait(ptr addrspace(3) @full, i32 0)
  %a.first = call i64 @describe(ptr addrspace(3) @a, i64 128, i64 1024, i64 0)
  %b.first = call i64 @describe(ptr addrspace(3) @b, i64 16, i64 1024, i64 1)
  br label %multiply
multiply:
  %step = phi i64 [ 0, %ready ], [ %step.next, %multiply ]
  %sums = phi %Sums [ zeroinitializer, %ready ], [ %d, %multiply ]
  %a.offset = mul i64 %step, 16 ; two core matrices: 256 bytes
  %b.offset = mul i64 %step, 2 ; 16 numbers: 32 bytes
  %a.descriptor = add i64 %a.first, %a.offset
  %b.descriptor = add i64 %b.first, %b.offset
  %s0 = extractvalue %Sums %sums, 0
  %s1 = extractvalue %Sums %sums, 1
  %s2 = extractvalue %Sums %sums, 2
  %s3 = extractvalue %Sums %sums, 3
  call void @llvm.nvvm.wgmma.fence.sync.aligned()
  %d = call %Sums asm sideeffect "wgmma.mma_async.sync.aligned.m64n8k16.f32.f16.f16 {$0, $1, $2, $3}, $8, $9, 1, 1, 1, 0, 0;", "=f,=f,=f,=f,0,1,2,3,l,l,~{memory}"(float %s0, float %s1, float %s2, float %s3, i64 %a.descriptor, i64 %b.descriptor) convergent
  %step.next = add i64 %step, 1
  %step.more = icmp ult i64 %step.next, 4
  br i1 %step.more, label %multiply, label %done
done:
  call void @llvm.nvvm.wgmma.commit_group.sync.aligned()
  call void @llvm.nvvm.wgmma.wait_group.sync.aligned(i64 0)
  ; A warp has 16 rows of C, laid out as the fragment of an mma.
  %warp = udiv i32 %tid, 32
  %lane = urem i32 %tid, 32
  %c0 = getelementptr [64 x [2 x float]], ptr addrspace(1) %c, i32 %warp, i32 %lane
  %c1 = getelementptr float, ptr addrspace(1) %c0, i32 1
  %c2 = getelementptr [8 x float], ptr addrspace(1) %c0, i32 8
  %c3 = getelementptr float, ptr addrspace(1) %c2, i32 1
  %d0 = extractvalue %Sums %d, 0
  %d1 = extractvalue %Sums %d, 1
  %d2 = extractvalue %Sums %d, 2
  %d3 = extractvalue %Sums %d, 3
  store float %d0, ptr addrspace(1) %c0
  store float %d1, ptr addrspace(1) %c1
  store float %d2, ptr addrspace(1) %c2
  store float %d3, ptr addrspace(1) %c3
  ret void
}

; %leading and %stride are in bytes. %swizzle is 0 for none, 1 for 128 bytes, 2 for 64, 3 for 32.
define internal i64 @describe(ptr addrspace(3) %tile, i64 %leading, i64 %stride, i64 %swizzle) alwaysinline {
  %address = ptrtoint ptr addrspace(3) %tile to i64
  %start = and i64 %address, 262143
  %start.field = udiv i64 %start, 16
  %leading.units = udiv i64 %leading, 16
  %stride.units = udiv i64 %stride, 16
  %leading.field = shl i64 %leading.units, 16
  %stride.field = shl i64 %stride.units, 32
  %swizzle.field = shl i64 %swizzle, 62
  %offsets = or i64 %leading.field, %stride.field
  %layout = or i64 %offsets, %swizzle.field
  %descriptor = or i64 %layout, %start.field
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
declare i64 @llvm.nvvm.mbarrier.arrive.expect.tx.scope.cta.space.cta(ptr addrspace(3), i32)
declare void @llvm.nvvm.cp.async.bulk.tensor.g2s.cta.tile.2d(ptr addrspace(3), ptr addrspace(3), ptr, i32, i32, i64, i1)
declare void @llvm.nvvm.barrier.cta.sync.aligned.all(i32)
declare void @llvm.nvvm.wgmma.fence.sync.aligned()
declare void @llvm.nvvm.wgmma.commit_group.sync.aligned()
declare void @llvm.nvvm.wgmma.wait_group.sync.aligned(i64)
declare i1 @llvm.nvvm.mbarrier.try.wait.parity.scope.cta.space.cta(ptr addrspace(3), i32)
