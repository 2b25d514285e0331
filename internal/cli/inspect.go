// The commands that look at things: a module, the extensions, the program's version.

package cli

import (
	"bytes"
	"cmp"
	"fmt"
	"runtime"
	"runtime/debug"
	"text/tabwriter"

	"github.com/spirea-gpu/spirea"
)

var dis = command{
	name:     "dis",
	usage:    "[FILE]",
	summary:  "print a SPIR-V binary as assembly, or a DXIL container as text",
	examples: []string{"spirea dis kernel.spv"},
	flags:    [][]flag{outputFlags},
	run:      runDis,
}

func runDis(j *job) error {
	if len(j.operands) > 1 {
		return fmt.Errorf("dis takes one input, not %d", len(j.operands))
	}
	input, err := readInput(append(j.operands, standard)[0])
	if err != nil {
		return err
	}
	text, err := spirea.Disassemble(input)
	if err != nil {
		return err
	}
	return writeOutput(cmp.Or(j.output, standard), text, false)
}

var extensions = command{
	name:     "extensions",
	summary:  "list the SPIR-V extensions that spirea can emit",
	examples: []string{"spirea extensions --target opencl"},
	flags:    [][]flag{{{name: "target", form: valued, choices: targets, help: "list only those of this target", set: setTarget}}},
	run:      runExtensions,
}

func runExtensions(j *job) error {
	var page page
	for _, e := range spirea.Extensions(j.Target) {
		if e.Alias != "" {
			e.Summary += " (also " + e.Alias + ")"
		}
		page.printf("%s\t%s\n", e.Name, e.Summary)
	}
	return page.show()
}

var version = command{
	name:    "version",
	summary: "print spirea's version",
	run:     runVersion,
}

var versionFlags = []flag{
	{name: "version", help: "print spirea's version", set: func(j *job, _ value) { j.wantsVersion = true }},
}

func runVersion(*job) error {
	number := "(devel)"
	if info, ok := debug.ReadBuildInfo(); ok {
		number = cmp.Or(info.Main.Version, number)
	}
	var page page
	page.printf("spirea %s %s %s/%s\n", number, runtime.Version(), runtime.GOOS, runtime.GOARCH)
	return page.show()
}

// A page is text for standard output, in which tabs separate aligned columns.
type page struct{ text []byte }

func (p *page) printf(format string, args ...any) { p.text = fmt.Appendf(p.text, format, args...) }

func (p *page) show() error {
	var aligned bytes.Buffer
	columns := tabwriter.NewWriter(&aligned, 0, 0, 2, ' ', 0)
	if _, err := columns.Write(p.text); err != nil {
		return err
	}
	if err := columns.Flush(); err != nil {
		return err
	}
	return writeOutput(standard, aligned.Bytes(), false)
}
