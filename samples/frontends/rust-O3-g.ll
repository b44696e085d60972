; ModuleID = 'kernels.10e27077f27b0680-cgu.0'
source_filename = "kernels.10e27077f27b0680-cgu.0"
target datalayout = "e-p6:32:32-i64:64-i128:128-i256:256-v16:16-v32:32-n16:32:64"
target triple = "nvptx64-nvidia-cuda"

%"core::sync::atomic::AtomicU32" = type { i32 }

; kernels::bin
; Function Attrs: mustprogress nofree noinline norecurse nosync nounwind willreturn memory(argmem: read)
define internal fastcc { i32, i32 } @_RNvCs1rSj9lpybjo_7kernels3bin(ptr dead_on_return noalias noundef nonnull readonly align 4 captures(none) dereferenceable(12) %range, float noundef %value) unnamed_addr #0 !dbg !26 {
start:
    #dbg_value(ptr poison, !58, !DIExpression(DW_OP_LLVM_fragment, 0, 32), !79)
    #dbg_value(ptr poison, !81, !DIExpression(), !93)
    #dbg_value(ptr poison, !103, !DIExpression(DW_OP_LLVM_fragment, 0, 32), !107)
    #dbg_declare(ptr %range, !54, !DIExpression(), !108)
    #dbg_value(float %value, !55, !DIExpression(), !109)
    #dbg_value(ptr poison, !78, !DIExpression(), !79)
  %_5 = load float, ptr %range, align 4, !dbg !110, !noundef !38
  %_4 = fsub float %value, %_5, !dbg !111
  %0 = getelementptr inbounds nuw i8, ptr %range, i64 4, !dbg !112
  %_7 = load float, ptr %0, align 4, !dbg !112, !noundef !38
  %_6 = fsub float %_7, %_5, !dbg !113
  %1 = fdiv float %_4, %_6, !dbg !111
    #dbg_value(float %1, !56, !DIExpression(), !114)
    #dbg_value(ptr undef, !58, !DIExpression(), !79)
    #dbg_value(ptr poison, !115, !DIExpression(), !131)
    #dbg_value(ptr poison, !119, !DIExpression(), !131)
    #dbg_value(ptr poison, !120, !DIExpression(), !133)
    #dbg_value(ptr poison, !134, !DIExpression(), !143)
    #dbg_value(ptr poison, !142, !DIExpression(), !143)
  %_0.i.i = fcmp oge float %1, 0.000000e+00, !dbg !154
  %_0.i6.i = fcmp olt float %1, 1.000000e+00, !dbg !155
  %_0.sroa.0.0.off0.i = and i1 %_0.i.i, %_0.i6.i, !dbg !155
    #dbg_value(i1 %_0.sroa.0.0.off0.i, !102, !DIExpression(DW_OP_LLVM_convert, 1, DW_ATE_unsigned, DW_OP_LLVM_convert, 8, DW_ATE_unsigned, DW_OP_stack_value), !156)
    #dbg_value(ptr undef, !103, !DIExpression(DW_OP_LLVM_fragment, 0, 64), !107)
    #dbg_value(ptr undef, !81, !DIExpression(), !93)
    #dbg_value(ptr %range, !103, !DIExpression(DW_OP_plus_uconst, 8, DW_OP_stack_value, DW_OP_LLVM_fragment, 64, 64), !107)
    #dbg_value(ptr %range, !92, !DIExpression(DW_OP_plus_uconst, 8, DW_OP_stack_value), !157)
  br i1 %_0.sroa.0.0.off0.i, label %bb3, label %bb2, !dbg !158

bb3:                                              ; preds = %start
  %2 = getelementptr inbounds nuw i8, ptr %range, i64 8
  %_15 = load i32, ptr %2, align 4, !dbg !159, !noundef !38
  %_14 = uitofp i32 %_15 to float, !dbg !159
  %_13 = fmul float %1, %_14, !dbg !160
  %_12 = tail call i32 @llvm.fptoui.sat.i32.f32(float %_13), !dbg !160
  br label %bb2, !dbg !161

bb2:                                              ; preds = %start, %bb3
  %_0.sroa.3.0 = phi i32 [ %_12, %bb3 ], [ undef, %start ], !dbg !162
  %_0.sroa.0.0 = phi i32 [ 1, %bb3 ], [ 0, %start ], !dbg !162
  %3 = insertvalue { i32, i32 } poison, i32 %_0.sroa.0.0, 0, !dbg !163
  %4 = insertvalue { i32, i32 } %3, i32 %_0.sroa.3.0, 1, !dbg !163
  ret { i32, i32 } %4, !dbg !163
}

; Function Attrs: mustprogress nofree norecurse nounwind willreturn memory(argmem: readwrite, inaccessiblemem: write)
define ptx_kernel void @histogram(ptr noundef readonly captures(address_is_null) %values, i64 noundef %n, [3 x i32] %0, ptr noundef captures(none) %counts) unnamed_addr #1 !dbg !164 {
start:
  %1 = alloca [12 x i8], align 4
    #dbg_value(ptr poison, !191, !DIExpression(DW_OP_LLVM_fragment, 0, 32), !223)
    #dbg_value(ptr poison, !191, !DIExpression(DW_OP_LLVM_fragment, 32, 32), !223)
    #dbg_value(i32 poison, !180, !DIExpression(DW_OP_LLVM_fragment, 0, 32), !225)
    #dbg_value(i32 poison, !180, !DIExpression(DW_OP_LLVM_fragment, 32, 32), !225)
    #dbg_value(i32 poison, !180, !DIExpression(DW_OP_LLVM_fragment, 64, 32), !225)
    #dbg_value(ptr %values, !178, !DIExpression(), !225)
    #dbg_value(i64 %n, !179, !DIExpression(), !225)
    #dbg_value(ptr %counts, !181, !DIExpression(), !225)
    #dbg_value(i32 1, !226, !DIExpression(), !236)
    #dbg_value(i8 0, !235, !DIExpression(), !236)
    #dbg_value(ptr %values, !182, !DIExpression(DW_OP_LLVM_fragment, 0, 64), !238)
    #dbg_value(ptr %values, !239, !DIExpression(DW_OP_LLVM_fragment, 0, 64), !254)
    #dbg_value(ptr %values, !256, !DIExpression(DW_OP_LLVM_fragment, 0, 64), !266)
    #dbg_value(i64 %n, !182, !DIExpression(DW_OP_LLVM_fragment, 64, 64), !238)
    #dbg_value(i64 %n, !239, !DIExpression(DW_OP_LLVM_fragment, 64, 64), !254)
    #dbg_value(i64 %n, !256, !DIExpression(DW_OP_LLVM_fragment, 64, 64), !266)
  %_3.i = tail call i32 @llvm.nvvm.read.ptx.sreg.ctaid.x(), !dbg !268
  %_4.i = tail call i32 @llvm.nvvm.read.ptx.sreg.ntid.x(), !dbg !280
  %_2.i = mul i32 %_3.i, %_4.i, !dbg !283
  %_5.i = tail call i32 @llvm.nvvm.read.ptx.sreg.tid.x(), !dbg !284
  %_1.i = add i32 %_2.i, %_5.i, !dbg !287
  %_0.i = zext i32 %_1.i to i64, !dbg !287
    #dbg_value(i64 %_0.i, !251, !DIExpression(), !254)
    #dbg_value(i64 %_0.i, !264, !DIExpression(), !266)
  %_15 = icmp ugt i64 %n, %_0.i, !dbg !288
  br i1 %_15, label %bb5, label %bb3, !dbg !288

bb5:                                              ; preds = %start
  %.fca.2.extract = extractvalue [3 x i32] %0, 2
    #dbg_value(i32 %.fca.2.extract, !180, !DIExpression(DW_OP_LLVM_fragment, 64, 32), !225)
  %.fca.1.extract = extractvalue [3 x i32] %0, 1
    #dbg_value(i32 %.fca.1.extract, !180, !DIExpression(DW_OP_LLVM_fragment, 32, 32), !225)
  %.fca.0.extract = extractvalue [3 x i32] %0, 0
    #dbg_value(i32 %.fca.0.extract, !180, !DIExpression(DW_OP_LLVM_fragment, 0, 32), !225)
  %_16 = getelementptr inbounds nuw float, ptr %values, i64 %_0.i, !dbg !289
    #dbg_value(ptr %_16, !220, !DIExpression(), !223)
    #dbg_value(ptr poison, !290, !DIExpression(DW_OP_deref, DW_OP_LLVM_fragment, 0, 64), !297)
    #dbg_value(ptr undef, !191, !DIExpression(), !223)
  %2 = icmp ne ptr %values, null
  tail call void @llvm.assume(i1 %2)
    #dbg_value(ptr %_16, !221, !DIExpression(), !299)
  %value = load float, ptr %_16, align 4, !dbg !300, !noundef !38
    #dbg_value(float %value, !295, !DIExpression(), !301)
  call void @llvm.lifetime.start.p0(ptr nonnull %1), !dbg !302
  store i32 %.fca.0.extract, ptr %1, align 4, !dbg !302
  %range.sroa.2.0..sroa_idx = getelementptr inbounds nuw i8, ptr %1, i64 4, !dbg !302
  store i32 %.fca.1.extract, ptr %range.sroa.2.0..sroa_idx, align 4, !dbg !302
  %range.sroa.3.0..sroa_idx = getelementptr inbounds nuw i8, ptr %1, i64 8, !dbg !302
  store i32 %.fca.2.extract, ptr %range.sroa.3.0..sroa_idx, align 4, !dbg !302
; call kernels::bin
  %3 = call fastcc { i32, i32 } @_RNvCs1rSj9lpybjo_7kernels3bin(ptr noalias noundef readonly align 4 captures(none) dereferenceable(12) %1, float noundef %value) #7, !dbg !302
  call void @llvm.lifetime.end.p0(ptr nonnull %1), !dbg !302
  %4 = extractvalue { i32, i32 } %3, 0, !dbg !302
  %5 = trunc i32 %4 to i1, !dbg !303
  br i1 %5, label %bb1, label %bb3, !dbg !303

bb1:                                              ; preds = %bb5
  %6 = extractvalue { i32, i32 } %3, 1
  %count = zext i32 %6 to i64
  %self4 = getelementptr inbounds nuw %"core::sync::atomic::AtomicU32", ptr %counts, i64 %count
    #dbg_value(i32 %6, !189, !DIExpression(), !304)
    #dbg_value(ptr %self4, !234, !DIExpression(), !236)
  %7 = atomicrmw add ptr %self4, i32 1 monotonic, align 4, !dbg !305
  br label %bb3, !dbg !312

bb3:                                              ; preds = %bb5, %start, %bb1
  ret void, !dbg !313
}

