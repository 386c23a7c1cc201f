// Package str has the small string functions that rules share.
package str

import (
	"fmt"
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"
)

// Quote quotes text for a message, and cuts it short if it is very long.
//
//go:noinline
func Quote(text string) string {
	const longest = 160
	if utf8.RuneCountInString(text) > longest {
		text = string([]rune(text)[:longest]) + "..."
	}
	return strconv.Quote(text)
}

// List joins the first few items for a message.
func List(items []string) string {
	const most = 8
	switch {
	case len(items) == 0:
		return "none"
	case len(items) > most:
		return fmt.Sprintf("%s and %d more", strings.Join(items[:most], ", "), len(items)-most)
	}
	return strings.Join(items, ", ")
}

// Length counts characters as Azure does, in UTF-16 units.
//
//go:noinline
func Length(text string) (n int) {
	for _, c := range text {
		n += utf16.RuneLen(c)
	}
	return n
}

// IsOneOf reports whether text is one of the words, in any case.
//
//go:noinline
func IsOneOf(text string, words ...string) bool {
	for _, word := range words {
		if len(word) == len(text) && mayEndAlike(word, text) && strings.EqualFold(word, text) {
			return true
		}
	}
	return false
}

// EndsInOneOf reports whether text ends in one of the words, in any case.
func EndsInOneOf(text string, words ...string) bool {
	for _, word := range words {
		if mayEndAlike(word, text) && HasSuffixFold(text, word) {
			return true
		}
	}
	return false
}

// mayEndAlike rules out most pairs by their last bytes. Types and keys often start alike.
func mayEndAlike(a, b string) bool {
	if a == "" || b == "" {
		return true
	}
	const caseBit = 'a' - 'A'
	x, y := a[len(a)-1], b[len(b)-1]
	return x|caseBit == y|caseBit || x|y >= utf8.RuneSelf
}

// HasPrefixFold is [strings.HasPrefix] in any case.
//
//go:noinline
func HasPrefixFold(text, prefix string) bool {
	return len(text) >= len(prefix) && strings.EqualFold(text[:len(prefix)], prefix)
}

// HasSuffixFold is [strings.HasSuffix] in any case.
//
//go:noinline
func HasSuffixFold(text, suffix string) bool {
	return len(text) >= len(suffix) && strings.EqualFold(text[len(text)-len(suffix):], suffix)
}

// MatchFold reports whether text matches a pattern, in any case. A "*" in the pattern stands for any text.
func MatchFold(pattern, text string) bool {
	star := strings.IndexByte(pattern, '*')
	if star < 0 {
		return IsOneOf(text, pattern)
	}
	if !HasPrefixFold(text, pattern[:star]) {
		return false
	}
	after := pattern[star+1:]
	for i, last := star, len(text)-len(after)+strings.Count(after, "*"); i <= last; i++ {
		if after == "" || MatchFold(after, text[i:]) {
			return true
		}
	}
	return false
}

// IsDigit reports whether c is an ASCII digit.
func IsDigit(c rune) bool { return '0' <= c && c <= '9' }

// IsLower reports whether c is a lower-case ASCII letter.
func IsLower(c rune) bool { return 'a' <= c && c <= 'z' }

// IsUpper reports whether c is an upper-case ASCII letter.
func IsUpper(c rune) bool { return 'A' <= c && c <= 'Z' }

// IsAlphanumeric reports whether c is an ASCII letter or digit.
func IsAlphanumeric(c rune) bool { return IsLower(c) || IsUpper(c) || IsDigit(c) }

// AllDigits reports whether text is one or more ASCII digits.
func AllDigits(text string) bool { return text != "" && strings.Trim(text, "0123456789") == "" }
