; One block of a cluster writes, and the other reads: which scopes and fences publish the write.

@bar = internal addrspace(3) global i64 undef, align 8
@cell = internal addrspace(3) global i32 undef, align 16

; The block that writes gets true.
define internal i1 @begin() {
  call void asm sideeffect "mbarrier.init.shared.b64 [$0], 1; barrier.cluster.arrive; barrier.cluster.wait;", "r"(ptr addrspace(3) @bar)
  %rank = call i32 @llvm.nvvm.read.ptx.sreg.cluster.ctarank()
  %writes = icmp eq i32 %rank, 0
  ret i1 %writes
}

define internal i32 @of_block(ptr addrspace(3) %own, i32 %rank) {
  %theirs = call i32 asm "mapa.shared::cluster.u32 $0, $1, $2;", "=r,r,r"(ptr addrspace(3) %own, i32 %rank)
  ret i32 %theirs
}

define internal void @end() {
  call void asm sideeffect "barrier.cluster.arrive; barrier.cluster.wait;", ""()
  ret void
}

; launch: {"grid": 2, "cluster": 2, "block": 1}
define ptx_kernel void @cluster_scope_on_both_sides(ptr %out) {
  %writes = call i1 @begin()
  br i1 %writes, label %give, label %take
give:
  %bar = call i32 @of_block(ptr addrspace(3) @bar, i32 1)
  store i32 7, ptr %out
  call void asm sideeffect "mbarrier.arrive.release.cluster.shared::cluster.b64 _, [$0];", "r"(i32 %bar)
  call void @end()
  ret void
take:
  call void asm sideeffect "{ .reg .pred p; L: mbarrier.try_wait.parity.acquire.cluster.shared.b64 p, [$0], 0; @!p bra L; }", "r"(ptr addrspace(3) @bar)
  %value = load i32, ptr %out
  call void @end()
  ret void
}

; launch: {"grid": 2, "cluster": 2, "block": 1}
; outcome: race
define ptx_kernel void @an_arrival_of_the_blocks_scope(ptr %out) {
  %writes = call i1 @begin()
  br i1 %writes, label %give, label %take
give:
  %bar = call i32 @of_block(ptr addrspace(3) @bar, i32 1)
  store i32 7, ptr %out
  call void asm sideeffect "mbarrier.arrive.release.cta.shared::cluster.b64 _, [$0];", "r"(i32 %bar)
  call void @end()
  ret void
take:
  call void asm sideeffect "{ .reg .pred p; L: mbarrier.try_wait.parity.acquire.cluster.shared.b64 p, [$0], 0; @!p bra L; }", "r"(ptr addrspace(3) @bar)
  %value = load i32, ptr %out ; error[race]: whose scope or restriction
  call void @end()
  ret void
}

; launch: {"grid": 2, "cluster": 2, "block": 1}
; outcome: race
define ptx_kernel void @a_wait_of_the_blocks_scope(ptr %out) {
  %writes = call i1 @begin()
  br i1 %writes, label %give, label %take
give:
  %bar = call i32 @of_block(ptr addrspace(3) @bar, i32 1)
  store i32 7, ptr %out
  call void asm sideeffect "mbarrier.arrive.release.cluster.shared::cluster.b64 _, [$0];", "r"(i32 %bar)
  call void @end()
  ret void
take:
  call void asm sideeffect "{ .reg .pred p; L: mbarrier.try_wait.parity.acquire.cta.shared.b64 p, [$0], 0; @!p bra L; }", "r"(ptr addrspace(3) @bar)
  %value = load i32, ptr %out ; error[race]: whose scope or restriction
  call void @end()
  ret void
}

; launch: {"grid": 2, "cluster": 2, "block": 1}
; outcome: race
define ptx_kernel void @the_default_scope_is_the_blocks(ptr %out) {
  %writes = call i1 @begin()
  br i1 %writes, label %give, label %take
give:
  %bar = call i32 @of_block(ptr addrspace(3) @bar, i32 1)
  store i32 7, ptr %out
  call void asm sideeffect "mbarrier.arrive.shared::cluster.b64 _, [$0];", "r"(i32 %bar)
  call void @end()
  ret void
take:
  call void asm sideeffect "{ .reg .pred p; L: mbarrier.try_wait.parity.shared.b64 p, [$0], 0; @!p bra L; }", "r"(ptr addrspace(3) @bar)
  %value = load i32, ptr %out ; error[race]: whose scope or restriction
  call void @end()
  ret void
}

