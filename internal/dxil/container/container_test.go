package container

import (
	"encoding/hex"
	"testing"

	"github.com/google/go-cmp/cmp"
)

// The values are those of Microsoft's validator, for the bytes that count up from 0.
func TestDigest(t *testing.T) {
	for size, want := range map[int]string{
		12:  "26a7dd14c6c4b472f3693e1cd7376b41",
		52:  "b428fa059ee0172d5ba401322e5b07b5",
		56:  "00f9cc964ff2ec81959d4a3f092ce63f",
		60:  "d98a05681c6f0439ba5a8dab5efe1853",
		64:  "f42eb06ca921c878e435e3b8d4f92b13",
		184: "6d6d2a5ce4d8daed9a2ca07385951026",
	} {
		data := make([]byte, size)
		for i := range data {
			data[i] = byte(i)
		}
		if got := hex.EncodeToString(digest(data)); got != want {
			t.Errorf("%d bytes: got %s, want %s", size, got, want)
		}
	}
}

func TestReadsWhatIsWritten(t *testing.T) {
	want := append([]Part{{Features, Words(nil, 1, 0)}}, ProgramParts(5, 6, []byte("BC\xc0\xde"))...)
	data := Write(want)
	got, err := Read(data)
	if diff := cmp.Diff(want, got); err != nil || diff != "" || !IsSigned(data) {
		t.Errorf("%v\n%s", err, diff)
	}
	if code, err := Bitcode(got); string(code) != "BC\xc0\xde" {
		t.Errorf("the bitcode is %q: %v", code, err)
	}
	for size := range data {
		if _, err := Read(data[:size]); err == nil {
			t.Errorf("the first %d bytes pass for a container", size)
		}
	}
}
