; ModuleID = 'kernels.10e27077f27b0680-cgu.0'
source_filename = "kernels.10e27077f27b0680-cgu.0"
target datalayout = "e-p6:32:32-i64:64-i128:128-i256:256-v16:16-v32:32-n16:32:64"
target triple = "nvptx64-nvidia-cuda"

%"core::sync::atomic::AtomicU32" = type { i32 }

@_RNvCs1rSj9lpybjo_7kernels7WEIGHTS = internal unnamed_addr constant [20 x i8] c"\01\00\00\00\04\00\00\00\06\00\00\00\04\00\00\00\01\00\00\00", align 4
@_RNvNtNtCs1peUGmbrgHn_4core3fmt3num13DECIMAL_PAIRS = external local_unnamed_addr global ptr
@alloc_9fe2a66cc3026f503dfb4e2696ddcf9c = private unnamed_addr constant [57 x i8] c"\12range start index \C0\22 out of range for slice of length \C0\00", align 1
@alloc_ba5ae43d00afd3c1c970af72fc385b98 = private unnamed_addr constant [15 x i8] c"src/kernels.rs\00", align 1
@alloc_84a3e186f8104ab5ce2d055485fddb5a = private unnamed_addr constant <{ ptr, [16 x i8] }> <{ ptr @alloc_ba5ae43d00afd3c1c970af72fc385b98, [16 x i8] c"\0E\00\00\00\00\00\00\001\00\00\00\12\00\00\00" }>, align 8

; kernels::bin
; Function Attrs: mustprogress nofree noinline norecurse nosync nounwind willreturn memory(argmem: read)
define internal fastcc { i32, i32 } @_RNvCs1rSj9lpybjo_7kernels3bin(ptr dead_on_return noalias noundef nonnull readonly align 4 captures(none) dereferenceable(12) %range, float noundef %value) unnamed_addr #0 {
start:
  %_5 = load float, ptr %range, align 4, !noundef !2
  %_4 = fsub float %value, %_5
  %0 = getelementptr inbounds nuw i8, ptr %range, i64 4
  %_7 = load float, ptr %0, align 4, !noundef !2
  %_6 = fsub float %_7, %_5
  %1 = fdiv float %_4, %_6
  %_0.i.i = fcmp oge float %1, 0.000000e+00
  %_0.i4.i = fcmp olt float %1, 1.000000e+00
  %_0.sroa.0.0.off0.i = and i1 %_0.i.i, %_0.i4.i
  br i1 %_0.sroa.0.0.off0.i, label %bb3, label %bb2

bb3:                                              ; preds = %start
  %2 = getelementptr inbounds nuw i8, ptr %range, i64 8
  %_13 = load i32, ptr %2, align 4, !noundef !2
  %_12 = uitofp i32 %_13 to float
  %_11 = fmul float %1, %_12
  %_10 = tail call i32 @llvm.fptoui.sat.i32.f32(float %_11)
  br label %bb2

bb2:                                              ; preds = %start, %bb3
  %_0.sroa.3.0 = phi i32 [ %_10, %bb3 ], [ undef, %start ]
  %_0.sroa.0.0 = phi i32 [ 1, %bb3 ], [ 0, %start ]
  %3 = insertvalue { i32, i32 } poison, i32 %_0.sroa.0.0, 0
  %4 = insertvalue { i32, i32 } %3, i32 %_0.sroa.3.0, 1
  ret { i32, i32 } %4
}

; core::panicking::panic_fmt
; Function Attrs: cold noinline noreturn nounwind
define internal fastcc void @_RNvNtCs1peUGmbrgHn_4core9panicking9panic_fmt(ptr noundef nonnull %0, ptr noundef nonnull %1, ptr noalias noundef readonly align 8 captures(address, read_provenance) dereferenceable(24) %2) unnamed_addr #1 {
start:
  %pi = alloca [24 x i8], align 8
  %fmt = alloca [16 x i8], align 8
  store ptr %0, ptr %fmt, align 8
  %3 = getelementptr inbounds nuw i8, ptr %fmt, i64 8
  store ptr %1, ptr %3, align 8
  call void @llvm.lifetime.start.p0(ptr nonnull %pi)
  store ptr %fmt, ptr %pi, align 8
  %4 = getelementptr inbounds nuw i8, ptr %pi, i64 8
  store ptr %2, ptr %4, align 8
  %5 = getelementptr inbounds nuw i8, ptr %pi, i64 16
  store i8 1, ptr %5, align 8
  %6 = getelementptr inbounds nuw i8, ptr %pi, i64 17
  store i8 0, ptr %6, align 1
; call __rustc::rust_begin_unwind
  call void @_RNvCsfLfy6EI15iL_7___rustc17rust_begin_unwind(ptr noalias noundef nonnull readonly align 8 captures(address, read_provenance) dereferenceable(24) %pi) #14
  unreachable
}

; core::slice::index::slice_index_fail
; Function Attrs: cold noinline noreturn nounwind
define internal fastcc void @_RNvNtNtCs1peUGmbrgHn_4core5slice5index16slice_index_fail(i64 noundef range(i64 1025, 4294967296) %start1) unnamed_addr #1 {
start:
  %_17 = alloca [32 x i8], align 8
  %_6 = alloca [8 x i8], align 8
  %_5 = alloca [8 x i8], align 8
  call void @llvm.lifetime.start.p0(ptr nonnull %_5)
  store i64 %start1, ptr %_5, align 8
  call void @llvm.lifetime.start.p0(ptr nonnull %_6)
  store i64 1024, ptr %_6, align 8
  call void @llvm.lifetime.start.p0(ptr nonnull %_17)
  store ptr %_5, ptr %_17, align 8
  %_18.sroa.4.0..sroa_idx = getelementptr inbounds nuw i8, ptr %_17, i64 8
  store ptr @_RNvXsi_NtNtNtCs1peUGmbrgHn_4core3fmt3num3impjNtB9_7Display3fmt, ptr %_18.sroa.4.0..sroa_idx, align 8
  %0 = getelementptr inbounds nuw i8, ptr %_17, i64 16
  store ptr %_6, ptr %0, align 8
  %_19.sroa.4.0..sroa_idx = getelementptr inbounds nuw i8, ptr %_17, i64 24
  store ptr @_RNvXsi_NtNtNtCs1peUGmbrgHn_4core3fmt3num3impjNtB9_7Display3fmt, ptr %_19.sroa.4.0..sroa_idx, align 8
; call core::panicking::panic_fmt
  call fastcc void @_RNvNtCs1peUGmbrgHn_4core9panicking9panic_fmt(ptr noundef nonnull @alloc_9fe2a66cc3026f503dfb4e2696ddcf9c, ptr noundef nonnull %_17, ptr noalias noundef readonly align 8 captures(address, read_provenance) dereferenceable(24) @alloc_84a3e186f8104ab5ce2d055485fddb5a) #15
  unreachable
}

