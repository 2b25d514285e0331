package llvm37

// Types, constants and metadata. Each is numbered at its first use, after its parts.

import (
	"slices"

	"github.com/spirea-gpu/spirea/internal/bitstream"
	"github.com/spirea-gpu/spirea/internal/ir"
	"github.com/spirea-gpu/spirea/internal/scratch"
)

const (
	typeCount       = 1
	typeInteger     = 7
	typePointer     = 8
	typeArray       = 11
	typeVector      = 12
	typeStruct      = 18
	typeName        = 19
	typeNamedStruct = 20
	typeFunction    = 21
)

var plainTypes = [...]bitstream.Code{ir.Void: 2, ir.Float: 3, ir.Double: 4, ir.Half: 10}

func (w *writer) typeID(t ir.Type) uint64 {
	if int(t) < len(w.typeIDs) && w.typeIDs[t] != 0 {
		return uint64(w.typeIDs[t] - 1)
	}
	info := w.Info(t)
	if t == ir.Ptr { // The member of a handle.
		return w.typeID(w.TypedPointer(ir.I8, 0))
	}
	if info.Elem != ir.NoType {
		w.typeID(info.Elem)
	}
	for _, member := range info.Members {
		w.typeID(member)
	}
	w.types = append(w.types, t)
	scratch.Extend(&w.typeIDs, w.NumTypes())[t] = uint32(len(w.types))
	return uint64(len(w.types) - 1)
}

func (w *writer) writeTypes() {
	w.Enter(blockTypes)
	w.Record(typeCount, uint64(len(w.types)))
	for _, t := range w.types {
		w.flush(w.describeType(t, w.Info(t)))
	}
	w.Leave()
}

func (w *writer) describeType(t ir.Type, info *ir.TypeInfo) bitstream.Code {
	code := bitstream.Code(typeStruct)
	switch info.Kind {
	case ir.KindInt:
		w.add(uint64(info.Bits))
		return typeInteger
	case ir.KindPointer:
		w.add(w.typeID(info.Elem), uint64(info.Space))
		return typePointer
	case ir.KindArray:
		w.add(info.Len, w.typeID(info.Elem))
		return typeArray
	case ir.KindVector:
		w.add(info.Len, w.typeID(info.Elem))
		return typeVector
	case ir.KindFunc:
		w.add(0, w.typeID(info.Elem))
		code = typeFunction
	case ir.KindStruct:
		if w.add(0); info.Name != "" {
			w.Text(typeName, info.Name)
			code = typeNamedStruct
		}
	default:
		return plainTypes[t]
	}
	for _, member := range info.Members {
		w.add(w.typeID(member))
	}
	return code
}

const (
	constSetType   = 1
	constNull      = 2
	constUndef     = 3
	constInteger   = 4
	constFloat     = 6
	constAggregate = 7
	constData      = 22
)

func (w *writer) constType(v ir.Value) ir.Type {
	if g := w.GlobalOf(v); g != nil {
		return w.TypedPointer(g.Type, w.SpaceOf(g))
	}
	return w.ConstType(v)
}

func (w *writer) addValue(v ir.Value) {
	w.typeID(w.constType(v))
	w.values = append(w.values, v)
	w.valueIDs[v.Index()] = uint32(len(w.values))
}

// valueID returns the number of a constant. All of them belong to the module, and none to a function.
func (w *writer) valueID(v ir.Value) uint64 {
	if w.valueIDs[v.Index()] == 0 {
		if w.namesItsParts(v) {
			for _, part := range w.Operands(v) {
				w.valueID(part)
			}
		}
		w.addValue(v)
	}
	return uint64(w.valueIDs[v.Index()] - 1)
}

// namesItsParts reports whether a constant lists other constants. A record of raw data cannot hold halves in LLVM 3.7.
func (w *writer) namesItsParts(v ir.Value) bool {
	info := w.Info(w.ConstType(v))
	return info.Kind == ir.KindStruct || info.Kind == ir.KindArray && info.Elem == ir.Half
}

// signed moves the sign to the lowest bit.
func signed(n int64) uint64 {
	if n < 0 {
		return uint64(-n)<<1 | 1
	}
	return uint64(n) << 1
}

func (w *writer) writeConstants() {
	w.Enter(blockConstants)
	last := ir.NoType
	for _, v := range w.values[len(w.Globals):] {
		if t := w.ConstType(v); t != last {
			w.Record(constSetType, w.typeID(t))
			last = t
		}
		w.flush(w.describeConstant(v))
	}
	w.Leave()
}

func (w *writer) describeConstant(v ir.Value) bitstream.Code {
	switch n, isInteger := w.Sint(v); {
	case w.IsZero(v):
		return constNull
	case w.IsUndef(v):
		return constUndef
	case isInteger:
		w.add(signed(n))
		return constInteger
	case w.ConstKind(v) == ir.ConstFloat:
		w.add(w.Bits(v))
		return constFloat
	case w.namesItsParts(v):
		for _, part := range w.Operands(v) {
			w.add(w.valueID(part))
		}
		return constAggregate
	}
	for _, part := range w.Operands(v) {
		w.add(w.Bits(part))
	}
	return constData
}

const (
	mdString     = 1
	mdValue      = 2
	mdTuple      = 3
	mdName       = 4
	mdKind       = 6
	mdNamed      = 10
	mdAttachment = 11

	firstFreeKind = 16 // LLVM has those below.
)

// nodeID returns one more than the number of a node, and 0 for null. The nodes have no cycles.
func (w *writer) nodeID(md ir.MD) uint64 {
	if md != ir.NoMD && w.nodeIDs[md] == 0 {
		node := w.Node(md)
		for _, item := range node.Items {
			w.nodeID(item)
		}
		if node.Kind == ir.MDValue {
			w.valueID(node.Value)
		}
		w.nodes = append(w.nodes, md)
		w.nodeIDs[md] = uint32(len(w.nodes))
	}
	return uint64(w.nodeIDs[md])
}

func (w *writer) kindID(kind string) uint64 {
	if !slices.Contains(w.kinds, kind) {
		w.kinds = append(w.kinds, kind)
	}
	return uint64(firstFreeKind + slices.Index(w.kinds, kind))
}

func (w *writer) writeMetadata() {
	w.Enter(blockMetadata)
	for _, md := range w.nodes {
		switch node := w.Node(md); node.Kind {
		case ir.MDString:
			w.Text(mdString, node.Text)
		case ir.MDValue:
			w.Record(mdValue, w.typeID(w.constType(node.Value)), w.valueID(node.Value))
		default:
			for _, item := range node.Items {
				w.add(w.nodeID(item))
			}
			w.flush(mdTuple)
		}
	}
	for _, named := range w.Named {
		w.Text(mdName, named.Name)
		for _, md := range named.Nodes {
			w.add(w.nodeID(md) - 1)
		}
		w.flush(mdNamed)
	}
	for _, kind := range w.kinds {
		w.Text(mdKind, kind, w.kindID(kind))
	}
	w.Leave()
}
