; ModuleID = 'LLVMDialectModule'
source_filename = "LLVMDialectModule"
target datalayout = "e-p3:32:32-p4:32:32-p5:32:32-p6:32:32-p7:32:32-p101:32:32-i64:64-i128:128-i256:256-v16:16-v32:32-n16:32:64"

@global_smem = external addrspace(3) global [0 x i8], align 16

; Function Attrs: nounwind
define ptx_kernel void @tma_own_maps(ptr addrspace(1) %0, ptr addrspace(1) %1, i32 %2, ptr addrspace(1) %3, ptr addrspace(1) nofree readnone captures(none) %4) local_unnamed_addr #0 !dbg !4 {
  %6 = tail call i32 @llvm.nvvm.read.ptx.sreg.ctaid.x(), !dbg !10
  %7 = tail call i32 @llvm.nvvm.read.ptx.sreg.ctaid.y(), !dbg !10
  %8 = tail call i32 @llvm.nvvm.read.ptx.sreg.ctaid.z(), !dbg !10
  %9 = tail call i32 @llvm.nvvm.read.ptx.sreg.nctaid.x(), !dbg !10
  %10 = tail call i32 @llvm.nvvm.read.ptx.sreg.nctaid.y(), !dbg !10
  %11 = zext nneg i32 %7 to i64, !dbg !10
  %narrow = mul nuw i32 %8, %10, !dbg !10
  %12 = zext i32 %narrow to i64, !dbg !10
  %13 = add nuw nsw i64 %12, %11, !dbg !10
  %14 = zext nneg i32 %6 to i64, !dbg !10
  %15 = zext nneg i32 %9 to i64, !dbg !10
  %16 = mul nuw nsw i64 %13, %15, !dbg !10
  %17 = add nuw nsw i64 %16, %14, !dbg !10
  %18 = shl i64 %17, 9, !dbg !10
  %19 = getelementptr i8, ptr addrspace(1) %3, i64 %18, !dbg !10
  %20 = getelementptr i8, ptr addrspace(1) %19, i64 256, !dbg !11
  %21 = icmp sgt i32 %2, 0, !dbg !12
  br i1 %21, label %.lr.ph, label %._crit_edge, !dbg !12

.lr.ph:                                           ; preds = %5
  %22 = tail call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %23 = and i32 %22, 127
  %24 = icmp samesign ult i32 %23, 32
  %25 = getelementptr [4 x i8], ptr addrspace(3) getelementptr (i8, ptr addrspace(3) @global_smem, i32 512), i32 %23
  %26 = icmp eq i32 %23, 0
  %27 = lshr i32 %22, 5
  %28 = icmp eq i32 %27, 0
  %29 = and i32 %22, 31
  %30 = shl nuw nsw i32 %27, 3
  %31 = or i32 %30, %29
  %32 = shl nuw nsw i32 %31, 4
  %33 = and i32 %32, 496
  %34 = shl nuw nsw i32 %31, 1
  %35 = and i32 %34, 48
  %36 = xor i32 %33, %35
  %37 = getelementptr inbounds nuw i8, ptr addrspace(3) getelementptr (i8, ptr addrspace(3) @global_smem, i32 512), i32 %36
  %38 = getelementptr inbounds nuw i8, ptr addrspace(3) @global_smem, i32 %36
  %wide.trip.count = zext nneg i32 %2 to i64, !dbg !12
  br label %39, !dbg !12

39:                                               ; preds = %.lr.ph, %58
  %indvars.iv = phi i64 [ 0, %.lr.ph ], [ %indvars.iv.next, %58 ]
  %40 = phi i32 [ 0, %.lr.ph ], [ %53, %58 ]
  %41 = trunc nuw nsw i64 %indvars.iv to i32, !dbg !13
  %42 = shl i32 %41, 8, !dbg !13
  %43 = shl i32 %40, 7, !dbg !10
  %44 = sext i32 %43 to i64, !dbg !10
  %45 = getelementptr i8, ptr addrspace(1) %19, i64 %44, !dbg !10
  tail call void asm sideeffect "@$2 st.shared::cta.b32 [ $0 + 0 ], $1;", "r,r,b"(ptr addrspace(3) %25, <1 x i32> zeroinitializer, i1 %24) #2, !dbg !10
  tail call void @llvm.nvvm.bar.warp.sync(i32 -1), !dbg !10
  br i1 %26, label %46, label %49, !dbg !10

