package interp_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/spirea-gpu/spirea/internal/ir"
	"github.com/spirea-gpu/spirea/internal/testing/flowgen"
	"github.com/spirea-gpu/spirea/internal/testing/interp"
)

var shorthand = strings.NewReplacer(
	"ENTRY", "call token @llvm.experimental.convergence.entry()",
	"ANCHOR", "call token @llvm.experimental.convergence.anchor()",
	"LOOP", "call token @llvm.experimental.convergence.loop()",
	"MEET", "call void @meet()",
	"<", `["convergencectrl"(token `, ">", ")]", " ; ", "\n")

// meetings runs a body in which %id is the lane's index, and lists the lanes of each call of @meet, in order.
func meetings(t *testing.T, body string, shape interp.Workgroup, policy interp.Policy) (string, error) {
	t.Helper()
	var met []string
	options := interp.Options{Policy: policy, Functions: map[string]interp.Operation{
		"id":      interp.LaneOp(func(c *interp.Call) interp.Value { return interp.Uint(uint64(c.Lane.Index)) }),
		"barrier": interp.Barrier(),
		"meet": interp.Collective(ir.ScopeSubgroup, func(calls []*interp.Call) error {
			lanes := ""
			for _, c := range calls {
				lanes += fmt.Sprint(c.Lane.Index)
			}
			met = append(met, lanes)
			return nil
		}),
	}}
	m := read(t, shorthand.Replace(`
declare i8 @id()
declare void @meet() convergent
declare void @barrier() convergent
define void @inner() convergent {
  %e = ENTRY ; MEET <%e> ; ret void
}
define void @f() convergent {
  %id = call i8 @id() ; %odd = trunc i8 %id to i1 ; %half = lshr i8 %id, 1
`+body+"\n}"))
	_, err := interp.New(m, options).Dispatch("f", shape)
	return strings.Join(met, " "), err
}

// The loop is block 1, and lanes 0 and 1 leave it in its first iteration, 2 and 3 in its second.
const (
	loopHead = "br label %loop ; loop: %i = phi i8 [0, %0], [%next, %latch] ; "
	loopTail = "%next = add i8 %i, 1 ; %done = icmp eq i8 %i, %half ; br i1 %done, label %break, label %latch ; latch: br label %loop ; break: "
)

func TestCycles(t *testing.T) {
	for name, c := range map[string]struct{ body, want string }{
		"a join waits for both ways, in any layout": {
			"br i1 %odd, label %then, label %join ; join: MEET ; ret void ; then: MEET ; br label %join", "13 0123"},
		"lanes that returned are not waited for": {
			"br i1 %odd, label %out, label %on ; out: ret void ; on: MEET ; ret void", "02"},
		"without tokens, an exit gathers all iterations": {
			loopHead + "MEET ; " + loopTail + "MEET ; ret void", "0123 23 0123"},
		"the loop's token extends the loop, and the entry's does not": {
			"%e = ENTRY ; " + loopHead + "%l = LOOP <%e> ; " + loopTail + "MEET <%l> ; MEET <%e> ; ret void", "01 23 0123"},
		"a call passes its token on": {
			"%e = ENTRY ; " + loopHead + "%l = LOOP <%e> ; " + loopTail + "call void @inner() <%l> ; call void @inner() <%e> ; ret void", "01 23 0123"},
		"an anchor belongs to its iteration": {
			loopHead + "%a = ANCHOR ; " + loopTail + "MEET <%a> ; %b = ANCHOR ; MEET <%b> ; ret void", "01 23 0123"},
		"two calls of one function do not meet": {
			"br i1 %odd, label %a, label %b ; a: call void @inner() ; ret void ; b: call void @inner() ; ret void", "02 13"},
		"a lane that continues early waits at the header": {
			"br label %h ; h: %again = phi i1 [false, %0], [true, %b], [true, %c] ; MEET ; br i1 %again, label %out, label %b ; " +
				"b: br i1 %odd, label %h, label %c ; c: MEET ; br label %h ; out: ret void", "0123 02 0123"},
		"an irreducible cycle counts passes through its header": {
			"br i1 %odd, label %h, label %side ; h: br label %side ; side: %last = phi i1 [false, %0], [true, %h] ; " +
				"MEET ; br i1 %last, label %out, label %h ; out: ret void", "02 0123"},
	} {
		if got, err := meetings(t, c.body, interp.Workgroup{Lanes: 4, WaveSize: 4}, nil); got != c.want || err != nil {
			t.Errorf("%s: got %q, want %q; error %v", name, got, c.want, err)
		}
	}
}

