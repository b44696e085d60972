; ModuleID = 'LLVMDialectModule'
source_filename = "LLVMDialectModule"
target datalayout = "e-p3:32:32-p4:32:32-p5:32:32-p6:32:32-p7:32:32-p101:32:32-i64:64-i128:128-i256:256-v16:16-v32:32-n16:32:64"

@global_smem = external addrspace(3) global [0 x i8], align 16

; Function Attrs: nounwind
define ptx_kernel void @matmul(ptr addrspace(1) %0, ptr addrspace(1) %1, ptr addrspace(1) %2, i32 %3, ptr addrspace(1) nofree readnone captures(none) %4, ptr addrspace(1) nofree readnone captures(none) %5) local_unnamed_addr #0 !dbg !4 {
  %7 = tail call i32 @llvm.nvvm.read.ptx.sreg.ctaid.x(), !dbg !14
  %8 = shl i32 %7, 5, !dbg !14
  %9 = tail call i32 @llvm.nvvm.read.ptx.sreg.tid.x(), !dbg !15
  %10 = lshr i32 %9, 2, !dbg !15
  %11 = and i32 %10, 31, !dbg !15
  %12 = and i32 %9, 3, !dbg !15
  %13 = shl nuw nsw i32 %12, 3, !dbg !15
  %14 = or disjoint i32 %11, %8, !dbg !14
  %15 = tail call i32 @llvm.nvvm.read.ptx.sreg.ctaid.y(), !dbg !16
  %16 = shl nuw nsw i32 %15, 5, !dbg !16
  %17 = or disjoint i32 %13, %16, !dbg !16
  %18 = mul i32 %3, %14, !dbg !17
  %19 = sext i32 %18 to i64, !dbg !18
  %20 = getelementptr [2 x i8], ptr addrspace(1) %0, i64 %19, !dbg !18
  %21 = icmp sgt i32 %3, 0, !dbg !19
  %22 = zext nneg i32 %13 to i64, !dbg !18
  %23 = getelementptr [2 x i8], ptr addrspace(1) %20, i64 %22, !dbg !18
  %24 = shl nuw nsw i32 %9, 4, !dbg !20
  %25 = and i32 %24, 2032, !dbg !20
  %26 = shl nuw nsw i32 %9, 1, !dbg !20
  %27 = and i32 %26, 48, !dbg !20
  %28 = xor i32 %25, %27, !dbg !20
  %29 = getelementptr inbounds nuw i8, ptr addrspace(3) @global_smem, i32 %28, !dbg !20
  %30 = select i1 %21, i32 16, i32 0, !dbg !20
  tail call void asm sideeffect "cp.async.cg.shared.global [ $0 + 0 ], [ $1 + 0 ], 0x10, $2;", "r,l,r"(ptr addrspace(3) %29, ptr addrspace(1) %23, i32 %30) #2, !dbg !20
  tail call void @llvm.nvvm.cp.async.commit.group(), !dbg !20
  %31 = mul i32 %3, %11, !dbg !21
  %32 = sext i32 %31 to i64, !dbg !22
  %33 = getelementptr [2 x i8], ptr addrspace(1) %1, i64 %32, !dbg !22
  %34 = zext nneg i32 %17 to i64, !dbg !22
  %35 = getelementptr [2 x i8], ptr addrspace(1) %33, i64 %34, !dbg !22
  %36 = getelementptr inbounds nuw i8, ptr addrspace(3) getelementptr (i8, ptr addrspace(3) @global_smem, i32 2048), i32 %28, !dbg !23
  tail call void asm sideeffect "cp.async.cg.shared.global [ $0 + 0 ], [ $1 + 0 ], 0x10, $2;", "r,l,r"(ptr addrspace(3) %36, ptr addrspace(1) %35, i32 %30) #2, !dbg !23
  tail call void @llvm.nvvm.cp.async.commit.group(), !dbg !23
  tail call void @llvm.nvvm.cp.async.wait.group(i32 0), !dbg !20
  tail call void @llvm.nvvm.barrier.cta.sync.aligned.all(i32 0), !dbg !20
  %37 = shl nuw nsw i32 %9, 6, !dbg !20
  %38 = and i32 %37, 960, !dbg !20
  %39 = shl nuw nsw i32 %9, 3, !dbg !20
  %40 = and i32 %39, 48, !dbg !20
  %41 = and i32 %9, 16, !dbg !20
  %42 = and i32 %24, 1024, !dbg !20
  %43 = xor i32 %40, %41, !dbg !20
  %44 = or disjoint i32 %42, %43, !dbg !20
  %45 = or disjoint i32 %44, %38, !dbg !20
  %46 = getelementptr inbounds nuw i8, ptr addrspace(3) @global_smem, i32 %45, !dbg !20
  %47 = tail call { i32, i32, i32, i32 } @llvm.nvvm.ldmatrix.sync.aligned.m8n8.x4.b16.p3(ptr addrspace(3) %46), !dbg !20
  %48 = shl nuw nsw i32 %41, 1, !dbg !23
  %49 = and i32 %9, 32, !dbg !23
  %50 = lshr exact i32 %49, 1, !dbg !23
  %51 = or disjoint i32 %38, %40, !dbg !23
  %52 = or disjoint i32 %48, %50, !dbg !23
  %53 = xor i32 %51, %52, !dbg !23
  %54 = getelementptr inbounds nuw i8, ptr addrspace(3) getelementptr (i8, ptr addrspace(3) @global_smem, i32 2048), i32 %53, !dbg !23
  %55 = tail call { i32, i32, i32, i32 } @llvm.nvvm.ldmatrix.sync.aligned.m8n8.x4.trans.b16.p3(ptr addrspace(3) %54), !dbg !23
  %invariant.gep = getelementptr [2 x i8], ptr addrspace(1) %1, i64 %34, !dbg !19
  br i1 %21, label %.lr.ph, label %._crit_edge, !dbg !19