; <core::fmt::Formatter>::pad_integral::write_prefix
; Function Attrs: noinline nounwind
define internal fastcc noundef zeroext i1 @_RNvNvMsa_NtCs1peUGmbrgHn_4core3fmtNtB7_9Formatter12pad_integral12write_prefix(ptr %f.0.val, ptr readonly captures(address_is_null) %f.8.val, i32 noundef range(i32 43, 1114113) %0, ptr noalias noundef readonly align 1 captures(address, read_provenance) %1) unnamed_addr #2 {
start:
  %.not = icmp eq i32 %0, 1114112
  br i1 %.not, label %bb4, label %bb1

bb1:                                              ; preds = %start
  %2 = icmp ne ptr %f.0.val, null
  tail call void @llvm.assume(i1 %2)
  %3 = icmp ne ptr %f.8.val, null
  tail call void @llvm.assume(i1 %3)
  %4 = getelementptr inbounds nuw i8, ptr %f.8.val, i64 32
  %5 = load ptr, ptr %4, align 8, !invariant.load !2, !nonnull !2
  %_6 = tail call noundef zeroext i1 %5(ptr noundef nonnull align 1 %f.0.val, i32 noundef %0) #16
  br i1 %_6, label %bb7, label %bb4

bb4:                                              ; preds = %bb1, %start
  %.not3 = icmp eq ptr %1, null
  %6 = icmp ne ptr %f.0.val, null
  %7 = icmp ne ptr %f.8.val, null
  br i1 %.not3, label %bb7, label %bb5

bb7:                                              ; preds = %bb4, %bb1, %bb5
  %_0.sroa.0.0.off0 = phi i1 [ true, %bb1 ], [ %10, %bb5 ], [ false, %bb4 ]
  ret i1 %_0.sroa.0.0.off0

bb5:                                              ; preds = %bb4
  %8 = getelementptr inbounds nuw i8, ptr %f.8.val, i64 24
  tail call void @llvm.assume(i1 %6)
  tail call void @llvm.assume(i1 %7)
  %9 = load ptr, ptr %8, align 8, !invariant.load !2, !nonnull !2
  %10 = tail call noundef zeroext i1 %9(ptr noundef nonnull align 1 %f.0.val, ptr noalias noundef nonnull readonly align 1 captures(address, read_provenance) %1, i64 noundef 0) #16
  br label %bb7
}

; <usize as core::fmt::Display>::fmt
; Function Attrs: nounwind
define internal noundef zeroext i1 @_RNvXsi_NtNtNtCs1peUGmbrgHn_4core3fmt3num3impjNtB9_7Display3fmt(ptr noalias noundef readonly align 8 captures(none) dereferenceable(8) %self, ptr noalias noundef align 8 captures(none) dereferenceable(24) %f) unnamed_addr #3 {
start:
  %buf = alloca [20 x i8], align 1
  call void @llvm.lifetime.start.p0(ptr nonnull %buf)
  %_5 = load i64, ptr %self, align 8, !noundef !2
  tail call void @llvm.experimental.noalias.scope.decl(metadata !3)
  tail call void @llvm.experimental.noalias.scope.decl(metadata !6)
  %_446.i.i = icmp ugt i64 %_5, 999
  br i1 %_446.i.i, label %bb2.lr.ph.i.i, label %bb12.i.i

bb2.lr.ph.i.i:                                    ; preds = %start
  %_86.i.i = load ptr, ptr @_RNvNtNtCs1peUGmbrgHn_4core3fmt3num13DECIMAL_PAIRS, align 8, !noalias !9, !nonnull !2, !align !10, !noundef !2
  br label %bb2.i.i

bb12.i.i:                                         ; preds = %bb2.i.i, %start
  %remain.sroa.0.0.lcssa.i.i = phi i64 [ %_5, %start ], [ %1, %bb2.i.i ]
  %offset.sroa.0.0.lcssa.i.i = phi i64 [ 20, %start ], [ %0, %bb2.i.i ]
  %_48.i.i = icmp samesign ugt i64 %remain.sroa.0.0.lcssa.i.i, 9
  br i1 %_48.i.i, label %bb13.i.i, label %bb19.i.i

bb2.i.i:                                          ; preds = %bb2.i.i, %bb2.lr.ph.i.i
  %offset.sroa.0.048.i.i = phi i64 [ 20, %bb2.lr.ph.i.i ], [ %0, %bb2.i.i ]
  %remain.sroa.0.047.i.i = phi i64 [ %_5, %bb2.lr.ph.i.i ], [ %1, %bb2.i.i ]
  %_8.i.i = icmp ne i64 %offset.sroa.0.048.i.i, 0
  tail call void @llvm.assume(i1 %_8.i.i)
  %_10.i.i = icmp ult i64 %offset.sroa.0.048.i.i, 21
  tail call void @llvm.assume(i1 %_10.i.i)
  %0 = add nsw i64 %offset.sroa.0.048.i.i, -4
  %remain.sroa.0.047.i.i.frozen = freeze i64 %remain.sroa.0.047.i.i
  %1 = udiv i64 %remain.sroa.0.047.i.i.frozen, 10000
  %2 = mul i64 %1, 10000
  %quad.i.i.decomposed = sub i64 %remain.sroa.0.047.i.i.frozen, %2
  %pair2.lhs.trunc.i.i = trunc nuw nsw i64 %quad.i.i.decomposed to i16
  %pair144.i.i = udiv i16 %pair2.lhs.trunc.i.i, 100
  %3 = mul i16 %pair144.i.i, 100
  %pair243.i.i.decomposed = sub i16 %pair2.lhs.trunc.i.i, %3
  %4 = shl nuw nsw i16 %pair144.i.i, 1
  %_25.i.i = zext nneg i16 %4 to i64
  %_20.i.i = getelementptr inbounds nuw i8, ptr %buf, i64 %0
  %5 = getelementptr inbounds nuw i8, ptr %_86.i.i, i64 %_25.i.i
  %_23.i.i = load i8, ptr %5, align 1, !noalias !9, !noundef !2
  store i8 %_23.i.i, ptr %_20.i.i, align 1, !alias.scope !9
  %6 = getelementptr i8, ptr %buf, i64 %offset.sroa.0.048.i.i
  %_27.i.i = getelementptr i8, ptr %6, i64 -3
  %7 = getelementptr inbounds nuw i8, ptr %5, i64 1
  %_31.i.i = load i8, ptr %7, align 1, !noalias !9, !noundef !2
  store i8 %_31.i.i, ptr %_27.i.i, align 1, !alias.scope !9
  %8 = shl nuw nsw i16 %pair243.i.i.decomposed, 1
  %_39.i.i = zext nneg i16 %8 to i64
  %_34.i.i = getelementptr i8, ptr %6, i64 -2
  %9 = getelementptr inbounds nuw i8, ptr %_86.i.i, i64 %_39.i.i
  %_38.i.i = load i8, ptr %9, align 1, !noalias !9, !noundef !2
  store i8 %_38.i.i, ptr %_34.i.i, align 1, !alias.scope !9
  %_41.i.i = getelementptr i8, ptr %6, i64 -1
  %10 = getelementptr inbounds nuw i8, ptr %9, i64 1
  %_45.i.i = load i8, ptr %10, align 1, !noalias !9, !noundef !2
  store i8 %_45.i.i, ptr %_41.i.i, align 1, !alias.scope !9
  %_4.i.i = icmp ugt i64 %remain.sroa.0.047.i.i, 9999999
  br i1 %_4.i.i, label %bb2.i.i, label %bb12.i.i

