package jsontree

import (
	"math/bits"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/armsmith-go/armsmith/internal/diag"
	"github.com/armsmith-go/armsmith/internal/slab"
)

// Parse reads JSON as leniently as Azure does: in any encoding of [DecodeText],
// with comments, trailing commas, line breaks in strings, single quotes, bare
// keys, and octal and hexadecimal integers. Repeated keys are all kept; see
// [Value.LastWins]. Every value has the Origin of the line that it starts on.
//
// The error is a [*diag.FindingsError]. It never quotes the file's values,
// which may be secrets.
func Parse(file string, data []byte) (*Value, error) {
	text, err := DecodeText(file, data)
	if err != nil {
		return nil, err
	}
	return ParseText(file, text)
}

// ParseText is like [Parse] for text that is already decoded.
func ParseText(file, text string) (*Value, error) {
	p := parser{file: file, text: text, line: 1, located: true}
	return p.document()
}

// ParseString is like [Parse] for JSON that was computed: its values have no Origin.
func ParseString(text string) (*Value, error) {
	p := parser{text: text, line: 1}
	return p.document()
}

// ParsePrefix is [ParseString] that ignores whatever follows the first value,
// as ARM's json() does.
func ParsePrefix(text string) (*Value, error) {
	p := parser{text: text, line: 1}
	return p.first()
}

type parser struct {
	file    string
	text    string
	located bool
	// comments collects the comments, unless it is nil.
	comments *[]Comment

	pos, line    int
	depth, count int
	origin       *diag.Origin
	originLine   int

	// The children of every open container, innermost last.
	openItems   []*Value
	openMembers []Member

	values  slab.Slab[Value]
	items   slab.Slab[*Value]
	members slab.Slab[Member]
	origins slab.Slab[diag.Origin]
}

// pop moves the end of a stack into a slab.
func pop[T any](to *slab.Slab[T], stack *[]T, from int) []T {
	moved := to.Clone((*stack)[from:])
	*stack = (*stack)[:from]
	return moved
}

func (p *parser) errorf(format string, args ...any) error {
	return errorAt(RuleSyntax, p.file, p.line, format, args...)
}

func (p *parser) first() (*Value, error) {
	if err := p.skip(); err != nil {
		return nil, err
	}
	if p.atEnd() {
		return nil, errorAt(RuleSyntax, p.file, 1, "there is no JSON, only blank space; write a value such as {}")
	}
	return p.value()
}

func (p *parser) document() (*Value, error) {
	v, err := p.first()
	if err != nil {
		return nil, err
	}
	if err := p.skip(); err != nil {
		return nil, err
	}
	if !p.atEnd() {
		return nil, p.errorf("found %s after the end of the document; remove it, or a closing bracket that comes too early", p.found())
	}
	return v, nil
}

func (p *parser) atEnd() bool { return p.pos >= len(p.text) }

// peek returns the next byte, or 0 at the end.
func (p *parser) peek() byte {
	if p.atEnd() {
		return 0
	}
	return p.text[p.pos]
}

// found describes what comes next without showing a value.
func (p *parser) found() string {
	r, _ := utf8.DecodeRuneInString(p.text[p.pos:])
	switch {
	case p.atEnd():
		return "the end of the text"
	case r == '"' || r == '\'':
		return "a string"
	case strings.ContainsRune("“”„‘’", r):
		return "a typographic quotation mark"
	case strings.ContainsRune("{}[],:;=#<()/", r):
		return `"` + string(r) + `"`
	case unicode.IsDigit(r):
		return "a number"
	case !unicode.IsPrint(r):
		return "an invisible character"
	default:
		return "text without quotes"
	}
}

// skip passes over blank space and comments.
func (p *parser) skip() error {
	for p.pos < len(p.text) {
		switch c := p.text[p.pos]; {
		case c == ' ' && p.pos+8 <= len(p.text):
			// Indentation is most of a template, so the spaces among eight bytes are counted at once.
			p.pos += bits.TrailingZeros64(word(p.text[p.pos:])^' '*eachByte) / 8
		case c > ' ' && c < utf8.RuneSelf && c != '/':
			return nil
		case c == '\n' || c == '\r':
			p.pos++
			if c == '\n' || p.peek() != '\n' {
				p.line++
			}
		case c == '/':
			if skipped, err := p.comment(); !skipped {
				return err
			}
		default:
			r, width := utf8.DecodeRuneInString(p.text[p.pos:])
			if !unicode.IsSpace(r) && r != 0 {
				return nil
			}
			p.pos += width
		}
	}
	return nil
}

