package opt_test

// Random programs as a front end writes them: every variable is an alloca, and there are calls,
// counted loops, constant conditions and wave operations, with and without convergence tokens.

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/spirea-gpu/spirea/internal/ir"
	"github.com/spirea-gpu/spirea/internal/opt"
	"github.com/spirea-gpu/spirea/internal/parallel"
)

const sourceHeader = `
@table = internal constant { i16, [2 x i8], float, <2 x i32> } { i16 7, [2 x i8] c"ab", float 1.5, <2 x i32> <i32 -2, i32 9> }
declare i32 @llvm.spv.flattened.thread.id.in.group()
declare i32 @llvm.spv.wave.reduce.sum.i32(i32)
declare token @llvm.experimental.convergence.entry()
declare token @llvm.experimental.convergence.loop()
declare void @llvm.memmove.p0.p0.i32(ptr, ptr, i32, i1)
declare void @llvm.memset.p0.i32(ptr, i8, i32, i1)
`

// Each of these takes 16 bytes.
var variableTypes = []string{"[16 x i8]", "[4 x i32]", "<4 x float>", "{ i8, i32, i64 }", "{ <2 x i32>, [2 x float] }"}

var accessTypes = []struct {
	name  string
	bytes int
}{
	{"i32", 4}, {"i32", 4}, {"i32", 4}, {"float", 4}, {"i8", 1}, {"i16", 2}, {"i64", 8},
	{"<4 x i8>", 4}, {"<2 x i32>", 8}, {"<3 x float>", 12}, {"<4 x i32>", 16}, {"<2 x i64>", 16},
}

type source struct {
	*rand.Rand
	out, allocas strings.Builder
	names        int
	callees      int
	token        string // empty in a function without tokens
	jumps        []string
	counters     []string
}

func choice[T any](s *source, items ...T) T { return items[s.IntN(len(items))] }

func (s *source) name() string {
	s.names++
	return fmt.Sprint("n", s.names)
}

func (s *source) line(format string, args ...any) { fmt.Fprintf(&s.out, format+"\n", args...) }

func (s *source) value(format string, args ...any) string {
	v := "%" + s.name()
	s.line("  %s = %s", v, fmt.Sprintf(format, args...))
	return v
}

func (s *source) bundle() string {
	if s.token == "" {
		return ""
	}
	return fmt.Sprintf(` [ "convergencectrl"(token %s) ]`, s.token)
}

func (s *source) hash() string { return s.value("load i32, ptr %%hash") }

func (s *source) mix(v string) {
	s.line("  store i32 %s, ptr %%hash", s.value("add i32 %s, %s", s.value("mul i32 %s, 1000003", s.hash()), v))
}

func (s *source) number(depth int) string {
	switch n := s.IntN(5); {
	case n == 0:
		return choice(s, "0", "1", "-1", "77")
	case n == 1 && len(s.counters) > 0:
		return s.value("load i32, ptr %s", choice(s, s.counters...))
	case n == 2 || depth == 0:
		return choice(s, s.hash(), "%seed")
	}
	return s.value("%s i32 %s, %s", choice(s, "and", "or", "xor", "xor", "add", "sub", "mul"), s.number(depth-1), s.number(depth-1))
}

func (s *source) condition() string {
	if s.IntN(3) == 0 {
		return s.value("icmp %s i32 %s, 1", choice(s, "eq", "ult", "sgt"), s.number(0))
	}
	return s.value("icmp eq i32 %s, 0", s.value("urem i32 %s, %d", s.hash(), 2+s.IntN(2)))
}

func (s *source) address(bytes int, variables ...string) string {
	unit := choice(s, 4, min(bytes&-bytes, 8), min(bytes&-bytes, 8))
	return s.value("getelementptr i8, ptr %s, i32 %d", choice(s, variables...), s.IntN((16-bytes)/unit+1)*unit)
}

func (s *source) memory() {
	t, variables := choice(s, accessTypes...), []string{"%a", "%b", "%own", "%shared"}
	wide := fmt.Sprint("i", 8*t.bytes)
	switch s.IntN(6) {
	case 0:
		from := s.address(t.bytes, append(variables, "@table")...)
		s.line("  call void @llvm.memmove.p0.p0.i32(ptr %s, ptr %s, i32 %d, i1 false)", s.address(t.bytes, variables...), from, t.bytes)
	case 1:
		s.line("  call void @llvm.memset.p0.i32(ptr %s, i8 %d, i32 %d, i1 false)", s.address(t.bytes, variables...), s.IntN(3), t.bytes)
	case 2, 3:
		spread := s.value("mul i128 %s, 123456789012345678901234567891", s.value("sext i32 %s to i128", s.number(1)))
		if t.bytes < 16 {
			spread = s.value("trunc i128 %s to %s", spread, wide)
		}
		s.line("  store %s %s, ptr %s, align 1", t.name, s.value("bitcast %s %s to %s", wide, spread, t.name), s.address(t.bytes, variables...))
	default:
		loaded := s.value("load %s, ptr %s, align 1", t.name, s.address(t.bytes, append(variables, "@table")...))
		bits := s.value("zext %s %s to i160", wide, s.value("bitcast %s %s to %s", t.name, loaded, wide))
		s.mix(s.value("trunc i160 %s to i32", s.value("urem i160 %s, 4294967291", bits)))
	}
}

func (s *source) jump(to string) { s.line("  br label %%%s", to) }

func (s *source) branch(condition, then, otherwise string) {
	s.line("  br i1 %s, label %%%s, label %%%s", condition, then, otherwise)
}

