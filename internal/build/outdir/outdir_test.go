package outdir

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/google/go-cmp/cmp"
)

type contents = map[string]string

func filesOf(all contents) []File {
	var files []File
	for name, data := range all {
		files = append(files, File{Name: name, Data: []byte(data), Secret: true})
	}
	return files
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func read(t *testing.T, dir string) contents {
	t.Helper()
	all := contents{}
	must(t, fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		data, err := os.ReadFile(filepath.Join(dir, name))
		all[name] = string(data)
		return err
	}))
	return all
}

func expect(t *testing.T, dir string, want contents) {
	t.Helper()
	if diff := cmp.Diff(want, read(t, dir)); diff != "" {
		t.Errorf("files (-want +got):\n%s", diff)
	}
}

// failing returns a writer whose step number n fails. If it is killed, no later
// step reaches the disk either.
func failing(dir string, n int64, killed bool) *writer {
	var count atomic.Int64
	return &writer{dir: dir, do: func(step func() error) error {
		if i := count.Add(1); i == n || killed && i > n {
			return errors.New("stopped")
		}
		return step()
	}}
}

func TestWriteStoppedAtEveryStep(t *testing.T) {
	before := contents{"ca.crt": "old", "ca.key": "old", "azuredeploy.json": "old", "azuredeploy.2.json": "old", "notes": "mine"}
	update := contents{"ca.crt": "new", "ca.key": "new", "azuredeploy.json": "new", "keys/admin": "new"}
	after := maps.Clone(update)
	after["notes"] = "mine"
	for _, killed := range []bool{false, true} {
		mixed := 0
		for n := int64(1); ; n++ {
			dir := t.TempDir()
			must(t, Write(dir, filesOf(before)))
			if failing(dir, n, killed).write(filesOf(update), []string{"azuredeploy.2.json"}) == nil {
				expect(t, dir, after)
				break
			}
			visible := read(t, dir)
			maps.DeleteFunc(visible, func(name, _ string) bool {
				_, temporary := targetOf(name)
				return strings.HasPrefix(name, replacingPrefix) || killed && (temporary || strings.HasPrefix(name, preparingPrefix))
			})
			incomplete, err := Interrupted(dir)
			must(t, err)
			if len(incomplete) == 0 && !maps.Equal(visible, before) {
				t.Errorf("step %d, killed %v: the folder has changed to %v, and is not marked", n, killed, visible)
			}
			if !maps.Equal(visible, before) && !maps.Equal(visible, after) {
				mixed++
			}
			must(t, Write(dir, filesOf(update), Deploy.LaterStages(dir, filesOf(update))...))
			expect(t, dir, after)
		}
		if mixed != len(update) {
			t.Errorf("killed %v: %d steps left a mixed folder, want one after each of %d files", killed, mixed, len(update))
		}
	}
}

func TestFilesStayInDoubtUntilTheyAreWritten(t *testing.T) {
	dir := t.TempDir()
	must(t, Write(dir, filesOf(contents{"a": "old", "b": "old"})))
	must(t, os.WriteFile(filepath.Join(dir, replacingPrefix+"1"), []byte("a\nb\nnever/written\n../outside"), 0o600))
	for _, step := range []struct{ write, want string }{{"other", "a b never/written"}, {"a", "b"}, {"b", ""}} {
		must(t, Write(dir, filesOf(contents{step.write: "new"})))
		if got, err := Interrupted(dir); err != nil || strings.Join(got, " ") != step.want {
			t.Errorf("after writing %s, Interrupted = %v, %v; want %q", step.write, got, err, step.want)
		}
	}
	expect(t, dir, contents{"a": "new", "b": "new", "other": "new"})
}

// The first release kept no journal.
func TestTemporaryFilesWithoutAJournalAreRemoved(t *testing.T) {
	dir := t.TempDir()
	kept := contents{".ca.key.bak": "mine", "ca.key.123": "mine", ".other.123": "mine"}
	must(t, Write(dir, filesOf(kept)))
	must(t, Write(dir, filesOf(contents{".ca.key.2817": "key", ".azuredeploy.3.parameters.json.99": "key"})))
	update := contents{"ca.key": "new", "azuredeploy.json": "new"}
	must(t, Write(dir, filesOf(update), Deploy.LaterStages(dir, filesOf(update))...))
	maps.Copy(kept, update)
	expect(t, dir, kept)
}

func TestConcurrentWritesDoNotMix(t *testing.T) {
	dir := t.TempDir()
	var group sync.WaitGroup
	for i := range 8 {
		group.Go(func() {
			if err := Write(dir, filesOf(contents{"a": fmt.Sprint(i), "b": fmt.Sprint(i)})); err != nil {
				t.Error(err)
			}
		})
	}
	group.Wait()
	last := read(t, dir)["a"]
	expect(t, dir, contents{"a": last, "b": last})
}

func TestAJournalWhoseListIsLostPutsEveryStageInDoubt(t *testing.T) {
	// After a power failure, a file may be empty or hold zeros.
	for _, length := range []int{0, 200} {
		dir := t.TempDir()
		stages := contents{"azuredeploy.json": "a", "azuredeploy.parameters.json": "b"}
		must(t, Write(dir, filesOf(stages)))
		must(t, os.WriteFile(filepath.Join(dir, replacingPrefix+"1"), make([]byte, length), 0o600))
		inDoubt, err := Interrupted(dir)
		must(t, err)
		if diff := cmp.Diff([]string{"azuredeploy.json", "azuredeploy.parameters.json"}, inDoubt); diff != "" {
			t.Errorf("files in doubt after %d zeros (-want +got):\n%s", length, diff)
		}
		must(t, Write(dir, filesOf(stages)))
		expect(t, dir, stages)
	}
}
