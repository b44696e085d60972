; ModuleID = 'src/reduce.cu'
source_filename = "src/reduce.cu"
target datalayout = "e-p6:32:32-i64:64-i128:128-i256:256-v16:16-v32:32-n16:32:64"
target triple = "nvptx64-nvidia-cuda"

$_Z4foldId3SumLj64EEvPKT_PS1_j = comdat any

$_Z4foldIs7LargestLj32EEvPKT_PS1_j = comdat any

$_ZZ4foldId3SumLj64EEvPKT_PS1_jE5cells = comdat any

$_ZZ4foldIs7LargestLj32EEvPKT_PS1_jE5cells = comdat any

@taps = dso_local addrspace(4) externally_initialized constant [3 x float] [float 2.500000e-01, float 5.000000e-01, float 2.500000e-01], align 4, !dbg !0
@blocks_done = dso_local addrspace(1) externally_initialized global i32 0, align 4, !dbg !11
@_ZZ4foldId3SumLj64EEvPKT_PS1_jE5cells = linkonce_odr dso_local local_unnamed_addr addrspace(3) global [64 x double] undef, comdat, align 8, !dbg !15
@_ZZ4foldIs7LargestLj32EEvPKT_PS1_jE5cells = linkonce_odr dso_local local_unnamed_addr addrspace(3) global [32 x i16] undef, comdat, align 2, !dbg !38
@window = external dso_local local_unnamed_addr addrspace(3) global [0 x float], align 4
@llvm.compiler.used = appending global [2 x ptr] [ptr addrspacecast (ptr addrspace(1) @blocks_done to ptr), ptr addrspacecast (ptr addrspace(4) @taps to ptr)], section "llvm.metadata"

; Function Attrs: mustprogress nofree noinline norecurse nosync nounwind memory(argmem: readwrite)
define dso_local ptx_kernel void @saxpy(i32 noundef %0, float noundef %1, ptr noalias noundef readonly captures(none) %2, ptr noalias noundef captures(none) %3) local_unnamed_addr #0 !dbg !78 {
    #dbg_value(i32 %0, !87, !DIExpression(), !93)
    #dbg_value(float %1, !88, !DIExpression(), !93)
    #dbg_value(ptr %2, !89, !DIExpression(), !93)
    #dbg_value(ptr %3, !90, !DIExpression(), !93)
  %5 = tail call noundef range(i32 0, 2147483647) i32 @llvm.nvvm.read.ptx.sreg.ctaid.x(), !dbg !94
  %6 = tail call noundef range(i32 1, 1025) i32 @llvm.nvvm.read.ptx.sreg.ntid.x(), !dbg !101
  %7 = mul i32 %5, %6, !dbg !104
  %8 = tail call noundef range(i32 0, 1024) i32 @llvm.nvvm.read.ptx.sreg.tid.x(), !dbg !105
  %9 = add i32 %7, %8, !dbg !108
    #dbg_value(i32 %9, !91, !DIExpression(), !109)
  %10 = icmp ult i32 %9, %0, !dbg !110
  br i1 %10, label %11, label %14, !dbg !112

11:                                               ; preds = %4
  %12 = tail call i32 @llvm.nvvm.read.ptx.sreg.nctaid.x()
  %13 = mul i32 %12, %6
  br label %15, !dbg !112

14:                                               ; preds = %15, %4
  ret void, !dbg !113

15:                                               ; preds = %11, %15
  %16 = phi i32 [ %9, %11 ], [ %24, %15 ]
    #dbg_value(i32 %16, !91, !DIExpression(), !109)
  %17 = zext i32 %16 to i64, !dbg !114
  %18 = getelementptr inbounds nuw float, ptr %2, i64 %17, !dbg !114
  %19 = load float, ptr %18, align 4, !dbg !114, !tbaa !115
  %20 = fmul contract float %1, %19, !dbg !117
  %21 = getelementptr inbounds nuw float, ptr %3, i64 %17, !dbg !118
  %22 = load float, ptr %21, align 4, !dbg !119, !tbaa !115
  %23 = fadd contract float %22, %20, !dbg !119
  store float %23, ptr %21, align 4, !dbg !119, !tbaa !115
  %24 = add i32 %16, %13, !dbg !120
    #dbg_value(i32 %24, !91, !DIExpression(), !109)
  %25 = icmp ult i32 %24, %0, !dbg !110
  br i1 %25, label %15, label %14, !dbg !112, !llvm.loop !121
}

; Function Attrs: convergent mustprogress noinline norecurse nounwind
define dso_local ptx_kernel void @_Z4foldId3SumLj64EEvPKT_PS1_j(ptr noundef readonly captures(none) %0, ptr noundef writeonly captures(none) %1, i32 noundef %2) local_unnamed_addr #1 comdat !dbg !17 {
    #dbg_value(ptr poison, !124, !DIExpression(DW_OP_LLVM_fragment, 0, 8), !136)
    #dbg_value(ptr %0, !24, !DIExpression(), !141)
    #dbg_value(ptr %1, !25, !DIExpression(), !141)
    #dbg_value(i32 %2, !26, !DIExpression(), !141)
  %4 = tail call noundef range(i32 0, 2147483647) i32 @llvm.nvvm.read.ptx.sreg.ctaid.x(), !dbg !142
  %5 = tail call noundef range(i32 1, 1025) i32 @llvm.nvvm.read.ptx.sreg.ntid.x(), !dbg !145
  %6 = mul i32 %4, %5, !dbg !147
  %7 = tail call noundef range(i32 0, 1024) i32 @llvm.nvvm.read.ptx.sreg.tid.x(), !dbg !148
  %8 = add i32 %6, %7, !dbg !150
  %9 = icmp ult i32 %8, %2, !dbg !151
  br i1 %9, label %10, label %14, !dbg !152

10:                                               ; preds = %3
  %11 = zext i32 %8 to i64
  %12 = getelementptr inbounds nuw double, ptr %0, i64 %11
  %13 = load double, ptr %12, align 8, !dbg !153, !tbaa !154
  br label %14, !dbg !152

14:                                               ; preds = %3, %10
  %15 = phi contract double [ %13, %10 ], [ 0.000000e+00, %3 ], !dbg !152
  %16 = zext nneg i32 %7 to i64, !dbg !156
  %17 = getelementptr inbounds nuw double, ptr addrspacecast (ptr addrspace(3) @_ZZ4foldId3SumLj64EEvPKT_PS1_jE5cells to ptr), i64 %16, !dbg !156
  store double %15, ptr %17, align 8, !dbg !157, !tbaa !154
    #dbg_value(i32 32, !27, !DIExpression(), !158)
    #dbg_value(i32 32, !27, !DIExpression(), !158)
  tail call void @llvm.nvvm.barrier.cta.sync.aligned.all(i32 0), !dbg !159
  %18 = icmp samesign ult i32 %7, 32, !dbg !160
  br i1 %18, label %19, label %26, !dbg !160

19:                                               ; preds = %14
  %20 = zext nneg i32 %7 to i64
  %21 = getelementptr inbounds nuw double, ptr addrspacecast (ptr addrspace(3) @_ZZ4foldId3SumLj64EEvPKT_PS1_jE5cells to ptr), i64 %20
  %22 = getelementptr inbounds nuw i8, ptr %21, i64 256
  %23 = load double, ptr %17, align 8, !dbg !161, !tbaa !154
  %24 = load double, ptr %22, align 8, !dbg !162, !tbaa !154
    #dbg_value(ptr undef, !124, !DIExpression(), !136)
    #dbg_value(double %23, !133, !DIExpression(), !136)
    #dbg_value(double %24, !134, !DIExpression(), !136)
  %25 = fadd contract double %23, %24, !dbg !163
  store double %25, ptr %17, align 8, !dbg !164, !tbaa !154
  br label %26, !dbg !165

26:                                               ; preds = %14, %19
    #dbg_value(i32 16, !27, !DIExpression(), !158)
  tail call void @llvm.nvvm.barrier.cta.sync.aligned.all(i32 0), !dbg !159
  %27 = icmp samesign ult i32 %7, 16, !dbg !160
  br i1 %27, label %28, label %35, !dbg !160

28:                                               ; preds = %26
  %29 = zext nneg i32 %7 to i64
  %30 = getelementptr inbounds nuw double, ptr addrspacecast (ptr addrspace(3) @_ZZ4foldId3SumLj64EEvPKT_PS1_jE5cells to ptr), i64 %29
  %31 = getelementptr inbounds nuw i8, ptr %30, i64 128
  %32 = load double, ptr %17, align 8, !dbg !161, !tbaa !154
  %33 = load double, ptr %31, align 8, !dbg !162, !tbaa !154
    #dbg_value(ptr undef, !124, !DIExpression(), !136)
    #dbg_value(double %32, !133, !DIExpression(), !136)
    #dbg_value(double %33, !134, !DIExpression(), !136)
  %34 = fadd contract double %32, %33, !dbg !163
  store double %34, ptr %17, align 8, !dbg !164, !tbaa !154
  br label %35, !dbg !165

