; Accesses that nothing orders, each beside a kernel that orders them.

@cells = internal addrspace(3) global [64 x i32] undef, align 128
@bar = internal addrspace(3) global i64 undef, align 8

define internal ptr addrspace(3) @cell(i32 %flip) {
  %tid = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %at = xor i32 %tid, %flip
  %cell = getelementptr i32, ptr addrspace(3) @cells, i32 %at
  ret ptr addrspace(3) %cell
}

define internal void @give(ptr %out, i32 %value) {
  %tid = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %to = getelementptr i32, ptr %out, i32 %tid
  store i32 %value, ptr %to
  ret void
}

define internal void @fill() {
  %tid = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %value = add i32 %tid, 100
  %mine = call ptr addrspace(3) @cell(i32 0)
  store i32 %value, ptr addrspace(3) %mine
  ret void
}

define internal void @wait(i32 %parity) {
  call void asm sideeffect "{ .reg .pred p; L: mbarrier.try_wait.parity.shared.b64 p, [$0], $1; @!p bra L; }", "r,r"(ptr addrspace(3) @bar, i32 %parity)
  ret void
}

; outcome: race
define ptx_kernel void @lanes_with_no_barrier(ptr %out) {
  call void @fill()
  %theirs = call ptr addrspace(3) @cell(i32 1)
  %value = load i32, ptr addrspace(3) %theirs ; error[race]: nothing orders
  ret void
}

; out: 101 100 103
define ptx_kernel void @lanes_with_a_warp_barrier(ptr %out) {
  call void @fill()
  call void @llvm.nvvm.bar.warp.sync(i32 -1)
  %theirs = call ptr addrspace(3) @cell(i32 1)
  %value = load i32, ptr addrspace(3) %theirs
  call void @give(ptr %out, i32 %value)
  ret void
}

; launch: {"block": 64}
; outcome: race
define ptx_kernel void @warps_with_a_warp_barrier(ptr %out) {
  call void @fill()
  call void @llvm.nvvm.bar.warp.sync(i32 -1)
  %theirs = call ptr addrspace(3) @cell(i32 32)
  %value = load i32, ptr addrspace(3) %theirs ; error[race]: nothing orders
  ret void
}

; launch: {"block": 64}
; out: 132 133
define ptx_kernel void @warps_with_a_named_barrier(ptr %out) {
  %tid = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %reads = icmp ult i32 %tid, 32
  br i1 %reads, label %consumer, label %producer
producer:
  call void @fill()
  call void @llvm.nvvm.barrier.cta.arrive.aligned.count(i32 1, i32 64)
  ret void
consumer:
  call void @llvm.nvvm.barrier.cta.sync.aligned.count(i32 1, i32 64)
  %theirs = call ptr addrspace(3) @cell(i32 32)
  %value = load i32, ptr addrspace(3) %theirs
  call void @give(ptr %out, i32 %value)
  ret void
}

; launch: {"grid": 2, "block": 1}
; outcome: race
define ptx_kernel void @blocks_add_with_no_atomic(ptr %out) {
  %old = load i32, ptr %out ; error[race]: of block
  %new = add i32 %old, 1
  store i32 %new, ptr %out ; error[race]: of block
  ret void
}

; launch: {"grid": 2, "block": 1}
; outcome: race
define ptx_kernel void @blocks_add_with_a_blocks_scope(ptr %out) {
  %old = atomicrmw add ptr %out, i32 1 syncscope("block") monotonic ; error[race]: scope
  ret void
}

; launch: {"grid": 2, "block": 1}
; out: 1 42 42
define ptx_kernel void @message_with_release_and_acquire(ptr %flag) {
  %data = getelementptr i32, ptr %flag, i32 1
  %block = call i32 @llvm.nvvm.read.ptx.sreg.ctaid.x()
  %sends = icmp eq i32 %block, 1
  br i1 %sends, label %send, label %spin
send:
  store i32 42, ptr %data
  store atomic i32 1, ptr %flag syncscope("device") release, align 4
  ret void
spin:
  %seen = load atomic i32, ptr %flag syncscope("device") acquire, align 4
  %set = icmp ne i32 %seen, 0
  br i1 %set, label %receive, label %spin
receive:
  %value = load i32, ptr %data
  %copy = getelementptr i32, ptr %flag, i32 2
  store i32 %value, ptr %copy
  ret void
}

