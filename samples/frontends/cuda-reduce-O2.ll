; ModuleID = 'src/reduce.cu'
source_filename = "src/reduce.cu"
target datalayout = "e-p6:32:32-i64:64-i128:128-i256:256-v16:16-v32:32-n16:32:64"
target triple = "nvptx64-nvidia-cuda"

$_Z4foldId3SumLj64EEvPKT_PS1_j = comdat any

$_Z4foldIs7LargestLj32EEvPKT_PS1_j = comdat any

$_ZZ4foldId3SumLj64EEvPKT_PS1_jE5cells = comdat any

$_ZZ4foldIs7LargestLj32EEvPKT_PS1_jE5cells = comdat any

@taps = dso_local addrspace(4) externally_initialized constant [3 x float] [float 2.500000e-01, float 5.000000e-01, float 2.500000e-01], align 4
@blocks_done = dso_local addrspace(1) externally_initialized global i32 0, align 4
@_ZZ4foldId3SumLj64EEvPKT_PS1_jE5cells = linkonce_odr dso_local local_unnamed_addr addrspace(3) global [64 x double] undef, comdat, align 8
@_ZZ4foldIs7LargestLj32EEvPKT_PS1_jE5cells = linkonce_odr dso_local local_unnamed_addr addrspace(3) global [32 x i16] undef, comdat, align 2
@window = external dso_local local_unnamed_addr addrspace(3) global [0 x float], align 4
@llvm.compiler.used = appending global [2 x ptr] [ptr addrspacecast (ptr addrspace(1) @blocks_done to ptr), ptr addrspacecast (ptr addrspace(4) @taps to ptr)], section "llvm.metadata"

; Function Attrs: mustprogress nofree noinline norecurse nosync nounwind memory(argmem: readwrite)
define dso_local ptx_kernel void @saxpy(i32 noundef %0, float noundef %1, ptr noalias noundef readonly captures(none) %2, ptr noalias noundef captures(none) %3) local_unnamed_addr #0 {
  %5 = tail call noundef range(i32 0, 2147483647) i32 @llvm.nvvm.read.ptx.sreg.ctaid.x()
  %6 = tail call noundef range(i32 1, 1025) i32 @llvm.nvvm.read.ptx.sreg.ntid.x()
  %7 = mul i32 %5, %6
  %8 = tail call noundef range(i32 0, 1024) i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %9 = add i32 %7, %8
  %10 = icmp ult i32 %9, %0
  br i1 %10, label %11, label %14

11:                                               ; preds = %4
  %12 = tail call i32 @llvm.nvvm.read.ptx.sreg.nctaid.x()
  %13 = mul i32 %12, %6
  br label %15

14:                                               ; preds = %15, %4
  ret void

15:                                               ; preds = %11, %15
  %16 = phi i32 [ %9, %11 ], [ %24, %15 ]
  %17 = zext i32 %16 to i64
  %18 = getelementptr inbounds nuw float, ptr %2, i64 %17
  %19 = load float, ptr %18, align 4, !tbaa !8
  %20 = fmul contract float %1, %19
  %21 = getelementptr inbounds nuw float, ptr %3, i64 %17
  %22 = load float, ptr %21, align 4, !tbaa !8
  %23 = fadd contract float %22, %20
  store float %23, ptr %21, align 4, !tbaa !8
  %24 = add i32 %16, %13
  %25 = icmp ult i32 %24, %0
  br i1 %25, label %15, label %14, !llvm.loop !10
}

; Function Attrs: convergent mustprogress noinline norecurse nounwind
define dso_local ptx_kernel void @_Z4foldId3SumLj64EEvPKT_PS1_j(ptr noundef readonly captures(none) %0, ptr noundef writeonly captures(none) %1, i32 noundef %2) local_unnamed_addr #1 comdat {
  %4 = tail call noundef range(i32 0, 2147483647) i32 @llvm.nvvm.read.ptx.sreg.ctaid.x()
  %5 = tail call noundef range(i32 1, 1025) i32 @llvm.nvvm.read.ptx.sreg.ntid.x()
  %6 = mul i32 %4, %5
  %7 = tail call noundef range(i32 0, 1024) i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %8 = add i32 %6, %7
  %9 = icmp ult i32 %8, %2
  br i1 %9, label %10, label %14

