package outdir

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

// The name of a journal says how far its write has come.
const (
	preparingPrefix = ".armsmith-preparing-"
	replacingPrefix = ".armsmith-replacing-"
)

// A journal is a file that lists, one on each line, the names that an
// unfinished write touches. Each write has its own, so that writes of different
// files can share a folder.
type journal struct {
	name      string
	files     []string
	replacing bool
}

// Interrupted returns the files of dir that a write had begun to replace when it
// stopped. Some of them may be new and others old.
func Interrupted(dir string) ([]string, error) {
	journals, err := readJournals(dir)
	var names []string
	for _, j := range journals {
		if j.replacing {
			names = append(names, j.files...)
		}
	}
	slices.Sort(names)
	return slices.Compact(names), err
}

// Matching returns the names in a subfolder of dir that match, also those of
// which a killed write has left only a temporary file. Use it to find the
// obsolete files for [Write].
func Matching(dir, folder string, match func(name string) bool) []string {
	var names []string
	for _, name := range list(dir, folder) {
		if target, ok := targetOf(name); ok {
			name = target
		}
		if match(name) {
			names = append(names, name)
		}
	}
	return names
}

// list returns the files in a subfolder of dir, as paths within dir.
func list(dir, folder string) []string {
	entries, _ := os.ReadDir(filepath.Join(dir, folder)) // Using the folder reports what is wrong with it.
	var names []string
	for _, entry := range entries {
		if !entry.IsDir() {
			names = append(names, path.Join(folder, entry.Name()))
		}
	}
	return names
}

func temporaryPattern(name string) string { return "." + path.Base(name) + ".*" }

// targetOf returns the name that a temporary file was to take.
func targetOf(temporary string) (name string, ok bool) {
	folder, base := path.Split(temporary)
	suffix := path.Ext(base)
	if len(suffix) < 2 || strings.Trim(suffix[1:], "0123456789") != "" {
		return "", false
	}
	base, ok = strings.CutPrefix(strings.TrimSuffix(base, suffix), ".")
	return folder + base, ok
}

func readJournals(dir string) ([]*journal, error) {
	var journals []*journal
	for _, name := range list(dir, ".") {
		replacing := strings.HasPrefix(name, replacingPrefix)
		if !replacing && !strings.HasPrefix(name, preparingPrefix) {
			continue
		}
		data, err := os.ReadFile(filepath.Join(dir, name))
		if errors.Is(err, fs.ErrNotExist) {
			continue // Another process has just finished.
		} else if err != nil {
			return nil, err
		}
		files := slices.DeleteFunc(strings.Split(string(data), "\n"), func(file string) bool { return !filepath.IsLocal(file) })
		if replacing && (len(data) == 0 || slices.Contains(data, 0)) {
			// A power failure has lost the list, so any stage may be a mix.
			files = Matching(dir, ".", func(name string) bool { return Deploy.StageOf(name) > 0 })
		}
		journals = append(journals, &journal{name: name, files: files, replacing: replacing})
	}
	return journals, nil
}

// cleanUp removes the temporary files of earlier writes that touched any of the
// names, and returns the journals of those writes.
func (w *writer) cleanUp(names []string) ([]*journal, error) {
	journals, err := readJournals(w.dir)
	if err != nil {
		return nil, err
	}
	// A journal without names belongs to a write that was killed at its very start.
	journals = slices.DeleteFunc(journals, func(j *journal) bool {
		return len(j.files) > 0 && len(without(j.files, names)) == len(j.files)
	})
	touched, folders := setOf(names), map[string]bool{}
	for _, j := range journals {
		for _, name := range j.files {
			touched[name] = true
		}
	}
	for name := range touched {
		folders[path.Dir(name)] = true
	}
	var leftovers []string
	for folder := range folders {
		for _, name := range list(w.dir, folder) {
			if target, ok := targetOf(name); ok && touched[target] {
				leftovers = append(leftovers, name)
			}
		}
	}
	return journals, w.remove(leftovers...)
}

// beginJournal does not wait for the disk, since the journal's name alone shows an unfinished write.
func (w *writer) beginJournal(names []string) (*journal, error) {
	f, name, err := w.create(".", preparingPrefix+"*", File{Data: []byte(strings.Join(names, "\n"))})
	if err == nil {
		err = f.Close()
	}
	if err != nil {
		return nil, errors.Join(err, w.remove(name))
	}
	return &journal{name: name, files: names}, nil
}

func (w *writer) markReplacing(j *journal) error {
	name := replacingPrefix + strings.TrimPrefix(j.name, preparingPrefix)
	if err := w.rename(j.name, name); err != nil {
		return fmt.Errorf("cannot write to %s, so no file was changed: %w", w.dir, err)
	}
	j.name, j.replacing = name, true
	return nil
}

// closeJournals removes the journals once the names are written. Files that an
// interrupted write touched and this one did not are still in doubt, and go
// into a new journal.
func (w *writer) closeJournals(journals []*journal, written []string) error {
	var closed, incomplete []string
	for _, j := range journals {
		switch {
		case j.replacing:
			incomplete = append(incomplete, without(j.files, written)...)
		case len(j.files) == 0 && w.hasContent(j.name):
			continue // Another process was just writing it.
		}
		closed = append(closed, j.name)
	}
	if incomplete = slices.DeleteFunc(incomplete, func(name string) bool { return !w.hasContent(name) }); len(incomplete) > 0 {
		rest, err := w.beginJournal(incomplete)
		if err == nil {
			err = w.markReplacing(rest)
		}
		if err != nil {
			return err
		}
	}
	return w.remove(closed...)
}

func (w *writer) hasContent(name string) bool {
	info, err := os.Lstat(w.path(name))
	return err == nil && info.Size() > 0
}
