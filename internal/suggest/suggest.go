// Package suggest finds the name that a misspelt word was meant to be.
package suggest

import "strings"

// Nearest returns the first of the names that is fewest edits from word, whatever the case of the
// letters. It returns false if none is close enough to be a likely slip.
func Nearest(word string, names []string) (nearest string, ok bool) {
	word = strings.ToLower(word)
	tolerated := min(max(len(word)/3, 1), 6)
	for _, name := range names {
		if max(len(name)-len(word), len(word)-len(name)) > tolerated {
			continue
		}
		if edits := distance(word, strings.ToLower(name)); edits <= tolerated && edits < len(name) {
			nearest, ok, tolerated = name, true, edits-1
		}
	}
	return nearest, ok
}

// distance counts the insertions, deletions, replacements and swaps of neighbours that turn a into b.
func distance(a, b string) int {
	older, old, row := make([]int, len(b)+1), make([]int, len(b)+1), make([]int, len(b)+1)
	for j := range row {
		row[j] = j
	}
	for i := range len(a) {
		older, old, row = old, row, older
		row[0] = i + 1
		for j := range len(b) {
			row[j+1] = min(old[j+1], row[j], old[j]) + 1
			if a[i] == b[j] {
				row[j+1] = old[j]
			} else if i > 0 && j > 0 && a[i] == b[j-1] && a[i-1] == b[j] {
				row[j+1] = min(row[j+1], older[j-1]+1)
			}
		}
	}
	return row[len(b)]
}
