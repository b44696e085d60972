; ModuleID = 'LLVMDialectModule'
source_filename = "LLVMDialectModule"
target datalayout = "e-p3:32:32-p4:32:32-p5:32:32-p6:32:32-p7:32:32-p101:32:32-i64:64-i128:128-i256:256-v16:16-v32:32-n16:32:64"

@global_smem = external addrspace(3) global [0 x i8], align 16

; Function Attrs: nounwind
define ptx_kernel void @tma_matmul(ptr byval([128 x i8]) align 64 "nvvm.grid_constant" %0, i32 %1, i32 %2, i64 %3, i64 %4, ptr byval([128 x i8]) align 64 "nvvm.grid_constant" %5, i32 %6, i32 %7, i64 %8, i64 %9, ptr byval([128 x i8]) align 64 "nvvm.grid_constant" %10, i32 %11, i32 %12, i64 %13, i64 %14, i32 %15, ptr addrspace(1) nofree readnone captures(none) %16, ptr addrspace(1) nofree readnone captures(none) %17) local_unnamed_addr #0 !dbg !4 {
  %19 = tail call i32 @llvm.nvvm.read.ptx.sreg.tid.x(), !dbg !12
  %20 = icmp samesign ult i32 %19, 32, !dbg !12
  tail call void asm sideeffect "@$0 tcgen05.alloc.cta_group::1.sync.aligned.shared::cta.b32 [$1], 64;", "b,r"(i1 %20, ptr addrspace(3) @global_smem) #7, !dbg !12
  tail call void @llvm.nvvm.barrier.cta.sync.aligned.all(i32 0), !dbg !12
  %21 = load i32, ptr addrspace(3) @global_smem, align 16, !dbg !12
  tail call void @llvm.nvvm.barrier.cta.sync.aligned.all(i32 0), !dbg !12
  tail call void asm sideeffect "@$0 tcgen05.relinquish_alloc_permit.cta_group::1.sync.aligned;", "b"(i1 %20) #7, !dbg !12
  %22 = tail call i32 @llvm.nvvm.read.ptx.sreg.ctaid.x(), !dbg !13
  %23 = shl i32 %22, 6, !dbg !13
  %24 = tail call i32 @llvm.nvvm.read.ptx.sreg.ctaid.y(), !dbg !14
  %25 = shl nuw nsw i32 %24, 6, !dbg !14
  %26 = lshr i32 %19, 5, !dbg !15
  %27 = tail call i32 @llvm.nvvm.shfl.sync.idx.i32(i32 -1, i32 %26, i32 0, i32 31), !dbg !15
  %28 = shl i32 %27, 21, !dbg !15
  %29 = and i32 %28, 6291456, !dbg !15
  %30 = add i32 %29, %21, !dbg !15
  tail call void asm sideeffect "@$0 tcgen05.st.sync.aligned.16x32bx2.x32.b32 [$1 + 0], 32, {$2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13, $14, $15, $16, $17, $18, $19, $20, $21, $22, $23, $24, $25, $26, $27, $28, $29, $30, $31, $32, $33};", "b,r,r,r,r,r,r,r,r,r,r,r,r,r,r,r,r,r,r,r,r,r,r,r,r,r,r,r,r,r,r,r,r,r"(i1 true, i32 %30, float 0.000000e+00, float 0.000000e+00, float 0.000000e+00, float 0.000000e+00, float 0.000000e+00, float 0.000000e+00, float 0.000000e+00, float 0.000000e+00, float 0.000000e+00, float 0.000000e+00, float 0.000000e+00, float 0.000000e+00, float 0.000000e+00, float 0.000000e+00, float 0.000000e+00, float 0.000000e+00, float 0.000000e+00, float 0.000000e+00, float 0.000000e+00, float 0.000000e+00, float 0.000000e+00, float 0.000000e+00, float 0.000000e+00, float 0.000000e+00, float 0.000000e+00, float 0.000000e+00, float 0.000000e+00, float 0.000000e+00, float 0.000000e+00, float 0.000000e+00, float 0.000000e+00, float 0.000000e+00) #7, !dbg !15
  tail call void @llvm.nvvm.tcgen05.wait.st(), !dbg !16
  %31 = icmp eq i32 %26, 0, !dbg !16
  %32 = tail call { i32, i1 } @llvm.nvvm.elect.sync(i32 -1), !dbg !16
  %33 = extractvalue { i32, i1 } %32, 1, !dbg !16
  %34 = and i1 %31, %33, !dbg !16
  tail call void asm sideeffect "@$0 mbarrier.init.shared::cta.b64 [$1], 1;", "b,r"(i1 %34, ptr addrspace(3) getelementptr (i8, ptr addrspace(3) @global_smem, i32 16384)) #7, !dbg !16
  %35 = tail call { i32, i1 } @llvm.nvvm.elect.sync(i32 -1), !dbg !16
  %36 = extractvalue { i32, i1 } %35, 1, !dbg !16
  %37 = and i1 %31, %36, !dbg !16
  tail call void asm sideeffect "@$0 mbarrier.init.shared::cta.b64 [$1], 1;", "b,r"(i1 %37, ptr addrspace(3) getelementptr (i8, ptr addrspace(3) @global_smem, i32 16392)) #7, !dbg !16
  %38 = tail call { i32, i1 } @llvm.nvvm.elect.sync(i32 -1), !dbg !16
  %39 = extractvalue { i32, i1 } %38, 1, !dbg !16
  %40 = and i1 %31, %39, !dbg !16
  tail call void asm sideeffect "@$0 mbarrier.init.shared::cta.b64 [$1], 1;", "b,r"(i1 %40, ptr addrspace(3) getelementptr (i8, ptr addrspace(3) @global_smem, i32 16400)) #7, !dbg !16
  %41 = tail call { i32, i1 } @llvm.nvvm.elect.sync(i32 -1), !dbg !16
  %42 = extractvalue { i32, i1 } %41, 1, !dbg !16
  %43 = and i1 %31, %42, !dbg !16
  tail call void asm sideeffect "@$0 mbarrier.init.shared::cta.b64 [$1], 1;", "b,r"(i1 %43, ptr addrspace(3) getelementptr (i8, ptr addrspace(3) @global_smem, i32 16408)) #7, !dbg !16
  %44 = icmp sgt i32 %15, 0, !dbg !16
  tail call void @llvm.nvvm.barrier.cta.sync.aligned.all(i32 0), !dbg !16
  %45 = and i32 %19, 127, !dbg !16
  %46 = icmp eq i32 %45, 0, !dbg !16
  %47 = and i1 %46, %44, !dbg !16
  tail call void asm sideeffect "@$0 mbarrier.arrive.expect_tx.shared::cta.b64 _, [$1], 8192;", "b,r"(i1 %47, ptr addrspace(3) getelementptr (i8, ptr addrspace(3) @global_smem, i32 16400)) #7, !dbg !16
  tail call void @llvm.nvvm.barrier.cta.sync.aligned.all(i32 0), !dbg !17
  %48 = tail call { i32, i1 } @llvm.nvvm.elect.sync(i32 -1), !dbg !17
  %49 = extractvalue { i32, i1 } %48, 1, !dbg !17
  %50 = and i1 %44, %49, !dbg !17
  %51 = icmp samesign ult i32 %45, 32, !dbg !17
  %52 = and i1 %51, %50, !dbg !17
  call void asm sideeffect "@$0 cp.async.bulk.tensor.2d.shared::cta.global.mbarrier::complete_tx::bytes [$1], [$2, {$3, $4}], [$5];", "b,r,l,r,r,r"(i1 %52, ptr addrspace(3) @global_smem, ptr nonnull %0, i32 0, i32 %23, ptr addrspace(3) getelementptr (i8, ptr addrspace(3) @global_smem, i32 16400)) #7, !dbg !17
  call void @llvm.nvvm.barrier.cta.sync.aligned.all(i32 0), !dbg !18
  %53 = call { i32, i1 } @llvm.nvvm.elect.sync(i32 -1), !dbg !18
  %54 = extractvalue { i32, i1 } %53, 1, !dbg !18
  %55 = and i1 %44, %54, !dbg !18
  %56 = and i1 %51, %55, !dbg !18
  call void asm sideeffect "@$0 cp.async.bulk.tensor.2d.shared::cta.global.mbarrier::complete_tx::bytes [$1], [$2, {$3, $4}], [$5];", "b,r,l,r,r,r"(i1 %56, ptr addrspace(3) getelementptr (i8, ptr addrspace(3) @global_smem, i32 8192), ptr nonnull %5, i32 %25, i32 0, ptr addrspace(3) getelementptr (i8, ptr addrspace(3) @global_smem, i32 16400)) #7, !dbg !18
  %57 = icmp sgt i32 %15, 32, !dbg !16
  call void asm sideeffect "\0A{\0A\09@!$2 bra.uni skipWait;\0A\09.reg .pred complete;\0A\09waitLoop:\0A\09mbarrier.try_wait.parity.shared::cta.b64 complete, [$0], $1;\0A\09@!complete bra.uni waitLoop;\0A\09skipWait:\0A}\0A", "r,r,b"(ptr addrspace(3) getelementptr (i8, ptr addrspace(3) @global_smem, i32 16400), i32 0, i1 %44) #7, !dbg !16
  %58 = icmp eq i32 %27, 0, !dbg !15
  %59 = and i1 %44, %58, !dbg !15
  call void @llvm.nvvm.barrier.cta.sync.aligned.all(i32 0), !dbg !15
  br i1 %59, label %60, label %77, !dbg !15

