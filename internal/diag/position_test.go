package diag

import "testing"

func TestPositionsNameTheirFileAndLine(t *testing.T) {
	var set FileSet
	first, _ := set.Add("first", "one\r\ntwo")
	second, _ := set.Add("second", "\nthree\n")
	for _, c := range []struct {
		file                 *File
		offset, line, column int
		text                 string
	}{
		{first, 0, 1, 1, "one"}, {first, 6, 2, 2, "two"}, {first, 8, 2, 4, "two"},
		{second, 0, 1, 1, ""}, {second, 3, 2, 3, "three"}, {second, 7, 3, 1, ""},
	} {
		pos := c.file.Pos(c.offset)
		line, column, text := set.File(pos).Line(pos)
		if set.File(pos) != c.file || line != c.line || column != c.column || text != c.text {
			t.Errorf("%s+%d is %s:%d:%d %q", c.file.Name, c.offset, set.File(pos).Name, line, column, text)
		}
	}
	if set.File(NoPos) != nil {
		t.Error("NoPos has a file")
	}
}
