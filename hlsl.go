// HLSL as an input: its options, and its way through the front end.

package spirea

import (
	"cmp"
	"fmt"
	"io/fs"
	"slices"
	"strconv"
	"strings"

	"github.com/spirea-gpu/spirea/internal/diag"
	"github.com/spirea-gpu/spirea/internal/hlsl"
	"github.com/spirea-gpu/spirea/internal/hlsl/check"
	"github.com/spirea-gpu/spirea/internal/hlsl/lower"
	"github.com/spirea-gpu/spirea/internal/ir"
	"github.com/spirea-gpu/spirea/internal/triple"
)

// HLSLOptions control the compilation of HLSL. With the zero value, the entry point is main or else
// each function that an attribute gives a stage, and the module binds as dxc's does.
type HLSLOptions struct {
	// Profile names the stage and the shader model, such as "ps_6_6". If it is empty, the model is
	// the latest, and [numthreads] or [shader] gives the stage.
	Profile string

	Entry     string // the function to start with
	EntryName string // its name in the module, if that differs
	Version   string // of the language: "2016", "2017", "2018", "2021", which is the default, or "202x"

	// Files are included from FS: from beside the files that include them, and then from IncludeDirs.
	FS          fs.FS
	IncludeDirs []string
	Defines     []string // "NAME" or "NAME=VALUE"

	Native16Bit      bool // half and the types of minimum precision have 16 bits, and int16_t exists
	RowMajor         bool // matrices are stored by rows, unless they are declared otherwise
	StrictFloats     bool // floats are computed as they are written, with infinities, NaNs and signed zeros
	WarningsAsErrors bool

	// IgnoredWarnings holds names such as "conversion", which each warning shows, or "everything".
	IgnoredWarnings []string

	// The rest is for Vulkan.
	Layout   Layout
	Bindings Bindings

	// Reconvergence says which entry points declare SPV_KHR_maximal_reconvergence.
	Reconvergence Reconvergence

	SortLocations     bool // by semantic, and not in the order of declaration
	InvertY, InvertW  bool // of the position that a vertex gives, and of the one that a pixel gets
	BaseVertex        bool // SV_VertexID does not count the first vertex
	BaseInstance      bool // likewise SV_InstanceID
	UnknownFormats    bool // a storage image has the format Unknown, unless an attribute names one
	RowsInByteBuffers bool // a matrix in a ByteAddressBuffer is stored by rows
	KeepBindings      bool // the module declares the resources that the shader does not use
	KeepInterface     bool // likewise the inputs
}

// Reconvergence chooses when the driver must promise HLSL's convergence. An entry point with
// [WaveOpsIncludeHelperLanes] always asks for that.
type Reconvergence = lower.Reconvergence

// The choices.
const (
	ReconvergeIfAllowed = lower.ReconvergeIfAllowed // whenever Options.Extensions allows it
	ReconvergeIfAsked   = lower.ReconvergeIfAsked   // only for that attribute, as in dxc
	ReconvergeAlways    = lower.ReconvergeAlways    // the extension must be allowed
)

// Layout chooses where the members of a buffer lie.
type Layout = lower.Layout

// The layouts.
const (
	RelaxedLayout = lower.RelaxedLayout // std140 and std430, with vectors packed as in Direct3D
	OpenGLLayout  = lower.OpenGLLayout  // std140 and std430
	DirectXLayout = lower.DirectXLayout // needs the feature scalarBlockLayout
	ScalarLayout  = lower.ScalarLayout  // likewise
)

// Bindings map the registers of HLSL to the descriptor sets and bindings of Vulkan.
type Bindings = lower.Bindings

// A Slot is a descriptor set and a binding in it.
type Slot = lower.Slot

// A Shift adds to the numbers of the registers of one letter.
type Shift = lower.Shift

// A Mapping gives one register its Slot.
type Mapping = lower.Mapping

func (o *HLSLOptions) version() check.Version {
	if o.Version == "202x" {
		return check.HLSL202x
	}
	if !slices.Contains([]string{"", "2016", "2017", "2018", "2021"}, o.Version) {
		diag.Errorf(diag.NoPos, "there is no HLSL %s", o.Version).WithRemedy("choose from 2016, 2017, 2018, 2021 and 202x").Raise()
	}
	year, _ := strconv.Atoi(cmp.Or(o.Version, "2021"))
	return check.Version(year)
}

