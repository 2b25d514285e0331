// Help, made from the tables of the commands.

package cli

import (
	"cmp"
	"strings"
)

var help = command{
	name:    "help",
	usage:   "[COMMAND]",
	summary: "list the commands, or show the flags of one",
}

var helpFlags = []flag{
	{name: "help", help: "show this page", set: setHelp},
	{name: "h", set: setHelp},
}

func setHelp(j *job, _ value) { j.wantsHelp = true }

func (j *job) showHelp() error {
	c := j.command
	if c == &help && !j.wantsHelp {
		if len(j.operands) == 0 {
			return overview().show()
		}
		var err error
		if c, err = commandNamed(j.operands[0]); err != nil {
			return err
		}
	}
	return c.manual().show()
}

func overview() *page {
	p := new(page)
	p.printf("spirea compiles LLVM IR to SPIR-V.\n\nUsage: spirea COMMAND [FLAG...] [FILE...]\n\nCommands:\n")
	for _, c := range commands {
		p.printf("  %s\t%s\n", c.name, c.summary)
	}
	p.printf("\nA flag takes one dash or two. - is standard input or output, and @FILE stands for the words in FILE.\n")
	return p
}

func (c *command) manual() *page {
	p := new(page)
	p.printf("Usage: %s\n\n", strings.TrimSpace("spirea "+c.name+" [FLAG...] "+c.usage))
	p.printf("%s%s.\n\nFlags:\n", strings.ToUpper(c.summary[:1]), c.summary[1:])
	for f := range c.allFlags() {
		if f.help != "" {
			p.printf("  %s\t%s\n", f.synopsis(), f.help)
		}
	}
	if len(c.examples) > 0 {
		p.printf("\nExamples:\n  %s\n", strings.Join(c.examples, "\n  "))
	}
	return p
}

// synopsis returns the flag with its value, such as "--entry NAME".
func (f *flag) synopsis() string {
	shown := cmp.Or(f.value, strings.Join(f.choices, "|"))
	switch f.form {
	case toggle:
		return f.String()
	case optional:
		return f.String() + "[=" + shown + "]"
	}
	return f.String() + " " + shown
}
