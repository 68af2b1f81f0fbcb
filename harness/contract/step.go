package contract

import "time"

// Action names what a step does. Its values are the keys of the contract file.
type Action string

// The actions. A step that only checks has none.
const (
	Visit   Action = "visit"   // Argument is a path
	Click   Action = "click"   // Argument is a target
	Fill    Action = "fill"    // see Step.Fields
	Press   Action = "press"   // Argument is a key, such as Enter or Control+A
	Back    Action = "back"    // no argument
	Forward Action = "forward" // no argument
	Reload  Action = "reload"  // no argument
	Call    Action = "call"    // Argument is a tool
	Await   Action = "await"   // Argument is a tool with a pending call
	Cancel  Action = "cancel"  // Argument is a tool with a pending call
	SignIn  Action = "signIn"  // Argument is a role
	SignOut Action = "signOut" // no argument
	Use     Action = "use"     // Argument is a flow
	Hold    Action = "hold"    // Argument is "METHOD PATH"
	Release Action = "release" // Argument is a hold's "METHOD PATH", or empty for every hold
	Drop    Action = "drop"    // Argument as for Release
	Window  Action = "window"  // Argument is MainWindow or PopupWindow
)

// The windows that a step can switch to.
const (
	MainWindow  = "main"
	PopupWindow = "popup"
)

// Dialog is how to answer a dialog.
type Dialog struct {
	Dismiss bool
	// Text is typed into a prompt. Nil leaves its default.
	Text *string
}

// Step is at most one action, followed by checks.
type Step struct {
	Position
	Action   Action
	Argument string
	// Fields are filled in the order of the file.
	Fields []Field

	// With is a call's input: an object, a variable that holds one, or nil.
	With any
	// Pending starts the call without waiting for its answer.
	Pending bool
	// Within replaces the call or step timeout for this step.
	Within time.Duration
	// Dialog, when set, claims that the action opens a dialog, and answers it.
	Dialog *Dialog

	// At names the page that the step must end on.
	At string
	// Tools is an exact set. Nil makes no claim; empty claims that there are none.
	Tools  []string
	Expect *Expect
	Save   []Save
}

// Field pairs a target with a value.
type Field struct {
	Position
	Target string
	// Value is, for fill, a string (as typed in the file, even if it looks like a number),
	// a bool or a list of strings. For a page expectation it is any value or matcher.
	Value any
}

// Save keeps a value as a variable.
type Save struct {
	Position
	Name string
	// From is a JSON path into the step's result, or else a target on the page.
	From string
}

// Expect lists what must hold after a step.
type Expect struct {
	Position
	// Result is nil when the file makes no claim. It points at nil for "result: null".
	Result *Value
	// Refused is nil for "must not refuse", and otherwise holds true or a code.
	Refused      *Value
	Page         []Field
	Shows, Hides []string
	// URL holds a path pattern or a matcher.
	URL     *Value
	SQL     []Query
	HTTP    []HTTPCheck
	Storage []StorageCheck
	Agree   []Agreement
	// Unchanged is nil for no claim; false claims that something stored did change.
	Unchanged *bool
}

// Value is an expected value or matcher, with its place.
type Value struct {
	Position
	Value any
}

// Query is a SQL check.
type Query struct {
	Position
	Query string
	// Rows is a list of objects, or a matcher.
	Rows any
}

// HTTPCheck is a request and what its answer must be.
type HTTPCheck struct {
	Position
	// Request is "METHOD PATH", or a path to GET.
	Request string
	// Status is nil for any of 200 to 299. JSON and Body are nil for no claim.
	Status, JSON, Body *Value
}

// Area is a kind of browser storage.
type Area string

// The areas. A key of IndexedDB is "database/store", and its value the list of records.
const (
	LocalStorage   Area = "localStorage"
	SessionStorage Area = "sessionStorage"
	Cookies        Area = "cookies"
	IndexedDB      Area = "indexedDB"
)

// StorageCheck is what one key of browser storage must hold. A nil Value means that it is absent.
type StorageCheck struct {
	Position
	Area  Area
	Key   string
	Value any
}

// Agreement names one fact and the surfaces that must all report it alike.
// It has two or more of Tool, Page, DB and Equals.
type Agreement struct {
	Position
	Name string
	// Tool is a JSON path into the step's result, Page a target, DB a query for one column.
	Tool, Page, DB string
	Equals         *Value
}
