; Inline asm that tells the optimizer too little. It gets a warning only where the module gives LLVM
; the chance to go wrong. A line that starts with `; LLVM` says what that release makes of the case.

;;; 19 sm_80 fixed
; LLVM 19 puts `bar.sync` before `ld.shared`
define ptx_kernel void @k(ptr addrspace(3) %s, ptr addrspace(1) %out, i1 %c) {
  %v = load i32, ptr addrspace(3) %s
  call void asm sideeffect "bar.sync 0;", ""() convergent ; warning[asm-effects] move loads
  br i1 %c, label %use, label %done
use:
  store i32 %v, ptr addrspace(1) %out
  br label %done
done:
  ret void
}
;;; 19 sm_80
; A barrier that LLVM knows stands between the load and the asm.
; LLVM 19 puts `ld.shared` before `fence`
declare void @llvm.nvvm.barrier0()
define ptx_kernel void @k(ptr addrspace(3) %s, ptr addrspace(1) %out, i1 %c) {
  %v = load i32, ptr addrspace(3) %s
  call void @llvm.nvvm.barrier0()
  call void asm sideeffect "fence.acq_rel.gpu;", ""()
  br i1 %c, label %use, label %done
use:
  store i32 %v, ptr addrspace(1) %out
  br label %done
done:
  ret void
}
;;; 19 sm_80
; Nothing lifts a load above a wait that has `sideeffect`, even out of a loop.
; LLVM 19 puts `cp.async.wait_all` before `ld.shared`
define ptx_kernel void @k(ptr addrspace(3) %s) {
entry:
  br label %loop
loop:
  call void asm sideeffect "cp.async.wait_all;", ""()
  %v = load i32, ptr addrspace(3) %s
  %again = icmp eq i32 %v, 0
  br i1 %again, label %loop, label %done
done:
  ret void
}
;;; 22 sm_80 fixed
; The load reaches the asm round the loop.
define ptx_kernel void @k(ptr addrspace(3) %s) {
entry:
  br label %loop
loop:
  call void asm sideeffect "fence.acq_rel.gpu;", ""() ; warning[asm-effects] move loads
  %v = load i32, ptr addrspace(3) %s
  %again = icmp eq i32 %v, 0
  br i1 %again, label %loop, label %done
done:
  ret void
}
;;; 22 sm_80 fixed
; LLVM 22 makes 0 of `ld.shared`
define ptx_kernel void @k(ptr addrspace(3) %s, ptr addrspace(1) %out) {
  store i32 1, ptr addrspace(3) %s
  call void asm sideeffect "bar.sync 0;", "~{memory}"() convergent memory(inaccessiblemem: readwrite) ; warning[asm-effects] move loads
  %v = load i32, ptr addrspace(3) %s
  store i32 %v, ptr addrspace(1) %out
  ret void
}
;;; 23 sm_80 fixed
; LLVM 23 makes 2 of `shfl.sync`
declare i32 @llvm.nvvm.read.ptx.sreg.tid.x()
define ptx_kernel void @k(ptr addrspace(1) %flag, ptr addrspace(1) %out) {
entry:
  %t = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %few = icmp ult i32 %t, 8
  br i1 %few, label %first, label %meet
first:
  store i32 1, ptr addrspace(1) %flag
  br label %meet
meet:
  %r = call i32 asm sideeffect "shfl.sync.bfly.b32 $0, $1, 1, 31, -1;", "=r,r"(i32 %t) ; warning[asm-effects] only some threads
  br i1 %few, label %second, label %done
second:
  store i32 %r, ptr addrspace(1) %out
  br label %done
done:
  ret void
}
;;; 23 sm_80
; A convergent call in the block keeps it whole.
; LLVM 23 makes 1 of `shfl.sync`
declare i32 @llvm.nvvm.read.ptx.sreg.tid.x()
declare void @llvm.nvvm.bar.warp.sync(i32)
define ptx_kernel void @k(ptr addrspace(1) %flag, ptr addrspace(1) %out) {
entry:
  %t = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %few = icmp ult i32 %t, 8
  br i1 %few, label %first, label %meet
first:
  store i32 1, ptr addrspace(1) %flag
  br label %meet
meet:
  call void @llvm.nvvm.bar.warp.sync(i32 -1)
  %r = call i32 asm sideeffect "shfl.sync.bfly.b32 $0, $1, 1, 31, -1;", "=r,r"(i32 %t)
  br i1 %few, label %second, label %done
second:
  store i32 %r, ptr addrspace(1) %out
  br label %done
done:
  ret void
}
;;; 23 sm_80
; All threads of a block take the same branch, so a copy in it does no harm.
declare i32 @llvm.nvvm.read.ptx.sreg.ctaid.x()
define ptx_kernel void @k(ptr addrspace(1) %flag, ptr addrspace(1) %out, i32 %n) {
entry:
  %b = call i32 @llvm.nvvm.read.ptx.sreg.ctaid.x()
  %few = icmp ult i32 %b, %n
  br i1 %few, label %first, label %meet
first:
  store i32 1, ptr addrspace(1) %flag
  br label %meet
meet:
  %r = call i32 asm "shfl.sync.bfly.b32 $0, $1, 1, 31, -1;", "=r,r"(i32 %b)
  store i32 %r, ptr addrspace(1) %out
  ret void
}
;;; 19 sm_80 fixed
; LLVM 19 puts `bra` before `shfl.sync`
declare i32 @llvm.nvvm.read.ptx.sreg.tid.x()
define ptx_kernel void @k(ptr addrspace(1) %out) {
  %t = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %few = icmp ult i32 %t, 8
  %r = call i32 asm "shfl.sync.bfly.b32 $0, $1, 1, 31, -1;", "=r,r"(i32 %t) ; warning[asm-effects] only some threads
  br i1 %few, label %use, label %done
use:
  store i32 %r, ptr addrspace(1) %out
  br label %done
done:
  ret void
}
;;; 19 sm_80
; With `sideeffect` it stays where it is.
; LLVM 19 puts `shfl.sync` before `bra`
declare i32 @llvm.nvvm.read.ptx.sreg.tid.x()
define ptx_kernel void @k(ptr addrspace(1) %out) {
  %t = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %few = icmp ult i32 %t, 8
  %r = call i32 asm sideeffect "shfl.sync.bfly.b32 $0, $1, 1, 31, -1;", "=r,r"(i32 %t)
  br i1 %few, label %use, label %done
use:
  store i32 %r, ptr addrspace(1) %out
  br label %done
done:
  ret void
}
;;; 22 sm_80 fixed
; LLVM 22 makes 0 of `atom.global`
define ptx_kernel void @k(ptr addrspace(1) %count) {
  %old = call i32 asm "atom.global.add.u32 $0, [$1], 1;", "=r,l"(ptr addrspace(1) %count) ; warning[asm-effects] delete
  ret void
}
