package template

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/armsmith-go/armsmith/internal/build/emit"
	"github.com/armsmith-go/armsmith/internal/build/outdir"
	"github.com/armsmith-go/armsmith/internal/interp/expand"
	"github.com/armsmith-go/armsmith/internal/syntax/jsontree"
)

// A File is an additional file for [Result.WriteDir], such as a generated key.
type File struct {
	// Name is a path within the folder, with slashes.
	Name string
	// Data is the content.
	Data []byte
	// Secret gives the file mode 0600.
	Secret bool
}

// Format prints the file's name and size, whatever the verb, and never its content.
func (f File) Format(state fmt.State, _ rune) {
	_, _ = fmt.Fprintf(state, "%s (%d bytes)", f.Name, len(f.Data))
}

// MarshalJSON encodes the file's fields, with "(secret)" in place of the content
// of a secret file, so that a structured log does not show it.
func (f File) MarshalJSON() ([]byte, error) {
	if f.Secret {
		return json.Marshal(struct {
			Name, Data string
			Secret     bool
		}{f.Name, expand.Hidden, true})
	}
	return json.Marshal(outdir.File(f))
}

// WriteDir writes azuredeploy.json and azuredeploy.parameters.json into dir,
// which it creates if needed. Further stages are azuredeploy.2.json with
// azuredeploy.2.parameters.json, and so on; those left from a larger result are
// removed. A file that holds a secret has mode 0600.
//
// All files, the extra ones too, are written in full before the first replaces
// an earlier one, so a full disk loses nothing. If the process is killed while
// it replaces files, [ReadDir] refuses the folder until it is written again.
// That write also removes the temporary files.
func (r *Result) WriteDir(dir string, extra ...File) error {
	files := r.Files()
	if len(files) == 0 {
		return errors.New("there is nothing to write; use the result of a Build that returned no error")
	}
	return WriteFiles(dir, slices.Concat(extra, files)...)
}

// Files returns what [Result.WriteDir] writes: the template and then the
// parameters of each stage. To change or leave out some, pass them to [WriteFiles].
//
// If there are several stages, each template says in its metadata which of how
// many it is, so that [ReadDir] notices a stage that is missing or left over.
func (r *Result) Files() []File {
	var files []File
	for i, stage := range stamped(r.Stages()) {
		template, parameters := outdir.Deploy.Files(i + 1)
		_, values := stage.trees()
		files = append(files,
			File{Name: template, Data: stage.Template()},
			File{Name: parameters, Data: stage.Parameters(), Secret: stage.holdsSecret() || values.Get("externalInputs") != nil})
	}
	return files
}

// WriteFiles writes files into dir as [Result.WriteDir] does. If some of them
// are stages, it removes the later stages that dir holds.
func WriteFiles(dir string, files ...File) error {
	all := make([]outdir.File, len(files))
	for i, file := range files {
		all[i] = outdir.File(file)
	}
	return outdir.Write(dir, all, outdir.Deploy.LaterStages(dir, all)...)
}

// ReadDir reads the stages that [Result.WriteDir] wrote. It refuses a folder
// whose last write was interrupted, or whose stages are incomplete or come from
// different results. It does not check the templates.
func ReadDir(dir string) (*Result, error) {
	entries, err := os.ReadDir(dir)
	if err != nil {
		return nil, err
	}
	last := 1
	for _, entry := range entries {
		last = max(last, outdir.Deploy.StageOf(entry.Name()))
	}
	if err := checkWriteFinished(dir); err != nil {
		return nil, err
	}
	result := &Result{split: last > 1}
	var stamps []stamp
	for number := 1; number <= last; number++ {
		template, parameters := outdir.Deploy.Files(number)
		template, parameters = filepath.Join(dir, template), filepath.Join(dir, parameters)
		missing := ""
		if _, err := os.Stat(parameters); errors.Is(err, fs.ErrNotExist) {
			parameters, missing = "", parameters
		}
		stage, stamp, err := readStage(template, parameters)
		if err != nil {
			return nil, err
		}
		if stamp.count > 0 && missing != "" {
			return nil, fmt.Errorf("%s is missing, and was written with its template; generate the folder again", missing)
		}
		stamps = append(stamps, stamp)
		result.stages, result.split = append(result.stages, stage), result.split || stage.hasParts()
	}
	if err := checkStamps(dir, stamps); err != nil {
		return nil, err
	}
	return result, nil
}

// ReadFiles reads a template, and a parameters file unless that name is empty,
// as a result with one stage. It does not check them.
func ReadFiles(templateFile, parametersFile string) (*Result, error) {
	dir, isStage := filepath.Dir(templateFile), outdir.Deploy.StageOf(filepath.Base(templateFile)) > 0
	if isStage {
		if err := checkWriteFinished(dir); err != nil {
			return nil, err
		}
	}
	stage, stamp, err := readStage(templateFile, parametersFile)
	if err != nil {
		return nil, err
	}
	// The stages of the first release have no stamps.
	second, _ := outdir.Deploy.Files(2)
	_, err = os.Stat(filepath.Join(dir, second))
	partial := stamp.count > 1 || isStage && err == nil
	return &Result{stages: []Stage{stage}, split: partial || stage.hasParts(), partial: partial}, nil
}

// Partial reports whether the result is one stage of several, which [ReadFiles]
// has read without the others.
func (r *Result) Partial() bool { return r != nil && r.partial }

func checkWriteFinished(dir string) error {
	incomplete, err := outdir.Interrupted(dir)
	if slices.ContainsFunc(incomplete, func(name string) bool { return outdir.Deploy.StageOf(name) > 0 }) {
		return fmt.Errorf("the last write to %s did not finish, so these files may be a mix of old and new: %s; generate the folder again", dir, strings.Join(incomplete, ", "))
	}
	return err
}

func readStage(templateFile, parametersFile string) (Stage, stamp, error) {
	document, err := ParseFile(templateFile)
	if err != nil {
		return Stage{}, stamp{}, err
	}
	parameters := emit.ParametersFile(jsontree.NewObject())
	if parametersFile != "" {
		if parameters, err = readParametersFile(parametersFile); err != nil {
			return Stage{}, stamp{}, err
		}
	}
	template, found := cutStamp(document.root)
	return newStage(template, parameters), found, nil
}

// readParametersFile returns the file in its usual form, with the external
// inputs that its "expression" entries refer to.
func readParametersFile(name string) (*jsontree.Value, error) {
	data, err := jsontree.ReadFile(name)
	if err != nil {
		return nil, err
	}
	parameters, err := ParseParameters(name, data)
	if err != nil {
		return nil, err
	}
	root, err := jsontree.Parse(name, data)
	file := emit.ParametersFile(parameters.tree())
	if jsontree.Equal(root.Get("parameters"), parameters.tree()) {
		for _, key := range []string{"externalInputDefinitions", "externalInputs"} {
			file.Add(key, root.Get(key))
		}
	}
	return file, err
}

// hasParts reports whether the builder split the stage into nested deployments.
func (s Stage) hasParts() bool {
	template, _ := s.trees()
	return expand.HasParts(template)
}
