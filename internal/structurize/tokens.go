package structurize

// Convergence tokens. Threads meet at an operation only if they met where its token was made, so
// an operation that uses a token of one iteration belongs in the loop, even after a break.

import (
	"slices"

	"github.com/spirea-gpu/spirea/internal/ir"
	"github.com/spirea-gpu/spirea/internal/scratch"
)

type tokens struct {
	home  map[ir.Value]ir.Block              // where each token is made
	users scratch.Groups[ir.Block, ir.Block] // the blocks that use the tokens of each block
}

// findTokens notes the tokens of the function, and the blocks that hold a convergent operation.
func (s *Structurizer) findTokens() {
	f := s.f
	clear(s.tokens.home)
	byBlock(f, &s.convergent)
	for b, block := range f.Blocks {
		for _, v := range block.Insts {
			if !f.IsConvergent(v) {
				continue
			}
			s.convergent[b] = true
			if f.Insts[v].Type == ir.Token {
				if s.tokens.home == nil {
					s.tokens.home = map[ir.Value]ir.Block{}
				}
				s.tokens.home[v] = ir.Block(b)
			}
		}
	}
}

// separateTokens splits each block that holds both the end of a loop's iteration and what follows
// the loop, as `if (c) { A(); break; } } B();` does once its blocks are merged.
func (s *Structurizer) separateTokens() {
	s.findTokens()
	if len(s.tokens.home) == 0 {
		return
	}
	f, splits := s.f, map[ir.Value]bool{}
	for b, block := range f.Blocks {
		last := ir.None
		for _, v := range block.Insts {
			if !f.IsConvergent(v) {
				continue
			}
			token := f.ConvergenceToken(v)
			if token != last && s.outlivesLoop(last, ir.Block(b)) {
				splits[v] = true
			}
			last = token
		}
	}
	if len(splits) == 0 {
		return
	}
	f.Rewrite(func(b *ir.Builder, v ir.Value) ir.Value {
		if splits[v] {
			rest := f.NewBlock()
			b.Br(rest)
			b.Block = rest
		}
		return v
	})
	s.g.Reset(f)
	s.findTokens()
}

func (s *Structurizer) outlivesLoop(token ir.Value, use ir.Block) bool {
	loop := s.g.LoopOf(s.tokens.home[token])
	return loop != nil && !s.g.InLoop(loop, use)
}

// findTokenUsers fills tokens.users.
func (s *Structurizer) findTokenUsers() {
	f, users := s.f, &s.tokens.users
	each := func(visit func(home, user ir.Block)) {
		for b, holds := range s.convergent {
			if !holds {
				continue
			}
			for _, v := range f.Blocks[b].Insts {
				if home := s.tokens.home[f.ConvergenceToken(v)]; home != ir.Entry {
					visit(home, ir.Block(b))
				}
			}
		}
	}
	users.Reset(len(f.Blocks))
	each(func(home, _ ir.Block) { users.Count(home) })
	users.Allot()
	each(users.Add)
}

// stripTokens deletes the tokens, which the structure now stands for.
func (s *Structurizer) stripTokens() {
	f := s.f
	for b, holds := range s.convergent {
		if !holds {
			continue
		}
		block := &f.Blocks[b]
		block.Insts = slices.DeleteFunc(block.Insts, func(v ir.Value) bool { return f.Insts[v].Type == ir.Token })
		for _, v := range block.Insts {
			if f.ConvergenceToken(v) != ir.None {
				dropToken(f, v)
			}
		}
	}
}

func dropToken(f *ir.Func, v ir.Value) {
	call := f.Call(v)
	f.SetArgs(v, slices.DeleteFunc(f.Args(v), func(arg ir.Value) bool { return f.TypeOf(arg) == ir.Token })...)
	var kept []ir.Bundle
	for _, bundle := range call.Bundles {
		if bundle.Tag != ir.ConvergenceTag {
			kept = append(kept, bundle)
		}
	}
	call.Bundles = kept
}
