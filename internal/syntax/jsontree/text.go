package jsontree

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"io"
	"os"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/armsmith-go/armsmith/internal/diag"
)

// Limits on a document. Azure itself takes templates of 4 MB at most.
const (
	// MaxFileSize is the most bytes that a file may have.
	MaxFileSize = 32 << 20
	// MaxDepth is how deeply arrays and objects may nest.
	MaxDepth = 512
	// MaxValues is the most values that a document may hold.
	MaxValues = 2_000_000
)

// The rules that the reader reports under.
const (
	RuleSyntax   = "json-syntax"
	RuleEncoding = "file-encoding"
	RuleLimit    = "input-limit"
)

// ReadFile returns the bytes of a file. It refuses a file of more than
// [MaxFileSize] bytes, or an endless one, without reading it whole.
func ReadFile(path string) ([]byte, error) {
	var content bytes.Buffer
	if err := readFile(path, &content); err != nil {
		return nil, err
	}
	return content.Bytes(), nil
}

// ReadText is [ReadFile] and [DecodeText] in one, which spares a copy of the file.
func ReadText(path string) (string, error) {
	var content strings.Builder
	if err := readFile(path, &content); err != nil {
		return "", err
	}
	return decode(path, content.String())
}

type growingWriter interface {
	io.Writer
	Grow(n int)
}

func readFile(path string, to growingWriter) error {
	f, err := os.Open(path)
	if err != nil {
		return err
	}
	defer func() { _ = f.Close() }()
	if info, err := f.Stat(); err == nil {
		if info.Size() > MaxFileSize {
			return tooLarge(path)
		}
		to.Grow(int(info.Size()) + bytes.MinRead)
	}
	return readAll(path, f, to)
}

// ReadAll is like [ReadFile] for a stream, which errors call by the name file.
func ReadAll(file string, r io.Reader) ([]byte, error) {
	var content bytes.Buffer
	if err := readAll(file, r, &content); err != nil {
		return nil, err
	}
	return content.Bytes(), nil
}

func readAll(file string, r io.Reader, to io.Writer) error {
	size, err := io.Copy(to, io.LimitReader(r, MaxFileSize+1))
	if size > MaxFileSize {
		return tooLarge(file)
	}
	return err
}

func tooLarge(file string) error {
	return errorAt(RuleLimit, file, 1, "the file is larger than the limit of %d MiB; check that it is the right file, or split it", MaxFileSize>>20)
}

func errorAt(rule, file string, line int, format string, args ...any) error {
	return diag.Err(diag.Errorf(rule, diag.At(file, line), "%s", fmt.Sprintf(format, args...)))
}

// DecodeText returns the content of a text file as UTF-8 without a byte order
// mark. It reads UTF-8, UTF-16 and, with a mark, UTF-32. Anything else is an
// error, because a guess at a code page would change the text unnoticed.
func DecodeText(file string, data []byte) (string, error) {
	if len(data) > MaxFileSize {
		return "", tooLarge(file)
	}
	return decode(file, string(data))
}

func decode(file, text string) (string, error) {
	complete := true
	if width, order := wideEncoding([]byte(text[:min(len(text), 4)])); width > 1 {
		text, complete = decodeWide([]byte(text), width, order)
	} else if !utf8.ValidString(text) {
		text, complete = validPrefix(text), false
	}
	if !complete {
		return "", errorAt(RuleEncoding, file, 1+lineBreaks(text), "this line is neither UTF-8 nor UTF-16 text; save the file as UTF-8")
	}
	return strings.TrimLeft(text, "\uFEFF"), nil
}

// wideEncoding returns the bytes per code unit. UTF-16 without a mark shows in
// the zero byte of its first character, which is ASCII in every format we read.
func wideEncoding(data []byte) (width int, order binary.ByteOrder) {
	switch {
	case len(data) < 2:
		return 1, nil
	case bytes.HasPrefix(data, []byte{0xFF, 0xFE, 0, 0}):
		return 4, binary.LittleEndian
	case bytes.HasPrefix(data, []byte{0, 0, 0xFE, 0xFF}):
		return 4, binary.BigEndian
	case data[0] == 0xFF && data[1] == 0xFE, data[0] != 0 && data[1] == 0:
		return 2, binary.LittleEndian
	case data[0] == 0xFE && data[1] == 0xFF, data[0] == 0 && data[1] != 0:
		return 2, binary.BigEndian
	default:
		return 1, nil
	}
}

// decodeWide decodes UTF-16 or UTF-32 as far as it is valid.
func decodeWide(data []byte, width int, order binary.ByteOrder) (text string, complete bool) {
	out := make([]byte, 0, len(data)/width)
	for len(data) >= width {
		r, used := rune(order.Uint16(data)), width
		if width == 4 {
			r = rune(order.Uint32(data))
		} else if utf16.IsSurrogate(r) && len(data) >= 4 {
			if pair := utf16.DecodeRune(r, rune(order.Uint16(data[2:]))); pair != utf8.RuneError {
				r, used = pair, 4
			}
		}
		if !utf8.ValidRune(r) {
			break
		}
		out, data = utf8.AppendRune(out, r), data[used:]
	}
	return string(out), len(data) == 0
}

func validPrefix(text string) string {
	for i, r := range text {
		if r == utf8.RuneError && !strings.HasPrefix(text[i:], "\uFFFD") {
			return text[:i]
		}
	}
	return text
}

// lineBreaks counts LF, CRLF and a CR on its own as one break each.
func lineBreaks(text string) int {
	return strings.Count(text, "\n") + strings.Count(text, "\r") - strings.Count(text, "\r\n")
}

// AppendRune is like [utf8.AppendRune], except that it keeps half of a
// surrogate pair, as WTF-8 does: ARM's strings are UTF-16, and can hold one.
func AppendRune(out []byte, r rune) []byte {
	if utf16.IsSurrogate(r) {
		return append(out, 0xED, 0x80|byte(r>>6)&0x3F, 0x80|byte(r)&0x3F)
	}
	return utf8.AppendRune(out, r)
}