; Function Attrs: nofree norecurse nosync nounwind memory(argmem: readwrite, inaccessiblemem: write)
define ptx_kernel void @interpret(ptr noundef readonly captures(address) %steps, i64 noundef %n, ptr noundef captures(none) %cells) unnamed_addr #2 !dbg !314 {
start:
    #dbg_value(ptr poison, !373, !DIExpression(), !398)
    #dbg_value(ptr %steps, !340, !DIExpression(), !401)
    #dbg_value(i64 %n, !341, !DIExpression(), !401)
    #dbg_value(ptr %cells, !342, !DIExpression(), !401)
    #dbg_value(ptr %cells, !402, !DIExpression(), !439)
  %_3.i = tail call i32 @llvm.nvvm.read.ptx.sreg.ctaid.x(), !dbg !441
  %_4.i = tail call i32 @llvm.nvvm.read.ptx.sreg.ntid.x(), !dbg !444
  %_2.i = mul i32 %_3.i, %_4.i, !dbg !446
  %_5.i = tail call i32 @llvm.nvvm.read.ptx.sreg.tid.x(), !dbg !447
  %_1.i = add i32 %_2.i, %_5.i, !dbg !449
  %_0.i = zext i32 %_1.i to i64, !dbg !449
    #dbg_value(i64 %_0.i, !436, !DIExpression(), !439)
  %cell = getelementptr inbounds nuw i64, ptr %cells, i64 %_0.i, !dbg !450
    #dbg_value(ptr %cell, !343, !DIExpression(), !451)
    #dbg_value(ptr %cell, !452, !DIExpression(), !460)
    #dbg_value(ptr %steps, !462, !DIExpression(DW_OP_LLVM_fragment, 0, 64), !478)
    #dbg_value(i64 %n, !462, !DIExpression(DW_OP_LLVM_fragment, 64, 64), !478)
  %0 = icmp ne ptr %steps, null, !dbg !480
  tail call void @llvm.assume(i1 %0), !dbg !480
  %_26.idx = shl nuw nsw i64 %n, 4, !dbg !493
  %_26 = getelementptr inbounds nuw i8, ptr %steps, i64 %_26.idx, !dbg !493
    #dbg_value(ptr %steps, !345, !DIExpression(DW_OP_LLVM_fragment, 0, 64), !498)
    #dbg_value(ptr %_26, !345, !DIExpression(DW_OP_LLVM_fragment, 64, 64), !498)
    #dbg_value(ptr undef, !373, !DIExpression(), !398)
    #dbg_value(ptr %steps, !392, !DIExpression(), !499)
    #dbg_value(ptr %_26, !394, !DIExpression(), !500)
  %_3410 = icmp eq i64 %n, 0, !dbg !501
  br i1 %_3410, label %bb8, label %bb11, !dbg !507

bb11:                                             ; preds = %start, %bb7
  %iter.sroa.0.011 = phi ptr [ %_40, %bb7 ], [ %steps, %start ]
    #dbg_value(ptr %iter.sroa.0.011, !345, !DIExpression(DW_OP_LLVM_fragment, 0, 64), !498)
  %_40 = getelementptr inbounds nuw i8, ptr %iter.sroa.0.011, i64 16, !dbg !508
    #dbg_value(ptr %_40, !345, !DIExpression(DW_OP_LLVM_fragment, 0, 64), !498)
    #dbg_value(ptr %iter.sroa.0.011, !365, !DIExpression(), !514)
  %_11 = load i8, ptr %iter.sroa.0.011, align 8, !dbg !515, !range !516, !noundef !38
  switch i8 %_11, label %default.unreachable12 [
    i8 0, label %bb6
    i8 1, label %bb5
    i8 2, label %bb4
    i8 3, label %bb8
  ], !dbg !517

default.unreachable12:                            ; preds = %bb11
  unreachable

bb6:                                              ; preds = %bb11
  %1 = getelementptr inbounds nuw i8, ptr %iter.sroa.0.011, i64 8, !dbg !518
  %x1 = load i64, ptr %1, align 8, !dbg !518, !noundef !38
    #dbg_value(i64 %x1, !367, !DIExpression(), !519)
    #dbg_value(i64 %x1, !520, !DIExpression(), !543)
  %self2 = load i64, ptr %cell, align 8, !dbg !545, !noundef !38
    #dbg_value(i64 %self2, !539, !DIExpression(), !543)
  %2 = tail call { i64, i1 } @llvm.sadd.with.overflow.i64(i64 %self2, i64 %x1), !dbg !546
  %_45.1 = extractvalue { i64, i1 } %2, 1, !dbg !546
    #dbg_value(i64 poison, !540, !DIExpression(), !555)
    #dbg_value(i1 %_45.1, !542, !DIExpression(DW_OP_LLVM_convert, 1, DW_ATE_unsigned, DW_OP_LLVM_convert, 8, DW_ATE_unsigned, DW_OP_stack_value), !555)
  %_45.0 = extractvalue { i64, i1 } %2, 0, !dbg !556
  %x.sroa.0.0 = select i1 %_45.1, i64 9223372036854775807, i64 %_45.0, !dbg !556, !prof !563
  br label %bb7, !dbg !564

bb5:                                              ; preds = %bb11
  %3 = getelementptr inbounds nuw i8, ptr %iter.sroa.0.011, i64 8, !dbg !565
  %by = load i8, ptr %3, align 8, !dbg !565, !noundef !38
    #dbg_value(i8 %by, !369, !DIExpression(), !566)
  %self4 = load i64, ptr %cell, align 8, !dbg !567, !noundef !38
    #dbg_value(i64 %self4, !568, !DIExpression(), !574)
    #dbg_value(i64 %self4, !576, !DIExpression(), !584)
  %4 = zext i8 %by to i64, !dbg !590
    #dbg_value(i64 %4, !573, !DIExpression(), !574)
    #dbg_value(i64 %4, !581, !DIExpression(), !584)
  %5 = tail call noundef i64 @llvm.fshl.i64(i64 %self4, i64 %self4, i64 %4), !dbg !590
  br label %bb7, !dbg !591

bb4:                                              ; preds = %bb11
  %6 = getelementptr inbounds nuw i8, ptr %iter.sroa.0.011, i64 8, !dbg !592
  %x8 = load i64, ptr %6, align 8, !dbg !592, !noundef !38
    #dbg_value(i64 %x8, !371, !DIExpression(), !593)
    #dbg_value(ptr poison, !459, !DIExpression(), !594)
  %_42 = load i64, ptr %cell, align 8, !dbg !595, !noundef !38
  %_19 = tail call i8 @llvm.scmp.i8.i64(i64 %_42, i64 %x8), !dbg !596
  %7 = sext i8 %_19 to i64, !dbg !597
  br label %bb7, !dbg !598

bb7:                                              ; preds = %bb4, %bb5, %bb6
  %x.sroa.0.1 = phi i64 [ %x.sroa.0.0, %bb6 ], [ %5, %bb5 ], [ %7, %bb4 ], !dbg !514
  store i64 %x.sroa.0.1, ptr %cell, align 8, !dbg !599
    #dbg_value(ptr %_40, !345, !DIExpression(DW_OP_LLVM_fragment, 0, 64), !498)
    #dbg_value(ptr undef, !373, !DIExpression(), !398)
    #dbg_value(ptr %_40, !392, !DIExpression(), !499)
    #dbg_value(ptr %_26, !394, !DIExpression(), !500)
  %_34 = icmp eq ptr %_40, %_26, !dbg !501
  br i1 %_34, label %bb8, label %bb11, !dbg !507

bb8:                                              ; preds = %bb7, %bb11, %start
  ret void, !dbg !600
}

; Function Attrs: mustprogress nocallback nofree nosync nounwind willreturn memory(argmem: readwrite)
declare void @llvm.lifetime.start.p0(ptr captures(none)) #3

; Function Attrs: mustprogress nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare i64 @llvm.fshl.i64(i64, i64, i64) #4

; Function Attrs: mustprogress nocallback nofree nosync nounwind willreturn memory(argmem: readwrite)
declare void @llvm.lifetime.end.p0(ptr captures(none)) #3

; Function Attrs: mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare noundef range(i32 0, 2147483647) i32 @llvm.nvvm.read.ptx.sreg.ctaid.x() unnamed_addr #5

; Function Attrs: mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare noundef range(i32 1, 1025) i32 @llvm.nvvm.read.ptx.sreg.ntid.x() unnamed_addr #5

; Function Attrs: mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare noundef range(i32 0, 1024) i32 @llvm.nvvm.read.ptx.sreg.tid.x() unnamed_addr #5

; Function Attrs: mustprogress nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare i32 @llvm.fptoui.sat.i32.f32(float) #4

; Function Attrs: mustprogress nocallback nofree nosync nounwind willreturn memory(inaccessiblemem: write)
declare void @llvm.assume(i1 noundef) #6

; Function Attrs: mustprogress nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare { i64, i1 } @llvm.sadd.with.overflow.i64(i64, i64) #4

; Function Attrs: mustprogress nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare range(i8 -1, 2) i8 @llvm.scmp.i8.i64(i64, i64) #4

attributes #0 = { mustprogress nofree noinline norecurse nosync nounwind willreturn memory(argmem: read) "target-cpu"="sm_80" }
attributes #1 = { mustprogress nofree norecurse nounwind willreturn memory(argmem: readwrite, inaccessiblemem: write) "target-cpu"="sm_80" }
attributes #2 = { nofree norecurse nosync nounwind memory(argmem: readwrite, inaccessiblemem: write) "target-cpu"="sm_80" }
attributes #3 = { mustprogress nocallback nofree nosync nounwind willreturn memory(argmem: readwrite) }
attributes #4 = { mustprogress nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none) }
attributes #5 = { mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none) }
attributes #6 = { mustprogress nocallback nofree nosync nounwind willreturn memory(inaccessiblemem: write) }
attributes #7 = { noinline nounwind }

!llvm.module.flags = !{!0, !1, !2}
!llvm.ident = !{!3}
!llvm.dbg.cu = !{!4}