46:                                               ; preds = %39
  %47 = sext i32 %42 to i64, !dbg !14
  %48 = getelementptr [2 x i8], ptr addrspace(1) %0, i64 %47, !dbg !14
  tail call void asm sideeffect "tensormap.replace.tile.global_address.shared::cta.b1024.b64 [ $0 + 0 ], $1;", "l,l"(ptr addrspace(3) getelementptr (i8, ptr addrspace(3) @global_smem, i32 512), ptr addrspace(1) %48) #2, !dbg !10
  tail call void asm sideeffect "tensormap.replace.tile.rank.shared::cta.b1024.b32 [ $0 + 0 ], 0x1;", "l"(ptr addrspace(3) getelementptr (i8, ptr addrspace(3) @global_smem, i32 512)) #2, !dbg !10
  tail call void asm sideeffect "tensormap.replace.tile.box_dim.shared::cta.b1024.b32 [ $0 + 0 ], 0x0, $1;", "l,r"(ptr addrspace(3) getelementptr (i8, ptr addrspace(3) @global_smem, i32 512), i32 32) #2, !dbg !10
  tail call void asm sideeffect "tensormap.replace.tile.box_dim.shared::cta.b1024.b32 [ $0 + 0 ], 0x1, $1;", "l,r"(ptr addrspace(3) getelementptr (i8, ptr addrspace(3) @global_smem, i32 512), i32 8) #2, !dbg !10
  tail call void asm sideeffect "tensormap.replace.tile.global_dim.shared::cta.b1024.b32 [ $0 + 0 ], 0x0, $1;", "l,r"(ptr addrspace(3) getelementptr (i8, ptr addrspace(3) @global_smem, i32 512), i32 32) #2, !dbg !10
  tail call void asm sideeffect "tensormap.replace.tile.global_dim.shared::cta.b1024.b32 [ $0 + 0 ], 0x1, $1;", "l,r"(ptr addrspace(3) getelementptr (i8, ptr addrspace(3) @global_smem, i32 512), i32 8) #2, !dbg !10
  tail call void asm sideeffect "tensormap.replace.tile.global_stride.shared::cta.b1024.b64 [ $0 + 0 ], 0x0, $1;", "l,l"(ptr addrspace(3) getelementptr (i8, ptr addrspace(3) @global_smem, i32 512), i64 64) #2, !dbg !10
  tail call void asm sideeffect "tensormap.replace.tile.element_stride.shared::cta.b1024.b32 [ $0 + 0 ], 0x0, $1;", "l,r"(ptr addrspace(3) getelementptr (i8, ptr addrspace(3) @global_smem, i32 512), i32 1) #2, !dbg !10
  tail call void asm sideeffect "tensormap.replace.tile.element_stride.shared::cta.b1024.b32 [ $0 + 0 ], 0x1, $1;", "l,r"(ptr addrspace(3) getelementptr (i8, ptr addrspace(3) @global_smem, i32 512), i32 1) #2, !dbg !10
  tail call void asm sideeffect "tensormap.replace.tile.elemtype.shared::cta.b1024.b32 [ $0 + 0 ], 0xa;", "l"(ptr addrspace(3) getelementptr (i8, ptr addrspace(3) @global_smem, i32 512)) #2, !dbg !10
  tail call void asm sideeffect "tensormap.replace.tile.swizzle_mode.shared::cta.b1024.b32 [ $0 + 0 ], 0x2;", "l"(ptr addrspace(3) getelementptr (i8, ptr addrspace(3) @global_smem, i32 512)) #2, !dbg !10
  br label %49, !dbg !10

