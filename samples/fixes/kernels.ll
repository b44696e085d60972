;;; same to 21-23 in-memory {"block": 32}
define void @k(ptr %in, ptr %out) {
  store i32 7, ptr %out
  ret void
}
!nvvm.annotations = !{!0, !1}
!0 = !{ptr @k, !"kernel", i32 1}
!1 = !{ptr @k, «!"maxntidx", i32 64¦!"maxntidx", i32 32, !"maxntidz", i32 2¦!"reqntidx", i32 32¦!"maxnreg", i32 40»}
;;; same to 15-23 kept
; No release makes a kernel of it.
define «k§spir_kernel¦amdgpu_kernel¦» void @k() «k§¦¦"nvvm.kernel"» {
  ret void
}
;;; same to 21-23 in-memory kept
define ptx_kernel void @k() {
  ret void
}
!nvvm.annotations = !{!0, !1}
!0 = !{ptr @k, !"maxnreg", i32 40}
!1 = !{ptr @k, !"maxnreg", i32 64}
;;; 21-23 to «c§15-20¦20 sm_90» {"grid": 2, "block": 32}
define ptx_kernel void @k(ptr %in, ptr %out) «"nvvm.maxntid"="128"¦» #0 {
  store i32 7, ptr %out
  ret void
}
attributes #0 = { "nvvm.maxntid"="«64¦32,2¦32, 2, 3»" «c§«"nvvm.minctasm"="2"¦"nvvm.maxnreg"="40"»¦«"nvvm.cluster_dim"="2"¦"nvvm.maxclusterrank"="4"»» }
;;; 21-23 to 15-20 kept
; The first is eight, and the second has one too many.
define ptx_kernel void @k() "nvvm.maxntid"="«010¦1,2,3,4»" {
  ret void
}
;;; «f§22-23¦same¦same» to «f§20¦20¦22-23» sm_90 {"args": [{"tensor_map": {"buffer": "in", "type": "u32", "dims": [64], "box": [16]}}, {"buffer": "out"}]}
define ptx_kernel void @k(ptr byval([128 x i8]) align 64 «f§"nvvm.grid_constant"¦¦⟦⇒"nvvm.grid_constant"⟧» %map, ptr %out) {
  call void asm sideeffect "prefetch.tensormap [$0];", "l"(ptr %map)
  %v = load i32, ptr %out
  store i32 7, ptr %out
  ret void
}
«f§¦⟦⇒!nvvm.annotations = !{!0}
!0 = !{ptr @k, !"grid_constant", !{i32 1}}⟧¦»
;;; same to 22-23 sm_90 {"args": [{"tensor_map": {"buffer": "in", "type": "u32", "dims": [64], "box": [16]}}, {"buffer": "out"}]}
define ptx_kernel void @k(ptr byval([128 x i8]) align 64 ⟦⇒"nvvm.grid_constant"⟧ %map, ptr %out) {
  call void @llvm.nvvm.prefetch.tensormap.p0(ptr %map)
  store i32 7, ptr %out
  ret void
}
declare void @llvm.nvvm.prefetch.tensormap.p0(ptr)
;;; same to 20-23 sm_90a kept
; The kernel writes to its copy of the map, which a grid constant forbids.
define ptx_kernel void @k(ptr byval([128 x i8]) align 64 %map, i1 %again) {
entry:
  br label %loop
loop:
  %at = phi ptr [ null, %entry ], [ %next, %loop ]
  «store i8 0, ptr %at¦call void asm sideeffect "tensormap.replace.tile.rank.b1024.b32 [$0], 1;", "l,~{memory}"(ptr %map)»
  %next = getelementptr i8, ptr %map, i32 1
  call void asm sideeffect "prefetch.tensormap [$0];", "l"(ptr %map)
  br i1 %again, label %loop, label %done
done:
  ret void
}
