; ModuleID = 'src/openmp.c'
source_filename = "src/openmp.c"
target datalayout = "e-p6:32:32-i64:64-i128:128-i256:256-v16:16-v32:32-n16:32:64"
target triple = "nvptx64-nvidia-cuda"

%struct.ident_t = type { i32, i32, i32, i32, ptr }
%struct.DynamicEnvironmentTy = type { i16 }
%struct.KernelEnvironmentTy = type { %struct.ConfigurationEnvironmentTy, ptr, ptr }
%struct.ConfigurationEnvironmentTy = type { i8, i8, i8, i32, i32, i32, i32, i32, i32 }
%struct._globalized_locals_ty = type { double }

@clipped = protected global i32 0, align 4
@0 = private unnamed_addr constant [23 x i8] c";unknown;unknown;0;0;;\00", align 1
@1 = private unnamed_addr constant %struct.ident_t { i32 0, i32 2, i32 0, i32 22, ptr @0 }, align 8
@__omp_offloading_fe00_5141b5_distance_l9_dynamic_environment = weak_odr protected global %struct.DynamicEnvironmentTy zeroinitializer
@__omp_offloading_fe00_5141b5_distance_l9_kernel_environment = weak_odr protected constant %struct.KernelEnvironmentTy { %struct.ConfigurationEnvironmentTy { i8 0, i8 0, i8 2, i32 1, i32 128, i32 0, i32 0, i32 8, i32 1024 }, ptr @1, ptr @__omp_offloading_fe00_5141b5_distance_l9_dynamic_environment }
@2 = private unnamed_addr constant %struct.ident_t { i32 0, i32 2050, i32 0, i32 22, ptr @0 }, align 8
@3 = private unnamed_addr constant %struct.ident_t { i32 0, i32 514, i32 0, i32 22, ptr @0 }, align 8
@__openmp_nvptx_data_transfer_temporary_storage = weak addrspace(3) global [32 x i32] undef
@4 = private unnamed_addr constant %struct.ident_t { i32 0, i32 66, i32 0, i32 22, ptr @0 }, align 8
@__omp_offloading_fe00_5141b5_clip_l15_dynamic_environment = weak_odr protected global %struct.DynamicEnvironmentTy zeroinitializer
@__omp_offloading_fe00_5141b5_clip_l15_kernel_environment = weak_odr protected constant %struct.KernelEnvironmentTy { %struct.ConfigurationEnvironmentTy { i8 0, i8 0, i8 3, i32 1, i32 128, i32 -1, i32 -1, i32 0, i32 0 }, ptr @1, ptr @__omp_offloading_fe00_5141b5_clip_l15_dynamic_environment }
@_shared = internal addrspace(3) global [4 x i8] poison, align 16
@_shared3 = internal addrspace(3) global [8 x i8] poison, align 16
@_shared4 = internal addrspace(3) global [4 x i8] poison, align 16

; Function Attrs: alwaysinline norecurse nounwind
define weak_odr protected ptx_kernel void @__omp_offloading_fe00_5141b5_distance_l9(ptr noalias noundef %0, i64 noundef %1, ptr noundef nonnull align 8 dereferenceable(8) %2, ptr noundef %3, ptr noundef %4) local_unnamed_addr #0 {
  %6 = alloca double, align 8
  %7 = alloca i32, align 4
  %8 = alloca i32, align 4
  %9 = alloca i32, align 4
  %10 = alloca i32, align 4
  %11 = alloca [6 x ptr], align 8
  %12 = alloca [1 x ptr], align 8
  %13 = tail call i32 @__kmpc_target_init(ptr nonnull @__omp_offloading_fe00_5141b5_distance_l9_kernel_environment, ptr %0) #2
  %14 = icmp eq i32 %13, -1
  br i1 %14, label %16, label %15

15:                                               ; preds = %5, %70
  ret void

16:                                               ; preds = %5
  %17 = tail call i32 @__kmpc_global_thread_num(ptr nonnull @1) #2
  %18 = and i64 %1, 4294967295
  call void @llvm.lifetime.start.p0(ptr nonnull %11)
  call void @llvm.lifetime.start.p0(ptr nonnull %12)
  %19 = trunc i64 %1 to i32
  call void @llvm.lifetime.start.p0(ptr nonnull %6) #13, !noalias !14
  %20 = addrspacecast ptr %6 to ptr addrspace(5)
  store double 0.000000e+00, ptr addrspace(5) %20, align 8, !tbaa !17, !noalias !14
  %21 = add nsw i32 %19, -1
  %22 = icmp sgt i32 %19, 0
  br i1 %22, label %23, label %60

23:                                               ; preds = %16
  call void @llvm.lifetime.start.p0(ptr nonnull %7) #13, !noalias !14
  %24 = addrspacecast ptr %7 to ptr addrspace(5)
  store i32 0, ptr addrspace(5) %24, align 4, !tbaa !10, !noalias !14
  call void @llvm.lifetime.start.p0(ptr nonnull %8) #13, !noalias !14
  %25 = addrspacecast ptr %8 to ptr addrspace(5)
  store i32 %21, ptr addrspace(5) %25, align 4, !tbaa !10, !noalias !14
  call void @llvm.lifetime.start.p0(ptr nonnull %9) #13, !noalias !14
  %26 = addrspacecast ptr %9 to ptr addrspace(5)
  store i32 1, ptr addrspace(5) %26, align 4, !tbaa !10, !noalias !14
  call void @llvm.lifetime.start.p0(ptr nonnull %10) #13, !noalias !14
  %27 = addrspacecast ptr %10 to ptr addrspace(5)
  store i32 0, ptr addrspace(5) %27, align 4, !tbaa !10, !noalias !14
  call void @__kmpc_distribute_static_init_4(ptr nonnull @2, i32 %17, i32 91, ptr nonnull %10, ptr nonnull %7, ptr nonnull %8, ptr nonnull %9, i32 1, i32 128) #2, !noalias !14
  %28 = load i32, ptr addrspace(5) %25, align 4, !tbaa !10, !noalias !14
  %29 = call i32 @llvm.smin.i32(i32 %28, i32 %21)
  store i32 %29, ptr addrspace(5) %25, align 4, !tbaa !10, !noalias !14
  %30 = load i32, ptr addrspace(5) %24, align 4, !tbaa !10, !noalias !14
  %31 = icmp slt i32 %30, %19
  br i1 %31, label %32, label %59