49:                                               ; preds = %46, %39
  tail call void @llvm.nvvm.bar.warp.sync(i32 -1), !dbg !10
  tail call void asm sideeffect "@$2 tensormap.cp_fenceproxy.global.shared::cta.tensormap::generic.release.gpu.sync.aligned [ $0 + 0 ], [ $1 + 0 ], 0x80;", "l,l,b"(ptr addrspace(1) %45, ptr addrspace(3) getelementptr (i8, ptr addrspace(3) @global_smem, i32 512), i1 %24) #2, !dbg !10
  tail call void asm sideeffect "@$1 fence.proxy.tensormap::generic.acquire.gpu [ $0 + 0 ], 0x80;\0A\09@$2 cp.async.bulk.commit_group ;\0A\09@$3 cp.async.bulk.wait_group.read 0 ;", "l,b,b,b"(ptr addrspace(1) %45, i1 %24, i1 %24, i1 %24) #2, !dbg !10
  tail call void @llvm.nvvm.barrier.cta.sync.aligned.all(i32 0), !dbg !10
  %50 = addrspacecast ptr addrspace(1) %45 to ptr, !dbg !10
  %51 = add i32 %40, 1, !dbg !10
  %52 = icmp sgt i32 %51, 1, !dbg !10
  %53 = select i1 %52, i32 0, i32 %51, !dbg !10
  %54 = getelementptr i8, ptr addrspace(1) %20, i64 %44, !dbg !11
  tail call void asm sideeffect "@$2 st.shared::cta.b32 [ $0 + 0 ], $1;", "r,r,b"(ptr addrspace(3) %25, <1 x i32> zeroinitializer, i1 %24) #2, !dbg !11
  tail call void @llvm.nvvm.bar.warp.sync(i32 -1), !dbg !11
  br i1 %26, label %55, label %58, !dbg !11

55:                                               ; preds = %49
  %56 = sext i32 %42 to i64, !dbg !15
  %57 = getelementptr [2 x i8], ptr addrspace(1) %1, i64 %56, !dbg !15
  tail call void asm sideeffect "tensormap.replace.tile.global_address.shared::cta.b1024.b64 [ $0 + 0 ], $1;", "l,l"(ptr addrspace(3) getelementptr (i8, ptr addrspace(3) @global_smem, i32 512), ptr addrspace(1) %57) #2, !dbg !11
  tail call void asm sideeffect "tensormap.replace.tile.rank.shared::cta.b1024.b32 [ $0 + 0 ], 0x1;", "l"(ptr addrspace(3) getelementptr (i8, ptr addrspace(3) @global_smem, i32 512)) #2, !dbg !11
  tail call void asm sideeffect "tensormap.replace.tile.box_dim.shared::cta.b1024.b32 [ $0 + 0 ], 0x0, $1;", "l,r"(ptr addrspace(3) getelementptr (i8, ptr addrspace(3) @global_smem, i32 512), i32 32) #2, !dbg !11
  tail call void asm sideeffect "tensormap.replace.tile.box_dim.shared::cta.b1024.b32 [ $0 + 0 ], 0x1, $1;", "l,r"(ptr addrspace(3) getelementptr (i8, ptr addrspace(3) @global_smem, i32 512), i32 8) #2, !dbg !11
  tail call void asm sideeffect "tensormap.replace.tile.global_dim.shared::cta.b1024.b32 [ $0 + 0 ], 0x0, $1;", "l,r"(ptr addrspace(3) getelementptr (i8, ptr addrspace(3) @global_smem, i32 512), i32 32) #2, !dbg !11
  tail call void asm sideeffect "tensormap.replace.tile.global_dim.shared::cta.b1024.b32 [ $0 + 0 ], 0x1, $1;", "l,r"(ptr addrspace(3) getelementptr (i8, ptr addrspace(3) @global_smem, i32 512), i32 7) #2, !dbg !11
  tail call void asm sideeffect "tensormap.replace.tile.global_stride.shared::cta.b1024.b64 [ $0 + 0 ], 0x0, $1;", "l,l"(ptr addrspace(3) getelementptr (i8, ptr addrspace(3) @global_smem, i32 512), i64 64) #2, !dbg !11
  tail call void asm sideeffect "tensormap.replace.tile.element_stride.shared::cta.b1024.b32 [ $0 + 0 ], 0x0, $1;", "l,r"(ptr addrspace(3) getelementptr (i8, ptr addrspace(3) @global_smem, i32 512), i32 1) #2, !dbg !11
  tail call void asm sideeffect "tensormap.replace.tile.element_stride.shared::cta.b1024.b32 [ $0 + 0 ], 0x1, $1;", "l,r"(ptr addrspace(3) getelementptr (i8, ptr addrspace(3) @global_smem, i32 512), i32 1) #2, !dbg !11
  tail call void asm sideeffect "tensormap.replace.tile.elemtype.shared::cta.b1024.b32 [ $0 + 0 ], 0xa;", "l"(ptr addrspace(3) getelementptr (i8, ptr addrspace(3) @global_smem, i32 512)) #2, !dbg !11
  tail call void asm sideeffect "tensormap.replace.tile.swizzle_mode.shared::cta.b1024.b32 [ $0 + 0 ], 0x2;", "l"(ptr addrspace(3) getelementptr (i8, ptr addrspace(3) @global_smem, i32 512)) #2, !dbg !11
  br label %58, !dbg !11