10:                                               ; preds = %3
  %11 = zext i32 %8 to i64
  %12 = getelementptr inbounds nuw double, ptr %0, i64 %11
  %13 = load double, ptr %12, align 8, !tbaa !12
  br label %14

14:                                               ; preds = %3, %10
  %15 = phi contract double [ %13, %10 ], [ 0.000000e+00, %3 ]
  %16 = zext nneg i32 %7 to i64
  %17 = getelementptr inbounds nuw double, ptr addrspacecast (ptr addrspace(3) @_ZZ4foldId3SumLj64EEvPKT_PS1_jE5cells to ptr), i64 %16
  store double %15, ptr %17, align 8, !tbaa !12
  tail call void @llvm.nvvm.barrier.cta.sync.aligned.all(i32 0)
  %18 = icmp samesign ult i32 %7, 32
  br i1 %18, label %19, label %26

19:                                               ; preds = %14
  %20 = zext nneg i32 %7 to i64
  %21 = getelementptr inbounds nuw double, ptr addrspacecast (ptr addrspace(3) @_ZZ4foldId3SumLj64EEvPKT_PS1_jE5cells to ptr), i64 %20
  %22 = getelementptr inbounds nuw i8, ptr %21, i64 256
  %23 = load double, ptr %17, align 8, !tbaa !12
  %24 = load double, ptr %22, align 8, !tbaa !12
  %25 = fadd contract double %23, %24
  store double %25, ptr %17, align 8, !tbaa !12
  br label %26

26:                                               ; preds = %14, %19
  tail call void @llvm.nvvm.barrier.cta.sync.aligned.all(i32 0)
  %27 = icmp samesign ult i32 %7, 16
  br i1 %27, label %28, label %35

28:                                               ; preds = %26
  %29 = zext nneg i32 %7 to i64
  %30 = getelementptr inbounds nuw double, ptr addrspacecast (ptr addrspace(3) @_ZZ4foldId3SumLj64EEvPKT_PS1_jE5cells to ptr), i64 %29
  %31 = getelementptr inbounds nuw i8, ptr %30, i64 128
  %32 = load double, ptr %17, align 8, !tbaa !12
  %33 = load double, ptr %31, align 8, !tbaa !12
  %34 = fadd contract double %32, %33
  store double %34, ptr %17, align 8, !tbaa !12
  br label %35

35:                                               ; preds = %28, %26
  tail call void @llvm.nvvm.barrier.cta.sync.aligned.all(i32 0)
  %36 = icmp samesign ult i32 %7, 8
  br i1 %36, label %37, label %44

37:                                               ; preds = %35
  %38 = zext nneg i32 %7 to i64
  %39 = getelementptr inbounds nuw double, ptr addrspacecast (ptr addrspace(3) @_ZZ4foldId3SumLj64EEvPKT_PS1_jE5cells to ptr), i64 %38
  %40 = getelementptr inbounds nuw i8, ptr %39, i64 64
  %41 = load double, ptr %17, align 8, !tbaa !12
  %42 = load double, ptr %40, align 8, !tbaa !12
  %43 = fadd contract double %41, %42
  store double %43, ptr %17, align 8, !tbaa !12
  br label %44

44:                                               ; preds = %37, %35
  tail call void @llvm.nvvm.barrier.cta.sync.aligned.all(i32 0)
  %45 = icmp samesign ult i32 %7, 4
  br i1 %45, label %46, label %53