bb13.i.i:                                         ; preds = %bb12.i.i
  %_50.i.i = icmp ne i64 %offset.sroa.0.0.lcssa.i.i, 0
  tail call void @llvm.assume(i1 %_50.i.i)
  %_52.i.i = icmp ult i64 %offset.sroa.0.0.lcssa.i.i, 21
  tail call void @llvm.assume(i1 %_52.i.i)
  %11 = add nsw i64 %offset.sroa.0.0.lcssa.i.i, -2
  %.lhs.trunc.i.i = trunc nuw i64 %remain.sroa.0.0.lcssa.i.i to i16
  %12 = udiv i16 %.lhs.trunc.i.i, 100
  %.zext.i.i = zext nneg i16 %12 to i64
  %13 = mul i16 %12, 100
  %pair45.i.i.decomposed = sub i16 %.lhs.trunc.i.i, %13
  %14 = shl nuw nsw i16 %pair45.i.i.decomposed, 1
  %_62.i.i = zext nneg i16 %14 to i64
  %_57.i.i = getelementptr inbounds nuw i8, ptr %buf, i64 %11
  %_90.i.i = load ptr, ptr @_RNvNtNtCs1peUGmbrgHn_4core3fmt3num13DECIMAL_PAIRS, align 8, !noalias !9, !nonnull !2, !align !10, !noundef !2
  %15 = getelementptr inbounds nuw i8, ptr %_90.i.i, i64 %_62.i.i
  %_60.i.i = load i8, ptr %15, align 1, !noalias !9, !noundef !2
  store i8 %_60.i.i, ptr %_57.i.i, align 1, !alias.scope !9
  %16 = getelementptr i8, ptr %buf, i64 %offset.sroa.0.0.lcssa.i.i
  %_64.i.i = getelementptr i8, ptr %16, i64 -1
  %17 = getelementptr inbounds nuw i8, ptr %15, i64 1
  %_68.i.i = load i8, ptr %17, align 1, !noalias !9, !noundef !2
  store i8 %_68.i.i, ptr %_64.i.i, align 1, !alias.scope !9
  br label %bb19.i.i

bb19.i.i:                                         ; preds = %bb13.i.i, %bb12.i.i
  %remain.sroa.0.1.i.i = phi i64 [ %.zext.i.i, %bb13.i.i ], [ %remain.sroa.0.0.lcssa.i.i, %bb12.i.i ]
  %offset.sroa.0.1.i.i = phi i64 [ %11, %bb13.i.i ], [ %offset.sroa.0.0.lcssa.i.i, %bb12.i.i ]
  %18 = icmp ne i64 %remain.sroa.0.1.i.i, 0
  %19 = icmp eq i64 %_5, 0
  %or.cond.i.i = or i1 %19, %18
  br i1 %or.cond.i.i, label %bb22.i.i, label %_RNvMsk_NtNtNtCs1peUGmbrgHn_4core3fmt3num3impj4__fmt.exit

bb22.i.i:                                         ; preds = %bb19.i.i
  %_72.i.i = icmp ne i64 %offset.sroa.0.1.i.i, 0
  tail call void @llvm.assume(i1 %_72.i.i)
  %_74.i.i = icmp ult i64 %offset.sroa.0.1.i.i, 21
  tail call void @llvm.assume(i1 %_74.i.i)
  %20 = add nsw i64 %offset.sroa.0.1.i.i, -1
  %_84.i.i = shl nuw nsw i64 %remain.sroa.0.1.i.i, 1
  %_78.i.i = getelementptr inbounds nuw i8, ptr %buf, i64 %20
  %_92.i.i = load ptr, ptr @_RNvNtNtCs1peUGmbrgHn_4core3fmt3num13DECIMAL_PAIRS, align 8, !noalias !9, !nonnull !2, !align !10, !noundef !2
  %21 = getelementptr inbounds nuw i8, ptr %_92.i.i, i64 %_84.i.i
  %22 = getelementptr inbounds nuw i8, ptr %21, i64 1
  %_81.i.i = load i8, ptr %22, align 1, !noalias !9, !noundef !2
  store i8 %_81.i.i, ptr %_78.i.i, align 1, !alias.scope !9
  br label %_RNvMsk_NtNtNtCs1peUGmbrgHn_4core3fmt3num3impj4__fmt.exit

_RNvMsk_NtNtNtCs1peUGmbrgHn_4core3fmt3num3impj4__fmt.exit: ; preds = %bb19.i.i, %bb22.i.i
  %offset.sroa.0.2.i.i = phi i64 [ %20, %bb22.i.i ], [ %offset.sroa.0.1.i.i, %bb19.i.i ]
  %_8.i1.i = sub nuw nsw i64 20, %offset.sroa.0.2.i.i
  %_10.i2.i = getelementptr inbounds nuw i8, ptr %buf, i64 %offset.sroa.0.2.i.i
  tail call void @llvm.experimental.noalias.scope.decl(metadata !11)
  %23 = getelementptr inbounds nuw i8, ptr %f, i64 16
  %_44.i = load i32, ptr %23, align 8, !alias.scope !11, !noalias !14, !noundef !2
  %_43.i = and i32 %_44.i, 2097152
  %.not.i = icmp eq i32 %_43.i, 0
  %sign.sroa.0.0.i = select i1 %.not.i, i32 1114112, i32 43
  %_43.lobit.i = lshr exact i32 %_43.i, 21
  %24 = zext nneg i32 %_43.lobit.i to i64
  %width.sroa.0.0.i = add nuw nsw i64 %_8.i1.i, %24
  %_45.i = and i32 %_44.i, 8388608
  %25 = icmp eq i32 %_45.i, 0
  %spec.select.i = select i1 %25, ptr null, ptr inttoptr (i64 1 to ptr)
  %26 = getelementptr inbounds nuw i8, ptr %f, i64 20
  %min.i = load i16, ptr %26, align 4, !alias.scope !11, !noalias !14, !noundef !2
  %_13.i = zext i16 %min.i to i64
  %_11.not.i = icmp samesign ult i64 %width.sroa.0.0.i, %_13.i
  br i1 %_11.not.i, label %bb14.i, label %bb11.i