.lr.ph:                                           ; preds = %6
  %56 = extractvalue { i32, i32, i32, i32 } %55, 3, !dbg !23
  %57 = bitcast i32 %56 to <2 x half>, !dbg !23
  %58 = extractelement <2 x half> %57, i64 1, !dbg !23
  %59 = extractelement <2 x half> %57, i64 0, !dbg !23
  %60 = extractvalue { i32, i32, i32, i32 } %55, 2, !dbg !23
  %61 = bitcast i32 %60 to <2 x half>, !dbg !23
  %62 = extractelement <2 x half> %61, i64 1, !dbg !23
  %63 = extractelement <2 x half> %61, i64 0, !dbg !23
  %64 = extractvalue { i32, i32, i32, i32 } %55, 1, !dbg !23
  %65 = bitcast i32 %64 to <2 x half>, !dbg !23
  %66 = extractelement <2 x half> %65, i64 1, !dbg !23
  %67 = extractelement <2 x half> %65, i64 0, !dbg !23
  %68 = extractvalue { i32, i32, i32, i32 } %55, 0, !dbg !23
  %69 = bitcast i32 %68 to <2 x half>, !dbg !23
  %70 = extractelement <2 x half> %69, i64 1, !dbg !23
  %71 = extractelement <2 x half> %69, i64 0, !dbg !23
  %72 = extractvalue { i32, i32, i32, i32 } %47, 3, !dbg !20
  %73 = bitcast i32 %72 to <2 x half>, !dbg !20
  %74 = extractelement <2 x half> %73, i64 1, !dbg !20
  %75 = extractelement <2 x half> %73, i64 0, !dbg !20
  %76 = extractvalue { i32, i32, i32, i32 } %47, 2, !dbg !20
  %77 = bitcast i32 %76 to <2 x half>, !dbg !20
  %78 = extractelement <2 x half> %77, i64 1, !dbg !20
  %79 = extractelement <2 x half> %77, i64 0, !dbg !20
  %80 = extractvalue { i32, i32, i32, i32 } %47, 1, !dbg !20
  %81 = bitcast i32 %80 to <2 x half>, !dbg !20
  %82 = extractelement <2 x half> %81, i64 1, !dbg !20
  %83 = extractelement <2 x half> %81, i64 0, !dbg !20
  %84 = extractvalue { i32, i32, i32, i32 } %47, 0, !dbg !20
  %85 = bitcast i32 %84 to <2 x half>, !dbg !20
  %86 = extractelement <2 x half> %85, i64 1, !dbg !20
  %87 = extractelement <2 x half> %85, i64 0, !dbg !20
  %88 = add nsw i32 %3, -32
  %89 = xor i32 %45, 32
  %90 = getelementptr inbounds nuw i8, ptr addrspace(3) @global_smem, i32 %89
  %91 = getelementptr inbounds nuw i8, ptr addrspace(3) getelementptr (i8, ptr addrspace(3) @global_smem, i32 2048), i32 %53
  %92 = getelementptr inbounds nuw i8, ptr addrspace(3) %91, i32 1024
  %93 = getelementptr inbounds nuw i8, ptr addrspace(3) @global_smem, i32 %45
  %94 = getelementptr inbounds nuw i8, ptr addrspace(3) getelementptr (i8, ptr addrspace(3) @global_smem, i32 2048), i32 %53
  br label %95, !dbg !19

