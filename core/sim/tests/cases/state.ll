; State that the hardware has: an mbarrier's bytes, descriptors, registers, caches and address spaces.

@cells = internal addrspace(3) global [64 x i32] undef, align 128
@bar = internal addrspace(3) global i64 undef, align 8

define internal void @wait(ptr addrspace(3) %barrier) {
  call void asm sideeffect "{ .reg .pred p; L: mbarrier.try_wait.parity.shared.b64 p, [$0], 0; @!p bra L; }", "r"(ptr addrspace(3) %barrier)
  ret void
}

; launch: {"block": 1}
; outcome: fault
define ptx_kernel void @one_byte_over_a_barrier(ptr %out) {
  call void @llvm.nvvm.mbarrier.init.shared(ptr addrspace(3) @bar, i32 1)
  %last = getelementptr i8, ptr addrspace(3) @bar, i32 7
  store i8 0, ptr addrspace(3) %last ; warning[mbarrier-bytes]: has not been invalidated
  %state = call i64 @llvm.nvvm.mbarrier.arrive.shared(ptr addrspace(3) @bar) ; error[mbarrier-overwritten]: has overwritten
  ret void
}

; launch: {"block": 1}
; outcome: fault
define ptx_kernel void @a_copy_over_its_own_barrier(ptr %out) {
  %inside = getelementptr i64, ptr addrspace(3) @cells, i32 1
  call void asm sideeffect "mbarrier.init.shared.b64 [$0], 1; fence.proxy.async; mbarrier.arrive.expect_tx.shared.b64 _, [$0], 32;", "r"(ptr addrspace(3) %inside)
  call void asm sideeffect "cp.async.bulk.shared::cluster.global.mbarrier::complete_tx::bytes [$0], [$1], 32, [$2];", "r,l,r"(ptr addrspace(3) @cells, ptr %out, ptr addrspace(3) %inside) ; warning[mbarrier-bytes]: overwrites
  call void asm sideeffect "{ .reg .pred p; L: mbarrier.try_wait.parity.shared.b64 p, [$0], 0; @!p bra L; }", "r"(ptr addrspace(3) %inside) ; error[mbarrier-overwritten]: has overwritten
  ret void
}

; launch: {"block": 1}
; out: 5
define ptx_kernel void @the_bytes_are_free_after_inval(ptr %out) {
  call void @llvm.nvvm.mbarrier.init.shared(ptr addrspace(3) @bar, i32 1)
  call void @llvm.nvvm.mbarrier.inval.shared(ptr addrspace(3) @bar)
  store i32 5, ptr addrspace(3) @bar
  %value = load i32, ptr addrspace(3) @bar
  store i32 %value, ptr %out
  ret void
}

; launch: {"block": 64}
; outcome: race
; otherwise: fault[mbarrier-before-init]
define ptx_kernel void @inval_while_another_warp_waits(ptr %out) {
  %tid = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %last = icmp eq i32 %tid, 63
  call void asm sideeffect "@$0 mbarrier.init.shared.b64 [$1], 1; @$0 mbarrier.arrive.shared.b64 _, [$1]; bar.sync 0;", "b,r"(i1 %last, ptr addrspace(3) @bar)
  call void @wait(ptr addrspace(3) @bar)
  call void asm sideeffect "@$0 mbarrier.inval.shared.b64 [$1];", "b,r"(i1 %last, ptr addrspace(3) @bar) ; error[mbarrier-in-use]: may still use it
  ret void
}

; Copies the parameter to `%to`, with ordinary stores.
define internal void @copy_map(ptr %to, ptr %map) {
  call void @llvm.memcpy.p0.p0.i64(ptr align 16 %to, ptr align 16 %map, i64 128, i1 false)
  ret void
}

define internal void @load_with(ptr %map) {
  call void asm sideeffect "mbarrier.init.shared.b64 [$1], 1; mbarrier.arrive.expect_tx.shared.b64 _, [$1], 64; cp.async.bulk.tensor.1d.shared::cluster.global.mbarrier::complete_tx::bytes [$0], [$2, {0}], [$1];", "r,r,l"(ptr addrspace(3) @cells, ptr addrspace(3) @bar, ptr %map)
  ret void
}

; launch: {"block": 1, "buffers": {"in": {"count": 16}, "out": {"count": 64}}, "args": [{"tensor_map": {"buffer": "in", "dims": [16], "box": [16]}}, {"buffer": "out"}]}
define ptx_kernel void @a_map_that_is_written_and_fenced(ptr byval([128 x i8]) align 64 "nvvm.grid_constant" %map, ptr %out) {
  call void @copy_map(ptr %out, ptr %map)
  call void asm sideeffect "fence.proxy.tensormap::generic.release.gpu; fence.proxy.tensormap::generic.acquire.gpu [$0], 128;", "l"(ptr %out)
  call void @load_with(ptr %out)
  call void @wait(ptr addrspace(3) @bar)
  ret void
}

