; ModuleID = 'LLVMDialectModule'
source_filename = "LLVMDialectModule"
target datalayout = "e-p3:32:32-p4:32:32-p5:32:32-p6:32:32-p7:32:32-p101:32:32-i64:64-i128:128-i256:256-v16:16-v32:32-n16:32:64"

@global_smem = external addrspace(3) global [0 x i8], align 16

; Function Attrs: nounwind
define ptx_kernel void @tma_matmul(ptr byval([128 x i8]) align 64 "nvvm.grid_constant" %0, i32 %1, i32 %2, i64 %3, i64 %4, ptr byval([128 x i8]) align 64 "nvvm.grid_constant" %5, i32 %6, i32 %7, i64 %8, i64 %9, ptr byval([128 x i8]) align 64 "nvvm.grid_constant" %10, i32 %11, i32 %12, i64 %13, i64 %14, i32 %15, ptr addrspace(1) nofree readnone captures(none) %16, ptr addrspace(1) nofree readnone captures(none) %17) local_unnamed_addr #0 !dbg !4 {
  %19 = tail call i32 @llvm.nvvm.read.ptx.sreg.ctaid.x(), !dbg !12
  %20 = shl i32 %19, 6, !dbg !12
  %21 = tail call i32 @llvm.nvvm.read.ptx.sreg.ctaid.y(), !dbg !13
  %22 = shl nuw nsw i32 %21, 6, !dbg !13
  %23 = tail call i32 @llvm.nvvm.read.ptx.sreg.tid.x(), !dbg !14
  %24 = lshr i32 %23, 5, !dbg !14
  %25 = icmp eq i32 %24, 0, !dbg !14
  %26 = tail call { i32, i1 } @llvm.nvvm.elect.sync(i32 -1), !dbg !14
  %27 = extractvalue { i32, i1 } %26, 1, !dbg !14
  %28 = and i1 %25, %27, !dbg !14
  tail call void asm sideeffect "@$0 mbarrier.init.shared::cta.b64 [$1], 1;", "b,r"(i1 %28, ptr addrspace(3) getelementptr (i8, ptr addrspace(3) @global_smem, i32 16384)) #6, !dbg !14
  %29 = tail call { i32, i1 } @llvm.nvvm.elect.sync(i32 -1), !dbg !14
  %30 = extractvalue { i32, i1 } %29, 1, !dbg !14
  %31 = and i1 %25, %30, !dbg !14
  tail call void asm sideeffect "@$0 mbarrier.init.shared::cta.b64 [$1], 1;", "b,r"(i1 %31, ptr addrspace(3) getelementptr (i8, ptr addrspace(3) @global_smem, i32 16392)) #6, !dbg !14
  %32 = icmp sgt i32 %15, 0, !dbg !14
  tail call void @llvm.nvvm.barrier.cta.sync.aligned.all(i32 0), !dbg !14
  %33 = and i32 %23, 127, !dbg !14
  %34 = icmp eq i32 %33, 0, !dbg !14
  %35 = and i1 %34, %32, !dbg !14
  tail call void asm sideeffect "@$0 mbarrier.arrive.expect_tx.shared::cta.b64 _, [$1], 8192;", "b,r"(i1 %35, ptr addrspace(3) getelementptr (i8, ptr addrspace(3) @global_smem, i32 16384)) #6, !dbg !14
  tail call void @llvm.nvvm.barrier.cta.sync.aligned.all(i32 0), !dbg !15
  %36 = tail call { i32, i1 } @llvm.nvvm.elect.sync(i32 -1), !dbg !15
  %37 = extractvalue { i32, i1 } %36, 1, !dbg !15
  %38 = and i1 %32, %37, !dbg !15
  %39 = icmp samesign ult i32 %33, 32, !dbg !15
  %40 = and i1 %39, %38, !dbg !15
  call void asm sideeffect "@$0 cp.async.bulk.tensor.2d.shared::cta.global.mbarrier::complete_tx::bytes [$1], [$2, {$3, $4}], [$5];", "b,r,l,r,r,r"(i1 %40, ptr addrspace(3) @global_smem, ptr nonnull %0, i32 0, i32 %20, ptr addrspace(3) getelementptr (i8, ptr addrspace(3) @global_smem, i32 16384)) #6, !dbg !15
  call void @llvm.nvvm.barrier.cta.sync.aligned.all(i32 0), !dbg !16
  %41 = call { i32, i1 } @llvm.nvvm.elect.sync(i32 -1), !dbg !16
  %42 = extractvalue { i32, i1 } %41, 1, !dbg !16
  %43 = and i1 %32, %42, !dbg !16
  %44 = and i1 %39, %43, !dbg !16
  call void asm sideeffect "@$0 cp.async.bulk.tensor.2d.shared::cta.global.mbarrier::complete_tx::bytes [$1], [$2, {$3, $4}], [$5];", "b,r,l,r,r,r"(i1 %44, ptr addrspace(3) getelementptr (i8, ptr addrspace(3) @global_smem, i32 8192), ptr nonnull %5, i32 %22, i32 0, ptr addrspace(3) getelementptr (i8, ptr addrspace(3) @global_smem, i32 16384)) #6, !dbg !16
  br i1 %32, label %.lr.ph, label %._crit_edge, !dbg !14

.lr.ph:                                           ; preds = %18
  %45 = add nsw i32 %15, -32
  br label %46, !dbg !14

