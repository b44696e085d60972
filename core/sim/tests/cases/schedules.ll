; Mistakes that only some schedules show, and that every run must find.

@cells = internal addrspace(3) global [64 x i32] undef, align 128
@full = internal addrspace(3) global i64 undef, align 8
@empty = internal addrspace(3) global i64 undef, align 8

define internal void @wait(ptr addrspace(3) %barrier, i32 %parity) {
  call void asm sideeffect "{ .reg .pred p; L: mbarrier.try_wait.parity.shared.b64 p, [$0], $1; @!p bra L; }", "r,r"(ptr addrspace(3) %barrier, i32 %parity)
  ret void
}

; Thread 0 fills twice, and in between waits for `%freeing` arrivals. Returns the thread's number.
define internal i32 @produce(i32 %freeing) {
  %tid = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %first = icmp eq i32 %tid, 0
  call void asm sideeffect "@$0 mbarrier.init.shared.b64 [$1], 1; @$0 mbarrier.init.shared.b64 [$2], $3; bar.sync 0;", "b,r,r,r"(i1 %first, ptr addrspace(3) @full, ptr addrspace(3) @empty, i32 %freeing)
  br i1 %first, label %fill, label %return
fill:
  %one = call i64 @llvm.nvvm.mbarrier.arrive.shared(ptr addrspace(3) @full)
  call void @wait(ptr addrspace(3) @empty, i32 0)
  %two = call i64 @llvm.nvvm.mbarrier.arrive.shared(ptr addrspace(3) @full)
  br label %return
return:
  ret i32 %tid
}

; launch: {"block": 96}
; outcome: race
; otherwise: hang[hang]
define ptx_kernel void @one_consumer_frees_the_slot_for_all(ptr %out) {
  %tid = call i32 @produce(i32 1)
  %consumes = icmp uge i32 %tid, 32
  br i1 %consumes, label %consume, label %exit
consume:
  call void @wait(ptr addrspace(3) @full, i32 0) ; error[phase-overrun]: can run a whole phase past
  %frees = icmp eq i32 %tid, 95
  call void asm sideeffect "@$0 mbarrier.arrive.shared.b64 _, [$1];", "b,r"(i1 %frees, ptr addrspace(3) @empty)
  ret void
exit:
  ret void
}

; launch: {"block": 96}
define ptx_kernel void @it_frees_the_slot_after_a_barrier(ptr %out) {
  %tid = call i32 @produce(i32 1)
  %consumes = icmp uge i32 %tid, 32
  br i1 %consumes, label %consume, label %exit
consume:
  call void @wait(ptr addrspace(3) @full, i32 0)
  %frees = icmp eq i32 %tid, 95
  call void asm sideeffect "bar.sync 1, 64; @$0 mbarrier.arrive.shared.b64 _, [$1];", "b,r"(i1 %frees, ptr addrspace(3) @empty)
  call void @wait(ptr addrspace(3) @full, i32 1)
  ret void
exit:
  ret void
}

; launch: {"block": 96}
define ptx_kernel void @a_lane_frees_the_slot_for_its_warp(ptr %out) {
  %tid = call i32 @produce(i32 2)
  %consumes = icmp uge i32 %tid, 32
  br i1 %consumes, label %consume, label %exit
consume:
  call void @wait(ptr addrspace(3) @full, i32 0)
  call void asm sideeffect "{ .reg .pred p; elect.sync _|p, -1; @p mbarrier.arrive.shared.b64 _, [$0]; }", "r"(ptr addrspace(3) @empty)
  call void @wait(ptr addrspace(3) @full, i32 1)
  ret void
exit:
  ret void
}

; launch: {"block": 64}
; outcome: race
define ptx_kernel void @a_warp_arrives_twice(ptr %out) {
  %tid = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %waits = icmp ult i32 %tid, 32
  br i1 %waits, label %consume, label %produce
consume:
  call void asm sideeffect "bar.sync 1, 64; bar.sync 1, 64;", ""()
  ret void
produce:
  call void asm sideeffect "bar.arrive 1, 64;", ""()
  call void asm sideeffect "bar.arrive 1, 64;", ""() ; error[barrier-arrived-twice]: can arrive twice in one phase
  ret void
}

; launch: {"block": 128}
; outcome: race
define ptx_kernel void @two_pairs_of_warps_share_a_barrier(ptr %out) {
  call void asm sideeffect "bar.sync 1, 64;", ""() ; error[barrier-shared]: a phase that is for other warps
  ret void
}

; launch: {"block": 128}
define ptx_kernel void @two_pairs_of_warps_take_turns_at_a_barrier(ptr %out) {
  %tid = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %first = icmp ult i32 %tid, 64
  call void asm sideeffect "@$0 bar.sync 1, 64; bar.sync 0; @!$0 bar.sync 1, 64;", "b"(i1 %first)
  ret void
}

