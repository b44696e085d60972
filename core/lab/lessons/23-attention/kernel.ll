; Attention over 64 keys of 16 numbers. A block has two warps, and a warp has 16 queries.
target triple = "nvptx64-nvidia-cuda"

; A lane has 8 elements of a 16 x 16 tile. Counted from its first, they are in
; rows 0, 0, 8, 8, 0, 0, 8, 8 and columns 0, 1, 0, 1, 8, 9, 8, 9.
%Tile = type [16 x [24 x half]] ; with padding
@q = internal addrspace(3) global [2 x %Tile] undef, align 16
@kv = internal addrspace(3) global [2 x %Tile] undef, align 16

define ptx_kernel void @main(ptr addrspace(1) %queries, ptr addrspace(1) %keys, ptr addrspace(1) %values, ptr addrspace(1) %out) {
entry:
  %tid = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %block = call i32 @llvm.nvvm.read.ptx.sreg.ctaid.x()
  %warp = udiv i32 %tid, 32
  %lane = urem i32 %tid, 32
  %quad = udiv i32 %lane, 4
  %pair = urem i32 %lane, 4
  %column = mul i32 %pair, 2
  %block.first = mul i32 %block, 2
  %own = add i32 %block.first, %warp ; which tile of queries
  ; The 16 bytes of a tile that this lane copies, and points ldmatrix at.
  %piece.row = urem i32 %lane, 16
  %piece.side = udiv i32 %lane, 16
  %piece.column = mul i32 %piece.side, 8
  %q.at = getelementptr %Tile, ptr addrspace(3) @q, i32 %warp, i32 %piece.row, i32 %piece.column
  %k.at = getelementptr %Tile, ptr addrspace(3) @kv, i32 0, i32 %piece.row, i32 %piece.column
  %v.at = getelementptr %Tile, ptr addrspace(3) %k.at, i32 1
  %q.from = getelementptr [16 x [16 x half]], ptr addrspace(1) %queries, i32 %own, i32 %piece.row, i32 %piece.column
  %q.piece = load <8 x half>, ptr addrspace(1) %q.from
  store <8 x half> %q.piece, ptr addrspace(3) %q.at
  call void @llvm.nvvm.bar.warp.sync(i32 -1)
  %q.registers = call { i32, i32, i32, i32 } @llvm.nvvm.ldmatrix.sync.aligned.m8n8.x4.b16.p3(ptr addrspace(3) %q.at)
  %q = call <8 x half> @halves({ i32, i32, i32, i32 } %q.registers)
  ; Warp 0 fetches the keys for both, and warp 1 the values.
  %fetches.keys = icmp eq i32 %warp, 0
  %source = select i1 %fetches.keys, ptr addrspace(1) %keys, ptr addrspace(1) %values
  %to = getelementptr %Tile, ptr addrspace(3) %k.at, i32 %warp
  br label %loop
loop:
  %tile = phi i32 [ 0, %entry ], [ %next, %loop ]
  %max.old = phi <8 x float> [ splat (float 0xFFF0000000000000), %entry ], [ %max, %loop ] ; from minus infinity
  %total.old = phi <8 x float> [ zeroinitializer, %entry ], [ %total, %loop ]
  %o.old = phi <8 x float> [ zeroinitializer, %entry ], [ %o, %loop ]
  %from = getelementptr [16 x [16 x half]], ptr addrspace(1) %source, i32 %tile, i32 %piece.row, i32 %piece.column
  %piece = load <8 x half>, ptr addrspace(1) %from
  store <8 x half> %piece, ptr addrspace(3) %to
  call void @llvm.nvvm.barrier.cta.sync.aligned.all(i32 0)
  %k.registers = call { i32, i32, i32, i32 } @llvm.nvvm.ldmatrix.sync.aligned.m8n8.x4.b16.p3(ptr addrspace(3) %k.at)
  %v.registers = call { i32, i32, i32, i32 } @llvm.nvvm.ldmatrix.sync.aligned.m8n8.x4.trans.b16.p3(ptr addrspace(3) %v.at)
  call void @llvm.nvvm.barrier.cta.sync.aligned.all(i32 0) ; both have read the tiles
  %k = call <8 x half> @halves({ i32, i32, i32, i32 } %k.registers)
  %v = call <8 x half> @halves({ i32, i32, i32, i32 } %v.registers)

  ; The scores. To transpose K, two of its quarters change places.
  %k.transposed = shufflevector <8 x half> %k, <8 x half> poison, <8 x i32> <i32 0, i32 1, i32 4, i32 5, i32 2, i32 3, i32 6, i32 7>
  %products = call <8 x float> @multiply(<8 x half> %q, <8 x half> %k.transposed, <8 x float> zeroinitializer)
  %s = fmul <8 x float> %products, splat (float 0x3FD7154760000000) ; log2(e) / sqrt(16)

  ; The weights, relative to the largest score so far.
  %max.tile = call <8 x float> @row_max(<8 x float> %s)
  %max = call <8 x float> @llvm.maxnum.v8f32(<8 x float> %max.old, <8 x float> %max.tile)
  %below = fsub <8 x float> %s, %max
  %weights = call <8 x float> @llvm.exp2.v8f32(<8 x float> %below)
  %p = fptrunc <8 x float> %weights to <8 x half>

  ; What was summed under the old maximum shrinks to suit the new one.
  %drop = fsub <8 x float> %max.old, %max
  %shrink = call <8 x float> @llvm.exp2.v8f32(<8 x float> %drop)
  %o.kept = fmul <8 x float> %o.old, %shrink
  %total.kept = fmul <8 x float> %total.old, %shrink
  %o = call <8 x float> @multiply(<8 x half> %p, <8 x half> %v, <8 x float> %o.kept)
  %total = call <8 x float> @multiply(<8 x half> %p, <8 x half> splat (half 1.0), <8 x float> %total.kept)
  %next = add i32 %tile, 1
  %more = icmp ult i32 %next, 4
  br i1 %more, label %loop, label %done
done:
  %result = fdiv <8 x float> %o, %total
  %first = getelementptr [16 x [16 x float]], ptr addrspace(1) %out, i32 %own, i32 %quad, i32 %column
  call void @store_pair(ptr addrspace(1) %first, i32 0, i32 0, <8 x float> %result, i32 0)
  call void @store_pair(ptr addrspace(1) %first, i32 8, i32 0, <8 x float> %result, i32 1)
  call void @store_pair(ptr addrspace(1) %first, i32 0, i32 8, <8 x float> %result, i32 2)
  call void @store_pair(ptr addrspace(1) %first, i32 8, i32 8, <8 x float> %result, i32 3)
  ret void
}