95:                                               ; preds = %.lr.ph, %95
  %.pn1862 = phi half [ %58, %.lr.ph ], [ %191, %95 ]
  %.pn2061 = phi half [ %59, %.lr.ph ], [ %190, %95 ]
  %.pn2260 = phi half [ %62, %.lr.ph ], [ %188, %95 ]
  %.pn2459 = phi half [ %63, %.lr.ph ], [ %187, %95 ]
  %.pn2658 = phi half [ %66, %.lr.ph ], [ %185, %95 ]
  %.pn2857 = phi half [ %67, %.lr.ph ], [ %184, %95 ]
  %.pn3056 = phi half [ %70, %.lr.ph ], [ %182, %95 ]
  %.pn3255 = phi half [ %71, %.lr.ph ], [ %181, %95 ]
  %.pn254 = phi half [ %74, %.lr.ph ], [ %174, %95 ]
  %.pn453 = phi half [ %75, %.lr.ph ], [ %173, %95 ]
  %.pn652 = phi half [ %78, %.lr.ph ], [ %171, %95 ]
  %.pn851 = phi half [ %79, %.lr.ph ], [ %170, %95 ]
  %.pn1050 = phi half [ %82, %.lr.ph ], [ %168, %95 ]
  %.pn1249 = phi half [ %83, %.lr.ph ], [ %167, %95 ]
  %.pn1448 = phi half [ %86, %.lr.ph ], [ %165, %95 ]
  %.pn1647 = phi half [ %87, %.lr.ph ], [ %164, %95 ]
  %96 = phi float [ 0.000000e+00, %.lr.ph ], [ %193, %95 ]
  %97 = phi float [ 0.000000e+00, %.lr.ph ], [ %194, %95 ]
  %98 = phi float [ 0.000000e+00, %.lr.ph ], [ %195, %95 ]
  %99 = phi float [ 0.000000e+00, %.lr.ph ], [ %196, %95 ]
  %100 = phi float [ 0.000000e+00, %.lr.ph ], [ %198, %95 ]
  %101 = phi float [ 0.000000e+00, %.lr.ph ], [ %199, %95 ]
  %102 = phi float [ 0.000000e+00, %.lr.ph ], [ %200, %95 ]
  %103 = phi float [ 0.000000e+00, %.lr.ph ], [ %201, %95 ]
  %104 = phi i32 [ 0, %.lr.ph ], [ %150, %95 ]
  %105 = icmp slt i32 %104, %88, !dbg !19
  tail call void @llvm.nvvm.cp.async.wait.group(i32 0), !dbg !20
  tail call void @llvm.nvvm.barrier.cta.sync.aligned.all(i32 0), !dbg !20
  %106 = tail call { i32, i32, i32, i32 } @llvm.nvvm.ldmatrix.sync.aligned.m8n8.x4.b16.p3(ptr addrspace(3) %90), !dbg !20
  %107 = extractvalue { i32, i32, i32, i32 } %106, 0, !dbg !20
  %108 = extractvalue { i32, i32, i32, i32 } %106, 1, !dbg !20
  %109 = extractvalue { i32, i32, i32, i32 } %106, 2, !dbg !20
  %110 = extractvalue { i32, i32, i32, i32 } %106, 3, !dbg !20
  %111 = tail call { i32, i32, i32, i32 } @llvm.nvvm.ldmatrix.sync.aligned.m8n8.x4.trans.b16.p3(ptr addrspace(3) nonnull %92), !dbg !23
  %112 = extractvalue { i32, i32, i32, i32 } %111, 0, !dbg !23
  %113 = extractvalue { i32, i32, i32, i32 } %111, 1, !dbg !23
  %114 = extractvalue { i32, i32, i32, i32 } %111, 2, !dbg !23
  %115 = extractvalue { i32, i32, i32, i32 } %111, 3, !dbg !23
  %116 = insertelement <2 x half> poison, half %.pn1647, i64 0, !dbg !24
  %117 = insertelement <2 x half> %116, half %.pn1448, i64 1, !dbg !24
  %118 = bitcast <2 x half> %117 to i32, !dbg !24
  %119 = insertelement <2 x half> poison, half %.pn1249, i64 0, !dbg !24
  %120 = insertelement <2 x half> %119, half %.pn1050, i64 1, !dbg !24
  %121 = bitcast <2 x half> %120 to i32, !dbg !24
  %122 = insertelement <2 x half> poison, half %.pn851, i64 0, !dbg !24
  %123 = insertelement <2 x half> %122, half %.pn652, i64 1, !dbg !24
  %124 = bitcast <2 x half> %123 to i32, !dbg !24
  %125 = insertelement <2 x half> poison, half %.pn453, i64 0, !dbg !24
  %126 = insertelement <2 x half> %125, half %.pn254, i64 1, !dbg !24
  %127 = bitcast <2 x half> %126 to i32, !dbg !24
  %128 = insertelement <2 x half> poison, half %.pn3255, i64 0, !dbg !24
  %129 = insertelement <2 x half> %128, half %.pn3056, i64 1, !dbg !24
  %130 = bitcast <2 x half> %129 to i32, !dbg !24
  %131 = insertelement <2 x half> poison, half %.pn2857, i64 0, !dbg !24
  %132 = insertelement <2 x half> %131, half %.pn2658, i64 1, !dbg !24
  %133 = bitcast <2 x half> %132 to i32, !dbg !24
  %134 = insertelement <2 x half> poison, half %.pn2459, i64 0, !dbg !24
  %135 = insertelement <2 x half> %134, half %.pn2260, i64 1, !dbg !24
  %136 = bitcast <2 x half> %135 to i32, !dbg !24
  %137 = insertelement <2 x half> poison, half %.pn2061, i64 0, !dbg !24
  %138 = insertelement <2 x half> %137, half %.pn1862, i64 1, !dbg !24
  %139 = bitcast <2 x half> %138 to i32, !dbg !24
  %140 = tail call { float, float, float, float } asm sideeffect "mma.sync.aligned.m16n8k16.row.col.f32.f16.f16.f32 { $0, $1, $2, $3 }, { $8, $9, $10, $11 }, { $12, $13 }, { $4, $5, $6, $7 };", "=f,=f,=f,=f,0,1,2,3,r,r,r,r,r,r"(float %96, float %97, float %98, float %99, i32 %118, i32 %121, i32 %124, i32 %127, i32 %130, i32 %133) #2, !dbg !24
  %141 = extractvalue { float, float, float, float } %140, 0, !dbg !24
  %142 = extractvalue { float, float, float, float } %140, 1, !dbg !24
  %143 = extractvalue { float, float, float, float } %140, 2, !dbg !24
  %144 = extractvalue { float, float, float, float } %140, 3, !dbg !24
  %145 = tail call { float, float, float, float } asm sideeffect "mma.sync.aligned.m16n8k16.row.col.f32.f16.f16.f32 { $0, $1, $2, $3 }, { $8, $9, $10, $11 }, { $12, $13 }, { $4, $5, $6, $7 };", "=f,=f,=f,=f,0,1,2,3,r,r,r,r,r,r"(float %100, float %101, float %102, float %103, i32 %118, i32 %121, i32 %124, i32 %127, i32 %136, i32 %139) #2, !dbg !24
  %146 = extractvalue { float, float, float, float } %145, 0, !dbg !24
  %147 = extractvalue { float, float, float, float } %145, 1, !dbg !24
  %148 = extractvalue { float, float, float, float } %145, 2, !dbg !24
  %149 = extractvalue { float, float, float, float } %145, 3, !dbg !24
  %150 = add i32 %104, 32, !dbg !19
  %151 = or disjoint i32 %150, %13, !dbg !25
  %152 = or disjoint i32 %150, %11, !dbg !25
  %153 = sext i32 %151 to i64, !dbg !18
  %154 = getelementptr [2 x i8], ptr addrspace(1) %20, i64 %153, !dbg !18
  tail call void @llvm.nvvm.barrier.cta.sync.aligned.all(i32 0), !dbg !20
  %155 = select i1 %105, i32 16, i32 0, !dbg !20
  tail call void asm sideeffect "cp.async.cg.shared.global [ $0 + 0 ], [ $1 + 0 ], 0x10, $2;", "r,l,r"(ptr addrspace(3) %29, ptr addrspace(1) %154, i32 %155) #2, !dbg !20
  tail call void @llvm.nvvm.cp.async.commit.group(), !dbg !20
  %156 = mul i32 %152, %3, !dbg !21
  %157 = sext i32 %156 to i64, !dbg !22
  %gep = getelementptr [2 x i8], ptr addrspace(1) %invariant.gep, i64 %157, !dbg !22
  tail call void asm sideeffect "cp.async.cg.shared.global [ $0 + 0 ], [ $1 + 0 ], 0x10, $2;", "r,l,r"(ptr addrspace(3) %36, ptr addrspace(1) %gep, i32 %155) #2, !dbg !23
  tail call void @llvm.nvvm.cp.async.commit.group(), !dbg !23
  tail call void @llvm.nvvm.cp.async.wait.group(i32 0), !dbg !20
  tail call void @llvm.nvvm.cp.async.wait.group(i32 0), !dbg !20
  tail call void @llvm.nvvm.barrier.cta.sync.aligned.all(i32 0), !dbg !20
  %158 = tail call { i32, i32, i32, i32 } @llvm.nvvm.ldmatrix.sync.aligned.m8n8.x4.b16.p3(ptr addrspace(3) %93), !dbg !20
  %159 = extractvalue { i32, i32, i32, i32 } %158, 0, !dbg !20
  %160 = extractvalue { i32, i32, i32, i32 } %158, 1, !dbg !20
  %161 = extractvalue { i32, i32, i32, i32 } %158, 2, !dbg !20
  %162 = extractvalue { i32, i32, i32, i32 } %158, 3, !dbg !20
  %163 = bitcast i32 %159 to <2 x half>, !dbg !20
  %164 = extractelement <2 x half> %163, i64 0, !dbg !20
  %165 = extractelement <2 x half> %163, i64 1, !dbg !20
  %166 = bitcast i32 %160 to <2 x half>, !dbg !20
  %167 = extractelement <2 x half> %166, i64 0, !dbg !20
  %168 = extractelement <2 x half> %166, i64 1, !dbg !20
  %169 = bitcast i32 %161 to <2 x half>, !dbg !20
  %170 = extractelement <2 x half> %169, i64 0, !dbg !20
  %171 = extractelement <2 x half> %169, i64 1, !dbg !20
  %172 = bitcast i32 %162 to <2 x half>, !dbg !20
  %173 = extractelement <2 x half> %172, i64 0, !dbg !20
  %174 = extractelement <2 x half> %172, i64 1, !dbg !20
  %175 = tail call { i32, i32, i32, i32 } @llvm.nvvm.ldmatrix.sync.aligned.m8n8.x4.trans.b16.p3(ptr addrspace(3) %94), !dbg !23
  %176 = extractvalue { i32, i32, i32, i32 } %175, 0, !dbg !23
  %177 = extractvalue { i32, i32, i32, i32 } %175, 1, !dbg !23
  %178 = extractvalue { i32, i32, i32, i32 } %175, 2, !dbg !23
  %179 = extractvalue { i32, i32, i32, i32 } %175, 3, !dbg !23
  %180 = bitcast i32 %176 to <2 x half>, !dbg !23
  %181 = extractelement <2 x half> %180, i64 0, !dbg !23
  %182 = extractelement <2 x half> %180, i64 1, !dbg !23
  %183 = bitcast i32 %177 to <2 x half>, !dbg !23
  %184 = extractelement <2 x half> %183, i64 0, !dbg !23
  %185 = extractelement <2 x half> %183, i64 1, !dbg !23
  %186 = bitcast i32 %178 to <2 x half>, !dbg !23
  %187 = extractelement <2 x half> %186, i64 0, !dbg !23
  %188 = extractelement <2 x half> %186, i64 1, !dbg !23
  %189 = bitcast i32 %179 to <2 x half>, !dbg !23
  %190 = extractelement <2 x half> %189, i64 0, !dbg !23
  %191 = extractelement <2 x half> %189, i64 1, !dbg !23
  %192 = tail call { float, float, float, float } asm sideeffect "mma.sync.aligned.m16n8k16.row.col.f32.f16.f16.f32 { $0, $1, $2, $3 }, { $8, $9, $10, $11 }, { $12, $13 }, { $4, $5, $6, $7 };", "=f,=f,=f,=f,0,1,2,3,r,r,r,r,r,r"(float %141, float %142, float %143, float %144, i32 %107, i32 %108, i32 %109, i32 %110, i32 %112, i32 %113) #2, !dbg !24
  %193 = extractvalue { float, float, float, float } %192, 0, !dbg !24
  %194 = extractvalue { float, float, float, float } %192, 1, !dbg !24
  %195 = extractvalue { float, float, float, float } %192, 2, !dbg !24
  %196 = extractvalue { float, float, float, float } %192, 3, !dbg !24
  %197 = tail call { float, float, float, float } asm sideeffect "mma.sync.aligned.m16n8k16.row.col.f32.f16.f16.f32 { $0, $1, $2, $3 }, { $8, $9, $10, $11 }, { $12, $13 }, { $4, $5, $6, $7 };", "=f,=f,=f,=f,0,1,2,3,r,r,r,r,r,r"(float %146, float %147, float %148, float %149, i32 %107, i32 %108, i32 %109, i32 %110, i32 %114, i32 %115) #2, !dbg !24
  %198 = extractvalue { float, float, float, float } %197, 0, !dbg !24
  %199 = extractvalue { float, float, float, float } %197, 1, !dbg !24
  %200 = extractvalue { float, float, float, float } %197, 2, !dbg !24
  %201 = extractvalue { float, float, float, float } %197, 3, !dbg !24
  %202 = icmp slt i32 %150, %3, !dbg !19
  br i1 %202, label %95, label %._crit_edge, !dbg !19

