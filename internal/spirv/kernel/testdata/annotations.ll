declare void @llvm.var.annotation.p0.p0(ptr, ptr, ptr, i32, ptr)
declare ptr addrspace(1) @llvm.ptr.annotation.p1.p0(ptr addrspace(1), ptr, ptr, i32, ptr)
declare ptr addrspace(3) @llvm.ptr.annotation.p3.p0(ptr addrspace(3), ptr, ptr, i32, ptr)
declare i32 @llvm.annotation.i32.p0(i32, ptr, ptr, i32)

; CASE named ext=SPV_INTEL_fpga_memory_attributes
; HAS: %v = OpVariable Function*[8]i32 Function
; HAS: OpDecorate %v MemoryINTEL "MLAB"
; HAS: OpDecorate %v DoublepumpINTEL
; HAS: OpDecorate %v BankBitsINTEL 4 5
; HAS: OpDecorate %v MergeINTEL "key" "depth"
; HAS: OpDecorate %v UserSemantic "{sizeinfo:4}{numbanks:many}"
@text0 = private constant [81 x i8] c"{memory:MLAB}{sizeinfo:4}{pump:2}{bank_bits:4,5}{merge:key:depth}{numbanks:many}\00", section "llvm.metadata"
define spir_func void @f() {
  %v = alloca [8 x i32]
  call void @llvm.var.annotation.p0.p0(ptr %v, ptr @text0, ptr null, i32 0, ptr null)
  ret void
}

; CASE the-last-holds ext=SPV_INTEL_fpga_memory_attributes
; HAS: OpDecorate _ MemoryINTEL "BLOCK_RAM"
; HAS: OpDecorate _ RegisterINTEL
; NOT: OpDecorate _ MemoryINTEL "DEFAULT"
; NOT: OpDecorate _ UserSemantic _
@text0 = private constant [23 x i8] c"{5826:\22DEFAULT\22}{5825}\00", section "llvm.metadata"
@text1 = private constant [31 x i8] c"{5826:\22BLOCK_RAM\22}{register:1}\00", section "llvm.metadata"
define spir_func void @f() {
  %v = alloca [8 x i32]
  call void @llvm.var.annotation.p0.p0(ptr %v, ptr @text0, ptr null, i32 0, ptr null)
  call void @llvm.var.annotation.p0.p0(ptr %v, ptr @text1, ptr null, i32 0, ptr null)
  ret void
}

; CASE extension-off
; HAS: OpDecorate _ UserSemantic "{memory:MLAB}{5825}"
; NOT: OpExtension ...
@text0 = private constant [20 x i8] c"{memory:MLAB}{5825}\00", section "llvm.metadata"
define spir_func void @f() {
  %v = alloca [8 x i32]
  call void @llvm.var.annotation.p0.p0(ptr %v, ptr @text0, ptr null, i32 0, ptr null)
  ret void
}

; CASE not-understood ext=SPV_INTEL_fpga_memory_attributes
; HAS: OpDecorate _ UserSemantic "{11:0}{5827}{5827:1,2}{99999}"
; HAS: OpDecorate _ UserSemantic "{5825}tail"
; NOT: OpExtension ...
@text0 = private constant [30 x i8] c"{11:0}{5827}{5827:1,2}{99999}\00", section "llvm.metadata"
@text1 = private constant [11 x i8] c"{5825}tail\00", section "llvm.metadata"
define spir_func void @f() {
  %v = alloca [8 x i32]
  call void @llvm.var.annotation.p0.p0(ptr %v, ptr @text0, ptr null, i32 0, ptr null)
  call void @llvm.var.annotation.p0.p0(ptr %v, ptr @text1, ptr null, i32 0, ptr null)
  ret void
}

; CASE arguments
; HAS: OpDecorate _ UserSemantic "limits: -3, 1"
@text = private constant [7 x i8] c"limits\00", section "llvm.metadata"
@args = private constant { i32, i1 } { i32 -3, i1 true }, section "llvm.metadata"
define spir_func void @f() {
  %v = alloca i32
  call void @llvm.var.annotation.p0.p0(ptr %v, ptr @text, ptr null, i32 0, ptr @args)
  ret void
}

; CASE global ext=SPV_ALTERA_fpga_memory_attributes
; HAS: %table = OpVariable _ CrossWorkgroup _
; HAS: OpDecorate %table NumbanksALTERA 2
@table = addrspace(1) global i32 1
@text = private constant [13 x i8] c"{numbanks:2}\00", section "llvm.metadata"
@llvm.global.annotations = appending global [1 x { ptr addrspace(1), ptr, ptr, i32 }]
  [{ ptr addrspace(1), ptr, ptr, i32 } { ptr addrspace(1) @table, ptr @text, ptr null, i32 0 }], section "llvm.metadata"

; CASE first-member ext=SPV_INTEL_fpga_memory_attributes
; CHECK: %member = OpAccessChain CrossWorkgroup*i32 _ i32:0
; CHECK: %q = OpPtrAccessChain CrossWorkgroup*i32 %member i32:0
; HAS: OpDecorate %q BankwidthINTEL 8
@text = private constant [14 x i8] c"{bankwidth:8}\00", section "llvm.metadata"
define spir_func void @f(ptr addrspace(1) %s) {
  %p = getelementptr { i32, float }, ptr addrspace(1) %s, i32 0, i32 0
  %q = call ptr addrspace(1) @llvm.ptr.annotation.p1.p0(ptr addrspace(1) %p, ptr @text, ptr null, i32 0, ptr null)
  store i32 0, ptr addrspace(1) %q
  ret void
}