58:                                               ; preds = %55, %49
  tail call void @llvm.nvvm.bar.warp.sync(i32 -1), !dbg !11
  tail call void asm sideeffect "@$2 tensormap.cp_fenceproxy.global.shared::cta.tensormap::generic.release.gpu.sync.aligned [ $0 + 0 ], [ $1 + 0 ], 0x80;", "l,l,b"(ptr addrspace(1) %54, ptr addrspace(3) getelementptr (i8, ptr addrspace(3) @global_smem, i32 512), i1 %24) #2, !dbg !11
  tail call void asm sideeffect "@$1 fence.proxy.tensormap::generic.acquire.gpu [ $0 + 0 ], 0x80;\0A\09@$2 cp.async.bulk.commit_group ;\0A\09@$3 cp.async.bulk.wait_group.read 0 ;", "l,b,b,b"(ptr addrspace(1) %54, i1 %24, i1 %24, i1 %24) #2, !dbg !11
  tail call void @llvm.nvvm.barrier.cta.sync.aligned.all(i32 0), !dbg !11
  %59 = addrspacecast ptr addrspace(1) %54 to ptr, !dbg !11
  %60 = tail call { i32, i1 } @llvm.nvvm.elect.sync(i32 -1), !dbg !16
  %61 = extractvalue { i32, i1 } %60, 1, !dbg !16
  %62 = and i1 %28, %61, !dbg !16
  tail call void asm sideeffect "@$0 mbarrier.init.shared::cta.b64 [$1], 1;", "b,r"(i1 %62, ptr addrspace(3) getelementptr (i8, ptr addrspace(3) @global_smem, i32 1024)) #2, !dbg !16
  tail call void @llvm.nvvm.barrier.cta.sync.aligned.all(i32 0), !dbg !16
  tail call void asm sideeffect "@$0 mbarrier.arrive.expect_tx.shared::cta.b64 _, [$1], 512;", "b,r"(i1 %26, ptr addrspace(3) getelementptr (i8, ptr addrspace(3) @global_smem, i32 1024)) #2, !dbg !16
  tail call void @llvm.nvvm.fence.proxy.async.shared_cta(), !dbg !16
  tail call void @llvm.nvvm.barrier.cta.sync.aligned.all(i32 0), !dbg !16
  %63 = tail call { i32, i1 } @llvm.nvvm.elect.sync(i32 -1), !dbg !16
  %64 = extractvalue { i32, i1 } %63, 1, !dbg !16
  %65 = and i1 %24, %64, !dbg !16
  tail call void asm sideeffect "@$0 cp.async.bulk.tensor.2d.shared::cta.global.mbarrier::complete_tx::bytes [$1], [$2, {$3, $4}], [$5];", "b,r,l,r,r,r"(i1 %65, ptr addrspace(3) getelementptr (i8, ptr addrspace(3) @global_smem, i32 512), ptr %50, i32 0, i32 0, ptr addrspace(3) getelementptr (i8, ptr addrspace(3) @global_smem, i32 1024)) #2, !dbg !16
  tail call void asm sideeffect "\0A{\0A\09.reg .pred complete;\0A\09waitLoop:\0A\09mbarrier.try_wait.parity.shared::cta.b64 complete, [$0], $1;\0A\09@!complete bra.uni waitLoop;\0A}\0A", "r,r"(ptr addrspace(3) getelementptr (i8, ptr addrspace(3) @global_smem, i32 1024), i32 0) #2, !dbg !16
  tail call void @llvm.nvvm.barrier.cta.sync.aligned.all(i32 0), !dbg !16
  %66 = tail call { i32, i1 } @llvm.nvvm.elect.sync(i32 -1), !dbg !16
  %67 = extractvalue { i32, i1 } %66, 1, !dbg !16
  %68 = and i1 %28, %67, !dbg !16
  tail call void asm sideeffect "@$0 mbarrier.inval.shared::cta.b64 [$1];", "b,r"(i1 %68, ptr addrspace(3) getelementptr (i8, ptr addrspace(3) @global_smem, i32 1024)) #2, !dbg !16
  %69 = tail call i32 @llvm.nvvm.ldmatrix.sync.aligned.m8n8.x1.b16.p3(ptr addrspace(3) %37), !dbg !16
  %70 = bitcast i32 %69 to <2 x bfloat>, !dbg !16
  %71 = fmul <2 x bfloat> %70, splat (bfloat 2.000000e+00), !dbg !16
  tail call void @llvm.nvvm.cp.async.bulk.wait.group.read(i32 0), !dbg !17
  tail call void @llvm.nvvm.barrier.cta.sync.aligned.all(i32 0), !dbg !17
  %72 = bitcast <2 x bfloat> %71 to i32, !dbg !17
  tail call void @llvm.nvvm.stmatrix.sync.aligned.m8n8.x1.b16.p3(ptr addrspace(3) %38, i32 %72), !dbg !17
  tail call void @llvm.nvvm.fence.proxy.async.shared_cta(), !dbg !17
  tail call void @llvm.nvvm.barrier.cta.sync.aligned.all(i32 0), !dbg !17
  %73 = tail call { i32, i1 } @llvm.nvvm.elect.sync(i32 -1), !dbg !17
  %74 = extractvalue { i32, i1 } %73, 1, !dbg !17
  %75 = and i1 %24, %74, !dbg !17
  tail call void asm sideeffect "@$0 cp.async.bulk.tensor.2d.global.shared::cta.bulk_group [$1, {$2, $3}], [$4];", "b,l,r,r,r"(i1 %75, ptr %59, i32 0, i32 0, ptr addrspace(3) @global_smem) #2, !dbg !17
  tail call void @llvm.nvvm.cp.async.bulk.commit.group(), !dbg !17
  %indvars.iv.next = add nuw nsw i64 %indvars.iv, 1, !dbg !12
  %exitcond.not = icmp eq i64 %indvars.iv.next, %wide.trip.count, !dbg !12
  br i1 %exitcond.not, label %._crit_edge, label %39, !dbg !12

