package ir

// An MD is an index into a Context's metadata. Nodes are not interned, and may form cycles.
type MD uint32

// NoMD is null. Its Node is empty, so accessors may be chained without checks.
const NoMD MD = 0

// A Node is one piece of metadata. It changes only until its reader returns.
type Node struct {
	Kind     NodeKind
	Distinct bool
	Value    Value    // MDValue: a constant
	Text     string   // MDString
	Items    []MD     // MDTuple
	Fields   []Field  // debug nodes: those that are not zero or null
	Ops      []uint64 // DIExpression
}

// NodeKind classifies metadata.
type NodeKind uint8

// The kinds of metadata. Unless debug information is asked for, readers give NoMD for debug nodes.
const (
	MDNull NodeKind = iota
	MDString
	MDValue
	MDTuple
	DILocation
	DIExpression
	DIFile
	DICompileUnit
	DIBasicType
	DIStringType
	DIDerivedType
	DICompositeType
	DISubroutineType
	DISubrange
	DIGenericSubrange
	DIEnumerator
	DISubprogram
	DILexicalBlock
	DILexicalBlockFile
	DINamespace
	DIModule
	DICommonBlock
	DITemplateTypeParameter
	DITemplateValueParameter
	DIGlobalVariable
	DIGlobalVariableExpression
	DILocalVariable
	DILabel
	DIImportedEntity
	DIMacro
	DIMacroFile
)

// NodeKindNames holds the keyword of each kind of debug node.
var NodeKindNames = [...]string{
	DILocation: "DILocation", "DIExpression", "DIFile", "DICompileUnit", "DIBasicType", "DIStringType",
	"DIDerivedType", "DICompositeType", "DISubroutineType", "DISubrange", "DIGenericSubrange", "DIEnumerator",
	"DISubprogram", "DILexicalBlock", "DILexicalBlockFile", "DINamespace", "DIModule", "DICommonBlock",
	"DITemplateTypeParameter", "DITemplateValueParameter", "DIGlobalVariable", "DIGlobalVariableExpression",
	"DILocalVariable", "DILabel", "DIImportedEntity", "DIMacro", "DIMacroFile",
}

// AddNode stores a node. A reader may fill it in later, to close a cycle.
func (c *Context) AddNode(n *Node) MD { return MD(c.nodes.Add(n)) }

// Node returns the node that md names.
func (c *Context) Node(md MD) *Node { return c.nodes.At(uint32(md)) }

// NumNodes bounds the nodes so far, for tables indexed by MD.
func (c *Context) NumNodes() int { return c.nodes.Len() }

// Item returns item i of a tuple, or NoMD.
func (n *Node) Item(i int) MD {
	if i >= len(n.Items) {
		return NoMD
	}
	return n.Items[i]
}

// UintItem returns item i of a tuple if it is an integer constant.
func (c *Context) UintItem(tuple MD, i int) (n uint64, ok bool) {
	return c.Uint(c.Node(c.Node(tuple).Item(i)).Value)
}

// TextItem returns item i of a tuple if it is a string, and else "".
func (c *Context) TextItem(tuple MD, i int) string { return c.Node(c.Node(tuple).Item(i)).Text }

// An Attachment is metadata on an instruction or a global. An instruction's !dbg is in Func.Locs.
type Attachment struct {
	Kind string
	Node MD
}

// Attachments lists what one instruction or global carries. A global may repeat a kind.
type Attachments []Attachment

// Get returns the first attachment of a kind, or NoMD.
func (list Attachments) Get(kind string) MD {
	for _, a := range list {
		if a.Kind == kind {
			return a.Node
		}
	}
	return NoMD
}

// KeepsAttachment reports whether readers keep attachments of a kind. The others only inform
// LLVM's optimizer, and some are on every load.
func KeepsAttachment(kind string) bool {
	switch kind {
	case "tbaa", "tbaa.struct", "range", "noundef", "nonnull", "align", "dereferenceable",
		"dereferenceable_or_null", "invariant.load", "invariant.group", "prof", "unpredictable", "srcloc",
		"callees", "annotation", "DIAssignID", "heapallocsite", "nosanitize", "noalias.addrspace":
		return false
	}
	return true
}

// NamedMetadata is a list of nodes under a name, such as !opencl.ocl.version.
type NamedMetadata struct {
	Name  string
	Nodes []MD
}

// NamedNodes returns the nodes under a name.
func (m *Module) NamedNodes(name string) []MD {
	for _, named := range m.Named {
		if named.Name == name {
			return named.Nodes
		}
	}
	return nil
}