32:                                               ; preds = %23
  %33 = addrspacecast ptr %11 to ptr addrspace(5)
  %34 = getelementptr inbounds nuw i8, ptr %11, i64 8
  %35 = addrspacecast ptr %34 to ptr addrspace(5)
  %36 = getelementptr inbounds nuw i8, ptr %11, i64 16
  %37 = inttoptr i64 %18 to ptr
  %38 = addrspacecast ptr %36 to ptr addrspace(5)
  %39 = getelementptr inbounds nuw i8, ptr %11, i64 24
  %40 = addrspacecast ptr %39 to ptr addrspace(5)
  %41 = getelementptr inbounds nuw i8, ptr %11, i64 32
  %42 = addrspacecast ptr %41 to ptr addrspace(5)
  %43 = getelementptr inbounds nuw i8, ptr %11, i64 40
  %44 = addrspacecast ptr %43 to ptr addrspace(5)
  br label %45

45:                                               ; preds = %32, %45
  %46 = phi i32 [ %29, %32 ], [ %57, %45 ]
  %47 = phi i32 [ %30, %32 ], [ %54, %45 ]
  %48 = zext i32 %47 to i64
  %49 = zext i32 %46 to i64
  %50 = inttoptr i64 %48 to ptr
  store ptr %50, ptr addrspace(5) %33, align 8, !tbaa !19, !noalias !14
  %51 = inttoptr i64 %49 to ptr
  store ptr %51, ptr addrspace(5) %35, align 8, !tbaa !19, !noalias !14
  store ptr %37, ptr addrspace(5) %38, align 8, !tbaa !19, !noalias !14
  store ptr %6, ptr addrspace(5) %40, align 8, !tbaa !19, !noalias !14
  store ptr %3, ptr addrspace(5) %42, align 8, !tbaa !19, !noalias !14
  store ptr %4, ptr addrspace(5) %44, align 8, !tbaa !19, !noalias !14
  call void @__kmpc_parallel_60(ptr nonnull @1, i32 %17, i32 1, i32 -1, i32 -1, ptr nonnull @__omp_offloading_fe00_5141b5_distance_l9_omp_outlined_omp_outlined, ptr null, ptr nonnull %11, i64 6, i32 0) #2, !noalias !14
  %52 = load i32, ptr addrspace(5) %26, align 4, !tbaa !10, !noalias !14
  %53 = load i32, ptr addrspace(5) %24, align 4, !tbaa !10, !noalias !14
  %54 = add nsw i32 %53, %52
  store i32 %54, ptr addrspace(5) %24, align 4, !tbaa !10, !noalias !14
  %55 = load i32, ptr addrspace(5) %25, align 4, !tbaa !10, !noalias !14
  %56 = add nsw i32 %55, %52
  %57 = call i32 @llvm.smin.i32(i32 %56, i32 %21)
  store i32 %57, ptr addrspace(5) %25, align 4, !tbaa !10, !noalias !14
  %58 = icmp slt i32 %54, %19
  br i1 %58, label %45, label %59

59:                                               ; preds = %45, %23
  call void @__kmpc_distribute_static_fini(ptr nonnull @2, i32 %17) #2, !noalias !14
  br label %60

60:                                               ; preds = %59, %16
  call void @llvm.lifetime.end.p0(ptr nonnull %10) #2, !noalias !14
  call void @llvm.lifetime.end.p0(ptr nonnull %9) #2, !noalias !14
  call void @llvm.lifetime.end.p0(ptr nonnull %8) #2, !noalias !14
  call void @llvm.lifetime.end.p0(ptr nonnull %7) #2, !noalias !14
  %61 = addrspacecast ptr %12 to ptr addrspace(5)
  store ptr %6, ptr addrspace(5) %61, align 8, !noalias !14
  %62 = call ptr @__kmpc_reduction_get_fixed_buffer() #2, !noalias !14
  %63 = call i32 @__kmpc_nvptx_teams_reduce_nowait_v2(ptr nonnull @1, ptr %62, i32 1024, i64 8, ptr nonnull %12, ptr nonnull @_omp_reduction_shuffle_and_reduce_func1, ptr nonnull @_omp_reduction_inter_warp_copy_func2, ptr nonnull @_omp_reduction_list_to_global_copy_func, ptr nonnull @_omp_reduction_list_to_global_reduce_func, ptr nonnull @_omp_reduction_global_to_list_copy_func, ptr nonnull @_omp_reduction_global_to_list_reduce_func) #2, !noalias !14
  %64 = icmp eq i32 %63, 1
  br i1 %64, label %65, label %70

65:                                               ; preds = %60
  %66 = addrspacecast ptr %2 to ptr addrspace(1)
  %67 = load double, ptr addrspace(1) %66, align 8, !tbaa !17, !noalias !14
  %68 = load double, ptr addrspace(5) %20, align 8, !tbaa !17, !noalias !14
  %69 = fadd double %67, %68
  store double %69, ptr addrspace(1) %66, align 8, !tbaa !17, !noalias !14
  br label %70

70:                                               ; preds = %60, %65
  call void @llvm.lifetime.end.p0(ptr nonnull %6) #2, !noalias !14
  call void @llvm.lifetime.end.p0(ptr nonnull %11)
  call void @llvm.lifetime.end.p0(ptr nonnull %12)
  call void @__kmpc_target_deinit() #2
  br label %15
}

declare i32 @__kmpc_target_init(ptr, ptr) local_unnamed_addr

; Function Attrs: mustprogress nocallback nofree nosync nounwind willreturn memory(argmem: readwrite)
declare void @llvm.lifetime.start.p0(ptr captures(none)) #1

; Function Attrs: mustprogress nocallback nofree nosync nounwind willreturn memory(argmem: readwrite)
declare void @llvm.lifetime.end.p0(ptr captures(none)) #1

; Function Attrs: nounwind
declare void @__kmpc_distribute_static_init_4(ptr, i32, i32, ptr, ptr, ptr, ptr, i32, i32) local_unnamed_addr #2

