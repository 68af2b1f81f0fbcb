package database

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// actingFunctions matches the functions of the servers and their usual plug-ins
// that lock, write or reconfigure outside the transaction.
const actingFunctions = `get_lock|sys_(?:exec|eval|set)|service_get_\w+_locks|spider_\w+|` +
	`(?:keyring|audit_log|audit_api|group_replication|asynchronous_connection_failover|version_tokens)_\w+`

var (
	// actingClause matches the clauses that write, lock or assign, in tokens
	// joined by spaces. A number needs no space after it, as in 1e0into.
	actingClause = regexp.MustCompile(` (?:\d\w*)?(into|delete|for update|for share|lock in share mode|procedure|: =) `)

	actingFunction = regexp.MustCompile(` (?:\d\w*)?(` + actingFunctions + `) \( `)

	uuidText = regexp.MustCompile(`^[[:xdigit:]]{8}(-[[:xdigit:]]{4}){3}-[[:xdigit:]]{12}$`)
)

func guardMySQL(ctx context.Context, conn *sql.Conn, query string, args []any) error {
	tokens, err := mysqlTokens(query)
	if err != nil {
		return err
	}
	words := slices.Clone(tokens)
	for i, token := range tokens {
		// A quoted name is never a keyword, but it may name a function.
		if i+1 < len(tokens) && tokens[i+1] == "(" {
			words[i] = unquoteName(token)
		} else if strings.ContainsAny(token, "'\"`") {
			words[i] = "''"
		}
	}
	text := " " + strings.Join(words, " ") + " "
	if match := actingClause.FindStringSubmatch(text); match != nil {
		return fmt.Errorf("a check is read-only, so it cannot use %s", strings.ToUpper(strings.Replace(match[1], ": =", ":=", 1)))
	}
	if match := actingFunction.FindStringSubmatch(text); match != nil {
		return fmt.Errorf("a check is read-only, so it cannot call %s", match[1])
	}
	if err := refuseActingRoutines(ctx, conn, slices.Clip(tokens)); err != nil {
		return err
	}
	return refuseTextForBinary(ctx, conn, tokens, args)
}

// mysqlTokens gives a query's tokens in lower case, without blanks. It refuses
// whatever the server may divide in another way.
func mysqlTokens(query string) (tokens []string, err error) {
	if strings.Contains(query, "\x00") {
		return nil, errors.New("a read-only query cannot hold a NUL character")
	}
	for syntax := mysqlSyntax.forQueries(); query != ""; {
		kind, token := syntax.next(query)
		if token == "/*!" || token == "/*M!" || token == `\` || token == "$" || strings.HasPrefix(token, "/*+") {
			return nil, fmt.Errorf("a check is read-only, so it cannot use %.4s outside quotes", token)
		}
		if kind != blank {
			tokens = append(tokens, strings.ToLower(token))
		}
		query = query[len(token):]
	}
	return tokens, nil
}

func unquoteName(token string) string { return strings.Trim(token, "\"`") }

// refuseTextForBinary catches "id = $uuid" on a BINARY(16) column, which shows
// as a uuid but silently equals no text.
func refuseTextForBinary(ctx context.Context, conn *sql.Conn, tokens []string, args []any) error {
	compared := comparedWithUUID(tokens, args)
	if len(compared) == 0 {
		return nil
	}
	rows, err := conn.QueryContext(ctx, `select lower(table_name), lower(column_name), column_type = 'binary(16)'
		from information_schema.columns where table_schema = database()`)
	if err != nil {
		return err
	}
	defer func() { _ = rows.Close() }()
	var (
		table, column string
		binary        bool
		allBinary     = map[string]bool{}
	)
	err = eachRow(rows, []any{&table, &column, &binary}, func() error {
		if slices.ContainsFunc(tokens, func(token string) bool { return unquoteName(token) == table }) {
			soFar, seen := allBinary[column]
			allBinary[column] = binary && (soFar || !seen)
		}
		return nil
	})
	for _, name := range compared {
		if allBinary[name] {
			return fmt.Errorf("%s is BINARY(16), which never equals a uuid as text: compare it with unhex(replace($variable, '-', ''))", name)
		}
	}
	return err
}

// comparedWithUUID lists the names that a comparison or IN joins to a uuid parameter.
func comparedWithUUID(tokens []string, args []any) (names []string) {
	operators := []string{"=", "<", ">", "!", "in"}
	between := append([]string{"(", ",", "?", "not"}, operators...)
	for i, token := range tokens {
		if token != "?" || len(args) == 0 {
			continue
		}
		text, _ := args[0].(string)
		args = args[1:]
		start := i
		for start > 0 && slices.Contains(between, tokens[start]) {
			start--
		}
		if uuidText.MatchString(text) && slices.ContainsFunc(tokens[start:i], func(t string) bool { return slices.Contains(operators, t) }) {
			names = append(names, unquoteName(tokens[start]))
		}
	}
	return names
}
