package browser

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/go-rod/rod/lib/input"
	"github.com/go-rod/rod/lib/proto"
)

var namedKeys = map[string]input.Key{
	"enter": input.Enter, "tab": input.Tab, "escape": input.Escape, "space": input.Space,
	"backspace": input.Backspace, "delete": input.Delete, "home": input.Home, "end": input.End,
	"pageup": input.PageUp, "pagedown": input.PageDown,
	"arrowup": input.ArrowUp, "arrowdown": input.ArrowDown, "arrowleft": input.ArrowLeft, "arrowright": input.ArrowRight,
	"f1": input.F1, "f2": input.F2, "f3": input.F3, "f4": input.F4, "f5": input.F5, "f6": input.F6,
	"f7": input.F7, "f8": input.F8, "f9": input.F9, "f10": input.F10, "f11": input.F11, "f12": input.F12,
}

var modifierKeys = map[string]int{
	"alt": input.ModifierAlt, "control": input.ModifierControl, "ctrl": input.ModifierControl,
	"meta": input.ModifierMeta, "shift": input.ModifierShift,
}

// Press presses a key, such as "Enter", "k" or "Control+Shift+K", where the focus is.
func (t *Tab) Press(ctx context.Context, combination string) error {
	name, modifiers := combination, 0
	for {
		first, rest, _ := strings.Cut(name, "+")
		modifier, ok := modifierKeys[strings.ToLower(first)]
		if !ok || rest == "" {
			break
		}
		name, modifiers = rest, modifiers|modifier
	}
	key, ok := namedKeys[strings.ToLower(name)]
	if len(name) == 1 && name[0] >= ' ' && name[0] <= '~' {
		if modifiers != 0 && modifiers&input.ModifierShift == 0 {
			name = strings.ToLower(name) // Control+K means the K key, not a capital
		}
		key, ok = input.Key(name[0]), true
	}
	if !ok {
		return fmt.Errorf("unknown key %q: use one character or one of %s", name, strings.Join(slices.Sorted(maps.Keys(namedKeys)), ", "))
	}
	t.beginInput()
	frames, focused, err := askAll[bool](ctx, t, "aimKey")
	if err != nil {
		return err
	}
	for i, f := range frames {
		if focused[i] {
			t.announceInput(f)
		}
	}
	return t.press(ctx, key, modifiers)
}

func (t *Tab) press(ctx context.Context, key input.Key, modifiers int) error {
	down, up := key.Encode(proto.InputDispatchKeyEventTypeKeyDown, modifiers), key.Encode(proto.InputDispatchKeyEventTypeKeyUp, modifiers)
	if key == input.Enter || key == input.Tab {
		down.Key, up.Key = down.Code, up.Code // rod names these by the character that they type
	}
	if modifiers&^input.ModifierShift != 0 {
		down.Type, down.Text = proto.InputDispatchKeyEventTypeRawKeyDown, "" // a shortcut types nothing
	}
	return t.send(ctx, t.page, down, up)
}