; Function Attrs: alwaysinline norecurse nounwind
define internal void @__omp_offloading_fe00_5141b5_distance_l9_omp_outlined_omp_outlined(ptr noalias noundef readonly captures(none) %0, ptr noalias readnone captures(none) %1, i64 noundef %2, i64 noundef %3, i64 noundef %4, ptr noundef nonnull align 8 captures(none) dereferenceable(8) %5, ptr noundef readonly captures(none) %6, ptr noundef readonly captures(none) %7) #3 {
  %9 = alloca i32, align 4
  %10 = alloca i32, align 4
  %11 = alloca i32, align 4
  %12 = alloca i32, align 4
  %13 = alloca double, align 8
  %14 = alloca [1 x ptr], align 8
  %15 = trunc i64 %4 to i32
  %16 = icmp sgt i32 %15, 0
  br i1 %16, label %17, label %55

17:                                               ; preds = %8
  call void @llvm.lifetime.start.p0(ptr nonnull %9) #2
  %18 = addrspacecast ptr %9 to ptr addrspace(5)
  call void @llvm.lifetime.start.p0(ptr nonnull %10) #2
  %19 = addrspacecast ptr %10 to ptr addrspace(5)
  %20 = trunc i64 %2 to i32
  %21 = trunc i64 %3 to i32
  store i32 %20, ptr addrspace(5) %18, align 4, !tbaa !10
  store i32 %21, ptr addrspace(5) %19, align 4, !tbaa !10
  call void @llvm.lifetime.start.p0(ptr nonnull %11) #2
  %22 = addrspacecast ptr %11 to ptr addrspace(5)
  store i32 1, ptr addrspace(5) %22, align 4, !tbaa !10
  call void @llvm.lifetime.start.p0(ptr nonnull %12) #2
  %23 = addrspacecast ptr %12 to ptr addrspace(5)
  store i32 0, ptr addrspace(5) %23, align 4, !tbaa !10
  call void @llvm.lifetime.start.p0(ptr nonnull %13) #2
  %24 = addrspacecast ptr %13 to ptr addrspace(5)
  %25 = load i32, ptr %0, align 4, !tbaa !10
  call void @__kmpc_for_static_init_4(ptr nonnull @3, i32 %25, i32 33, ptr nonnull %12, ptr nonnull %9, ptr nonnull %10, ptr nonnull %11, i32 1, i32 1) #2
  %26 = load i32, ptr addrspace(5) %18, align 4, !tbaa !10
  %27 = sext i32 %26 to i64
  %28 = icmp ult i64 %3, %27
  br i1 %28, label %45, label %29

29:                                               ; preds = %17
  %30 = load i32, ptr addrspace(5) %22, align 4, !tbaa !10
  br label %31

31:                                               ; preds = %29, %31
  %32 = phi i64 [ %27, %29 ], [ %43, %31 ]
  %33 = phi double [ 0.000000e+00, %29 ], [ %41, %31 ]
  %34 = trunc nsw i64 %32 to i32
  %35 = getelementptr inbounds double, ptr %6, i64 %32
  %36 = load double, ptr %35, align 8, !tbaa !17
  %37 = getelementptr inbounds double, ptr %7, i64 %32
  %38 = load double, ptr %37, align 8, !tbaa !17
  %39 = fsub double %36, %38
  %40 = fmul double %39, %39
  %41 = fadd double %33, %40
  %42 = add nsw i32 %30, %34
  %43 = sext i32 %42 to i64
  %44 = icmp ult i64 %3, %43
  br i1 %44, label %45, label %31

45:                                               ; preds = %31, %17
  %46 = phi double [ 0.000000e+00, %17 ], [ %41, %31 ]
  store double %46, ptr addrspace(5) %24, align 8
  call void @__kmpc_for_static_fini(ptr nonnull @3, i32 %25) #2
  %47 = addrspacecast ptr %14 to ptr addrspace(5)
  store ptr %13, ptr addrspace(5) %47, align 8
  %48 = call i32 @__kmpc_nvptx_parallel_reduce_nowait_v2(ptr nonnull @1, i64 8, ptr nonnull %14, ptr nonnull @_omp_reduction_shuffle_and_reduce_func, ptr nonnull @_omp_reduction_inter_warp_copy_func) #2
  %49 = icmp eq i32 %48, 1
  br i1 %49, label %50, label %54

50:                                               ; preds = %45
  %51 = load double, ptr %5, align 8, !tbaa !17
  %52 = load double, ptr addrspace(5) %24, align 8, !tbaa !17
  %53 = fadd double %51, %52
  store double %53, ptr %5, align 8, !tbaa !17
  br label %54

54:                                               ; preds = %50, %45
  call void @llvm.lifetime.end.p0(ptr nonnull %13) #2
  call void @llvm.lifetime.end.p0(ptr nonnull %12) #2
  call void @llvm.lifetime.end.p0(ptr nonnull %11) #2
  call void @llvm.lifetime.end.p0(ptr nonnull %10) #2
  call void @llvm.lifetime.end.p0(ptr nonnull %9) #2
  br label %55

55:                                               ; preds = %54, %8
  ret void
}

; Function Attrs: nounwind
declare void @__kmpc_for_static_init_4(ptr, i32, i32, ptr, ptr, ptr, ptr, i32, i32) local_unnamed_addr #2

; Function Attrs: nounwind
declare void @__kmpc_for_static_fini(ptr, i32) local_unnamed_addr #2

; Function Attrs: alwaysinline norecurse nounwind
define internal void @_omp_reduction_shuffle_and_reduce_func(ptr noundef readonly captures(none) %0, i16 noundef signext %1, i16 noundef signext %2, i16 noundef signext %3) #3 {
  %5 = load ptr, ptr %0, align 8
  %6 = load i64, ptr %5, align 8
  %7 = tail call i32 @__kmpc_get_warp_size() #2
  %8 = trunc i32 %7 to i16
  %9 = tail call i64 @__kmpc_shuffle_int64(i64 %6, i16 %2, i16 %8) #2
  %10 = icmp eq i16 %3, 0
  %11 = icmp eq i16 %3, 1
  %12 = icmp ult i16 %1, %2
  %13 = and i1 %12, %11
  %14 = icmp eq i16 %3, 2
  %15 = and i16 %1, 1
  %16 = icmp eq i16 %15, 0
  %17 = and i1 %16, %14
  %18 = icmp sgt i16 %2, 0
  %19 = and i1 %18, %17
  %20 = or i1 %10, %13
  %21 = or i1 %20, %19
  br i1 %21, label %22, label %27