bb14.i:                                           ; preds = %_RNvMsk_NtNtNtCs1peUGmbrgHn_4core3fmt3num3impj4__fmt.exit
  %_61.i = and i32 %_44.i, 16777216
  %27 = icmp eq i32 %_61.i, 0
  br i1 %27, label %bb20.i, label %bb15.i

bb11.i:                                           ; preds = %_RNvMsk_NtNtNtCs1peUGmbrgHn_4core3fmt3num3impj4__fmt.exit
  %self.val.i = load ptr, ptr %f, align 8, !alias.scope !11, !noalias !14
  %28 = getelementptr inbounds nuw i8, ptr %f, i64 8
  %self.val19.i = load ptr, ptr %28, align 8, !alias.scope !11, !noalias !14
; call <core::fmt::Formatter>::pad_integral::write_prefix
  %_14.i = tail call fastcc noundef zeroext i1 @_RNvNvMsa_NtCs1peUGmbrgHn_4core3fmtNtB7_9Formatter12pad_integral12write_prefix(ptr %self.val.i, ptr %self.val19.i, i32 noundef %sign.sroa.0.0.i, ptr noalias noundef readonly align 1 captures(address, read_provenance) %spec.select.i) #17
  br i1 %_14.i, label %_RNvMsa_NtCs1peUGmbrgHn_4core3fmtNtB5_9Formatter12pad_integral.exit, label %bb33.i

bb20.i:                                           ; preds = %bb14.i
  %_32.i = trunc nuw nsw i64 %width.sroa.0.0.i to i16
  %_31.i = sub i16 %min.i, %_32.i
  tail call void @llvm.experimental.noalias.scope.decl(metadata !16)
  %_15.i.i = lshr i32 %_44.i, 29
  %29 = and i32 %_15.i.i, 3
  %_2.i13.i.i = and i32 %_44.i, 2097151
  %30 = icmp samesign ult i32 %_2.i13.i.i, 1114112
  tail call void @llvm.assume(i1 %30)
  switch i32 %29, label %default.unreachable [
    i32 0, label %bb6.i.i
    i32 1, label %bb12.i.i1
    i32 2, label %bb11.i.i
    i32 3, label %bb12.i.i1
  ]

default.unreachable:                              ; preds = %bb20.i
  unreachable

bb12.i.i1:                                        ; preds = %bb20.i, %bb20.i
  br label %bb6.i.i

bb11.i.i:                                         ; preds = %bb20.i
  %31 = lshr i16 %_31.i, 1
  br label %bb6.i.i

bb6.i.i:                                          ; preds = %bb11.i.i, %bb12.i.i1, %bb20.i
  %padding_left.sroa.0.0.i.i = phi i16 [ %_31.i, %bb12.i.i1 ], [ %31, %bb11.i.i ], [ 0, %bb20.i ]
  %_14.0.i.i = load ptr, ptr %f, align 8, !alias.scope !19, !noalias !14
  %32 = getelementptr inbounds nuw i8, ptr %f, i64 8
  %_14.1.i.i = load ptr, ptr %32, align 8, !alias.scope !19, !noalias !14
  %33 = getelementptr inbounds nuw i8, ptr %_14.1.i.i, i64 32
  br label %bb7.i.i

bb7.i.i:                                          ; preds = %bb17.i.i, %bb6.i.i
  %iter.sroa.0.0.i.i = phi i16 [ 0, %bb6.i.i ], [ %_18.i.i, %bb17.i.i ]
  %exitcond.not.i.i = icmp eq i16 %iter.sroa.0.0.i.i, %padding_left.sroa.0.0.i.i
  br i1 %exitcond.not.i.i, label %bb15.i.i, label %bb17.i.i

bb15.i.i:                                         ; preds = %bb7.i.i
  %_13.i.i = sub i16 %_31.i, %padding_left.sroa.0.0.i.i
  br label %_RNvMsa_NtCs1peUGmbrgHn_4core3fmtNtB5_9Formatter7padding.exit.i

bb17.i.i:                                         ; preds = %bb7.i.i
  %_18.i.i = add i16 %iter.sroa.0.0.i.i, 1
  %34 = load ptr, ptr %33, align 8, !invariant.load !2, !noalias !20, !nonnull !2
  %_10.i.i2 = tail call noundef zeroext i1 %34(ptr noundef nonnull align 1 %_14.0.i.i, i32 noundef %_2.i13.i.i) #16, !noalias !20
  br i1 %_10.i.i2, label %_RNvMsa_NtCs1peUGmbrgHn_4core3fmtNtB5_9Formatter7padding.exit.i, label %bb7.i.i

_RNvMsa_NtCs1peUGmbrgHn_4core3fmtNtB5_9Formatter7padding.exit.i: ; preds = %bb17.i.i, %bb15.i.i
  %_0.sroa.3.0.i.i = phi i16 [ %_13.i.i, %bb15.i.i ], [ undef, %bb17.i.i ]
  %_0.sroa.0.0.i.i = phi i32 [ %_2.i13.i.i, %bb15.i.i ], [ 1114112, %bb17.i.i ]
  %35 = icmp eq i32 %_0.sroa.0.0.i.i, 1114112
  br i1 %35, label %_RNvMsa_NtCs1peUGmbrgHn_4core3fmtNtB5_9Formatter12pad_integral.exit, label %bb43.i

bb15.i:                                           ; preds = %bb14.i
  %old_options.sroa.0.0.copyload.i = load i64, ptr %23, align 8, !alias.scope !11, !noalias !14
  %36 = trunc i64 %old_options.sroa.0.0.copyload.i to i32
  %_63.i = and i32 %36, -1612709888
  %37 = or disjoint i32 %_63.i, 536870960
  store i32 %37, ptr %23, align 8, !alias.scope !11, !noalias !14
  %self.val20.i = load ptr, ptr %f, align 8, !alias.scope !11, !noalias !14
  %38 = getelementptr inbounds nuw i8, ptr %f, i64 8
  %self.val21.i = load ptr, ptr %38, align 8, !alias.scope !11, !noalias !14
; call <core::fmt::Formatter>::pad_integral::write_prefix
  %_17.i = tail call fastcc noundef zeroext i1 @_RNvNvMsa_NtCs1peUGmbrgHn_4core3fmtNtB7_9Formatter12pad_integral12write_prefix(ptr %self.val20.i, ptr %self.val21.i, i32 noundef %sign.sroa.0.0.i, ptr noalias noundef readonly align 1 captures(address, read_provenance) %spec.select.i) #17
  br i1 %_17.i, label %_RNvMsa_NtCs1peUGmbrgHn_4core3fmtNtB5_9Formatter12pad_integral.exit, label %bb35.i