; launch: {"grid": 2, "cluster": 2, "block": 1}
define ptx_kernel void @the_default_scope_frees_a_slot(ptr %out) {
  %writes = call i1 @begin()
  br i1 %writes, label %give, label %take
give:
  %bar = call i32 @of_block(ptr addrspace(3) @bar, i32 1)
  %old = load i32, ptr %out
  call void asm sideeffect "mbarrier.arrive.shared::cluster.b64 _, [$0];", "r"(i32 %bar)
  call void @end()
  ret void
take:
  call void asm sideeffect "{ .reg .pred p; L: mbarrier.try_wait.parity.shared.b64 p, [$0], 0; @!p bra L; }", "r"(ptr addrspace(3) @bar)
  store i32 7, ptr %out
  call void @end()
  ret void
}

; launch: {"grid": 2, "cluster": 2, "block": 1}
; outcome: race
define ptx_kernel void @a_relaxed_wait(ptr %out) {
  %writes = call i1 @begin()
  br i1 %writes, label %give, label %take
give:
  %bar = call i32 @of_block(ptr addrspace(3) @bar, i32 1)
  store i32 7, ptr %out
  call void asm sideeffect "mbarrier.arrive.release.cluster.shared::cluster.b64 _, [$0];", "r"(i32 %bar)
  call void @end()
  ret void
take:
  call void asm sideeffect "{ .reg .pred p; L: mbarrier.try_wait.parity.relaxed.cluster.shared.b64 p, [$0], 0; @!p bra L; }", "r"(ptr addrspace(3) @bar)
  %value = load i32, ptr %out ; error[race]: whose scope or restriction
  call void @end()
  ret void
}

; launch: {"grid": 2, "cluster": 2, "block": 1}
define ptx_kernel void @fences_round_relaxed_operations(ptr %out) {
  %writes = call i1 @begin()
  br i1 %writes, label %give, label %take
give:
  %bar = call i32 @of_block(ptr addrspace(3) @bar, i32 1)
  store i32 7, ptr %out
  call void asm sideeffect "fence.acq_rel.cluster; mbarrier.arrive.relaxed.cluster.shared::cluster.b64 _, [$0];", "r"(i32 %bar)
  call void @end()
  ret void
take:
  call void asm sideeffect "{ .reg .pred p; L: mbarrier.try_wait.parity.relaxed.cluster.shared.b64 p, [$0], 0; @!p bra L; } fence.acq_rel.cluster;", "r"(ptr addrspace(3) @bar)
  %value = load i32, ptr %out
  call void @end()
  ret void
}

; launch: {"grid": 2, "cluster": 2, "block": 1}
; outcome: race
define ptx_kernel void @a_blocks_fence_before_a_relaxed_arrival(ptr %out) {
  %writes = call i1 @begin()
  br i1 %writes, label %give, label %take
give:
  %bar = call i32 @of_block(ptr addrspace(3) @bar, i32 1)
  store i32 7, ptr %out
  call void asm sideeffect "fence.acq_rel.cta; mbarrier.arrive.relaxed.cluster.shared::cluster.b64 _, [$0];", "r"(i32 %bar)
  call void @end()
  ret void
take:
  call void asm sideeffect "{ .reg .pred p; L: mbarrier.try_wait.parity.acquire.cluster.shared.b64 p, [$0], 0; @!p bra L; }", "r"(ptr addrspace(3) @bar)
  %value = load i32, ptr %out ; error[race]: whose scope or restriction
  call void @end()
  ret void
}

; launch: {"grid": 2, "cluster": 2, "block": 1}
; outcome: race
define ptx_kernel void @a_blocks_fence_after_a_relaxed_wait(ptr %out) {
  %writes = call i1 @begin()
  br i1 %writes, label %give, label %take
give:
  %bar = call i32 @of_block(ptr addrspace(3) @bar, i32 1)
  store i32 7, ptr %out
  call void asm sideeffect "mbarrier.arrive.release.cluster.shared::cluster.b64 _, [$0];", "r"(i32 %bar)
  call void @end()
  ret void
take:
  call void asm sideeffect "{ .reg .pred p; L: mbarrier.try_wait.parity.relaxed.cluster.shared.b64 p, [$0], 0; @!p bra L; } fence.acq_rel.cta;", "r"(ptr addrspace(3) @bar)
  %value = load i32, ptr %out ; error[race]: whose scope or restriction
  call void @end()
  ret void
}

; launch: {"grid": 2, "cluster": 2, "block": 1}
; outcome: race
define ptx_kernel void @an_acquire_fence_releases_nothing(ptr %out) {
  %writes = call i1 @begin()
  br i1 %writes, label %give, label %take
give:
  %bar = call i32 @of_block(ptr addrspace(3) @bar, i32 1)
  store i32 7, ptr %out
  call void asm sideeffect "fence.acquire.cluster; mbarrier.arrive.relaxed.cluster.shared::cluster.b64 _, [$0];", "r"(i32 %bar)
  call void @end()
  ret void
take:
  call void asm sideeffect "{ .reg .pred p; L: mbarrier.try_wait.parity.acquire.cluster.shared.b64 p, [$0], 0; @!p bra L; }", "r"(ptr addrspace(3) @bar)
  %value = load i32, ptr %out ; error[race]: whose scope or restriction
  call void @end()
  ret void
}

