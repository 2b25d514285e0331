; PROFILES cs_6_0
; HAS constants b0, space 0
; HAS structured u0, space 0
; HAS raw t2, space 1
; HAS @dx.op.cbufferLoadLegacy.f32(i32 59, ...i32 1)
; HAS @dx.op.rawBufferLoad.i32(i32 139, ...i32 undef, i8 3, i32 4)
; HAS @dx.op.rawBufferStore.f32(i32 140, ...i32 12, float
; HAS @dx.op.unaryBits.i32(i32 33,
; HAS !dx.precise
; What clang writes, with a cycle that has two entries.
target datalayout = "e-m:e-p:32:32-i1:32-i8:8-i16:16-i32:32-i64:64-f16:16-f32:32-f64:64-n8:16:32:64-v48:16:16-v96:32:32-v192:64:64"
target triple = "dxilv1.6-unknown-shadermodel6.6-compute"

%Item = type { <3 x i32>, float }
%Constants = type <{ float, target("dx.Padding", 12), float }>

@Constants.cb = global target("dx.CBuffer", %Constants) poison
@scale = external addrspace(2) global float
@name = private constant [6 x i8] c"items\00"

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="8,1,1" {
  %cb = call target("dx.CBuffer", %Constants) @llvm.dx.resource.handlefromimplicitbinding.tdx.CBuffer_s_Constantsst(i32 0, i32 0, i32 1, i32 0, ptr null)
  store target("dx.CBuffer", %Constants) %cb, ptr @Constants.cb
  %items = call target("dx.RawBuffer", %Item, 1, 0) @llvm.dx.resource.handlefromimplicitbinding.tdx.RawBuffer_s_Items_1_0t(i32 1, i32 0, i32 1, i32 0, ptr @name)
  %bytes = call target("dx.RawBuffer", i8, 0, 0) @llvm.dx.resource.handlefrombinding.tdx.RawBuffer_i8_0_0t(i32 1, i32 2, i32 1, i32 0, ptr null)
  %id = call i32 @llvm.dx.thread.id(i32 0)
  %loaded = call { <2 x i32>, i1 } @llvm.dx.resource.load.rawbuffer.v2i32(target("dx.RawBuffer", i8, 0, 0) %bytes, i32 %id, i32 poison)
  %pair = extractvalue { <2 x i32>, i1 } %loaded, 0
  %n = extractelement <2 x i32> %pair, i32 1
  %bit = call i32 @llvm.dx.firstbituhigh.i32(i32 %n)
  %odd = trunc i32 %bit to i1
  br i1 %odd, label %first, label %second
first:
  %a = phi i32 [ %n, %0 ], [ %half, %second ]
  %less = sub i32 %a, 1
  br label %second
second:
  %b = phi i32 [ %bit, %0 ], [ %less, %first ]
  %half = lshr i32 %b, 1
  %more = icmp ugt i32 %half, 3
  br i1 %more, label %first, label %done
done:
  %item = call ptr @llvm.dx.resource.getpointer.p0.tdx.RawBuffer_s_Items_1_0t(target("dx.RawBuffer", %Item, 1, 0) %items, i32 %half)
  %member = getelementptr inbounds i8, ptr %item, i32 12
  %x = load float, ptr addrspace(2) @scale
  %root = call float @llvm.sqrt.f32(float %x)
  store float %root, ptr %member
  ret void
}

declare { <2 x i32>, i1 } @llvm.dx.resource.load.rawbuffer.v2i32(target("dx.RawBuffer", i8, 0, 0), i32, i32)
declare i32 @llvm.dx.firstbituhigh.i32(i32)

!hlsl.cbs = !{!0}
!0 = !{ptr @Constants.cb, null, ptr addrspace(2) @scale}
