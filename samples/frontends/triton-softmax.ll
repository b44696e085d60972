; ModuleID = 'LLVMDialectModule'
source_filename = "LLVMDialectModule"
target datalayout = "e-p3:32:32-p4:32:32-p5:32:32-p6:32:32-p7:32:32-p101:32:32-i64:64-i128:128-i256:256-v16:16-v32:32-n16:32:64"

@global_smem = external local_unnamed_addr addrspace(3) global [0 x i8], align 16

; Function Attrs: nounwind
define ptx_kernel void @softmax(ptr addrspace(1) %0, i32 %1, ptr addrspace(1) nofree readnone captures(none) %2, ptr addrspace(1) nofree readnone captures(none) %3) local_unnamed_addr #0 !dbg !4 {
  %5 = tail call i32 @llvm.nvvm.read.ptx.sreg.tid.x(), !dbg !12
  %6 = shl nuw nsw i32 %5, 2, !dbg !12
  %7 = and i32 %6, 508, !dbg !12
  %8 = tail call i32 @llvm.nvvm.read.ptx.sreg.ctaid.x(), !dbg !13
  %9 = mul i32 %1, %8, !dbg !13
  %10 = sext i32 %9 to i64, !dbg !14
  %11 = getelementptr [4 x i8], ptr addrspace(1) %0, i64 %10, !dbg !14
  %12 = zext nneg i32 %7 to i64, !dbg !14
  %13 = getelementptr [4 x i8], ptr addrspace(1) %11, i64 %12, !dbg !14
  %14 = icmp slt i32 %7, %1, !dbg !15
  %15 = tail call { i32, i32, i32, i32 } asm sideeffect "mov.u32 $0, $4;\0A\09mov.u32 $1, $5;\0A\09mov.u32 $2, $6;\0A\09mov.u32 $3, $7;\0A\09@$9 ld.global.v4.b32 { $0, $1, $2, $3 }, [ $8 + 0 ];", "=r,=r,=r,=r,r,r,r,r,l,b"(i32 -8388608, i32 -8388608, i32 -8388608, i32 -8388608, ptr addrspace(1) %13, i1 %14) #7, !dbg !16
  %16 = extractvalue { i32, i32, i32, i32 } %15, 0, !dbg !16
  %17 = extractvalue { i32, i32, i32, i32 } %15, 1, !dbg !16
  %18 = extractvalue { i32, i32, i32, i32 } %15, 2, !dbg !16
  %19 = extractvalue { i32, i32, i32, i32 } %15, 3, !dbg !16
  %20 = bitcast i32 %16 to float, !dbg !16
  %21 = bitcast i32 %17 to float, !dbg !16
  %22 = bitcast i32 %18 to float, !dbg !16
  %23 = bitcast i32 %19 to float, !dbg !16
  %24 = tail call float @llvm.maxnum.f32(float %20, float %21), !dbg !17
  %25 = tail call float @llvm.maxnum.f32(float %22, float %23), !dbg !17
  %26 = tail call float @llvm.maxnum.f32(float %24, float %25), !dbg !17
  %27 = bitcast float %26 to i32, !dbg !20
  %28 = tail call i32 @llvm.nvvm.shfl.sync.bfly.i32(i32 -1, i32 %27, i32 16, i32 31), !dbg !20
  %29 = bitcast i32 %28 to float, !dbg !20
  %30 = tail call float @llvm.maxnum.f32(float %26, float %29), !dbg !17
  %31 = bitcast float %30 to i32, !dbg !20
  %32 = tail call i32 @llvm.nvvm.shfl.sync.bfly.i32(i32 -1, i32 %31, i32 8, i32 31), !dbg !20
  %33 = bitcast i32 %32 to float, !dbg !20
  %34 = tail call float @llvm.maxnum.f32(float %30, float %33), !dbg !17
  %35 = bitcast float %34 to i32, !dbg !20
  %36 = tail call i32 @llvm.nvvm.shfl.sync.bfly.i32(i32 -1, i32 %35, i32 4, i32 31), !dbg !20
  %37 = bitcast i32 %36 to float, !dbg !20
  %38 = tail call float @llvm.maxnum.f32(float %34, float %37), !dbg !17
  %39 = bitcast float %38 to i32, !dbg !20
  %40 = tail call i32 @llvm.nvvm.shfl.sync.bfly.i32(i32 -1, i32 %39, i32 2, i32 31), !dbg !20
  %41 = bitcast i32 %40 to float, !dbg !20
  %42 = tail call float @llvm.maxnum.f32(float %38, float %41), !dbg !17
  %43 = bitcast float %42 to i32, !dbg !20
  %44 = tail call i32 @llvm.nvvm.shfl.sync.bfly.i32(i32 -1, i32 %43, i32 1, i32 31), !dbg !20
  %45 = bitcast i32 %44 to float, !dbg !20
  %46 = tail call float @llvm.maxnum.f32(float %42, float %45), !dbg !17
  %47 = lshr i32 %5, 3, !dbg !20
  %48 = and i32 %47, 12, !dbg !20
  %49 = getelementptr inbounds nuw i8, ptr addrspace(3) @global_smem, i32 %48, !dbg !20
  store float %46, ptr addrspace(3) %49, align 4, !dbg !20
  tail call void @llvm.nvvm.barrier.cta.sync.aligned.all(i32 0), !dbg !20
  %50 = and i32 %6, 12, !dbg !20
  %51 = getelementptr inbounds nuw i8, ptr addrspace(3) @global_smem, i32 %50, !dbg !20
  %52 = load i32, ptr addrspace(3) %51, align 4, !dbg !20
  %53 = bitcast i32 %52 to float, !dbg !20
  %54 = tail call i32 @llvm.nvvm.shfl.sync.bfly.i32(i32 -1, i32 %52, i32 2, i32 31), !dbg !20
  %55 = bitcast i32 %54 to float, !dbg !20
  %56 = tail call float @llvm.maxnum.f32(float %53, float %55), !dbg !17
  %57 = bitcast float %56 to i32, !dbg !20
  %58 = tail call i32 @llvm.nvvm.shfl.sync.bfly.i32(i32 -1, i32 %57, i32 1, i32 31), !dbg !20
  %59 = bitcast i32 %58 to float, !dbg !20
  %60 = tail call float @llvm.maxnum.f32(float %56, float %59), !dbg !17
  %61 = fsub float %20, %60, !dbg !23
  %62 = fsub float %21, %60, !dbg !23
  %63 = fsub float %22, %60, !dbg !23
  %64 = fsub float %23, %60, !dbg !23
  %65 = fmul float %61, f0x3FB8AA3B, !dbg !24
  %66 = tail call float @llvm.nvvm.ex2.approx.f32(float %65), !dbg !24
  %67 = fmul float %62, f0x3FB8AA3B, !dbg !24
  %68 = tail call float @llvm.nvvm.ex2.approx.f32(float %67), !dbg !24
  %69 = fmul float %63, f0x3FB8AA3B, !dbg !24
  %70 = tail call float @llvm.nvvm.ex2.approx.f32(float %69), !dbg !24
  %71 = fmul float %64, f0x3FB8AA3B, !dbg !24
  %72 = tail call float @llvm.nvvm.ex2.approx.f32(float %71), !dbg !24
  tail call void @llvm.nvvm.barrier.cta.sync.aligned.all(i32 0), !dbg !25
  %73 = fadd float %66, %68, !dbg !27
  %74 = fadd float %70, %72, !dbg !27
  %75 = fadd float %73, %74, !dbg !27
  %76 = bitcast float %75 to i32, !dbg !25
  %77 = tail call i32 @llvm.nvvm.shfl.sync.bfly.i32(i32 -1, i32 %76, i32 16, i32 31), !dbg !25
  %78 = bitcast i32 %77 to float, !dbg !25
  %79 = fadd float %75, %78, !dbg !27
  %80 = bitcast float %79 to i32, !dbg !25
  %81 = tail call i32 @llvm.nvvm.shfl.sync.bfly.i32(i32 -1, i32 %80, i32 8, i32 31), !dbg !25
  %82 = bitcast i32 %81 to float, !dbg !25
  %83 = fadd float %79, %82, !dbg !27
  %84 = bitcast float %83 to i32, !dbg !25
  %85 = tail call i32 @llvm.nvvm.shfl.sync.bfly.i32(i32 -1, i32 %84, i32 4, i32 31), !dbg !25
  %86 = bitcast i32 %85 to float, !dbg !25
  %87 = fadd float %83, %86, !dbg !27
  %88 = bitcast float %87 to i32, !dbg !25
  %89 = tail call i32 @llvm.nvvm.shfl.sync.bfly.i32(i32 -1, i32 %88, i32 2, i32 31), !dbg !25
  %90 = bitcast i32 %89 to float, !dbg !25
  %91 = fadd float %87, %90, !dbg !27
  %92 = bitcast float %91 to i32, !dbg !25
  %93 = tail call i32 @llvm.nvvm.shfl.sync.bfly.i32(i32 -1, i32 %92, i32 1, i32 31), !dbg !25
  %94 = bitcast i32 %93 to float, !dbg !25
  %95 = fadd float %91, %94, !dbg !27
  store float %95, ptr addrspace(3) %49, align 4, !dbg !25
  tail call void @llvm.nvvm.barrier.cta.sync.aligned.all(i32 0), !dbg !25
  %96 = load i32, ptr addrspace(3) %51, align 4, !dbg !25
  %97 = bitcast i32 %96 to float, !dbg !25
  %98 = tail call i32 @llvm.nvvm.shfl.sync.bfly.i32(i32 -1, i32 %96, i32 2, i32 31), !dbg !25
  %99 = bitcast i32 %98 to float, !dbg !25
  %100 = fadd float %97, %99, !dbg !27
  %101 = bitcast float %100 to i32, !dbg !25
  %102 = tail call i32 @llvm.nvvm.shfl.sync.bfly.i32(i32 -1, i32 %101, i32 1, i32 31), !dbg !25
  %103 = bitcast i32 %102 to float, !dbg !25
  %104 = fadd float %100, %103, !dbg !27
  %105 = tail call float @llvm.nvvm.div.full(float %66, float %104), !dbg !28
  %106 = tail call float @llvm.nvvm.div.full(float %68, float %104), !dbg !28
  %107 = tail call float @llvm.nvvm.div.full(float %70, float %104), !dbg !28
  %108 = tail call float @llvm.nvvm.div.full(float %72, float %104), !dbg !28
  %109 = bitcast float %105 to i32, !dbg !29
  %110 = bitcast float %106 to i32, !dbg !29
  %111 = bitcast float %107 to i32, !dbg !29
  %112 = bitcast float %108 to i32, !dbg !29
  tail call void asm sideeffect "@$5 st.global.v4.b32 [ $4 + 0 ], { $0, $1, $2, $3 };", "r,r,r,r,l,b"(i32 %109, i32 %110, i32 %111, i32 %112, ptr addrspace(1) %13, i1 %14) #7, !dbg !29
  ret void, !dbg !30
}

