; ModuleID = 'src/objects.cu'
source_filename = "src/objects.cu"
target datalayout = "e-p6:32:32-i64:64-i128:128-i256:256-v16:16-v32:32-n16:32:64"
target triple = "nvptx64-nvidia-cuda"

%struct.Parcel = type { double, [3 x float], i8 }
%struct.ByWeight = type { %struct.Tariff, double }
%struct.Tariff = type { ptr }
%struct.ByVolume = type { %struct.Tariff }
%printf_args = type { i32, double }

$_ZN8ByWeightC1Ev = comdat any

$_ZN8ByVolumeC1Ev = comdat any

$_ZN8ByWeightC2Ev = comdat any

$_ZN6TariffC2Ev = comdat any

$_ZNK8ByWeight5priceE6Parcel = comdat any

$_ZN8ByVolumeC2Ev = comdat any

$_ZNK8ByVolume5priceE6Parcel = comdat any

$_ZTV8ByWeight = comdat any

$_ZTV6Tariff = comdat any

$_ZTV8ByVolume = comdat any

@adjustments = dso_local addrspace(1) externally_initialized global [2 x ptr] [ptr @_ZL5halvei, ptr @_ZL6negatei], align 8, !dbg !0
@.str = private unnamed_addr constant [22 x i8] c"zone \22%u\22 costs %.2f\0A\00", align 1, !dbg !35
@_ZTV8ByWeight = linkonce_odr dso_local unnamed_addr constant { [3 x ptr] } { [3 x ptr] [ptr null, ptr null, ptr @_ZNK8ByWeight5priceE6Parcel] }, comdat, align 8, !dbg !42
@_ZTV6Tariff = linkonce_odr dso_local unnamed_addr constant { [3 x ptr] } { [3 x ptr] [ptr null, ptr null, ptr @__cxa_pure_virtual] }, comdat, align 8, !dbg !55
@_ZTV8ByVolume = linkonce_odr dso_local unnamed_addr constant { [3 x ptr] } { [3 x ptr] [ptr null, ptr null, ptr @_ZNK8ByVolume5priceE6Parcel] }, comdat, align 8, !dbg !58
@llvm.compiler.used = appending global [1 x ptr] [ptr addrspacecast (ptr addrspace(1) @adjustments to ptr)], section "llvm.metadata"

; Function Attrs: convergent mustprogress noinline nounwind optnone
define dso_local %struct.Parcel @_Z6padded6Parcelf(ptr noundef byval(%struct.Parcel) align 8 %0, float noundef %1) #0 !dbg !81 {
  %3 = alloca %struct.Parcel, align 8
  %4 = alloca float, align 4
  %5 = alloca ptr, align 8
  %6 = alloca ptr, align 8
  %7 = alloca ptr, align 8
  %8 = alloca ptr, align 8
    #dbg_declare(ptr %0, !85, !DIExpression(), !86)
  store float %1, ptr %4, align 4
    #dbg_declare(ptr %4, !87, !DIExpression(), !88)
    #dbg_declare(ptr %5, !89, !DIExpression(), !92)
  %9 = getelementptr inbounds nuw %struct.Parcel, ptr %0, i32 0, i32 1, !dbg !93
  store ptr %9, ptr %5, align 8, !dbg !94
    #dbg_declare(ptr %6, !95, !DIExpression(), !92)
  %10 = load ptr, ptr %5, align 8, !dbg !97, !nonnull !84, !align !98
  %11 = getelementptr inbounds [3 x float], ptr %10, i64 0, i64 0, !dbg !97
  store ptr %11, ptr %6, align 8, !dbg !97
    #dbg_declare(ptr %7, !99, !DIExpression(), !92)
  %12 = load ptr, ptr %5, align 8, !dbg !97, !nonnull !84, !align !98
  %13 = getelementptr inbounds [3 x float], ptr %12, i64 0, i64 0, !dbg !97
  %14 = getelementptr inbounds float, ptr %13, i64 3, !dbg !97
  store ptr %14, ptr %7, align 8, !dbg !97
  br label %15, !dbg !97

15:                                               ; preds = %25, %2
  %16 = load ptr, ptr %6, align 8, !dbg !97
  %17 = load ptr, ptr %7, align 8, !dbg !97
  %18 = icmp ne ptr %16, %17, !dbg !97
  br i1 %18, label %19, label %28, !dbg !97

19:                                               ; preds = %15
    #dbg_declare(ptr %8, !100, !DIExpression(), !103)
  %20 = load ptr, ptr %6, align 8, !dbg !104
  store ptr %20, ptr %8, align 8, !dbg !103
  %21 = load float, ptr %4, align 4, !dbg !105
  %22 = load ptr, ptr %8, align 8, !dbg !106, !nonnull !84, !align !98
  %23 = load float, ptr %22, align 4, !dbg !107
  %24 = fadd contract float %23, %21, !dbg !107
  store float %24, ptr %22, align 4, !dbg !107
  br label %25, !dbg !108

25:                                               ; preds = %19
  %26 = load ptr, ptr %6, align 8, !dbg !97
  %27 = getelementptr inbounds nuw float, ptr %26, i32 1, !dbg !97
  store ptr %27, ptr %6, align 8, !dbg !97
  br label %15, !dbg !97, !llvm.loop !109

28:                                               ; preds = %15
  call void @llvm.memcpy.p0.p0.i64(ptr align 8 %3, ptr align 8 %0, i64 24, i1 false), !dbg !111
  %29 = load %struct.Parcel, ptr %3, align 8, !dbg !112
  ret %struct.Parcel %29, !dbg !112
}

; Function Attrs: nocallback nofree nounwind willreturn memory(argmem: readwrite)
declare void @llvm.memcpy.p0.p0.i64(ptr noalias writeonly captures(none), ptr noalias readonly captures(none), i64, i1 immarg) #1

; Function Attrs: convergent mustprogress noinline nounwind optnone
define dso_local noundef i32 @_Z6routesj(i32 noundef %0) #0 !dbg !113 {
  %2 = alloca i32, align 4
  store i32 %0, ptr %2, align 4
    #dbg_declare(ptr %2, !116, !DIExpression(), !117)
  %3 = load i32, ptr %2, align 4, !dbg !118
  %4 = icmp ult i32 %3, 3, !dbg !119
  br i1 %4, label %5, label %6, !dbg !118

5:                                                ; preds = %1
  br label %14, !dbg !118

6:                                                ; preds = %1
  %7 = load i32, ptr %2, align 4, !dbg !120
  %8 = sub i32 %7, 1, !dbg !121
  %9 = call noundef i32 @_Z6routesj(i32 noundef %8) #7, !dbg !122
  %10 = load i32, ptr %2, align 4, !dbg !123
  %11 = sub i32 %10, 3, !dbg !124
  %12 = call noundef i32 @_Z6routesj(i32 noundef %11) #7, !dbg !125
  %13 = add i32 %9, %12, !dbg !126
  br label %14, !dbg !118

14:                                               ; preds = %6, %5
  %15 = phi i32 [ 1, %5 ], [ %13, %6 ], !dbg !118
  ret i32 %15, !dbg !127
}

; Function Attrs: convergent mustprogress noinline nounwind optnone
define internal noundef i32 @_ZL5halvei(i32 noundef %0) #0 !dbg !128 {
  %2 = alloca i32, align 4
  store i32 %0, ptr %2, align 4
    #dbg_declare(ptr %2, !129, !DIExpression(), !130)
  %3 = load i32, ptr %2, align 4, !dbg !131
  %4 = sdiv i32 %3, 2, !dbg !132
  ret i32 %4, !dbg !133
}

; Function Attrs: convergent mustprogress noinline nounwind optnone
define internal noundef i32 @_ZL6negatei(i32 noundef %0) #0 !dbg !134 {
  %2 = alloca i32, align 4
  store i32 %0, ptr %2, align 4
    #dbg_declare(ptr %2, !135, !DIExpression(), !136)
  %3 = load i32, ptr %2, align 4, !dbg !137
  %4 = sub nsw i32 0, %3, !dbg !138
  ret i32 %4, !dbg !139
}

