package harness

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/webmcptest/webmcptest/harness/browser"
	"github.com/webmcptest/webmcptest/harness/contract"
	"github.com/webmcptest/webmcptest/harness/variables"
)

// SwitchTo moves the actor to contract.MainWindow, or to contract.PopupWindow: the newest one that is open.
func (a *Actor) SwitchTo(window string) {
	a.act("switch to the "+window+" window", func(context.Context) error {
		switch window {
		case contract.MainWindow:
			a.enter(a.main)
			return nil
		case contract.PopupWindow:
			return a.eventually(func() error {
				popups := a.openPopups()
				if len(popups) == 0 {
					return broken("no popup is open")
				}
				a.enter(popups[0])
				return nil
			})
		}
		return unchecked(fmt.Errorf("a window is %s or %s", contract.MainWindow, contract.PopupWindow))
	})
}

// openPopups lists the newest first.
func (a *Actor) openPopups() []*browser.Tab {
	popups := slices.DeleteFunc(a.main.Popups(), isClosed)
	slices.Reverse(popups)
	return popups
}

func isClosed(tab *browser.Tab) bool { return errors.Is(tab.Err(), browser.ErrClosed) }

// findWindow moves to a window that is at a path, unless this one is.
func (a *Actor) findWindow(pattern string) {
	popups := a.openPopups()
	if len(popups) == 0 {
		return
	}
	for _, tab := range slices.Concat([]*browser.Tab{a.tab}, popups, []*browser.Tab{a.main}) {
		if _, there := variables.MatchPath(a.t.worker.inApp(pattern), tab.URL()); there {
			if tab != a.tab {
				a.enter(tab)
				a.t.Must(a.settle(a.t.ctx))
			}
			return
		}
	}
}

// enter moves to a window. What is counted tab by tab starts again.
func (a *Actor) enter(tab *browser.Tab) {
	if tab == a.tab {
		return
	}
	a.endWatch()
	if !a.unwatched {
		a.t.observed.Views = append(a.t.observed.Views, a.views)
	}
	a.tab, a.views, a.registrations = tab, nil, nil
}

func (a *Actor) inClosedPopup() bool { return a.tab != a.main && isClosed(a.tab) }

// leaveClosedPopup returns to the opener of a popup that has closed, and reports whether it did.
func (a *Actor) leaveClosedPopup() (left bool) {
	for a.inClosedPopup() {
		a.enter(a.tab.Opener())
		left = true
	}
	return left
}

// settle waits for the actor's windows, which may react to one another.
func (a *Actor) settle(ctx context.Context) error {
	if _, err := a.tab.Settle(ctx); err != nil && !a.inClosedPopup() {
		return err
	}
	// The second round takes in what the main window's reaction does to its popups.
	for range 2 {
		some, err := a.main.SettlePopups(ctx)
		if err != nil || !some {
			return err
		}
		if _, err := a.main.Settle(ctx); err != nil {
			return err
		}
	}
	a.leaveClosedPopup()
	return nil
}

// withDialog takes actions that must open a dialog, and answers it.
func (a *Actor) withDialog(answer contract.Dialog, actions func()) {
	if answer.Text != nil {
		answer.Text = new(expand(a, a.Vars.Text, *answer.Text))
	}
	a.leaveClosedPopup()
	tab := a.tab
	before := tab.AnswerDialogs(&answer)
	defer tab.AnswerDialogs(nil)
	actions()
	a.t.Must(a.eventually(func() error {
		if tab.AnswerDialogs(&answer) == before {
			return broken("no dialog opened on %s", a.Where())
		}
		return nil
	}))
}