._crit_edge:                                      ; preds = %58, %5
  tail call void @llvm.nvvm.cp.async.bulk.wait.group(i32 0), !dbg !12
  tail call void @llvm.nvvm.barrier.cta.sync.aligned.all(i32 0), !dbg !12
  ret void, !dbg !18
}

; Function Attrs: mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare noundef range(i32 0, 2147483647) i32 @llvm.nvvm.read.ptx.sreg.ctaid.x() #1

; Function Attrs: mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare noundef range(i32 0, 65535) i32 @llvm.nvvm.read.ptx.sreg.ctaid.y() #1

; Function Attrs: mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare noundef range(i32 0, 65535) i32 @llvm.nvvm.read.ptx.sreg.ctaid.z() #1

; Function Attrs: mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare noundef range(i32 1, -2147483648) i32 @llvm.nvvm.read.ptx.sreg.nctaid.x() #1

; Function Attrs: mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare noundef range(i32 1, 65536) i32 @llvm.nvvm.read.ptx.sreg.nctaid.y() #1

; Function Attrs: nounwind
declare void @llvm.nvvm.cp.async.bulk.wait.group(i32 immarg) #2

; Function Attrs: convergent nocallback nounwind
declare void @llvm.nvvm.barrier.cta.sync.aligned.all(i32) #3

