; Normalises the rows of a matrix: a block to four rows, a warp to a row.
target triple = "nvptx64-nvidia-cuda"

@tile = internal addrspace(3) global [4 x [32 x float]] undef, align 128
@bar = internal addrspace(3) global i64 undef, align 8

define ptx_kernel void @main(ptr byval([128 x i8]) align 64 "nvvm.grid_constant" %in, ptr byval([128 x i8]) align 64 "nvvm.grid_constant" %out, float %epsilon) {
entry:
  %tid = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %block = call i32 @llvm.nvvm.read.ptx.sreg.ctaid.x()
  %row = mul i32 %block, 4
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
  %state = call i64 @llvm.nvvm.mbarrier.arrive.expect.tx.scope.cta.space.cta(ptr addrspace(3) @bar, i32 512)
  call void @llvm.nvvm.cp.async.bulk.tensor.g2s.cta.tile.2d(ptr addrspace(3) @tile, ptr addrspace(3) @bar, ptr %in, i32 0, i32 %row, i64 0, i1 false)
  br label %consume
consume:
  call void @wait(ptr addrspace(3) @bar, i32 0)
  %mine = getelementptr float, ptr addrspace(3) @tile, i32 %tid
  %x = load float, ptr addrspace(3) %mine
  %square = fmul float %x, %x
  br label %fold
fold:
  %reach = phi i32 [ 16, %consume ], [ %nearer, %fold ]
  %part = phi float [ %square, %consume ], [ %sum, %fold ]
  %other = call float @llvm.nvvm.shfl.sync.bfly.f32(i32 -1, float %part, i32 %reach, i32 31)
  %sum = fadd float %part, %other
  %nearer = lshr i32 %reach, 1
  %more = icmp ne i32 %nearer, 0
  br i1 %more, label %fold, label %scale
scale:
  %mean = fmul float %sum, 3.125e-02
  %padded = fadd float %mean, %epsilon
  %root = call float @llvm.sqrt.f32(float %padded)
  %y = fdiv float %x, %root
  store float %y, ptr addrspace(3) %mine
  call void @llvm.nvvm.fence.proxy.async.shared_cta() ; after the writes
  call void @llvm.nvvm.barrier.cta.sync.aligned.all(i32 0) ; all have written
  br i1 %leader, label %store, label %exit
store:
  call void @llvm.nvvm.cp.async.bulk.tensor.s2g.tile.2d(ptr addrspace(3) @tile, ptr %out, i32 0, i32 %row, i64 0, i1 false)
  call void @llvm.nvvm.cp.async.bulk.commit.group()
  call void @llvm.nvvm.cp.async.bulk.wait.group(i32 0)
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
declare i32 @llvm.nvvm.read.ptx.sreg.ctaid.x()
declare void @llvm.nvvm.mbarrier.init.shared(ptr addrspace(3), i32)
declare void @llvm.nvvm.fence.proxy.async.shared_cta()
declare void @llvm.nvvm.barrier.cta.sync.aligned.all(i32)
declare i64 @llvm.nvvm.mbarrier.arrive.expect.tx.scope.cta.space.cta(ptr addrspace(3), i32)
declare void @llvm.nvvm.cp.async.bulk.tensor.g2s.cta.tile.2d(ptr addrspace(3), ptr addrspace(3), ptr, i32, i32, i64, i1)
declare float @llvm.nvvm.shfl.sync.bfly.f32(i32, float, i32, i32)
declare float @llvm.sqrt.f32(float)
declare void @llvm.nvvm.cp.async.bulk.tensor.s2g.tile.2d(ptr addrspace(3), ptr, i32, i32, i64, i1)
declare void @llvm.nvvm.cp.async.bulk.commit.group()
declare void @llvm.nvvm.cp.async.bulk.wait.group(i32)
declare i1 @llvm.nvvm.mbarrier.try.wait.parity.scope.cta.space.cta(ptr addrspace(3), i32)
