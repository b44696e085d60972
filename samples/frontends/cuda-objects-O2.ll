; ModuleID = 'src/objects.cu'
source_filename = "src/objects.cu"
target datalayout = "e-p6:32:32-i64:64-i128:128-i256:256-v16:16-v32:32-n16:32:64"
target triple = "nvptx64-nvidia-cuda"

%struct.Parcel = type { double, [3 x float], i8 }
%struct.ByWeight = type { %struct.Tariff, double }
%struct.Tariff = type { ptr }
%struct.ByVolume = type { %struct.Tariff }
%printf_args = type { i32, double }

$_ZNK8ByWeight5priceE6Parcel = comdat any

$_ZNK8ByVolume5priceE6Parcel = comdat any

$_ZTV8ByWeight = comdat any

$_ZTV8ByVolume = comdat any

@adjustments = dso_local addrspace(1) externally_initialized global [2 x ptr] [ptr @_ZL5halvei, ptr @_ZL6negatei], align 8
@.str = private unnamed_addr constant [22 x i8] c"zone \22%u\22 costs %.2f\0A\00", align 1
@_ZTV8ByWeight = linkonce_odr dso_local unnamed_addr constant { [3 x ptr] } { [3 x ptr] [ptr null, ptr null, ptr @_ZNK8ByWeight5priceE6Parcel] }, comdat, align 8
@_ZTV8ByVolume = linkonce_odr dso_local unnamed_addr constant { [3 x ptr] } { [3 x ptr] [ptr null, ptr null, ptr @_ZNK8ByVolume5priceE6Parcel] }, comdat, align 8
@llvm.compiler.used = appending global [1 x ptr] [ptr addrspacecast (ptr addrspace(1) @adjustments to ptr)], section "llvm.metadata"

; Function Attrs: mustprogress nofree noinline norecurse nosync nounwind willreturn memory(argmem: read)
define dso_local %struct.Parcel @_Z6padded6Parcelf(ptr noundef readonly byval(%struct.Parcel) align 8 captures(none) %0, float noundef %1) local_unnamed_addr #0 {
  %3 = getelementptr inbounds nuw i8, ptr %0, i64 8
  %4 = load float, ptr %3, align 8, !tbaa !8
  %5 = fadd contract float %1, %4
  %6 = getelementptr inbounds nuw i8, ptr %0, i64 12
  %7 = load float, ptr %6, align 4, !tbaa !8
  %8 = fadd contract float %1, %7
  %9 = getelementptr inbounds nuw i8, ptr %0, i64 16
  %10 = load float, ptr %9, align 8, !tbaa !8
  %11 = fadd contract float %1, %10
  %12 = load double, ptr %0, align 8, !tbaa !10
  %13 = getelementptr inbounds nuw i8, ptr %0, i64 20
  %14 = load i8, ptr %13, align 4, !tbaa !12
  %15 = insertvalue %struct.Parcel poison, double %12, 0
  %16 = insertvalue %struct.Parcel %15, float %5, 1, 0
  %17 = insertvalue %struct.Parcel %16, float %8, 1, 1
  %18 = insertvalue %struct.Parcel %17, float %11, 1, 2
  %19 = insertvalue %struct.Parcel %18, i8 %14, 2
  ret %struct.Parcel %19
}

; Function Attrs: mustprogress nocallback nofree nosync nounwind willreturn memory(argmem: readwrite)
declare void @llvm.lifetime.start.p0(ptr captures(none)) #1

; Function Attrs: mustprogress nocallback nofree nosync nounwind willreturn memory(argmem: readwrite)
declare void @llvm.lifetime.end.p0(ptr captures(none)) #1

; Function Attrs: mustprogress nocallback nofree nounwind willreturn memory(argmem: readwrite)
declare void @llvm.memcpy.p0.p0.i64(ptr noalias writeonly captures(none), ptr noalias readonly captures(none), i64, i1 immarg) #2

; Function Attrs: mustprogress nofree noinline nosync nounwind willreturn memory(none)
define dso_local noundef i32 @_Z6routesj(i32 noundef %0) local_unnamed_addr #3 {
  %2 = icmp ult i32 %0, 3
  br i1 %2, label %49, label %3

3:                                                ; preds = %1
  %4 = add i32 %0, -3
  %5 = udiv i32 %4, 3
  %6 = add nuw nsw i32 %5, 1
  %7 = and i32 %6, 3
  %8 = icmp ult i32 %4, 9
  br i1 %8, label %32, label %9

9:                                                ; preds = %3
  %10 = and i32 %6, 2147483644
  br label %11

