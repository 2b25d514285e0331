package spirea

import (
	"slices"
	"strings"
	"testing"

	"github.com/spirea-gpu/spirea/internal/spirv/spec"
)

func TestExtensionChoice(t *testing.T) {
	b := &backEnd{extensions: func(yield func(spec.Extension, string) bool) {
		_ = yield(spec.ALTERABlockingPipes, "") && yield(spec.KHRShaderClock, "")
	}}
	const intel, altera, clock = "SPV_INTEL_blocking_pipes", "SPV_ALTERA_blocking_pipes", "SPV_KHR_shader_clock"
	for items, want := range map[string][]string{
		"":                          nil,
		"all":                       {intel, clock},
		"khr":                       {clock},
		"+all -khr":                 {intel},
		"all -" + clock:             {intel},
		"-" + clock + " all":        {intel},
		"all -" + altera:            {clock},
		"all " + altera:             {altera, clock},
		"+" + altera + " -" + intel: {altera},
		clock + " -" + clock:        nil,
		"-" + clock + " +" + clock:  {clock},
		clock + " -all " + intel:    {intel},
		"SPV_NV_mesh_shader":        {"SPV_NV_mesh_shader"},
	} {
		var choice extensionChoice
		for item := range strings.FieldsSeq(items) {
			choice.add(item)
		}
		var got []string
		allowed := choice.allowed(b)
		for e := range allowed.All() {
			got = append(got, e.String())
		}
		if !slices.Equal(got, want) {
			t.Errorf("%s: got %v, want %v", items, got, want)
		}
	}
}
