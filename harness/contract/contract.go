// Package contract reads a contract file into plain data with source positions.
//
// Free-form values (type any) hold JSON values only: nil, bool, string,
// json.Number, []any and map[string]any. Variables are left unexpanded.
// Named things are slices, in the order of the file.
package contract

import (
	"time"

	"github.com/webmcptest/webmcptest/harness/snapshot"
)

// Contract is everything a team claims about its app.
type Contract struct {
	// Path names the file as the user gave it, and Dir is its absolute folder.
	Path, Dir string
	// Source is the file's text, for showing the line behind a failure.
	Source string

	App      App
	Clock    Clock
	Timeouts Timeouts
	Database *Database
	Results  Results
	Ignore   Ignore
	State    State

	SignIn, SignOut []Step
	Roles           []Role
	Pages           []Page
	Flows           map[string][]Step
	Journeys        []Journey
	Workflows       []Workflow
	Known           []Known

	// Replay is set when the file that was loaded holds only a sequence of moves. All else is then
	// from the contract that it names.
	Replay *Replay
	// Snapshot is the saved look of the tools, from the file beside the contract, or nil.
	Snapshot *snapshot.Snapshot

	// env maps each environment variable that the file reads to its first use.
	env map[string]Position
}

// Position is a place in a contract file. The zero value means "not from a file".
type Position struct {
	Line, Column int
}

// App says where the app under test comes from: exactly one of URL, Start and Static.
type App struct {
	Position
	URL, Start, Static string
	// Ready is a path that answers once a started app can serve.
	Ready string
	Env   map[string]string
	// Disposable allows generated writes to an app that is not on loopback.
	Disposable bool
	// InsecureTLS accepts certificates that cannot be verified, such as self-signed ones.
	InsecureTLS bool
	// Background lists requests ("METHOD PATH") that settling never waits for.
	Background []string
}

// Clock pins what pages take for the time. A zero Now leaves the real clock.
type Clock struct {
	Now      time.Time
	TimeZone string
}

// Timeouts holds every limit on waiting. Parsing fills in DefaultTimeouts.
type Timeouts struct {
	// Step is how long a settled page may still take to meet an expectation.
	Step time.Duration
	// Call is how long a tool may take to answer.
	Call time.Duration
	// Timer is the longest page timer that settling waits for.
	Timer time.Duration
	// Request is the age at which an unanswered request counts as a long poll.
	Request time.Duration
	// Load is how long a document may take to load.
	Load time.Duration
	// Start is how long a started app may take to become ready.
	Start time.Duration
}

// DefaultTimeouts are the limits of a contract that sets none.
func DefaultTimeouts() Timeouts {
	return Timeouts{
		Step: 5 * time.Second, Call: 10 * time.Second, Timer: time.Second,
		Request: 5 * time.Second, Load: 30 * time.Second, Start: time.Minute,
	}
}

// Database is either launched for the run (Engine) or only read (URL).
type Database struct {
	Position
	Engine, Image, URL string
	// Setup lists SQL files, relative to the contract.
	Setup []string
	// Ignore lists tables that do not count as "something changed".
	Ignore []string
}

// Results says how this app's tools report a refusal.
type Results struct {
	// Refusal is a JSON path to a refusal's code.
	Refusal string
}

// Ignore lists what is known to be harmless.
type Ignore struct {
	// Errors holds parts of the text of uncaught errors.
	Errors []string
	// Storage holds keys of browser storage that do not count as "something changed". A star stands for any text.
	Storage []string
}

// State names what counts as stored, beside the database and the browser's storage.
type State struct {
	// HTTP lists paths whose answers show what the server has stored.
	HTTP []string
}

// Role is one kind of user.
type Role struct {
	Position
	Name      string
	Variables map[string]any
	// Credentials is nil for a role that only steps sign in.
	Credentials *Credentials
	// SignIn replaces the contract's list for this role.
	SignIn []Step
}

// Credentials are what a role's browser holds from the start. Values may hold variables.
type Credentials struct {
	Cookies []Cookie
	Headers map[string]string
	// Origins holds the localStorage of a storageState file.
	Origins []OriginStorage
}

// Cookie is a cookie of a role. With no Domain it is the app's.
type Cookie struct {
	Name, Value, Domain, Path, SameSite string
	HTTPOnly, Secure                    bool
	// Saved says that it comes from a storageState file, which also holds mere preferences.
	Saved bool `json:"-"`
}

// OriginStorage is one origin's saved localStorage. Its values hold no variables.
type OriginStorage struct {
	Origin       string
	LocalStorage []struct{ Name, Value string }
}

// Page is a route and the exact tools it offers.
type Page struct {
	Position
	Name string
	// Path may hold variables, a query or a hash route.
	Path string
	// Ready is a target that shows once the page has rendered.
	Ready string
	// Tools is the set for everyone. It is nil when ToolsByRole is used.
	Tools []string
	// ToolsByRole may use the key Anonymous for someone who is not signed in.
	ToolsByRole map[string][]string
}

// Anonymous names someone who is not signed in, wherever a role's name can stand.
const Anonymous = "anonymous"

// Journey is a sequence of steps taken by one person.
type Journey struct {
	Position
	Name string
	// As lists the roles that each take the journey. It is [Anonymous] when the file names none.
	As []string
	// Show prints the journey's tables of contexts and facts even when it passes.
	Show  bool
	Steps []Step
}
