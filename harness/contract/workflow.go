package contract

// Workflow describes an editor in which an agent reads, updates and prepares a record, and a person
// submits it. All but Name, As, Page and Create may be absent; each switches on the rules that need it.
type Workflow struct {
	Position
	Name, As, Page string

	// Create ends in the editor of a new record.
	Create []Step
	// Leave leaves the editor, and Reopen returns from there. Switch comes from another record's editor.
	Leave, Reopen, Switch []Step
	// Edit types without saving. Save and Submit are what a person does next.
	Edit, Save, Submit []Step
	// Reconcile settles an update whose response was lost.
	Reconcile []Step

	Read, Update, Prepare *WorkflowCall
	Codes                 Codes
	// Row selects the record's one row, and Commits the rows that submitting it adds.
	Row, Commits string
	Facts        []Fact
	// Revision names the fact that counts the record's changes, if there is one.
	Revision string
	Examples []Example
	Policy   *Policy
}

// WorkflowCall is one of a workflow's tools.
type WorkflowCall struct {
	Position
	Tool string
	With any
	// Request is the "METHOD PATH" that the tool sends.
	Request string
	// DeniedTo lists the roles that may not send an update's request.
	DeniedTo []string
	// Shows is the target at which a prepared review appears.
	Shows string
}

// Codes names the refusal that each situation must get. An empty code stands for any refusal.
type Codes struct {
	Dirty, Saving, UnknownOutcome, Stale, OtherRecord, Submitted string
}

// Fact says where one value of a record appears.
type Fact struct {
	Position
	Name string
	// Read, Update and Prepare are JSON paths into those tools' results.
	Read, Update, Prepare string
	// Page is a target, and DB a column of the workflow's Row.
	Page, DB string
}

// Example is a change and the facts that must follow from it.
type Example struct {
	Position
	Name   string
	Change any
	// Expect holds a value or matcher for some of the facts, by name.
	Expect map[string]*Value
}

// Policy says how to put another policy in force, and the first one back.
type Policy struct {
	As              string
	Change, Restore PolicyChange
}

// PolicyChange is either steps or one SQL statement.
type PolicyChange struct {
	Steps []Step
	SQL   string
}

// Fact returns the workflow's fact of a name.
func (w *Workflow) Fact(name string) (Fact, bool) {
	for _, fact := range w.Facts {
		if fact.Name == name {
			return fact, true
		}
	}
	return Fact{}, false
}