func TestStructured(t *testing.T) {
	type constructs = map[ir.Block]interp.Construct
	const (
		loop   = loopHead + loopTail + "MEET ; br label %after ; after: MEET ; ret void"
		choice = "switch i8 %half, label %case [] ; case: MEET ; br label %merge ; merge: MEET ; ret void"
		skip   = "br label %h ; h: %again = phi i1 [false, %0], [true, %c] ; br i1 %again, label %out, label %b ; " +
			"b: br i1 %odd, label %c, label %d ; d: MEET ; br label %c ; c: MEET ; br label %h ; out: ret void"
	)
	for name, c := range map[string]struct {
		body       string
		constructs constructs
		joinCases  bool
		want       string
	}{
		"an exit inside the loop":        {loop, constructs{1: {Merge: 4, Continue: 2}}, false, "01 23 0123"},
		"an exit that is the merge":      {loop, constructs{1: {Merge: 3, Continue: 2}}, false, "0123 0123"},
		"selectors split a case":         {choice, constructs{0: {Merge: 2}}, false, "01 23 0123"},
		"or do not":                      {choice, constructs{0: {Merge: 2}}, true, "0123 0123"},
		"a continue target gathers them": {skip, constructs{1: {Merge: 5, Continue: 4}}, false, "02 0123"},
	} {
		policy := interp.Structured{JoinCases: c.joinCases, Construct: func(_ *ir.Func, b ir.Block) interp.Construct { return c.constructs[b] }}
		if got, err := meetings(t, c.body, interp.Workgroup{Lanes: 4, WaveSize: 4}, policy); got != c.want || err != nil {
			t.Errorf("%s: got %q, want %q; error %v", name, got, c.want, err)
		}
	}
}

func TestBarriers(t *testing.T) {
	shape := interp.Workgroup{Lanes: 5, WaveSize: 3}
	got, err := meetings(t, "MEET ; MEET ; call void @barrier() ; MEET ; ret void", shape, nil)
	if want := "012 012 34 34 012 34"; got != want || err != nil {
		t.Errorf("got %q, want %q; error %v", got, want, err)
	}
	_, err = meetings(t, "br i1 %odd, label %a, label %b ; a: call void @barrier() ; ret void ; b: call void @barrier() ; ret void", shape, nil)
	if !errors.Is(err, interp.ErrUndefined) {
		t.Errorf("a divergent barrier gave error %v", err)
	}
}

func TestLanesShareMemoryButForTheirOwn(t *testing.T) {
	m := read(t, `
@common = addrspace(3) global i8 0
@own = addrspace(10) global [2 x i8] c"\00\10"
define i8 @f() {
  %a = atomicrmw add ptr addrspace(3) @common, i8 1 monotonic
  %b = atomicrmw add ptr addrspace(10) getelementptr (i8, ptr addrspace(10) @own, i8 1), i8 1 monotonic
  %sum = add i8 %a, %b
  ret i8 %sum
}`)
	machine := interp.New(m, interp.Options{PerLane: func(g *ir.Global) bool { return m.SpaceOf(g) == 10 }})
	got, err := machine.Dispatch("f", interp.Workgroup{Lanes: 3, WaveSize: 2})
	if want := "[0x10 0x11 0x12]"; fmt.Sprint(got) != want || err != nil {
		t.Errorf("got %v, want %s; error %v", got, want, err)
	}
}

func BenchmarkWorkgroup(b *testing.B) {
	var modules [64]*ir.Module
	for seed := range modules {
		modules[seed] = ir.NewContext().NewModule()
		flowgen.Add(modules[seed], "f", uint64(seed))
	}
	for i := 0; b.Loop(); i++ {
		if _, err := flowgen.Run(modules[i%len(modules)], "f", nil); err != nil {
			b.Fatal(err)
		}
	}
}