; Function Attrs: mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare noundef range(i32 0, 1024) i32 @llvm.nvvm.read.ptx.sreg.tid.x() #1

; Function Attrs: convergent nocallback nounwind
declare void @llvm.nvvm.bar.warp.sync(i32) #3

; Function Attrs: convergent mustprogress nocallback nofree nosync nounwind willreturn memory(inaccessiblemem: readwrite)
declare { i32, i1 } @llvm.nvvm.elect.sync(i32) #4

; Function Attrs: nocallback nounwind
declare void @llvm.nvvm.fence.proxy.async.shared_cta() #5

; Function Attrs: convergent nocallback nofree nounwind memory(argmem: read)
declare i32 @llvm.nvvm.ldmatrix.sync.aligned.m8n8.x1.b16.p3(ptr addrspace(3) readonly captures(none)) #6

; Function Attrs: nounwind
declare void @llvm.nvvm.cp.async.bulk.wait.group.read(i32 immarg) #2

; Function Attrs: convergent nocallback nounwind memory(argmem: write)
declare void @llvm.nvvm.stmatrix.sync.aligned.m8n8.x1.b16.p3(ptr addrspace(3) writeonly captures(none), i32) #7

; Function Attrs: nounwind
declare void @llvm.nvvm.cp.async.bulk.commit.group() #2

attributes #0 = { nounwind "nvvm.reqntid"="128" }
attributes #1 = { mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none) }
attributes #2 = { nounwind }
attributes #3 = { convergent nocallback nounwind }
attributes #4 = { convergent mustprogress nocallback nofree nosync nounwind willreturn memory(inaccessiblemem: readwrite) }
attributes #5 = { nocallback nounwind }
attributes #6 = { convergent nocallback nofree nounwind memory(argmem: read) }
attributes #7 = { convergent nocallback nounwind memory(argmem: write) }

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2, !3}

!0 = distinct !DICompileUnit(language: DW_LANG_C, file: !1, producer: "triton", isOptimized: true, runtimeVersion: 0, emissionKind: LineTablesOnly)
!1 = !DIFile(filename: "triton_kernels.py", directory: "src")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = !{i32 4, !"nvvm-reflect-ftz", i32 1}
!4 = distinct !DISubprogram(name: "tma_own_maps", linkageName: "tma_own_maps", scope: !1, file: !1, line: 55, type: !5, scopeLine: 55, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!5 = !DISubroutineType(cc: DW_CC_normal, types: !6)
!6 = !{null, !7, !7, !9, !7, !7}
!7 = !DIDerivedType(tag: DW_TAG_pointer_type, name: "pointer", baseType: !8, size: 64, dwarfAddressSpace: 1)
!8 = !DIBasicType(name: "unknown_type", encoding: DW_ATE_signed)
!9 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!10 = !DILocation(line: 57, column: 16, scope: !4)
!11 = !DILocation(line: 58, column: 19, scope: !4)
!12 = !DILocation(line: 56, column: 5, scope: !4)
!13 = !DILocation(line: 57, column: 51, scope: !4)
!14 = !DILocation(line: 57, column: 42, scope: !4)
!15 = !DILocation(line: 58, column: 45, scope: !4)
!16 = !DILocation(line: 59, column: 31, scope: !4)
!17 = !DILocation(line: 59, column: 9, scope: !4)
!18 = !DILocation(line: 55, column: 1, scope: !4)
