package row_test

import (
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/armsmith-go/armsmith/internal/interp/expand"
	"github.com/armsmith-go/armsmith/internal/rules"
	"github.com/armsmith-go/armsmith/internal/rules/engine"
	"github.com/armsmith-go/armsmith/internal/rules/row"
	"github.com/armsmith-go/armsmith/internal/syntax/jsontree"
	"github.com/armsmith-go/armsmith/internal/testkit/conformance"
	"github.com/armsmith-go/armsmith/internal/testkit/twin"
)

func TestARowSeesTheCopyOfALoopThatDiffers(t *testing.T) {
	nics := twin.Res("Network/networkInterfaces", "[concat('nic', copyIndex())]", `"same": {"on": true}, "x": {"y": "[mod(copyIndex(), 3)]"}`, twin.Loop("4"))
	stages := []*expand.Deployment{twin.Expand(t, twin.Document(nics), false)}
	subjects := subjectsOf([]string{nicType}, row.Row{If: at(".same.on").On(), Then: at(".x.y").AtMost(1)})
	findings := engine.Run(t.Context(), subjects, stages)
	if len(findings) != 1 || findings[0].About.Name != "nic2" {
		t.Errorf("got %v, want one finding, about nic2", findings)
	}
}

func TestARowComparesTheDefaultOfAnAbsentValue(t *testing.T) {
	stages := []*expand.Deployment{twin.Expand(t, twin.Document(twin.Res("Network/networkInterfaces", "a", `"y": "Basic"`)), false)}
	subjects := subjectsOf([]string{nicType}, row.Row{Then: at(".x").Default("Standard").Equals(at(".y"))})
	if findings := engine.Run(t.Context(), subjects, stages); len(findings) != 1 {
		t.Errorf("got %v, want one finding", findings)
	}
}

// Rules skip rows whose properties are absent, and values that an earlier resource shares.
func TestSkippingChangesNoFinding(t *testing.T) {
	data := filepath.Join(conformance.Corpus(t), "data")
	var files []string
	for _, pattern := range []string{"templates*/*/template.json", "mistakes*/*/bad.json"} {
		found, _ := filepath.Glob(filepath.Join(data, pattern)) // The pattern is valid.
		files = append(files, found...)
	}
	var exhaustive []engine.Rule
	for _, subject := range rules.Subjects() {
		for _, rule := range subject.Rules {
			if row.TableOf(rule) != nil {
				rule = row.Exhaustive(rule)
			}
			exhaustive = append(exhaustive, rule)
		}
	}

	random, total := rand.New(rand.NewPCG(1, 2)), 0
	for _, file := range files {
		text, err := jsontree.ReadText(file)
		if err != nil {
			t.Fatal(err)
		}
		root, err := jsontree.ParseText(file, text)
		if err != nil {
			continue // That is the mistake.
		}
		d := expand.Expand(expand.Input{Template: root})
		addVariants(d, random)
		got := summaries(rules.Check(t.Context(), []*expand.Deployment{d}))
		for _, r := range d.Resources {
			r.Body = unshared(r.Body)
		}
		want := summaries(engine.Run(t.Context(), []engine.Subject{{Rules: exhaustive}}, []*expand.Deployment{d}))
		if diff := cmp.Diff(want, got); diff != "" {
			t.Errorf("%s (-want +got):\n%s", file, diff)
		}
		total += len(want)
	}
	if total < 10*len(files) || len(files) < 500 {
		t.Errorf("%d files have %d findings, which is too few to compare", len(files), total)
	}
}

func summaries(findings []engine.Finding) (all []string) {
	for _, f := range findings {
		all = append(all, fmt.Sprint(f.Rule, " ", f.Severity, " ", f.Resource))
	}
	slices.Sort(all)
	return all
}

// addVariants follows each resource by copies that differ from it in one value.
func addVariants(d *expand.Deployment, random *rand.Rand) {
	var all []*expand.Resource
	for _, r := range d.Resources[:min(len(d.Resources), 30)] {
		all = append(all, r)
		for i := 0; i < 8 && r.Nested == nil; i++ {
			variant, suffix := *r, fmt.Sprint("v", i)
			variant.Name, variant.ID, variant.LowerID = r.Name+suffix, r.ID+suffix, r.LowerID+suffix
			// A source of its own keeps its findings from being folded.
			variant.Source, variant.Body = new(*r.Source), vary(r.Body, random)
			all = append(all, &variant)
		}
	}
	d.Resources = all
}

// vary replaces one value inside v, and shares the rest.
func vary(v *jsontree.Value, random *rand.Rand) *jsontree.Value {
	var children []*jsontree.Value
	v.MapChildren(func(child *jsontree.Value) *jsontree.Value {
		// Larger children are picked more often.
		children = append(children, slices.Repeat([]*jsontree.Value{child}, 1+3*len(child.Fields())+3*len(child.List()))...)
		return child
	})
	picked, others := children[random.IntN(len(children))], []*jsontree.Value{
		jsontree.NewNull(), jsontree.NewNull(), jsontree.NewString("x"), jsontree.NewBool(true), jsontree.NewInt(100_000), jsontree.NewObject(),
		{Kind: jsontree.Unknown}, {Kind: jsontree.String, Text: "x", Marks: jsontree.Secret},
	}
	other := others[random.IntN(len(others))]
	if len(picked.Fields())+len(picked.List()) > 0 && random.IntN(8) > 0 {
		other = vary(picked, random)
	}
	changed := v.MapChildren(func(child *jsontree.Value) *jsontree.Value {
		if child == picked {
			return other
		}
		return child
	})
	if other.Kind == jsontree.Null && random.IntN(2) == 0 {
		changed.Members = slices.DeleteFunc(changed.Members, func(m jsontree.Member) bool { return m.Value == other })
	}
	return changed
}

func unshared(v *jsontree.Value) *jsontree.Value {
	if v == nil {
		return nil
	}
	return new(*v.MapChildren(unshared))
}