46:                                               ; preds = %.lr.ph, %46
  %47 = phi i32 [ 0, %.lr.ph ], [ %88, %46 ]
  %48 = phi i32 [ -1, %.lr.ph ], [ %86, %46 ]
  %49 = phi i32 [ 0, %.lr.ph ], [ %210, %46 ]
  %50 = phi float [ 0.000000e+00, %.lr.ph ], [ %176, %46 ]
  %51 = phi float [ 0.000000e+00, %.lr.ph ], [ %177, %46 ]
  %52 = phi float [ 0.000000e+00, %.lr.ph ], [ %178, %46 ]
  %53 = phi float [ 0.000000e+00, %.lr.ph ], [ %179, %46 ]
  %54 = phi float [ 0.000000e+00, %.lr.ph ], [ %180, %46 ]
  %55 = phi float [ 0.000000e+00, %.lr.ph ], [ %181, %46 ]
  %56 = phi float [ 0.000000e+00, %.lr.ph ], [ %182, %46 ]
  %57 = phi float [ 0.000000e+00, %.lr.ph ], [ %183, %46 ]
  %58 = phi float [ 0.000000e+00, %.lr.ph ], [ %184, %46 ]
  %59 = phi float [ 0.000000e+00, %.lr.ph ], [ %185, %46 ]
  %60 = phi float [ 0.000000e+00, %.lr.ph ], [ %186, %46 ]
  %61 = phi float [ 0.000000e+00, %.lr.ph ], [ %187, %46 ]
  %62 = phi float [ 0.000000e+00, %.lr.ph ], [ %188, %46 ]
  %63 = phi float [ 0.000000e+00, %.lr.ph ], [ %189, %46 ]
  %64 = phi float [ 0.000000e+00, %.lr.ph ], [ %190, %46 ]
  %65 = phi float [ 0.000000e+00, %.lr.ph ], [ %191, %46 ]
  %66 = phi float [ 0.000000e+00, %.lr.ph ], [ %192, %46 ]
  %67 = phi float [ 0.000000e+00, %.lr.ph ], [ %193, %46 ]
  %68 = phi float [ 0.000000e+00, %.lr.ph ], [ %194, %46 ]
  %69 = phi float [ 0.000000e+00, %.lr.ph ], [ %195, %46 ]
  %70 = phi float [ 0.000000e+00, %.lr.ph ], [ %196, %46 ]
  %71 = phi float [ 0.000000e+00, %.lr.ph ], [ %197, %46 ]
  %72 = phi float [ 0.000000e+00, %.lr.ph ], [ %198, %46 ]
  %73 = phi float [ 0.000000e+00, %.lr.ph ], [ %199, %46 ]
  %74 = phi float [ 0.000000e+00, %.lr.ph ], [ %200, %46 ]
  %75 = phi float [ 0.000000e+00, %.lr.ph ], [ %201, %46 ]
  %76 = phi float [ 0.000000e+00, %.lr.ph ], [ %202, %46 ]
  %77 = phi float [ 0.000000e+00, %.lr.ph ], [ %203, %46 ]
  %78 = phi float [ 0.000000e+00, %.lr.ph ], [ %204, %46 ]
  %79 = phi float [ 0.000000e+00, %.lr.ph ], [ %205, %46 ]
  %80 = phi float [ 0.000000e+00, %.lr.ph ], [ %206, %46 ]
  %81 = phi float [ 0.000000e+00, %.lr.ph ], [ %207, %46 ]
  %82 = phi i32 [ 0, %.lr.ph ], [ %215, %46 ]
  %83 = icmp slt i32 %82, %45, !dbg !14
  %84 = add i32 %48, 1, !dbg !14
  %85 = icmp sgt i32 %84, 1, !dbg !14
  %86 = select i1 %85, i32 0, i32 %84, !dbg !14
  %87 = zext i1 %85 to i32, !dbg !14
  %88 = xor i32 %47, %87, !dbg !14
  %89 = getelementptr [8 x i8], ptr addrspace(3) getelementptr (i8, ptr addrspace(3) @global_smem, i32 16384), i32 %86, !dbg !14
  call void asm sideeffect "\0A{\0A\09.reg .pred complete;\0A\09waitLoop:\0A\09mbarrier.try_wait.parity.shared::cta.b64 complete, [$0], $1;\0A\09@!complete bra.uni waitLoop;\0A}\0A", "r,r"(ptr addrspace(3) %89, i32 %88) #6, !dbg !14
  %90 = shl i32 %86, 11, !dbg !16
  %91 = getelementptr [2 x i8], ptr addrspace(3) getelementptr (i8, ptr addrspace(3) @global_smem, i32 8192), i32 %90, !dbg !16
  %92 = getelementptr [2 x i8], ptr addrspace(3) @global_smem, i32 %90, !dbg !15
  call void @llvm.nvvm.barrier.cta.sync.aligned.all(i32 0), !dbg !17
  %93 = ptrtoint ptr addrspace(3) %92 to i32, !dbg !17
  %94 = lshr exact i32 %93, 4, !dbg !17
  %95 = and i32 %94, 32767, !dbg !17
  %96 = ptrtoint ptr addrspace(3) %91 to i32, !dbg !17
  %97 = lshr exact i32 %96, 4, !dbg !17
  %98 = and i32 %97, 32767, !dbg !17
  call void @llvm.nvvm.wgmma.fence.sync.aligned(), !dbg !17
  %99 = insertelement <2 x i32> <i32 poison, i32 -2147483616>, i32 %95, i64 0, !dbg !17
  %100 = bitcast <2 x i32> %99 to i64, !dbg !17
  %101 = insertelement <2 x i32> <i32 poison, i32 1073741888>, i32 %98, i64 0, !dbg !17
  %102 = bitcast <2 x i32> %101 to i64, !dbg !17
  %103 = call { float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float } asm sideeffect "wgmma.mma_async.sync.aligned.m64n64k16.f32.f16.f16 {$0,$1,$2,$3,$4,$5,$6,$7,$8,$9,$10,$11,$12,$13,$14,$15,$16,$17,$18,$19,$20,$21,$22,$23,$24,$25,$26,$27,$28,$29,$30,$31}, $64, $65, $66, 1, 1, 0, 1;", "=f,=f,=f,=f,=f,=f,=f,=f,=f,=f,=f,=f,=f,=f,=f,=f,=f,=f,=f,=f,=f,=f,=f,=f,=f,=f,=f,=f,=f,=f,=f,=f,0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31,l,l,b"(float %50, float %51, float %52, float %53, float %54, float %55, float %56, float %57, float %58, float %59, float %60, float %61, float %62, float %63, float %64, float %65, float %66, float %67, float %68, float %69, float %70, float %71, float %72, float %73, float %74, float %75, float %76, float %77, float %78, float %79, float %80, float %81, i64 %100, i64 %102, i1 true) #6, !dbg !17
  %104 = add nuw nsw i32 %95, 2, !dbg !17
  %105 = insertelement <2 x i32> <i32 poison, i32 -2147483616>, i32 %104, i64 0, !dbg !17
  %106 = bitcast <2 x i32> %105 to i64, !dbg !17
  %107 = add nuw nsw i32 %98, 128, !dbg !17
  %108 = insertelement <2 x i32> <i32 poison, i32 1073741888>, i32 %107, i64 0, !dbg !17
  %109 = bitcast <2 x i32> %108 to i64, !dbg !17
  %110 = extractvalue { float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float } %103, 0, !dbg !17
  %111 = extractvalue { float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float } %103, 1, !dbg !17
  %112 = extractvalue { float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float } %103, 2, !dbg !17
  %113 = extractvalue { float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float } %103, 3, !dbg !17
  %114 = extractvalue { float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float } %103, 4, !dbg !17
  %115 = extractvalue { float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float } %103, 5, !dbg !17
  %116 = extractvalue { float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float } %103, 6, !dbg !17
  %117 = extractvalue { float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float } %103, 7, !dbg !17
  %118 = extractvalue { float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float } %103, 8, !dbg !17
  %119 = extractvalue { float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float } %103, 9, !dbg !17
  %120 = extractvalue { float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float } %103, 10, !dbg !17
  %121 = extractvalue { float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float } %103, 11, !dbg !17
  %122 = extractvalue { float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float } %103, 12, !dbg !17
  %123 = extractvalue { float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float } %103, 13, !dbg !17
  %124 = extractvalue { float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float } %103, 14, !dbg !17
  %125 = extractvalue { float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float } %103, 15, !dbg !17
  %126 = extractvalue { float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float } %103, 16, !dbg !17
  %127 = extractvalue { float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float } %103, 17, !dbg !17
  %128 = extractvalue { float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float } %103, 18, !dbg !17
  %129 = extractvalue { float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float } %103, 19, !dbg !17
  %130 = extractvalue { float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float } %103, 20, !dbg !17
  %131 = extractvalue { float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float } %103, 21, !dbg !17
  %132 = extractvalue { float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float } %103, 22, !dbg !17
  %133 = extractvalue { float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float } %103, 23, !dbg !17
  %134 = extractvalue { float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float } %103, 24, !dbg !17
  %135 = extractvalue { float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float } %103, 25, !dbg !17
  %136 = extractvalue { float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float } %103, 26, !dbg !17
  %137 = extractvalue { float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float } %103, 27, !dbg !17
  %138 = extractvalue { float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float } %103, 28, !dbg !17
  %139 = extractvalue { float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float } %103, 29, !dbg !17
  %140 = extractvalue { float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float } %103, 30, !dbg !17
  %141 = extractvalue { float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float } %103, 31, !dbg !17
  %142 = call { float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float } asm sideeffect "wgmma.mma_async.sync.aligned.m64n64k16.f32.f16.f16 {$0,$1,$2,$3,$4,$5,$6,$7,$8,$9,$10,$11,$12,$13,$14,$15,$16,$17,$18,$19,$20,$21,$22,$23,$24,$25,$26,$27,$28,$29,$30,$31}, $64, $65, $66, 1, 1, 0, 1;", "=f,=f,=f,=f,=f,=f,=f,=f,=f,=f,=f,=f,=f,=f,=f,=f,=f,=f,=f,=f,=f,=f,=f,=f,=f,=f,=f,=f,=f,=f,=f,=f,0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31,l,l,b"(float %110, float %111, float %112, float %113, float %114, float %115, float %116, float %117, float %118, float %119, float %120, float %121, float %122, float %123, float %124, float %125, float %126, float %127, float %128, float %129, float %130, float %131, float %132, float %133, float %134, float %135, float %136, float %137, float %138, float %139, float %140, float %141, i64 %106, i64 %109, i1 true) #6, !dbg !17
  %143 = extractvalue { float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float } %142, 0, !dbg !17
  %144 = extractvalue { float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float } %142, 1, !dbg !17
  %145 = extractvalue { float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float } %142, 2, !dbg !17
  %146 = extractvalue { float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float } %142, 3, !dbg !17
  %147 = extractvalue { float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float } %142, 4, !dbg !17
  %148 = extractvalue { float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float } %142, 5, !dbg !17
  %149 = extractvalue { float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float } %142, 6, !dbg !17
  %150 = extractvalue { float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float } %142, 7, !dbg !17
  %151 = extractvalue { float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float } %142, 8, !dbg !17
  %152 = extractvalue { float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float } %142, 9, !dbg !17
  %153 = extractvalue { float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float } %142, 10, !dbg !17
  %154 = extractvalue { float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float } %142, 11, !dbg !17
  %155 = extractvalue { float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float } %142, 12, !dbg !17
  %156 = extractvalue { float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float } %142, 13, !dbg !17
  %157 = extractvalue { float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float } %142, 14, !dbg !17
  %158 = extractvalue { float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float } %142, 15, !dbg !17
  %159 = extractvalue { float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float } %142, 16, !dbg !17
  %160 = extractvalue { float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float } %142, 17, !dbg !17
  %161 = extractvalue { float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float } %142, 18, !dbg !17
  %162 = extractvalue { float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float } %142, 19, !dbg !17
  %163 = extractvalue { float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float } %142, 20, !dbg !17
  %164 = extractvalue { float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float } %142, 21, !dbg !17
  %165 = extractvalue { float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float } %142, 22, !dbg !17
  %166 = extractvalue { float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float } %142, 23, !dbg !17
  %167 = extractvalue { float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float } %142, 24, !dbg !17
  %168 = extractvalue { float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float } %142, 25, !dbg !17
  %169 = extractvalue { float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float } %142, 26, !dbg !17
  %170 = extractvalue { float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float } %142, 27, !dbg !17
  %171 = extractvalue { float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float } %142, 28, !dbg !17
  %172 = extractvalue { float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float } %142, 29, !dbg !17
  %173 = extractvalue { float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float } %142, 30, !dbg !17
  %174 = extractvalue { float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float } %142, 31, !dbg !17
  call void @llvm.nvvm.wgmma.commit_group.sync.aligned(), !dbg !17
  %175 = call { float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, ptr addrspace(3), i32, i32, ptr addrspace(3), i32, i32 } asm sideeffect "// wait for regs: $0,$1,$2,$3,$4,$5,$6,$7,$8,$9,$10,$11,$12,$13,$14,$15,$16,$17,$18,$19,$20,$21,$22,$23,$24,$25,$26,$27,$28,$29,$30,$31,$32,$33,$34,$35,$36,$37\0A\09wgmma.wait_group.sync.aligned 1;", "=f,=f,=f,=f,=f,=f,=f,=f,=f,=f,=f,=f,=f,=f,=f,=f,=f,=f,=f,=f,=f,=f,=f,=f,=f,=f,=f,=f,=f,=f,=f,=f,=l,=r,=r,=l,=r,=r,0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31,32,33,34,35,36,37"(float %143, float %144, float %145, float %146, float %147, float %148, float %149, float %150, float %151, float %152, float %153, float %154, float %155, float %156, float %157, float %158, float %159, float %160, float %161, float %162, float %163, float %164, float %165, float %166, float %167, float %168, float %169, float %170, float %171, float %172, float %173, float %174, ptr addrspace(3) %92, i32 0, i32 0, ptr addrspace(3) %91, i32 0, i32 0) #6, !dbg !17
  %176 = extractvalue { float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, ptr addrspace(3), i32, i32, ptr addrspace(3), i32, i32 } %175, 0, !dbg !17
  %177 = extractvalue { float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, ptr addrspace(3), i32, i32, ptr addrspace(3), i32, i32 } %175, 1, !dbg !17
  %178 = extractvalue { float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, ptr addrspace(3), i32, i32, ptr addrspace(3), i32, i32 } %175, 2, !dbg !17
  %179 = extractvalue { float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, ptr addrspace(3), i32, i32, ptr addrspace(3), i32, i32 } %175, 3, !dbg !17
  %180 = extractvalue { float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, ptr addrspace(3), i32, i32, ptr addrspace(3), i32, i32 } %175, 4, !dbg !17
  %181 = extractvalue { float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, ptr addrspace(3), i32, i32, ptr addrspace(3), i32, i32 } %175, 5, !dbg !17
  %182 = extractvalue { float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, ptr addrspace(3), i32, i32, ptr addrspace(3), i32, i32 } %175, 6, !dbg !17
  %183 = extractvalue { float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, ptr addrspace(3), i32, i32, ptr addrspace(3), i32, i32 } %175, 7, !dbg !17
  %184 = extractvalue { float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, ptr addrspace(3), i32, i32, ptr addrspace(3), i32, i32 } %175, 8, !dbg !17
  %185 = extractvalue { float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, ptr addrspace(3), i32, i32, ptr addrspace(3), i32, i32 } %175, 9, !dbg !17
  %186 = extractvalue { float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, ptr addrspace(3), i32, i32, ptr addrspace(3), i32, i32 } %175, 10, !dbg !17
  %187 = extractvalue { float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, ptr addrspace(3), i32, i32, ptr addrspace(3), i32, i32 } %175, 11, !dbg !17
  %188 = extractvalue { float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, ptr addrspace(3), i32, i32, ptr addrspace(3), i32, i32 } %175, 12, !dbg !17
  %189 = extractvalue { float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, ptr addrspace(3), i32, i32, ptr addrspace(3), i32, i32 } %175, 13, !dbg !17
  %190 = extractvalue { float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, ptr addrspace(3), i32, i32, ptr addrspace(3), i32, i32 } %175, 14, !dbg !17
  %191 = extractvalue { float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, ptr addrspace(3), i32, i32, ptr addrspace(3), i32, i32 } %175, 15, !dbg !17
  %192 = extractvalue { float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, ptr addrspace(3), i32, i32, ptr addrspace(3), i32, i32 } %175, 16, !dbg !17
  %193 = extractvalue { float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, ptr addrspace(3), i32, i32, ptr addrspace(3), i32, i32 } %175, 17, !dbg !17
  %194 = extractvalue { float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, ptr addrspace(3), i32, i32, ptr addrspace(3), i32, i32 } %175, 18, !dbg !17
  %195 = extractvalue { float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, ptr addrspace(3), i32, i32, ptr addrspace(3), i32, i32 } %175, 19, !dbg !17
  %196 = extractvalue { float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, ptr addrspace(3), i32, i32, ptr addrspace(3), i32, i32 } %175, 20, !dbg !17
  %197 = extractvalue { float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, ptr addrspace(3), i32, i32, ptr addrspace(3), i32, i32 } %175, 21, !dbg !17
  %198 = extractvalue { float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, ptr addrspace(3), i32, i32, ptr addrspace(3), i32, i32 } %175, 22, !dbg !17
  %199 = extractvalue { float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, ptr addrspace(3), i32, i32, ptr addrspace(3), i32, i32 } %175, 23, !dbg !17
  %200 = extractvalue { float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, ptr addrspace(3), i32, i32, ptr addrspace(3), i32, i32 } %175, 24, !dbg !17
  %201 = extractvalue { float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, ptr addrspace(3), i32, i32, ptr addrspace(3), i32, i32 } %175, 25, !dbg !17
  %202 = extractvalue { float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, ptr addrspace(3), i32, i32, ptr addrspace(3), i32, i32 } %175, 26, !dbg !17
  %203 = extractvalue { float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, ptr addrspace(3), i32, i32, ptr addrspace(3), i32, i32 } %175, 27, !dbg !17
  %204 = extractvalue { float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, ptr addrspace(3), i32, i32, ptr addrspace(3), i32, i32 } %175, 28, !dbg !17
  %205 = extractvalue { float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, ptr addrspace(3), i32, i32, ptr addrspace(3), i32, i32 } %175, 29, !dbg !17
  %206 = extractvalue { float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, ptr addrspace(3), i32, i32, ptr addrspace(3), i32, i32 } %175, 30, !dbg !17
  %207 = extractvalue { float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, ptr addrspace(3), i32, i32, ptr addrspace(3), i32, i32 } %175, 31, !dbg !17
  %208 = add i32 %49, 1, !dbg !14
  %209 = icmp sgt i32 %208, 1, !dbg !14
  %210 = select i1 %209, i32 0, i32 %208, !dbg !14
  %211 = getelementptr [8 x i8], ptr addrspace(3) getelementptr (i8, ptr addrspace(3) @global_smem, i32 16384), i32 %210, !dbg !14
  call void @llvm.nvvm.barrier.cta.sync.aligned.all(i32 0), !dbg !14
  %212 = and i1 %34, %83, !dbg !14
  call void asm sideeffect "@$0 mbarrier.arrive.expect_tx.shared::cta.b64 _, [$1], 8192;", "b,r"(i1 %212, ptr addrspace(3) %211) #6, !dbg !14
  %213 = shl i32 %210, 11, !dbg !15
  %214 = getelementptr [2 x i8], ptr addrspace(3) @global_smem, i32 %213, !dbg !15
  %215 = add i32 %82, 32, !dbg !14
  call void @llvm.nvvm.barrier.cta.sync.aligned.all(i32 0), !dbg !15
  %216 = call { i32, i1 } @llvm.nvvm.elect.sync(i32 -1), !dbg !15
  %217 = extractvalue { i32, i1 } %216, 1, !dbg !15
  %218 = and i1 %83, %217, !dbg !15
  %219 = and i1 %39, %218, !dbg !15
  call void asm sideeffect "@$0 cp.async.bulk.tensor.2d.shared::cta.global.mbarrier::complete_tx::bytes [$1], [$2, {$3, $4}], [$5];", "b,r,l,r,r,r"(i1 %219, ptr addrspace(3) %214, ptr nonnull %0, i32 %215, i32 %20, ptr addrspace(3) %211) #6, !dbg !15
  %220 = getelementptr [2 x i8], ptr addrspace(3) getelementptr (i8, ptr addrspace(3) @global_smem, i32 8192), i32 %213, !dbg !16
  call void @llvm.nvvm.barrier.cta.sync.aligned.all(i32 0), !dbg !16
  %221 = call { i32, i1 } @llvm.nvvm.elect.sync(i32 -1), !dbg !16
  %222 = extractvalue { i32, i1 } %221, 1, !dbg !16
  %223 = and i1 %83, %222, !dbg !16
  %224 = and i1 %39, %223, !dbg !16
  call void asm sideeffect "@$0 cp.async.bulk.tensor.2d.shared::cta.global.mbarrier::complete_tx::bytes [$1], [$2, {$3, $4}], [$5];", "b,r,l,r,r,r"(i1 %224, ptr addrspace(3) %220, ptr nonnull %5, i32 %22, i32 %215, ptr addrspace(3) %211) #6, !dbg !16
  %225 = icmp slt i32 %215, %15, !dbg !14
  br i1 %225, label %46, label %._crit_edge, !dbg !14