22:                                               ; preds = %4
  %23 = bitcast i64 %9 to double
  %24 = load ptr, ptr %0, align 8
  %25 = load double, ptr %24, align 8, !tbaa !17
  %26 = fadd double %25, %23
  store double %26, ptr %24, align 8, !tbaa !17
  br label %27

27:                                               ; preds = %4, %22
  %28 = icmp uge i16 %1, %2
  %29 = and i1 %28, %11
  br i1 %29, label %30, label %32

30:                                               ; preds = %27
  %31 = load ptr, ptr %0, align 8
  store i64 %9, ptr %31, align 8
  br label %32

32:                                               ; preds = %27, %30
  ret void
}

; Function Attrs: nounwind
declare i32 @__kmpc_get_warp_size() local_unnamed_addr #2

declare i64 @__kmpc_shuffle_int64(i64, i16, i16) local_unnamed_addr

; Function Attrs: alwaysinline convergent norecurse nounwind
define internal void @_omp_reduction_inter_warp_copy_func(ptr noundef readonly captures(none) %0, i32 noundef %1) #4 {
  %3 = tail call i32 @__kmpc_get_hardware_thread_id_in_block() #2
  %4 = tail call i32 @__kmpc_get_hardware_thread_id_in_block() #2
  %5 = and i32 %4, 31
  %6 = tail call i32 @__kmpc_get_hardware_thread_id_in_block() #2
  %7 = ashr i32 %6, 5
  %8 = icmp eq i32 %5, 0
  %9 = sext i32 %7 to i64
  %10 = getelementptr inbounds i32, ptr addrspace(3) @__openmp_nvptx_data_transfer_temporary_storage, i64 %9
  %11 = icmp ult i32 %3, %1
  %12 = sext i32 %3 to i64
  %13 = getelementptr inbounds i32, ptr addrspace(3) @__openmp_nvptx_data_transfer_temporary_storage, i64 %12
  %14 = tail call i32 @__kmpc_global_thread_num(ptr nonnull @1) #2
  tail call void @__kmpc_barrier(ptr nonnull @4, i32 %14) #2
  br i1 %8, label %15, label %18

15:                                               ; preds = %2
  %16 = load ptr, ptr %0, align 8
  %17 = load i32, ptr %16, align 4
  store volatile i32 %17, ptr addrspace(3) %10, align 4
  br label %18

18:                                               ; preds = %2, %15
  tail call void @__kmpc_barrier(ptr nonnull @4, i32 %14) #2
  br i1 %11, label %19, label %22

19:                                               ; preds = %18
  %20 = load ptr, ptr %0, align 8
  %21 = load volatile i32, ptr addrspace(3) %13, align 4
  store i32 %21, ptr %20, align 4
  br label %22

22:                                               ; preds = %18, %19
  %23 = tail call i32 @__kmpc_global_thread_num(ptr nonnull @1) #2
  tail call void @__kmpc_barrier(ptr nonnull @4, i32 %23) #2
  br i1 %8, label %24, label %28

24:                                               ; preds = %22
  %25 = load ptr, ptr %0, align 8
  %26 = getelementptr i8, ptr %25, i64 4
  %27 = load i32, ptr %26, align 4
  store volatile i32 %27, ptr addrspace(3) %10, align 4
  br label %28

28:                                               ; preds = %24, %22
  tail call void @__kmpc_barrier(ptr nonnull @4, i32 %23) #2
  br i1 %11, label %29, label %33

29:                                               ; preds = %28
  %30 = load ptr, ptr %0, align 8
  %31 = getelementptr i8, ptr %30, i64 4
  %32 = load volatile i32, ptr addrspace(3) %13, align 4
  store i32 %32, ptr %31, align 4
  br label %33

33:                                               ; preds = %29, %28
  ret void
}

; Function Attrs: nounwind
declare i32 @__kmpc_get_hardware_thread_id_in_block() local_unnamed_addr #2

; Function Attrs: nounwind
declare i32 @__kmpc_global_thread_num(ptr) local_unnamed_addr #2

; Function Attrs: convergent nounwind
declare void @__kmpc_barrier(ptr, i32) local_unnamed_addr #5

declare i32 @__kmpc_nvptx_parallel_reduce_nowait_v2(ptr, i64, ptr, ptr, ptr) local_unnamed_addr

; Function Attrs: alwaysinline
declare void @__kmpc_parallel_60(ptr, i32, i32, i32, i32, ptr, ptr, ptr, i64, i32) local_unnamed_addr #6

; Function Attrs: nounwind
declare void @__kmpc_distribute_static_fini(ptr, i32) local_unnamed_addr #2

; Function Attrs: alwaysinline norecurse nounwind
define internal void @_omp_reduction_shuffle_and_reduce_func1(ptr noundef readonly captures(none) %0, i16 noundef signext %1, i16 noundef signext %2, i16 noundef signext %3) #3 {
  %5 = load ptr, ptr %0, align 8
  %6 = load i64, ptr %5, align 8
  %7 = tail call i32 @__kmpc_get_warp_size() #2
  %8 = trunc i32 %7 to i16
  %9 = tail call i64 @__kmpc_shuffle_int64(i64 %6, i16 %2, i16 %8) #2
  %10 = icmp eq i16 %3, 0
  %11 = icmp eq i16 %3, 1
  %12 = icmp ult i16 %1, %2
  %13 = and i1 %12, %11
  %14 = icmp eq i16 %3, 2
  %15 = and i16 %1, 1
  %16 = icmp eq i16 %15, 0
  %17 = and i1 %16, %14
  %18 = icmp sgt i16 %2, 0
  %19 = and i1 %18, %17
  %20 = or i1 %10, %13
  %21 = or i1 %20, %19
  br i1 %21, label %22, label %27

22:                                               ; preds = %4
  %23 = bitcast i64 %9 to double
  %24 = load ptr, ptr %0, align 8
  %25 = load double, ptr %24, align 8, !tbaa !17
  %26 = fadd double %25, %23
  store double %26, ptr %24, align 8, !tbaa !17
  br label %27

