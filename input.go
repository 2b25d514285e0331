// Reading the inputs, each by what its content is.

package spirea

import (
	"github.com/spirea-gpu/spirea/internal/diag"
	"github.com/spirea-gpu/spirea/internal/ir"
	"github.com/spirea-gpu/spirea/internal/llvm"
	"github.com/spirea-gpu/spirea/internal/llvm/bitcode"
	"github.com/spirea-gpu/spirea/internal/llvm/text"
	"github.com/spirea-gpu/spirea/internal/parallel"
	"github.com/spirea-gpu/spirea/internal/source"
	"github.com/spirea-gpu/spirea/internal/verify"
)

// Below this many bytes of bitcode, which are about 2 ms of work, a second worker saves little more
// than the 0.3 ms that it costs to start. Text takes several times the bytes for the same work.
const (
	parallelBytes = 16 << 10
	textPerByte   = 5
)

// mistakes words the error for each kind of file that is not LLVM IR.
var mistakes = [...]struct{ message, remedy string }{
	source.Empty:         {"the file is empty", ""},
	source.SPIRV:         {"this is a SPIR-V binary, not LLVM IR", `to read it, run "spirea dis"`},
	source.SPIRVAssembly: {"this is SPIR-V assembly, not LLVM IR", "assemble it with spirv-as"},
	source.HLSL:          {"this is HLSL source, not LLVM IR", `compile it with "spirea build" or "spirea dxc"`},
	source.C:             {"this is C source, not LLVM IR", `compile it to IR with "clang --target=spirv64 -emit-llvm -c"`},
	source.Binary:        {"this is neither LLVM bitcode nor LLVM text", "if it is text, save it as UTF-8"},
}

// read reads and verifies every input.
func (c *compilation) read(inputs []Input) {
	if len(inputs) == 0 {
		diag.Fail(diag.NoPos, "there is no input")
	}
	files := make([]*diag.File, len(inputs))
	for i, input := range inputs {
		data, err := source.Decode(input.Data)
		diag.Must(err)
		files[i], err = c.files.Add(input.Name, data)
		diag.Must(err)
	}
	if c.Format == Preprocessed {
		c.preprocess(files)
		return
	}
	c.pool = parallel.New(c.ctx, c.workers(files))
	options := llvm.Options{Pool: c.pool, Debug: c.Debug != NoDebug || c.Format == LLVMText, Check: verify.NewChecker}
	shared := ir.NewContext()
	for _, file := range files {
		if c.isHLSL(file) {
			c.modules = append(c.modules, c.readHLSL(shared, file))
			continue
		}
		m, err := reader(file)(shared, file, options)
		diag.Must(err)
		diag.Must(verify.Globals(m))
		c.modules = append(c.modules, m)
	}
}

func (c *compilation) isHLSL(file *diag.File) bool {
	if c.Language != AnyLanguage || bitcode.Is(file.Data) {
		return c.Language == HLSL
	}
	language, _ := source.Guess(file.Name, file.Data)
	return language == source.HLSL
}

func reader(file *diag.File) func(*ir.Context, *diag.File, llvm.Options) (*ir.Module, error) {
	if bitcode.Is(file.Data) {
		return bitcode.Read
	}
	if language, offset := source.Guess(file.Name, file.Data); language != source.Unknown {
		(&diag.Error{Pos: file.Pos(offset), Message: mistakes[language].message, Remedy: mistakes[language].remedy}).Raise()
	}
	return text.Read
}

func (c *compilation) workers(files []*diag.File) int {
	work := 0
	for _, file := range files {
		if bitcode.Is(file.Data) {
			work += len(file.Data)
		} else {
			work += len(file.Data) / textPerByte
		}
	}
	if c.Workers == 0 && work < parallelBytes {
		return 1
	}
	return c.Workers
}
