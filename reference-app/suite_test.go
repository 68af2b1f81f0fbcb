package workbench_test

import (
	"context"
	"database/sql"
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/webmcptest/webmcptest/internal/databasetest"
	workbench "github.com/webmcptest/webmcptest/reference-app"
)

func TestWorkbench(t *testing.T) {
	RegisterFailHandler(Fail)
	RunSpecs(t, "Trip Workbench")
}

type object = map[string]any

var testTime = time.Date(2026, time.October, 14, 19, 0, 0, 0, time.UTC)

// A site is a running app, and a connection of the test's own to its database.
type site struct {
	config workbench.Config
	app    *workbench.App
	db     *sql.DB
}

func (s *site) start(databaseURL, driver, address string) {
	s.config = workbench.Config{DatabaseURL: databaseURL, Now: testTime}
	s.restart()
	db, err := sql.Open(driver, address)
	Expect(err).NotTo(HaveOccurred())
	DeferCleanup(db.Close)
	s.db = db
}

func (s *site) startOnSQLite() {
	path := filepath.Join(GinkgoT().TempDir(), "trip #1 100%.db")
	s.start("sqlite:"+path, "sqlite", path)
}

func (s *site) restart() {
	app, err := workbench.New(context.Background(), s.config)
	Expect(err).NotTo(HaveOccurred())
	DeferCleanup(app.Close)
	s.app = app
}

// onBothDatabases declares the specs twice, each spec with a database of its own.
func onBothDatabases(specs func(*site)) {
	Context("on SQLite", func() {
		s := &site{}
		BeforeEach(s.startOnSQLite)
		specs(s)
	})
	Context("on PostgreSQL", Label("docker"), Ordered, ContinueOnFailure, func() {
		s := &site{}
		var newDatabase func() string
		BeforeAll(func() {
			server := databasetest.Postgres()
			newDatabase = func() string {
				db, err := server.Create(context.Background())
				Expect(err).NotTo(HaveOccurred())
				return db.URL()
			}
		})
		BeforeEach(func() {
			url := newDatabase()
			s.start(url, "pgx", url)
		})
		specs(s)
	})
}

func (s *site) value(query string, args ...any) (value string) {
	GinkgoHelper()
	Expect(s.db.QueryRowContext(context.Background(), query, args...).Scan(&value)).To(Succeed())
	return value
}

// stored is every row that a request could change, logins aside.
func (s *site) stored() (all [][]any) {
	for _, table := range []string{"trips", "events", "trip_submissions", "event_submissions", "receipts"} {
		all = append(all, s.rows("select * from "+table+" order by 1, 2, 3")...)
	}
	return all
}

func (s *site) rows(query string) (all [][]any) {
	rows, err := s.db.QueryContext(context.Background(), query)
	Expect(err).NotTo(HaveOccurred())
	defer func() { Expect(rows.Close()).To(Succeed()) }()
	columns, err := rows.Columns()
	Expect(err).NotTo(HaveOccurred())
	for rows.Next() {
		row, targets := make([]any, len(columns)), make([]any, len(columns))
		for i := range row {
			targets[i] = &row[i]
		}
		Expect(rows.Scan(targets...)).To(Succeed())
		all = append(all, row)
	}
	Expect(rows.Err()).NotTo(HaveOccurred())
	return all
}

// A visitor sends requests with the headers of one browser.
type visitor struct {
	site   *site
	header http.Header
}

type answer struct {
	Status int
	Code   string
	Body   object
	header http.Header
}

func (s *site) anonymous() visitor { return visitor{s, http.Header{}} }

func (s *site) signIn(name string) visitor {
	GinkgoHelper()
	v := s.anonymous()
	got := v.send("POST", "/api/session", object{"email": name + "@example.test", "password": name + "-demo-pass"})
	Expect(got).To(beAccepted())
	cookie, _, _ := strings.Cut(got.header.Get("Set-Cookie"), ";")
	v.header.Set("Cookie", cookie)
	v.header.Set("X-CSRF-Token", got.Body["csrfToken"].(string))
	return v
}

func (v visitor) with(name, value string) visitor {
	v.header = v.header.Clone()
	v.header.Set(name, value)
	return v
}

// send posts a string as it is, and anything else as JSON.
func (v visitor) send(method, path string, body any) answer {
	text, raw := body.(string)
	if !raw {
		encoded, err := json.Marshal(body)
		Expect(err).NotTo(HaveOccurred())
		text = string(encoded)
	}
	request := httptest.NewRequestWithContext(context.Background(), method, path, strings.NewReader(text))
	request.Header = v.header.Clone()
	response := httptest.NewRecorder()
	v.site.app.ServeHTTP(response, request)

	got := answer{Status: response.Code, header: response.Header()}
	if got.header.Get("Content-Type") == "application/json" {
		Expect(json.Unmarshal(response.Body.Bytes(), &got.Body)).To(Succeed())
	}
	if refusal, refused := got.Body["error"].(object); refused {
		got.Code = refusal["code"].(string)
	}
	return got
}

// create returns the id and the API path of a new draft.
func (v visitor) create(table string) (id, path string) {
	GinkgoHelper()
	got := v.send("POST", "/api/"+table, nil)
	Expect(got).To(beAccepted())
	id = got.Body["id"].(string)
	return id, "/api/" + table + "/" + id
}

func (v visitor) update(path string, revision int, commandID string, patch object) answer {
	return v.send("PATCH", path, object{"expectedRevision": revision, "commandId": commandID, "patch": patch})
}

func (v visitor) validate(path string, revision int) answer {
	return v.send("POST", path+"/validate", object{"expectedRevision": revision})
}

func (v visitor) submit(path string, revision int, policy string) answer {
	return v.send("POST", path+"/submit", object{"expectedRevision": revision, "policyVersion": policy})
}

func beAccepted() OmegaMatcher { return HaveField("Status", http.StatusOK) }

func beRefused(status int, code string) OmegaMatcher {
	return And(HaveField("Status", status), HaveField("Code", code))
}

// together sends n requests at once and counts their refusal codes, with "" for success.
func together(n int, send func(i int) answer) map[string]int {
	answers, start := make([]answer, n), make(chan struct{})
	var group sync.WaitGroup
	for i := range n {
		group.Go(func() {
			defer GinkgoRecover()
			<-start
			answers[i] = send(i)
		})
	}
	close(start)
	group.Wait()
	codes := map[string]int{}
	for _, got := range answers {
		codes[got.Code]++
	}
	return codes
}