27:                                               ; preds = %4, %22
  %28 = icmp uge i16 %1, %2
  %29 = and i1 %28, %11
  br i1 %29, label %30, label %32

30:                                               ; preds = %27
  %31 = load ptr, ptr %0, align 8
  store i64 %9, ptr %31, align 8
  br label %32

32:                                               ; preds = %27, %30
  ret void
}

; Function Attrs: alwaysinline convergent norecurse nounwind
define internal void @_omp_reduction_inter_warp_copy_func2(ptr noundef readonly captures(none) %0, i32 noundef %1) #4 {
  %3 = tail call i32 @__kmpc_get_hardware_thread_id_in_block() #2
  %4 = tail call i32 @__kmpc_get_hardware_thread_id_in_block() #2
  %5 = and i32 %4, 31
  %6 = tail call i32 @__kmpc_get_hardware_thread_id_in_block() #2
  %7 = ashr i32 %6, 5
  %8 = icmp eq i32 %5, 0
  %9 = sext i32 %7 to i64
  %10 = getelementptr inbounds i32, ptr addrspace(3) @__openmp_nvptx_data_transfer_temporary_storage, i64 %9
  %11 = icmp ult i32 %3, %1
  %12 = sext i32 %3 to i64
  %13 = getelementptr inbounds i32, ptr addrspace(3) @__openmp_nvptx_data_transfer_temporary_storage, i64 %12
  %14 = tail call i32 @__kmpc_global_thread_num(ptr nonnull @1) #2
  tail call void @__kmpc_barrier(ptr nonnull @4, i32 %14) #2
  br i1 %8, label %15, label %18

15:                                               ; preds = %2
  %16 = load ptr, ptr %0, align 8
  %17 = load i32, ptr %16, align 4
  store volatile i32 %17, ptr addrspace(3) %10, align 4
  br label %18

18:                                               ; preds = %2, %15
  tail call void @__kmpc_barrier(ptr nonnull @4, i32 %14) #2
  br i1 %11, label %19, label %22

19:                                               ; preds = %18
  %20 = load ptr, ptr %0, align 8
  %21 = load volatile i32, ptr addrspace(3) %13, align 4
  store i32 %21, ptr %20, align 4
  br label %22

22:                                               ; preds = %18, %19
  %23 = tail call i32 @__kmpc_global_thread_num(ptr nonnull @1) #2
  tail call void @__kmpc_barrier(ptr nonnull @4, i32 %23) #2
  br i1 %8, label %24, label %28

24:                                               ; preds = %22
  %25 = load ptr, ptr %0, align 8
  %26 = getelementptr i8, ptr %25, i64 4
  %27 = load i32, ptr %26, align 4
  store volatile i32 %27, ptr addrspace(3) %10, align 4
  br label %28

28:                                               ; preds = %24, %22
  tail call void @__kmpc_barrier(ptr nonnull @4, i32 %23) #2
  br i1 %11, label %29, label %33

29:                                               ; preds = %28
  %30 = load ptr, ptr %0, align 8
  %31 = getelementptr i8, ptr %30, i64 4
  %32 = load volatile i32, ptr addrspace(3) %13, align 4
  store i32 %32, ptr %31, align 4
  br label %33

33:                                               ; preds = %29, %28
  ret void
}

; Function Attrs: nounwind
declare ptr @__kmpc_reduction_get_fixed_buffer() local_unnamed_addr #2

; Function Attrs: alwaysinline mustprogress nofree norecurse nosync nounwind willreturn memory(read, argmem: readwrite, inaccessiblemem: none, target_mem0: none, target_mem1: none)
define internal void @_omp_reduction_list_to_global_copy_func(ptr noundef writeonly captures(none) %0, i32 noundef %1, ptr noundef readonly captures(none) %2) #7 {
  %4 = load ptr, ptr %2, align 8
  %5 = sext i32 %1 to i64
  %6 = getelementptr inbounds %struct._globalized_locals_ty, ptr %0, i64 %5
  %7 = load double, ptr %4, align 8
  store double %7, ptr %6, align 8
  ret void
}

; Function Attrs: alwaysinline mustprogress nofree norecurse nosync nounwind willreturn memory(read, argmem: readwrite, inaccessiblemem: none, target_mem0: none, target_mem1: none)
define internal void @_omp_reduction_list_to_global_reduce_func(ptr noundef captures(none) %0, i32 noundef %1, ptr noundef readonly captures(none) %2) #7 {
  %4 = sext i32 %1 to i64
  %5 = getelementptr inbounds %struct._globalized_locals_ty, ptr %0, i64 %4
  %6 = load ptr, ptr %2, align 8
  %7 = load double, ptr %5, align 8, !tbaa !17
  %8 = load double, ptr %6, align 8, !tbaa !17
  %9 = fadd double %7, %8
  store double %9, ptr %5, align 8, !tbaa !17
  ret void
}

; Function Attrs: alwaysinline mustprogress nofree norecurse nosync nounwind willreturn memory(write, argmem: readwrite, inaccessiblemem: none, target_mem0: none, target_mem1: none)
define internal void @_omp_reduction_global_to_list_copy_func(ptr noundef readonly captures(none) %0, i32 noundef %1, ptr noundef readonly captures(none) %2) #8 {
  %4 = load ptr, ptr %2, align 8
  %5 = sext i32 %1 to i64
  %6 = getelementptr inbounds %struct._globalized_locals_ty, ptr %0, i64 %5
  %7 = load double, ptr %6, align 8
  store double %7, ptr %4, align 8
  ret void
}

; Function Attrs: alwaysinline mustprogress nofree norecurse nosync nounwind willreturn memory(readwrite, inaccessiblemem: none, target_mem0: none, target_mem1: none)
define internal void @_omp_reduction_global_to_list_reduce_func(ptr noundef readonly captures(none) %0, i32 noundef %1, ptr noundef readonly captures(none) %2) #9 {
  %4 = sext i32 %1 to i64
  %5 = getelementptr inbounds %struct._globalized_locals_ty, ptr %0, i64 %4
  %6 = load ptr, ptr %2, align 8
  %7 = load double, ptr %6, align 8, !tbaa !17
  %8 = load double, ptr %5, align 8, !tbaa !17
  %9 = fadd double %7, %8
  store double %9, ptr %6, align 8, !tbaa !17
  ret void
}

