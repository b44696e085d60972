; What the PTX of the chosen release does, where that is not what the IR says.

@cell = internal addrspace(3) global i64 undef, align 8
@arch = private addrspace(1) constant [12 x i8] c"__CUDA_ARCH\00"
@nothing = private addrspace(1) constant [8 x i8] c"NOTHING\00"

; Gives the smallest subnormal, which no compiler can fold.
define internal float @tiny(ptr %out) {
  store volatile i32 1, ptr %out
  %tiny = load volatile float, ptr %out
  ret float %tiny
}

; llvm: 22
; launch: {"block": 1}
; out: 0
define ptx_kernel void @flushes_by_the_general_attribute(ptr %out) "denormal-fp-math"="preserve-sign,preserve-sign" {
  %tiny = call float @tiny(ptr %out)
  %sum = fadd float %tiny, %tiny
  store float %sum, ptr %out
  ret void
}

; launch: {"block": 1}
; out: 0 1
define ptx_kernel void @flushes_by_the_environment(ptr %out) denormal_fpenv(float: preservesign) {
  %tiny = call float @tiny(ptr %out)
  %product = fmul float %tiny, 3.0
  store float %product, ptr %out
  %is_zero = fcmp oeq float %tiny, 0.0
  %word = zext i1 %is_zero to i32
  %second = getelementptr i32, ptr %out, i32 1
  store i32 %word, ptr %second
  ret void
}

; llvm: 22
; launch: {"block": 1}
; out: 2
define ptx_kernel void @a_mode_that_nvptx_lacks_flushes_nothing(ptr %out) "denormal-fp-math-f32"="positive-zero,positive-zero" {
  %tiny = call float @tiny(ptr %out)
  %sum = fadd float %tiny, %tiny
  store float %sum, ptr %out
  ret void
}

; llvm: 22
; launch: {"block": 1}
; out: 0
define ptx_kernel void @one_atomic_instruction_flushes(ptr addrspace(1) %out) {
  %generic = addrspacecast ptr addrspace(1) %out to ptr
  %tiny = call float @tiny(ptr %generic)
  %old = atomicrmw fadd ptr addrspace(1) %out, float %tiny monotonic
  ret void
}

; launch: {"block": 1}
; out: 2
define ptx_kernel void @an_atomic_loop_keeps_subnormals(ptr addrspace(1) %out) {
  %generic = addrspacecast ptr addrspace(1) %out to ptr
  %tiny = call float @tiny(ptr %generic)
  %old = atomicrmw fadd ptr addrspace(1) %out, float %tiny monotonic
  ret void
}

; Gives 1 + 2^-12, whose square less 1 + 2^-11 is 2^-24 if it is fused, and else 0.
define internal float @near_one(ptr %out) {
  store volatile i32 1065355264, ptr %out
  %value = load volatile float, ptr %out
  ret float %value
}

; launch: {"block": 1}
; out: 864026624
define ptx_kernel void @contracts_by_its_flags(ptr %out) {
  %a = call float @near_one(ptr %out)
  %square = fmul contract float %a, %a
  %rest = fsub contract float %square, 0x3FF0020000000000
  store float %rest, ptr %out
  ret void
}

; launch: {"block": 1}
; out: 864026624
define ptx_kernel void @contracts_a_lane_across_a_plain_branch(ptr %out) {
  %a = call float @near_one(ptr %out)
  %both = insertelement <2 x float> zeroinitializer, float %a, i32 1
  %squares = fmul contract <2 x float> %both, %both
  br label %next
next:
  %square = extractelement <2 x float> %squares, i32 1
  %rest = fsub contract float %square, 0x3FF0020000000000
  store float %rest, ptr %out
  ret void
}

; launch: {"block": 1}
; out: 0
define ptx_kernel void @the_newest_release_ignores_unsafe_math(ptr %out) "unsafe-fp-math"="true" {
  %a = call float @near_one(ptr %out)
  %square = fmul float %a, %a
  %rest = fsub float %square, 0x3FF0020000000000
  store float %rest, ptr %out
  ret void
}