35:                                               ; preds = %28, %26
    #dbg_value(i32 8, !27, !DIExpression(), !158)
  tail call void @llvm.nvvm.barrier.cta.sync.aligned.all(i32 0), !dbg !159
  %36 = icmp samesign ult i32 %7, 8, !dbg !160
  br i1 %36, label %37, label %44, !dbg !160

37:                                               ; preds = %35
  %38 = zext nneg i32 %7 to i64
  %39 = getelementptr inbounds nuw double, ptr addrspacecast (ptr addrspace(3) @_ZZ4foldId3SumLj64EEvPKT_PS1_jE5cells to ptr), i64 %38
  %40 = getelementptr inbounds nuw i8, ptr %39, i64 64
  %41 = load double, ptr %17, align 8, !dbg !161, !tbaa !154
  %42 = load double, ptr %40, align 8, !dbg !162, !tbaa !154
    #dbg_value(ptr undef, !124, !DIExpression(), !136)
    #dbg_value(double %41, !133, !DIExpression(), !136)
    #dbg_value(double %42, !134, !DIExpression(), !136)
  %43 = fadd contract double %41, %42, !dbg !163
  store double %43, ptr %17, align 8, !dbg !164, !tbaa !154
  br label %44, !dbg !165

44:                                               ; preds = %37, %35
    #dbg_value(i32 4, !27, !DIExpression(), !158)
  tail call void @llvm.nvvm.barrier.cta.sync.aligned.all(i32 0), !dbg !159
  %45 = icmp samesign ult i32 %7, 4, !dbg !160
  br i1 %45, label %46, label %53, !dbg !160

46:                                               ; preds = %44
  %47 = zext nneg i32 %7 to i64
  %48 = getelementptr inbounds nuw double, ptr addrspacecast (ptr addrspace(3) @_ZZ4foldId3SumLj64EEvPKT_PS1_jE5cells to ptr), i64 %47
  %49 = getelementptr inbounds nuw i8, ptr %48, i64 32
  %50 = load double, ptr %17, align 8, !dbg !161, !tbaa !154
  %51 = load double, ptr %49, align 8, !dbg !162, !tbaa !154
    #dbg_value(ptr undef, !124, !DIExpression(), !136)
    #dbg_value(double %50, !133, !DIExpression(), !136)
    #dbg_value(double %51, !134, !DIExpression(), !136)
  %52 = fadd contract double %50, %51, !dbg !163
  store double %52, ptr %17, align 8, !dbg !164, !tbaa !154
  br label %53, !dbg !165

53:                                               ; preds = %46, %44
    #dbg_value(i32 2, !27, !DIExpression(), !158)
  tail call void @llvm.nvvm.barrier.cta.sync.aligned.all(i32 0), !dbg !159
  %54 = icmp samesign ult i32 %7, 2, !dbg !160
  br i1 %54, label %55, label %62, !dbg !160

55:                                               ; preds = %53
  %56 = zext nneg i32 %7 to i64
  %57 = getelementptr inbounds nuw double, ptr addrspacecast (ptr addrspace(3) @_ZZ4foldId3SumLj64EEvPKT_PS1_jE5cells to ptr), i64 %56
  %58 = getelementptr inbounds nuw i8, ptr %57, i64 16
  %59 = load double, ptr %17, align 8, !dbg !161, !tbaa !154
  %60 = load double, ptr %58, align 8, !dbg !162, !tbaa !154
    #dbg_value(ptr undef, !124, !DIExpression(), !136)
    #dbg_value(double %59, !133, !DIExpression(), !136)
    #dbg_value(double %60, !134, !DIExpression(), !136)
  %61 = fadd contract double %59, %60, !dbg !163
  store double %61, ptr %17, align 8, !dbg !164, !tbaa !154
  br label %62, !dbg !165

62:                                               ; preds = %55, %53
    #dbg_value(i32 1, !27, !DIExpression(), !158)
  tail call void @llvm.nvvm.barrier.cta.sync.aligned.all(i32 0), !dbg !159
  %63 = icmp eq i32 %7, 0, !dbg !160
  br i1 %63, label %64, label %72, !dbg !160

64:                                               ; preds = %62
  %65 = load double, ptr %17, align 8, !dbg !161, !tbaa !154
  %66 = load double, ptr getelementptr inbounds nuw (i8, ptr addrspacecast (ptr addrspace(3) @_ZZ4foldId3SumLj64EEvPKT_PS1_jE5cells to ptr), i64 8), align 8, !dbg !162, !tbaa !154
    #dbg_value(ptr undef, !124, !DIExpression(), !136)
    #dbg_value(double %65, !133, !DIExpression(), !136)
    #dbg_value(double %66, !134, !DIExpression(), !136)
  %67 = fadd contract double %65, %66, !dbg !163
  store double %67, ptr %17, align 8, !dbg !164, !tbaa !154
    #dbg_value(i32 0, !27, !DIExpression(), !158)
  %68 = zext nneg i32 %4 to i64
  %69 = getelementptr inbounds nuw double, ptr %1, i64 %68
  %70 = load double, ptr addrspacecast (ptr addrspace(3) @_ZZ4foldId3SumLj64EEvPKT_PS1_jE5cells to ptr), align 8, !dbg !166, !tbaa !154
  store double %70, ptr %69, align 8, !dbg !169, !tbaa !154
  tail call void @llvm.nvvm.membar.gl(), !dbg !170
  %71 = atomicrmw uinc_wrap ptr addrspacecast (ptr addrspace(1) @blocks_done to ptr), i32 1023 seq_cst, align 4, !dbg !171
  br label %72, !dbg !172

72:                                               ; preds = %62, %64
  ret void, !dbg !173
}

; Function Attrs: convergent nocallback nounwind
declare void @llvm.nvvm.barrier.cta.sync.aligned.all(i32) #2

; Function Attrs: nocallback nounwind
declare void @llvm.nvvm.membar.gl() #3

; Function Attrs: convergent mustprogress noinline norecurse nounwind
define dso_local ptx_kernel void @_Z4foldIs7LargestLj32EEvPKT_PS1_j(ptr noundef readonly captures(none) %0, ptr noundef writeonly captures(none) %1, i32 noundef %2) local_unnamed_addr #4 comdat !dbg !40 {
    #dbg_value(ptr poison, !174, !DIExpression(DW_OP_LLVM_fragment, 0, 8), !186)
    #dbg_value(ptr %0, !47, !DIExpression(), !191)
    #dbg_value(ptr %1, !48, !DIExpression(), !191)
    #dbg_value(i32 %2, !49, !DIExpression(), !191)
  %4 = tail call noundef range(i32 0, 2147483647) i32 @llvm.nvvm.read.ptx.sreg.ctaid.x(), !dbg !192
  %5 = tail call noundef range(i32 1, 1025) i32 @llvm.nvvm.read.ptx.sreg.ntid.x(), !dbg !195
  %6 = mul i32 %4, %5, !dbg !197
  %7 = tail call noundef range(i32 0, 1024) i32 @llvm.nvvm.read.ptx.sreg.tid.x(), !dbg !198
  %8 = add i32 %6, %7, !dbg !200
  %9 = icmp ult i32 %8, %2, !dbg !201
  br i1 %9, label %10, label %14, !dbg !202

10:                                               ; preds = %3
  %11 = zext i32 %8 to i64
  %12 = getelementptr inbounds nuw i16, ptr %0, i64 %11
  %13 = load i16, ptr %12, align 2, !dbg !203, !tbaa !204
  br label %14, !dbg !202

14:                                               ; preds = %3, %10
  %15 = phi i16 [ %13, %10 ], [ 0, %3 ], !dbg !202
  %16 = zext nneg i32 %7 to i64, !dbg !206
  %17 = getelementptr inbounds nuw i16, ptr addrspacecast (ptr addrspace(3) @_ZZ4foldIs7LargestLj32EEvPKT_PS1_jE5cells to ptr), i64 %16, !dbg !206
  store i16 %15, ptr %17, align 2, !dbg !207, !tbaa !204
    #dbg_value(i32 16, !50, !DIExpression(), !208)
    #dbg_value(i32 16, !50, !DIExpression(), !208)
  tail call void @llvm.nvvm.barrier.cta.sync.aligned.all(i32 0), !dbg !209
  %18 = icmp samesign ult i32 %7, 16, !dbg !210
  br i1 %18, label %19, label %26, !dbg !210

