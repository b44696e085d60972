; Names that old releases have and new ones upgrade, and inline asm as front ends write it.

@cells = internal addrspace(3) global [32 x i32] undef, align 128
@format = private addrspace(1) constant [22 x i8] c"%d %5.2f %s %llx %c%%\00"
@sixty_four = internal addrspace(1) global i32 64
@word = private addrspace(1) constant [3 x i8] c"ok\00"

define internal void @old_names(ptr %out) {
  %ring = call i32 @llvm.nvvm.atomic.load.inc.32.p0(ptr %out, i32 4)
  %second = getelementptr i32, ptr %out, i32 1
  %sum = call i32 @llvm.nvvm.atomic.add.gen.i.cta.i32.p0(ptr %second, i32 2)
  %odd = and i32 %sum, 2
  %count = call i32 @llvm.nvvm.barrier0.popc(i32 %odd)
  %source = addrspacecast ptr addrspace(1) @sixty_four to ptr
  %read = call i32 @llvm.nvvm.ldg.global.i.i32.p0(ptr %source, i32 4)
  %turned = call i32 @llvm.nvvm.rotate.b32(i32 %read, i32 27)
  %most = call i32 @llvm.nvvm.max.i(i32 %turned, i32 -1)
  %both = insertelement <2 x i32> zeroinitializer, i32 %count, i32 0
  %pair = insertelement <2 x i32> %both, i32 %most, i32 1
  %third = getelementptr i32, ptr %out, i32 2
  store <2 x i32> %pair, ptr %third
  ret void
}

; llvm: 15
; out: 2 64 16 2
define ptx_kernel void @on_15(ptr %out) {
  call void @old_names(ptr %out)
  ret void
}

; llvm: 19
; out: 2 64 16 2
define ptx_kernel void @on_19(ptr %out) {
  call void @old_names(ptr %out)
  ret void
}

; out: 2 64 16 2
define ptx_kernel void @on_23(ptr %out) {
  call void @old_names(ptr %out)
  ret void
}

; launch: {"block": 1}
; out: 55 -3 7 1
define ptx_kernel void @a_block_of_scalar_asm(ptr %out) {
  %generic = addrspacecast ptr addrspace(3) @cells to ptr
  %short = call i32 asm "{ .reg .u64 wide; cvta.to.shared.u64 wide, $1; cvt.u32.u64 $0, wide; }", "=r,l"(ptr %generic)
  call void asm sideeffect "{\0A\09.reg .s32 %t<3>;\0A\09.reg .pred %p; // a comment\0A\09mov.s32 %t0, 0; mov.s32 %t1, 10;\0A$$L__${:uid}:\0A\09add.s32 %t0, %t0, %t1;\0A\09sub.s32 %t1, %t1, 1;\0A\09setp.gt.s32 %p, %t1, 0;\0A\09@%p bra.uni $$L__${:uid};\0A\09selp.s32 %t2, 9, -3, %p;\0A\09st.shared.v2.s32 [$0+8], {%t0, %t2};\0A}", "r,~{memory}"(i32 %short)
  %got = call { i32, i32 } asm sideeffect "ld.shared.v2.b32 {$0, $1}, [ $2 + 8 ];", "=r,=r,r"(i32 %short)
  store { i32, i32 } %got, ptr %out
  %kept = call i32 asm "@!$2 mov.u32 $0, 99;", "=r,0,b"(i32 7, i1 true)
  %elected = call i32 asm sideeffect "{ .reg .pred p; elect.sync _|p, 1; selp.b32 $0, 1, 0, p; }", "=r"()
  call void asm sideeffect "st.global.v2.b32 [$0 + 8], { $1, $2 };", "l,r,r"(ptr %out, i32 %kept, i32 %elected)
  ret void
}

; out: 255 255 255 255 255 255 255 255 -256
define ptx_kernel void @the_active_lanes_of_a_branch(ptr %out) {
  %lane = call i32 @llvm.nvvm.read.ptx.sreg.laneid()
  %to = getelementptr i32, ptr %out, i32 %lane
  %low = icmp ult i32 %lane, 8
  br i1 %low, label %these, label %those
these:
  %few = call i32 @llvm.nvvm.activemask()
  store i32 %few, ptr %to
  ret void
those:
  %many = call i32 asm sideeffect "activemask.b32 $0;", "=r"()
  store i32 %many, ptr %to
  ret void
}

; launch: {"block": 1}
; printed: -7  1.50 ok 1000000ff A%
define ptx_kernel void @prints(ptr %out) {
  %arguments = alloca { i32, double, ptr, i64, i32 }
  store { i32, double, ptr, i64, i32 } { i32 -7, double 1.5, ptr addrspacecast (ptr addrspace(1) @word to ptr), i64 4294967551, i32 65 }, ptr %arguments
  %count = call i32 @vprintf(ptr addrspacecast (ptr addrspace(1) @format to ptr), ptr %arguments)
  ret void
}

declare i32 @vprintf(ptr, ptr)

; launch: {"block": 1}
; out: 15361 16257 -2 1065353216
define ptx_kernel void @narrow_floats_round_to_even(ptr %out) {
  %half = fadd half 1.0, 0xH1001
  store half %half, ptr %out
  %brain = fptrunc float 0x3FF0100020000000 to bfloat
  %second = getelementptr i32, ptr %out, i32 1
  store bfloat %brain, ptr %second
  %even = call half @llvm.roundeven.f16(half -2.5)
  %whole = fptosi half %even to i32
  %third = getelementptr i32, ptr %out, i32 2
  store i32 %whole, ptr %third
  %tie = fadd bfloat 1.0, 0xR3B80
  %wide = fpext bfloat %tie to float
  %fourth = getelementptr i32, ptr %out, i32 3
  store float %wide, ptr %fourth
  ret void
}

; launch: {"block": 1}
; out: 1006632960 65535 1 5 1 7
define ptx_kernel void @comparisons_as_cudas_headers_write_them(ptr %out) {
  %all = call { i32, i32, i32, i32, i32 } asm "{ .reg .pred p, q; set.gt.f16x2.f16x2 $0, $5, $6; set.le.u32.f16x2 $1, $5, $6; setp.lt.f16x2 p|q, $6, $5; selp.u32 $2, 1, 0, q; slct.u32.f32 $3, 4, 5, 0fBF800000; testp.normal.f32 p, 0f00000000; selp.u32 $4, 1, 0, p; }", "=r,=r,=r,=r,=r,r,r"(<2 x half> <half 1.0, half 3.0>, <2 x half> <half 2.0, half 2.0>)
  store { i32, i32, i32, i32, i32 } %all, ptr %out
  call void asm sideeffect "{ .reg .u32 at, word; mov.u32 at, %reserved_smem_offset_1; st.shared.u32 [at], 7; ld.shared.u32 word, [at]; st.u32 [$0+20], word; }", "l"(ptr %out)
  ret void
}