._crit_edge:                                      ; preds = %95, %6
  %203 = phi float [ 0.000000e+00, %6 ], [ %193, %95 ], !dbg !26
  %204 = phi float [ 0.000000e+00, %6 ], [ %194, %95 ], !dbg !26
  %205 = phi float [ 0.000000e+00, %6 ], [ %195, %95 ], !dbg !26
  %206 = phi float [ 0.000000e+00, %6 ], [ %196, %95 ], !dbg !26
  %207 = phi float [ 0.000000e+00, %6 ], [ %198, %95 ], !dbg !26
  %208 = phi float [ 0.000000e+00, %6 ], [ %199, %95 ], !dbg !26
  %209 = phi float [ 0.000000e+00, %6 ], [ %200, %95 ], !dbg !26
  %210 = phi float [ 0.000000e+00, %6 ], [ %201, %95 ], !dbg !26
  %211 = shl nuw nsw i32 %9, 2, !dbg !15
  %212 = and i32 %211, 28, !dbg !15
  %213 = or disjoint i32 %212, %16, !dbg !16
  %214 = lshr i32 %9, 3, !dbg !15
  %215 = and i32 %214, 15, !dbg !15
  %216 = or disjoint i32 %215, %8, !dbg !14
  %217 = or disjoint i32 %216, 16, !dbg !14
  tail call void @llvm.nvvm.cp.async.wait.group(i32 0), !dbg !19
  tail call void @llvm.nvvm.barrier.cta.sync.aligned.all(i32 0), !dbg !19
  %218 = mul i32 %3, %216, !dbg !27
  %219 = mul i32 %3, %217, !dbg !27
  %220 = sext i32 %218 to i64, !dbg !28
  %221 = getelementptr [4 x i8], ptr addrspace(1) %2, i64 %220, !dbg !28
  %222 = sext i32 %219 to i64, !dbg !28
  %223 = getelementptr [4 x i8], ptr addrspace(1) %2, i64 %222, !dbg !28
  %224 = zext nneg i32 %213 to i64, !dbg !28
  %225 = getelementptr [4 x i8], ptr addrspace(1) %221, i64 %224, !dbg !28
  %226 = getelementptr [4 x i8], ptr addrspace(1) %223, i64 %224, !dbg !28
  %227 = and i32 %39, 640, !dbg !29
  %228 = and i32 %9, 1, !dbg !29
  %229 = icmp eq i32 %228, 0, !dbg !29
  %230 = select i1 %229, i32 0, i32 2056, !dbg !29
  %231 = and i32 %24, 32, !dbg !29
  %232 = and i32 %211, 16, !dbg !29
  %233 = and i32 %9, 8, !dbg !29
  %234 = icmp eq i32 %233, 0, !dbg !29
  %235 = select i1 %234, i32 0, i32 1088, !dbg !29
  %236 = shl nuw nsw i32 %49, 1, !dbg !29
  %237 = or disjoint i32 %235, %227, !dbg !29
  %238 = xor i32 %237, %236, !dbg !29
  %239 = or disjoint i32 %232, %231, !dbg !29
  %240 = or disjoint i32 %239, %230, !dbg !29
  %241 = or disjoint i32 %240, %238, !dbg !29
  %242 = getelementptr inbounds nuw i8, ptr addrspace(3) @global_smem, i32 %241, !dbg !29
  %243 = insertelement <2 x float> poison, float %203, i64 0, !dbg !29
  %244 = insertelement <2 x float> %243, float %204, i64 1, !dbg !29
  store <2 x float> %244, ptr addrspace(3) %242, align 8, !dbg !29
  %245 = getelementptr inbounds nuw i8, ptr addrspace(3) %242, i32 256, !dbg !29
  %246 = insertelement <2 x float> poison, float %205, i64 0, !dbg !29
  %247 = insertelement <2 x float> %246, float %206, i64 1, !dbg !29
  store <2 x float> %247, ptr addrspace(3) %245, align 8, !dbg !29
  %248 = xor i32 %241, 8, !dbg !29
  %249 = getelementptr inbounds nuw i8, ptr addrspace(3) @global_smem, i32 %248, !dbg !29
  %250 = insertelement <2 x float> poison, float %207, i64 0, !dbg !29
  %251 = insertelement <2 x float> %250, float %208, i64 1, !dbg !29
  store <2 x float> %251, ptr addrspace(3) %249, align 8, !dbg !29
  %252 = getelementptr inbounds nuw i8, ptr addrspace(3) %249, i32 256, !dbg !29
  %253 = insertelement <2 x float> poison, float %209, i64 0, !dbg !29
  %254 = insertelement <2 x float> %253, float %210, i64 1, !dbg !29
  store <2 x float> %254, ptr addrspace(3) %252, align 8, !dbg !29
  tail call void @llvm.nvvm.barrier.cta.sync.aligned.all(i32 0), !dbg !29
  %255 = shl nuw nsw i32 %12, 5, !dbg !29
  %256 = and i32 %211, 384, !dbg !29
  %257 = and i32 %26, 24, !dbg !29
  %258 = icmp eq i32 %41, 0, !dbg !29
  %259 = select i1 %258, i32 0, i32 1088, !dbg !29
  %260 = or disjoint i32 %255, %256, !dbg !29
  %261 = or disjoint i32 %259, %257, !dbg !29
  %262 = xor i32 %261, %260, !dbg !29
  %263 = getelementptr inbounds nuw i8, ptr addrspace(3) @global_smem, i32 %262, !dbg !29
  %264 = getelementptr inbounds nuw i8, ptr addrspace(3) %263, i32 512, !dbg !29
  %265 = load <2 x i32>, ptr addrspace(3) %264, align 8, !dbg !29
  %266 = xor i32 %262, 2056, !dbg !29
  %267 = getelementptr inbounds nuw i8, ptr addrspace(3) @global_smem, i32 %266, !dbg !29
  %268 = getelementptr inbounds nuw i8, ptr addrspace(3) %267, i32 512, !dbg !29
  %269 = load <2 x i32>, ptr addrspace(3) %268, align 8, !dbg !29
  %.extract = load i32, ptr addrspace(3) %263, align 8, !dbg !29
  %270 = getelementptr inbounds nuw i8, ptr addrspace(3) %263, i32 4, !dbg !29
  %.extract40 = load i32, ptr addrspace(3) %270, align 4, !dbg !29
  %.extract41 = load i32, ptr addrspace(3) %267, align 8, !dbg !29
  %271 = getelementptr inbounds nuw i8, ptr addrspace(3) %267, i32 4, !dbg !29
  %.extract42 = load i32, ptr addrspace(3) %271, align 4, !dbg !29
  tail call void asm sideeffect "st.global.v4.b32 [ $4 + 0 ], { $0, $1, $2, $3 };", "r,r,r,r,l"(i32 %.extract, i32 %.extract40, i32 %.extract41, i32 %.extract42, ptr addrspace(1) %225) #2, !dbg !29
  %.extract43 = extractelement <2 x i32> %265, i64 0, !dbg !29
  %.extract44 = extractelement <2 x i32> %265, i64 1, !dbg !29
  %.extract45 = extractelement <2 x i32> %269, i64 0, !dbg !29
  %.extract46 = extractelement <2 x i32> %269, i64 1, !dbg !29
  tail call void asm sideeffect "st.global.v4.b32 [ $4 + 0 ], { $0, $1, $2, $3 };", "r,r,r,r,l"(i32 %.extract43, i32 %.extract44, i32 %.extract45, i32 %.extract46, ptr addrspace(1) %226) #2, !dbg !29
  ret void, !dbg !30
}