!0 = !{i32 8, !"PIC Level", i32 2}
!1 = !{i32 7, !"Dwarf Version", i32 4}
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = !{!"rustc version 1.95.0 (59807616e 2026-04-14)"}
!4 = distinct !DICompileUnit(language: DW_LANG_Rust, file: !5, producer: "clang LLVM (rustc version 1.95.0 (59807616e 2026-04-14))", isOptimized: true, runtimeVersion: 0, emissionKind: FullDebug, enums: !6, splitDebugInlining: false, nameTableKind: None)
!5 = !DIFile(filename: "src/kernels.rs/@/kernels.10e27077f27b0680-cgu.0", directory: ".")
!6 = !{!7, !19}
!7 = !DICompositeType(tag: DW_TAG_enumeration_type, name: "Ordering", scope: !9, file: !8, baseType: !12, size: 8, align: 8, flags: DIFlagEnumClass, elements: !13)
!8 = !DIFile(filename: "<unknown>", directory: "")
!9 = !DINamespace(name: "atomic", scope: !10)
!10 = !DINamespace(name: "sync", scope: !11)
!11 = !DINamespace(name: "core", scope: null)
!12 = !DIBasicType(name: "u8", size: 8, encoding: DW_ATE_unsigned)
!13 = !{!14, !15, !16, !17, !18}
!14 = !DIEnumerator(name: "Relaxed", value: 0, isUnsigned: true)
!15 = !DIEnumerator(name: "Release", value: 1, isUnsigned: true)
!16 = !DIEnumerator(name: "Acquire", value: 2, isUnsigned: true)
!17 = !DIEnumerator(name: "AcqRel", value: 3, isUnsigned: true)
!18 = !DIEnumerator(name: "SeqCst", value: 4, isUnsigned: true)
!19 = !DICompositeType(tag: DW_TAG_enumeration_type, name: "Ordering", scope: !20, file: !8, baseType: !21, size: 8, align: 8, flags: DIFlagEnumClass, elements: !22)
!20 = !DINamespace(name: "cmp", scope: !11)
!21 = !DIBasicType(name: "i8", size: 8, encoding: DW_ATE_signed)
!22 = !{!23, !24, !25}
!23 = !DIEnumerator(name: "Less", value: -1)
!24 = !DIEnumerator(name: "Equal", value: 0)
!25 = !DIEnumerator(name: "Greater", value: 1)
!26 = distinct !DISubprogram(name: "bin", linkageName: "_RNvCs1rSj9lpybjo_7kernels3bin", scope: !28, file: !27, line: 32, type: !29, scopeLine: 32, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition | DISPFlagOptimized, unit: !4, templateParams: !38, retainedNodes: !53)
!27 = !DIFile(filename: "src/kernels.rs", directory: ".", checksumkind: CSK_MD5, checksum: "c240ebfd37b619fd70374db319f6207c")
!28 = !DINamespace(name: "kernels", scope: null)
!29 = !DISubroutineType(types: !30)
!30 = !{!31, !47, !50}
!31 = !DICompositeType(tag: DW_TAG_structure_type, name: "Option<u32>", scope: !32, file: !8, size: 64, align: 32, flags: DIFlagPublic, elements: !33, templateParams: !38, identifier: "4b85058ab66feb1843676046eb7d6e15")
!32 = !DINamespace(name: "option", scope: !11)
!33 = !{!34}
!34 = !DICompositeType(tag: DW_TAG_variant_part, scope: !31, file: !8, size: 64, align: 32, elements: !35, templateParams: !38, identifier: "1e0cb33c7e1e0df4dca6252935fc269c", discriminator: !46)
!35 = !{!36, !42}
!36 = !DIDerivedType(tag: DW_TAG_member, name: "None", scope: !34, file: !8, baseType: !37, size: 64, align: 32, extraData: i32 0)
!37 = !DICompositeType(tag: DW_TAG_structure_type, name: "None", scope: !31, file: !8, size: 64, align: 32, flags: DIFlagPublic, elements: !38, templateParams: !39, identifier: "69ec279eb3d23d16cd33611cbccda74e")
!38 = !{}
!39 = !{!40}
!40 = !DITemplateTypeParameter(name: "T", type: !41)
!41 = !DIBasicType(name: "u32", size: 32, encoding: DW_ATE_unsigned)
!42 = !DIDerivedType(tag: DW_TAG_member, name: "Some", scope: !34, file: !8, baseType: !43, size: 64, align: 32, extraData: i32 1)
!43 = !DICompositeType(tag: DW_TAG_structure_type, name: "Some", scope: !31, file: !8, size: 64, align: 32, flags: DIFlagPublic, elements: !44, templateParams: !39, identifier: "b2cbcb332f2886ae4f220694714bf228")
!44 = !{!45}
!45 = !DIDerivedType(tag: DW_TAG_member, name: "__0", scope: !43, file: !8, baseType: !41, size: 32, align: 32, offset: 32, flags: DIFlagPublic)
!46 = !DIDerivedType(tag: DW_TAG_member, scope: !31, file: !8, baseType: !41, size: 32, align: 32, flags: DIFlagArtificial)
!47 = !DICompositeType(tag: DW_TAG_structure_type, name: "Range", scope: !28, file: !8, size: 96, align: 32, flags: DIFlagPublic, elements: !48, templateParams: !38, identifier: "21661e7f7954ea15df44f86a24e24690")
!48 = !{!49, !51, !52}
!49 = !DIDerivedType(tag: DW_TAG_member, name: "low", scope: !47, file: !8, baseType: !50, size: 32, align: 32, flags: DIFlagPrivate)
!50 = !DIBasicType(name: "f32", size: 32, encoding: DW_ATE_float)
!51 = !DIDerivedType(tag: DW_TAG_member, name: "high", scope: !47, file: !8, baseType: !50, size: 32, align: 32, offset: 32, flags: DIFlagPrivate)
!52 = !DIDerivedType(tag: DW_TAG_member, name: "bins", scope: !47, file: !8, baseType: !41, size: 32, align: 32, offset: 64, flags: DIFlagPrivate)
!53 = !{!54, !55, !56}
!54 = !DILocalVariable(name: "range", arg: 1, scope: !26, file: !27, line: 32, type: !47)
!55 = !DILocalVariable(name: "value", arg: 2, scope: !26, file: !27, line: 32, type: !50)
!56 = !DILocalVariable(name: "place", scope: !57, file: !27, line: 33, type: !50, align: 32)
!57 = distinct !DILexicalBlock(scope: !26, file: !27, line: 33, column: 5)
!58 = !DILocalVariable(name: "item", arg: 2, scope: !59, file: !60, line: 123, type: !73)
!59 = distinct !DISubprogram(name: "contains<f32, f32>", linkageName: "_RINvMs0_NtNtCs1peUGmbrgHn_4core3ops5rangeINtB6_5RangefE8containsfECs1rSj9lpybjo_7kernels", scope: !61, file: !60, line: 123, type: !69, scopeLine: 123, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition | DISPFlagOptimized, unit: !4, templateParams: !75, declaration: !74, retainedNodes: !77)
!60 = !DIFile(filename: "library/core/src/ops/range.rs", directory: "", checksumkind: CSK_MD5, checksum: "aa9e58e587ecf6fc84aabc8815f8ac79")
!61 = !DICompositeType(tag: DW_TAG_structure_type, name: "Range<f32>", scope: !62, file: !8, size: 64, align: 32, flags: DIFlagPublic, elements: !64, templateParams: !67, identifier: "690981fabce0a229aff19f402cabea36")
!62 = !DINamespace(name: "range", scope: !63)
!63 = !DINamespace(name: "ops", scope: !11)
!64 = !{!65, !66}
!65 = !DIDerivedType(tag: DW_TAG_member, name: "start", scope: !61, file: !8, baseType: !50, size: 32, align: 32, flags: DIFlagPublic)
!66 = !DIDerivedType(tag: DW_TAG_member, name: "end", scope: !61, file: !8, baseType: !50, size: 32, align: 32, offset: 32, flags: DIFlagPublic)
!67 = !{!68}
!68 = !DITemplateTypeParameter(name: "Idx", type: !50)
!69 = !DISubroutineType(types: !70)
!70 = !{!71, !72, !73}
!71 = !DIBasicType(name: "bool", size: 8, encoding: DW_ATE_boolean)
!72 = !DIDerivedType(tag: DW_TAG_pointer_type, name: "&core::ops::range::Range<f32>", baseType: !61, size: 64, align: 64, dwarfAddressSpace: 0)
!73 = !DIDerivedType(tag: DW_TAG_pointer_type, name: "&f32", baseType: !50, size: 64, align: 64, dwarfAddressSpace: 0)
!74 = !DISubprogram(name: "contains<f32, f32>", linkageName: "_RINvMs0_NtNtCs1peUGmbrgHn_4core3ops5rangeINtB6_5RangefE8containsfECs1rSj9lpybjo_7kernels", scope: !61, file: !60, line: 123, type: !69, scopeLine: 123, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagOptimized, templateParams: !75)
!75 = !{!68, !76}
!76 = !DITemplateTypeParameter(name: "U", type: !50)
!77 = !{!78, !58}
!78 = !DILocalVariable(name: "self", scope: !59, file: !60, line: 123, type: !72, align: 64)
!79 = !DILocation(line: 0, scope: !59, inlinedAt: !80)
!80 = !DILocation(line: 34, column: 16, scope: !57)
!81 = !DILocalVariable(name: "place", scope: !82, file: !27, line: 33, type: !50, align: 32)
!82 = distinct !DISubprogram(name: "{closure#0}", linkageName: "_RNCNvCs1rSj9lpybjo_7kernels3bin0B3_", scope: !83, file: !27, line: 34, type: !84, scopeLine: 34, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition | DISPFlagOptimized, unit: !4, templateParams: !38, retainedNodes: !91)
!83 = !DINamespace(name: "bin", scope: !28)
!84 = !DISubroutineType(types: !85)
!85 = !{!41, !86}
!86 = !DICompositeType(tag: DW_TAG_structure_type, name: "{closure_env#0}", scope: !83, file: !8, size: 128, align: 64, elements: !87, templateParams: !38, identifier: "710d6095e1aebf915458b698341a487b")
!87 = !{!88, !89}
!88 = !DIDerivedType(tag: DW_TAG_member, name: "_ref__place", scope: !86, file: !8, baseType: !73, size: 64, align: 64)
!89 = !DIDerivedType(tag: DW_TAG_member, name: "_ref__range__bins", scope: !86, file: !8, baseType: !90, size: 64, align: 64, offset: 64)
!90 = !DIDerivedType(tag: DW_TAG_pointer_type, name: "&u32", baseType: !41, size: 64, align: 64, dwarfAddressSpace: 0)
!91 = !{!81, !92}
!92 = !DILocalVariable(name: "range__bins", scope: !82, file: !27, line: 32, type: !41, align: 32)
!93 = !DILocation(line: 33, column: 9, scope: !82, inlinedAt: !94)
!94 = !DILocation(line: 66, column: 24, scope: !95, inlinedAt: !106)
!95 = distinct !DISubprogram(name: "then<u32, kernels::bin::{closure_env#0}>", linkageName: "_RINvMNtCs1peUGmbrgHn_4core4boolb4thenmNCNvCs1rSj9lpybjo_7kernels3bin0EBE_", scope: !97, file: !96, line: 65, type: !99, scopeLine: 65, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition | DISPFlagOptimized, unit: !4, templateParams: !104, retainedNodes: !101)
!96 = !DIFile(filename: "library/core/src/bool.rs", directory: "", checksumkind: CSK_MD5, checksum: "e3d738e7e318f67f912a8feb66169937")
!97 = !DINamespace(name: "{impl#0}", scope: !98)
!98 = !DINamespace(name: "bool", scope: !11)
!99 = !DISubroutineType(types: !100)
!100 = !{!31, !71, !86}
!101 = !{!102, !103, !103}
!102 = !DILocalVariable(name: "self", arg: 1, scope: !95, file: !96, line: 65, type: !71)
!103 = !DILocalVariable(name: "f", scope: !95, file: !96, line: 65, type: !86, align: 64)
!104 = !{!40, !105}
!105 = !DITemplateTypeParameter(name: "F", type: !86)
!106 = !DILocation(line: 34, column: 33, scope: !57)
!107 = !DILocation(line: 65, column: 77, scope: !95, inlinedAt: !106)
!108 = !DILocation(line: 32, column: 8, scope: !26)
!109 = !DILocation(line: 0, scope: !26)
!110 = !DILocation(line: 33, column: 26, scope: !26)
!111 = !DILocation(line: 33, column: 17, scope: !26)
!112 = !DILocation(line: 33, column: 40, scope: !26)
!113 = !DILocation(line: 33, column: 39, scope: !26)
!114 = !DILocation(line: 0, scope: !57)
!115 = !DILocalVariable(name: "self", arg: 1, scope: !116, file: !60, line: 868, type: !72)
!116 = distinct !DISubprogram(name: "contains<core::ops::range::Range<f32>, f32, f32>", linkageName: "_RINvYINtNtNtCs1peUGmbrgHn_4core3ops5range5RangefEINtB6_11RangeBoundsfE8containsfECs1rSj9lpybjo_7kernels", scope: !117, file: !60, line: 868, type: !69, scopeLine: 868, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition | DISPFlagOptimized, unit: !4, templateParams: !128, retainedNodes: !118)
!117 = !DINamespace(name: "RangeBounds", scope: !62)
!118 = !{!115, !119, !120, !122, !124, !126}
!119 = !DILocalVariable(name: "item", arg: 2, scope: !116, file: !60, line: 868, type: !73)
!120 = !DILocalVariable(name: "start", scope: !121, file: !60, line: 874, type: !73, align: 64)
!121 = distinct !DILexicalBlock(scope: !116, file: !60, line: 874, column: 13)
!122 = !DILocalVariable(name: "start", scope: !123, file: !60, line: 875, type: !73, align: 64)
!123 = distinct !DILexicalBlock(scope: !116, file: !60, line: 875, column: 13)
!124 = !DILocalVariable(name: "end", scope: !125, file: !60, line: 878, type: !73, align: 64)
!125 = distinct !DILexicalBlock(scope: !116, file: !60, line: 878, column: 13)
!126 = !DILocalVariable(name: "end", scope: !127, file: !60, line: 879, type: !73, align: 64)
!127 = distinct !DILexicalBlock(scope: !116, file: !60, line: 879, column: 13)
!128 = !{!129, !130, !76}
!129 = !DITemplateTypeParameter(name: "Self", type: !61)
!130 = !DITemplateTypeParameter(name: "T", type: !50)
!131 = !DILocation(line: 0, scope: !116, inlinedAt: !132)
!132 = distinct !DILocation(line: 128, column: 9, scope: !59, inlinedAt: !80)
!133 = !DILocation(line: 0, scope: !121, inlinedAt: !132)
!134 = !DILocalVariable(name: "self", arg: 1, scope: !135, file: !136, line: 1918, type: !73)
!135 = distinct !DISubprogram(name: "le", linkageName: "_RNvXsP_NtNtCs1peUGmbrgHn_4core3cmp5implsfNtB7_10PartialOrd2le", scope: !137, file: !136, line: 1918, type: !139, scopeLine: 1918, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition | DISPFlagOptimized, unit: !4, templateParams: !38, retainedNodes: !141)
!136 = !DIFile(filename: "library/core/src/cmp.rs", directory: "", checksumkind: CSK_MD5, checksum: "9b875f3ee90b4abbf50efdba3db39504")
!137 = !DINamespace(name: "{impl#53}", scope: !138)
!138 = !DINamespace(name: "impls", scope: !20)
!139 = !DISubroutineType(types: !140)
!140 = !{!71, !73, !73}
!141 = !{!134, !142}
!142 = !DILocalVariable(name: "other", arg: 2, scope: !135, file: !136, line: 1918, type: !73)
!143 = !DILocation(line: 0, scope: !135, inlinedAt: !144)
!144 = distinct !DILocation(line: 2146, column: 13, scope: !145, inlinedAt: !153)
!145 = distinct !DISubprogram(name: "le<f32, f32>", linkageName: "_RNvXs8_NtNtCs1peUGmbrgHn_4core3cmp5implsRfNtB7_10PartialOrd2leCs1rSj9lpybjo_7kernels", scope: !146, file: !136, line: 2145, type: !147, scopeLine: 2145, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition | DISPFlagOptimized, unit: !4, templateParams: !150)
!146 = !DINamespace(name: "{impl#10}", scope: !138)
!147 = !DISubroutineType(types: !148)
!148 = !{!71, !149, !149}
!149 = !DIDerivedType(tag: DW_TAG_pointer_type, name: "&&f32", baseType: !73, size: 64, align: 64, dwarfAddressSpace: 0)
!150 = !{!151, !152}
!151 = !DITemplateTypeParameter(name: "A", type: !50)
!152 = !DITemplateTypeParameter(name: "B", type: !50)
!153 = distinct !DILocation(line: 874, column: 32, scope: !121, inlinedAt: !132)
!154 = !DILocation(line: 1918, column: 50, scope: !135, inlinedAt: !144)
!155 = !DILocation(line: 873, column: 9, scope: !116, inlinedAt: !132)
!156 = !DILocation(line: 0, scope: !95, inlinedAt: !106)
!157 = !DILocation(line: 32, column: 8, scope: !82, inlinedAt: !94)
!158 = !DILocation(line: 66, column: 12, scope: !95, inlinedAt: !106)
!159 = !DILocation(line: 34, column: 50, scope: !82, inlinedAt: !94)
!160 = !DILocation(line: 34, column: 41, scope: !82, inlinedAt: !94)
!161 = !DILocation(line: 66, column: 9, scope: !95, inlinedAt: !106)
!162 = !DILocation(line: 66, scope: !95, inlinedAt: !106)
!163 = !DILocation(line: 35, column: 2, scope: !26)
!164 = distinct !DISubprogram(name: "histogram", scope: !28, file: !27, line: 38, type: !165, scopeLine: 38, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !4, templateParams: !38, retainedNodes: !177)
!165 = !DISubroutineType(types: !166)
!166 = !{null, !167, !168, !47, !169}
!167 = !DIDerivedType(tag: DW_TAG_pointer_type, name: "*const f32", baseType: !50, size: 64, align: 64, dwarfAddressSpace: 0)
!168 = !DIBasicType(name: "usize", size: 64, encoding: DW_ATE_unsigned)
!169 = !DIDerivedType(tag: DW_TAG_pointer_type, name: "*const core::sync::atomic::AtomicU32", baseType: !170, size: 64, align: 64, dwarfAddressSpace: 0)
!170 = !DICompositeType(tag: DW_TAG_structure_type, name: "AtomicU32", scope: !9, file: !8, size: 32, align: 32, flags: DIFlagPublic, elements: !171, templateParams: !38, identifier: "934539f2e7cb89488b7bdd39772534cf")
!171 = !{!172}
!172 = !DIDerivedType(tag: DW_TAG_member, name: "v", scope: !170, file: !8, baseType: !173, size: 32, align: 32, flags: DIFlagPrivate)
!173 = !DICompositeType(tag: DW_TAG_structure_type, name: "UnsafeCell<u32>", scope: !174, file: !8, size: 32, align: 32, flags: DIFlagPublic, elements: !175, templateParams: !39, identifier: "744fcdab0254a88f638e51032d45509e")
!174 = !DINamespace(name: "cell", scope: !11)
!175 = !{!176}
!176 = !DIDerivedType(tag: DW_TAG_member, name: "value", scope: !173, file: !8, baseType: !41, size: 32, align: 32, flags: DIFlagPrivate)
!177 = !{!178, !179, !180, !181, !182, !189}
!178 = !DILocalVariable(name: "values", arg: 1, scope: !164, file: !27, line: 38, type: !167)
!179 = !DILocalVariable(name: "n", arg: 2, scope: !164, file: !27, line: 38, type: !168)
!180 = !DILocalVariable(name: "range", arg: 3, scope: !164, file: !27, line: 38, type: !47)
!181 = !DILocalVariable(name: "counts", arg: 4, scope: !164, file: !27, line: 38, type: !169)
!182 = !DILocalVariable(name: "values", scope: !183, file: !27, line: 39, type: !184, align: 64)
!183 = distinct !DILexicalBlock(scope: !164, file: !27, line: 39, column: 5)
!184 = !DICompositeType(tag: DW_TAG_structure_type, name: "*const [f32]", file: !8, size: 128, align: 64, elements: !185, templateParams: !38, identifier: "6a8c01e86f2f5835e5097e4d04a9acbb")
!185 = !{!186, !188}
!186 = !DIDerivedType(tag: DW_TAG_member, name: "data_ptr", scope: !184, file: !8, baseType: !187, size: 64, align: 64)
!187 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !50, size: 64, align: 64, dwarfAddressSpace: 0)
!188 = !DIDerivedType(tag: DW_TAG_member, name: "length", scope: !184, file: !8, baseType: !168, size: 64, align: 64, offset: 64)
!189 = !DILocalVariable(name: "index", scope: !190, file: !27, line: 40, type: !41, align: 32)
!190 = distinct !DILexicalBlock(scope: !183, file: !27, line: 40, column: 91)
!191 = !DILocalVariable(name: "f", scope: !192, file: !193, line: 1541, type: !210, align: 64)
!192 = distinct !DISubprogram(name: "and_then<&f32, u32, kernels::histogram::{closure_env#0}>", linkageName: "_RINvMNtCs1peUGmbrgHn_4core6optionINtB3_6OptionRfE8and_thenmNCNvCs1rSj9lpybjo_7kernels9histogram0EBZ_", scope: !194, file: !193, line: 1541, type: !208, scopeLine: 1541, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition | DISPFlagOptimized, unit: !4, templateParams: !216, declaration: !215, retainedNodes: !219)
!193 = !DIFile(filename: "library/core/src/option.rs", directory: "", checksumkind: CSK_MD5, checksum: "3f12dd837a95e960b90752f70f5ddc0e")
!194 = !DICompositeType(tag: DW_TAG_structure_type, name: "Option<&f32>", scope: !32, file: !8, size: 64, align: 64, flags: DIFlagPublic, elements: !195, templateParams: !38, identifier: "460fdb59717108592fbcc970e7107a65")
!195 = !{!196}
!196 = !DICompositeType(tag: DW_TAG_variant_part, scope: !194, file: !8, size: 64, align: 64, elements: !197, templateParams: !38, identifier: "28a501428dc3388b8888b22337c39cab", discriminator: !206)
!197 = !{!198, !202}
!198 = !DIDerivedType(tag: DW_TAG_member, name: "None", scope: !196, file: !8, baseType: !199, size: 64, align: 64, extraData: i64 0)
!199 = !DICompositeType(tag: DW_TAG_structure_type, name: "None", scope: !194, file: !8, size: 64, align: 64, flags: DIFlagPublic, elements: !38, templateParams: !200, identifier: "704b99f4ca428d705739f56ab00df869")
!200 = !{!201}
!201 = !DITemplateTypeParameter(name: "T", type: !73)
!202 = !DIDerivedType(tag: DW_TAG_member, name: "Some", scope: !196, file: !8, baseType: !203, size: 64, align: 64)
!203 = !DICompositeType(tag: DW_TAG_structure_type, name: "Some", scope: !194, file: !8, size: 64, align: 64, flags: DIFlagPublic, elements: !204, templateParams: !200, identifier: "81f1b587078d523ebb220df1c87cf3b7")
!204 = !{!205}
!205 = !DIDerivedType(tag: DW_TAG_member, name: "__0", scope: !203, file: !8, baseType: !73, size: 64, align: 64, flags: DIFlagPublic)
!206 = !DIDerivedType(tag: DW_TAG_member, scope: !194, file: !8, baseType: !207, size: 64, align: 64, flags: DIFlagArtificial)
!207 = !DIBasicType(name: "u64", size: 64, encoding: DW_ATE_unsigned)
!208 = !DISubroutineType(types: !209)
!209 = !{!31, !194, !210}
!210 = !DICompositeType(tag: DW_TAG_structure_type, name: "{closure_env#0}", scope: !211, file: !8, size: 64, align: 64, elements: !212, templateParams: !38, identifier: "f185f2d9d436096d64894b710178fe71")
!211 = !DINamespace(name: "histogram", scope: !28)
!212 = !{!213}
!213 = !DIDerivedType(tag: DW_TAG_member, name: "_ref__range", scope: !210, file: !8, baseType: !214, size: 64, align: 64)
!214 = !DIDerivedType(tag: DW_TAG_pointer_type, name: "&kernels::Range", baseType: !47, size: 64, align: 64, dwarfAddressSpace: 0)
!215 = !DISubprogram(name: "and_then<&f32, u32, kernels::histogram::{closure_env#0}>", linkageName: "_RINvMNtCs1peUGmbrgHn_4core6optionINtB3_6OptionRfE8and_thenmNCNvCs1rSj9lpybjo_7kernels9histogram0EBZ_", scope: !194, file: !193, line: 1541, type: !208, scopeLine: 1541, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagOptimized, templateParams: !216)
!216 = !{!201, !217, !218}
!217 = !DITemplateTypeParameter(name: "U", type: !41)
!218 = !DITemplateTypeParameter(name: "F", type: !210)
!219 = !{!220, !191, !221}
!220 = !DILocalVariable(name: "self", arg: 1, scope: !192, file: !193, line: 1541, type: !194)
!221 = !DILocalVariable(name: "x", scope: !222, file: !193, line: 1546, type: !73, align: 64)
!222 = distinct !DILexicalBlock(scope: !192, file: !193, line: 1546, column: 13)
!223 = !DILocation(line: 0, scope: !192, inlinedAt: !224)
!224 = !DILocation(line: 40, column: 54, scope: !190)
!225 = !DILocation(line: 0, scope: !164)
!226 = !DILocalVariable(name: "val", scope: !227, file: !228, line: 3134, type: !41, align: 32)
!227 = distinct !DISubprogram(name: "fetch_add", linkageName: "_RNvMs1b_NtNtCs1peUGmbrgHn_4core4sync6atomicNtB6_9AtomicU329fetch_add", scope: !170, file: !228, line: 3134, type: !229, scopeLine: 3134, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition | DISPFlagOptimized, unit: !4, templateParams: !38, declaration: !232, retainedNodes: !233)
!228 = !DIFile(filename: "library/core/src/sync/atomic.rs", directory: "", checksumkind: CSK_MD5, checksum: "efd884d336fd52cdd46abf1cb836765b")
!229 = !DISubroutineType(types: !230)
!230 = !{!41, !231, !41, !7}
!231 = !DIDerivedType(tag: DW_TAG_pointer_type, name: "&core::sync::atomic::AtomicU32", baseType: !170, size: 64, align: 64, dwarfAddressSpace: 0)
!232 = !DISubprogram(name: "fetch_add", linkageName: "_RNvMs1b_NtNtCs1peUGmbrgHn_4core4sync6atomicNtB6_9AtomicU329fetch_add", scope: !170, file: !228, line: 3134, type: !229, scopeLine: 3134, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagOptimized, templateParams: !38)
!233 = !{!234, !226, !235}
!234 = !DILocalVariable(name: "self", arg: 1, scope: !227, file: !228, line: 3134, type: !169)
!235 = !DILocalVariable(name: "order", scope: !227, file: !228, line: 3134, type: !7, align: 8)
!236 = !DILocation(line: 0, scope: !227, inlinedAt: !237)
!237 = !DILocation(line: 41, column: 49, scope: !190)
!238 = !DILocation(line: 0, scope: !183)
!239 = !DILocalVariable(name: "self", arg: 1, scope: !240, file: !241, line: 572, type: !184)
!240 = distinct !DISubprogram(name: "get<f32, usize>", linkageName: "_RINvMNtCs1peUGmbrgHn_4core5sliceSf3getjECs1rSj9lpybjo_7kernels", scope: !242, file: !241, line: 572, type: !244, scopeLine: 572, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition | DISPFlagOptimized, unit: !4, templateParams: !252, retainedNodes: !250)
!241 = !DIFile(filename: "library/core/src/slice/mod.rs", directory: "", checksumkind: CSK_MD5, checksum: "b606e5d97bff599edd0dcbc6067a14f1")
!242 = !DINamespace(name: "{impl#0}", scope: !243)
!243 = !DINamespace(name: "slice", scope: !11)
!244 = !DISubroutineType(types: !245)
!245 = !{!194, !246, !168}
!246 = !DICompositeType(tag: DW_TAG_structure_type, name: "&[f32]", file: !8, size: 128, align: 64, elements: !247, templateParams: !38, identifier: "e7193ce1890c77a4ff44c72207b247fe")
!247 = !{!248, !249}
!248 = !DIDerivedType(tag: DW_TAG_member, name: "data_ptr", scope: !246, file: !8, baseType: !187, size: 64, align: 64)
!249 = !DIDerivedType(tag: DW_TAG_member, name: "length", scope: !246, file: !8, baseType: !168, size: 64, align: 64, offset: 64)
!250 = !{!239, !251}
!251 = !DILocalVariable(name: "index", arg: 2, scope: !240, file: !241, line: 572, type: !168)
!252 = !{!130, !253}
!253 = !DITemplateTypeParameter(name: "I", type: !168)
!254 = !DILocation(line: 0, scope: !240, inlinedAt: !255)
!255 = !DILocation(line: 40, column: 33, scope: !190)
!256 = !DILocalVariable(name: "slice", arg: 2, scope: !257, file: !258, line: 218, type: !184)
!257 = distinct !DISubprogram(name: "get<f32>", linkageName: "_RNvXs0_NtNtCs1peUGmbrgHn_4core5slice5indexjINtB5_10SliceIndexSfE3getCs1rSj9lpybjo_7kernels", scope: !259, file: !258, line: 218, type: !261, scopeLine: 218, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition | DISPFlagOptimized, unit: !4, templateParams: !265, retainedNodes: !263)
!258 = !DIFile(filename: "library/core/src/slice/index.rs", directory: "", checksumkind: CSK_MD5, checksum: "35f1d9855ef780cd44773269ad8900cd")
!259 = !DINamespace(name: "{impl#2}", scope: !260)
!260 = !DINamespace(name: "index", scope: !243)
!261 = !DISubroutineType(types: !262)
!262 = !{!194, !168, !246}
!263 = !{!264, !256}
!264 = !DILocalVariable(name: "self", arg: 1, scope: !257, file: !258, line: 218, type: !168)
!265 = !{!130}
!266 = !DILocation(line: 0, scope: !257, inlinedAt: !267)
!267 = !DILocation(line: 576, column: 15, scope: !240, inlinedAt: !255)
!268 = !DILocation(line: 83, column: 5, scope: !269, inlinedAt: !275)
!269 = distinct !DISubprogram(name: "_block_idx_x", linkageName: "_RNvNtNtCs1peUGmbrgHn_4core9core_arch5nvptx12__block_idx_x", scope: !271, file: !270, line: 82, type: !273, scopeLine: 82, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition | DISPFlagOptimized, unit: !4, templateParams: !38)
!270 = !DIFile(filename: "library/core/src/../../stdarch/crates/core_arch/src/nvptx/mod.rs", directory: "", checksumkind: CSK_MD5, checksum: "16a4dad78f062ae677bda6260d25b363")
!271 = !DINamespace(name: "nvptx", scope: !272)
!272 = !DINamespace(name: "core_arch", scope: !11)
!273 = !DISubroutineType(types: !274)
!274 = !{!41}
!275 = distinct !DILocation(line: 28, column: 15, scope: !276, inlinedAt: !279)
!276 = distinct !DISubprogram(name: "global_thread", linkageName: "_RNvCs1rSj9lpybjo_7kernels13global_thread", scope: !28, file: !27, line: 27, type: !277, scopeLine: 27, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition | DISPFlagOptimized, unit: !4, templateParams: !38)
!277 = !DISubroutineType(types: !278)
!278 = !{!168}
!279 = distinct !DILocation(line: 40, column: 37, scope: !190)
!280 = !DILocation(line: 62, column: 5, scope: !281, inlinedAt: !282)
!281 = distinct !DISubprogram(name: "_block_dim_x", linkageName: "_RNvNtNtCs1peUGmbrgHn_4core9core_arch5nvptx12__block_dim_x", scope: !271, file: !270, line: 61, type: !273, scopeLine: 61, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition | DISPFlagOptimized, unit: !4, templateParams: !38)
!282 = distinct !DILocation(line: 28, column: 39, scope: !276, inlinedAt: !279)
!283 = !DILocation(line: 28, column: 15, scope: !276, inlinedAt: !279)
!284 = !DILocation(line: 125, column: 5, scope: !285, inlinedAt: !286)
!285 = distinct !DISubprogram(name: "_thread_idx_x", linkageName: "_RNvNtNtCs1peUGmbrgHn_4core9core_arch5nvptx13__thread_idx_x", scope: !271, file: !270, line: 124, type: !273, scopeLine: 124, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition | DISPFlagOptimized, unit: !4, templateParams: !38)
!286 = distinct !DILocation(line: 28, column: 63, scope: !276, inlinedAt: !279)
!287 = !DILocation(line: 28, column: 14, scope: !276, inlinedAt: !279)
!288 = !DILocation(line: 219, column: 12, scope: !257, inlinedAt: !267)
!289 = !DILocation(line: 221, column: 27, scope: !257, inlinedAt: !267)
!290 = !DILocalVariable(name: "range", scope: !291, file: !27, line: 38, type: !47, align: 32)
!291 = distinct !DISubprogram(name: "{closure#0}", linkageName: "_RNCNvCs1rSj9lpybjo_7kernels9histogram0B3_", scope: !211, file: !27, line: 40, type: !292, scopeLine: 40, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition | DISPFlagOptimized, unit: !4, templateParams: !38, retainedNodes: !294)
!292 = !DISubroutineType(types: !293)
!293 = !{!31, !210, !73}
!294 = !{!290, !295}
!295 = !DILocalVariable(name: "value", scope: !296, file: !27, line: 40, type: !50, align: 32)
!296 = distinct !DILexicalBlock(scope: !291, file: !27, line: 40, column: 72)
!297 = !DILocation(line: 0, scope: !291, inlinedAt: !298)
!298 = !DILocation(line: 1546, column: 24, scope: !222, inlinedAt: !224)
!299 = !DILocation(line: 0, scope: !222, inlinedAt: !224)
!300 = !DILocation(line: 40, column: 65, scope: !291, inlinedAt: !298)
!301 = !DILocation(line: 0, scope: !296, inlinedAt: !298)
!302 = !DILocation(line: 40, column: 72, scope: !296, inlinedAt: !298)
!303 = !DILocation(line: 40, column: 12, scope: !190)
!304 = !DILocation(line: 0, scope: !190)
!305 = !DILocation(line: 3923, column: 24, scope: !306, inlinedAt: !311)
!306 = distinct !DISubprogram(name: "atomic_add<u32, u32>", linkageName: "_RINvNtNtCs1peUGmbrgHn_4core4sync6atomic10atomic_addmmECs1rSj9lpybjo_7kernels", scope: !9, file: !228, line: 3919, type: !307, scopeLine: 3919, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition | DISPFlagOptimized, unit: !4, templateParams: !310)
!307 = !DISubroutineType(types: !308)
!308 = !{!41, !309, !41, !7}
!309 = !DIDerivedType(tag: DW_TAG_pointer_type, name: "*mut u32", baseType: !41, size: 64, align: 64, dwarfAddressSpace: 0)
!310 = !{!40, !217}
!311 = !DILocation(line: 3136, column: 26, scope: !227, inlinedAt: !237)
!312 = !DILocation(line: 40, column: 5, scope: !183)
!313 = !DILocation(line: 43, column: 2, scope: !164)
!314 = distinct !DISubprogram(name: "interpret", scope: !28, file: !27, line: 59, type: !315, scopeLine: 59, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !4, templateParams: !38, retainedNodes: !339)
!315 = !DISubroutineType(types: !316)
!316 = !{null, !317, !168, !338}
!317 = !DIDerivedType(tag: DW_TAG_pointer_type, name: "*const kernels::Step", baseType: !318, size: 64, align: 64, dwarfAddressSpace: 0)
!318 = !DICompositeType(tag: DW_TAG_structure_type, name: "Step", scope: !28, file: !8, size: 128, align: 64, flags: DIFlagPublic, elements: !319, templateParams: !38, identifier: "7ba93940134bd8204b0ce7c2ca27cb77")
!319 = !{!320}
!320 = !DICompositeType(tag: DW_TAG_variant_part, scope: !318, file: !8, size: 128, align: 64, elements: !321, templateParams: !38, identifier: "a0fe50df3a383618da4c752afa6ae413", discriminator: !337)
!321 = !{!322, !327, !331, !335}
!322 = !DIDerivedType(tag: DW_TAG_member, name: "Add", scope: !320, file: !8, baseType: !323, size: 128, align: 64, extraData: i8 0)
!323 = !DICompositeType(tag: DW_TAG_structure_type, name: "Add", scope: !318, file: !8, size: 128, align: 64, flags: DIFlagPublic, elements: !324, templateParams: !38, identifier: "2302e793b51dc7dcde0fd43849295890")
!324 = !{!325}
!325 = !DIDerivedType(tag: DW_TAG_member, name: "__0", scope: !323, file: !8, baseType: !326, size: 64, align: 64, offset: 64, flags: DIFlagPublic)
!326 = !DIBasicType(name: "i64", size: 64, encoding: DW_ATE_signed)
!327 = !DIDerivedType(tag: DW_TAG_member, name: "Rotate", scope: !320, file: !8, baseType: !328, size: 128, align: 64, extraData: i8 1)
!328 = !DICompositeType(tag: DW_TAG_structure_type, name: "Rotate", scope: !318, file: !8, size: 128, align: 64, flags: DIFlagPublic, elements: !329, templateParams: !38, identifier: "52f7c0ea8693e23efe55a10dff17227c")
!329 = !{!330}
!330 = !DIDerivedType(tag: DW_TAG_member, name: "__0", scope: !328, file: !8, baseType: !12, size: 8, align: 8, offset: 64, flags: DIFlagPublic)
!331 = !DIDerivedType(tag: DW_TAG_member, name: "Compare", scope: !320, file: !8, baseType: !332, size: 128, align: 64, extraData: i8 2)
!332 = !DICompositeType(tag: DW_TAG_structure_type, name: "Compare", scope: !318, file: !8, size: 128, align: 64, flags: DIFlagPublic, elements: !333, templateParams: !38, identifier: "c3992ec099d635a939281e8f3f3bb265")
!333 = !{!334}
!334 = !DIDerivedType(tag: DW_TAG_member, name: "__0", scope: !332, file: !8, baseType: !326, size: 64, align: 64, offset: 64, flags: DIFlagPublic)
!335 = !DIDerivedType(tag: DW_TAG_member, name: "Stop", scope: !320, file: !8, baseType: !336, size: 128, align: 64, extraData: i8 3)
!336 = !DICompositeType(tag: DW_TAG_structure_type, name: "Stop", scope: !318, file: !8, size: 128, align: 64, flags: DIFlagPublic, elements: !38, identifier: "8e093ee478b64746a2d3bcdc619b8f67")
!337 = !DIDerivedType(tag: DW_TAG_member, scope: !318, file: !8, baseType: !12, size: 8, align: 8, flags: DIFlagArtificial)
!338 = !DIDerivedType(tag: DW_TAG_pointer_type, name: "*mut i64", baseType: !326, size: 64, align: 64, dwarfAddressSpace: 0)
!339 = !{!340, !341, !342, !343, !345, !365, !367, !369, !371}
!340 = !DILocalVariable(name: "steps", arg: 1, scope: !314, file: !27, line: 59, type: !317)
!341 = !DILocalVariable(name: "n", arg: 2, scope: !314, file: !27, line: 59, type: !168)
!342 = !DILocalVariable(name: "cells", arg: 3, scope: !314, file: !27, line: 59, type: !338)
!343 = !DILocalVariable(name: "cell", scope: !344, file: !27, line: 60, type: !338, align: 64)
!344 = distinct !DILexicalBlock(scope: !314, file: !27, line: 60, column: 5)
!345 = !DILocalVariable(name: "iter", scope: !346, file: !27, line: 61, type: !347, align: 64)
!346 = distinct !DILexicalBlock(scope: !344, file: !27, line: 61, column: 5)
!347 = !DICompositeType(tag: DW_TAG_structure_type, name: "Iter<kernels::Step>", scope: !348, file: !8, size: 128, align: 64, flags: DIFlagPublic, elements: !349, templateParams: !356, identifier: "3ee5f1feb07140b49fcb4abd2dda94d8")
!348 = !DINamespace(name: "iter", scope: !243)
!349 = !{!350, !358, !359}
!350 = !DIDerivedType(tag: DW_TAG_member, name: "ptr", scope: !347, file: !8, baseType: !351, size: 64, align: 64, flags: DIFlagPrivate)
!351 = !DICompositeType(tag: DW_TAG_structure_type, name: "NonNull<kernels::Step>", scope: !352, file: !8, size: 64, align: 64, flags: DIFlagPublic, elements: !354, templateParams: !356, identifier: "d7a0b8d8b32065f158c279a9472a1807")
!352 = !DINamespace(name: "non_null", scope: !353)
!353 = !DINamespace(name: "ptr", scope: !11)
!354 = !{!355}
!355 = !DIDerivedType(tag: DW_TAG_member, name: "pointer", scope: !351, file: !8, baseType: !317, size: 64, align: 64, flags: DIFlagPrivate)
!356 = !{!357}
!357 = !DITemplateTypeParameter(name: "T", type: !318)
!358 = !DIDerivedType(tag: DW_TAG_member, name: "end_or_len", scope: !347, file: !8, baseType: !317, size: 64, align: 64, offset: 64, flags: DIFlagPrivate)
!359 = !DIDerivedType(tag: DW_TAG_member, name: "_marker", scope: !347, file: !8, baseType: !360, align: 8, offset: 128, flags: DIFlagPrivate)
!360 = !DICompositeType(tag: DW_TAG_structure_type, name: "PhantomData<&kernels::Step>", scope: !361, file: !8, align: 8, flags: DIFlagPublic, elements: !38, templateParams: !362, identifier: "ab1f35b766a36438220f3c918d8d0ee6")
!361 = !DINamespace(name: "marker", scope: !11)
!362 = !{!363}
!363 = !DITemplateTypeParameter(name: "T", type: !364)
!364 = !DIDerivedType(tag: DW_TAG_pointer_type, name: "&kernels::Step", baseType: !318, size: 64, align: 64, dwarfAddressSpace: 0)
!365 = !DILocalVariable(name: "step", scope: !366, file: !27, line: 61, type: !364, align: 64)
!366 = distinct !DILexicalBlock(scope: !346, file: !27, line: 61, column: 5)
!367 = !DILocalVariable(name: "x", scope: !368, file: !27, line: 63, type: !326, align: 64)
!368 = distinct !DILexicalBlock(scope: !366, file: !27, line: 63, column: 13)
!369 = !DILocalVariable(name: "by", scope: !370, file: !27, line: 64, type: !12, align: 8)
!370 = distinct !DILexicalBlock(scope: !366, file: !27, line: 64, column: 13)
!371 = !DILocalVariable(name: "x", scope: !372, file: !27, line: 65, type: !326, align: 64)
!372 = distinct !DILexicalBlock(scope: !366, file: !27, line: 65, column: 13)
!373 = !DILocalVariable(name: "self", arg: 1, scope: !374, file: !375, line: 157, type: !390)
!374 = distinct !DISubprogram(name: "next<kernels::Step>", linkageName: "_RNvXs2J_NtNtCs1peUGmbrgHn_4core5slice4iterINtB6_4IterNtCs1rSj9lpybjo_7kernels4StepENtNtNtNtBa_4iter6traits8iterator8Iterator4nextBR_", scope: !376, file: !375, line: 157, type: !377, scopeLine: 157, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition | DISPFlagOptimized, unit: !4, templateParams: !356, retainedNodes: !391)
!375 = !DIFile(filename: "library/core/src/slice/iter/macros.rs", directory: "", checksumkind: CSK_MD5, checksum: "87d1f0c2746f51593d75ddf4c9271f14")
!376 = !DINamespace(name: "{impl#171}", scope: !348)
!377 = !DISubroutineType(types: !378)
!378 = !{!379, !390}
!379 = !DICompositeType(tag: DW_TAG_structure_type, name: "Option<&kernels::Step>", scope: !32, file: !8, size: 64, align: 64, flags: DIFlagPublic, elements: !380, templateParams: !38, identifier: "e84f32f62df8920076246ee7acc00e39")
!380 = !{!381}
!381 = !DICompositeType(tag: DW_TAG_variant_part, scope: !379, file: !8, size: 64, align: 64, elements: !382, templateParams: !38, identifier: "d542ee957dc3b442ef40763733d558b", discriminator: !389)
!382 = !{!383, !385}
!383 = !DIDerivedType(tag: DW_TAG_member, name: "None", scope: !381, file: !8, baseType: !384, size: 64, align: 64, extraData: i64 0)
!384 = !DICompositeType(tag: DW_TAG_structure_type, name: "None", scope: !379, file: !8, size: 64, align: 64, flags: DIFlagPublic, elements: !38, templateParams: !362, identifier: "2b6115d944eab8879d660ac2d10abd60")
!385 = !DIDerivedType(tag: DW_TAG_member, name: "Some", scope: !381, file: !8, baseType: !386, size: 64, align: 64)
!386 = !DICompositeType(tag: DW_TAG_structure_type, name: "Some", scope: !379, file: !8, size: 64, align: 64, flags: DIFlagPublic, elements: !387, templateParams: !362, identifier: "e55f300608a0057333d8cb7f895ff0cc")
!387 = !{!388}
!388 = !DIDerivedType(tag: DW_TAG_member, name: "__0", scope: !386, file: !8, baseType: !364, size: 64, align: 64, flags: DIFlagPublic)
!389 = !DIDerivedType(tag: DW_TAG_member, scope: !379, file: !8, baseType: !207, size: 64, align: 64, flags: DIFlagArtificial)
!390 = !DIDerivedType(tag: DW_TAG_pointer_type, name: "&mut core::slice::iter::Iter<kernels::Step>", baseType: !347, size: 64, align: 64, dwarfAddressSpace: 0)
!391 = !{!373, !392, !394, !396}
!392 = !DILocalVariable(name: "ptr", scope: !393, file: !375, line: 161, type: !351, align: 64)
!393 = distinct !DILexicalBlock(scope: !374, file: !375, line: 161, column: 17)
!394 = !DILocalVariable(name: "end_or_len", scope: !395, file: !375, line: 162, type: !317, align: 64)
!395 = distinct !DILexicalBlock(scope: !393, file: !375, line: 162, column: 17)
!396 = !DILocalVariable(name: "len", scope: !397, file: !375, line: 167, type: !168, align: 64)
!397 = distinct !DILexicalBlock(scope: !395, file: !375, line: 167, column: 25)
!398 = !DILocation(line: 157, column: 21, scope: !374, inlinedAt: !399)
!399 = !DILocation(line: 61, column: 17, scope: !400)
!400 = !DILexicalBlockFile(scope: !346, file: !27, discriminator: 2)
!401 = !DILocation(line: 0, scope: !314)
!402 = !DILocalVariable(name: "self", arg: 1, scope: !403, file: !404, line: 927, type: !338)
!403 = distinct !DISubprogram(name: "add<i64>", linkageName: "_RNvMNtNtCs1peUGmbrgHn_4core3ptr7mut_ptrOx3addCs1rSj9lpybjo_7kernels", scope: !405, file: !404, line: 927, type: !407, scopeLine: 927, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition | DISPFlagOptimized, unit: !4, templateParams: !437, retainedNodes: !435)
!404 = !DIFile(filename: "library/core/src/ptr/mut_ptr.rs", directory: "", checksumkind: CSK_MD5, checksum: "7c03c8e0ae695174f7f10881dc49d2cb")
!405 = !DINamespace(name: "{impl#0}", scope: !406)
!406 = !DINamespace(name: "mut_ptr", scope: !353)
!407 = !DISubroutineType(types: !408)
!408 = !{!338, !338, !168, !409}
!409 = !DIDerivedType(tag: DW_TAG_pointer_type, name: "&core::panic::location::Location", baseType: !410, size: 64, align: 64, dwarfAddressSpace: 0)
!410 = !DICompositeType(tag: DW_TAG_structure_type, name: "Location", scope: !411, file: !8, size: 192, align: 64, flags: DIFlagPublic, elements: !413, templateParams: !38, identifier: "1e6b4001320438289c6036f45769b3fa")
!411 = !DINamespace(name: "location", scope: !412)
!412 = !DINamespace(name: "panic", scope: !11)
!413 = !{!414, !425, !426, !427}
!414 = !DIDerivedType(tag: DW_TAG_member, name: "filename", scope: !410, file: !8, baseType: !415, size: 128, align: 64, flags: DIFlagPrivate)
!415 = !DICompositeType(tag: DW_TAG_structure_type, name: "NonNull<str>", scope: !352, file: !8, size: 128, align: 64, flags: DIFlagPublic, elements: !416, templateParams: !423, identifier: "ce6711e4f39ceb4ae264a3f2a34dc387")
!416 = !{!417}
!417 = !DIDerivedType(tag: DW_TAG_member, name: "pointer", scope: !415, file: !8, baseType: !418, size: 128, align: 64, flags: DIFlagPrivate)
!418 = !DICompositeType(tag: DW_TAG_structure_type, name: "*const str", file: !8, size: 128, align: 64, elements: !419, templateParams: !38, identifier: "238a44609877474087c05adf26cd41fa")
!419 = !{!420, !422}
!420 = !DIDerivedType(tag: DW_TAG_member, name: "data_ptr", scope: !418, file: !8, baseType: !421, size: 64, align: 64)
!421 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !12, size: 64, align: 64, dwarfAddressSpace: 0)
!422 = !DIDerivedType(tag: DW_TAG_member, name: "length", scope: !418, file: !8, baseType: !168, size: 64, align: 64, offset: 64)
!423 = !{!424}
!424 = !DITemplateTypeParameter(name: "T", type: !12)
!425 = !DIDerivedType(tag: DW_TAG_member, name: "line", scope: !410, file: !8, baseType: !41, size: 32, align: 32, offset: 128, flags: DIFlagPrivate)
!426 = !DIDerivedType(tag: DW_TAG_member, name: "col", scope: !410, file: !8, baseType: !41, size: 32, align: 32, offset: 160, flags: DIFlagPrivate)
!427 = !DIDerivedType(tag: DW_TAG_member, name: "_filename", scope: !410, file: !8, baseType: !428, align: 8, offset: 192, flags: DIFlagPrivate)
!428 = !DICompositeType(tag: DW_TAG_structure_type, name: "PhantomData<&str>", scope: !361, file: !8, align: 8, flags: DIFlagPublic, elements: !38, templateParams: !429, identifier: "2a5674dc1f03f69ebed7e8c52855edf0")
!429 = !{!430}
!430 = !DITemplateTypeParameter(name: "T", type: !431)
!431 = !DICompositeType(tag: DW_TAG_structure_type, name: "&str", file: !8, size: 128, align: 64, elements: !432, templateParams: !38, identifier: "9277eecd40495f85161460476aacc992")
!432 = !{!433, !434}
!433 = !DIDerivedType(tag: DW_TAG_member, name: "data_ptr", scope: !431, file: !8, baseType: !421, size: 64, align: 64)
!434 = !DIDerivedType(tag: DW_TAG_member, name: "length", scope: !431, file: !8, baseType: !168, size: 64, align: 64, offset: 64)
!435 = !{!402, !436}
!436 = !DILocalVariable(name: "count", arg: 2, scope: !403, file: !404, line: 927, type: !168)
!437 = !{!438}
!438 = !DITemplateTypeParameter(name: "T", type: !326)
!439 = !DILocation(line: 0, scope: !403, inlinedAt: !440)
!440 = !DILocation(line: 60, column: 37, scope: !314)
!441 = !DILocation(line: 83, column: 5, scope: !269, inlinedAt: !442)
!442 = distinct !DILocation(line: 28, column: 15, scope: !276, inlinedAt: !443)
!443 = distinct !DILocation(line: 60, column: 41, scope: !314)
!444 = !DILocation(line: 62, column: 5, scope: !281, inlinedAt: !445)
!445 = distinct !DILocation(line: 28, column: 39, scope: !276, inlinedAt: !443)
!446 = !DILocation(line: 28, column: 15, scope: !276, inlinedAt: !443)
!447 = !DILocation(line: 125, column: 5, scope: !285, inlinedAt: !448)
!448 = distinct !DILocation(line: 28, column: 63, scope: !276, inlinedAt: !443)
!449 = !DILocation(line: 28, column: 14, scope: !276, inlinedAt: !443)
!450 = !DILocation(line: 961, column: 18, scope: !403, inlinedAt: !440)
!451 = !DILocation(line: 0, scope: !344)
!452 = !DILocalVariable(name: "self", arg: 1, scope: !453, file: !136, line: 2010, type: !338)
!453 = distinct !DISubprogram(name: "cmp", linkageName: "_RNvXs1f_NtNtCs1peUGmbrgHn_4core3cmp5implsxNtB8_3Ord3cmp", scope: !454, file: !136, line: 2010, type: !455, scopeLine: 2010, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition | DISPFlagOptimized, unit: !4, templateParams: !38, retainedNodes: !458)
!454 = !DINamespace(name: "{impl#79}", scope: !138)
!455 = !DISubroutineType(types: !456)
!456 = !{!19, !457, !457}
!457 = !DIDerivedType(tag: DW_TAG_pointer_type, name: "&i64", baseType: !326, size: 64, align: 64, dwarfAddressSpace: 0)
!458 = !{!452, !459}
!459 = !DILocalVariable(name: "other", arg: 2, scope: !453, file: !136, line: 2010, type: !457)
!460 = !DILocation(line: 0, scope: !453, inlinedAt: !461)
!461 = !DILocation(line: 65, column: 41, scope: !372)
!462 = !DILocalVariable(name: "self", arg: 1, scope: !463, file: !464, line: 25, type: !474)
!463 = distinct !DISubprogram(name: "into_iter<kernels::Step>", linkageName: "_RNvXs_NtNtCs1peUGmbrgHn_4core5slice4iterRSNtCs1rSj9lpybjo_7kernels4StepNtNtNtNtB8_4iter6traits7collect12IntoIterator9into_iterBG_", scope: !465, file: !464, line: 25, type: !466, scopeLine: 25, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition | DISPFlagOptimized, unit: !4, templateParams: !356, retainedNodes: !473)
!464 = !DIFile(filename: "library/core/src/slice/iter.rs", directory: "", checksumkind: CSK_MD5, checksum: "f33ab2e22fe09095bf73c41c52bd166c")
!465 = !DINamespace(name: "{impl#1}", scope: !348)
!466 = !DISubroutineType(types: !467)
!467 = !{!347, !468}
!468 = !DICompositeType(tag: DW_TAG_structure_type, name: "&[kernels::Step]", file: !8, size: 128, align: 64, elements: !469, templateParams: !38, identifier: "2b01873b0fd993088fbddd6e181d303d")
!469 = !{!470, !472}
!470 = !DIDerivedType(tag: DW_TAG_member, name: "data_ptr", scope: !468, file: !8, baseType: !471, size: 64, align: 64)
!471 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !318, size: 64, align: 64, dwarfAddressSpace: 0)
!472 = !DIDerivedType(tag: DW_TAG_member, name: "length", scope: !468, file: !8, baseType: !168, size: 64, align: 64, offset: 64)
!473 = !{!462}
!474 = !DICompositeType(tag: DW_TAG_structure_type, name: "*const [kernels::Step]", file: !8, size: 128, align: 64, elements: !475, templateParams: !38, identifier: "36c257a8493a71c47893706e8c6cc027")
!475 = !{!476, !477}
!476 = !DIDerivedType(tag: DW_TAG_member, name: "data_ptr", scope: !474, file: !8, baseType: !471, size: 64, align: 64)
!477 = !DIDerivedType(tag: DW_TAG_member, name: "length", scope: !474, file: !8, baseType: !168, size: 64, align: 64, offset: 64)
!478 = !DILocation(line: 0, scope: !463, inlinedAt: !479)
!479 = !DILocation(line: 61, column: 17, scope: !344)
!480 = !DILocation(line: 407, column: 18, scope: !481, inlinedAt: !487)
!481 = distinct !DISubprogram(name: "as_ptr<kernels::Step>", linkageName: "_RNvMs1_NtNtCs1peUGmbrgHn_4core3ptr8non_nullINtB5_7NonNullNtCs1rSj9lpybjo_7kernels4StepE6as_ptrBV_", scope: !351, file: !482, line: 401, type: !483, scopeLine: 401, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition | DISPFlagOptimized, unit: !4, templateParams: !356, declaration: !486)
!482 = !DIFile(filename: "library/core/src/ptr/non_null.rs", directory: "", checksumkind: CSK_MD5, checksum: "e5222a5160165ba1cd09076ad7a11733")
!483 = !DISubroutineType(types: !484)
!484 = !{!485, !351}
!485 = !DIDerivedType(tag: DW_TAG_pointer_type, name: "*mut kernels::Step", baseType: !318, size: 64, align: 64, dwarfAddressSpace: 0)
!486 = !DISubprogram(name: "as_ptr<kernels::Step>", linkageName: "_RNvMs1_NtNtCs1peUGmbrgHn_4core3ptr8non_nullINtB5_7NonNullNtCs1rSj9lpybjo_7kernels4StepE6as_ptrBV_", scope: !351, file: !482, line: 401, type: !483, scopeLine: 401, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagOptimized, templateParams: !356)
!487 = !DILocation(line: 102, column: 69, scope: !488, inlinedAt: !490)
!488 = distinct !DISubprogram(name: "new<kernels::Step>", linkageName: "_RNvMs4_NtNtCs1peUGmbrgHn_4core5slice4iterINtB5_4IterNtCs1rSj9lpybjo_7kernels4StepE3newBQ_", scope: !347, file: !464, line: 96, type: !466, scopeLine: 96, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition | DISPFlagOptimized, unit: !4, templateParams: !356, declaration: !489)
!489 = !DISubprogram(name: "new<kernels::Step>", linkageName: "_RNvMs4_NtNtCs1peUGmbrgHn_4core5slice4iterINtB5_4IterNtCs1rSj9lpybjo_7kernels4StepE3newBQ_", scope: !347, file: !464, line: 96, type: !466, scopeLine: 96, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagOptimized, templateParams: !356)
!490 = !DILocation(line: 1041, column: 9, scope: !491, inlinedAt: !492)
!491 = distinct !DISubprogram(name: "iter<kernels::Step>", linkageName: "_RNvMNtCs1peUGmbrgHn_4core5sliceSNtCs1rSj9lpybjo_7kernels4Step4iterBw_", scope: !242, file: !241, line: 1040, type: !466, scopeLine: 1040, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition | DISPFlagOptimized, unit: !4, templateParams: !356)
!492 = !DILocation(line: 26, column: 14, scope: !463, inlinedAt: !479)
!493 = !DILocation(line: 961, column: 18, scope: !494, inlinedAt: !497)
!494 = distinct !DISubprogram(name: "add<kernels::Step>", linkageName: "_RNvMNtNtCs1peUGmbrgHn_4core3ptr7mut_ptrONtCs1rSj9lpybjo_7kernels4Step3addBE_", scope: !405, file: !404, line: 927, type: !495, scopeLine: 927, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition | DISPFlagOptimized, unit: !4, templateParams: !356)
!495 = !DISubroutineType(types: !496)
!496 = !{!485, !485, !168, !409}
!497 = !DILocation(line: 102, column: 78, scope: !488, inlinedAt: !490)
!498 = !DILocation(line: 0, scope: !346)
!499 = !DILocation(line: 0, scope: !393, inlinedAt: !399)
!500 = !DILocation(line: 0, scope: !395, inlinedAt: !399)
!501 = !DILocation(line: 1720, column: 9, scope: !502, inlinedAt: !507)
!502 = distinct !DISubprogram(name: "eq<kernels::Step>", linkageName: "_RNvXse_NtNtCs1peUGmbrgHn_4core3ptr8non_nullINtB5_7NonNullNtCs1rSj9lpybjo_7kernels4StepENtNtB9_3cmp9PartialEq2eqBV_", scope: !503, file: !482, line: 1719, type: !504, scopeLine: 1719, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition | DISPFlagOptimized, unit: !4, templateParams: !356)
!503 = !DINamespace(name: "{impl#16}", scope: !352)
!504 = !DISubroutineType(types: !505)
!505 = !{!71, !506, !506}
!506 = !DIDerivedType(tag: DW_TAG_pointer_type, name: "&core::ptr::non_null::NonNull<kernels::Step>", baseType: !351, size: 64, align: 64, dwarfAddressSpace: 0)
!507 = !DILocation(line: 180, column: 28, scope: !395, inlinedAt: !399)
!508 = !DILocation(line: 659, column: 28, scope: !509, inlinedAt: !513)
!509 = distinct !DISubprogram(name: "add<kernels::Step>", linkageName: "_RNvMs1_NtNtCs1peUGmbrgHn_4core3ptr8non_nullINtB5_7NonNullNtCs1rSj9lpybjo_7kernels4StepE3addBV_", scope: !351, file: !482, line: 651, type: !510, scopeLine: 651, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition | DISPFlagOptimized, unit: !4, templateParams: !356, declaration: !512)
!510 = !DISubroutineType(types: !511)
!511 = !{!351, !351, !168}
!512 = !DISubprogram(name: "add<kernels::Step>", linkageName: "_RNvMs1_NtNtCs1peUGmbrgHn_4core3ptr8non_nullINtB5_7NonNullNtCs1rSj9lpybjo_7kernels4StepE3addBV_", scope: !351, file: !482, line: 651, type: !510, scopeLine: 651, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagOptimized, templateParams: !356)
!513 = !DILocation(line: 185, column: 40, scope: !395, inlinedAt: !399)
!514 = !DILocation(line: 0, scope: !366)
!515 = !DILocation(line: 62, column: 23, scope: !366)
!516 = !{i8 0, i8 4}
!517 = !DILocation(line: 62, column: 17, scope: !366)
!518 = !DILocation(line: 63, column: 23, scope: !366)
!519 = !DILocation(line: 0, scope: !368)
!520 = !DILocalVariable(name: "rhs", arg: 2, scope: !521, file: !522, line: 523, type: !326)
!521 = distinct !DISubprogram(name: "checked_add", linkageName: "_RNvMs1_NtCs1peUGmbrgHn_4core3numx11checked_add", scope: !523, file: !522, line: 523, type: !525, scopeLine: 523, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition | DISPFlagOptimized, unit: !4, templateParams: !38, retainedNodes: !538)
!522 = !DIFile(filename: "library/core/src/num/int_macros.rs", directory: "", checksumkind: CSK_MD5, checksum: "25372f0d2fb76edc2f95599cb5b8df1b")
!523 = !DINamespace(name: "{impl#3}", scope: !524)
!524 = !DINamespace(name: "num", scope: !11)
!525 = !DISubroutineType(types: !526)
!526 = !{!527, !326, !326}
!527 = !DICompositeType(tag: DW_TAG_structure_type, name: "Option<i64>", scope: !32, file: !8, size: 128, align: 64, flags: DIFlagPublic, elements: !528, templateParams: !38, identifier: "3413ace9198b1ac06c5978e98f43d144")
!528 = !{!529}
!529 = !DICompositeType(tag: DW_TAG_variant_part, scope: !527, file: !8, size: 128, align: 64, elements: !530, templateParams: !38, identifier: "22a36777b03aa97bc0e203435db0467b", discriminator: !537)
!530 = !{!531, !533}
!531 = !DIDerivedType(tag: DW_TAG_member, name: "None", scope: !529, file: !8, baseType: !532, size: 128, align: 64, extraData: i64 0)
!532 = !DICompositeType(tag: DW_TAG_structure_type, name: "None", scope: !527, file: !8, size: 128, align: 64, flags: DIFlagPublic, elements: !38, templateParams: !437, identifier: "fa583a5248e6702837dc9767745a5048")
!533 = !DIDerivedType(tag: DW_TAG_member, name: "Some", scope: !529, file: !8, baseType: !534, size: 128, align: 64, extraData: i64 1)
!534 = !DICompositeType(tag: DW_TAG_structure_type, name: "Some", scope: !527, file: !8, size: 128, align: 64, flags: DIFlagPublic, elements: !535, templateParams: !437, identifier: "91ce0fdec7a71700ea6ff5080e03b2c4")
!535 = !{!536}
!536 = !DIDerivedType(tag: DW_TAG_member, name: "__0", scope: !534, file: !8, baseType: !326, size: 64, align: 64, offset: 64, flags: DIFlagPublic)
!537 = !DIDerivedType(tag: DW_TAG_member, scope: !527, file: !8, baseType: !207, size: 64, align: 64, flags: DIFlagArtificial)
!538 = !{!539, !520, !540, !542}
!539 = !DILocalVariable(name: "self", arg: 1, scope: !521, file: !522, line: 523, type: !326)
!540 = !DILocalVariable(name: "a", scope: !541, file: !522, line: 524, type: !326, align: 64)
!541 = distinct !DILexicalBlock(scope: !521, file: !522, line: 524, column: 13)
!542 = !DILocalVariable(name: "b", scope: !541, file: !522, line: 524, type: !71, align: 8)
!543 = !DILocation(line: 0, scope: !521, inlinedAt: !544)
!544 = !DILocation(line: 63, column: 34, scope: !368)
!545 = !DILocation(line: 63, column: 29, scope: !368)
!546 = !DILocation(line: 2499, column: 26, scope: !547, inlinedAt: !554)
!547 = distinct !DISubprogram(name: "overflowing_add", linkageName: "_RNvMs1_NtCs1peUGmbrgHn_4core3numx15overflowing_add", scope: !523, file: !522, line: 2498, type: !548, scopeLine: 2498, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition | DISPFlagOptimized, unit: !4, templateParams: !38)
!548 = !DISubroutineType(types: !549)
!549 = !{!550, !326, !326}
!550 = !DICompositeType(tag: DW_TAG_structure_type, name: "(i64, bool)", file: !8, size: 128, align: 64, elements: !551, templateParams: !38, identifier: "1811c31ad92cd894e514ef1638fdb14c")
!551 = !{!552, !553}
!552 = !DIDerivedType(tag: DW_TAG_member, name: "__0", scope: !550, file: !8, baseType: !326, size: 64, align: 64)
!553 = !DIDerivedType(tag: DW_TAG_member, name: "__1", scope: !550, file: !8, baseType: !71, size: 8, align: 8, offset: 64)
!554 = !DILocation(line: 524, column: 31, scope: !521, inlinedAt: !544)
!555 = !DILocation(line: 0, scope: !541, inlinedAt: !544)
!556 = !DILocation(line: 457, column: 8, scope: !557, inlinedAt: !562)
!557 = distinct !DISubprogram(name: "unlikely", linkageName: "_RNvNtCs1peUGmbrgHn_4core10intrinsics8unlikely", scope: !559, file: !558, line: 456, type: !560, scopeLine: 456, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition | DISPFlagOptimized, unit: !4, templateParams: !38)
!558 = !DIFile(filename: "library/core/src/intrinsics/mod.rs", directory: "", checksumkind: CSK_MD5, checksum: "b1b7915c1b8b57766c20270acae549ce")
!559 = !DINamespace(name: "intrinsics", scope: !11)
!560 = !DISubroutineType(types: !561)
!561 = !{!71, !71}
!562 = !DILocation(line: 525, column: 16, scope: !541, inlinedAt: !544)
!563 = !{!"branch_weights", !"expected", i32 1, i32 2000}
!564 = !DILocation(line: 63, column: 67, scope: !366)
!565 = !DILocation(line: 64, column: 26, scope: !366)
!566 = !DILocation(line: 0, scope: !370)
!567 = !DILocation(line: 64, column: 33, scope: !370)
!568 = !DILocalVariable(name: "self", arg: 1, scope: !569, file: !522, line: 298, type: !326)
!569 = distinct !DISubprogram(name: "rotate_left", linkageName: "_RNvMs1_NtCs1peUGmbrgHn_4core3numx11rotate_left", scope: !523, file: !522, line: 298, type: !570, scopeLine: 298, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition | DISPFlagOptimized, unit: !4, templateParams: !38, retainedNodes: !572)
!570 = !DISubroutineType(types: !571)
!571 = !{!326, !326, !41}
!572 = !{!568, !573}
!573 = !DILocalVariable(name: "n", arg: 2, scope: !569, file: !522, line: 298, type: !41)
!574 = !DILocation(line: 0, scope: !569, inlinedAt: !575)
!575 = !DILocation(line: 64, column: 38, scope: !370)
!576 = !DILocalVariable(name: "x", arg: 1, scope: !577, file: !558, line: 2025, type: !207)
!577 = distinct !DISubprogram(name: "rotate_left<u64>", linkageName: "_RINvNtCs1peUGmbrgHn_4core10intrinsics11rotate_leftyECs1rSj9lpybjo_7kernels", scope: !559, file: !558, line: 2025, type: !578, scopeLine: 2025, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition | DISPFlagOptimized, unit: !4, templateParams: !582, retainedNodes: !580)
!578 = !DISubroutineType(types: !579)
!579 = !{!207, !207, !41}
!580 = !{!576, !581}
!581 = !DILocalVariable(name: "shift", arg: 2, scope: !577, file: !558, line: 2025, type: !41)
!582 = !{!583}
!583 = !DITemplateTypeParameter(name: "T", type: !207)
!584 = !DILocation(line: 0, scope: !577, inlinedAt: !585)
!585 = distinct !DILocation(line: 386, column: 20, scope: !586, inlinedAt: !589)
!586 = distinct !DISubprogram(name: "rotate_left", linkageName: "_RNvMs7_NtCs1peUGmbrgHn_4core3numy11rotate_left", scope: !588, file: !587, line: 385, type: !578, scopeLine: 385, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition | DISPFlagOptimized, unit: !4, templateParams: !38)
!587 = !DIFile(filename: "library/core/src/num/uint_macros.rs", directory: "", checksumkind: CSK_MD5, checksum: "de2f29a3485fc28d710ba6c3062e6efa")
!588 = !DINamespace(name: "{impl#9}", scope: !524)
!589 = !DILocation(line: 299, column: 34, scope: !569, inlinedAt: !575)
!590 = !DILocation(line: 2029, column: 14, scope: !577, inlinedAt: !585)
!591 = !DILocation(line: 64, column: 59, scope: !366)
!592 = !DILocation(line: 65, column: 27, scope: !366)
!593 = !DILocation(line: 0, scope: !372)
!594 = !DILocation(line: 2010, column: 31, scope: !453, inlinedAt: !461)
!595 = !DILocation(line: 2011, column: 58, scope: !453, inlinedAt: !461)
!596 = !DILocation(line: 2011, column: 21, scope: !453, inlinedAt: !461)
!597 = !DILocation(line: 65, column: 33, scope: !372)
!598 = !DILocation(line: 65, column: 54, scope: !366)
!599 = !DILocation(line: 62, column: 9, scope: !366)
!600 = !DILocation(line: 69, column: 2, scope: !314)
