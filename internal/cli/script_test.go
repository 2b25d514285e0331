package cli

import (
	"os"
	"slices"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/spirea-gpu/spirea/internal/testing/tools"
)

func TestMain(m *testing.M) {
	main := func() { os.Exit(Main(os.Args, func(int) {})) }
	testscript.Main(m, map[string]func(){"spirea": main, "llc": main, "llc-99": main, "llvm-spirv": main, "opt": main})
}

// TestScripts runs testdata/script. Each script starts with the files of testdata/common, and has two more commands:
//
//	tool NAME ARG...   runs an outside program, or skips the rest of the script if it is missing
//	files NAME...      checks that the current folder holds just these
func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir:                 "testdata/script",
		RequireExplicitExec: true,
		Setup: func(env *testscript.Env) error {
			env.Values[testKey{}] = env.T()
			return os.CopyFS(env.WorkDir, os.DirFS("testdata/common"))
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"tool": runTool, "files": checkFiles},
	})
}

type testKey struct{}

func runTool(ts *testscript.TestScript, negated bool, args []string) {
	path := tools.Path(ts.Value(testKey{}).(testing.TB), tools.Program(args[0]))
	if err := ts.Exec(path, args[1:]...); (err != nil) != negated {
		ts.Fatalf("%s: %v", args[0], err)
	}
}

func checkFiles(ts *testscript.TestScript, _ bool, want []string) {
	entries, err := os.ReadDir(ts.MkAbs("."))
	ts.Check(err)
	var got []string
	for _, entry := range entries {
		got = append(got, entry.Name())
	}
	if !slices.Equal(got, want) {
		ts.Fatalf("the folder holds %q", got)
	}
}