; Function Attrs: convergent mustprogress noinline norecurse nounwind optnone
define dso_local ptx_kernel void @quote(ptr noundef byval(%struct.Parcel) align 8 %0, ptr noundef %1) #2 !dbg !140 {
  %3 = alloca ptr, align 8
  %4 = alloca %struct.ByWeight, align 8
  %5 = alloca %struct.ByVolume, align 8
  %6 = alloca ptr, align 8
  %7 = alloca double, align 8
  %8 = alloca %struct.Parcel, align 8
  %9 = alloca %struct.Parcel, align 8
  %10 = alloca %printf_args, align 8
    #dbg_declare(ptr %0, !144, !DIExpression(), !145)
  store ptr %1, ptr %3, align 8
    #dbg_declare(ptr %3, !146, !DIExpression(), !147)
    #dbg_declare(ptr %4, !148, !DIExpression(), !149)
  call void @_ZN8ByWeightC1Ev(ptr noundef nonnull align 8 dereferenceable(16) %4) #7, !dbg !149
    #dbg_declare(ptr %5, !150, !DIExpression(), !151)
  call void @_ZN8ByVolumeC1Ev(ptr noundef nonnull align 8 dereferenceable(8) %5) #7, !dbg !151
    #dbg_declare(ptr %6, !152, !DIExpression(), !154)
  %11 = call noundef i32 @llvm.nvvm.read.ptx.sreg.tid.x(), !dbg !155
  %12 = and i32 %11, 1, !dbg !160
  %13 = icmp ne i32 %12, 0, !dbg !161
  br i1 %13, label %14, label %15, !dbg !161

14:                                               ; preds = %2
  br label %16, !dbg !161

15:                                               ; preds = %2
  br label %16, !dbg !161

16:                                               ; preds = %15, %14
  %17 = phi ptr [ %4, %14 ], [ %5, %15 ], !dbg !161
  store ptr %17, ptr %6, align 8, !dbg !154
    #dbg_declare(ptr %7, !162, !DIExpression(), !163)
  %18 = load ptr, ptr %6, align 8, !dbg !164
  %19 = getelementptr inbounds nuw %struct.Parcel, ptr %0, i32 0, i32 2, !dbg !165
  %20 = load i8, ptr %19, align 4, !dbg !165
  %21 = lshr i8 %20, 3, !dbg !165
  %22 = and i8 %21, 1, !dbg !165
  %23 = zext i8 %22 to i32, !dbg !165
  %24 = icmp ne i32 %23, 0, !dbg !166
  br i1 %24, label %25, label %33, !dbg !166

25:                                               ; preds = %16
  call void @llvm.memcpy.p0.p0.i64(ptr align 8 %9, ptr align 8 %0, i64 24, i1 false), !dbg !167
  %26 = call %struct.Parcel @_Z6padded6Parcelf(ptr noundef byval(%struct.Parcel) align 8 %9, float noundef 2.000000e+00) #7, !dbg !168
  %27 = getelementptr inbounds nuw %struct.Parcel, ptr %8, i32 0, i32 0, !dbg !168
  %28 = extractvalue %struct.Parcel %26, 0, !dbg !168
  store double %28, ptr %27, align 8, !dbg !168
  %29 = getelementptr inbounds nuw %struct.Parcel, ptr %8, i32 0, i32 1, !dbg !168
  %30 = extractvalue %struct.Parcel %26, 1, !dbg !168
  store [3 x float] %30, ptr %29, align 8, !dbg !168
  %31 = getelementptr inbounds nuw %struct.Parcel, ptr %8, i32 0, i32 2, !dbg !168
  %32 = extractvalue %struct.Parcel %26, 2, !dbg !168
  store i8 %32, ptr %31, align 4, !dbg !168
  br label %34, !dbg !166

33:                                               ; preds = %16
  call void @llvm.memcpy.p0.p0.i64(ptr align 8 %8, ptr align 8 %0, i64 24, i1 false), !dbg !169
  br label %34, !dbg !166

34:                                               ; preds = %33, %25
  %35 = load ptr, ptr %18, align 8, !dbg !170
  %36 = getelementptr inbounds ptr, ptr %35, i64 0, !dbg !170
  %37 = load ptr, ptr %36, align 8, !dbg !170
  %38 = call contract noundef double %37(ptr noundef nonnull align 8 dereferenceable(8) %18, ptr noundef byval(%struct.Parcel) align 8 %8) #7, !dbg !170
  store double %38, ptr %7, align 8, !dbg !163
  %39 = getelementptr inbounds nuw %struct.Parcel, ptr %0, i32 0, i32 2, !dbg !171
  %40 = load i8, ptr %39, align 4, !dbg !171
  %41 = and i8 %40, 7, !dbg !171
  %42 = zext i8 %41 to i32, !dbg !171
  switch i32 %42, label %66 [
    i32 0, label %43
    i32 1, label %44
    i32 2, label %50
    i32 3, label %53
    i32 6, label %65
  ], !dbg !172

43:                                               ; preds = %34
  br label %75, !dbg !173

44:                                               ; preds = %34
  %45 = call noundef i32 @llvm.nvvm.read.ptx.sreg.tid.x(), !dbg !175
  %46 = call noundef i32 @_Z6routesj(i32 noundef %45) #7, !dbg !177
  %47 = uitofp i32 %46 to double, !dbg !177
  %48 = load double, ptr %7, align 8, !dbg !178
  %49 = fadd contract double %48, %47, !dbg !178
  store double %49, ptr %7, align 8, !dbg !178
  br label %75, !dbg !179

50:                                               ; preds = %34
  %51 = load double, ptr %7, align 8, !dbg !180
  %52 = fmul contract double %51, 1.500000e+00, !dbg !180
  store double %52, ptr %7, align 8, !dbg !180
  br label %53, !dbg !181

53:                                               ; preds = %34, %50
  %54 = call noundef i32 @llvm.nvvm.read.ptx.sreg.ctaid.x(), !dbg !182
  %55 = and i32 %54, 1, !dbg !185
  %56 = zext i32 %55 to i64, !dbg !186
  %57 = getelementptr inbounds nuw [2 x ptr], ptr addrspacecast (ptr addrspace(1) @adjustments to ptr), i64 0, i64 %56, !dbg !186
  %58 = load ptr, ptr %57, align 8, !dbg !186
  %59 = load double, ptr %7, align 8, !dbg !187
  %60 = fptosi double %59 to i32, !dbg !187
  %61 = call noundef i32 %58(i32 noundef %60) #7, !dbg !186
  %62 = sitofp i32 %61 to double, !dbg !186
  %63 = load double, ptr %7, align 8, !dbg !188
  %64 = fadd contract double %63, %62, !dbg !188
  store double %64, ptr %7, align 8, !dbg !188
  br label %75, !dbg !189

65:                                               ; preds = %34
  call void @llvm.trap(), !dbg !190
  br label %66, !dbg !190

66:                                               ; preds = %34, %65
  %67 = getelementptr inbounds nuw %struct.Parcel, ptr %0, i32 0, i32 2, !dbg !191
  %68 = load i8, ptr %67, align 4, !dbg !191
  %69 = and i8 %68, 7, !dbg !191
  %70 = zext i8 %69 to i32, !dbg !191
  %71 = load double, ptr %7, align 8, !dbg !192
  %72 = getelementptr inbounds nuw %printf_args, ptr %10, i32 0, i32 0, !dbg !193
  store i32 %70, ptr %72, align 4, !dbg !193
  %73 = getelementptr inbounds nuw %printf_args, ptr %10, i32 0, i32 1, !dbg !193
  store double %71, ptr %73, align 8, !dbg !193
  %74 = call i32 @vprintf(ptr @.str, ptr %10), !dbg !193
  br label %75, !dbg !194

75:                                               ; preds = %66, %53, %44, %43
  %76 = load double, ptr %7, align 8, !dbg !195
  %77 = load ptr, ptr %3, align 8, !dbg !196
  %78 = call noundef i32 @llvm.nvvm.read.ptx.sreg.ctaid.x(), !dbg !197
  %79 = call noundef i32 @llvm.nvvm.read.ptx.sreg.ntid.x(), !dbg !201
  %80 = mul i32 %78, %79, !dbg !204
  %81 = call noundef i32 @llvm.nvvm.read.ptx.sreg.tid.x(), !dbg !205
  %82 = add i32 %80, %81, !dbg !207
  %83 = zext i32 %82 to i64, !dbg !196
  %84 = getelementptr inbounds nuw double, ptr %77, i64 %83, !dbg !196
  store double %76, ptr %84, align 8, !dbg !208
  ret void, !dbg !209
}

