package container

// A container's parts as comments of LLVM text.

import (
	"bytes"
	"fmt"
)

// Describe returns what the parts of a container state, apart from its program. It passes over
// whatever a damaged part points to outside itself.
func Describe(data []byte, parts []Part) []byte {
	signed := "is valid"
	if !IsSigned(data) {
		signed = "is not the one that Direct3D expects"
	}
	text := fmt.Appendf(nil, "; DXIL container; the digest %x %s\n", data[digestAt:signedFrom], signed)
	for _, part := range parts {
		text = fmt.Appendf(text, "; part %q, %d bytes\n", part.Name, len(part.Data))
		switch data := part.Data; {
		case len(data) < 8:
		case part.Name == Features:
			text = fmt.Appendf(text, ";   features %#x\n", uint64(word(data, 4))<<32|uint64(data[3]&0x80)<<24|uint64(word(data, 0)))
		case part.Name == Hash:
			text = fmt.Appendf(text, ";   hash %x\n", data[4:])
		case part.Name == Inputs, part.Name == Outputs, part.Name == PatchConstants:
			text = describeSignature(text, data)
		case part.Name == PipelineState:
			text = describeBindings(text, data)
		}
	}
	return append(text, '\n')
}

var componentNames = [...]string{"unknown", "uint", "int", "float", "uint16_t", "int16_t", "half", "uint64_t", "int64_t", "double"}

func describeSignature(text, data []byte) []byte {
	for i, at := 0, word(data, 4); i < word(data, 0) && at <= len(data)-rowSize; i, at = i+1, at+rowSize {
		const longest = 256
		name := data[min(word(data, at+4), len(data)):]
		name, _, _ = bytes.Cut(name[:min(len(name), longest)], []byte{0})
		text = fmt.Appendf(text, ";   %q %d: %s", name, word(data, at+8), componentNames[word(data, at+16)%len(componentNames)])
		if register := word(data, at+20); register < 1<<31-1 {
			text = fmt.Appendf(text, " in register %d.", register)
			for lane, letter := range []byte("xyzw") {
				if data[at+24]>>lane&1 != 0 {
					text = append(text, letter)
				}
			}
		}
		text = append(text, '\n')
	}
	return text
}

var bindingNames = [...]string{
	"unknown ?", "sampler s", "constants b", "typed t", "raw t", "structured t", "typed u", "raw u", "structured u", "structured with a counter u",
}

func describeBindings(text, data []byte) []byte {
	const shortest = 16
	at := word(data, 0)
	if at > len(data)-12 {
		return text
	}
	count, size := word(data, at+4), max(word(data, at+8), shortest)
	for at += 12; count > 0 && at <= len(data)-size; count, at = count-1, at+size {
		text = fmt.Appendf(text, ";   %s%d, space %d", bindingNames[word(data, at)%len(bindingNames)], word(data, at+8), word(data, at+4))
		switch last := word(data, at+12); {
		case last == 1<<31-1:
			text = append(text, ", unbounded"...)
		case last != word(data, at+8):
			text = fmt.Appendf(text, ", to register %d", last)
		}
		text = append(text, '\n')
	}
	return text
}