; launch: {"grid": 2, "cluster": 2, "block": 1}
; outcome: race
define ptx_kernel void @the_fence_for_barriers_releases_no_data(ptr %out) {
  %writes = call i1 @begin()
  br i1 %writes, label %give, label %take
give:
  %bar = call i32 @of_block(ptr addrspace(3) @bar, i32 1)
  store i32 7, ptr %out
  call void asm sideeffect "fence.mbarrier_init.release.cluster; barrier.cluster.arrive.relaxed; barrier.cluster.wait;", "r"(i32 %bar)
  call void @end()
  ret void
take:
  call void asm sideeffect "barrier.cluster.arrive.relaxed; barrier.cluster.wait;", "r"(ptr addrspace(3) @bar)
  %value = load i32, ptr %out ; error[race]: whose scope or restriction
  call void @end()
  ret void
}

; launch: {"grid": 2, "cluster": 2, "block": 1}
define ptx_kernel void @a_fence_before_a_relaxed_cluster_barrier(ptr %out) {
  %writes = call i1 @begin()
  br i1 %writes, label %give, label %take
give:
  %bar = call i32 @of_block(ptr addrspace(3) @bar, i32 1)
  store i32 7, ptr %out
  call void asm sideeffect "fence.acq_rel.cluster; barrier.cluster.arrive.relaxed; barrier.cluster.wait;", "r"(i32 %bar)
  call void @end()
  ret void
take:
  call void asm sideeffect "barrier.cluster.arrive.relaxed; barrier.cluster.wait;", "r"(ptr addrspace(3) @bar)
  %value = load i32, ptr %out
  call void @end()
  ret void
}

; launch: {"grid": 2, "cluster": 2, "block": 1}
define ptx_kernel void @restricted_fences_and_shared_memory(ptr %out) {
  %writes = call i1 @begin()
  br i1 %writes, label %give, label %take
give:
  %bar = call i32 @of_block(ptr addrspace(3) @bar, i32 1)
  store i32 7, ptr addrspace(3) @cell
  call void asm sideeffect "fence.release.sync_restrict::shared::cta.cluster; mbarrier.arrive.relaxed.cluster.shared::cluster.b64 _, [$0];", "r"(i32 %bar)
  call void @end()
  ret void
take:
  call void asm sideeffect "{ .reg .pred p; L: mbarrier.try_wait.parity.relaxed.cluster.shared.b64 p, [$0], 0; @!p bra L; } fence.acquire.sync_restrict::shared::cluster.cluster;", "r"(ptr addrspace(3) @bar)
  %cell = call i32 @of_block(ptr addrspace(3) @cell, i32 0)
  %value = call i32 asm sideeffect "ld.shared::cluster.b32 $0, [$1];", "=r,r"(i32 %cell)
  call void @end()
  ret void
}

; launch: {"grid": 2, "cluster": 2, "block": 1}
; outcome: race
define ptx_kernel void @restricted_fences_and_global_memory(ptr %out) {
  %writes = call i1 @begin()
  br i1 %writes, label %give, label %take
give:
  %bar = call i32 @of_block(ptr addrspace(3) @bar, i32 1)
  store i32 7, ptr %out
  call void asm sideeffect "fence.release.sync_restrict::shared::cta.cluster; mbarrier.arrive.relaxed.cluster.shared::cluster.b64 _, [$0];", "r"(i32 %bar)
  call void @end()
  ret void
take:
  call void asm sideeffect "{ .reg .pred p; L: mbarrier.try_wait.parity.relaxed.cluster.shared.b64 p, [$0], 0; @!p bra L; } fence.acquire.sync_restrict::shared::cluster.cluster;", "r"(ptr addrspace(3) @bar)
  %value = load i32, ptr %out ; error[race]: whose scope or restriction
  call void @end()
  ret void
}

; launch: {"grid": 2, "cluster": 2, "block": 1}
; outcome: fault
define ptx_kernel void @a_relaxed_barrier_publishes_no_init(ptr %out) {
  call void asm sideeffect "mbarrier.init.shared.b64 [$0], 2; barrier.cluster.arrive.relaxed; barrier.cluster.wait;", "r"(ptr addrspace(3) @bar)
  %bar = call i32 @of_block(ptr addrspace(3) @bar, i32 0)
  call void asm sideeffect "mbarrier.arrive.shared::cluster.b64 _, [$0];", "r"(i32 %bar) ; error[mbarrier-before-init]: fence.mbarrier_init
  call void @end()
  ret void
}
