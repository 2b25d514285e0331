package suggest

import "testing"

func TestNearest(t *testing.T) {
	names := []string{"o", "S", "ext", "entry", "mtriple", "SPV_KHR_shader_ballot", "SPV_KHR_shader_clock"}
	for word, want := range map[string]string{
		"etx":                 "ext",
		"triple":              "mtriple",
		"s":                   "S",
		"SPV_KHR_shader_clok": "SPV_KHR_shader_clock",
		"khr_shader_clock":    "SPV_KHR_shader_clock",
		"x":                   "",
		"":                    "",
		"verbose":             "",
	} {
		if got, ok := Nearest(word, names); got != want || ok != (want != "") {
			t.Errorf("%q: got %q, %v, want %q", word, got, ok, want)
		}
	}
}