46:                                               ; preds = %44
  %47 = zext nneg i32 %7 to i64
  %48 = getelementptr inbounds nuw double, ptr addrspacecast (ptr addrspace(3) @_ZZ4foldId3SumLj64EEvPKT_PS1_jE5cells to ptr), i64 %47
  %49 = getelementptr inbounds nuw i8, ptr %48, i64 32
  %50 = load double, ptr %17, align 8, !tbaa !12
  %51 = load double, ptr %49, align 8, !tbaa !12
  %52 = fadd contract double %50, %51
  store double %52, ptr %17, align 8, !tbaa !12
  br label %53

53:                                               ; preds = %46, %44
  tail call void @llvm.nvvm.barrier.cta.sync.aligned.all(i32 0)
  %54 = icmp samesign ult i32 %7, 2
  br i1 %54, label %55, label %62

55:                                               ; preds = %53
  %56 = zext nneg i32 %7 to i64
  %57 = getelementptr inbounds nuw double, ptr addrspacecast (ptr addrspace(3) @_ZZ4foldId3SumLj64EEvPKT_PS1_jE5cells to ptr), i64 %56
  %58 = getelementptr inbounds nuw i8, ptr %57, i64 16
  %59 = load double, ptr %17, align 8, !tbaa !12
  %60 = load double, ptr %58, align 8, !tbaa !12
  %61 = fadd contract double %59, %60
  store double %61, ptr %17, align 8, !tbaa !12
  br label %62

62:                                               ; preds = %55, %53
  tail call void @llvm.nvvm.barrier.cta.sync.aligned.all(i32 0)
  %63 = icmp eq i32 %7, 0
  br i1 %63, label %64, label %72

64:                                               ; preds = %62
  %65 = load double, ptr %17, align 8, !tbaa !12
  %66 = load double, ptr getelementptr inbounds nuw (i8, ptr addrspacecast (ptr addrspace(3) @_ZZ4foldId3SumLj64EEvPKT_PS1_jE5cells to ptr), i64 8), align 8, !tbaa !12
  %67 = fadd contract double %65, %66
  store double %67, ptr %17, align 8, !tbaa !12
  %68 = zext nneg i32 %4 to i64
  %69 = getelementptr inbounds nuw double, ptr %1, i64 %68
  %70 = load double, ptr addrspacecast (ptr addrspace(3) @_ZZ4foldId3SumLj64EEvPKT_PS1_jE5cells to ptr), align 8, !tbaa !12
  store double %70, ptr %69, align 8, !tbaa !12
  tail call void @llvm.nvvm.membar.gl()
  %71 = atomicrmw uinc_wrap ptr addrspacecast (ptr addrspace(1) @blocks_done to ptr), i32 1023 seq_cst, align 4
  br label %72

72:                                               ; preds = %62, %64
  ret void
}

; Function Attrs: convergent nocallback nounwind
declare void @llvm.nvvm.barrier.cta.sync.aligned.all(i32) #2

; Function Attrs: nocallback nounwind
declare void @llvm.nvvm.membar.gl() #3

; Function Attrs: convergent mustprogress noinline norecurse nounwind
define dso_local ptx_kernel void @_Z4foldIs7LargestLj32EEvPKT_PS1_j(ptr noundef readonly captures(none) %0, ptr noundef writeonly captures(none) %1, i32 noundef %2) local_unnamed_addr #4 comdat {
  %4 = tail call noundef range(i32 0, 2147483647) i32 @llvm.nvvm.read.ptx.sreg.ctaid.x()
  %5 = tail call noundef range(i32 1, 1025) i32 @llvm.nvvm.read.ptx.sreg.ntid.x()
  %6 = mul i32 %4, %5
  %7 = tail call noundef range(i32 0, 1024) i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %8 = add i32 %6, %7
  %9 = icmp ult i32 %8, %2
  br i1 %9, label %10, label %14

10:                                               ; preds = %3
  %11 = zext i32 %8 to i64
  %12 = getelementptr inbounds nuw i16, ptr %0, i64 %11
  %13 = load i16, ptr %12, align 2, !tbaa !14
  br label %14

