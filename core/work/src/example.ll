; Paste a module, a few lines from a review, or a lit test in place of this.
; It works on LLVM 21 and later. Choose LLVM 19 above to see why, and the fix.
target triple = "nvptx64-nvidia-cuda"

@partial = internal addrspace(3) global [32 x float] undef, align 4

define ptx_kernel void @scale(ptr addrspace(1) captures(none) %data, float %k) {
  %tid = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %own = getelementptr float, ptr addrspace(1) %data, i32 %tid
  %x = load float, ptr addrspace(1) %own
  %slot = getelementptr float, ptr addrspace(3) @partial, i32 %tid
  store float %x, ptr addrspace(3) %slot
  call void @llvm.nvvm.barrier.cta.sync.aligned.all(i32 0)
  %first = load float, ptr addrspace(3) @partial
  %product = fmul float %x, %k
  %sum = fadd float %product, %first
  store float %sum, ptr addrspace(1) %own
  ret void
}

declare i32 @llvm.nvvm.read.ptx.sreg.tid.x()
declare void @llvm.nvvm.barrier.cta.sync.aligned.all(i32)
