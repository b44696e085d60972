; Broken rules, and what the simulator does not know.

@cells = internal addrspace(3) global [32 x i32] undef, align 128
@bar = internal addrspace(3) global i64 undef, align 8
@dynamic = external addrspace(3) global [0 x i8], align 16
@table = internal addrspace(4) constant [2 x i32] [i32 1, i32 2]

; outcome: fault
define ptx_kernel void @past_a_buffer(ptr %out) {
  %to = getelementptr i32, ptr %out, i32 64
  store i32 1, ptr %to ; error[out-of-bounds]: byte 256 is outside `out`, which has 256 bytes
  ret void
}

; outcome: fault
define ptx_kernel void @before_a_shared_variable(ptr %out) {
  %from = getelementptr i32, ptr addrspace(3) @cells, i32 -1
  %value = load i32, ptr addrspace(3) %from ; error[out-of-bounds]: byte -4 is outside `@cells`
  ret void
}

; outcome: fault
define ptx_kernel void @no_dynamic_shared_memory(ptr %out) {
  %value = load i32, ptr addrspace(3) @dynamic ; error[out-of-bounds]: `shared_bytes`
  ret void
}

; outcome: fault
define ptx_kernel void @null(ptr %out) {
  %value = load i32, ptr null ; error[out-of-bounds]: null pointer
  ret void
}

; outcome: fault
define ptx_kernel void @misaligned_vector(ptr %out) {
  %from = getelementptr i32, ptr %out, i32 1
  %value = load <4 x i32>, ptr %from, align 16 ; error[misaligned]: 16-byte aligned
  ret void
}

; outcome: fault
define ptx_kernel void @writes_a_constant(ptr %out) {
  store i32 1, ptr addrspacecast (ptr addrspace(4) @table to ptr) ; error[read-only]: is constant
  ret void
}

; outcome: fault
define ptx_kernel void @before_init(ptr %out) {
  %state = call i64 @llvm.nvvm.mbarrier.arrive.shared(ptr addrspace(3) @bar) ; error[mbarrier-before-init]: before `mbarrier.init`
  ret void
}

; launch: {"block": 1}
; outcome: fault
define ptx_kernel void @an_arrival_too_many(ptr %out) {
  call void @llvm.nvvm.mbarrier.init.shared(ptr addrspace(3) @bar, i32 2)
  call void asm sideeffect "mbarrier.arrive.shared.b64 _, [$0], 3;", "r"(ptr addrspace(3) @bar) ; error[arrival-too-many]: gets 3 more
  ret void
}

; launch: {"grid": 2, "cluster": 2, "block": 1}
; outcome: fault
define ptx_kernel void @exits_under_its_peer(ptr %out) {
  %rank = call i32 @llvm.nvvm.read.ptx.sreg.cluster.ctarank()
  %peer = xor i32 %rank, 1
  store i32 %rank, ptr addrspace(3) @cells
  call void @llvm.nvvm.barrier.cluster.arrive()
  call void @llvm.nvvm.barrier.cluster.wait()
  %theirs = call ptr addrspace(7) @llvm.nvvm.mapa.shared.cluster(ptr addrspace(3) @cells, i32 %peer)
  %value = load i32, ptr addrspace(7) %theirs ; error[peer-exited]: shared memory
  ret void
}

; outcome: fault
define ptx_kernel void @a_map_of_zeros(ptr %out) {
  call void asm sideeffect "cp.async.bulk.prefetch.tensor.1d.L2.global.tile [$0, {0}];", "l"(ptr %out) ; error[tensor-map]: holds no tensor map
  ret void
}

; launch: {"block": 1}
; outcome: fault
define ptx_kernel void @a_map_that_the_kernel_left_half_made(ptr %out) {
  call void asm sideeffect "tensormap.replace.tile.global_dim.global.b1024.b32 [$0], 0, 64;", "l"(ptr %out)
  call void asm sideeffect "cp.async.bulk.prefetch.tensor.1d.L2.global.tile [$0, {0}];", "l"(ptr %out) ; error[tensor-map]: element_strides[0] is 0
  ret void
}

; outcome: fault
define ptx_kernel void @unreachable(ptr %out) {
  unreachable ; error[unreachable]: unreachable
}

; launch: {"block": 1}
; outcome: limit
define ptx_kernel void @recurses(ptr %out) {
  call void @again()
  ret void
}

define internal void @again() {
  call void @again() ; error[limit]: deep
  ret void
}

; outcome: unsupported
define ptx_kernel void @a_texture(ptr %out) {
  %width = call i32 asm "txq.width.b32 $0, [$1];", "=r,l"(i64 0) ; error[unsupported]: `txq.width.b32`
  ret void
}

; outcome: unsupported
define ptx_kernel void @a_modifier_that_nobody_knows(ptr %out) {
  %sum = call i32 asm "add.wide.s32 $0, 1, 2;", "=r"() ; error[unsupported]: `add.wide.s32`
  ret void
}

; outcome: unsupported
define ptx_kernel void @a_library_function(ptr %out) {
  %value = call float @__nv_j0f(float 1.0) ; error[unsupported]: `__nv_j0f`
  ret void
}

declare float @__nv_j0f(float)

define ptx_kernel void @an_unknown_instruction_that_no_thread_reaches(ptr %out) {
  call void asm sideeffect "@$0 brkpt;", "b"(i1 false)
  ret void
}

@threadIdx = extern_weak addrspace(1) global { i8 }

; outcome: unsupported
define ptx_kernel void @a_weak_variable_has_an_address_and_no_bytes(ptr %out) {
  store ptr addrspace(1) @threadIdx, ptr %out
  %byte = load i8, ptr addrspace(1) @threadIdx ; error[unsupported]: only declares
  ret void
}