; Function Attrs: mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare noundef range(i32 0, 1024) i32 @llvm.nvvm.read.ptx.sreg.tid.x() #1

; Function Attrs: mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare noundef range(i32 0, 2147483647) i32 @llvm.nvvm.read.ptx.sreg.ctaid.x() #1

; Function Attrs: mustprogress nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare float @llvm.maxnum.f32(float, float) #2

; Function Attrs: convergent nocallback nounwind memory(inaccessiblemem: readwrite)
declare i32 @llvm.nvvm.shfl.sync.bfly.i32(i32, i32, i32, i32) #3

; Function Attrs: convergent nocallback nounwind
declare void @llvm.nvvm.barrier.cta.sync.aligned.all(i32) #4

; Function Attrs: mustprogress nocallback nofree nosync nounwind willreturn memory(none)
declare float @llvm.nvvm.ex2.approx.f32(float) #5

; Function Attrs: mustprogress nocallback nocreateundeforpoison nofree nosync nounwind willreturn memory(none)
declare float @llvm.nvvm.div.full(float, float) #6

attributes #0 = { nounwind "nvvm.reqntid"="128" }
attributes #1 = { mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none) }
attributes #2 = { mustprogress nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none) }
attributes #3 = { convergent nocallback nounwind memory(inaccessiblemem: readwrite) }
attributes #4 = { convergent nocallback nounwind }
attributes #5 = { mustprogress nocallback nofree nosync nounwind willreturn memory(none) }
attributes #6 = { mustprogress nocallback nocreateundeforpoison nofree nosync nounwind willreturn memory(none) }
attributes #7 = { nounwind }

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2, !3}