11:                                               ; preds = %11, %9
  %12 = phi i32 [ %0, %9 ], [ %24, %11 ]
  %13 = phi i32 [ 0, %9 ], [ %27, %11 ]
  %14 = phi i32 [ 0, %9 ], [ %28, %11 ]
  %15 = add i32 %12, -1
  %16 = tail call noundef i32 @_Z6routesj(i32 noundef %15) #13
  %17 = add i32 %16, %13
  %18 = add i32 %12, -4
  %19 = tail call noundef i32 @_Z6routesj(i32 noundef %18) #13
  %20 = add i32 %19, %17
  %21 = add i32 %12, -7
  %22 = tail call noundef i32 @_Z6routesj(i32 noundef %21) #13
  %23 = add i32 %22, %20
  %24 = add i32 %12, -12
  %25 = add i32 %12, -10
  %26 = tail call noundef i32 @_Z6routesj(i32 noundef %25) #13
  %27 = add i32 %26, %23
  %28 = add i32 %14, 4
  %29 = icmp eq i32 %28, %10
  br i1 %29, label %30, label %11

30:                                               ; preds = %11
  %31 = icmp eq i32 %7, 0
  br i1 %31, label %46, label %32

32:                                               ; preds = %30, %3
  %33 = phi i32 [ %0, %3 ], [ %24, %30 ]
  %34 = phi i32 [ 0, %3 ], [ %27, %30 ]
  %35 = icmp ne i32 %7, 0
  tail call void @llvm.assume(i1 %35)
  br label %36

36:                                               ; preds = %36, %32
  %37 = phi i32 [ %40, %36 ], [ %33, %32 ]
  %38 = phi i32 [ %43, %36 ], [ %34, %32 ]
  %39 = phi i32 [ %44, %36 ], [ 0, %32 ]
  %40 = add i32 %37, -3
  %41 = add i32 %37, -1
  %42 = tail call noundef i32 @_Z6routesj(i32 noundef %41) #13
  %43 = add i32 %42, %38
  %44 = add i32 %39, 1
  %45 = icmp eq i32 %44, %7
  br i1 %45, label %46, label %36, !llvm.loop !13

46:                                               ; preds = %36, %30
  %47 = phi i32 [ %27, %30 ], [ %43, %36 ]
  %48 = add i32 %47, 1
  br label %49

49:                                               ; preds = %46, %1
  %50 = phi i32 [ 1, %1 ], [ %48, %46 ]
  ret i32 %50
}

; Function Attrs: mustprogress nofree norecurse nosync nounwind willreturn memory(none)
define internal noundef range(i32 -1073741824, 1073741824) i32 @_ZL5halvei(i32 noundef %0) #4 {
  %2 = sdiv i32 %0, 2
  ret i32 %2
}

; Function Attrs: mustprogress nofree norecurse nosync nounwind willreturn memory(none)
define internal noundef range(i32 -2147483647, -2147483648) i32 @_ZL6negatei(i32 noundef %0) #4 {
  %2 = sub nsw i32 0, %0
  ret i32 %2
}

; Function Attrs: convergent mustprogress noinline norecurse nounwind
define dso_local ptx_kernel void @quote(ptr noundef readonly byval(%struct.Parcel) align 8 captures(none) %0, ptr noundef writeonly captures(none) %1) local_unnamed_addr #5 {
  %3 = alloca %struct.ByWeight, align 8
  %4 = alloca %struct.ByVolume, align 8
  %5 = alloca %struct.Parcel, align 8
  %6 = alloca %printf_args, align 8
  call void @llvm.lifetime.start.p0(ptr nonnull %3) #13
  store ptr getelementptr inbounds nuw inrange(-16, 8) (i8, ptr @_ZTV8ByWeight, i64 16), ptr %3, align 8, !tbaa !15
  %7 = getelementptr inbounds nuw i8, ptr %3, i64 8
  store double 1.250000e+00, ptr %7, align 8, !tbaa !17
  call void @llvm.lifetime.start.p0(ptr nonnull %4) #13
  store ptr getelementptr inbounds nuw inrange(-16, 8) (i8, ptr @_ZTV8ByVolume, i64 16), ptr %4, align 8, !tbaa !15
  %8 = tail call noundef range(i32 0, 1024) i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %9 = and i32 %8, 1
  %10 = icmp eq i32 %9, 0
  %11 = select i1 %10, ptr %4, ptr %3
  %12 = getelementptr inbounds nuw i8, ptr %0, i64 20
  %13 = load i8, ptr %12, align 4
  %14 = and i8 %13, 8
  %15 = icmp eq i8 %14, 0
  br i1 %15, label %28, label %16

