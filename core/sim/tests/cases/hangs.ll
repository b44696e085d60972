; Waits that never end, and waits that only look so.

@bar = internal addrspace(3) global i64 undef, align 8
@flag = internal addrspace(3) global i32 undef, align 4

define internal i32 @start(i32 %count) {
  %tid = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %first = icmp eq i32 %tid, 0
  call void asm sideeffect "@$0 mbarrier.init.shared::cta.b64 [$1], $2;", "b,r,r"(i1 %first, ptr addrspace(3) @bar, i32 %count)
  call void @llvm.nvvm.barrier0()
  ret i32 %tid
}

define internal i1 @over() {
  %over = call i1 @llvm.nvvm.mbarrier.try.wait.parity.scope.cta.space.cta(ptr addrspace(3) @bar, i32 0)
  ret i1 %over
}

; outcome: hang
define ptx_kernel void @polls_in_asm(ptr %out) {
  %tid = call i32 @start(i32 33)
  call void asm sideeffect "mbarrier.arrive.shared::cta.b64 _, [$0];", "r"(ptr addrspace(3) @bar)
  call void asm sideeffect "{\0A.reg .pred P1;\0ALAB_WAIT:\0Ambarrier.try_wait.parity.shared::cta.b64 P1, [$0], $1, 0x989680;\0A@P1 bra DONE;\0Abra LAB_WAIT;\0ADONE:\0A}", "r,r"(ptr addrspace(3) @bar, i32 0) ; error[hang]: expects 33 arrivals; 32 came
  ret void
}

; outcome: hang
define ptx_kernel void @backs_off_and_counts_for_nothing(ptr %out) {
entry:
  %tid = call i32 @start(i32 1)
  br label %poll
poll:
  %pause = phi i32 [ 8, %entry ], [ %capped, %again ]
  %rounds = phi i64 [ 0, %entry ], [ %more, %again ]
  %over = call i1 @over() ; error[hang]: expects 1 arrival; 0 came
  br i1 %over, label %done, label %again
again:
  call void @llvm.nvvm.nanosleep(i32 %pause)
  %doubled = shl i32 %pause, 1
  %capped = call i32 @llvm.umin.i32(i32 %doubled, i32 1024)
  %more = add i64 %rounds, 1
  br label %poll
done:
  store i64 %rounds, ptr %out
  ret void
}

; outcome: hang
define ptx_kernel void @counts_on_its_stack_for_nothing(ptr %out) {
entry:
  %rounds = alloca i32
  %result = alloca i8
  store i32 0, ptr %rounds
  %tid = call i32 @start(i32 1)
  br label %poll
poll:
  %old = load i32, ptr %rounds
  %new = add i32 %old, 1
  store i32 %new, ptr %rounds
  %over = call i1 @over() ; error[hang]: expects 1 arrival; 0 came
  store i1 %over, ptr %result
  %kept = load i1, ptr %result
  br i1 %kept, label %done, label %poll
done:
  %total = load i32, ptr %rounds
  store i32 %total, ptr %out
  ret void
}

; launch: {"block": 1}
; out: 1000
define ptx_kernel void @gives_up_after_a_count(ptr %out) {
entry:
  %tid = call i32 @start(i32 1)
  call void asm sideeffect "mbarrier.arrive.expect_tx.shared::cta.b64 _, [$0], 2048;", "r"(ptr addrspace(3) @bar)
  br label %poll
poll:
  %rounds = phi i32 [ 0, %entry ], [ %more, %poll ]
  %over = call i1 @over() ; warning[gave-up]: expects 2,048 bytes; 0 arrived, and nothing is in flight
  %more = add i32 %rounds, 1
  %tired = icmp eq i32 %more, 1000
  %leaves = or i1 %over, %tired
  br i1 %leaves, label %done, label %poll
done:
  store i32 %more, ptr %out
  ret void
}

; launch: {"block": 1}
; out: 700
define ptx_kernel void @gives_up_after_a_count_on_its_stack(ptr %out) {
entry:
  %rounds = alloca i32
  store i32 0, ptr %rounds
  %tid = call i32 @start(i32 1)
  br label %poll
poll:
  %old = load i32, ptr %rounds
  %new = add i32 %old, 1
  store i32 %new, ptr %rounds
  %over = call i1 @over() ; warning[gave-up]: expects 1 arrival; 0 came
  br i1 %over, label %done, label %test
test:
  %total = load i32, ptr %rounds
  %tired = icmp eq i32 %total, 700
  br i1 %tired, label %done, label %poll
done:
  store i32 %new, ptr %out
  ret void
}

define ptx_kernel void @gives_up_after_a_count_in_asm(ptr %out) {
  %tid = call i32 @start(i32 1)
  call void asm sideeffect "{ .reg .pred p, q; .reg .u32 n; mov.u32 n, 0; L: mbarrier.test_wait.parity.shared.b64 p, [$0], 0; add.u32 n, n, 1; setp.lt.and.u32 q, n, 500, !p; @q bra L; }", "r"(ptr addrspace(3) @bar) ; warning[gave-up]: expects 1 arrival
  ret void
}

