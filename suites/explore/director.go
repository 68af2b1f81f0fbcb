package explore

import (
	"slices"

	"github.com/webmcptest/webmcptest/harness/contract"
)

// cast holds the move that plays each kind, in one workflow's plots.
type cast map[string]*move

func castOf(c *contract.Contract, flow *contract.Workflow, moves []*move) cast {
	kinds := cast{}
	for _, m := range moves {
		if m.flow == nil || m.flow == flow {
			kinds[m.kind] = m
		}
	}
	kinds[signInAsOwner], kinds[followToEditor] = kinds[signInAs+flow.As], kinds[followTo+flow.Page]
	if i := slices.IndexFunc(c.Roles, func(r contract.Role) bool { return r.Name != flow.As }); i >= 0 {
		kinds[signInAsOther] = kinds[signInAs+c.Roles[i].Name]
	}
	return kinds
}

func (c cast) canPlay(p plot) bool {
	return !slices.ContainsFunc(p, func(kind string) bool { return c[kind] == nil })
}

// director plays plots one after another in one workflow, each from an editor at rest.
type director struct {
	flow  *contract.Workflow
	cast  cast
	plots []plot
	// playing is the rest of the plot under way, and remedies what has been tried since it ended.
	playing  plot
	remedies []string
}

// next gives the next move, or nil when the plots are played or the app lets none begin.
func (d *director) next(w *walker) *move {
	for {
		for len(d.playing) > 0 {
			m := d.cast[d.playing[0]]
			if d.playing = d.playing[1:]; m != nil && w.allows(m) {
				return m
			}
		}
		if len(d.plots) == 0 {
			return nil
		}
		for _, kind := range d.needs(w, d.plots[0]) {
			// What did not help twice will not help a third time.
			if m := d.cast[kind]; m != nil && plot(d.remedies).count(kind) < 2 && w.allows(m) {
				d.remedies = append(d.remedies, kind)
				return m
			}
		}
		if len(w.records) == 0 {
			w.editor(d.flow).Create() // this time its failure ends the case, or the search would pass with the workflow untried
		}
		if w.open == nil {
			return nil
		}
		d.playing, d.plots, d.remedies = d.plots[0], d.plots[1:], nil
		if !slices.Contains(d.playing, release) && d.playing[len(d.playing)-1] != prepare {
			d.playing = append(slices.Clone(d.playing), prepare) // with no late answer to show it, a review tells what the page has kept
		}
	}
}

// needs lists the moves that could bring the tab nearer to where a plot begins, the best first.
func (d *director) needs(w *walker, p plot) []string {
	r := w.open
	switch {
	case len(w.held()) > 0:
		return []string{release}
	case w.actor.Role() != d.flow.As:
		return []string{signInAsOwner, signOut}
	case r == nil:
		return []string{reopen, followToEditor, create, back}
	case r.submitted:
		return []string{create, back}
	case r.lost:
		return []string{reconcile, reload}
	case !w.isAtRest(r):
		return []string{save, reload}
	case slices.Contains(p, switchRecord) && w.other() == nil:
		return []string{create, leave}
	case slices.Contains(p, edit) && w.holdsEdit():
		if slices.Contains(d.remedies, update) {
			return []string{create} // the update leaves the edited fields alone
		}
		return []string{update, create}
	case slices.Contains(p, submit) && r.updates == 0:
		return []string{update}
	}
	return nil
}
