package ir

import "strconv"

// TypeString returns t as LLVM writes it, for messages. A very long type is cut short.
func (c *Context) TypeString(t Type) string {
	const limit = 200
	text := c.AppendType(nil, t, func(out []byte, named Type) []byte {
		return append(append(out, '%'), c.Info(named).Name...)
	})
	if len(text) > limit {
		return string(text[:limit]) + "..."
	}
	return string(text)
}

// AppendType appends t as LLVM writes it. name appends the name of an identified struct.
func (c *Context) AppendType(out []byte, t Type, name func(out []byte, t Type) []byte) []byte {
	switch info := c.Info(t); info.Kind {
	case KindInt:
		return strconv.AppendUint(append(out, 'i'), uint64(info.Bits), 10)
	case KindFloat:
		return append(out, info.Name...)
	case KindPointer:
		out = append(out, "ptr"...)
		if info.Space != 0 {
			out = append(strconv.AppendUint(append(out, " addrspace("...), uint64(info.Space), 10), ')')
		}
		return out
	case KindVector:
		out = append(strconv.AppendUint(append(out, '<'), info.Len, 10), " x "...)
		return append(c.AppendType(out, info.Elem, name), '>')
	case KindArray:
		out = append(strconv.AppendUint(append(out, '['), info.Len, 10), " x "...)
		return append(c.AppendType(out, info.Elem, name), ']')
	case KindStruct:
		if info.Name != "" {
			return name(out, t)
		}
		return c.AppendStructBody(out, t, name)
	case KindFunc:
		out = c.appendTypes(append(c.AppendType(out, info.Elem, name), " ("...), info.Members, name)
		if info.Variadic {
			if len(info.Members) > 0 {
				out = append(out, ", "...)
			}
			out = append(out, "..."...)
		}
		return append(out, ')')
	case KindTarget:
		out = AppendQuoted(append(out, "target("...), info.Name)
		for _, member := range info.Members {
			out = c.AppendType(append(out, ", "...), member, name)
		}
		for _, n := range info.Ints {
			out = strconv.AppendUint(append(out, ", "...), uint64(n), 10)
		}
		return append(out, ')')
	default:
		return append(out, [...]string{"<no type>", "void", "label", "token", "metadata"}[info.Kind]...)
	}
}

// AppendStructBody appends the members of a struct, whether or not it has a name.
func (c *Context) AppendStructBody(out []byte, t Type, name func([]byte, Type) []byte) []byte {
	info := c.Info(t)
	open, end := "{ ", " }"
	switch {
	case info.Opaque:
		return append(out, "opaque"...)
	case info.Packed:
		open, end = "<{ ", " }>"
	}
	return append(c.appendTypes(append(out, open...), info.Members, name), end...)
}

func (c *Context) appendTypes(out []byte, types []Type, name func([]byte, Type) []byte) []byte {
	for i, t := range types {
		if i > 0 {
			out = append(out, ", "...)
		}
		out = c.AppendType(out, t, name)
	}
	return out
}

// AppendQuoted appends s as an LLVM string, in which any byte may stand.
func AppendQuoted(out []byte, s string) []byte {
	const hex = "0123456789ABCDEF"
	out = append(out, '"')
	for i := range len(s) {
		if b := s[i]; b < ' ' || b > '~' || b == '"' || b == '\\' {
			out = append(out, '\\', hex[b>>4], hex[b&15])
		} else {
			out = append(out, b)
		}
	}
	return append(out, '"')
}