!0 = distinct !DICompileUnit(language: DW_LANG_C, file: !1, producer: "triton", isOptimized: true, runtimeVersion: 0, emissionKind: LineTablesOnly)
!1 = !DIFile(filename: "triton_kernels.py", directory: "src")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = !{i32 4, !"nvvm-reflect-ftz", i32 1}
!4 = distinct !DISubprogram(name: "softmax", linkageName: "softmax", scope: !1, file: !1, line: 19, type: !5, scopeLine: 19, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!5 = !DISubroutineType(cc: DW_CC_normal, types: !6)
!6 = !{null, !7, !9, !10, !10}
!7 = !DIDerivedType(tag: DW_TAG_pointer_type, name: "pointer", baseType: !8, size: 64, dwarfAddressSpace: 1)
!8 = !DIBasicType(name: "float", size: 32, encoding: DW_ATE_float)
!9 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!10 = !DIDerivedType(tag: DW_TAG_pointer_type, name: "pointer", baseType: !11, size: 64, dwarfAddressSpace: 1)
!11 = !DIBasicType(name: "unknown_type", encoding: DW_ATE_signed)
!12 = !DILocation(line: 20, column: 14, scope: !4)
!13 = !DILocation(line: 21, column: 20, scope: !4)
!14 = !DILocation(line: 21, column: 13, scope: !4)
!15 = !DILocation(line: 22, column: 29, scope: !4)
!16 = !DILocation(line: 22, column: 14, scope: !4)
!17 = !DILocation(line: 196, column: 12, scope: !18, inlinedAt: !20)
!18 = distinct !DILexicalBlockFile(scope: !4, file: !19, discriminator: 0)
!19 = !DIFile(filename: "standard.py", directory: "triton/language")
!20 = !DILocation(line: 216, column: 16, scope: !18, inlinedAt: !21)
!21 = !DILocation(line: 23, column: 31, scope: !22)
!22 = distinct !DILexicalBlockFile(scope: !4, file: !1, discriminator: 0)
!23 = !DILocation(line: 23, column: 22, scope: !4)
!24 = !DILocation(line: 23, column: 15, scope: !4)
!25 = !DILocation(line: 314, column: 12, scope: !18, inlinedAt: !26)
!26 = !DILocation(line: 24, column: 31, scope: !22)
!27 = !DILocation(line: 287, column: 12, scope: !18, inlinedAt: !25)
!28 = !DILocation(line: 24, column: 21, scope: !4)
!29 = !DILocation(line: 24, column: 5, scope: !4)
!30 = !DILocation(line: 19, column: 1, scope: !4)
