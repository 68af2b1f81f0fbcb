package workbench

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"strings"

	"github.com/google/uuid"
)

// The SQL in this file takes table and column names from a domain, never from a request.

// A record is a trip or an event.
type record struct {
	ID       string         `json:"id"`
	Owner    string         `json:"owner"`
	Revision int64          `json:"revision"`
	Status   string         `json:"status"`
	Fields   map[string]any `json:"fields"`
}

// A receipt proves that a command was applied, and which revision it made.
type receipt struct {
	CommandID   string `json:"commandId"`
	Revision    int64  `json:"revision"`
	fingerprint string
}

// newOrderedID returns an id that sorts after those made before it.
func newOrderedID() string {
	return uuid.Must(uuid.NewV7()).String()
}

func (d *domain) columns() string {
	columns := []string{"id", "owner", "revision", "status"}
	for _, f := range d.fields {
		columns = append(columns, f.column)
	}
	return strings.Join(columns, ", ")
}

func (d *domain) scan(row interface{ Scan(...any) error }) (record, error) {
	rec := record{Fields: make(map[string]any, len(d.fields))}
	values := make([]any, len(d.fields))
	targets := []any{&rec.ID, &rec.Owner, &rec.Revision, &rec.Status}
	for i := range values {
		targets = append(targets, &values[i])
	}
	if err := row.Scan(targets...); errors.Is(err, sql.ErrNoRows) {
		return rec, errNotFound
	} else if err != nil {
		return rec, err
	}
	for i, f := range d.fields {
		rec.Fields[f.name] = values[i]
	}
	return rec, nil
}

func (d *domain) insert(ctx context.Context, q querier, owner string) (record, error) {
	query := fmt.Sprintf(`insert into %s (id, last_change, owner) values ($1, $1, $2) returning %s`, d.table, d.columns())
	return d.scan(q.QueryRowContext(ctx, query, newOrderedID(), owner))
}

func (d *domain) find(ctx context.Context, q querier, id string) (record, error) {
	return d.scan(q.QueryRowContext(ctx, fmt.Sprintf(`select %s from %s where id = $1`, d.columns(), d.table), id))
}

// lock reads a record and keeps other writers from it until the transaction ends.
// An update that changes nothing does so on both databases; SQLite has no "for update".
func (d *domain) lock(ctx context.Context, tx *sql.Tx, id string) (record, error) {
	query := fmt.Sprintf(`update %s set revision = revision where id = $1 returning %s`, d.table, d.columns())
	return d.scan(tx.QueryRowContext(ctx, query, id))
}

func (d *domain) applyPatch(ctx context.Context, tx *sql.Tx, id string, patch map[string]any) (record, error) {
	assignments := []string{"revision = revision + 1", "last_change = $2"}
	args := []any{id, newOrderedID()}
	for _, f := range d.fields {
		if value, changed := patch[f.name]; changed {
			args = append(args, value)
			assignments = append(assignments, fmt.Sprintf("%s = $%d", f.column, len(args)))
		}
	}
	query := fmt.Sprintf(`update %s set %s where id = $1 returning %s`, d.table, strings.Join(assignments, ", "), d.columns())
	return d.scan(tx.QueryRowContext(ctx, query, args...))
}

func (d *domain) insertSubmission(ctx context.Context, tx *sql.Tx, id string, reviewed review, by, at string) (record, error) {
	query := fmt.Sprintf(`insert into %s (%s, revision, policy_version, submitted_by, submitted_at)
		values ($1, $2, $3, $4, $5)`, d.submissions, d.submissionOwner)
	if _, err := tx.ExecContext(ctx, query, id, reviewed.Revision, reviewed.PolicyVersion, by, at); err != nil {
		return record{}, err
	}
	query = fmt.Sprintf(`update %s set status = 'submitted' where id = $1 returning %s`, d.table, d.columns())
	return d.scan(tx.QueryRowContext(ctx, query, id))
}

// findReceipt returns nil for a command that has not been applied.
func (d *domain) findReceipt(ctx context.Context, q querier, id, commandID string) (*receipt, error) {
	found := &receipt{CommandID: commandID}
	err := q.QueryRowContext(ctx,
		`select revision, fingerprint from receipts where domain = $1 and record_id = $2 and command_id = $3`,
		d.table, id, commandID).Scan(&found.Revision, &found.fingerprint)
	if errors.Is(err, sql.ErrNoRows) {
		return nil, nil
	}
	return found, err
}

func (d *domain) insertReceipt(ctx context.Context, tx *sql.Tx, id string, r receipt) error {
	_, err := tx.ExecContext(ctx,
		`insert into receipts (domain, record_id, command_id, fingerprint, revision) values ($1, $2, $3, $4, $5)`,
		d.table, id, r.CommandID, r.fingerprint, r.Revision)
	return err
}

// A listing chooses records. Each combination that the API allows has an index.
type listing struct {
	owner        string // Empty for everybody's.
	before       string // Only records older than this one.
	recentDrafts bool   // Drafts by their last change, rather than everything by age.
	limit        int
}

func (d *domain) findAll(ctx context.Context, db *sql.DB, l listing) ([]record, error) {
	conditions, order, args := []string{"true"}, "id", []any{l.limit}
	where := func(comparison, value string) {
		if value != "" {
			args = append(args, value)
			conditions = append(conditions, fmt.Sprintf("%s $%d", comparison, len(args)))
		}
	}
	where("owner =", l.owner)
	where("id <", l.before)
	if l.recentDrafts {
		conditions, order = append(conditions, "status = 'draft'"), "last_change"
	}
	rows, err := db.QueryContext(ctx, fmt.Sprintf(`select %s from %s where %s order by %s desc limit $1`,
		d.columns(), d.table, strings.Join(conditions, " and "), order), args...)
	if err != nil {
		return nil, err
	}
	defer func() { _ = rows.Close() }()
	records := []record{}
	for rows.Next() {
		rec, err := d.scan(rows)
		if err != nil {
			return nil, err
		}
		records = append(records, rec)
	}
	return records, rows.Err()
}
