; ModuleID = 'src/numeric.cu'
source_filename = "src/numeric.cu"
target datalayout = "e-p6:32:32-i64:64-i128:128-i256:256-v16:16-v32:32-n16:32:64"
target triple = "nvptx64-nvidia-cuda"

; Function Attrs: mustprogress nofree noinline norecurse nosync nounwind willreturn memory(argmem: readwrite)
define dso_local ptx_kernel void @to_pixels(ptr noalias noundef readonly captures(none) %0, ptr noalias noundef writeonly captures(none) %1, float noundef nofpclass(nan inf) %2) local_unnamed_addr #0 {
  %4 = tail call noundef range(i32 0, 2147483647) i32 @llvm.nvvm.read.ptx.sreg.ctaid.x()
  %5 = tail call noundef range(i32 1, 1025) i32 @llvm.nvvm.read.ptx.sreg.ntid.x()
  %6 = mul i32 %4, %5
  %7 = tail call noundef range(i32 0, 1024) i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %8 = add i32 %6, %7
  %9 = zext i32 %8 to i64
  %10 = getelementptr inbounds nuw <4 x float>, ptr %0, i64 %9
  %11 = load <4 x float>, ptr %10, align 16
  %12 = shufflevector <4 x float> %11, <4 x float> poison, <4 x i32> <i32 2, i32 1, i32 0, i32 3>
  %13 = fmul fast float %2, 2.550000e+02
  %14 = insertelement <4 x float> poison, float %13, i64 0
  %15 = shufflevector <4 x float> %14, <4 x float> poison, <4 x i32> zeroinitializer
  %16 = fmul fast <4 x float> %15, %12
  %17 = fadd fast <4 x float> %16, splat (float 1.275000e+02)
  %18 = fptosi <4 x float> %17 to <4 x i32>
  %19 = tail call <4 x i32> @llvm.smax.v4i32(<4 x i32> %18, <4 x i32> zeroinitializer)
  %20 = tail call <4 x i32> @llvm.umin.v4i32(<4 x i32> %19, <4 x i32> splat (i32 255))
  %21 = trunc nuw <4 x i32> %20 to <4 x i8>
  %22 = tail call <4 x i8> @llvm.uadd.sat.v4i8(<4 x i8> %21, <4 x i8> splat (i8 3))
  %23 = getelementptr inbounds nuw <4 x i8>, ptr %1, i64 %9
  store <4 x i8> %22, ptr %23, align 4, !tbaa !8
  ret void
}

; Function Attrs: mustprogress nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare <4 x i32> @llvm.smax.v4i32(<4 x i32>, <4 x i32>) #1

; Function Attrs: mustprogress nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare <4 x i8> @llvm.uadd.sat.v4i8(<4 x i8>, <4 x i8>) #1

; Function Attrs: mustprogress nofree noinline norecurse nosync nounwind willreturn memory(argmem: readwrite)
define dso_local ptx_kernel void @halves(ptr noundef captures(none) %0, half noundef nofpclass(nan inf) %1, ptr noundef captures(none) %2, ptr noundef captures(none) %3) local_unnamed_addr #2 {
  %5 = tail call noundef range(i32 0, 2147483647) i32 @llvm.nvvm.read.ptx.sreg.ctaid.x()
  %6 = tail call noundef range(i32 1, 1025) i32 @llvm.nvvm.read.ptx.sreg.ntid.x()
  %7 = mul i32 %5, %6
  %8 = tail call noundef range(i32 0, 1024) i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %9 = add i32 %7, %8
  %10 = zext i32 %9 to i64
  %11 = getelementptr inbounds nuw <2 x half>, ptr %0, i64 %10
  %12 = load <2 x half>, ptr %11, align 4, !tbaa !8
  %13 = fcmp fast ogt <2 x half> %12, zeroinitializer
  %14 = insertelement <2 x half> poison, half %1, i64 0
  %15 = shufflevector <2 x half> %14, <2 x half> poison, <2 x i32> zeroinitializer
  %16 = fmul fast <2 x half> %12, %15
  %17 = fadd fast <2 x half> %16, splat (half 0xHB000)
  %18 = select fast <2 x i1> %13, <2 x half> %12, <2 x half> %17
  store <2 x half> %18, ptr %11, align 4, !tbaa !8
  %19 = getelementptr inbounds nuw <2 x bfloat>, ptr %2, i64 %10
  %20 = load <2 x bfloat>, ptr %19, align 4, !tbaa !8
  %21 = shufflevector <2 x bfloat> %20, <2 x bfloat> poison, <2 x i32> <i32 1, i32 0>
  %22 = tail call fast <2 x bfloat> @llvm.fma.v2bf16(<2 x bfloat> %20, <2 x bfloat> %21, <2 x bfloat> splat (bfloat 0xR3F80))
  store <2 x bfloat> %22, ptr %19, align 4, !tbaa !8
  %23 = extractelement <2 x half> %12, i64 0
  %24 = fpext fast half %23 to float
  %25 = getelementptr inbounds nuw bfloat, ptr %3, i64 %10
  %26 = load bfloat, ptr %25, align 2, !tbaa !9
  %27 = fpext fast bfloat %26 to float
  %28 = fdiv fast float %24, %27
  %29 = fptrunc fast float %28 to bfloat
  store bfloat %29, ptr %25, align 2, !tbaa !9
  ret void
}

