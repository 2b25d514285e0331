// Package source turns the bytes of a file into text, and tells which language a text is in.
package source

import (
	"strings"
	"unsafe"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Decode returns data as a string, in UTF-8 if it starts with a byte-order mark. Other data is not
// copied, so it must not change while the string is in use.
func Decode(data []byte) (string, error) {
	text := unsafe.String(unsafe.SliceData(data), len(data))
	if !hasPrefix(text, "\xEF\xBB\xBF", "\xFF\xFE", "\xFE\xFF") {
		return text, nil
	}
	text, _, err := transform.String(unicode.BOMOverride(transform.Nop), text)
	return text, err
}

func hasPrefix(text string, prefixes ...string) bool {
	for _, prefix := range prefixes {
		if strings.HasPrefix(text, prefix) {
			return true
		}
	}
	return false
}
