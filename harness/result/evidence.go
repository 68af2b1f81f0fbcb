package result

// Evidence is what a case saw.
type Evidence struct {
	Steps    []Step       `json:"steps,omitempty"`
	Contexts []Context    `json:"contexts,omitempty"`
	Checks   []CrossCheck `json:"crossChecks,omitempty"`
	Calls    []Call       `json:"calls,omitempty"`
	Held     []Held       `json:"held,omitempty"`
	// Console, AppLog and Screenshot (a JPEG) are gathered only when a case does not pass.
	Console    []string `json:"console,omitempty"`
	AppLog     string   `json:"appLog,omitempty"`
	Screenshot []byte   `json:"screenshot,omitempty"`
}

// Step is one action and where it left the page.
type Step struct {
	Role   string   `json:"role"`
	Action string   `json:"action"`
	Line   int      `json:"line,omitempty"`
	URL    string   `json:"url,omitempty"`
	Tools  []string `json:"tools,omitempty"`
	Failed bool     `json:"failed,omitempty"`
}

// Context is one comparison of a page's tools with the declared set.
type Context struct {
	Role string `json:"role"`
	// Page is empty for a list of tools given in place.
	Page       string   `json:"page,omitempty"`
	URL        string   `json:"url"`
	Tools      []string `json:"tools"`
	Missing    []string `json:"missing,omitempty"`
	Unexpected []string `json:"unexpected,omitempty"`
}

// CrossCheck sets facts side by side as each surface reported them.
type CrossCheck struct {
	Title string `json:"title"`
	Facts []Fact `json:"facts"`
}

// Fact is one row of a cross-check.
type Fact struct {
	Name     string    `json:"name"`
	Agrees   bool      `json:"agrees"`
	Readings []Reading `json:"readings"`
}

// Reading is a fact's value on one surface, such as "tool", "page", "database" or "expected".
type Reading struct {
	Surface string `json:"surface"`
	Value   any    `json:"value"`
	// Missing says that the surface had no such value, which agrees with nothing.
	Missing bool `json:"missing,omitempty"`
	// Odd marks a reading that disagrees with the rest.
	Odd bool `json:"odd,omitempty"`
}

// Call is one tool call. Input and Output are JSON text, cut short when long.
type Call struct {
	Tool    string  `json:"tool"`
	Input   string  `json:"input"`
	Output  string  `json:"output,omitempty"`
	Status  string  `json:"status"`
	Seconds float64 `json:"seconds"`
}

// Held is a request that the browser kept from the page or the server.
type Held struct {
	Request string `json:"request"`
	// Fate is "released" or "dropped".
	Fate string `json:"fate"`
}