func (s *source) statements(depth int) {
	for range s.IntN(4) {
		switch n := s.IntN(9); {
		case n < 2:
			s.memory()
		case n == 2:
			s.mix(s.number(3))
		case n == 3 && s.callees > 0:
			s.mix(s.value("call i32 @f%d(i32 %s, ptr byval([4 x i32]) %%a, ptr %%b)%s", s.IntN(s.callees), s.number(1), s.bundle()))
		case n < 5 || depth == 0:
			s.mix(s.value("call i32 @llvm.spv.wave.reduce.sum.i32(i32 %s)%s", s.hash(), s.bundle()))
		case n < 7:
			s.ifElse(depth - 1)
		default:
			s.loop(depth - 1)
		}
	}
}

func (s *source) ifElse(depth int) {
	arms, end := []string{s.name(), s.name()}, s.name()
	s.branch(s.condition(), arms[0], arms[1])
	for _, arm := range arms {
		s.line("%s:", arm)
		s.statements(depth)
		s.jump(choice(s, end, end, choice(s, s.jumps...)))
	}
	s.line("%s:", end)
}

func (s *source) loop(depth int) {
	head, body, latch, end, counter := s.name(), s.name(), s.name(), s.name(), "%"+s.name()
	token, jumps, counters, testsFirst := s.token, s.jumps, s.counters, s.IntN(2) == 0
	limit := choice(s, "0", "2", "3", s.value("and i32 %s, 3", s.number(0)))
	test := func(next string) {
		s.branch(s.value("icmp ult i32 %s, %s", s.value("load i32, ptr %s", counter), limit), next, choice(s, end, end, end, choice(s, jumps...)))
	}
	fmt.Fprintf(&s.allocas, "  %s = alloca i32\n", counter)
	s.line("  store i32 0, ptr %s\n  br label %%%s\n%s:", counter, head, head)
	if token != "" {
		s.token = s.value("call token @llvm.experimental.convergence.loop()%s", s.bundle())
	}
	if testsFirst {
		test(body)
		s.line("%s:", body)
	}
	s.jumps, s.counters = append(jumps, latch, end), append(counters, counter)
	s.statements(depth)
	s.line("  br label %%%s\n%s:", latch, latch)
	s.line("  store i32 %s, ptr %s", s.value("add i32 %s, 1", s.value("load i32, ptr %s", counter)), counter)
	if testsFirst {
		s.jump(head)
	} else {
		test(head)
	}
	if s.IntN(3) != 0 {
		s.line(`, !llvm.loop !0`)
	}
	s.line("%s:", end)
	s.token, s.jumps, s.counters = token, jumps, counters
}

func (s *source) function(hasTokens bool) string {
	s.out.Reset()
	s.allocas.Reset()
	if s.token, s.jumps = "", []string{"done"}; hasTokens {
		s.token = s.value("call token @llvm.experimental.convergence.entry()")
	}
	s.line("  store i32 %%seed, ptr %%hash\n  call void @llvm.memset.p0.i32(ptr %%b, i8 3, i32 16, i1 false)")
	s.line("  store [2 x <2 x i32>] [<2 x i32> <i32 1, i32 2>, <2 x i32> <i32 3, i32 4>], ptr %%a, align 1")
	s.statements(3)
	s.line("  br label %%done\ndone:")
	s.memory()
	s.line("  ret i32 %s\n}", s.hash())
	return fmt.Sprintf("define internal i32 @f%d(i32 %%seed, ptr byval([4 x i32]) %%own, ptr %%shared) convergent %s {\n"+
		"  %%hash = alloca i32\n  %%a = alloca %s, align 16\n  %%b = alloca %s, align 16\n%s%s",
		s.callees, choice(s, "", "alwaysinline", "noinline"), choice(s, variableTypes...), choice(s, variableTypes...), &s.allocas, &s.out)
}

func randomSource(seed uint64) string {
	s, program := &source{Rand: rand.New(rand.NewPCG(seed, 5))}, sourceHeader
	for last := s.IntN(3); s.callees <= last; s.callees++ {
		// Only a caller that has tokens can say which lanes enter a callee that has them.
		program += s.function(seed%3 == 0 || seed%3 == 1 && s.callees == last)
	}
	if s.token != "" {
		s.token = "%entry"
	}
	return program + fmt.Sprintf(`define i32 @main() convergent {
  %%entry = call token @llvm.experimental.convergence.entry()
  %%memory = alloca [4 x i32], align 16
  store <4 x i32> <i32 5, i32 6, i32 7, i32 8>, ptr %%memory
  %%lane = call i32 @llvm.spv.flattened.thread.id.in.group()
  %%result = call i32 @f%d(i32 %%lane, ptr byval([4 x i32]) %%memory, ptr %%memory)%s
  ret i32 %%result
}
!0 = distinct !{!0, !1}
!1 = !{!"llvm.loop.unroll.full"}
`, s.callees-1, s.bundle())
}

func TestRandomSourceKeepsItsLanes(t *testing.T) {
	asShader := func(m *ir.Module) error {
		if err := opt.Inline(m, always, parallel.Pool{}); err != nil {
			return err
		}
		if err := opt.Promote(m, parallel.Pool{}); err != nil {
			return err
		}
		return optimize(m, opt.ForLevel(2)...)
	}
	asKernel := func(m *ir.Module) error { return optimize(m, everything()...) }
	for seed := range *programs {
		for _, transform := range []func(*ir.Module) error{asShader, asKernel} {
			if err := sameLanes(parse(t, randomSource(seed)), transform); err != nil {
				t.Fatalf("seed %d: %v", seed, err)
			}
		}
	}
}
