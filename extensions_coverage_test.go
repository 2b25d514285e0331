package spirea_test

import (
	"flag"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/spirea-gpu/spirea"
	"github.com/spirea-gpu/spirea/internal/spirv/spec"
	"github.com/spirea-gpu/spirea/internal/testing/filetest"
)

var rewriteDocs = flag.Bool("rewrite-docs", false, "rewrite the table in docs/extensions.md")

// projectFiles returns the content of the files under internal whose names end with suffix, by path.
func projectFiles(t *testing.T, suffix string) map[string]string {
	files := map[string]string{}
	err := filepath.WalkDir("internal", func(path string, _ fs.DirEntry, err error) error {
		if err != nil || !strings.HasSuffix(path, suffix) {
			return err
		}
		content, err := os.ReadFile(path)
		files[filepath.ToSlash(path)] = string(content)
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return files
}

// longComposite is too large to keep as a file.
func longComposite() *filetest.Case {
	const parts = spec.MaxInstructionWords + 10
	return &filetest.Case{
		Name:    "long-composite",
		Options: spirea.Options{Triple: "spirv64", Extensions: []string{"SPV_INTEL_long_composites"}},
		Source:  fmt.Sprintf(`@table = addrspace(1) constant [%d x i8] c"%s"`, parts, strings.Repeat("x", parts)),
	}
}

func TestEveryExtensionIsEmitted(t *testing.T) {
	cases := []*filetest.Case{longComposite()}
	for path, content := range projectFiles(t, ".ll") {
		if strings.HasPrefix(path, "internal/spirv/") && strings.Contains("\n"+content, "\n; CASE ") {
			cases = append(cases, filetest.Load(t, path)...)
		}
	}
	emitted := map[string]bool{}
	for _, c := range cases {
		if len(c.Options.Extensions) == 0 {
			continue
		}
		if result, err := c.Compile(t); err == nil { // Whether it should fail is for its own test to say.
			for _, name := range result.Extensions {
				emitted[name] = true
			}
		}
	}
	for _, e := range spirea.Extensions(spirea.OpenCL) {
		if !emitted[e.Name] && !emitted[e.Alias] {
			t.Errorf("no file test emits %s", e.Name)
		}
	}
}

// askedCapabilities returns those that a row of the grammar lists, and those that a rule in Go names
// other than in a question.
func askedCapabilities(t *testing.T) (asked []spec.Capability) {
	for _, in := range spec.Core.Instructions {
		asked = append(asked, in.Capabilities...)
		for _, operand := range in.Operands {
			asked = append(asked, capabilitiesOf(operand.Kind, map[spec.Kind]bool{spec.KindCapability: true})...)
		}
	}
	mention := regexp.MustCompile(`(Can\(|Declares\(|== )?spec\.Capability(\w+)`)
	for path, content := range projectFiles(t, ".go") {
		for _, match := range mention.FindAllStringSubmatch(content, -1) {
			if row := spec.KindCapability.Named(match[2]); row != nil && match[1] == "" && !strings.HasSuffix(path, "_test.go") {
				asked = append(asked, spec.Capability(row.Value))
			}
		}
	}
	slices.Sort(asked)
	return slices.Compact(asked)
}

func capabilitiesOf(kind spec.Kind, seen map[spec.Kind]bool) (asked []spec.Capability) {
	if seen[kind] {
		return nil
	}
	seen[kind] = true
	for _, e := range kind.Info().Enumerants {
		asked = append(asked, e.Capabilities...)
		for _, parameter := range e.Parameters {
			asked = append(asked, capabilitiesOf(parameter.Kind, seen)...)
		}
	}
	return asked
}

// exemptCapabilities are those of the core that serve what spirea does not emit.
var exemptCapabilities = []spec.Capability{
	spec.CapabilityTessellationPointSize, spec.CapabilityGeometryPointSize, spec.CapabilityImageRect,
	spec.CapabilityRayQueryProvisionalKHR, spec.CapabilityVulkanMemoryModelDeviceScope,
	spec.CapabilityInputAttachmentArrayDynamicIndexing, spec.CapabilityInputAttachmentArrayNonUniformIndexing,
	spec.CapabilityStorageBuffer8BitAccess, spec.CapabilityUniformAndStorageBuffer8BitAccess, spec.CapabilityStoragePushConstant8,
}

// TestEveryCapabilityHasACause finds the capabilities that the grammar ties to nothing, and that would
// so be missing from a module that needs them. Those of unsupported extensions are out of its scope.
func TestEveryCapabilityHasACause(t *testing.T) {
	var supported spec.ExtensionSet
	for _, e := range spirea.Extensions(spirea.DefaultTarget) {
		extension, _ := spec.ExtensionNamed(e.Name)
		supported.Add(extension)
	}
	asked := askedCapabilities(t)
	for _, row := range spec.KindCapability.Info().Enumerants {
		c := spec.Capability(row.Value)
		inScope := row.Since != spec.Never || slices.ContainsFunc(row.Extensions, supported.Has)
		if inScope && !slices.Contains(exemptCapabilities, c) &&
			!slices.ContainsFunc(asked, func(other spec.Capability) bool { return other.Implies(c) }) {
			t.Errorf("nothing asks for the capability %s: add a rule, or an exemption", row.Name)
		}
	}
}

func extensionTable() string {
	var table strings.Builder
	table.WriteString("| Extension | Targets | For |\n|---|---|---|\n")
	for _, e := range spirea.Extensions(spirea.DefaultTarget) {
		var targets []string
		for i, target := range []spirea.Target{spirea.OpenCL, spirea.Vulkan} {
			if slices.ContainsFunc(spirea.Extensions(target), func(other spirea.Extension) bool { return other.Name == e.Name }) {
				targets = append(targets, []string{"OpenCL", "Vulkan"}[i])
			}
		}
		name := "`" + e.Name + "`"
		if e.Alias != "" {
			name += "<br>`" + e.Alias + "`"
		}
		fmt.Fprintf(&table, "| %s | %s | %s |\n", name, strings.Join(targets, ", "), e.Summary)
	}
	return table.String()
}

func TestDocsListTheExtensions(t *testing.T) {
	const path, start, end = "docs/extensions.md", "<!-- generated -->\n", "<!-- end -->\n"
	page, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	before, rest, _ := strings.Cut(string(page), start)
	_, after, found := strings.Cut(rest, end)
	switch want := before + start + extensionTable() + end + after; {
	case !found:
		t.Fatalf("%s lacks the marks around its table", path)
	case *rewriteDocs:
		if err := os.WriteFile(path, []byte(want), 0o644); err != nil {
			t.Fatal(err)
		}
	case string(page) != want:
		t.Errorf("the table in %s is out of date: run go test . -run %s -rewrite-docs", path, t.Name())
	}
}
