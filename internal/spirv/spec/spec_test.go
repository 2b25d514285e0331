package spec

import (
	"slices"
	"testing"
)

func TestEveryRowIsFoundByItsNumberAndName(t *testing.T) {
	for _, set := range append(ExtendedSets[:], &Core) {
		for i := range set.Instructions {
			if in := &set.Instructions[i]; set.Numbered(in.Number) != in || set.Named(in.Name) != in {
				t.Errorf("%s is not found", in.Name)
			}
		}
	}
	for k := range Kind(len(kinds)) {
		for i := range kinds[k].Enumerants {
			if e := &kinds[k].Enumerants[i]; k.Valued(e.Value) != e {
				t.Errorf("%s %s is not found", k.Info().Name, e.Name)
			}
		}
	}
}

func TestRenamedExtensions(t *testing.T) {
	var set ExtensionSet
	set.Add(ALTERABlockingPipes)
	if name, ok := set.Find(INTELBlockingPipes); !ok || name != ALTERABlockingPipes {
		t.Errorf("found %v, %v", name, ok)
	}
	if got := slices.Collect(KHRShaderClock.Spellings()); !slices.Equal(got, []Extension{KHRShaderClock}) {
		t.Errorf("the spellings are %v", got)
	}
}

func TestBlockingPipesHaveTheirOwnNumbers(t *testing.T) {
	read, write := Core.Named("OpReadPipeBlockingINTEL"), Core.Named("OpWritePipeBlockingINTEL")
	if read.Number != 5946 || write.Number != 5947 || write.HasResult() || len(write.Operands) != 4 {
		t.Errorf("read is %+v, and write %+v", read, write)
	}
}
