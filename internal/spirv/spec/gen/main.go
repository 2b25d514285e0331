// Command gen writes the tables of package spec. Its argument is the folder of Khronos's grammars.
package main

import (
	"errors"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"slices"
)

// A set is an instruction set, with the names that it has in Go.
type set struct {
	file, name       string
	variable, prefix string
	*grammar
}

func main() {
	if err := run(os.Args[1:]); err != nil {
		log.Fatal(err)
	}
}

func run(args []string) error {
	if len(args) != 1 {
		return errors.New("usage: gen GRAMMAR-FOLDER")
	}
	sets := []set{
		{file: "spirv.core", variable: "Core"},
		{file: "extinst.opencl.std.100", name: "OpenCL.std", variable: "OpenCLStd", prefix: "CL"},
		{file: "extinst.glsl.std.450", name: "GLSL.std.450", variable: "GLSLStd", prefix: "GLSL"},
		{file: "extinst.opencl.debuginfo.100", name: "OpenCL.DebugInfo.100", variable: "OpenCLDebugInfo"},
		{file: "extinst.nonsemantic.shader.debuginfo.100", name: "NonSemantic.Shader.DebugInfo.100", variable: "ShaderDebugInfo"},
		{file: "extinst.nonsemantic.debugprintf", name: "NonSemantic.DebugPrintf", variable: "PrintfSet"},
		{file: "extinst.nonsemantic.debugbreak", name: "NonSemantic.DebugBreak", variable: "BreakSet"},
	}
	for i := range sets {
		g, err := load(filepath.Join(args[0], sets[i].file+".grammar.json"))
		if err != nil {
			return fmt.Errorf("%w (is SPIRV_HEADERS set?)", err)
		}
		sets[i].grammar = g
		g.merge(g) // Sorts it.
	}
	core := sets[0].grammar
	for _, s := range slices.Backward(sets[1:]) {
		core.mergeKinds(s.grammar)
	}
	extensions, err := applyOverlays(core)
	if err != nil {
		return err
	}
	extensions = append(extensions, core.extensions()...)
	slices.Sort(extensions)
	return errors.Join(
		writeInstructions(sets), writeKinds(core.Kinds), writeExtensions(slices.Compact(extensions)))
}

func applyOverlays(core *grammar) (extensions []string, err error) {
	paths, err := filepath.Glob("overlay/*.json")
	if err != nil {
		return nil, err
	}
	for _, path := range paths {
		overlay, err := load(path)
		if err != nil {
			return nil, err
		}
		core.merge(overlay)
		extensions = append(extensions, overlay.Extension)
	}
	return extensions, nil
}
