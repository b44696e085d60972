; ModuleID = 'src/hopper.cu'
source_filename = "src/hopper.cu"
target datalayout = "e-p6:32:32-i64:64-i128:128-i256:256-v16:16-v32:32-n16:32:64"
target triple = "nvptx64-nvidia-cuda"

%struct.TensorMap = type { [16 x i64] }

@_ZZ14transpose_tileE4tile = internal addrspace(3) global [16 x [16 x float]] undef, align 128
@_ZZ14transpose_tileE6filled = internal addrspace(3) global i64 undef, align 8
@_ZZ13multiply_tileE6staged = internal addrspace(3) global [32 x [4 x i32]] undef, align 16
@_ZZ19swap_with_neighbourE4mine = internal addrspace(3) global i32 undef, align 4

; Function Attrs: convergent mustprogress noinline norecurse nounwind
define dso_local ptx_kernel void @transpose_tile(ptr noundef byval(%struct.TensorMap) align 64 "nvvm.grid_constant" %0, ptr noundef writeonly captures(none) %1) local_unnamed_addr #0 {
  %3 = tail call noundef range(i32 0, 1024) i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %4 = icmp eq i32 %3, 0
  %5 = tail call noundef range(i32 0, 2147483647) i32 @llvm.nvvm.read.ptx.sreg.ctaid.x()
  br i1 %4, label %6, label %8

6:                                                ; preds = %2
  %7 = shl i32 %5, 4
  tail call void asm sideeffect "mbarrier.init.shared::cta.b64 [$0], $1;", "r,n,~{memory}"(i32 ptrtoint (ptr addrspace(3) @_ZZ14transpose_tileE6filled to i32), i32 1) #6, !srcloc !8
  tail call void asm sideeffect "fence.proxy.async.shared::cta;", "~{memory}"() #6, !srcloc !9
  tail call void asm sideeffect "mbarrier.arrive.expect_tx.shared::cta.b64 _, [$0], $1;", "r,n,~{memory}"(i32 ptrtoint (ptr addrspace(3) @_ZZ14transpose_tileE6filled to i32), i64 1024) #6, !srcloc !10
  call void asm sideeffect "cp.async.bulk.tensor.2d.shared::cluster.global.mbarrier::complete_tx::bytes [$0], [$1, {$2, $3}], [$4];", "r,l,r,r,r,~{memory}"(i32 ptrtoint (ptr addrspace(3) @_ZZ14transpose_tileE4tile to i32), ptr nonnull %0, i32 %7, i32 0, i32 ptrtoint (ptr addrspace(3) @_ZZ14transpose_tileE6filled to i32)) #6, !srcloc !11
  br label %8

8:                                                ; preds = %2, %6
  call void @llvm.nvvm.barrier.cta.sync.aligned.all(i32 0)
  call void asm sideeffect "{\0A.reg .pred ready;\0Aagain:\0Ambarrier.try_wait.parity.shared::cta.b64 ready, [$0], $1;\0A@ready bra arrived;\0Abra again;\0Aarrived:\0A}", "r,r,~{memory}"(i32 ptrtoint (ptr addrspace(3) @_ZZ14transpose_tileE6filled to i32), i32 0) #6, !srcloc !12
  %9 = and i32 %3, 15
  %10 = zext nneg i32 %9 to i64
  %11 = getelementptr inbounds nuw [16 x float], ptr addrspacecast (ptr addrspace(3) @_ZZ14transpose_tileE4tile to ptr), i64 %10
  %12 = lshr i32 %3, 4
  %13 = zext nneg i32 %12 to i64
  %14 = getelementptr inbounds nuw float, ptr %11, i64 %13
  %15 = load float, ptr %14, align 4, !tbaa !13
  %16 = tail call noundef range(i32 1, 1025) i32 @llvm.nvvm.read.ptx.sreg.ntid.x()
  %17 = mul i32 %5, %16
  %18 = add i32 %17, %3
  %19 = zext i32 %18 to i64
  %20 = getelementptr inbounds nuw float, ptr %1, i64 %19
  store float %15, ptr %20, align 4, !tbaa !13
  ret void
}

; Function Attrs: convergent nocallback nounwind
declare void @llvm.nvvm.barrier.cta.sync.aligned.all(i32) #1