._crit_edge:                                      ; preds = %46, %18
  %226 = phi float [ 0.000000e+00, %18 ], [ %176, %46 ], !dbg !18
  %227 = phi float [ 0.000000e+00, %18 ], [ %177, %46 ], !dbg !18
  %228 = phi float [ 0.000000e+00, %18 ], [ %178, %46 ], !dbg !18
  %229 = phi float [ 0.000000e+00, %18 ], [ %179, %46 ], !dbg !18
  %230 = phi float [ 0.000000e+00, %18 ], [ %180, %46 ], !dbg !18
  %231 = phi float [ 0.000000e+00, %18 ], [ %181, %46 ], !dbg !18
  %232 = phi float [ 0.000000e+00, %18 ], [ %182, %46 ], !dbg !18
  %233 = phi float [ 0.000000e+00, %18 ], [ %183, %46 ], !dbg !18
  %234 = phi float [ 0.000000e+00, %18 ], [ %184, %46 ], !dbg !18
  %235 = phi float [ 0.000000e+00, %18 ], [ %185, %46 ], !dbg !18
  %236 = phi float [ 0.000000e+00, %18 ], [ %186, %46 ], !dbg !18
  %237 = phi float [ 0.000000e+00, %18 ], [ %187, %46 ], !dbg !18
  %238 = phi float [ 0.000000e+00, %18 ], [ %188, %46 ], !dbg !18
  %239 = phi float [ 0.000000e+00, %18 ], [ %189, %46 ], !dbg !18
  %240 = phi float [ 0.000000e+00, %18 ], [ %190, %46 ], !dbg !18
  %241 = phi float [ 0.000000e+00, %18 ], [ %191, %46 ], !dbg !18
  %242 = phi float [ 0.000000e+00, %18 ], [ %192, %46 ], !dbg !18
  %243 = phi float [ 0.000000e+00, %18 ], [ %193, %46 ], !dbg !18
  %244 = phi float [ 0.000000e+00, %18 ], [ %194, %46 ], !dbg !18
  %245 = phi float [ 0.000000e+00, %18 ], [ %195, %46 ], !dbg !18
  %246 = phi float [ 0.000000e+00, %18 ], [ %196, %46 ], !dbg !18
  %247 = phi float [ 0.000000e+00, %18 ], [ %197, %46 ], !dbg !18
  %248 = phi float [ 0.000000e+00, %18 ], [ %198, %46 ], !dbg !18
  %249 = phi float [ 0.000000e+00, %18 ], [ %199, %46 ], !dbg !18
  %250 = phi float [ 0.000000e+00, %18 ], [ %200, %46 ], !dbg !18
  %251 = phi float [ 0.000000e+00, %18 ], [ %201, %46 ], !dbg !18
  %252 = phi float [ 0.000000e+00, %18 ], [ %202, %46 ], !dbg !18
  %253 = phi float [ 0.000000e+00, %18 ], [ %203, %46 ], !dbg !18
  %254 = phi float [ 0.000000e+00, %18 ], [ %204, %46 ], !dbg !18
  %255 = phi float [ 0.000000e+00, %18 ], [ %205, %46 ], !dbg !18
  %256 = phi float [ 0.000000e+00, %18 ], [ %206, %46 ], !dbg !18
  %257 = phi float [ 0.000000e+00, %18 ], [ %207, %46 ], !dbg !18
  %258 = call { float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float } asm sideeffect "// wait for regs: $0,$1,$2,$3,$4,$5,$6,$7,$8,$9,$10,$11,$12,$13,$14,$15,$16,$17,$18,$19,$20,$21,$22,$23,$24,$25,$26,$27,$28,$29,$30,$31\0A\09wgmma.wait_group.sync.aligned 0;", "=f,=f,=f,=f,=f,=f,=f,=f,=f,=f,=f,=f,=f,=f,=f,=f,=f,=f,=f,=f,=f,=f,=f,=f,=f,=f,=f,=f,=f,=f,=f,=f,0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31"(float %226, float %227, float %228, float %229, float %230, float %231, float %232, float %233, float %234, float %235, float %236, float %237, float %238, float %239, float %240, float %241, float %242, float %243, float %244, float %245, float %246, float %247, float %248, float %249, float %250, float %251, float %252, float %253, float %254, float %255, float %256, float %257) #6, !dbg !14
  call void @llvm.nvvm.barrier.cta.sync.aligned.all(i32 0), !dbg !14
  %259 = call { i32, i1 } @llvm.nvvm.elect.sync(i32 -1), !dbg !14
  %260 = extractvalue { i32, i1 } %259, 1, !dbg !14
  %261 = and i1 %25, %260, !dbg !14
  call void asm sideeffect "@$0 mbarrier.inval.shared::cta.b64 [$1];", "b,r"(i1 %261, ptr addrspace(3) getelementptr (i8, ptr addrspace(3) @global_smem, i32 16384)) #6, !dbg !14
  %262 = call { i32, i1 } @llvm.nvvm.elect.sync(i32 -1), !dbg !14
  %263 = extractvalue { i32, i1 } %262, 1, !dbg !14
  %264 = and i1 %25, %263, !dbg !14
  call void asm sideeffect "@$0 mbarrier.inval.shared::cta.b64 [$1];", "b,r"(i1 %264, ptr addrspace(3) getelementptr (i8, ptr addrspace(3) @global_smem, i32 16392)) #6, !dbg !14
  %265 = extractvalue { float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float } %258, 0, !dbg !19
  %266 = extractvalue { float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float } %258, 1, !dbg !19
  %267 = extractvalue { float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float } %258, 2, !dbg !19
  %268 = extractvalue { float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float } %258, 3, !dbg !19
  %269 = extractvalue { float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float } %258, 4, !dbg !19
  %270 = extractvalue { float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float } %258, 5, !dbg !19
  %271 = extractvalue { float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float } %258, 6, !dbg !19
  %272 = extractvalue { float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float } %258, 7, !dbg !19
  %273 = extractvalue { float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float } %258, 8, !dbg !19
  %274 = extractvalue { float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float } %258, 9, !dbg !19
  %275 = extractvalue { float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float } %258, 10, !dbg !19
  %276 = extractvalue { float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float } %258, 11, !dbg !19
  %277 = extractvalue { float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float } %258, 12, !dbg !19
  %278 = extractvalue { float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float } %258, 13, !dbg !19
  %279 = extractvalue { float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float } %258, 14, !dbg !19
  %280 = extractvalue { float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float } %258, 15, !dbg !19
  %281 = extractvalue { float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float } %258, 16, !dbg !19
  %282 = extractvalue { float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float } %258, 17, !dbg !19
  %283 = extractvalue { float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float } %258, 18, !dbg !19
  %284 = extractvalue { float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float } %258, 19, !dbg !19
  %285 = extractvalue { float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float } %258, 20, !dbg !19
  %286 = extractvalue { float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float } %258, 21, !dbg !19
  %287 = extractvalue { float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float } %258, 22, !dbg !19
  %288 = extractvalue { float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float } %258, 23, !dbg !19
  %289 = extractvalue { float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float } %258, 24, !dbg !19
  %290 = extractvalue { float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float } %258, 25, !dbg !19
  %291 = extractvalue { float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float } %258, 26, !dbg !19
  %292 = extractvalue { float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float } %258, 27, !dbg !19
  %293 = extractvalue { float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float } %258, 28, !dbg !19
  %294 = extractvalue { float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float } %258, 29, !dbg !19
  %295 = extractvalue { float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float } %258, 30, !dbg !19
  %296 = extractvalue { float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float, float } %258, 31, !dbg !19
  %297 = shl nuw nsw i32 %23, 6, !dbg !19
  %298 = and i32 %297, 6144, !dbg !19
  %299 = and i32 %23, 28, !dbg !19
  %300 = shl nuw nsw i32 %299, 5, !dbg !19
  %301 = shl nuw nsw i32 %23, 3, !dbg !19
  %302 = and i32 %301, 24, !dbg !19
  %303 = shl nuw nsw i32 %299, 2, !dbg !19
  %304 = or disjoint i32 %298, %300, !dbg !19
  %305 = xor i32 %302, %303, !dbg !19
  %306 = or disjoint i32 %304, %305, !dbg !19
  %307 = getelementptr inbounds nuw i8, ptr addrspace(3) @global_smem, i32 %306, !dbg !19
  %308 = insertelement <2 x float> poison, float %265, i64 0, !dbg !19
  %309 = insertelement <2 x float> %308, float %266, i64 1, !dbg !19
  store <2 x float> %309, ptr addrspace(3) %307, align 8, !dbg !19
  %310 = getelementptr inbounds nuw i8, ptr addrspace(3) %307, i32 1024, !dbg !19
  %311 = insertelement <2 x float> poison, float %267, i64 0, !dbg !19
  %312 = insertelement <2 x float> %311, float %268, i64 1, !dbg !19
  store <2 x float> %312, ptr addrspace(3) %310, align 8, !dbg !19
  %313 = getelementptr inbounds nuw i8, ptr addrspace(3) %307, i32 8192, !dbg !19
  %314 = insertelement <2 x float> poison, float %281, i64 0, !dbg !19
  %315 = insertelement <2 x float> %314, float %282, i64 1, !dbg !19
  store <2 x float> %315, ptr addrspace(3) %313, align 8, !dbg !19
  %316 = getelementptr inbounds nuw i8, ptr addrspace(3) %307, i32 9216, !dbg !19
  %317 = insertelement <2 x float> poison, float %283, i64 0, !dbg !19
  %318 = insertelement <2 x float> %317, float %284, i64 1, !dbg !19
  store <2 x float> %318, ptr addrspace(3) %316, align 8, !dbg !19
  %319 = xor i32 %306, 32, !dbg !19
  %320 = getelementptr inbounds nuw i8, ptr addrspace(3) @global_smem, i32 %319, !dbg !19
  %321 = insertelement <2 x float> poison, float %269, i64 0, !dbg !19
  %322 = insertelement <2 x float> %321, float %270, i64 1, !dbg !19
  store <2 x float> %322, ptr addrspace(3) %320, align 8, !dbg !19
  %323 = getelementptr inbounds nuw i8, ptr addrspace(3) %320, i32 1024, !dbg !19
  %324 = insertelement <2 x float> poison, float %271, i64 0, !dbg !19
  %325 = insertelement <2 x float> %324, float %272, i64 1, !dbg !19
  store <2 x float> %325, ptr addrspace(3) %323, align 8, !dbg !19
  %326 = getelementptr inbounds nuw i8, ptr addrspace(3) %320, i32 8192, !dbg !19
  %327 = insertelement <2 x float> poison, float %285, i64 0, !dbg !19
  %328 = insertelement <2 x float> %327, float %286, i64 1, !dbg !19
  store <2 x float> %328, ptr addrspace(3) %326, align 8, !dbg !19
  %329 = getelementptr inbounds nuw i8, ptr addrspace(3) %320, i32 9216, !dbg !19
  %330 = insertelement <2 x float> poison, float %287, i64 0, !dbg !19
  %331 = insertelement <2 x float> %330, float %288, i64 1, !dbg !19
  store <2 x float> %331, ptr addrspace(3) %329, align 8, !dbg !19
  %332 = xor i32 %306, 64, !dbg !19
  %333 = getelementptr inbounds nuw i8, ptr addrspace(3) @global_smem, i32 %332, !dbg !19
  %334 = insertelement <2 x float> poison, float %273, i64 0, !dbg !19
  %335 = insertelement <2 x float> %334, float %274, i64 1, !dbg !19
  store <2 x float> %335, ptr addrspace(3) %333, align 8, !dbg !19
  %336 = getelementptr inbounds nuw i8, ptr addrspace(3) %333, i32 1024, !dbg !19
  %337 = insertelement <2 x float> poison, float %275, i64 0, !dbg !19
  %338 = insertelement <2 x float> %337, float %276, i64 1, !dbg !19
  store <2 x float> %338, ptr addrspace(3) %336, align 8, !dbg !19
  %339 = getelementptr inbounds nuw i8, ptr addrspace(3) %333, i32 8192, !dbg !19
  %340 = insertelement <2 x float> poison, float %289, i64 0, !dbg !19
  %341 = insertelement <2 x float> %340, float %290, i64 1, !dbg !19
  store <2 x float> %341, ptr addrspace(3) %339, align 8, !dbg !19
  %342 = getelementptr inbounds nuw i8, ptr addrspace(3) %333, i32 9216, !dbg !19
  %343 = insertelement <2 x float> poison, float %291, i64 0, !dbg !19
  %344 = insertelement <2 x float> %343, float %292, i64 1, !dbg !19
  store <2 x float> %344, ptr addrspace(3) %342, align 8, !dbg !19
  %345 = xor i32 %306, 96, !dbg !19
  %346 = getelementptr inbounds nuw i8, ptr addrspace(3) @global_smem, i32 %345, !dbg !19
  %347 = insertelement <2 x float> poison, float %277, i64 0, !dbg !19
  %348 = insertelement <2 x float> %347, float %278, i64 1, !dbg !19
  store <2 x float> %348, ptr addrspace(3) %346, align 8, !dbg !19
  %349 = getelementptr inbounds nuw i8, ptr addrspace(3) %346, i32 1024, !dbg !19
  %350 = insertelement <2 x float> poison, float %279, i64 0, !dbg !19
  %351 = insertelement <2 x float> %350, float %280, i64 1, !dbg !19
  store <2 x float> %351, ptr addrspace(3) %349, align 8, !dbg !19
  %352 = getelementptr inbounds nuw i8, ptr addrspace(3) %346, i32 8192, !dbg !19
  %353 = insertelement <2 x float> poison, float %293, i64 0, !dbg !19
  %354 = insertelement <2 x float> %353, float %294, i64 1, !dbg !19
  store <2 x float> %354, ptr addrspace(3) %352, align 8, !dbg !19
  %355 = getelementptr inbounds nuw i8, ptr addrspace(3) %346, i32 9216, !dbg !19
  %356 = insertelement <2 x float> poison, float %295, i64 0, !dbg !19
  %357 = insertelement <2 x float> %356, float %296, i64 1, !dbg !19
  store <2 x float> %357, ptr addrspace(3) %355, align 8, !dbg !19
  call void @llvm.nvvm.fence.proxy.async.shared_cta(), !dbg !19
  call void @llvm.nvvm.barrier.cta.sync.aligned.all(i32 0), !dbg !19
  %358 = call { i32, i1 } @llvm.nvvm.elect.sync(i32 -1), !dbg !19
  %359 = extractvalue { i32, i1 } %358, 1, !dbg !19
  %360 = call i32 @llvm.nvvm.shfl.sync.idx.i32(i32 -1, i32 %24, i32 0, i32 31), !dbg !19
  %361 = icmp samesign ult i32 %33, 64, !dbg !19
  %362 = and i1 %361, %359, !dbg !19
  %363 = and i32 %360, 1, !dbg !19
  %.idx = shl nuw nsw i32 %363, 13, !dbg !19
  %364 = getelementptr i8, ptr addrspace(3) @global_smem, i32 %.idx, !dbg !19
  %365 = shl nuw nsw i32 %363, 5, !dbg !19
  %366 = or disjoint i32 %365, %22, !dbg !19
  call void asm sideeffect "@$0 cp.async.bulk.tensor.2d.global.shared::cta.bulk_group [$1, {$2, $3}], [$4];", "b,l,r,r,r"(i1 %362, ptr nonnull %10, i32 %366, i32 %20, ptr addrspace(3) %364) #6, !dbg !19
  call void @llvm.nvvm.cp.async.bulk.commit.group(), !dbg !19
  call void @llvm.nvvm.cp.async.bulk.wait.group(i32 0), !dbg !19
  call void @llvm.nvvm.barrier.cta.sync.aligned.all(i32 0), !dbg !19
  ret void, !dbg !20
}

