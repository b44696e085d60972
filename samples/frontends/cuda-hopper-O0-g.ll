; ModuleID = 'src/hopper.cu'
source_filename = "src/hopper.cu"
target datalayout = "e-p6:32:32-i64:64-i128:128-i256:256-v16:16-v32:32-n16:32:64"
target triple = "nvptx64-nvidia-cuda"

%struct.TensorMap = type { [16 x i64] }

@_ZZ14transpose_tileE4tile = internal addrspace(3) global [16 x [16 x float]] undef, align 128, !dbg !0
@_ZZ14transpose_tileE6filled = internal addrspace(3) global i64 undef, align 8, !dbg !27
@_ZZ13multiply_tileE6staged = internal addrspace(3) global [32 x [4 x i32]] undef, align 16, !dbg !29
@_ZZ19swap_with_neighbourE4mine = internal addrspace(3) global i32 undef, align 4, !dbg !41

; Function Attrs: convergent mustprogress noinline norecurse nounwind optnone
define dso_local ptx_kernel void @transpose_tile(ptr noundef byval(%struct.TensorMap) align 64 "nvvm.grid_constant" %0, ptr noundef %1) #0 !dbg !2 {
  %3 = alloca i32, align 4
  %4 = alloca i32, align 4
  %5 = alloca ptr, align 8
  %6 = alloca ptr, align 8
  %7 = alloca ptr, align 8
  %8 = alloca i32, align 4
    #dbg_declare(ptr %0, !54, !DIExpression(), !55)
  store ptr %1, ptr %7, align 8
    #dbg_declare(ptr %7, !56, !DIExpression(), !57)
    #dbg_declare(ptr %8, !58, !DIExpression(), !59)
  store ptr addrspacecast (ptr addrspace(3) @_ZZ14transpose_tileE6filled to ptr), ptr %5, align 8
    #dbg_declare(ptr %5, !60, !DIExpression(), !65)
  %9 = load ptr, ptr %5, align 8, !dbg !67
  %10 = addrspacecast ptr %9 to ptr addrspace(3), !dbg !67
  %11 = ptrtoint ptr addrspace(3) %10 to i64, !dbg !68
  %12 = trunc i64 %11 to i32, !dbg !68
  store i32 %12, ptr %8, align 4, !dbg !59
  %13 = call noundef i32 @llvm.nvvm.read.ptx.sreg.tid.x(), !dbg !69
  %14 = icmp eq i32 %13, 0, !dbg !75
  br i1 %14, label %15, label %25, !dbg !75

15:                                               ; preds = %2
  %16 = load i32, ptr %8, align 4, !dbg !76
  call void asm sideeffect "mbarrier.init.shared::cta.b64 [$0], $1;", "r,n,~{memory}"(i32 %16, i32 1) #7, !dbg !78, !srcloc !79
  call void asm sideeffect "fence.proxy.async.shared::cta;", "~{memory}"() #7, !dbg !80, !srcloc !81
  %17 = load i32, ptr %8, align 4, !dbg !82
  call void asm sideeffect "mbarrier.arrive.expect_tx.shared::cta.b64 _, [$0], $1;", "r,n,~{memory}"(i32 %17, i64 1024) #7, !dbg !83, !srcloc !84
  store ptr addrspacecast (ptr addrspace(3) @_ZZ14transpose_tileE4tile to ptr), ptr %6, align 8
    #dbg_declare(ptr %6, !60, !DIExpression(), !85)
  %18 = load ptr, ptr %6, align 8, !dbg !87
  %19 = addrspacecast ptr %18 to ptr addrspace(3), !dbg !87
  %20 = ptrtoint ptr addrspace(3) %19 to i64, !dbg !88
  %21 = trunc i64 %20 to i32, !dbg !88
  %22 = call noundef i32 @llvm.nvvm.read.ptx.sreg.ctaid.x(), !dbg !89
  %23 = mul i32 %22, 16, !dbg !92
  %24 = load i32, ptr %8, align 4, !dbg !93
  call void asm sideeffect "cp.async.bulk.tensor.2d.shared::cluster.global.mbarrier::complete_tx::bytes [$0], [$1, {$2, $3}], [$4];", "r,l,r,r,r,~{memory}"(i32 %21, ptr %0, i32 %23, i32 0, i32 %24) #7, !dbg !94, !srcloc !95
  br label %25, !dbg !96

