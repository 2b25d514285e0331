package cli

import (
	"cmp"
	"slices"
	"strings"
)

// writeRule writes a rule of make, which says that the output needs the input and what that includes.
func (j *job) writeRule(included []string) error {
	target, files := cmp.Or(j.output, j.header, j.operands[0]), slices.Concat(j.operands, included)
	if strings.ContainsAny(target+strings.Join(files, ""), "\r\n") {
		return failure("a rule of make cannot name a file that has a line break in its name", "rename the file")
	}
	escape := strings.NewReplacer(" ", `\ `, "#", `\#`, "$", "$$")
	text := []byte(escape.Replace(target) + ":")
	for _, name := range files {
		text = append(text, " \\\n  "+escape.Replace(name)...)
	}
	return writeOutput(cmp.Or(j.rule, j.operands[0]+".d"), append(text, '\n'), false)
}
