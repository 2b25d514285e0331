package token

// A Name is a text that a Names table has numbered. Later stages keep what they know of a name in
// arrays, and never compare text. Zero is no name.
type Name uint32

// Names numbers the distinct words, numbers and strings of a compilation. The zero value is ready.
type Names struct {
	texts []string
	infos []nameInfo
	slots []Name // by hash, open addressing
}

type nameInfo struct {
	hash uint32
	kind Kind
}

// Intern returns the name of a text.
func (n *Names) Intern(text string) Name {
	const fnvBasis, fnvPrime = 2166136261, 16777619
	hash := uint32(fnvBasis)
	for i := range len(text) {
		hash = (hash ^ uint32(text[i])) * fnvPrime
	}
	if 2*len(n.texts) >= len(n.slots) {
		n.grow()
	}
	mask := uint32(len(n.slots) - 1)
	i := hash & mask
	for ; n.slots[i] != 0; i = (i + 1) & mask {
		if name := n.slots[i]; n.infos[name].hash == hash && n.texts[name] == text {
			return name
		}
	}
	n.slots[i] = Name(len(n.texts))
	n.texts, n.infos = append(n.texts, text), append(n.infos, nameInfo{hash, keyword(text)})
	return n.slots[i]
}

func (n *Names) grow() {
	const firstSize = 256
	if n.slots == nil {
		n.texts, n.infos = make([]string, 1, firstSize), make([]nameInfo, 1, firstSize)
	}
	n.slots = make([]Name, max(2*firstSize, 4*len(n.slots)))
	mask := uint32(len(n.slots) - 1)
	for name := 1; name < len(n.infos); name++ {
		i := n.infos[name].hash & mask
		for n.slots[i] != 0 {
			i = (i + 1) & mask
		}
		n.slots[i] = Name(name)
	}
}

// Text returns the text of a name.
func (n *Names) Text(name Name) string { return n.texts[name] }

// KindOf returns the keyword that a word is, or Ident.
func (n *Names) KindOf(word Name) Kind { return n.infos[word].kind }

// NumNames bounds the names so far.
func (n *Names) NumNames() int { return len(n.texts) }

func keyword(text string) Kind {
	if text != "" && 'b' <= text[0] && text[0] <= 'w' {
		for kind := Ident + 1; kind < numKinds; kind++ {
			if s := spellings[kind]; s[0] == text[0] && s == text {
				return kind
			}
		}
	}
	return Ident
}
