; Model-written in the style of CUDA.jl and GPUCompiler on LLVM 15. Not compiler output.
source_filename = "start"
target datalayout = "e-p:64:64:64-i1:8:8-i8:8:8-i16:16:16-i32:32:32-i64:64:64-f32:32:32-f64:64:64-v16:16:16-v32:32:32-v64:64:64-v128:128:128-n16:32:64-ni:10:11:12:13"
target triple = "nvptx64-nvidia-cuda"

%printf_args.0 = type { i64 }

@shmem = internal unnamed_addr addrspace(3) global [1024 x i8] zeroinitializer, align 32
@0 = private unnamed_addr addrspace(1) constant [36 x i8] c"ERROR: index %ld is out of bounds.\0A\00", align 1

declare i32 @llvm.nvvm.read.ptx.sreg.tid.x() #0

declare i32 @llvm.nvvm.read.ptx.sreg.ctaid.x() #0

declare i32 @llvm.nvvm.read.ptx.sreg.ntid.x() #0

declare void @llvm.nvvm.barrier0() #1

declare float @llvm.nvvm.shfl.sync.down.f32(i32, float, i32, i32) #2

declare void @llvm.lifetime.start.p0i8(i64 immarg, i8* nocapture) #3

declare void @llvm.lifetime.end.p0i8(i64 immarg, i8* nocapture) #3

declare i32 @vprintf(i8*, i8*) local_unnamed_addr

define internal fastcc void @julia__throw_boundserror_2041({ i64, i32 } %state, i64 signext %"i::Int64") unnamed_addr #4 !dbg !9 {
top:
  %0 = alloca %printf_args.0, align 8
  %1 = bitcast %printf_args.0* %0 to i8*, !dbg !10
  call void @llvm.lifetime.start.p0i8(i64 8, i8* nonnull %1), !dbg !10
  %2 = getelementptr inbounds %printf_args.0, %printf_args.0* %0, i64 0, i32 0, !dbg !10
  store i64 %"i::Int64", i64* %2, align 8, !dbg !10
  %3 = call i32 @vprintf(i8* addrspacecast (i8 addrspace(1)* getelementptr inbounds ([36 x i8], [36 x i8] addrspace(1)* @0, i64 0, i64 0) to i8*), i8* nonnull %1), !dbg !10
  call void @llvm.lifetime.end.p0i8(i64 8, i8* nonnull %1), !dbg !10
  %state.exception_flag = extractvalue { i64, i32 } %state, 0, !dbg !10
  %4 = inttoptr i64 %state.exception_flag to i32*, !dbg !10
  store i32 1, i32* %4, align 1, !dbg !10
  call void asm sideeffect "exit;", ""() #5, !dbg !10
  unreachable, !dbg !10
}

define ptx_kernel void @_Z10total_sum_13CuDeviceArrayI7Float32Li1ELi1EE3PtrIS0_E({ i64, i32 } %state, { i8 addrspace(1)*, i64, [1 x i64], i64 } %"xs::CuDeviceArray", i64 zeroext %"total::Ptr") local_unnamed_addr !dbg !11 {
conversion:
  %.fca.0.extract = extractvalue { i8 addrspace(1)*, i64, [1 x i64], i64 } %"xs::CuDeviceArray", 0
  %.fca.2.0.extract = extractvalue { i8 addrspace(1)*, i64, [1 x i64], i64 } %"xs::CuDeviceArray", 2, 0
  %0 = call i32 @llvm.nvvm.read.ptx.sreg.tid.x(), !dbg !12, !range !17
  %1 = call i32 @llvm.nvvm.read.ptx.sreg.ctaid.x(), !dbg !12
  %2 = call i32 @llvm.nvvm.read.ptx.sreg.ntid.x(), !dbg !12
  %3 = mul i32 %1, %2, !dbg !13
  %4 = add i32 %3, %0, !dbg !13
  %5 = zext i32 %4 to i64, !dbg !13
  %.not = icmp sgt i64 %.fca.2.0.extract, %5, !dbg !14
  br i1 %.not, label %L24, label %L21, !dbg !14

L21:                                              ; preds = %conversion
  %6 = add nuw nsw i64 %5, 1, !dbg !14
  call fastcc void @julia__throw_boundserror_2041({ i64, i32 } %state, i64 signext %6), !dbg !14
  unreachable, !dbg !14

L24:                                              ; preds = %conversion
  %7 = bitcast i8 addrspace(1)* %.fca.0.extract to float addrspace(1)*, !dbg !14
  %8 = getelementptr inbounds float, float addrspace(1)* %7, i64 %5, !dbg !14
  %9 = load float, float addrspace(1)* %8, align 4, !dbg !14, !tbaa !18
  %10 = zext i32 %0 to i64, !dbg !13
  %11 = getelementptr inbounds float, float addrspace(3)* bitcast ([1024 x i8] addrspace(3)* @shmem to float addrspace(3)*), i64 %10, !dbg !13
  store float %9, float addrspace(3)* %11, align 4, !dbg !13
  call void @llvm.nvvm.barrier0(), !dbg !13
  %12 = load float, float addrspace(3)* %11, align 4, !dbg !13
  br label %L40, !dbg !13

L40:                                              ; preds = %L40, %L24
  %value_phi = phi i32 [ 16, %L24 ], [ %15, %L40 ]
  %value_phi1 = phi float [ %12, %L24 ], [ %14, %L40 ]
  %13 = call float @llvm.nvvm.shfl.sync.down.f32(i32 -1, float %value_phi1, i32 %value_phi, i32 31), !dbg !13
  %14 = fadd float %value_phi1, %13, !dbg !13
  %15 = lshr i32 %value_phi, 1, !dbg !13
  %16 = icmp eq i32 %15, 0, !dbg !13
  br i1 %16, label %L52, label %L40, !dbg !13, !llvm.loop !21

L52:                                              ; preds = %L40
  %17 = and i32 %0, 31, !dbg !13
  %18 = icmp eq i32 %17, 0, !dbg !13
  br i1 %18, label %L56, label %common.ret, !dbg !13

L56:                                              ; preds = %L52
  %coercion = inttoptr i64 %"total::Ptr" to float*, !dbg !13
  %19 = atomicrmw fadd float* %coercion, float %14 monotonic, align 4, !dbg !13
  br label %common.ret, !dbg !13

common.ret:                                       ; preds = %L56, %L52
  ret void, !dbg !13
}

