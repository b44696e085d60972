; What needs a proxy fence, each beside a kernel that has one or needs none.

@slot = internal addrspace(3) global [32 x i32] undef, align 128
@full = internal addrspace(3) global i64 undef, align 8
@empty = internal addrspace(3) global i64 undef, align 8

define internal void @wait(ptr addrspace(3) %barrier, i32 %parity) {
  call void asm sideeffect "{ .reg .pred p; L: mbarrier.try_wait.parity.shared.b64 p, [$0], $1; @!p bra L; }", "r,r"(ptr addrspace(3) %barrier, i32 %parity)
  ret void
}

; Thread 0 gets true. It is the producer, and the second warp consumes.
define internal i1 @begin() {
  %tid = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %first = icmp eq i32 %tid, 0
  call void asm sideeffect "@$0 mbarrier.init.shared.b64 [$1], 1; @$0 mbarrier.init.shared.b64 [$2], 32; bar.sync 0;", "b,r,r"(i1 %first, ptr addrspace(3) @full, ptr addrspace(3) @empty)
  ret i1 %first
}

define internal void @refill_when_empty(ptr %from) {
  call void @wait(ptr addrspace(3) @empty, i32 0)
  call void @refill(ptr %from)
  ret void
}

define internal void @refill(ptr %from) {
  call void asm sideeffect "mbarrier.arrive.expect_tx.shared.b64 _, [$2], 128; cp.async.bulk.shared::cluster.global.mbarrier::complete_tx::bytes [$0], [$1], 128, [$2];", "r,l,r"(ptr addrspace(3) @slot, ptr %from, ptr addrspace(3) @full)
  call void @wait(ptr addrspace(3) @full, i32 0)
  ret void
}

define internal i1 @consumes() {
  %tid = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %second = icmp uge i32 %tid, 32
  ret i1 %second
}

; launch: {"block": 64}
; outcome: race
define ptx_kernel void @refill_after_reads(ptr %out) {
  %first = call i1 @begin()
  %reads = call i1 @consumes()
  call void asm sideeffect "{ .reg .b32 v; @$0 ld.shared.b32 v, [$1]; @$0 mbarrier.arrive.shared.b64 _, [$2]; }", "b,r,r"(i1 %reads, ptr addrspace(3) @slot, ptr addrspace(3) @empty) ; error[missing-proxy-fence]: a copy can overtake an ordinary read
  br i1 %first, label %produce, label %exit
produce:
  call void @refill_when_empty(ptr %out)
  ret void
exit:
  ret void
}

; launch: {"block": 64}
; outcome: race
define ptx_kernel void @refill_after_ldmatrix(ptr %out) {
  %first = call i1 @begin()
  %reads = call i1 @consumes()
  call void asm sideeffect "{ .reg .b32 v; @$0 ldmatrix.sync.aligned.m8n8.x1.shared.b16 {v}, [$1]; @$0 mbarrier.arrive.shared.b64 _, [$2]; }", "b,r,r"(i1 %reads, ptr addrspace(3) @slot, ptr addrspace(3) @empty) ; error[missing-proxy-fence]: read it
  br i1 %first, label %produce, label %exit
produce:
  call void @refill_when_empty(ptr %out)
  ret void
exit:
  ret void
}

; launch: {"block": 64}
; outcome: race
define ptx_kernel void @the_fence_comes_before_the_reads(ptr %out) {
  %first = call i1 @begin()
  %reads = call i1 @consumes()
  call void asm sideeffect "{ .reg .b32 v; fence.proxy.async; @$0 ld.shared.b32 v, [$1]; @$0 mbarrier.arrive.shared.b64 _, [$2]; }", "b,r,r"(i1 %reads, ptr addrspace(3) @slot, ptr addrspace(3) @empty) ; error[missing-proxy-fence]: read it
  br i1 %first, label %produce, label %exit
produce:
  call void @refill_when_empty(ptr %out)
  ret void
exit:
  ret void
}

; launch: {"block": 64}
; outcome: race
define ptx_kernel void @the_fence_is_for_global_memory(ptr %out) {
  %first = call i1 @begin()
  %reads = call i1 @consumes()
  call void asm sideeffect "{ .reg .b32 v; @$0 ld.shared.b32 v, [$1]; fence.proxy.async.global; @$0 mbarrier.arrive.shared.b64 _, [$2]; }", "b,r,r"(i1 %reads, ptr addrspace(3) @slot, ptr addrspace(3) @empty) ; error[missing-proxy-fence]: read it
  br i1 %first, label %produce, label %exit
produce:
  call void @refill_when_empty(ptr %out)
  ret void
exit:
  ret void
}

; launch: {"block": 64}
define ptx_kernel void @the_readers_fence(ptr %out) {
  %first = call i1 @begin()
  %reads = call i1 @consumes()
  call void asm sideeffect "{ .reg .b32 v; @$0 ld.shared.b32 v, [$1]; fence.proxy.async.shared::cta; @$0 mbarrier.arrive.shared.b64 _, [$2]; }", "b,r,r"(i1 %reads, ptr addrspace(3) @slot, ptr addrspace(3) @empty)
  br i1 %first, label %produce, label %exit
produce:
  call void @refill_when_empty(ptr %out)
  ret void
exit:
  ret void
}

