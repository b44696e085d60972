;;; 19 sm_80 fixed ; note[fragment]
call void @llvm.nvvm.barrier.cta.sync.aligned.all(i32 0) ; error[too-new]
;;; 22 sm_75 ; note[fragment]
%5 = call i32 @llvm.nvvm.redux.sync.add(i32 %3, i32 -1), !dbg !12 ; error[sm-too-old]
;;; 22 sm_80 ; note[fragment]
define void @f(ptr %p) #3 {
  %t = call i32 @llvm.nvvm.read.ptx.sreg.tid.x(), !range !7
  store i32 %t, ptr addrspace(3) @tile
  ret void
}
;;; 20 sm_90 fixed ; note[fragment]
@@ -10,4 +10,5 @@ define void @k() {
   %x = phi i32 [ 0, %entry ], [ %next, %loop ]
-  call void @llvm.nvvm.barrier0()
+  call void @llvm.nvvm.barrier.cta.sync.aligned.all(i32 0) ; error[too-new]
+  %next = add i32 %x, 1
   br i1 %more, label %loop, label %done
;;; 22 sm_80 ; note[fragment]
> %v = load float, ptr addrspace(1) %p, align 4, !tbaa !3
> %r = call float @llvm.nvvm.lg2.approx.f(float %v) #2