bb43.i:                                           ; preds = %_RNvMsa_NtCs1peUGmbrgHn_4core3fmtNtB5_9Formatter7padding.exit.i
; call <core::fmt::Formatter>::pad_integral::write_prefix
  %_35.i = tail call fastcc noundef zeroext i1 @_RNvNvMsa_NtCs1peUGmbrgHn_4core3fmtNtB7_9Formatter12pad_integral12write_prefix(ptr %_14.0.i.i, ptr %_14.1.i.i, i32 noundef %sign.sroa.0.0.i, ptr noalias noundef readonly align 1 captures(address, read_provenance) %spec.select.i) #17
  br i1 %_35.i, label %_RNvMsa_NtCs1peUGmbrgHn_4core3fmtNtB5_9Formatter12pad_integral.exit, label %bb45.i

bb45.i:                                           ; preds = %bb43.i
  %39 = getelementptr inbounds nuw i8, ptr %_14.1.i.i, i64 24
  %40 = load ptr, ptr %39, align 8, !invariant.load !2, !noalias !21, !nonnull !2
  %_37.i = call noundef zeroext i1 %40(ptr noundef nonnull align 1 %_14.0.i.i, ptr noalias noundef nonnull readonly align 1 captures(address, read_provenance) %_10.i2.i, i64 noundef range(i64 0, 21) %_8.i1.i) #16, !noalias !11
  br i1 %_37.i, label %_RNvMsa_NtCs1peUGmbrgHn_4core3fmtNtB5_9Formatter12pad_integral.exit, label %bb1.i.i

bb1.i.i:                                          ; preds = %bb45.i, %bb8.i.i
  %iter.sroa.0.0.i28.i = phi i16 [ %_9.i.i, %bb8.i.i ], [ 0, %bb45.i ]
  %exitcond.not.i29.i = icmp eq i16 %iter.sroa.0.0.i28.i, %_0.sroa.3.0.i.i
  br i1 %exitcond.not.i29.i, label %_RNvMs9_NtCs1peUGmbrgHn_4core3fmtNtB5_11PostPadding5write.exit.i, label %bb8.i.i

bb8.i.i:                                          ; preds = %bb1.i.i
  %_9.i.i = add i16 %iter.sroa.0.0.i28.i, 1
  %41 = load ptr, ptr %33, align 8, !invariant.load !2, !noalias !11, !nonnull !2
  %_4.i.i3 = call noundef zeroext i1 %41(ptr noundef nonnull align 1 %_14.0.i.i, i32 noundef range(i32 0, 1114112) %_0.sroa.0.0.i.i) #16, !noalias !11
  br i1 %_4.i.i3, label %_RNvMs9_NtCs1peUGmbrgHn_4core3fmtNtB5_11PostPadding5write.exit.i, label %bb1.i.i

_RNvMs9_NtCs1peUGmbrgHn_4core3fmtNtB5_11PostPadding5write.exit.i: ; preds = %bb8.i.i, %bb1.i.i
  %iter.sroa.0.0.i28.lcssa.i = phi i16 [ %_0.sroa.3.0.i.i, %bb1.i.i ], [ %iter.sroa.0.0.i28.i, %bb8.i.i ]
  %_8.i.i4 = icmp ult i16 %iter.sroa.0.0.i28.lcssa.i, %_0.sroa.3.0.i.i
  br label %_RNvMsa_NtCs1peUGmbrgHn_4core3fmtNtB5_9Formatter12pad_integral.exit

bb35.i:                                           ; preds = %bb15.i
  %_22.i = trunc nuw nsw i64 %width.sroa.0.0.i to i16
  %_21.i = sub i16 %min.i, %_22.i
  %42 = getelementptr inbounds nuw i8, ptr %self.val21.i, i64 32
  br label %bb7.i38.i

bb7.i38.i:                                        ; preds = %bb17.i41.i, %bb35.i
  %iter.sroa.0.0.i39.i = phi i16 [ 0, %bb35.i ], [ %_18.i42.i, %bb17.i41.i ]
  %exitcond.not.i40.not.i = icmp eq i16 %iter.sroa.0.0.i39.i, %_21.i
  br i1 %exitcond.not.i40.not.i, label %bb37.i, label %bb17.i41.i

bb17.i41.i:                                       ; preds = %bb7.i38.i
  %_18.i42.i = add i16 %iter.sroa.0.0.i39.i, 1
  %43 = load ptr, ptr %42, align 8, !invariant.load !2, !noalias !22, !nonnull !2
  %_10.i43.i = tail call noundef zeroext i1 %43(ptr noundef nonnull align 1 %self.val20.i, i32 noundef 48) #16, !noalias !22
  br i1 %_10.i43.i, label %_RNvMsa_NtCs1peUGmbrgHn_4core3fmtNtB5_9Formatter12pad_integral.exit, label %bb7.i38.i

bb37.i:                                           ; preds = %bb7.i38.i
  %44 = getelementptr inbounds nuw i8, ptr %self.val21.i, i64 24
  %45 = load ptr, ptr %44, align 8, !invariant.load !2, !noalias !21, !nonnull !2
  %_25.i = call noundef zeroext i1 %45(ptr noundef nonnull align 1 %self.val20.i, ptr noalias noundef nonnull readonly align 1 captures(address, read_provenance) %_10.i2.i, i64 noundef range(i64 0, 21) %_8.i1.i) #16, !noalias !11
  br i1 %_25.i, label %_RNvMsa_NtCs1peUGmbrgHn_4core3fmtNtB5_9Formatter12pad_integral.exit, label %bb41.i

bb41.i:                                           ; preds = %bb37.i
  store i64 %old_options.sroa.0.0.copyload.i, ptr %23, align 8, !alias.scope !11, !noalias !14
  br label %_RNvMsa_NtCs1peUGmbrgHn_4core3fmtNtB5_9Formatter12pad_integral.exit

bb33.i:                                           ; preds = %bb11.i
  %46 = getelementptr inbounds nuw i8, ptr %self.val19.i, i64 24
  %47 = load ptr, ptr %46, align 8, !invariant.load !2, !noalias !21, !nonnull !2
  %48 = call noundef zeroext i1 %47(ptr noundef nonnull align 1 %self.val.i, ptr noalias noundef nonnull readonly align 1 captures(address, read_provenance) %_10.i2.i, i64 noundef range(i64 0, 21) %_8.i1.i) #16, !noalias !11
  br label %_RNvMsa_NtCs1peUGmbrgHn_4core3fmtNtB5_9Formatter12pad_integral.exit

