package explore

import (
	"fmt"
	"reflect"
	"slices"

	"github.com/webmcptest/webmcptest/harness/contract"
	"github.com/webmcptest/webmcptest/suites/internal/editor"
)

// The kinds of move. Replays are stored with these names.
const (
	back     = "back"
	forward  = "forward"
	reload   = "reload"
	signOut  = "sign out"
	signInAs = "sign in as "
	followTo = "follow a link to "

	create       = "create"
	leave        = "leave"
	reopen       = "reopen"
	switchRecord = "switch"
	edit         = "edit"
	save         = "save"
	update       = "update"
	prepare      = "prepare"
	reconcile    = "reconcile"
	submit       = "submit"

	holding       = ", holding the response"
	heldSave      = save + holding
	heldUpdate    = update + holding
	heldPrepare   = prepare + holding
	release       = "release the oldest response"
	releaseNewest = "release the newest response"
	drop          = "drop the oldest response"

	// These stand for a move that depends on the workflow.
	signInAsOwner  = "<sign in as its role>"
	signInAsOther  = "<sign in as another role>"
	followToEditor = "<follow a link to its editor>"
)

// A move is one thing that the explorer can do.
type move struct {
	// name is how a replay spells the move. kind is the same for its twins in other workflows and pages.
	name, kind string
	// flow is the workflow that it belongs to, or nil.
	flow *contract.Workflow
	// weight is how often a wanderer chooses it, among moves that are as new as it.
	weight float64
	// writes says that it may store something in the app.
	writes bool
	// can says whether the move is possible now. It may ask the page.
	can func(*walker) bool
	do  func(*walker)
}

// movesOf derives every move from a contract, in a fixed order.
func movesOf(c *contract.Contract) []*move {
	moves := slices.Concat(browserMoves(), roleMoves(c), pageMoves(c), journeyMoves(c))
	for i := range c.Workflows {
		moves = append(moves, workflowMoves(&c.Workflows[i])...)
	}
	if len(c.Workflows) > 0 {
		moves = append(moves, responseMoves()...)
	}
	for _, m := range moves {
		if m.kind == "" {
			m.kind = m.name
		}
	}
	return moves
}

func browserMoves() []*move {
	canGo := func(offset int) func(*walker) bool {
		return func(w *walker) bool { return w.actor.Tab().CanTraverse(w.t.Context(), offset) }
	}
	return []*move{
		{name: back, weight: 1, can: canGo(-1), do: func(w *walker) { w.actor.Back() }},
		{name: forward, weight: 1.5, can: canGo(1), do: func(w *walker) { w.actor.Forward() }},
		{name: reload, weight: 0.3, can: (*walker).inApp, do: func(w *walker) { w.actor.Reload() }},
	}
}

func roleMoves(c *contract.Contract) (moves []*move) {
	if c.SignOut == nil {
		return nil
	}
	moves = append(moves, &move{
		name: signOut, weight: 0.4, do: func(w *walker) { w.actor.SignOut() },
		can: func(w *walker) bool { return w.actor.Role() != contract.Anonymous && w.canStart(c.SignOut) },
	})
	for _, role := range c.Roles {
		moves = append(moves, &move{
			name: signInAs + role.Name, weight: 3, do: func(w *walker) { w.signIn(role.Name) },
			can: func(w *walker) bool {
				return w.actor.Role() == contract.Anonymous && w.canStart(c.SignInSteps(role.Name))
			},
		})
	}
	return moves
}

func ownsWorkflow(c *contract.Contract, role string) bool {
	return slices.ContainsFunc(c.Workflows, func(w contract.Workflow) bool { return w.As == role })
}

func pageMoves(c *contract.Contract) (moves []*move) {
	// With many pages, moving between them would crowd out all else.
	share := min(1, 3/float64(len(c.Pages)))
	for _, page := range c.Pages {
		if page.Visitable() {
			moves = append(moves, &move{
				name: "visit " + page.Name, weight: 0.2 * share, do: func(w *walker) { w.actor.Visit(page.Path) },
				can: func(w *walker) bool { return !w.inApp() || slices.Contains(c.RolesOn(page), w.actor.Role()) },
			})
		}
		moves = append(moves, &move{
			name: followTo + page.Name, weight: share,
			can: func(w *walker) bool { return w.linkTo(page) != nil },
			do:  func(w *walker) { w.actor.Follow(*w.linkTo(page)) },
		})
	}
	return moves
}

// journeyMoves cuts journeys where they say which page they are at. A piece can be taken whenever
// its role is on the page where it begins.
func journeyMoves(c *contract.Contract) (moves []*move) {
	type piece struct {
		role, from string
		steps      []contract.Step
	}
	var pieces []piece
	for _, j := range c.Journeys {
		for _, role := range j.As {
			current, number := piece{role: role}, 0
			for step := range c.Walk(j.Steps) {
				number++
				if step.Action != "" && step.Action != contract.Use {
					current.steps = append(current.steps, step)
				}
				if step.Tools != nil {
					current.from = "" // the journey is in a state whose tools no page declares
				}
				if step.Action == contract.SignIn || step.Action == contract.SignOut {
					current = piece{role: map[bool]string{true: step.Argument, false: contract.Anonymous}[step.Action == contract.SignIn]}
				}
				if step.At == "" {
					continue
				}
				whole := piece{current.role, current.from, editor.ActionsOf(current.steps)}
				bare := piece{whole.role, whole.from, slices.Clone(whole.steps)}
				for i := range bare.steps {
					bare.steps[i].Position = contract.Position{}
				}
				if isSelfContained(c, whole.from, whole.steps) && !slices.ContainsFunc(pieces, func(p piece) bool { return reflect.DeepEqual(p, bare) }) {
					pieces = append(pieces, bare)
					moves = append(moves, &move{
						name: fmt.Sprintf("journey %s as %s, up to step %d", j.Name, whole.role, number), weight: 0.5, writes: true,
						can: func(w *walker) bool {
							return w.actor.Role() == whole.role && w.page == whole.from && w.knows(whole.steps) && w.canStart(whole.steps)
						},
						do: func(w *walker) { w.actor.Do(whole.steps...) },
					})
				}
				current = piece{role: current.role, from: step.At}
			}
		}
	}
	return moves
}

// isSelfContained reports whether steps can be taken out of their journey. In a workflow's editor
// only the workflow's own moves may act, since the model must know what was typed and saved.
func isSelfContained(c *contract.Contract, from string, steps []contract.Step) bool {
	ordinary := []contract.Action{contract.Click, contract.Fill, contract.Press, contract.Call}
	inEditor := slices.ContainsFunc(c.Workflows, func(w contract.Workflow) bool { return w.Page == from })
	return from != "" && !inEditor && len(steps) > 0 &&
		!slices.ContainsFunc(steps, func(s contract.Step) bool { return s.Pending || !slices.Contains(ordinary, s.Action) })
}