; launch: {"block": 1, "buffers": {"in": {"count": 16}, "out": {"count": 64}}, "args": [{"tensor_map": {"buffer": "in", "dims": [16], "box": [16]}}, {"buffer": "out"}]}
; outcome: race
define ptx_kernel void @a_map_that_is_released_and_not_acquired(ptr byval([128 x i8]) align 64 "nvvm.grid_constant" %map, ptr %out) {
  call void @llvm.memcpy.p0.p0.i64(ptr align 16 %out, ptr align 16 %map, i64 128, i1 false) ; error[missing-tensormap-fence]: no tensormap fences
  call void asm sideeffect "fence.proxy.tensormap::generic.release.gpu; fence.proxy.async;", ""()
  call void @load_with(ptr %out)
  call void @wait(ptr addrspace(3) @bar)
  ret void
}

; launch: {"block": 1, "buffers": {"in": {"count": 16}, "out": {"count": 64}}, "args": [{"tensor_map": {"buffer": "in", "dims": [16], "box": [16]}}, {"buffer": "out"}]}
; outcome: race
define ptx_kernel void @a_map_that_is_rewritten_under_a_load(ptr byval([128 x i8]) align 64 "nvvm.grid_constant" %map, ptr %out) {
  call void @copy_map(ptr %out, ptr %map)
  call void asm sideeffect "fence.proxy.tensormap::generic.release.gpu; fence.proxy.tensormap::generic.acquire.gpu [$0], 128;", "l"(ptr %out)
  call void @load_with(ptr %out)
  store i64 0, ptr %out ; error[reused-before-read]: TMA load
  call void @wait(ptr addrspace(3) @bar)
  ret void
}

; launch: {"block": 1, "buffers": {"in": {"count": 16}, "out": {"count": 64}}, "args": [{"tensor_map": {"buffer": "in", "dims": [16], "box": [16]}}, {"buffer": "out"}]}
; outcome: fault
define ptx_kernel void @a_map_off_its_alignment_in_global_memory(ptr byval([128 x i8]) align 64 "nvvm.grid_constant" %map, ptr %out) {
  %odd = getelementptr i8, ptr %out, i32 32
  call void @copy_map(ptr %odd, ptr %map)
  call void asm sideeffect "mbarrier.init.shared.b64 [$1], 1; cp.async.bulk.tensor.1d.shared::cluster.global.mbarrier::complete_tx::bytes [$0], [$2, {0}], [$1];", "r,r,l"(ptr addrspace(3) @cells, ptr addrspace(3) @bar, ptr %odd) ; error[misaligned]: 64-byte aligned
  ret void
}

; The first warpgroup goes down to 40 registers, and the other two up.
define internal i1 @gives_up_registers() {
  %tid = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %first = icmp ult i32 %tid, 128
  call void asm sideeffect "@$0 setmaxnreg.dec.sync.aligned.u32 40;", "b"(i1 %first)
  ret i1 %first
}

; launch: {"block": 384}
define ptx_kernel void @registers_that_add_up(ptr %out) "nvvm.maxntid"="384" "nvvm.minctasm"="1" {
  %first = call i1 @gives_up_registers()
  call void asm sideeffect "@!$0 setmaxnreg.inc.sync.aligned.u32 232;", "b"(i1 %first)
  ret void
}

; launch: {"block": 384}
; outcome: hang
define ptx_kernel void @eight_registers_too_many(ptr %out) "nvvm.maxntid"="384" "nvvm.minctasm"="1" {
  %first = call i1 @gives_up_registers()
  call void asm sideeffect "@!$0 setmaxnreg.inc.sync.aligned.u32 240;", "b"(i1 %first) ; error[hang]: wait for registers
  ret void
}

; launch: {"block": 128}
; outcome: fault
define ptx_kernel void @an_increase_to_fewer_registers(ptr %out) "nvvm.maxnreg"="128" {
  call void @llvm.nvvm.setmaxnreg.inc.sync.aligned.u32(i32 128)
  call void @llvm.nvvm.setmaxnreg.inc.sync.aligned.u32(i32 64) ; error[setmaxnreg]: from 128 registers to 64
  ret void
}

; ptxas starts it with 232 registers, though 256 would fit.
; launch: {"block": 256}
define ptx_kernel void @no_more_registers_at_entry_than_it_asks_for(ptr %out) "nvvm.maxntid"="256" "nvvm.minctasm"="1" {
  %first = call i1 @gives_up_registers()
  call void asm sideeffect "@!$0 setmaxnreg.inc.sync.aligned.u32 232;", "b"(i1 %first)
  ret void
}

