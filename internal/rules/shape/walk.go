package shape

import (
	"fmt"
	"slices"
	"strings"

	"github.com/armsmith-go/armsmith/internal/azure/catalogue"
	"github.com/armsmith-go/armsmith/internal/azure/notes"
	"github.com/armsmith-go/armsmith/internal/rules/engine"
	"github.com/armsmith-go/armsmith/internal/rules/str"
	"github.com/armsmith-go/armsmith/internal/syntax/jsontree"
	"github.com/armsmith-go/armsmith/internal/syntax/keypath"
)

// A walker compares the bodies of resources with their definitions.
//
// It is as lenient as Azure: names and enums ignore case, a scalar may be written
// as text, and null, empty text, unknown values and read-only properties pass.
type walker struct {
	*description
	resource *engine.Resource
	// path leads to the current value. It is spelt out only for a problem.
	path     []keypath.Step
	problems []problem
	// misspelt holds the keys of this resource that are already offered as a fix.
	misspelt []misspelling
}

type misspelling struct {
	object *jsontree.Value
	meant  string
}

// A position is a value with what it inherits from its surroundings.
type position struct {
	catalogue.Field
	value *jsontree.Value
	// secretFrom is the length of the path at which a secret value begins, plus
	// one. The keys below are part of the secret. It is 0 outside a secret.
	secretFrom int
	// passed is the value at the same path of an earlier resource that had no
	// problem, or nil. The resources of one loop share most of their values.
	passed *jsontree.Value
}

// checkResources checks the resources of one type and version.
func (w *walker) checkResources(d *description) {
	if d.closest == nil {
		return
	}
	var passed *jsontree.Value
	for _, r := range d.resources {
		w.description, w.resource, w.misspelt = d, r, nil
		before := len(w.problems)
		if w.check(position{Field: catalogue.Field{Shape: d.closest.Body}, value: r.Body, passed: passed}); len(w.problems) == before {
			passed = r.Body
		}
	}
}

func (w *walker) check(at position) {
	s, v := at.Shape, at.value
	if v == at.passed || s.Kind == catalogue.Any || isUnset(v) {
		return
	}
	if at.secretFrom == 0 && v.Marks&jsontree.Secret != 0 {
		at.secretFrom = len(w.path) + 1
	}
	if v.Kind == jsontree.Object && (s.Kind == catalogue.Object || s.Kind == catalogue.Variants) {
		w.checkObject(at)
		return
	}
	if f := flawOf(s, v); f != noFlaw && w.definition != nil {
		w.reportValue(f, at)
	}
	if s.Kind == catalogue.Array {
		for i, item := range v.Items {
			w.enter(keypath.Step{Kind: keypath.Index, Index: i}, position{catalogue.Field{Shape: s.Element(), Owner: at.Owner, Property: at.Property}, item, at.secretFrom, nil})
		}
	}
}

func (w *walker) enter(step keypath.Step, at position) {
	w.path = append(w.path, step)
	w.check(at)
	w.path = w.path[:len(w.path)-1]
}

// isUnset reports whether there is nothing to judge. Providers read empty text
// as null, and templates rely on that to leave a property out.
func isUnset(v *jsontree.Value) bool {
	return v == nil || v.Kind == jsontree.Null || v.Kind == jsontree.Unknown || v.Kind == jsontree.String && v.Text == ""
}

func (w *walker) checkObject(at position) {
	s, v := at.Shape, at.value
	if s.Kind == catalogue.Object && s.Element() == nil && (len(s.Properties) == 0 || isReference(s, v)) {
		return
	}
	if s.Kind == catalogue.Object && isReference(s, at.passed) {
		at.passed = nil // Its members were not checked.
	}
	objects, exact := []*catalogue.Shape{s}, true
	if s.Kind == catalogue.Variants {
		objects, exact = w.selectVariant(at)
		at.passed = nil // It may be of another variant.
	}
	earlier := at.passed.Fields()
	for i, member := range v.Members {
		var passed *jsontree.Value
		if i < len(earlier) && earlier[i].Key == member.Key {
			passed = earlier[i].Value
		}
		w.checkMember(at, objects, exact, member, passed)
	}
	if !exact {
		objects = objects[:1]
	}
	for _, object := range objects {
		for i := range object.Properties {
			if p := &object.Properties[i]; p.Required && !p.ReadOnly && isAbsent(v.Get(p.Name)) {
				w.reportMissing(at, p.Name)
			}
		}
	}
}

// isReference reports whether v points to another resource by ID. Azure reads
// the ID, and ignores whatever else was copied from that resource.
func isReference(s *catalogue.Shape, v *jsontree.Value) bool {
	return len(s.Properties) == 1 && s.Properties[0].Name == "id" && v.Get("id") != nil
}

func isAbsent(v *jsontree.Value) bool { return v == nil || v.Kind == jsontree.Null }