60:                                               ; preds = %18
  %61 = call { i32, i1 } @llvm.nvvm.elect.sync(i32 -1), !dbg !15
  %62 = extractvalue { i32, i1 } %61, 1, !dbg !15
  %63 = lshr exact i32 ptrtoint (ptr addrspace(3) @global_smem to i32), 4, !dbg !15
  %64 = and i32 %63, 32767, !dbg !15
  %65 = lshr exact i32 ptrtoint (ptr addrspace(3) getelementptr (i8, ptr addrspace(3) @global_smem, i32 8192) to i32), 4, !dbg !15
  %66 = and i32 %65, 32767, !dbg !15
  %67 = insertelement <2 x i32> <i32 poison, i32 -2147467232>, i32 %64, i64 0, !dbg !15
  %68 = bitcast <2 x i32> %67 to i64, !dbg !15
  %69 = insertelement <2 x i32> <i32 poison, i32 1073758272>, i32 %66, i64 0, !dbg !15
  %70 = bitcast <2 x i32> %69 to i64, !dbg !15
  call void asm sideeffect "@$5 tcgen05.mma.cta_group::1.kind::f16 [ $0 + 0 ], $1, $2, $3, $4;", "r,l,l,r,b,b"(i32 %21, i64 %68, i64 %70, i32 68222992, i1 false, i1 %62) #7, !dbg !15
  %71 = add nuw nsw i32 %64, 2, !dbg !15
  %72 = insertelement <2 x i32> <i32 poison, i32 -2147467232>, i32 %71, i64 0, !dbg !15
  %73 = bitcast <2 x i32> %72 to i64, !dbg !15
  %74 = add nuw nsw i32 %66, 128, !dbg !15
  %75 = insertelement <2 x i32> <i32 poison, i32 1073758272>, i32 %74, i64 0, !dbg !15
  %76 = bitcast <2 x i32> %75 to i64, !dbg !15
  call void asm sideeffect "@$5 tcgen05.mma.cta_group::1.kind::f16 [ $0 + 0 ], $1, $2, $3, $4;", "r,l,l,r,b,b"(i32 %21, i64 %73, i64 %76, i32 68222992, i1 true, i1 %62) #7, !dbg !15
  call void asm sideeffect "@$0 tcgen05.commit.cta_group::1.mbarrier::arrive::one.shared::cluster.b64 [$1];", "b,r"(i1 %62, i32 ptrtoint (ptr addrspace(3) getelementptr (i8, ptr addrspace(3) @global_smem, i32 16384) to i32)) #7, !dbg !15
  br label %77, !dbg !15

