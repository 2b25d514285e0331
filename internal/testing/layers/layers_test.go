// Package layers holds the test that keeps each package in its layer.
package layers

import (
	"fmt"
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path"
	"strings"
	"testing"
)

const module = "github.com/spirea-gpu/spirea"

// layers lists the product's packages from the top down. A package imports only those of lower rows, and those that
// share its entry: one that ends in "/..." stands for a tree, apart from the packages that have an entry of their own.
var layers = [][]string{
	{"cmd/..."},
	{"internal/cli"},
	{"."},
	{"internal/llvm/text", "internal/llvm/bitcode", "internal/hlsl/...", "internal/spirv/...", "internal/dxil/..."},
	{"internal/llvm", "internal/prepare"},
	{"internal/link", "internal/opt", "internal/legalize", "internal/logical", "internal/structurize", "internal/verify"},
	{"internal/fold", "internal/ssa"},
	{"internal/builtin", "internal/cfg", "internal/layout", "internal/triple"},
	{"internal/ir", "internal/spirv/spec/...", "internal/bitstream", "internal/parallel"},
	{"internal/diag", "internal/intern", "internal/scratch", "internal/source", "internal/suggest"},
}

// onlyForTests lists what the product never imports. It stays one static binary that starts at once.
var onlyForTests = []string{module + "/internal/testing/...", "testing/...", "github.com/ebitengine/purego/...", "C"}

func matches(pattern, pkg string) bool {
	root, isTree := strings.CutSuffix(pattern, "/...")
	return pkg == root || isTree && strings.HasPrefix(pkg, root+"/")
}

// entryOf returns the longest entry that matches a package and its row, or "" if there is none.
func entryOf(pkg string) (entry string, row int) {
	for i, entries := range layers {
		for _, e := range entries {
			if matches(e, pkg) && len(e) > len(entry) {
				entry, row = e, i
			}
		}
	}
	return entry, row
}

// objection says why a package of the product must not import a path, or "" if it may.
func objection(pkg, imported string) string {
	for _, pattern := range onlyForTests {
		if matches(pattern, imported) {
			return "which is only for tests"
		}
	}
	if !matches(module+"/...", imported) {
		return ""
	}
	from, fromRow := entryOf(pkg)
	to, toRow := entryOf(path.Join(".", strings.TrimPrefix(imported, module)))
	if from != "" && to != "" && from != to && toRow <= fromRow {
		return fmt.Sprintf("which is in row %d, and not below row %d", toRow+1, fromRow+1)
	}
	return ""
}

// The files are parsed, and not listed by the go command, so that those for other systems count too.
func TestImportsGoDown(t *testing.T) {
	tree, checked := os.DirFS("../../.."), 0
	err := fs.WalkDir(tree, ".", func(file string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && file != "." && (file == "internal/testing" || entry.Name() == "testdata" || entry.Name()[0] == '.'):
			return fs.SkipDir
		case path.Ext(file) != ".go" || strings.HasSuffix(file, "_test.go"):
			return nil
		}
		checked++
		return checkFile(t, tree, file)
	})
	if err != nil || checked == 0 {
		t.Fatalf("checked %d files: %v", checked, err)
	}
}

func checkFile(t *testing.T, tree fs.FS, file string) error {
	source, err := fs.ReadFile(tree, file)
	if err != nil {
		return err
	}
	parsed, err := parser.ParseFile(token.NewFileSet(), file, source, parser.ImportsOnly)
	if err != nil {
		return err
	}
	pkg := path.Dir(file)
	if entry, _ := entryOf(pkg); entry == "" {
		t.Errorf("%s is in no layer; add its package to the table", file)
	}
	for _, spec := range parsed.Imports {
		imported := strings.Trim(spec.Path.Value, "\"`")
		if why := objection(pkg, imported); why != "" {
			t.Errorf("%s imports %s, %s", file, imported, why)
		}
	}
	return nil
}

func TestObjections(t *testing.T) {
	for _, c := range []struct {
		pkg, imported string
		allowed       bool
	}{
		{"internal/cli", module, true},
		{"internal/ir", "strings", true},
		{"internal/spirv/kernel", module + "/internal/spirv/emit", true},
		{"internal/triple", module + "/internal/spirv/spec", true},
		{"internal/opt", module, false},
		{"internal/opt", module + "/internal/legalize", false},
		{"internal/llvm/text", module + "/internal/llvm/bitcode", false},
		{"internal/spirv/kernel", module + "/internal/llvm/text", false},
		{"internal/spirv/spec", module + "/internal/spirv/emit", false},
		{"cmd/spirea", module + "/internal/testing/tools", false},
		{"cmd/spirea", "github.com/ebitengine/purego", false},
		{".", "C", false},
	} {
		if why := objection(c.pkg, c.imported); (why == "") != c.allowed {
			t.Errorf("%s imports %s: got objection %q", c.pkg, c.imported, why)
		}
	}
}
