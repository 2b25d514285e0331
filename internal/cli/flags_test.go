package cli

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/spirea-gpu/spirea"
)

func TestFlagsFillOptions(t *testing.T) {
	type options = spirea.Options
	for line, want := range map[string]options{
		"build -O2":                                                    {Level: spirea.O2},
		"build -O 3":                                                   {Level: spirea.O3},
		"build --O=1 -O0":                                              {Level: spirea.O0},
		"build --target vulkan":                                        {Target: spirea.Vulkan},
		"build -target=opencl --triple=spir":                           {Target: spirea.OpenCL, Triple: "spir"},
		"build --max-version 1.3":                                      {MaxVersion: spirea.SPIRV13},
		"build --ext all --ext -a,+b --ext=":                           {Extensions: []string{"all", "-a", "+b"}},
		"build -S --emulate=true":                                      {Format: spirea.Assembly, Emulate: true},
		"build --emulate --emulate=0":                                  {},
		"build -g":                                                     {Debug: spirea.TargetDebug},
		"build --debug=lines -g":                                       {Debug: spirea.LineDebug},
		"build -g --debug=none":                                        {},
		"build --debug=nonsemantic":                                    {Debug: spirea.NonSemanticDebug},
		"build --debug=opencl":                                         {Debug: spirea.OpenCLDebug},
		"build --only-kernels":                                         {OnlyKernels: true},
		"build --entry a,b --entry=c":                                  {Entries: []string{"a,b", "c"}},
		"build --fp-contract=off":                                      {Contraction: spirea.ContractOff},
		"build --allow-unknown-intrinsics x.ll":                        {UnknownIntrinsics: []string{"llvm."}},
		"build --passes=a,b --verify-each":                             {Passes: []string{"a", "b"}, Verify: true},
		"build --print-after a -print-after-all":                       {PrintAfter: []string{"a", "all"}},
		"build -- -O2":                                                 {},
		"llc -mtriple spirv32 -fp-contract=fast":                       {Triple: "spirv32", Contraction: spirea.ContractFast},
		"llc -spirv-ext=+a -spirv-extensions=b":                        {Extensions: []string{"+a", "b"}},
		"llc -verify-machineinstrs":                                    {Verify: true},
		"llc --spv-emit-nonsemantic-debug-info":                        {Debug: spirea.NonSemanticDebug},
		"llc --spv-allow-unknown-intrinsics=a,b":                       {UnknownIntrinsics: []string{"a", "b"}},
		"llc -asm-verbose=0 -disable-verify":                           {},
		"llvm-spirv --spirv-max-version=1.6":                           {MaxVersion: spirea.SPIRV16},
		"llvm-spirv --spirv-fp-contract=fast":                          {Contraction: spirea.ContractFast},
		"llvm-spirv --spirv-target-env=CL2.0":                          {},
		"opt -passes=a -mtriple=b -O1":                                 {Passes: []string{"a"}, Triple: "b", Level: spirea.O1},
		"llvm-spirv --spirv-allow-unknown-intrinsics=llvm.genx.":       {UnknownIntrinsics: []string{"llvm.genx."}},
		"llvm-spirv --spirv-debug-info-version=nonsemantic-shader-100": {Debug: spirea.NonSemanticDebug},
	} {
		words := strings.Fields(line)
		c, err := commandNamed(words[0])
		if err != nil {
			t.Fatal(err)
		}
		j := job{command: c}
		if err := j.parse(words[1:]); err != nil {
			t.Errorf("%s: %v", line, err)
		} else if diff := cmp.Diff(want, j.Options); diff != "" {
			t.Errorf("%s (-want +got):\n%s", line, diff)
		}
	}
}

// A flag is honoured or refused, or its help says that it has no effect. The manual says which.
func TestEveryFlagIsAccountedFor(t *testing.T) {
	manual, err := os.ReadFile(filepath.Join("..", "..", "docs", "commands.md"))
	if err != nil {
		t.Fatal(err)
	}
	for _, c := range commands {
		var names []string
		for f := range c.allFlags() {
			if slices.Contains(names, f.name) {
				t.Errorf("%s has %s twice", c.name, f)
			}
			names = append(names, f.name)
			if f.set == nil && f.refusal == "" && !strings.HasPrefix(f.help, "no effect") {
				t.Errorf("%s ignores %s", c.name, f)
			}
			if !regexp.MustCompile("`--?" + f.name + "[`=[ ]").Match(manual) {
				t.Errorf("docs/commands.md lacks %s of %s", f, c.name)
			}
		}
	}
}

func TestProgramNames(t *testing.T) {
	for name, want := range map[string]*command{
		"/usr/bin/llc": &llc, "llc-22": &llc, "LLC.EXE": &llc, "llvm-spirv-19.1": &llvmSPIRV, "opt": &opt,
		"spirea": nil, "spirea-1.0": nil, "build": nil, "optimize": nil,
	} {
		if commandOfProgram(name) != want {
			t.Errorf("%s chooses the wrong command", name)
		}
	}
}

func TestSplitWords(t *testing.T) {
	for _, test := range []struct {
		text    string
		escapes bool
		want    []string
	}{
		{" a\tb\r\nc", true, []string{"a", "b", "c"}},
		{`-o "my file" 'it"s' a"b c"d ""`, true, []string{"-o", "my file", `it"s`, "ab cd", ""}},
		{`my\ file \"x \\ end\`, true, []string{"my file", `"x`, `\`, `end\`}},
		{`C:\in.ll "C:\my files\"`, false, []string{`C:\in.ll`, `C:\my files\`}},
	} {
		if got, closed := splitWords(test.text, test.escapes); !closed || !slices.Equal(got, test.want) {
			t.Errorf("%s: got %q, %v", test.text, got, closed)
		}
	}
}
