package opencl_test

import (
	"fmt"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/spirea-gpu/spirea"
	"github.com/spirea-gpu/spirea/internal/testing/tools"
)

var (
	attribute   = regexp.MustCompile(`__attribute__\(\((?:[^()]|\([^()]*\))*\)\)`)
	declaration = regexp.MustCompile(`(?m)^\s*([\w \t*]+?)\s*\b(\w+)\s*\(([^()]*)\)\s*;`)
	typeWords   = regexp.MustCompile(`^(const|volatile|unsigned|(__)?(global|local|private|constant|generic|read_only|write_only|read_write))$`)

	// otherVendors matches the builtins for which SPIR-V has no instruction.
	otherVendors = regexp.MustCompile(`^(amd_|arm_)`)

	// motion matches the builtins of motion estimation, whose types spirv-val takes for instructions of a function.
	motion = regexp.MustCompile(`^intel_sub_group_(avc|ime)_`)

	// constants gives an argument that must be a constant, by the builtin's name and its arity.
	constants = []struct {
		name         *regexp.Regexp
		arity, index int
		value        string
	}{
		{regexp.MustCompile(`^sub_group_clustered_reduce`), 2, 1, "4"},
		{regexp.MustCompile(`^sub_group_clustered_rotate`), 3, 2, "4"},
		{regexp.MustCompile(`^write_image`), 4, 2, "0"}, // spirv-val does not know cl_khr_mipmap_image_writes.
	}
)

func clangFlags(target, standard string) []string {
	return []string{"-cc1", "-triple", target, "-cl-std=" + standard, "-x", "cl", "-w", "-finclude-default-header"}
}

// TestEveryDeclaration calls each builtin that clang's opencl-c.h declares.
func TestEveryDeclaration(t *testing.T) {
	for _, c := range []struct{ target, standard string }{{"spirv64", "CL3.0"}, {"spir", "CL1.2"}} {
		t.Run(c.standard, func(t *testing.T) {
			t.Parallel()
			flags := clangFlags(c.target, c.standard)
			header := string(tools.Run(t, tools.Clang22, nil, append(flags, "-E", "-P", "-")...))
			compile := func(least int, ofMotion bool) []byte {
				source, count := callers(header, ofMotion)
				if count < least {
					t.Fatalf("found only %d declarations", count)
				}
				return compileWhole(t, tools.Run(t, tools.Clang22, []byte(source), append(flags, "-emit-llvm-bc", "-o", "-", "-")...))
			}
			tools.Validate(t, compile(10000, false))
			compile(120, true)
		})
	}
}

func TestLanguageBuiltins(t *testing.T) {
	source, err := os.ReadFile("testdata/language.cl")
	if err != nil {
		t.Fatal(err)
	}
	for _, level := range []string{"-O0", "-O2"} {
		flags := append(clangFlags("spir64", "CL2.0"), "-fdeclare-opencl-builtins", level, "-emit-llvm-bc", "-o", "-", "-")
		tools.Validate(t, compileWhole(t, tools.Run(t, tools.Clang22, source, flags...)))
	}
}

// compileWhole returns a module, which must import nothing.
func compileWhole(t *testing.T, bitcode []byte) []byte {
	result, err := spirea.Compile(t.Context(), spirea.Options{Extensions: []string{"all"}}, spirea.Input{Name: "calls.bc", Data: bitcode})
	if err != nil {
		t.Fatal(err)
	}
	text, err := spirea.Disassemble(spirea.Input{Data: result.Output})
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(text)) {
		if strings.HasSuffix(line, " Import\n") {
			t.Error("not lowered:", strings.TrimSpace(line))
		}
	}
	return result.Output
}

// callers returns OpenCL C with one function for each declaration in header, which passes its parameters on.
func callers(header string, ofMotion bool) (source string, count int) {
	var out strings.Builder
	out.WriteString("#pragma OPENCL EXTENSION cl_khr_fp16 : enable\n")
	for _, match := range declaration.FindAllStringSubmatch(attribute.ReplaceAllString(header, ""), -1) {
		result, name := match[1], match[2]
		if otherVendors.MatchString(name) || name == "printf" || motion.MatchString(name) != ofMotion {
			continue
		}
		var params, args []string
		for i, param := range strings.Split(match[3], ",") {
			if t := parameterType(param); t != "" && t != "void" {
				params, args = append(params, fmt.Sprintf("%s a%d", t, i)), append(args, fmt.Sprintf("a%d", i))
			}
		}
		for _, constant := range constants {
			if constant.arity == len(args) && constant.name.MatchString(name) {
				args[constant.index] = constant.value
			}
		}
		count++
		fmt.Fprintf(&out, "%s call%d(%s) { return %s(%s); }\n", result, count, strings.Join(params, ", "), name, strings.Join(args, ", "))
	}
	return out.String(), count
}

// parameterType returns a parameter without its name, if it has one.
func parameterType(param string) string {
	if element, _, isArray := strings.Cut(param, "["); isArray {
		return "private " + parameterType(element) + "*"
	}
	if star := strings.LastIndex(param, "*"); star >= 0 {
		return param[:star+1]
	}
	words := strings.Fields(strings.Replace(param, "unsigned ", "u", 1))
	for i, word := range words {
		if !typeWords.MatchString(word) {
			return strings.Join(words[:i+1], " ")
		}
	}
	return ""
}