; Gives each element the largest of its row: first within the lane, then within the quad.
define internal <8 x float> @row_max(<8 x float> %s) alwaysinline convergent {
  %uppers = shufflevector <8 x float> %s, <8 x float> poison, <4 x i32> <i32 0, i32 1, i32 4, i32 5>
  %lowers = shufflevector <8 x float> %s, <8 x float> poison, <4 x i32> <i32 2, i32 3, i32 6, i32 7>
  %upper = call float @quad_max(<4 x float> %uppers)
  %lower = call float @quad_max(<4 x float> %lowers)
  %one = insertelement <2 x float> poison, float %upper, i32 0
  %both = insertelement <2 x float> %one, float %lower, i32 1
  %each = shufflevector <2 x float> %both, <2 x float> poison, <8 x i32> <i32 0, i32 0, i32 1, i32 1, i32 0, i32 0, i32 1, i32 1>
  ret <8 x float> %each
}

define internal float @quad_max(<4 x float> %numbers) alwaysinline convergent {
  %of.lane = call float @llvm.vector.reduce.fmax.v4f32(<4 x float> %numbers)
  %neighbour = call float @llvm.nvvm.shfl.sync.bfly.f32(i32 -1, float %of.lane, i32 1, i32 31)
  %of.two = call float @llvm.maxnum.f32(float %of.lane, float %neighbour)
  %others = call float @llvm.nvvm.shfl.sync.bfly.f32(i32 -1, float %of.two, i32 2, i32 31)
  %of.quad = call float @llvm.maxnum.f32(float %of.two, float %others)
  ret float %of.quad
}

; A times B plus C, all 16 x 16: an mma for the left 8 columns, and one for the right.
define internal <8 x float> @multiply(<8 x half> %a, <8 x half> %b, <8 x float> %c) alwaysinline convergent {
  %b.left = shufflevector <8 x half> %b, <8 x half> poison, <4 x i32> <i32 0, i32 1, i32 2, i32 3>
  %b.right = shufflevector <8 x half> %b, <8 x half> poison, <4 x i32> <i32 4, i32 5, i32 6, i32 7>
  %c.left = shufflevector <8 x float> %c, <8 x float> poison, <4 x i32> <i32 0, i32 1, i32 2, i32 3>
  %c.right = shufflevector <8 x float> %c, <8 x float> poison, <4 x i32> <i32 4, i32 5, i32 6, i32 7>
  %left = call <4 x float> @mma(<8 x half> %a, <4 x half> %b.left, <4 x float> %c.left)
  %right = call <4 x float> @mma(<8 x half> %a, <4 x half> %b.right, <4 x float> %c.right)
  %d = shufflevector <4 x float> %left, <4 x float> %right, <8 x i32> <i32 0, i32 1, i32 2, i32 3, i32 4, i32 5, i32 6, i32 7>
  ret <8 x float> %d
}

