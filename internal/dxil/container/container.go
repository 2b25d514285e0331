// Package container writes and reads the file that Direct3D 12 takes a shader in: a header with a
// digest, and named parts. hlsl-specs describes the parts, and the digest in INF-0004.
package container

import (
	"bytes"
	"crypto/md5"
	"encoding"
	"encoding/binary"
	"errors"
	"fmt"
)

const (
	magic        = "DXBC"
	digestAt     = 4
	signedFrom   = digestAt + md5.Size
	sizeAt       = 24
	countAt      = 28
	headerSize   = 32
	partOverhead = 8 // a name and a size
)

// The names of the parts.
const (
	Features       = "SFI0"
	Inputs         = "ISG1"
	Outputs        = "OSG1"
	PatchConstants = "PSG1"
	PipelineState  = "PSV0"
	RootSignature  = "RTS0"
	Hash           = "HASH"
	Program        = "DXIL"
)

// A Part is a section of a container.
type Part struct {
	Name string
	Data []byte // whole words
}

// Words appends numbers as a container stores them.
func Words(data []byte, words ...uint32) []byte {
	for _, word := range words {
		data = binary.LittleEndian.AppendUint32(data, word)
	}
	return data
}

func word(data []byte, at int) int { return int(binary.LittleEndian.Uint32(data[at:]) & (1<<31 - 1)) }

func padded(data []byte) []byte { return append(data, make([]byte, -len(data)&3)...) }

// Write returns a signed container.
func Write(parts []Part) []byte {
	offsets, size := make([]uint32, len(parts)), headerSize+4*len(parts)
	for i, part := range parts {
		offsets[i], size = uint32(size), size+partOverhead+len(part.Data)
	}
	const version = 1
	data := append(make([]byte, 0, size), magic...)[:signedFrom]
	data = Words(Words(data, version, uint32(size), uint32(len(parts))), offsets...)
	for _, part := range parts {
		data = append(Words(append(data, part.Name...), uint32(len(part.Data))), part.Data...)
	}
	copy(data[digestAt:], digest(data[signedFrom:]))
	return data
}

// digest is MD5 with another end: the length stands at both ends of the last block.
func digest(data []byte) []byte {
	const lengthWords = 2 * 4
	whole, bits := len(data)&^(md5.BlockSize-1), uint32(len(data))<<3
	rest, end := append(bytes.Clone(data[whole:]), 0x80), []byte(nil)
	if len(rest) > md5.BlockSize-lengthWords {
		end, rest = append(rest, make([]byte, md5.BlockSize-len(rest))...), nil
	}
	end = append(Words(end, bits), rest...)
	end = Words(append(end, make([]byte, md5.BlockSize-lengthWords-len(rest))...), uint32(len(data))<<1|1)

	hash := md5.New()
	hash.Write(data[:whole])
	hash.Write(end)
	// Sum would add MD5's own end. The saved state has a tag, and then the four words with their high bytes first.
	state, _ := hash.(encoding.BinaryMarshaler).MarshalBinary() // It cannot fail.
	var sum []byte
	for at := 4; at < 4+md5.Size; at += 4 {
		sum = Words(sum, binary.BigEndian.Uint32(state[at:]))
	}
	return sum
}

// Is reports whether data starts as a container does.
func Is(data []byte) bool { return bytes.HasPrefix(data, []byte(magic)) }

// IsSigned reports whether a container that Read takes has the digest that the runtime expects.
func IsSigned(data []byte) bool {
	return bytes.Equal(data[digestAt:signedFrom], digest(data[signedFrom:]))
}

// Read returns the parts of a container.
func Read(data []byte) ([]Part, error) {
	if !Is(data) || len(data) < headerSize || word(data, sizeAt) != len(data) || word(data, countAt) > (len(data)-headerSize)/4 {
		return nil, errors.New("the DXIL container does not have the size that its header states")
	}
	parts := make([]Part, word(data, countAt))
	end := headerSize + 4*len(parts)
	for i := range parts {
		at := word(data, headerSize+4*i)
		if at < end || at > len(data)-partOverhead || word(data, at+4) > len(data)-partOverhead-at {
			return nil, fmt.Errorf("part %d of the DXIL container is outside it, or inside another", i)
		}
		end = at + partOverhead + word(data, at+4)
		parts[i] = Part{string(data[at : at+4]), data[at+partOverhead : end]}
	}
	return parts, nil
}

// The header of a program: its profile and size, and from codeHeaderAt, that of its bitcode.
const codeHeaderAt, programHeaderSize = 8, 24

// ProgramParts returns the hash and the program, for a kind of shader in model 6.minor.
func ProgramParts(kind, minor uint32, bitcode []byte) []Part {
	sum, size := md5.Sum(bitcode), programHeaderSize+len(bitcode)
	program := append(Words(make([]byte, 0, size), kind<<16|6<<4|minor, uint32(size/4)), Program...)
	program = Words(program, 1<<8|minor, programHeaderSize-codeHeaderAt, uint32(len(bitcode)))
	return []Part{{Hash, append(Words(nil, 0), sum[:]...)}, {Program, append(program, bitcode...)}}
}

// Bitcode returns that of the program among some parts.
func Bitcode(parts []Part) ([]byte, error) {
	for _, part := range parts {
		if part.Name != Program || len(part.Data) < programHeaderSize {
			continue
		}
		code, start, size := part.Data[codeHeaderAt:], word(part.Data, 16), word(part.Data, 20)
		if start <= len(code) && size <= len(code)-start {
			return code[start : start+size], nil
		}
	}
	return nil, errors.New("the container holds no DXIL program")
}
