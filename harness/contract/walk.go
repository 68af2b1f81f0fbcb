package contract

import "iter"

// Walk yields steps in the order in which they end: those of a flow, of signing in and of signing
// out come before the step that stands for them.
func (c *Contract) Walk(steps []Step) iter.Seq[Step] {
	return func(yield func(Step) bool) { c.walk(steps, yield) }
}

func (c *Contract) walk(steps []Step, yield func(Step) bool) bool {
	for _, step := range steps {
		var inner []Step
		switch step.Action {
		case Use:
			inner = c.Flows[step.Argument]
		case SignIn:
			inner = c.SignInSteps(step.Argument)
		case SignOut:
			inner = c.SignOut
		}
		if !c.walk(inner, yield) || !yield(step) {
			return false
		}
	}
	return true
}
