// Every operation on numbers, at several widths and on every pair of edge values, against lli.

package interp_test

import (
	"errors"
	"fmt"
	"math"
	"math/big"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/spirea-gpu/spirea/internal/ir"
	"github.com/spirea-gpu/spirea/internal/testing/interp"
)

// A probe is an operation on %a, %b and %c, which have type T. It defines %r; @ starts the name of an intrinsic.
type probe struct {
	result, body string
	ulps         uint64 // by which a function of the math library may differ
	mode         int    // for fesetround
}

// probes returns a probe for each word of names, which replaces $ in the body.
func probes(result, body, names string) (all []probe) {
	for name := range strings.FieldsSeq(names) {
		all = append(all, probe{result: result, body: strings.ReplaceAll(body, "$", name)})
	}
	return all
}

func atomics(names string) []probe {
	return probes("T", "%p = alloca T\nstore T %a, ptr %p\natomicrmw $ ptr %p, T %b monotonic\n%r = load T, ptr %p", names)
}

const threeLanes = "%u = insertelement <3 x T> poison, T %a, i8 0\n%v = insertelement <3 x T> %u, T %b, i8 1\n%w = insertelement <3 x T> %v, T %c, i8 2\n"

func integerProbes(width int) []probe {
	all := slices.Concat(
		probes("T", "%r = $ T %a, %b", "add sub mul udiv sdiv urem srem shl lshr ashr and or xor"),
		probes("i1", "%r = icmp $ T %a, %b", "eq ne ugt uge ult ule sgt sge slt sle"),
		probes("i200", "%r = $ T %a to i200", "zext sext"),
		probes("float", "%r = $ T %a to float", "uitofp sitofp"),
		probes("double", "%r = $ T %a to double", "uitofp sitofp"),
		probes("T", "%r = call T @$(T %a)", "ctpop bitreverse"),
		probes("T", "%r = call T @$(T %a, i1 false)", "abs ctlz cttz"),
		probes("T", "%r = call T @$(T %a, T %b)", "smin smax umin umax sadd.sat uadd.sat ssub.sat usub.sat sshl.sat ushl.sat"),
		probes("i3", "%r = call i3 @$(T %a, T %b)", "scmp ucmp"),
		probes("T", "%r = call T @$(T %a, T %b, T %c)", "fshl fshr"),
		probes("{T, i1}", "%r = call {T, i1} @$.with.overflow(T %a, T %b)", "sadd uadd ssub usub smul umul"),
		probes("T", threeLanes+"%r = call T @vector.reduce.$(<3 x T> %w)", "add mul and or xor smin smax umin umax"),
	)
	if width == 32 {
		all = slices.Concat(all,
			probes("T", "%r = call T @$(T %a)", "bswap"),
			probes("T", "%r = call T @$(T %a, T %b)", "clmul"),
			probes("T", "%r = call T @$(T %a, T %b, i32 5)", "smul.fix umul.fix smul.fix.sat umul.fix.sat sdiv.fix udiv.fix sdiv.fix.sat udiv.fix.sat"),
			atomics("xchg add sub and nand or xor max min umax umin uinc_wrap udec_wrap usub_cond usub_sat"))
	}
	return all
}