25:                                               ; preds = %15, %2
  call void @llvm.nvvm.barrier.cta.sync.aligned.all(i32 0), !dbg !97
  %26 = load i32, ptr %8, align 4, !dbg !98
  store i32 %26, ptr %3, align 4
    #dbg_declare(ptr %3, !99, !DIExpression(), !103)
  store i32 0, ptr %4, align 4
    #dbg_declare(ptr %4, !105, !DIExpression(), !106)
  %27 = load i32, ptr %3, align 4, !dbg !107
  %28 = load i32, ptr %4, align 4, !dbg !108
  call void asm sideeffect "{\0A.reg .pred ready;\0Aagain:\0Ambarrier.try_wait.parity.shared::cta.b64 ready, [$0], $1;\0A@ready bra arrived;\0Abra again;\0Aarrived:\0A}", "r,r,~{memory}"(i32 %27, i32 %28) #7, !dbg !109, !srcloc !110
  %29 = call noundef i32 @llvm.nvvm.read.ptx.sreg.tid.x(), !dbg !111
  %30 = urem i32 %29, 16, !dbg !113
  %31 = zext i32 %30 to i64, !dbg !114
  %32 = getelementptr inbounds nuw [16 x [16 x float]], ptr addrspacecast (ptr addrspace(3) @_ZZ14transpose_tileE4tile to ptr), i64 0, i64 %31, !dbg !114
  %33 = call noundef i32 @llvm.nvvm.read.ptx.sreg.tid.x(), !dbg !115
  %34 = udiv i32 %33, 16, !dbg !117
  %35 = zext i32 %34 to i64, !dbg !114
  %36 = getelementptr inbounds nuw [16 x float], ptr %32, i64 0, i64 %35, !dbg !114
  %37 = load float, ptr %36, align 4, !dbg !114
  %38 = load ptr, ptr %7, align 8, !dbg !118
  %39 = call noundef i32 @llvm.nvvm.read.ptx.sreg.ctaid.x(), !dbg !119
  %40 = call noundef i32 @llvm.nvvm.read.ptx.sreg.ntid.x(), !dbg !123
  %41 = mul i32 %39, %40, !dbg !126
  %42 = call noundef i32 @llvm.nvvm.read.ptx.sreg.tid.x(), !dbg !127
  %43 = add i32 %41, %42, !dbg !129
  %44 = zext i32 %43 to i64, !dbg !118
  %45 = getelementptr inbounds nuw float, ptr %38, i64 %44, !dbg !118
  store float %37, ptr %45, align 4, !dbg !130
  ret void, !dbg !131
}

; Function Attrs: convergent nocallback nounwind
declare void @llvm.nvvm.barrier.cta.sync.aligned.all(i32) #1