; Function Attrs: mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare noundef range(i32 0, 2147483647) i32 @llvm.nvvm.read.ptx.sreg.ctaid.x() #1

; Function Attrs: mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare noundef range(i32 0, 1024) i32 @llvm.nvvm.read.ptx.sreg.tid.x() #1

; Function Attrs: mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare noundef range(i32 0, 65535) i32 @llvm.nvvm.read.ptx.sreg.ctaid.y() #1

; Function Attrs: nounwind
declare void @llvm.nvvm.cp.async.commit.group() #2

; Function Attrs: nounwind
declare void @llvm.nvvm.cp.async.wait.group(i32 immarg) #2

; Function Attrs: convergent nocallback nounwind
declare void @llvm.nvvm.barrier.cta.sync.aligned.all(i32) #3

; Function Attrs: convergent nocallback nofree nounwind memory(argmem: read)
declare { i32, i32, i32, i32 } @llvm.nvvm.ldmatrix.sync.aligned.m8n8.x4.b16.p3(ptr addrspace(3) readonly captures(none)) #4

; Function Attrs: convergent nocallback nofree nounwind memory(argmem: read)
declare { i32, i32, i32, i32 } @llvm.nvvm.ldmatrix.sync.aligned.m8n8.x4.trans.b16.p3(ptr addrspace(3) readonly captures(none)) #4