19:                                               ; preds = %14
  %20 = zext nneg i32 %7 to i64
  %21 = getelementptr inbounds nuw i16, ptr addrspacecast (ptr addrspace(3) @_ZZ4foldIs7LargestLj32EEvPKT_PS1_jE5cells to ptr), i64 %20
  %22 = getelementptr inbounds nuw i8, ptr %21, i64 32
  %23 = load i16, ptr %17, align 2, !dbg !211, !tbaa !204
  %24 = load i16, ptr %22, align 2, !dbg !212, !tbaa !204
    #dbg_value(ptr undef, !174, !DIExpression(), !186)
    #dbg_value(i16 %23, !183, !DIExpression(), !186)
    #dbg_value(i16 %24, !184, !DIExpression(), !186)
  %25 = tail call noundef i16 @llvm.smax.i16(i16 %23, i16 %24), !dbg !213
  store i16 %25, ptr %17, align 2, !dbg !214, !tbaa !204
  br label %26, !dbg !215

26:                                               ; preds = %14, %19
    #dbg_value(i32 8, !50, !DIExpression(), !208)
  tail call void @llvm.nvvm.barrier.cta.sync.aligned.all(i32 0), !dbg !209
  %27 = icmp samesign ult i32 %7, 8, !dbg !210
  br i1 %27, label %28, label %35, !dbg !210

28:                                               ; preds = %26
  %29 = zext nneg i32 %7 to i64
  %30 = getelementptr inbounds nuw i16, ptr addrspacecast (ptr addrspace(3) @_ZZ4foldIs7LargestLj32EEvPKT_PS1_jE5cells to ptr), i64 %29
  %31 = getelementptr inbounds nuw i8, ptr %30, i64 16
  %32 = load i16, ptr %17, align 2, !dbg !211, !tbaa !204
  %33 = load i16, ptr %31, align 2, !dbg !212, !tbaa !204
    #dbg_value(ptr undef, !174, !DIExpression(), !186)
    #dbg_value(i16 %32, !183, !DIExpression(), !186)
    #dbg_value(i16 %33, !184, !DIExpression(), !186)
  %34 = tail call noundef i16 @llvm.smax.i16(i16 %32, i16 %33), !dbg !213
  store i16 %34, ptr %17, align 2, !dbg !214, !tbaa !204
  br label %35, !dbg !215

35:                                               ; preds = %28, %26
    #dbg_value(i32 4, !50, !DIExpression(), !208)
  tail call void @llvm.nvvm.barrier.cta.sync.aligned.all(i32 0), !dbg !209
  %36 = icmp samesign ult i32 %7, 4, !dbg !210
  br i1 %36, label %37, label %44, !dbg !210

37:                                               ; preds = %35
  %38 = zext nneg i32 %7 to i64
  %39 = getelementptr inbounds nuw i16, ptr addrspacecast (ptr addrspace(3) @_ZZ4foldIs7LargestLj32EEvPKT_PS1_jE5cells to ptr), i64 %38
  %40 = getelementptr inbounds nuw i8, ptr %39, i64 8
  %41 = load i16, ptr %17, align 2, !dbg !211, !tbaa !204
  %42 = load i16, ptr %40, align 2, !dbg !212, !tbaa !204
    #dbg_value(ptr undef, !174, !DIExpression(), !186)
    #dbg_value(i16 %41, !183, !DIExpression(), !186)
    #dbg_value(i16 %42, !184, !DIExpression(), !186)
  %43 = tail call noundef i16 @llvm.smax.i16(i16 %41, i16 %42), !dbg !213
  store i16 %43, ptr %17, align 2, !dbg !214, !tbaa !204
  br label %44, !dbg !215

44:                                               ; preds = %37, %35
    #dbg_value(i32 2, !50, !DIExpression(), !208)
  tail call void @llvm.nvvm.barrier.cta.sync.aligned.all(i32 0), !dbg !209
  %45 = icmp samesign ult i32 %7, 2, !dbg !210
  br i1 %45, label %46, label %53, !dbg !210

46:                                               ; preds = %44
  %47 = zext nneg i32 %7 to i64
  %48 = getelementptr inbounds nuw i16, ptr addrspacecast (ptr addrspace(3) @_ZZ4foldIs7LargestLj32EEvPKT_PS1_jE5cells to ptr), i64 %47
  %49 = getelementptr inbounds nuw i8, ptr %48, i64 4
  %50 = load i16, ptr %17, align 2, !dbg !211, !tbaa !204
  %51 = load i16, ptr %49, align 2, !dbg !212, !tbaa !204
    #dbg_value(ptr undef, !174, !DIExpression(), !186)
    #dbg_value(i16 %50, !183, !DIExpression(), !186)
    #dbg_value(i16 %51, !184, !DIExpression(), !186)
  %52 = tail call noundef i16 @llvm.smax.i16(i16 %50, i16 %51), !dbg !213
  store i16 %52, ptr %17, align 2, !dbg !214, !tbaa !204
  br label %53, !dbg !215

53:                                               ; preds = %46, %44
    #dbg_value(i32 1, !50, !DIExpression(), !208)
  tail call void @llvm.nvvm.barrier.cta.sync.aligned.all(i32 0), !dbg !209
  %54 = icmp eq i32 %7, 0, !dbg !210
  br i1 %54, label %55, label %63, !dbg !210

55:                                               ; preds = %53
  %56 = load i16, ptr %17, align 2, !dbg !211, !tbaa !204
  %57 = load i16, ptr getelementptr inbounds nuw (i8, ptr addrspacecast (ptr addrspace(3) @_ZZ4foldIs7LargestLj32EEvPKT_PS1_jE5cells to ptr), i64 2), align 2, !dbg !212, !tbaa !204
    #dbg_value(ptr undef, !174, !DIExpression(), !186)
    #dbg_value(i16 %56, !183, !DIExpression(), !186)
    #dbg_value(i16 %57, !184, !DIExpression(), !186)
  %58 = tail call noundef i16 @llvm.smax.i16(i16 %56, i16 %57), !dbg !213
  store i16 %58, ptr %17, align 2, !dbg !214, !tbaa !204
    #dbg_value(i32 0, !50, !DIExpression(), !208)
  %59 = zext nneg i32 %4 to i64
  %60 = getelementptr inbounds nuw i16, ptr %1, i64 %59
  %61 = load i16, ptr addrspacecast (ptr addrspace(3) @_ZZ4foldIs7LargestLj32EEvPKT_PS1_jE5cells to ptr), align 2, !dbg !216, !tbaa !204
  store i16 %61, ptr %60, align 2, !dbg !219, !tbaa !204
  tail call void @llvm.nvvm.membar.gl(), !dbg !220
  %62 = atomicrmw uinc_wrap ptr addrspacecast (ptr addrspace(1) @blocks_done to ptr), i32 1023 seq_cst, align 4, !dbg !221
  br label %63, !dbg !222

63:                                               ; preds = %53, %55
  ret void, !dbg !223
}

; Function Attrs: convergent mustprogress noinline norecurse nounwind
define dso_local ptx_kernel void @smooth(ptr noundef captures(none) %0) local_unnamed_addr #5 !dbg !224 {
    #dbg_value(ptr %0, !228, !DIExpression(), !232)
  %2 = tail call noundef range(i32 0, 2147483647) i32 @llvm.nvvm.read.ptx.sreg.ctaid.x(), !dbg !233
  %3 = tail call noundef range(i32 1, 1025) i32 @llvm.nvvm.read.ptx.sreg.ntid.x(), !dbg !236
  %4 = mul i32 %2, %3, !dbg !238
  %5 = tail call noundef range(i32 0, 1024) i32 @llvm.nvvm.read.ptx.sreg.tid.x(), !dbg !239
  %6 = add i32 %4, %5, !dbg !241
  %7 = zext i32 %6 to i64, !dbg !242
  %8 = getelementptr inbounds nuw float, ptr %0, i64 %7, !dbg !242
  %9 = load float, ptr %8, align 4, !dbg !242, !tbaa !115
  %10 = zext nneg i32 %5 to i64, !dbg !243
  %11 = getelementptr inbounds nuw float, ptr addrspacecast (ptr addrspace(3) @window to ptr), i64 %10, !dbg !243
  store float %9, ptr %11, align 4, !dbg !244, !tbaa !115
  %12 = fcmp contract une float %9, 0.000000e+00, !dbg !245
  %13 = tail call i1 @llvm.nvvm.barrier.cta.red.or.aligned.all(i32 0, i1 %12), !dbg !247
  br i1 %13, label %14, label %44, !dbg !248