; Function Attrs: convergent mustprogress noinline norecurse nounwind optnone
define dso_local ptx_kernel void @multiply_tile(ptr noundef %0, ptr noundef %1, ptr noundef %2) #2 !dbg !31 {
  %4 = alloca ptr, align 8
  %5 = alloca ptr, align 8
  %6 = alloca ptr, align 8
  %7 = alloca ptr, align 8
  %8 = alloca i32, align 4
  %9 = alloca i32, align 4
  %10 = alloca [4 x i32], align 4
  %11 = alloca [4 x float], align 4
  %12 = alloca i32, align 4
  store ptr %0, ptr %5, align 8
    #dbg_declare(ptr %5, !132, !DIExpression(), !133)
  store ptr %1, ptr %6, align 8
    #dbg_declare(ptr %6, !134, !DIExpression(), !135)
  store ptr %2, ptr %7, align 8
    #dbg_declare(ptr %7, !136, !DIExpression(), !137)
    #dbg_declare(ptr %8, !138, !DIExpression(), !139)
    #dbg_declare(ptr %9, !140, !DIExpression(), !141)
  %13 = call noundef i32 @llvm.nvvm.read.ptx.sreg.tid.x(), !dbg !142
  %14 = zext i32 %13 to i64, !dbg !144
  %15 = getelementptr inbounds nuw [32 x [4 x i32]], ptr addrspacecast (ptr addrspace(3) @_ZZ13multiply_tileE6staged to ptr), i64 0, i64 %14, !dbg !144
  %16 = getelementptr inbounds [4 x i32], ptr %15, i64 0, i64 0, !dbg !144
  store ptr %16, ptr %4, align 8
    #dbg_declare(ptr %4, !60, !DIExpression(), !145)
  %17 = load ptr, ptr %4, align 8, !dbg !147
  %18 = addrspacecast ptr %17 to ptr addrspace(3), !dbg !147
  %19 = ptrtoint ptr addrspace(3) %18 to i64, !dbg !148
  %20 = trunc i64 %19 to i32, !dbg !148
  store i32 %20, ptr %9, align 4, !dbg !141
  %21 = call i32 asm "mov.u32 $0, %laneid;", "=r"() #8, !dbg !149, !srcloc !150
  store i32 %21, ptr %8, align 4, !dbg !149
  %22 = load i32, ptr %9, align 4, !dbg !151
  %23 = load ptr, ptr %5, align 8, !dbg !152
  %24 = load i32, ptr %8, align 4, !dbg !153
  %25 = mul i32 4, %24, !dbg !154
  %26 = zext i32 %25 to i64, !dbg !155
  %27 = getelementptr inbounds nuw i32, ptr %23, i64 %26, !dbg !155
  call void asm sideeffect "cp.async.cg.shared.global [$0], [$1], 16;", "r,l,~{memory}"(i32 %22, ptr %27) #7, !dbg !156, !srcloc !157
  call void @llvm.nvvm.cp.async.commit.group(), !dbg !158
  call void @llvm.nvvm.cp.async.wait.group(i32 0), !dbg !159
  call void @llvm.nvvm.barrier.cta.sync.aligned.all(i32 0), !dbg !160
    #dbg_declare(ptr %10, !161, !DIExpression(), !164)
  %28 = getelementptr inbounds [4 x i32], ptr %10, i64 0, i64 0, !dbg !165
  %29 = getelementptr inbounds [4 x i32], ptr %10, i64 0, i64 1, !dbg !166
  %30 = getelementptr inbounds [4 x i32], ptr %10, i64 0, i64 2, !dbg !167
  %31 = getelementptr inbounds [4 x i32], ptr %10, i64 0, i64 3, !dbg !168
  %32 = load i32, ptr %9, align 4, !dbg !169
  %33 = call { i32, i32, i32, i32 } asm sideeffect "ldmatrix.sync.aligned.m8n8.x4.shared.b16 {$0, $1, $2, $3}, [$4];", "=r,=r,=r,=r,r,~{memory}"(i32 %32) #7, !dbg !170, !srcloc !171
  %34 = extractvalue { i32, i32, i32, i32 } %33, 0, !dbg !170
  %35 = extractvalue { i32, i32, i32, i32 } %33, 1, !dbg !170
  %36 = extractvalue { i32, i32, i32, i32 } %33, 2, !dbg !170
  %37 = extractvalue { i32, i32, i32, i32 } %33, 3, !dbg !170
  store i32 %34, ptr %28, align 4, !dbg !170
  store i32 %35, ptr %29, align 4, !dbg !170
  store i32 %36, ptr %30, align 4, !dbg !170
  store i32 %37, ptr %31, align 4, !dbg !170
    #dbg_declare(ptr %11, !172, !DIExpression(), !174)
  call void @llvm.memset.p0.i64(ptr align 4 %11, i8 0, i64 16, i1 false), !dbg !174
  %38 = getelementptr inbounds [4 x float], ptr %11, i64 0, i64 0, !dbg !175
  %39 = load float, ptr %38, align 4, !dbg !176
  %40 = getelementptr inbounds [4 x float], ptr %11, i64 0, i64 1, !dbg !177
  %41 = load float, ptr %40, align 4, !dbg !176
  %42 = getelementptr inbounds [4 x float], ptr %11, i64 0, i64 2, !dbg !178
  %43 = load float, ptr %42, align 4, !dbg !176
  %44 = getelementptr inbounds [4 x float], ptr %11, i64 0, i64 3, !dbg !179
  %45 = load float, ptr %44, align 4, !dbg !176
  %46 = getelementptr inbounds [4 x i32], ptr %10, i64 0, i64 0, !dbg !180
  %47 = load i32, ptr %46, align 4, !dbg !180
  %48 = getelementptr inbounds [4 x i32], ptr %10, i64 0, i64 1, !dbg !181
  %49 = load i32, ptr %48, align 4, !dbg !181
  %50 = getelementptr inbounds [4 x i32], ptr %10, i64 0, i64 2, !dbg !182
  %51 = load i32, ptr %50, align 4, !dbg !182
  %52 = getelementptr inbounds [4 x i32], ptr %10, i64 0, i64 3, !dbg !183
  %53 = load i32, ptr %52, align 4, !dbg !183
  %54 = load ptr, ptr %6, align 8, !dbg !184
  %55 = load i32, ptr %8, align 4, !dbg !185
  %56 = zext i32 %55 to i64, !dbg !184
  %57 = getelementptr inbounds nuw i32, ptr %54, i64 %56, !dbg !184
  %58 = load i32, ptr %57, align 4, !dbg !184
  %59 = load ptr, ptr %6, align 8, !dbg !186
  %60 = load i32, ptr %8, align 4, !dbg !187
  %61 = add i32 %60, 32, !dbg !188
  %62 = zext i32 %61 to i64, !dbg !186
  %63 = getelementptr inbounds nuw i32, ptr %59, i64 %62, !dbg !186
  %64 = load i32, ptr %63, align 4, !dbg !186
  %65 = call contract { float, float, float, float } asm sideeffect "mma.sync.aligned.m16n8k16.row.col.f32.f16.f16.f32 {$0, $1, $2, $3}, {$4, $5, $6, $7}, {$8, $9}, {$0, $1, $2, $3};", "=f,=f,=f,=f,r,r,r,r,r,r,0,1,2,3"(i32 %47, i32 %49, i32 %51, i32 %53, i32 %58, i32 %64, float %39, float %41, float %43, float %45) #7, !dbg !176, !srcloc !189
  %66 = extractvalue { float, float, float, float } %65, 0, !dbg !176
  %67 = extractvalue { float, float, float, float } %65, 1, !dbg !176
  %68 = extractvalue { float, float, float, float } %65, 2, !dbg !176
  %69 = extractvalue { float, float, float, float } %65, 3, !dbg !176
  store float %66, ptr %38, align 4, !dbg !176
  store float %67, ptr %40, align 4, !dbg !176
  store float %68, ptr %42, align 4, !dbg !176
  store float %69, ptr %44, align 4, !dbg !176
    #dbg_declare(ptr %12, !190, !DIExpression(), !192)
  store i32 0, ptr %12, align 4, !dbg !192
  br label %70, !dbg !193

70:                                               ; preds = %85, %3
  %71 = load i32, ptr %12, align 4, !dbg !194
  %72 = icmp ult i32 %71, 4, !dbg !196
  br i1 %72, label %73, label %88, !dbg !197