// selectVariant returns the objects whose properties a value may have: the
// common one, and the variant that the value selects. If that is not exactly
// known, it returns all variants.
func (w *walker) selectVariant(at position) (objects []*catalogue.Shape, exact bool) {
	s := at.Shape
	selector := at.value.Get(s.Discriminator)
	if len(w.path) == 0 && s.Discriminator == "name" {
		name, known := w.resource.OwnName()
		if selector = jsontree.NewString(name); !known {
			return s.Objects(), false
		}
	}
	switch {
	case isAbsent(selector):
		w.reportMissing(at, s.Discriminator)
	case !isUnset(selector):
		if variant := s.Variant(selector.Text); variant != nil {
			return []*catalogue.Shape{s, variant}, true
		}
		if len(s.Variants) > 0 && w.reportNewerVariant(at, selector.Text) {
			break
		}
		choices := &catalogue.Shape{Kind: catalogue.Enum}
		for _, variant := range s.Variants {
			choices.Values = append(choices.Values, variant.Value)
		}
		if len(choices.Values) > 0 {
			w.enter(keypath.Step{Key: s.Discriminator}, position{catalogue.Field{Shape: choices}, selector, at.secretFrom, nil})
		}
	}
	return s.Objects(), false
}

// reportNewerVariant reports a variant that only later API versions have. Unlike
// a new value of an enum, it has properties that the provider must be able to read.
func (w *walker) reportNewerVariant(at position, name string) bool {
	path, key := spell(w.path, true), at.Shape.Discriminator
	if w.definition == nil || len(w.path) == 0 || at.secretFrom > 0 || at.value.Get(key).Marks&jsontree.Secret != 0 || isNoted(path, w.notes.Unchecked) {
		return false
	}
	version := w.remember("variant "+path+" "+name, func() advice {
		return advice{fix: w.versionWhere(w.path, func(f catalogue.Field) bool { return f.Shape.Variant(name) != nil })}
	}).fix
	if version <= w.apiVersion {
		return false
	}
	w.report(notInEnum, at, false, fmt.Sprintf("apiVersion %s has no %s %s; use apiVersion %s, which has it", w.apiVersion, key, str.Quote(name), version), key)
	return true
}

func (w *walker) checkMember(in position, objects []*catalogue.Shape, exact bool, member jsontree.Member, passed *jsontree.Value) {
	if len(w.path) == 0 && isTemplateKey(member.Key) || strings.EqualFold(member.Key, in.Shape.Discriminator) {
		return
	}
	step := keypath.Step{Key: member.Key}
	// A variant's property comes before a common one of the same name.
	for i, object := range slices.Backward(objects) {
		if p := object.Property(member.Key); p != nil {
			if !p.ReadOnly && (exact || i == 0 || !differs(objects[1:i], p)) {
				w.enter(step, position{catalogue.Field{Shape: p.Shape(), Owner: object, Property: p}, member.Value, in.secretFrom, passed})
			}
			return
		}
	}
	for _, object := range objects {
		if element := object.Element(); element != nil {
			if !in.Shape.IsMap() {
				w.reportUnknown(in, objects, member, true)
			}
			w.enter(step, position{catalogue.Field{Shape: element, Owner: in.Owner, Property: in.Property}, member.Value, in.secretFrom, passed})
			return
		}
	}
	w.reportUnknown(in, objects, member, false)
}

// differs reports whether another variant gives a property a different shape.
func differs(variants []*catalogue.Shape, p *catalogue.Property) bool {
	return slices.ContainsFunc(variants, func(variant *catalogue.Shape) bool {
		other := variant.Property(p.Name)
		return other != nil && other.Shape() != p.Shape()
	})
}

// isTemplateKey reports whether a key at the top of a resource belongs to the
// template language, or is judged by other rules.
func isTemplateKey(key string) bool { return str.IsOneOf(key, templateKeys...) }

var templateKeys = []string{
	"type", "name", "apiVersion", "location", "tags", "dependsOn", "scope", "comments", "condition", "copy",
	"existing", "metadata", "resourceGroup", "resources", "subscriptionId", "extension", "import", "@options",
}

// report records a problem at the current path followed by keys.
func (w *walker) report(f flaw, at position, certain bool, message string, keys ...string) {
	path := w.pathWith(keys...)
	if at.secretFrom > 0 {
		path = path[:at.secretFrom-1]
	}
	w.problems = append(w.problems, problem{f, w.resource, spell(path, false), engine.ErrorIf(certain), message})
}

func (w *walker) pathWith(keys ...string) []keypath.Step {
	path := slices.Clone(w.path)
	for _, key := range keys {
		path = append(path, keypath.Step{Key: key})
	}
	return path
}

