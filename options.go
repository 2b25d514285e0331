package spirea

import (
	"io"

	"github.com/spirea-gpu/spirea/internal/diag"
	"github.com/spirea-gpu/spirea/internal/spirv/spec"
)

// Options control a compilation. The zero value translates IR as it stands to a binary module, for
// the target that its triple names, with no extensions.
type Options struct {
	// Target and Triple each override the triple of the inputs. If both are set, they must agree.
	Target Target
	Triple string // such as "spirv64v1.2-unknown-unknown"

	// MaxVersion, unless it is zero, is the highest version of SPIR-V that the module may have. It
	// gets the lowest that holds it, unless the triple names one.
	MaxVersion Version

	// Extensions are those that the module may use; it declares only those that it does use. An item
	// is a name, "all" for all that spirea supports for the target, or "khr" for Khronos's among them.
	// With "-" before it, an item takes away; "+" changes nothing. If an extension has had two
	// vendors, the module uses the name that is given.
	Extensions []string

	// Emulate replaces an instruction whose extension is off with an exact equivalent, if there is one.
	Emulate bool

	// UnknownIntrinsics holds prefixes, such as "llvm.genx.". An intrinsic that spirea does not know
	// is an error, unless its name starts with one of these: then it becomes an imported function.
	UnknownIntrinsics []string

	// OnlyKernels drops whatever no kernel reaches. Entries does the same, and keeps only the kernels
	// that it names.
	OnlyKernels bool
	Entries     []string

	Language Language
	HLSL     HLSLOptions

	Level       Level
	Contraction Contraction
	Debug       Debug
	Format      Format

	// Passes names passes of the optimizer to run, in order, after those of Level. With the format
	// LLVMText, the name "dxil-op-lower" prints the IR as a DXIL container would hold it.
	Passes []string

	// PrintAfter names passes, or "all", after which the IR is written to PrintTo.
	PrintAfter []string
	PrintTo    io.Writer

	// Verify checks the IR after each pass. The inputs are always checked.
	Verify bool

	// Workers limits the goroutines of the compilation. Zero means one for each core, if the inputs
	// are large enough to gain from that.
	Workers int
}

// Target is the interface through which a driver takes the module.
type Target uint8

// The targets.
const (
	DefaultTarget Target = iota // the one that the triple names
	OpenCL
	Vulkan
	DXIL // for Direct3D 12
)

// Language is that of the inputs.
type Language uint8

// The languages.
const (
	AnyLanguage Language = iota // the content and the name of each input tell
	LLVM
	HLSL
)

// Version is a version of SPIR-V. Later versions are greater.
type Version uint8

// The versions.
const (
	SPIRV10 Version = iota + 1
	SPIRV11
	SPIRV12
	SPIRV13
	SPIRV14
	SPIRV15
	SPIRV16
)

// String returns the number, such as "1.4".
func (v Version) String() string {
	if v == 0 {
		return "none"
	}
	return v.minor().String()
}

func (v Version) minor() spec.Version { return spec.Version(v - SPIRV10) }

// Level says how much to optimize.
type Level uint8

// The levels.
const (
	DefaultLevel Level = iota // the usual one for the input: O0 for IR, and O3 for HLSL
	O0
	O1
	O2
	O3
)

// Contraction says when a driver may fuse a multiplication and an addition into one rounding.
type Contraction uint8

// The modes of contraction.
const (
	ContractOn   Contraction = iota // where the IR allows it
	ContractOff                     // never
	ContractFast                    // anywhere
)

// Debug is the form in which the debug information of the inputs comes out.
type Debug uint8

// The forms of debug information.
const (
	NoDebug          Debug = iota
	TargetDebug            // OpenCLDebug for OpenCL, and NonSemanticDebug for Vulkan
	NonSemanticDebug       // NonSemantic.Shader.DebugInfo.100; allows SPV_KHR_non_semantic_info
	OpenCLDebug            // OpenCL.DebugInfo.100
	LineDebug              // OpLine alone
)

// Format is the form of the output.
type Format uint8

// The formats.
const (
	Binary       Format = iota
	Assembly            // the disassembly of the binary
	LLVMText            // the IR after linking and optimizing, before anything that a target needs
	Preprocessed        // the text of HLSL after preprocessing
)

// check refuses the values that have no meaning.
func (o *Options) check() {
	for _, field := range [...]struct {
		name  string
		valid bool
	}{
		{"Target", o.Target <= DXIL}, {"MaxVersion", o.MaxVersion <= SPIRV16}, {"Level", o.Level <= O3},
		{"Contraction", o.Contraction <= ContractFast}, {"Debug", o.Debug <= LineDebug},
		{"Format", o.Format <= Preprocessed}, {"Language", o.Language <= HLSL}, {"Workers", o.Workers >= 0},
	} {
		if !field.valid {
			diag.Fail(diag.NoPos, "Options.%s is out of range", field.name)
		}
	}
	if len(o.PrintAfter) > 0 && o.PrintTo == nil {
		diag.Fail(diag.NoPos, "Options.PrintAfter needs a writer in Options.PrintTo")
	}
}