14:                                               ; preds = %3, %10
  %15 = phi i16 [ %13, %10 ], [ 0, %3 ]
  %16 = zext nneg i32 %7 to i64
  %17 = getelementptr inbounds nuw i16, ptr addrspacecast (ptr addrspace(3) @_ZZ4foldIs7LargestLj32EEvPKT_PS1_jE5cells to ptr), i64 %16
  store i16 %15, ptr %17, align 2, !tbaa !14
  tail call void @llvm.nvvm.barrier.cta.sync.aligned.all(i32 0)
  %18 = icmp samesign ult i32 %7, 16
  br i1 %18, label %19, label %26

19:                                               ; preds = %14
  %20 = zext nneg i32 %7 to i64
  %21 = getelementptr inbounds nuw i16, ptr addrspacecast (ptr addrspace(3) @_ZZ4foldIs7LargestLj32EEvPKT_PS1_jE5cells to ptr), i64 %20
  %22 = getelementptr inbounds nuw i8, ptr %21, i64 32
  %23 = load i16, ptr %17, align 2, !tbaa !14
  %24 = load i16, ptr %22, align 2, !tbaa !14
  %25 = tail call noundef i16 @llvm.smax.i16(i16 %23, i16 %24)
  store i16 %25, ptr %17, align 2, !tbaa !14
  br label %26

26:                                               ; preds = %14, %19
  tail call void @llvm.nvvm.barrier.cta.sync.aligned.all(i32 0)
  %27 = icmp samesign ult i32 %7, 8
  br i1 %27, label %28, label %35

28:                                               ; preds = %26
  %29 = zext nneg i32 %7 to i64
  %30 = getelementptr inbounds nuw i16, ptr addrspacecast (ptr addrspace(3) @_ZZ4foldIs7LargestLj32EEvPKT_PS1_jE5cells to ptr), i64 %29
  %31 = getelementptr inbounds nuw i8, ptr %30, i64 16
  %32 = load i16, ptr %17, align 2, !tbaa !14
  %33 = load i16, ptr %31, align 2, !tbaa !14
  %34 = tail call noundef i16 @llvm.smax.i16(i16 %32, i16 %33)
  store i16 %34, ptr %17, align 2, !tbaa !14
  br label %35

35:                                               ; preds = %28, %26
  tail call void @llvm.nvvm.barrier.cta.sync.aligned.all(i32 0)
  %36 = icmp samesign ult i32 %7, 4
  br i1 %36, label %37, label %44

37:                                               ; preds = %35
  %38 = zext nneg i32 %7 to i64
  %39 = getelementptr inbounds nuw i16, ptr addrspacecast (ptr addrspace(3) @_ZZ4foldIs7LargestLj32EEvPKT_PS1_jE5cells to ptr), i64 %38
  %40 = getelementptr inbounds nuw i8, ptr %39, i64 8
  %41 = load i16, ptr %17, align 2, !tbaa !14
  %42 = load i16, ptr %40, align 2, !tbaa !14
  %43 = tail call noundef i16 @llvm.smax.i16(i16 %41, i16 %42)
  store i16 %43, ptr %17, align 2, !tbaa !14
  br label %44

44:                                               ; preds = %37, %35
  tail call void @llvm.nvvm.barrier.cta.sync.aligned.all(i32 0)
  %45 = icmp samesign ult i32 %7, 2
  br i1 %45, label %46, label %53

46:                                               ; preds = %44
  %47 = zext nneg i32 %7 to i64
  %48 = getelementptr inbounds nuw i16, ptr addrspacecast (ptr addrspace(3) @_ZZ4foldIs7LargestLj32EEvPKT_PS1_jE5cells to ptr), i64 %47
  %49 = getelementptr inbounds nuw i8, ptr %48, i64 4
  %50 = load i16, ptr %17, align 2, !tbaa !14
  %51 = load i16, ptr %49, align 2, !tbaa !14
  %52 = tail call noundef i16 @llvm.smax.i16(i16 %50, i16 %51)
  store i16 %52, ptr %17, align 2, !tbaa !14
  br label %53