define ptx_kernel void @julia_scale__2057({} addrspace(10)* noundef nonnull align 16 dereferenceable(40) %"a::Array", {} addrspace(12)* %"r::Ref", i64 addrspace(11)* nocapture readonly %"i::Int64") local_unnamed_addr {
top:
  %0 = bitcast {} addrspace(10)* %"a::Array" to double addrspace(13)* addrspace(10)*
  %1 = load i64, i64 addrspace(11)* %"i::Int64", align 8
  %arrayptr = load double addrspace(13)*, double addrspace(13)* addrspace(10)* %0, align 16, !nonnull !8
  %element = getelementptr inbounds double, double addrspace(13)* %arrayptr, i64 %1
  %2 = bitcast {} addrspace(12)* %"r::Ref" to double addrspace(12)*
  %"\CE\B1" = load double, double addrspace(12)* %2, align 8, !invariant.load !8
  %arrayref = load double, double addrspace(13)* %element, align 8
  %3 = fmul contract double %arrayref, %"\CE\B1"
  store double %3, double addrspace(13)* %element, align 8
  ret void
}

attributes #0 = { nounwind readnone speculatable }
attributes #1 = { convergent nocallback nounwind }
attributes #2 = { convergent inaccessiblememonly nocallback nounwind }
attributes #3 = { argmemonly nocallback nofree nosync nounwind willreturn }
attributes #4 = { noinline noreturn "frame-pointer"="all" "probe-stack"="inline-asm" }
attributes #5 = { nounwind }

!llvm.module.flags = !{!0, !1}
!llvm.dbg.cu = !{!2}
!julia.kernel = !{!4}
!nvvm.annotations = !{!5, !6, !7}

!0 = !{i32 2, !"Dwarf Version", i32 2}
!1 = !{i32 2, !"Debug Info Version", i32 3}
!2 = distinct !DICompileUnit(language: DW_LANG_Julia, file: !3, producer: "julia", isOptimized: true, runtimeVersion: 0, emissionKind: NoDebug, enums: !8, nameTableKind: None)
!3 = !DIFile(filename: "julia", directory: ".")
!4 = !{void ({ i64, i32 }, { i8 addrspace(1)*, i64, [1 x i64], i64 }, i64)* @_Z10total_sum_13CuDeviceArrayI7Float32Li1ELi1EE3PtrIS0_E}
!5 = !{void ({ i64, i32 }, { i8 addrspace(1)*, i64, [1 x i64], i64 }, i64)* @_Z10total_sum_13CuDeviceArrayI7Float32Li1ELi1EE3PtrIS0_E, !"kernel", i32 1}
!6 = !{void ({ i64, i32 }, { i8 addrspace(1)*, i64, [1 x i64], i64 }, i64)* @_Z10total_sum_13CuDeviceArrayI7Float32Li1ELi1EE3PtrIS0_E, !"maxntidx", i32 256}
!7 = !{void ({} addrspace(10)*, {} addrspace(12)*, i64 addrspace(11)*)* @julia_scale__2057, !"kernel", i32 1}
!8 = !{}
!9 = distinct !DISubprogram(name: "#throw_boundserror", linkageName: "julia_#throw_boundserror_2041", scope: null, file: !3, line: 4, type: !16, scopeLine: 4, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !2, retainedNodes: !8)
!10 = !DILocation(line: 5, scope: !9)
!11 = distinct !DISubprogram(name: "total_sum!", linkageName: "julia_total_sum!_2036", scope: null, file: !3, line: 9, type: !16, scopeLine: 9, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !2, retainedNodes: !8)
!12 = !DILocation(line: 10, scope: !11)
!13 = !DILocation(line: 12, scope: !11)
!14 = !DILocation(line: 2, scope: !15, inlinedAt: !13)
!15 = distinct !DISubprogram(name: "getindex;", linkageName: "getindex", scope: !3, file: !3, type: !16, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !2, retainedNodes: !8)
!16 = !DISubroutineType(types: !8)
!17 = !{i32 0, i32 1024}
!18 = !{!19, !19, i64 0, i64 0}
!19 = !{!"custom_tbaa_addrspace(1)", !20, i64 0}
!20 = !{!"custom_tbaa"}
!21 = distinct !{!21, !22}
!22 = !{!"llvm.loop.unroll.disable"}
