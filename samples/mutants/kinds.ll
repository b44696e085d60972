; Small functions that every release lowers, each with one kind of IR.

target triple = "nvptx64-nvidia-cuda"

%pair = type { i32, float }
$folded = comdat any

@counter = dso_local addrspace(1) global i32 0, align 4
@tile = internal unnamed_addr addrspace(3) global [16 x float] undef, align 16
@table = private addrspace(4) constant [2 x %pair] [%pair { i32 1, float 2.0 }, %pair zeroinitializer], align 8
@dynamic = external addrspace(3) global [0 x i8], align 16
@link = weak addrspace(1) global ptr addrspacecast (ptr addrspace(1) @counter to ptr), align 8
@text = private unnamed_addr constant [3 x i8] c"%d\00", align 1

declare i32 @vprintf(ptr nocapture readonly, ptr) nounwind
declare i32 @llvm.nvvm.read.ptx.sreg.tid.x()
declare float @llvm.fma.f32(float, float, float)
declare i32 @llvm.ctlz.i32(i32, i1 immarg)
declare void @llvm.memcpy.p0.p0.i64(ptr, ptr, i64, i1 immarg)
declare float @llvm.nvvm.ldg.global.f.f32.p1(ptr addrspace(1), i32)

define ptx_kernel void @accesses(ptr %p, ptr addrspace(1) %g) {
  %a = load atomic i32, ptr %p syncscope("block") monotonic, align 4
  store atomic volatile i32 %a, ptr addrspace(1) %g syncscope("device") monotonic, align 4
  ret void
}

define i64 @ordered(ptr addrspace(1) %g, ptr %p) {
  %a = load atomic i64, ptr addrspace(1) %g syncscope("device") acquire, align 8
  fence syncscope("block") seq_cst
  store atomic i64 %a, ptr %p syncscope("") release, align 8
  ret i64 %a
}

define float @updates(ptr %p, ptr addrspace(3) %s, float %x) {
  %a = atomicrmw add ptr %p, i32 1 syncscope("device") monotonic, align 4
  %b = atomicrmw fadd ptr addrspace(3) %s, float %x syncscope("block") acq_rel, align 4
  ret float %b
}

define i1 @exchange(ptr %p, i32 %old) {
  %a = cmpxchg weak ptr %p, i32 %old, i32 1 syncscope("device") acq_rel monotonic, align 4
  %won = extractvalue { i32, i1 } %a, 1
  ret i1 %won
}

define i32 @stack(i32 %n, ptr %p) {
  %slots = alloca [4 x i32], align 4
  %slot = getelementptr inbounds [4 x i32], ptr %slots, i32 0, i32 %n
  store atomic i32 1, ptr %slot syncscope("block") monotonic, align 4
  %a = atomicrmw max ptr %slot, i32 %n syncscope("block") monotonic, align 4
  %b = load atomic i32, ptr %slots syncscope("device") monotonic, align 4
  ret i32 %b
}

define dso_local noundef i32 @integers(i32 noundef signext %a, i64 %b) local_unnamed_addr #0 {
  %c = add nsw i32 %a, 1
  %d = shl nuw i32 %c, 2
  %e = trunc i64 %b to i32
  %f = sdiv exact i32 %d, %e
  %g = icmp slt i32 %f, 0
  %h = select i1 %g, i32 %a, i32 %f
  %i = call i32 @llvm.ctlz.i32(i32 %h, i1 false)
  ret i32 %i
}

define linkonce_odr hidden float @folded(float %x, double %y) #0 comdat {
  %a = fptrunc double %y to float
  %b = fdiv fast float %x, %a, !fpmath !5
  %c = tail call contract float @llvm.fma.f32(float %b, float 2.0, float %x)
  %d = fneg float %c
  ret float %d
}

define <2 x i32> @vectors(<4 x i32> %v, i32 %n) {
  %a = insertelement <4 x i32> %v, i32 %n, i32 1
  %b = shufflevector <4 x i32> %a, <4 x i32> poison, <2 x i32> <i32 3, i32 0>
  %c = extractelement <2 x i32> %b, i64 0
  %d = xor <2 x i32> %b, <i32 1, i32 -1>
  ret <2 x i32> %d
}

define internal void @callee(ptr noalias sret(%pair) align 4 %out, ptr byval(%pair) align 4 %in) noinline {
  call void @llvm.memcpy.p0.p0.i64(ptr align 4 %out, ptr align 4 %in, i64 8, i1 false)
  ret void
}

define ptx_kernel void @caller(ptr nocapture writeonly %p, ptr byval(%pair) align 4 %in) {
  call void @callee(ptr sret(%pair) align 4 %p, ptr byval(%pair) align 4 %in) nounwind
  ret void
}

define i32 @indirect(ptr %f, i32 %n) {
  %a = tail call i32 %f(ptr nonnull %f, i32 %n)
  ret i32 %a
}

define ptx_kernel void @variables(ptr %p) #1 {
  %tid = call i32 @llvm.nvvm.read.ptx.sreg.tid.x(), !range !0
  %at = getelementptr inbounds [2 x %pair], ptr addrspace(4) @table, i32 0, i32 %tid, i32 1
  %a = load float, ptr addrspace(4) %at, align 4, !tbaa !1, !invariant.load !{}
  store volatile float %a, ptr addrspace(3) @tile, align 4
  store i8 1, ptr addrspace(3) @dynamic, align 1
  ret void
}

define i32 @print() {
  %values = load ptr, ptr addrspace(1) @link, align 8, !nonnull !{}, !align !{i64 4}
  %a = call i32 @vprintf(ptr @text, ptr %values)
  ret i32 %a
}

define i32 @branches(i32 %n) {
entry:
  switch i32 %n, label %loop [
    i32 0, label %done
    i32 1, label %done
  ]
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %next = add i32 %i, 1
  %more = icmp ult i32 %next, %n
  br i1 %more, label %loop, label %done, !prof !4
done:
  %last = phi i32 [ 7, %entry ], [ 7, %entry ], [ %next, %loop ]
  ret i32 %last
}

define { float, i32 } @aggregates(ptr addrspace(1) %g, i32 %n) {
  %x = call float @llvm.nvvm.ldg.global.f.f32.p1(ptr addrspace(1) %g, i32 4)
  %a = insertvalue { float, i32 } undef, float %x, 0
  %b = insertvalue { float, i32 } %a, i32 %n, 1
  ret { float, i32 } %b
}

attributes #0 = { mustprogress nofree nosync nounwind willreturn "frame-pointer"="all" }
attributes #1 = { convergent noinline nounwind optnone }

!0 = !{i32 0, i32 1024}
!1 = !{!2, !2, i64 0}
!2 = !{!"float", !3, i64 0}
!3 = !{!"root"}
!4 = !{!"branch_weights", i32 9, i32 1}
!5 = !{float 2.5}