73:                                               ; preds = %70
  %74 = load i32, ptr %12, align 4, !dbg !198
  %75 = zext i32 %74 to i64, !dbg !199
  %76 = getelementptr inbounds nuw [4 x float], ptr %11, i64 0, i64 %75, !dbg !199
  %77 = load float, ptr %76, align 4, !dbg !199
  %78 = load ptr, ptr %7, align 8, !dbg !200
  %79 = load i32, ptr %8, align 4, !dbg !201
  %80 = mul i32 4, %79, !dbg !202
  %81 = load i32, ptr %12, align 4, !dbg !203
  %82 = add i32 %80, %81, !dbg !204
  %83 = zext i32 %82 to i64, !dbg !200
  %84 = getelementptr inbounds nuw float, ptr %78, i64 %83, !dbg !200
  store float %77, ptr %84, align 4, !dbg !205
  br label %85, !dbg !200

85:                                               ; preds = %73
  %86 = load i32, ptr %12, align 4, !dbg !206
  %87 = add i32 %86, 1, !dbg !206
  store i32 %87, ptr %12, align 4, !dbg !206
  br label %70, !dbg !207, !llvm.loop !208

88:                                               ; preds = %70
  ret void, !dbg !211
}

; Function Attrs: nounwind
declare void @llvm.nvvm.cp.async.commit.group() #3

; Function Attrs: nounwind
declare void @llvm.nvvm.cp.async.wait.group(i32 immarg) #3

; Function Attrs: nocallback nofree nounwind willreturn memory(argmem: write)
declare void @llvm.memset.p0.i64(ptr writeonly captures(none), i8, i64, i1 immarg) #4

; Function Attrs: convergent mustprogress noinline norecurse nounwind optnone
define dso_local ptx_kernel void @swap_with_neighbour(ptr noundef %0) #5 !dbg !43 {
  %2 = alloca ptr, align 8
  %3 = alloca i32, align 4
  store ptr %0, ptr %2, align 8
    #dbg_declare(ptr %2, !212, !DIExpression(), !213)
  %4 = call noundef i32 @llvm.nvvm.read.ptx.sreg.tid.x(), !dbg !214
  %5 = icmp eq i32 %4, 0, !dbg !217
  br i1 %5, label %6, label %12, !dbg !217

6:                                                ; preds = %1
  %7 = load ptr, ptr %2, align 8, !dbg !218
  %8 = call noundef i32 @llvm.nvvm.read.ptx.sreg.ctaid.x(), !dbg !219
  %9 = zext i32 %8 to i64, !dbg !218
  %10 = getelementptr inbounds nuw i32, ptr %7, i64 %9, !dbg !218
  %11 = load i32, ptr %10, align 4, !dbg !218
  store i32 %11, ptr addrspacecast (ptr addrspace(3) @_ZZ19swap_with_neighbourE4mine to ptr), align 4, !dbg !221
  br label %12, !dbg !222

12:                                               ; preds = %6, %1
  call void @llvm.nvvm.barrier.cluster.arrive(), !dbg !223
  call void @llvm.nvvm.barrier.cluster.wait(), !dbg !224
    #dbg_declare(ptr %3, !225, !DIExpression(), !226)
  %13 = call i32 @llvm.nvvm.read.ptx.sreg.cluster.ctarank(), !dbg !227
  %14 = xor i32 %13, 1, !dbg !228
  %15 = call ptr @llvm.nvvm.mapa(ptr addrspacecast (ptr addrspace(3) @_ZZ19swap_with_neighbourE4mine to ptr), i32 %14), !dbg !229
  %16 = load i32, ptr %15, align 4, !dbg !230
  store i32 %16, ptr %3, align 4, !dbg !226
  call void @llvm.nvvm.barrier.cluster.arrive(), !dbg !231
  call void @llvm.nvvm.barrier.cluster.wait(), !dbg !232
  %17 = call noundef i32 @llvm.nvvm.read.ptx.sreg.tid.x(), !dbg !233
  %18 = icmp eq i32 %17, 0, !dbg !236
  br i1 %18, label %19, label %25, !dbg !236

19:                                               ; preds = %12
  %20 = load i32, ptr %3, align 4, !dbg !237
  %21 = load ptr, ptr %2, align 8, !dbg !238
  %22 = call noundef i32 @llvm.nvvm.read.ptx.sreg.ctaid.x(), !dbg !239
  %23 = zext i32 %22 to i64, !dbg !238
  %24 = getelementptr inbounds nuw i32, ptr %21, i64 %23, !dbg !238
  store i32 %20, ptr %24, align 4, !dbg !241
  br label %25, !dbg !238

25:                                               ; preds = %19, %12
  ret void, !dbg !242
}

; Function Attrs: convergent nocallback nounwind
declare void @llvm.nvvm.barrier.cluster.arrive() #1

; Function Attrs: convergent nocallback nounwind
declare void @llvm.nvvm.barrier.cluster.wait() #1

; Function Attrs: nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare ptr @llvm.nvvm.mapa(ptr captures(none), i32) #6

; Function Attrs: nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare noundef i32 @llvm.nvvm.read.ptx.sreg.cluster.ctarank() #6

; Function Attrs: nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare noundef range(i32 0, 1024) i32 @llvm.nvvm.read.ptx.sreg.tid.x() #6

; Function Attrs: nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare noundef range(i32 0, 2147483647) i32 @llvm.nvvm.read.ptx.sreg.ctaid.x() #6

; Function Attrs: nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare noundef range(i32 1, 1025) i32 @llvm.nvvm.read.ptx.sreg.ntid.x() #6