; launch: {"block": 64}
define ptx_kernel void @the_producer_fences_after_its_wait(ptr %out) {
  %first = call i1 @begin()
  %reads = call i1 @consumes()
  call void asm sideeffect "{ .reg .b32 v; @$0 ld.shared.b32 v, [$1]; @$0 mbarrier.arrive.shared.b64 _, [$2]; }", "b,r,r"(i1 %reads, ptr addrspace(3) @slot, ptr addrspace(3) @empty)
  br i1 %first, label %produce, label %exit
produce:
  call void @wait(ptr addrspace(3) @empty, i32 0)
  call void asm sideeffect "fence.proxy.async;", ""()
  call void @refill(ptr %out)
  ret void
exit:
  ret void
}

; launch: {"block": 64}
define ptx_kernel void @a_block_barrier_after_the_reads(ptr %out) {
  %first = call i1 @begin()
  %old = load i32, ptr addrspace(3) @slot
  call void @llvm.nvvm.barrier0()
  br i1 %first, label %produce, label %exit
produce:
  call void @refill(ptr %out)
  ret void
exit:
  ret void
}

; launch: {"block": 1}
; outcome: race
define ptx_kernel void @bulk_store_of_what_cp_async_wrote(ptr %out) {
  call void asm sideeffect "cp.async.cg.shared.global [$0], [$1], 16; cp.async.wait_all;", "r,l"(ptr addrspace(3) @slot, ptr %out)
  call void asm sideeffect "cp.async.bulk.global.shared::cta.bulk_group [$0+16], [$1], 16; cp.async.bulk.commit_group; cp.async.bulk.wait_group 0;", "l,r"(ptr %out, ptr addrspace(3) @slot) ; error[missing-proxy-fence]: the cp.async of thread 0 wrote it
  ret void
}

; launch: {"block": 1}
; outcome: race
define ptx_kernel void @a_fence_while_the_cp_async_is_in_flight(ptr %out) {
  call void asm sideeffect "cp.async.cg.shared.global [$0], [$1], 16; fence.proxy.async; cp.async.wait_all;", "r,l"(ptr addrspace(3) @slot, ptr %out)
  call void asm sideeffect "cp.async.bulk.global.shared::cta.bulk_group [$0+16], [$1], 16; cp.async.bulk.commit_group; cp.async.bulk.wait_group 0;", "l,r"(ptr %out, ptr addrspace(3) @slot) ; error[missing-proxy-fence]: once they are complete
  ret void
}

; launch: {"block": 1}
define ptx_kernel void @a_fence_after_the_cp_async(ptr %out) {
  call void asm sideeffect "cp.async.cg.shared.global [$0], [$1], 16; cp.async.wait_all; fence.proxy.async;", "r,l"(ptr addrspace(3) @slot, ptr %out)
  call void asm sideeffect "cp.async.bulk.global.shared::cta.bulk_group [$0+16], [$1], 16; cp.async.bulk.commit_group; cp.async.bulk.wait_group 0;", "l,r"(ptr %out, ptr addrspace(3) @slot)
  ret void
}

; launch: {"block": 1}
; outcome: race
define ptx_kernel void @a_shared_fence_for_global_writes(ptr %out) {
  %first = call i1 @begin()
  store i32 7, ptr %out ; error[missing-proxy-fence]: state space
  call void asm sideeffect "fence.proxy.async.shared::cta;", ""()
  call void @refill(ptr %out)
  ret void
}

; launch: {"block": 1}
; out: 7 7
define ptx_kernel void @a_global_fence_for_global_writes(ptr %out) {
  %first = call i1 @begin()
  store i32 7, ptr %out
  call void asm sideeffect "fence.proxy.async.global;", ""()
  call void @refill(ptr %out)
  call void asm sideeffect "{ .reg .b32 v; ld.shared.b32 v, [$1]; st.global.b32 [$0+4], v; }", "l,r"(ptr %out, ptr addrspace(3) @slot)
  ret void
}

; launch: {"block": 1}
; outcome: race
define ptx_kernel void @an_alias_fence_is_no_async_fence(ptr %out) {
  store i32 7, ptr addrspace(3) @slot ; error[missing-proxy-fence]: wrote it
  call void asm sideeffect "fence.proxy.alias; fence.sc.sys;", ""()
  call void asm sideeffect "cp.async.bulk.global.shared::cta.bulk_group [$0], [$1], 16; cp.async.bulk.commit_group; cp.async.bulk.wait_group 0;", "l,r"(ptr %out, ptr addrspace(3) @slot)
  ret void
}

; launch: {"block": 1}
define ptx_kernel void @an_arrival_tracks_every_earlier_cp_async(ptr %out) {
  call void asm sideeffect "mbarrier.init.shared.b64 [$0], 1; mbarrier.init.shared.b64 [$1], 1;", "r,r"(ptr addrspace(3) @empty, ptr addrspace(3) @full)
  call void asm sideeffect "cp.async.cg.shared.global [$0], [$1], 16; cp.async.commit_group; cp.async.mbarrier.arrive.noinc.shared.b64 [$2];", "r,l,r"(ptr addrspace(3) @slot, ptr %out, ptr addrspace(3) @empty)
  call void asm sideeffect "cp.async.mbarrier.arrive.noinc.shared.b64 [$0];", "r"(ptr addrspace(3) @full)
  call void @wait(ptr addrspace(3) @full, i32 0)
  %landed = load i32, ptr addrspace(3) @slot
  ret void
}
