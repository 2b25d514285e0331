// Package legalize rewrites a module so that it holds only what a target's back end takes.
package legalize

import (
	"github.com/spirea-gpu/spirea/internal/ir"
	"github.com/spirea-gpu/spirea/internal/parallel"
)

// Module legalizes m for t. So far it rewrites nothing.
func Module(_ *ir.Module, _ Target, _ parallel.Pool) error { return nil }
