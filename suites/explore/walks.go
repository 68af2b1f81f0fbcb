package explore

import (
	"math/rand/v2"
	"slices"

	"github.com/webmcptest/webmcptest/harness/contract"
)

const (
	// wanderLength and plotsInWalk bound what happens in one tab. Longer walks take longer to shrink.
	wanderLength = 25
	plotsInWalk  = 8
	// longestWalk leaves room for a walk's plots and the moves between them.
	longestWalk = 12 * plotsInWalk
	// One walk in wanderEvery wanders although there are plots to play.
	wanderEvery = 4
)

// walk is what one tab is to do.
type walk struct {
	role   string
	length int
	next   func(*walker) *move
	// tried is what it has tried by chance.
	tried tried
}

// walks makes a seed's walks, one after another.
type walks struct {
	contract *contract.Contract
	moves    []*move
	seed     uint64
	casts    []cast
	deck     deck
	// made counts all walks, and plotted those with plots.
	made, plotted int
	// tried is what the walks of earlier rounds have tried by chance.
	tried tried
}

func newWalks(c *contract.Contract, moves []*move, seed uint64) *walks {
	ws := &walks{contract: c, moves: moves, seed: seed, tried: tried{}}
	for i := range c.Workflows {
		ws.casts = append(ws.casts, castOf(c, &c.Workflows[i], moves))
	}
	ws.deck = deck{random: rand.New(rand.NewPCG(seed, 0)), playable: func(p plot) bool {
		return slices.ContainsFunc(ws.casts, func(c cast) bool { return c.canPlay(p) })
	}}
	return ws
}

func (ws *walks) next() walk {
	ws.made++
	chance := &wanderer{random: rand.New(rand.NewPCG(ws.seed, uint64(ws.made))), moves: ws.moves, earlier: ws.tried, own: tried{}}
	wandering := walk{role: ws.someRole(chance.random), length: wanderLength, next: chance.next, tried: chance.own}
	if len(ws.casts) == 0 || ws.made%wanderEvery == 0 {
		return wandering
	}
	turn := ws.plotted % len(ws.casts)
	ws.plotted++
	d := &director{flow: &ws.contract.Workflows[turn], cast: ws.casts[turn]}
	if d.plots = ws.deck.deal(plotsInWalk, d.cast.canPlay); len(d.plots) == 0 {
		return wandering
	}
	return walk{role: d.flow.As, length: longestWalk, tried: chance.own, next: func(w *walker) *move {
		if !w.t.IsDisposable() {
			return chance.next(w) // every plot writes
		}
		return d.next(w)
	}}
}

// someRole picks who starts to wander.
func (ws *walks) someRole(random *rand.Rand) string {
	c := ws.contract
	var roles []string
	for _, role := range c.Roles {
		roles = append(roles, role.Name)
	}
	if len(roles) == 0 || ownsWorkflow(c, contract.Anonymous) {
		roles = append(roles, contract.Anonymous)
	}
	return roles[random.IntN(len(roles))]
}