; launch: {"grid": 2, "block": 1}
; outcome: race
define ptx_kernel void @message_with_relaxed_atomics(ptr %flag) {
  %data = getelementptr i32, ptr %flag, i32 1
  %block = call i32 @llvm.nvvm.read.ptx.sreg.ctaid.x()
  %sends = icmp eq i32 %block, 1
  br i1 %sends, label %send, label %spin
send:
  store i32 42, ptr %data
  store atomic i32 1, ptr %flag monotonic, align 4
  ret void
spin:
  %seen = load atomic i32, ptr %flag monotonic, align 4
  %set = icmp ne i32 %seen, 0
  br i1 %set, label %receive, label %spin
receive:
  %value = load i32, ptr %data ; error[race]: release
  ret void
}

; launch: {"grid": 4, "block": 1}
; out: 0 4
define ptx_kernel void @lock_with_fences(ptr %lock) {
entry:
  br label %spin
spin:
  %tried = cmpxchg ptr %lock, i32 0, i32 1 monotonic monotonic
  %won = extractvalue { i32, i1 } %tried, 1
  br i1 %won, label %inside, label %spin
inside:
  call void @llvm.nvvm.membar.gl()
  %data = getelementptr i32, ptr %lock, i32 1
  %old = load i32, ptr %data
  %new = add i32 %old, 1
  store i32 %new, ptr %data
  fence seq_cst
  %was = atomicrmw xchg ptr %lock, i32 0 monotonic
  ret void
}

; launch: {"buffers": {"out": {"type": "i32", "count": 64, "fill": {"start": 5}}}}
; out: 6 5 8 7
define ptx_kernel void @small_copies_in_groups(ptr addrspace(1) %out) {
  %tid = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %home = getelementptr i32, ptr addrspace(1) %out, i32 %tid
  %mine = call ptr addrspace(3) @cell(i32 0)
  %later = call ptr addrspace(3) @cell(i32 32)
  %further = getelementptr i32, ptr addrspace(1) %home, i32 32
  call void @llvm.nvvm.cp.async.ca.shared.global.4(ptr addrspace(3) %mine, ptr addrspace(1) %home)
  call void @llvm.nvvm.cp.async.commit.group()
  call void @llvm.nvvm.cp.async.ca.shared.global.4(ptr addrspace(3) %later, ptr addrspace(1) %further)
  call void @llvm.nvvm.cp.async.commit.group()
  call void @llvm.nvvm.cp.async.wait.group(i32 1)
  call void @llvm.nvvm.barrier0()
  %theirs = call ptr addrspace(3) @cell(i32 1)
  %value = load i32, ptr addrspace(3) %theirs
  store i32 %value, ptr addrspace(1) %home
  call void @llvm.nvvm.cp.async.wait.all()
  ret void
}

; outcome: race
define ptx_kernel void @small_copy_in_a_group_that_may_be_pending(ptr addrspace(1) %out) {
  %mine = call ptr addrspace(3) @cell(i32 0)
  call void @llvm.nvvm.cp.async.ca.shared.global.4(ptr addrspace(3) %mine, ptr addrspace(1) %out)
  call void @llvm.nvvm.cp.async.commit.group()
  call void @llvm.nvvm.cp.async.wait.group(i32 1)
  %value = load i32, ptr addrspace(3) %mine ; error[used-before-complete]: cp.async.wait_group
  ret void
}