14:                                               ; preds = %1
    #dbg_value(i32 0, !230, !DIExpression(), !249)
    #dbg_value(float 0.000000e+00, !229, !DIExpression(), !232)
  %15 = load float, ptr addrspacecast (ptr addrspace(4) @taps to ptr), align 4, !dbg !250, !tbaa !115
  %16 = trunc nuw nsw i32 %5 to i16, !dbg !252
  %17 = trunc nuw nsw i32 %3 to i16, !dbg !252
  %18 = urem i16 %16, %17, !dbg !252
  %19 = zext nneg i16 %18 to i64, !dbg !253
  %20 = getelementptr inbounds nuw float, ptr addrspacecast (ptr addrspace(3) @window to ptr), i64 %19, !dbg !253
  %21 = load float, ptr %20, align 4, !dbg !253, !tbaa !115
  %22 = fmul contract float %15, %21, !dbg !254
  %23 = fadd contract float %22, 0.000000e+00, !dbg !255
    #dbg_value(float %23, !229, !DIExpression(), !232)
    #dbg_value(i32 1, !230, !DIExpression(), !249)
  %24 = load float, ptr getelementptr inbounds nuw (i8, ptr addrspacecast (ptr addrspace(4) @taps to ptr), i64 4), align 4, !dbg !250, !tbaa !115
  %25 = trunc nuw nsw i32 %5 to i16, !dbg !252
  %26 = add nuw nsw i16 %25, 1, !dbg !252
  %27 = trunc nuw nsw i32 %3 to i16, !dbg !252
  %28 = urem i16 %26, %27, !dbg !252
  %29 = zext nneg i16 %28 to i64, !dbg !253
  %30 = getelementptr inbounds nuw float, ptr addrspacecast (ptr addrspace(3) @window to ptr), i64 %29, !dbg !253
  %31 = load float, ptr %30, align 4, !dbg !253, !tbaa !115
  %32 = fmul contract float %24, %31, !dbg !254
  %33 = fadd contract float %23, %32, !dbg !255
    #dbg_value(float %33, !229, !DIExpression(), !232)
    #dbg_value(i32 2, !230, !DIExpression(), !249)
  %34 = load float, ptr getelementptr inbounds nuw (i8, ptr addrspacecast (ptr addrspace(4) @taps to ptr), i64 8), align 4, !dbg !250, !tbaa !115
  %35 = trunc nuw nsw i32 %5 to i16, !dbg !252
  %36 = add nuw nsw i16 %35, 2, !dbg !252
  %37 = trunc nuw nsw i32 %3 to i16, !dbg !252
  %38 = urem i16 %36, %37, !dbg !252
  %39 = zext nneg i16 %38 to i64, !dbg !253
  %40 = getelementptr inbounds nuw float, ptr addrspacecast (ptr addrspace(3) @window to ptr), i64 %39, !dbg !253
  %41 = load float, ptr %40, align 4, !dbg !253, !tbaa !115
  %42 = fmul contract float %34, %41, !dbg !254
  %43 = fadd contract float %33, %42, !dbg !255
    #dbg_value(float %43, !229, !DIExpression(), !232)
    #dbg_value(i32 3, !230, !DIExpression(), !249)
  store float %43, ptr %8, align 4, !dbg !256, !tbaa !115
  br label %44, !dbg !257

44:                                               ; preds = %1, %14
  ret void, !dbg !257
}

; Function Attrs: convergent nocallback nounwind
declare i1 @llvm.nvvm.barrier.cta.red.or.aligned.all(i32, i1) #2

; Function Attrs: convergent mustprogress noinline norecurse nounwind
define dso_local ptx_kernel void @keep_positive(ptr noundef readonly captures(none) %0, ptr noundef writeonly captures(none) %1, ptr noundef captures(none) %2, ptr noundef captures(none) %3) local_unnamed_addr #5 !dbg !258 {
    #dbg_value(ptr %0, !266, !DIExpression(), !277)
    #dbg_value(ptr %1, !267, !DIExpression(), !277)
    #dbg_value(ptr %2, !268, !DIExpression(), !277)
    #dbg_value(ptr %3, !269, !DIExpression(), !277)
  %5 = tail call noundef range(i32 0, 2147483647) i32 @llvm.nvvm.read.ptx.sreg.ctaid.x(), !dbg !278
  %6 = tail call noundef range(i32 1, 1025) i32 @llvm.nvvm.read.ptx.sreg.ntid.x(), !dbg !281
  %7 = mul i32 %5, %6, !dbg !283
  %8 = tail call noundef range(i32 0, 1024) i32 @llvm.nvvm.read.ptx.sreg.tid.x(), !dbg !284
  %9 = add i32 %7, %8, !dbg !286
  %10 = zext i32 %9 to i64, !dbg !287
  %11 = getelementptr inbounds nuw i32, ptr %0, i64 %10, !dbg !287
  %12 = load i32, ptr %11, align 4, !dbg !287, !tbaa !74
    #dbg_value(i32 %12, !270, !DIExpression(), !277)
  %13 = icmp sgt i32 %12, 0, !dbg !288
  %14 = tail call i32 @llvm.nvvm.vote.ballot.sync(i32 -1, i1 %13), !dbg !289
    #dbg_value(i32 %14, !271, !DIExpression(), !277)
  %15 = tail call i32 @llvm.nvvm.read.ptx.sreg.laneid(), !dbg !290
    #dbg_value(i32 %15, !272, !DIExpression(), !277)
  %16 = icmp eq i32 %15, 0, !dbg !291
  br i1 %16, label %17, label %20, !dbg !292

17:                                               ; preds = %4
  %18 = tail call range(i32 0, 33) i32 @llvm.ctpop.i32(i32 %14)
  %19 = atomicrmw add ptr %2, i32 %18 seq_cst, align 4, !dbg !293
  br label %20, !dbg !292

20:                                               ; preds = %4, %17
  %21 = phi i32 [ %19, %17 ], [ 0, %4 ], !dbg !292
    #dbg_value(i32 %21, !273, !DIExpression(), !277)
  %22 = tail call i32 @llvm.nvvm.shfl.sync.idx.i32(i32 -1, i32 %21, i32 0, i32 31), !dbg !294
    #dbg_value(i32 %22, !273, !DIExpression(), !277)
  br i1 %13, label %23, label %30, !dbg !295

23:                                               ; preds = %20
  %24 = tail call i32 @llvm.nvvm.read.ptx.sreg.lanemask.lt()
  %25 = and i32 %14, %24
  %26 = tail call range(i32 0, 33) i32 @llvm.ctpop.i32(i32 %25)
  %27 = add nsw i32 %22, %26
  %28 = sext i32 %27 to i64
  %29 = getelementptr inbounds i32, ptr %1, i64 %28
  store i32 %12, ptr %29, align 4, !dbg !297, !tbaa !74
  br label %30, !dbg !298

30:                                               ; preds = %23, %20
  tail call void @llvm.nvvm.bar.warp.sync(i32 -1), !dbg !299
  %31 = sitofp i32 %12 to float, !dbg !300
    #dbg_value(float %31, !274, !DIExpression(), !277)
    #dbg_value(i32 16, !275, !DIExpression(), !301)
    #dbg_value(i32 16, !275, !DIExpression(), !301)
    #dbg_value(float %31, !274, !DIExpression(), !277)
  %32 = tail call contract float @llvm.nvvm.shfl.sync.bfly.f32(i32 -1, float %31, i32 16, i32 31), !dbg !302
  %33 = fadd contract float %32, %31, !dbg !304
    #dbg_value(float %33, !274, !DIExpression(), !277)
    #dbg_value(i32 8, !275, !DIExpression(), !301)
  %34 = tail call contract float @llvm.nvvm.shfl.sync.bfly.f32(i32 -1, float %33, i32 8, i32 31), !dbg !302
  %35 = fadd contract float %33, %34, !dbg !304
    #dbg_value(float %35, !274, !DIExpression(), !277)
    #dbg_value(i32 4, !275, !DIExpression(), !301)
  %36 = tail call contract float @llvm.nvvm.shfl.sync.bfly.f32(i32 -1, float %35, i32 4, i32 31), !dbg !302
  %37 = fadd contract float %35, %36, !dbg !304
    #dbg_value(float %37, !274, !DIExpression(), !277)
    #dbg_value(i32 2, !275, !DIExpression(), !301)
  %38 = tail call contract float @llvm.nvvm.shfl.sync.bfly.f32(i32 -1, float %37, i32 2, i32 31), !dbg !302
  %39 = fadd contract float %37, %38, !dbg !304
    #dbg_value(float %39, !274, !DIExpression(), !277)
    #dbg_value(i32 1, !275, !DIExpression(), !301)
  %40 = tail call contract float @llvm.nvvm.shfl.sync.bfly.f32(i32 -1, float %39, i32 1, i32 31), !dbg !302
    #dbg_value(float poison, !274, !DIExpression(), !277)
    #dbg_value(i32 0, !275, !DIExpression(), !301)
  %41 = icmp slt i32 %12, 0, !dbg !305
  %42 = tail call i1 @llvm.nvvm.vote.any.sync(i32 -1, i1 %41), !dbg !307
  %43 = and i1 %16, %42, !dbg !308
  br i1 %43, label %44, label %47, !dbg !308