; sm: sm_80
; launch: {"block": 1}
; out: 800 0
define ptx_kernel void @reflects_the_target(ptr %out) {
  %arch = call i32 @llvm.nvvm.reflect(ptr addrspacecast (ptr addrspace(1) @arch to ptr))
  %other = call i32 @llvm.nvvm.reflect(ptr addrspacecast (ptr addrspace(1) @nothing to ptr))
  store i32 %arch, ptr %out
  %second = getelementptr i32, ptr %out, i32 1
  store i32 %other, ptr %second
  ret void
}

; launch: {"grid": 2, "block": 1}
; out: 7 1 7
define ptx_kernel void @the_newest_release_keeps_an_ordering(ptr %out) {
entry:
  %block = call i32 @llvm.nvvm.read.ptx.sreg.ctaid.x()
  %flag = getelementptr i32, ptr %out, i32 1
  switch i32 %block, label %poll [ i32 0, label %set ]
set:
  store i32 7, ptr %out
  %before = atomicrmw add ptr %flag, i32 1 release
  ret void
poll:
  %seen = atomicrmw or ptr %flag, i32 0 acquire
  %unset = icmp eq i32 %seen, 0
  br i1 %unset, label %poll, label %read
read:
  %value = load i32, ptr %out
  %copy = getelementptr i32, ptr %out, i32 2
  store i32 %value, ptr %copy
  ret void
}

; llvm: 18
; launch: {"grid": 2, "block": 1}
; outcome: race
define ptx_kernel void @an_old_release_drops_the_ordering_of_cmpxchg(ptr %out) {
entry:
  %block = call i32 @llvm.nvvm.read.ptx.sreg.ctaid.x()
  %flag = getelementptr i32, ptr %out, i32 1
  switch i32 %block, label %poll [ i32 0, label %set ]
set:
  store i32 7, ptr %out
  %before = cmpxchg ptr %flag, i32 0, i32 1 seq_cst seq_cst
  ret void
poll:
  %seen = cmpxchg ptr %flag, i32 1, i32 2 seq_cst seq_cst
  %is_set = extractvalue { i32, i1 } %seen, 1
  br i1 %is_set, label %read, label %poll
read:
  %value = load i32, ptr %out ; error[race]: nothing orders
  ret void
}

; launch: {"grid": 2, "block": 1}
; out: 4
define ptx_kernel void @the_grid_counts_clusters(ptr %out) "nvvm.blocksareclusters" "nvvm.reqntid"="1" "nvvm.cluster_dim"="2" {
  %before = atomicrmw add ptr %out, i32 1 monotonic
  ret void
}

; outcome: unsupported
define ptx_kernel void @a_name_that_only_starts_like_a_known_one(ptr %out) {
  %product = call i32 @llvm.smul.fix.sat.i32(i32 3, i32 2, i32 1) ; error[unsupported]: llvm.smul.fix.sat.i32
  ret void
}

; outcome: unsupported
define ptx_kernel void @an_integer_too_wide_to_run(ptr %out) {
  %wide = load i256, ptr %out ; error[unsupported]: i256
  ret void
}

; sm: sm_80
; outcome: unsupported
define ptx_kernel void @asm_that_the_target_lacks(ptr %out) {
  call void asm sideeffect "fence.proxy.async;", ""() ; error[unsupported]: for sm_80
  ret void
}

; sm: sm_90
; launch: {"block": 128}
; outcome: unsupported
define ptx_kernel void @asm_that_needs_the_suffix(ptr %out) {
  call void asm sideeffect "wgmma.fence.sync.aligned;", ""() ; error[unsupported]: for sm_90
  ret void
}

@tensor_address = internal addrspace(3) global i32 undef

; sm: sm_100a
; launch: {"block": 1}
; out: 65568
define ptx_kernel void @a_pointer_into_tensor_memory_has_32_bits(ptr %out) {
  store i32 65568, ptr addrspace(3) @tensor_address
  %pointer = load ptr addrspace(6), ptr addrspace(3) @tensor_address
  %bits = ptrtoint ptr addrspace(6) %pointer to i32
  store i32 %bits, ptr %out
  ret void
}