; Function Attrs: convergent mustprogress noinline nounwind optnone
define linkonce_odr dso_local void @_ZN8ByWeightC1Ev(ptr noundef nonnull align 8 dereferenceable(16) %0) unnamed_addr #0 comdat align 2 !dbg !210 {
  %2 = alloca ptr, align 8
  store ptr %0, ptr %2, align 8
    #dbg_declare(ptr %2, !215, !DIExpression(), !217)
  %3 = load ptr, ptr %2, align 8
  call void @_ZN8ByWeightC2Ev(ptr noundef nonnull align 8 dereferenceable(16) %3) #7, !dbg !218
  ret void, !dbg !218
}

; Function Attrs: convergent mustprogress noinline nounwind optnone
define linkonce_odr dso_local void @_ZN8ByVolumeC1Ev(ptr noundef nonnull align 8 dereferenceable(8) %0) unnamed_addr #0 comdat align 2 !dbg !219 {
  %2 = alloca ptr, align 8
  store ptr %0, ptr %2, align 8
    #dbg_declare(ptr %2, !224, !DIExpression(), !226)
  %3 = load ptr, ptr %2, align 8
  call void @_ZN8ByVolumeC2Ev(ptr noundef nonnull align 8 dereferenceable(8) %3) #7, !dbg !227
  ret void, !dbg !227
}

; Function Attrs: cold noreturn nounwind memory(inaccessiblemem: write)
declare void @llvm.trap() #3

declare i32 @vprintf(ptr, ptr)

; Function Attrs: convergent mustprogress noinline norecurse nounwind optnone
define dso_local ptx_kernel void @commonest(ptr noundef %0, i32 noundef %1, ptr noundef %2, ptr noundef %3) #2 !dbg !228 {
  %5 = alloca i64, align 8
  %6 = alloca i64, align 8
  %7 = alloca ptr, align 8
  %8 = alloca i32, align 4
  %9 = alloca ptr, align 8
  %10 = alloca ptr, align 8
  %11 = alloca [16 x i32], align 4
  %12 = alloca i32, align 4
  %13 = alloca i32, align 4
  %14 = alloca i32, align 4
  store ptr %0, ptr %7, align 8
    #dbg_declare(ptr %7, !238, !DIExpression(), !239)
  store i32 %1, ptr %8, align 4
    #dbg_declare(ptr %8, !240, !DIExpression(), !241)
  store ptr %2, ptr %9, align 8
    #dbg_declare(ptr %9, !242, !DIExpression(), !243)
  store ptr %3, ptr %10, align 8
    #dbg_declare(ptr %10, !244, !DIExpression(), !245)
  %15 = load i32, ptr %8, align 4, !dbg !246
  %16 = icmp ugt i32 %15, 0, !dbg !247
  call void @llvm.assume(i1 %16), !dbg !248
    #dbg_declare(ptr %11, !249, !DIExpression(), !253)
  call void @llvm.memset.p0.i64(ptr align 4 %11, i8 0, i64 64, i1 false), !dbg !253
    #dbg_declare(ptr %12, !254, !DIExpression(), !256)
  store i32 0, ptr %12, align 4, !dbg !256
  br label %17, !dbg !257

17:                                               ; preds = %33, %4
  %18 = load i32, ptr %12, align 4, !dbg !258
  %19 = load i32, ptr %8, align 4, !dbg !260
  %20 = icmp ult i32 %18, %19, !dbg !261
  br i1 %20, label %21, label %36, !dbg !262

21:                                               ; preds = %17
  %22 = load ptr, ptr %7, align 8, !dbg !263
  %23 = load i32, ptr %12, align 4, !dbg !264
  %24 = zext i32 %23 to i64, !dbg !263
  %25 = getelementptr inbounds nuw i8, ptr %22, i64 %24, !dbg !263
  %26 = load i8, ptr %25, align 1, !dbg !263
  %27 = zext i8 %26 to i32, !dbg !263
  %28 = and i32 %27, 15, !dbg !265
  %29 = sext i32 %28 to i64, !dbg !266
  %30 = getelementptr inbounds [16 x i32], ptr %11, i64 0, i64 %29, !dbg !266
  %31 = load i32, ptr %30, align 4, !dbg !267
  %32 = add nsw i32 %31, 1, !dbg !267
  store i32 %32, ptr %30, align 4, !dbg !267
  br label %33, !dbg !267

33:                                               ; preds = %21
  %34 = load i32, ptr %12, align 4, !dbg !268
  %35 = add i32 %34, 1, !dbg !268
  store i32 %35, ptr %12, align 4, !dbg !268
  br label %17, !dbg !269, !llvm.loop !270

36:                                               ; preds = %17
    #dbg_declare(ptr %13, !274, !DIExpression(), !275)
  store i32 0, ptr %13, align 4, !dbg !275
    #dbg_declare(ptr %14, !276, !DIExpression(), !278)
  store i32 1, ptr %14, align 4, !dbg !278
  br label %37, !dbg !279

37:                                               ; preds = %53, %36
  %38 = load i32, ptr %14, align 4, !dbg !280
  %39 = icmp slt i32 %38, 16, !dbg !282
  br i1 %39, label %40, label %56, !dbg !283

40:                                               ; preds = %37
  %41 = load i32, ptr %14, align 4, !dbg !284
  %42 = sext i32 %41 to i64, !dbg !286
  %43 = getelementptr inbounds [16 x i32], ptr %11, i64 0, i64 %42, !dbg !286
  %44 = load i32, ptr %43, align 4, !dbg !286
  %45 = load i32, ptr %13, align 4, !dbg !287
  %46 = sext i32 %45 to i64, !dbg !288
  %47 = getelementptr inbounds [16 x i32], ptr %11, i64 0, i64 %46, !dbg !288
  %48 = load i32, ptr %47, align 4, !dbg !288
  %49 = icmp sgt i32 %44, %48, !dbg !289
  br i1 %49, label %50, label %52, !dbg !289

50:                                               ; preds = %40
  %51 = load i32, ptr %14, align 4, !dbg !290
  store i32 %51, ptr %13, align 4, !dbg !291
  br label %52, !dbg !292

52:                                               ; preds = %50, %40
  br label %53, !dbg !293

53:                                               ; preds = %52
  %54 = load i32, ptr %14, align 4, !dbg !294
  %55 = add nsw i32 %54, 1, !dbg !294
  store i32 %55, ptr %14, align 4, !dbg !294
  br label %37, !dbg !295, !llvm.loop !296

56:                                               ; preds = %37
  %57 = load i32, ptr %13, align 4, !dbg !298
  %58 = load ptr, ptr %10, align 8, !dbg !299
  %59 = getelementptr inbounds i32, ptr %58, i64 0, !dbg !299
  store i32 %57, ptr %59, align 4, !dbg !300
  %60 = load ptr, ptr %9, align 8, !dbg !301
  %61 = getelementptr inbounds i64, ptr %60, i64 0, !dbg !301
  %62 = load i64, ptr %61, align 8, !dbg !301
  %63 = load ptr, ptr %9, align 8, !dbg !302
  %64 = load i32, ptr %13, align 4, !dbg !303
  %65 = sext i32 %64 to i64, !dbg !302
  %66 = getelementptr inbounds i64, ptr %63, i64 %65, !dbg !302
  %67 = load i64, ptr %66, align 8, !dbg !302
  store i64 %62, ptr %5, align 8
    #dbg_declare(ptr %5, !304, !DIExpression(), !308)
  store i64 %67, ptr %6, align 8
    #dbg_declare(ptr %6, !310, !DIExpression(), !311)
  %68 = load i64, ptr %5, align 8, !dbg !312
  %69 = load i64, ptr %6, align 8, !dbg !313
  %70 = icmp slt i64 %68, %69, !dbg !314
  br i1 %70, label %71, label %72, !dbg !312

71:                                               ; preds = %56
  br label %77, !dbg !312

72:                                               ; preds = %56
  %73 = load i64, ptr %5, align 8, !dbg !315
  %74 = load i64, ptr %6, align 8, !dbg !316
  %75 = icmp sgt i64 %73, %74, !dbg !317
  %76 = zext i1 %75 to i32, !dbg !315
  br label %77, !dbg !312

