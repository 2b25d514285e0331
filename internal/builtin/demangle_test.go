package builtin

import (
	"fmt"
	"strings"
	"testing"

	"github.com/spirea-gpu/spirea/internal/ir"
)

func show(c *ir.Context, t Type) string {
	text := t.Name
	switch {
	case t.Pointee != nil:
		text = show(c, *t.Pointee) + "*"
	case t.Unsigned:
		text = "u" + c.TypeString(t.Scalar)
	case t.Name == "":
		text = c.TypeString(t.Scalar)
	}
	if t.Lanes != 0 {
		text += fmt.Sprint("x", t.Lanes)
	}
	if t.Space != 0 {
		text += fmt.Sprint("@", t.Space)
	}
	return text
}

func TestDemangle(t *testing.T) {
	c := ir.NewContext()
	for mangled, want := range map[string]string{
		"printf":                                 "printf(?)",
		"_ZN2cl3absEi":                           "_ZN2cl3absEi(?)",
		"_Z99short":                              "_Z99short(?)",
		"_Z12get_work_dimv":                      "get_work_dim()",
		"_Z5fractDv4_fPU3AS1S_":                  "fract(floatx4 floatx4@1*)",
		"_Z6selectDv2_cS_Dv2_h.1":                "select(i8x2 i8x2 ui8x2)",
		"_Z1fPU3AS2Kcz":                          "f(i8@2*)",
		"_Z1fiS5_":                               "f(i32 ?)",
		"_Z16atomic_fetch_maxPU3AS4VU7_Atomicmm": "atomic_fetch_max(ui64@4* ui64)",
		"_Z14enqueue_marker9ocl_queuejPU3AS4K12ocl_clkeventPU3AS4S0_": "enqueue_marker(ocl_queue ui32 ocl_clkevent@4* ocl_clkevent@4*)",
		"_Z17__spirv_ImageReadIDv4_j14ocl_image3d_roDv4_iET_T0_T1_":   "__spirv_ImageRead(ocl_image3d_ro i32x4)",
		"_Z1f" + strings.Repeat("P", 100000) + "i":                    "f(?)",
	} {
		n := Demangle(mangled)
		var params []string
		for _, p := range n.Params {
			params = append(params, show(c, p))
		}
		if !n.Complete {
			params = append(params, "?")
		}
		if got := n.Base + "(" + strings.Join(params, " ") + ")"; got != want {
			t.Errorf("%.60s is %s, want %s", mangled, got, want)
		}
	}
}

func FuzzDemangle(f *testing.F) {
	f.Add("_Z17__spirv_ImageReadIDv4_j3vecILi2EEET_PU3AS1KS0_")
	f.Fuzz(func(t *testing.T, name string) {
		if n := Demangle(name); !strings.Contains(name, n.Base) {
			t.Errorf("%q has the base %q", name, n.Base)
		}
	})
}