44:                                               ; preds = %30
  %45 = fadd contract float %39, %40, !dbg !304
    #dbg_value(float %45, !274, !DIExpression(), !277)
  %46 = atomicrmw fadd ptr %3, float %45 seq_cst, align 4, !dbg !309
  br label %47, !dbg !309

47:                                               ; preds = %44, %30
  %48 = tail call i32 @llvm.nvvm.redux.sync.max(i32 %12, i32 -1), !dbg !310
  %49 = tail call i32 @llvm.nvvm.match.any.sync.i32(i32 -1, i32 %12), !dbg !311
  %50 = add i32 %49, %48, !dbg !312
  %51 = getelementptr inbounds nuw i8, ptr %2, i64 4, !dbg !313
  store i32 %50, ptr %51, align 4, !dbg !314, !tbaa !74
  ret void, !dbg !315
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
define dso_local ptx_kernel void @tally(ptr noundef captures(none) %0, ptr noundef captures(none) %1, ptr noundef captures(none) %2, ptr noundef captures(none) %3, ptr noundef %4) local_unnamed_addr #9 !dbg !316 {
    #dbg_value(ptr %0, !329, !DIExpression(), !335)
    #dbg_value(ptr %1, !330, !DIExpression(), !335)
    #dbg_value(ptr %2, !331, !DIExpression(), !335)
    #dbg_value(ptr %3, !332, !DIExpression(), !335)
    #dbg_value(ptr %4, !333, !DIExpression(), !335)
    #dbg_value(i32 0, !334, !DIExpression(), !335)
  br label %6, !dbg !336

6:                                                ; preds = %6, %5
    #dbg_value(i32 0, !334, !DIExpression(), !335)
  %7 = cmpxchg weak ptr %0, i32 0, i32 1 acquire monotonic, align 4, !dbg !337
  %8 = extractvalue { i32, i1 } %7, 1, !dbg !337
  br i1 %8, label %9, label %6, !dbg !336, !llvm.loop !338

9:                                                ; preds = %6
  %10 = load atomic i64, ptr %1 acquire, align 8, !dbg !340
  %11 = trunc i64 %10 to i32, !dbg !340
  store volatile i32 %11, ptr %4, align 4, !dbg !341, !tbaa !74
  store atomic i32 0, ptr %0 release, align 4, !dbg !342
  %12 = tail call i64 @llvm.nvvm.read.ptx.sreg.clock64(), !dbg !343
  %13 = atomicrmw umax ptr %1, i64 %12 monotonic, align 8, !dbg !344
  %14 = atomicrmw fadd ptr %2, double 5.000000e-01 monotonic, align 8, !dbg !345
  %15 = tail call noundef range(i32 0, 1024) i32 @llvm.nvvm.read.ptx.sreg.tid.x(), !dbg !346
  %16 = and i32 %15, 15, !dbg !348
  %17 = shl nuw nsw i32 1, %16, !dbg !349
  %18 = trunc nuw i32 %17 to i16, !dbg !350
  %19 = atomicrmw or ptr %3, i16 %18 seq_cst, align 2, !dbg !351
  fence seq_cst, !dbg !352
  ret void, !dbg !353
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

!llvm.dbg.cu = !{!2}
!llvm.module.flags = !{!67, !68, !69, !70, !71, !72}
!llvm.ident = !{!73}
!llvm.errno.tbaa = !{!74}