77:                                               ; preds = %71, %72
  %78 = phi i32 [ -1, %71 ], [ %76, %72 ], !dbg !312
  %79 = load ptr, ptr %10, align 8, !dbg !318
  %80 = getelementptr inbounds i32, ptr %79, i64 1, !dbg !318
  store i32 %78, ptr %80, align 4, !dbg !319
  %81 = load ptr, ptr %9, align 8, !dbg !320
  %82 = getelementptr inbounds i64, ptr %81, i64 1, !dbg !320
  %83 = load i64, ptr %82, align 8, !dbg !320
  %84 = sext i64 %83 to i128, !dbg !320
  %85 = load ptr, ptr %9, align 8, !dbg !321
  %86 = getelementptr inbounds i64, ptr %85, i64 2, !dbg !321
  %87 = load i64, ptr %86, align 8, !dbg !321
  %88 = sext i64 %87 to i128, !dbg !321
  %89 = mul i128 %84, %88, !dbg !322
  %90 = lshr i128 %89, 70, !dbg !323
  %91 = trunc i128 %90 to i32, !dbg !324
  %92 = load ptr, ptr %10, align 8, !dbg !325
  %93 = getelementptr inbounds i32, ptr %92, i64 2, !dbg !325
  store i32 %91, ptr %93, align 4, !dbg !326
  ret void, !dbg !327
}

; Function Attrs: nocallback nofree nosync nounwind willreturn memory(inaccessiblemem: write)
declare void @llvm.assume(i1 noundef) #4

; Function Attrs: nocallback nofree nounwind willreturn memory(argmem: write)
declare void @llvm.memset.p0.i64(ptr writeonly captures(none), i8, i64, i1 immarg) #5

; Function Attrs: convergent mustprogress noinline nounwind optnone
define linkonce_odr dso_local void @_ZN8ByWeightC2Ev(ptr noundef nonnull align 8 dereferenceable(16) %0) unnamed_addr #0 comdat align 2 !dbg !328 {
  %2 = alloca ptr, align 8
  store ptr %0, ptr %2, align 8
    #dbg_declare(ptr %2, !329, !DIExpression(), !330)
  %3 = load ptr, ptr %2, align 8
  call void @_ZN6TariffC2Ev(ptr noundef nonnull align 8 dereferenceable(8) %3) #7, !dbg !331
  store ptr getelementptr inbounds inrange(-16, 8) ({ [3 x ptr] }, ptr @_ZTV8ByWeight, i32 0, i32 0, i32 2), ptr %3, align 8, !dbg !331
  %4 = getelementptr inbounds nuw %struct.ByWeight, ptr %3, i32 0, i32 1, !dbg !332
  store double 1.250000e+00, ptr %4, align 8, !dbg !332
  ret void, !dbg !331
}

; Function Attrs: convergent mustprogress noinline nounwind optnone
define linkonce_odr dso_local void @_ZN6TariffC2Ev(ptr noundef nonnull align 8 dereferenceable(8) %0) unnamed_addr #0 comdat align 2 !dbg !333 {
  %2 = alloca ptr, align 8
  store ptr %0, ptr %2, align 8
    #dbg_declare(ptr %2, !338, !DIExpression(), !339)
  %3 = load ptr, ptr %2, align 8
  store ptr getelementptr inbounds inrange(-16, 8) ({ [3 x ptr] }, ptr @_ZTV6Tariff, i32 0, i32 0, i32 2), ptr %3, align 8, !dbg !340
  ret void, !dbg !340
}

; Function Attrs: convergent mustprogress noinline nounwind optnone
define linkonce_odr dso_local noundef double @_ZNK8ByWeight5priceE6Parcel(ptr noundef nonnull align 8 dereferenceable(16) %0, ptr noundef byval(%struct.Parcel) align 8 %1) unnamed_addr #0 comdat align 2 !dbg !341 {
  %3 = alloca ptr, align 8
  store ptr %0, ptr %3, align 8
    #dbg_declare(ptr %3, !342, !DIExpression(), !344)
    #dbg_declare(ptr %1, !345, !DIExpression(), !346)
  %4 = load ptr, ptr %3, align 8
  %5 = getelementptr inbounds nuw %struct.ByWeight, ptr %4, i32 0, i32 1, !dbg !347
  %6 = load double, ptr %5, align 8, !dbg !347
  %7 = getelementptr inbounds nuw %struct.Parcel, ptr %1, i32 0, i32 0, !dbg !348
  %8 = load double, ptr %7, align 8, !dbg !348
  %9 = fmul contract double %6, %8, !dbg !349
  ret double %9, !dbg !350
}

declare dso_local void @__cxa_pure_virtual() unnamed_addr

; Function Attrs: convergent mustprogress noinline nounwind optnone
define linkonce_odr dso_local void @_ZN8ByVolumeC2Ev(ptr noundef nonnull align 8 dereferenceable(8) %0) unnamed_addr #0 comdat align 2 !dbg !351 {
  %2 = alloca ptr, align 8
  store ptr %0, ptr %2, align 8
    #dbg_declare(ptr %2, !352, !DIExpression(), !353)
  %3 = load ptr, ptr %2, align 8
  call void @_ZN6TariffC2Ev(ptr noundef nonnull align 8 dereferenceable(8) %3) #7, !dbg !354
  store ptr getelementptr inbounds inrange(-16, 8) ({ [3 x ptr] }, ptr @_ZTV8ByVolume, i32 0, i32 0, i32 2), ptr %3, align 8, !dbg !354
  ret void, !dbg !354
}

; Function Attrs: convergent mustprogress noinline nounwind optnone
define linkonce_odr dso_local noundef double @_ZNK8ByVolume5priceE6Parcel(ptr noundef nonnull align 8 dereferenceable(8) %0, ptr noundef byval(%struct.Parcel) align 8 %1) unnamed_addr #0 comdat align 2 !dbg !355 {
  %3 = alloca ptr, align 8
  store ptr %0, ptr %3, align 8
    #dbg_declare(ptr %3, !356, !DIExpression(), !358)
    #dbg_declare(ptr %1, !359, !DIExpression(), !360)
  %4 = load ptr, ptr %3, align 8
  %5 = getelementptr inbounds nuw %struct.Parcel, ptr %1, i32 0, i32 1, !dbg !361
  %6 = getelementptr inbounds [3 x float], ptr %5, i64 0, i64 0, !dbg !362
  %7 = load float, ptr %6, align 8, !dbg !362
  %8 = getelementptr inbounds nuw %struct.Parcel, ptr %1, i32 0, i32 1, !dbg !363
  %9 = getelementptr inbounds [3 x float], ptr %8, i64 0, i64 1, !dbg !364
  %10 = load float, ptr %9, align 4, !dbg !364
  %11 = fmul contract float %7, %10, !dbg !365
  %12 = getelementptr inbounds nuw %struct.Parcel, ptr %1, i32 0, i32 1, !dbg !366
  %13 = getelementptr inbounds [3 x float], ptr %12, i64 0, i64 2, !dbg !367
  %14 = load float, ptr %13, align 8, !dbg !367
  %15 = fmul contract float %11, %14, !dbg !368
  %16 = fpext contract float %15 to double, !dbg !362
  ret double %16, !dbg !369
}

; Function Attrs: nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare noundef range(i32 0, 1024) i32 @llvm.nvvm.read.ptx.sreg.tid.x() #6

; Function Attrs: nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare noundef range(i32 0, 2147483647) i32 @llvm.nvvm.read.ptx.sreg.ctaid.x() #6

; Function Attrs: nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare noundef range(i32 1, 1025) i32 @llvm.nvvm.read.ptx.sreg.ntid.x() #6

attributes #0 = { convergent mustprogress noinline nounwind optnone "frame-pointer"="all" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="sm_90" "target-features"="+ptx80,+sm_90" }
attributes #1 = { nocallback nofree nounwind willreturn memory(argmem: readwrite) }
attributes #2 = { convergent mustprogress noinline norecurse nounwind optnone "frame-pointer"="all" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="sm_90" "target-features"="+ptx80,+sm_90" "uniform-work-group-size"="true" }
attributes #3 = { cold noreturn nounwind memory(inaccessiblemem: write) }
attributes #4 = { nocallback nofree nosync nounwind willreturn memory(inaccessiblemem: write) }
attributes #5 = { nocallback nofree nounwind willreturn memory(argmem: write) }
attributes #6 = { nocallback nofree nosync nounwind speculatable willreturn memory(none) }
attributes #7 = { convergent nounwind }

!llvm.dbg.cu = !{!2}
!llvm.module.flags = !{!75, !76, !77, !78, !79}
!llvm.ident = !{!80}