16:                                               ; preds = %2
  %17 = tail call %struct.Parcel @_Z6padded6Parcelf(ptr noundef nonnull byval(%struct.Parcel) align 8 %0, float noundef 2.000000e+00) #13
  %18 = extractvalue %struct.Parcel %17, 0
  store double %18, ptr %5, align 8
  %19 = getelementptr inbounds nuw i8, ptr %5, i64 8
  %20 = extractvalue %struct.Parcel %17, 1
  %21 = extractvalue [3 x float] %20, 0
  store float %21, ptr %19, align 8
  %22 = extractvalue [3 x float] %20, 1
  %23 = getelementptr inbounds nuw i8, ptr %5, i64 12
  store float %22, ptr %23, align 4
  %24 = extractvalue [3 x float] %20, 2
  %25 = getelementptr inbounds nuw i8, ptr %5, i64 16
  store float %24, ptr %25, align 8
  %26 = getelementptr inbounds nuw i8, ptr %5, i64 20
  %27 = extractvalue %struct.Parcel %17, 2
  store i8 %27, ptr %26, align 4
  br label %29

28:                                               ; preds = %2
  call void @llvm.memcpy.p0.p0.i64(ptr noundef nonnull align 8 dereferenceable(24) %5, ptr noundef nonnull align 8 dereferenceable(24) %0, i64 24, i1 false), !tbaa.struct !20
  br label %29

29:                                               ; preds = %28, %16
  %30 = load ptr, ptr %11, align 8, !tbaa !15
  %31 = load ptr, ptr %30, align 8
  %32 = call contract noundef double %31(ptr noundef nonnull align 8 dereferenceable(8) %11, ptr noundef nonnull byval(%struct.Parcel) align 8 %5) #14
  %33 = and i8 %13, 7
  switch i8 %33, label %52 [
    i8 0, label %56
    i8 1, label %34
    i8 2, label %38
    i8 3, label %40
    i8 6, label %51
  ]

34:                                               ; preds = %29
  %35 = call noundef i32 @_Z6routesj(i32 noundef %8) #13
  %36 = uitofp i32 %35 to double
  %37 = fadd contract double %32, %36
  br label %56

38:                                               ; preds = %29
  %39 = fmul contract double %32, 1.500000e+00
  br label %40

40:                                               ; preds = %29, %38
  %41 = phi double [ %39, %38 ], [ %32, %29 ]
  %42 = tail call noundef range(i32 0, 2147483647) i32 @llvm.nvvm.read.ptx.sreg.ctaid.x()
  %43 = and i32 %42, 1
  %44 = zext nneg i32 %43 to i64
  %45 = getelementptr inbounds nuw ptr, ptr addrspacecast (ptr addrspace(1) @adjustments to ptr), i64 %44
  %46 = load ptr, ptr %45, align 8, !tbaa !21
  %47 = fptosi double %41 to i32
  %48 = call noundef i32 %46(i32 noundef %47) #14
  %49 = sitofp i32 %48 to double
  %50 = fadd contract double %41, %49
  br label %56

51:                                               ; preds = %29
  call void @llvm.trap()
  unreachable

52:                                               ; preds = %29
  %53 = zext nneg i8 %33 to i32
  store i32 %53, ptr %6, align 8
  %54 = getelementptr inbounds nuw i8, ptr %6, i64 8
  store double %32, ptr %54, align 8
  %55 = call i32 @vprintf(ptr nonnull @.str, ptr nonnull %6) #13
  br label %56

56:                                               ; preds = %52, %40, %34, %29
  %57 = phi double [ %32, %52 ], [ %32, %29 ], [ %37, %34 ], [ %50, %40 ]
  %58 = tail call noundef range(i32 0, 2147483647) i32 @llvm.nvvm.read.ptx.sreg.ctaid.x()
  %59 = tail call noundef range(i32 1, 1025) i32 @llvm.nvvm.read.ptx.sreg.ntid.x()
  %60 = mul i32 %58, %59
  %61 = add i32 %60, %8
  %62 = zext i32 %61 to i64
  %63 = getelementptr inbounds nuw double, ptr %1, i64 %62
  store double %57, ptr %63, align 8, !tbaa !10
  call void @llvm.lifetime.end.p0(ptr nonnull %4) #13
  call void @llvm.lifetime.end.p0(ptr nonnull %3) #13
  ret void
}

; Function Attrs: cold noreturn nounwind memory(inaccessiblemem: write)
declare void @llvm.trap() #6

declare i32 @vprintf(ptr, ptr) local_unnamed_addr