53:                                               ; preds = %46, %44
  tail call void @llvm.nvvm.barrier.cta.sync.aligned.all(i32 0)
  %54 = icmp eq i32 %7, 0
  br i1 %54, label %55, label %63

55:                                               ; preds = %53
  %56 = load i16, ptr %17, align 2, !tbaa !14
  %57 = load i16, ptr getelementptr inbounds nuw (i8, ptr addrspacecast (ptr addrspace(3) @_ZZ4foldIs7LargestLj32EEvPKT_PS1_jE5cells to ptr), i64 2), align 2, !tbaa !14
  %58 = tail call noundef i16 @llvm.smax.i16(i16 %56, i16 %57)
  store i16 %58, ptr %17, align 2, !tbaa !14
  %59 = zext nneg i32 %4 to i64
  %60 = getelementptr inbounds nuw i16, ptr %1, i64 %59
  %61 = load i16, ptr addrspacecast (ptr addrspace(3) @_ZZ4foldIs7LargestLj32EEvPKT_PS1_jE5cells to ptr), align 2, !tbaa !14
  store i16 %61, ptr %60, align 2, !tbaa !14
  tail call void @llvm.nvvm.membar.gl()
  %62 = atomicrmw uinc_wrap ptr addrspacecast (ptr addrspace(1) @blocks_done to ptr), i32 1023 seq_cst, align 4
  br label %63

63:                                               ; preds = %53, %55
  ret void
}

; Function Attrs: convergent mustprogress noinline norecurse nounwind
define dso_local ptx_kernel void @smooth(ptr noundef captures(none) %0) local_unnamed_addr #5 {
  %2 = tail call noundef range(i32 0, 2147483647) i32 @llvm.nvvm.read.ptx.sreg.ctaid.x()
  %3 = tail call noundef range(i32 1, 1025) i32 @llvm.nvvm.read.ptx.sreg.ntid.x()
  %4 = mul i32 %2, %3
  %5 = tail call noundef range(i32 0, 1024) i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %6 = add i32 %4, %5
  %7 = zext i32 %6 to i64
  %8 = getelementptr inbounds nuw float, ptr %0, i64 %7
  %9 = load float, ptr %8, align 4, !tbaa !8
  %10 = zext nneg i32 %5 to i64
  %11 = getelementptr inbounds nuw float, ptr addrspacecast (ptr addrspace(3) @window to ptr), i64 %10
  store float %9, ptr %11, align 4, !tbaa !8
  %12 = fcmp contract une float %9, 0.000000e+00
  %13 = tail call i1 @llvm.nvvm.barrier.cta.red.or.aligned.all(i32 0, i1 %12)
  br i1 %13, label %14, label %44

