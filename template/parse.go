package template

import (
	"path/filepath"
	"strings"

	"github.com/armsmith-go/armsmith/internal/diag"
	"github.com/armsmith-go/armsmith/internal/interp/expand"
	"github.com/armsmith-go/armsmith/internal/syntax/jsontree"
)

// A Document is a template that was read from a file. It does not change, and
// is safe for concurrent use.
type Document struct {
	root *jsontree.Value
}

// Parse parses a template. It accepts comments, trailing commas and line breaks
// in strings, in UTF-8 or UTF-16, with or without a byte order mark. The file
// name is only for messages.
//
// Parse refuses what is not JSON or not a template at all, with a
// [*FindingsError]. Errors inside a template are for [Expand] and [Check] to find.
func Parse(file string, data []byte) (*Document, error) {
	root, err := parseJSON(file, data)
	if err != nil {
		return nil, err
	}
	return newDocument(root)
}

// ParseFile reads the template at path, and parses it as [Parse] does. It
// refuses a file of more than 32 MiB without reading it.
func ParseFile(path string) (*Document, error) {
	text, err := jsontree.ReadText(path)
	if err != nil {
		return nil, err
	}
	root, err := jsontree.ParseText(path, text)
	if err != nil {
		return nil, explainBicep(path, err)
	}
	return newDocument(root)
}

func newDocument(root *jsontree.Value) (*Document, error) {
	switch {
	case root.Kind != jsontree.Object:
		return nil, wrongFile(root, "the file is not a template: it holds a value of type %s; give an object with \"$schema\" and \"resources\"", root.Kind)
	case expand.IsParametersFile(root):
		return nil, wrongFile(root, "the file is a parameters file, not a template; give the template, and this file as its parameters")
	case root.Get("resources") == nil && !expand.HasTemplateSchema(root):
		return nil, wrongFile(root, "the file is not a template: it has neither \"resources\" nor a template's \"$schema\"; give an ARM template")
	}
	return &Document{root: root}, nil
}

// JSON returns the template as strict JSON in UTF-8, indented by two spaces.
// Every key and value is kept, in its order and with its exact digits.
// Comments are not data, and are left out.
func (d *Document) JSON() []byte {
	if d == nil {
		return nil
	}
	return d.root.Indented()
}

// Parameters holds the values of a parameters file. No fmt verb shows them.
type Parameters struct {
	// values hides behind a function, which fmt does not look into.
	values func() *jsontree.Value
}

// ParseParameters reads a parameters file, or just the object under its
// "parameters" key, as leniently as [Parse] reads a template.
func ParseParameters(file string, data []byte) (*Parameters, error) {
	root, err := parseJSON(file, data)
	if err != nil {
		return nil, err
	}
	if expand.HasTemplateSchema(root) && root.Get("resources") != nil || root.Get("resources").Is(jsontree.Array) {
		return nil, wrongFile(root, "the file is a template, not a parameters file; give a file of the form {\"parameters\": {\"NAME\": {\"value\": ...}}}")
	}
	values := expand.ParameterValues(root)
	if values.Kind != jsontree.Object {
		return nil, wrongFile(values, "the parameters are of type %s; give an object of the form {\"NAME\": {\"value\": ...}}", values.Kind)
	}
	return &Parameters{values: func() *jsontree.Value { return values }}, nil
}

// tree returns the object that holds an entry for each parameter, or nil.
func (p *Parameters) tree() *jsontree.Value {
	if p == nil || p.values == nil {
		return nil
	}
	return p.values()
}

func parseJSON(file string, data []byte) (*jsontree.Value, error) {
	root, err := jsontree.Parse(file, data)
	if err != nil {
		return nil, explainBicep(file, err)
	}
	return root, nil
}

// explainBicep replaces the error of a file that is written in Bicep by one that says how to compile it.
func explainBicep(file string, err error) error {
	command := map[string]string{".bicep": "build", ".bicepparam": "build-params"}[strings.ToLower(filepath.Ext(file))]
	if command == "" {
		return err
	}
	return diag.Err(diag.Errorf(expand.RuleStructure, diag.At(file, 1),
		"the file is written in Bicep, and armsmith reads JSON; compile it first, with \"az bicep %s --file %s\"", command, file))
}

func wrongFile(at *jsontree.Value, format string, args ...any) error {
	return diag.Err(diag.Errorf(expand.RuleStructure, at.Origin, format, args...))
}
