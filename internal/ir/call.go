package ir

// A Call is what a call has besides its operands.
type Call struct {
	Intrinsic Intrinsic // of an OpIntrinsic
	Conv      CallConv
	Type      Type      // the function type that an OpCall calls with; an intrinsic's follows from its operands
	Attrs     *AttrList // of the call itself; the callee has its own
	Bundles   []Bundle  // shared between calls, so never changed in place
}

// A Bundle is an operand bundle. Its inputs follow the arguments, and those of earlier bundles.
type Bundle struct {
	Tag    string
	Inputs int
}

// ConvergenceTag is the tag of the bundle that holds a convergence token.
const ConvergenceTag = "convergencectrl"

// Call returns the record of an OpCall or OpIntrinsic, which no other instruction shares.
func (f *Func) Call(v Value) *Call { return &f.Calls[f.Insts[v].Aux] }

// AddCall stores a call's record, and returns the Aux of its instruction.
func (f *Func) AddCall(call Call) uint32 {
	f.Calls = append(f.Calls, call)
	return uint32(len(f.Calls) - 1)
}

// IntrinsicOf returns the intrinsic that gives v, or NotIntrinsic.
func (f *Func) IntrinsicOf(v Value) Intrinsic {
	if f.OpOf(v) != OpIntrinsic {
		return NotIntrinsic
	}
	return f.Call(v).Intrinsic
}

// Callee returns the global that v calls directly, or nil.
func (f *Func) Callee(v Value) *Global {
	if f.OpOf(v) != OpCall {
		return nil
	}
	return f.GlobalOf(f.Args(v)[0])
}

// CallArgs returns the arguments of a call, without the callee and the bundles.
func (f *Func) CallArgs(v Value) []Value {
	args := f.Args(v)
	if f.Insts[v].Op == OpCall {
		args = args[1:]
	}
	n := len(args)
	for _, bundle := range f.Call(v).Bundles {
		n -= bundle.Inputs
	}
	return args[:n:n]
}

// BundleInputs returns the inputs of a call's bundle, which may be changed in place, or nil.
func (f *Func) BundleInputs(v Value, tag string) []Value {
	args, bundles := f.Args(v), f.Call(v).Bundles
	for i := len(bundles) - 1; i >= 0; i-- {
		start := len(args) - bundles[i].Inputs
		if bundles[i].Tag == tag {
			return args[start:]
		}
		args = args[:start]
	}
	return nil
}

// ConvergenceToken returns the token that controls v, or None.
func (f *Func) ConvergenceToken(v Value) Value {
	if f.OpOf(v).IsCall() {
		if inputs := f.BundleInputs(v, ConvergenceTag); len(inputs) > 0 {
			return inputs[0]
		}
	}
	return None
}

// CallAttrs returns the function attributes that hold for a call: its own and its callee's.
func (f *Func) CallAttrs(v Value) Attr {
	call := f.Call(v)
	attrs := call.Attrs.OfFunc().Flags | call.Intrinsic.Info().Attrs
	if callee := f.Callee(v); callee != nil {
		attrs |= callee.Attrs.OfFunc().Flags
	}
	return attrs
}

// IsConvergent reports whether the effect of v depends on which threads reach it together.
func (f *Func) IsConvergent(v Value) bool {
	return f.OpOf(v).IsCall() && (f.CallAttrs(v)&Convergent != 0 || f.ConvergenceToken(v) != None)
}