14:                                               ; preds = %1
  %15 = load float, ptr addrspacecast (ptr addrspace(4) @taps to ptr), align 4, !tbaa !8
  %16 = trunc nuw nsw i32 %5 to i16
  %17 = trunc nuw nsw i32 %3 to i16
  %18 = urem i16 %16, %17
  %19 = zext nneg i16 %18 to i64
  %20 = getelementptr inbounds nuw float, ptr addrspacecast (ptr addrspace(3) @window to ptr), i64 %19
  %21 = load float, ptr %20, align 4, !tbaa !8
  %22 = fmul contract float %15, %21
  %23 = fadd contract float %22, 0.000000e+00
  %24 = load float, ptr getelementptr inbounds nuw (i8, ptr addrspacecast (ptr addrspace(4) @taps to ptr), i64 4), align 4, !tbaa !8
  %25 = trunc nuw nsw i32 %5 to i16
  %26 = add nuw nsw i16 %25, 1
  %27 = trunc nuw nsw i32 %3 to i16
  %28 = urem i16 %26, %27
  %29 = zext nneg i16 %28 to i64
  %30 = getelementptr inbounds nuw float, ptr addrspacecast (ptr addrspace(3) @window to ptr), i64 %29
  %31 = load float, ptr %30, align 4, !tbaa !8
  %32 = fmul contract float %24, %31
  %33 = fadd contract float %23, %32
  %34 = load float, ptr getelementptr inbounds nuw (i8, ptr addrspacecast (ptr addrspace(4) @taps to ptr), i64 8), align 4, !tbaa !8
  %35 = trunc nuw nsw i32 %5 to i16
  %36 = add nuw nsw i16 %35, 2
  %37 = trunc nuw nsw i32 %3 to i16
  %38 = urem i16 %36, %37
  %39 = zext nneg i16 %38 to i64
  %40 = getelementptr inbounds nuw float, ptr addrspacecast (ptr addrspace(3) @window to ptr), i64 %39
  %41 = load float, ptr %40, align 4, !tbaa !8
  %42 = fmul contract float %34, %41
  %43 = fadd contract float %33, %42
  store float %43, ptr %8, align 4, !tbaa !8
  br label %44

44:                                               ; preds = %1, %14
  ret void
}

; Function Attrs: convergent nocallback nounwind
declare i1 @llvm.nvvm.barrier.cta.red.or.aligned.all(i32, i1) #2

; Function Attrs: convergent mustprogress noinline norecurse nounwind
define dso_local ptx_kernel void @keep_positive(ptr noundef readonly captures(none) %0, ptr noundef writeonly captures(none) %1, ptr noundef captures(none) %2, ptr noundef captures(none) %3) local_unnamed_addr #5 {
  %5 = tail call noundef range(i32 0, 2147483647) i32 @llvm.nvvm.read.ptx.sreg.ctaid.x()
  %6 = tail call noundef range(i32 1, 1025) i32 @llvm.nvvm.read.ptx.sreg.ntid.x()
  %7 = mul i32 %5, %6
  %8 = tail call noundef range(i32 0, 1024) i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %9 = add i32 %7, %8
  %10 = zext i32 %9 to i64
  %11 = getelementptr inbounds nuw i32, ptr %0, i64 %10
  %12 = load i32, ptr %11, align 4, !tbaa !4
  %13 = icmp sgt i32 %12, 0
  %14 = tail call i32 @llvm.nvvm.vote.ballot.sync(i32 -1, i1 %13)
  %15 = tail call i32 @llvm.nvvm.read.ptx.sreg.laneid()
  %16 = icmp eq i32 %15, 0
  br i1 %16, label %17, label %20

17:                                               ; preds = %4
  %18 = tail call range(i32 0, 33) i32 @llvm.ctpop.i32(i32 %14)
  %19 = atomicrmw add ptr %2, i32 %18 seq_cst, align 4
  br label %20

20:                                               ; preds = %4, %17
  %21 = phi i32 [ %19, %17 ], [ 0, %4 ]
  %22 = tail call i32 @llvm.nvvm.shfl.sync.idx.i32(i32 -1, i32 %21, i32 0, i32 31)
  br i1 %13, label %23, label %30

23:                                               ; preds = %20
  %24 = tail call i32 @llvm.nvvm.read.ptx.sreg.lanemask.lt()
  %25 = and i32 %14, %24
  %26 = tail call range(i32 0, 33) i32 @llvm.ctpop.i32(i32 %25)
  %27 = add nsw i32 %22, %26
  %28 = sext i32 %27 to i64
  %29 = getelementptr inbounds i32, ptr %1, i64 %28
  store i32 %12, ptr %29, align 4, !tbaa !4
  br label %30