declare i32 @__kmpc_nvptx_teams_reduce_nowait_v2(ptr, ptr, i32, i64, ptr, ptr, ptr, ptr, ptr, ptr, ptr) local_unnamed_addr

declare void @__kmpc_target_deinit() local_unnamed_addr

; Function Attrs: alwaysinline mustprogress norecurse nounwind
define weak_odr protected ptx_kernel void @__omp_offloading_fe00_5141b5_clip_l15(ptr noalias noundef %0, ptr noundef %1, i64 noundef %2) local_unnamed_addr #10 {
  %4 = alloca [3 x ptr], align 8
  %5 = trunc i64 %2 to i32
  %6 = tail call i32 @__kmpc_target_init(ptr nonnull @__omp_offloading_fe00_5141b5_clip_l15_kernel_environment, ptr %0) #2
  %7 = icmp eq i32 %6, -1
  br i1 %7, label %9, label %8

8:                                                ; preds = %3, %20
  ret void

9:                                                ; preds = %3
  %10 = tail call i32 @__kmpc_get_hardware_thread_id_in_block()
  %11 = icmp eq i32 %10, 0
  br i1 %11, label %12, label %13

12:                                               ; preds = %9
  store i32 %5, ptr addrspace(3) @_shared4, align 16, !tbaa !10
  store ptr %1, ptr addrspace(3) @_shared3, align 16, !tbaa !22
  br label %13

13:                                               ; preds = %9, %12
  tail call void @__kmpc_barrier_simple_spmd(ptr nonnull @1, i32 %10)
  %14 = tail call i32 @__kmpc_global_thread_num(ptr nonnull @1) #2
  %15 = load ptr, ptr addrspace(3) @_shared3, align 16, !tbaa !22
  %16 = load float, ptr %15, align 4, !tbaa !24
  %17 = tail call i32 @__kmpc_get_hardware_thread_id_in_block()
  %18 = icmp eq i32 %17, 0
  br i1 %18, label %19, label %20

19:                                               ; preds = %13
  store float %16, ptr addrspace(3) @_shared, align 16, !tbaa !24
  br label %20

20:                                               ; preds = %13, %19
  tail call void @__kmpc_barrier_simple_spmd(ptr nonnull @1, i32 %17)
  %21 = addrspacecast ptr %4 to ptr addrspace(5)
  store ptr addrspacecast (ptr addrspace(3) @_shared4 to ptr), ptr addrspace(5) %21, align 8, !tbaa !19
  %22 = getelementptr inbounds nuw i8, ptr %4, i64 8
  %23 = addrspacecast ptr %22 to ptr addrspace(5)
  store ptr addrspacecast (ptr addrspace(3) @_shared3 to ptr), ptr addrspace(5) %23, align 8, !tbaa !19
  %24 = getelementptr inbounds nuw i8, ptr %4, i64 16
  %25 = addrspacecast ptr %24 to ptr addrspace(5)
  store ptr addrspacecast (ptr addrspace(3) @_shared to ptr), ptr addrspace(5) %25, align 8, !tbaa !19
  call void @__kmpc_parallel_60(ptr nonnull @1, i32 %14, i32 1, i32 -1, i32 -1, ptr nonnull @__omp_offloading_fe00_5141b5_clip_l15_omp_outlined, ptr nonnull @__omp_offloading_fe00_5141b5_clip_l15_omp_outlined_wrapper, ptr nonnull %4, i64 3, i32 0) #2
  call void @__kmpc_target_deinit() #2
  br label %8
}

; Function Attrs: alwaysinline norecurse nounwind
define internal void @__omp_offloading_fe00_5141b5_clip_l15_omp_outlined(ptr noalias noundef readonly captures(none) %0, ptr noalias readnone captures(none) %1, ptr noundef nonnull readonly align 4 captures(none) dereferenceable(4) %2, ptr noundef nonnull readonly align 8 captures(none) dereferenceable(8) %3, ptr noundef nonnull readonly align 4 captures(none) dereferenceable(4) %4) #3 {
  %6 = alloca i32, align 4
  %7 = alloca i32, align 4
  %8 = alloca i32, align 4
  %9 = alloca i32, align 4
  %10 = load i32, ptr %2, align 4, !tbaa !10
  %11 = add nsw i32 %10, -2
  %12 = icmp sgt i32 %10, 1
  br i1 %12, label %13, label %49

13:                                               ; preds = %5
  call void @llvm.lifetime.start.p0(ptr nonnull %6) #13
  %14 = addrspacecast ptr %6 to ptr addrspace(5)
  store i32 0, ptr addrspace(5) %14, align 4, !tbaa !10
  call void @llvm.lifetime.start.p0(ptr nonnull %7) #13
  %15 = addrspacecast ptr %7 to ptr addrspace(5)
  store i32 %11, ptr addrspace(5) %15, align 4, !tbaa !10
  call void @llvm.lifetime.start.p0(ptr nonnull %8) #13
  %16 = addrspacecast ptr %8 to ptr addrspace(5)
  store i32 1, ptr addrspace(5) %16, align 4, !tbaa !10
  call void @llvm.lifetime.start.p0(ptr nonnull %9) #13
  %17 = addrspacecast ptr %9 to ptr addrspace(5)
  store i32 0, ptr addrspace(5) %17, align 4, !tbaa !10
  %18 = load i32, ptr %0, align 4, !tbaa !10
  call void @__kmpc_for_static_init_4(ptr nonnull @3, i32 %18, i32 33, ptr nonnull %9, ptr nonnull %6, ptr nonnull %7, ptr nonnull %8, i32 1, i32 1) #2
  %19 = load i32, ptr addrspace(5) %15, align 4, !tbaa !10
  %20 = load i32, ptr addrspace(5) %14, align 4, !tbaa !10
  %21 = call i32 @llvm.smin.i32(i32 %19, i32 %11)
  %22 = icmp sgt i32 %20, %21
  br i1 %22, label %47, label %23

23:                                               ; preds = %13
  %24 = load ptr, ptr %3, align 8, !tbaa !22
  %25 = load i32, ptr addrspace(5) %16, align 4, !tbaa !10
  br label %26