func (p *parser) comment() (skipped bool, err error) {
	rest := p.text[p.pos:]
	switch {
	case strings.HasPrefix(rest, "//"):
		end := strings.IndexAny(rest, "\r\n")
		if end < 0 {
			end = len(rest)
		}
		p.keepComment(rest[2:end])
		p.pos += end
	case strings.HasPrefix(rest, "/*"):
		body, _, closed := strings.Cut(rest[2:], "*/")
		if !closed {
			return false, p.errorf("the comment that starts here never ends; close it with */")
		}
		p.keepComment(body)
		p.pos += len(body) + len("/**/")
		p.line += lineBreaks(body)
	default:
		return false, nil
	}
	return true, nil
}

func (p *parser) value() (*Value, error) {
	if p.count++; p.count > MaxValues {
		return nil, errorAt(RuleLimit, p.file, p.line, "the document holds more than the limit of %d values; split it", MaxValues)
	}
	if p.located && p.originLine != p.line {
		if p.origin == nil {
			p.origin = diag.At(p.file, p.line)
		}
		next := p.origins.New()
		*next = p.origin.OnLine(p.line)
		p.origin, p.originLine = next, p.line
	}
	v := p.values.New()
	v.Origin = p.origin
	var err error
	switch p.peek() {
	case '{':
		v.Kind = Object
		from := len(p.openMembers)
		err = p.container(Object, '}')
		v.Members = pop(&p.members, &p.openMembers, from)
	case '[':
		v.Kind = Array
		from := len(p.openItems)
		err = p.container(Array, ']')
		v.Items = pop(&p.items, &p.openItems, from)
	case '"', '\'':
		v.Kind = String
		v.Text, err = p.quoted()
	case ',':
		// Azure reads a gap between commas as null.
		if p.depth == 0 {
			err = p.noValue()
		}
	default:
		err = p.bare(v)
	}
	return v, err
}

// container reads the children of an array or object onto their stack.
func (p *parser) container(kind Kind, closer byte) error {
	if p.depth++; p.depth > MaxDepth {
		return errorAt(RuleLimit, p.file, p.line, "arrays and objects nest deeper than the limit of %d levels; flatten them", MaxDepth)
	}
	opened := p.line
	p.pos++
	for separated := true; ; {
		if err := p.skip(); err != nil {
			return err
		}
		switch c := p.peek(); {
		case c == closer:
			p.pos++
			p.depth--
			return nil
		case p.atEnd() || c == '}' || c == ']':
			return p.errorf("found %s, but the %s that starts on line %d is still open; close it with \"%c\"", p.found(), kind, opened, closer)
		case separated:
			if err := p.child(kind); err != nil {
				return err
			}
			separated = false
		case c == ',':
			p.pos++
			separated = true
		default:
			return p.errorf("found %s where \",\" or \"%c\" should follow a value; add the comma, or write a quotation mark inside a string as \\\"", p.found(), closer)
		}
	}
}

func (p *parser) child(parent Kind) error {
	if parent == Array {
		item, err := p.value()
		p.openItems = append(p.openItems, item)
		return err
	}
	key, err := p.key()
	if err != nil {
		return err
	}
	if err := p.skip(); err != nil {
		return err
	}
	if p.peek() != ':' {
		return p.errorf("found %s where \":\" should follow a key; write \"key\": value", p.found())
	}
	p.pos++
	if err := p.skip(); err != nil {
		return err
	}
	value, err := p.value()
	p.openMembers = append(p.openMembers, Member{Key: key, Value: value})
	return err
}

func (p *parser) key() (string, error) {
	if c := p.peek(); c == '"' || c == '\'' {
		return p.quoted()
	}
	key := p.span("_$")
	if key == "" {
		return "", p.errorf("found %s where a key should be; write \"key\": value, with one comma between members", p.found())
	}
	p.pos += len(key)
	return key, nil
}

// span returns the letters, digits and extra characters that come next.
func (p *parser) span(extra string) string {
	rest := p.text[p.pos:]
	for i, r := range rest {
		if !unicode.IsDigit(r) && !unicode.IsLetter(r) && !strings.ContainsRune(extra, r) {
			return rest[:i]
		}
	}
	return rest
}