_RNvMsa_NtCs1peUGmbrgHn_4core3fmtNtB5_9Formatter12pad_integral.exit: ; preds = %bb17.i41.i, %bb11.i, %_RNvMsa_NtCs1peUGmbrgHn_4core3fmtNtB5_9Formatter7padding.exit.i, %bb15.i, %bb43.i, %bb45.i, %_RNvMs9_NtCs1peUGmbrgHn_4core3fmtNtB5_11PostPadding5write.exit.i, %bb37.i, %bb41.i, %bb33.i
  %_0.sroa.0.0.shrunk.i = phi i1 [ true, %bb11.i ], [ %48, %bb33.i ], [ false, %bb41.i ], [ true, %_RNvMsa_NtCs1peUGmbrgHn_4core3fmtNtB5_9Formatter7padding.exit.i ], [ true, %bb43.i ], [ %_8.i.i4, %_RNvMs9_NtCs1peUGmbrgHn_4core3fmtNtB5_11PostPadding5write.exit.i ], [ true, %bb45.i ], [ true, %bb15.i ], [ true, %bb37.i ], [ true, %bb17.i41.i ]
  call void @llvm.lifetime.end.p0(ptr nonnull %buf)
  ret i1 %_0.sroa.0.0.shrunk.i
}

; Function Attrs: nounwind
define ptx_kernel void @blur(ptr noalias noundef readonly align 4 captures(none) dereferenceable(4096) %row, ptr noundef writeonly captures(none) %out) unnamed_addr #3 {
start:
  %_3.i = tail call i32 @llvm.nvvm.read.ptx.sreg.ctaid.x()
  %_4.i = tail call i32 @llvm.nvvm.read.ptx.sreg.ntid.x()
  %_2.i = mul i32 %_3.i, %_4.i
  %_5.i = tail call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %_1.i = add i32 %_2.i, %_5.i
  %_0.i = zext i32 %_1.i to i64
  %_12 = icmp ugt i32 %_1.i, 1024
  br i1 %_12, label %bb3, label %bb4, !prof !25

bb4:                                              ; preds = %start
  %_18.idx = shl nuw nsw i64 %_0.i, 2
  %_18 = getelementptr inbounds nuw i8, ptr %row, i64 %_18.idx
  %_127.not.i = icmp eq i32 %_1.i, 1024
  br i1 %_127.not.i, label %_RINvXs2_NtNtNtCs1peUGmbrgHn_4core4iter8adapters3zipINtB6_3ZipINtNtNtBc_5slice4iter4ItermEBX_EINtB6_7ZipImplBX_BX_E4foldmNCNvCs1rSj9lpybjo_7kernels4blur0EB1Y_.exit, label %bb6.i.preheader

bb6.i.preheader:                                  ; preds = %bb4
  %0 = sub nuw nsw i64 1024, %_0.i
  %1 = tail call i64 @llvm.umax.i64(i64 %0, i64 1)
  %umax = tail call i64 @llvm.umin.i64(i64 %1, i64 5)
  br label %bb6.i

bb6.i:                                            ; preds = %bb6.i.preheader, %bb6.i
  %init.sroa.0.09.i = phi i32 [ %3, %bb6.i ], [ 0, %bb6.i.preheader ]
  %iter.sroa.0.08.i = phi i64 [ %2, %bb6.i ], [ 0, %bb6.i.preheader ]
  %2 = add nuw nsw i64 %iter.sroa.0.08.i, 1
  %_3.i.i = getelementptr inbounds nuw i32, ptr %_18, i64 %iter.sroa.0.08.i
  %_3.i6.i = getelementptr inbounds nuw i32, ptr @_RNvCs1rSj9lpybjo_7kernels7WEIGHTS, i64 %iter.sroa.0.08.i
  %_19.val.i = load i32, ptr %_3.i.i, align 4, !noalias !26, !noundef !2
  %_21.val.i = load i32, ptr %_3.i6.i, align 4, !noalias !26, !noundef !2
  %_9.0.i.i = mul i32 %_21.val.i, %_19.val.i
  %3 = tail call noundef i32 @llvm.uadd.sat.i32(i32 %init.sroa.0.09.i, i32 %_9.0.i.i)
  %exitcond.not = icmp eq i64 %2, %umax
  br i1 %exitcond.not, label %_RINvXs2_NtNtNtCs1peUGmbrgHn_4core4iter8adapters3zipINtB6_3ZipINtNtNtBc_5slice4iter4ItermEBX_EINtB6_7ZipImplBX_BX_E4foldmNCNvCs1rSj9lpybjo_7kernels4blur0EB1Y_.exit.loopexit, label %bb6.i

_RINvXs2_NtNtNtCs1peUGmbrgHn_4core4iter8adapters3zipINtB6_3ZipINtNtNtBc_5slice4iter4ItermEBX_EINtB6_7ZipImplBX_BX_E4foldmNCNvCs1rSj9lpybjo_7kernels4blur0EB1Y_.exit.loopexit: ; preds = %bb6.i
  %4 = lshr i32 %3, 4
  br label %_RINvXs2_NtNtNtCs1peUGmbrgHn_4core4iter8adapters3zipINtB6_3ZipINtNtNtBc_5slice4iter4ItermEBX_EINtB6_7ZipImplBX_BX_E4foldmNCNvCs1rSj9lpybjo_7kernels4blur0EB1Y_.exit

_RINvXs2_NtNtNtCs1peUGmbrgHn_4core4iter8adapters3zipINtB6_3ZipINtNtNtBc_5slice4iter4ItermEBX_EINtB6_7ZipImplBX_BX_E4foldmNCNvCs1rSj9lpybjo_7kernels4blur0EB1Y_.exit: ; preds = %_RINvXs2_NtNtNtCs1peUGmbrgHn_4core4iter8adapters3zipINtB6_3ZipINtNtNtBc_5slice4iter4ItermEBX_EINtB6_7ZipImplBX_BX_E4foldmNCNvCs1rSj9lpybjo_7kernels4blur0EB1Y_.exit.loopexit, %bb4
  %init.sroa.0.0.lcssa.i = phi i32 [ 0, %bb4 ], [ %4, %_RINvXs2_NtNtNtCs1peUGmbrgHn_4core4iter8adapters3zipINtB6_3ZipINtNtNtBc_5slice4iter4ItermEBX_EINtB6_7ZipImplBX_BX_E4foldmNCNvCs1rSj9lpybjo_7kernels4blur0EB1Y_.exit.loopexit ]
  %5 = tail call i32 asm "mov.u32 ${0}, %laneid;", "=&r"() #18, !srcloc !29
  tail call void @llvm.nvvm.barrier.cta.sync.aligned.all(i32 0)
  %_10 = getelementptr inbounds nuw i32, ptr %out, i64 %_0.i
  %6 = add i32 %init.sroa.0.0.lcssa.i, %5
  store i32 %6, ptr %_10, align 4
  ret void

bb3:                                              ; preds = %start
; call core::slice::index::slice_index_fail
  tail call fastcc void @_RNvNtNtCs1peUGmbrgHn_4core5slice5index16slice_index_fail(i64 noundef %_0.i) #15
  unreachable
}