26:                                               ; preds = %23, %41
  %27 = phi i32 [ %21, %23 ], [ %44, %41 ]
  %28 = phi i32 [ %20, %23 ], [ %42, %41 ]
  br label %29

29:                                               ; preds = %26, %39
  %30 = phi i32 [ %28, %26 ], [ %31, %39 ]
  %31 = add nsw i32 %30, 1
  %32 = sext i32 %31 to i64
  %33 = getelementptr inbounds float, ptr %24, i64 %32
  %34 = load float, ptr %33, align 4, !tbaa !24
  %35 = load float, ptr %4, align 4, !tbaa !24
  %36 = fcmp ogt float %34, %35
  br i1 %36, label %37, label %39

37:                                               ; preds = %29
  store float %35, ptr %33, align 4, !tbaa !24
  %38 = atomicrmw add ptr @clipped, i32 1 monotonic, align 4
  br label %39

39:                                               ; preds = %37, %29
  %40 = icmp slt i32 %30, %27
  br i1 %40, label %29, label %41

41:                                               ; preds = %39
  %42 = add nsw i32 %25, %28
  %43 = add nsw i32 %25, %27
  %44 = call i32 @llvm.smin.i32(i32 %43, i32 %11)
  %45 = icmp sgt i32 %42, %44
  br i1 %45, label %46, label %26

46:                                               ; preds = %41
  store i32 %42, ptr addrspace(5) %14, align 4, !tbaa !10
  br label %47

47:                                               ; preds = %46, %13
  %48 = phi i32 [ %44, %46 ], [ %21, %13 ]
  store i32 %48, ptr addrspace(5) %15, align 4, !tbaa !10
  call void @__kmpc_for_static_fini(ptr nonnull @3, i32 %18) #2
  call void @llvm.lifetime.end.p0(ptr nonnull %9) #2
  call void @llvm.lifetime.end.p0(ptr nonnull %8) #2
  call void @llvm.lifetime.end.p0(ptr nonnull %7) #2
  call void @llvm.lifetime.end.p0(ptr nonnull %6) #2
  br label %49

49:                                               ; preds = %47, %5
  ret void
}

; Function Attrs: norecurse nounwind
define internal void @__omp_offloading_fe00_5141b5_clip_l15_omp_outlined_wrapper(i16 zeroext %0, i32 noundef %1) #11 {
  %3 = alloca i32, align 4
  %4 = alloca i32, align 4
  %5 = alloca i32, align 4
  %6 = alloca i32, align 4
  %7 = alloca ptr, align 8
  call void @__kmpc_get_shared_variables(ptr nonnull %7) #2
  %8 = addrspacecast ptr %7 to ptr addrspace(5)
  %9 = load ptr, ptr addrspace(5) %8, align 8
  %10 = load ptr, ptr %9, align 8, !tbaa !26
  %11 = getelementptr inbounds nuw i8, ptr %9, i64 8
  %12 = load ptr, ptr %11, align 8, !tbaa !26
  %13 = getelementptr inbounds nuw i8, ptr %9, i64 16
  %14 = load ptr, ptr %13, align 8, !tbaa !26
  %15 = load i32, ptr %10, align 4, !tbaa !10, !noalias !27
  %16 = add nsw i32 %15, -2
  %17 = icmp sgt i32 %15, 1
  br i1 %17, label %18, label %53

18:                                               ; preds = %2
  call void @llvm.lifetime.start.p0(ptr nonnull %3) #13, !noalias !27
  %19 = addrspacecast ptr %3 to ptr addrspace(5)
  store i32 0, ptr addrspace(5) %19, align 4, !tbaa !10, !noalias !27
  call void @llvm.lifetime.start.p0(ptr nonnull %4) #13, !noalias !27
  %20 = addrspacecast ptr %4 to ptr addrspace(5)
  store i32 %16, ptr addrspace(5) %20, align 4, !tbaa !10, !noalias !27
  call void @llvm.lifetime.start.p0(ptr nonnull %5) #13, !noalias !27
  %21 = addrspacecast ptr %5 to ptr addrspace(5)
  store i32 1, ptr addrspace(5) %21, align 4, !tbaa !10, !noalias !27
  call void @llvm.lifetime.start.p0(ptr nonnull %6) #13, !noalias !27
  %22 = addrspacecast ptr %6 to ptr addrspace(5)
  store i32 0, ptr addrspace(5) %22, align 4, !tbaa !10, !noalias !27
  call void @__kmpc_for_static_init_4(ptr nonnull @3, i32 %1, i32 33, ptr nonnull %6, ptr nonnull %3, ptr nonnull %4, ptr nonnull %5, i32 1, i32 1) #2, !noalias !27
  %23 = load i32, ptr addrspace(5) %20, align 4, !tbaa !10, !noalias !27
  %24 = load i32, ptr addrspace(5) %19, align 4, !tbaa !10, !noalias !27
  %25 = call i32 @llvm.smin.i32(i32 %23, i32 %16)
  %26 = icmp sgt i32 %24, %25
  br i1 %26, label %51, label %27

27:                                               ; preds = %18
  %28 = load ptr, ptr %12, align 8, !tbaa !22, !noalias !27
  %29 = load i32, ptr addrspace(5) %21, align 4, !tbaa !10, !noalias !27
  br label %30

30:                                               ; preds = %27, %45
  %31 = phi i32 [ %25, %27 ], [ %48, %45 ]
  %32 = phi i32 [ %24, %27 ], [ %46, %45 ]
  br label %33

33:                                               ; preds = %30, %43
  %34 = phi i32 [ %32, %30 ], [ %35, %43 ]
  %35 = add nsw i32 %34, 1
  %36 = sext i32 %35 to i64
  %37 = getelementptr inbounds float, ptr %28, i64 %36
  %38 = load float, ptr %37, align 4, !tbaa !24, !noalias !27
  %39 = load float, ptr %14, align 4, !tbaa !24, !noalias !27
  %40 = fcmp ogt float %38, %39
  br i1 %40, label %41, label %43

41:                                               ; preds = %33
  store float %39, ptr %37, align 4, !tbaa !24, !noalias !27
  %42 = atomicrmw add ptr @clipped, i32 1 monotonic, align 4, !noalias !27
  br label %43