; launch: {"buffers": {"out": {"type": "i32", "count": 64, "fill": {"start": 5}}}}
; out: 6 5 8 7
define ptx_kernel void @small_copies_on_an_mbarrier(ptr addrspace(1) %out) {
  %tid = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %first = icmp eq i32 %tid, 0
  call void asm sideeffect "@$0 mbarrier.init.shared.b64 [$1], 32;", "b,r"(i1 %first, ptr addrspace(3) @bar)
  call void @llvm.nvvm.barrier0()
  %home = getelementptr i32, ptr addrspace(1) %out, i32 %tid
  %mine = call ptr addrspace(3) @cell(i32 0)
  call void @llvm.nvvm.cp.async.ca.shared.global.4(ptr addrspace(3) %mine, ptr addrspace(1) %home)
  call void @llvm.nvvm.cp.async.mbarrier.arrive.noinc.shared(ptr addrspace(3) @bar)
  call void @wait(i32 0)
  %theirs = call ptr addrspace(3) @cell(i32 1)
  %value = load i32, ptr addrspace(3) %theirs
  store i32 %value, ptr addrspace(1) %home
  ret void
}

; out: 100 101
define ptx_kernel void @one_fence_after_the_barrier(ptr addrspace(1) %out) {
  call void @fill()
  call void @llvm.nvvm.barrier0()
  %elected = call { i32, i1 } @llvm.nvvm.elect.sync(i32 -1)
  %issues = extractvalue { i32, i1 } %elected, 1
  call void asm sideeffect "@$0 fence.proxy.async; @$0 cp.async.bulk.global.shared::cta.bulk_group [$1], [$2], 128; cp.async.bulk.commit_group; cp.async.bulk.wait_group 0;", "b,l,r"(i1 %issues, ptr addrspace(1) %out, ptr addrspace(3) @cells)
  ret void
}

; outcome: race
define ptx_kernel void @fence_before_the_writes(ptr addrspace(1) %out) {
  call void @llvm.nvvm.fence.proxy.async()
  call void @fill()
  call void @llvm.nvvm.barrier0()
  %elected = call { i32, i1 } @llvm.nvvm.elect.sync(i32 -1)
  %issues = extractvalue { i32, i1 } %elected, 1
  call void asm sideeffect "@$0 cp.async.bulk.global.shared::cta.bulk_group [$1], [$2], 128; cp.async.bulk.commit_group; cp.async.bulk.wait_group 0;", "b,l,r"(i1 %issues, ptr addrspace(1) %out, ptr addrspace(3) @cells) ; error[missing-proxy-fence]: no proxy fence
  ret void
}

; launch: {"block": 1}
; outcome: race
define ptx_kernel void @reads_back_after_waiting_only_for_the_read(ptr addrspace(1) %out) {
  call void @fill()
  call void asm sideeffect "fence.proxy.async; cp.async.bulk.global.shared::cta.bulk_group [$0], [$1], 16; cp.async.bulk.commit_group; cp.async.bulk.wait_group.read 0;", "l,r"(ptr addrspace(1) %out, ptr addrspace(3) @cells)
  %value = load i32, ptr addrspace(1) %out ; error[used-before-complete]: without `.read`
  ret void
}

; launch: {"block": 64}
; outcome: race
define ptx_kernel void @relaxed_arrival_hands_nothing_over(ptr %out) {
  %tid = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %first = icmp eq i32 %tid, 0
  call void asm sideeffect "@$0 mbarrier.init.shared.b64 [$1], 64;", "b,r"(i1 %first, ptr addrspace(3) @bar)
  call void @llvm.nvvm.barrier0()
  call void @fill()
  call void asm sideeffect "mbarrier.arrive.relaxed.cta.shared.b64 _, [$0];", "r"(ptr addrspace(3) @bar)
  call void @wait(i32 0)
  %theirs = call ptr addrspace(3) @cell(i32 32)
  %value = load i32, ptr addrspace(3) %theirs ; error[race]: relaxed arrival
  ret void
}