func floatProbes(name string) []probe {
	all := slices.Concat(
		probes("T", "%r = $ T %a, %b", "fadd fsub fmul fdiv frem"),
		probes("T", "%r = $ T %a", "fneg"),
		probes("i1", "%r = fcmp $ T %a, %b", "false oeq ogt oge olt ole one ord uno ueq ugt uge ult ule une true"),
		probes("i64", "%r = $ T %a to i64", "fptoui fptosi"),
		probes("i9", "%r = call i9 @$.sat(T %a)", "fptoui fptosi"),
		probes("T", "%r = call T @$(T %a)", "fabs sqrt floor ceil trunc rint nearbyint round roundeven"),
		probes("T", "%r = call T @$(T %a, T %b)", "copysign minimum maximum minimumnum maximumnum"),
		probes("T", "%r = call T @ldexp(T %a, i32 $)", "1 -3 -20 -140 -1070 300 -2147483648"),
		probes("i1", "%r = call i1 @is.fpclass(T %a, i32 $)", "1 2 4 8 16 32 64 128 256 512"),
		probes("T", threeLanes+"%r = call T @vector.reduce.$(<3 x T> %w)", "fminimum fmaximum"),
	)
	if name == "half" || name == "bfloat" {
		return all
	}
	all = slices.Concat(all, atomics("fadd fsub fmaximum fminimum"),
		probes("half", "%r = $ T %a to half", "fptrunc"),
		probes("T", "%r = call T @$(T %a, T %b, T %c)", "fma"),
		probes("{T, T}", "%r = call {T, T} @$(T %a)", "modf"),
		probes("i1", `%r = call i1 @experimental.constrained.fcmp(T %a, T %b, metadata !"$", metadata !"fpexcept.ignore")`, "olt uge"))
	for mode, rounding := range []string{"tonearest", "downward", "upward", "towardzero"} {
		const constrained = "%r = call T @experimental.constrained.$"
		modes := fmt.Sprintf(`, metadata !"round.%s", metadata !"fpexcept.strict")`, rounding)
		for _, p := range slices.Concat(
			probes("T", constrained+"(T %a"+modes, "sqrt rint"),
			probes("T", constrained+"(T %a, T %b"+modes, "fadd fsub fmul fdiv"),
			probes("T", constrained+"(T %a, T %b, T %c"+modes, "fma"),
			probes("T", "%i = fptosi T %a to i64\n%j = mul i64 %i, 123456789123\n"+constrained+"(i64 %j"+modes, "sitofp")) {
			p.mode = mode << 10 // as in x86's fenv.h
			all = append(all, p)
		}
	}
	if name == "float" {
		for _, p := range slices.Concat(
			probes("T", "%r = call T @$(T %a)", "sin cos tan asin acos atan sinh cosh tanh exp exp2 exp10 log log2 log10"),
			probes("T", "%r = call T @$(T %a, T %b)", "pow atan2")) {
			p.ulps = 2
			all = append(all, p)
		}
	}
	return all
}

func bit(n int) *big.Int { return new(big.Int).Lsh(big.NewInt(1), uint(n)) }

func plus(n *big.Int, k int64) *big.Int { return new(big.Int).Add(n, big.NewInt(k)) }

func integerEdges(width int) []*big.Int {
	top := bit(width - 1)
	return []*big.Int{new(big.Int), bit(0), bit(1), big.NewInt(int64(width - 1)), bit(width / 2), plus(bit(width/2), -1),
		top, plus(top, -1), plus(top, 1), plus(bit(width), -1), plus(bit(width), -2)}
}

func floatEdges(width, fraction int) (edges []*big.Int) {
	exponentOne := int64(1) << fraction
	one, infinity := (int64(1)<<(width-fraction-2)-1)<<fraction, math.MaxInt64>>(64-width)&-exponentOne
	for _, n := range []int64{0, 1, exponentOne, one - exponentOne, one, one + 1, one + exponentOne*5/4, one + 8*exponentOne + 3,
		infinity - 1, infinity, infinity + exponentOne/2} {
		edges = append(edges, big.NewInt(n), plus(bit(width-1), n))
	}
	return edges
}

func TestIntegersOnLli(t *testing.T) {
	for _, width := range []int{1, 17, 32, 64, 67, 128} {
		t.Run(fmt.Sprint("i", width), func(t *testing.T) { checkGrid(t, fmt.Sprint("i", width), integerProbes(width), integerEdges(width)) })
	}
}

func TestFloatsOnLli(t *testing.T) {
	for name, bits := range map[string][2]int{"half": {16, 10}, "bfloat": {16, 7}, "float": {32, 23}, "double": {64, 52}} {
		t.Run(name, func(t *testing.T) { checkGrid(t, name, floatProbes(name), floatEdges(bits[0], bits[1])) })
	}
}

const (
	operandSize = 16
	rowSize     = 3 * operandSize
)

// gridInput returns rows of three operands: each pair of edges with a third, and then random bits.
func gridInput(edges []*big.Int) (input []byte) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, a := range edges {
		for _, b := range edges {
			for _, n := range []*big.Int{a, b, edges[random.IntN(len(edges))]} {
				operand := n.FillBytes(make([]byte, operandSize))
				slices.Reverse(operand)
				input = append(input, operand...)
			}
		}
	}
	for range 100 * rowSize {
		input = append(input, byte(random.Uint32()))
	}
	return input
}