43:                                               ; preds = %41, %33
  %44 = icmp slt i32 %34, %31
  br i1 %44, label %33, label %45

45:                                               ; preds = %43
  %46 = add nsw i32 %29, %32
  %47 = add nsw i32 %29, %31
  %48 = call i32 @llvm.smin.i32(i32 %47, i32 %16)
  %49 = icmp sgt i32 %46, %48
  br i1 %49, label %50, label %30

50:                                               ; preds = %45
  store i32 %46, ptr addrspace(5) %19, align 4, !tbaa !10, !noalias !27
  br label %51

51:                                               ; preds = %50, %18
  %52 = phi i32 [ %48, %50 ], [ %25, %18 ]
  store i32 %52, ptr addrspace(5) %20, align 4, !tbaa !10, !noalias !27
  call void @__kmpc_for_static_fini(ptr nonnull @3, i32 %1) #2, !noalias !27
  call void @llvm.lifetime.end.p0(ptr nonnull %6) #2, !noalias !27
  call void @llvm.lifetime.end.p0(ptr nonnull %5) #2, !noalias !27
  call void @llvm.lifetime.end.p0(ptr nonnull %4) #2, !noalias !27
  call void @llvm.lifetime.end.p0(ptr nonnull %3) #2, !noalias !27
  br label %53

53:                                               ; preds = %2, %51
  ret void
}

declare void @__kmpc_get_shared_variables(ptr) local_unnamed_addr

; Function Attrs: convergent nounwind
declare void @__kmpc_barrier_simple_spmd(ptr, i32) local_unnamed_addr #5

; Function Attrs: nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare i32 @llvm.smin.i32(i32, i32) #12

attributes #0 = { alwaysinline norecurse nounwind "frame-pointer"="all" "kernel" "no-trapping-math"="true" "nvvm.maxntid"="128" "omp_target_thread_limit"="128" "stack-protector-buffer-size"="8" "target-cpu"="sm_80" "target-features"="+ptx80,+sm_80" }
attributes #1 = { mustprogress nocallback nofree nosync nounwind willreturn memory(argmem: readwrite) }
attributes #2 = { nounwind }
attributes #3 = { alwaysinline norecurse nounwind "frame-pointer"="all" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="sm_80" "target-features"="+ptx80,+sm_80" }
attributes #4 = { alwaysinline convergent norecurse nounwind "frame-pointer"="all" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="sm_80" "target-features"="+ptx80,+sm_80" }
attributes #5 = { convergent nounwind }
attributes #6 = { alwaysinline }
attributes #7 = { alwaysinline mustprogress nofree norecurse nosync nounwind willreturn memory(read, argmem: readwrite, inaccessiblemem: none, target_mem0: none, target_mem1: none) "frame-pointer"="all" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="sm_80" "target-features"="+ptx80,+sm_80" }
attributes #8 = { alwaysinline mustprogress nofree norecurse nosync nounwind willreturn memory(write, argmem: readwrite, inaccessiblemem: none, target_mem0: none, target_mem1: none) "frame-pointer"="all" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="sm_80" "target-features"="+ptx80,+sm_80" }
attributes #9 = { alwaysinline mustprogress nofree norecurse nosync nounwind willreturn memory(readwrite, inaccessiblemem: none, target_mem0: none, target_mem1: none) "frame-pointer"="all" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="sm_80" "target-features"="+ptx80,+sm_80" }
attributes #10 = { alwaysinline mustprogress norecurse nounwind "frame-pointer"="all" "kernel" "no-trapping-math"="true" "nvvm.maxntid"="128" "omp_target_thread_limit"="128" "stack-protector-buffer-size"="8" "target-cpu"="sm_80" "target-features"="+ptx80,+sm_80" }
attributes #11 = { norecurse nounwind "frame-pointer"="all" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="sm_80" "target-features"="+ptx80,+sm_80" }
attributes #12 = { nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none) }
attributes #13 = { nounwind memory(readwrite) }

!omp_offload.info = !{!0, !1, !2}
!llvm.module.flags = !{!3, !4, !5, !6, !7, !8}
!llvm.ident = !{!9}
!llvm.errno.tbaa = !{!10}

!0 = !{i32 0, i32 65024, i32 5325237, !"clip", i32 15, i32 0, i32 2}
!1 = !{i32 0, i32 65024, i32 5325237, !"distance", i32 9, i32 0, i32 1}
!2 = !{i32 1, !"clipped", i32 0, i32 0}
!3 = !{i32 1, !"wchar_size", i32 4}
!4 = !{i32 4, !"nvvm-reflect-ftz", i32 0}
!5 = !{i32 7, !"openmp", i32 51}
!6 = !{i32 7, !"openmp-device", i32 51}
!7 = !{i32 8, !"PIC Level", i32 2}
!8 = !{i32 7, !"frame-pointer", i32 2}
!9 = !{!"Debian clang version 22.1.8 (1~deb12u1)"}
!10 = !{!11, !11, i64 0}
!11 = !{!"int", !12, i64 0}
!12 = !{!"omnipotent char", !13, i64 0}
!13 = !{!"Simple C/C++ TBAA"}
!14 = !{!15}
!15 = distinct !{!15, !16, !"__omp_offloading_fe00_5141b5_distance_l9_omp_outlined: argument 0"}
!16 = distinct !{!16, !"__omp_offloading_fe00_5141b5_distance_l9_omp_outlined"}
!17 = !{!18, !18, i64 0}
!18 = !{!"double", !12, i64 0}
!19 = !{!20, !20, i64 0}
!20 = !{!"any p2 pointer", !21, i64 0}
!21 = !{!"any pointer", !12, i64 0}
!22 = !{!23, !23, i64 0}
!23 = !{!"p1 float", !21, i64 0}
!24 = !{!25, !25, i64 0}
!25 = !{!"float", !12, i64 0}
!26 = !{!21, !21, i64 0}
!27 = !{!28}
!28 = distinct !{!28, !29, !"__omp_offloading_fe00_5141b5_clip_l15_omp_outlined: argument 0"}
!29 = distinct !{!29, !"__omp_offloading_fe00_5141b5_clip_l15_omp_outlined"}