// spell writes a path. A general one has [*] for each index.
func spell(path []keypath.Step, general bool) (text string) {
	for _, step := range path {
		switch {
		case step.Kind == keypath.Key:
			text = keypath.WithKey(text, step.Key)
		case general:
			text += "[*]"
		default:
			text = keypath.WithIndex(text, step.Index)
		}
	}
	return text
}

// isNoted reports whether a general path is one of those of a note, or is below one.
func isNoted(path string, noted []string) bool {
	return slices.ContainsFunc(noted, func(prefix string) bool {
		return str.HasPrefixFold(path, prefix) && (len(path) == len(prefix) || path[len(prefix)] == '.' || path[len(prefix)] == '[')
	})
}

func (w *walker) reportValue(f flaw, at position) {
	path, v := spell(w.path, true), at.value
	fraction := at.Property != nil && notes.IsFraction(w.name, at.Owner, at.Property)
	if f == wrongType && at.Shape.Kind == catalogue.Int && fraction {
		if f = flawOfNumber(at.Shape, v); f == noFlaw {
			return
		}
	}
	_, isNumber := asNumber(v)
	if f == notInEnum && isNumber && notes.TakesOrdinals(w.name) {
		return
	}
	advised := w.remember(fmt.Sprint(f, path, summary(v)), func() advice {
		// Values and limits that one version has are usually taken by all, but types are not.
		return advice{excused: isNoted(path, w.notes.Unchecked) || f != wrongType && w.versionWhere(w.path, func(other catalogue.Field) bool {
			return other.Shape.Kind == at.Shape.Kind && flawOf(other.Shape, v) == noFlaw && (f != notInEnum || isMember(other.Shape, v))
		}) != ""}
	})
	if advised.excused {
		return
	}
	secret := at.secretFrom > 0 || at.Property != nil && notes.IsSecret(w.name, at.Owner, at.Property)
	// The notes may have missed a fraction, and some providers take an empty value of any type.
	isFraction := isNumber && at.Shape.Kind == catalogue.Int
	isEmpty := (v.Kind == jsontree.Array || v.Kind == jsontree.Object) && len(v.Items)+len(v.Members) == 0
	certain := f == wrongType && notes.RefusesWrongTypes(w.name, w.apiVersion) && !isEmpty && !isFraction
	subject := describe(v, secret)
	if at.secretFrom == 0 && !secret && len(w.path) > 0 {
		subject += " in " + lastKey(w.path)
	}
	w.report(f, at, certain, subject+" "+explain(f, at.Shape, v, secret, fraction))
}

// lastKey returns the end of a path from its last key on.
func lastKey(path []keypath.Step) string {
	i := len(path) - 1
	for i > 0 && path[i].Kind != keypath.Key {
		i--
	}
	return spell(path[max(i, 0):], false)
}

// summary holds all that decides whether a value fits a shape, apart from what is inside it.
func summary(v *jsontree.Value) string {
	return fmt.Sprint(v.Kind, v.Text, v.Int, v.Bool, len(v.Items))
}

func (w *walker) reportMissing(in position, key string) {
	if w.definition == nil || w.mayLack(in, key) {
		return
	}
	path := w.pathWith(key)
	general := spell(path, true)
	advised := w.remember("missing "+general, func() advice {
		// A later definition that makes a property optional usually corrects the earlier ones.
		latest := w.known.At(w.known.Versions[len(w.known.Versions)-1])
		fields := fieldsAt(latest.Body, path)
		return advice{excused: isNoted(general, w.notes.Unchecked) || slices.Contains(w.notes.Optional, general) ||
			len(fields) > 0 && !slices.ContainsFunc(fields, func(f catalogue.Field) bool { return f.Property != nil && f.Property.Required })}
	})
	if advised.excused {
		return
	}
	owner := "the resource"
	if in.secretFrom > 0 {
		owner = "a secret object"
	} else if len(w.path) > 0 {
		owner = lastKey(w.path)
	}
	w.report(missingProperty, in, false, fmt.Sprintf("%s lacks %q, which apiVersion %s requires; add it", owner, key, w.apiVersion), key)
}

// mayLack reports whether an object can do without a required property.
func (w *walker) mayLack(in position, key string) bool {
	v := in.value
	if slices.Contains(w.misspelt, misspelling{v, key}) {
		return true
	}
	if len(w.path) == 0 {
		return key == "name" || key == "location" && !notes.RegionOf(w.name).IsRequired()
	}
	// An empty object stands for none, and a reference needs only its ID.
	return len(v.Members) == 0 && len(w.path) > 1 || v.Get("id") != nil && v.Get("properties") == nil && in.Shape.Property("properties") != nil ||
		slices.ContainsFunc(v.Members, func(m jsontree.Member) bool { return isPlaceholder(m.Key) })
}

// isPlaceholder reports whether a key is a loop or a computed key, which stay as
// written when their value is unknown.
func isPlaceholder(key string) bool {
	return strings.EqualFold(key, "copy") || strings.HasPrefix(key, "[")
}
