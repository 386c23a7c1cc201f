package template

import (
	"compress/flate"
	"slices"

	"github.com/armsmith-go/armsmith/internal/build/model"
	"github.com/armsmith-go/armsmith/internal/build/partition"
	"github.com/armsmith-go/armsmith/internal/diag"
	"github.com/armsmith-go/armsmith/internal/interp/expand"
	"github.com/armsmith-go/armsmith/internal/syntax/jsontree"
)

// The rules see the flat template. This file checks the stages that are written
// in its place, for what only they can show.

const (
	// maxRequestSize is ARM's limit, less room for what deploy adds to a stage.
	maxRequestSize = 4<<20 - 1024
	// maxJobSize is ARM's limit for a deployment's job, which holds the template
	// and every dependency, compressed. See
	// https://learn.microsoft.com/azure/azure-resource-manager/troubleshooting/error-job-size-exceeded.
	maxJobSize = 1 << 20
)

// An outcome is what splitting a draft gives. Its errors cannot be silenced.
type outcome struct {
	result           *Result
	errors, warnings []Finding
}

// writeStages splits a draft, and checks the stages.
func (d *draft) writeStages() *outcome {
	plan := d.split()
	w := &outcome{errors: slices.Concat(plan.Findings, d.emitter.Errors), warnings: plan.Warnings}
	if len(w.errors) > 0 {
		return w
	}
	w.result = &Result{split: plan.Split, whole: newStage(d.flat, d.written.Parameters())}
	var job jobMeter
	for i, stage := range plan.Stages {
		if d.cancellation().Err() != nil {
			break
		}
		template, parameters := stage.Document(), stage.Parameters()
		if !plan.Split && d.text != nil {
			w.result.stages = append(w.result.stages, newStage(template, parameters).withText(d.text))
		} else {
			w.result.stages = append(w.result.stages, newStage(template, parameters))
			w.checkSize(i+1, template, parameters, &job)
		}
		switch {
		case !plan.Split:
			w.checkDependencyCount(d.expanded)
		case !stage.Plain:
			// One stage at a time, so that this adds little to the peak of memory.
			expanded := d.expandWritten(template, parameters)
			w.reportNew(expanded.Findings, d.expanded.Findings)
			w.checkDependencyCount(expanded)
		}
	}
	return w
}

// reportNew reports the findings of a stage that the flat template does not have.
func (w *outcome) reportNew(ofStage, ofFlat []Finding) {
	for _, f := range ofStage {
		isSame := func(known Finding) bool {
			return known.Rule == f.Rule && known.Severity == f.Severity && known.Resource == f.Resource && known.Path == f.Path
		}
		if slices.ContainsFunc(ofFlat, isSame) {
			continue
		}
		if f.Message = explainSplit(f); f.Severity == Error {
			w.errors = append(w.errors, f)
		} else {
			w.warnings = append(w.warnings, f)
		}
	}
}

// expandWritten expands a stage. The parts in it do not count towards [MaxResources].
func (d *draft) expandWritten(template, parameters *jsontree.Value) *expand.Deployment {
	s := *d.settings
	s.maxResources = 0
	return s.expandTemplate(expand.Input{Template: template, Parameters: parameters.Get("parameters")})
}

// explainSplit returns the message for a problem that the flat template does not have.
func explainSplit(f Finding) string {
	const fix = "; an expression that names a resource must give its full id and API version, as arm.Property does, and of deployment() only the name and location reach a nested deployment"
	message := "Build had to move this into a nested deployment or a later stage, and there " + f.Message
	if f.Rule == "reference-undefined" || f.Rule == "expression-evaluation" {
		message += fix
	}
	return message
}

// checkSize compares a stage with the limits of a request and of a job.
func (w *outcome) checkSize(number int, template, parameters *jsontree.Value, job *jobMeter) {
	size := template.Size() + parameters.Size()
	if size <= maxJobSize {
		return
	}
	entries := append(entriesOf(template), entriesOf(parameters)...)
	if size > maxRequestSize {
		w.errors = append(w.errors, diag.Errorf("limit-size", originOfLargest(entries),
			"stage %d takes %d bytes with its parameters, and Azure allows 4 MB; move large values, such as scripts, to a storage account", number, size))
	} else if compressed := job.compressedSize(entries); compressed > maxJobSize {
		w.warnings = append(w.warnings, diag.Warningf(model.RuleJobSize, originOfLargest(entries),
			"stage %d takes about %d bytes when compressed, and Azure refuses a job of over 1 MB with DeploymentJobSizeExceededException; move data that does not compress, such as archives and certificates, to a storage account or a key vault", number, compressed))
	}
}

// entriesOf lists the resources, variables and parameters of a template or a parameters file.
func entriesOf(document *jsontree.Value) []*jsontree.Value {
	entries := slices.Clone(document.Get("resources").List())
	for _, section := range [...]string{"resources", "variables", "parameters"} {
		for _, m := range document.Get(section).Fields() {
			entries = append(entries, m.Value)
		}
	}
	return entries
}

// originOfLargest returns where the largest of the entries was written.
func originOfLargest(entries []*jsontree.Value) (origin *diag.Origin) {
	most := 0
	for _, entry := range entries {
		if size := entry.Size(); size > most {
			origin, most = entry.Origin, size
		}
	}
	return origin
}

// A byteCounter is a writer that only counts.
type byteCounter int

func (c *byteCounter) Write(p []byte) (int, error) {
	*c += byteCounter(len(p))
	return len(p), nil
}

// A jobMeter measures one stage after another, with the same buffers.
type jobMeter struct {
	compressor *flate.Writer
	text       []byte
}

func (m *jobMeter) compressedSize(entries []*jsontree.Value) int {
	// The level is valid and the counter never fails, so there are no errors.
	if m.compressor == nil {
		m.compressor, _ = flate.NewWriter(nil, flate.BestSpeed)
	}
	var size byteCounter
	m.compressor.Reset(&size)
	for _, entry := range entries {
		m.text = entry.AppendCompact(slices.Grow(m.text[:0], entry.Size()))
		_, _ = m.compressor.Write(m.text)
	}
	_ = m.compressor.Close()
	return int(size)
}

// checkDependencyCount warns of each deployment in d whose resources have so
// many dependencies that its job may be too large.
func (w *outcome) checkDependencyCount(d *expand.Deployment) {
	var worst *expand.Resource
	total := 0
	for _, r := range d.Resources {
		if total += len(r.DependsOn); worst == nil || len(r.DependsOn) > len(worst.DependsOn) {
			worst = r
		}
		if r.Nested != nil {
			w.checkDependencyCount(r.Nested)
		}
	}
	if total > partition.ManyDependencies {
		warning := diag.Warningf(model.RuleJobSize, worst.Source.Origin,
			"it depends on %d resources, and its deployment has %d such dependencies in all, which Azure may refuse with DeploymentJobSizeExceededException; let each copy depend on one copy of the other loop, or put one of the loops into a module", len(worst.DependsOn), total)
		warning.Resource = worst.Label()
		w.warnings = append(w.warnings, warning)
	}
}