; Function Attrs: mustprogress nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare <2 x bfloat> @llvm.fma.v2bf16(<2 x bfloat>, <2 x bfloat>, <2 x bfloat>) #1

; Function Attrs: mustprogress nofree noinline norecurse nosync nounwind willreturn memory(argmem: readwrite)
define dso_local ptx_kernel void @waves(ptr noundef captures(none) %0, ptr noundef captures(none) %1) local_unnamed_addr #2 {
  %3 = tail call noundef range(i32 0, 2147483647) i32 @llvm.nvvm.read.ptx.sreg.ctaid.x()
  %4 = tail call noundef range(i32 1, 1025) i32 @llvm.nvvm.read.ptx.sreg.ntid.x()
  %5 = mul i32 %3, %4
  %6 = tail call noundef range(i32 0, 1024) i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %7 = add i32 %5, %6
  %8 = zext i32 %7 to i64
  %9 = getelementptr inbounds nuw float, ptr %0, i64 %8
  %10 = getelementptr inbounds nuw i8, ptr %9, i64 4
  %11 = addrspacecast ptr %10 to ptr addrspace(1)
  %12 = load float, ptr addrspace(1) %11, align 4, !invariant.load !11
  %13 = tail call fast float @llvm.fabs.f32(float %12)
  %14 = fneg fast float %13
  %15 = tail call fast float @llvm.nvvm.ex2.approx.f32(float %14)
  %16 = tail call fast float @llvm.sin.f32(float %12)
  %17 = fmul fast float %16, %15
  %18 = fmul fast float %12, %12
  %19 = fadd fast float %18, 1.000000e+00
  %20 = tail call fast float @llvm.sqrt.f32(float %19)
  %21 = fdiv fast float %17, %20
  %22 = tail call fast float @llvm.nvvm.lg2.approx.f(float %15)
  %23 = fadd fast float %21, %22
  store float %23, ptr %9, align 4, !tbaa !12
  %24 = getelementptr inbounds nuw double, ptr %1, i64 %8
  %25 = load double, ptr %24, align 8, !tbaa !14
  %26 = tail call fast double @llvm.floor.f64(double %25)
  %27 = tail call fast double @llvm.maxnum.f64(double %26, double 1.000000e-03)
  %28 = fpext fast float %12 to double
  %29 = tail call fast double @llvm.copysign.f64(double %27, double %28)
  %30 = fmul fast double %29, 0x3FD5555555555555
  store double %30, ptr %24, align 8, !tbaa !14
  ret void
}

; Function Attrs: mustprogress nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare float @llvm.fabs.f32(float) #1

; Function Attrs: mustprogress nocallback nofree nosync nounwind willreturn memory(none)
declare float @llvm.nvvm.ex2.approx.f32(float) #3

; Function Attrs: mustprogress nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare float @llvm.sin.f32(float) #1

; Function Attrs: mustprogress nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare float @llvm.sqrt.f32(float) #1

; Function Attrs: mustprogress nocallback nofree nosync nounwind willreturn memory(none)
declare float @llvm.nvvm.lg2.approx.f(float) #3

; Function Attrs: mustprogress nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare double @llvm.floor.f64(double) #1

; Function Attrs: mustprogress nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare double @llvm.maxnum.f64(double, double) #1

; Function Attrs: mustprogress nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare double @llvm.copysign.f64(double, double) #1