!0 = !DIGlobalVariableExpression(var: !1, expr: !DIExpression())
!1 = distinct !DIGlobalVariable(name: "adjustments", scope: !2, file: !3, line: 33, type: !69, isLocal: false, isDefinition: true)
!2 = distinct !DICompileUnit(language: DW_LANG_C_plus_plus_14, file: !3, producer: "Debian clang version 22.1.8 (1~deb12u1)", isOptimized: false, runtimeVersion: 0, emissionKind: FullDebug, retainedTypes: !4, globals: !34, splitDebugInlining: false, nameTableKind: None)
!3 = !DIFile(filename: "src/objects.cu", directory: ".")
!4 = !{!5, !13, !33}
!5 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !6, size: 64)
!6 = distinct !DICompositeType(tag: DW_TAG_structure_type, name: "Tariff", file: !3, line: 13, size: 64, flags: DIFlagTypePassByReference | DIFlagNonTrivial, elements: !7, vtableHolder: !6, identifier: "_ZTS6Tariff")
!7 = !{!8, !14}
!8 = !DIDerivedType(tag: DW_TAG_member, name: "_vptr$Tariff", scope: !3, file: !3, baseType: !9, size: 64, flags: DIFlagArtificial)
!9 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !10, size: 64)
!10 = !DIDerivedType(tag: DW_TAG_pointer_type, name: "__vtbl_ptr_type", baseType: !11, size: 64)
!11 = !DISubroutineType(types: !12)
!12 = !{!13}
!13 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!14 = !DISubprogram(name: "price", linkageName: "_ZNK6Tariff5priceE6Parcel", scope: !6, file: !3, line: 14, type: !15, scopeLine: 14, containingType: !6, virtualIndex: 0, flags: DIFlagPrototyped, spFlags: DISPFlagPureVirtual)
!15 = !DISubroutineType(types: !16)
!16 = !{!17, !18, !20}
!17 = !DIBasicType(name: "double", size: 64, encoding: DW_ATE_float)
!18 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !19, size: 64, flags: DIFlagArtificial | DIFlagObjectPointer)
!19 = !DIDerivedType(tag: DW_TAG_const_type, baseType: !6)
!20 = distinct !DICompositeType(tag: DW_TAG_structure_type, name: "Parcel", file: !3, line: 6, size: 192, flags: DIFlagTypePassByValue, elements: !21, identifier: "_ZTS6Parcel")
!21 = !{!22, !23, !28, !32}
!22 = !DIDerivedType(tag: DW_TAG_member, name: "weight", scope: !20, file: !3, line: 7, baseType: !17, size: 64)
!23 = !DIDerivedType(tag: DW_TAG_member, name: "sides", scope: !20, file: !3, line: 8, baseType: !24, size: 96, offset: 64)
!24 = !DICompositeType(tag: DW_TAG_array_type, baseType: !25, size: 96, elements: !26)
!25 = !DIBasicType(name: "float", size: 32, encoding: DW_ATE_float)
!26 = !{!27}
!27 = !DISubrange(count: 3)
!28 = !DIDerivedType(tag: DW_TAG_member, name: "zone", scope: !20, file: !3, line: 9, baseType: !29, size: 3, offset: 160, flags: DIFlagBitField, extraData: i64 160)
!29 = !DIDerivedType(tag: DW_TAG_typedef, name: "u32", file: !30, line: 15, baseType: !31)
!30 = !DIFile(filename: "src/prelude.h", directory: ".")
!31 = !DIBasicType(name: "unsigned int", size: 32, encoding: DW_ATE_unsigned)
!32 = !DIDerivedType(tag: DW_TAG_member, name: "fragile", scope: !20, file: !3, line: 10, baseType: !29, size: 1, offset: 163, flags: DIFlagBitField, extraData: i64 160)
!33 = !DIBasicType(name: "unsigned __int128", size: 128, encoding: DW_ATE_unsigned)
!34 = !{!0, !35, !42, !55, !58}
!35 = !DIGlobalVariableExpression(var: !36, expr: !DIExpression())
!36 = distinct !DIGlobalVariable(scope: null, file: !3, line: 46, type: !37, isLocal: true, isDefinition: true)
!37 = !DICompositeType(tag: DW_TAG_array_type, baseType: !38, size: 176, elements: !40)
!38 = !DIDerivedType(tag: DW_TAG_const_type, baseType: !39)
!39 = !DIBasicType(name: "char", size: 8, encoding: DW_ATE_signed_char)
!40 = !{!41}
!41 = !DISubrange(count: 22)
!42 = !DIGlobalVariableExpression(var: !43, expr: !DIExpression())
!43 = distinct !DIGlobalVariable(name: "_vtable$", linkageName: "_ZTV8ByWeight", scope: !2, file: !3, type: !44, isLocal: false, isDefinition: true, declaration: !45, align: 64)
!44 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: null, size: 64)
!45 = !DIDerivedType(tag: DW_TAG_member, name: "_vtable$", scope: !46, file: !3, baseType: !44, flags: DIFlagPrivate | DIFlagArtificial | DIFlagStaticMember)
!46 = distinct !DICompositeType(tag: DW_TAG_structure_type, name: "ByWeight", file: !3, line: 16, size: 128, flags: DIFlagTypePassByReference | DIFlagNonTrivial, elements: !47, vtableHolder: !6, identifier: "_ZTS8ByWeight")
!47 = !{!48, !49, !50}
!48 = !DIDerivedType(tag: DW_TAG_inheritance, scope: !46, baseType: !6, extraData: i32 0)
!49 = !DIDerivedType(tag: DW_TAG_member, name: "rate", scope: !46, file: !3, line: 17, baseType: !17, size: 64, offset: 64)
!50 = !DISubprogram(name: "price", linkageName: "_ZNK8ByWeight5priceE6Parcel", scope: !46, file: !3, line: 18, type: !51, scopeLine: 18, containingType: !46, virtualIndex: 0, flags: DIFlagPrototyped, spFlags: DISPFlagVirtual)
!51 = !DISubroutineType(types: !52)
!52 = !{!17, !53, !20}
!53 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !54, size: 64, flags: DIFlagArtificial | DIFlagObjectPointer)
!54 = !DIDerivedType(tag: DW_TAG_const_type, baseType: !46)
!55 = !DIGlobalVariableExpression(var: !56, expr: !DIExpression())
!56 = distinct !DIGlobalVariable(name: "_vtable$", linkageName: "_ZTV6Tariff", scope: !2, file: !3, type: !44, isLocal: false, isDefinition: true, declaration: !57, align: 64)
!57 = !DIDerivedType(tag: DW_TAG_member, name: "_vtable$", scope: !6, file: !3, baseType: !44, flags: DIFlagPrivate | DIFlagArtificial | DIFlagStaticMember)
!58 = !DIGlobalVariableExpression(var: !59, expr: !DIExpression())
!59 = distinct !DIGlobalVariable(name: "_vtable$", linkageName: "_ZTV8ByVolume", scope: !2, file: !3, type: !44, isLocal: false, isDefinition: true, declaration: !60, align: 64)
!60 = !DIDerivedType(tag: DW_TAG_member, name: "_vtable$", scope: !61, file: !3, baseType: !44, flags: DIFlagPrivate | DIFlagArtificial | DIFlagStaticMember)
!61 = distinct !DICompositeType(tag: DW_TAG_structure_type, name: "ByVolume", file: !3, line: 20, size: 64, flags: DIFlagTypePassByReference | DIFlagNonTrivial, elements: !62, vtableHolder: !6, identifier: "_ZTS8ByVolume")
!62 = !{!63, !64}
!63 = !DIDerivedType(tag: DW_TAG_inheritance, scope: !61, baseType: !6, extraData: i32 0)
!64 = !DISubprogram(name: "price", linkageName: "_ZNK8ByVolume5priceE6Parcel", scope: !61, file: !3, line: 21, type: !65, scopeLine: 21, containingType: !61, virtualIndex: 0, flags: DIFlagPrototyped, spFlags: DISPFlagVirtual)
!65 = !DISubroutineType(types: !66)
!66 = !{!17, !67, !20}
!67 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !68, size: 64, flags: DIFlagArtificial | DIFlagObjectPointer)
!68 = !DIDerivedType(tag: DW_TAG_const_type, baseType: !61)
!69 = !DICompositeType(tag: DW_TAG_array_type, baseType: !70, size: 128, elements: !73)
!70 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !71, size: 64)
!71 = !DISubroutineType(types: !72)
!72 = !{!13, !13}
!73 = !{!74}
!74 = !DISubrange(count: 2)
!75 = !{i32 7, !"Dwarf Version", i32 2}
!76 = !{i32 2, !"Debug Info Version", i32 3}
!77 = !{i32 1, !"wchar_size", i32 4}
!78 = !{i32 4, !"nvvm-reflect-ftz", i32 0}
!79 = !{i32 7, !"frame-pointer", i32 2}
!80 = !{!"Debian clang version 22.1.8 (1~deb12u1)"}
!81 = distinct !DISubprogram(name: "padded", linkageName: "_Z6padded6Parcelf", scope: !3, file: !3, line: 24, type: !82, scopeLine: 24, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition, unit: !2, retainedNodes: !84)
!82 = !DISubroutineType(types: !83)
!83 = !{!20, !20, !25}
!84 = !{}
!85 = !DILocalVariable(name: "parcel", arg: 1, scope: !81, file: !3, line: 24, type: !20)
!86 = !DILocation(line: 24, column: 30, scope: !81)
!87 = !DILocalVariable(name: "margin", arg: 2, scope: !81, file: !3, line: 24, type: !25)
!88 = !DILocation(line: 24, column: 44, scope: !81)
!89 = !DILocalVariable(name: "__range1", scope: !90, type: !91, flags: DIFlagArtificial)
!90 = distinct !DILexicalBlock(scope: !81, file: !3, line: 25, column: 3)
!91 = !DIDerivedType(tag: DW_TAG_reference_type, baseType: !24, size: 64)
!92 = !DILocation(line: 0, scope: !90)
!93 = !DILocation(line: 25, column: 29, scope: !90)
!94 = !DILocation(line: 25, column: 22, scope: !90)
!95 = !DILocalVariable(name: "__begin1", scope: !90, type: !96, flags: DIFlagArtificial)
!96 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !25, size: 64)
!97 = !DILocation(line: 25, column: 20, scope: !90)
!98 = !{i64 4}
!99 = !DILocalVariable(name: "__end1", scope: !90, type: !96, flags: DIFlagArtificial)
!100 = !DILocalVariable(name: "side", scope: !101, file: !3, line: 25, type: !102)
!101 = distinct !DILexicalBlock(scope: !90, file: !3, line: 25, column: 3)
!102 = !DIDerivedType(tag: DW_TAG_reference_type, baseType: !25, size: 64)
!103 = !DILocation(line: 25, column: 15, scope: !101)
!104 = !DILocation(line: 25, column: 20, scope: !101)
!105 = !DILocation(line: 25, column: 44, scope: !101)
!106 = !DILocation(line: 25, column: 36, scope: !101)
!107 = !DILocation(line: 25, column: 41, scope: !101)
!108 = !DILocation(line: 25, column: 3, scope: !90)
!109 = distinct !{!109, !108, !110}
!110 = !DILocation(line: 25, column: 44, scope: !90)
!111 = !DILocation(line: 26, column: 10, scope: !81)
!112 = !DILocation(line: 26, column: 3, scope: !81)
!113 = distinct !DISubprogram(name: "routes", linkageName: "_Z6routesj", scope: !3, file: !3, line: 29, type: !114, scopeLine: 29, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition, unit: !2, retainedNodes: !84)
!114 = !DISubroutineType(types: !115)
!115 = !{!29, !29}
!116 = !DILocalVariable(name: "hops", arg: 1, scope: !113, file: !3, line: 29, type: !29)
!117 = !DILocation(line: 29, column: 24, scope: !113)
!118 = !DILocation(line: 29, column: 39, scope: !113)
!119 = !DILocation(line: 29, column: 44, scope: !113)
!120 = !DILocation(line: 29, column: 61, scope: !113)
!121 = !DILocation(line: 29, column: 66, scope: !113)
!122 = !DILocation(line: 29, column: 54, scope: !113)
!123 = !DILocation(line: 29, column: 80, scope: !113)
!124 = !DILocation(line: 29, column: 85, scope: !113)
!125 = !DILocation(line: 29, column: 73, scope: !113)
!126 = !DILocation(line: 29, column: 71, scope: !113)
!127 = !DILocation(line: 29, column: 32, scope: !113)
!128 = distinct !DISubprogram(name: "halve", linkageName: "_ZL5halvei", scope: !3, file: !3, line: 31, type: !71, scopeLine: 31, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition, unit: !2, retainedNodes: !84)
!129 = !DILocalVariable(name: "x", arg: 1, scope: !128, file: !3, line: 31, type: !13)
!130 = !DILocation(line: 31, column: 33, scope: !128)
!131 = !DILocation(line: 31, column: 45, scope: !128)
!132 = !DILocation(line: 31, column: 47, scope: !128)
!133 = !DILocation(line: 31, column: 38, scope: !128)
!134 = distinct !DISubprogram(name: "negate", linkageName: "_ZL6negatei", scope: !3, file: !3, line: 32, type: !71, scopeLine: 32, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition, unit: !2, retainedNodes: !84)
!135 = !DILocalVariable(name: "x", arg: 1, scope: !134, file: !3, line: 32, type: !13)
!136 = !DILocation(line: 32, column: 34, scope: !134)
!137 = !DILocation(line: 32, column: 47, scope: !134)
!138 = !DILocation(line: 32, column: 46, scope: !134)
!139 = !DILocation(line: 32, column: 39, scope: !134)
!140 = distinct !DISubprogram(name: "quote", scope: !3, file: !3, line: 35, type: !141, scopeLine: 35, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition, unit: !2, retainedNodes: !84)
!141 = !DISubroutineType(types: !142)
!142 = !{null, !20, !143}
!143 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !17, size: 64)
!144 = !DILocalVariable(name: "parcel", arg: 1, scope: !140, file: !3, line: 35, type: !20)
!145 = !DILocation(line: 35, column: 41, scope: !140)
!146 = !DILocalVariable(name: "prices", arg: 2, scope: !140, file: !3, line: 35, type: !143)
!147 = !DILocation(line: 35, column: 57, scope: !140)
!148 = !DILocalVariable(name: "by_weight", scope: !140, file: !3, line: 36, type: !46)
!149 = !DILocation(line: 36, column: 12, scope: !140)
!150 = !DILocalVariable(name: "by_volume", scope: !140, file: !3, line: 37, type: !61)
!151 = !DILocation(line: 37, column: 12, scope: !140)
!152 = !DILocalVariable(name: "tariff", scope: !140, file: !3, line: 38, type: !153)
!153 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !19, size: 64)
!154 = !DILocation(line: 38, column: 17, scope: !140)
!155 = !DILocation(line: 20, column: 30, scope: !156, inlinedAt: !159)
!156 = distinct !DISubprogram(name: "thread", linkageName: "_ZL6threadv", scope: !30, file: !30, line: 20, type: !157, scopeLine: 20, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition, unit: !2)
!157 = !DISubroutineType(types: !158)
!158 = !{!29}
!159 = distinct !DILocation(line: 38, column: 26, scope: !140)
!160 = !DILocation(line: 38, column: 35, scope: !140)
!161 = !DILocation(line: 38, column: 26, scope: !140)
!162 = !DILocalVariable(name: "price", scope: !140, file: !3, line: 39, type: !17)
!163 = !DILocation(line: 39, column: 10, scope: !140)
!164 = !DILocation(line: 39, column: 18, scope: !140)
!165 = !DILocation(line: 39, column: 39, scope: !140)
!166 = !DILocation(line: 39, column: 32, scope: !140)
!167 = !DILocation(line: 39, column: 56, scope: !140)
!168 = !DILocation(line: 39, column: 49, scope: !140)
!169 = !DILocation(line: 39, column: 69, scope: !140)
!170 = !DILocation(line: 39, column: 26, scope: !140)
!171 = !DILocation(line: 40, column: 18, scope: !140)
!172 = !DILocation(line: 40, column: 3, scope: !140)
!173 = !DILocation(line: 41, column: 11, scope: !174)
!174 = distinct !DILexicalBlock(scope: !140, file: !3, line: 40, column: 24)
!175 = !DILocation(line: 20, column: 30, scope: !156, inlinedAt: !176)
!176 = distinct !DILocation(line: 42, column: 27, scope: !174)
!177 = !DILocation(line: 42, column: 20, scope: !174)
!178 = !DILocation(line: 42, column: 17, scope: !174)
!179 = !DILocation(line: 42, column: 38, scope: !174)
!180 = !DILocation(line: 43, column: 17, scope: !174)
!181 = !DILocation(line: 43, column: 11, scope: !174)
!182 = !DILocation(line: 21, column: 29, scope: !183, inlinedAt: !184)
!183 = distinct !DISubprogram(name: "block", linkageName: "_ZL5blockv", scope: !30, file: !30, line: 21, type: !157, scopeLine: 21, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition, unit: !2)
!184 = distinct !DILocation(line: 44, column: 32, scope: !174)
!185 = !DILocation(line: 44, column: 40, scope: !174)
!186 = !DILocation(line: 44, column: 20, scope: !174)
!187 = !DILocation(line: 44, column: 49, scope: !174)
!188 = !DILocation(line: 44, column: 17, scope: !174)
!189 = !DILocation(line: 44, column: 58, scope: !174)
!190 = !DILocation(line: 45, column: 11, scope: !174)
!191 = !DILocation(line: 46, column: 54, scope: !174)
!192 = !DILocation(line: 46, column: 60, scope: !174)
!193 = !DILocation(line: 46, column: 12, scope: !174)
!194 = !DILocation(line: 47, column: 3, scope: !174)
!195 = !DILocation(line: 48, column: 29, scope: !140)
!196 = !DILocation(line: 48, column: 3, scope: !140)
!197 = !DILocation(line: 21, column: 29, scope: !183, inlinedAt: !198)
!198 = distinct !DILocation(line: 23, column: 37, scope: !199, inlinedAt: !200)
!199 = distinct !DISubprogram(name: "global_thread", linkageName: "_ZL13global_threadv", scope: !30, file: !30, line: 23, type: !157, scopeLine: 23, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition, unit: !2)
!200 = distinct !DILocation(line: 48, column: 10, scope: !140)
!201 = !DILocation(line: 22, column: 34, scope: !202, inlinedAt: !203)
!202 = distinct !DISubprogram(name: "block_size", linkageName: "_ZL10block_sizev", scope: !30, file: !30, line: 22, type: !157, scopeLine: 22, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition, unit: !2)
!203 = distinct !DILocation(line: 23, column: 47, scope: !199, inlinedAt: !200)
!204 = !DILocation(line: 23, column: 45, scope: !199, inlinedAt: !200)
!205 = !DILocation(line: 20, column: 30, scope: !156, inlinedAt: !206)
!206 = distinct !DILocation(line: 23, column: 62, scope: !199, inlinedAt: !200)
!207 = !DILocation(line: 23, column: 60, scope: !199, inlinedAt: !200)
!208 = !DILocation(line: 48, column: 27, scope: !140)
!209 = !DILocation(line: 49, column: 1, scope: !140)
!210 = distinct !DISubprogram(name: "ByWeight", linkageName: "_ZN8ByWeightC1Ev", scope: !46, file: !3, line: 16, type: !211, scopeLine: 16, flags: DIFlagArtificial | DIFlagPrototyped, spFlags: DISPFlagDefinition, unit: !2, declaration: !214, retainedNodes: !84)
!211 = !DISubroutineType(types: !212)
!212 = !{null, !213}
!213 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !46, size: 64, flags: DIFlagArtificial | DIFlagObjectPointer)
!214 = !DISubprogram(name: "ByWeight", linkageName: "_ZN8ByWeightC4Ev", scope: !46, type: !211, flags: DIFlagArtificial | DIFlagPrototyped, spFlags: 0)
!215 = !DILocalVariable(name: "this", arg: 1, scope: !210, type: !216, flags: DIFlagArtificial | DIFlagObjectPointer)
!216 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !46, size: 64)
!217 = !DILocation(line: 0, scope: !210)
!218 = !DILocation(line: 16, column: 8, scope: !210)
!219 = distinct !DISubprogram(name: "ByVolume", linkageName: "_ZN8ByVolumeC1Ev", scope: !61, file: !3, line: 20, type: !220, scopeLine: 20, flags: DIFlagArtificial | DIFlagPrototyped, spFlags: DISPFlagDefinition, unit: !2, declaration: !223, retainedNodes: !84)
!220 = !DISubroutineType(types: !221)
!221 = !{null, !222}
!222 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !61, size: 64, flags: DIFlagArtificial | DIFlagObjectPointer)
!223 = !DISubprogram(name: "ByVolume", linkageName: "_ZN8ByVolumeC4Ev", scope: !61, type: !220, flags: DIFlagArtificial | DIFlagPrototyped, spFlags: 0)
!224 = !DILocalVariable(name: "this", arg: 1, scope: !219, type: !225, flags: DIFlagArtificial | DIFlagObjectPointer)
!225 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !61, size: 64)
!226 = !DILocation(line: 0, scope: !219)
!227 = !DILocation(line: 20, column: 8, scope: !219)
!228 = distinct !DISubprogram(name: "commonest", scope: !3, file: !3, line: 53, type: !229, scopeLine: 53, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition, unit: !2, retainedNodes: !84)
!229 = !DISubroutineType(types: !230)
!230 = !{null, !231, !29, !234, !237}
!231 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !232, size: 64)
!232 = !DIDerivedType(tag: DW_TAG_const_type, baseType: !233)
!233 = !DIBasicType(name: "unsigned char", size: 8, encoding: DW_ATE_unsigned_char)
!234 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !235, size: 64)
!235 = !DIDerivedType(tag: DW_TAG_const_type, baseType: !236)
!236 = !DIBasicType(name: "long", size: 64, encoding: DW_ATE_signed)
!237 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !13, size: 64)
!238 = !DILocalVariable(name: "digits", arg: 1, scope: !228, file: !3, line: 53, type: !231)
!239 = !DILocation(line: 53, column: 59, scope: !228)
!240 = !DILocalVariable(name: "n", arg: 2, scope: !228, file: !3, line: 53, type: !29)
!241 = !DILocation(line: 53, column: 71, scope: !228)
!242 = !DILocalVariable(name: "keys", arg: 3, scope: !228, file: !3, line: 53, type: !234)
!243 = !DILocation(line: 53, column: 86, scope: !228)
!244 = !DILocalVariable(name: "out", arg: 4, scope: !228, file: !3, line: 53, type: !237)
!245 = !DILocation(line: 53, column: 97, scope: !228)
!246 = !DILocation(line: 54, column: 20, scope: !228)
!247 = !DILocation(line: 54, column: 22, scope: !228)
!248 = !DILocation(line: 54, column: 3, scope: !228)
!249 = !DILocalVariable(name: "counts", scope: !228, file: !3, line: 55, type: !250)
!250 = !DICompositeType(tag: DW_TAG_array_type, baseType: !13, size: 512, elements: !251)
!251 = !{!252}
!252 = !DISubrange(count: 16)
!253 = !DILocation(line: 55, column: 7, scope: !228)
!254 = !DILocalVariable(name: "i", scope: !255, file: !3, line: 57, type: !29)
!255 = distinct !DILexicalBlock(scope: !228, file: !3, line: 57, column: 3)
!256 = !DILocation(line: 57, column: 12, scope: !255)
!257 = !DILocation(line: 57, column: 8, scope: !255)
!258 = !DILocation(line: 57, column: 19, scope: !259)
!259 = distinct !DILexicalBlock(scope: !255, file: !3, line: 57, column: 3)
!260 = !DILocation(line: 57, column: 23, scope: !259)
!261 = !DILocation(line: 57, column: 21, scope: !259)
!262 = !DILocation(line: 57, column: 3, scope: !255)
!263 = !DILocation(line: 57, column: 40, scope: !259)
!264 = !DILocation(line: 57, column: 47, scope: !259)
!265 = !DILocation(line: 57, column: 50, scope: !259)
!266 = !DILocation(line: 57, column: 33, scope: !259)
!267 = !DILocation(line: 57, column: 31, scope: !259)
!268 = !DILocation(line: 57, column: 26, scope: !259)
!269 = !DILocation(line: 57, column: 3, scope: !259)
!270 = distinct !{!270, !262, !271, !272, !273}
!271 = !DILocation(line: 57, column: 54, scope: !255)
!272 = !{!"llvm.loop.mustprogress"}
!273 = !{!"llvm.loop.unroll.disable"}
!274 = !DILocalVariable(name: "best", scope: !228, file: !3, line: 58, type: !13)
!275 = !DILocation(line: 58, column: 7, scope: !228)
!276 = !DILocalVariable(name: "i", scope: !277, file: !3, line: 60, type: !13)
!277 = distinct !DILexicalBlock(scope: !228, file: !3, line: 60, column: 3)
!278 = !DILocation(line: 60, column: 12, scope: !277)
!279 = !DILocation(line: 60, column: 8, scope: !277)
!280 = !DILocation(line: 60, column: 19, scope: !281)
!281 = distinct !DILexicalBlock(scope: !277, file: !3, line: 60, column: 3)
!282 = !DILocation(line: 60, column: 21, scope: !281)
!283 = !DILocation(line: 60, column: 3, scope: !277)
!284 = !DILocation(line: 61, column: 16, scope: !285)
!285 = distinct !DILexicalBlock(scope: !281, file: !3, line: 61, column: 9)
!286 = !DILocation(line: 61, column: 9, scope: !285)
!287 = !DILocation(line: 61, column: 28, scope: !285)
!288 = !DILocation(line: 61, column: 21, scope: !285)
!289 = !DILocation(line: 61, column: 19, scope: !285)
!290 = !DILocation(line: 61, column: 42, scope: !285)
!291 = !DILocation(line: 61, column: 40, scope: !285)
!292 = !DILocation(line: 61, column: 35, scope: !285)
!293 = !DILocation(line: 61, column: 32, scope: !285)
!294 = !DILocation(line: 60, column: 27, scope: !281)
!295 = !DILocation(line: 60, column: 3, scope: !281)
!296 = distinct !{!296, !283, !297, !272, !273}
!297 = !DILocation(line: 61, column: 42, scope: !277)
!298 = !DILocation(line: 62, column: 12, scope: !228)
!299 = !DILocation(line: 62, column: 3, scope: !228)
!300 = !DILocation(line: 62, column: 10, scope: !228)
!301 = !DILocation(line: 63, column: 18, scope: !228)
!302 = !DILocation(line: 63, column: 27, scope: !228)
!303 = !DILocation(line: 63, column: 32, scope: !228)
!304 = !DILocalVariable(name: "a", arg: 1, scope: !305, file: !3, line: 51, type: !236)
!305 = distinct !DISubprogram(name: "order", linkageName: "_ZL5orderll", scope: !3, file: !3, line: 51, type: !306, scopeLine: 51, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition, unit: !2, retainedNodes: !84)
!306 = !DISubroutineType(types: !307)
!307 = !{!13, !236, !236}
!308 = !DILocation(line: 51, column: 23, scope: !305, inlinedAt: !309)
!309 = distinct !DILocation(line: 63, column: 12, scope: !228)
!310 = !DILocalVariable(name: "b", arg: 2, scope: !305, file: !3, line: 51, type: !236)
!311 = !DILocation(line: 51, column: 31, scope: !305, inlinedAt: !309)
!312 = !DILocation(line: 51, column: 43, scope: !305, inlinedAt: !309)
!313 = !DILocation(line: 51, column: 47, scope: !305, inlinedAt: !309)
!314 = !DILocation(line: 51, column: 45, scope: !305, inlinedAt: !309)
!315 = !DILocation(line: 51, column: 56, scope: !305, inlinedAt: !309)
!316 = !DILocation(line: 51, column: 60, scope: !305, inlinedAt: !309)
!317 = !DILocation(line: 51, column: 58, scope: !305, inlinedAt: !309)
!318 = !DILocation(line: 63, column: 3, scope: !228)
!319 = !DILocation(line: 63, column: 10, scope: !228)
!320 = !DILocation(line: 64, column: 35, scope: !228)
!321 = !DILocation(line: 64, column: 45, scope: !228)
!322 = !DILocation(line: 64, column: 43, scope: !228)
!323 = !DILocation(line: 64, column: 53, scope: !228)
!324 = !DILocation(line: 64, column: 16, scope: !228)
!325 = !DILocation(line: 64, column: 3, scope: !228)
!326 = !DILocation(line: 64, column: 10, scope: !228)
!327 = !DILocation(line: 65, column: 1, scope: !228)
!328 = distinct !DISubprogram(name: "ByWeight", linkageName: "_ZN8ByWeightC2Ev", scope: !46, file: !3, line: 16, type: !211, scopeLine: 16, flags: DIFlagArtificial | DIFlagPrototyped, spFlags: DISPFlagDefinition, unit: !2, declaration: !214, retainedNodes: !84)
!329 = !DILocalVariable(name: "this", arg: 1, scope: !328, type: !216, flags: DIFlagArtificial | DIFlagObjectPointer)
!330 = !DILocation(line: 0, scope: !328)
!331 = !DILocation(line: 16, column: 8, scope: !328)
!332 = !DILocation(line: 17, column: 10, scope: !328)
!333 = distinct !DISubprogram(name: "Tariff", linkageName: "_ZN6TariffC2Ev", scope: !6, file: !3, line: 13, type: !334, scopeLine: 13, flags: DIFlagArtificial | DIFlagPrototyped, spFlags: DISPFlagDefinition, unit: !2, declaration: !337, retainedNodes: !84)
!334 = !DISubroutineType(types: !335)
!335 = !{null, !336}
!336 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !6, size: 64, flags: DIFlagArtificial | DIFlagObjectPointer)
!337 = !DISubprogram(name: "Tariff", linkageName: "_ZN6TariffC4Ev", scope: !6, type: !334, flags: DIFlagArtificial | DIFlagPrototyped, spFlags: 0)
!338 = !DILocalVariable(name: "this", arg: 1, scope: !333, type: !5, flags: DIFlagArtificial | DIFlagObjectPointer)
!339 = !DILocation(line: 0, scope: !333)
!340 = !DILocation(line: 13, column: 8, scope: !333)
!341 = distinct !DISubprogram(name: "price", linkageName: "_ZNK8ByWeight5priceE6Parcel", scope: !46, file: !3, line: 18, type: !51, scopeLine: 18, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition, unit: !2, declaration: !50, retainedNodes: !84)
!342 = !DILocalVariable(name: "this", arg: 1, scope: !341, type: !343, flags: DIFlagArtificial | DIFlagObjectPointer)
!343 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !54, size: 64)
!344 = !DILocation(line: 0, scope: !341)
!345 = !DILocalVariable(name: "parcel", arg: 2, scope: !341, file: !3, line: 18, type: !20)
!346 = !DILocation(line: 18, column: 34, scope: !341)
!347 = !DILocation(line: 18, column: 66, scope: !341)
!348 = !DILocation(line: 18, column: 80, scope: !341)
!349 = !DILocation(line: 18, column: 71, scope: !341)
!350 = !DILocation(line: 18, column: 59, scope: !341)
!351 = distinct !DISubprogram(name: "ByVolume", linkageName: "_ZN8ByVolumeC2Ev", scope: !61, file: !3, line: 20, type: !220, scopeLine: 20, flags: DIFlagArtificial | DIFlagPrototyped, spFlags: DISPFlagDefinition, unit: !2, declaration: !223, retainedNodes: !84)
!352 = !DILocalVariable(name: "this", arg: 1, scope: !351, type: !225, flags: DIFlagArtificial | DIFlagObjectPointer)
!353 = !DILocation(line: 0, scope: !351)
!354 = !DILocation(line: 20, column: 8, scope: !351)
!355 = distinct !DISubprogram(name: "price", linkageName: "_ZNK8ByVolume5priceE6Parcel", scope: !61, file: !3, line: 21, type: !65, scopeLine: 21, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition, unit: !2, declaration: !64, retainedNodes: !84)
!356 = !DILocalVariable(name: "this", arg: 1, scope: !355, type: !357, flags: DIFlagArtificial | DIFlagObjectPointer)
!357 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !68, size: 64)
!358 = !DILocation(line: 0, scope: !355)
!359 = !DILocalVariable(name: "parcel", arg: 2, scope: !355, file: !3, line: 21, type: !20)
!360 = !DILocation(line: 21, column: 34, scope: !355)
!361 = !DILocation(line: 21, column: 73, scope: !355)
!362 = !DILocation(line: 21, column: 66, scope: !355)
!363 = !DILocation(line: 21, column: 91, scope: !355)
!364 = !DILocation(line: 21, column: 84, scope: !355)
!365 = !DILocation(line: 21, column: 82, scope: !355)
!366 = !DILocation(line: 21, column: 109, scope: !355)
!367 = !DILocation(line: 21, column: 102, scope: !355)
!368 = !DILocation(line: 21, column: 100, scope: !355)
!369 = !DILocation(line: 21, column: 59, scope: !355)
