; One warp computes C = A times B, where A is 16 x 16 and B is 16 x 8.
target triple = "nvptx64-nvidia-cuda"

%RowOfA = type [24 x half] ; 16 numbers, and padding
@a = internal addrspace(3) global [16 x %RowOfA] undef, align 16
@b = internal addrspace(3) global [16 x [8 x half]] undef, align 16

define ptx_kernel void @main(ptr addrspace(1) %a, ptr addrspace(1) %b, ptr addrspace(1) %c) {
entry:
  ; Each lane copies a piece of A and a piece of B to shared memory.
  %lane = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %row = urem i32 %lane, 16
  %side = udiv i32 %lane, 16
  %a.column = mul i32 %side, 8
  %a.from = getelementptr [16 x half], ptr addrspace(1) %a, i32 %row, i32 %a.column
  %a.to = getelementptr %RowOfA, ptr addrspace(3) @a, i32 %row, i32 %a.column
  %a.piece = load <8 x half>, ptr addrspace(1) %a.from
  store <8 x half> %a.piece, ptr addrspace(3) %a.to, align 4 ; in words, to suit any padding
  %b.from = getelementptr <4 x half>, ptr addrspace(1) %b, i32 %lane
  %b.to = getelementptr <4 x half>, ptr addrspace(3) @b, i32 %lane
  %b.piece = load <4 x half>, ptr addrspace(1) %b.from
  store <4 x half> %b.piece, ptr addrspace(3) %b.to
  call void @llvm.nvvm.bar.warp.sync(i32 -1)

  ; Lanes 0 to 7 point at the rows of A's top left quarter. Then come
  ; the bottom left, the top right and the bottom right.
  %a.row = getelementptr %RowOfA, ptr addrspace(3) @a, i32 %row, i32 %a.column
  %a.fragment = call { i32, i32, i32, i32 } @llvm.nvvm.ldmatrix.sync.aligned.m8n8.x4.b16.p3(ptr addrspace(3) %a.row)
  %a0.bits = extractvalue { i32, i32, i32, i32 } %a.fragment, 0
  %a1.bits = extractvalue { i32, i32, i32, i32 } %a.fragment, 1
  %a2.bits = extractvalue { i32, i32, i32, i32 } %a.fragment, 2
  %a3.bits = extractvalue { i32, i32, i32, i32 } %a.fragment, 3
  %a0 = bitcast i32 %a0.bits to <2 x half>
  %a1 = bitcast i32 %a1.bits to <2 x half>
  %a2 = bitcast i32 %a2.bits to <2 x half>
  %a3 = bitcast i32 %a3.bits to <2 x half>

  ; B is two matrices, so only the addresses of lanes 0 to 15 are used.
  %b.row = getelementptr [8 x half], ptr addrspace(3) @b, i32 %row
  %b.fragment = call { i32, i32 } @llvm.nvvm.ldmatrix.sync.aligned.m8n8.x2.trans.b16.p3(ptr addrspace(3) %b.row)
  %b0.bits = extractvalue { i32, i32 } %b.fragment, 0
  %b1.bits = extractvalue { i32, i32 } %b.fragment, 1
  %b0 = bitcast i32 %b0.bits to <2 x half>
  %b1 = bitcast i32 %b1.bits to <2 x half>

  %d = call { float, float, float, float } @llvm.nvvm.mma.m16n8k16.row.col.f32.f32(<2 x half> %a0, <2 x half> %a1, <2 x half> %a2, <2 x half> %a3, <2 x half> %b0, <2 x half> %b1, float 0.0, float 0.0, float 0.0, float 0.0) convergent

  ; A lane has two neighbours in one row of C, and the two that are 8 rows below.
  %quad = udiv i32 %lane, 4
  %pair = urem i32 %lane, 4
  %c0 = getelementptr [4 x [2 x float]], ptr addrspace(1) %c, i32 %quad, i32 %pair
  %c1 = getelementptr float, ptr addrspace(1) %c0, i32 1
  %c2 = getelementptr [8 x float], ptr addrspace(1) %c0, i32 8
  %c3 = getelementptr float, ptr addrspace(1) %c2, i32 1
  %d0 = extractvalue { float, float, float, float } %d, 0
  %d1 = extractvalue { float, float, float, float } %d, 1
  %d2 = extractvalue { float, float, float, float } %d, 2
  %d3 = extractvalue { float, float, float, float } %d, 3
  store float %d0, ptr addrspace(1) %c0
  store float %d1, ptr addrspace(1) %c1
  store float %d2, ptr addrspace(1) %c2
  store float %d3, ptr addrspace(1) %c3
  ret void
}

declare i32 @llvm.nvvm.read.ptx.sreg.tid.x()
declare void @llvm.nvvm.bar.warp.sync(i32)
declare { i32, i32, i32, i32 } @llvm.nvvm.ldmatrix.sync.aligned.m8n8.x4.b16.p3(ptr addrspace(3))
declare { i32, i32 } @llvm.nvvm.ldmatrix.sync.aligned.m8n8.x2.trans.b16.p3(ptr addrspace(3))
declare { float, float, float, float } @llvm.nvvm.mma.m16n8k16.row.col.f32.f32(<2 x half>, <2 x half>, <2 x half>, <2 x half>, <2 x half>, <2 x half>, float, float, float, float)
