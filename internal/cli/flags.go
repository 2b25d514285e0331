// The one parser of flags. It takes what LLVM's tools take: one dash or two, a value after "=" or in
// the next word, and flags among the file names.

package cli

import (
	"errors"
	"fmt"
	"iter"
	"os"
	"slices"
	"strconv"
	"strings"

	"github.com/spirea-gpu/spirea/internal/suggest"
)

// A flag is a row of a command's table. Rows hold no calls, so the tables cost nothing at start-up.
type flag struct {
	name  string
	form  form
	value string // what help shows for the value
	help  string

	// choices, if set, are the only values that the flag takes.
	choices []string

	// set applies the flag. A flag without one is taken, and changes nothing in the result.
	set func(*job, value)

	// refusal, if set, says why the flag is not supported.
	refusal string
}

// A form says how a flag gets its value.
type form uint8

const (
	toggle   form = iota // it has none, but "=false" takes the flag back
	valued               // after "=" or in the next word
	joined               // as valued, or right after the name, as in -O2
	optional             // after "=", or not at all
	several              // in as many of the next words as help shows
)

// A value is what the command line gives a flag.
type value struct {
	text   string
	choice int // the index in the flag's choices
}

// list returns the items of a value that has commas between them.
func (v value) list() []string {
	return strings.FieldsFunc(v.text, func(r rune) bool { return r == ',' || r == ' ' })
}

// A setting is one use of a flag.
type setting struct {
	*flag
	value value
}

// String returns the name as help and messages write it.
func (f *flag) String() string {
	if len(f.name) == 1 {
		return "-" + f.name
	}
	return "--" + f.name
}

func (c *command) allFlags() iter.Seq[*flag] {
	return func(yield func(*flag) bool) {
		for _, table := range append(slices.Clip(c.flags), helpFlags) {
			for i := range table {
				if !yield(&table[i]) {
					return
				}
			}
		}
	}
}

// parse applies the flags among words, and keeps the other words as operands.
func (j *job) parse(words []string) error {
	p := parser{command: j.command, words: words}
	for len(p.words) > 0 {
		switch word := p.next(); {
		case word == "--":
			j.operands, p.words = append(j.operands, p.words...), nil
		case j.slashes && p.isSlashFlag(word):
			p.words = slices.Insert(p.words, 0, "-"+word[1:])
		case word == "-" || !strings.HasPrefix(word, "-"):
			j.operands = append(j.operands, word)
		default:
			if err := p.flag(word); err != nil {
				return err
			}
		}
	}
	for _, s := range p.settings {
		if s.set != nil {
			s.set(j, s.value)
		}
	}
	return j.mistake
}

// isSlashFlag tells /Fo from the path of a file.
func (p *parser) isSlashFlag(word string) bool {
	if !strings.HasPrefix(word, "/") {
		return false
	}
	if f, _, _ := p.lookup(word[1:]); f == nil {
		return false
	}
	_, err := os.Stat(word)
	return err != nil
}

type parser struct {
	*command
	words    []string // that are still to read
	settings []setting
}

func (p *parser) next() string {
	word := p.words[0]
	p.words = p.words[1:]
	return word
}

func (p *parser) flag(word string) error {
	f, text, given := p.lookup(strings.TrimPrefix(word[1:], "-"))
	switch {
	case f == nil:
		return p.unknown(word)
	case f.form == toggle && given:
		on, err := strconv.ParseBool(text)
		if err != nil {
			return fmt.Errorf("%s takes true, false or no value, not %q", f, text)
		}
		if !on {
			p.settings = slices.DeleteFunc(p.settings, func(s setting) bool { return s.flag == f })
			return nil
		}
	case f.form == several:
		n := min(len(strings.Fields(f.value)), len(p.words))
		if text, p.words = strings.Join(p.words[:n], " "), p.words[n:]; given || len(value{text: text}.list()) != len(strings.Fields(f.value)) {
			return errors.New(f.String() + " needs " + f.value)
		}
	case f.form == valued || f.form == joined:
		if !given && len(p.words) > 0 {
			text = p.next()
		}
		if text == "" && f.refusal == "" && !(given && f.value == listValue) {
			return errors.New(f.String() + " needs a value")
		}
	}
	return p.add(f, text)
}

// listValue marks the flags whose value may be empty, as it is when a build system has nothing to list.
const listValue = "LIST"

func (p *parser) add(f *flag, text string) error {
	if f.refusal != "" {
		return fmt.Errorf("%s is not supported: %s", f, f.refusal)
	}
	choice := slices.Index(f.choices, text)
	if f.choices != nil && choice < 0 {
		return failure(fmt.Sprintf("%s does not take %q", f, text), "choose from "+strings.Join(f.choices, ", "))
	}
	p.settings = append(p.settings, setting{f, value{text, choice}})
	return nil
}

// lookup finds the flag of a word that has lost its dashes, and the value in that word, if there is one.
func (c *command) lookup(word string) (found *flag, text string, given bool) {
	name, text, given := strings.Cut(word, "=")
	for f := range c.allFlags() {
		if f.name == name {
			return f, text, given
		}
	}
	for f := range c.allFlags() {
		if rest, ok := strings.CutPrefix(word, f.name); ok && f.form == joined {
			return f, rest, true
		}
	}
	return nil, "", false
}

func (c *command) unknown(word string) error {
	word, _, _ = strings.Cut(word, "=")
	var names []string
	for f := range c.allFlags() {
		names = append(names, f.name)
	}
	remedy := fmt.Sprintf(`run "spirea help %s" for its flags`, c.name)
	if nearest, ok := suggest.Nearest(strings.TrimLeft(word, "-"), names); ok {
		remedy = "write " + (&flag{name: nearest}).String()
	}
	return failure(fmt.Sprintf("%s has no flag %s", c.name, word), remedy)
}
