package browser

import "context"

// Link is a link of the top document.
type Link struct {
	URL, Text string
	Visible   bool
}

// Links lists the links that a person could follow.
func (t *Tab) Links(ctx context.Context) (links []Link, err error) {
	err = t.ask(ctx, t.documents()[0], &links, "listLinks")
	return links, err
}

// Follow clicks a link. One that is hidden, covered or opens another window is visited instead.
func (t *Tab) Follow(ctx context.Context, link Link) error {
	top := t.documents()[0]
	var at aim
	if err := t.ask(ctx, top, &at, "aimLink", link.URL); err != nil {
		return err
	}
	if at.How != "click" {
		return t.Visit(ctx, link.URL)
	}
	return t.click(ctx, top, at)
}

// FirstTextField returns a target for a field that can be typed in, or nothing.
func (t *Tab) FirstTextField(ctx context.Context) (target string, err error) {
	err = t.ask(ctx, t.documents()[0], &target, "firstTextField")
	return target, err
}

// CanUse reports whether a target has exactly one visible match, which is enabled and not covered.
func (t *Tab) CanUse(ctx context.Context, target string) bool {
	_, _, err := t.locate(ctx, "aimClick", target)
	return err == nil
}
