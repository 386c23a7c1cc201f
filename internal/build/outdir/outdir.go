// Package outdir writes a set of files into a folder, so that a write that
// fails or is killed either changes nothing or can be recognised afterwards.
//
// A write first records the names that it will touch in a journal, then writes
// every file under a temporary name, and only then replaces the old files. The
// next write of those files cleans up whatever a killed one has left.
package outdir

import (
	"errors"
	"fmt"
	"hash/fnv"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"sync"
)

// A File is one file to write.
type File struct {
	// Name is a path within the folder, with slashes.
	Name string
	Data []byte
	// Secret makes the file readable by its owner alone.
	Secret bool
}

// Write puts the files into dir, which it creates if needed, and removes the
// files named as obsolete. If it stops after it has begun to replace files,
// [Interrupted] reports them until they are written again.
func Write(dir string, files []File, obsolete ...string) error {
	return (&writer{dir: dir, do: func(step func() error) error { return step() }}).write(files, obsolete)
}

// A writer carries out one call of [Write].
type writer struct {
	dir string
	// do runs each step that changes the disk. Tests make it fail.
	do func(step func() error) error
}

func (w *writer) write(files []File, obsolete []string) error {
	names, err := w.checkNames(files)
	if err != nil {
		return err
	}
	obsolete = without(obsolete, names)
	names = append(names, obsolete...)
	defer lock(w.dir)()

	earlier, err := w.cleanUp(names)
	if err != nil {
		return fmt.Errorf("cannot clean up %s, so no file was changed: %w", w.dir, err)
	}
	own, err := w.beginJournal(names)
	if err != nil {
		return fmt.Errorf("cannot write to %s, so no file was changed: %w", w.dir, err)
	}
	temporary, err := w.writeTemporary(files)
	if err == nil {
		err = w.markReplacing(own)
	}
	if err == nil {
		err = w.replace(files, temporary, obsolete)
	}
	if err != nil {
		if !own.replacing {
			temporary = append(temporary, own.name)
		}
		_ = w.remove(temporary...) // The next write removes what this cannot.
		return err
	}
	if err := w.closeJournals(append(earlier, own), names); err != nil {
		return fmt.Errorf("the files are written, but %s is still marked as incomplete; write it again: %w", w.dir, err)
	}
	return nil
}

func (w *writer) checkNames(files []File) ([]string, error) {
	if w.dir == "" {
		return nil, errors.New("the name of the output folder is empty; give \".\" for the current one")
	}
	var names []string
	seen := map[string]bool{}
	for _, file := range files {
		name := path.Clean(filepath.ToSlash(file.Name))
		if !filepath.IsLocal(file.Name) || seen[name] {
			return nil, fmt.Errorf("cannot write %q: give each file a name of its own inside the folder", file.Name)
		}
		if info, err := os.Lstat(w.path(name)); err == nil && info.IsDir() {
			return nil, fmt.Errorf("cannot write %s, so no file was changed: it is a folder; move it away", w.path(name))
		}
		seen[name], names = true, append(names, name)
	}
	return names, nil
}

func (w *writer) path(name string) string { return filepath.Join(w.dir, name) }

// locks keeps two goroutines from taking each other's write for a killed one.
var locks [64]sync.Mutex

func lock(dir string) (unlock func()) {
	absolute, _ := filepath.Abs(dir) // Without a working directory, the write itself fails.
	hash := fnv.New64a()
	_, _ = hash.Write([]byte(absolute)) // A hash never fails to write.
	mutex := &locks[hash.Sum64()%uint64(len(locks))]
	mutex.Lock()
	return mutex.Unlock
}

// writeTemporary writes each file beside its target, and returns the temporary
// names. It writes several at a time, so that they wait for the disk together.
func (w *writer) writeTemporary(files []File) ([]string, error) {
	temporary, failures := make([]string, len(files)), make([]error, len(files))
	var group sync.WaitGroup
	slots := make(chan struct{}, 16)
	for i, file := range files {
		slots <- struct{}{}
		group.Go(func() {
			defer func() { <-slots }()
			var f *os.File
			if f, temporary[i], failures[i] = w.create(path.Dir(file.Name), temporaryPattern(file.Name), file); failures[i] == nil {
				failures[i] = w.store(f)
			}
		})
	}
	group.Wait()
	for i, err := range failures {
		if err != nil {
			return temporary, fmt.Errorf("cannot write %s, so no file was changed: %w", w.path(files[i].Name), err)
		}
	}
	return temporary, nil
}

// create writes content to a new file in a subfolder, whose name follows a
// pattern of [os.CreateTemp]. Unless it fails, the file is open for [writer.store].
func (w *writer) create(folder, pattern string, content File) (f *os.File, name string, err error) {
	err = w.do(func() (err error) {
		if err = os.MkdirAll(w.path(folder), 0o755); err == nil {
			// The file starts with mode 0600, so a secret is never open to others.
			f, err = os.CreateTemp(w.path(folder), pattern)
		}
		return err
	})
	if err != nil {
		return nil, "", err
	}
	err = w.do(func() error {
		_, err := f.Write(content.Data)
		if err == nil && !content.Secret {
			err = f.Chmod(0o644)
		}
		return err
	})
	if err != nil {
		err = errors.Join(err, f.Close())
	}
	return f, path.Join(folder, filepath.Base(f.Name())), err
}

// store waits until a file is on the disk, and closes it. Some file systems
// report a full disk only here.
func (w *writer) store(f *os.File) error { return errors.Join(w.do(f.Sync), f.Close()) }

func (w *writer) replace(files []File, temporary, obsolete []string) error {
	for i, file := range files {
		if err := w.rename(temporary[i], file.Name); err != nil {
			return fmt.Errorf("cannot replace %s; %d of %d files are new, so run again: %w", file.Name, i, len(files), err)
		}
	}
	if err := w.remove(obsolete...); err != nil {
		return fmt.Errorf("the new files are written, but an old one cannot be removed; remove it and run again: %w", err)
	}
	return nil
}

func (w *writer) rename(from, to string) error {
	return w.do(func() error { return os.Rename(w.path(from), w.path(to)) })
}

// remove removes those of the files that exist. It skips empty names.
func (w *writer) remove(names ...string) error {
	var failures []error
	for _, name := range names {
		if name == "" {
			continue
		}
		if err := w.do(func() error { return os.Remove(w.path(name)) }); !errors.Is(err, fs.ErrNotExist) {
			failures = append(failures, err)
		}
	}
	return errors.Join(failures...)
}

// without returns the names that are not among the others.
func without(names, others []string) []string {
	excluded := setOf(others)
	return slices.DeleteFunc(slices.Clone(names), func(name string) bool { return excluded[name] })
}

func setOf(names []string) map[string]bool {
	set := make(map[string]bool, len(names))
	for _, name := range names {
		set[name] = true
	}
	return set
}