attributes #0 = { nounwind "nvvm.reqntid"="128" }
attributes #1 = { mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none) }
attributes #2 = { nounwind }
attributes #3 = { convergent nocallback nounwind }
attributes #4 = { convergent nocallback nofree nounwind memory(argmem: read) }

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2, !3}

!0 = distinct !DICompileUnit(language: DW_LANG_C, file: !1, producer: "triton", isOptimized: true, runtimeVersion: 0, emissionKind: LineTablesOnly)
!1 = !DIFile(filename: "triton_kernels.py", directory: "src")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = !{i32 4, !"nvvm-reflect-ftz", i32 1}
!4 = distinct !DISubprogram(name: "matmul", linkageName: "matmul", scope: !1, file: !1, line: 28, type: !5, scopeLine: 28, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!5 = !DISubroutineType(cc: DW_CC_normal, types: !6)
!6 = !{null, !7, !7, !9, !11, !12, !12}
!7 = !DIDerivedType(tag: DW_TAG_pointer_type, name: "pointer", baseType: !8, size: 64, dwarfAddressSpace: 1)
!8 = !DIBasicType(name: "half", size: 16, encoding: DW_ATE_float)
!9 = !DIDerivedType(tag: DW_TAG_pointer_type, name: "pointer", baseType: !10, size: 64, dwarfAddressSpace: 1)
!10 = !DIBasicType(name: "float", size: 32, encoding: DW_ATE_float)
!11 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!12 = !DIDerivedType(tag: DW_TAG_pointer_type, name: "pointer", baseType: !13, size: 64, dwarfAddressSpace: 1)
!13 = !DIBasicType(name: "unknown_type", encoding: DW_ATE_signed)
!14 = !DILocation(line: 29, column: 12, scope: !4)
!15 = !DILocation(line: 29, column: 38, scope: !4)
!16 = !DILocation(line: 30, column: 15, scope: !4)
!17 = !DILocation(line: 34, column: 36, scope: !4)
!18 = !DILocation(line: 34, column: 32, scope: !4)
!19 = !DILocation(line: 32, column: 5, scope: !4)
!20 = !DILocation(line: 34, column: 24, scope: !4)
!21 = !DILocation(line: 34, column: 71, scope: !4)
!22 = !DILocation(line: 34, column: 67, scope: !4)
!23 = !DILocation(line: 34, column: 59, scope: !4)
!24 = !DILocation(line: 34, column: 17, scope: !4)
!25 = !DILocation(line: 33, column: 13, scope: !4)
!26 = !DILocation(line: 31, column: 13, scope: !4)
!27 = !DILocation(line: 35, column: 18, scope: !4)
!28 = !DILocation(line: 35, column: 14, scope: !4)
!29 = !DILocation(line: 35, column: 5, scope: !4)
!30 = !DILocation(line: 28, column: 1, scope: !4)
