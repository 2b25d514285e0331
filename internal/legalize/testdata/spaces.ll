@table = internal constant [2 x i32] [i32 3, i32 4]

define internal i32 @get(ptr %p) {
  %x = load i32, ptr %p
  ret i32 %x
}

; CASE constant-through-a-callee
define i32 @value() {
  %x = call i32 @get(ptr getelementptr (i32, ptr @table, i64 1))
  ret i32 %x
}
; HAS: OpFunctionParameter UniformConstant*i32
; NOT: OpVariable _ Function

; CASE constant-or-stack
define i32 @value() {
  %slot = alloca i32
  store i32 10, ptr %slot
  %x = call i32 @get(ptr @table)
  %y = call i32 @get(ptr %slot)
  %sum = add i32 %x, %y
  ret i32 %sum
}
; HAS: OpVariable Function*[2]i32 Function
; NOT: OpCapability GenericPointer

; CASE variable-or-stack
@counter = internal global i32 5
define void @bump(ptr %p) {
  %x = call i32 @get(ptr %p)
  %y = add i32 %x, 1
  store i32 %y, ptr %p
  ret void
}
define i32 @value() {
  %slot = alloca i32
  call void @llvm.lifetime.start.p0(ptr %slot)
  store i32 10, ptr %slot
  call void @bump(ptr %slot)
  call void @bump(ptr @counter)
  %x = load i32, ptr @counter
  %y = load i32, ptr %slot
  %product = mul i32 %x, %y
  ret i32 %product
}
; HAS: OpFunctionParameter Generic*i32
; HAS: OpVariable CrossWorkgroup*i32 CrossWorkgroup i32:5
; HAS: OpDecorate %bump LinkageAttributes "bump" Export
; CHECK: %bump = OpFunction ...
; CHECK: %p = OpFunctionParameter _
; CHECK: OpPtrCastToGeneric ...

; CASE address-outlives-the-call
define internal ptr @find(ptr %fallback, i1 %found) {
  %p = select i1 %found, ptr @table, ptr %fallback
  ret ptr %p
}
define i32 @value() {
  %slot = alloca i32
  %p = call ptr @find(ptr %slot, i1 true)
  %x = load i32, ptr %p
  ret i32 %x
}
; HAS: OpCapability GenericPointer

; CASE table-of-addresses
@rows = internal constant [2 x { ptr, i8 }] [{ ptr, i8 } { ptr getelementptr (i32, ptr @table, i64 1), i8 1 }, { ptr, i8 } zeroinitializer]
define i32 @value() {
  %row = load { ptr, i8 }, ptr @rows
  %p = extractvalue { ptr, i8 } %row, 0
  %x = call i32 @get(ptr %p)
  ret i32 %x
}
; NOT: OpCapability GenericPointer

; CASE cast-to-generic
define i32 @value() {
  %x = load i32, ptr addrspace(4) addrspacecast (ptr @table to ptr addrspace(4))
  ret i32 %x
}
; HAS: OpVariable CrossWorkgroup*[2]i32 CrossWorkgroup _

; CASE by-value
@changing = internal global i32 5
define internal i32 @take(ptr byval(i32) %p) {
  %x = load i32, ptr %p
  store i32 0, ptr %p
  ret i32 %x
}
define i32 @value() {
  %x = call i32 @take(ptr byval(i32) @changing)
  %y = load i32, ptr @changing
  %sum = add i32 %x, %y
  ret i32 %sum
}
; HAS: OpCopyMemorySized ...

; CASE constant-for-another-module
declare void @use(ptr)
define void @f() {
  call void @use(ptr @table)
  ret void
}
; HAS: OpCopyMemorySized ...

; CASE variable-for-another-module
@changing = global i32 5 ; ERROR: its address reaches code that takes it for one on the stack
declare void @use(ptr)
define void @f() {
  call void @use(ptr @changing)
  ret void
}
