package jsontree

import (
	"encoding/binary"
	"strconv"
	"unicode/utf8"
)

// Compact returns v as JSON without white space. An unknown value is written
// as its text. Secrets are written as they are.
func (v *Value) Compact() []byte { return v.appendTo(buffer(v.size(compact, unescaped)), compact) }

// AppendCompact appends [Value.Compact] to out.
func (v *Value) AppendCompact(out []byte) []byte { return v.appendTo(out, compact) }

// Indented returns v as JSON indented by two spaces, with a final newline.
func (v *Value) Indented() []byte {
	const mostGuessed = 16 << 20 // A sample can be far off.
	return append(v.appendTo(buffer(min(v.size(0, sampled), mostGuessed)), 0), '\n')
}

// IndentedWithin is [Value.Indented] if that takes at most limit bytes, and
// otherwise [Value.Compact] with a final newline.
func (v *Value) IndentedWithin(limit int) []byte {
	if least := v.size(0, unescaped); least < limit {
		if out := append(v.appendTo(buffer(least), 0), '\n'); len(out) <= limit {
			return out
		}
	}
	return append(v.Compact(), '\n')
}

// buffer leaves room for a newline, and for the usual share of escapes.
func buffer(about int) []byte { return make([]byte, 0, about+about/32+1) }

// Size returns the length of [Value.Compact].
func (v *Value) Size() int { return v.size(compact, exact) }

// compact is the depth that stands for JSON without white space.
const compact = -1

// A precision says how a size is worked out.
type precision uint8

const (
	exact precision = iota
	// unescaped does not read text, and gives a lower bound.
	unescaped
	// sampled also reads only some items of the outermost long arrays, and gives a guess.
	sampled
)

func (p precision) text(s string) int {
	if p == exact {
		return quotedSize(s)
	}
	return len(s) + len(`""`)
}

// size returns the length of v when it is written depth levels deep.
func (v *Value) size(depth int, p precision) int {
	if v == nil {
		return len("null")
	}
	inner, size := deeper(depth), 0
	switch v.Kind {
	case String, Unknown:
		return p.text(v.Text)
	case Array:
		stride := 1
		if p == sampled && len(v.Items) >= 128 {
			// The stride is a prime, since items often repeat in twos or threes.
			stride, p = 11, unescaped
		}
		for i := 0; i < len(v.Items); i += stride {
			size += v.Items[i].size(inner, p) * min(stride, len(v.Items)-i)
		}
	case Object:
		for _, m := range v.Members {
			size += p.text(m.Key) + len(colon(depth)) + m.Value.size(inner, p)
		}
	default:
		var digits [24]byte
		return len(v.appendScalar(digits[:0]))
	}
	count := len(v.Items) + len(v.Members)
	if count > 0 && depth >= 0 {
		size += count*(1+2*inner) + 1 + 2*depth
	}
	return size + len("[]") + max(count-1, 0)
}

func (v *Value) appendTo(out []byte, depth int) []byte {
	if v == nil {
		return append(out, "null"...)
	}
	inner := deeper(depth)
	switch v.Kind {
	case String, Unknown:
		return AppendQuoted(out, v.Text)
	case Array:
		out = append(out, '[')
		for i, item := range v.Items {
			out = item.appendTo(separate(out, i, inner), inner)
		}
		return finish(out, len(v.Items), depth, ']')
	case Object:
		out = append(out, '{')
		for i, m := range v.Members {
			out = append(AppendQuoted(separate(out, i, inner), m.Key), colon(depth)...)
			out = m.Value.appendTo(out, inner)
		}
		return finish(out, len(v.Members), depth, '}')
	default:
		return v.appendScalar(out)
	}
}

func (v *Value) appendScalar(out []byte) []byte {
	switch v.Kind {
	case Bool:
		return strconv.AppendBool(out, v.Bool)
	case Int:
		return strconv.AppendInt(out, v.Int, 10)
	case Float:
		return append(out, v.Text...)
	default:
		return append(out, "null"...)
	}
}