30:                                               ; preds = %23, %20
  tail call void @llvm.nvvm.bar.warp.sync(i32 -1)
  %31 = sitofp i32 %12 to float
  %32 = tail call contract float @llvm.nvvm.shfl.sync.bfly.f32(i32 -1, float %31, i32 16, i32 31)
  %33 = fadd contract float %32, %31
  %34 = tail call contract float @llvm.nvvm.shfl.sync.bfly.f32(i32 -1, float %33, i32 8, i32 31)
  %35 = fadd contract float %33, %34
  %36 = tail call contract float @llvm.nvvm.shfl.sync.bfly.f32(i32 -1, float %35, i32 4, i32 31)
  %37 = fadd contract float %35, %36
  %38 = tail call contract float @llvm.nvvm.shfl.sync.bfly.f32(i32 -1, float %37, i32 2, i32 31)
  %39 = fadd contract float %37, %38
  %40 = tail call contract float @llvm.nvvm.shfl.sync.bfly.f32(i32 -1, float %39, i32 1, i32 31)
  %41 = icmp slt i32 %12, 0
  %42 = tail call i1 @llvm.nvvm.vote.any.sync(i32 -1, i1 %41)
  %43 = and i1 %16, %42
  br i1 %43, label %44, label %47

44:                                               ; preds = %30
  %45 = fadd contract float %39, %40
  %46 = atomicrmw fadd ptr %3, float %45 seq_cst, align 4
  br label %47

47:                                               ; preds = %44, %30
  %48 = tail call i32 @llvm.nvvm.redux.sync.max(i32 %12, i32 -1)
  %49 = tail call i32 @llvm.nvvm.match.any.sync.i32(i32 -1, i32 %12)
  %50 = add i32 %49, %48
  %51 = getelementptr inbounds nuw i8, ptr %2, i64 4
  store i32 %50, ptr %51, align 4, !tbaa !4
  ret void
}

; Function Attrs: convergent nocallback nounwind memory(inaccessiblemem: readwrite)
declare i32 @llvm.nvvm.vote.ballot.sync(i32, i1) #6

; Function Attrs: mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare noundef range(i32 0, 32) i32 @llvm.nvvm.read.ptx.sreg.laneid() #7

; Function Attrs: mustprogress nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare i32 @llvm.ctpop.i32(i32) #8

; Function Attrs: convergent nocallback nounwind memory(inaccessiblemem: readwrite)
declare i32 @llvm.nvvm.shfl.sync.idx.i32(i32, i32, i32, i32) #6

; Function Attrs: mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare noundef i32 @llvm.nvvm.read.ptx.sreg.lanemask.lt() #7

; Function Attrs: convergent nocallback nounwind
declare void @llvm.nvvm.bar.warp.sync(i32) #2

; Function Attrs: convergent nocallback nounwind memory(inaccessiblemem: readwrite)
declare float @llvm.nvvm.shfl.sync.bfly.f32(i32, float, i32, i32) #6

; Function Attrs: convergent nocallback nounwind memory(inaccessiblemem: readwrite)
declare i1 @llvm.nvvm.vote.any.sync(i32, i1) #6

; Function Attrs: convergent nocallback nounwind memory(inaccessiblemem: readwrite)
declare i32 @llvm.nvvm.redux.sync.max(i32, i32) #6

; Function Attrs: convergent nocallback nounwind memory(inaccessiblemem: readwrite)
declare i32 @llvm.nvvm.match.any.sync.i32(i32, i32) #6

; Function Attrs: mustprogress nofree noinline norecurse nounwind
define dso_local ptx_kernel void @tally(ptr noundef captures(none) %0, ptr noundef captures(none) %1, ptr noundef captures(none) %2, ptr noundef captures(none) %3, ptr noundef %4) local_unnamed_addr #9 {
  br label %6

6:                                                ; preds = %6, %5
  %7 = cmpxchg weak ptr %0, i32 0, i32 1 acquire monotonic, align 4
  %8 = extractvalue { i32, i1 } %7, 1
  br i1 %8, label %9, label %6, !llvm.loop !16

