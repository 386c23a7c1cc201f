package expand

import (
	"fmt"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/armsmith-go/armsmith/internal/diag"
	"github.com/armsmith-go/armsmith/internal/suggest"
	"github.com/armsmith-go/armsmith/internal/syntax/expr"
	"github.com/armsmith-go/armsmith/internal/syntax/jsontree"
)

// A section is a part of a template. It decides which functions may be called.
type section uint8

const (
	inHeader section = iota // all that Azure works out before it deploys
	inDefault
	inVariable
	inProperties
	inOutput
)

// A frame is one position in a template, with what is in reach there. It is the
// evaluator's Scope.
type frame struct {
	*expansion
	section section
	node    *node
	path    []step
	loops   []loop
	// arguments are those of the user function under evaluation.
	arguments *jsontree.Value
	// failure, if set, takes the first error of that function, for its caller to report.
	failure *error
	// uncertain turns errors that depend on values into warnings.
	uncertain bool
	// leniency says what becomes of them in a resource that is not deployed.
	leniency leniency
	// verbatim is a nested template that is evaluated by itself, and not here.
	verbatim *jsontree.Value

	// current is the string under evaluation, and readsRunTime is true if it has a call
	// that needs a running deployment.
	current      *jsontree.Value
	readsRunTime bool
	// reads holds the calls of reference() and list*() in that string.
	reads []*expr.Node
	// again is true while the result of a loop is evaluated a second time.
	again bool
	uses  []use
	// varies is true if its result may differ elsewhere in the template.
	varies bool
	// substitute, if set, replaces what [frame.Call] returns.
	substitute func(*jsontree.Value) *jsontree.Value
}

// A leniency says how Azure treats errors in a resource that it does not deploy.
type leniency uint8

const (
	strict leniency = iota
	// tolerant makes them warnings. Azure has ignored them since the end of 2024
	// (https://github.com/Azure/bicep/issues/2371), and this is confirmed only for languageVersion 2.0.
	tolerant
	// muted drops them.
	muted
)

// A step is a key, or an index if the key is empty.
type step struct {
	key   string
	index int
}

func (t *expansion) frame(s section, keys ...string) *frame {
	f := &frame{expansion: t, section: s, uncertain: t.mayBeSkipped, path: make([]step, 0, 8)}
	for _, key := range keys {
		f.enter(key)
	}
	return f
}

func (f *frame) enter(key string) { f.path = append(f.path, step{key: key}) }
func (f *frame) enterItem(i int)  { f.path = append(f.path, step{index: i}) }
func (f *frame) leave()           { f.path = f.path[:len(f.path)-1] }

// under returns a copy of f at a path below it, to report from.
func (f *frame) under(keys ...string) *frame {
	below := *f
	below.path = append([]step(nil), f.path...)
	for _, key := range keys {
		below.enter(key)
	}
	return &below
}

func pathText(path []step) string {
	var b strings.Builder
	for i, s := range path {
		switch {
		case s.key == "":
			b.WriteString("[" + strconv.Itoa(s.index) + "]")
		case i > 0:
			b.WriteString("." + clip(s.key))
		default:
			b.WriteString(clip(s.key))
		}
	}
	return b.String()
}

// A findingKey makes the copies of a loop report a shared problem once.
type findingKey struct {
	rule, path string
	severity   diag.Severity
	origin     *diag.Origin
	source     *jsontree.Value
}

func (f *frame) errorf(rule string, at *jsontree.Value, format string, args ...any) {
	f.report(diag.Error, rule, at, format, args...)
}

func (f *frame) warnf(rule string, at *jsontree.Value, format string, args ...any) {
	f.report(diag.Warning, rule, at, format, args...)
}

// invalidf reports an error in the form of a resource. Unlike [frame.refusef], it
// stays an error where it is unknown whether the resource is deployed.
func (f *frame) invalidf(rule string, at *jsontree.Value, format string, args ...any) {
	if f.leniency == strict {
		f.errorf(rule, at, format, args...)
	} else {
		f.refusef(true, rule, at, format, args...)
	}
}

// refusef reports a problem with a value: an error if it is sure to occur.
func (f *frame) refusef(sure bool, rule string, at *jsontree.Value, format string, args ...any) {
	switch {
	case f.leniency == muted:
	case f.leniency == tolerant:
		f.warnf(rule, at, format+" (the condition is false, so Azure may overlook this)", args...)
	case !sure:
		f.warnf(rule, at, format+" (this may not hold in the real subscription, group and location)", args...)
	case f.uncertain:
		f.warnf(rule, at, format+" (unless a condition or count that is not known here leaves it out)", args...)
	default:
		f.errorf(rule, at, format, args...)
	}
}

func (f *frame) report(severity diag.Severity, rule string, at *jsontree.Value, format string, args ...any) {
	f.particular++
	if f.stopped || severity == diag.Warning && len(f.findings) >= maxFindings {
		return
	}
	key := findingKey{rule: rule, path: pathText(f.path), severity: severity, origin: f.origin(at)}
	about := f.node
	if about == nil {
		about = f.holder
		if about != nil {
			key.path = strings.TrimSuffix("properties.template."+key.path, ".")
		}
	}
	if about != nil {
		key.source = about.Source
	}
	message := fmt.Sprintf(format, args...)
	if about == nil || about.Loop == "" {
		key.rule += message
	}
	if f.reported[key] {
		return
	}
	f.reported[key] = true
	finding := diag.Finding{Rule: rule, Severity: severity, Path: key.path, Message: message}
	finding.File, finding.Line = key.origin.Position()
	if about != nil {
		finding.Resource = clipTo(about.Label(), 400)
	}
	f.findings = append(f.findings, finding)
	if len(f.findings) > maxFindings && rule != ruleLimitExpansion {
		f.stop(at, "there are more than %d findings; fix these and run again", maxFindings)
	}
}

// origin returns the nearest known position.
func (f *frame) origin(at *jsontree.Value) *diag.Origin {
	switch {
	case at != nil && at.Origin != nil:
		return at.Origin
	case f.node != nil && f.node.Source.Origin != nil:
		return f.node.Source.Origin
	case f.source != nil:
		return f.source.Origin
	default:
		return nil
	}
}

// hint returns "did you mean" for a name, or else the other fix.
func (f *frame) hint(name string, known []string, otherwise string) string {
	if len(name) <= clipLength && f.spend(nil, len(known)*(workPerValue+len(name)*len(name)/8)) {
		if hint := suggest.Hint(name, known); hint != "" {
			return hint
		}
	}
	return "; " + otherwise
}

// Hidden is printed in place of a secret.
const Hidden = "(secret)"

const clipLength = 160

func clip(s string) string { return clipTo(s, clipLength) }

func clipTo(s string, length int) string {
	if len(s) <= length {
		return s
	}
	for length > 0 && !utf8.RuneStart(s[length]) {
		length--
	}
	return s[:length] + "..."
}

// show returns a value for a message, and never a secret.
func show(v *jsontree.Value) string {
	switch {
	case v == nil:
		return "nothing"
	case v.Marks&jsontree.Secret != 0:
		return Hidden
	case v.Kind == jsontree.Array, v.Kind == jsontree.Object:
		return "an " + v.Kind.String()
	case v.Kind == jsontree.String:
		return strconv.Quote(clipTo(v.Text, 2*clipLength))
	default:
		return clip(string(v.Compact()))
	}
}

// writtenText returns a name as the template has it.
func writtenText(v *jsontree.Value) string {
	if v != nil && v.Marks&jsontree.Secret != 0 {
		return Hidden
	}
	return clip(Sketch(v))
}