77:                                               ; preds = %60, %18
  call void @llvm.nvvm.barrier.cta.sync.aligned.all(i32 0), !dbg !16
  %78 = and i1 %46, %57, !dbg !16
  call void asm sideeffect "@$0 mbarrier.arrive.expect_tx.shared::cta.b64 _, [$1], 8192;", "b,r"(i1 %78, ptr addrspace(3) getelementptr (i8, ptr addrspace(3) @global_smem, i32 16408)) #7, !dbg !16
  call void @llvm.nvvm.barrier.cta.sync.aligned.all(i32 0), !dbg !17
  %79 = call { i32, i1 } @llvm.nvvm.elect.sync(i32 -1), !dbg !17
  %80 = extractvalue { i32, i1 } %79, 1, !dbg !17
  %81 = and i1 %57, %80, !dbg !17
  %82 = and i1 %51, %81, !dbg !17
  call void asm sideeffect "@$0 cp.async.bulk.tensor.2d.shared::cta.global.mbarrier::complete_tx::bytes [$1], [$2, {$3, $4}], [$5];", "b,r,l,r,r,r"(i1 %82, ptr addrspace(3) getelementptr (i8, ptr addrspace(3) @global_smem, i32 4096), ptr nonnull %0, i32 32, i32 %23, ptr addrspace(3) getelementptr (i8, ptr addrspace(3) @global_smem, i32 16408)) #7, !dbg !17
  call void @llvm.nvvm.barrier.cta.sync.aligned.all(i32 0), !dbg !18
  %83 = call { i32, i1 } @llvm.nvvm.elect.sync(i32 -1), !dbg !18
  %84 = extractvalue { i32, i1 } %83, 1, !dbg !18
  %85 = and i1 %57, %84, !dbg !18
  %86 = and i1 %51, %85, !dbg !18
  call void asm sideeffect "@$0 cp.async.bulk.tensor.2d.shared::cta.global.mbarrier::complete_tx::bytes [$1], [$2, {$3, $4}], [$5];", "b,r,l,r,r,r"(i1 %86, ptr addrspace(3) getelementptr (i8, ptr addrspace(3) @global_smem, i32 12288), ptr nonnull %5, i32 %25, i32 32, ptr addrspace(3) getelementptr (i8, ptr addrspace(3) @global_smem, i32 16408)) #7, !dbg !18
  %87 = add i32 %15, -32, !dbg !16
  %88 = icmp sgt i32 %87, 0, !dbg !16
  br i1 %88, label %.lr.ph, label %._crit_edge, !dbg !16

.lr.ph:                                           ; preds = %77
  %89 = add i32 %15, -64
  br label %90, !dbg !16