; CASE load-store-unit ext=SPV_INTEL_fpga_memory_accesses
; HAS: OpLoad i32 %q ...
; HAS: OpDecorate %q BurstCoalesceINTEL
; HAS: OpDecorate %q CacheSizeINTEL 127
; HAS: OpDecorate %q PrefetchINTEL 0
; NOT: OpDecorate %q DontStaticallyCoalesceINTEL
@text = private constant [28 x i8] c"{params:11}{cache-size:127}\00", section "llvm.metadata"
define spir_func i32 @f(ptr addrspace(1) %p) {
  %q = call ptr addrspace(1) @llvm.ptr.annotation.p1.p0(ptr addrspace(1) %p, ptr @text, ptr null, i32 0, ptr null)
  %x = load i32, ptr addrspace(1) %q
  ret i32 %x
}

; CASE latency ext=SPV_INTEL_fpga_latency_control
; HAS: OpLoad i32 %q ...
; HAS: OpDecorate %q LatencyControlLabelINTEL 1
; HAS: OpDecorate %q LatencyControlConstraintINTEL 0 1 4294967291
@text = private constant [26 x i8] c"{6172:\221\22}{6173:\220,1,-5\22}\00", section "llvm.metadata"
define spir_func i32 @f(ptr addrspace(1) %p) {
  %q = call ptr addrspace(1) @llvm.ptr.annotation.p1.p0(ptr addrspace(1) %p, ptr @text, ptr null, i32 0, ptr null)
  %x = load i32, ptr addrspace(1) %q
  ret i32 %x
}

; CASE chained-caches ext=SPV_INTEL_cache_controls excuse=multiple
; HAS: OpLoad i32 %r ...
; HAS: OpDecorate %r CacheControlLoadINTEL 0 CachedINTEL
; HAS: OpDecorate %r CacheControlLoadINTEL 1 StreamingINTEL
@first = private constant [13 x i8] c"{6442:\220,1\22}\00", section "llvm.metadata"
@second = private constant [13 x i8] c"{6442:\221,2\22}\00", section "llvm.metadata"
define spir_func i32 @f(ptr addrspace(1) %p) {
  %q = call ptr addrspace(1) @llvm.ptr.annotation.p1.p0(ptr addrspace(1) %p, ptr @first, ptr null, i32 0, ptr null)
  %r = call ptr addrspace(1) @llvm.ptr.annotation.p1.p0(ptr addrspace(1) %q, ptr @second, ptr null, i32 0, ptr null)
  %x = load i32, ptr addrspace(1) %r
  ret i32 %x
}

; CASE untyped-caches ext=SPV_INTEL_cache_controls,SPV_KHR_untyped_pointers
; HAS: %q = OpUntypedPtrAccessChainKHR _ i8 _ i32:0
; HAS: OpDecorate %q CacheControlLoadINTEL 0 CachedINTEL
@text = private constant [13 x i8] c"{6442:\220,1\22}\00", section "llvm.metadata"
define spir_func i32 @f(ptr addrspace(1) %p) {
  %q = call ptr addrspace(1) @llvm.ptr.annotation.p1.p0(ptr addrspace(1) %p, ptr @text, ptr null, i32 0, ptr null)
  %x = load i32, ptr addrspace(1) %q
  ret i32 %x
}

; CASE local-memory-has-no-cache ext=SPV_INTEL_cache_controls
; NOT: OpExtension ...
@text = private constant [13 x i8] c"{6442:\220,1\22}\00", section "llvm.metadata"
define spir_func i32 @f(ptr addrspace(3) %p) {
  %q = call ptr addrspace(3) @llvm.ptr.annotation.p3.p0(ptr addrspace(3) %p, ptr @text, ptr null, i32 0, ptr null)
  %x = load i32, ptr addrspace(3) %q
  ret i32 %x
}

; CASE register ext=SPV_INTEL_fpga_reg
; CHECK: %y = OpFPGARegINTEL i32 _
; CHECK: %q = OpFPGARegINTEL CrossWorkgroup*i32 _
; CHECK: OpStore %q %y ...
@text = private constant [25 x i8] c"__builtin_intel_fpga_reg\00", section "llvm.metadata"
define spir_func i32 @f(i32 %x, ptr addrspace(1) %p) {
  %y = call i32 @llvm.annotation.i32.p0(i32 %x, ptr @text, ptr null, i32 0)
  %q = call ptr addrspace(1) @llvm.ptr.annotation.p1.p0(ptr addrspace(1) %p, ptr @text, ptr null, i32 0, ptr null)
  store i32 %y, ptr addrspace(1) %q
  ret i32 %y
}

; CASE register-without
; CHECK: %x = OpFunctionParameter i32
; CHECK: OpReturnValue %x
; NOT: OpDecorate _ UserSemantic _
@text = private constant [25 x i8] c"__builtin_intel_fpga_reg\00", section "llvm.metadata"
define spir_func i32 @f(i32 %x, ptr addrspace(1) %p) {
  %y = call i32 @llvm.annotation.i32.p0(i32 %x, ptr @text, ptr null, i32 0)
  %q = call ptr addrspace(1) @llvm.ptr.annotation.p1.p0(ptr addrspace(1) %p, ptr @text, ptr null, i32 0, ptr null)
  store i32 %y, ptr addrspace(1) %q
  ret i32 %y
}