attributes #0 = { convergent mustprogress noinline norecurse nounwind optnone "frame-pointer"="all" "no-trapping-math"="true" "nvvm.maxntid"="256" "stack-protector-buffer-size"="8" "target-cpu"="sm_90" "target-features"="+ptx80,+sm_90" "uniform-work-group-size"="true" }
attributes #1 = { convergent nocallback nounwind }
attributes #2 = { convergent mustprogress noinline norecurse nounwind optnone "frame-pointer"="all" "no-trapping-math"="true" "nvvm.maxntid"="32" "stack-protector-buffer-size"="8" "target-cpu"="sm_90" "target-features"="+ptx80,+sm_90" "uniform-work-group-size"="true" }
attributes #3 = { nounwind }
attributes #4 = { nocallback nofree nounwind willreturn memory(argmem: write) }
attributes #5 = { convergent mustprogress noinline norecurse nounwind optnone "frame-pointer"="all" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="sm_90" "target-features"="+ptx80,+sm_90" "uniform-work-group-size"="true" }
attributes #6 = { nocallback nofree nosync nounwind speculatable willreturn memory(none) }
attributes #7 = { convergent nounwind }
attributes #8 = { convergent nounwind memory(none) }

!llvm.dbg.cu = !{!18}
!llvm.module.flags = !{!48, !49, !50, !51, !52}
!llvm.ident = !{!53}