90:                                               ; preds = %.lr.ph, %129
  %91 = phi i32 [ 0, %.lr.ph ], [ %96, %129 ]
  %92 = phi ptr addrspace(3) [ getelementptr (i8, ptr addrspace(3) @global_smem, i32 16384), %.lr.ph ], [ %105, %129 ]
  %93 = phi i32 [ 0, %.lr.ph ], [ %103, %129 ]
  %94 = phi i32 [ 0, %.lr.ph ], [ %101, %129 ]
  %95 = phi i32 [ 1, %.lr.ph ], [ %132, %129 ]
  %96 = phi i32 [ 0, %.lr.ph ], [ %134, %129 ]
  %97 = phi i32 [ 0, %.lr.ph ], [ %149, %129 ]
  %98 = icmp slt i32 %97, %89, !dbg !16
  %99 = add i32 %94, 1, !dbg !16
  %100 = icmp sgt i32 %99, 1, !dbg !16
  %101 = select i1 %100, i32 0, i32 %99, !dbg !16
  %102 = zext i1 %100 to i32, !dbg !16
  %103 = xor i32 %93, %102, !dbg !16
  %104 = getelementptr [8 x i8], ptr addrspace(3) getelementptr (i8, ptr addrspace(3) @global_smem, i32 16400), i32 %101, !dbg !16
  call void asm sideeffect "\0A{\0A\09.reg .pred complete;\0A\09waitLoop:\0A\09mbarrier.try_wait.parity.shared::cta.b64 complete, [$0], $1;\0A\09@!complete bra.uni waitLoop;\0A}\0A", "r,r"(ptr addrspace(3) %104, i32 %103) #7, !dbg !16
  %105 = getelementptr [8 x i8], ptr addrspace(3) getelementptr (i8, ptr addrspace(3) @global_smem, i32 16384), i32 %95, !dbg !16
  call void @llvm.nvvm.barrier.cta.sync.aligned.all(i32 0), !dbg !15
  br i1 %58, label %106, label %129, !dbg !15

106:                                              ; preds = %90
  %107 = shl i32 %101, 11, !dbg !18
  %108 = getelementptr [2 x i8], ptr addrspace(3) @global_smem, i32 %107, !dbg !17
  %109 = getelementptr [2 x i8], ptr addrspace(3) getelementptr (i8, ptr addrspace(3) @global_smem, i32 8192), i32 %107, !dbg !18
  %110 = call { i32, i1 } @llvm.nvvm.elect.sync(i32 -1), !dbg !15
  %111 = extractvalue { i32, i1 } %110, 1, !dbg !15
  %112 = ptrtoint ptr addrspace(3) %108 to i32, !dbg !15
  %113 = lshr exact i32 %112, 4, !dbg !15
  %114 = and i32 %113, 32767, !dbg !15
  %115 = ptrtoint ptr addrspace(3) %109 to i32, !dbg !15
  %116 = lshr exact i32 %115, 4, !dbg !15
  %117 = and i32 %116, 32767, !dbg !15
  %118 = insertelement <2 x i32> <i32 poison, i32 -2147467232>, i32 %114, i64 0, !dbg !15
  %119 = bitcast <2 x i32> %118 to i64, !dbg !15
  %120 = insertelement <2 x i32> <i32 poison, i32 1073758272>, i32 %117, i64 0, !dbg !15
  %121 = bitcast <2 x i32> %120 to i64, !dbg !15
  call void asm sideeffect "@$5 tcgen05.mma.cta_group::1.kind::f16 [ $0 + 0 ], $1, $2, $3, $4;", "r,l,l,r,b,b"(i32 %21, i64 %119, i64 %121, i32 68222992, i1 true, i1 %111) #7, !dbg !15
  %122 = add nuw nsw i32 %114, 2, !dbg !15
  %123 = insertelement <2 x i32> <i32 poison, i32 -2147467232>, i32 %122, i64 0, !dbg !15
  %124 = bitcast <2 x i32> %123 to i64, !dbg !15
  %125 = add nuw nsw i32 %117, 128, !dbg !15
  %126 = insertelement <2 x i32> <i32 poison, i32 1073758272>, i32 %125, i64 0, !dbg !15
  %127 = bitcast <2 x i32> %126 to i64, !dbg !15
  call void asm sideeffect "@$5 tcgen05.mma.cta_group::1.kind::f16 [ $0 + 0 ], $1, $2, $3, $4;", "r,l,l,r,b,b"(i32 %21, i64 %124, i64 %127, i32 68222992, i1 true, i1 %111) #7, !dbg !15
  %128 = ptrtoint ptr addrspace(3) %105 to i32, !dbg !15
  call void asm sideeffect "@$0 tcgen05.commit.cta_group::1.mbarrier::arrive::one.shared::cluster.b64 [$1];", "b,r"(i1 %111, i32 %128) #7, !dbg !15
  br label %129, !dbg !15