; Function Attrs: convergent mustprogress noinline norecurse nounwind
define dso_local ptx_kernel void @multiply_tile(ptr noundef %0, ptr noundef readonly captures(none) %1, ptr noundef writeonly captures(none) %2) local_unnamed_addr #2 {
  %4 = tail call noundef range(i32 0, 1024) i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %5 = zext nneg i32 %4 to i64
  %6 = getelementptr inbounds nuw [4 x i32], ptr addrspacecast (ptr addrspace(3) @_ZZ13multiply_tileE6staged to ptr), i64 %5
  %7 = addrspacecast ptr %6 to ptr addrspace(3)
  %8 = ptrtoint ptr addrspace(3) %7 to i64
  %9 = trunc i64 %8 to i32
  %10 = tail call i32 asm "mov.u32 $0, %laneid;", "=r"() #7, !srcloc !15
  %11 = shl i32 %10, 2
  %12 = zext i32 %11 to i64
  %13 = getelementptr inbounds nuw i32, ptr %0, i64 %12
  tail call void asm sideeffect "cp.async.cg.shared.global [$0], [$1], 16;", "r,l,~{memory}"(i32 %9, ptr %13) #6, !srcloc !16
  tail call void @llvm.nvvm.cp.async.commit.group()
  tail call void @llvm.nvvm.cp.async.wait.group(i32 0)
  tail call void @llvm.nvvm.barrier.cta.sync.aligned.all(i32 0)
  %14 = tail call { i32, i32, i32, i32 } asm sideeffect "ldmatrix.sync.aligned.m8n8.x4.shared.b16 {$0, $1, $2, $3}, [$4];", "=r,=r,=r,=r,r,~{memory}"(i32 %9) #6, !srcloc !17
  %15 = extractvalue { i32, i32, i32, i32 } %14, 0
  %16 = extractvalue { i32, i32, i32, i32 } %14, 1
  %17 = extractvalue { i32, i32, i32, i32 } %14, 2
  %18 = extractvalue { i32, i32, i32, i32 } %14, 3
  %19 = zext i32 %10 to i64
  %20 = getelementptr inbounds nuw i32, ptr %1, i64 %19
  %21 = load i32, ptr %20, align 4, !tbaa !4
  %22 = add i32 %10, 32
  %23 = zext i32 %22 to i64
  %24 = getelementptr inbounds nuw i32, ptr %1, i64 %23
  %25 = load i32, ptr %24, align 4, !tbaa !4
  %26 = tail call contract { float, float, float, float } asm sideeffect "mma.sync.aligned.m16n8k16.row.col.f32.f16.f16.f32 {$0, $1, $2, $3}, {$4, $5, $6, $7}, {$8, $9}, {$0, $1, $2, $3};", "=f,=f,=f,=f,r,r,r,r,r,r,0,1,2,3"(i32 %15, i32 %16, i32 %17, i32 %18, i32 %21, i32 %25, float 0.000000e+00, float 0.000000e+00, float 0.000000e+00, float 0.000000e+00) #6, !srcloc !18
  %27 = extractvalue { float, float, float, float } %26, 0
  %28 = extractvalue { float, float, float, float } %26, 1
  %29 = extractvalue { float, float, float, float } %26, 2
  %30 = extractvalue { float, float, float, float } %26, 3
  %31 = getelementptr inbounds nuw float, ptr %2, i64 %12
  store float %27, ptr %31, align 4, !tbaa !13
  %32 = or disjoint i32 %11, 1
  %33 = zext i32 %32 to i64
  %34 = getelementptr inbounds nuw float, ptr %2, i64 %33
  store float %28, ptr %34, align 4, !tbaa !13
  %35 = or disjoint i32 %11, 2
  %36 = zext i32 %35 to i64
  %37 = getelementptr inbounds nuw float, ptr %2, i64 %36
  store float %29, ptr %37, align 4, !tbaa !13
  %38 = or disjoint i32 %11, 3
  %39 = zext i32 %38 to i64
  %40 = getelementptr inbounds nuw float, ptr %2, i64 %39
  store float %30, ptr %40, align 4, !tbaa !13
  ret void
}

; Function Attrs: nounwind
declare void @llvm.nvvm.cp.async.commit.group() #3

; Function Attrs: nounwind
declare void @llvm.nvvm.cp.async.wait.group(i32 immarg) #3

; Function Attrs: convergent mustprogress noinline norecurse nounwind
define dso_local ptx_kernel void @swap_with_neighbour(ptr noundef captures(none) %0) local_unnamed_addr #4 {
  %2 = tail call noundef range(i32 0, 1024) i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %3 = icmp eq i32 %2, 0
  br i1 %3, label %4, label %9

