package spirea

import (
	"fmt"
	"strconv"
	"strings"
	"unicode/utf8"
)

// A Diagnostic says where a compilation stopped, why, and what to do about it. Its fields hold the
// bytes of the input as they are, and Error makes them safe to show.
type Diagnostic struct {
	Location
	Message string
	Remedy  string // an imperative; may be empty
	Notes   []Note
	Warning bool // the compilation goes on

	// More holds the further errors that HLSL has, and its warnings.
	More []*Diagnostic

	// Extension names the SPIR-V extension whose absence from Options.Extensions is the cause, if that is the cause.
	Extension string
	Emulable  bool // Options.Emulate would do in its place
}

// A Note points at a second place that explains a Diagnostic.
type Note struct {
	Location
	Message string
}

// A Location is a place in an input. What is not known is zero.
//
// Bitcode has no lines. There Global and Source give the function and the instruction, and if the
// instruction has a debug location, File, Line and Column are those of the original source.
type Location struct {
	File         string
	Line, Column int    // from 1; a column counts bytes
	Global       string // only in bitcode: a function or a variable, such as "@main"
	Source       string // the line, or if that is long, the part of it around the column
	Caret        int    // the offset of the column in Source
}

// Error returns "file:line:column: error: message", and on further lines the source with a caret,
// the notes, the remedy and More. What is not printable is escaped.
func (d *Diagnostic) Error() string {
	var out strings.Builder
	severity := "error"
	if d.Warning {
		severity = "warning"
	}
	d.Location.write(&out, severity, d.Message)
	for _, note := range d.Notes {
		note.Location.write(&out, "note", note.Message)
	}
	if d.Remedy != "" {
		fmt.Fprintf(&out, "remedy: %s\n", printable(d.Remedy))
	}
	for _, more := range d.More {
		fmt.Fprintln(&out, more.Error())
	}
	return strings.TrimSuffix(out.String(), "\n")
}

func (at *Location) write(out *strings.Builder, severity, message string) {
	if at.File != "" || at.Line > 0 {
		out.WriteString(printable(at.File))
		if at.Line > 0 {
			fmt.Fprintf(out, ":%d", at.Line)
		}
		if at.Column > 0 {
			fmt.Fprintf(out, ":%d", at.Column)
		}
		out.WriteString(": ")
	}
	fmt.Fprintf(out, "%s: %s\n", severity, printable(message))
	switch {
	case at.Global != "" && at.Source != "":
		fmt.Fprintf(out, "  in %s: %s\n", printable(at.Global), printable(at.Source))
	case at.Global != "":
		fmt.Fprintf(out, "  in %s\n", printable(at.Global))
	case at.Source != "":
		before := printable(at.Source[:max(0, min(at.Caret, len(at.Source)))])
		fmt.Fprintf(out, "%s\n%s^\n", printable(at.Source), strings.Map(blank, before))
	}
}

// blank keeps tabs, so that the caret stands right however wide they are.
func blank(r rune) rune {
	if r == '\t' {
		return r
	}
	return ' '
}

// printable escapes, as LLVM text does, what would break a line, control a terminal or pass for a
// space, and bytes that are not UTF-8.
func printable(s string) string {
	var out strings.Builder
	for len(s) > 0 {
		r, size := utf8.DecodeRuneInString(s)
		if r == '\t' || strconv.IsPrint(r) && (r != utf8.RuneError || size > 1) {
			out.WriteString(s[:size])
		} else {
			for i := range size {
				fmt.Fprintf(&out, `\%02X`, s[i])
			}
		}
		s = s[size:]
	}
	return out.String()
}