129:                                              ; preds = %106, %90
  call void @llvm.nvvm.barrier.cta.sync.aligned.all(i32 0), !dbg !15
  call void asm sideeffect "\0A{\0A\09.reg .pred complete;\0A\09waitLoop:\0A\09mbarrier.try_wait.parity.shared::cta.b64 complete, [$0], $1;\0A\09@!complete bra.uni waitLoop;\0A}\0A", "r,r"(ptr addrspace(3) %92, i32 %91) #7, !dbg !15
  %130 = add i32 %95, 1, !dbg !15
  %131 = icmp sgt i32 %130, 1, !dbg !15
  %132 = select i1 %131, i32 0, i32 %130, !dbg !15
  %133 = zext i1 %131 to i32, !dbg !15
  %134 = xor i32 %96, %133, !dbg !15
  %135 = getelementptr [8 x i8], ptr addrspace(3) getelementptr (i8, ptr addrspace(3) @global_smem, i32 16400), i32 %132, !dbg !16
  call void @llvm.nvvm.barrier.cta.sync.aligned.all(i32 0), !dbg !16
  %136 = and i1 %46, %98, !dbg !16
  call void asm sideeffect "@$0 mbarrier.arrive.expect_tx.shared::cta.b64 _, [$1], 8192;", "b,r"(i1 %136, ptr addrspace(3) %135) #7, !dbg !16
  %137 = shl i32 %132, 11, !dbg !17
  %138 = getelementptr [2 x i8], ptr addrspace(3) @global_smem, i32 %137, !dbg !17
  %139 = add i32 %97, 64, !dbg !16
  call void @llvm.nvvm.barrier.cta.sync.aligned.all(i32 0), !dbg !17
  %140 = call { i32, i1 } @llvm.nvvm.elect.sync(i32 -1), !dbg !17
  %141 = extractvalue { i32, i1 } %140, 1, !dbg !17
  %142 = and i1 %98, %141, !dbg !17
  %143 = and i1 %51, %142, !dbg !17
  call void asm sideeffect "@$0 cp.async.bulk.tensor.2d.shared::cta.global.mbarrier::complete_tx::bytes [$1], [$2, {$3, $4}], [$5];", "b,r,l,r,r,r"(i1 %143, ptr addrspace(3) %138, ptr nonnull %0, i32 %139, i32 %23, ptr addrspace(3) %135) #7, !dbg !17
  %144 = getelementptr [2 x i8], ptr addrspace(3) getelementptr (i8, ptr addrspace(3) @global_smem, i32 8192), i32 %137, !dbg !18
  call void @llvm.nvvm.barrier.cta.sync.aligned.all(i32 0), !dbg !18
  %145 = call { i32, i1 } @llvm.nvvm.elect.sync(i32 -1), !dbg !18
  %146 = extractvalue { i32, i1 } %145, 1, !dbg !18
  %147 = and i1 %98, %146, !dbg !18
  %148 = and i1 %51, %147, !dbg !18
  call void asm sideeffect "@$0 cp.async.bulk.tensor.2d.shared::cta.global.mbarrier::complete_tx::bytes [$1], [$2, {$3, $4}], [$5];", "b,r,l,r,r,r"(i1 %148, ptr addrspace(3) %144, ptr nonnull %5, i32 %25, i32 %139, ptr addrspace(3) %135) #7, !dbg !18
  %149 = add i32 %97, 32, !dbg !16
  %150 = icmp slt i32 %149, %87, !dbg !16
  br i1 %150, label %90, label %._crit_edge, !dbg !16

._crit_edge:                                      ; preds = %129, %77
  %.lcssa1 = phi ptr addrspace(3) [ getelementptr (i8, ptr addrspace(3) @global_smem, i32 16384), %77 ], [ %105, %129 ], !dbg !16
  %.lcssa = phi i32 [ 0, %77 ], [ %96, %129 ], !dbg !16
  br i1 %44, label %151, label %152, !dbg !16

151:                                              ; preds = %._crit_edge
  call void asm sideeffect "\0A{\0A\09.reg .pred complete;\0A\09waitLoop:\0A\09mbarrier.try_wait.parity.shared::cta.b64 complete, [$0], $1;\0A\09@!complete bra.uni waitLoop;\0A}\0A", "r,r"(ptr addrspace(3) %.lcssa1, i32 %.lcssa) #7, !dbg !15
  br label %152, !dbg !16

