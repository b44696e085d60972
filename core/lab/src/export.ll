; Loads one box, and copies it out as it lies in shared memory.
target triple = "nvptx64-nvidia-cuda"

@tile = external addrspace(3) global [0 x i8], align {alignment}
@bar = internal addrspace(3) global i64 undef, align 8

define ptx_kernel void @main(ptr byval([128 x i8]) align 64 "nvvm.grid_constant" %map, ptr addrspace(1) %out) {{
entry:
  %tid = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %tile = ptrtoint ptr addrspace(3) @tile to i32
  %bar = ptrtoint ptr addrspace(3) @bar to i32
  %leader = icmp eq i32 %tid, 0
  br i1 %leader, label %issue, label %consume
issue:
  call void asm sideeffect "mbarrier.init.shared::cta.b64 [$0], 1;", "r,~{{memory}}"(i32 %bar)
  call void asm sideeffect "fence.proxy.async.shared::cta;", "~{{memory}}"()
  call void asm sideeffect "mbarrier.arrive.expect_tx.shared::cta.b64 _, [$0], {bytes};", "r,~{{memory}}"(i32 %bar)
  call void asm sideeffect "cp.async.bulk.tensor.{rank}d.shared::cluster.global.{mode}.mbarrier::complete_tx::bytes [$0], [$1, {{{corner}}}], [$2]{offsets};", "r,l,r,~{{memory}}"(i32 %tile, ptr %map, i32 %bar)
  br label %consume
consume:
  call void @llvm.nvvm.bar.warp.sync(i32 -1)
  call void asm sideeffect "{{ .reg .pred over; poll: mbarrier.try_wait.parity.shared::cta.b64 over, [$0], 0; @!over bra poll; }}", "r,~{{memory}}"(i32 %bar)
  br label %test
test:
  %i = phi i32 [ %tid, %consume ], [ %next, %copy ]
  %more = icmp ult i32 %i, {words}
  br i1 %more, label %copy, label %exit
copy:
  %from = getelementptr i32, ptr addrspace(3) @tile, i32 %i
  %word = load i32, ptr addrspace(3) %from
  %to = getelementptr i32, ptr addrspace(1) %out, i32 %i
  store i32 %word, ptr addrspace(1) %to
  %next = add i32 %i, 32
  br label %test
exit:
  ret void
}}

declare i32 @llvm.nvvm.read.ptx.sreg.tid.x()
declare void @llvm.nvvm.bar.warp.sync(i32)
