package template

import (
	"bytes"
	"fmt"
	"strings"
	"testing"

	"github.com/armsmith-go/armsmith/arm"
)

// thingsWith has enough resources to be written on two cores. Each gets the options for its number.
func thingsWith(options func(i int) func(*arm.Spec)) *Template {
	program := New()
	for i := range 300 {
		program.Add(thing(fmt.Sprint("t", i), options(i)))
	}
	return program
}

func TestWhatALateResourceNeedsIsDeclaredOnce(t *testing.T) {
	early, late := arm.Param("early", arm.Default("a")), arm.Param("late", arm.Default("b"))
	both := arm.Variable("both", arm.Concat(early, late))
	values := func(i int) (arm.Expr[string], string) {
		switch {
		case i == 100 || i == 250:
			return both, "ab"
		case i >= 200:
			return late, "b"
		}
		return early, "a"
	}
	result := mustBuild(t, thingsWith(func(i int) func(*arm.Spec) {
		value, _ := values(i)
		return arm.Set("properties.value", value)
	}))
	deployment := expandWritten(t, result)[0]
	if parameters, variables := deployment.Source.Get("parameters").Fields(), deployment.Source.Get("variables").Fields(); len(parameters) != 2 || len(variables) != 1 {
		t.Errorf("got %d parameters and %d variables, want 2 and 1", len(parameters), len(variables))
	}
	for i, r := range deployment.Resources {
		if _, want := values(i); r.Name != fmt.Sprint("t", i) || r.Body.Get("properties", "value").Text != want {
			t.Errorf("resource %d is %s, want the value %q", i, r.Body.Compact(), want)
		}
	}
}

func TestAnErrorInWritingALateResourceIsReportedOnce(t *testing.T) {
	above := thing("above", arm.OnSubscription())
	findings := buildErrors(t, thingsWith(func(i int) func(*arm.Spec) {
		if i != 250 {
			return nil
		}
		return uses(above.GroupID())
	}))
	if len(findings) != 1 || !strings.Contains(findings[0].Message, "has no GroupID") {
		t.Errorf("got %v, want one error about GroupID", findings)
	}
}

func TestEachCallOfTemplateReturnsItsOwnText(t *testing.T) {
	result := mustBuild(t, machines(100, false))
	first := result.Stages()[0].Template()
	want := bytes.Clone(first)
	clear(first)
	if got := result.Stages()[0].Template(); !bytes.Equal(got, want) || len(want) == 0 {
		t.Errorf("the second call returns %d bytes that differ from the %d of the first", len(got), len(want))
	}
}