; launch: {"grid": 2, "block": 1}
; outcome: race
; otherwise: race[race]
define ptx_kernel void @ldg_of_what_another_block_writes(ptr %out) {
  %block = call i32 @llvm.nvvm.read.ptx.sreg.ctaid.x()
  %first = icmp eq i32 %block, 0
  br i1 %first, label %write, label %poll
write:
  store i32 7, ptr %out
  call void asm sideeffect "st.release.gpu.b32 [$0+4], 1;", "l"(ptr %out)
  ret void
poll:
  call void asm sideeffect "{ .reg .pred p; .reg .b32 v; L: ld.acquire.gpu.b32 v, [$0+4]; setp.eq.b32 p, v, 0; @p bra L; }", "l"(ptr %out)
  %value = call i32 @llvm.nvvm.ldg.global.i.i32.p0(ptr %out, i32 4) ; error[stale-read]: read-only cache
  ret void
}

; launch: {"block": 1}
; outcome: race
define ptx_kernel void @an_invariant_load_of_what_was_written(ptr addrspace(1) %out) {
  store i32 7, ptr addrspace(1) %out
  %value = load i32, ptr addrspace(1) %out, !invariant.load !{} ; error[stale-read]: read-only cache
  ret void
}

; launch: {"block": 1}
; out: 1
define ptx_kernel void @a_write_after_ldg(ptr %out) {
  %value = call i32 asm sideeffect "ld.global.nc.b32 $0, [$1];", "=r,l"(ptr %out)
  %more = add i32 %value, 1
  store i32 %more, ptr %out
  ret void
}

; outcome: fault
define ptx_kernel void @a_generic_address_as_a_shared_one(ptr %out) {
  %generic = addrspacecast ptr addrspace(3) @cells to ptr
  %cut = ptrtoint ptr %generic to i32
  %value = call i32 asm sideeffect "ld.shared.b32 $0, [$1];", "=r,r"(i32 %cut) ; error[address-space]: to shared memory is given a generic address
  ret void
}

; outcome: fault
define ptx_kernel void @a_shared_address_as_a_generic_one(ptr %out) {
  %number = ptrtoint ptr addrspace(3) @cells to i64
  %pointer = inttoptr i64 %number to ptr
  %value = load i32, ptr %pointer ; error[address-space]: is given a shared address
  ret void
}

; outcome: fault
define ptx_kernel void @shared_memory_through_a_global_load(ptr %out) {
  %generic = addrspacecast ptr addrspace(3) @cells to ptr
  %value = call i32 asm sideeffect "ld.global.b32 $0, [$1];", "=r,l"(ptr %generic) ; error[address-space]: to global memory
  ret void
}

; launch: {"grid": 2, "cluster": 2, "block": 1}
; outcome: fault
define ptx_kernel void @another_blocks_address_as_ones_own(ptr %out) {
  %rank = call i32 @llvm.nvvm.read.ptx.sreg.cluster.ctarank()
  %peer = xor i32 %rank, 1
  %theirs = call i32 asm sideeffect "barrier.cluster.arrive; barrier.cluster.wait; mapa.shared::cluster.u32 $0, $1, $2;", "=r,r,r"(ptr addrspace(3) @cells, i32 %peer)
  call void asm sideeffect "st.shared.b32 [$0], 1;", "r"(i32 %theirs) ; error[address-space]: another block's address
  ret void
}

; launch: {"grid": 2, "cluster": 2, "block": 1}
; out: 9
define ptx_kernel void @ones_own_address_from_mapa(ptr %out) {
  %rank = call i32 @llvm.nvvm.read.ptx.sreg.cluster.ctarank()
  %own = call i32 asm "mapa.shared::cluster.u32 $0, $1, $2;", "=r,r,r"(ptr addrspace(3) @cells, i32 %rank)
  call void asm sideeffect "st.shared.b32 [$0], 9;", "r"(i32 %own)
  %value = load i32, ptr addrspace(3) @cells
  %to = getelementptr i32, ptr %out, i32 %rank
  store i32 %value, ptr %to
  ret void
}

; launch: {"block": 1}
; out: 1
define ptx_kernel void @createpolicy_writes_its_result(ptr %out) {
  %policy = call i64 asm "createpolicy.fractional.L2::evict_last.b64 $0, 1.0;", "=l,0"(i64 77)
  %changed = icmp ne i64 %policy, 77
  %word = zext i1 %changed to i32
  store i32 %word, ptr %out
  ret void
}
