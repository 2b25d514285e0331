package spirea_test

import (
	"bytes"
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"unicode/utf16"

	"github.com/spirea-gpu/spirea"
	"github.com/spirea-gpu/spirea/internal/testing/tools"
)

// kernels returns a module of so many small kernels.
func kernels(count int) string {
	var out strings.Builder
	out.WriteString("target triple = \"spirv64-unknown-unknown\"\n")
	for i := range count {
		fmt.Fprintf(&out, `
define spir_kernel void @"größe%d"(ptr addrspace(1) %%data) {
  %%old = load i32, ptr addrspace(1) %%data, align 4
  %%new = mul i32 %%old, %[1]d
  store i32 %%new, ptr addrspace(1) %%data, align 4
  ret void
}
`, i)
	}
	return out.String()
}

func input(text string) spirea.Input { return spirea.Input{Name: "in.ll", Data: []byte(text)} }

func compile(t testing.TB, options spirea.Options, inputs ...spirea.Input) *spirea.Result {
	t.Helper()
	result, err := spirea.Compile(t.Context(), options, inputs...)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func diagnose(t *testing.T, options spirea.Options, inputs ...spirea.Input) *spirea.Diagnostic {
	t.Helper()
	result, err := spirea.Compile(t.Context(), options, inputs...)
	d, ok := errors.AsType[*spirea.Diagnostic](err)
	if !ok || result != nil {
		t.Fatalf("want only a Diagnostic, got %v", err)
	}
	return d
}

func TestResultSaysWhatADeviceNeeds(t *testing.T) {
	result := compile(t, spirea.Options{Triple: "spirv64v1.3", Extensions: []string{"all"}}, input(stamp))
	if result.Version != spirea.SPIRV13 || !slices.Equal(result.Extensions, []string{"SPV_KHR_shader_clock"}) ||
		!slices.Equal(result.Capabilities, []string{"Addresses", "Kernel", "Int64", "ShaderClockKHR"}) {
		t.Errorf("got %v, %v, %v", result.Version, result.Capabilities, result.Extensions)
	}
	tools.Validate(t, result.Output)
}

func TestAssemblyIsTheBinary(t *testing.T) {
	module := compile(t, spirea.Options{}, input(kernels(3))).Output
	assembly := compile(t, spirea.Options{Format: spirea.Assembly}, input(kernels(3))).Output
	if text, err := spirea.Disassemble(spirea.Input{Data: module}); err != nil || !bytes.Equal(text, assembly) {
		t.Errorf("Disassemble gives %v\n%s", err, text)
	}
	const header = 20
	if again := tools.Assemble(t, string(assembly), "--preserve-numeric-ids"); !bytes.Equal(again[header:], module[header:]) {
		t.Error("spirv-as makes another module")
	}
}

func TestConcurrentCallsAndWorkersGiveTheSameBytes(t *testing.T) {
	shared := input(kernels(200))
	want := compile(t, spirea.Options{Workers: 1}, shared).Output
	var calls sync.WaitGroup
	for workers := range 8 {
		calls.Go(func() {
			result, err := spirea.Compile(t.Context(), spirea.Options{Workers: workers, Verify: true}, shared)
			if err != nil || !bytes.Equal(result.Output, want) {
				t.Errorf("%d workers give other bytes, or %v", workers, err)
			}
		})
	}
	calls.Wait()
}

func TestSavedVariants(t *testing.T) {
	clean := kernels(2)
	wide := func(order binary.AppendByteOrder) (data []byte) {
		for _, unit := range utf16.Encode([]rune("\uFEFF" + clean)) {
			data = order.AppendUint16(data, unit)
		}
		return data
	}
	want := compile(t, spirea.Options{}, input(clean)).Output
	for name, text := range map[string]string{
		"CRLF":      strings.ReplaceAll(clean, "\n", "\r\n"),
		"CR":        strings.ReplaceAll("; a comment\n"+clean, "\n", "\r"),
		"UTF-8 BOM": "\uFEFF" + clean,
		"UTF-16LE":  string(wide(binary.LittleEndian)),
		"UTF-16BE":  string(wide(binary.BigEndian)),
	} {
		if !bytes.Equal(compile(t, spirea.Options{}, input(text)).Output, want) {
			t.Errorf("%s gives another module", name)
		}
	}
}

func TestExamplesCompile(t *testing.T) {
	paths, _ := filepath.Glob("examples/*.*")
	if len(paths) == 0 {
		t.Fatal("no examples")
	}
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) {
			data, err := os.ReadFile(path)
			if err != nil {
				t.Fatal(err)
			}
			result, err := spirea.Compile(t.Context(), spirea.Options{Emulate: true}, spirea.Input{Name: path, Data: data})
			if err != nil {
				t.Fatal(err)
			}
			tools.Validate(t, result.Output, "--target-env", "spv"+result.Version.String())
		})
	}
}

func TestCancellation(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := spirea.Compile(ctx, spirea.Options{}, input(kernels(2))); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestPrintAfter(t *testing.T) {
	var printed strings.Builder
	compile(t, spirea.Options{PrintAfter: []string{"legalize"}, PrintTo: &printed}, input(kernels(1)))
	if got := printed.String(); !strings.HasPrefix(got, "; IR after legalize\n") || strings.Count(got, "define ") != 1 {
		t.Errorf("got\n%s", got)
	}
}

func TestBadOptions(t *testing.T) {
	for want, options := range map[string]spirea.Options{
		"Options.Target is out of range":     {Target: 9},
		"Options.Level is out of range":      {Level: 9},
		"Options.MaxVersion is out of range": {MaxVersion: 14},
		"Options.Workers is out of range":    {Workers: -1},
		"needs a writer":                     {PrintAfter: []string{"all"}},
		"remedy: write legalize":             {PrintAfter: []string{"legalise"}, PrintTo: new(bytes.Buffer)},
		`the triple "wasm" is not one`:       {Triple: "wasm"},
		`unknown SPIR-V extension ""`:        {Extensions: []string{"+"}},
	} {
		if d := diagnose(t, options, input(kernels(1))); !strings.Contains(d.Error(), want) {
			t.Errorf("want %s, got %v", want, d)
		}
	}
	if d := diagnose(t, spirea.Options{}); d.Error() != "error: there is no input" {
		t.Errorf("got %v", d)
	}
}

func BenchmarkCompile(b *testing.B) {
	for _, count := range []int{1, 1000} {
		b.Run(fmt.Sprint(count, "kernels"), func(b *testing.B) {
			in := input(kernels(count))
			b.ReportAllocs()
			for b.Loop() {
				compile(b, spirea.Options{}, in)
			}
		})
	}
}
