package diag

import (
	"path"
	"runtime"
	"runtime/debug"
	"strings"
	"sync"
)

// An Origin is where something was written: a line of an input file or a Go
// call site. A nil Origin is an unknown position.
type Origin struct {
	// The lines of a file share their source, since a document has an Origin for each.
	*source
	line int32
}

type source struct {
	file string
	// viaKind is true if the first frame is a kind's constructor.
	viaKind bool
	// Stack frames are resolved only when a finding needs them, which keeps
	// constructors cheap.
	stack *[stackDepth]uintptr
}

// stackDepth reaches the user's call even from a resource that an option of
// another resource creates.
const stackDepth = 20

// At returns the origin at a line of a file. Lines count from 1.
func At(file string, line int) *Origin { return &Origin{&source{file: file}, int32(line)} }

// OnLine returns the origin at another line of the same file.
func (o *Origin) OnLine(line int) Origin { return Origin{o.source, int32(line)} }

// Caller returns the origin of the call that entered the library.
func Caller() *Origin { return capture(false) }

// KindCaller is like [Caller] for a function that a kind's constructor calls.
// It returns the origin of the call to that constructor, wherever the kind is
// defined.
func KindCaller() *Origin { return capture(true) }

type callSite struct {
	stack   [stackDepth]uintptr
	viaKind bool
}

// sites holds one Origin for each call site, of which a program has only so many.
// The builder tells by its address which resources one loop has made.
var sites struct {
	sync.RWMutex
	origins map[callSite]*Origin
}

func capture(viaKind bool) *Origin {
	const skipped = 4 // runtime.Callers, capture, its caller, and the library function that asks
	site := callSite{viaKind: viaKind}
	runtime.Callers(skipped, site.stack[:])
	sites.RLock()
	origin := sites.origins[site]
	sites.RUnlock()
	if origin != nil {
		return origin
	}
	sites.Lock()
	defer sites.Unlock()
	if sites.origins == nil {
		sites.origins = map[callSite]*Origin{}
	}
	if sites.origins[site] == nil {
		sites.origins[site] = &Origin{source: &source{viaKind: viaKind, stack: new(site.stack)}}
	}
	return sites.origins[site]
}

// Position returns the file and line, or "" and 0 if they are unknown.
func (o *Origin) Position() (file string, line int) {
	if o == nil {
		return "", 0
	}
	if o.stack == nil {
		return o.file, int(o.line)
	}
	frames, constructor := o.frames()
	if len(frames) == 0 {
		return "", 0
	}
	for _, frame := range frames {
		if constructor == nil || !inKind(frame, *constructor) {
			return frame.File, frame.Line
		}
	}
	// The kind is used where it is defined.
	return frames[0].File, frames[0].Line
}

// Outside returns o without the frames that belong to the kind which created
// the resource at owner, so that a problem in a kind's option points to its
// caller. If no frame is left, it returns owner.
func (o *Origin) Outside(owner *Origin) *Origin {
	if o == nil || o.stack == nil || owner == nil || owner.stack == nil {
		return o
	}
	_, constructor := owner.frames()
	if constructor == nil {
		return o
	}
	frames, _ := o.frames()
	for _, frame := range frames {
		if !inKind(frame, *constructor) {
			return At(frame.File, frame.Line)
		}
	}
	return owner
}

// frames returns the frames of the library's user, innermost first, and among
// them the constructor of a kind that the user defined, if there is one.
func (o *Origin) frames() (user []runtime.Frame, constructor *runtime.Frame) {
	all := runtime.CallersFrames(o.stack[:])
	for first, more := true, true; more; first = false {
		var frame runtime.Frame
		switch frame, more = all.Next(); {
		case frame.File == "" || inLibrary(frame.File):
		case len(user) > 0 && inStandardLibrary(frame):
			return user, constructor
		default:
			if user = append(user, frame); first && o.viaKind {
				constructor = &frame
			}
		}
	}
	return user, constructor
}

// inKind reports whether a frame belongs to the kind that has this constructor.
// A package of the user's own module may both define kinds and use them, so
// there only the constructor's file counts.
func inKind(frame, constructor runtime.Frame) bool {
	kind := packageOf(constructor)
	return frame.File == constructor.File || packageOf(frame) == kind && !inMainModule(kind)
}

func packageOf(frame runtime.Frame) string {
	name, _, _ := strings.Cut(frame.Function, "[")
	folder := strings.LastIndexByte(name, '/') + 1
	base, _, _ := strings.Cut(name[folder:], ".")
	return name[:folder] + strings.TrimSuffix(base, "_test")
}

var mainModule = sync.OnceValue(func() string {
	if info, ok := debug.ReadBuildInfo(); ok {
		return info.Main.Path
	}
	return ""
})

func inMainModule(pkg string) bool {
	return pkg == "main" || strings.HasPrefix(pkg+"/", mainModule()+"/")
}

func inStandardLibrary(frame runtime.Frame) bool {
	pkg := packageOf(frame)
	host, _, _ := strings.Cut(pkg, "/")
	return !strings.Contains(host, ".") && !inMainModule(pkg)
}

// The names of the Go files that armsmith gen writes.
const (
	GeneratedResourceFile = "resource.gen.go"
	GeneratedModuleFile   = "module.gen.go"
)

// inLibrary distinguishes the files of arm, template and the written and
// generated kinds from those of their callers, among which are the cluster
// generators, examples and tests.
func inLibrary(file string) bool {
	if base := path.Base(file); base == GeneratedResourceFile || base == GeneratedModuleFile {
		return true
	}
	_, self, _, _ := runtime.Caller(0)
	name, ours := strings.CutPrefix(file, strings.TrimSuffix(self, "internal/diag/origin.go"))
	return ours && !strings.HasSuffix(name, "_test.go") &&
		!strings.HasPrefix(name, "cluster/") && !strings.HasPrefix(name, "examples/")
}
