// Response files: "@FILE" stands for the words in FILE.

package cli

import (
	"fmt"
	"runtime"
	"strings"

	"github.com/spirea-gpu/spirea/internal/source"
)

// maxResponseFiles limits the files of one command line, which ends a file that names itself.
const maxResponseFiles = 1000

func expandResponseFiles(words []string) ([]string, error) {
	files := 0
	return appendExpanded(make([]string, 0, len(words)), words, &files)
}

func appendExpanded(out, words []string, files *int) ([]string, error) {
	for _, word := range words {
		name, isFile := strings.CutPrefix(word, "@")
		if !isFile || name == "" {
			out = append(out, word)
			continue
		}
		if *files++; *files > maxResponseFiles {
			return nil, failure(fmt.Sprintf("the response files exceed the limit of %d", maxResponseFiles),
				"check whether "+name+" names itself")
		}
		inner, err := readResponseFile(name)
		if err != nil {
			return nil, err
		}
		if out, err = appendExpanded(out, inner, files); err != nil {
			return nil, err
		}
	}
	return out, nil
}

func readResponseFile(name string) ([]string, error) {
	input, err := readInput(name)
	if err != nil {
		return nil, err
	}
	text, err := source.Decode(input.Data)
	if err != nil {
		return nil, err
	}
	words, closed := splitWords(text, runtime.GOOS != "windows")
	if !closed {
		return nil, fmt.Errorf("the response file %s ends inside quotes", name)
	}
	return words, nil
}

// splitWords splits at white space outside single and double quotes. With escapes, a backslash
// takes the meaning from the next byte; on Windows it is part of a path.
func splitWords(text string, escapes bool) (words []string, closed bool) {
	var (
		word    []byte
		started bool // since "" is a word
		quote   byte
	)
	text += "\n"
	for i := 0; i < len(text); i++ {
		switch c := text[i]; {
		case c == '\\' && escapes && i+2 < len(text):
			i++
			word, started = append(word, text[i]), true
		case c == quote && quote != 0:
			quote = 0
		case quote == 0 && (c == '"' || c == '\''):
			quote, started = c, true
		case quote != 0 || strings.IndexByte(" \t\r\n", c) < 0:
			word, started = append(word, c), true
		case started:
			words, word, started = append(words, string(word)), word[:0], false
		}
	}
	return words, quote == 0
}