152:                                              ; preds = %151, %._crit_edge
  %153 = inttoptr i32 %21 to ptr addrspace(6), !dbg !12
  call void @llvm.nvvm.barrier.cta.sync.aligned.all(i32 0), !dbg !16
  %154 = call { i32, i1 } @llvm.nvvm.elect.sync(i32 -1), !dbg !16
  %155 = extractvalue { i32, i1 } %154, 1, !dbg !16
  %156 = and i1 %31, %155, !dbg !16
  call void asm sideeffect "@$0 mbarrier.inval.shared::cta.b64 [$1];", "b,r"(i1 %156, ptr addrspace(3) getelementptr (i8, ptr addrspace(3) @global_smem, i32 16400)) #7, !dbg !16
  call void @llvm.nvvm.barrier.cta.sync.aligned.all(i32 0), !dbg !16
  %157 = call { i32, i1 } @llvm.nvvm.elect.sync(i32 -1), !dbg !16
  %158 = extractvalue { i32, i1 } %157, 1, !dbg !16
  %159 = and i1 %31, %158, !dbg !16
  call void asm sideeffect "@$0 mbarrier.inval.shared::cta.b64 [$1];", "b,r"(i1 %159, ptr addrspace(3) getelementptr (i8, ptr addrspace(3) @global_smem, i32 16408)) #7, !dbg !16
  %160 = call { i32, i1 } @llvm.nvvm.elect.sync(i32 -1), !dbg !16
  %161 = extractvalue { i32, i1 } %160, 1, !dbg !16
  %162 = and i1 %31, %161, !dbg !16
  call void asm sideeffect "@$0 mbarrier.inval.shared::cta.b64 [$1];", "b,r"(i1 %162, ptr addrspace(3) getelementptr (i8, ptr addrspace(3) @global_smem, i32 16384)) #7, !dbg !16
  %163 = call { i32, i1 } @llvm.nvvm.elect.sync(i32 -1), !dbg !16
  %164 = extractvalue { i32, i1 } %163, 1, !dbg !16
  %165 = and i1 %31, %164, !dbg !16
  call void asm sideeffect "@$0 mbarrier.inval.shared::cta.b64 [$1];", "b,r"(i1 %165, ptr addrspace(3) getelementptr (i8, ptr addrspace(3) @global_smem, i32 16392)) #7, !dbg !16
  %166 = call { i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32 } asm sideeffect "tcgen05.ld.sync.aligned.16x32bx2.x32.b32 {$0, $1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13, $14, $15, $16, $17, $18, $19, $20, $21, $22, $23, $24, $25, $26, $27, $28, $29, $30, $31}, [$32 + 0], 32;", "=r,=r,=r,=r,=r,=r,=r,=r,=r,=r,=r,=r,=r,=r,=r,=r,=r,=r,=r,=r,=r,=r,=r,=r,=r,=r,=r,=r,=r,=r,=r,=r,r"(i32 %30) #7, !dbg !15
  %167 = extractvalue { i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32 } %166, 0, !dbg !15
  %168 = extractvalue { i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32 } %166, 1, !dbg !15
  %169 = extractvalue { i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32 } %166, 2, !dbg !15
  %170 = extractvalue { i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32 } %166, 3, !dbg !15
  %171 = extractvalue { i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32 } %166, 4, !dbg !15
  %172 = extractvalue { i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32 } %166, 5, !dbg !15
  %173 = extractvalue { i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32 } %166, 6, !dbg !15
  %174 = extractvalue { i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32 } %166, 7, !dbg !15
  %175 = extractvalue { i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32 } %166, 8, !dbg !15
  %176 = extractvalue { i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32 } %166, 9, !dbg !15
  %177 = extractvalue { i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32 } %166, 10, !dbg !15
  %178 = extractvalue { i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32 } %166, 11, !dbg !15
  %179 = extractvalue { i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32 } %166, 12, !dbg !15
  %180 = extractvalue { i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32 } %166, 13, !dbg !15
  %181 = extractvalue { i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32 } %166, 14, !dbg !15
  %182 = extractvalue { i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32 } %166, 15, !dbg !15
  %183 = extractvalue { i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32 } %166, 16, !dbg !15
  %184 = extractvalue { i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32 } %166, 17, !dbg !15
  %185 = extractvalue { i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32 } %166, 18, !dbg !15
  %186 = extractvalue { i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32 } %166, 19, !dbg !15
  %187 = extractvalue { i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32 } %166, 20, !dbg !15
  %188 = extractvalue { i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32 } %166, 21, !dbg !15
  %189 = extractvalue { i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32 } %166, 22, !dbg !15
  %190 = extractvalue { i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32 } %166, 23, !dbg !15
  %191 = extractvalue { i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32 } %166, 24, !dbg !15
  %192 = extractvalue { i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32 } %166, 25, !dbg !15
  %193 = extractvalue { i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32 } %166, 26, !dbg !15
  %194 = extractvalue { i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32 } %166, 27, !dbg !15
  %195 = extractvalue { i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32 } %166, 28, !dbg !15
  %196 = extractvalue { i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32 } %166, 29, !dbg !15
  %197 = extractvalue { i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32 } %166, 30, !dbg !15
  %198 = extractvalue { i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32 } %166, 31, !dbg !15
  %199 = insertelement <4 x i32> poison, i32 %19, i64 0, !dbg !19
  %200 = shufflevector <4 x i32> %199, <4 x i32> poison, <4 x i32> zeroinitializer, !dbg !19
  %201 = shl nuw nsw <4 x i32> %200, <i32 7, i32 6, i32 9, i32 4>, !dbg !19
  %202 = and <4 x i32> %201, <i32 1920, i32 6144, i32 8192, i32 112>, !dbg !19
  %203 = call i32 @llvm.vector.reduce.or.v4i32(<4 x i32> %202), !dbg !19
  %204 = getelementptr inbounds nuw i8, ptr addrspace(3) @global_smem, i32 %203, !dbg !19
  %205 = insertelement <4 x i32> poison, i32 %167, i64 0, !dbg !19
  %206 = insertelement <4 x i32> %205, i32 %168, i64 1, !dbg !19
  %207 = insertelement <4 x i32> %206, i32 %169, i64 2, !dbg !19
  %208 = insertelement <4 x i32> %207, i32 %170, i64 3, !dbg !19
  store <4 x i32> %208, ptr addrspace(3) %204, align 16, !dbg !19
  %209 = xor i32 %203, 16, !dbg !19
  %210 = getelementptr inbounds nuw i8, ptr addrspace(3) @global_smem, i32 %209, !dbg !19
  %211 = insertelement <4 x i32> poison, i32 %171, i64 0, !dbg !19
  %212 = insertelement <4 x i32> %211, i32 %172, i64 1, !dbg !19
  %213 = insertelement <4 x i32> %212, i32 %173, i64 2, !dbg !19
  %214 = insertelement <4 x i32> %213, i32 %174, i64 3, !dbg !19
  store <4 x i32> %214, ptr addrspace(3) %210, align 16, !dbg !19
  %215 = xor i32 %203, 32, !dbg !19
  %216 = getelementptr inbounds nuw i8, ptr addrspace(3) @global_smem, i32 %215, !dbg !19
  %217 = insertelement <4 x i32> poison, i32 %175, i64 0, !dbg !19
  %218 = insertelement <4 x i32> %217, i32 %176, i64 1, !dbg !19
  %219 = insertelement <4 x i32> %218, i32 %177, i64 2, !dbg !19
  %220 = insertelement <4 x i32> %219, i32 %178, i64 3, !dbg !19
  store <4 x i32> %220, ptr addrspace(3) %216, align 16, !dbg !19
  %221 = xor i32 %203, 48, !dbg !19
  %222 = getelementptr inbounds nuw i8, ptr addrspace(3) @global_smem, i32 %221, !dbg !19
  %223 = insertelement <4 x i32> poison, i32 %179, i64 0, !dbg !19
  %224 = insertelement <4 x i32> %223, i32 %180, i64 1, !dbg !19
  %225 = insertelement <4 x i32> %224, i32 %181, i64 2, !dbg !19
  %226 = insertelement <4 x i32> %225, i32 %182, i64 3, !dbg !19
  store <4 x i32> %226, ptr addrspace(3) %222, align 16, !dbg !19
  %227 = xor i32 %203, 64, !dbg !19
  %228 = getelementptr inbounds nuw i8, ptr addrspace(3) @global_smem, i32 %227, !dbg !19
  %229 = insertelement <4 x i32> poison, i32 %183, i64 0, !dbg !19
  %230 = insertelement <4 x i32> %229, i32 %184, i64 1, !dbg !19
  %231 = insertelement <4 x i32> %230, i32 %185, i64 2, !dbg !19
  %232 = insertelement <4 x i32> %231, i32 %186, i64 3, !dbg !19
  store <4 x i32> %232, ptr addrspace(3) %228, align 16, !dbg !19
  %233 = xor i32 %203, 80, !dbg !19
  %234 = getelementptr inbounds nuw i8, ptr addrspace(3) @global_smem, i32 %233, !dbg !19
  %235 = insertelement <4 x i32> poison, i32 %187, i64 0, !dbg !19
  %236 = insertelement <4 x i32> %235, i32 %188, i64 1, !dbg !19
  %237 = insertelement <4 x i32> %236, i32 %189, i64 2, !dbg !19
  %238 = insertelement <4 x i32> %237, i32 %190, i64 3, !dbg !19
  store <4 x i32> %238, ptr addrspace(3) %234, align 16, !dbg !19
  %239 = xor i32 %203, 96, !dbg !19
  %240 = getelementptr inbounds nuw i8, ptr addrspace(3) @global_smem, i32 %239, !dbg !19
  %241 = insertelement <4 x i32> poison, i32 %191, i64 0, !dbg !19
  %242 = insertelement <4 x i32> %241, i32 %192, i64 1, !dbg !19
  %243 = insertelement <4 x i32> %242, i32 %193, i64 2, !dbg !19
  %244 = insertelement <4 x i32> %243, i32 %194, i64 3, !dbg !19
  store <4 x i32> %244, ptr addrspace(3) %240, align 16, !dbg !19
  %245 = xor i32 %203, 112, !dbg !19
  %246 = getelementptr inbounds nuw i8, ptr addrspace(3) @global_smem, i32 %245, !dbg !19
  %247 = insertelement <4 x i32> poison, i32 %195, i64 0, !dbg !19
  %248 = insertelement <4 x i32> %247, i32 %196, i64 1, !dbg !19
  %249 = insertelement <4 x i32> %248, i32 %197, i64 2, !dbg !19
  %250 = insertelement <4 x i32> %249, i32 %198, i64 3, !dbg !19
  store <4 x i32> %250, ptr addrspace(3) %246, align 16, !dbg !19
  call void @llvm.nvvm.tcgen05.wait.ld(), !dbg !19
  call void @llvm.nvvm.fence.proxy.async.shared_cta(), !dbg !19
  call void @llvm.nvvm.barrier.cta.sync.aligned.all(i32 0), !dbg !19
  %251 = call { i32, i1 } @llvm.nvvm.elect.sync(i32 -1), !dbg !19
  %252 = extractvalue { i32, i1 } %251, 1, !dbg !19
  %253 = icmp samesign ult i32 %45, 64, !dbg !19
  %254 = and i1 %253, %252, !dbg !19
  %255 = and i32 %27, 1, !dbg !19
  %.idx = shl nuw nsw i32 %255, 13, !dbg !19
  %256 = getelementptr i8, ptr addrspace(3) @global_smem, i32 %.idx, !dbg !19
  %257 = shl nuw nsw i32 %255, 5, !dbg !19
  %258 = or disjoint i32 %257, %25, !dbg !19
  call void asm sideeffect "@$0 cp.async.bulk.tensor.2d.global.shared::cta.bulk_group [$1, {$2, $3}], [$4];", "b,l,r,r,r"(i1 %254, ptr nonnull %10, i32 %258, i32 %23, ptr addrspace(3) %256) #7, !dbg !19
  call void @llvm.nvvm.cp.async.bulk.commit.group(), !dbg !19
  call void @llvm.nvvm.cp.async.bulk.wait.group(i32 0), !dbg !19
  call void @llvm.nvvm.barrier.cta.sync.aligned.all(i32 0), !dbg !19
  call void @llvm.nvvm.barrier.cta.sync.all(i32 0), !dbg !12
  call void asm sideeffect "@$0 tcgen05.dealloc.cta_group::1.sync.aligned.b32 $1, 64;", "b,r"(i1 %20, ptr addrspace(6) %153) #7, !dbg !12
  ret void, !dbg !12
}