; launch: {"grid": 2, "cluster": 2, "block": 1}
; out: 11 10
define ptx_kernel void @remote_store_and_remote_arrival(ptr %out) {
  %rank = call i32 @llvm.nvvm.read.ptx.sreg.cluster.ctarank()
  %peer = xor i32 %rank, 1
  %value = add i32 %rank, 10
  call void @llvm.nvvm.mbarrier.init.shared(ptr addrspace(3) @bar, i32 1)
  call void asm sideeffect "fence.mbarrier_init.release.cluster; barrier.cluster.arrive.relaxed.aligned; barrier.cluster.wait.aligned;", ""()
  call void asm sideeffect "{ .reg .b32 a; mapa.shared::cluster.u32 a, $0, $2; st.shared::cluster.u32 [a], $3; mapa.shared::cluster.u32 a, $1, $2; mbarrier.arrive.release.cluster.shared::cluster.b64 _, [a]; }", "r,r,r,r"(ptr addrspace(3) @cells, ptr addrspace(3) @bar, i32 %peer, i32 %value)
  call void asm sideeffect "{ .reg .pred p; L: mbarrier.try_wait.parity.acquire.cluster.shared.b64 p, [$0], 0; @!p bra L; }", "r"(ptr addrspace(3) @bar)
  %got = load i32, ptr addrspace(3) @cells
  %to = getelementptr i32, ptr %out, i32 %rank
  store i32 %got, ptr %to
  ret void
}

; outcome: race
define ptx_kernel void @a_shuffle_orders_no_write_of_its_lanes(ptr %out) {
  call void @fill()
  %any = call i32 @llvm.nvvm.shfl.sync.idx.i32(i32 -1, i32 0, i32 0, i32 31)
  %theirs = call ptr addrspace(3) @cell(i32 1)
  %value = load i32, ptr addrspace(3) %theirs ; error[race]: a shuffle
  ret void
}

; launch: {"block": 64}
; out: 132 133
define ptx_kernel void @one_lane_waits_and_tells_its_warp(ptr %out) {
  %tid = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %first = icmp eq i32 %tid, 0
  call void asm sideeffect "@$0 mbarrier.init.shared.b64 [$1], 32;", "b,r"(i1 %first, ptr addrspace(3) @bar)
  call void @llvm.nvvm.barrier0()
  switch i32 %tid, label %others [ i32 0, label %wait ]
others:
  %reads = icmp ult i32 %tid, 32
  br i1 %reads, label %read, label %write
write:
  call void @fill()
  %state = call i64 @llvm.nvvm.mbarrier.arrive.shared(ptr addrspace(3) @bar)
  ret void
wait:
  call void @wait(i32 0)
  br label %read
read:
  %told = call i32 @llvm.nvvm.shfl.sync.idx.i32(i32 -1, i32 1, i32 0, i32 31)
  %theirs = call ptr addrspace(3) @cell(i32 32)
  %value = load i32, ptr addrspace(3) %theirs
  call void @give(ptr %out, i32 %value)
  ret void
}

; launch: {"grid": 4, "block": 1}
; out: 0
define ptx_kernel void @the_last_block_resets_the_counter(ptr %out) {
entry:
  call void @llvm.nvvm.membar.gl()
  %ticket = atomicrmw add ptr %out, i32 1 monotonic
  switch i32 %ticket, label %exit [ i32 3, label %reset ]
reset:
  store i32 0, ptr %out
  ret void
exit:
  ret void
}

; launch: {"grid": 4, "block": 1}
; outcome: race
define ptx_kernel void @a_block_that_need_not_be_last_reads_the_sum(ptr %out) {
entry:
  %before = atomicrmw add ptr %out, i32 1 monotonic
  %block = call i32 @llvm.nvvm.read.ptx.sreg.ctaid.x()
  switch i32 %block, label %exit [ i32 3, label %read ]
read:
  %sum = load i32, ptr %out ; error[race]: nothing orders
  ret void
exit:
  ret void
}