; Function Attrs: mustprogress nofree noinline norecurse nosync nounwind willreturn memory(argmem: readwrite)
define dso_local ptx_kernel void @bits(ptr noundef captures(none) %0, ptr noundef readonly captures(none) %1, i32 noundef %2) local_unnamed_addr #2 {
  %4 = tail call noundef range(i32 0, 1024) i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %5 = zext nneg i32 %4 to i64
  %6 = getelementptr inbounds nuw i64, ptr %0, i64 %5
  %7 = load i64, ptr %6, align 8, !tbaa !16
  %8 = zext i32 %2 to i64
  %9 = tail call i64 @llvm.fshl.i64(i64 %7, i64 %7, i64 %8)
  %10 = load i64, ptr %0, align 8, !tbaa !16
  %11 = tail call { i64, i1 } @llvm.umul.with.overflow.i64(i64 %9, i64 %10)
  %12 = extractvalue { i64, i1 } %11, 1
  %13 = extractvalue { i64, i1 } %11, 0
  %14 = tail call i64 @llvm.bswap.i64(i64 %9)
  %15 = select i1 %12, i64 %14, i64 %13
  %16 = trunc i64 %9 to i32
  %17 = lshr i64 %9, 32
  %18 = trunc nuw i64 %17 to i32
  %19 = tail call i32 @llvm.nvvm.prmt(i32 %16, i32 %18, i32 20800)
  %20 = or i32 %19, -2147483648
  %21 = tail call range(i32 0, 32) i32 @llvm.cttz.i32(i32 %20, i1 true)
  %22 = zext nneg i32 %21 to i64
  %23 = getelementptr inbounds nuw <4 x i32>, ptr %1, i64 %5
  %24 = load <4 x i32>, ptr %23, align 16, !tbaa !8
  %25 = ashr <4 x i32> %24, splat (i32 2)
  %26 = tail call i32 @llvm.vector.reduce.add.v4i32(<4 x i32> %25)
  %27 = sext i32 %26 to i64
  %28 = add i64 %15, %27
  %29 = add i64 %28, %22
  store i64 %29, ptr %6, align 8, !tbaa !16
  ret void
}

; Function Attrs: mustprogress nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare i64 @llvm.fshl.i64(i64, i64, i64) #1

; Function Attrs: mustprogress nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare { i64, i1 } @llvm.umul.with.overflow.i64(i64, i64) #1

; Function Attrs: mustprogress nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare i64 @llvm.bswap.i64(i64) #1

; Function Attrs: mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare i32 @llvm.nvvm.prmt(i32, i32, i32) #4

; Function Attrs: mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare i32 @llvm.vector.reduce.add.v4i32(<4 x i32>) #4

; Function Attrs: mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare noundef range(i32 0, 2147483647) i32 @llvm.nvvm.read.ptx.sreg.ctaid.x() #4

; Function Attrs: mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare noundef range(i32 1, 1025) i32 @llvm.nvvm.read.ptx.sreg.ntid.x() #4

; Function Attrs: mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare noundef range(i32 0, 1024) i32 @llvm.nvvm.read.ptx.sreg.tid.x() #4

; Function Attrs: nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare i32 @llvm.cttz.i32(i32, i1 immarg) #5

; Function Attrs: nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare <4 x i32> @llvm.umin.v4i32(<4 x i32>, <4 x i32>) #6

attributes #0 = { mustprogress nofree noinline norecurse nosync nounwind willreturn memory(argmem: readwrite) "frame-pointer"="all" "no-infs-fp-math"="true" "no-nans-fp-math"="true" "no-signed-zeros-fp-math"="true" "no-trapping-math"="true" "nvvm.maxntid"="256" "stack-protector-buffer-size"="8" "target-cpu"="sm_90" "target-features"="+ptx80,+sm_90" "uniform-work-group-size"="true" }
attributes #1 = { mustprogress nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none) }
attributes #2 = { mustprogress nofree noinline norecurse nosync nounwind willreturn memory(argmem: readwrite) "frame-pointer"="all" "no-infs-fp-math"="true" "no-nans-fp-math"="true" "no-signed-zeros-fp-math"="true" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="sm_90" "target-features"="+ptx80,+sm_90" "uniform-work-group-size"="true" }
attributes #3 = { mustprogress nocallback nofree nosync nounwind willreturn memory(none) }
attributes #4 = { mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none) }
attributes #5 = { nocallback nofree nosync nounwind speculatable willreturn memory(none) }
attributes #6 = { nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none) }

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
!8 = !{!6, !6, i64 0}
!9 = !{!10, !10, i64 0}
!10 = !{!"__bf16", !6, i64 0}
!11 = !{}
!12 = !{!13, !13, i64 0}
!13 = !{!"float", !6, i64 0}
!14 = !{!15, !15, i64 0}
!15 = !{!"double", !6, i64 0}
!16 = !{!17, !17, i64 0}
!17 = !{!"long long", !6, i64 0}