!0 = !DIGlobalVariableExpression(var: !1, expr: !DIExpression(DW_OP_constu, 8, DW_OP_swap, DW_OP_xderef))
!1 = distinct !DIGlobalVariable(name: "tile", scope: !2, file: !3, line: 24, type: !46, isLocal: true, isDefinition: true, align: 1024)
!2 = distinct !DISubprogram(name: "transpose_tile", scope: !3, file: !3, line: 23, type: !4, scopeLine: 23, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition, unit: !18, retainedNodes: !36)
!3 = !DIFile(filename: "src/hopper.cu", directory: ".")
!4 = !DISubroutineType(types: !5)
!5 = !{null, !6, !16}
!6 = !DIDerivedType(tag: DW_TAG_const_type, baseType: !7)
!7 = distinct !DICompositeType(tag: DW_TAG_structure_type, name: "TensorMap", file: !3, line: 4, size: 1024, align: 512, flags: DIFlagTypePassByValue, elements: !8, identifier: "_ZTS9TensorMap")
!8 = !{!9}
!9 = !DIDerivedType(tag: DW_TAG_member, name: "opaque", scope: !7, file: !3, line: 5, baseType: !10, size: 1024)
!10 = !DICompositeType(tag: DW_TAG_array_type, baseType: !11, size: 1024, elements: !14)
!11 = !DIDerivedType(tag: DW_TAG_typedef, name: "u64", file: !12, line: 16, baseType: !13)
!12 = !DIFile(filename: "src/prelude.h", directory: ".")
!13 = !DIBasicType(name: "unsigned long long", size: 64, encoding: DW_ATE_unsigned)
!14 = !{!15}
!15 = !DISubrange(count: 16)
!16 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !17, size: 64)
!17 = !DIBasicType(name: "float", size: 32, encoding: DW_ATE_float)
!18 = distinct !DICompileUnit(language: DW_LANG_C_plus_plus_14, file: !3, producer: "Debian clang version 22.1.8 (1~deb12u1)", isOptimized: false, runtimeVersion: 0, emissionKind: FullDebug, retainedTypes: !19, globals: !26, splitDebugInlining: false, nameTableKind: None)
!19 = !{!20, !22, !11, !24}
!20 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !21, size: 64)
!21 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!22 = !DIDerivedType(tag: DW_TAG_typedef, name: "u32", file: !12, line: 15, baseType: !23)
!23 = !DIBasicType(name: "unsigned int", size: 32, encoding: DW_ATE_unsigned)
!24 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !25, size: 64, dwarfAddressSpace: 8)
!25 = !DIDerivedType(tag: DW_TAG_const_type, baseType: null)
!26 = !{!0, !27, !29, !41}
!27 = !DIGlobalVariableExpression(var: !28, expr: !DIExpression(DW_OP_constu, 8, DW_OP_swap, DW_OP_xderef))
!28 = distinct !DIGlobalVariable(name: "filled", scope: !2, file: !3, line: 25, type: !11, isLocal: true, isDefinition: true)
!29 = !DIGlobalVariableExpression(var: !30, expr: !DIExpression(DW_OP_constu, 8, DW_OP_swap, DW_OP_xderef))
!30 = distinct !DIGlobalVariable(name: "staged", scope: !31, file: !3, line: 40, type: !37, isLocal: true, isDefinition: true, align: 128)
!31 = distinct !DISubprogram(name: "multiply_tile", scope: !3, file: !3, line: 39, type: !32, scopeLine: 39, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition, unit: !18, retainedNodes: !36)
!32 = !DISubroutineType(types: !33)
!33 = !{null, !34, !34, !16}
!34 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !35, size: 64)
!35 = !DIDerivedType(tag: DW_TAG_const_type, baseType: !22)
!36 = !{}
!37 = !DICompositeType(tag: DW_TAG_array_type, baseType: !22, size: 4096, elements: !38)
!38 = !{!39, !40}
!39 = !DISubrange(count: 32)
!40 = !DISubrange(count: 4)
!41 = !DIGlobalVariableExpression(var: !42, expr: !DIExpression(DW_OP_constu, 8, DW_OP_swap, DW_OP_xderef))
!42 = distinct !DIGlobalVariable(name: "mine", scope: !43, file: !3, line: 58, type: !21, isLocal: true, isDefinition: true)
!43 = distinct !DISubprogram(name: "swap_with_neighbour", scope: !3, file: !3, line: 57, type: !44, scopeLine: 57, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition, unit: !18, retainedNodes: !36)
!44 = !DISubroutineType(types: !45)
!45 = !{null, !20}
!46 = !DICompositeType(tag: DW_TAG_array_type, baseType: !17, size: 8192, elements: !47)
!47 = !{!15, !15}
!48 = !{i32 7, !"Dwarf Version", i32 2}
!49 = !{i32 2, !"Debug Info Version", i32 3}
!50 = !{i32 1, !"wchar_size", i32 4}
!51 = !{i32 4, !"nvvm-reflect-ftz", i32 0}
!52 = !{i32 7, !"frame-pointer", i32 2}
!53 = !{!"Debian clang version 22.1.8 (1~deb12u1)"}
!54 = !DILocalVariable(name: "map", arg: 1, scope: !2, file: !3, line: 23, type: !6)
!55 = !DILocation(line: 23, column: 100, scope: !2)
!56 = !DILocalVariable(name: "out", arg: 2, scope: !2, file: !3, line: 23, type: !16)
!57 = !DILocation(line: 23, column: 112, scope: !2)
!58 = !DILocalVariable(name: "barrier", scope: !2, file: !3, line: 26, type: !22)
!59 = !DILocation(line: 26, column: 7, scope: !2)
!60 = !DILocalVariable(name: "pointer", arg: 1, scope: !61, file: !3, line: 8, type: !64)
!61 = distinct !DISubprogram(name: "shared_address", linkageName: "_ZL14shared_addressPKv", scope: !3, file: !3, line: 8, type: !62, scopeLine: 8, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition, unit: !18, retainedNodes: !36)
!62 = !DISubroutineType(types: !63)
!63 = !{!22, !64}
!64 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !25, size: 64)
!65 = !DILocation(line: 8, column: 39, scope: !61, inlinedAt: !66)
!66 = distinct !DILocation(line: 26, column: 17, scope: !2)
!67 = !DILocation(line: 9, column: 66, scope: !61, inlinedAt: !66)
!68 = !DILocation(line: 9, column: 14, scope: !61, inlinedAt: !66)
!69 = !DILocation(line: 20, column: 30, scope: !70, inlinedAt: !73)
!70 = distinct !DISubprogram(name: "thread", linkageName: "_ZL6threadv", scope: !12, file: !12, line: 20, type: !71, scopeLine: 20, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition, unit: !18)
!71 = !DISubroutineType(types: !72)
!72 = !{!22}
!73 = distinct !DILocation(line: 27, column: 7, scope: !74)
!74 = distinct !DILexicalBlock(scope: !2, file: !3, line: 27, column: 7)
!75 = !DILocation(line: 27, column: 16, scope: !74)
!76 = !DILocation(line: 28, column: 66, scope: !77)
!77 = distinct !DILexicalBlock(scope: !74, file: !3, line: 27, column: 22)
!78 = !DILocation(line: 28, column: 5, scope: !77)
!79 = !{i64 925}
!80 = !DILocation(line: 29, column: 5, scope: !77)
!81 = !{i64 1020}
!82 = !DILocation(line: 30, column: 81, scope: !77)
!83 = !DILocation(line: 30, column: 5, scope: !77)
!84 = !{i64 1085}
!85 = !DILocation(line: 8, column: 39, scope: !61, inlinedAt: !86)
!86 = distinct !DILocation(line: 32, column: 24, scope: !77)
!87 = !DILocation(line: 9, column: 66, scope: !61, inlinedAt: !86)
!88 = !DILocation(line: 9, column: 14, scope: !61, inlinedAt: !86)
!89 = !DILocation(line: 21, column: 29, scope: !90, inlinedAt: !91)
!90 = distinct !DISubprogram(name: "block", linkageName: "_ZL5blockv", scope: !12, file: !12, line: 21, type: !71, scopeLine: 21, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition, unit: !18)
!91 = distinct !DILocation(line: 32, column: 62, scope: !77)
!92 = !DILocation(line: 32, column: 70, scope: !77)
!93 = !DILocation(line: 32, column: 89, scope: !77)
!94 = !DILocation(line: 31, column: 5, scope: !77)
!95 = !{i64 1205}
!96 = !DILocation(line: 33, column: 3, scope: !77)
!97 = !DILocation(line: 34, column: 3, scope: !2)
!98 = !DILocation(line: 35, column: 8, scope: !2)
!99 = !DILocalVariable(name: "barrier", arg: 1, scope: !100, file: !3, line: 12, type: !22)
!100 = distinct !DISubprogram(name: "wait", linkageName: "_ZL4waitjj", scope: !3, file: !3, line: 12, type: !101, scopeLine: 12, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition, unit: !18, retainedNodes: !36)
!101 = !DISubroutineType(types: !102)
!102 = !{null, !22, !22}
!103 = !DILocation(line: 12, column: 22, scope: !100, inlinedAt: !104)
!104 = distinct !DILocation(line: 35, column: 3, scope: !2)
!105 = !DILocalVariable(name: "phase", arg: 2, scope: !100, file: !3, line: 12, type: !22)
!106 = !DILocation(line: 12, column: 35, scope: !100, inlinedAt: !104)
!107 = !DILocation(line: 20, column: 26, scope: !100, inlinedAt: !104)
!108 = !DILocation(line: 20, column: 40, scope: !100, inlinedAt: !104)
!109 = !DILocation(line: 13, column: 3, scope: !100, inlinedAt: !104)
!110 = !{i64 350, i64 372, i64 409, i64 435, i64 512, i64 551, i64 581, i64 609}
!111 = !DILocation(line: 20, column: 30, scope: !70, inlinedAt: !112)
!112 = distinct !DILocation(line: 36, column: 31, scope: !2)
!113 = !DILocation(line: 36, column: 40, scope: !2)
!114 = !DILocation(line: 36, column: 26, scope: !2)
!115 = !DILocation(line: 20, column: 30, scope: !70, inlinedAt: !116)
!116 = distinct !DILocation(line: 36, column: 46, scope: !2)
!117 = !DILocation(line: 36, column: 55, scope: !2)
!118 = !DILocation(line: 36, column: 3, scope: !2)
!119 = !DILocation(line: 21, column: 29, scope: !90, inlinedAt: !120)
!120 = distinct !DILocation(line: 23, column: 37, scope: !121, inlinedAt: !122)
!121 = distinct !DISubprogram(name: "global_thread", linkageName: "_ZL13global_threadv", scope: !12, file: !12, line: 23, type: !71, scopeLine: 23, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition, unit: !18)
!122 = distinct !DILocation(line: 36, column: 7, scope: !2)
!123 = !DILocation(line: 22, column: 34, scope: !124, inlinedAt: !125)
!124 = distinct !DISubprogram(name: "block_size", linkageName: "_ZL10block_sizev", scope: !12, file: !12, line: 22, type: !71, scopeLine: 22, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition, unit: !18)
!125 = distinct !DILocation(line: 23, column: 47, scope: !121, inlinedAt: !122)
!126 = !DILocation(line: 23, column: 45, scope: !121, inlinedAt: !122)
!127 = !DILocation(line: 20, column: 30, scope: !70, inlinedAt: !128)
!128 = distinct !DILocation(line: 23, column: 62, scope: !121, inlinedAt: !122)
!129 = !DILocation(line: 23, column: 60, scope: !121, inlinedAt: !122)
!130 = !DILocation(line: 36, column: 24, scope: !2)
!131 = !DILocation(line: 37, column: 1, scope: !2)
!132 = !DILocalVariable(name: "a", arg: 1, scope: !31, file: !3, line: 39, type: !34)
!133 = !DILocation(line: 39, column: 75, scope: !31)
!134 = !DILocalVariable(name: "b", arg: 2, scope: !31, file: !3, line: 39, type: !34)
!135 = !DILocation(line: 39, column: 89, scope: !31)
!136 = !DILocalVariable(name: "c", arg: 3, scope: !31, file: !3, line: 39, type: !16)
!137 = !DILocation(line: 39, column: 99, scope: !31)
!138 = !DILocalVariable(name: "lane", scope: !31, file: !3, line: 41, type: !22)
!139 = !DILocation(line: 41, column: 7, scope: !31)
!140 = !DILocalVariable(name: "row", scope: !31, file: !3, line: 41, type: !22)
!141 = !DILocation(line: 41, column: 13, scope: !31)
!142 = !DILocation(line: 20, column: 30, scope: !70, inlinedAt: !143)
!143 = distinct !DILocation(line: 41, column: 41, scope: !31)
!144 = !DILocation(line: 41, column: 34, scope: !31)
!145 = !DILocation(line: 8, column: 39, scope: !61, inlinedAt: !146)
!146 = distinct !DILocation(line: 41, column: 19, scope: !31)
!147 = !DILocation(line: 9, column: 66, scope: !61, inlinedAt: !146)
!148 = !DILocation(line: 9, column: 14, scope: !61, inlinedAt: !146)
!149 = !DILocation(line: 42, column: 3, scope: !31)
!150 = !{i64 1733}
!151 = !DILocation(line: 43, column: 66, scope: !31)
!152 = !DILocation(line: 43, column: 76, scope: !31)
!153 = !DILocation(line: 43, column: 84, scope: !31)
!154 = !DILocation(line: 43, column: 82, scope: !31)
!155 = !DILocation(line: 43, column: 78, scope: !31)
!156 = !DILocation(line: 43, column: 3, scope: !31)
!157 = !{i64 1787}
!158 = !DILocation(line: 44, column: 3, scope: !31)
!159 = !DILocation(line: 45, column: 3, scope: !31)
!160 = !DILocation(line: 46, column: 3, scope: !31)
!161 = !DILocalVariable(name: "f", scope: !31, file: !3, line: 47, type: !162)
!162 = !DICompositeType(tag: DW_TAG_array_type, baseType: !22, size: 128, elements: !163)
!163 = !{!40}
!164 = !DILocation(line: 47, column: 7, scope: !31)
!165 = !DILocation(line: 49, column: 23, scope: !31)
!166 = !DILocation(line: 49, column: 35, scope: !31)
!167 = !DILocation(line: 49, column: 47, scope: !31)
!168 = !DILocation(line: 49, column: 59, scope: !31)
!169 = !DILocation(line: 49, column: 71, scope: !31)
!170 = !DILocation(line: 48, column: 3, scope: !31)
!171 = !{i64 1987}
!172 = !DILocalVariable(name: "d", scope: !31, file: !3, line: 50, type: !173)
!173 = !DICompositeType(tag: DW_TAG_array_type, baseType: !17, size: 128, elements: !163)
!174 = !DILocation(line: 50, column: 9, scope: !31)
!175 = !DILocation(line: 52, column: 23, scope: !31)
!176 = !DILocation(line: 51, column: 3, scope: !31)
!177 = !DILocation(line: 52, column: 35, scope: !31)
!178 = !DILocation(line: 52, column: 47, scope: !31)
!179 = !DILocation(line: 52, column: 59, scope: !31)
!180 = !DILocation(line: 53, column: 22, scope: !31)
!181 = !DILocation(line: 53, column: 33, scope: !31)
!182 = !DILocation(line: 53, column: 44, scope: !31)
!183 = !DILocation(line: 53, column: 55, scope: !31)
!184 = !DILocation(line: 53, column: 66, scope: !31)
!185 = !DILocation(line: 53, column: 68, scope: !31)
!186 = !DILocation(line: 53, column: 80, scope: !31)
!187 = !DILocation(line: 53, column: 82, scope: !31)
!188 = !DILocation(line: 53, column: 87, scope: !31)
!189 = !{i64 2176}
!190 = !DILocalVariable(name: "i", scope: !191, file: !3, line: 54, type: !22)
!191 = distinct !DILexicalBlock(scope: !31, file: !3, line: 54, column: 3)
!192 = !DILocation(line: 54, column: 12, scope: !191)
!193 = !DILocation(line: 54, column: 8, scope: !191)
!194 = !DILocation(line: 54, column: 19, scope: !195)
!195 = distinct !DILexicalBlock(scope: !191, file: !3, line: 54, column: 3)
!196 = !DILocation(line: 54, column: 21, scope: !195)
!197 = !DILocation(line: 54, column: 3, scope: !191)
!198 = !DILocation(line: 54, column: 51, scope: !195)
!199 = !DILocation(line: 54, column: 49, scope: !195)
!200 = !DILocation(line: 54, column: 31, scope: !195)
!201 = !DILocation(line: 54, column: 37, scope: !195)
!202 = !DILocation(line: 54, column: 35, scope: !195)
!203 = !DILocation(line: 54, column: 44, scope: !195)
!204 = !DILocation(line: 54, column: 42, scope: !195)
!205 = !DILocation(line: 54, column: 47, scope: !195)
!206 = !DILocation(line: 54, column: 26, scope: !195)
!207 = !DILocation(line: 54, column: 3, scope: !195)
!208 = distinct !{!208, !197, !209, !210}
!209 = !DILocation(line: 54, column: 52, scope: !191)
!210 = !{!"llvm.loop.mustprogress"}
!211 = !DILocation(line: 55, column: 1, scope: !31)
!212 = !DILocalVariable(name: "values", arg: 1, scope: !43, file: !3, line: 57, type: !20)
!213 = !DILocation(line: 57, column: 79, scope: !43)
!214 = !DILocation(line: 20, column: 30, scope: !70, inlinedAt: !215)
!215 = distinct !DILocation(line: 59, column: 7, scope: !216)
!216 = distinct !DILexicalBlock(scope: !43, file: !3, line: 59, column: 7)
!217 = !DILocation(line: 59, column: 16, scope: !216)
!218 = !DILocation(line: 59, column: 29, scope: !216)
!219 = !DILocation(line: 21, column: 29, scope: !90, inlinedAt: !220)
!220 = distinct !DILocation(line: 59, column: 36, scope: !216)
!221 = !DILocation(line: 59, column: 27, scope: !216)
!222 = !DILocation(line: 59, column: 22, scope: !216)
!223 = !DILocation(line: 60, column: 3, scope: !43)
!224 = !DILocation(line: 61, column: 3, scope: !43)
!225 = !DILocalVariable(name: "theirs", scope: !43, file: !3, line: 62, type: !21)
!226 = !DILocation(line: 62, column: 7, scope: !43)
!227 = !DILocation(line: 62, column: 43, scope: !43)
!228 = !DILocation(line: 62, column: 82, scope: !43)
!229 = !DILocation(line: 62, column: 24, scope: !43)
!230 = !DILocation(line: 62, column: 16, scope: !43)
!231 = !DILocation(line: 63, column: 3, scope: !43)
!232 = !DILocation(line: 64, column: 3, scope: !43)
!233 = !DILocation(line: 20, column: 30, scope: !70, inlinedAt: !234)
!234 = distinct !DILocation(line: 65, column: 7, scope: !235)
!235 = distinct !DILexicalBlock(scope: !43, file: !3, line: 65, column: 7)
!236 = !DILocation(line: 65, column: 16, scope: !235)
!237 = !DILocation(line: 65, column: 40, scope: !235)
!238 = !DILocation(line: 65, column: 22, scope: !235)
!239 = !DILocation(line: 21, column: 29, scope: !90, inlinedAt: !240)
!240 = distinct !DILocation(line: 65, column: 29, scope: !235)
!241 = !DILocation(line: 65, column: 38, scope: !235)
!242 = !DILocation(line: 66, column: 1, scope: !43)