; Function Attrs: mustprogress nofree norecurse nounwind willreturn memory(argmem: readwrite, inaccessiblemem: write)
define ptx_kernel void @histogram(ptr noundef readonly captures(address_is_null) %values, i64 noundef %n, [3 x i32] %0, ptr noundef captures(none) %counts) unnamed_addr #4 {
start:
  %range = alloca [12 x i8], align 4
  %.fca.0.extract = extractvalue [3 x i32] %0, 0
  %.fca.1.extract = extractvalue [3 x i32] %0, 1
  %.fca.2.extract = extractvalue [3 x i32] %0, 2
  store i32 %.fca.0.extract, ptr %range, align 4
  %.sroa.4.0.range.sroa_idx = getelementptr inbounds nuw i8, ptr %range, i64 4
  store i32 %.fca.1.extract, ptr %.sroa.4.0.range.sroa_idx, align 4
  %.sroa.5.0.range.sroa_idx = getelementptr inbounds nuw i8, ptr %range, i64 8
  store i32 %.fca.2.extract, ptr %.sroa.5.0.range.sroa_idx, align 4
  %_3.i = tail call i32 @llvm.nvvm.read.ptx.sreg.ctaid.x()
  %_4.i = tail call i32 @llvm.nvvm.read.ptx.sreg.ntid.x()
  %_2.i = mul i32 %_3.i, %_4.i
  %_5.i = tail call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %_1.i = add i32 %_2.i, %_5.i
  %_0.i = zext i32 %_1.i to i64
  %_14 = icmp ugt i64 %n, %_0.i
  br i1 %_14, label %bb5, label %bb3

bb5:                                              ; preds = %start
  %_15 = getelementptr inbounds nuw float, ptr %values, i64 %_0.i
  %1 = icmp ne ptr %values, null
  tail call void @llvm.assume(i1 %1)
  %_17 = load float, ptr %_15, align 4, !noundef !2
; call kernels::bin
  %2 = call fastcc { i32, i32 } @_RNvCs1rSj9lpybjo_7kernels3bin(ptr noalias noundef readonly align 4 captures(none) dereferenceable(12) %range, float noundef %_17) #17
  %3 = extractvalue { i32, i32 } %2, 0
  %4 = trunc i32 %3 to i1
  br i1 %4, label %bb1, label %bb3

bb1:                                              ; preds = %bb5
  %5 = extractvalue { i32, i32 } %2, 1
  %_12 = zext i32 %5 to i64
  %_11 = getelementptr inbounds nuw %"core::sync::atomic::AtomicU32", ptr %counts, i64 %_12
  %6 = atomicrmw add ptr %_11, i32 1 monotonic, align 4
  br label %bb3

bb3:                                              ; preds = %bb5, %start, %bb1
  ret void
}

; Function Attrs: nofree norecurse nosync nounwind memory(argmem: readwrite, inaccessiblemem: write)
define ptx_kernel void @interpret(ptr noundef readonly captures(address) %steps, i64 noundef %n, ptr noundef captures(none) %cells) unnamed_addr #5 {
start:
  %_3.i = tail call i32 @llvm.nvvm.read.ptx.sreg.ctaid.x()
  %_4.i = tail call i32 @llvm.nvvm.read.ptx.sreg.ntid.x()
  %_2.i = mul i32 %_3.i, %_4.i
  %_5.i = tail call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %_1.i = add i32 %_2.i, %_5.i
  %_0.i = zext i32 %_1.i to i64
  %cell = getelementptr inbounds nuw i64, ptr %cells, i64 %_0.i
  %0 = icmp ne ptr %steps, null
  tail call void @llvm.assume(i1 %0)
  %_24.idx = shl nuw nsw i64 %n, 4
  %_24 = getelementptr inbounds nuw i8, ptr %steps, i64 %_24.idx
  %_312 = icmp eq i64 %n, 0
  br i1 %_312, label %bb8, label %bb11

bb11:                                             ; preds = %start, %bb7
  %iter.sroa.0.03 = phi ptr [ %_37, %bb7 ], [ %steps, %start ]
  %_37 = getelementptr inbounds nuw i8, ptr %iter.sroa.0.03, i64 16
  %_10 = load i8, ptr %iter.sroa.0.03, align 8, !range !30, !noundef !2
  switch i8 %_10, label %default.unreachable4 [
    i8 0, label %bb6
    i8 1, label %bb5
    i8 2, label %bb4
    i8 3, label %bb8
  ]

default.unreachable4:                             ; preds = %bb11
  unreachable

bb6:                                              ; preds = %bb11
  %1 = getelementptr inbounds nuw i8, ptr %iter.sroa.0.03, i64 8
  %x = load i64, ptr %1, align 8, !noundef !2
  %_13 = load i64, ptr %cell, align 8, !noundef !2
  %2 = tail call { i64, i1 } @llvm.sadd.with.overflow.i64(i64 %_13, i64 %x)
  %_42.1 = extractvalue { i64, i1 } %2, 1
  %_42.0 = extractvalue { i64, i1 } %2, 0
  %_9.sroa.0.0 = select i1 %_42.1, i64 9223372036854775807, i64 %_42.0, !prof !25
  br label %bb7

bb5:                                              ; preds = %bb11
  %3 = getelementptr inbounds nuw i8, ptr %iter.sroa.0.03, i64 8
  %by = load i8, ptr %3, align 8, !noundef !2
  %_15 = load i64, ptr %cell, align 8, !noundef !2
  %4 = zext i8 %by to i64
  %5 = tail call noundef i64 @llvm.fshl.i64(i64 %_15, i64 %_15, i64 %4)
  br label %bb7

bb4:                                              ; preds = %bb11
  %6 = getelementptr inbounds nuw i8, ptr %iter.sroa.0.03, i64 8
  %x1 = load i64, ptr %6, align 8, !noundef !2
  %_39 = load i64, ptr %cell, align 8, !noundef !2
  %_18 = tail call i8 @llvm.scmp.i8.i64(i64 %_39, i64 %x1)
  %7 = sext i8 %_18 to i64
  br label %bb7

bb7:                                              ; preds = %bb4, %bb5, %bb6
  %_9.sroa.0.1 = phi i64 [ %_9.sroa.0.0, %bb6 ], [ %5, %bb5 ], [ %7, %bb4 ]
  store i64 %_9.sroa.0.1, ptr %cell, align 8
  %_31 = icmp eq ptr %_37, %_24
  br i1 %_31, label %bb8, label %bb11

bb8:                                              ; preds = %bb7, %bb11, %start
  ret void
}

; Function Attrs: mustprogress nocallback nofree nosync nounwind willreturn memory(argmem: readwrite)
declare void @llvm.lifetime.start.p0(ptr captures(none)) #6

; Function Attrs: mustprogress nocallback nofree nosync nounwind willreturn memory(argmem: readwrite)
declare void @llvm.lifetime.end.p0(ptr captures(none)) #6

