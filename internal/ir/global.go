package ir

import "github.com/spirea-gpu/spirea/internal/diag"

// GlobalKind says what a Global names.
type GlobalKind uint8

// The kinds of global.
const (
	Variable GlobalKind = iota
	Function
	Alias
)

// Linkage is LLVM's linkage type.
type Linkage uint8

// The linkage types.
const (
	External Linkage = iota
	Internal
	Private
	AvailableExternally
	LinkOnce
	LinkOnceODR
	Weak
	WeakODR
	Common
	Appending
	ExternWeak
)

// LinkageNames holds the keyword of each Linkage.
var LinkageNames = [...]string{
	"external", "internal", "private", "available_externally", "linkonce", "linkonce_odr",
	"weak", "weak_odr", "common", "appending", "extern_weak",
}

// IsLocal reports whether no other module can refer to a global with this linkage.
func (l Linkage) IsLocal() bool { return l == Internal || l == Private }

// Visibility is LLVM's visibility style, by its number in bitcode.
type Visibility uint8

// The visibility styles.
const (
	DefaultVisibility Visibility = iota
	Hidden
	Protected
)

// CallConv is a calling convention, by LLVM's number.
type CallConv uint16

// The calling conventions that matter to a GPU.
const (
	ConvC            CallConv = 0
	ConvFast         CallConv = 8
	ConvPTXKernel    CallConv = 71
	ConvSPIRFunc     CallConv = 75
	ConvSPIRKernel   CallConv = 76
	ConvAMDGPUKernel CallConv = 91
)

// ComdatSelection says which of two comdats of one name a linker keeps.
type ComdatSelection uint8

// The selection kinds.
const (
	SelectAny ComdatSelection = iota
	SelectExactMatch
	SelectLargest
	SelectNoDeduplicate
	SelectSameSize
)

// A Comdat is a group of globals that a linker keeps or drops together.
type Comdat struct {
	Name      string
	Selection ComdatSelection
}

// A Global is a variable, a function or an alias.
type Global struct {
	Name string // empty for one that the input only numbers
	Pos  diag.Pos
	Addr Value // the constant that points to it; set by Module.Add
	Type Type  // of the variable's content, of the function, or of what the alias names
	Init Value // the initializer or the aliasee; None in a declaration

	Kind       GlobalKind
	Linkage    Linkage
	Visibility Visibility
	Align      Align
	Conv       CallConv

	Constant              bool
	ThreadLocal           bool
	ExternallyInitialized bool
	UnnamedAddr           bool

	Section  string
	Comdat   *Comdat
	Attrs    *AttrList // a variable's attributes stand in Func
	Metadata Attachments

	// Hints is what the typed pointers of old IR said of the signature or of the content: the
	// function type or value type with each pointer replaced by a Context.TypedPointer. Else NoType.
	Hints Type

	Body *Func // nil unless it is a function definition
}

// IsDeclaration reports whether another module must define g.
func (g *Global) IsDeclaration() bool { return g.Body == nil && g.Init == None }

// IsKernel reports whether g is a function that the host launches.
func (g *Global) IsKernel() bool {
	return g.Conv == ConvSPIRKernel || g.Conv == ConvPTXKernel || g.Conv == ConvAMDGPUKernel
}

// IsEntryPoint reports whether g defines a kernel or a shader.
func (g *Global) IsEntryPoint() bool {
	_, isShader := g.Attrs.OfFunc().Lookup("hlsl.shader")
	return g.Body != nil && (g.IsKernel() || isShader)
}

// String returns the name as messages show it.
func (g *Global) String() string {
	if g.Name == "" {
		return "an unnamed global"
	}
	return "@" + g.Name
}

// Add gives g its address in space and appends it to the module. It is not for parallel steps.
func (m *Module) Add(g *Global, space AddrSpace) *Global {
	m.Globals = append(m.Globals, m.Register(g, space))
	return g
}

// Register gives g its address in space, and leaves it to the caller to list it in a module.
func (c *Context) Register(g *Global, space AddrSpace) *Global {
	g.Addr = c.scalar(ConstGlobal, c.Pointer(space), uint64(c.globals.Add(g)))
	return g
}

// GlobalOf returns the global whose address v is, or nil.
func (c *Context) GlobalOf(v Value) *Global {
	if words := c.constWords(v); words != nil && ConstKind(words[0]) == ConstGlobal {
		return c.globals.At(uint32(words[2]))
	}
	return nil
}

// SpaceOf returns the address space that g lives in.
func (c *Context) SpaceOf(g *Global) AddrSpace { return c.Info(c.ConstType(g.Addr)).Space }