!0 = !DIGlobalVariableExpression(var: !1, expr: !DIExpression(DW_OP_constu, 4, DW_OP_swap, DW_OP_xderef))
!1 = distinct !DIGlobalVariable(name: "taps", scope: !2, file: !3, line: 4, type: !63, isLocal: false, isDefinition: true)
!2 = distinct !DICompileUnit(language: DW_LANG_C_plus_plus_14, file: !3, producer: "Debian clang version 22.1.8 (1~deb12u1)", isOptimized: true, runtimeVersion: 0, emissionKind: FullDebug, retainedTypes: !4, globals: !10, splitDebugInlining: false, nameTableKind: None)
!3 = !DIFile(filename: "src/reduce.cu", directory: ".")
!4 = !{!5, !6, !7}
!5 = !DIBasicType(name: "double", size: 64, encoding: DW_ATE_float)
!6 = !DIBasicType(name: "short", size: 16, encoding: DW_ATE_signed)
!7 = !DIDerivedType(tag: DW_TAG_typedef, name: "u16", file: !8, line: 14, baseType: !9)
!8 = !DIFile(filename: "src/prelude.h", directory: ".")
!9 = !DIBasicType(name: "unsigned short", size: 16, encoding: DW_ATE_unsigned)
!10 = !{!0, !11, !15, !38, !60}
!11 = !DIGlobalVariableExpression(var: !12, expr: !DIExpression())
!12 = distinct !DIGlobalVariable(name: "blocks_done", scope: !2, file: !3, line: 5, type: !13, isLocal: false, isDefinition: true)
!13 = !DIDerivedType(tag: DW_TAG_typedef, name: "u32", file: !8, line: 15, baseType: !14)
!14 = !DIBasicType(name: "unsigned int", size: 32, encoding: DW_ATE_unsigned)
!15 = !DIGlobalVariableExpression(var: !16, expr: !DIExpression(DW_OP_constu, 8, DW_OP_swap, DW_OP_xderef))
!16 = distinct !DIGlobalVariable(name: "cells", scope: !17, file: !3, line: 21, type: !35, isLocal: false, isDefinition: true)
!17 = distinct !DISubprogram(name: "fold<double, Sum, 64U>", linkageName: "_Z4foldId3SumLj64EEvPKT_PS1_j", scope: !3, file: !3, line: 20, type: !18, scopeLine: 20, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !2, templateParams: !29, retainedNodes: !23)
!18 = !DISubroutineType(types: !19)
!19 = !{null, !20, !22, !13}
!20 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !21, size: 64)
!21 = !DIDerivedType(tag: DW_TAG_const_type, baseType: !5)
!22 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !5, size: 64)
!23 = !{!24, !25, !26, !27}
!24 = !DILocalVariable(name: "in", arg: 1, scope: !17, file: !3, line: 20, type: !20)
!25 = !DILocalVariable(name: "out", arg: 2, scope: !17, file: !3, line: 20, type: !22)
!26 = !DILocalVariable(name: "n", arg: 3, scope: !17, file: !3, line: 20, type: !13)
!27 = !DILocalVariable(name: "live", scope: !28, file: !3, line: 23, type: !13)
!28 = distinct !DILexicalBlock(scope: !17, file: !3, line: 23, column: 3)
!29 = !{!30, !31, !34}
!30 = !DITemplateTypeParameter(name: "T", type: !5)
!31 = !DITemplateTypeParameter(name: "Op", type: !32)
!32 = distinct !DICompositeType(tag: DW_TAG_structure_type, name: "Sum", file: !3, line: 12, size: 8, flags: DIFlagTypePassByValue, elements: !33, identifier: "_ZTS3Sum")
!33 = !{}
!34 = !DITemplateValueParameter(name: "Size", type: !14, value: i32 64)
!35 = !DICompositeType(tag: DW_TAG_array_type, baseType: !5, size: 4096, elements: !36)
!36 = !{!37}
!37 = !DISubrange(count: 64)
!38 = !DIGlobalVariableExpression(var: !39, expr: !DIExpression(DW_OP_constu, 8, DW_OP_swap, DW_OP_xderef))
!39 = distinct !DIGlobalVariable(name: "cells", scope: !40, file: !3, line: 21, type: !57, isLocal: false, isDefinition: true)
!40 = distinct !DISubprogram(name: "fold<short, Largest, 32U>", linkageName: "_Z4foldIs7LargestLj32EEvPKT_PS1_j", scope: !3, file: !3, line: 20, type: !41, scopeLine: 20, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !2, templateParams: !52, retainedNodes: !46)
!41 = !DISubroutineType(types: !42)
!42 = !{null, !43, !45, !13}
!43 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !44, size: 64)
!44 = !DIDerivedType(tag: DW_TAG_const_type, baseType: !6)
!45 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !6, size: 64)
!46 = !{!47, !48, !49, !50}
!47 = !DILocalVariable(name: "in", arg: 1, scope: !40, file: !3, line: 20, type: !43)
!48 = !DILocalVariable(name: "out", arg: 2, scope: !40, file: !3, line: 20, type: !45)
!49 = !DILocalVariable(name: "n", arg: 3, scope: !40, file: !3, line: 20, type: !13)
!50 = !DILocalVariable(name: "live", scope: !51, file: !3, line: 23, type: !13)
!51 = distinct !DILexicalBlock(scope: !40, file: !3, line: 23, column: 3)
!52 = !{!53, !54, !56}
!53 = !DITemplateTypeParameter(name: "T", type: !6)
!54 = !DITemplateTypeParameter(name: "Op", type: !55)
!55 = distinct !DICompositeType(tag: DW_TAG_structure_type, name: "Largest", file: !3, line: 15, size: 8, flags: DIFlagTypePassByValue, elements: !33, identifier: "_ZTS7Largest")
!56 = !DITemplateValueParameter(name: "Size", type: !14, value: i32 32)
!57 = !DICompositeType(tag: DW_TAG_array_type, baseType: !6, size: 512, elements: !58)
!58 = !{!59}
!59 = !DISubrange(count: 32)
!60 = !DIGlobalVariableExpression(var: !61, expr: !DIExpression(DW_OP_constu, 4294967295, DW_OP_stack_value))
!61 = distinct !DIGlobalVariable(name: "ALL_LANES", scope: !2, file: !8, line: 18, type: !62, isLocal: true, isDefinition: true)
!62 = !DIDerivedType(tag: DW_TAG_const_type, baseType: !13)
!63 = !DICompositeType(tag: DW_TAG_array_type, baseType: !64, size: 96, elements: !65)
!64 = !DIBasicType(name: "float", size: 32, encoding: DW_ATE_float)
!65 = !{!66}
!66 = !DISubrange(count: 3)
!67 = !{i32 7, !"Dwarf Version", i32 2}
!68 = !{i32 2, !"Debug Info Version", i32 3}
!69 = !{i32 1, !"wchar_size", i32 4}
!70 = !{i32 4, !"nvvm-reflect-ftz", i32 0}
!71 = !{i32 7, !"frame-pointer", i32 2}
!72 = !{i32 7, !"debug-info-assignment-tracking", i1 true}
!73 = !{!"Debian clang version 22.1.8 (1~deb12u1)"}
!74 = !{!75, !75, i64 0}
!75 = !{!"int", !76, i64 0}
!76 = !{!"omnipotent char", !77, i64 0}
!77 = !{!"Simple C++ TBAA"}
!78 = distinct !DISubprogram(name: "saxpy", scope: !3, file: !3, line: 8, type: !79, scopeLine: 8, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !2, retainedNodes: !86)
!79 = !DISubroutineType(types: !80)
!80 = !{null, !13, !64, !81, !84}
!81 = !DIDerivedType(tag: DW_TAG_restrict_type, baseType: !82)
!82 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !83, size: 64)
!83 = !DIDerivedType(tag: DW_TAG_const_type, baseType: !64)
!84 = !DIDerivedType(tag: DW_TAG_restrict_type, baseType: !85)
!85 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !64, size: 64)
!86 = !{!87, !88, !89, !90, !91}
!87 = !DILocalVariable(name: "n", arg: 1, scope: !78, file: !3, line: 8, type: !13)
!88 = !DILocalVariable(name: "a", arg: 2, scope: !78, file: !3, line: 8, type: !64)
!89 = !DILocalVariable(name: "x", arg: 3, scope: !78, file: !3, line: 8, type: !81)
!90 = !DILocalVariable(name: "y", arg: 4, scope: !78, file: !3, line: 8, type: !84)
!91 = !DILocalVariable(name: "i", scope: !92, file: !3, line: 9, type: !13)
!92 = distinct !DILexicalBlock(scope: !78, file: !3, line: 9, column: 3)
!93 = !DILocation(line: 0, scope: !78)
!94 = !DILocation(line: 21, column: 29, scope: !95, inlinedAt: !98)
!95 = distinct !DISubprogram(name: "block", linkageName: "_ZL5blockv", scope: !8, file: !8, line: 21, type: !96, scopeLine: 21, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition | DISPFlagOptimized, unit: !2)
!96 = !DISubroutineType(types: !97)
!97 = !{!13}
!98 = distinct !DILocation(line: 23, column: 37, scope: !99, inlinedAt: !100)
!99 = distinct !DISubprogram(name: "global_thread", linkageName: "_ZL13global_threadv", scope: !8, file: !8, line: 23, type: !96, scopeLine: 23, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition | DISPFlagOptimized, unit: !2)
!100 = distinct !DILocation(line: 9, column: 16, scope: !92)
!101 = !DILocation(line: 22, column: 34, scope: !102, inlinedAt: !103)
!102 = distinct !DISubprogram(name: "block_size", linkageName: "_ZL10block_sizev", scope: !8, file: !8, line: 22, type: !96, scopeLine: 22, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition | DISPFlagOptimized, unit: !2)
!103 = distinct !DILocation(line: 23, column: 47, scope: !99, inlinedAt: !100)
!104 = !DILocation(line: 23, column: 45, scope: !99, inlinedAt: !100)
!105 = !DILocation(line: 20, column: 30, scope: !106, inlinedAt: !107)
!106 = distinct !DISubprogram(name: "thread", linkageName: "_ZL6threadv", scope: !8, file: !8, line: 20, type: !96, scopeLine: 20, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition | DISPFlagOptimized, unit: !2)
!107 = distinct !DILocation(line: 23, column: 62, scope: !99, inlinedAt: !100)
!108 = !DILocation(line: 23, column: 60, scope: !99, inlinedAt: !100)
!109 = !DILocation(line: 0, scope: !92)
!110 = !DILocation(line: 9, column: 35, scope: !111)
!111 = distinct !DILexicalBlock(scope: !92, file: !3, line: 9, column: 3)
!112 = !DILocation(line: 9, column: 3, scope: !92)
!113 = !DILocation(line: 10, column: 1, scope: !78)
!114 = !DILocation(line: 9, column: 70, scope: !111)
!115 = !{!116, !116, i64 0}
!116 = !{!"float", !76, i64 0}
!117 = !DILocation(line: 9, column: 68, scope: !111)
!118 = !DILocation(line: 9, column: 58, scope: !111)
!119 = !DILocation(line: 9, column: 63, scope: !111)
!120 = !DILocation(line: 9, column: 42, scope: !111)
!121 = distinct !{!121, !112, !122, !123}
!122 = !DILocation(line: 9, column: 73, scope: !92)
!123 = !{!"llvm.loop.mustprogress"}
!124 = !DILocalVariable(name: "this", arg: 1, scope: !125, type: !135, flags: DIFlagArtificial | DIFlagObjectPointer)
!125 = distinct !DISubprogram(name: "operator()<double>", linkageName: "_ZNK3SumclIdEET_S1_S1_", scope: !32, file: !3, line: 13, type: !126, scopeLine: 13, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !2, templateParams: !131, declaration: !130, retainedNodes: !132)
!126 = !DISubroutineType(types: !127)
!127 = !{!5, !128, !5, !5}
!128 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !129, size: 64, flags: DIFlagArtificial | DIFlagObjectPointer)
!129 = !DIDerivedType(tag: DW_TAG_const_type, baseType: !32)
!130 = !DISubprogram(name: "operator()<double>", linkageName: "_ZNK3SumclIdEET_S1_S1_", scope: !32, file: !3, line: 13, type: !126, scopeLine: 13, flags: DIFlagPrototyped, spFlags: DISPFlagOptimized, templateParams: !131)
!131 = !{!30}
!132 = !{!124, !133, !134}
!133 = !DILocalVariable(name: "a", arg: 2, scope: !125, file: !3, line: 13, type: !5)
!134 = !DILocalVariable(name: "b", arg: 3, scope: !125, file: !3, line: 13, type: !5)
!135 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !129, size: 64)
!136 = !DILocation(line: 0, scope: !125, inlinedAt: !137)
!137 = distinct !DILocation(line: 25, column: 44, scope: !138)
!138 = distinct !DILexicalBlock(scope: !139, file: !3, line: 25, column: 9)
!139 = distinct !DILexicalBlock(scope: !140, file: !3, line: 23, column: 46)
!140 = distinct !DILexicalBlock(scope: !28, file: !3, line: 23, column: 3)
!141 = !DILocation(line: 0, scope: !17)
!142 = !DILocation(line: 21, column: 29, scope: !95, inlinedAt: !143)
!143 = distinct !DILocation(line: 23, column: 37, scope: !99, inlinedAt: !144)
!144 = distinct !DILocation(line: 22, column: 21, scope: !17)
!145 = !DILocation(line: 22, column: 34, scope: !102, inlinedAt: !146)
!146 = distinct !DILocation(line: 23, column: 47, scope: !99, inlinedAt: !144)
!147 = !DILocation(line: 23, column: 45, scope: !99, inlinedAt: !144)
!148 = !DILocation(line: 20, column: 30, scope: !106, inlinedAt: !149)
!149 = distinct !DILocation(line: 23, column: 62, scope: !99, inlinedAt: !144)
!150 = !DILocation(line: 23, column: 60, scope: !99, inlinedAt: !144)
!151 = !DILocation(line: 22, column: 37, scope: !17)
!152 = !DILocation(line: 22, column: 21, scope: !17)
!153 = !DILocation(line: 22, column: 43, scope: !17)
!154 = !{!155, !155, i64 0}
!155 = !{!"double", !76, i64 0}
!156 = !DILocation(line: 22, column: 3, scope: !17)
!157 = !DILocation(line: 22, column: 19, scope: !17)
!158 = !DILocation(line: 0, scope: !28)
!159 = !DILocation(line: 24, column: 5, scope: !139)
!160 = !DILocation(line: 25, column: 18, scope: !138)
!161 = !DILocation(line: 25, column: 49, scope: !138)
!162 = !DILocation(line: 25, column: 66, scope: !138)
!163 = !DILocation(line: 13, column: 73, scope: !125, inlinedAt: !137)
!164 = !DILocation(line: 25, column: 42, scope: !138)
!165 = !DILocation(line: 25, column: 26, scope: !138)
!166 = !DILocation(line: 28, column: 20, scope: !167)
!167 = distinct !DILexicalBlock(scope: !168, file: !3, line: 27, column: 22)
!168 = distinct !DILexicalBlock(scope: !17, file: !3, line: 27, column: 7)
!169 = !DILocation(line: 28, column: 18, scope: !167)
!170 = !DILocation(line: 29, column: 5, scope: !167)
!171 = !DILocation(line: 30, column: 5, scope: !167)
!172 = !DILocation(line: 31, column: 3, scope: !167)
!173 = !DILocation(line: 32, column: 1, scope: !17)
!174 = !DILocalVariable(name: "this", arg: 1, scope: !175, type: !185, flags: DIFlagArtificial | DIFlagObjectPointer)
!175 = distinct !DISubprogram(name: "operator()<short>", linkageName: "_ZNK7LargestclIsEET_S1_S1_", scope: !55, file: !3, line: 16, type: !176, scopeLine: 16, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !2, templateParams: !181, declaration: !180, retainedNodes: !182)
!176 = !DISubroutineType(types: !177)
!177 = !{!6, !178, !6, !6}
!178 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !179, size: 64, flags: DIFlagArtificial | DIFlagObjectPointer)
!179 = !DIDerivedType(tag: DW_TAG_const_type, baseType: !55)
!180 = !DISubprogram(name: "operator()<short>", linkageName: "_ZNK7LargestclIsEET_S1_S1_", scope: !55, file: !3, line: 16, type: !176, scopeLine: 16, flags: DIFlagPrototyped, spFlags: DISPFlagOptimized, templateParams: !181)
!181 = !{!53}
!182 = !{!174, !183, !184}
!183 = !DILocalVariable(name: "a", arg: 2, scope: !175, file: !3, line: 16, type: !6)
!184 = !DILocalVariable(name: "b", arg: 3, scope: !175, file: !3, line: 16, type: !6)
!185 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !179, size: 64)
!186 = !DILocation(line: 0, scope: !175, inlinedAt: !187)
!187 = distinct !DILocation(line: 25, column: 44, scope: !188)
!188 = distinct !DILexicalBlock(scope: !189, file: !3, line: 25, column: 9)
!189 = distinct !DILexicalBlock(scope: !190, file: !3, line: 23, column: 46)
!190 = distinct !DILexicalBlock(scope: !51, file: !3, line: 23, column: 3)
!191 = !DILocation(line: 0, scope: !40)
!192 = !DILocation(line: 21, column: 29, scope: !95, inlinedAt: !193)
!193 = distinct !DILocation(line: 23, column: 37, scope: !99, inlinedAt: !194)
!194 = distinct !DILocation(line: 22, column: 21, scope: !40)
!195 = !DILocation(line: 22, column: 34, scope: !102, inlinedAt: !196)
!196 = distinct !DILocation(line: 23, column: 47, scope: !99, inlinedAt: !194)
!197 = !DILocation(line: 23, column: 45, scope: !99, inlinedAt: !194)
!198 = !DILocation(line: 20, column: 30, scope: !106, inlinedAt: !199)
!199 = distinct !DILocation(line: 23, column: 62, scope: !99, inlinedAt: !194)
!200 = !DILocation(line: 23, column: 60, scope: !99, inlinedAt: !194)
!201 = !DILocation(line: 22, column: 37, scope: !40)
!202 = !DILocation(line: 22, column: 21, scope: !40)
!203 = !DILocation(line: 22, column: 43, scope: !40)
!204 = !{!205, !205, i64 0}
!205 = !{!"short", !76, i64 0}
!206 = !DILocation(line: 22, column: 3, scope: !40)
!207 = !DILocation(line: 22, column: 19, scope: !40)
!208 = !DILocation(line: 0, scope: !51)
!209 = !DILocation(line: 24, column: 5, scope: !189)
!210 = !DILocation(line: 25, column: 18, scope: !188)
!211 = !DILocation(line: 25, column: 49, scope: !188)
!212 = !DILocation(line: 25, column: 66, scope: !188)
!213 = !DILocation(line: 16, column: 71, scope: !175, inlinedAt: !187)
!214 = !DILocation(line: 25, column: 42, scope: !188)
!215 = !DILocation(line: 25, column: 26, scope: !188)
!216 = !DILocation(line: 28, column: 20, scope: !217)
!217 = distinct !DILexicalBlock(scope: !218, file: !3, line: 27, column: 22)
!218 = distinct !DILexicalBlock(scope: !40, file: !3, line: 27, column: 7)
!219 = !DILocation(line: 28, column: 18, scope: !217)
!220 = !DILocation(line: 29, column: 5, scope: !217)
!221 = !DILocation(line: 30, column: 5, scope: !217)
!222 = !DILocation(line: 31, column: 3, scope: !217)
!223 = !DILocation(line: 32, column: 1, scope: !40)
!224 = distinct !DISubprogram(name: "smooth", scope: !3, file: !3, line: 36, type: !225, scopeLine: 36, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !2, retainedNodes: !227)
!225 = !DISubroutineType(types: !226)
!226 = !{null, !85}
!227 = !{!228, !229, !230}
!228 = !DILocalVariable(name: "values", arg: 1, scope: !224, file: !3, line: 36, type: !85)
!229 = !DILocalVariable(name: "sum", scope: !224, file: !3, line: 39, type: !64)
!230 = !DILocalVariable(name: "k", scope: !231, file: !3, line: 40, type: !13)
!231 = distinct !DILexicalBlock(scope: !224, file: !3, line: 40, column: 3)
!232 = !DILocation(line: 0, scope: !224)
!233 = !DILocation(line: 21, column: 29, scope: !95, inlinedAt: !234)
!234 = distinct !DILocation(line: 23, column: 37, scope: !99, inlinedAt: !235)
!235 = distinct !DILocation(line: 37, column: 29, scope: !224)
!236 = !DILocation(line: 22, column: 34, scope: !102, inlinedAt: !237)
!237 = distinct !DILocation(line: 23, column: 47, scope: !99, inlinedAt: !235)
!238 = !DILocation(line: 23, column: 45, scope: !99, inlinedAt: !235)
!239 = !DILocation(line: 20, column: 30, scope: !106, inlinedAt: !240)
!240 = distinct !DILocation(line: 23, column: 62, scope: !99, inlinedAt: !235)
!241 = !DILocation(line: 23, column: 60, scope: !99, inlinedAt: !235)
!242 = !DILocation(line: 37, column: 22, scope: !224)
!243 = !DILocation(line: 37, column: 3, scope: !224)
!244 = !DILocation(line: 37, column: 20, scope: !224)
!245 = !DILocation(line: 38, column: 40, scope: !246)
!246 = distinct !DILexicalBlock(scope: !224, file: !3, line: 38, column: 7)
!247 = !DILocation(line: 38, column: 8, scope: !246)
!248 = !DILocation(line: 38, column: 7, scope: !246)
!249 = !DILocation(line: 0, scope: !231)
!250 = !DILocation(line: 40, column: 38, scope: !251)
!251 = distinct !DILexicalBlock(scope: !231, file: !3, line: 40, column: 3)
!252 = !DILocation(line: 40, column: 70, scope: !251)
!253 = !DILocation(line: 40, column: 48, scope: !251)
!254 = !DILocation(line: 40, column: 46, scope: !251)
!255 = !DILocation(line: 40, column: 35, scope: !251)
!256 = !DILocation(line: 41, column: 27, scope: !224)
!257 = !DILocation(line: 42, column: 1, scope: !224)
!258 = distinct !DISubprogram(name: "keep_positive", scope: !3, file: !3, line: 44, type: !259, scopeLine: 44, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !2, retainedNodes: !265)
!259 = !DISubroutineType(types: !260)
!260 = !{null, !261, !264, !264, !85}
!261 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !262, size: 64)
!262 = !DIDerivedType(tag: DW_TAG_const_type, baseType: !263)
!263 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!264 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !263, size: 64)
!265 = !{!266, !267, !268, !269, !270, !271, !272, !273, !274, !275}
!266 = !DILocalVariable(name: "in", arg: 1, scope: !258, file: !3, line: 44, type: !261)
!267 = !DILocalVariable(name: "out", arg: 2, scope: !258, file: !3, line: 44, type: !264)
!268 = !DILocalVariable(name: "count", arg: 3, scope: !258, file: !3, line: 44, type: !264)
!269 = !DILocalVariable(name: "total", arg: 4, scope: !258, file: !3, line: 44, type: !85)
!270 = !DILocalVariable(name: "value", scope: !258, file: !3, line: 45, type: !263)
!271 = !DILocalVariable(name: "kept", scope: !258, file: !3, line: 46, type: !13)
!272 = !DILocalVariable(name: "lane", scope: !258, file: !3, line: 47, type: !13)
!273 = !DILocalVariable(name: "base", scope: !258, file: !3, line: 48, type: !263)
!274 = !DILocalVariable(name: "sum", scope: !258, file: !3, line: 52, type: !64)
!275 = !DILocalVariable(name: "step", scope: !276, file: !3, line: 53, type: !263)
!276 = distinct !DILexicalBlock(scope: !258, file: !3, line: 53, column: 3)
!277 = !DILocation(line: 0, scope: !258)
!278 = !DILocation(line: 21, column: 29, scope: !95, inlinedAt: !279)
!279 = distinct !DILocation(line: 23, column: 37, scope: !99, inlinedAt: !280)
!280 = distinct !DILocation(line: 45, column: 18, scope: !258)
!281 = !DILocation(line: 22, column: 34, scope: !102, inlinedAt: !282)
!282 = distinct !DILocation(line: 23, column: 47, scope: !99, inlinedAt: !280)
!283 = !DILocation(line: 23, column: 45, scope: !99, inlinedAt: !280)
!284 = !DILocation(line: 20, column: 30, scope: !106, inlinedAt: !285)
!285 = distinct !DILocation(line: 23, column: 62, scope: !99, inlinedAt: !280)
!286 = !DILocation(line: 23, column: 60, scope: !99, inlinedAt: !280)
!287 = !DILocation(line: 45, column: 15, scope: !258)
!288 = !DILocation(line: 46, column: 55, scope: !258)
!289 = !DILocation(line: 46, column: 14, scope: !258)
!290 = !DILocation(line: 47, column: 14, scope: !258)
!291 = !DILocation(line: 48, column: 19, scope: !258)
!292 = !DILocation(line: 48, column: 14, scope: !258)
!293 = !DILocation(line: 48, column: 26, scope: !258)
!294 = !DILocation(line: 49, column: 10, scope: !258)
!295 = !DILocation(line: 50, column: 13, scope: !296)
!296 = distinct !DILexicalBlock(scope: !258, file: !3, line: 50, column: 7)
!297 = !DILocation(line: 50, column: 92, scope: !296)
!298 = !DILocation(line: 50, column: 18, scope: !296)
!299 = !DILocation(line: 51, column: 3, scope: !258)
!300 = !DILocation(line: 52, column: 15, scope: !258)
!301 = !DILocation(line: 0, scope: !276)
!302 = !DILocation(line: 53, column: 47, scope: !303)
!303 = distinct !DILexicalBlock(scope: !276, file: !3, line: 53, column: 3)
!304 = !DILocation(line: 53, column: 44, scope: !303)
!305 = !DILocation(line: 54, column: 45, scope: !306)
!306 = distinct !DILexicalBlock(scope: !258, file: !3, line: 54, column: 7)
!307 = !DILocation(line: 54, column: 7, scope: !306)
!308 = !DILocation(line: 54, column: 50, scope: !306)
!309 = !DILocation(line: 54, column: 64, scope: !306)
!310 = !DILocation(line: 55, column: 14, scope: !258)
!311 = !DILocation(line: 55, column: 56, scope: !258)
!312 = !DILocation(line: 55, column: 54, scope: !258)
!313 = !DILocation(line: 55, column: 3, scope: !258)
!314 = !DILocation(line: 55, column: 12, scope: !258)
!315 = !DILocation(line: 56, column: 1, scope: !258)
!316 = distinct !DISubprogram(name: "tally", scope: !3, file: !3, line: 58, type: !317, scopeLine: 58, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !2, retainedNodes: !328)
!317 = !DISubroutineType(types: !318)
!318 = !{null, !319, !321, !22, !325, !326}
!319 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !320, size: 64)
!320 = !DIDerivedType(tag: DW_TAG_atomic_type, baseType: !13)
!321 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !322, size: 64)
!322 = !DIDerivedType(tag: DW_TAG_atomic_type, baseType: !323)
!323 = !DIDerivedType(tag: DW_TAG_typedef, name: "u64", file: !8, line: 16, baseType: !324)
!324 = !DIBasicType(name: "unsigned long long", size: 64, encoding: DW_ATE_unsigned)
!325 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !7, size: 64)
!326 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !327, size: 64)
!327 = !DIDerivedType(tag: DW_TAG_volatile_type, baseType: !263)
!328 = !{!329, !330, !331, !332, !333, !334}
!329 = !DILocalVariable(name: "lock", arg: 1, scope: !316, file: !3, line: 58, type: !319)
!330 = !DILocalVariable(name: "stamp", arg: 2, scope: !316, file: !3, line: 58, type: !321)
!331 = !DILocalVariable(name: "sum", arg: 3, scope: !316, file: !3, line: 58, type: !22)
!332 = !DILocalVariable(name: "flags", arg: 4, scope: !316, file: !3, line: 58, type: !325)
!333 = !DILocalVariable(name: "seen", arg: 5, scope: !316, file: !3, line: 58, type: !326)
!334 = !DILocalVariable(name: "open", scope: !316, file: !3, line: 59, type: !13)
!335 = !DILocation(line: 0, scope: !316)
!336 = !DILocation(line: 60, column: 3, scope: !316)
!337 = !DILocation(line: 60, column: 11, scope: !316)
!338 = distinct !{!338, !336, !339, !123}
!339 = !DILocation(line: 60, column: 106, scope: !316)
!340 = !DILocation(line: 61, column: 11, scope: !316)
!341 = !DILocation(line: 61, column: 9, scope: !316)
!342 = !DILocation(line: 62, column: 3, scope: !316)
!343 = !DILocation(line: 63, column: 33, scope: !316)
!344 = !DILocation(line: 63, column: 3, scope: !316)
!345 = !DILocation(line: 64, column: 3, scope: !316)
!346 = !DILocation(line: 20, column: 30, scope: !106, inlinedAt: !347)
!347 = distinct !DILocation(line: 65, column: 37, scope: !316)
!348 = !DILocation(line: 65, column: 46, scope: !316)
!349 = !DILocation(line: 65, column: 34, scope: !316)
!350 = !DILocation(line: 65, column: 32, scope: !316)
!351 = !DILocation(line: 65, column: 3, scope: !316)
!352 = !DILocation(line: 66, column: 3, scope: !316)
!353 = !DILocation(line: 67, column: 1, scope: !316)
