package main

import (
	"cmp"
	"encoding/json"
	"fmt"
	"os"
	"slices"
	"strconv"
	"strings"
)

// A grammar is one of Khronos's JSON files, or an overlay.
type grammar struct {
	Instructions []instruction `json:"instructions"`
	Kinds        []kind        `json:"operand_kinds"`

	// An overlay names its extension, which need have no numbers of its own.
	Extension string `json:"extension"`
}

type requirement struct {
	Version      string   `json:"version"`
	Capabilities []string `json:"capabilities"`
	Extensions   []string `json:"extensions"`
}

type instruction struct {
	Name     string    `json:"opname"`
	Aliases  []string  `json:"aliases"`
	Opcode   number    `json:"opcode"`
	Operands []operand `json:"operands"`
	requirement
}

type operand struct {
	Kind       string `json:"kind"`
	Quantifier string `json:"quantifier"`
}

type kind struct {
	Name       string      `json:"kind"`
	Category   string      `json:"category"`
	Bases      []string    `json:"bases"`
	Enumerants []enumerant `json:"enumerants"`
}

type enumerant struct {
	Name       string    `json:"enumerant"`
	Aliases    []string  `json:"aliases"`
	Value      number    `json:"value"`
	Parameters []operand `json:"parameters"`
	requirement
}

// A number is written as such, or as a string in any base.
type number uint32

func (n *number) UnmarshalJSON(text []byte) error {
	value, err := strconv.ParseUint(strings.Trim(string(text), `"`), 0, 32)
	*n = number(value)
	return err
}

func load(path string) (*grammar, error) {
	text, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	g := new(grammar)
	if err := json.Unmarshal(text, g); err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return g, nil
}

// merge adds the rows of overlay to g. A row replaces one of the same number.
func (g *grammar) merge(overlay *grammar) {
	g.Instructions = merged(g.Instructions, overlay.Instructions, func(in instruction) number { return in.Opcode })
	g.mergeKinds(overlay)
}

func (g *grammar) mergeKinds(overlay *grammar) {
	for _, k := range overlay.Kinds {
		i := slices.IndexFunc(g.Kinds, func(old kind) bool { return old.Name == k.Name })
		if i < 0 {
			i, g.Kinds = len(g.Kinds), append(g.Kinds, k)
		}
		g.Kinds[i].Enumerants = merged(g.Kinds[i].Enumerants, k.Enumerants, func(e enumerant) number { return e.Value })
	}
}

func merged[Row any](old, added []Row, key func(Row) number) []Row {
	rows := slices.Concat(added, old)
	slices.SortStableFunc(rows, func(a, b Row) int { return cmp.Compare(key(a), key(b)) })
	return slices.CompactFunc(rows, func(a, b Row) bool { return key(a) == key(b) })
}

// extensions returns every extension that a row of g names.
func (g *grammar) extensions() []string {
	var names []string
	for _, in := range g.Instructions {
		names = append(names, in.Extensions...)
	}
	for _, k := range g.Kinds {
		for _, e := range k.Enumerants {
			names = append(names, e.Extensions...)
		}
	}
	return names
}