; Function Attrs: mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare noundef range(i32 0, 2147483647) i32 @llvm.nvvm.read.ptx.sreg.ctaid.x() #1

; Function Attrs: mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare noundef range(i32 0, 65535) i32 @llvm.nvvm.read.ptx.sreg.ctaid.y() #1

; Function Attrs: mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare noundef range(i32 0, 1024) i32 @llvm.nvvm.read.ptx.sreg.tid.x() #1

; Function Attrs: convergent mustprogress nocallback nofree nosync nounwind willreturn memory(inaccessiblemem: readwrite)
declare { i32, i1 } @llvm.nvvm.elect.sync(i32) #2

; Function Attrs: convergent nocallback nounwind
declare void @llvm.nvvm.barrier.cta.sync.aligned.all(i32) #3

; Function Attrs: nocallback nounwind
declare void @llvm.nvvm.fence.proxy.async.shared_cta() #4

; Function Attrs: convergent nocallback nounwind memory(inaccessiblemem: readwrite)
declare i32 @llvm.nvvm.shfl.sync.idx.i32(i32, i32, i32, i32) #5

; Function Attrs: nounwind
declare void @llvm.nvvm.cp.async.bulk.commit.group() #6

; Function Attrs: nounwind
declare void @llvm.nvvm.cp.async.bulk.wait.group(i32 immarg) #6

