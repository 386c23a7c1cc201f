package template_test

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/google/go-cmp/cmp"

	"github.com/armsmith-go/armsmith/template"
)

func TestParseKeepsAllData(t *testing.T) {
	const written = "{ // a comment\r\n  \"Resources\": [],\r\n  \"z\": [12345678901234567890123, 1.10, null, \"two\nlines é\",],\r\n  \"a\": \"[[x]\", /* again */ \"a\": {}\r\n}"
	const want = `{
  "Resources": [],
  "z": [
    12345678901234567890123,
    1.10,
    null,
    "two\nlines é"
  ],
  "a": "[[x]",
  "a": {}
}
`
	wide := []byte{0xFF, 0xFE}
	for _, unit := range utf16.Encode([]rune(written)) {
		wide = binary.LittleEndian.AppendUint16(wide, unit)
	}
	for name, data := range map[string][]byte{"UTF-8": []byte(written), "UTF-8 with a mark": []byte("\uFEFF" + written), "UTF-16": wide} {
		t.Run(name, func(t *testing.T) {
			document, err := template.Parse("t.json", data)
			if err != nil {
				t.Fatal(err)
			}
			if diff := cmp.Diff(want, string(document.JSON())); diff != "" {
				t.Errorf("JSON mismatch (-want +got):\n%s", diff)
			}
		})
	}
}

func TestParseRefusesOtherFiles(t *testing.T) {
	parse := func(data []byte) error { _, err := template.Parse("f.json", data); return err }
	parseParameters := func(data []byte) error { _, err := template.ParseParameters("f.json", data); return err }
	tests := []struct {
		name     string
		read     func([]byte) error
		in, want string
	}{
		{"broken JSON", parse, "{\n\"a\" 1}", "f.json:2: error: "},
		{"an array", parse, "\n[]", "f.json:2: error: the file is not a template: it holds a value of type array"},
		{"another program's file", parse, `{"name": "x"}`, `f.json:1: error: the file is not a template: it has neither "resources"`},
		{"parameters for a template", parse, `{"$schema": "x/deploymentParameters.json#"}`, "f.json:1: error: the file is a parameters file"},
		{"a template for parameters", parseParameters, `{"parameters": {}, "resources": []}`, "f.json:1: error: the file is a template"},
		{"a list of parameters", parseParameters, "{\"parameters\":\n[]}", "f.json:2: error: the parameters are of type array"},
	}
	for _, tt := range tests {
		t.Run(tt.name, func(t *testing.T) {
			err := tt.read([]byte(tt.in))
			if _, ok := errors.AsType[*template.FindingsError](err); !ok || !strings.HasPrefix(err.Error(), tt.want) {
				t.Errorf("got %v, want a FindingsError that starts with %s", err, tt.want)
			}
		})
	}
}

func TestFormsOfParameters(t *testing.T) {
	const text = `{"$schema": "2019-04-01", "contentVersion": "1", "resources": [],
		"parameters": {"parameters": {"type": "int", "defaultValue": 0}}, "outputs": {"o": {"type": "int", "value": "[parameters('parameters')]"}}}`
	tests := []struct {
		name, in string
		want     int64
	}{
		{"a whole file", `{"$schema": "x", "contentVersion": "1", "parameters": {"parameters": {"value": 1}}}`, 1},
		{"without a head", `{"Parameters": {"parameters": {"value": 2}}}`, 2},
		{"only the entries", `{"parameters": {"value": 3}}`, 3},
		{"a head alone", `{"$schema": "x"}`, 0},
	}
	for _, tt := range tests {
		t.Run(tt.name, func(t *testing.T) {
			if got, ok := expandText(t, text, tt.in).Outputs()["o"].Int(); !ok || got != tt.want {
				t.Errorf("the output is %d, %v; want %d", got, ok, tt.want)
			}
		})
	}
}

func TestParametersPrintNoValue(t *testing.T) {
	parameters, err := template.ParseParameters("p.json", []byte(`{"a": {"value": "sesame"}}`))
	if err != nil {
		t.Fatal(err)
	}
	if got := fmt.Sprintf("%v %+v %#v", parameters, *parameters, parameters); strings.Contains(got, "sesame") {
		t.Errorf("the value shows in %s", got)
	}
}

func FuzzParse(f *testing.F) {
	f.Add([]byte(sampleTemplate))
	f.Add([]byte(`{resources: [], a: 'b', /* c */ n: 010,}`))
	f.Add([]byte(`{"parameters": {"a": {"value": 1}}}`))
	f.Fuzz(func(t *testing.T, data []byte) {
		if _, err := template.ParseParameters("p.json", data); err != nil && !strings.HasPrefix(err.Error(), "p.json:") {
			t.Errorf("the error names no file: %v", err)
		}
		document, err := template.Parse("t.json", data)
		if err != nil {
			return
		}
		again, err := template.Parse("t.json", document.JSON())
		if err != nil {
			t.Fatalf("what was written cannot be read: %v", err)
		}
		if diff := cmp.Diff(string(document.JSON()), string(again.JSON())); diff != "" {
			t.Errorf("a second round changes the text (-first +second):\n%s", diff)
		}
	})
}

func TestATemplateMayHaveTheSchemaOfAParametersFile(t *testing.T) {
	document, err := template.Parse("f.json", []byte(`{
		"$schema": "https://schema.management.azure.com/schemas/2019-04-01/deploymentParameters.json#",
		"contentVersion": "1.0.0.0",
		"resources": [{"type": "Microsoft.Network/dnsZones", "apiVersion": "2018-05-01", "name": "example.com", "location": "global"}]
	}`))
	if err != nil {
		t.Fatal(err)
	}
	if findings := template.Check(document); len(findings) > 0 {
		t.Errorf("Check found %v, want nothing", findings)
	}
}

func TestParseFileAgreesWithParse(t *testing.T) {
	const text = `{"resources": [], "metadata": {"name": "é"}}`
	wide, _ := binary.Append(nil, binary.LittleEndian, utf16.Encode([]rune("\uFEFF"+text)))
	dir := t.TempDir()
	for name, data := range map[string][]byte{
		"plain.json": []byte(text), "marked.json": []byte("\uFEFF" + text), "wide.json": wide,
		"empty.json": nil, "latin.json": []byte("{\n\"\xe9\": 1}"), "list.json": []byte("[]"), "main.bicep": []byte("param a string"),
	} {
		path := filepath.Join(dir, name)
		if err := os.WriteFile(path, data, 0o600); err != nil {
			t.Fatal(err)
		}
		want, wantErr := template.Parse(path, data)
		got, err := template.ParseFile(path)
		if !bytes.Equal(got.JSON(), want.JSON()) || fmt.Sprint(err) != fmt.Sprint(wantErr) {
			t.Errorf("%s: got %s and %v, want %s and %v", name, got.JSON(), err, want.JSON(), wantErr)
		}
	}
	if _, err := template.ParseFile(filepath.Join(dir, "absent.json")); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("got %v for a file that does not exist, want fs.ErrNotExist", err)
	}
}