; The rest only moves values between vectors and single registers.
define internal <4 x float> @mma(<8 x half> %a, <4 x half> %b, <4 x float> %c) alwaysinline convergent {
  %a0 = shufflevector <8 x half> %a, <8 x half> poison, <2 x i32> <i32 0, i32 1>
  %a1 = shufflevector <8 x half> %a, <8 x half> poison, <2 x i32> <i32 2, i32 3>
  %a2 = shufflevector <8 x half> %a, <8 x half> poison, <2 x i32> <i32 4, i32 5>
  %a3 = shufflevector <8 x half> %a, <8 x half> poison, <2 x i32> <i32 6, i32 7>
  %b0 = shufflevector <4 x half> %b, <4 x half> poison, <2 x i32> <i32 0, i32 1>
  %b1 = shufflevector <4 x half> %b, <4 x half> poison, <2 x i32> <i32 2, i32 3>
  %c0 = extractelement <4 x float> %c, i32 0
  %c1 = extractelement <4 x float> %c, i32 1
  %c2 = extractelement <4 x float> %c, i32 2
  %c3 = extractelement <4 x float> %c, i32 3
  %d = call { float, float, float, float } @llvm.nvvm.mma.m16n8k16.row.col.f32.f32(<2 x half> %a0, <2 x half> %a1, <2 x half> %a2, <2 x half> %a3, <2 x half> %b0, <2 x half> %b1, float %c0, float %c1, float %c2, float %c3) convergent
  %d0 = extractvalue { float, float, float, float } %d, 0
  %d1 = extractvalue { float, float, float, float } %d, 1
  %d2 = extractvalue { float, float, float, float } %d, 2
  %d3 = extractvalue { float, float, float, float } %d, 3
  %one = insertelement <4 x float> poison, float %d0, i32 0
  %two = insertelement <4 x float> %one, float %d1, i32 1
  %three = insertelement <4 x float> %two, float %d2, i32 2
  %four = insertelement <4 x float> %three, float %d3, i32 3
  ret <4 x float> %four
}

define internal <8 x half> @halves({ i32, i32, i32, i32 } %registers) alwaysinline {
  %r0 = extractvalue { i32, i32, i32, i32 } %registers, 0
  %r1 = extractvalue { i32, i32, i32, i32 } %registers, 1
  %r2 = extractvalue { i32, i32, i32, i32 } %registers, 2
  %r3 = extractvalue { i32, i32, i32, i32 } %registers, 3
  %one = insertelement <4 x i32> poison, i32 %r0, i32 0
  %two = insertelement <4 x i32> %one, i32 %r1, i32 1
  %three = insertelement <4 x i32> %two, i32 %r2, i32 2
  %four = insertelement <4 x i32> %three, i32 %r3, i32 3
  %halves = bitcast <4 x i32> %four to <8 x half>
  ret <8 x half> %halves
}

define internal void @store_pair(ptr addrspace(1) %first, i32 %row, i32 %column, <8 x float> %tile, i32 %index) alwaysinline {
  %pairs = bitcast <8 x float> %tile to <4 x i64>
  %pair = extractelement <4 x i64> %pairs, i32 %index
  %to = getelementptr [16 x float], ptr addrspace(1) %first, i32 %row, i32 %column
  store i64 %pair, ptr addrspace(1) %to
  ret void
}

declare i32 @llvm.nvvm.read.ptx.sreg.tid.x()
declare i32 @llvm.nvvm.read.ptx.sreg.ctaid.x()
declare void @llvm.nvvm.bar.warp.sync(i32)
declare { i32, i32, i32, i32 } @llvm.nvvm.ldmatrix.sync.aligned.m8n8.x4.b16.p3(ptr addrspace(3))
declare void @llvm.nvvm.barrier.cta.sync.aligned.all(i32)
declare { i32, i32, i32, i32 } @llvm.nvvm.ldmatrix.sync.aligned.m8n8.x4.trans.b16.p3(ptr addrspace(3))
declare <8 x float> @llvm.maxnum.v8f32(<8 x float>, <8 x float>)
declare <8 x float> @llvm.exp2.v8f32(<8 x float>)
declare float @llvm.vector.reduce.fmax.v4f32(<4 x float>)
declare float @llvm.nvvm.shfl.sync.bfly.f32(i32, float, i32, i32)
declare float @llvm.maxnum.f32(float, float)
declare { float, float, float, float } @llvm.nvvm.mma.m16n8k16.row.col.f32.f32(<2 x half>, <2 x half>, <2 x half>, <2 x half>, <2 x half>, <2 x half>, float, float, float, float)