4:                                                ; preds = %1
  %5 = tail call noundef range(i32 0, 2147483647) i32 @llvm.nvvm.read.ptx.sreg.ctaid.x()
  %6 = zext nneg i32 %5 to i64
  %7 = getelementptr inbounds nuw i32, ptr %0, i64 %6
  %8 = load i32, ptr %7, align 4, !tbaa !4
  store i32 %8, ptr addrspacecast (ptr addrspace(3) @_ZZ19swap_with_neighbourE4mine to ptr), align 4, !tbaa !4
  br label %9

9:                                                ; preds = %4, %1
  tail call void @llvm.nvvm.barrier.cluster.arrive()
  tail call void @llvm.nvvm.barrier.cluster.wait()
  %10 = tail call i32 @llvm.nvvm.read.ptx.sreg.cluster.ctarank()
  %11 = xor i32 %10, 1
  %12 = tail call ptr @llvm.nvvm.mapa(ptr addrspacecast (ptr addrspace(3) @_ZZ19swap_with_neighbourE4mine to ptr), i32 %11)
  %13 = load i32, ptr %12, align 4, !tbaa !4
  tail call void @llvm.nvvm.barrier.cluster.arrive()
  tail call void @llvm.nvvm.barrier.cluster.wait()
  br i1 %3, label %14, label %18

14:                                               ; preds = %9
  %15 = tail call noundef range(i32 0, 2147483647) i32 @llvm.nvvm.read.ptx.sreg.ctaid.x()
  %16 = zext nneg i32 %15 to i64
  %17 = getelementptr inbounds nuw i32, ptr %0, i64 %16
  store i32 %13, ptr %17, align 4, !tbaa !4
  br label %18

18:                                               ; preds = %14, %9
  ret void
}

; Function Attrs: convergent nocallback nounwind
declare void @llvm.nvvm.barrier.cluster.arrive() #1

; Function Attrs: convergent nocallback nounwind
declare void @llvm.nvvm.barrier.cluster.wait() #1

; Function Attrs: mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare ptr @llvm.nvvm.mapa(ptr captures(none), i32) #5

; Function Attrs: mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare noundef i32 @llvm.nvvm.read.ptx.sreg.cluster.ctarank() #5

; Function Attrs: mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare noundef range(i32 0, 1024) i32 @llvm.nvvm.read.ptx.sreg.tid.x() #5

; Function Attrs: mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare noundef range(i32 0, 2147483647) i32 @llvm.nvvm.read.ptx.sreg.ctaid.x() #5

; Function Attrs: mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare noundef range(i32 1, 1025) i32 @llvm.nvvm.read.ptx.sreg.ntid.x() #5

attributes #0 = { convergent mustprogress noinline norecurse nounwind "frame-pointer"="all" "no-trapping-math"="true" "nvvm.maxntid"="256" "stack-protector-buffer-size"="8" "target-cpu"="sm_90" "target-features"="+ptx80,+sm_90" "uniform-work-group-size"="true" }
attributes #1 = { convergent nocallback nounwind }
attributes #2 = { convergent mustprogress noinline norecurse nounwind "frame-pointer"="all" "no-trapping-math"="true" "nvvm.maxntid"="32" "stack-protector-buffer-size"="8" "target-cpu"="sm_90" "target-features"="+ptx80,+sm_90" "uniform-work-group-size"="true" }
attributes #3 = { nounwind }
attributes #4 = { convergent mustprogress noinline norecurse nounwind "frame-pointer"="all" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="sm_90" "target-features"="+ptx80,+sm_90" "uniform-work-group-size"="true" }
attributes #5 = { mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none) }
attributes #6 = { convergent nounwind }
attributes #7 = { convergent nounwind memory(none) }

!llvm.module.flags = !{!0, !1, !2}
!llvm.ident = !{!3}
!llvm.errno.tbaa = !{!4}

!0 = !{i32 1, !"wchar_size", i32 4}
!1 = !{i32 4, !"nvvm-reflect-ftz", i32 0}
!2 = !{i32 7, !"frame-pointer", i32 2}
!3 = !{!"Debian clang version 22.1.8 (1~deb12u1)"}
!4 = !{!5, !5, i64 0}
!5 = !{!"int", !6, i64 0}
!6 = !{!"omnipotent char", !7, i64 0}
!7 = !{!"Simple C++ TBAA"}
!8 = !{i64 925}
!9 = !{i64 1020}
!10 = !{i64 1085}
!11 = !{i64 1205}
!12 = !{i64 350, i64 372, i64 409, i64 435, i64 512, i64 551, i64 581, i64 609}
!13 = !{!14, !14, i64 0}
!14 = !{!"float", !6, i64 0}
!15 = !{i64 1733}
!16 = !{i64 1787}
!17 = !{i64 1987}
!18 = !{i64 2176}
