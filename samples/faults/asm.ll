;;; 22 sm_80 fixed
define i32 @f(i32 %a) {
  %r = call i32 asm "add.s32 %0, %1, 1;", "=r,r"(i32 %a) ; error[asm-text] `$0`
  ret i32 %r
}
;;; 22 sm_80 fixed
define i32 @f() {
  %r = call i32 asm "mov.u32 $0, %%laneid;", "=r"() ; error[asm-text] `%%`
  ret i32 %r
}
;;; 22 sm_80
define i32 @f(i32 %a) {
  %r = call i32 asm "add.s32 $0, $1, $2;", "=r,r"(i32 %a) ; error[asm-text] `$2`
  ret i32 %r
}
;;; 22 sm_80 fixed
define i32 @f(i32 %a) {
  %r = call i32 asm "add.s32 $0, $1, 1", "=r,r"(i32 %a) ; error[asm-text] `;`
  ret i32 %r
}
;;; 22 sm_80 fixed
define i32 @f(i32 %a) {
  %r = call i32 asm "add.s32 $0, $1, 1;", "=r,w"(i32 %a) ; error[asm-constraint] `w`
  ret i32 %r
}
;;; 22 sm_80
define i32 @f(i32 %a) {
  %r = call i32 asm "add.s32 $0, $1, 1;", "=r,l"(i32 %a) ; error[asm-constraint] 32 bits
  ret i32 %r
}
;;; 22 sm_80
define i32 @f(i32 %a) {
  %r = call i32 asm "add.s32 $0, $0, 1;", "+r"(i32 %a) ; error[asm-constraint] `+r`
  ret i32 %r
}
;;; 22 sm_80
define i32 @f(i64 %a) {
  %r = call i32 asm "mov.b64 {$0, $1}, $2;", "=r,=r,l"(i64 %a) ; error[asm-constraint] 2 output
  ret i32 %r
}
;;; 22 sm_80
define i32 @f(i64 %a) {
  %r = call i32 asm "add.s32 $0, $1, 1;", "=r,r"(i64 %a) ; warning[asm-constraint] lost
  ret i32 %r
}
;;; 22 sm_80
define void @f(i32 %n) {
  call void asm sideeffect "cp.async.wait_group $0;", "n,~{memory}"(i32 %n) ; error[not-constant]
  ret void
}
;;; 22 sm_80
define void @f() {
  call void asm sideeffect "wgmma.fence.sync.aligned;", "~{memory}"() convergent ; error[sm-too-old] sm_90a
  ret void
}
;;; 22 sm_90
define void @f() {
  call void asm sideeffect "wgmma.commit_group.sync.aligned;", "~{memory}"() convergent ; error[sm-suffix]
  ret void
}
;;; 22 sm_80 fixed
define i32 @f(i32 %a) {
  %r = call i32 asm sideeffect "shfl.sync.bfly.b32 $0, $1, 1, 31, -1;", "=r,r"(i32 %a) ; warning[asm-effects] convergent
  ret i32 %r
}
;;; 22 sm_80 fixed
define void @f() {
  call void asm sideeffect "fence.acq_rel.gpu;", ""() ; warning[asm-effects] memory
  ret void
}
;;; 22 sm_80 fixed
define void @f(i32 %a) {
  call void asm sideeffect "again: bra again;", ""()
  call void asm sideeffect "again: bra again;", ""() ; error[asm-text] twice
  ret void
}
;;; 22 sm_80
define void @f(i32 %a) {
  call void asm sideeffect "@$0 trap;", "r"(i32 %a) ; error[asm-constraint] predicate
  ret void
}
;;; 22 sm_80
define void @f(i32 %a) {
  call void asm sideeffect "st.global.b32 [$0], $0;", "r,~{memory}"(i32 %a) ; error[asm-constraint] this address has 64
  ret void
}
;;; 22 sm_80
define void @f(i32 %a) {
  call void asm sideeffect "st.shared.v4.b32 [$0], {$0, $0};", "r,~{memory}"(i32 %a) ; error[operand] 4 registers
  ret void
}
;;; 22 sm_90a
define void @f(i32 %bar, i32 %parity) {
  call void asm sideeffect "{\0A.reg .pred p;\0Await_${:uid}:\0Ambarrier.try_wait.parity.shared::cta.b64 p, [$0], $1;\0A@!p bra wait_${:uid};\0A}", "r,r,~{memory}"(i32 %bar, i32 %parity)
  ret void
}
;;; 22 sm_80
define float @f(ptr addrspace(1) %p, i1 %go) {
  %r = call float asm sideeffect "mov.u32 $0, 0; // none\0A@$2 ld.global.b32 { $0 }, [ $1 + 0 ];", "=r,l,b"(ptr addrspace(1) %p, i1 %go)
  ret float %r
}
;;; 22 sm_80
define i32 @f(ptr %p) {
  %r = call i32 asm "{ .reg .u64 t; cvta.to.shared.u64 t, $1; cvt.u32.u64 $0, t; }", "=r,l"(ptr %p)
  ret i32 %r
}
;;; 21 sm_80
define void @f(i32 %a) {
  call void asm sideeffect "st.shared::cluster.u32 [$0], 1;", "r,~{memory}"(i32 %a) ; error[sm-too-old] sm_90
  call void asm sideeffect "cp.async.wait_group $0;", "r,~{memory}"(i32 %a) ; error[not-constant] `n`
  %r = call i32 asm sideeffect "shfl.down.b32 $0, $1, 1, 31;", "=r,r"(i32 %a) convergent ; error[sm-too-new] shfl.sync
  ret void
}
;;; 21 sm_80 fixed
define i32 @f(ptr %p) {
  call void asm "st.global.u32 [$0], 1;", "l"(ptr %p) nounwind willreturn memory(none) ; warning[asm-effects] delete
  %t = call i32 asm "mov.u32 $0, %clock;", "=r"() nounwind memory(none) ; warning[asm-effects] merge
  ret i32 %t
}
;;; 20 sm_80 fixed
define i32 @f(ptr addrspace(1) %p) {
  %r = call i32 asm sideeffect "{\0A\09.reg .pred p;\0A\09setp.ne.b64 p, $1, 0;\0A\09@p ld.global.cg.L1::evict_last.b32 { $0 }, [ $1 + 0 ];\0A}", "=r,l,~{memory}"(ptr addrspace(1) %p) ; error[modifier] together with
  ret i32 %r
}
;;; 22 sm_80 fixed
define float @f(float %a) {
  %r = call float asm "fma.f32 $0, $1, $1, $1;", "=f,f"(float %a) ; error[modifier] lacks its rounding
  %s = call float asm "ex2.aprox.f32 $0, $1;", "=f,f"(float %r) ; error[modifier] Write `ex2.approx.f32`
  %t = call float asm "squrt.rn.f32 $0, $1;", "=f,f"(float %s) ; error[unknown-instruction] Write `sqrt.rn.f32`
  %u = call float asm "neg.f32 $0, $1, $1;", "=f,f"(float %t) ; error[operand] takes 2 operands, not 3
  %v = call float asm "abs.f32 $0 $1;", "=f,f"(float %u) ; error[asm-text] `,` is missing after `$0`
  ret float %v
}
;;; 22 sm_90a fixed
define void @f(i32 %to, ptr addrspace(1) %from) {
  call void asm sideeffect "cp.async.cg.shared.global [$0], [$1], $2;", "r,l,n,~{memory}"(i32 %to, ptr addrspace(1) %from, i32 8) ; error[operand] a constant: 16
  call void asm sideeffect "cp.async.ca.shared.global [$0], [$1], $2;", "r,l,n,~{memory}"(i32 %to, ptr addrspace(1) %from, i32 8)
  ret void
}
;;; 22 sm_90a
define void @f(i32 %a) {
  call void asm sideeffect "stmatrix.sync.aligned.m8n8.x$1.shared.b16 [$0], {$0, $0};", "r,n,~{memory}"(i32 %a, i32 2) convergent
  call void asm sideeffect "stmatrix.sync.aligned.m8n8.x$1.shared.b16 [$0], {$0, $0};", "r,n,~{memory}"(i32 %a, i32 4) convergent ; error[operand] 4 registers
  call void asm sideeffect "{ .reg .b64 t; mov.b32 t, $0; }", "r"(i32 %a) ; error[type] `t`
  ret void
}
;;; 20 sm_80
define float @f(float %a) {
  %r = call float asm "add.s32 $0, $1, 1;", "=f,f"(float %a) ; error[asm-constraint] its constraint is `f`
  ret float %r
}
;;; 21 sm_80
define float @f(float %a) {
  %r = call float asm "add.s32 $0, $1, 1;", "=f,f"(float %a)
  %s = call float asm "sin.approx.approx.f32 $0, $1;", "=f,f"(float %r) ; warning[modifier] ptxas ignores it
  ret float %s
}
