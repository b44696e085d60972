;;; same to 22-23 «¦in-memory»
; The second life of %a starts through another name for it.
define void @use(ptr %a, ptr %b, ptr %out) noinline {
  store i32 1, ptr %a
  store i32 2, ptr %b
  %v = load volatile i32, ptr %a
  store i32 %v, ptr %out
  ret void
}
define ptx_kernel void @k(ptr %in, ptr %out) {
  %a = alloca [4 x i32]
  %b = alloca [4 x i32]
  %local = addrspacecast ptr %a to ptr addrspace(5)
  %c = «x§getelementptr [4 x i32], ptr %a, i32 0, i32 0¦bitcast ptr %a to ptr¦addrspacecast ptr addrspace(5) %local to ptr»
  call void @llvm.lifetime.start.p0(i64 16, ptr %a)
  call void @use(ptr %a, ptr %out, ptr %out)
  call void @llvm.lifetime.end.p0(i64 16, ptr %a)
  call void @llvm.lifetime.start.p0(i64 16, ptr %c)
  call void @llvm.lifetime.start.p0(i64 16, ptr %b)
  call void @use(ptr %a, ptr %b, ptr %out)
  call void @llvm.lifetime.end.p0(i64 16, ptr %b)
  call void @llvm.lifetime.end.p0(i64 16, ptr «%a¦%c»)
  ret void
}
declare void @llvm.lifetime.start.p0(i64, ptr)
declare void @llvm.lifetime.end.p0(i64, ptr)
;;; 15-21 to 22-23
; No marker can name what %c is, so %a has to do without any.
define void @use(ptr %a, ptr %b, ptr %out) noinline {
  store i32 1, ptr %a
  store i32 2, ptr %b
  %v = load volatile i32, ptr %a
  store i32 %v, ptr %out
  ret void
}
define ptx_kernel void @k(ptr %in, ptr %out) {
  %a = alloca [4 x i32]
  %b = alloca [4 x i32]
  %other = alloca [4 x i32]
  %is = load i1, ptr %in
  %c = «select i1 %is, ptr %a, ptr %other¦getelementptr i8, ptr %a, i32 4»
  call void @llvm.lifetime.start.p0(i64 16, ptr %a)
  call void @use(ptr %a, ptr %out, ptr %out)
  call void @llvm.lifetime.end.p0(i64 16, ptr %a)
  call void @llvm.lifetime.start.p0(i64 16, ptr %c)
  call void @llvm.lifetime.start.p0(i64 16, ptr %b)
  call void @use(ptr %c, ptr %b, ptr %out)
  call void @llvm.lifetime.end.p0(i64 16, ptr %b)
  call void @llvm.lifetime.end.p0(i64 16, ptr %c)
  call void @llvm.lifetime.end.p0(i64 16, ptr «%in¦null»)
  ret void
}
declare void @llvm.lifetime.start.p0(i64, ptr)
declare void @llvm.lifetime.end.p0(i64, ptr)
;;; 22-23 to 15-21
define void @use(ptr %a, ptr %b, ptr %out) noinline {
  store i32 1, ptr %a
  store i32 2, ptr %b
  %v = load volatile i32, ptr %a
  store i32 %v, ptr %out
  ret void
}
define ptx_kernel void @k(ptr %in, ptr %out) {
  %a = alloca [4 x i32]
  %b = alloca [4 x i32]
  call void @llvm.lifetime.start.p0(ptr %a)
  call void @llvm.lifetime.start.p0(ptr %b)
  call void @use(ptr %a, ptr %b, ptr %out)
  call void @llvm.lifetime.end.p0(ptr %b)
  call void @llvm.lifetime.end.p0(ptr %a)
  ret void
}
declare void @llvm.lifetime.start.p0(ptr)