; Function Attrs: mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare noundef range(i32 0, 1024) i32 @llvm.nvvm.read.ptx.sreg.tid.x() #1

; Function Attrs: convergent nocallback nounwind
declare void @llvm.nvvm.barrier.cta.sync.aligned.all(i32) #2

; Function Attrs: mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare noundef range(i32 0, 2147483647) i32 @llvm.nvvm.read.ptx.sreg.ctaid.x() #1

; Function Attrs: mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare noundef range(i32 0, 65535) i32 @llvm.nvvm.read.ptx.sreg.ctaid.y() #1

; Function Attrs: convergent nocallback nounwind memory(inaccessiblemem: readwrite)
declare i32 @llvm.nvvm.shfl.sync.idx.i32(i32, i32, i32, i32) #3

; Function Attrs: convergent nounwind memory(inaccessiblemem: readwrite)
declare void @llvm.nvvm.tcgen05.wait.st() #4

; Function Attrs: convergent mustprogress nocallback nofree nosync nounwind willreturn memory(inaccessiblemem: readwrite)
declare { i32, i1 } @llvm.nvvm.elect.sync(i32) #5

; Function Attrs: convergent nounwind memory(inaccessiblemem: readwrite)
declare void @llvm.nvvm.tcgen05.wait.ld() #4

