package shader_test

import (
	"testing"

	"github.com/spirea-gpu/spirea/internal/testing/filetest"
)

func TestFiles(t *testing.T) { filetest.Run(t, "testdata/*.ll") }