; Function Attrs: mustprogress nofree noinline norecurse nosync nounwind memory(argmem: readwrite, inaccessiblemem: write)
define dso_local ptx_kernel void @commonest(ptr noundef readonly captures(none) %0, i32 noundef %1, ptr noundef readonly captures(none) %2, ptr noundef writeonly captures(none) %3) local_unnamed_addr #7 {
  %5 = alloca [16 x i32], align 4
  %6 = icmp ne i32 %1, 0
  tail call void @llvm.assume(i1 %6)
  call void @llvm.lifetime.start.p0(ptr nonnull %5) #13
  call void @llvm.memset.p0.i64(ptr noundef nonnull align 4 dereferenceable(64) %5, i8 0, i64 64, i1 false)
  br label %7

7:                                                ; preds = %4, %7
  %8 = phi i32 [ 0, %4 ], [ %17, %7 ]
  %9 = zext i32 %8 to i64
  %10 = getelementptr inbounds nuw i8, ptr %0, i64 %9
  %11 = load i8, ptr %10, align 1, !tbaa !12
  %12 = and i8 %11, 15
  %13 = zext nneg i8 %12 to i64
  %14 = getelementptr inbounds nuw i32, ptr %5, i64 %13
  %15 = load i32, ptr %14, align 4, !tbaa !4
  %16 = add nsw i32 %15, 1
  store i32 %16, ptr %14, align 4, !tbaa !4
  %17 = add nuw i32 %8, 1
  %18 = icmp eq i32 %17, %1
  br i1 %18, label %36, label %7, !llvm.loop !23

19:                                               ; preds = %36
  store i32 %46, ptr %3, align 4, !tbaa !4
  %20 = load i64, ptr %2, align 8, !tbaa !25
  %21 = zext nneg i32 %46 to i64
  %22 = getelementptr inbounds nuw i64, ptr %2, i64 %21
  %23 = load i64, ptr %22, align 8, !tbaa !25
  %24 = tail call noundef range(i32 -1, 2) i32 @llvm.scmp.i32.i64(i64 %20, i64 %23)
  %25 = getelementptr inbounds nuw i8, ptr %3, i64 4
  store i32 %24, ptr %25, align 4, !tbaa !4
  %26 = getelementptr inbounds nuw i8, ptr %2, i64 8
  %27 = load i64, ptr %26, align 8, !tbaa !25
  %28 = sext i64 %27 to i128
  %29 = getelementptr inbounds nuw i8, ptr %2, i64 16
  %30 = load i64, ptr %29, align 8, !tbaa !25
  %31 = sext i64 %30 to i128
  %32 = mul nsw i128 %31, %28
  %33 = lshr i128 %32, 70
  %34 = trunc i128 %33 to i32
  %35 = getelementptr inbounds nuw i8, ptr %3, i64 8
  store i32 %34, ptr %35, align 4, !tbaa !4
  call void @llvm.lifetime.end.p0(ptr nonnull %5) #13
  ret void

36:                                               ; preds = %7, %36
  %37 = phi i32 [ %47, %36 ], [ 1, %7 ]
  %38 = phi i32 [ %46, %36 ], [ 0, %7 ]
  %39 = zext nneg i32 %37 to i64
  %40 = getelementptr inbounds nuw i32, ptr %5, i64 %39
  %41 = load i32, ptr %40, align 4, !tbaa !4
  %42 = zext nneg i32 %38 to i64
  %43 = getelementptr inbounds nuw i32, ptr %5, i64 %42
  %44 = load i32, ptr %43, align 4, !tbaa !4
  %45 = icmp sgt i32 %41, %44
  %46 = select i1 %45, i32 %37, i32 %38
  %47 = add nuw nsw i32 %37, 1
  %48 = icmp eq i32 %47, 16
  br i1 %48, label %19, label %36, !llvm.loop !27
}

; Function Attrs: mustprogress nocallback nofree nosync nounwind willreturn memory(inaccessiblemem: write)
declare void @llvm.assume(i1 noundef) #8

; Function Attrs: mustprogress nocallback nofree nounwind willreturn memory(argmem: write)
declare void @llvm.memset.p0.i64(ptr writeonly captures(none), i8, i64, i1 immarg) #9

; Function Attrs: mustprogress nounwind
define linkonce_odr dso_local noundef double @_ZNK8ByWeight5priceE6Parcel(ptr noundef nonnull align 8 dereferenceable(16) %0, ptr noundef byval(%struct.Parcel) align 8 %1) unnamed_addr #10 comdat align 2 {
  %3 = getelementptr inbounds nuw i8, ptr %0, i64 8
  %4 = load double, ptr %3, align 8, !tbaa !17
  %5 = load double, ptr %1, align 8, !tbaa !28
  %6 = fmul contract double %4, %5
  ret double %6
}