; Function Attrs: nocallback nounwind
declare void @llvm.nvvm.fence.proxy.async.shared_cta() #6

; Function Attrs: nounwind
declare void @llvm.nvvm.cp.async.bulk.commit.group() #7

; Function Attrs: nounwind
declare void @llvm.nvvm.cp.async.bulk.wait.group(i32 immarg) #7

; Function Attrs: convergent nocallback nounwind
declare void @llvm.nvvm.barrier.cta.sync.all(i32) #2

; Function Attrs: nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare i32 @llvm.vector.reduce.or.v4i32(<4 x i32>) #8

attributes #0 = { nounwind "nvvm.reqntid"="128" }
attributes #1 = { mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none) }
attributes #2 = { convergent nocallback nounwind }
attributes #3 = { convergent nocallback nounwind memory(inaccessiblemem: readwrite) }
attributes #4 = { convergent nounwind memory(inaccessiblemem: readwrite) }
attributes #5 = { convergent mustprogress nocallback nofree nosync nounwind willreturn memory(inaccessiblemem: readwrite) }
attributes #6 = { nocallback nounwind }
attributes #7 = { nounwind }
attributes #8 = { nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none) }

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2, !3}

!0 = distinct !DICompileUnit(language: DW_LANG_C, file: !1, producer: "triton", isOptimized: true, runtimeVersion: 0, emissionKind: LineTablesOnly)
!1 = !DIFile(filename: "triton_kernels.py", directory: "src")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = !{i32 4, !"nvvm-reflect-ftz", i32 1}
!4 = distinct !DISubprogram(name: "tma_matmul", linkageName: "tma_matmul", scope: !1, file: !1, line: 39, type: !5, scopeLine: 39, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!5 = !DISubroutineType(cc: DW_CC_normal, types: !6)
!6 = !{null, !7, !9, !9, !10, !10, !7, !9, !9, !10, !10, !7, !9, !9, !10, !10, !9, !11, !11}
!7 = !DIDerivedType(tag: DW_TAG_pointer_type, name: "pointer", baseType: !8, size: 64, dwarfAddressSpace: 0)
!8 = !DIBasicType(name: "unknown_type", encoding: DW_ATE_signed)
!9 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!10 = !DIBasicType(name: "int", size: 64, encoding: DW_ATE_signed)
!11 = !DIDerivedType(tag: DW_TAG_pointer_type, name: "pointer", baseType: !8, size: 64, dwarfAddressSpace: 1)
!12 = !DILocation(line: 39, column: 1, scope: !4)
!13 = !DILocation(line: 40, column: 11, scope: !4)
!14 = !DILocation(line: 41, column: 14, scope: !4)
!15 = !DILocation(line: 44, column: 17, scope: !4)
!16 = !DILocation(line: 43, column: 5, scope: !4)
!17 = !DILocation(line: 44, column: 24, scope: !4)
!18 = !DILocation(line: 44, column: 42, scope: !4)
!19 = !DILocation(line: 45, column: 5, scope: !4)