define ptx_kernel void @gives_up_after_a_second(ptr %out) {
entry:
  %tid = call i32 @start(i32 1)
  %begin = call i64 @llvm.nvvm.read.ptx.sreg.globaltimer()
  br label %poll
poll:
  %over = call i1 @over() ; warning[gave-up]: expects 1 arrival
  %now = call i64 @llvm.nvvm.read.ptx.sreg.globaltimer()
  %spent = sub i64 %now, %begin
  %late = icmp ugt i64 %spent, 1000000000
  %leaves = or i1 %over, %late
  br i1 %leaves, label %done, label %poll
done:
  ret void
}

; launch: {"block": 1}
; out: 0 1
define ptx_kernel void @tests_once_before_it_arrives(ptr %out) {
  %tid = call i32 @start(i32 1)
  %before = call i1 @over()
  %state = call i64 @llvm.nvvm.mbarrier.arrive.shared(ptr addrspace(3) @bar)
  %after = call i1 @over()
  store i1 %before, ptr %out
  %second = getelementptr i32, ptr %out, i32 1
  store i1 %after, ptr %second
  ret void
}

; launch: {"block": 64}
define ptx_kernel void @waits_for_a_slow_warp(ptr %out) {
entry:
  %tid = call i32 @start(i32 1)
  %works = icmp eq i32 %tid, 32
  br i1 %works, label %work, label %poll
work:
  %i = phi i32 [ 0, %entry ], [ %next, %work ]
  %next = add i32 %i, 1
  %busy = icmp ult i32 %next, 100000
  br i1 %busy, label %work, label %arrive
arrive:
  %state = call i64 @llvm.nvvm.mbarrier.arrive.shared(ptr addrspace(3) @bar)
  br label %poll
poll:
  %over = call i1 @over()
  br i1 %over, label %done, label %poll
done:
  ret void
}

; outcome: hang
define ptx_kernel void @spins_on_a_flag(ptr %out) {
entry:
  br label %spin
spin:
  %flag = load volatile i32, ptr %out ; error[hang]: byte 0 of `out` to change
  %set = icmp ne i32 %flag, 0
  br i1 %set, label %done, label %spin
done:
  ret void
}

; launch: {"block": 64}
; outcome: hang
define ptx_kernel void @two_warps_at_two_barriers(ptr %out) {
  %tid = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %warp = lshr i32 %tid, 5
  call void asm sideeffect "bar.sync $0, 64;", "r"(i32 %warp) ; error[hang]: expects 2 warps; 1 came
  ret void
}

; outcome: hang
define ptx_kernel void @half_a_warp_shuffles(ptr %out) {
  %tid = call i32 @start(i32 1)
  %low = icmp ult i32 %tid, 16
  br i1 %low, label %shuffle, label %meet
shuffle:
  %value = call i32 @llvm.nvvm.shfl.sync.idx.i32(i32 -1, i32 %tid, i32 0, i32 31) ; error[hang]: never came
  br label %meet
meet:
  call void @llvm.nvvm.barrier0() ; error[hang]: never came
  ret void
}

; launch: {"grid": 3, "block": 1}
; out: 3
define ptx_kernel void @blocks_wait_for_each_other(ptr %out) {
entry:
  %old = atomicrmw add ptr %out, i32 1 acq_rel
  br label %spin
spin:
  %count = load atomic i32, ptr %out acquire, align 4
  %all = icmp eq i32 %count, 3
  br i1 %all, label %done, label %spin
done:
  ret void
}

; launch: {"block": 1}
; outcome: limit
define ptx_kernel void @computes_for_too_long(ptr %out) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %next = add i64 %i, 1
  %more = icmp ne i64 %next, 0
  br i1 %more, label %loop, label %done ; error[limit]: 3,000,000 steps
done:
  ret void
}

; outcome: hang
define ptx_kernel void @sleeps_longer_as_time_passes(ptr %out) {
entry:
  %tid = call i32 @start(i32 1)
  %begin = call i64 @llvm.nvvm.read.ptx.sreg.globaltimer()
  br label %poll
poll:
  %over = call i1 @over() ; error[hang]: expects 1 arrival; 0 came
  br i1 %over, label %done, label %again
again:
  %now = call i64 @llvm.nvvm.read.ptx.sreg.globaltimer()
  %spent = sub i64 %now, %begin
  %long = icmp sgt i64 %spent, 40000
  br i1 %long, label %sleep, label %poll
sleep:
  call void @llvm.nvvm.nanosleep(i32 1000000)
  br label %poll
done:
  ret void
}

; launch: {"block": 1}
; out: 20
define ptx_kernel void @gives_up_after_a_day_twenty_times(ptr %out) {
entry:
  %tid = call i32 @start(i32 1)
  br label %attempt
attempt:
  %attempts = phi i32 [ 0, %entry ], [ %more, %tired ]
  %begin = call i64 @llvm.nvvm.read.ptx.sreg.globaltimer()
  br label %poll
poll:
  %over = call i1 @over() ; warning[gave-up]: expects 1 arrival
  %now = call i64 @llvm.nvvm.read.ptx.sreg.globaltimer()
  %spent = sub i64 %now, %begin
  %late = icmp sgt i64 %spent, 86400000000000
  %leaves = or i1 %over, %late
  br i1 %leaves, label %tired, label %poll
tired:
  %more = add i32 %attempts, 1
  %last = icmp eq i32 %more, 20
  br i1 %last, label %done, label %attempt
done:
  store i32 %more, ptr %out
  ret void
}
