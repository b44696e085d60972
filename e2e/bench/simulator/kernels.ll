; Arithmetic, two loads and a store in each turn. `lli` runs this function too.
define internal i32 @mix(ptr %cells, i32 %turns) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %hash = phi i32 [ 1, %entry ], [ %mixed, %loop ]
  %here = and i32 %i, 1023
  %high = lshr i32 %hash, 22
  %near = getelementptr i32, ptr %cells, i32 %here
  %far = getelementptr i32, ptr %cells, i32 %high
  %a = load i32, ptr %near
  %b = load i32, ptr %far
  %sum = add i32 %a, %b
  %real = uitofp i32 %here to float
  %scaled = fmul float %real, 1.5
  %whole = fptoui float %scaled to i32
  %spread = mul i32 %hash, 1664525
  %both = add i32 %sum, %whole
  %mixed = xor i32 %spread, %both
  store i32 %mixed, ptr %near
  %next = add i32 %i, 1
  %more = icmp ult i32 %next, %turns
  br i1 %more, label %loop, label %done
done:
  ret i32 %mixed
}

define ptx_kernel void @alone(ptr %out, i32 %turns) {
  %hash = call i32 @mix(ptr %out, i32 %turns)
  store i32 %hash, ptr %out
  ret void
}

@tile = internal addrspace(3) global [1024 x i32] undef

; In each turn a thread writes its cell, meets the block, reads another's, and meets it again.
define ptx_kernel void @together(ptr %out, i32 %turns) {
entry:
  %tid = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %threads = call i32 @llvm.nvvm.read.ptx.sreg.ntid.x()
  %mine = getelementptr i32, ptr addrspace(3) @tile, i32 %tid
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %value = phi i32 [ %tid, %entry ], [ %sum, %loop ]
  store i32 %value, ptr addrspace(3) %mine
  call void @llvm.nvvm.barrier0()
  %ahead = add i32 %tid, %i
  %other = urem i32 %ahead, %threads
  %theirs = getelementptr i32, ptr addrspace(3) @tile, i32 %other
  %read = load i32, ptr addrspace(3) %theirs
  %sum = add i32 %read, %i
  call void @llvm.nvvm.barrier0()
  %next = add i32 %i, 1
  %more = icmp ult i32 %next, %turns
  br i1 %more, label %loop, label %done
done:
  %total = getelementptr i32, ptr %out, i32 %tid
  %old = atomicrmw add ptr %total, i32 %sum monotonic
  ret void
}
