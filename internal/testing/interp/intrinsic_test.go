package interp

import (
	"strings"
	"testing"

	"github.com/spirea-gpu/spirea/internal/ir"
)

func TestConstrainedFormsMatchTheirNames(t *testing.T) {
	for id := ir.StrictFAdd; id <= ir.StrictFCmpS; id++ {
		o := lookup(constrained[:], id)
		plain := o.id.Info().Name
		if o.op != ir.OpInvalid {
			plain = o.op.String()
		}
		name := strings.Replace(id.Info().Name, "fcmps", "fcmp", 1)
		if name != "experimental.constrained."+plain || o.rule() == nil {
			t.Errorf("%v runs as %q", id, plain)
		}
	}
}
