package str_test

import (
	"math/rand/v2"
	"path"
	"strings"
	"testing"

	"github.com/armsmith-go/armsmith/internal/rules/str"
)

func TestMatchFoldAgreesWithPathMatch(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	word := func(letters string) string {
		text := make([]byte, random.IntN(6))
		for i := range text {
			text[i] = letters[random.IntN(len(letters))]
		}
		return string(text)
	}
	for range 5000 {
		pattern, text := word("aB*"), word("Ab")
		if want, _ := path.Match(strings.ToLower(pattern), strings.ToLower(text)); str.MatchFold(pattern, text) != want {
			t.Fatalf("MatchFold(%q, %q) is not %t", pattern, text, want)
		}
	}
}