; Function Attrs: mustprogress nounwind
define linkonce_odr dso_local noundef double @_ZNK8ByVolume5priceE6Parcel(ptr noundef nonnull align 8 dereferenceable(8) %0, ptr noundef byval(%struct.Parcel) align 8 %1) unnamed_addr #10 comdat align 2 {
  %3 = getelementptr inbounds nuw i8, ptr %1, i64 8
  %4 = load float, ptr %3, align 8, !tbaa !8
  %5 = getelementptr inbounds nuw i8, ptr %1, i64 12
  %6 = load float, ptr %5, align 4, !tbaa !8
  %7 = fmul contract float %4, %6
  %8 = getelementptr inbounds nuw i8, ptr %1, i64 16
  %9 = load float, ptr %8, align 8, !tbaa !8
  %10 = fmul contract float %7, %9
  %11 = fpext contract float %10 to double
  ret double %11
}

; Function Attrs: mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare noundef range(i32 0, 1024) i32 @llvm.nvvm.read.ptx.sreg.tid.x() #11

; Function Attrs: mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare noundef range(i32 0, 2147483647) i32 @llvm.nvvm.read.ptx.sreg.ctaid.x() #11

; Function Attrs: mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare noundef range(i32 1, 1025) i32 @llvm.nvvm.read.ptx.sreg.ntid.x() #11

; Function Attrs: nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare range(i32 -1, 2) i32 @llvm.scmp.i32.i64(i64, i64) #12

attributes #0 = { mustprogress nofree noinline norecurse nosync nounwind willreturn memory(argmem: read) "frame-pointer"="all" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="sm_90" "target-features"="+ptx80,+sm_90" }
attributes #1 = { mustprogress nocallback nofree nosync nounwind willreturn memory(argmem: readwrite) }
attributes #2 = { mustprogress nocallback nofree nounwind willreturn memory(argmem: readwrite) }
attributes #3 = { mustprogress nofree noinline nosync nounwind willreturn memory(none) "frame-pointer"="all" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="sm_90" "target-features"="+ptx80,+sm_90" }
attributes #4 = { mustprogress nofree norecurse nosync nounwind willreturn memory(none) "frame-pointer"="all" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="sm_90" "target-features"="+ptx80,+sm_90" }
attributes #5 = { convergent mustprogress noinline norecurse nounwind "frame-pointer"="all" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="sm_90" "target-features"="+ptx80,+sm_90" "uniform-work-group-size"="true" }
attributes #6 = { cold noreturn nounwind memory(inaccessiblemem: write) }
attributes #7 = { mustprogress nofree noinline norecurse nosync nounwind memory(argmem: readwrite, inaccessiblemem: write) "frame-pointer"="all" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="sm_90" "target-features"="+ptx80,+sm_90" "uniform-work-group-size"="true" }
attributes #8 = { mustprogress nocallback nofree nosync nounwind willreturn memory(inaccessiblemem: write) }
attributes #9 = { mustprogress nocallback nofree nounwind willreturn memory(argmem: write) }
attributes #10 = { mustprogress nounwind "frame-pointer"="all" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="sm_90" "target-features"="+ptx80,+sm_90" }
attributes #11 = { mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none) }
attributes #12 = { nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none) }
attributes #13 = { nounwind }
attributes #14 = { convergent nounwind }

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
!10 = !{!11, !11, i64 0}
!11 = !{!"double", !6, i64 0}
!12 = !{!6, !6, i64 0}
!13 = distinct !{!13, !14}
!14 = !{!"llvm.loop.unroll.disable"}
!15 = !{!16, !16, i64 0}
!16 = !{!"vtable pointer", !7, i64 0}
!17 = !{!18, !11, i64 8}
!18 = !{!"_ZTS8ByWeight", !19, i64 0, !11, i64 8}
!19 = !{!"_ZTS6Tariff"}
!20 = !{i64 0, i64 8, !10, i64 8, i64 12, !12, i64 20, i64 1, !12}
!21 = !{!22, !22, i64 0}
!22 = !{!"any pointer", !6, i64 0}
!23 = distinct !{!23, !24, !14}
!24 = !{!"llvm.loop.mustprogress"}
!25 = !{!26, !26, i64 0}
!26 = !{!"long", !6, i64 0}
!27 = distinct !{!27, !24, !14}
!28 = !{!29, !11, i64 0}
!29 = !{!"_ZTS6Parcel", !11, i64 0, !6, i64 8, !5, i64 20, !5, i64 20}
