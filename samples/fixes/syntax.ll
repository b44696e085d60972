;;; same to 15-23
define ptx_kernel void @k(ptr %in, ptr %out) {
  %v = load i32, «⟦ptr*⇒ptr⟧ ¦ptr⟦ ⇒ ⟧»%in
  store i32 %v, ptr %out
  ret void
}
;;; same to 15-23 kept
define void @f(ptr addrspace(1)* %p) {
  ret void
}
;;; same to 15-23
⟦⇒target triple = "nvptx64-nvidia-cuda"⟧
define ptx_kernel void @k(ptr %in, ptr %out) {
  store i32 7, ptr %out
  ret void
}
⟦target triple = "nvptx64-nvidia-cuda"⇒⟧
;;; same to 15-23
define ptx_kernel void @k(ptr %in, ptr %out) {
  %v = call i32 @llvm.nvvm.read.ptx.sreg.ntid.x()⟦, !dbg !7⇒⟧
  store i32 %v, ptr %out
  ret void
}
⟦⇒declare i32 @llvm.nvvm.read.ptx.sreg.ntid.x()⟧
;;; 20-23 to 15-19
define ptx_kernel void @k(ptr %in, ptr %out) {
  %v = load«/* a */¦ /* a */¦/* a */ ¦ /* a
  b */ »i32, ptr %in
  store i32 %v, ptr %out /* c */
  ret void
}
;;; 17-23 to 15
define ptx_kernel void @k(i32* %in, i32* %out) {
  %v = load i32, ptr %in
  store i32 %v, ptr %out
  ret void
}
;;; 18-23 to 15-17
define ptx_kernel void @k(ptr %0, ptr %«p§1¦3») {
  %5 = load i32, ptr %0
  br label %8
8:
  %9 = phi i32 [ %5, %«p§2¦4» ]
  %12 = mul i32 %9, %5
  store i32 %12, ptr %«p§1¦3»
  ret void
}
;;; 18-23 to 15-17 kept
; The 1 of a type is not that of a value.
%0 = type { i64 }
%1 = type { i32 }
define void @f(ptr %p, ptr %out) {
entry:
  %1 = getelementptr %1, ptr %p, i32 1
  store ptr %1, ptr %out
  ret void
}
;;; 23 to 15-17
define «range(i32 0, 256)¦range(i32 0, 256) noext» i32 @low(ptr «captures(none)¦captures(address)¦dead_on_return¦dead_on_return(4) dead_on_unwind» %p) #0 {
  %v = load i32, ptr %p
  %low = and i32 %v, 255
  ret i32 %low
}
define ptx_kernel void @k(ptr captures(none) %in, ptr «writable¦initializes((0, 4))» %out) «flatten¦nooutline¦optdebug¦prefalign(16)¦sanitize_type» {
  %v = call i32 @low(ptr %in)
  store i32 %v, ptr %out
  ret void
}
attributes #0 = { «nocreateundeforpoison¦nodivergencesource¦nocreateundeforpoison nodivergencesource¦memory(read, errnomem: none)» }
;;; 21-23 to 15-19
define ptx_kernel void @k(ptr captures(none) %in, ptr «captures(none) ¦»%out) {
  %v = load i32, ptr %in
  store i32 %v, ptr %out
  ret void
}
;;; 21-23 to 15
define void @copy(ptr %in, ptr %out) memory(«argmem: readwrite¦read, argmem: readwrite¦argmem: readwrite, inaccessiblemem: read¦argmem: readwrite, errnomem: write») {
  %v = load i32, ptr %in
  store i32 %v, ptr %out
  ret void
}
define i32 @first(ptr %in) memory(«read¦argmem: read¦read, inaccessiblemem: none») {
  %v = load i32, ptr %in
  ret i32 %v
}
define ptx_kernel void @k(ptr %in, ptr %out) {
  call void @copy(ptr %in, ptr %out)
  %v = call i32 @first(ptr %out)
  store i32 %v, ptr %in
  ret void
}
;;; 23 to 15-22 kept
; It forbids something, and promises nothing.
define void @f() noipa {
  ret void
}
;;; 20-23 to 15-17
define ptx_kernel void @k(ptr %in, ptr %out) {
  %a = load i8, ptr %in
  %b = zext i8 %a to i32
  %c = or disjoint i32 %b, 256
  %d = zext nneg i32 %c to i64
  %e = trunc «nuw¦nsw¦nuw nsw» i64 %d to i16
  %is = icmp samesign ult i16 %e, 300
  %v = select i1 %is, i16 %e, i16 7
  %at = getelementptr «nuw¦inbounds nuw¦nusw» i8, ptr %out, i64 2
  store i16 %v, ptr %at
  ret void
}
;;; 23 to 15-22
; The first rounds up, though the double that is nearest to it is a tie.
define ptx_kernel void @k(ptr %in, ptr %out) {
  %a = load float, ptr %in
  %b = fadd float %a, 1.00000005960464477539062500001
  %c = fmul float %b, «0.1¦1.0e-40¦f0x3DCCCCCD¦0x1.8p3¦-0x1.0p-149¦+inf¦-inf»
  store float %c, ptr %out
  %h = load half, ptr %in
  %i = fmul half %h, «0.1¦1.0e-7¦f0x3C01¦0x1.8p3»
  store half %i, ptr %in
  %at = getelementptr float, ptr %out, i32 1
  store float «+qnan¦-qnan¦+nan(0x1)¦-snan(0x1)», ptr %at
  ret void
}
;;; 23 to 15-22 kept
@g = addrspace(1) global «half 1.00048828125000001¦float 1.0e50¦float 1.0e-50¦float 0x3FB999999999999A»
;;; 18-23 to 15-17
define ptx_kernel void @k(ptr %in, ptr %out) {
  %a = load <2 x «t§i32¦double»>, ptr %in
  %v = «t§add¦fadd» <2 x «t§i32¦double»> %a, splat («t§i32 3¦double 1.5»)
  store <2 x «t§i32¦double»> %v, ptr %out
  ret void
}
;;; 15-17 to 21-23
@g = addrspace(1) global [4 x i32] zeroinitializer, align 16
define ptx_kernel void @k(ptr %in, ptr %out) {
  store i64 «mul¦shl» (i64 and (i64 add (i64 ptrtoint (ptr addrspace(1) @g to i64), i64 5), i64 15), i64 3), ptr %out
  ret void
}
;;; 15-17 to 18-23 kept
define void @f(i32 %v) {
  switch i32 %v, label %done [ i32 and (i32 3, i32 1), label %done ]
done:
  ret void
}
;;; 22-23 to 15-21
define ptx_kernel void @k(ptr %in, ptr %out) {
  %v = ptrtoaddr ptr %in to i64
  store i64 %v, ptr %out
  ret void
}
;;; 22 to 15-18
define ptx_kernel void @k(ptr %in, ptr %out) !dbg !2 {
  %v = load i32, ptr %in, !dbg !4
    #dbg_value(i32 %v, !3, !DIExpression(), !4)
  %is = icmp eq i32 %v, 0
  br i1 %is, label %done, label %then, !prof !5
then:
  store i32 %v, ptr %out, !dbg !4
  br label %done
done:
  ret void
}
!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!6}
!0 = distinct !DICompileUnit(«language: DW_LANG_C¦sourceLanguageName: DW_LNAME_«C¦C_plus_plus¦D¦Julia¦Python¦Rust¦Swift»», file: !1, emissionKind: FullDebug)
!1 = !DIFile(filename: "a", directory: "")
!2 = distinct !DISubprogram(name: "k", scope: !1, file: !1, line: 1, type: !DISubroutineType(types: !{null}), unit: !0, spFlags: DISPFlagDefinition«¦, keyInstructions: true»)
!3 = !DILocalVariable(name: "v", scope: !2, file: !1, line: 1, type: !7)
!4 = !DILocation(line: 1, scope: !2)
!5 = !{!"branch_weights", !"expected", i32 1, i32 2000}
!6 = !{i32 2, !"Debug Info Version", i32 3}
!7 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
;;; same to 15-23
; The two names have one nearest that PTX allows.
@⟦"1#b"⇒a⟧ = internal addrspace(1) global i32 1
@⟦"1«%¦-»b"⇒b⟧ = internal addrspace(1) global i32 2
define ptx_kernel void @k(ptr %in, ptr %out) {
  %a = load volatile i32, ptr addrspace(1) @⟦"1#b"⇒a⟧
  store i32 %a, ptr %out
  ret void
}
;;; same to 15-23 kept
define «internal ptx_kernel¦ptx_kernel¦dso_local» void @"1b"() {
  ret void
}
;;; 15-17 to 18-22 kept
; As an instruction it would flush.
define double @f() "denormal-fp-math-f32"="preserve-sign" {
  ret double fpext (float 0x36A0000000000000 to double)
}