; launch: {"block": 64}
define ptx_kernel void @two_named_barriers_keep_warps_in_step(ptr %out) {
  %tid = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %waits = icmp ult i32 %tid, 32
  br i1 %waits, label %consume, label %produce
consume:
  call void asm sideeffect "bar.sync 1, 64; bar.arrive 2, 64; bar.sync 1, 64; bar.arrive 2, 64;", ""()
  ret void
produce:
  call void asm sideeffect "bar.arrive 1, 64; bar.sync 2, 64; bar.arrive 1, 64; bar.sync 2, 64;", ""()
  ret void
}

define internal ptr addrspace(3) @cell(i32 %flip) {
  %tid = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %at = xor i32 %tid, %flip
  %cell = getelementptr i32, ptr addrspace(3) @cells, i32 %at
  ret ptr addrspace(3) %cell
}

define ptx_kernel void @lanes_exchange_through_volatile(ptr %out) {
  %mine = call ptr addrspace(3) @cell(i32 0)
  %theirs = call ptr addrspace(3) @cell(i32 1)
  store volatile i32 5, ptr addrspace(3) %mine
  %value = load volatile i32, ptr addrspace(3) %theirs ; warning[volatile-exchange]: nothing between them
  ret void
}

define ptx_kernel void @lanes_exchange_through_volatile_asm(ptr %out) {
  %mine = call ptr addrspace(3) @cell(i32 0)
  %theirs = call ptr addrspace(3) @cell(i32 16)
  %value = call i32 asm sideeffect "st.volatile.shared.b32 [$1], 5; ld.volatile.shared.b32 $0, [$2];", "=r,r,r"(ptr addrspace(3) %mine, ptr addrspace(3) %theirs) ; warning[volatile-exchange]: nothing between them
  ret void
}

define ptx_kernel void @lanes_exchange_in_a_function(ptr %out) {
  %mine = call ptr addrspace(3) @cell(i32 0)
  %theirs = call ptr addrspace(3) @cell(i32 1)
  %value = call i32 @swap(ptr addrspace(3) %mine, ptr addrspace(3) %theirs)
  ret void
}

define internal i32 @swap(ptr addrspace(3) %mine, ptr addrspace(3) %theirs) {
  store volatile i32 5, ptr addrspace(3) %mine
  %value = load volatile i32, ptr addrspace(3) %theirs ; warning[volatile-exchange]: nothing between them
  ret i32 %value
}

define internal i32 @fetch(ptr %flag) {
  %value = load volatile i32, ptr %flag
  ret i32 %value
}

define internal i32 @peek(ptr addrspace(3) %cell) {
  %value = load volatile i32, ptr addrspace(3) %cell
  ret i32 %value
}

define ptx_kernel void @lanes_exchange_through_a_call_that_polls_nothing(ptr %out) {
  %mine = call ptr addrspace(3) @cell(i32 0)
  %theirs = call ptr addrspace(3) @cell(i32 1)
  store volatile i32 5, ptr addrspace(3) %mine ; warning[volatile-exchange]: nothing between them
  %value = call i32 @peek(ptr addrspace(3) %theirs)
  ret void
}

; launch: {"block": 2}
; out: 1
define ptx_kernel void @a_flag_that_is_polled_through_a_call(ptr %out) {
entry:
  %tid = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  switch i32 %tid, label %poll [ i32 1, label %set ]
set:
  store volatile i32 1, ptr %out
  ret void
poll:
  %flag = call i32 @fetch(ptr %out)
  switch i32 %flag, label %exit [ i32 0, label %poll ]
exit:
  ret void
}

; out: 5
define ptx_kernel void @a_warp_barrier_between_the_steps(ptr %out) {
  %mine = call ptr addrspace(3) @cell(i32 0)
  %theirs = call ptr addrspace(3) @cell(i32 1)
  store volatile i32 5, ptr addrspace(3) %mine
  call void @llvm.nvvm.bar.warp.sync(i32 -1)
  %value = load volatile i32, ptr addrspace(3) %theirs
  store i32 %value, ptr %out
  ret void
}

; launch: {"block": 64}
; out: 1 7 7
define ptx_kernel void @a_volatile_flag_that_is_polled(ptr %out) {
entry:
  %tid = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %data = getelementptr i32, ptr %out, i32 1
  switch i32 %tid, label %exit [ i32 0, label %poll i32 32, label %set ]
set:
  store volatile i32 7, ptr %data
  call void @llvm.nvvm.membar.gl()
  store volatile i32 1, ptr %out
  ret void
poll:
  %flag = load volatile i32, ptr %out
  %unset = icmp eq i32 %flag, 0
  br i1 %unset, label %poll, label %read
read:
  %value = load volatile i32, ptr %data
  %copy = getelementptr i32, ptr %out, i32 2
  store i32 %value, ptr %copy
  ret void
exit:
  ret void
}