9:                                                ; preds = %6
  %10 = load atomic i64, ptr %1 acquire, align 8
  %11 = trunc i64 %10 to i32
  store volatile i32 %11, ptr %4, align 4, !tbaa !4
  store atomic i32 0, ptr %0 release, align 4
  %12 = tail call i64 @llvm.nvvm.read.ptx.sreg.clock64()
  %13 = atomicrmw umax ptr %1, i64 %12 monotonic, align 8
  %14 = atomicrmw fadd ptr %2, double 5.000000e-01 monotonic, align 8
  %15 = tail call noundef range(i32 0, 1024) i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %16 = and i32 %15, 15
  %17 = shl nuw nsw i32 1, %16
  %18 = trunc nuw i32 %17 to i16
  %19 = atomicrmw or ptr %3, i16 %18 seq_cst, align 2
  fence seq_cst
  ret void
}

; Function Attrs: mustprogress nocallback nofree nounwind willreturn memory(inaccessiblemem: readwrite)
declare noundef i64 @llvm.nvvm.read.ptx.sreg.clock64() #10

; Function Attrs: mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare noundef range(i32 1, -2147483648) i32 @llvm.nvvm.read.ptx.sreg.nctaid.x() #7

; Function Attrs: mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare noundef range(i32 0, 1024) i32 @llvm.nvvm.read.ptx.sreg.tid.x() #7

; Function Attrs: mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare noundef range(i32 0, 2147483647) i32 @llvm.nvvm.read.ptx.sreg.ctaid.x() #7

; Function Attrs: mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare noundef range(i32 1, 1025) i32 @llvm.nvvm.read.ptx.sreg.ntid.x() #7

; Function Attrs: nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare i16 @llvm.smax.i16(i16, i16) #11

attributes #0 = { mustprogress nofree noinline norecurse nosync nounwind memory(argmem: readwrite) "frame-pointer"="all" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="sm_90" "target-features"="+ptx80,+sm_90" "uniform-work-group-size"="true" }
attributes #1 = { convergent mustprogress noinline norecurse nounwind "frame-pointer"="all" "no-trapping-math"="true" "nvvm.maxntid"="64" "nvvm.minctasm"="2" "stack-protector-buffer-size"="8" "target-cpu"="sm_90" "target-features"="+ptx80,+sm_90" "uniform-work-group-size"="true" }
attributes #2 = { convergent nocallback nounwind }
attributes #3 = { nocallback nounwind }
attributes #4 = { convergent mustprogress noinline norecurse nounwind "frame-pointer"="all" "no-trapping-math"="true" "nvvm.maxntid"="32" "nvvm.minctasm"="2" "stack-protector-buffer-size"="8" "target-cpu"="sm_90" "target-features"="+ptx80,+sm_90" "uniform-work-group-size"="true" }
attributes #5 = { convergent mustprogress noinline norecurse nounwind "frame-pointer"="all" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="sm_90" "target-features"="+ptx80,+sm_90" "uniform-work-group-size"="true" }
attributes #6 = { convergent nocallback nounwind memory(inaccessiblemem: readwrite) }
attributes #7 = { mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none) }
attributes #8 = { mustprogress nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none) }
attributes #9 = { mustprogress nofree noinline norecurse nounwind "frame-pointer"="all" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="sm_90" "target-features"="+ptx80,+sm_90" "uniform-work-group-size"="true" }
attributes #10 = { mustprogress nocallback nofree nounwind willreturn memory(inaccessiblemem: readwrite) }
attributes #11 = { nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none) }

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
!8 = !{!9, !9, i64 0}
!9 = !{!"float", !6, i64 0}
!10 = distinct !{!10, !11}
!11 = !{!"llvm.loop.mustprogress"}
!12 = !{!13, !13, i64 0}
!13 = !{!"double", !6, i64 0}
!14 = !{!15, !15, i64 0}
!15 = !{!"short", !6, i64 0}
!16 = distinct !{!16, !11}