; Function Attrs: mustprogress nocallback nofree nosync nounwind willreturn memory(inaccessiblemem: write)
declare void @llvm.assume(i1 noundef) #7

; Function Attrs: mustprogress nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare i64 @llvm.fshl.i64(i64, i64, i64) #8

; Function Attrs: mustprogress nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare i32 @llvm.uadd.sat.i32(i32, i32) #8

; Function Attrs: mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare noundef range(i32 0, 2147483647) i32 @llvm.nvvm.read.ptx.sreg.ctaid.x() unnamed_addr #9

; Function Attrs: mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare noundef range(i32 1, 1025) i32 @llvm.nvvm.read.ptx.sreg.ntid.x() unnamed_addr #9

; Function Attrs: mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare noundef range(i32 0, 1024) i32 @llvm.nvvm.read.ptx.sreg.tid.x() unnamed_addr #9

; Function Attrs: mustprogress nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare i32 @llvm.fptoui.sat.i32.f32(float) #8

; __rustc::rust_begin_unwind
; Function Attrs: noreturn nounwind
declare void @_RNvCsfLfy6EI15iL_7___rustc17rust_begin_unwind(ptr noalias noundef readonly align 8 captures(address, read_provenance) dereferenceable(24)) unnamed_addr #10

; Function Attrs: mustprogress nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare { i64, i1 } @llvm.sadd.with.overflow.i64(i64, i64) #8

; Function Attrs: mustprogress nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare range(i8 -1, 2) i8 @llvm.scmp.i8.i64(i64, i64) #8

; Function Attrs: convergent nocallback nounwind
declare void @llvm.nvvm.barrier.cta.sync.aligned.all(i32) #11

; Function Attrs: nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare i64 @llvm.umin.i64(i64, i64) #12

; Function Attrs: nocallback nofree nosync nounwind willreturn memory(inaccessiblemem: readwrite)
declare void @llvm.experimental.noalias.scope.decl(metadata) #13

; Function Attrs: nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare i64 @llvm.umax.i64(i64, i64) #12

attributes #0 = { mustprogress nofree noinline norecurse nosync nounwind willreturn memory(argmem: read) "target-cpu"="sm_80" }
attributes #1 = { cold noinline noreturn nounwind "target-cpu"="sm_80" }
attributes #2 = { noinline nounwind "target-cpu"="sm_80" }
attributes #3 = { nounwind "target-cpu"="sm_80" }
attributes #4 = { mustprogress nofree norecurse nounwind willreturn memory(argmem: readwrite, inaccessiblemem: write) "target-cpu"="sm_80" }
attributes #5 = { nofree norecurse nosync nounwind memory(argmem: readwrite, inaccessiblemem: write) "target-cpu"="sm_80" }
attributes #6 = { mustprogress nocallback nofree nosync nounwind willreturn memory(argmem: readwrite) }
attributes #7 = { mustprogress nocallback nofree nosync nounwind willreturn memory(inaccessiblemem: write) }
attributes #8 = { mustprogress nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none) }
attributes #9 = { mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none) }
attributes #10 = { noreturn nounwind "target-cpu"="sm_80" }
attributes #11 = { convergent nocallback nounwind }
attributes #12 = { nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none) }
attributes #13 = { nocallback nofree nosync nounwind willreturn memory(inaccessiblemem: readwrite) }
attributes #14 = { noreturn nounwind }
attributes #15 = { noinline noreturn nounwind }
attributes #16 = { inlinehint nounwind }
attributes #17 = { noinline nounwind }
attributes #18 = { nounwind willreturn memory(none) }

!llvm.module.flags = !{!0}
!llvm.ident = !{!1}

!0 = !{i32 8, !"PIC Level", i32 2}
!1 = !{!"rustc version 1.95.0 (59807616e 2026-04-14)"}
!2 = !{}
!3 = !{!4}
!4 = distinct !{!4, !5, !"_RNvMsk_NtNtNtCs1peUGmbrgHn_4core3fmt3num3impj4__fmt: %buf.0"}
!5 = distinct !{!5, !"_RNvMsk_NtNtNtCs1peUGmbrgHn_4core3fmt3num3impj4__fmt"}
!6 = !{!7}
!7 = distinct !{!7, !8, !"_RNvMsk_NtNtNtCs1peUGmbrgHn_4core3fmt3num3impj10__fmt_inner: %buf.0"}
!8 = distinct !{!8, !"_RNvMsk_NtNtNtCs1peUGmbrgHn_4core3fmt3num3impj10__fmt_inner"}
!9 = !{!7, !4}
!10 = !{i64 1}
!11 = !{!12}
!12 = distinct !{!12, !13, !"_RNvMsa_NtCs1peUGmbrgHn_4core3fmtNtB5_9Formatter12pad_integral: %self"}
!13 = distinct !{!13, !"_RNvMsa_NtCs1peUGmbrgHn_4core3fmtNtB5_9Formatter12pad_integral"}
!14 = !{!15}
!15 = distinct !{!15, !13, !"_RNvMsa_NtCs1peUGmbrgHn_4core3fmtNtB5_9Formatter12pad_integral: %buf.0"}
!16 = !{!17}
!17 = distinct !{!17, !18, !"_RNvMsa_NtCs1peUGmbrgHn_4core3fmtNtB5_9Formatter7padding: %self"}
!18 = distinct !{!18, !"_RNvMsa_NtCs1peUGmbrgHn_4core3fmtNtB5_9Formatter7padding"}
!19 = !{!17, !12}
!20 = !{!17, !12, !15}
!21 = !{!12, !15}
!22 = !{!23, !12, !15}
!23 = distinct !{!23, !24, !"_RNvMsa_NtCs1peUGmbrgHn_4core3fmtNtB5_9Formatter7padding: %self"}
!24 = distinct !{!24, !"_RNvMsa_NtCs1peUGmbrgHn_4core3fmtNtB5_9Formatter7padding"}
!25 = !{!"branch_weights", !"expected", i32 1, i32 2000}
!26 = !{!27}
!27 = distinct !{!27, !28, !"_RINvXs2_NtNtNtCs1peUGmbrgHn_4core4iter8adapters3zipINtB6_3ZipINtNtNtBc_5slice4iter4ItermEBX_EINtB6_7ZipImplBX_BX_E4foldmNCNvCs1rSj9lpybjo_7kernels4blur0EB1Y_: %self"}
!28 = distinct !{!28, !"_RINvXs2_NtNtNtCs1peUGmbrgHn_4core4iter8adapters3zipINtB6_3ZipINtNtNtBc_5slice4iter4ItermEBX_EINtB6_7ZipImplBX_BX_E4foldmNCNvCs1rSj9lpybjo_7kernels4blur0EB1Y_"}
!29 = !{i64 6601364735469}
!30 = !{i8 0, i8 4}