// eachRow runs a probe on the rows of @in for which a byte of %defined is set.
const eachRow = `
declare i32 @fesetround(i32)
define void @each(ptr %probe, ptr %defined, i64 %rows, i32 %mode, ptr %out) {
  call i32 @fesetround(i32 %mode)
  br label %row
row:
  %i = phi i64 [0, %0], [%next, %skip]
  %flag = getelementptr i8, ptr %defined, i64 %i
  %runs = load i1, ptr %flag
  br i1 %runs, label %run, label %skip
run:
  %operands = getelementptr [3 x i128], ptr @in, i64 %i
  %result = getelementptr [2 x i128], ptr %out, i64 %i
  call void %probe(ptr %operands, ptr %result)
  br label %skip
skip:
  %next = add i64 %i, 1
  %more = icmp ult i64 %next, %rows
  br i1 %more, label %row, label %done
done:
  ret void
}
`

// define returns @probeN, which gives the result, and @storeN, which stores it. An operand is the low bits of 128.
func (p probe) define(n int, typ string) string {
	var loads strings.Builder
	for i, name := range "abc" {
		fmt.Fprintf(&loads, "%%p%c = getelementptr i128, ptr %%in, i8 %d\n", name, i)
		if typ[0] == 'i' && typ != "i128" {
			fmt.Fprintf(&loads, "%%w%c = load i128, ptr %%p%[1]c\n%%%[1]c = trunc i128 %%w%[1]c to T\n", name)
		} else {
			fmt.Fprintf(&loads, "%%%c = load T, ptr %%p%[1]c\n", name)
		}
	}
	return strings.ReplaceAll(fmt.Sprintf(`
define %[1]s @probe%[2]d(ptr %%in) {
%[3]s%[4]s
  ret %[1]s %%r
}
define void @store%[2]d(ptr %%in, ptr %%out) {
  %%r = call %[1]s @probe%[2]d(ptr %%in)
  store %[1]s %%r, ptr %%out
  ret void
}
`, p.result, n, &loads, strings.ReplaceAll(p.body, "@", "@llvm.")), "T", typ)
}

func checkGrid(t *testing.T, typ string, all []probe, edges []*big.Int) {
	input := gridInput(edges)
	rows := len(input) / rowSize
	var definitions, statements strings.Builder
	fmt.Fprintf(&definitions, "target datalayout = %q\n%s%s", hostLayout, bytesGlobal("in", input), eachRow)
	for n, p := range all {
		definitions.WriteString(p.define(n, typ))
	}
	module := read(t, definitions.String())
	m := interp.New(module, interp.Options{})
	in := m.Alloc(input)

	var got []interp.Value // by probe and row; poison where there is no result
	for n, p := range all {
		defined := make([]byte, rows)
		for row := range rows {
			v, err := m.Call(fmt.Sprint("probe", n), in.Offset(uint64(row*rowSize)))
			switch {
			case errors.Is(err, interp.ErrUndefined):
				v = interp.Poison()
			case err != nil:
				t.Fatal(err)
			case !v.IsPoison():
				defined[row] = 1
			}
			got = append(got, v)
		}
		if !slices.Contains(defined, 1) {
			t.Errorf("%s has no result at all", p.body)
		}
		definitions.WriteString(bytesGlobal(fmt.Sprint("defined", n), defined))
		fmt.Fprintf(&statements, "call void @each(ptr @store%d, ptr @defined%[1]d, i64 %d, i32 %d, %s)\n", n, rows, p.mode, outAt(n*rows*resultSize))
	}

	out := m.Alloc(mustLli(t, definitions.String(), statements.String(), len(got)*resultSize))
	for n, p := range all {
		result := module.Info(module.Lookup(fmt.Sprint("probe", n)).Type).Elem
		for row := range rows {
			got, want := got[n*rows+row], load(t, m, result, out, (n*rows+row)*resultSize)
			if !p.agrees(m.Context, result, got, want) {
				t.Errorf("%s\non % x: got %v, lli gives %v", p.body, input[row*rowSize:][:rowSize], got, want)
				break
			}
		}
	}
}

func (p probe) agrees(c *ir.Context, t ir.Type, got, want interp.Value) bool {
	return interp.Refines(c, t, got, want) || p.ulps > 0 && max(got.Uint(), want.Uint())-min(got.Uint(), want.Uint()) <= p.ulps
}
