; ModuleID = 'LLVMDialectModule'
source_filename = "LLVMDialectModule"
target datalayout = "e-p3:32:32-p4:32:32-p5:32:32-p6:32:32-p7:32:32-p101:32:32-i64:64-i128:128-i256:256-v16:16-v32:32-n16:32:64"

@global_smem = external addrspace(3) global [0 x i8], align 16

; Function Attrs: nounwind
define ptx_kernel void @tma_copy(ptr byval([128 x i8]) align 64 "nvvm.grid_constant" %0, i32 %1, i32 %2, i64 %3, i64 %4, ptr byval([128 x i8]) align 64 "nvvm.grid_constant" %5, i32 %6, i32 %7, i64 %8, i64 %9, ptr addrspace(1) nofree readnone captures(none) %10, ptr addrspace(1) nofree readnone captures(none) %11) local_unnamed_addr #0 !dbg !4 {
  %13 = tail call i32 @llvm.nvvm.read.ptx.sreg.ctaid.x(), !dbg !12
  %14 = shl i32 %13, 5, !dbg !12
  %15 = tail call i32 @llvm.nvvm.read.ptx.sreg.ctaid.y(), !dbg !13
  %16 = shl nuw nsw i32 %15, 5, !dbg !13
  %17 = tail call i32 @llvm.nvvm.read.ptx.sreg.tid.x(), !dbg !14
  %18 = icmp samesign ult i32 %17, 32, !dbg !14
  %19 = tail call { i32, i1 } @llvm.nvvm.elect.sync(i32 -1), !dbg !14
  %20 = extractvalue { i32, i1 } %19, 1, !dbg !14
  %21 = and i1 %18, %20, !dbg !14
  tail call void asm sideeffect "@$0 mbarrier.init.shared::cta.b64 [$1], 1;", "b,r"(i1 %21, ptr addrspace(3) getelementptr (i8, ptr addrspace(3) @global_smem, i32 4096)) #5, !dbg !14
  tail call void @llvm.nvvm.barrier.cta.sync.aligned.all(i32 0), !dbg !14
  %22 = and i32 %17, 127, !dbg !14
  %23 = icmp eq i32 %22, 0, !dbg !14
  tail call void asm sideeffect "@$0 mbarrier.arrive.expect_tx.shared::cta.b64 _, [$1], 4096;", "b,r"(i1 %23, ptr addrspace(3) getelementptr (i8, ptr addrspace(3) @global_smem, i32 4096)) #5, !dbg !14
  tail call void @llvm.nvvm.barrier.cta.sync.aligned.all(i32 0), !dbg !14
  %24 = tail call { i32, i1 } @llvm.nvvm.elect.sync(i32 -1), !dbg !14
  %25 = extractvalue { i32, i1 } %24, 1, !dbg !14
  %26 = icmp samesign ult i32 %22, 32, !dbg !14
  %27 = and i1 %26, %25, !dbg !14
  call void asm sideeffect "@$0 cp.async.bulk.tensor.2d.shared::cta.global.mbarrier::complete_tx::bytes [$1], [$2, {$3, $4}], [$5];", "b,r,l,r,r,r"(i1 %27, ptr addrspace(3) @global_smem, ptr nonnull %0, i32 %16, i32 %14, ptr addrspace(3) getelementptr (i8, ptr addrspace(3) @global_smem, i32 4096)) #5, !dbg !14
  call void asm sideeffect "\0A{\0A\09.reg .pred complete;\0A\09waitLoop:\0A\09mbarrier.try_wait.parity.shared::cta.b64 complete, [$0], $1;\0A\09@!complete bra.uni waitLoop;\0A}\0A", "r,r"(ptr addrspace(3) getelementptr (i8, ptr addrspace(3) @global_smem, i32 4096), i32 0) #5, !dbg !14
  call void @llvm.nvvm.barrier.cta.sync.aligned.all(i32 0), !dbg !14
  %28 = call { i32, i1 } @llvm.nvvm.elect.sync(i32 -1), !dbg !14
  %29 = extractvalue { i32, i1 } %28, 1, !dbg !14
  %30 = and i1 %18, %29, !dbg !14
  call void asm sideeffect "@$0 mbarrier.inval.shared::cta.b64 [$1];", "b,r"(i1 %30, ptr addrspace(3) getelementptr (i8, ptr addrspace(3) @global_smem, i32 4096)) #5, !dbg !14
  call void @llvm.nvvm.fence.proxy.async.shared_cta(), !dbg !15
  %31 = call { i32, i1 } @llvm.nvvm.elect.sync(i32 -1), !dbg !15
  %32 = extractvalue { i32, i1 } %31, 1, !dbg !15
  %33 = and i1 %26, %32, !dbg !15
  call void asm sideeffect "@$0 cp.async.bulk.tensor.2d.global.shared::cta.bulk_group [$1, {$2, $3}], [$4];", "b,l,r,r,r"(i1 %33, ptr nonnull %5, i32 %16, i32 %14, ptr addrspace(3) @global_smem) #5, !dbg !15
  call void @llvm.nvvm.cp.async.bulk.commit.group(), !dbg !15
  call void @llvm.nvvm.cp.async.bulk.wait.group(i32 0), !dbg !15
  call void @llvm.nvvm.barrier.cta.sync.aligned.all(i32 0), !dbg !15
  ret void, !dbg !16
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

; Function Attrs: nounwind
declare void @llvm.nvvm.cp.async.bulk.commit.group() #5

; Function Attrs: nounwind
declare void @llvm.nvvm.cp.async.bulk.wait.group(i32 immarg) #5

attributes #0 = { nounwind "nvvm.reqntid"="128" }
attributes #1 = { mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none) }
attributes #2 = { convergent mustprogress nocallback nofree nosync nounwind willreturn memory(inaccessiblemem: readwrite) }
attributes #3 = { convergent nocallback nounwind }
attributes #4 = { nocallback nounwind }
attributes #5 = { nounwind }

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2, !3}

!0 = distinct !DICompileUnit(language: DW_LANG_C, file: !1, producer: "triton", isOptimized: true, runtimeVersion: 0, emissionKind: LineTablesOnly)
!1 = !DIFile(filename: "triton_kernels.py", directory: "src")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = !{i32 4, !"nvvm-reflect-ftz", i32 1}
!4 = distinct !DISubprogram(name: "tma_copy", linkageName: "tma_copy", scope: !1, file: !1, line: 49, type: !5, scopeLine: 49, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!5 = !DISubroutineType(cc: DW_CC_normal, types: !6)
!6 = !{null, !7, !9, !9, !10, !10, !7, !9, !9, !10, !10, !11, !11}
!7 = !DIDerivedType(tag: DW_TAG_pointer_type, name: "pointer", baseType: !8, size: 64, dwarfAddressSpace: 0)
!8 = !DIBasicType(name: "unknown_type", encoding: DW_ATE_signed)
!9 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!10 = !DIBasicType(name: "int", size: 64, encoding: DW_ATE_signed)
!11 = !DIDerivedType(tag: DW_TAG_pointer_type, name: "pointer", baseType: !8, size: 64, dwarfAddressSpace: 1)
!12 = !DILocation(line: 50, column: 15, scope: !4)
!13 = !DILocation(line: 50, column: 38, scope: !4)
!14 = !DILocation(line: 51, column: 26, scope: !4)
!15 = !DILocation(line: 51, column: 5, scope: !4)
!16 = !DILocation(line: 49, column: 1, scope: !4)