; Function Attrs: convergent nounwind
declare void @llvm.nvvm.wgmma.fence.sync.aligned() #7

; Function Attrs: convergent nounwind
declare void @llvm.nvvm.wgmma.commit_group.sync.aligned() #7

attributes #0 = { nounwind "nvvm.reqntid"="128" }
attributes #1 = { mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none) }
attributes #2 = { convergent mustprogress nocallback nofree nosync nounwind willreturn memory(inaccessiblemem: readwrite) }
attributes #3 = { convergent nocallback nounwind }
attributes #4 = { nocallback nounwind }
attributes #5 = { convergent nocallback nounwind memory(inaccessiblemem: readwrite) }
attributes #6 = { nounwind }
attributes #7 = { convergent nounwind }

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
!12 = !DILocation(line: 40, column: 11, scope: !4)
!13 = !DILocation(line: 41, column: 14, scope: !4)
!14 = !DILocation(line: 43, column: 5, scope: !4)
!15 = !DILocation(line: 44, column: 24, scope: !4)
!16 = !DILocation(line: 44, column: 42, scope: !4)
!17 = !DILocation(line: 44, column: 17, scope: !4)
!18 = !DILocation(line: 42, column: 13, scope: !4)
!19 = !DILocation(line: 45, column: 5, scope: !4)
!20 = !DILocation(line: 39, column: 1, scope: !4)