func deeper(depth int) int {
	if depth < 0 {
		return depth
	}
	return depth + 1
}

func colon(depth int) string {
	if depth < 0 {
		return ":"
	}
	return ": "
}

func separate(out []byte, index, depth int) []byte {
	if index > 0 {
		out = append(out, ',')
	}
	return newline(out, depth)
}

func finish(out []byte, count, depth int, bracket byte) []byte {
	if count > 0 {
		out = newline(out, depth)
	}
	return append(out, bracket)
}

func newline(out []byte, depth int) []byte {
	if depth < 0 {
		return out
	}
	out = append(out, '\n')
	const spaces = "                                "
	for width := 2 * depth; width > 0; width -= len(spaces) {
		out = append(out, spaces[:min(width, len(spaces))]...)
	}
	return out
}

// AppendQuoted appends s as a JSON string.
func AppendQuoted(out []byte, s string) []byte {
	out = append(out, '"')
	for {
		plain := plainPrefix(s)
		out = append(out, s[:plain]...)
		if plain == len(s) {
			return append(out, '"')
		}
		var width int
		out, width = appendSpecial(out, s[plain:])
		s = s[plain+width:]
	}
}

func quotedSize(s string) int {
	size := len(`""`)
	for {
		plain := plainPrefix(s)
		size += plain
		if plain == len(s) {
			return size
		}
		var scratch [6]byte
		written, width := appendSpecial(scratch[:0], s[plain:])
		size += len(written)
		s = s[plain+width:]
	}
}

// plainPrefix returns how many leading bytes of s are ASCII that needs no escape.
func plainPrefix(s string) int {
	i := 0
	for i+8 <= len(s) && isPlain(word(s[i:])) {
		i += 8
	}
	if last := len(s) - 8; 0 <= last && last < i && isPlain(word(s[last:])) {
		return len(s)
	}
	for ; i < len(s); i++ {
		if c := s[i]; c < ' ' || c == '"' || c == '\\' || c >= utf8.RuneSelf {
			break
		}
	}
	return i
}

// isPlain reports whether all eight bytes are ASCII that needs no escape.
func isPlain(w uint64) bool {
	// Subtracting n from each byte sets the high bit of those below n.
	return (w|(w-' '*eachByte)|((w^'"'*eachByte)-eachByte)|((w^'\\'*eachByte)-eachByte))&(0x80*eachByte) == 0
}

// eachByte times a byte repeats that byte in a word.
const eachByte = 0x0101010101010101

// word returns the first eight bytes of s, so that they can be tested at once.
func word(s string) uint64 { return binary.LittleEndian.Uint64([]byte(s[:8])) }

// appendSpecial appends the first character of s and returns its width in s.
func appendSpecial(out []byte, s string) ([]byte, int) {
	r, width := utf8.DecodeRuneInString(s)
	switch {
	case r == '"' || r == '\\':
		return append(out, '\\', s[0]), 1
	case r == '\n':
		return append(out, `\n`...), 1
	case r == '\r':
		return append(out, `\r`...), 1
	case r == '\t':
		return append(out, `\t`...), 1
	case r == '\b':
		return append(out, `\b`...), 1
	case r == '\f':
		return append(out, `\f`...), 1
	case len(s) >= 3 && s[0] == 0xED && s[1]&0xE0 == 0xA0 && s[2]&0xC0 == 0x80:
		// Half of a surrogate pair, which ARM's UTF-16 strings can hold, is kept in WTF-8.
		return appendEscape(out, 0xD000|rune(s[1]&0x3F)<<6|rune(s[2]&0x3F)), 3
	case r < ' ' || r == '\u0085' || r == '\u2028' || r == '\u2029' || r == utf8.RuneError && width == 1:
		return appendEscape(out, r), width
	default:
		return append(out, s[:width]...), width
	}
}

func appendEscape(out []byte, r rune) []byte {
	const hex = "0123456789abcdef"
	return append(out, '\\', 'u', hex[r>>12&15], hex[r>>8&15], hex[r>>4&15], hex[r&15])
}
