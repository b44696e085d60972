; Warps 0 to 3 put 128 rows of 8 numbers into tensor memory, and warps 4 to 7 take them out.
target triple = "nvptx64-nvidia-cuda"

%Lane = type [65536 x i8] ; in an address, a lane counts 65,536 and a column counts 1
@address = internal addrspace(3) global i32 undef, align 4

define ptx_kernel void @main(ptr addrspace(1) %in, ptr addrspace(1) %out) {
entry:
  %tid = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %warp = udiv i32 %tid, 32
  %row = urem i32 %tid, 128
  %owns = icmp eq i32 %warp, 0
  br i1 %owns, label %allocate, label %ready
allocate:
  call void @llvm.nvvm.tcgen05.alloc.shared.cg1(ptr addrspace(3) @address, i32 32)
  call void @llvm.nvvm.tcgen05.relinq.alloc.permit.cg1()
  br label %ready
ready:
  call void @meet() ; the address is there
  %address.bits = load i32, ptr addrspace(3) @address
  %columns = inttoptr i32 %address.bits to ptr addrspace(6)
  ; All threads of a warp give one address: that of the warp's first lane.
  %quarter = urem i32 %warp, 4
  %first.lane = mul i32 %quarter, 32
  %own = getelementptr %Lane, ptr addrspace(6) %columns, i32 %first.lane
  %writes = icmp ult i32 %warp, 4
  br i1 %writes, label %write, label %written
write:
  %from = getelementptr <8 x i32>, ptr addrspace(1) %in, i32 %row
  %numbers = load <8 x i32>, ptr addrspace(1) %from, align 16
  call void @llvm.nvvm.tcgen05.st.32x32b.x8(ptr addrspace(6) %own, <8 x i32> %numbers, i1 false)
  call void @llvm.nvvm.tcgen05.wait.st()
  br label %written
written:
  call void @meet() ; the rows are there
  br i1 %writes, label %finished, label %read
read:
  %right = getelementptr %Lane, ptr addrspace(6) %own, i32 0, i32 4
  %value = call <4 x i32> @llvm.nvvm.tcgen05.ld.32x32b.x4(ptr addrspace(6) %right, i1 false)
  call void @llvm.nvvm.tcgen05.wait.ld()
  %to = getelementptr <4 x i32>, ptr addrspace(1) %out, i32 %row
  store <4 x i32> %value, ptr addrspace(1) %to
  br label %finished
finished:
  call void @meet() ; nobody needs the columns now
  br i1 %owns, label %free, label %exit
free:
  call void @llvm.nvvm.tcgen05.dealloc.cg1(ptr addrspace(6) %columns, i32 32)
  br label %exit
exit:
  ret void
}

; A block barrier that orders tcgen05 instructions too.
define internal void @meet() alwaysinline convergent {
  call void @llvm.nvvm.tcgen05.fence.before.thread.sync()
  call void @llvm.nvvm.barrier.cta.sync.aligned.all(i32 0)
  call void @llvm.nvvm.tcgen05.fence.after.thread.sync()
  ret void
}

declare i32 @llvm.nvvm.read.ptx.sreg.tid.x()
declare void @llvm.nvvm.tcgen05.alloc.shared.cg1(ptr addrspace(3), i32)
declare void @llvm.nvvm.tcgen05.relinq.alloc.permit.cg1()
declare void @llvm.nvvm.tcgen05.st.32x32b.x8(ptr addrspace(6), <8 x i32>, i1)
declare void @llvm.nvvm.tcgen05.wait.st()
declare <4 x i32> @llvm.nvvm.tcgen05.ld.32x32b.x4(ptr addrspace(6), i1)
declare void @llvm.nvvm.tcgen05.wait.ld()
declare void @llvm.nvvm.tcgen05.dealloc.cg1(ptr addrspace(6), i32)
declare void @llvm.nvvm.tcgen05.fence.before.thread.sync()
declare void @llvm.nvvm.barrier.cta.sync.aligned.all(i32)
declare void @llvm.nvvm.tcgen05.fence.after.thread.sync()
