;;; same to 15-23
define ptx_kernel void @k(ptr %in, ptr %out) {
  %a = load i32, ptr %in
  %n = call i32 asm "mov.u32 ⟦%0⇒$0⟧, ⟦%%⇒%⟧«ntid.x¦laneid»;", "=r"()
  %v = call i32 asm "«sub.s32¦mul.hi.u32» ⟦%0, %2, %1⇒$0, $2, $1⟧⟦⇒;⟧", "=r,r,r"(i32 %a, i32 %n)
  store i32 %v, ptr %out
  ret void
}
;;; same to 15-23 kept
; A register of its own, two ways to count, and a register that would become an operand.
define i32 @f(i32 %a) {
  %v = call i32 asm "«{ .reg .b32 %0; mov.b32 %0, $1; add.s32 $0, %0, 1; }¦add.s32 $0, %1, 1;¦{ .reg .b32 %%0; mov.b32 %%0, %1; add.s32 %0, %%0, 1; }»", "=r,r"(i32 %a)
  ret i32 %v
}
;;; same to 15-23 kept
; The instruction goes on in the next asm.
define void @f(ptr %p) {
  call void asm sideeffect "st.u32 [$0]«x§,¦»", "l,~{memory}"(ptr %p)
  call void asm sideeffect "«x§¦,» 7;", "~{memory}"()
  ret void
}
;;; same to 15-23
define ptx_kernel void @k(ptr %in, ptr %out) {
  call void asm sideeffect "⟦⇒{ ⟧.reg .pred «p§p¦p<2>»; setp.ne.u32 «p§p¦p1», $1, 0; @«p§p¦p1» st.u32 [$0], 7;⟦⇒ }⟧", "l,r,~{memory}"(ptr %in, i32 1)
  call void asm sideeffect "⟦⇒{ ⟧.reg .pred «p§p¦p<2>»; setp.ne.u32 «p§p¦p1», $1, 0; @«p§p¦p1» st.u32 [$0], 7;⟦⇒ }⟧", "l,r,~{memory}"(ptr %out, i32 0)
  ret void
}
;;; same to 23 sm_90a kept
; Braces round the second declaration would bind the last asm to the first.
define ptx_kernel void @k(ptr addrspace(1) %in, ptr addrspace(1) %out) {
  call void asm sideeffect ".reg .pred p; setp.ne.u32 p, $0, 0;", "r"(i32 1)
  call void asm sideeffect "@p st.global.u32 [$0], 7;", "l,~{memory}"(ptr addrspace(1) %in)
  call void asm sideeffect ".reg .pred p; setp.ne.u32 p, $0, 0;", "r"(i32 0)
  call void asm sideeffect "@p st.global.u32 [$0], 7;", "l,~{memory}"(ptr addrspace(1) %out)
  ret void
}
;;; same to 15-23 kept
define void @f(ptr %p) {
  call void asm sideeffect "«x§again:¦.reg .b32 t<4>; mov.b32 t2, 1;¦.reg .b32 a, %b; mov.b32 %b, 1;¦.reg .v2 .b32 v; mov.b32 v.x, 1;»", ""()
  call void asm sideeffect "«x§again:¦.reg .b32 t<4>; mov.b32 t2, 1;¦.reg .b32 a, %b; mov.b32 %b, 1;¦.reg .v2 .b32 v; mov.b32 v.x, 1;»", ""()
  call void asm sideeffect "«x§bra again;¦{ .reg .b32 t1; st.u32 [$0], t2; }¦st.u32 [$0], %b; { .reg .b32 %b; }¦st.u32 [$0], v.x;»", "l,~{memory}"(ptr %p)
  ret void
}
;;; same to 15-23 kept
; The second declares the register again, and reads what the first left in it.
define void @f(ptr %p) {
  call void asm sideeffect ".reg .b32 t; mov.b32 t, 1;", ""()
  call void asm sideeffect ".reg .b32 t; «¦add.s32 t, t, 1; ¦@$1 mov.b32 t, 2; »st.u32 [$0], t;", "l,b,~{memory}"(ptr %p, i1 false)
  ret void
}
;;; same to 15-23 {"block": 32}
define ptx_kernel void @k(ptr %in, ptr %out) {
  %a = load i32, ptr %in
  %v = call i32 asm «¦sideeffect» "shfl.sync.bfly.b32 $0, $1, 1, 31, -1;", "=r,r"(i32 %a)
  call void asm «¦sideeffect» "«fence.acq_rel.gpu¦bar.sync 0»;", ""()
  store i32 %v, ptr %out
  ret void
}
;;; same to 15-23 kept
; LLVM deletes these, so the fix would add an access.
define void @f(ptr %p) {
  «call void asm sideeffect "st.u32 [$0], 1;", "l"(ptr %p) nounwind willreturn readnone¦%v = call i32 asm "atom.acquire.gpu.add.u32 $0, [$1], 1;", "=r,l"(ptr %p)»
  ret void
}
;;; same to 15-23 kept
; Where it branches, the second asm reads what the first one left.
define ptx_kernel void @k(ptr %in, ptr %out) {
  call void asm sideeffect ".reg .u32 t; mov.u32 t, 5;", ""()
  call void asm sideeffect ".reg .u32 t; .reg .pred p; setp.eq.u32 p, $1, 0; @p bra SKIP; mov.u32 t, 9; SKIP: st.u32 [$0], t;", "l,r,~{memory}"(ptr %out, i32 0)
  ret void
}