// profile takes a model before 6.0 as 6.0, as dxc does.
func (o *HLSLOptions) profile() (lower.Stage, lower.Model) {
	if o.Profile == "" {
		return 0, lower.LatestModel
	}
	prefix, numbers, _ := strings.Cut(o.Profile, "_")
	major, minor, _ := strings.Cut(numbers, "_")
	n, err := strconv.ParseUint(minor, 10, 8)
	switch stage := lower.StageNamed(prefix); {
	case stage == 0 || err != nil:
	case major == "6" && lower.Model(n) <= lower.LatestModel:
		return stage, lower.Model(n)
	case major == "4", major == "5":
		return stage, 0
	}
	diag.Errorf(diag.NoPos, "there is no profile %q", o.Profile).
		WithRemedy("name a stage and a shader model from 6.0 to %s, such as cs_6_0", lower.LatestModel).Raise()
	return 0, 0
}

// frontEnd returns the options of the front end, and the triple of what it gives.
func (c *compilation) frontEnd() (*hlsl.Options, string) {
	o := &c.HLSL
	stage, model := o.profile()
	tripleText := cmp.Or(c.Triple, targets[cmp.Or(c.Target, Vulkan)].triple)
	t, _ := triple.Parse(tripleText) // chooseTarget refuses what it must.
	if t.API == triple.Direct3D && o.Profile == "" {
		model = lower.Model(t.Model)
	}
	switch {
	case t.API == triple.OpenCL:
		diag.Errorf(diag.NoPos, "HLSL cannot be compiled for OpenCL").WithRemedy("choose the target vulkan or dxil").Raise()
	case o.Layout > ScalarLayout:
		diag.Fail(diag.NoPos, "Options.HLSL.Layout is out of range")
	case o.Native16Bit && model < 2:
		diag.Errorf(diag.NoPos, "16-bit types need shader model 6.2").WithRemedy("compile with a profile that ends in _6_2").Raise()
	case c.Triple == "" && strings.HasPrefix(tripleText, "dxil"):
		tripleText = strings.TrimSuffix(fmt.Sprintf("dxil-unknown-shadermodel%s-%s", model, stage), "-")
	}
	entry := o.Entry
	if len(c.Entries) == 1 {
		entry = cmp.Or(entry, c.Entries[0])
	}
	return &hlsl.Options{
		Options: lower.Options{
			Stage: stage, Model: model, Entry: entry, EntryName: o.EntryName, Vulkan: !strings.HasPrefix(tripleText, "dxil"),
			Strict: o.StrictFloats, Layout: o.Layout, Bindings: o.Bindings, SortLocations: o.SortLocations,
			InvertY: o.InvertY, InvertW: o.InvertW, BaseVertex: o.BaseVertex, BaseInstance: o.BaseInstance,
			UnknownFormats: o.UnknownFormats, RowsInByteBuffers: o.RowsInByteBuffers, Reconvergence: o.Reconvergence,
			KeepBindings: o.KeepBindings, KeepInterface: o.KeepInterface,
		},
		Version: o.version(), Native16Bit: o.Native16Bit, RowMajor: o.RowMajor, SPIRVMinor: int(t.Ceiling),
		FS: o.FS, IncludeDirs: o.IncludeDirs, Defines: o.Defines, IgnoredWarnings: o.IgnoredWarnings,
	}, tripleText
}

func (c *compilation) readHLSL(shared *ir.Context, file *diag.File) *ir.Module {
	options, tripleText := c.frontEnd()
	m, report := hlsl.Compile(shared, &c.files, file, options)
	c.take(report)
	m.Triple, c.fromHLSL = tripleText, true
	return m
}

func (c *compilation) preprocess(files []*diag.File) {
	options, _ := c.frontEnd()
	c.result = new(Result)
	for _, file := range files {
		text, report := hlsl.Preprocess(&c.files, file, options)
		c.take(report)
		c.result.Output = append(c.result.Output, text...)
	}
}

// take keeps the warnings of a report, and fails with its errors.
func (c *compilation) take(r hlsl.Report) {
	for _, name := range r.Included {
		c.included = append(c.included, strings.Clone(name))
	}
	if c.HLSL.WarningsAsErrors {
		r.Errors, r.Warnings = append(r.Errors, r.Warnings...), nil
	}
	if c.warnings = append(c.warnings, r.Warnings...); len(r.Errors) > 0 {
		c.moreErrors = r.Errors[1:]
		r.Errors[0].Raise()
	}
}
